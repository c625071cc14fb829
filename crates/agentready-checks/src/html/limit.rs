//! How much of a page is read. Past a limit the page is refused whole, since a part proves no absence.

use std::fmt;

pub(crate) const MAX_PAGE_BYTES: usize = crate::http::response::MAX_BODY_BYTES;
/// Chromium stops nesting at the same depth.
pub(super) const MAX_DEPTH: usize = 512;
pub(super) const MAX_ATTRIBUTES: usize = 1024;
/// html5ever interns names in a table of fixed size, which slows with each one. A `TagId` has 16 bits.
pub(super) const MAX_TAG_NAMES: usize = 10_000;
pub(super) const MAX_NODES: usize = 4_000_000;
/// Tags and texts, each counted once for every element that is open around it.
pub(super) const MAX_TREE_WORK: usize = 100_000_000;
/// Over all elements. It can exceed the page's size only where the tree builder copies misnested tags.
pub(super) const MAX_ATTRIBUTE_BYTES: usize = 4 * MAX_PAGE_BYTES;
/// Checks read the `class` and `id` of an element again for each thing inside it.
pub(super) const MAX_NAME_BYTES: usize = 2048;

/// The limit that a page is over.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Limit {
    Size,
    Depth,
    Attributes,
    TagNames,
    Nodes,
    TreeWork,
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Size => write!(f, "the page is larger than {} MiB", MAX_PAGE_BYTES >> 20),
            Self::Depth => write!(f, "elements are nested more than {MAX_DEPTH} deep"),
            Self::Attributes => write!(f, "an element has more than {MAX_ATTRIBUTES} attributes"),
            Self::TagNames => write!(f, "the page has more than {MAX_TAG_NAMES} different tag names"),
            Self::TreeWork => f.write_str("the page has too many deeply nested or misnested elements"),
            Self::Nodes => write!(f, "the page has more than {MAX_NODES} nodes"),
        }
    }
}
