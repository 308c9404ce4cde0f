//! The methods that accepted solutions use. Like them, these trust their input.

use std::collections::VecDeque;
use std::io::{self, BufWriter, Write};

use anyhow::Result;

/// The input's cases, after `skipped` leading numbers.
fn cases(skipped: usize) -> Result<Vec<[usize; 3]>> {
    let text = io::read_to_string(io::stdin())?;
    let numbers: Vec<_> =
        text.split_ascii_whitespace().map(str::parse).collect::<Result<_, _>>()?;
    Ok(numbers[skipped..].as_chunks().0.to_vec())
}

/// A BFS on a `side` x `side` table, which it clears first. Returns the moves' numbers.
fn bfs(
    [a, b, target]: [usize; 3],
    side: usize,
    seen: &mut [bool],
    links: &mut [(u32, u8)],
) -> Option<Vec<u8>> {
    seen[..side * side].fill(false);
    seen[0] = true;
    let mut queue = VecDeque::from([(0, 0)]);
    while let Some((x, y)) = queue.pop_front() {
        let mut cell = x * side + y;
        if x == target || y == target {
            let mut moves = Vec::new();
            while cell != 0 {
                moves.push(links[cell].1);
                cell = links[cell].0 as usize;
            }
            moves.reverse();
            return Some(moves);
        }
        let (right, left) = (x.min(b - y), y.min(a - x));
        let next = [(a, y), (x, b), (0, y), (x, 0), (x - right, y + right), (x + left, y - left)];
        for (number, (x, y)) in (0..).zip(next) {
            if !std::mem::replace(&mut seen[x * side + y], true) {
                links[x * side + y] = (cell as u32, number);
                queue.push_back((x, y));
            }
        }
    }
    None
}

/// `pour-water` as courses teach it: a table of every pair of levels, and a flush on every line.
pub fn textbook_bfs() -> Result<()> {
    let words = ["fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"];
    let (mut seen, mut links) = (vec![false; 1001 * 1001], vec![(0, 0); 1001 * 1001]);
    for case in cases(0)? {
        for number in bfs(case, case[1] + 1, &mut seen, &mut links).unwrap_or_default() {
            println!("{}", words[usize::from(number)]);
        }
        println!("success");
    }
    Ok(())
}

/// `poj`, on one 101 x 101 table.
pub fn table_bfs() -> Result<()> {
    let words = ["FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"];
    let (mut seen, mut links) = ([false; 101 * 101], [(0, 0); 101 * 101]);
    let mut output = BufWriter::new(io::stdout().lock());
    for case in cases(0)? {
        let Some(moves) = bfs(case, 101, &mut seen, &mut links) else {
            writeln!(output, "impossible")?;
            continue;
        };
        writeln!(output, "{}", moves.len())?;
        moves.iter().try_for_each(|&number| writeln!(output, "{}", words[usize::from(number)]))?;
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
    let mut output = BufWriter::new(io::stdout().lock());
    for case in cases(0)? {
        cycle(case, |word| writeln!(output, "{word}"))?;
        writeln!(output, "success")?;
    }
    Ok(output.flush()?)
}

/// `pour1`, by playing both cycles move by move.
pub fn both_cycles() -> Result<()> {
    let mut output = BufWriter::new(io::stdout().lock());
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
