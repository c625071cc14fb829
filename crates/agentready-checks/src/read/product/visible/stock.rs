//! Whether the page shows the main product as available: the evidence, and what its weights make of it.

use super::controls::{Action, BuyControl};
use super::layout::Layout;
use super::notices::Notice;
use super::price::{ShownPrice, ShownPrices};
use crate::html::Element;
use crate::read::product::reading::{Availability, Confidence, Fact};
use crate::read::product::tables::class_names::Hints;
use crate::read::product::variant::Variant;
use crate::read::product::weights::features;

/// The points from which a state is likely, at odds of three to one, and sure, at 32 to one.
const LIKELY: i32 = 16;
const SURE: i32 = 50;

features! {
    /// The evidence on a page's stock. Points above zero say that the product cannot be ordered.
    struct StockFeatures {
        /// Holds on every page, since most products can be ordered.
        always: bool,
        /// A button that works says that it adds to the cart.
        cart_button: bool,
        /// A button that works says "buy", or its source says that it adds to the cart.
        buy_button: bool,
        disabled_cart_button: bool,
        /// The template holds a cart button for each state, of which a style sheet shows one.
        button_for_each_state: bool,
        no_buy_control: bool,
        /// Neither a price tag nor a button that sells.
        no_price_tag: bool,
        sold_out_button: bool,
        sold_out_button_disabled: bool,
        sold_out_notice: bool,
        /// Its class says that it is about stock.
        sold_out_notice_named: bool,
        /// It stands within a few lines of the name or the buy control.
        sold_out_notice_close: bool,
        /// A class near the name or on the buy control says "sold out".
        sold_out_class: bool,
        in_stock_notice: bool,
        in_stock_notice_named: bool,
        /// A notice or button speaks of a pre-order or back order.
        waiting_notice: bool,
        all_variants_sold_out: bool,
        a_variant_in_stock: bool,
        /// Only the best reading has these two.
        markup_sold_out: bool,
        markup_in_stock: bool,
    }
}

/// The evidence on stock, with the plainest witness for each side.
#[derive(Debug, Default)]
pub(crate) struct Stock {
    pub(crate) features: StockFeatures,
    orderable: Option<Fact<Availability>>,
    gone: Option<Fact<Availability>>,
}

/// Whether something says that the product is sold out, and no button sells it.
pub(super) fn is_sold_out(controls: &[BuyControl<'_>], notices: &[Notice<'_>]) -> bool {
    !controls.iter().any(BuyControl::sells)
        && (controls.iter().any(BuyControl::says_sold_out)
            || notices.iter().any(|notice| !notice.state.can_be_ordered()))
}

impl Stock {
    pub(super) fn read<'p>(
        layout: &Layout<'p>,
        controls: &[BuyControl<'p>],
        notices: &[Notice<'p>],
        prices: &ShownPrices,
        variants: &[Variant],
    ) -> Self {
        let carts = || controls.iter().filter(|control| control.action == Action::AddToCart);
        let working = carts().find(|control| !control.is_disabled);
        let disabled = carts().find(|control| control.is_disabled);
        let has_each_state =
            working.zip(disabled).is_some_and(|(one, other)| one.line.abs_diff(other.line) <= 3);
        let selling = working.or_else(|| controls.iter().find(|control| control.sells()));
        let gone_button = controls.iter().find(|control| control.says_sold_out());
        let stated = |control: &BuyControl<'p>| Some((control.state()?, control.element));
        let waiting_button = controls.iter().filter_map(stated).find(|(state, _)| state.can_be_ordered());
        let gone = notices.iter().find(|notice| !notice.state.can_be_ordered());
        let orderable = notices.iter().find(|notice| notice.state.can_be_ordered());
        let on_hand = notices.iter().find(|notice| notice.state == Availability::InStock);
        let by_class = sold_out_by_class(layout, controls);
        let states = || variants.iter().filter_map(Variant::availability);
        let is_tag = |shown: &ShownPrice| {
            shown.features.first_tag_after_name || shown.features.last_tag_before_buy_control
        };
        let features = StockFeatures {
            always: true,
            cart_button: working.is_some() && !has_each_state,
            buy_button: working.is_none() && selling.is_some(),
            disabled_cart_button: working.is_none() && disabled.is_some(),
            button_for_each_state: has_each_state,
            no_buy_control: controls.iter().all(BuyControl::says_sold_out),
            no_price_tag: selling.is_none() && !prices.all.iter().any(is_tag),
            sold_out_button: gone_button.is_some(),
            sold_out_button_disabled: gone_button.is_some_and(|button| button.is_disabled),
            sold_out_notice: gone.is_some(),
            sold_out_notice_named: gone.is_some_and(|notice| notice.is_named),
            sold_out_notice_close: notices
                .iter()
                .any(|notice| !notice.state.can_be_ordered() && notice.is_close),
            sold_out_class: by_class.is_some(),
            in_stock_notice: on_hand.is_some(),
            in_stock_notice_named: on_hand.is_some_and(|notice| notice.is_named),
            waiting_notice: waiting_button.is_some() || (on_hand.is_none() && orderable.is_some()),
            all_variants_sold_out: states().next().is_some() && !states().any(Availability::can_be_ordered),
            a_variant_in_stock: states().any(Availability::can_be_ordered),
            ..StockFeatures::default()
        };

        // Each witness has the confidence that it can bear at most.
        let witness =
            |(state, element): (Availability, Element<'_>), most| Fact::new(state, most, element.selector());
        let by_notice = |notice: &Notice<'p>| {
            let is_waiting = notice.state.can_be_ordered() && notice.state != Availability::InStock;
            let most = match selling {
                // "On back order" does not say whether orders are taken.
                None if is_waiting && waiting_button.is_none() => Confidence::Low,
                None if !notice.is_named => Confidence::Medium,
                _ => Confidence::High,
            };
            witness((notice.state, notice.element), most)
        };
        let by_button = |control: &BuyControl<'p>| {
            let most = if features.cart_button { Confidence::Medium } else { Confidence::Low };
            witness((Availability::InStock, control.element), most)
        };
        Self {
            features,
            orderable: (orderable.map(by_notice))
                .or_else(|| {
                    waiting_button
                        .filter(|_| working.is_none())
                        .map(|button| witness(button, Confidence::Medium))
                })
                .or_else(|| selling.map(by_button)),
            gone: (gone_button.and_then(stated).map(|button| witness(button, Confidence::High)))
                .or_else(|| gone.map(by_notice))
                .or_else(|| {
                    by_class.map(|element| witness((Availability::OutOfStock, element), Confidence::Low))
                }),
        }
    }

    /// Whether words on the page, and not only a button, say that the product is on hand or has to be waited for.
    pub(crate) fn is_in_words(&self) -> bool {
        self.features.in_stock_notice || self.features.waiting_notice
    }

    /// The state that the visible page shows.
    pub(super) fn shown(&self, weights: &[i32]) -> Option<Fact<Availability>> {
        let points = self.features.points(weights);
        let (witness, against) =
            if points > 0 { (&self.gone, &self.orderable) } else { (&self.orderable, &self.gone) };
        let confidence = match points.abs() {
            // Both states are in the page, and a script may pick one.
            _ if against.is_some() => Confidence::Low,
            SURE.. => Confidence::High,
            LIKELY.. => Confidence::Medium,
            _ => Confidence::Low,
        };
        let witness = witness.as_ref().or(against.as_ref().filter(|_| points > 0))?;
        Some(witness.clone().with_confidence(confidence.min(witness.source.confidence)))
    }

    /// The features with what the markup states.
    pub(crate) fn with_markup(&self, stated: Option<Availability>) -> StockFeatures {
        let can_be_ordered = stated.map(Availability::can_be_ordered);
        StockFeatures {
            markup_sold_out: can_be_ordered == Some(false),
            markup_in_stock: can_be_ordered == Some(true),
            ..self.features
        }
    }

    /// The markup's state, unless the page outweighs it.
    pub(crate) fn against(&self, stated: &Fact<Availability>, weights: &[i32]) -> Fact<Availability> {
        let can_be_ordered = self.with_markup(Some(stated.value)).points(weights) <= 0;
        let witness = if can_be_ordered { &self.orderable } else { &self.gone };
        match witness.as_ref().filter(|witness| witness.is_at_least(Confidence::Medium)) {
            Some(witness) if can_be_ordered != stated.value.can_be_ordered() => {
                witness.clone().with_confidence(Confidence::Medium)
            }
            _ => stated.clone(),
        }
    }
}

/// An element whose class says "sold out": the product's box, the buy control, or a short line near the name.
fn sold_out_by_class<'p>(layout: &Layout<'p>, controls: &[BuyControl<'p>]) -> Option<Element<'p>> {
    const LINES: usize = 30;
    let boxes = layout.title.elements.first().into_iter().flat_map(|title| title.ancestors().take(8));
    let near = layout
        .lines
        .around(layout.title_line(), 2, LINES)
        .filter(|line| layout.lines.text(*line).len() <= 60);
    let notices = near.map(|line| layout.lines.element(line, 0));
    let mut named = boxes.chain(controls.first().map(|control| control.element)).chain(notices);
    named.find(|element| {
        layout.hints(*element).has(Hints::SOLD_OUT)
            && !matches!(element.tag(), "option" | "label" | "li")
            && !layout.hints_around(*element, 200).has(Hints::OPTION.and(Hints::BADGE))
            && layout.place(*element) == super::layout::Place::Main
    })
}
