//! Spreads numbered pieces of work over threads, and hands the results back in order.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::error::Error;

pub(super) enum Work<T> {
    Done(T),
    /// Done, and nothing after it is wanted.
    Last(T),
    NotDone,
}

/// Does pieces `0..count` on the workers, and returns their results in order, up to the first gap.
pub(super) fn in_parallel<W: Send, T: Send>(
    workers: &mut [W],
    count: u64,
    work: impl Fn(&mut W, u64) -> Result<Work<T>, Error> + Sync,
) -> Result<Vec<T>, Error> {
    let (next, end) = (AtomicU64::new(0), AtomicU64::new(count));
    let jobs = workers.len().min(count as usize);
    let toil = |worker: &mut W| {
        let mut results = Vec::with_capacity((count as usize).div_ceil(jobs));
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
    let mut results: Vec<_> = (0..jobs).map(|_| Vec::new()).collect();
    let jobs = workers.iter_mut().zip(&mut results);
    on_threads(jobs.map(|(worker, results)| Box::new(|| *results = toil(worker)) as Job<'_>).collect());

    // Each worker's results ascend, so the next in order is at the front of one of them.
    let mut results: Vec<_> = results.into_iter().map(Vec::into_iter).collect();
    let end = end.into_inner();
    let mut in_order = Vec::with_capacity(end as usize);
    for index in 0..end {
        let own = results.iter_mut().find(|own| own.as_slice().first().is_some_and(|(its, _)| *its == index));
        in_order.push(own.and_then(Iterator::next).expect("every piece before the end was done").1?);
    }
    Ok(in_order)
}

type Job<'j> = Box<dyn FnOnce() + Send + 'j>;

/// One job stays on this thread, so that a run with one worker starts none.
fn on_threads(mut jobs: Vec<Job<'_>>) {
    let own = jobs.pop();
    std::thread::scope(|scope| {
        let threads: Vec<_> = jobs.into_iter().map(|job| scope.spawn(job)).collect();
        own.into_iter().for_each(|job| job());
        for thread in threads {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    });
}
