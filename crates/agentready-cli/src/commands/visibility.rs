//! `visibility`: how often AI answers name and cite a brand.

mod init;
mod run;

use std::path::{Path, PathBuf};

use agentready_answers::{Answers, Config, Report};
use anyhow::{Context, Result, bail};

use super::Exit;
use crate::output::HtmlOutput;
use crate::{input, terminal};

const MAX_ANSWERS_BYTES: u64 = 1 << 30;

#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Print a configuration to start from
    Init(init::Args),
    /// Ask the providers, keep their answers and report on them
    Run(run::Args),
    /// Report on saved answers, offline
    Report(ReportArgs),
}

#[derive(clap::Args)]
struct ReportArgs {
    /// The TOML configuration
    config: PathBuf,
    /// An answers file, or - for standard input. Repeat it to see the trend across files
    #[arg(long, value_name = "FILE", required = true)]
    answers: Vec<PathBuf>,
    /// Report on this run alone
    #[arg(long, value_name = "NAME")]
    run: Option<String>,
    #[command(flatten)]
    output: HtmlOutput,
}

pub fn run(args: Args) -> Result<Exit> {
    match args.command {
        Command::Init(args) => init::run(&args),
        Command::Run(args) => run::run(&args),
        Command::Report(args) => report(&args),
    }
}

fn report(args: &ReportArgs) -> Result<Exit> {
    let config = read_config(&args.config)?;
    let mut files = Vec::new();
    for path in &args.answers {
        files.push((input::name(path), read_answers(path)?));
    }
    let given: usize = files.iter().map(|(_, file)| file.as_slice().len()).sum();
    let mut answers = Answers::join(files).into_vec();
    if answers.len() < given {
        terminal::note(format!(
            "{} of the lines repeat a call of another file, and count once.",
            given - answers.len()
        ));
    }
    if let Some(run) = &args.run {
        answers.retain(|answer| answer.run() == Some(run.trim()));
        if answers.is_empty() {
            bail!("no answer belongs to the run \"{run}\": without --run, the report lists the runs");
        }
    }
    if answers.is_empty() {
        terminal::warn("there are no answers to report on");
    }
    args.output.show(&Report::new(&config, &answers))?;
    Ok(Exit::Done)
}

fn read_config(path: &Path) -> Result<Config> {
    Config::from_toml(&input::read_text(path)?).with_context(|| input::name(path))
}

fn read_answers(path: &Path) -> Result<Answers> {
    let answers =
        Answers::parse(&input::read_bytes(path, MAX_ANSWERS_BYTES)?).with_context(|| input::name(path))?;
    warn_if_torn(path, &answers);
    Ok(answers)
}

fn warn_if_torn(path: &Path, answers: &Answers) {
    if let Some(line) = answers.torn_line() {
        terminal::warn(format!("{}: line {line} was cut short and is left out", input::name(path)));
    }
}
