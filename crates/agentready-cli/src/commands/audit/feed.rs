//! `audit --feed`: checks a product feed against the pages that the audit reads.

use std::path::PathBuf;
use std::time::SystemTime;

use agentready_catalog::Audit;
use agentready_catalog::feed::{FeedCheck, FeedOptions, FeedReport};
use agentready_fetch::Target;
use anyhow::{Context, Result};

use crate::commands::feed;
use crate::fetching::FetchArgs;
use crate::input;

#[derive(clap::Args)]
pub struct FeedArgs {
    /// Also check this product feed against the pages, and name the products that it leaves out
    #[arg(long, value_name = "FILE|URL")]
    feed: Option<PathBuf>,
    /// Exit with status 1 if the feed has more findings
    #[arg(long, value_name = "N", requires = "feed")]
    max_findings: Option<u64>,
}

impl FeedArgs {
    /// Reads the feed. An address is looked for in the archives among `files` before it is requested.
    pub fn read(
        &self,
        files: &[PathBuf],
        site: Option<&Target>,
        fetch: &FetchArgs,
    ) -> Result<Option<FeedCheck>> {
        let Some(source) = &self.feed else { return Ok(None) };
        let read = |archives: &mut [_]| {
            let mut check = FeedCheck::new(FeedOptions::default().with_ignore_robots(fetch.ignore_robots));
            feed::read(&mut check, source, archives, site, fetch)?;
            site.inspect(|site| check.rewrite_links(|link| site.rewritten(link)));
            anyhow::Ok(Some(check))
        };
        let held: Vec<_> =
            files.iter().filter(|file| file.is_file() && input::address(source).is_some()).cloned().collect();
        match read(&mut feed::open_archives(&held)?) {
            Err(_) if !held.is_empty() => read(&mut []),
            outcome => outcome,
        }
        .context("cannot read --feed")
    }

    pub fn failed_gate(&self, report: Option<&FeedReport>) -> Option<String> {
        feed::failed_gate(report?, self.max_findings)
    }
}

/// Compares the feed with the audit's pages. Those that a crawl of `site` did not come upon are requested.
pub fn finish(
    mut check: FeedCheck,
    audit: &Audit,
    site: Option<Target>,
    fetch: &FetchArgs,
) -> Result<FeedReport> {
    check.read_audit(audit, SystemTime::now());
    if site.is_some() {
        feed::fetch_pages(&mut check, site, fetch)?;
    }
    check.finish(SystemTime::now()).context("cannot check --feed")
}
