//! A site's products, and which of them a page of the log is.

use std::borrow::Cow;

use foldhash::HashMap;
use serde::Deserialize;

use super::site_of;
use crate::classify::page_path;
use crate::{Error, ErrorKind, text};

/// The products of a site, as an audit found them.
///
/// ```
/// use agentready_logs::{Counter, LogOptions, Products, Request};
///
/// let mut products = Products::new();
/// products.add("https://shop.example/tea", Some("Tea"), ["store.price_match"]);
/// products.add_audit_line(r#"{"url": "https://shop.example/cups", "status": 200, "role": "product"}"#)?;
///
/// let options = LogOptions::default().with_products(products);
/// let mut counter = Counter::new(&options);
/// counter.record(&Request::new("GET", "/tea").with_user_agent("ChatGPT-User/1.0").with_response(200, 512));
/// let report = counter.take().report();
/// let products = report.products().expect("products were given");
/// assert_eq!((products.read_by_ai(), products.unread()), (Some(1), &["https://shop.example/cups".to_owned()][..]));
/// assert_eq!(products.mend_first()[0].faults(), ["store.price_match"]);
/// # Ok::<(), agentready_logs::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Products {
    pub(crate) all: Vec<Product>,
    /// The products of each path, as [`plain_path`] spells it.
    by_path: HashMap<Vec<u8>, AtPath>,
    has_queries: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct Product {
    pub url: String,
    pub name: Option<String>,
    pub faults: Vec<String>,
    pub site: Vec<u8>,
}

#[derive(Clone, Debug, Default)]
struct AtPath {
    /// The product that the path names by itself, on each site.
    plain: Vec<usize>,
    /// The products that a query names, as in `/index.php?product_id=7`, by their sorted parameters.
    by_query: HashMap<Vec<Vec<u8>>, Vec<usize>>,
    /// The sets of parameter names in `by_query`.
    name_sets: Vec<Vec<Vec<u8>>>,
}

/// The fields that are read of a line of `audit --pages`.
#[derive(Deserialize)]
struct AuditLine<'a> {
    url: String,
    /// Other addresses of the same page.
    #[serde(default)]
    aliases: Vec<String>,
    status: Option<u16>,
    role: Option<String>,
    product: Option<AuditProduct>,
    #[serde(borrow)]
    checks: Option<Vec<AuditCheck<'a>>>,
    /// The whole audit's findings on the product, which one page's checks cannot all show.
    #[serde(default)]
    faults: Vec<String>,
}

#[derive(Deserialize)]
struct AuditProduct {
    name: Option<String>,
}

#[derive(Deserialize)]
struct AuditCheck<'a> {
    #[serde(borrow)]
    id: Cow<'a, str>,
    #[serde(borrow)]
    status: Cow<'a, str>,
}

impl Products {
    /// No products.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a product, with the ids of the checks that its page does not pass. An address counts once.
    pub fn add(
        &mut self,
        url: &str,
        name: Option<&str>,
        faults: impl IntoIterator<Item = impl Into<String>>,
    ) {
        let site =
            if url.starts_with('/') { Vec::new() } else { site_of(text::host_of(url).as_bytes()).to_vec() };
        let faults = faults.into_iter().map(Into::into).collect();
        self.all.push(Product { url: url.into(), name: name.map(Into::into), faults, site });
        if !self.add_address(url, self.all.len() - 1) {
            self.all.pop();
        }
    }

    /// Makes an address name a product. Returns false if it names one of that site already.
    fn add_address(&mut self, url: &str, product: usize) -> bool {
        let target = text::split_url(url.as_bytes()).map_or(url.as_bytes(), |(_, target)| target);
        let at_path = self.by_path.entry(plain_path(page_path(target)).into_owned()).or_default();
        if at_path.plain.contains(&product) {
            return false;
        }
        let parameters = parameters(target);
        let names: Vec<_> = parameters.iter().map(|parameter| name_of(parameter).to_vec()).collect();
        let known = if names.is_empty() {
            &mut at_path.plain
        } else {
            at_path.by_query.entry(parameters).or_default()
        };
        if known.iter().any(|at| self.all[*at].site == self.all[product].site) {
            return false;
        }
        known.push(product);
        if !names.is_empty() && !at_path.name_sets.contains(&names) {
            at_path.name_sets.push(names);
            self.has_queries = true;
        }
        true
    }

    /// Reads one line of `agentready audit --pages`. Blank lines and other pages than products add nothing.
    pub fn add_audit_line(&mut self, line: &str) -> Result<(), Error> {
        if line.trim().is_empty() {
            return Ok(());
        }
        let line: AuditLine<'_> = serde_json::from_str(line).map_err(|error| {
            Error::new(ErrorKind::InvalidOption, format!("not a line that `audit --pages` writes: {error}"))
        })?;
        // A product that gave the audit an error may still be read by bots.
        let exists = !matches!(line.status, Some(300..400 | 404 | 410));
        if line.product.is_some() || (exists && line.role.as_deref() == Some("product")) {
            let position = self.all.len();
            let mut faults = line.faults;
            for check in line.checks.unwrap_or_default() {
                if matches!(&*check.status, "failed" | "partly_passed")
                    && !faults.iter().any(|id| *id == check.id)
                {
                    faults.push(check.id.into());
                }
            }
            self.add(&line.url, line.product.and_then(|product| product.name).as_deref(), faults);
            // Those without a query go first, since they make one with a query on the same path needless.
            let (queried, plain): (Vec<_>, Vec<_>) =
                line.aliases.iter().partition(|alias| alias.contains('?'));
            if self.all.len() > position {
                for alias in plain.into_iter().chain(queried) {
                    self.add_address(alias, position);
                }
            }
        }
        Ok(())
    }

    /// How many there are.
    pub fn len(&self) -> usize {
        self.all.len()
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.all.is_empty()
    }

    /// The products that a path names by itself, and those on it that need a query to be told apart.
    pub(crate) fn at(
        &self,
        host: &[u8],
        path: &[u8],
    ) -> (impl Iterator<Item = usize>, impl Iterator<Item = usize>) {
        let path = plain_path(path);
        // Shopify serves each product under every collection too.
        let alias = || text::find(&path, b"/products/").filter(|_| text::contains(&path, b"/collections/"));
        let at_path = self.by_path.get(&*path).or_else(|| self.by_path.get(&path[alias()?..]));
        let plain = at_path.into_iter().flat_map(|at| &at.plain);
        let queried = at_path.into_iter().flat_map(|at| at.by_query.values().flatten());
        (
            plain.copied().filter(|at| self.is_on(*at, host)),
            queried.copied().filter(|at| self.is_on(*at, host)),
        )
    }

    /// The product that a request names by its query. Further parameters, such as a campaign's, do not matter.
    #[inline]
    pub(crate) fn named_by_query(&self, host: &[u8], target: &[u8]) -> Option<usize> {
        let at_path = self.has_queries.then(|| self.by_path.get(&*plain_path(page_path(target))))??;
        let sent = parameters(target);
        let matches = at_path.name_sets.iter().filter_map(|names| {
            let chosen = sent.iter().filter(|parameter| names.iter().any(|name| name == name_of(parameter)));
            let products = at_path.by_query.get(&chosen.cloned().collect::<Vec<_>>())?;
            Some((names.len(), *products.iter().find(|at| self.is_on(**at, host))?))
        });
        matches.max().map(|(_, product)| product)
    }

    fn is_on(&self, product: usize, host: &[u8]) -> bool {
        let site = &self.all[product].site;
        host.is_empty() || site.is_empty() || site == site_of(host)
    }
}

/// One spelling of a path: decoded, and without a final slash.
fn plain_path(path: &[u8]) -> Cow<'_, [u8]> {
    text::decode_hex_escapes(path.strip_suffix(b"/").unwrap_or(path).into(), b'%')
}

/// The `name=value` parts of a query, decoded and sorted.
fn parameters(target: &[u8]) -> Vec<Vec<u8>> {
    let query = text::split_once(target, b'?').map_or(&[][..], |(_, query)| query);
    let parts =
        text::split_at_first(query, b'#').0.split(|&byte| byte == b'&').filter(|part| !part.is_empty());
    let mut parameters: Vec<_> =
        parts.map(|part| text::decode_hex_escapes(part.into(), b'%').into_owned()).collect();
    parameters.sort();
    parameters
}

fn name_of(parameter: &[u8]) -> &[u8] {
    text::split_at_first(parameter, b'=').0
}
