//! Accessible names, after the parts of the W3C computation that need no style sheet.

use std::borrow::Cow;

use super::{Document, Element, prefix};

/// A name is a phrase, so a huge label is cut and only its first elements are searched for an image.
const MAX_NAME_BYTES: usize = 200;
const MAX_ELEMENTS: usize = 32;
const MAX_REFERENCES: usize = 6;

impl<'p> Element<'p> {
    /// The name that its content gives: text, else the text of an image or icon inside.
    pub(crate) fn content_name(self) -> Option<Cow<'p, str>> {
        let text = [self.text(), self.full_text()].into_iter().find(|text| !text.is_empty());
        let name = text.or_else(|| {
            self.descendants().take(MAX_ELEMENTS).find_map(|inner| match inner.tag() {
                "title" => Some(inner.code().trim()).filter(|title| !title.is_empty()),
                _ => inner.filled_attr("alt").or_else(|| inner.filled_attr("aria-label")),
            })
        })?;
        let name = prefix(name, MAX_NAME_BYTES);
        Some(if name.contains('\n') { name.replace('\n', " ").into() } else { name.into() })
    }
}

impl Document {
    /// The accessible name of a control, given the `label` that belongs to it.
    pub(super) fn name_of<'p>(
        &'p self,
        control: Element<'p>,
        label: Option<Element<'p>>,
    ) -> Option<Cow<'p, str>> {
        let attribute = |name| control.filled_attr(name).map(Cow::Borrowed);
        self.referenced_name(control)
            .or_else(|| attribute("aria-label"))
            .or_else(|| label_text(label?, control))
            .or_else(|| own_name(control))
            .or_else(|| attribute("title"))
            .or_else(|| attribute("placeholder"))
    }

    fn referenced_name<'p>(&'p self, control: Element<'p>) -> Option<Cow<'p, str>> {
        let ids = control.attr("aria-labelledby")?.split_ascii_whitespace().take(MAX_REFERENCES);
        let names = ids.filter_map(|id| self.by_id(id)).filter_map(|source| {
            source.filled_attr("aria-label").map(Cow::Borrowed).or_else(|| source.content_name())
        });
        names
            .reduce(|all, next| if all.len() < MAX_NAME_BYTES { format!("{all} {next}").into() } else { all })
    }
}

/// A wrapping label's text leaves out the options of the list that it wraps.
fn label_text<'p>(label: Element<'p>, control: Element<'p>) -> Option<Cow<'p, str>> {
    if control.tag() != "select" || control.full_text().is_empty() || !label.contains(control) {
        return label.content_name().or_else(|| label.filled_attr("aria-label").map(Cow::Borrowed));
    }
    let (before, after) = label.full_text_around(control);
    let text = [before.trim(), after.trim()].into_iter().find(|text| !text.is_empty())?;
    Some(prefix(text, MAX_NAME_BYTES).into())
}

fn own_name(control: Element<'_>) -> Option<Cow<'_, str>> {
    let is = |kind| control.attr_is("type", kind);
    let name = match control.tag() {
        "select" | "textarea" => None,
        "input" if is("image") => control.filled_attr("alt").or_else(|| control.filled_attr("value")),
        "input" if is("submit") && control.attr("value").is_none() => Some("Submit"),
        "input" if is("submit") || is("button") || is("reset") => control.filled_attr("value"),
        "input" => None,
        _ => return control.content_name(),
    };
    name.map(Cow::Borrowed)
}
