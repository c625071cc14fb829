//! The `agentready` command: arguments in, reports out. The work is done by the library crates.

mod commands;
mod input;
mod output;
mod terminal;

use std::process::ExitCode;

use clap::Parser;

use crate::commands::{Cli, Exit};

fn main() -> ExitCode {
    match Cli::parse().run() {
        Ok(Exit::Done) => ExitCode::SUCCESS,
        Ok(Exit::GateFailed) => ExitCode::from(1),
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::error(format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}
