//! Turns the arguments into the files to read.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};

pub struct Input {
    pub path: PathBuf,
    /// Unknown for a pipe.
    pub size: Option<u64>,
    /// Found in a folder, where other files than access logs are to be expected.
    pub is_from_folder: bool,
}

/// `written` are the files that this run writes, which a folder must not yield: they would count twice.
pub fn list(arguments: &[PathBuf], written: &[&Path]) -> Result<Vec<Input>> {
    let written: Vec<_> = written.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let mut inputs = Vec::new();
    for path in arguments {
        if path == Path::new("-") {
            inputs.push(Input { path: path.clone(), size: None, is_from_folder: false });
            continue;
        }
        let metadata = fs::metadata(path).with_context(|| format!("cannot read {}", path.display()))?;
        if metadata.is_dir() {
            let found = files_under(path, &written)?;
            ensure!(!found.is_empty(), "the folder {} has no files", path.display());
            inputs.extend(found);
        } else {
            let size = metadata.is_file().then_some(metadata.len());
            inputs.push(Input { path: path.clone(), size, is_from_folder: false });
        }
    }
    Ok(inputs)
}

/// The files at any depth, by name, each once. Hidden files and links to folders are passed over.
fn files_under(root: &Path, written: &[PathBuf]) -> Result<Vec<Input>> {
    let mut seen: std::collections::HashSet<_> = written.iter().cloned().collect();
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
                files.push(Input { path, size: Some(metadata.len()), is_from_folder: true });
            }
        }
    }
    files.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(files)
}
