//! AgentGlass: the formulas on their own, and the scanner that feeds them.

mod confidence;
mod score;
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
}

pub fn run(args: Args) -> Result<Exit> {
    match args.command {
        Command::Score(args) => score::run(&args),
        Command::Confidence(args) => confidence::run(&args),
        Command::Verify(args) => verify::run(&args),
    }
}
