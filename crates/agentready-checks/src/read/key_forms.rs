//! The forms through which an agent gets something done: add to cart, search, book or get in touch.

use crate::html::{Control, ControlKind, Form};
use crate::read::Page;
use crate::read::placeholders::is_unfilled;
use crate::words::LabelMeaning;

/// Parts of an address or a field name that add to a cart, in lower case without `-` and `_`.
const CART_ACTIONS: [&str; 12] = [
    "addcart",
    "addtocart",
    "addtobasket",
    "addtobag",
    "add2cart",
    "cart/add",
    "basket/add",
    "bag/add",
    "cartadd",
    "lineitem/add",
    "cart.php?action=add",
    "action=addproduct",
];
const SEARCH_FIELDS: [&str; 8] =
    ["q", "s", "query", "search", "keyword", "keywords", "search_query", "searchterm"];
const MAX_NAME_CHARS: usize = 200;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Purpose {
    AddToCart,
    Search,
    /// A booking, an enquiry or a checkout step.
    Request,
}

/// How many controls the key forms have, and those that lack a name.
pub(crate) struct ControlNames {
    pub(crate) all: usize,
    pub(crate) unnamed: Vec<Unnamed>,
}

pub(crate) struct Unnamed {
    pub(crate) selector: String,
    pub(crate) is_button: bool,
}

impl ControlNames {
    pub(crate) fn read(page: &Page) -> Self {
        let controls: Vec<_> = key_forms(page).flat_map(|(form, _)| form.operable_controls()).collect();
        let unnamed = controls
            .iter()
            .filter(|control| control.accessible_name().is_none_or(|name| is_unfilled(&name)))
            .map(|control| {
                let selector = match control.field_name() {
                    "" => control.element.selector(),
                    name => format!("{}[name=\"{name}\"]", control.element.selector()),
                };
                Unnamed { selector, is_button: control.is_button() }
            });
        Self { all: controls.len(), unnamed: unnamed.collect() }
    }
}

/// Describes a form for `wanted` that a CAPTCHA guards.
pub(crate) fn form_with_captcha(page: &Page, wanted: Purpose) -> Option<String> {
    let form = page.forms().find(|&form| form.element.has_captcha() && purpose_of(form) == Some(wanted))?;
    Some(format!("{} to \"{}\" has a CAPTCHA", form.element.selector(), form.action()))
}

/// Login, newsletter and currency forms are not among them.
fn key_forms(page: &Page) -> impl Iterator<Item = (Form<'_>, Purpose)> {
    page.forms().filter_map(|form| Some((form, purpose_of(form)?)))
}

fn purpose_of(form: Form<'_>) -> Option<Purpose> {
    let mut fields = form.operable_controls().filter(|control| !control.is_button());
    if form.controls().any(|control| control.element.attr_is("type", "password")) {
        None
    } else if adds_to_cart(form) {
        Some(Purpose::AddToCart)
    } else if form.element.attr_is("role", "search") || fields.clone().any(is_search_field) {
        Some(Purpose::Search)
    } else {
        let is_review = form.action().contains("comment") || form.action().contains("review");
        let has_message = fields.clone().any(|field| field.kind() == ControlKind::TextArea);
        let has_date = fields.clone().any(|field| field.element.attr_is("type", "date"));
        let is_typed = |field: &Control<'_>| {
            field.kind() == ControlKind::Input && !matches!(field.input_type().as_str(), "checkbox" | "radio")
        };
        let asks_much = has_message || has_date || fields.by_ref().filter(is_typed).count() >= 3;
        (asks_much && !is_review && form.element.region().is_content()).then_some(Purpose::Request)
    }
}

fn is_search_field(field: Control<'_>) -> bool {
    field.element.attr_is("type", "search")
        || SEARCH_FIELDS.iter().any(|name| field.element.attr_is("name", name))
}

pub(crate) fn adds_to_cart(form: Form<'_>) -> bool {
    let buttons = || form.controls().filter(|control| control.is_button());
    let meanings: Vec<_> = buttons().map(meaning_of).collect();
    if meanings.contains(&LabelMeaning::AddToCart) {
        return true;
    }
    let only_saves =
        !meanings.is_empty() && meanings.iter().all(|&meaning| meaning == LabelMeaning::WishList);
    let is_quantity =
        |control: Control<'_>| ["qty", "quantity"].iter().any(|name| control.element.attr_is("name", name));
    !only_saves
        && (names_cart_action(form.action())
            || buttons().any(|button| names_cart_action(button.field_name()))
            || form.controls().any(is_hosted_button)
            || (meanings.contains(&LabelMeaning::OrderOrPay) && form.controls().any(is_quantity)))
}

/// PayPal's cart and buy buttons are pictures, and a hidden field says what they do.
fn is_hosted_button(control: Control<'_>) -> bool {
    let commands = ["_cart", "_xclick", "_s-xclick"];
    let is_donation = || {
        let mut controls = control.form().into_iter().flat_map(Form::controls);
        controls.any(|other| other.element.attr("src").is_some_and(|source| source.contains("donate")))
    };
    control.field_name() == "cmd"
        && commands.iter().any(|name| control.element.attr_is("value", name))
        && !is_donation()
}

pub(crate) fn meaning_of(button: Control<'_>) -> LabelMeaning {
    button.accessible_name().map_or(LabelMeaning::Unknown, |name| LabelMeaning::of(&name))
}

/// Whether an address, name or class speaks of adding to a cart.
pub(crate) fn names_cart_action(text: &str) -> bool {
    let bytes = text.as_bytes();
    let ends_add = |at: usize| at >= 2 && bytes[at - 2..=at].eq_ignore_ascii_case(b"add");
    if !memchr::memchr2_iter(b'd', b'D', bytes).any(ends_add) {
        return false;
    }
    let letters = text.chars().filter(|c| !matches!(c, '-' | '_')).take(MAX_NAME_CHARS);
    let plain: String = letters.map(|c| c.to_ascii_lowercase()).collect();
    // Magento's cart also adds coupons and addresses.
    CART_ACTIONS.iter().any(|action| plain.contains(action))
        && !["wish", "address", "coupon"].iter().any(|other| plain.contains(other))
}
