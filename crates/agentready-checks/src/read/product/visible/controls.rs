//! The buttons that buy the main product.

use super::layout::{Layout, Place, REACH};
use crate::LabelMeaning;
use crate::html::Element;
use crate::read::Page;
use crate::read::key_forms::{adds_to_cart, names_cart_action};
use crate::read::product::tables::class_names::Hints;
use crate::words::{StockWord, stock_word};

const MAX_LABEL_BYTES: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Action {
    AddToCart,
    /// "Buy now", which plans and tickets have too.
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
        let is_named = |name: &&str| self.element.attr(name).is_some_and(names_cart_action);
        let form = || page.controls().find(|control| control.element == self.element)?.form();
        ["class", "id", "href", "onclick"].iter().any(is_named) || form().is_some_and(adds_to_cart)
    }
}

/// The visible buy controls outside other products' boxes, the nearest to the name first.
pub(super) fn buy_controls<'p>(layout: &Layout<'p>) -> Vec<BuyControl<'p>> {
    let reach = layout.lines.around(layout.title_line(), REACH / 2, REACH);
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

fn action_of(layout: &Layout<'_>, element: Element<'_>) -> Option<Action> {
    let label = match element.tag() {
        "input" if element.attr_is("type", "image") => element.attr("alt")?,
        "input" if element.attr_is("type", "submit") || element.attr_is("type", "button") => {
            element.attr("value")?
        }
        "input" => return None,
        "a" if !element.attr_is("role", "button") && !layout.hints(element).has(Hints::BUTTON) => {
            return None;
        }
        _ if element.text().is_empty() => element.attr("aria-label").or_else(|| element.attr("title"))?,
        _ => element.text(),
    };
    if label.len() > MAX_LABEL_BYTES {
        return None;
    }
    match (LabelMeaning::of(label), stock_word(label)) {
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
        _ => None,
    }
}
