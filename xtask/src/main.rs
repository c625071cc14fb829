//! Project chores.

mod accuracy;

use std::process::ExitCode;

use clap::Parser;

/// Project chores.
#[derive(Parser)]
enum Task {
    /// Measures the page reader on the public data sets, and fails when a figure has fallen.
    Accuracy(accuracy::Args),
}

fn main() -> anyhow::Result<ExitCode> {
    match Task::parse() {
        Task::Accuracy(args) => accuracy::run(&args),
    }
}
