//! The addresses and files that a model may name. Local ones are closed unless a start-up flag opened them.

use std::path::PathBuf;
use std::time::Duration;

use agentready_fetch::{FetchOptions, Fetcher};
use anyhow::{Context, Result, ensure};

#[derive(Clone)]
pub struct Reach {
    /// One for all calls, so that calls made at once share a host's pace.
    pub fetcher: Fetcher,
    folders: Vec<PathBuf>,
}

impl Reach {
    pub fn new(allow_local: bool, folders: &[PathBuf], delay_ms: Option<u32>) -> Result<Self> {
        let resolve = |folder: &PathBuf| {
            let resolved = folder.canonicalize().ok().filter(|resolved| resolved.is_dir());
            resolved.with_context(|| format!("--allow-files {}: there is no such folder", folder.display()))
        };
        let options = FetchOptions::default().with_public_only(!allow_local);
        let delay = delay_ms.map(|ms| Duration::from_millis(ms.into()));
        let fetcher = Fetcher::new(delay.into_iter().fold(options, FetchOptions::with_delay));
        Ok(Self { fetcher, folders: folders.iter().map(resolve).collect::<Result<_>>()? })
    }

    /// The file of this name in an open folder. Links are followed first, so none leads out. A closed file and a
    /// missing one get the same answer.
    pub fn file(&self, name: &str) -> Result<PathBuf> {
        ensure!(
            !self.folders.is_empty(),
            "files are closed: the user can start the server with --allow-files DIR"
        );
        let is_open =
            |path: &PathBuf| path.is_file() && self.folders.iter().any(|open| path.starts_with(open));
        let found =
            self.folders.iter().filter_map(|folder| folder.join(name).canonicalize().ok()).find(is_open);
        found.with_context(|| format!("{name:?} is no file in a folder that --allow-files opened"))
    }
}
