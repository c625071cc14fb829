//! The `agentready` command: arguments in, reports out. The work is done by the library crates.

mod commands;
mod fetching;
mod files;
mod input;
mod output;
mod terminal;

use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches};

use crate::commands::{Cli, Exit};

fn main() -> ExitCode {
    match run() {
        Ok(Exit::Done) => ExitCode::SUCCESS,
        Ok(Exit::GateFailed) => ExitCode::from(1),
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            terminal::error(format!("{error:#}"));
            ExitCode::from(2)
        }
    }
}

fn run() -> anyhow::Result<Exit> {
    let matches = Cli::command().try_get_matches().map_err(|usage| {
        // A message about a bad argument repeats it, with any password in it.
        let message = usage.render().to_string();
        if terminal::without_secrets(&message) == message {
            usage.exit();
        }
        anyhow::anyhow!("{}", message.trim_start_matches("error: "))
    })?;
    files::guard::check(&matches)?;
    Cli::from_arg_matches(&matches)?.run()
}
