//! A plan as a table.

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use pots_core::{Plan, Puzzle};

use super::outline::{self, Entry};

/// A longer plan is abridged. This is enough for the longest plan of the `poj` format.
const MOST_MOVES: u64 = 200;
const CAPTION_WIDTH: usize = "pour A into B".len();

#[derive(Clone, Copy)]
pub struct Appearance {
    pub bars: bool,
    pub colour: bool,
}

pub fn write(
    puzzle: &Puzzle,
    plan: &Plan,
    appearance: Appearance,
    mut output: impl Write,
) -> io::Result<()> {
    let style = |style: Style| if appearance.colour { style } else { Style::new() };
    let (bold, dim) = (style(Style::new().bold()), style(Style::new().dimmed()));
    let (blue, green) = (style(AnsiColor::Blue.on_default()), style(AnsiColor::Green.on_default()));
    let digits = |number: u64| number.to_string().len();
    let number_width = digits(plan.len());
    let bar_cells = |capacity| if appearance.bars { bar_cells(puzzle, capacity) } else { 0 };

    writeln!(output, "{}\n{}\n", outline::describe_pots(puzzle), outline::headline(puzzle, plan))?;
    let mut header = format!("{:>number_width$}  {:CAPTION_WIDTH$}", "#", "Move");
    for (pot, capacity) in puzzle.pots() {
        let (width, bar) = (digits(capacity), bar_cells(capacity) + usize::from(appearance.bars));
        header += &format!("  {pot:>width$}{:bar$}", "");
    }
    writeln!(output, "{bold}{}{bold:#}", header.trim_end())?;

    for entry in outline::entries(puzzle, plan, MOST_MOVES, [20, 10]) {
        let moment = match entry {
            Entry::Shown(moment) => moment,
            Entry::Skipped { moves } => {
                writeln!(
                    output,
                    "{dim}... abridged: {moves} moves left out; --json has all{dim:#}"
                )?;
                continue;
            }
        };
        write!(output, "{:>number_width$}  {:CAPTION_WIDTH$}", moment.number, moment.caption)?;
        for ((pot, capacity), level) in puzzle.pots().zip(moment.levels) {
            write!(output, "  {level:>width$}", width = digits(capacity))?;
            if appearance.bars {
                let water = if moment.meets_goal_in(pot, puzzle.goal()) { green } else { blue };
                let (cells, wet) =
                    (bar_cells(capacity), wet_cells(level, capacity, bar_cells(capacity)));
                let (wet, dry) = ("█".repeat(wet), "░".repeat(cells - wet));
                write!(output, " {water}{wet}{water:#}{dim}{dry}{dim:#}")?;
            }
        }
        if moment.is_last {
            write!(output, "  {green}<- goal{green:#}")?;
        }
        writeln!(output)?;
    }
    Ok(())
}

/// The width of a bar: a cell for each unit if the row then fits in 80 columns, or else to scale.
fn bar_cells(puzzle: &Puzzle, capacity: u64) -> usize {
    let room = 48_usize.saturating_sub(4 * puzzle.capacities().len());
    let scale = (room as f64 / puzzle.capacities().iter().sum::<u64>() as f64).min(1.0);
    ((capacity as f64 * scale) as usize).max(capacity.min(2) as usize)
}

/// The cells of a bar that show water. Only an empty pot looks empty, and only a full one full.
fn wet_cells(level: u64, capacity: u64, cells: usize) -> usize {
    let rounded = (level as f64 / capacity.max(1) as f64 * cells as f64).round() as usize;
    rounded.clamp(usize::from(level > 0), cells - usize::from(level < capacity))
}
