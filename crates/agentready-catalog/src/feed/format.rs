//! The formats that are read, and the destinations whose rules they follow.

use std::fmt;

use serde::{Deserialize, Serialize};

/// How a feed is written. It is recognised from the content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Format {
    /// RSS with Google's attributes.
    GoogleRss,
    /// Atom with Google's attributes.
    GoogleAtom,
    /// A table with Google's columns.
    GoogleTable,
    /// An OpenAI object for each variant, one a line or in a list.
    OpenaiJson,
    /// A table with OpenAI's columns.
    OpenaiTable,
    /// Products and variants of the Agentic Commerce Protocol.
    Acp,
    /// Shopify's `products.json`.
    Shopify,
    /// A product list of WooCommerce's Store API.
    Woocommerce,
}

impl Format {
    /// Whether the shop's software writes the list itself, a page at a time, for no destination.
    pub fn is_platform_list(self) -> bool {
        matches!(self, Self::Shopify | Self::Woocommerce)
    }

    /// Who takes this format. `chosen` settles it for those that both Google and OpenAI could be sent.
    pub(super) fn destination(self, chosen: Option<Destination>) -> Option<Destination> {
        match self {
            Self::GoogleRss | Self::GoogleAtom | Self::GoogleTable => chosen.or(Some(Destination::Google)),
            Self::OpenaiJson | Self::OpenaiTable => chosen.or(Some(Destination::Openai)),
            Self::Acp => Some(Destination::Openai),
            Self::Shopify | Self::Woocommerce => chosen,
        }
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::GoogleRss => "Google RSS",
            Self::GoogleAtom => "Google Atom",
            Self::GoogleTable => "Google table",
            Self::OpenaiJson => "OpenAI JSON",
            Self::OpenaiTable => "OpenAI table",
            Self::Acp => "ACP",
            Self::Shopify => "Shopify products.json",
            Self::Woocommerce => "WooCommerce Store API",
        })
    }
}

/// Who is sent the feed. That decides the required fields, and whose bots must reach the pages.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Destination {
    /// Google Merchant Center.
    Google,
    /// OpenAI's product search.
    Openai,
}

/// The bots that open a destination's landing pages. A list without a destination may be read by any of them.
pub(super) fn bots_of(destination: Option<Destination>) -> &'static [&'static str] {
    match destination {
        Some(Destination::Google) => &["Googlebot", "Storebot-Google"],
        Some(Destination::Openai) => &["OAI-SearchBot"],
        None => &["Googlebot", "Storebot-Google", "OAI-SearchBot"],
    }
}

impl fmt::Display for Destination {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Google => "Google",
            Self::Openai => "OpenAI",
        })
    }
}
