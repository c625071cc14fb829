//! One check of a model, and the sectors and categories that checks belong to.

use serde::{Deserialize, Serialize};

use crate::CheckId;
use crate::code::word_enum;

word_enum! {
    /// The kind of site, which decides the checks that apply beside the shared ones.
    Sector, "sector" {
        /// Sells goods through a cart.
        Store = ("store", "store"),
        /// Lets rooms.
        Hotel = ("hotel", "hotel"),
        /// Takes bookings or enquiries.
        Service = ("service", "service"),
    }
}

word_enum! {
    /// The group in which a check is reported.
    Category, "category" {
        /// Whether an agent can get the pages.
        Access = ("access", "Access"),
        /// Whether it can tell what is on offer.
        ProductData = ("product_data", "Product data"),
        /// Whether it can tell who sells, and on what terms.
        PoliciesTrust = ("policies_trust", "Policies and trust"),
        /// Whether the markup and the page agree.
        Consistency = ("consistency", "Consistency"),
        /// Whether it can buy, book or ask.
        Action = ("action", "Action"),
    }
}

/// One thing that a model measures, with its weight and its description.
///
/// ```
/// use agentready_model::{Category, Check, Sector};
///
/// let check = Check::new("acme.size_guide", Category::ProductData, 4)
///     .with_sector(Sector::Store)
///     .with_critical(false)
///     .with_eliminating(false)
///     .with_title("Size guide")
///     .with_why("An agent needs measurements to choose a size.")
///     .with_rule("Passes when clothing pages link a size table.")
///     .with_fix("Link the size table from each product page.");
/// assert!(check.applies_to(Sector::Store) && !check.applies_to(Sector::Hotel));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
// A misspelt `critical` in a hand-written model must not pass for "not critical".
#[serde(deny_unknown_fields)]
pub struct Check {
    id: CheckId,
    category: Category,
    weight: u32,
    /// The one sector that it applies to; absent for a shared check.
    #[serde(default)]
    sector: Option<Sector>,
    /// Failing it is a blocker, which caps the score.
    #[serde(default)]
    critical: bool,
    /// Failing it makes an agent drop the seller.
    #[serde(default)]
    eliminating: bool,
    #[serde(default)]
    title: String,
    #[serde(default)]
    why: String,
    #[serde(default)]
    rule: String,
    #[serde(default)]
    fix: String,
}

impl Check {
    /// A check for every sector that neither blocks nor eliminates.
    pub fn new(id: impl Into<CheckId>, category: Category, weight: u32) -> Self {
        Self {
            id: id.into(),
            category,
            weight,
            sector: None,
            critical: false,
            eliminating: false,
            title: String::new(),
            why: String::new(),
            rule: String::new(),
            fix: String::new(),
        }
    }

    /// Limits it to one sector.
    pub fn with_sector(self, sector: Sector) -> Self {
        Self { sector: Some(sector), ..self }
    }

    /// Sets whether failing it is a blocker.
    pub fn with_critical(self, critical: bool) -> Self {
        Self { critical, ..self }
    }

    /// Sets whether failing it makes an agent drop the seller.
    pub fn with_eliminating(self, eliminating: bool) -> Self {
        Self { eliminating, ..self }
    }

    /// Sets its name for people.
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Sets why it matters to an agent.
    pub fn with_why(self, why: impl Into<String>) -> Self {
        Self { why: why.into(), ..self }
    }

    /// Sets how it is measured.
    pub fn with_rule(self, rule: impl Into<String>) -> Self {
        Self { rule: rule.into(), ..self }
    }

    /// Sets the advice shown when a result brings no fix of its own.
    pub fn with_fix(self, fix: impl Into<String>) -> Self {
        Self { fix: fix.into(), ..self }
    }

    pub(crate) fn set_weight(&mut self, weight: u32) {
        self.weight = weight;
    }

    /// Its stable name.
    pub fn id(&self) -> &CheckId {
        &self.id
    }

    /// The group in which it is reported.
    pub fn category(&self) -> Category {
        self.category
    }

    /// The points that it can earn.
    pub fn weight(&self) -> u32 {
        self.weight
    }

    /// The one sector that it applies to, or `None` for a shared check.
    pub fn sector(&self) -> Option<Sector> {
        self.sector
    }

    /// Whether it counts for a site of that sector.
    pub fn applies_to(&self, sector: Sector) -> bool {
        self.sector.is_none_or(|own| own == sector)
    }

    /// Whether failing it is a blocker.
    pub fn is_critical(&self) -> bool {
        self.critical
    }

    /// Whether failing it makes an agent drop the seller.
    pub fn is_eliminating(&self) -> bool {
        self.eliminating
    }

    /// Its name for people; the id when it has none.
    pub fn title(&self) -> &str {
        if self.title.is_empty() { self.id.as_str() } else { &self.title }
    }

    /// Why it matters to an agent.
    pub fn why(&self) -> &str {
        &self.why
    }

    /// How it is measured.
    pub fn rule(&self) -> &str {
        &self.rule
    }

    /// How to pass it.
    pub fn fix(&self) -> &str {
        &self.fix
    }
}
