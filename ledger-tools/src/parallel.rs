//! Spreading work over the cores.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::{panic, thread};

/// Code generation recurses as deeply as content nests.
const STACK_SIZE: usize = 64 << 20;

/// The main thread's stack, 1 MiB on Windows, is too small for the deepest content.
pub fn on_a_large_stack<R: Send>(work: impl Fn() -> R + Sync) -> R {
    let thread = thread::Builder::new().stack_size(STACK_SIZE);
    thread::scope(|scope| match thread.spawn_scoped(scope, &work) {
        Ok(thread) => thread.join().unwrap_or_else(|payload| panic::resume_unwind(payload)),
        Err(_) => work(),
    })
}

/// Does `work` for each item, on as many threads as there are cores, and keeps their order.
pub fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&at| at < items.len());
        std::iter::from_fn(take).map(|at| (at, work(&items[at]))).collect::<Vec<_>>()
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let mut results = thread::scope(|scope| {
        let spawn = |_| thread::Builder::new().stack_size(STACK_SIZE).spawn_scoped(scope, worker);
        // Where no more threads can be had, this one does the rest.
        let others: Vec<_> = (1..cores.min(items.len())).flat_map(spawn).collect();
        let mut results = worker();
        for other in others {
            results.extend(other.join().unwrap_or_else(|payload| panic::resume_unwind(payload)));
        }
        results
    });
    results.sort_by_key(|&(at, _)| at);
    results.into_iter().map(|(_, result)| result).collect()
}
