//! The file in which a live audit notes each answer, so that a run that was killed can go on.

use std::fmt::Display;
use std::fs::{self, File, OpenOptions, TryLockError};
use std::io::{BufReader, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use agentready_catalog::crawl::Crawl;

use crate::{Error, ErrorKind};

/// It is locked while it is open, so that two runs never write into each other.
#[derive(Debug)]
pub(super) struct Journal {
    file: File,
    path: PathBuf,
}

impl Journal {
    pub fn open(folder: &Path) -> Result<Self, Error> {
        let path = folder.join(super::AuditOptions::JOURNAL_NAME);
        let open = || OpenOptions::new().read(true).write(true).create(true).truncate(false).open(&path);
        let file =
            fs::create_dir_all(folder).and_then(|()| open()).map_err(|cause| unusable(&path, cause))?;
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => Err(unusable(&path, "another audit is using it")),
            // A file system without locks still holds a journal.
            _ => Ok(Self { file, path }),
        }
    }

    /// The crawl that it holds, if any. New lines go after its last whole one.
    pub fn resume(&mut self, subject: &str) -> Result<Option<Crawl>, Error> {
        let resumed = Crawl::resume(subject, BufReader::new(&self.file));
        let resumed =
            resumed.map_err(|cause| unusable(&self.path, format!("{cause}; name another folder")))?;
        let sound = resumed.as_ref().map_or(0, |(_, sound)| *sound);
        let cut = self.file.set_len(sound).and_then(|()| self.file.seek(SeekFrom::Start(sound)));
        cut.map_err(|cause| unusable(&self.path, cause))?;
        Ok(resumed.map(|(crawl, _)| crawl))
    }

    pub fn add(&mut self, line: &str) -> Result<(), Error> {
        self.file.write_all(line.as_bytes()).map_err(|cause| unusable(&self.path, cause))
    }

    pub fn remove(self) -> Result<(), Error> {
        fs::remove_file(&self.path).map_err(|cause| unusable(&self.path, cause))
    }
}

fn unusable(path: &Path, cause: impl Display) -> Error {
    Error::new(ErrorKind::State, format!("cannot use the state {}: {cause}", path.display()))
}
