//! A naive BFS with its own rules and wording. It shares no code with the product, on purpose.

use std::collections::{HashMap, VecDeque};

/// `(from, to)`, where `None` is the tap or the drain.
pub type Transfer = (Option<usize>, Option<usize>);

pub fn transfers(pots: usize, pour_only: bool) -> Vec<Transfer> {
    let mut all = Vec::new();
    if !pour_only {
        all.extend((0..pots).map(|to| (None, Some(to))));
        all.extend((0..pots).map(|from| (Some(from), None)));
    }
    for from in 0..pots {
        all.extend((0..pots).filter(|&to| to != from).map(|to| (Some(from), Some(to))));
    }
    all
}

pub fn play(capacities: &[u64], levels: &[u64], (from, to): Transfer) -> Vec<u64> {
    let mut next = levels.to_vec();
    let mut water = from.map_or(u64::MAX / 2, |from| std::mem::take(&mut next[from]));
    if let Some(to) = to {
        water += next[to];
        next[to] = water.min(capacities[to]);
        if let Some(from) = from {
            next[from] = water - next[to];
        }
    }
    next
}

/// The first shortest plan; or, if there is none, the number of reachable states.
pub fn shortest(
    capacities: &[u64],
    start: &[u64],
    pour_only: bool,
    is_goal: impl Fn(&[u64]) -> bool,
) -> Result<Vec<Transfer>, usize> {
    let transfers = transfers(capacities.len(), pour_only);
    let mut came_from = HashMap::from([(start.to_vec(), None::<(Vec<u64>, Transfer)>)]);
    let mut queue = VecDeque::from([start.to_vec()]);
    while let Some(levels) = queue.pop_front() {
        if is_goal(&levels) {
            let (mut plan, mut at) = (Vec::new(), &levels);
            while let Some((before, transfer)) = &came_from[at] {
                plan.insert(0, *transfer);
                at = before;
            }
            return Ok(plan);
        }
        for &transfer in &transfers {
            came_from.entry(play(capacities, &levels, transfer)).or_insert_with_key(|next| {
                queue.push_back(next.clone());
                Some((levels.clone(), transfer))
            });
        }
    }
    Err(came_from.len())
}

pub fn in_words((from, to): Transfer) -> String {
    let letter = |pot: usize| &"ABCDEFGHIJKLMNOP"[pot..=pot];
    match (from, to) {
        (Some(from), Some(to)) => format!("pour {} {}", letter(from), letter(to)),
        (Some(from), None) => format!("empty {}", letter(from)),
        (None, to) => format!("fill {}", letter(to.unwrap())),
    }
}

pub fn in_poj(transfer: Transfer) -> String {
    let place = transfers(2, false).iter().position(|&known| known == transfer).unwrap();
    ["FILL(1)", "FILL(2)", "DROP(1)", "DROP(2)", "POUR(1,2)", "POUR(2,1)"][place].to_owned()
}

pub fn holds(format: &str, target: u64, levels: &[u64]) -> bool {
    levels[1] == target || (format != "jugs" && levels[0] == target)
}

pub fn plan_for(format: &str, [a, b, target]: [u64; 3]) -> Option<Vec<Transfer>> {
    shortest(&[a, b], &[0, 0], false, |levels| holds(format, target, levels)).ok()
}

pub fn write(format: &str, plan: Option<&[Transfer]>) -> String {
    let lines = |plan: &[Transfer], spell: fn(Transfer) -> String| -> String {
        plan.iter().map(|&transfer| spell(transfer) + "\n").collect()
    };
    match (format, plan) {
        ("pour1", None) => "-1\n".to_owned(),
        (_, None) => "impossible\n".to_owned(),
        ("pour1", Some(plan)) => format!("{}\n", plan.len()),
        ("poj", Some(plan)) => format!("{}\n{}", plan.len(), lines(plan, in_poj)),
        (_, Some(plan)) => lines(plan, in_words) + "success\n",
    }
}
