//! `feed`: validates a product feed and compares each item with its page.

use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use agentready_catalog::feed::{Destination, FeedCheck, FeedOptions, FeedReport, Obstacle};
use agentready_fetch::Target;
use agentready_report::{ToCsv, plain};
use anyhow::{Context, Result, ensure};

use super::{Exit, block_on};
use crate::fetching::FetchArgs;
use crate::output::HtmlOutput;
use crate::{input, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The feed's file or address, - for standard input, or the address of a Shopify or WooCommerce shop
    #[arg(value_name = "FILE|URL", required = true)]
    feed: Vec<PathBuf>,
    /// Take the pages from this WARC, WACZ or HAR file, and make no request (repeatable)
    #[arg(long, value_name = "FILE")]
    archive: Vec<PathBuf>,
    /// Validate only, and read no product page
    #[arg(long)]
    no_pages: bool,
    /// Stop after this many items
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    max_items: Option<u64>,
    /// Exit with status 1 if there are more findings, or if most pages could not be read
    #[arg(long, value_name = "N")]
    max_findings: Option<u64>,
    /// List this many findings in JSON and CSV; all are counted [default: 50000]
    #[arg(long, value_name = "N")]
    max_listed: Option<usize>,
    /// Whose rules apply, where the format leaves that open
    #[arg(long, value_enum, ignore_case = true)]
    destination: Option<Receiver>,
    /// The shop's address: for a saved products.json, a private host, or where --header and --basic-auth go
    #[arg(long, value_name = "URL")]
    site: Option<String>,
    /// The currency of Shopify's products.json, which names none
    #[arg(long, value_name = "CODE")]
    currency: Option<String>,
    #[command(flatten)]
    fetch: FetchArgs,
    #[command(flatten)]
    output: HtmlOutput<Format>,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Receiver {
    Google,
    Openai,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    Text,
    Json,
    Csv,
    Html,
}

pub fn run(args: Args) -> Result<Exit> {
    let mut archives = open_archives(&args.archive)?;
    let mut check = FeedCheck::new(args.options()?);
    let mut site = args.site.as_deref().map(|site| args.fetch.target(site)).transpose()?;
    for feed in &args.feed {
        let target = read(&mut check, feed, &mut archives, site.as_ref(), &args.fetch)?;
        site = site.or(target);
    }
    if !args.no_pages {
        if archives.is_empty() {
            fetch_pages(&mut check, site, &args.fetch)?;
        } else {
            check.read_pages_from(&mut archives, SystemTime::now()).context("cannot read --archive")?;
        }
    }
    let report = check.finish(SystemTime::now())?;
    match args.output.format {
        Format::Text => args.output.write_text(&report),
        Format::Json => args.output.write_json(&report),
        Format::Csv => args.output.write(&report.to_csv()),
        Format::Html => args.output.write_html(&report),
    }?;
    if args.output.format == Format::Csv && report.total_findings() > report.findings().len() as u64 {
        let (listed, total) = (report.findings().len(), report.total_findings());
        terminal::warn(format!("{listed} of {total} findings are listed; --max-listed sets how many"));
    }
    let failure = failed_gate(&report, args.max_findings);
    failure.iter().for_each(terminal::note);
    Ok(Exit::gate(failure.is_none()))
}

/// A gate passes only on what was measured, so it also fails when the pages were wanted and not compared.
pub fn failed_gate(report: &FeedReport, max_findings: Option<u64>) -> Option<String> {
    let (most, total, items) = (max_findings?, report.total_findings(), report.items());
    let items_with = |reasons: &[Obstacle]| -> u64 {
        let kinds = report.not_compared_counts().iter();
        kinds.filter(|kind| reasons.contains(&kind.reason)).map(|kind| kind.count).sum()
    };
    let unread = items_with(&[
        Obstacle::PageUnreadable,
        Obstacle::RateLimit,
        Obstacle::RobotsTxt,
        Obstacle::NotFetched,
    ]);
    if total > most {
        Some(format!("Findings in the feed: {total}. --max-findings allows {most}."))
    } else if 2 * unread > items.total {
        Some(format!(
            "The pages of {unread} of {} items were not read, so the gate cannot pass.",
            items.total
        ))
    } else if items.compared == 0 && items_with(&[Obstacle::PagesNotRead]) == 0 {
        Some("No item could be compared with its page, so the gate cannot pass.".to_owned())
    } else {
        None
    }
}

pub fn open_archives(paths: &[PathBuf]) -> Result<Vec<BufReader<File>>> {
    let open = |path: &PathBuf| File::open(path).with_context(|| format!("cannot read {}", path.display()));
    paths.iter().map(|path| open(path).map(BufReader::new)).collect()
}

/// Reads one file or address of the feed into `check`, and gives the target if it was an address.
pub fn read(
    check: &mut FeedCheck,
    feed: &Path,
    archives: &mut [BufReader<File>],
    site: Option<&Target>,
    fetch: &FetchArgs,
) -> Result<Option<Target>> {
    let Some(address) = input::address(feed) else {
        ensure!(!feed.is_dir(), "{} is a folder: name the feed's file", feed.display());
        check.read(&input::name(feed), input::open(feed)?).with_context(|| input::name(feed))?;
        return Ok(None);
    };
    // A feed is often on a third party's host, which must not get the site's login.
    let plain = Target::new(address)?;
    let origin = |target: &Target| url::Url::parse(target.url()).map(|url| url.origin());
    let is_elsewhere = site.is_some_and(|site| origin(site) != origin(&plain));
    let target = if is_elsewhere { plain } else { fetch.target(address)? };
    if archives.is_empty() {
        let bar = terminal::progress("{spinner} reading the feed", None);
        let read = block_on(async { Ok(fetch.fetcher()?.read_feed(check, &target).await?) });
        bar.finish_and_clear();
        read?;
    } else {
        check.read_feed_from(archives, target.url())?;
    }
    Ok(Some(target))
}

/// Requests the pages that `check` still wants.
pub fn fetch_pages(check: &mut FeedCheck, site: Option<Target>, fetch: &FetchArgs) -> Result<()> {
    ensure!(
        site.is_some() || check.first_link().is_none_or(|link| !link.starts_with('/')),
        "Shopify's products.json has no links: give the shop's address with --site, or validate with --no-pages"
    );
    // A file's links could lead anywhere, so a login goes only to a site that the user named.
    if site.is_none() && fetch.target("shop.invalid")?.has_credentials() {
        terminal::warn("the login and the headers are not sent, because --site does not say to which host");
    }
    let bar = terminal::progress("{spinner} {pos} pages  {wide_msg}", None);
    let fetched = block_on(async {
        let show = |progress: &agentready_fetch::Progress| {
            bar.set_position(progress.done() as u64);
            bar.set_message(plain(progress.url()));
        };
        fetch.fetcher()?.read_feed_pages(check, site.as_ref(), show).await;
        Ok(())
    });
    bar.finish_and_clear();
    fetched
}

impl Args {
    fn options(&self) -> Result<FeedOptions> {
        let mut options = FeedOptions::default().with_ignore_robots(self.fetch.ignore_robots);
        options = self.max_items.into_iter().fold(options, FeedOptions::with_max_items);
        options = self.max_listed.into_iter().fold(options, FeedOptions::with_max_listed);
        options = match self.destination {
            Some(Receiver::Google) => options.with_destination(Destination::Google),
            Some(Receiver::Openai) => options.with_destination(Destination::Openai),
            None => options,
        };
        options = self.site.as_deref().into_iter().try_fold(options, FeedOptions::with_site)?;
        options = self.currency.as_deref().into_iter().try_fold(options, FeedOptions::with_currency)?;
        Ok(if self.no_pages { options.without_pages() } else { options })
    }
}
