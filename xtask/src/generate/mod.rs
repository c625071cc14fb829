//! The files that are written from the code: JSON Schemas, the check catalogue and the command reference.

mod catalogue;
mod commands;
mod schemas;

use std::fs;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};

#[derive(clap::Args)]
pub struct Args {
    /// Write nothing, and fail if a file is out of date.
    #[arg(long)]
    check: bool,
    /// An `agentready` binary that is already built [default: build one].
    #[arg(long)]
    binary: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("..");
    let mut files = schemas::files()?;
    files.push(("docs/checks.md".to_owned(), catalogue::page()?));
    files.push(("docs/commands.md".to_owned(), commands::page(args.binary.as_deref())?));

    files.retain(|(path, content)| fs::read_to_string(root.join(path)).ok().as_ref() != Some(content));
    for (path, content) in &files {
        if args.check {
            eprintln!("{path} is out of date: run `cargo xtask generate`");
        } else {
            fs::write(root.join(path), content).with_context(|| format!("cannot write {path}"))?;
            println!("wrote {path}");
        }
    }
    Ok(if args.check && !files.is_empty() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
