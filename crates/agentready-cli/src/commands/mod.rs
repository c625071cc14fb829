//! One module for each command, holding its arguments and its `run`.

mod audit;
mod ax;
mod bot;
mod checks;
mod compare;
mod completions;
mod demo;
mod explain;
mod feed;
pub mod keys;
mod logs;
mod mcp;
mod page;
mod ranges;
mod robots;
mod scan;
mod simulate;
mod visibility;

use agentready_score::Sector;
use anyhow::{Context, Result};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::{Parser, Subcommand};

/// How a command that ran to its end came out. Errors exit with status 2.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done,
    /// A gate or a verification failed: status 1.
    GateFailed,
}

impl Exit {
    pub fn gate(passed: bool) -> Self {
        if passed { Self::Done } else { Self::GateFailed }
    }
}

/// Tells a shop, hotel or service site how well AI agents can read it, trust it and buy from it.
#[derive(Parser)]
#[command(name = "agentready", version, after_help = EXIT_STATUS)]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

const EXIT_STATUS: &str = "Exit status: 0 done, 1 a gate or verification failed, 2 bad usage or input.";

#[derive(Subcommand)]
enum Command {
    /// Scan a built-in sample shop on loopback
    Demo(Box<demo::Args>),
    /// Score how well AI agents can read, trust and buy from a site
    Scan(Box<scan::Args>),
    /// Validate a product feed, and compare each item with its page
    Feed(Box<feed::Args>),
    /// Judge every product of a site, live or from web archives
    Audit(Box<audit::Args>),
    /// Set saved reports side by side: rivals, or one site over time
    Compare(Box<compare::Args>),
    /// Read the product facts and page checks of saved pages
    Page(Box<page::Args>),
    /// Show what a robots.txt allows each AI and search bot
    Robots(Box<robots::Args>),
    /// List the checks and their weights
    Checks(Box<checks::Args>),
    /// Explain one check
    Explain(Box<explain::Args>),
    /// Identify a user agent, or verify a signed request
    Bot(Box<bot::Args>),
    /// Report AI traffic from access logs
    Logs(Box<logs::Args>),
    /// Manage the bot providers' address lists and key directories
    Ranges(Box<ranges::Args>),
    /// Make and publish a key that signs requests
    Keys(Box<keys::Args>),
    /// Walk a shop in Chromium as an agent would, up to checkout
    Simulate(Box<simulate::Args>),
    /// Measure how often AI answers name and cite a brand
    Visibility(Box<visibility::Args>),
    /// Scan, score and verify with AgentGlass
    Ax(Box<ax::Args>),
    /// Serve the checks to an AI assistant, over the Model Context Protocol
    Mcp(Box<mcp::Args>),
    /// Print a completion script for a shell
    Completions(Box<completions::Args>),
}

impl Cli {
    pub fn run(self) -> Result<Exit> {
        match self.command {
            Command::Demo(args) => demo::run(*args),
            Command::Scan(args) => scan::run(*args),
            Command::Feed(args) => feed::run(*args),
            Command::Audit(args) => audit::run(*args),
            Command::Compare(args) => compare::run(*args),
            Command::Page(args) => page::run(*args),
            Command::Robots(args) => robots::run(*args),
            Command::Checks(args) => checks::run(*args),
            Command::Explain(args) => explain::run(*args),
            Command::Bot(args) => bot::run(*args),
            Command::Logs(args) => logs::run(*args),
            Command::Ranges(args) => ranges::run(*args),
            Command::Keys(args) => keys::run(*args),
            Command::Simulate(args) => simulate::run(*args),
            Command::Visibility(args) => visibility::run(*args),
            Command::Ax(args) => ax::run(*args),
            Command::Mcp(args) => mcp::run(*args),
            Command::Completions(args) => completions::run(*args),
        }
    }
}

/// Runs the async part of a command. Commands that need no runtime never start one.
fn block_on<T>(future: impl Future<Output = Result<T>>) -> Result<T> {
    tokio::runtime::Runtime::new().context("cannot start the async runtime")?.block_on(future)
}

/// Reads `--sector` from a list that help and completions can show.
fn sector_parser() -> impl TypedValueParser<Value = Sector> {
    PossibleValuesParser::new(Sector::ALL.iter().map(|sector| sector.as_str())).try_map(|word| word.parse())
}
