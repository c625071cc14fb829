//! The main product as a person sees it. No value here comes from the markup.

mod choices;
mod codes;
mod controls;
mod hints;
mod layout;
mod lines;
mod listing;
mod notices;
mod price;
mod state;
mod stock;
mod title;
mod variants;

pub(crate) use codes::code;
pub(crate) use listing::Listing;
pub(crate) use price::{ShownPrice, ShownPrices, Standing, is_with_tax};
pub(super) use state::{sole_currency, sole_sku};
pub(crate) use stock::Stock;
#[cfg(feature = "fitting")]
pub(crate) use {price::PriceFeatures, stock::StockFeatures};

use foldhash::HashSet;
use rust_decimal::Decimal;

use self::controls::Action;
use self::layout::Layout;
use super::reading::{Confidence, Fact, Facts};
use super::variant::Variant;
use super::weights::Weights;

use crate::html::ElementId;
use crate::read::Page;

const MAX_NAME_CHARS: usize = 300;

#[derive(Debug, Default)]
pub(crate) struct Visible {
    pub(crate) facts: Facts,
    pub(crate) prices: ShownPrices,
    pub(crate) stock: Stock,
    /// The prices in the page's scripts.
    scripts: Vec<state::ScriptPrice>,
    /// The selector of the field in the buy form that picks a size, a colour or another option.
    pub(crate) choice: Option<String>,
    /// The prices that the choices in the page's fields carry as data.
    carried_prices: Vec<Decimal>,
    pub(crate) title: Option<ElementId>,
    /// The button that puts the product in the cart, or says that it is sold out.
    pub(crate) cart_control: Option<ElementId>,
    /// Exactly one button outside other products' boxes says that it adds to the cart.
    pub(crate) has_sole_cart_button: bool,
    /// A notice whose class names it as the stock state, or one beside the name that says "sold out".
    pub(crate) has_stock_notice: bool,
    pub(crate) listing: Listing,
}

impl Visible {
    pub(crate) fn is_listing(&self) -> bool {
        self.listing == Listing::Yes
    }

    /// What the product may cost with another size or colour: by a surcharge, or by the page's own data.
    pub(crate) fn prices_of_choices(&self) -> HashSet<Decimal> {
        let Some((main, _)) = &self.prices.main else { return HashSet::default() };
        let is_surcharge =
            |shown: &&ShownPrice| shown.features.added_or_deducted && shown.features.in_option_or_label;
        let surcharged =
            self.prices.all.iter().filter(is_surcharge).map(|added| main.amount.saturating_add(added.amount));
        // Scripts that hold the shown price list its siblings in the same unit.
        let listed = || self.scripts.iter().filter(|price| price.is_plain).map(|price| price.value);
        let units = [Decimal::ONE, Decimal::ONE_HUNDRED].into_iter();
        let units = units.filter(|unit| listed().any(|price| price / unit == main.amount));
        let siblings = units.flat_map(|unit| listed().map(move |price| price / unit));
        let variants = self.facts.variants.iter().filter_map(Variant::amount);
        surcharged.chain(siblings).chain(variants).chain(self.carried_prices.iter().copied()).collect()
    }

    /// Whether the page's scripts open with this price and not the shown one, so that a script may yet show it.
    pub(crate) fn scripts_prefer(&self, price: Decimal) -> bool {
        let is_shown_known = self.prices.main.as_ref().is_some_and(|(main, _)| main.features.first_in_script);
        let first = self.scripts.iter().find(|own| own.is_selling);
        !is_shown_known && first.is_some_and(|own| own.amounts().any(|amount| amount == price))
    }

    /// The one price that the page's scripts hold, for a page that leaves it to them to show it.
    pub(super) fn price_in_scripts(&self) -> Option<Fact<Decimal>> {
        Some(Fact::new(state::sole_price(&self.scripts)?, Confidence::Low, "script"))
    }

    pub(super) fn read(page: &Page, weights: &Weights) -> Self {
        let layout = Layout::of(page);
        let controls = controls::buy_controls(&layout);
        let notices = notices::notices(&layout, &controls);
        let scripts = state::prices(page);
        let is_sold_out = stock::is_sold_out(&controls, &notices);
        let context = price::Context { layout: &layout, controls: &controls, scripts: &scripts, is_sold_out };
        let prices = price::shown_prices(context, &weights.price);
        let title = layout.title.elements.first();
        let mut facts = Facts {
            name: title.zip(layout.title.confidence).map(|(title, confidence)| {
                Fact::new(
                    title.text().chars().take(MAX_NAME_CHARS).collect::<String>().replace('\n', " "),
                    confidence,
                    title.selector(),
                )
            }),
            ..Facts::default()
        };
        if let Some((price, confidence)) = &prices.main {
            let element = page.element(price.element).selector();
            let usual =
                || Some(Fact::new(prices.usual_currency?, Confidence::Low, "other amounts on the page"));
            facts.currency =
                price.currency.map(|currency| Fact::new(currency, *confidence, &element)).or_else(usual);
            facts.price = Some(Fact::new(price.amount, *confidence, element));
        }
        codes::read_codes(&layout, &mut facts);
        let cart_control = controls.iter().find(|control| control.action != Action::Buy);
        let cart_control = cart_control.or_else(|| controls.first().filter(|buy| buy.is_wired_to_cart(page)));
        let currency = facts.currency.as_ref().map(|currency| currency.value);
        facts.variants = variants::read(page, cart_control.map(|control| control.element), currency);
        let stock = Stock::read(&layout, &controls, &notices, &prices, &facts.variants);
        facts.availability = stock.shown(&weights.stock);
        Self {
            listing: listing::listing(&layout, &prices, &controls),
            title: title.map(|title| title.id()),
            cart_control: cart_control.map(|control| control.element.id()),
            has_sole_cart_button: controls.iter().filter(|one| one.action == Action::AddToCart).count() == 1,
            has_stock_notice: notices.iter().any(|notice| {
                notice.is_named
                    || (is_sold_out
                        && notice.is_close
                        && !notice.state.can_be_ordered()
                        && facts.price.is_some())
            }),
            facts,
            prices,
            stock,
            scripts,
            choice: cart_control.and_then(|control| choices::field(page, control.element)),
            carried_prices: choices::carried_prices(page),
        }
    }
}
