//! The fields in which a buyer chooses a size, a colour or another option, and what the choices cost.

use rust_decimal::Decimal;

use crate::html::Element;
use crate::read::Page;
use crate::read::price::parse_plain;
use crate::words::Folded;
use crate::words::lists::product::CHOICES;

const MAX_CHOICES: usize = 1_000;
/// How OpenCart, Zen Cart, PrestaShop and Shopify open the names of these fields, in any language.
const OPTION_NAMES: [&str; 4] = ["option[", "id[", "group[", "options["];

/// The selector of a list or a row of radio buttons that picks a variant, in the form that buys the product.
pub(super) fn field(page: &Page, cart_control: Element<'_>) -> Option<String> {
    field_within(page, cart_control.ancestors().find(|outer| outer.tag() == "form")?)
}

impl Page {
    /// Whether such a field is anywhere on the page. A script may tie one outside the form to the product.
    pub(crate) fn has_option_field(&self) -> bool {
        let first = self.by_tag("select").chain(self.by_tag("input")).next();
        first.and_then(|field| field_within(self, field.ancestors().last()?)).is_some()
    }
}

fn field_within(page: &Page, scope: Element<'_>) -> Option<String> {
    let is_radio = |field: &Element<'_>| field.tag() == "input" && field.attr_is("type", "radio");
    let has_choices = |field: &Element<'_>| match field.tag() {
        "select" => field
            .descendants()
            .filter(|option| option.tag() == "option" && option.attr("value") != Some(""))
            .nth(1)
            .is_some(),
        _ => scope
            .descendants()
            .filter(is_radio)
            .filter(|other| other.attr("name") == field.attr("name"))
            .nth(1)
            .is_some(),
    };
    let is_about_variants = |field: &Element<'_>| {
        let label = || page.controls().find(|control| control.element == *field)?.accessible_name();
        let says_so = |text: &str| CHOICES.is_in(&Folded::new(text));
        field.attr("name").is_some_and(|name| OPTION_NAMES.iter().any(|opening| name.starts_with(opening)))
            || ["name", "id"].iter().filter_map(|name| field.attr(name)).any(says_so)
            || (field.tag() == "select" && label().is_some_and(|label| says_so(&label)))
    };
    let fields = scope.descendants().filter(|field| field.tag() == "select" || is_radio(field));
    fields.take(20).find(|field| has_choices(field) && is_about_variants(field)).map(Element::selector)
}

/// The prices that options and radio buttons carry in attributes such as `data-price`, whole or in hundredths.
pub(super) fn carried_prices(page: &Page) -> Vec<Decimal> {
    let radios = page.by_tag("input").filter(|input| input.attr_is("type", "radio"));
    let attributes = radios.chain(page.by_tag("option")).take(MAX_CHOICES).flat_map(Element::attrs);
    let prices = attributes
        .filter(|(name, _)| name.len() > 5 && name.contains("price"))
        .filter_map(|(_, value)| parse_plain(value));
    prices.flat_map(|price| [price, price / Decimal::ONE_HUNDRED]).collect()
}
