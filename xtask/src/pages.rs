//! The saved pages of the public data sets, each with what is known to be true of it.

use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, SystemTime};

use agentready_checks::{PageOptions, ParsedPage, Price, Response, Role};
use anyhow::{Context, Result};
use flate2::read::MultiGzDecoder;
use rust_decimal::Decimal;
use serde_json::Value;

/// The first day of 2026, so that no offer expires between two runs.
pub static NOW: LazyLock<SystemTime> =
    LazyLock::new(|| SystemTime::UNIX_EPOCH + Duration::from_secs(1_767_225_600));

pub const SHOPS: [&str; 3] = ["woocommerce", "opencart", "zencart"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Set {
    Zyte,
    Fathom,
    Mixed,
    Wcxb,
    Shops,
}

pub struct SavedPage {
    pub set: Set,
    pub name: String,
    /// The same for all pages of one shop, in whatever country and data set.
    pub shop: String,
    pub html: Vec<u8>,
    /// As if a scan had sampled it for a product page, which is the hardest case for any other page.
    pub options: PageOptions,
    pub truth: Truth,
}

/// What a page's label says. `None` is unknown, and an empty list says that the page has no such value.
pub struct Truth {
    pub is_product: bool,
    pub is_empty_shell: bool,
    pub prices: Option<Vec<Decimal>>,
    /// An ISO 4217 code.
    pub currency: Option<String>,
    pub skus: Option<Vec<String>>,
    pub is_sold_out: Option<bool>,
}

impl SavedPage {
    /// Reads this page, or a changed copy of it. `None` when it is no content, as an empty shell may be.
    pub fn parse(&self, html: Vec<u8>) -> Option<ParsedPage> {
        ParsedPage::new(&Response::new(200, html), &self.options).ok()
    }
}

impl Truth {
    fn of(set: Set, label: &Value) -> Self {
        let texts = |field: &str| -> Vec<String> {
            let values = label[field].as_array().map_or(std::slice::from_ref(&label[field]), Vec::as_slice);
            values.iter().filter_map(Value::as_str).map(str::to_owned).collect()
        };
        let prices = match set {
            Set::Wcxb => None,
            // The label is the text of the price element, and its first amount is the price.
            Set::Fathom => Some(Vec::from_iter(
                label["price_text"].as_str().and_then(Price::parse).map(|price| price.amount()),
            )),
            _ => Some(texts("price")),
        };
        Self {
            is_product: set != Set::Wcxb || label["page_type"] == "product",
            is_empty_shell: label["empty_shell"] == true,
            prices: prices.map(|prices| prices.iter().filter_map(|price| price.parse().ok()).collect()),
            currency: label["currency"].as_str().map(str::to_owned),
            skus: matches!(set, Set::Zyte | Set::Shops).then(|| texts("sku")),
            is_sold_out: texts("availability")
                .first()
                .map(|state| ["OutOfStock", "out_of_stock"].contains(&state.as_str())),
        }
    }
}

pub fn read_pages() -> Result<Vec<SavedPage>> {
    let folders = [
        (Set::Zyte, "products-zyte"),
        (Set::Fathom, "products-fathom"),
        (Set::Mixed, "products-mixed"),
        (Set::Wcxb, "pages-wcxb"),
    ];
    let mut pages = Vec::new();
    for (set, folder) in folders {
        for label in read_rows(&format!("{folder}/labels.jsonl"))? {
            let file = label["file"].as_str().context("a label names no file")?;
            let name = format!("{folder}/{file}");
            let shop = shop_of(label["url"].as_str(), file);
            pages.push(saved_page(set, read_file(&name)?, name, shop, &label)?);
        }
    }
    for shop in SHOPS {
        let responses = read_shop(shop)?;
        for label in read_rows(&format!("shops/{shop}.products.jsonl"))? {
            let url = label["url"].as_str().context("a product has no address")?;
            let response = responses.get(url).with_context(|| format!("{shop} lacks {url}"))?;
            pages.push(saved_page(
                Set::Shops,
                response.body().to_vec(),
                url.to_owned(),
                shop.to_owned(),
                &label,
            )?);
        }
    }
    Ok(pages)
}

/// What each address of one of the [`SHOPS`] answered.
pub fn read_shop(shop: &str) -> Result<HashMap<String, Response>> {
    let mut responses = HashMap::new();
    agentready_catalog::read_archive(Cursor::new(read_file(&format!("shops/{shop}.warc.gz"))?), |capture| {
        let answer =
            capture.ok().and_then(|capture| Some((capture.url().to_owned(), capture.into_response().ok()?)));
        responses.extend(answer);
    })?;
    Ok(responses)
}

fn saved_page(set: Set, html: Vec<u8>, name: String, shop: String, label: &Value) -> Result<SavedPage> {
    Ok(SavedPage {
        set,
        name,
        shop,
        html,
        options: options_of(label)?.with_role(Role::Product),
        truth: Truth::of(set, label),
    })
}

/// `amazon` for amazon.com and amazon.co.uk alike. A page without an address has its shop's name as its file's.
fn shop_of(url: Option<&str>, file: &str) -> String {
    let domain = url.and_then(|url| psl::domain_str(url.split('/').nth(2)?));
    let name = domain.unwrap_or(file.trim_start_matches("html/")).split('.').next().unwrap_or_default();
    name.trim_end_matches(|last: char| last.is_ascii_digit() || last == '_').to_lowercase()
}

pub fn options_of(label: &Value) -> Result<PageOptions> {
    Ok(match label["url"].as_str() {
        Some(url) => PageOptions::default().with_url(url)?,
        None => PageOptions::default(),
    })
}

/// A file of `$AGENTREADY_DATA`, or of `../shared/data` beside the checkout, decompressed when it is gzip.
pub fn read_file(name: &str) -> Result<Vec<u8>> {
    let beside = || Path::new(env!("CARGO_MANIFEST_DIR")).join("../../shared/data");
    let path = std::env::var_os("AGENTREADY_DATA").map_or_else(beside, PathBuf::from).join(name);
    let bytes = std::fs::read(&path).with_context(|| {
        format!("cannot read {}: set AGENTREADY_DATA to the test data folder", path.display())
    })?;
    if !bytes.starts_with(&[0x1f, 0x8b]) {
        return Ok(bytes);
    }
    let mut plain = Vec::new();
    MultiGzDecoder::new(&bytes[..])
        .read_to_end(&mut plain)
        .with_context(|| format!("{name} is broken gzip"))?;
    Ok(plain)
}

pub fn read_rows(name: &str) -> Result<Vec<Value>> {
    let rows: Result<_, _> = serde_json::Deserializer::from_slice(&read_file(name)?).into_iter().collect();
    rows.with_context(|| format!("{name} is not JSON Lines"))
}

/// `work` on each item, on every core, with the results in the items' order.
pub fn in_parallel<'a, T: Sync, R: Send>(items: &'a [T], work: impl Fn(&'a T) -> R + Sync) -> Vec<R> {
    let next = AtomicUsize::new(0);
    let take = || {
        let index = next.fetch_add(1, Ordering::Relaxed);
        Some((index, work(items.get(index)?)))
    };
    let mut results: Vec<_> = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().map_or(1, NonZero::get);
        let workers: Vec<_> =
            (0..cores).map(|_| scope.spawn(|| Vec::from_iter(std::iter::from_fn(take)))).collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    results.sort_by_key(|(index, _)| *index);
    results.into_iter().map(|(_, result)| result).collect()
}
