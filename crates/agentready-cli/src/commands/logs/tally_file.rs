//! The file of `--save-tally`. One run at a time writes it, and none may lose the counts that it holds.

use std::fs::{self, File, TryLockError};
use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};

use agentready_logs::{Added, Ledger, LogOptions, Tally};
use anyhow::{Context, Result, ensure};
use same_file::Handle;

use crate::files::{self, Stored};
use crate::terminal;

/// Refuses a tally that would replace another kind of file.
pub fn check_kind(path: &Path) -> Result<()> {
    ensure!(
        !has_content(path) || Stored::at(path) == Some(Stored::LogTally),
        "{} is not a tally and would be overwritten: write to another file",
        path.display()
    );
    Ok(())
}

/// Refuses unless `new` has all the counts of the tally at `path`.
pub fn ensure_nothing_lost(path: &Path, new: Tally) -> Result<()> {
    if !has_content(path) {
        return Ok(());
    }
    let (name, ledger) = (path.display(), Ledger::new(&LogOptions::default()));
    ledger.add(new)?;
    let open = || {
        let mut reader = ledger.reader("");
        let mut file = BufReader::with_capacity(1 << 20, File::open(path)?);
        while let length @ 1.. = file.fill_buf()?.len() {
            reader.push(file.buffer())?;
            file.consume(length);
        }
        anyhow::Ok(reader.finish()?)
    };
    let old = open().with_context(|| format!("cannot replace {name}"))?;
    ensure!(
        ledger.add(old) == Ok(Added::Nothing),
        "{name} holds counts that these inputs lack, and they would be lost. \
         Give it as an input too, to add to it; or remove it, to start afresh"
    );
    Ok(())
}

fn has_content(path: &Path) -> bool {
    path != Path::new("-") && path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0)
}

/// A lock on a hidden file beside the tally. The tally itself is replaced, so a lock on it would not last.
pub struct TallyLock {
    path: PathBuf,
    _held: Handle,
}

impl TallyLock {
    /// Waits for any other run that is writing this tally. A pipe or a device needs no lock.
    pub fn take(tally: &Path) -> Result<Option<Self>> {
        if tally == Path::new("-") || (tally.exists() && !tally.is_file()) {
            return Ok(None);
        }
        let lock = || {
            let target = files::resolved(tally);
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
        lock().map(Some).with_context(|| format!("cannot lock {}", tally.display()))
    }
}

impl Drop for TallyLock {
    fn drop(&mut self) {
        // A file that stays does no harm: the next run locks it and removes it.
        let _ = fs::remove_file(&self.path);
    }
}
