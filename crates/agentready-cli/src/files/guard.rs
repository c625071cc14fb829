//! The one rule for every command: a file that it writes never replaces one that it reads, or a store.
//!
//! A flag of the type [`Destination`] names a file to write, and one of the type `PathBuf` a file to read.
//! [`check`] holds them against each other before the command starts. Files that a command finds later, as
//! in a folder, pass through [`reads`].

use std::ffi::OsString;
use std::fs::File;
use std::io::Read;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, ensure};
use clap::ArgMatches;

use super::{folder_of, is_behind, is_same_file, resolved};

/// The flags that exist to bring an input up to date, each with that input's argument. The command still
/// has to see that the old file is of the kind that it writes.
const RENEWALS: [(&str, &str); 2] = [("output", "baseline"), ("save_tally", "files")];
const SQLITE_MAGIC: &[u8; 16] = b"SQLite format 3\0";
/// SQLite keeps parts of a store in files of its name with these endings.
const SQLITE_ENDINGS: [&str; 4] = ["", "-wal", "-shm", "-journal"];

/// The files that this run will write, but for those that it renews.
static WRITTEN: OnceLock<Vec<PathBuf>> = OnceLock::new();

/// The value of a flag that names a file to write.
#[derive(Clone, Debug)]
pub struct Destination(PathBuf);

impl From<OsString> for Destination {
    fn from(path: OsString) -> Self {
        Self(path.into())
    }
}

impl Deref for Destination {
    type Target = Path;

    fn deref(&self) -> &Path {
        &self.0
    }
}

/// Refuses, before any work is done, arguments under which a write would fail or would lose a file.
pub fn check(matches: &ArgMatches) -> Result<()> {
    let inputs = values::<PathBuf>(matches);
    let mut destinations = values::<Destination>(matches);
    destinations.retain(|(_, path)| path.as_os_str() != "-");
    let mut written = Vec::new();
    for (index, &(flag, path)) in destinations.iter().enumerate() {
        check_place(path)?;
        let is_repeat = destinations[..index].iter().any(|(_, earlier)| is_same_file(earlier, path));
        ensure!(!is_repeat, "two results would overwrite each other in {}: name two files", path.display());
        let mut replaced = inputs.iter().filter(|(_, input)| would_replace(path, input)).peekable();
        if replaced.peek().is_none() {
            written.push(path.to_path_buf());
        }
        ensure!(replaced.all(|&(argument, _)| RENEWALS.contains(&(flag, argument))), refusal(path));
    }
    WRITTEN.get_or_init(|| written);
    Ok(())
}

/// Refuses to go on if the run is to write over `input`.
pub fn reads(input: &Path) -> Result<()> {
    WRITTEN.get().into_iter().flatten().try_for_each(|path| {
        ensure!(!would_replace(path, input), refusal(path));
        Ok(())
    })
}

fn would_replace(path: &Path, input: &Path) -> bool {
    if input == Path::new("-") {
        is_behind(path, same_file::Handle::stdin())
    } else {
        is_same_file(path, input)
    }
}

fn refusal(path: &Path) -> String {
    format!("{} is an input and would be overwritten: write to another file", path.display())
}

fn check_place(path: &Path) -> Result<()> {
    let (name, target) = (path.display(), resolved(path));
    ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
    ensure!(path.exists() || folder_of(&target).is_dir(), "cannot write {name}: its folder does not exist");
    let target = target.to_string_lossy();
    let mut stores = SQLITE_ENDINGS.iter().filter_map(|ending| target.strip_suffix(ending)).map(Path::new);
    ensure!(!stores.any(is_store), "{name} holds a store, which would be overwritten: write to another file");
    Ok(())
}

fn is_store(path: &Path) -> bool {
    let mut start = [0; SQLITE_MAGIC.len()];
    path.is_file()
        && File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok()
        && start == *SQLITE_MAGIC
}

/// Every value of this type with its argument's id, in the command and its subcommands.
fn values<T: Clone + Send + Sync + 'static>(matches: &ArgMatches) -> Vec<(&str, &T)> {
    let levels = std::iter::successors(Some(matches), |level| Some(level.subcommand()?.1));
    let arguments = levels.flat_map(|level| level.ids().map(move |id| (level, id.as_str())));
    let typed = arguments.filter_map(|(level, id)| Some((id, level.try_get_many::<T>(id).ok()??)));
    typed.flat_map(|(id, values)| values.map(move |value| (id, value))).collect()
}
