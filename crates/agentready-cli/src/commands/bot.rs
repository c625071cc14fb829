//! `agentready bot`: what a user agent claims to be.

use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;

use agentready_logs::Classifier;
use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::Exit;
use crate::files::Draft;
use crate::input;
use crate::output::Output;

/// More of a line than the classifier looks at.
const MAX_LINE_BYTES: u64 = 64 << 10;

#[derive(clap::Args)]
pub struct Args {
    /// A User-Agent header, or - to read one a line from standard input and write one JSON line each
    #[arg(value_name = "AGENT")]
    agent: String,
    #[command(flatten)]
    table: BotTable,
    #[command(flatten)]
    output: Output,
}

/// The flags that change which bots and assistants are known.
#[derive(clap::Args)]
pub struct BotTable {
    /// Add bots and assistants, or change their purpose, from a TOML file
    #[arg(long, value_name = "FILE")]
    bots: Option<PathBuf>,
    /// Also recognise the built-in table of further AI bots
    #[arg(long)]
    more_bots: bool,
}

impl BotTable {
    pub fn classifier(&self) -> Result<Classifier> {
        let classifier = if self.more_bots { Classifier::new().with_more_bots() } else { Classifier::new() };
        match &self.bots {
            Some(path) => classifier.with_toml(&input::read_text(path)?).with_context(|| input::name(path)),
            None => Ok(classifier),
        }
    }
}

pub fn run(args: Args) -> Result<Exit> {
    let classifier = args.table.classifier()?;
    match args.agent.as_str() {
        "-" => identify_lines(&classifier, args.output.draft()?)?,
        agent => args.output.show(&classifier.agent(agent))?,
    }
    Ok(Exit::Done)
}

fn identify_lines(classifier: &Classifier, mut out: Draft) -> Result<()> {
    let mut lines =
        BufReader::new(DecodeReaderBytesBuilder::new().strip_bom(true).build(input::open("-".as_ref())?));
    let mut line = Vec::new();
    while lines.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line)? > 0 {
        if !line.ends_with(b"\n") {
            lines.skip_until(b'\n')?;
        }
        input::ensure_text(&line).context("standard input")?;
        let agent = classifier.agent(&String::from_utf8_lossy(&line));
        writeln!(out, "{}", serde_json::to_string(&agent)?)?;
        // Whoever waits for this answer before writing more gets it now.
        if lines.buffer().is_empty() {
            out.flush()?;
        }
        line.clear();
    }
    out.commit()
}
