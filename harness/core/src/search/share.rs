//! Spreads numbered pieces of work over threads, and hands the results back in order.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::Error;

pub(super) enum Work<T> {
    Done(T),
    /// Done, and nothing after it is wanted.
    Last(T),
    NotDone,
}

/// Does pieces `0..count` on the workers, and returns their results in order, up to the first gap.
pub(super) fn share<W: Send, T: Send>(
    workers: &mut [W],
    count: u64,
    work: impl Fn(&mut W, u64) -> Result<Work<T>, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let (next, end) = (AtomicU64::new(0), AtomicU64::new(count));
    let toil = |worker: &mut W| {
        let mut results = Vec::new();
        while let Some(index) = Some(next.fetch_add(1, Relaxed)).filter(|&index| index < end.load(Relaxed)) {
            let (result, new_end) = match work(worker, index) {
                Ok(Work::Done(result)) => (Some(Ok(result)), None),
                Ok(Work::Last(result)) => (Some(Ok(result)), Some(index + 1)),
                Ok(Work::NotDone) => (None, Some(index)),
                Err(error) => (Some(Err(error)), Some(index + 1)),
            };
            results.extend(result.map(|result| (index, result)));
            new_end.map(|new_end| end.fetch_min(new_end, Relaxed));
        }
        results
    };
    let (first, others) = workers.split_first_mut().expect("there is at least one job");
    let mut results = std::thread::scope(|scope| {
        let helpers = others.iter_mut().take(count.saturating_sub(1) as usize);
        let threads: Vec<_> = helpers.map(|worker| scope.spawn(|| toil(worker))).collect();
        let mut results = toil(first);
        for thread in threads {
            results.append(&mut thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|(index, _)| *index);
    let end = end.into_inner();
    results.into_iter().take_while(|(index, _)| *index < end).map(|(_, result)| result).collect()
}
