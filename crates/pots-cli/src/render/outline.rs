//! What the table and the picture both show: a heading, and the moves, abridged if they are many.

use pots_core::text::counted;
use pots_core::{Amounts, Goal, Move, Plan, Pot, Puzzle, Step};

/// A row of the table or a frame of the picture: one moment, or some moves that are left out.
pub enum Entry {
    Shown(Moment),
    Skipped { moves: u64 },
}

pub struct Moment {
    /// How many moves have been played.
    pub number: u64,
    pub caption: String,
    pub levels: Amounts,
    pub is_last: bool,
}

impl Moment {
    /// Whether this is the end, and `pot` holds what the goal asks of it.
    pub fn meets_goal_in(&self, pot: Pot, goal: &Goal) -> bool {
        self.is_last && goal.target_of(pot) == Some(self.levels[pot.index()])
    }
}

/// The start and every move; or, past `most` moves, only the first `head` and the last `tail`.
pub fn entries(puzzle: &Puzzle, plan: &Plan, most: u64, [head, tail]: [u64; 2]) -> Vec<Entry> {
    let len = plan.len();
    let entry = |number, caption, levels| {
        Entry::Shown(Moment { number, caption, levels, is_last: number == len })
    };
    let stretch = |after: u64, until: u64| {
        let steps = (after + 1..=until).zip(plan.steps_after(after));
        steps.map(|(number, Step { action, levels })| entry(number, caption(action), levels))
    };
    let mut entries = vec![entry(0, "start".to_owned(), puzzle.start().iter().copied().collect())];
    if len <= most {
        entries.extend(stretch(0, len));
    } else {
        entries.extend(stretch(0, head));
        entries.push(Entry::Skipped { moves: len - head - tail });
        entries.extend(stretch(len - tail, len));
    }
    entries
}

fn caption(action: Move) -> String {
    match action {
        Move::Pour(from, to) => format!("pour {from} into {to}"),
        _ => action.to_string(),
    }
}

/// Such as `Pots: A holds 3, B holds 5.`
pub fn describe_pots(puzzle: &Puzzle) -> String {
    let pots: Vec<_> = puzzle.pots().map(|(pot, holds)| format!("{pot} holds {holds}")).collect();
    let rule = if puzzle.is_pour_only() { " No tap and no drain." } else { "" };
    format!("Pots: {}.{rule}", pots.join(", "))
}

/// Such as `Goal: 4 in any pot. Shortest plan: 6 moves.`
pub fn headline(puzzle: &Puzzle, plan: &Plan) -> String {
    let goal = puzzle.goal();
    let wanted = |(pot, _)| Some(format!("{} in {pot}", goal.target_of(pot)?));
    let goal = match goal {
        Goal::AnyPot(target) => format!("{target} in any pot"),
        Goal::Levels(levels) if levels.iter().all(Option::is_none) => "any levels".to_owned(),
        Goal::Levels(_) => puzzle.pots().filter_map(wanted).collect::<Vec<_>>().join(", "),
    };
    format!("Goal: {goal}. Shortest plan: {}.", counted(plan.len(), "move"))
}
