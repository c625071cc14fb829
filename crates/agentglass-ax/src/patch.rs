use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

/// A proposed repair of some findings.
///
/// Only `verified` and `fixes` enter the score. The rest describes the patch.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Patch {
    id: String,
    verified: bool,
    fixes: BTreeSet<String>,
    #[serde(default)]
    origin: String,
    #[serde(default)]
    recipe: String,
    #[serde(default)]
    changes: Vec<Change>,
    #[serde(default)]
    diff: String,
    #[serde(default)]
    note: String,
}

impl Patch {
    /// A patch, not yet verified, for the findings with these ids.
    pub fn new(id: impl Into<String>, fixes: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self {
            id: id.into(),
            verified: false,
            fixes: fixes.into_iter().map(Into::into).collect(),
            origin: String::new(),
            recipe: String::new(),
            changes: Vec::new(),
            diff: String::new(),
            note: String::new(),
        }
    }

    /// Says whether applying it removed its findings and caused no new one.
    #[must_use]
    pub fn with_verified(mut self, verified: bool) -> Self {
        self.verified = verified;
        self
    }

    /// Says who wrote it. The scanner uses `rule`, `model` and `recipe`.
    #[must_use]
    pub fn with_origin(mut self, origin: impl Into<String>) -> Self {
        self.origin = origin.into();
        self
    }

    /// Names the recipe that it came from or is kept as.
    #[must_use]
    pub fn with_recipe(mut self, recipe: impl Into<String>) -> Self {
        self.recipe = recipe.into();
        self
    }

    /// Sets what it does, in order.
    #[must_use]
    pub fn with_changes(mut self, changes: impl IntoIterator<Item = Change>) -> Self {
        self.changes = changes.into_iter().collect();
        self
    }

    /// Sets the markup before and after, as a diff.
    #[must_use]
    pub fn with_diff(mut self, diff: impl Into<String>) -> Self {
        self.diff = diff.into();
        self
    }

    /// Says why it was or was not verified.
    #[must_use]
    pub fn with_note(mut self, note: impl Into<String>) -> Self {
        self.note = note.into();
        self
    }

    /// Its id.
    pub fn id(&self) -> &str {
        &self.id
    }

    /// Whether it earns the recovery bonus.
    pub fn is_verified(&self) -> bool {
        self.verified
    }

    /// The ids of the findings that it repairs, sorted.
    pub fn fixes(&self) -> impl Iterator<Item = &str> {
        self.fixes.iter().map(String::as_str)
    }

    /// Who wrote it. May be empty.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// The recipe that it came from or is kept as. May be empty.
    pub fn recipe(&self) -> &str {
        &self.recipe
    }

    /// What it does, in order.
    pub fn changes(&self) -> &[Change] {
        &self.changes
    }

    /// The markup before and after. May be empty.
    pub fn diff(&self) -> &str {
        &self.diff
    }

    /// Why it was or was not verified. May be empty.
    pub fn note(&self) -> &str {
        &self.note
    }
}

/// One declarative change to one element.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Change {
    action: String,
    selector: String,
    #[serde(default)]
    name: String,
    #[serde(default)]
    value: String,
}

impl Change {
    /// An action, such as `set-attribute`, on the element that a CSS selector finds.
    pub fn new(action: impl Into<String>, selector: impl Into<String>) -> Self {
        Self { action: action.into(), selector: selector.into(), name: String::new(), value: String::new() }
    }

    /// Names the attribute or style property.
    #[must_use]
    pub fn with_name(mut self, name: impl Into<String>) -> Self {
        self.name = name.into();
        self
    }

    /// Sets the new value.
    #[must_use]
    pub fn with_value(mut self, value: impl Into<String>) -> Self {
        self.value = value.into();
        self
    }

    /// What is done.
    pub fn action(&self) -> &str {
        &self.action
    }

    /// The element that it is done to.
    pub fn selector(&self) -> &str {
        &self.selector
    }

    /// The attribute or style property. May be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The new value. May be empty.
    pub fn value(&self) -> &str {
        &self.value
    }
}
