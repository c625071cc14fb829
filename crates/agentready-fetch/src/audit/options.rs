//! How much of a site an audit reads, and where it keeps its state.

use std::path::PathBuf;

use agentready_checks::Sector;

/// The limits of [`Fetcher::audit`](crate::Fetcher::audit). The pace is in [`FetchOptions`](crate::FetchOptions).
///
/// ```
/// use agentready_fetch::AuditOptions;
///
/// let options = AuditOptions::default().with_max_pages(2_000).with_concurrency(2).with_state("audit-state");
/// assert_ne!(options, AuditOptions::default());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct AuditOptions {
    pub(super) max_pages: usize,
    pub(super) concurrency: usize,
    pub(super) state: Option<PathBuf>,
    pub(super) ignore_robots: bool,
    pub(super) sector: Option<Sector>,
}

impl Default for AuditOptions {
    fn default() -> Self {
        Self { max_pages: 250_000, concurrency: 4, state: None, ignore_robots: false, sector: None }
    }
}

impl AuditOptions {
    /// The file that [`with_state`](Self::with_state) keeps in its folder.
    pub const JOURNAL_NAME: &str = "audit-journal.jsonl";

    /// Stops after this many pages, those of an earlier run included. The default is 250,000. Sitemaps, and the
    /// requests of the opening scan, do not count.
    pub fn with_max_pages(self, max_pages: usize) -> Self {
        Self { max_pages, ..self }
    }

    /// Sets how many requests may be open at once, from 1 to 64. The default is 4. The pace still applies to when
    /// each starts.
    pub fn with_concurrency(self, concurrency: usize) -> Self {
        Self { concurrency: concurrency.clamp(1, 64), ..self }
    }

    /// Keeps a journal in this folder, and goes on from the one that a stopped run has left there.
    pub fn with_state(self, folder: impl Into<PathBuf>) -> Self {
        Self { state: Some(folder.into()), ..self }
    }

    /// Also reads pages that robots.txt closes to agentready. Meant for a site of your own.
    pub fn with_ignore_robots(self, ignore_robots: bool) -> Self {
        Self { ignore_robots, ..self }
    }

    /// Sets the sector, in place of detecting it.
    pub fn with_sector(self, sector: Sector) -> Self {
        Self { sector: Some(sector), ..self }
    }
}
