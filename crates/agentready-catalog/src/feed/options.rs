//! What is known about a feed beside its content.

use agentready_checks::parse_address;
use url::Url;

use super::Destination;
use super::validate::minor_digits;
use crate::{Error, ErrorKind};

/// Settings of a [`FeedReader`](super::FeedReader) or a [`FeedCheck`](super::FeedCheck).
#[derive(Clone, Debug)]
#[must_use]
pub struct FeedOptions {
    pub(super) destination: Option<Destination>,
    pub(super) site: Option<Url>,
    pub(super) currency: Option<String>,
    pub(super) max_items: u64,
    pub(super) max_listed: usize,
    pub(super) compares_pages: bool,
    pub(super) ignores_robots: bool,
}

impl Default for FeedOptions {
    fn default() -> Self {
        Self {
            destination: None,
            site: None,
            currency: None,
            max_items: u64::MAX,
            max_listed: 50_000,
            compares_pages: true,
            ignores_robots: false,
        }
    }
}

impl FeedOptions {
    /// Says who is sent the feed, such as OpenAI for a table with Google's columns.
    pub fn with_destination(self, destination: Destination) -> Self {
        Self { destination: Some(destination), ..self }
    }

    /// Sets the shop's address, which Shopify's list leaves out of its links.
    pub fn with_site(self, address: &str) -> Result<Self, Error> {
        let site = parse_address(address).map_err(|cause| invalid(cause.to_string()))?;
        Ok(Self { site: Some(site), ..self })
    }

    /// Sets the ISO 4217 currency of Shopify's list, which names none.
    pub fn with_currency(self, code: &str) -> Result<Self, Error> {
        match minor_digits(code) {
            Some(_) => Ok(Self { currency: Some(code.trim().to_ascii_uppercase()), ..self }),
            None => Err(invalid(format!("{code:?} is not an ISO 4217 currency code such as EUR"))),
        }
    }

    /// Makes a check stop after this many items.
    pub fn with_max_items(self, max_items: u64) -> Self {
        Self { max_items, ..self }
    }

    /// Sets how many findings a report lists, 50,000 by default. It counts them all, and past the limit it
    /// still lists the first 100 of each kind.
    pub fn with_max_listed(self, max_listed: usize) -> Self {
        Self { max_listed, ..self }
    }

    /// Makes a check want even the pages that robots.txt closes to `agentready`. Only for a site of your own.
    pub fn with_ignore_robots(self, ignores_robots: bool) -> Self {
        Self { ignores_robots, ..self }
    }

    /// Makes a check validate only. It then keeps no item.
    pub fn without_pages(self) -> Self {
        Self { compares_pages: false, ..self }
    }
}

fn invalid(message: String) -> Error {
    Error::new(ErrorKind::InvalidOption, message)
}
