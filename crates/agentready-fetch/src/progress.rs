/// Tells a caller of [`Fetcher::scan_with_progress`](crate::Fetcher::scan_with_progress) that a request has
/// ended. A scan makes about 40.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub(crate) url: String,
    pub(crate) status: Option<u16>,
    pub(crate) done: usize,
}

impl Progress {
    /// The address that was requested.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// Its status, or `None` when no response came.
    pub fn status(&self) -> Option<u16> {
        self.status
    }

    /// How many requests have ended, this one included.
    pub fn done(&self) -> usize {
        self.done
    }
}
