//! Where results go, and the flags that every command shares.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use agentready_report::ToText;
use anyhow::{Context, Result};
use serde::Serialize;

use crate::terminal;

const OTHER_EXTENSIONS: [&str; 6] = ["csv", "html", "json", "md", "sarif", "xml"];

/// The formats that every command has. A command with more declares an enum of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

#[derive(Clone, Debug, clap::Args)]
pub struct Output<F: clap::ValueEnum + Send + Sync + 'static = Format> {
    /// The form of the result
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    pub format: F,
    /// Write the result to this file in place of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl<F: clap::ValueEnum + Send + Sync + 'static> Output<F> {
    /// The file that the user named, unless that is `-`.
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// A writer for results that come one by one. Flush it at the end.
    ///
    /// It passes bytes through as they are, so give it no colours.
    pub fn stream(&self) -> Result<Box<dyn Write>> {
        Ok(match self.file() {
            Some(path) => {
                let file = File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
                Box::new(BufWriter::new(file))
            }
            None => Box::new(BufWriter::new(io::stdout())),
        })
    }

    /// Writes a whole result as it is.
    pub fn write(&self, content: &str) -> Result<()> {
        match self.file() {
            Some(path) => save(path, content.as_bytes()),
            None => Ok(io::stdout().write_all(content.as_bytes()).and_then(|()| io::stdout().flush())?),
        }
    }

    /// Writes a text report, keeping its colours only for a terminal.
    pub fn write_text(&self, result: &impl ToText) -> Result<()> {
        if self.has_colour() {
            return Ok(anstream::stdout().write_all(result.to_ansi().as_bytes())?);
        }
        let extension = self.file().and_then(Path::extension).unwrap_or_default();
        if OTHER_EXTENSIONS.iter().any(|other| extension.eq_ignore_ascii_case(other)) {
            terminal::warn(format!(
                "the .{} file holds plain text; --format chooses another form",
                extension.display()
            ));
        }
        self.write(&result.to_text())
    }

    /// Writes one indented JSON document.
    pub fn write_json(&self, value: &impl Serialize) -> Result<()> {
        self.write(&(serde_json::to_string_pretty(value)? + "\n"))
    }

    fn has_colour(&self) -> bool {
        self.file().is_none() && anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never
    }
}

impl Output {
    /// Writes a result as text or as JSON.
    pub fn show(&self, result: &(impl ToText + Serialize)) -> Result<()> {
        match self.format {
            Format::Text => self.write_text(result),
            Format::Json => self.write_json(result),
        }
    }
}

/// Writes a file so that a failure half way leaves the old one whole.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    replace(path, bytes).with_context(|| format!("cannot write {}", path.display()))
}

fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let old = match std::fs::symlink_metadata(path) {
        Ok(old) if old.is_file() => old,
        // A new file has nothing to lose, and a link, a pipe or a device must stay what it is.
        _ => return std::fs::write(path, bytes),
    };
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(bytes)?;
    draft.as_file().set_permissions(old.permissions())?;
    draft.persist(path).map(drop).map_err(|failure| failure.error)
}

/// Whether the reader of standard output has gone, as `head` does. That is no fault.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
