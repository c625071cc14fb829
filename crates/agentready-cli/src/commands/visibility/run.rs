//! `visibility run`: asks the providers, or lists what it would ask.

use std::path::{Path, PathBuf};

use agentready_answers::{
    Answers, AnswersFile, Api, Client, Config, ErrorKind, Plan, PlanOptions, Provider, Report,
};
use anyhow::{Context, Result, bail};

use super::{read_answers, read_config, warn_if_torn};
use crate::commands::{Exit, block_on};
use crate::output::{HtmlOutput, ReportFormat};
use crate::{input, terminal};

const GROUNDING_NOTICE: &str = "Gemini's search grounding is on. Google's terms are reported to forbid storing \
                                or analysing grounded results and collecting their links, which this run does. \
                                Check that your agreement allows it.";

#[derive(clap::Args)]
pub struct Args {
    /// The TOML configuration
    config: PathBuf,
    /// The file that answers are appended to. The calls that it already holds are not made again
    #[arg(long, value_name = "FILE", required_unless_present = "dry_run")]
    answers: Option<PathBuf>,
    /// List the calls and make none
    #[arg(long)]
    dry_run: bool,
    /// Start or resume the run of this name [default: the file's last run, or today's date]
    #[arg(long, value_name = "NAME", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    run: Option<String>,
    /// Also ask again where the provider served an unusable answer, which was probably paid for
    #[arg(long)]
    retry_failed: bool,
    #[command(flatten)]
    output: HtmlOutput,
}

pub fn run(args: &Args) -> Result<Exit> {
    let config = read_config(&args.config)?;
    for question in config.branded_questions() {
        terminal::warn(format!("this question names your brand, so answers will too: {question}"));
    }
    let clients = clients(&config)?;
    match &args.answers {
        Some(path) if !args.dry_run => ask(args, &config, &clients, path),
        _ => list(args, &config, &clients),
    }
}

/// A client for each provider that has its key.
fn clients(config: &Config) -> Result<Vec<Client>> {
    let mut clients = Vec::new();
    for provider in config.providers() {
        match Client::from_env(&provider) {
            Err(error) if error.kind() == ErrorKind::MissingKey => {
                terminal::warn(format!("skipped: {error}"))
            }
            client => clients.push(client?),
        }
    }
    Ok(clients)
}

fn plan(args: &Args, config: &Config, clients: &[Client], earlier: &Answers) -> Result<Plan> {
    let keyed: Vec<Provider> = clients.iter().map(|client| client.provider().clone()).collect();
    let providers = if keyed.is_empty() { config.providers() } else { keyed };
    if providers.iter().any(|provider| provider.api() == Api::Gemini && provider.searches()) {
        terminal::warn(GROUNDING_NOTICE);
    }
    let options = PlanOptions::default().with_retry_failed(args.retry_failed);
    let options = args.run.as_deref().into_iter().fold(options, PlanOptions::with_run);
    Plan::new(config, &providers, earlier, &options).with_context(|| input::name(&args.config))
}

fn list(args: &Args, config: &Config, clients: &[Client]) -> Result<Exit> {
    if clients.is_empty() {
        terminal::warn(
            "no provider has a key, so these are the calls that a run would make with all of them",
        );
    }
    let earlier = args.answers.as_deref().filter(|path| path.exists()).map(read_answers).transpose()?;
    let plan = plan(args, config, clients, &earlier.unwrap_or_default())?;
    match args.output.format {
        ReportFormat::Text => args.output.write_text(&plan)?,
        ReportFormat::Json => args.output.write_json(&plan)?,
        ReportFormat::Html => {
            bail!("--dry-run lists the calls as text or JSON; only a report has an HTML form")
        }
    }
    Ok(Exit::Done)
}

fn ask(args: &Args, config: &Config, clients: &[Client], path: &Path) -> Result<Exit> {
    if clients.is_empty() {
        bail!("no provider has a key, so nothing was asked");
    }
    if path == Path::new("-") {
        bail!("a run appends to its answers and reads them back, so --answers must name a file");
    }
    let mut file = AnswersFile::open(path)?;
    warn_if_torn(path, file.answers());
    let plan = plan(args, config, clients, file.answers())?;
    terminal::note(agentready_report::plan_summary(&plan));
    let progress = terminal::progress("{bar:30} {pos}/{len} answers", Some(plan.calls().len() as u64));
    let keep = |answer| file.append(answer).inspect(|()| progress.inc(1));
    let asked = block_on(async { Ok(plan.ask(clients, keep).await?) });
    progress.finish_and_clear();
    asked?;

    let of_run = file.answers().as_slice().iter().filter(|answer| plan.includes(answer));
    let report = Report::new(config, &of_run.cloned().collect::<Vec<_>>());
    let (total, failed) = (report.rates().total(), report.rates().failed());
    if failed > 0 {
        terminal::warn(format!(
            "{failed} of {total} calls failed. Run the same command to try them again. Those that returned an \
             unusable answer were probably charged, and need --retry-failed."
        ));
    }
    args.output
        .show(&report)
        .with_context(|| format!("the answers are safe in {}, but there is no report", path.display()))?;
    Ok(Exit::gate(failed < total))
}
