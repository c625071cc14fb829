//! AgentGlass: the formulas on their own, and the scanner that feeds them.

mod confidence;
mod feed;
mod recipe;
mod scan;
mod score;
mod serve;
mod store;
mod verify;

use anyhow::Result;

use super::Exit;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Compute the AX and the hallucination rate of a list of findings
    Score(score::Args),
    /// Compute the confidence in a patch recipe from its counts
    Confidence(confidence::Args),
    /// Check a published scan against its address and recompute its AX
    Verify(verify::Args),
    /// Find in Chromium what stops agents on a page, try patches, and publish the scan
    Scan(Box<scan::Args>),
    /// List the stored patches, or record that a customer merged or rejected one
    Recipe(recipe::Args),
    /// Export the audit feed and check it
    Feed(feed::Args),
    /// Serve a verification page for each scan, and the audit feed
    Serve(serve::Args),
}

pub fn run(args: Args) -> Result<Exit> {
    match args.command {
        Command::Score(args) => score::run(&args),
        Command::Confidence(args) => confidence::run(&args),
        Command::Verify(args) => verify::run(&args),
        Command::Scan(args) => scan::run(&args),
        Command::Recipe(args) => recipe::run(args),
        Command::Feed(args) => feed::run(&args),
        Command::Serve(args) => serve::run(&args),
    }
}
