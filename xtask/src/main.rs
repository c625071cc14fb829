//! Project chores.

mod accuracy;
mod fit;
mod generate;
mod pages;

use std::process::ExitCode;

use clap::Parser;

/// Project chores.
#[derive(Parser)]
enum Task {
    /// Measures the page reader on the public data sets, and fails when a figure has fallen.
    Accuracy(accuracy::Args),
    /// Fits the weights of the price and stock readers, and measures them on shops left out of the fit.
    Fit(fit::Args),
    /// Writes the JSON Schemas, docs/checks.md and docs/commands.md.
    Generate(generate::Args),
}

fn main() -> anyhow::Result<ExitCode> {
    match Task::parse() {
        Task::Accuracy(args) => accuracy::run(&args),
        Task::Fit(args) => fit::run(&args),
        Task::Generate(args) => generate::run(&args),
    }
}
