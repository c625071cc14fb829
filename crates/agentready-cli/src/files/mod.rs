//! How every command treats the files that it writes: [`guard`] keeps them off its inputs, and a [`Draft`]
//! replaces a file whole or not at all.

mod draft;
pub mod guard;
mod stored;

use std::path::{Path, PathBuf};

pub use draft::Draft;
pub use guard::Destination;
pub use stored::Stored;

/// Whether two paths lead to one file, by any spelling or link. The file need not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    // Comparing two files opens them, and opening a pipe would wait for its other end.
    if one.is_file() && other.is_file() {
        return same_file::is_same_file(one, other).unwrap_or(false);
    }
    !one.exists() && !other.exists() && resolved(one) == resolved(other)
}

/// Where a write to `path` would land, after every link, even one to a file that is not there yet.
pub fn resolved(path: &Path) -> PathBuf {
    const MAX_LINKS: usize = 40;
    let follow = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
    let end = std::iter::successors(Some(path.to_owned()), follow).take(MAX_LINKS).last().unwrap_or_default();
    match (folder_of(&end).canonicalize(), end.file_name()) {
        (Ok(folder), Some(name)) => folder.join(name),
        _ => end,
    }
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Whether `path` is the regular file that a standard stream was redirected to.
fn is_behind(path: &Path, stream: std::io::Result<same_file::Handle>) -> bool {
    path.is_file() && same_file::Handle::from_path(path).is_ok_and(|file| stream.is_ok_and(|it| it == file))
}
