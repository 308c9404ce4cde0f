//! A plan as a picture: the pots after every move. Its text is all our own, so none is escaped.

mod grid;

use pots_core::{Plan, Puzzle};

use super::story::{self, Moment, Scene};

// The picture brings its own paper, so it reads the same on light and dark pages.
const PAPER: &str = "#fbfcfe";
pub const FAINT: &str = "#d5dce6";
pub const INK: &str = "#1f2a3a";
pub const WATER: &str = "#3d8fe0";
pub const GOAL: &str = "#17934f";

const MOST_MOVES: u64 = 23;
const MARGIN: f64 = 28.0;
const HEADER_HEIGHT: f64 = 92.0;
const FRAME_HEIGHT: f64 = 178.0;
const POT_HEIGHT: f64 = 100.0;
const POT_WIDTH: f64 = 34.0;
/// A generous width for a character of 14-pixel text.
pub const CHARACTER: f64 = 10.0;

pub fn draw(puzzle: &Puzzle, plan: &Plan) -> String {
    let scenes = story::scenes(puzzle, plan, MOST_MOVES, [7, 3]);
    let (headline, setting) = (story::headline(puzzle, plan), story::setting(puzzle));
    let frame = Frame::new(puzzle, plan);
    let fitting = if puzzle.capacities().len() == 2 { 620.0 } else { 1100.0 } / frame.width;
    let rows = scenes.len().div_ceil((fitting as usize).max(2));
    let columns = scenes.len().div_ceil(rows);

    let mut body = String::new();
    for (index, scene) in scenes.iter().enumerate() {
        let x = MARGIN + (index % columns) as f64 * frame.width;
        let y = HEADER_HEIGHT + (index / columns) as f64 * FRAME_HEIGHT;
        body += &group(x, y, &frame.draw(scene));
    }
    let mut right = MARGIN + columns as f64 * frame.width;
    let mut bottom = HEADER_HEIGHT + rows as f64 * FRAME_HEIGHT;
    if let Some(grid) = grid::draw(puzzle, plan) {
        body += &group(right, HEADER_HEIGHT, &grid.body);
        (right, bottom) = (right + grid.width, bottom.max(HEADER_HEIGHT + grid.height));
    }
    let title_width = (headline.len() as f64 * 1.15).max(setting.len() as f64) * CHARACTER;
    let (width, height) = ((right.max(MARGIN + title_width) + MARGIN).round(), bottom + 12.0);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="{INK}">
<title>{setting} {headline}</title>
<rect x="0.5" y="0.5" width="{}" height="{}" rx="12" fill="{PAPER}" stroke="{FAINT}"/>
<text x="{MARGIN}" y="42" font-size="20" font-weight="bold">{headline}</text>
<text x="{MARGIN}" y="66">{setting}</text>
<g text-anchor="middle">
{body}</g>
</svg>
"#,
        width - 1.0,
        height - 1.0,
    )
}

fn group(x: f64, y: f64, body: &str) -> String {
    format!("<g transform=\"translate({x:.1} {y:.1})\">\n{body}</g>\n")
}

/// Centred text, with any further attributes.
pub fn label(x: f64, y: f64, text: impl std::fmt::Display, attributes: &str) -> String {
    format!("<text x=\"{x:.1}\" y=\"{y:.1}\"{attributes}>{text}</text>\n")
}

pub fn text_width(number: u64) -> f64 {
    number.to_string().len() as f64 * CHARACTER
}

/// The measurements that every scene shares.
struct Frame<'a> {
    puzzle: &'a Puzzle,
    largest: u64,
    /// The width given to one pot and its label.
    slot: f64,
    width: f64,
}

impl<'a> Frame<'a> {
    fn new(puzzle: &'a Puzzle, plan: &Plan) -> Self {
        let largest = puzzle.capacities().iter().copied().max().unwrap_or(1);
        let slot = text_width(largest).max(POT_WIDTH) + 10.0;
        let caption = text_width(plan.len()) + 112.0;
        let width = (slot * puzzle.capacities().len() as f64 + 20.0).max(caption) + 14.0;
        Self { puzzle, largest, slot, width }
    }

    fn draw(&self, scene: &Scene) -> String {
        let (width, height) = (self.width - 10.0, FRAME_HEIGHT - 10.0);
        let middle = width / 2.0;
        let moment = match scene {
            Scene::Shown(moment) => moment,
            Scene::Skipped { moves } => {
                let lines =
                    ["abridged:".to_owned(), format!("{moves} moves"), "left out".to_owned()];
                let line = |(text, y)| label(middle, y, text, " font-style=\"italic\"");
                return lines.into_iter().zip([68.0, 88.0, 108.0]).map(line).collect();
            }
        };
        let (border, thickness) = if moment.is_last { (GOAL, 2) } else { (FAINT, 1) };
        let caption = match moment.number {
            0 => moment.caption.clone(),
            number => format!("{number}. {}", moment.caption),
        };
        format!(
            "<rect width=\"{width:.1}\" height=\"{height}\" rx=\"8\" fill=\"#fff\" \
             stroke=\"{border}\" stroke-width=\"{thickness}\"/>\n{}{}",
            label(middle, 21.0, caption, ""),
            self.pots(moment, middle),
        )
    }

    fn pots(&self, moment: &Moment, middle: f64) -> String {
        let floor = 46.0 + POT_HEIGHT;
        let first = middle - self.slot * (moment.levels.len() - 1) as f64 / 2.0;
        let mut body = String::new();
        for ((pot, capacity), level) in self.puzzle.pots().zip(moment.levels) {
            let centre = first + self.slot * pot.index() as f64;
            let left = centre - POT_WIDTH / 2.0;
            let height = (POT_HEIGHT * capacity as f64 / self.largest as f64).max(10.0);
            let depth = height * level as f64 / capacity as f64;
            let (rim, surface) = (floor - height, floor - depth);
            let is_goal = moment.meets_goal_in(pot, self.puzzle.goal());
            let water = if is_goal { GOAL } else { WATER };
            body += &format!(
                "<rect x=\"{left:.1}\" y=\"{surface:.1}\" width=\"{POT_WIDTH}\" \
                 height=\"{depth:.1}\" fill=\"{water}\"/>\n\
                 <path d=\"M{left:.1} {rim:.1}V{floor}h{POT_WIDTH}V{rim:.1}\" fill=\"none\" \
                 stroke=\"{INK}\" stroke-width=\"2\" stroke-linejoin=\"round\"/>\n"
            );
            body += &label(centre, rim - 5.0, level, " font-weight=\"bold\"");
            body += &label(centre, floor + 16.0, pot, " font-size=\"12\"");
        }
        body
    }
}
