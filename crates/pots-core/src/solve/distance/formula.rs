//! Computes h, and the choices whose estimate it is. The folder's header defines these words.

use super::table::Table;
use crate::model::{Goal, MAX_AMOUNT, MAX_POTS, Move, Pot, Puzzle, Water};
use crate::solve::limits::{Budget, SearchError, try_push};

/// The formula for one puzzle.
pub(super) struct Formula<'a> {
    capacities: &'a [u64],
    target: u64,
    /// The pots that may hold the target in the end.
    target_pots: Vec<Pot>,
}

/// The least estimate so far, and every choice that has it.
#[derive(Default)]
pub(super) struct Best {
    pub estimate: u64,
    choices: Vec<Choice>,
}

impl<'a> Formula<'a> {
    /// Returns `None` unless there is a tap and a drain, and the goal is one amount.
    pub fn new(puzzle: &'a Puzzle) -> Option<Self> {
        let goal = puzzle.goal();
        // A pot of capacity 0 that is asked to hold 0 always does.
        let asked = puzzle.pots().filter_map(|(pot, capacity)| {
            let target = goal.target_of(pot).filter(|&target| (capacity, target) != (0, 0))?;
            Some((pot, capacity, target))
        });
        let (.., target) = asked.clone().next()?;
        let is_one_amount = matches!(goal, Goal::AnyPot(_)) || asked.clone().count() == 1;
        let fitting = asked.filter(|&(_, capacity, _)| target <= capacity);
        let target_pots = fitting.map(|(pot, ..)| pot).collect();
        let formula = Self { capacities: puzzle.capacities(), target, target_pots };
        (is_one_amount && !puzzle.is_pour_only()).then_some(formula)
    }

    /// Finds h at `levels`, and grows the table as far as that needs. Returns `None` if no choice
    /// can make up the target.
    pub fn evaluate(
        &self,
        levels: &[u64],
        table: &mut Table,
        budget: &mut Budget,
    ) -> Result<Option<Best>, SearchError> {
        let pots: Vec<_> =
            Pot::ALL.into_iter().zip(levels).map(|(pot, &x)| self.offers(pot, x)).collect();
        let mut growth = Ok(());
        loop {
            // A choice that needs a μ beyond the radius has a higher estimate than this.
            let estimate = table.radius().map_or(u64::MAX, |radius| 2 * u64::from(radius) + 1);
            let (mut best, mut tried) = (Best { estimate, choices: Vec::new() }, 0);
            for &target_pot in &self.target_pots {
                let empty = Choice { target_pot, picks: 0, cost: 0, shortfall: self.target.into() };
                tried += best.try_completions(empty, &pots, table)?;
            }
            if !best.choices.is_empty() || table.radius().is_none() {
                return Ok((!best.choices.is_empty()).then_some(best));
            }
            // If the table met a limit, what it gained before that has now had its chance.
            growth?;
            // Growing by a share of the work so far keeps these passes from costing much more than
            // the table, and the table from being much larger than the puzzle needs.
            growth = table.grow_to(table.len() + 1 + table.len() / 4 + tried / 16, budget);
        }
    }

    /// Whether `action` lowers h. `best` holds the best choices for `water`. If h is lowered,
    /// `next` is left holding the best choices after the move.
    ///
    /// A choice with a lower estimate after the move has a match among the best choices before it,
    /// and a match differs only in the pots that the move touches. So only their offers are varied.
    pub fn is_lowered_by(
        &self,
        action: Move,
        water: &Water,
        table: &Table,
        best: &Best,
        next: &mut Best,
    ) -> Result<bool, SearchError> {
        let [a, b] = action.pots();
        let touched = if a == b { 1 } else { 2 };
        let before = |pot: Pot| self.offers(pot, water.level(pot.index()));
        let after = |pot: Pot| self.offers(pot, water.level_after(action.into(), pot.index()));
        let (before, after) = ([before(a), before(b)], [after(a), after(b)]);
        next.estimate = best.estimate - 1;
        next.choices.clear();
        // Equal pots give runs of choices that fare alike. If the first fails, so would the rest.
        for alike in best.choices.chunk_by(|x, y| x.as_seen_by([a, b]) == y.as_seen_by([a, b])) {
            for &choice in alike {
                let rest = before[..touched].iter().fold(choice, Choice::without);
                next.try_completions(rest, &after[..touched], table)?;
                if next.choices.is_empty() {
                    break;
                }
            }
        }
        next.choices.sort_unstable();
        next.choices.dedup();
        Ok(!next.choices.is_empty())
    }

    fn offers(&self, pot: Pot, level: u64) -> Offers {
        const { assert!(MAX_AMOUNT <= i64::MAX as u64, "an offer must fit in an `i64`") };
        let (level, capacity) = (level as i64, self.capacities[pot.index()] as i64);
        Offers { pot, as_target: [level, 0, capacity], as_other: [0, level, level - capacity] }
    }
}

impl Best {
    /// Tries every way to complete `choice` with an offer from each of one or more `pots`, and
    /// returns how many it tried.
    fn try_completions(
        &mut self,
        choice: Choice,
        pots: &[Offers],
        table: &Table,
    ) -> Result<u64, SearchError> {
        let (pot, others) = (&pots[0], &pots[1..]);
        let (amounts, mut tried) = (pot.amounts_in(choice), 0);
        for pick in 0..amounts.len() {
            let next = choice.with(pot, pick);
            let pays_for_the_free_amount = pick != FREE && amounts[pick] == amounts[FREE];
            if pays_for_the_free_amount || u64::from(next.cost) > self.estimate {
                continue;
            }
            if others.is_empty() {
                self.keep_if_best(next, table)?;
                tried += 1;
            } else {
                tried += self.try_completions(next, others, table)?;
            }
        }
        Ok(tried)
    }

    #[inline]
    fn keep_if_best(&mut self, choice: Choice, table: &Table) -> Result<(), SearchError> {
        let Some(capacities) = table.get(choice.shortfall) else { return Ok(()) };
        let estimate = u64::from(choice.cost) + 2 * u64::from(capacities);
        if estimate < self.estimate {
            self.estimate = estimate;
            self.choices.clear();
        }
        if estimate == self.estimate {
            try_push(&mut self.choices, choice)?;
        }
        Ok(())
    }
}

/// The amounts that one pot offers. The one at [`FREE`] costs nothing, and the others cost 1.
struct Offers {
    pot: Pot,
    as_target: [i64; 3],
    as_other: [i64; 3],
}

const FREE: usize = 0;

impl Offers {
    fn amounts_in(&self, choice: Choice) -> &[i64; 3] {
        if self.pot == choice.target_pot { &self.as_target } else { &self.as_other }
    }
}

/// A target pot and an offer from each pot. While it is being built, some pots have made no offer.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Choice {
    target_pot: Pot,
    /// Two bits for each pot: the index of its offer, or 0 while it has made none.
    picks: u32,
    cost: u8,
    /// The target, less the offers. Its size is at most that of all the capacities together.
    shortfall: i128,
}

const _: () = assert!(2 * MAX_POTS <= u32::BITS as usize, "each pot needs two bits of `picks`");

impl Choice {
    /// Adds the offer at `pick`, from a pot that has made none.
    fn with(self, offers: &Offers, pick: usize) -> Self {
        Self {
            picks: self.picks + ((pick as u32) << (2 * offers.pot.index())),
            cost: self.cost + u8::from(pick != FREE),
            shortfall: self.shortfall - i128::from(offers.amounts_in(self)[pick]),
            ..self
        }
    }

    /// All that decides what a move on `pots` can make of this choice.
    fn as_seen_by(&self, pots: [Pot; 2]) -> (i128, u8, (usize, bool), (usize, bool)) {
        let part_of = |pot| (self.pick_of(pot), pot == self.target_pot);
        (self.shortfall, self.cost, part_of(pots[0]), part_of(pots[1]))
    }

    fn pick_of(&self, pot: Pot) -> usize {
        (self.picks >> (2 * pot.index()) & 0b11) as usize
    }

    /// Takes back the offer that a pot has made.
    fn without(self, offers: &Offers) -> Self {
        let pick = self.pick_of(offers.pot);
        Self {
            picks: self.picks - ((pick as u32) << (2 * offers.pot.index())),
            cost: self.cost - u8::from(pick != FREE),
            shortfall: self.shortfall + i128::from(offers.amounts_in(self)[pick]),
            ..self
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn choices_that_cannot_be_best_are_not_tried() {
        let puzzle = Puzzle::new(&[100, 200, 300, 400], Goal::AnyPot(1)).unwrap();
        let (formula, table) = (Formula::new(&puzzle).unwrap(), Table::new(puzzle.capacities()));
        let tried = |level, estimate| {
            let pots = [Pot::A, Pot::B, Pot::C, Pot::D].map(|pot| formula.offers(pot, level));
            let empty = Choice { target_pot: Pot::A, picks: 0, cost: 0, shortfall: 1 };
            Best { estimate, choices: Vec::new() }.try_completions(empty, &pots, &table).unwrap()
        };
        assert_eq!(tried(10, 9), 3 * 3 * 3 * 3);
        assert_eq!(tried(0, 9), 2 * 2 * 2 * 2, "an empty pot has only two amounts to offer");
        assert_eq!(tried(10, 1), 1 + 4 * 2, "at most one offer may be paid for");
    }

    #[test]
    fn the_table_ends_up_little_larger_than_h_needs() {
        let budget = &mut Budget { max_states: u64::MAX, on_progress: &mut |_| {} };
        let capacities = [100_000, 99_999, 99_998, 99_997];
        for target in [100, 200, 400, 800] {
            let puzzle = Puzzle::new(&capacities, Goal::AnyPot(target)).unwrap();
            let [mut table, mut needed] = [(); 2].map(|()| Table::new(&capacities));
            let best = Formula::new(&puzzle).unwrap().evaluate(puzzle.start(), &mut table, budget);
            let radius = best.unwrap().unwrap().estimate as u32 / 2;
            while needed.radius() < Some(radius) {
                needed.grow_to(needed.len() + 1, budget).unwrap();
            }
            assert!(table.len() < needed.len() * 7 / 5, "{} for {}", table.len(), needed.len());
        }
    }
}
