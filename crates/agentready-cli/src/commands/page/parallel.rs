//! Works on several inputs at once, and hands over the results in the inputs' order.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc;
use std::thread;

use anyhow::{Context, Result};

/// Stops early when `deliver` fails.
pub fn in_order<I: Sync, O: Send>(
    inputs: &[I],
    jobs: usize,
    work: impl Fn(&I) -> O + Sync,
    mut deliver: impl FnMut(O) -> Result<()>,
) -> Result<()> {
    let jobs = jobs.min(inputs.len());
    if jobs <= 1 {
        return inputs.iter().map(work).try_for_each(deliver);
    }
    let (next, work) = (&AtomicUsize::new(0), &work);
    thread::scope(|scope| {
        let (sender, results) = mpsc::sync_channel(jobs);
        for sender in vec![sender; jobs] {
            let worker = move || {
                loop {
                    let index = next.fetch_add(1, Ordering::Relaxed);
                    if inputs.get(index).is_none_or(|input| sender.send((index, work(input))).is_err()) {
                        return;
                    }
                }
            };
            thread::Builder::new()
                .spawn_scoped(scope, worker)
                .context("cannot start a thread: lower --jobs")?;
        }
        let (mut early, mut due) = (BTreeMap::new(), 0);
        for (index, result) in results {
            early.insert(index, result);
            while let Some(result) = early.remove(&due) {
                deliver(result)?;
                due += 1;
            }
        }
        Ok(())
    })
}
