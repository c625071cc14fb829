//! Why an item was not compared.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Why an item was not compared with its page.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Obstacle {
    /// Only validation was asked for.
    PagesNotRead,
    /// The item is broken, or has no price that can be read surely.
    InvalidItem,
    /// The item has no full link.
    NoLink,
    /// The link is dead.
    PageMissing,
    /// The page is not among those that were given.
    NotFetched,
    /// robots.txt closes the page to this tool.
    RobotsTxt,
    /// The site asked for fewer requests.
    RateLimit,
    /// The request failed, or a refusal, a challenge or a part of the page came back.
    PageUnreadable,
    /// Nothing confirms that the page sells one product.
    NotAProductPage,
    /// The link redirects to a product that may be another.
    OtherProduct,
    /// The page may be that of another country, with prices in its currency.
    OtherMarket,
    /// No SKU, link or GTIN ties the item to one variant on the page.
    VariantUnclear,
    /// The page's price could not be read surely.
    PriceUnclear,
    /// The page has several prices, such as with and without tax, and the feed may give one of them.
    SeveralPrices,
}

impl Obstacle {
    /// The word that JSON uses.
    pub fn as_str(self) -> &'static str {
        self.words().0
    }

    /// What it means, and what to do about it.
    pub fn message(self) -> &'static str {
        self.words().1
    }

    fn words(self) -> (&'static str, &'static str) {
        match self {
            Self::PagesNotRead => ("pages_not_read", "Only validation was asked for."),
            Self::InvalidItem => {
                ("invalid_item", "The item is broken, or has no price that can be read surely.")
            }
            Self::NoLink => ("no_link", "The item has no full link."),
            Self::PageMissing => ("page_missing", "The link is dead."),
            Self::NotFetched => ("not_fetched", "The page is not among those that were read."),
            Self::RobotsTxt => {
                ("robots_txt", "robots.txt closes the page to agentready, or gives a server error.")
            }
            Self::RateLimit => ("rate_limit", "The site asked for fewer requests. Try a longer delay."),
            Self::PageUnreadable => ("page_unreadable", "The page could not be read."),
            Self::NotAProductPage => {
                ("not_a_product_page", "Nothing confirms that the page sells one product.")
            }
            Self::OtherProduct => ("other_product", "The link redirects to a product that may be another."),
            Self::OtherMarket => {
                ("other_market", "The page may be that of another country, with prices in its currency.")
            }
            Self::VariantUnclear => (
                "variant_unclear",
                "Nothing ties the item to one variant. Give each offer in the markup a sku equal to the item's id.",
            ),
            Self::PriceUnclear => {
                ("price_unclear", "The page's price could not be read surely. State it in the markup.")
            }
            Self::SeveralPrices => (
                "several_prices",
                "The page has several prices, such as with and without tax. Compare them by hand.",
            ),
        }
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
