//! Parallel maps that can be stopped early.

use std::collections::HashMap;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc;

use rayon::ThreadPool;
use rayon::iter::{ParallelBridge, ParallelIterator};

/// Does `work` on the pool, and gives each result to `take` on this thread as soon as it is ready.
/// Once `take` breaks, no more work starts, so `items` may be endless.
pub fn map<T: Send, R: Send, B>(
    pool: &ThreadPool,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    take: impl FnMut(R) -> ControlFlow<B>,
) -> Option<B> {
    let is_over = AtomicBool::new(false);
    let (sender, results) = mpsc::channel();
    pool.in_place_scope(|scope| {
        scope.spawn(|_| {
            let items = items.take_while(|_| !is_over.load(Ordering::Relaxed));
            items.par_bridge().for_each_with(sender, |sender, item| {
                // Sending fails only once the result is no longer wanted.
                let _ = sender.send(work(item));
            });
        });
        let stopped = results.into_iter().try_for_each(take);
        is_over.store(true, Ordering::Relaxed);
        stopped.break_value()
    })
}

/// Like [`map`], but each result waits until all earlier ones are in.
pub fn map_in_order<T: Send, R: Send, B>(
    pool: &ThreadPool,
    items: impl Iterator<Item = T> + Send,
    work: impl Fn(T) -> R + Sync,
    mut take: impl FnMut(R) -> ControlFlow<B>,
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
