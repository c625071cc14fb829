//! The `agentready` command: arguments in, reports out. The work is done by the library crates.
//!
//! [`run`] lets another program be the command, as the Python wheel is.

mod commands;
mod fetching;
mod files;
mod input;
mod output;
mod terminal;

use std::ffi::OsString;

use clap::{CommandFactory, FromArgMatches};

use crate::commands::{Cli, Exit};

/// Runs the command, once in a process, and returns its exit status. The first argument is the command's name.
///
/// Help and usage errors end the process.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    match parse_and_run(arguments) {
        Ok(Exit::Done) => 0,
        Ok(Exit::GateFailed) => 1,
        Err(error) if output::is_closed_pipe(&error) => 0,
        Err(error) => {
            terminal::error(format!("{error:#}"));
            2
        }
    }
}

fn parse_and_run(arguments: impl IntoIterator<Item = OsString>) -> anyhow::Result<Exit> {
    let matches = Cli::command().try_get_matches_from(arguments).map_err(|usage| {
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
