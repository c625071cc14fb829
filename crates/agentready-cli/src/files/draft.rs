//! Writing a file so that a run that fails, or is killed, leaves the old one whole.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tempfile::NamedTempFile;

use super::{folder_of, is_behind, resolved};

const PREFIX: &str = ".agentready-";
const SUFFIX: &str = ".draft";

/// New content for a file, kept beside it until [`commit`](Self::commit). Dropping it changes nothing.
///
/// Standard output, a pipe or a device cannot be replaced, and takes the content as it comes.
#[must_use = "a draft is lost unless it is committed"]
pub struct Draft {
    writer: BufWriter<Box<dyn Write + Send>>,
    /// The temporary file, and the path that it is to take.
    pending: Option<(NamedTempFile, PathBuf)>,
    name: String,
}

impl Draft {
    /// Starts new content for `path`, where `-` is standard output. A link is written through.
    pub fn new(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        let open = || -> io::Result<(Box<dyn Write + Send>, _)> {
            if path == Path::new("-") || is_behind(path, same_file::Handle::stdout()) {
                return Ok((Box::new(io::stdout()), None));
            }
            if path.exists() && !path.is_file() {
                return Ok((Box::new(OpenOptions::new().write(true).open(path)?), None));
            }
            let target = resolved(path);
            let file = temporary_file(folder_of(&target))?;
            if let Ok(old) = target.metadata() {
                file.as_file().set_permissions(old.permissions())?;
            }
            Ok((Box::new(file.as_file().try_clone()?), Some((file, target))))
        };
        let (writer, pending) = open().with_context(|| format!("cannot write {name}"))?;
        Ok(Self { writer: BufWriter::new(writer), pending, name })
    }

    /// A draft that holds `bytes`. Commit it once the rest of the run has worked.
    pub fn holding(path: &Path, bytes: &[u8]) -> Result<Self> {
        let mut draft = Self::new(path)?;
        let written = draft.write_all(bytes).and_then(|()| draft.flush());
        written.with_context(|| format!("cannot write {}", draft.name))?;
        Ok(draft)
    }

    /// Puts the content in the file's place, in one step.
    pub fn commit(mut self) -> Result<()> {
        let mut finish = || {
            self.writer.flush()?;
            let Some((file, target)) = self.pending.take() else { return Ok(()) };
            file.as_file().sync_data()?;
            file.persist(target).map(drop).map_err(|failure| failure.error)
        };
        finish().with_context(|| format!("cannot write {}", self.name))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// A new file in `folder`. It stays locked while this run lives, which tells it from a killed run's.
fn temporary_file(folder: &Path) -> io::Result<NamedTempFile> {
    remove_abandoned(folder);
    loop {
        let file = tempfile::Builder::new()
            .prefix(PREFIX)
            .suffix(SUFFIX)
            .make_in(folder, |path| File::create_new(path))?;
        // Another run may have removed it before the lock was taken. Without locks, no run removes any.
        if file.as_file().lock().is_err() || file.path().exists() {
            return Ok(file);
        }
    }
}

fn remove_abandoned(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft =
            entry.file_name().to_str().is_some_and(|name| name.starts_with(PREFIX) && name.ends_with(SUFFIX));
        if is_draft
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && let Ok(file) = File::open(entry.path())
            && file.try_lock().is_ok()
        {
            // Another user's draft may not be ours to remove.
            let _ = fs::remove_file(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_commit_changes_the_file_and_only_abandoned_drafts_are_removed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("report");
        let state = || (fs::read_to_string(&path).unwrap(), fs::read_dir(folder.path()).unwrap().count());
        fs::write(&path, "old").unwrap();
        fs::write(folder.path().join(".agentready-killed.draft"), "half").unwrap();

        let (dropped, kept) =
            (Draft::holding(&path, b"lost").unwrap(), Draft::holding(&path, b"new").unwrap());
        assert_eq!(state(), ("old".into(), 3));
        drop(dropped);
        kept.commit().unwrap();
        assert_eq!(state(), ("new".into(), 1));
    }
}
