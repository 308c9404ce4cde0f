//! A plan as a picture: the pots after every move. Its text is all our own, so none is escaped.

mod canvas;
mod frames;
mod grid;

use pots_core::{Plan, Puzzle};

use super::outline;
use canvas::{CHARACTER_WIDTH, FAINT, INK, PAPER, group};
use frames::{FRAME_HEIGHT, Frame};

/// A longer plan is abridged.
const MOST_MOVES: u64 = 23;
const MARGIN: f64 = 28.0;
const HEADER_HEIGHT: f64 = 92.0;

/// Whether a file is a picture that [`draw`] made, judging by its first two lines.
pub fn is_ours(file: &[u8]) -> bool {
    let mut lines = file.split(|&byte| byte == b'\n');
    lines.next().is_some_and(|line| line.starts_with(b"<svg "))
        && lines.next().is_some_and(|line| line.starts_with(b"<title>Pots: A holds "))
}

pub fn draw(puzzle: &Puzzle, plan: &Plan) -> String {
    let entries = outline::entries(puzzle, plan, MOST_MOVES, [7, 3]);
    let (headline, pots) = (outline::headline(puzzle, plan), outline::describe_pots(puzzle));
    let frame = Frame::new(puzzle, plan);
    let most_columns = if puzzle.capacities().len() == 2 { 620.0 } else { 1100.0 } / frame.width;
    let rows = entries.len().div_ceil((most_columns as usize).max(2));
    let columns = entries.len().div_ceil(rows);

    let mut body = String::new();
    for (index, entry) in entries.iter().enumerate() {
        let x = MARGIN + (index % columns) as f64 * frame.width;
        let y = HEADER_HEIGHT + (index / columns) as f64 * FRAME_HEIGHT;
        body += &group(x, y, &frame.draw(entry));
    }
    let mut right = MARGIN + columns as f64 * frame.width;
    let mut bottom = HEADER_HEIGHT + rows as f64 * FRAME_HEIGHT;
    if let Some(grid) = grid::draw(puzzle, plan) {
        body += &group(right, HEADER_HEIGHT, &grid.body);
        (right, bottom) = (right + grid.width, bottom.max(HEADER_HEIGHT + grid.height));
    }
    let title_width = (headline.len() as f64 * 1.15).max(pots.len() as f64) * CHARACTER_WIDTH;
    let (width, height) = ((right.max(MARGIN + title_width) + MARGIN).round(), bottom + 12.0);
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Helvetica, Arial, sans-serif" font-size="14" fill="{INK}">
<title>{pots} {headline}</title>
<rect x="0.5" y="0.5" width="{}" height="{}" rx="12" fill="{PAPER}" stroke="{FAINT}"/>
<text x="{MARGIN}" y="42" font-size="20" font-weight="bold">{headline}</text>
<text x="{MARGIN}" y="66">{pots}</text>
<g text-anchor="middle">
{body}</g>
</svg>
"#,
        width - 1.0,
        height - 1.0,
    )
}
