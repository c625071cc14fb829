//! `agentready bot`: what a user agent claims to be, and whether a saved request is signed.

mod request;

use std::io::{BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::time::SystemTime;

use agentready_logs::Classifier;
use agentready_signatures::Status;
use anyhow::{Context, Result};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Exit, keys};
use crate::files::Draft;
use crate::input;
use crate::output::Output;

/// More of a line than the classifier looks at.
const MAX_LINE_BYTES: u64 = 64 << 10;

#[derive(clap::Args)]
pub struct Args {
    /// A User-Agent header, or - to read one a line from standard input and write one JSON line each
    #[arg(value_name = "AGENT", required_unless_present = "request", conflicts_with_all = ["request", "keys", "at"])]
    agent: Option<String>,
    /// Identify the head of a saved HTTP/1.1 request, and exit 1 unless its Web Bot Auth signature verifies
    #[arg(long, value_name = "FILE")]
    request: Option<PathBuf>,
    /// The folder with each agent's key directory as HOST.json [default: the one that `ranges update` fills]
    #[arg(long, value_name = "DIR")]
    keys: Option<PathBuf>,
    /// When the request arrived, in RFC 3339 or as seconds since 1970 [default: now]
    #[arg(long, value_name = "TIME", value_parser = request::parse_time)]
    at: Option<SystemTime>,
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
    if let Some(path) = &args.request {
        let ranges = std::env::var_os("AGENTREADY_RANGES").map(PathBuf::from);
        let keys = keys::load_directories(args.keys.as_deref(), ranges.as_deref())?;
        let agent = request::identify(path, &classifier, &keys, args.at.unwrap_or_else(SystemTime::now))?;
        args.output.show(&agent)?;
        return Ok(Exit::gate(
            agent.signature().is_some_and(|signature| signature.status() == Status::Verified),
        ));
    }
    match args.agent.as_deref().unwrap_or_default() {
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
        agentready_text::ensure_text(&line).context("standard input")?;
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
