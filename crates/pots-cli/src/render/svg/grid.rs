//! For two pots, the plan as a path across the grid of states.

use std::collections::HashSet;

use pots_core::{Plan, Puzzle};

use super::canvas::{CHARACTER_WIDTH, FAINT, GOAL, INK, WATER, label, text_width};

/// The length of the longer side.
const SIDE: f64 = 280.0;
const TOP: f64 = 44.0;
/// A path of more moves than this is too dense to read.
const MOST_MOVES: usize = 200;
/// Grid lines, and numbers on the path, are drawn up to this many.
const MOST_MARKS: u64 = 24;

pub struct Grid {
    pub body: String,
    pub width: f64,
    pub height: f64,
}

/// B runs across and A runs up. Returns `None` unless there are two pots that hold water, and
/// they are small enough for each state on the path to have a pixel of its own.
pub fn draw(puzzle: &Puzzle, plan: &Plan) -> Option<Grid> {
    let &[a @ (1..), b @ (1..)] = puzzle.capacities() else { return None };
    let side = |capacity: u64| (SIDE * capacity as f64 / a.max(b) as f64).max(SIDE / 3.0).round();
    let (across, up) = (side(b), side(a));
    let (left, bottom) = (text_width(a) + 44.0, TOP + up);
    let x_of = |level: u64| left + across * level as f64 / b as f64;
    let y_of = |level: u64| bottom - up * level as f64 / a as f64;
    let middle = left + across / 2.0;

    let point = |levels: &[u64]| (x_of(levels[1]), y_of(levels[0]));
    let mut points = vec![point(puzzle.start())];
    points.extend(plan.steps().take(MOST_MOVES).map(|step| point(&step.levels)));
    let pixels: HashSet<_> =
        points.iter().map(|(x, y)| [x.round() as u32, y.round() as u32]).collect();
    if pixels.len() < points.len() {
        return None;
    }

    let mut body = String::new();
    let ticks = |capacity| {
        if capacity <= MOST_MARKS { (0..=capacity).collect() } else { vec![0, capacity] }
    };
    let mut lines = String::new();
    for level in ticks(b) {
        lines += &format!("M{:.1} {TOP}v{up}", x_of(level));
        if b <= MOST_MARKS / 2 || level % b == 0 {
            body += &label(x_of(level), bottom + 26.0, level, " font-size=\"12\"");
        }
    }
    for level in ticks(a) {
        lines += &format!("M{left} {:.1}h{across}", y_of(level));
        if (a <= MOST_MARKS / 2 && up / a as f64 >= 14.0) || level % a == 0 {
            body += &label(
                left - 15.0,
                y_of(level) + 4.0,
                level,
                " font-size=\"12\" text-anchor=\"end\"",
            );
        }
    }
    body += &format!("<path d=\"{lines}\" stroke=\"{FAINT}\"/>\n");
    body += &label(middle, bottom + 46.0, "level of B", "");
    let turned = format!(" transform=\"rotate(-90 14 {:.1})\"", TOP + up / 2.0);
    body += &label(14.0, TOP + up / 2.0 + 4.0, "level of A", &turned);

    let is_sparse = plan.len() <= MOST_MARKS;
    let path: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    body += &format!(
        "<polyline points=\"{}\" fill=\"none\" stroke=\"{WATER}\" stroke-width=\"{}\" \
         stroke-linejoin=\"round\"/>\n",
        path.join(" "),
        if is_sparse { 2.5 } else { 0.7 },
    );
    for (number, &at) in points.iter().enumerate().take(if is_sparse { points.len() } else { 1 }) {
        body += &dot(at, INK, &number.to_string());
    }
    let end = plan.steps_after(plan.len().saturating_sub(1)).next();
    let end = end.map_or(points[0], |step| point(&step.levels));
    body += &dot(end, GOAL, &if is_sparse { plan.len().to_string() } else { String::new() });

    let title = if plan.len() > MOST_MOVES as u64 {
        format!("Abridged: the first {MOST_MOVES} moves, and the end")
    } else {
        "The path across the states".to_owned()
    };
    let title_width = title.len() as f64 * CHARACTER_WIDTH * 0.75;
    let title_middle = middle.max(title_width / 2.0);
    body += &label(title_middle, 21.0, title, "");
    let width = (left + across + text_width(b) / 2.0).max(title_middle + title_width / 2.0);
    Some(Grid { body, width, height: bottom + 56.0 })
}

fn dot((x, y): (f64, f64), colour: &str, text: &str) -> String {
    format!("<circle cx=\"{x:.1}\" cy=\"{y:.1}\" r=\"9\" fill=\"{colour}\"/>\n")
        + &label(x, y + 4.0, text, " font-size=\"11\" fill=\"#fff\"")
}
