//! The table of μ(d): the fewest capacities, each added or subtracted, that add up to d.
//!
//! μ(−d) = μ(d). A sum for d > 0 adds some capacity c, so μ(d) is 1 more than the least μ(|d − c|).
//! The table is therefore a breadth-first search from 0, in which p leads to c + p and to c − p.
//! The formula never asks about more than all the capacities together, and |d − c| is at most the
//! greater of d and c, so the table ends there. It is filled only as far as a puzzle needs.

use std::mem;

use foldhash::HashMap;
use num_integer::gcd;

use crate::solve::limits::{Budget, SearchError, try_push, try_zeros};

/// An array is many times faster than a hash map, but only affordable once one amount in this many
/// is in use.
const AMOUNTS_PER_ENTRY: u64 = 32;

/// An array may take this many slots for each state of the budget. That is 32 bytes, which is about
/// what a state takes in a hash map.
const SLOTS_PER_STATE: u64 = 8;

pub(super) struct Table {
    /// The greatest common divisor of the capacities. The fields below count in this unit.
    unit: u64,
    /// The different capacities.
    capacities: Vec<u64>,
    /// All the capacities together, which is the largest amount in the table.
    total: u64,
    entries: Entries,
    len: u64,
    /// Every amount whose μ is at most this has its entry.
    radius: u32,
    /// The amounts whose μ is `radius`.
    frontier: Vec<u64>,
}

impl Table {
    /// A table of only μ(0).
    pub fn new(capacities: &[u64]) -> Self {
        let unit = capacities.iter().copied().fold(0, gcd).max(1);
        let mut capacities: Vec<_> = capacities.iter().map(|capacity| capacity / unit).collect();
        let total = capacities.iter().sum();
        capacities.sort_unstable();
        capacities.dedup();
        let entries = Entries::Sparse([(0, 0)].into_iter().collect());
        Self { unit, capacities, total, entries, len: 1, radius: 0, frontier: vec![0] }
    }

    pub fn len(&self) -> u64 {
        self.len
    }

    /// All the capacities together, divided by their greatest common divisor.
    pub fn largest_amount(&self) -> u64 {
        self.total
    }

    /// Every amount whose μ is at most this has its entry. A full table has no such bound.
    pub fn radius(&self) -> Option<u32> {
        (!self.frontier.is_empty()).then_some(self.radius)
    }

    /// μ(amount), if the table has it.
    #[inline]
    pub fn get(&self, amount: i128) -> Option<u32> {
        let amount = u64::try_from(amount.unsigned_abs()).ok()?;
        if self.unit == 1 {
            // This is the usual case, and a division would cost more than the rest.
            return self.entries.get(amount);
        }
        amount.is_multiple_of(self.unit).then(|| self.entries.get(amount / self.unit))?
    }

    /// Raises the radius until the table has `len` entries, or is full. After an error the table
    /// can still be read, but must not grow again.
    pub fn grow_to(&mut self, len: u64, budget: &mut Budget) -> Result<(), SearchError> {
        let mut next = Vec::new();
        while self.len < len && !self.frontier.is_empty() {
            if self.radius == Entries::MAX_VALUE {
                return Err(SearchError::OutOfStates(self.len));
            }
            for index in 0..self.frontier.len() {
                self.switch_if_dense(budget.max_states)?;
                self.add_neighbours(self.frontier[index], &mut next, budget)?;
            }
            mem::swap(&mut self.frontier, &mut next);
            next.clear();
            self.radius += 1;
        }
        Ok(())
    }

    fn add_neighbours(
        &mut self,
        amount: u64,
        next: &mut Vec<u64>,
        budget: &mut Budget,
    ) -> Result<(), SearchError> {
        for &capacity in &self.capacities {
            let sum = (amount <= self.total - capacity).then(|| capacity + amount);
            for neighbour in [sum, capacity.checked_sub(amount)] {
                if let Some(neighbour) = neighbour
                    && self.entries.get(neighbour).is_none()
                {
                    budget.allow_one_more(self.len)?;
                    self.entries.insert(neighbour, self.radius + 1)?;
                    self.len += 1;
                    try_push(next, neighbour)?;
                }
            }
        }
        Ok(())
    }

    fn switch_if_dense(&mut self, max_states: u64) -> Result<(), SearchError> {
        if let Entries::Sparse(sparse) = &self.entries
            && self.total / AMOUNTS_PER_ENTRY < self.len
            && self.total / SLOTS_PER_STATE < max_states
        {
            let mut dense = Entries::Dense(try_zeros(self.total + 1)?);
            sparse.iter().try_for_each(|(&amount, &value)| dense.insert(amount, value))?;
            self.entries = dense;
        }
        Ok(())
    }
}

enum Entries {
    Sparse(HashMap<u64, u32>),
    /// A slot for every amount. It holds the value plus 1, or 0 if there is none yet.
    Dense(Vec<u32>),
}

impl Entries {
    const MAX_VALUE: u32 = u32::MAX - 1;

    #[inline]
    fn get(&self, amount: u64) -> Option<u32> {
        match self {
            Self::Sparse(values) => values.get(&amount).copied(),
            Self::Dense(slots) => slots[amount as usize].checked_sub(1),
        }
    }

    #[inline]
    fn insert(&mut self, amount: u64, value: u32) -> Result<(), SearchError> {
        match self {
            Self::Sparse(values) => {
                values.try_reserve(1)?;
                values.insert(amount, value);
            }
            Self::Dense(slots) => slots[amount as usize] = value + 1,
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn grown(capacities: &[u64], len: u64, max_states: u64) -> Table {
        let mut table = Table::new(capacities);
        table.grow_to(len, &mut Budget { max_states, on_progress: &mut |_| {} }).unwrap();
        table
    }

    #[test]
    fn each_entry_is_the_fewest_capacities_that_add_up_to_it() {
        for [a, b, c] in [[6_i128, 10, 15], [12, 12, 18], [0, 19, 20], [1, 2, 31]] {
            let table = grown(&[a, b, c].map(|capacity| capacity as u64), u64::MAX, u64::MAX);
            assert_eq!(table.radius(), None);
            let counts = || -20..=20_i128;
            let sums =
                counts().flat_map(|i| counts().flat_map(move |j| counts().map(move |k| [i, j, k])));
            for amount in -(a + b + c)..=a + b + c {
                let ways = sums.clone().filter(|[i, j, k]| i * a + j * b + k * c == amount);
                let fewest =
                    ways.map(|way| way.iter().map(|count| count.unsigned_abs() as u32).sum()).min();
                assert_eq!(table.get(amount), fewest, "{amount} from {a}, {b} and {c}");
            }
        }
    }

    #[test]
    fn the_table_stops_at_the_first_radius_with_enough_entries() {
        // These have a μ of 0, 1, 1, 2, 2 and 2: 0, 1, 1000, 2, 999 and 1001.
        let sizes =
            [1, 2, 3, 4].map(|len| grown(&[1, 1000], len, 9)).map(|t| (t.len(), t.radius()));
        assert_eq!(sizes, [(1, Some(0)), (3, Some(1)), (3, Some(1)), (6, Some(2))]);
    }

    #[test]
    fn an_array_is_used_once_the_entries_and_the_budget_are_large_enough() {
        let is_dense = |len, max_states| {
            let mut table = Table { len, ..Table::new(&[1, 3199]) };
            table.switch_if_dense(max_states).unwrap();
            matches!(table.entries, Entries::Dense(_))
        };
        assert!(is_dense(101, 401) && !is_dense(100, 401) && !is_dense(101, 400));
    }
}
