//! Evidence from responses that a crawler already holds.

use std::time::SystemTime;

use agentready_model::Sector;
use jiff::Timestamp;
use url::Url;

use super::{Archive, Asker, Evidence, timestamp};
use crate::http::address::{named_page, parse_address};
use crate::{Error, Response, Scan, ScanOptions};

/// Builds [`Evidence`] from responses that a crawler already holds.
///
/// Give it what you have, in any order: the home page, product and policy pages, robots.txt, sitemaps and
/// redirects. It picks among them as a scan would. What a check needs and you do not hold is not verifiable.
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
    held: Archive,
}

impl EvidenceBuilder {
    pub(super) fn new(url: &str, time: SystemTime) -> Result<Self, Error> {
        let (options, held) = (ScanOptions::default(), Archive::default());
        Ok(Self { url: parse_address(url)?, time: timestamp(time)?, options, held })
    }

    /// Sets the sector, in place of detecting it.
    pub fn with_sector(self, sector: Sector) -> Self {
        Self { options: self.options.with_sector(sector), ..self }
    }

    /// Adds the response that `url` gave. Fails when `url` is neither a web address nor a path on the site.
    pub fn with_page(mut self, url: &str, response: Response) -> Result<Self, Error> {
        let is_absolute = Url::parse(url.trim()).is_ok_and(|url| url.has_host());
        let url = if is_absolute { parse_address(url)? } else { named_page(&self.url, url)? };
        self.held.insert(url, Asker::Scanner, Ok(response.into_storable()));
        Ok(self)
    }

    /// The evidence, which keeps only the responses that the checks use.
    pub fn build(self) -> Evidence {
        Scan::over_held(self.url, self.time, self.options, self.held).finish()
    }
}
