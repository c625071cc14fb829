//! The patch language. It has no way to say script, markup, a URL or a style other than one.

use agentglass_ax::Change;
use serde::{Deserialize, Serialize};

use crate::page::Hit;

pub(crate) const SET_ATTRIBUTE: &str = "set-attribute";
pub(crate) const SET_STYLE: &str = "set-style";
const REMOVE_ATTRIBUTE: &str = "remove-attribute";
const MAX_VALUE_CHARS: usize = 200;

/// A change to the n-th element of a finding, so that it fits any page with the same finding.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub(crate) struct Edit {
    pub element: usize,
    pub action: String,
    pub name: String,
    pub value: String,
}

impl Edit {
    /// `None` when the change is to an element outside the finding.
    pub(crate) fn from_change(change: &Change, hits: &[Hit]) -> Option<Self> {
        Some(Self {
            element: hits.iter().position(|hit| hit.selector == change.selector())?,
            action: change.action().to_owned(),
            name: change.name().to_owned(),
            value: change.value().to_owned(),
        })
    }

    pub(crate) fn to_change(&self, hits: &[Hit]) -> Option<Change> {
        Some(
            Change::new(&self.action, &hits.get(self.element)?.selector)
                .with_name(&self.name)
                .with_value(&self.value),
        )
    }
}

/// Whether the language has this change. It is asked of every change, whoever wrote it.
pub(crate) fn is_allowed(change: &Change) -> bool {
    let value = change.value();
    let is_text = value.chars().count() <= MAX_VALUE_CHARS && !value.contains(char::is_control);
    match (change.action(), change.name()) {
        (SET_ATTRIBUTE, "alt") => is_text,
        (SET_ATTRIBUTE, "aria-label" | "title" | "autocomplete") => {
            is_text && value.contains(char::is_alphanumeric)
        }
        (SET_ATTRIBUTE, "role") => matches!(value, "button" | "link"),
        (SET_ATTRIBUTE, "tabindex") => matches!(value, "0" | "-1"),
        (REMOVE_ATTRIBUTE, "aria-label" | "aria-labelledby" | "aria-hidden" | "autocomplete") => true,
        (SET_STYLE, "position") => value == "static",
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allows(action: &str, name: &str, value: &str) -> bool {
        is_allowed(&Change::new(action, "#a").with_name(name).with_value(value))
    }

    #[test]
    fn the_language_names_things_and_can_neither_run_nor_hide_them() {
        assert!(allows(SET_ATTRIBUTE, "aria-label", "Add to cart") && allows(SET_ATTRIBUTE, "alt", ""));
        for name in
            ["onclick", "href", "src", "srcdoc", "style", "action", "type", "hidden", "aria-hidden", "role"]
        {
            assert!(!allows(SET_ATTRIBUTE, name, "none"), "{name}");
        }
        assert!(!allows(SET_STYLE, "display", "none") && !allows("set-html", "alt", "x"));
        assert!(!allows(REMOVE_ATTRIBUTE, "disabled", ""));
        for value in [" ", "...", "a\u{1b}", &"a".repeat(201)] {
            assert!(!allows(SET_ATTRIBUTE, "aria-label", value));
        }
    }
}
