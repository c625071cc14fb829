//! Evidence from responses that a crawler already holds.

use std::collections::BTreeSet;
use std::sync::Arc;
use std::time::SystemTime;

use agentready_model::Sector;
use jiff::Timestamp;
use url::Url;

use super::{Archive, Evidence, timestamp};
use crate::gather::plan::{self, Address, Kind, stable_hash};
use crate::gather::sample::{Sample, Slot};
use crate::http::Closed;
use crate::http::address::{named_page, parse_address};
use crate::read::Page;
use crate::{Error, Response, Role, Scan, ScanOptions, Secrets};

/// Builds [`Evidence`] from responses that a crawler already holds.
///
/// Give it what you have, in any order: the home page, product and policy pages, robots.txt, sitemaps and
/// redirects. It picks among them as a scan would. What a check needs and you do not hold is not verifiable.
///
/// It keeps five products, drawn evenly from all that it is given, and a few pages of each other kind, so its
/// memory does not grow with the site. To judge every product, use the `Audit` of `agentready-catalog`.
///
/// ```
/// use std::time::SystemTime;
/// use agentready_checks::{Evidence, Response};
/// use agentready_model::Sector;
///
/// let evidence = Evidence::builder("https://shop.example", SystemTime::now())?
///     .with_sector(Sector::Store)
///     .with_page("https://shop.example/robots.txt", Response::new(200, "User-agent: *\nAllow: /"))?
///     .with_page("/products/mug", Response::new(200, "<h1>Mug</h1>"))?
///     .build();
/// assert_eq!(evidence.sector(), Sector::Store);
/// assert!(evidence.response("https://shop.example/products/mug").is_some());
/// # Ok::<(), agentready_checks::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct EvidenceBuilder {
    url: Url,
    time: Timestamp,
    options: ScanOptions,
    secrets: Secrets,
    sample: Sample<Held>,
    /// A hash for each product that was given.
    products: BTreeSet<u64>,
}

#[derive(Clone, Debug)]
struct Held {
    url: Url,
    kind: Kind,
    response: Response,
    page: Option<Result<Arc<Page>, Closed>>,
}

impl EvidenceBuilder {
    pub(super) fn new(url: &str, time: SystemTime) -> Result<Self, Error> {
        let (options, sample, products) = Default::default();
        let named = parse_address(url)?;
        let secrets = Secrets::in_address(named.as_str());
        let url = parse_address(&secrets.hide(named.as_str()))?;
        Ok(Self { url, time: timestamp(time)?, options, secrets, sample, products })
    }

    /// Sets the sector, in place of detecting it.
    pub fn with_sector(self, sector: Sector) -> Self {
        Self { options: self.options.with_sector(sector), ..self }
    }

    /// Adds the response that `url` gave. Fails when `url` is neither a web address nor a path on the site.
    pub fn with_page(mut self, url: &str, response: Response) -> Result<Self, Error> {
        let is_absolute = Url::parse(url.trim()).is_ok_and(|url| url.has_host());
        let url = if is_absolute { parse_address(url)? } else { named_page(&self.url, url)? };
        let url = parse_address(&self.secrets.hide(url.as_str()))?;
        let response = response.into_storable().without_secrets(&self.secrets);
        let (kind, page) = plan::read_kind(&url, &response);
        if kind == Kind::Page(Role::Product) {
            self.products.insert(stable_hash(&Address(&url).product_key()));
        }
        self.sample.retain(|held| held.url != url);
        let Some(slot) = Slot::new(kind, &url, response.body().len()) else { return Ok(self) };
        let response = match kind {
            Kind::Signpost => Response::new(response.status(), "").with_headers(response.headers()),
            _ => response,
        };
        // Of a product's addresses, the shortest is kept.
        let is_shorter = |known: &Held| (url.as_str().len(), &url) < (known.url.as_str().len(), &known.url);
        if self.sample.get(&slot).is_none_or(is_shorter) {
            self.sample.insert(slot, Held { url, kind, response, page });
        }
        Ok(self)
    }

    /// The evidence, which keeps only the responses that the checks use.
    pub fn build(self) -> Evidence {
        let (mut archive, mut products) = (Archive::default(), Vec::new());
        for (_, Held { url, kind, response, page }) in self.sample.into_entries() {
            products.extend((kind == Kind::Page(Role::Product)).then(|| url.clone()));
            archive.insert_read(url, response, page);
        }
        let evidence = Scan::over_held(self.url, self.time, self.options, archive, &products).finish();
        Evidence {
            held_products: Some(self.products.len()).filter(|&count| count > products.len()),
            ..evidence
        }
    }
}
