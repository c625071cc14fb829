use std::path::Path;

use agentready_checks::{Response, Robots, RobotsReport};
use agentready_fetch::{FetchOptions, Fetcher, Target};
use agentready_score::{Bot, Secrets};
use anyhow::{Context, Result, ensure};

use super::{Exit, block_on};
use crate::input;
use crate::output::Output;
use crate::terminal;

const MAX_FILE_BYTES: u64 = 64 << 20;

#[derive(clap::Args)]
pub struct Args {
    /// A robots.txt file, its URL, or - for standard input
    file: String,
    /// The page to ask about, as a URL or a path
    #[arg(long, default_value = "/")]
    url: String,
    /// Ask only for this robots.txt token (repeatable), in place of all 26 bots
    #[arg(long, value_name = "TOKEN")]
    agent: Vec<String>,
    #[command(flatten)]
    output: Output,
}

pub fn run(args: Args) -> Result<Exit> {
    let (robots, _) = load(&args.file)?;
    args.output.show(&report(&robots, &args.url, &args.agent)?)?;
    Ok(Exit::Done)
}

/// The verdicts of these agents, or of all known bots when there is none.
pub fn report(robots: &Robots, url: &str, agents: &[String]) -> Result<RobotsReport> {
    if agents.is_empty() {
        return Ok(robots.report(url)?);
    }
    let tokens = agents.iter().map(|agent| token(agent)).collect::<Result<Vec<_>>>()?;
    Ok(robots.report_for(url, &tokens)?)
}

/// A whole `User-Agent` header would be judged as "Mozilla", so the bot in it is looked up.
fn token(agent: &str) -> Result<String> {
    if !agent.to_ascii_lowercase().starts_with("mozilla/") {
        return Ok(agent.to_owned());
    }
    let bot = agent.split([' ', '/', ';', '(', ')']).find_map(Bot::named);
    let bot = bot
        .context("--agent takes a robots.txt token such as GPTBot, and this user agent names no known bot")?;
    Ok(bot.name().to_owned())
}

/// The rules in a file or at an address, and the bytes that they were read from.
pub fn load(source: &str) -> Result<(Robots, Vec<u8>)> {
    let scheme = source.split_once("://").map(|(scheme, _)| scheme.to_ascii_lowercase());
    if !matches!(scheme.as_deref(), Some("http" | "https")) {
        let bytes = input::read_bytes(Path::new(source), MAX_FILE_BYTES)?;
        agentready_text::ensure_text(&bytes).with_context(|| input::name(Path::new(source)))?;
        if bytes.trim_ascii_start().starts_with(b"<") {
            terminal::warn(format!("{source} looks like HTML, not like a robots.txt"));
        }
        let robots = Robots::from_response(&Response::new(200, bytes.clone()));
        return Ok((robots.with_context(|| input::name(Path::new(source)))?, bytes));
    }
    let mut url = url::Url::parse(source).with_context(|| format!("{source} is not a URL"))?;
    if url.path() == "/" {
        url.set_path("/robots.txt");
    }
    let (fetcher, target) = (Fetcher::new(FetchOptions::default()), Target::new(url.as_str())?);
    let response = block_on(async { Ok(fetcher.get(&target).await?) })?;
    // A site may have no robots.txt. Any other file that is missing was mistyped.
    let (name, status) = (Secrets::public_address(target.url()), response.status());
    ensure!(
        status == 200 || url.path() == "/robots.txt",
        "{name} answered {status}: did you mean /robots.txt?"
    );
    let robots = Robots::from_response(&response).with_context(|| format!("cannot read {name}"))?;
    Ok((robots, if response.status() == 200 { response.body().to_vec() } else { Vec::new() }))
}
