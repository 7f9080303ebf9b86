//! Starts the process's one thread pool.

use std::sync::{Once, mpsc};
use std::thread;

use rayon::{ThreadBuilder, ThreadPoolBuilder};

/// Starts rayon's global pool, unless that has been done. The pool has at most `most` threads, and at
/// most one for each core. If the system allows fewer threads, the pool makes do with those, or with
/// the calling thread alone. If `most` is `None`, it is taken from `RAYON_NUM_THREADS`, if that is set.
///
/// If the calling thread `takes_part`, it is one of the pool's threads. Otherwise it sleeps while they
/// work.
pub(super) fn start(most: Option<u64>, takes_part: bool) {
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        let from_variable = || std::env::var("RAYON_NUM_THREADS").ok()?.parse().ok();
        let most = most.or_else(from_variable).filter(|&most| most > 0).unwrap_or(u64::MAX);
        let cores = thread::available_parallelism().map_or(1, usize::from);
        // Rayon builds no pool at all if one spawn fails. So the threads are spawned first, and each
        // waits on a channel for rayon's work.
        let spawn = |_| {
            let (sender, receiver) = mpsc::channel();
            let spawned =
                thread::Builder::new().spawn(move || receiver.recv().map(ThreadBuilder::run));
            spawned.ok().map(|_| sender)
        };
        let others = most.min(cores as u64) - u64::from(takes_part);
        let waiting: Vec<_> = (0..others).map_while(spawn).collect();
        // 1 if the calling thread joins the pool, where it has the index 0, and otherwise 0.
        let own = usize::from(takes_part || waiting.is_empty());
        let hand_over = |thread: ThreadBuilder| {
            _ = waiting[thread.index() - own].send(thread);
            Ok(())
        };
        let pool = ThreadPoolBuilder::new().num_threads(own + waiting.len());
        let pool = if own == 1 { pool.use_current_thread() } else { pool };
        // This fails only if there is a pool already.
        _ = pool.spawn_handler(hand_over).build_global();
    });
}
