//! Legal cases: the edges, all of them by size, and seeded random ones.

use std::iter;

use fastrand::Rng;

use super::case::Case;
use super::statement::Format;
use crate::model::MAX_AMOUNT;

/// The size of [`Generator::batch`]: the most that POUR1 allows.
const BATCH: u64 = 100;

/// The size of [`Generator::slowest`] where the statement allows any number of cases. Nothing warns
/// a solver to expect many, so a plain search in a slow language must still pass.
const SLOWEST_WITHOUT_LIMIT: usize = 20;

/// Makes cases that keep a format's rules, with every number from 1 to a maximum.
///
/// A target is never 0, because Pour Water does not say whether that occurs.
///
/// ```
/// use pots_core::{Format, Generator};
///
/// let generator = Generator::new(Format::Poj);
/// assert_eq!(generator.count_up_to(u64::MAX), Some(671_650));
/// assert!(generator.random(7).take(100).all(|case| generator.allows(case)));
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Generator {
    format: Format,
    max: u64,
}

impl Generator {
    /// Keeps to the official limits.
    pub fn new(format: Format) -> Self {
        Self { format, max: format.max_amount() }
    }

    /// Goes up to `max` instead, which is clamped to 1..=[`MAX_AMOUNT`].
    #[must_use]
    pub fn up_to(self, max: u64) -> Self {
        Self { max: max.clamp(1, MAX_AMOUNT), ..self }
    }

    /// The largest number in any case.
    pub fn max(self) -> u64 {
        self.max
    }

    /// Whether this is one of the generator's cases.
    pub fn allows(self, case: Case) -> bool {
        [case.a, case.b, case.target].iter().all(|number| (1..=self.max).contains(number))
            && self.format.check_constraints(case).is_ok()
    }

    /// The cases of the statement's sample input.
    pub fn sample(self) -> Vec<Case> {
        self.keep_allowed(self.format.statement().sample.iter().copied())
    }

    /// The cases that catch most mistakes, small ones first.
    pub fn edges(self) -> Vec<Case> {
        let max = self.max;
        self.keep_allowed([
            // Equal pots, and a target equal to a capacity.
            [1, 1, 1],
            [3, 5, 3],
            [3, 5, 5],
            [max, max, max],
            [max - 1, max, max - 1],
            // Each pot filled first, a tie between the two, and the larger pot first.
            [1, 2, 1],
            [2, 3, 1],
            [5, 7, 3],
            [1, 4, 2],
            [7, 3, 5],
            [40, 6, 20],
            // One capacity divides the other, and the target is a multiple of it.
            [6, 2, 4],
            [3, 15, 12],
            // The target is the difference. Filling the smaller pot over and over takes longer.
            [3, 9, 6],
            [2, 9, 7],
            [11, 1, 10],
            // Other common factors, in solvable cases.
            [9, 15, 12],
            [35, 25, 15],
            [28, 49, 14],
            // Unsolvable: a common factor, and a target too large.
            [2, 2, 1],
            [6, 9, 5],
            [18, 12, 4],
            [max, max, 1],
            [2, 3, 4],
            [1, 1, max],
            // The largest capacity in each pot.
            [max, 3, 1],
            [3, max, 1],
            [1, max, max],
            [1, max, max / 2],
            // The longest plans.
            [max - 1, max, max / 2],
            [max, max - 1, max / 2],
        ])
    }

    /// One input of many cases, small and large mixed, for faults that carry over from one case
    /// to the next. `None` if the format has one case an input.
    pub fn batch(self, seed: u64) -> Option<Vec<Case>> {
        (self.format.max_cases() >= BATCH).then(|| self.mixed(seed).take(BATCH as usize).collect())
    }

    /// One input of many different cases with the longest plans, for solutions that are too slow.
    /// `None` if the format has one case an input.
    pub fn slowest(self) -> Option<Vec<Case>> {
        let count = match self.format.max_cases() {
            1 => return None,
            u64::MAX => SLOWEST_WITHOUT_LIMIT,
            limit => limit as usize,
        };
        let sizes = (1..=self.max).rev().take(count);
        Some(self.keep_allowed(sizes.map(|size| [size - 1, size, size / 2])))
    }

    /// Every case once, in order of its largest number.
    pub fn all(self) -> impl Iterator<Item = Case> + Send {
        let cases_of_size = |size: u64| {
            let pairs = (1..=size).flat_map(move |a| (1..=size).map(move |b| (a, b)));
            pairs.flat_map(move |(a, b)| {
                let first = if a.max(b) == size { 1 } else { size };
                (first..=size).map(move |target| Case { a, b, target })
            })
        };
        (1..=self.max).flat_map(cases_of_size).filter(move |&case| self.allows(case))
    }

    /// The length of [`Generator::all`], or `None` once it passes `limit`. It takes O(max²) time
    /// at most.
    pub fn count_up_to(self, limit: u64) -> Option<u64> {
        let pairs = (1..=self.max).flat_map(|b| (1..=self.max).map(move |a| (a, b)));
        let mut legal = pairs.filter(|&(a, b)| self.allows(Case { a, b, target: 1 }));
        legal.try_fold(0, |count: u64, (a, b)| {
            count.checked_add(self.max_target(a, b)).filter(|&count| count <= limit)
        })
    }

    /// Endless cases with uniform capacities, the same for a seed on every machine.
    pub fn random(self, seed: u64) -> impl Iterator<Item = Case> + Send {
        let mut rng = Rng::with_seed(seed);
        iter::repeat_with(move || self.draw(&mut rng))
    }

    /// Like [`Generator::random`], but most of the cases are small, where coincidences are common.
    pub fn mixed(self, seed: u64) -> impl Iterator<Item = Case> + Send {
        let mut rng = Rng::with_seed(seed);
        let scales = [12, self.max / 10, 30, self.max].into_iter().cycle();
        scales.map(move |scale| self.up_to(scale.min(self.max)).draw(&mut rng))
    }

    fn draw(self, rng: &mut Rng) -> Case {
        loop {
            let (a, b) = (rng.u64(1..=self.max), rng.u64(1..=self.max));
            let case = Case { a, b, target: rng.u64(1..=self.max_target(a, b)) };
            if self.allows(case) {
                return case;
            }
        }
    }

    fn max_target(self, a: u64, b: u64) -> u64 {
        if self.format.statement().target_fits { a.max(b) } else { self.max }
    }

    fn keep_allowed(self, candidates: impl IntoIterator<Item = [u64; 3]>) -> Vec<Case> {
        let mut cases = Vec::new();
        for case in candidates.into_iter().map(Case::from) {
            if self.allows(case) && !cases.contains(&case) {
                cases.push(case);
            }
        }
        cases
    }
}
