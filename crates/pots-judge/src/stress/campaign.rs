//! The cases that a stress test tries.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use pots_core::text::counted;
use pots_core::{Case, Format, Generator};

use crate::suite::builtin::input_text;

/// About this many of the smallest cases are always tried.
const SMALL_CASES: u64 = 100;
const MOST_EXHAUSTIVE: u64 = 1_000_000_000;

const PAIRS: usize = 48;

/// Starting a process costs more than most cases do, so many are packed into one input.
const MOST_IN_A_PACK: u64 = 100;

/// What to try: some cases singly, then pairs and packs of them, and last the slowest input.
pub struct Campaign {
    pub(super) format: Format,
    pub(super) generator: Generator,
    kind: Kind,
}

enum Kind {
    Sampled {
        /// Every case within these limits is tried.
        small: Generator,
        seed: u64,
        time: Duration,
    },
    Exhaustive {
        count: u64,
    },
}

impl Campaign {
    /// Small cases, edges and pairs, then random cases until `time` is up, and then the slowest input.
    ///
    /// # Errors
    /// If `max` is past the official limit.
    pub fn sampled(format: Format, max: Option<u64>, seed: u64, time: Duration) -> Result<Self> {
        let generator = generator_for(format, max)?;
        let sizes = (1..=generator.max()).map(|size| generator.up_to(size));
        let small = sizes.take_while(|small| small.count_up_to(SMALL_CASES).is_some()).last();
        let small = small.context("there is no legal case")?;
        Ok(Self { format, generator, kind: Kind::Sampled { small, seed, time } })
    }

    /// Every legal case.
    ///
    /// # Errors
    /// Those of [`Campaign::sampled`], or if there are more than 10^9.
    pub fn exhaustive(format: Format, max: Option<u64>) -> Result<Self> {
        let generator = generator_for(format, max)?;
        let count = generator.count_up_to(MOST_EXHAUSTIVE);
        let count = count.context("that is more than 10^9 cases; lower --max")?;
        Ok(Self { format, generator, kind: Kind::Exhaustive { count } })
    }

    /// The smallest input.
    pub fn first_input(&self) -> Result<String> {
        input_text(self.format, &Vec::from_iter(self.generator.all().take(1)))
    }

    /// How many cases there are, if that does not depend on the clock.
    pub fn total(&self) -> Option<u64> {
        match self.kind {
            Kind::Sampled { .. } => None,
            Kind::Exhaustive { count } => Some(count),
        }
    }

    /// The cases that each get an input to themselves, smallest first.
    pub(super) fn singles(&self) -> Vec<Case> {
        match self.kind {
            Kind::Sampled { small, .. } => small.all().chain(self.edges_past(small)).collect(),
            Kind::Exhaustive { .. } => Vec::new(),
        }
    }

    /// Inputs of two small cases, smallest first. What one case leaves behind for the next shows in
    /// these as it does in a pack, and leaves little to shrink.
    pub(super) fn pairs(&self) -> Vec<Vec<Case>> {
        match self.kind {
            Kind::Sampled { small, seed, .. } if self.pack_size() > 1 => {
                let cases: Vec<_> = small.random(seed).take(2 * PAIRS).collect();
                let mut pairs: Vec<_> = cases.chunks(2).map(<[Case]>::to_vec).collect();
                pairs.sort_by_key(|pair| pair.iter().map(|case| case.a + case.b).sum::<u64>());
                pairs
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn pack_size(&self) -> usize {
        self.format.max_cases().min(MOST_IN_A_PACK) as usize
    }

    /// The cases that are packed. They are the same on every call, and may be endless.
    pub(super) fn packed(&self) -> Box<dyn Iterator<Item = Case> + Send> {
        match self.kind {
            Kind::Sampled { seed, .. } => Box::new(self.generator.mixed(seed)),
            Kind::Exhaustive { .. } => Box::new(self.generator.all()),
        }
    }

    /// Whether to go on after `done` packed cases. One full pack is always tried, since it shows
    /// what one case leaves behind for the next.
    pub(super) fn goes_on(&self, done: usize, elapsed: Duration) -> bool {
        match self.kind {
            Kind::Sampled { time, .. } => {
                elapsed < time || (self.pack_size() > 1 && done < self.pack_size())
            }
            Kind::Exhaustive { .. } => true,
        }
    }

    pub(super) fn slowest(&self) -> Option<Vec<Case>> {
        match self.kind {
            Kind::Sampled { .. } => self.generator.slowest().filter(|cases| cases.len() > 1),
            Kind::Exhaustive { .. } => None,
        }
    }

    /// In words, what was tried by a whole campaign of this many cases.
    pub(super) fn coverage(&self, cases: u64) -> String {
        let Kind::Sampled { small, seed, .. } = self.kind else {
            return every_case(self.generator, cases);
        };
        let [swept, edges] =
            [small.all().count(), self.edges_past(small).len()].map(|count| count as u64);
        let slowest = self.slowest().map_or(0, |cases| cases.len() as u64);
        let pairs = self.pairs().len() as u64;
        let random = cases.saturating_sub(swept + edges + 2 * pairs + slowest);
        let mut parts = vec![every_case(small, swept), counted(edges, "edge case")];
        if pairs > 0 {
            parts.push(format!("{} of small cases", counted(pairs, "pair")));
        }
        parts.push(format!("{} (seed {seed})", counted(random, "random case")));
        if slowest > 0 {
            parts.push(format!("one input of the {slowest} slowest cases"));
        }
        parts.join(",\n")
    }

    fn edges_past(&self, small: Generator) -> Vec<Case> {
        let mut edges = self.generator.edges();
        edges.retain(|&case| !small.allows(case));
        edges
    }
}

fn every_case(generator: Generator, count: u64) -> String {
    format!("every legal case with numbers up to {} ({count})", generator.max())
}

fn generator_for(format: Format, max: Option<u64>) -> Result<Generator> {
    let limit = format.max_amount();
    let max = max.unwrap_or(limit);
    ensure!((1..=limit).contains(&max), "--max {max}: {format} allows numbers from 1 to {limit}");
    Ok(Generator::new(format).up_to(max))
}
