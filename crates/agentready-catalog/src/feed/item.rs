//! One item of a feed, with typed values.

use std::time::SystemTime;

use agentready_checks::{Availability, Money};
use jiff::{SignedDuration, Timestamp};
use url::Url;

use super::address;
use super::finding::{Finding, shortened};

/// One product or variant of a feed. A value that is absent or could not be read surely is `None`, and
/// [`findings`](Self::findings) says why.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FeedItem {
    pub(super) line: u64,
    pub(super) id: Option<String>,
    pub(super) title: Option<String>,
    pub(super) link: Option<String>,
    pub(super) sku: Option<String>,
    pub(super) mpn: Option<String>,
    pub(super) gtins: Vec<String>,
    pub(super) group_id: Option<String>,
    /// It has a size, a colour or another option, whether or not it is in a group.
    pub(super) has_option: bool,
    /// How many like products it holds.
    pub(super) multipack: Option<u32>,
    pub(super) price: Option<Money>,
    pub(super) sale: Option<Box<Sale>>,
    pub(super) availability: Option<Availability>,
    /// From a platform's own list, whose "in stock" only means that the item can be ordered.
    pub(super) is_from_platform: bool,
    /// The format has a field `sale_price`, where others have the selling price beside the old one.
    pub(super) has_sale_field: bool,
    pub(super) is_damaged: bool,
    /// How many variations WooCommerce lists apart for this product.
    pub(super) variations: usize,
    pub(super) traits: Option<Traits>,
    pub(super) findings: Vec<Finding>,
}

/// What sets a variant apart in its group.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Traits {
    /// A bit for each of `Field::VARYING` that it has.
    pub fields: u8,
    /// A hash of their values.
    pub values: u64,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Sale {
    /// `None` when it could not be read.
    pub price: Option<Money>,
    pub start: Option<Moment>,
    pub end: Option<Moment>,
    /// Its dates or its price are invalid, so nobody can say whether it is on.
    pub is_doubtful: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Moment {
    pub time: Timestamp,
    /// Without a zone it counts as UTC, though the shop may mean its own.
    pub has_zone: bool,
}

impl Moment {
    /// Whether a shop could rightly show either price at `now`.
    fn is_near(self, now: Timestamp) -> bool {
        let margin =
            if self.has_zone { SignedDuration::from_mins(1) } else { SignedDuration::from_hours(14) };
        self.time.duration_since(now).abs() <= margin
    }
}

impl Sale {
    pub fn is_on(&self, now: Timestamp) -> bool {
        self.start.is_none_or(|start| start.time <= now) && self.end.is_none_or(|end| now <= end.time)
    }

    /// Whether the regular price and the sale price could each be the one in force.
    pub fn is_undecided(&self, now: Timestamp) -> bool {
        self.is_doubtful || self.start.into_iter().chain(self.end).any(|moment| moment.is_near(now))
    }
}

pub(super) fn timestamp(time: SystemTime) -> Timestamp {
    Timestamp::try_from(time).unwrap_or(Timestamp::MAX)
}

impl FeedItem {
    /// The line on which it starts, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// Its id. In a platform's list, the platform's number for the product or variant.
    pub fn id(&self) -> Option<&str> {
        self.id.as_deref()
    }

    /// Its name.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// Its page. That is only a path for Shopify's list, unless the options name the site.
    pub fn link(&self) -> Option<&str> {
        self.link.as_deref()
    }

    /// The shop's own code, where the format has one beside the id.
    pub fn sku(&self) -> Option<&str> {
        self.sku.as_deref()
    }

    /// The digits of each GTIN whose check digit is right.
    pub fn gtins(&self) -> &[String] {
        &self.gtins
    }

    /// What it shares with the other variants of its product.
    pub fn group_id(&self) -> Option<&str> {
        self.group_id.as_deref()
    }

    /// The regular price.
    pub fn price(&self) -> Option<&Money> {
        self.price.as_ref()
    }

    /// The sale price, whether or not the sale is on.
    pub fn sale_price(&self) -> Option<&Money> {
        self.sale.as_ref()?.price.as_ref()
    }

    /// What a buyer pays at that time: the sale price while the sale is on, and otherwise the regular one.
    pub fn price_at(&self, time: SystemTime) -> Option<&Money> {
        match &self.sale {
            Some(sale) if sale.is_on(timestamp(time)) => sale.price.as_ref(),
            _ => self.price(),
        }
    }

    /// Whether it can be bought.
    pub fn availability(&self) -> Option<Availability> {
        self.availability
    }

    /// What is wrong with this item alone. A [`FeedCheck`](super::FeedCheck) adds duplicate ids and groups.
    pub fn findings(&self) -> &[Finding] {
        &self.findings
    }

    /// The page to read for it. A platform's variants are all on their product's page.
    pub(super) fn page(&self) -> Option<Url> {
        if self.is_from_platform { address::product_of(self.link()?) } else { address::page_of(self.link()?) }
    }

    /// Names this item in a finding.
    pub(super) fn about(&self, mut finding: Finding) -> Finding {
        finding.item = self.id().map(shortened);
        finding.title = self.title().map(shortened);
        finding.url = self.link().map(Into::into);
        finding.line = finding.line.or(Some(self.line));
        finding
    }
}
