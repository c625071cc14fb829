//! The main product as a person sees it. No value here comes from the markup.

mod amounts;
mod codes;
mod controls;
mod hints;
mod layout;
mod lines;
mod price;
mod stock;
mod title;

pub(crate) use codes::code;
pub(crate) use price::{ShownPrice, ShownPrices, Standing};

use self::controls::{Action, BuyControl};
use self::layout::Layout;
use super::reading::{Confidence, Fact, Facts};
use super::tables::labels::LISTING;
use crate::page::{ElementId, Page};
use crate::words::Folded;

/// More buy buttons than this in the main content are a list of products or plans.
const MAX_OWN_CONTROLS: usize = 4;

#[derive(Debug, Default)]
pub(crate) struct Visible {
    pub(crate) facts: Facts,
    pub(crate) prices: ShownPrices,
    pub(crate) title: Option<ElementId>,
    /// The button that puts the product in the cart, or says that it is sold out.
    pub(crate) cart_control: Option<ElementId>,
    /// A notice whose class names it as the stock state.
    pub(crate) has_stock_notice: bool,
    /// Sorting or filters stand between the heading and the first price.
    pub(crate) is_listing: bool,
}

impl Visible {
    pub(super) fn read(page: &Page) -> Self {
        let layout = Layout::of(page);
        let controls = controls::buy_controls(&layout);
        let prices = price::shown_prices(&layout, &controls);
        let notices = stock::notices(&layout, &controls);
        let title = layout.title.elements.first();
        let mut facts = Facts {
            name: title.zip(layout.title.confidence).map(|(title, confidence)| {
                Fact::new(title.text().replace('\n', " "), confidence, title.selector())
            }),
            availability: stock::availability(&controls, &notices),
            ..Facts::default()
        };
        if let Some((price, confidence)) = &prices.main {
            let element = page.element(price.element).selector();
            facts.currency = price.currency.map(|currency| Fact::new(currency, *confidence, &element));
            facts.price = Some(Fact::new(price.amount, *confidence, element));
        }
        codes::read_codes(&layout, &mut facts);
        let cart_control = controls.iter().find(|control| control.action != Action::Buy);
        Self {
            is_listing: is_listing(&layout, &prices, &controls),
            title: title.map(|title| title.id()),
            cart_control: cart_control.map(|control| control.element.id()),
            has_stock_notice: notices.iter().any(|notice| notice.is_named),
            facts,
            prices,
        }
    }
}

fn is_listing(layout: &Layout<'_>, prices: &ShownPrices, controls: &[BuyControl<'_>]) -> bool {
    let price = prices.main.as_ref().filter(|(_, confidence)| *confidence > Confidence::Low);
    let Some((price, _)) = price else { return prices.in_cards >= 4 && controls.is_empty() };
    let price_line = layout.lines.line_of(layout.page.element(price.element));
    let is_list_control = |line| {
        let text = layout.lines.text(line);
        text.len() <= 40 && LISTING.is_in(&Folded::new(text))
    };
    (layout.title_line()..price_line).any(is_list_control)
        || controls.iter().filter(|control| control.action == Action::AddToCart).count() > MAX_OWN_CONTROLS
}
