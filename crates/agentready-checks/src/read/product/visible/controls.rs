//! The buttons that buy the main product.

use super::layout::{Layout, Place, leads_away};
use super::lines::fits;
use super::notices::state_of;
use crate::html::Element;
use crate::read::Page;
use crate::read::key_forms::{adds_to_cart, names_cart_action};
use crate::read::product::reading::Availability;
use crate::read::product::tables::class_names::Hints;
use crate::words::LabelMeaning;
use crate::words::StockWord;

const MAX_LABEL_CHARS: usize = 60;
/// The box around a button and its quantity field is small.
const MAX_BOX_ELEMENTS: usize = 30;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    AddToCart,
    /// "Buy now", which plans and tickets have too, or words that we do not know on a button that fills a cart.
    Buy,
    /// The button names a stock state in place of an action.
    State(StockWord),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct BuyControl<'p> {
    pub(super) element: Element<'p>,
    pub(super) line: usize,
    pub(super) action: Action,
    pub(super) is_disabled: bool,
}

impl BuyControl<'_> {
    /// Whether its source says that it fills a cart, whatever its label: many shops write "Buy" or "Comprar".
    pub(super) fn is_wired_to_cart(&self, page: &Page) -> bool {
        let form = || page.controls().find(|control| control.element == self.element)?.form();
        let is_quantity =
            |field: Element<'_>| ["qty", "quantity"].iter().any(|name| field.attr_is("name", name));
        let has_quantity = |outer: Element<'_>| outer.descendants().take(MAX_BOX_ELEMENTS).any(is_quantity);
        is_named_for_cart(self.element)
            || form().is_some_and(adds_to_cart)
            || self.element.ancestors().take(2).any(has_quantity)
    }

    pub(super) fn sells(&self) -> bool {
        !self.is_disabled && self.state().is_none()
    }

    pub(super) fn state(&self) -> Option<Availability> {
        match self.action {
            Action::State(word) => Some(state_of(word)),
            _ => None,
        }
    }

    pub(super) fn says_sold_out(&self) -> bool {
        self.state().is_some_and(|state| !state.can_be_ordered())
    }
}

fn is_named_for_cart(element: Element<'_>) -> bool {
    let is_naming = |name: &str| matches!(name, "class" | "id" | "name" | "href" | "onclick");
    element.attrs().any(|(name, value)| is_naming(name) && names_cart_action(value))
}

/// The visible buy controls outside other products' boxes, the nearest to the name first.
pub(super) fn buy_controls<'p>(layout: &Layout<'p>) -> Vec<BuyControl<'p>> {
    let reach = layout.reach();
    let pressable = ["button", "input", "a"].into_iter().flat_map(|tag| layout.page.by_tag(tag));
    let mut controls: Vec<_> = pressable
        .filter(|element| !element.is_hidden())
        .filter_map(|element| {
            let line = layout.lines.line_of(element);
            let action = reach.contains(&line).then(|| action_of(layout, element))??;
            let is_disabled = element.attr("disabled").is_some()
                || element.attr_is("aria-disabled", "true")
                || layout.hints(element).has(Hints::DISABLED);
            (layout.place(element) <= Place::Side).then_some(BuyControl {
                element,
                line,
                action,
                is_disabled,
            })
        })
        .take(64)
        .collect();
    controls.sort_by_key(|control| (control.action == Action::Buy, layout.distance(control.line)));
    controls
}

/// What a button or a link that acts as one says, in words or in a picture's `alt`.
fn label_of<'p>(layout: &Layout<'_>, element: Element<'p>) -> Option<&'p str> {
    let acts_as_button = || {
        !leads_away(element) || element.attr_is("role", "button") || layout.hints(element).has(Hints::BUTTON)
    };
    let label = match element.tag() {
        "input" if element.attr_is("type", "image") => element.attr("alt").unwrap_or_default(),
        "input" if element.attr_is("type", "submit") || element.attr_is("type", "button") => {
            element.attr("value")?
        }
        "input" => return None,
        "a" if !acts_as_button() => return None,
        _ if element.text().is_empty() => {
            let pictured = || element.descendants().take(3).find_map(|picture| picture.attr("alt"));
            element.attr("aria-label").or_else(|| element.attr("title")).or_else(pictured)?
        }
        _ => element.text(),
    };
    fits(label, MAX_LABEL_CHARS).then_some(label)
}

fn action_of(layout: &Layout<'_>, element: Element<'_>) -> Option<Action> {
    let label = label_of(layout, element)?;
    let is_wired = || {
        let form = element.ancestors().find(|outer| outer.tag() == "form");
        let submits = element.tag() != "a" && !element.attr_is("type", "button");
        is_named_for_cart(element)
            || (submits && form.and_then(|form| form.attr("action")).is_some_and(names_cart_action))
    };
    // A link within the page, such as one to a size, states nothing about the product.
    let may_state =
        element.tag() != "a" || element.attr_is("role", "button") || layout.hints(element).has(Hints::BUTTON);
    match (LabelMeaning::of(label), may_state.then(|| StockWord::of(&layout.fold(label))).flatten()) {
        (LabelMeaning::AddToCart, _) => Some(Action::AddToCart),
        // A button that holds both labels shows one of them at a time.
        (_, Some(_)) if label.lines().any(|part| LabelMeaning::of(part) == LabelMeaning::AddToCart) => {
            Some(Action::AddToCart)
        }
        (_, Some(_)) if layout.hints_around(element, 200).has(Hints::OPTION) => None,
        (_, Some(word)) if word != StockWord::InStock && !label.contains(char::is_numeric) => {
            Some(Action::State(word))
        }
        (LabelMeaning::OrderOrPay, _) => Some(Action::Buy),
        (LabelMeaning::Unknown, None) if (label.len() > 3 || element.tag() == "input") && is_wired() => {
            Some(Action::Buy)
        }
        _ => None,
    }
}
