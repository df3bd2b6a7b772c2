//! Work on many threads, with results in the order of the work.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use crate::host::Host;
use crate::status::Attempt;

#[derive(Clone, Copy)]
pub struct Pool<'a> {
    pub host: &'a dyn Host,
    pub threads: usize,
}

struct Results<R, F> {
    early: BTreeMap<usize, R>,
    next: usize,
    take: F,
    outcome: Attempt,
}

impl Pool<'_> {
    /// Hands each result to `take` as soon as those before it have been taken. An error from it stops the work.
    pub fn each<T: Send, R: Send>(
        self,
        items: Vec<T>,
        work: impl Fn(T) -> R + Sync,
        take: impl FnMut(R) -> Attempt + Send,
    ) -> Attempt {
        let threads = self.threads.min(items.len()).max(1);
        let queue = Mutex::new(items.into_iter().enumerate());
        let next_item = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
        let results = Mutex::new(Results { early: BTreeMap::new(), next: 0, take, outcome: Ok(()) });
        self.host.in_parallel(threads, &|| {
            while let Some((index, item)) = next_item() {
                let result = work(item);
                let results = &mut *results.lock().unwrap_or_else(PoisonError::into_inner);
                results.early.insert(index, result);
                while results.outcome.is_ok()
                    && let Some(result) = results.early.remove(&results.next)
                {
                    results.next += 1;
                    results.outcome = (results.take)(result);
                }
                if results.outcome.is_err() {
                    break;
                }
            }
        });
        results.into_inner().unwrap_or_else(PoisonError::into_inner).outcome
    }

    pub fn map<T: Send, R: Send>(self, items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
        let mut results = Vec::with_capacity(items.len());
        let _never_fails = self.each(items, work, |result| {
            results.push(result);
            Ok(())
        });
        results
    }
}
