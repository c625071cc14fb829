//! The flags of every command that requests pages: their pace, where they may go, and a staging site's login.

use std::path::PathBuf;
use std::time::Duration;

use agentready_fetch::{FetchOptions, Fetcher, Target};
use anyhow::{Context, Result};

use crate::commands::keys;

#[derive(Clone, Debug, Default, clap::Args)]
pub struct FetchArgs {
    /// The least time between two requests to one host, in milliseconds
    #[arg(long, value_name = "MS")]
    pub delay: Option<u32>,
    /// The longest wait for one response, in seconds
    #[arg(long, value_name = "SECONDS", value_parser = clap::value_parser!(u32).range(1..))]
    timeout: Option<u32>,
    /// Read pages that robots.txt closes to agentready; only for a site of your own
    #[arg(long)]
    pub ignore_robots: bool,
    /// Refuse every local or private address, even the one named; for addresses that others chose
    #[arg(long)]
    public_only: bool,
    /// Send this header to the site's own origin only (repeatable); never saved
    #[arg(long, value_name = "NAME: VALUE")]
    header: Vec<String>,
    /// Log in to the site's own origin only; never saved. AGENTREADY_BASIC_AUTH does the same
    #[arg(long, value_name = "USER:PASSWORD")]
    basic_auth: Option<String>,
    /// Sign every request with this key from `keys new` (Web Bot Auth)
    #[arg(long, value_name = "FILE")]
    sign_key: Option<PathBuf>,
}

impl FetchArgs {
    pub fn options(&self) -> Result<FetchOptions> {
        let mut options = FetchOptions::default().with_public_only(self.public_only);
        if let Some(delay) = self.delay {
            options = options.with_delay(Duration::from_millis(delay.into()));
        }
        if let Some(timeout) = self.timeout {
            options = options.with_timeout(Duration::from_secs(timeout.into()));
        }
        if let Some(path) = &self.sign_key {
            options = options.with_signing_key(keys::read_key(path).context("--sign-key")?);
        }
        Ok(options)
    }

    pub fn fetcher(&self) -> Result<Fetcher> {
        self.options().map(Fetcher::new)
    }

    /// The address that the user named, with the headers and the login for its origin.
    pub fn target(&self, address: &str) -> Result<Target> {
        // The messages leave the values out, because CI logs are often public.
        let mut target = Target::new(address)?;
        for header in &self.header {
            let (name, value) = header.split_once(':').context("--header takes the form \"Name: value\"")?;
            target = target.with_header(name, value)?;
        }
        if let Some(login) = self.login() {
            let (user, password) =
                login.split_once(':').context("basic auth takes the form USER:PASSWORD")?;
            target = target.with_basic_auth(user, password);
        }
        Ok(target)
    }

    /// The login of `--basic-auth`, or else of the environment.
    pub fn login(&self) -> Option<String> {
        let from_environment =
            || std::env::var("AGENTREADY_BASIC_AUTH").ok().filter(|login| !login.is_empty());
        self.basic_auth.clone().or_else(from_environment)
    }
}
