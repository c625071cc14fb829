use std::path::PathBuf;
use std::time::Duration;

use agentglass_scan::{Api, Client, Provider, ScanOptions, Scanner, Sector};
use anyhow::Result;

use super::store::StoreArg;
use crate::commands::{Exit, block_on};
use crate::output::{Format, Output};
use crate::terminal;

const MODEL: &str = "Stage 2 (sends the page's text to a model)";

#[derive(clap::Args)]
#[command(after_help = "A challenge, or a page that does not load, gets no score and exits 1.")]
pub struct Args {
    /// The page to scan
    url: String,
    /// The kind of site. It sets the task: reach checkout, the booking form or the contact form
    #[arg(long, ignore_case = true, value_parser = crate::commands::sector_parser())]
    sector: Option<Sector>,
    /// Scan again even if the store has this scan from the last 24 hours
    #[arg(long)]
    fresh: bool,
    /// Do not let the simulator try the task
    #[arg(long)]
    no_simulation: bool,
    /// Do not write and try patches
    #[arg(long)]
    no_patches: bool,
    /// How long one load of the page may take
    #[arg(long, value_name = "SECONDS", default_value_t = 30, value_parser = clap::value_parser!(u64).range(1..=600))]
    timeout: u64,
    /// The Chrome or Chromium to start [default: $AGENTREADY_CHROME, then the one on PATH]
    #[arg(long, value_name = "PATH")]
    chrome: Option<PathBuf>,
    /// Keep the browser from reaching any host but this machine
    #[arg(long, env = "AGENTREADY_LOOPBACK_ONLY", value_parser = clap::builder::FalseyValueParser::new())]
    loopback_only: bool,
    #[command(flatten)]
    store: StoreArg,
    #[command(flatten)]
    output: Output,
    /// openai, anthropic, gemini, perplexity or compatible. The key comes from the provider's usual variable
    #[arg(long, help_heading = MODEL)]
    provider: Option<Api>,
    /// The model [default: the provider's]
    #[arg(long, requires = "provider", help_heading = MODEL)]
    model: Option<String>,
    /// Another model of that provider, to argue against the first one's findings
    #[arg(long, value_name = "MODEL", requires = "provider", help_heading = MODEL)]
    verifier_model: Option<String>,
    /// Where the provider's API is, such as http://localhost:11434/v1
    #[arg(long, value_name = "URL", requires = "provider", help_heading = MODEL)]
    base_url: Option<String>,
    /// The environment variable that holds the key
    #[arg(long, value_name = "NAME", requires = "provider", help_heading = MODEL)]
    key_variable: Option<String>,
}

impl Args {
    fn options(&self) -> Result<ScanOptions> {
        let mut options = ScanOptions::default()
            .with_fresh(self.fresh)
            .with_simulation(!self.no_simulation)
            .with_patches(!self.no_patches)
            .with_timeout(Duration::from_secs(self.timeout))
            .with_loopback_only(self.loopback_only);
        options = self.sector.into_iter().fold(options, ScanOptions::with_sector);
        options = self.chrome.iter().fold(options, ScanOptions::with_executable);
        if let Some(api) = self.provider {
            options = options.with_model(self.client(api, self.model.as_deref())?);
            if let Some(verifier) = &self.verifier_model {
                options = options.with_verifier(self.client(api, Some(verifier))?);
            }
        }
        Ok(options)
    }

    fn client(&self, api: Api, model: Option<&str>) -> Result<Client> {
        let provider = model.into_iter().fold(Provider::new(api), Provider::with_model);
        let provider = self.base_url.as_deref().into_iter().fold(provider, Provider::with_base_url);
        let provider = self.key_variable.as_deref().into_iter().fold(provider, Provider::with_key_variable);
        Ok(Client::from_env(&provider)?)
    }
}

pub fn run(args: &Args) -> Result<Exit> {
    let options = args.options()?;
    let store = args.store.open_or_create()?;
    let progress = terminal::progress("{spinner} Scanning ({elapsed})", None);
    let report = block_on(async { Ok(Scanner::new(store, options).scan(&args.url).await?) });
    progress.finish_and_clear();
    let report = report?;
    match args.output.format {
        Format::Json => {
            report.notes().iter().for_each(terminal::note);
            args.output.write_json(&report)?;
        }
        Format::Text => args.output.write_text(&report)?,
    }
    Ok(Exit::gate(report.score().is_some()))
}
