//! Loads what a log is joined with: the site's robots.txt, and the products of its audit.

use std::io::{BufRead, BufReader, Read};
use std::path::Path;

use agentready_logs::{Classifier, Products, RobotsRules};
use anyhow::{Context, Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::commands::robots;
use crate::input;

const MAX_LINE_BYTES: u64 = 16 << 20;

/// `source` is a file or an address.
pub fn robots(source: &str, classifier: &Classifier) -> Result<RobotsRules> {
    let (robots, file) = robots::load(source)?;
    ensure!(!file.trim_ascii_start().starts_with(b"<"), "it is a web page, not a robots.txt");
    ensure!(
        !robots.is_other_text(),
        "{source} is not a robots.txt: it has no line such as User-agent or Disallow"
    );
    let matcher = robots.matcher(classifier.bots().iter().map(|bot| bot.name()));
    let rules = RobotsRules::new(file, move |bot, target| matcher.allows(bot, target));
    // Its own address and its sitemaps show which of a log's hosts the file belongs to.
    let addresses = robots.sitemaps().iter().map(String::as_str).chain([source]);
    Ok(addresses.filter(|address| address.contains("://")).fold(rules, RobotsRules::with_host))
}

pub fn products(path: &Path) -> Result<Products> {
    let decoded = DecodeReaderBytesBuilder::new().strip_bom(true).build(input::open(path)?);
    let (mut lines, mut line, mut products) =
        (BufReader::with_capacity(1 << 16, decoded), Vec::new(), Products::new());
    for number in 1_u64.. {
        let place = || format!("{}, line {number}", input::name(path));
        line.clear();
        let length = lines.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut line).with_context(place)?;
        if length == 0 {
            break;
        }
        ensure!((length as u64) < MAX_LINE_BYTES, "{} is longer than the limit of 16 MiB", place());
        agentready_text::ensure_text(&line).with_context(place)?;
        let text = str::from_utf8(&line).map_or_else(|_| String::from_utf8_lossy(&line), Into::into);
        products.add_audit_line(&text).with_context(place)?;
    }
    ensure!(
        !products.is_empty(),
        "{} lists no product: give the file that `audit --pages` writes",
        input::name(path)
    );
    Ok(products)
}
