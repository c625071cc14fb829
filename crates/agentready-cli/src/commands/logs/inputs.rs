//! Turns the arguments into the files to read.

use std::collections::HashSet;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use agentready_logs::{ErrorKind, LogOptions, LogReader};
use anyhow::{Context, Result, ensure};

use crate::files::Stored;

pub struct Input {
    pub path: PathBuf,
    /// Unknown for a pipe.
    pub size: Option<u64>,
    pub is_tally: bool,
    /// True for a file in a folder, where other files are to be expected, unless it is named as an access log.
    pub may_be_no_log: bool,
}

impl Input {
    fn new(path: PathBuf, size: Option<u64>, is_from_folder: bool) -> Self {
        let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
        let is_named_as_log = name.contains("access") && name.contains("log") && !name.contains("error");
        Self {
            is_tally: Stored::at(&path) == Some(Stored::LogTally),
            may_be_no_log: is_from_folder && !is_named_as_log,
            path,
            size,
        }
    }
}

/// `tally` and `report` are the files that this run writes. A folder does not yield what an earlier run left there.
pub fn list(arguments: &[PathBuf], tally: Option<&Path>, report: Option<&Path>) -> Result<Vec<Input>> {
    // A log stays an input, and so is guarded against being overwritten.
    let written = tally.into_iter().chain(report.filter(|path| !path.is_file() || !is_log(path)));
    let written: Vec<_> = written.filter_map(|path| path.canonicalize().ok()).collect();
    let mut inputs = Vec::new();
    for path in arguments {
        if path == Path::new("-") {
            inputs.push(Input::new(path.clone(), None, false));
            continue;
        }
        let metadata = fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
        if metadata.is_dir() {
            let found = files_under(path, &written)?;
            ensure!(!found.is_empty(), "the folder {} has no files", path.display());
            inputs.extend(found);
        } else {
            let size = metadata.is_file().then_some(metadata.len());
            inputs.push(Input::new(path.clone(), size, false));
        }
    }
    let mut seen = HashSet::new();
    inputs.retain(|input| seen.insert(input.path.canonicalize().unwrap_or_else(|_| input.path.clone())));
    Ok(inputs)
}

fn is_log(path: &Path) -> bool {
    let mut reader = LogReader::new("", &LogOptions::default());
    let read = reader.push(&start_of(path, 64 << 10)).and_then(|()| reader.finish());
    // A packed log that is cut short here is still a log.
    !read.is_err_and(|error| matches!(error.kind(), ErrorKind::EmptyLog | ErrorKind::UnreadableLog))
}

fn start_of(path: &Path, length: u64) -> Vec<u8> {
    let mut start = Vec::new();
    fs::File::open(path)
        .and_then(|file| file.take(length).read_to_end(&mut start))
        .map_or(Vec::new(), |_| start)
}

/// The files at any depth, by name, each once. Hidden files and links to folders are passed over.
fn files_under(root: &Path, written: &[PathBuf]) -> Result<Vec<Input>> {
    let mut seen: HashSet<_> = written.iter().cloned().collect();
    let (mut folders, mut files) = (vec![root.to_owned()], Vec::new());
    while let Some(folder) = folders.pop() {
        let entries = fs::read_dir(&folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
        for entry in entries.with_context(|| format!("cannot read {}", folder.display()))? {
            let path = entry.path();
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            } else if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
                folders.push(path);
            } else if let Some(metadata) = fs::metadata(&path).ok().filter(fs::Metadata::is_file)
                && seen.insert(path.canonicalize().unwrap_or_else(|_| path.clone()))
            {
                files.push(Input::new(path, Some(metadata.len()), true));
            }
        }
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(files)
}
