//! Lets one run at a time update a running total, so that no run's counts are lost.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use same_file::Handle;

use crate::terminal;

/// A lock on a hidden file beside the tally. The tally itself is replaced, so a lock on it would not last.
pub struct TallyLock {
    path: PathBuf,
    _held: Handle,
}

impl TallyLock {
    /// Waits for any other run that is updating this tally, which must exist.
    pub fn take(tally: &Path) -> Result<Self> {
        let lock = || {
            let target = tally.canonicalize()?;
            let path =
                target.with_file_name(format!(".{}.lock", target.file_name().unwrap_or_default().display()));
            loop {
                let file = File::options().create(true).append(true).open(&path)?;
                match file.try_lock() {
                    Err(TryLockError::WouldBlock) => {
                        terminal::note(format!(
                            "waiting for another run to finish updating {}",
                            tally.display()
                        ));
                        file.lock()?;
                    }
                    outcome => outcome?,
                }
                // The run before may have removed the file while this one waited on it.
                let held = Handle::from_file(file)?;
                if Handle::from_path(&path).is_ok_and(|current| current == held) {
                    return std::io::Result::Ok(Self { path, _held: held });
                }
            }
        };
        lock().with_context(|| format!("cannot lock {}", tally.display()))
    }
}

impl Drop for TallyLock {
    fn drop(&mut self) {
        // A file that stays does no harm: the next run locks it and removes it.
        let _ = fs::remove_file(&self.path);
    }
}
