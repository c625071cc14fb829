//! The main product as a person sees it. No value here comes from the markup.

mod amounts;
mod codes;
mod controls;
mod hints;
mod layout;
mod lines;
mod listing;
mod price;
mod small_print;
mod stock;
mod title;
mod variants;

pub(crate) use codes::code;
pub(crate) use listing::Listing;
pub(crate) use price::{ShownPrice, ShownPrices, Standing};

use self::controls::Action;
use self::layout::Layout;
use super::reading::{Fact, Facts};

use crate::html::ElementId;
use crate::read::Page;

const MAX_NAME_CHARS: usize = 300;

#[derive(Debug, Default)]
pub(crate) struct Visible {
    pub(crate) facts: Facts,
    pub(crate) prices: ShownPrices,
    pub(crate) title: Option<ElementId>,
    /// The button that puts the product in the cart, or says that it is sold out.
    pub(crate) cart_control: Option<ElementId>,
    /// Exactly one button outside other products' boxes says that it adds to the cart.
    pub(crate) has_sole_cart_button: bool,
    /// A notice whose class names it as the stock state.
    pub(crate) has_stock_notice: bool,
    pub(crate) listing: Listing,
}

impl Visible {
    pub(crate) fn is_listing(&self) -> bool {
        self.listing == Listing::Yes
    }

    pub(super) fn read(page: &Page) -> Self {
        let layout = Layout::of(page);
        let controls = controls::buy_controls(&layout);
        let prices = price::shown_prices(&layout, &controls);
        let notices = stock::notices(&layout, &controls);
        let title = layout.title.elements.first();
        let mut facts = Facts {
            name: title.zip(layout.title.confidence).map(|(title, confidence)| {
                Fact::new(
                    title.text().chars().take(MAX_NAME_CHARS).collect::<String>().replace('\n', " "),
                    confidence,
                    title.selector(),
                )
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
        let cart_control = cart_control.or_else(|| controls.first().filter(|buy| buy.is_wired_to_cart(page)));
        let currency = facts.currency.as_ref().map(|currency| currency.value);
        facts.variants = variants::read(page, cart_control.map(|control| control.element), currency);
        Self {
            listing: listing::listing(&layout, &prices, &controls),
            title: title.map(|title| title.id()),
            cart_control: cart_control.map(|control| control.element.id()),
            has_sole_cart_button: controls.iter().filter(|one| one.action == Action::AddToCart).count() == 1,
            has_stock_notice: notices.iter().any(|notice| notice.is_named),
            facts,
            prices,
        }
    }
}
