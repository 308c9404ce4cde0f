//! The pots at one moment of a plan, drawn in a frame.

use pots_core::{Plan, Puzzle};

use super::canvas::{FAINT, GOAL, INK, WATER, label, text_width};
use crate::render::outline::{Entry, Moment};

pub const FRAME_HEIGHT: f64 = 178.0;
const POT_HEIGHT: f64 = 100.0;
const POT_WIDTH: f64 = 34.0;

/// The measurements that every frame of one picture shares.
pub struct Frame<'a> {
    puzzle: &'a Puzzle,
    largest: u64,
    /// The width given to one pot and its label.
    slot: f64,
    pub width: f64,
}

impl<'a> Frame<'a> {
    pub fn new(puzzle: &'a Puzzle, plan: &Plan) -> Self {
        let largest = puzzle.capacities().iter().copied().fold(1, u64::max);
        let slot = text_width(largest).max(POT_WIDTH) + 10.0;
        let caption = text_width(plan.len()) + 112.0;
        let width = (slot * puzzle.capacities().len() as f64 + 20.0).max(caption) + 14.0;
        Self { puzzle, largest, slot, width }
    }

    pub fn draw(&self, entry: &Entry) -> String {
        let (width, height) = (self.width - 10.0, FRAME_HEIGHT - 10.0);
        let middle = width / 2.0;
        let moment = match entry {
            Entry::Shown(moment) => moment,
            Entry::Skipped { moves } => {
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
            let depth = height * level as f64 / capacity.max(1) as f64;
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
