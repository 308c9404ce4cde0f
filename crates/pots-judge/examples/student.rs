//! A student's solution with a choice of real mistakes, for trying the judge on.
//!
//! Usage: `student FORMAT MISTAKE`. With no arguments it solves `poj`, and uses a stack where it
//! should use a queue. Any word that is not one of the mistakes below gives a right solution.
//! `tests/judge/mistakes.rs` lists them, with the formats in which each is a mistake.

use std::collections::{BTreeMap, VecDeque};
use std::io::{BufWriter, Write};
use std::{env, io};

const POJ: [&str; 6] = ["FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"];
const WORDS: [&str; 6] = ["fill A", "fill B", "empty A", "empty B", "pour A B", "pour B A"];

/// The capacities of A and B, and the target.
type Case = [u32; 3];
/// The water in A and B.
type Levels = (u32, u32);
/// Each move is its position in the tables above. Flipping its lowest bit swaps the pots.
type Plan = Vec<u8>;

struct Student<'a> {
    format: &'a str,
    mistake: &'a str,
    /// For each state that the search has seen, the state before it and the move between them.
    came_from: BTreeMap<Levels, Option<(Levels, u8)>>,
    previous_plan: Option<Plan>,
}

impl Student<'_> {
    fn solve(&mut self, case: Case) -> Option<Plan> {
        let [a, b, target] = case;
        let (small, large, factor) = (a.min(b), a.max(b), gcd(a, b));
        let is_capacity = target == a || target == b;
        match self.mistake {
            // Wrong rules for which cases have no answer.
            "a-divides-b" if 1 < a && a < b && b % a == 0 && !is_capacity => None,
            "b-divides-a" if 1 < b && b < a && a % b == 0 && !is_capacity => None,
            "needs-coprime" if factor > 1 && factor < small && !is_capacity => None,
            "only-halves" if factor > 2 && factor < small && !is_capacity => None,
            "equal-pots" if a == b => None,
            "assumes-a-larger" if target > a => None,
            "assumes-b-larger" if target > b => None,
            "strict-bound" if target >= large => None,

            // Shortcuts that are right for most cases.
            "difference-first" if target == large - small => {
                Some(if a > b { vec![0, 4] } else { vec![1, 5] })
            }
            "repeats-a" if target % a == 0 && a < target && target < b => {
                Some([0, 4].repeat((target / a) as usize))
            }
            "repeats-b" if target % b == 0 && b < target && target < a => {
                Some([1, 5].repeat((target / b) as usize))
            }
            "divides-unchecked" => self.find(case.map(|number| number / factor)),
            "shares-a-factor" if gcd(factor, target) > 1 => {
                self.find([a, b, target.next_multiple_of(factor)])
            }

            // It forgets that it swapped the pots, or prints the plan of the case before.
            "sorts-pots" => self.find([small, large, target]),
            "stale" => self.find(case).or(self.previous_plan.clone()),
            _ => self.find(case),
        }
    }

    /// The usual method is a search, but the pots of `pour1` are too large for that.
    fn find(&mut self, case: Case) -> Option<Plan> {
        match (self.format, self.mistake) {
            (_, "map-search") => self.search(case),
            ("pour1", _) | (_, "always-a" | "larger-first" | "smaller-first") => self.cycles(case),
            _ => self.search(case),
        }
    }

    fn is_goal(&self, (x, y): Levels, target: u32) -> bool {
        match (self.format, self.mistake) {
            (_, "only-in-a") => x == target,
            (_, "total") => x == target || y == target || x + y == target,
            (_, "wrong-pot") => x == target || y == target,
            (_, "only-in-b") | ("jugs", _) => y == target,
            _ => x == target || y == target,
        }
    }

    /// The key under which the search remembers a state.
    fn key(&self, (x, y): Levels) -> Levels {
        match self.mistake {
            "narrow-key" => (x * 100 + y, 0),
            "joined-key" => (format!("{x}{y}").parse().unwrap(), 0),
            "byte-key" => (x % 256, y % 256),
            _ => (x, y),
        }
    }

    /// A breadth-first search.
    fn search(&mut self, [a, b, target]: Case) -> Option<Plan> {
        if self.mistake != "stale-table" {
            self.came_from.clear();
        }
        self.came_from.insert((0, 0), None);
        let mut queue = VecDeque::from([(0, 0)]);
        loop {
            let is_stack = self.mistake == "stack";
            let (x, y) = if is_stack { queue.pop_back() } else { queue.pop_front() }?;
            if self.is_goal((x, y), target) {
                let (mut plan, mut at) = (Vec::new(), (x, y));
                while let Some((before, action)) = self.came_from[&self.key(at)] {
                    plan.push(action);
                    at = before;
                }
                if self.mistake != "backwards" {
                    plan.reverse();
                }
                return Some(plan);
            }
            let (right, left) = (x.min(b - y), y.min(a - x));
            let mut next =
                [(a, y), (x, b), (0, y), (x, 0), (x - right, y + right), (x + left, y - left)];
            match self.mistake {
                "spills" => next[4].0 = 0,
                "never-empties-a" => next[2] = (x, y),
                "never-empties-b" => next[3] = (x, y),
                _ => {}
            }
            let swaps_pots = u8::from(self.mistake == "other-tie");
            for action in (0..6).map(|action| action ^ swaps_pots) {
                let levels = next[usize::from(action)];
                let has_room = match self.mistake {
                    "small-table" => levels.0.max(levels.1) < 100,
                    "small-queue" => self.came_from.len() < 300,
                    _ => true,
                };
                let is_new = !self.came_from.contains_key(&self.key(levels));
                if has_room && (is_new || self.mistake == "no-visited") {
                    self.came_from.entry(self.key(levels)).or_insert(Some(((x, y), action)));
                    queue.push_back(levels);
                }
            }
        }
    }

    /// Keeps pouring one pot into the other until either holds the target. It tries both ways
    /// round, and takes the shorter plan.
    fn cycles(&self, [a, b, target]: Case) -> Option<Plan> {
        let is_too_large = target > a.max(b) && self.mistake != "no-size-test";
        let factor = if self.mistake == "tests-parity" { gcd(gcd(a, b), 2) } else { gcd(a, b) };
        if is_too_large || target % factor != 0 {
            return None;
        }
        let first_test = if self.mistake == "late-test" { 2 } else { 0 };
        let cycle = |from: u32, to: u32, swaps_pots: u8| {
            let (mut x, mut y, mut plan) = (0, 0, Vec::new());
            while (x != target && y != target) || plan.len() < first_test {
                let action;
                (x, y, action) = match x.min(to - y) {
                    _ if x == 0 => (from, y, 0),
                    0 => (x, 0, 3),
                    amount => (x - amount, y + amount, 4),
                };
                // No right plan is this long. An endless loop then costs time and not memory.
                if plan.len() < 1_000_000 {
                    plan.push(action ^ swaps_pots);
                }
            }
            plan
        };
        let (from_a, from_b) = (cycle(a, b, 0), cycle(b, a, 1));
        let takes_a = match self.mistake {
            "always-a" => true,
            "larger-first" => a >= b,
            "smaller-first" => a <= b,
            _ => from_a.len() <= from_b.len(),
        };
        Some(if takes_a { from_a } else { from_b })
    }

    fn lines(&self, plan: Option<Plan>) -> Vec<String> {
        let Some(mut plan) = plan else {
            return match (self.format, self.mistake) {
                (_, "debug") => vec!["queue is empty".into(), "impossible".into()],
                (_, "capital") => vec!["Impossible".into()],
                ("pour1", _) => vec!["-1".into()],
                _ => vec!["impossible".into()],
            };
        };
        match self.mistake {
            "idle-pour" => plan.insert(0, 4),
            "goes-on" => plan.push(2),
            "short-path-array" => plan.truncate(if self.format == "poj" { 100 } else { 1000 }),
            _ => {}
        }
        let count = match self.mistake {
            "counts-states" => plan.len() + 1,
            "short-count" => plan.len() % 65_536,
            _ => plan.len(),
        };
        let spell = |words: [&str; 6]| -> Vec<String> {
            plan.iter().map(|&action| words[usize::from(action)].into()).collect()
        };
        match self.format {
            "pour1" => vec![count.to_string()],
            "poj" => [vec![count.to_string()], spell(POJ)].concat(),
            _ if self.mistake == "no-success" && count > 1 => spell(WORDS),
            _ => [spell(WORDS), vec!["success".into()]].concat(),
        }
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

fn main() -> io::Result<()> {
    let args: Vec<String> = env::args().collect();
    let (format, mistake) = if args.len() == 3 { (&*args[1], &*args[2]) } else { ("poj", "stack") };
    let input = io::read_to_string(io::stdin())?;
    let words = input.split_whitespace().skip(usize::from(format == "pour1"));
    let mut numbers: Vec<u32> = words.map(|word| word.parse().unwrap()).collect();
    match mistake {
        "first-case-only" => numbers.truncate(3),
        "few-cases" => numbers.truncate(3 * 99),
        _ => {}
    }

    let mut student = Student { format, mistake, came_from: BTreeMap::new(), previous_plan: None };
    let mut output = BufWriter::new(io::stdout().lock());
    let line_end = if mistake == "spaces" { " \n" } else { "\n" };
    for case in numbers.chunks(3) {
        student.previous_plan = student.solve([case[0], case[1], case[2]]);
        for line in student.lines(student.previous_plan.clone()) {
            write!(output, "{line}{line_end}")?;
        }
    }
    output.flush()
}
