//! What is wrong with a feed or an item, and how to mend it.

use std::borrow::Cow;
use std::fmt;

use serde::{Deserialize, Serialize};

/// A longer value is quoted cut short.
const MAX_QUOTED_CHARS: usize = 200;

/// The kind of a [`Finding`], the gravest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Code {
    /// Part of the feed could not be read.
    Incomplete,
    /// The page has another price.
    PriceMismatch,
    /// The page has another currency.
    CurrencyMismatch,
    /// The page has another stock state.
    AvailabilityMismatch,
    /// The page has another GTIN.
    GtinMismatch,
    /// The link selects another variant than the item.
    LinkToOtherVariant,
    /// The link is dead.
    PageMissing,
    /// robots.txt closes the page to the destination's bot.
    ClosedByRobots,
    /// The XML, the JSON or the table is broken at this place.
    Malformed,
    /// An earlier item has the same id.
    DuplicateId,
    /// A field that the destination asks for is absent or empty.
    MissingField,
    /// The destination does not accept a value.
    InvalidValue,
    /// The variants of a group cannot be told apart, or vary in different fields.
    InvalidVariantGroup,
    /// The site has a product page that no item links to.
    NotInFeed,
}

impl Code {
    /// The word that JSON uses.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Incomplete => "incomplete",
            Self::PriceMismatch => "price_mismatch",
            Self::CurrencyMismatch => "currency_mismatch",
            Self::AvailabilityMismatch => "availability_mismatch",
            Self::GtinMismatch => "gtin_mismatch",
            Self::LinkToOtherVariant => "link_to_other_variant",
            Self::PageMissing => "page_missing",
            Self::ClosedByRobots => "closed_by_robots",
            Self::Malformed => "malformed",
            Self::DuplicateId => "duplicate_id",
            Self::MissingField => "missing_field",
            Self::InvalidValue => "invalid_value",
            Self::InvalidVariantGroup => "invalid_variant_group",
            Self::NotInFeed => "not_in_feed",
        }
    }

    /// Whether it sets a value of the feed against the page's.
    pub fn is_mismatch(self) -> bool {
        matches!(
            self,
            Self::PriceMismatch | Self::CurrencyMismatch | Self::AvailabilityMismatch | Self::GtinMismatch
        )
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// How much a [`Finding`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// The item is dropped, or a shopper is told something wrong.
    Error,
    /// The item may be shown less, or the destination's rule is not certain.
    Warning,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Error { "error" } else { "warning" })
    }
}

/// One fault of a feed. Its values quote the feed and the site.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Finding {
    code: Code,
    severity: Severity,
    /// The item's id.
    pub(super) item: Option<Box<str>>,
    pub(super) title: Option<Box<str>>,
    /// The file or address that was being read, when the feed has several.
    pub(super) source: Option<Box<str>>,
    pub(super) line: Option<u64>,
    pub(super) url: Option<Box<str>>,
    pub(super) field: Option<Cow<'static, str>>,
    /// A price is a decimal string. Of a mismatch, the price in force.
    feed_value: Option<Box<str>>,
    /// Whichever of the markup's value and the visible one differs from the feed's.
    pub(super) page_value: Option<Box<str>>,
    /// What the structured data, or the platform's own data in the page, says of this variant.
    pub(super) markup_value: Option<Box<str>>,
    /// What a person sees, when that is about this variant.
    pub(super) visible_value: Option<Box<str>>,
    /// The currency of the three prices.
    pub(super) currency: Option<Box<str>>,
    message: Cow<'static, str>,
    fix: Cow<'static, str>,
}

impl Finding {
    pub(super) fn new(
        code: Code,
        message: impl Into<Cow<'static, str>>,
        fix: impl Into<Cow<'static, str>>,
    ) -> Self {
        Self {
            code,
            severity: Severity::Error,
            item: None,
            title: None,
            source: None,
            line: None,
            url: None,
            field: None,
            feed_value: None,
            page_value: None,
            markup_value: None,
            visible_value: None,
            currency: None,
            message: message.into(),
            fix: fix.into(),
        }
    }

    pub(super) fn warning(self) -> Self {
        Self { severity: Severity::Warning, ..self }
    }

    pub(super) fn in_field(self, field: &'static str) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    pub(super) fn on_line(self, line: u64) -> Self {
        Self { line: Some(line), ..self }
    }

    pub(super) fn quoting(self, value: &str) -> Self {
        Self { feed_value: Some(shortened(value)), ..self }
    }

    /// What kind of fault it is.
    pub fn code(&self) -> Code {
        self.code
    }

    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.severity
    }

    /// The item's id. A fault of the file, an item without an id and a product outside the feed have none.
    pub fn item(&self) -> Option<&str> {
        self.item.as_deref()
    }

    /// The product's name.
    pub fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    /// The file or address that [`line`](Self::line) counts in, when the feed has several.
    pub fn source(&self) -> Option<&str> {
        self.source.as_deref()
    }

    /// The line of the field, or else of the item, from 1.
    pub fn line(&self) -> Option<u64> {
        self.line
    }

    /// The item's page.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref()
    }

    /// The field, by the destination's name for it.
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }

    /// What the feed says. Of a price mismatch, the price in force as a decimal string.
    pub fn feed_value(&self) -> Option<&str> {
        self.feed_value.as_deref()
    }

    /// Whichever of the markup's value and the visible one differs from the feed's.
    pub fn page_value(&self) -> Option<&str> {
        self.page_value.as_deref()
    }

    /// What the structured data, or the platform's own data in the page, says of this variant.
    pub fn markup_value(&self) -> Option<&str> {
        self.markup_value.as_deref()
    }

    /// What a person sees, when that is about this variant.
    pub fn visible_value(&self) -> Option<&str> {
        self.visible_value.as_deref()
    }

    /// The currency of a price mismatch's values.
    pub fn currency(&self) -> Option<&str> {
        self.currency.as_deref()
    }

    /// What is wrong.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// How to mend it.
    pub fn fix(&self) -> &str {
        &self.fix
    }
}

pub(super) fn shortened(text: &str) -> Box<str> {
    match text.char_indices().nth(MAX_QUOTED_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}
