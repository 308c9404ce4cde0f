//! A student's BFS with a choice of real mistakes, for trying the judge on.
//!
//! Usage: `student FORMAT MISTAKE`. With no arguments it solves `poj`, and uses a stack where it
//! should use a queue. Any word that is not one of the mistakes below gives a right solution.

use std::collections::{HashMap, VecDeque};
use std::{env, io};

const POJ: [&str; 6] = ["FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"];
const WORDS: [&str; 6] = ["fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"];

fn search([a, b, target]: [u32; 3], either_pot: bool, mistake: &str) -> Option<Vec<usize>> {
    let mut came_from = HashMap::from([((0, 0), None)]);
    let mut queue = VecDeque::from([(0, 0)]);
    loop {
        let (x, y) = if mistake == "stack" { queue.pop_back() } else { queue.pop_front() }?;
        if y == target || (either_pot && x == target) {
            let (mut plan, mut at) = (Vec::new(), (x, y));
            while let Some((before, number)) = came_from[&at] {
                plan.insert(0, number);
                at = before;
            }
            return Some(plan);
        }
        let (right, left) = (x.min(b - y), y.min(a - x));
        let next = [(a, y), (x, b), (0, y), (x, 0), (x - right, y + right), (x + left, y - left)];
        let order = if mistake == "other-tie" { [1, 0, 3, 2, 5, 4] } else { [0, 1, 2, 3, 4, 5] };
        for (number, levels) in order.map(|number| (number, next[number])) {
            let is_off_the_table = mistake == "small-table" && levels.0.max(levels.1) >= 100;
            if !is_off_the_table && !came_from.contains_key(&levels) {
                came_from.insert(levels, Some(((x, y), number)));
                queue.push_back(levels);
            }
        }
    }
}

fn main() {
    let args: Vec<String> = env::args().collect();
    let (format, mistake) = if args.len() == 3 { (&*args[1], &*args[2]) } else { ("poj", "stack") };
    let input = io::read_to_string(io::stdin()).unwrap();
    let numbers = input.split_whitespace().skip(usize::from(format == "pour1"));
    let numbers: Vec<u32> = numbers.map(|word| word.parse().unwrap()).collect();

    let mut lines = Vec::new();
    let mut previous = None;
    for case in numbers.chunks(3) {
        let either_pot = format != "jugs" || mistake == "wrong-pot";
        let mut plan = search([case[0], case[1], case[2]], either_pot, mistake);
        if mistake == "stale" {
            plan = plan.or(previous);
        }
        previous = plan.clone();
        let Some(mut plan) = plan else {
            lines.extend((mistake == "debug").then(|| "queue is empty".to_owned()));
            lines.push(if format == "pour1" { "-1" } else { "impossible" }.to_owned());
            continue;
        };
        if mistake == "idle-pour" {
            plan.insert(0, 4);
        } else if mistake == "goes-on" {
            plan.push(2);
        }
        if format == "poj" || format == "pour1" {
            lines.push(plan.len().to_string());
            lines.extend(
                plan.iter().filter(|_| format == "poj").map(|&number| POJ[number].to_owned()),
            );
        } else {
            lines.extend(plan.iter().map(|&number| WORDS[number].to_owned()));
            let forgets = mistake == "no-success" && plan.len() > 1;
            lines.extend((!forgets).then(|| "success".to_owned()));
        }
    }
    match mistake {
        "spaces" => print!("{} ", lines.join(" \n")),
        _ => println!("{}", lines.join("\n")),
    }
}
