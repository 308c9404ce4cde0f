//! The methods that accepted solutions use. Like them, these trust their input.

use std::io::{self, BufWriter, Write};
use std::mem;

use anyhow::Result;

/// The input's cases, after `skipped` leading numbers.
fn cases(skipped: usize) -> Result<Vec<[usize; 3]>> {
    let text = io::read_to_string(io::stdin())?;
    let numbers: Vec<_> =
        text.split_ascii_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    Ok(numbers[skipped..].as_chunks().0.to_vec())
}

fn buffered_output() -> impl Write {
    BufWriter::with_capacity(64 * 1024, io::stdout().lock())
}

/// A BFS on a table of every pair of levels below `SIDE`. Its memory is reused from case to case.
struct TableBfs<const SIDE: usize> {
    is_seen: Vec<bool>,
    /// Every state met in this case, in order. It is also the queue.
    visits: Vec<Visit>,
    /// The moves of the latest plan, last first.
    moves: Vec<u8>,
}

#[derive(Clone, Copy, Default)]
struct Visit {
    x: u16,
    y: u16,
    /// The position in `visits` of the state before this one.
    parent: u16,
    last_move: u8,
}

impl<const SIDE: usize> TableBfs<SIDE> {
    fn new() -> Self {
        Self { is_seen: vec![false; SIDE * SIDE], visits: Vec::new(), moves: Vec::new() }
    }

    /// The lines of a shortest plan, given the line for each of the six moves.
    fn solve<'a>(
        &mut self,
        case: [usize; 3],
        lines: [&'a str; 6],
    ) -> Option<impl ExactSizeIterator<Item = &'a str>> {
        let [a, b, target] = case.map(|number| number as u16);
        let cell = |x, y| usize::from(x) * SIDE + usize::from(y);
        // The last case marked few cells, so this is much quicker than clearing the table.
        for Visit { x, y, .. } in self.visits.drain(..) {
            self.is_seen[cell(x, y)] = false;
        }
        self.visits.push(Visit::default());
        self.is_seen[0] = true;
        let mut head = 0;
        loop {
            let &Visit { x, y, .. } = self.visits.get(usize::from(head))?;
            if x == target || y == target {
                break;
            }
            let (right, left) = (x.min(b - y), y.min(a - x));
            let next =
                [(a, y), (x, b), (0, y), (x, 0), (x - right, y + right), (x + left, y - left)];
            for (last_move, (x, y)) in (0..).zip(next) {
                if !mem::replace(&mut self.is_seen[cell(x, y)], true) {
                    self.visits.push(Visit { x, y, parent: head, last_move });
                }
            }
            head += 1;
        }
        self.moves.clear();
        while head != 0 {
            let visit = self.visits[usize::from(head)];
            self.moves.push(visit.last_move);
            head = visit.parent;
        }
        Some(self.moves.iter().rev().map(move |&number| lines[usize::from(number)]))
    }
}

/// `pour-water`, by a BFS.
pub fn pour_water_bfs() -> Result<()> {
    let lines = ["fill A\n", "fill B\n", "empty A\n", "empty B\n", "pour A B\n", "pour B A\n"];
    let (mut bfs, mut output) = (TableBfs::<1001>::new(), buffered_output());
    for case in cases(0)? {
        for line in bfs.solve(case, lines).into_iter().flatten() {
            output.write_all(line.as_bytes())?;
        }
        output.write_all(b"success\n")?;
    }
    Ok(output.flush()?)
}

/// `poj`, by a BFS.
pub fn poj_bfs() -> Result<()> {
    let lines = ["FILL(1)\n", "FILL(2)\n", "DROP(1)\n", "DROP(2)\n", "POUR(1,2)\n", "POUR(2,1)\n"];
    let (mut bfs, mut output) = (TableBfs::<101>::new(), buffered_output());
    for case in cases(0)? {
        let Some(mut plan) = bfs.solve(case, lines) else {
            output.write_all(b"impossible\n")?;
            continue;
        };
        writeln!(output, "{}", plan.len())?;
        plan.try_for_each(|line| output.write_all(line.as_bytes()))?;
    }
    Ok(output.flush()?)
}

/// Keeps pouring A into B until either holds the target, and names each move to `played`.
fn cycle(
    [a, b, target]: [usize; 3],
    mut played: impl FnMut(&str) -> io::Result<()>,
) -> io::Result<usize> {
    let (mut x, mut y, mut count) = (0, 0, 0);
    while x != target && y != target {
        let word;
        (x, y, word) = match x.min(b - y) {
            _ if x == 0 => (a, y, "fill A"),
            0 => (x, 0, "empty B"),
            amount => (x - amount, y + amount, "pour A B"),
        };
        played(word)?;
        count += 1;
    }
    Ok(count)
}

/// `pour-water` with no search, and plans that are not the shortest.
pub fn one_cycle() -> Result<()> {
    let mut output = buffered_output();
    for case in cases(0)? {
        cycle(case, |word| writeln!(output, "{word}"))?;
        writeln!(output, "success")?;
    }
    Ok(output.flush()?)
}

/// `pour1`, by playing both cycles move by move.
pub fn both_cycles() -> Result<()> {
    let mut output = buffered_output();
    for [a, b, target] in cases(1)? {
        let (mut factor, mut rest) = (a, b);
        while rest > 0 {
            (factor, rest) = (rest, factor % rest);
        }
        if target > a.max(b) || target % factor != 0 {
            writeln!(output, "-1")?;
        } else {
            let count = |case| cycle(case, |_| Ok(()));
            writeln!(output, "{}", count([a, b, target])?.min(count([b, a, target])?))?;
        }
    }
    Ok(output.flush()?)
}
