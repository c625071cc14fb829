//! The one rule for every command: a file that it writes never replaces one that it reads, or a [`Stored`] one.
//!
//! A flag of the type [`Destination`] names a file to write, and one of the type `PathBuf` a file to read.
//! [`check`] holds them against each other before the command starts. Files that a command finds later, as
//! in a folder, pass through [`reads`].

use std::ffi::OsString;
use std::ops::Deref;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, bail, ensure};
use clap::ArgMatches;

use super::{Stored, folder_of, is_behind, is_same_file, resolved};

/// The flags that exist to bring an input up to date, each with that input's argument. The command still
/// has to see that the old file is of the kind that it writes.
const RENEWALS: [(&str, &str); 2] = [("output", "baseline"), ("save_tally", "files")];
/// SQLite keeps parts of a store in files of its name with these endings.
const SQLITE_ENDINGS: [&str; 3] = ["-wal", "-shm", "-journal"];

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
        let own_tally = match (flag, matches.subcommand_name()) {
            ("save_tally", Some("logs")) => Some(Stored::LogTally),
            ("save_tally", Some("audit")) => Some(Stored::AuditTally),
            _ => None,
        };
        check_place(path, own_tally)?;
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

/// A file of the `replaceable` kind is what the flag itself writes.
fn check_place(path: &Path, replaceable: Option<Stored>) -> Result<()> {
    let (name, target) = (path.display(), resolved(path));
    ensure!(!path.is_dir(), "cannot write {name}: it is a folder");
    ensure!(path.exists() || folder_of(&target).is_dir(), "cannot write {name}: its folder does not exist");
    let target = target.to_string_lossy();
    let databases =
        SQLITE_ENDINGS.iter().filter_map(|ending| Stored::at(target.strip_suffix(ending)?.as_ref()));
    let mut stored = Stored::at(path).into_iter().chain(databases.filter(|&kind| kind == Stored::Database));
    match stored.find(|&kind| Some(kind) != replaceable) {
        Some(kind) => bail!("{name} holds {kind}, which would be overwritten: write to another file"),
        None => Ok(()),
    }
}

/// Every value of this type with its argument's id, in the command and its subcommands.
fn values<T: Clone + Send + Sync + 'static>(matches: &ArgMatches) -> Vec<(&str, &T)> {
    let levels = std::iter::successors(Some(matches), |level| Some(level.subcommand()?.1));
    let arguments = levels.flat_map(|level| level.ids().map(move |id| (level, id.as_str())));
    let typed = arguments.filter_map(|(level, id)| Some((id, level.try_get_many::<T>(id).ok()??)));
    typed.flat_map(|(id, values)| values.map(move |value| (id, value))).collect()
}
