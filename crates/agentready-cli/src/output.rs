//! Where results go, and the flags that every command shares.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use agentready_report::{Branding, ToHtml, ToText};
use anyhow::Result;
use clap::builder::{PathBufValueParser, TypedValueParser};
use serde::Serialize;

use crate::files::{Destination, Draft};
use crate::{input, terminal};

const OTHER_EXTENSIONS: [&str; 6] = ["csv", "html", "json", "md", "sarif", "xml"];

/// The formats that every command has. A command with more declares an enum of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}

/// The formats of most commands that make a report for others to read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum ReportFormat {
    Text,
    Json,
    Html,
}

#[derive(Clone, Debug, clap::Args)]
pub struct Output<F: clap::ValueEnum + Send + Sync + 'static = Format, B: clap::Args = Unbranded> {
    /// The form of the result
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    pub format: F,
    /// Write the result to this file in place of standard output
    #[arg(long, short, value_name = "FILE")]
    output: Option<Destination>,
    #[command(flatten)]
    branding: B,
}

/// The output of a command that has an HTML form.
pub type HtmlOutput<F = ReportFormat> = Output<F, BrandingArgs>;

#[derive(Clone, Debug, clap::Args)]
pub struct Unbranded {}

#[derive(Clone, Debug, clap::Args)]
pub struct BrandingArgs {
    /// The headline of an HTML report
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// A PNG, JPEG, GIF, WebP or SVG picture to embed in the head of an HTML report
    // Tried at once, so that a wrong file wastes no long run.
    #[arg(long, value_name = "FILE", value_parser = PathBufValueParser::new().try_map(usable_logo))]
    logo: Option<PathBuf>,
}

fn usable_logo(path: PathBuf) -> Result<PathBuf, String> {
    with_logo(Branding::default(), &path).map(|_| path).map_err(|error| format!("{error:#}"))
}

fn with_logo(branding: Branding, path: &Path) -> Result<Branding> {
    Ok(branding.with_logo(&input::read_bytes(path, Branding::MAX_LOGO_BYTES as u64)?)?)
}

impl<F: clap::ValueEnum + Send + Sync + 'static> HtmlOutput<F> {
    /// Writes an HTML report under the user's title and logo.
    pub fn write_html(&self, result: &impl ToHtml) -> Result<()> {
        let titled = Branding::default().with_title(self.branding.title.as_deref().unwrap_or_default());
        self.write(
            &result.to_html_with(&self.branding.logo.as_deref().into_iter().try_fold(titled, with_logo)?),
        )
    }
}

impl<F: clap::ValueEnum + Send + Sync + 'static, B: clap::Args> Output<F, B> {
    /// The file that the user named, unless that is `-`.
    pub fn file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| *path != Path::new("-"))
    }

    /// A writer for results that come one by one. Commit it at the end.
    ///
    /// It passes bytes through as they are, so give it no colours.
    pub fn draft(&self) -> Result<Draft> {
        Draft::new(self.file().unwrap_or(Path::new("-")))
    }

    /// Writes a whole result as it is.
    pub fn write(&self, content: &str) -> Result<()> {
        unless_closed_pipe(save(self.file().unwrap_or(Path::new("-")), content.as_bytes()))
    }

    /// Writes a text report, keeping its colours only for a terminal.
    pub fn write_text(&self, result: &impl ToText) -> Result<()> {
        if self.has_colour() {
            return unless_closed_pipe(
                anstream::stdout().write_all(result.to_ansi().as_bytes()).map_err(Into::into),
            );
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

impl HtmlOutput {
    /// Writes a result as text, JSON or HTML.
    pub fn show(&self, result: &(impl ToText + ToHtml + Serialize)) -> Result<()> {
        match self.format {
            ReportFormat::Text => self.write_text(result),
            ReportFormat::Json => self.write_json(result),
            ReportFormat::Html => self.write_html(result),
        }
    }
}

/// Writes a file so that a failure half way leaves the old one whole.
pub fn save(path: &Path, bytes: &[u8]) -> Result<()> {
    Draft::holding(path, bytes)?.commit()
}

/// A reader that leaves early must not end the run, or a failed gate would exit with status 0.
fn unless_closed_pipe(written: Result<()>) -> Result<()> {
    written.or_else(|error| if is_closed_pipe(&error) { Ok(()) } else { Err(error) })
}

/// Whether the reader of standard output has gone, as `head` does. That is no fault.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<io::Error>().is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe)
}
