//! The inputs that a stress test tries.

use std::iter;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use pots_core::text::counted;
use pots_core::{Case, Format, Generator};

use crate::suite::builtin::input_text;

/// About this many of the smallest cases are always tried.
const SMALL_CASES: u64 = 100;
const MOST_EXHAUSTIVE: u64 = 1_000_000_000;

/// A sequence of inputs, smallest first.
pub struct Campaign {
    pub(super) format: Format,
    pub(super) generator: Generator,
    /// Every case within these limits is tried first.
    swept: Generator,
    swept_count: u64,
    /// The edges and the many-case inputs.
    chosen: Vec<Vec<Case>>,
    /// The seed of the random inputs, and when to stop them.
    random: Option<(u64, Duration)>,
}

impl Campaign {
    /// Small cases, edges and many-case inputs; then random inputs until `time` is up.
    ///
    /// # Errors
    /// If `max` is past the official limit.
    pub fn sampled(format: Format, max: Option<u64>, seed: u64, time: Duration) -> Result<Self> {
        let generator = generator_for(format, max)?;
        let sizes = (1..=generator.max()).map(|size| generator.up_to(size));
        let small = sizes.map_while(|small| Some((small, small.count_up_to(SMALL_CASES)?)));
        let (swept, swept_count) = small.last().context("there is no legal case")?;
        let edges = generator.edges().into_iter().filter(|&case| !swept.allows(case));
        let slowest = generator.slowest().filter(|cases| cases.len() > 1);
        let chosen =
            edges.map(|case| vec![case]).chain(generator.batch(seed)).chain(slowest).collect();
        Ok(Self { format, generator, swept, swept_count, chosen, random: Some((seed, time)) })
    }

    /// Every legal case, one an input.
    ///
    /// # Errors
    /// Those of [`Campaign::sampled`], or if there are more than 10^9.
    pub fn exhaustive(format: Format, max: Option<u64>) -> Result<Self> {
        let generator = generator_for(format, max)?;
        let swept_count = generator.count_up_to(MOST_EXHAUSTIVE);
        let swept_count = swept_count.context("that is more than 10^9 inputs; lower --max")?;
        Ok(Self {
            format,
            generator,
            swept: generator,
            swept_count,
            chosen: Vec::new(),
            random: None,
        })
    }

    /// The smallest input.
    pub fn first_input(&self) -> Result<String> {
        input_text(self.format, &Vec::from_iter(self.swept.all().take(1)))
    }

    /// How many inputs there are, if that does not depend on the clock.
    pub fn total(&self) -> Option<u64> {
        self.random.is_none().then_some(self.swept_count)
    }

    pub(super) fn inputs(&self) -> impl Iterator<Item = Vec<Case>> + Send {
        let started = Instant::now();
        let most_cases = self.format.max_cases().min(5) as usize;
        let random = self.random.into_iter().flat_map(move |(seed, time)| {
            // Not the seed of the many-case input, whose cases have just been tried.
            let mut cases = self.generator.mixed(!seed);
            let sizes = (1..=most_cases).cycle().take_while(move |_| started.elapsed() < time);
            sizes.map(move |size| cases.by_ref().take(size).collect())
        });
        self.swept.all().map(|case| vec![case]).chain(self.chosen.iter().cloned()).chain(random)
    }

    /// What the first `tried` inputs were, in words.
    pub(super) fn coverage(&self, tried: u64) -> String {
        let (count, max) = (self.swept_count, self.swept.max());
        let swept = format!("every legal case with numbers up to {max} ({count})");
        let Some((seed, _)) = self.random else { return swept };
        let (edges, many): (Vec<_>, Vec<_>) =
            self.chosen.iter().partition(|input| input.len() == 1);
        let random = tried.saturating_sub(count + self.chosen.len() as u64);
        let parts = iter::once(swept)
            .chain([counted(edges.len() as u64, "edge case")])
            .chain(many.iter().map(|input| format!("one input of {} cases", input.len())))
            .chain([format!("{} (seed {seed})", counted(random, "random input"))]);
        parts.collect::<Vec<_>>().join(",\n")
    }
}

fn generator_for(format: Format, max: Option<u64>) -> Result<Generator> {
    let limit = format.max_amount();
    let max = max.unwrap_or(limit);
    ensure!((1..=limit).contains(&max), "--max {max}: {format} allows numbers from 1 to {limit}");
    Ok(Generator::new(format).up_to(max))
}
