//! A thread pool that is kept between calls, with its threads' warm workspaces.
//!
//! A call has the pool to itself, so it never waits behind another call's work. rayon's global pool is
//! shared, and also hangs in a child process after `fork`.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::time::Duration;

use rayon::{ThreadPool, ThreadPoolBuilder};

use super::Error;
use super::options::InterruptCheck;

/// How often the calling thread asks about interruption while it only waits for the others.
const WAIT: Duration = Duration::from_millis(10);

/// The idle pool, and the ID of the process that owns its threads.
static IDLE: Mutex<Option<(u32, ThreadPool)>> = Mutex::new(None);

pub(super) struct Pool(ThreadPool);

impl Pool {
    /// A pool of at least `size` threads. None if `size` is 0, or if the system has no threads to give.
    pub fn acquire(size: usize) -> Option<Self> {
        if size == 0 {
            return None;
        }
        // Never waits for the lock: it may have been held at a `fork`.
        match IDLE.try_lock().ok().and_then(|mut idle| idle.take()) {
            Some((process, pool)) if process != std::process::id() => std::mem::forget(pool),
            Some((_, pool)) if pool.current_num_threads() >= size => return Some(Self(pool)),
            _ => {}
        }
        ThreadPoolBuilder::new().num_threads(size).build().ok().map(Self)
    }

    /// Runs `work` on every job at once: the first job on the calling thread, and each other job on a thread
    /// of the pool. Returns the results in no particular order. An error stops the other jobs.
    pub fn run<J: Send, R: Send>(
        self,
        jobs: impl IntoIterator<Item = J>,
        interrupt: &mut InterruptCheck,
        work: impl Fn(J, &mut InterruptCheck) -> Result<R, Error> + Sync,
    ) -> Result<Vec<R>, Error> {
        let (mut jobs, stop) = (jobs.into_iter(), AtomicBool::new(false));
        let own = jobs.next();
        let results = self.0.in_place_scope(|scope| {
            let (sender, receiver) = channel();
            for job in jobs {
                let (sender, work, stop) = (sender.clone(), &work, &stop);
                // After an error nobody listens.
                scope.spawn(move |_| {
                    drop(sender.send(work(job, &mut InterruptCheck::new(Some(&|| stop.load(Relaxed))))))
                });
            }
            drop(sender);
            let gather = || {
                let mut results = Vec::from_iter(own.map(|job| work(job, interrupt)).transpose()?);
                loop {
                    match receiver.recv_timeout(WAIT) {
                        Ok(result) => results.push(result?),
                        Err(RecvTimeoutError::Timeout) => interrupt.ask()?,
                        Err(RecvTimeoutError::Disconnected) => return Ok(results),
                    }
                }
            };
            let results = gather();
            stop.store(true, Relaxed);
            results
        });
        if let Ok(mut idle) = IDLE.try_lock() {
            idle.get_or_insert((std::process::id(), self.0));
        }
        results
    }
}
