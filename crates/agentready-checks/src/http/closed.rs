//! What stands in place of a page or a file that could not be read.

use agentready_model::Access;

/// Why a page or a file could not be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Closed {
    pub reason: Access,
    /// What showed it, for a person.
    pub detail: String,
}

impl Closed {
    pub fn new(reason: Access, detail: impl Into<String>) -> Self {
        Self { reason, detail: detail.into() }
    }

    /// The site said that the page does not exist, so a link to it is broken.
    pub fn is_missing(&self) -> bool {
        matches!(self.reason, Access::NotFound | Access::CatchAll)
    }
}
