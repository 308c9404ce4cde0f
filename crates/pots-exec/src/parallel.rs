//! Parallel maps that can be stopped early.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::{Mutex, PoisonError};

use rayon::ThreadPool;
use rayon::iter::{ParallelBridge, ParallelIterator};

/// Does `work` on the pool, and gives each result to `take` as soon as it is ready. The worker
/// calls it, one at a time, since waking another thread would add to the cost of each small run.
/// Once `take` breaks, no more work starts, so `items` may be endless.
pub fn map<T: Send, R: Send, B: Send>(
    pool: &ThreadPool,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    take: impl FnMut(R) -> ControlFlow<B> + Send,
) -> Option<B> {
    let taker = Mutex::new((take, None));
    pool.install(|| {
        items.par_bridge().try_for_each(|item| {
            let result = work(item);
            let (take, stopped) = &mut *taker.lock().unwrap_or_else(PoisonError::into_inner);
            if stopped.is_none() {
                *stopped = take(result).break_value();
            }
            if stopped.is_some() { None } else { Some(()) }
        })
    });
    taker.into_inner().unwrap_or_else(PoisonError::into_inner).1
}

/// Like [`map`], but each result waits until all earlier ones are in.
pub fn map_in_order<T: Send, R: Send, B: Send>(
    pool: &ThreadPool,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    mut take: impl FnMut(R) -> ControlFlow<B> + Send,
) -> Option<B> {
    let (mut early, mut next) = (HashMap::new(), 0);
    map(
        pool,
        items.enumerate(),
        |(index, item)| (index, work(item)),
        |(index, result)| {
            early.insert(index, result);
            while let Some(result) = early.remove(&next) {
                next += 1;
                take(result)?;
            }
            ControlFlow::Continue(())
        },
    )
}
