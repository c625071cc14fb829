//! The temporary folder that holds the browser's profile.

use std::fs::{self, File};
use std::io;
use std::path::Path;

use tempfile::TempDir;

const PREFIX: &str = "agentready-";
/// A file that is locked for as long as its folder is in use.
const LOCK: &str = "browser.lock";

/// A folder that is removed when dropped, or by the next run if this one is killed along with its watchdog.
#[derive(Debug)]
pub(super) struct Folder {
    _lock: File,
    folder: TempDir,
}

impl Folder {
    pub(super) fn create_in(parent: &Path) -> io::Result<Self> {
        remove_abandoned(parent);
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        // The file gets its name only once it is locked. Without locks it gets none, and no run removes the folder.
        let unnamed = folder.path().join("starting");
        let lock = File::create(&unnamed)?;
        if lock.lock().is_ok() {
            fs::rename(unnamed, folder.path().join(LOCK))?;
        }
        Ok(Self { _lock: lock, folder })
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }
}

fn remove_abandoned(parent: &Path) {
    let entries = fs::read_dir(parent).into_iter().flatten().flatten();
    for entry in entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX)) {
        let lock = entry.path().join(LOCK);
        if lock.is_file() && File::open(lock).is_ok_and(|lock| lock.try_lock().is_ok()) {
            // Another user's folder may not be ours to remove.
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_folder_of_a_run_that_has_ended_is_removed() {
        let parent = tempfile::tempdir().unwrap();
        let running = Folder::create_in(parent.path()).unwrap();
        let [killed, other] = ["agentready-killed", "agentready-report"].map(|name| parent.path().join(name));
        for folder in [&killed, &other] {
            fs::create_dir(folder).unwrap();
        }
        fs::write(killed.join(LOCK), "").unwrap();
        Folder::create_in(parent.path()).unwrap();
        assert_eq!([running.path(), &killed, &other].map(Path::exists), [true, false, true]);
    }
}
