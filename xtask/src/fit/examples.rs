//! Turns a page and its label into choices to learn from.

use agentready_checks::ParsedPage;
use agentready_checks::fitting::{self, Candidate, PageFeatures};
use rust_decimal::Decimal;

use super::disguise::{Disguise, disguised, without_amounts};
use super::optimise::{Alternative, Example};
use crate::pages::SavedPage;

/// Each copy of a page, and how much it counts beside the page itself.
pub const COPIES: [(Disguise, f64); 2] = [(Disguise::Words, 0.7), (Disguise::WordsAndNames, 0.3)];
/// About this share of served pages leave their price to a script.
const WITHOUT_PRICE: f64 = 0.08;
/// More pages of one shop teach little more, so they get no copies.
pub const COPIED_PAGES: usize = 20;

/// What one product page teaches.
pub struct Lesson {
    /// The right prices: its label's, or else those of its markup that the page shows. Empty when it has none.
    pub prices: Option<Vec<Decimal>>,
    /// Of the page, and then of its [`COPIES`].
    pub views: Vec<PageFeatures>,
    /// The page with its price taken out, on which no amount is right.
    pub without_price: Option<(ParsedPage, PageFeatures)>,
    pub price_examples: Vec<Example>,
    pub stock_examples: Vec<Example>,
}

impl Lesson {
    pub fn of(page: &SavedPage, parsed: &ParsedPage, share: f64, is_copied: bool) -> Self {
        let own = fitting::features(parsed);
        let prices = page.truth.prices.clone().or_else(|| agreed_prices(&own));
        let stock_examples = stock_examples(page, &own, share);
        let copies = COPIES.iter().filter(|_| is_copied && prices.is_some());
        let copies = copies.filter_map(|(disguise, _)| {
            Some(fitting::features(&page.parse(disguised(&page.html, *disguise))?))
        });
        let views: Vec<_> = std::iter::once(own).chain(copies).collect();
        let shares = std::iter::once(1.0).chain(COPIES.map(|(_, part)| part));
        let price_examples = views
            .iter()
            .zip(shares)
            .filter_map(|(view, part)| price_example(view, prices.as_ref()?, share * part));
        let without_price =
            prices.as_ref().filter(|_| is_copied).and_then(|prices| without_price(page, &views[0], prices));
        let none_right =
            without_price.as_ref().and_then(|(_, view)| price_example(view, &[], share * WITHOUT_PRICE));
        Self {
            price_examples: price_examples.chain(none_right).collect(),
            prices,
            views,
            without_price,
            stock_examples,
        }
    }
}

/// The page as it would be if a script filled in its price and the former prices beside it.
fn without_price(
    page: &SavedPage,
    features: &PageFeatures,
    prices: &[Decimal],
) -> Option<(ParsedPage, PageFeatures)> {
    let is_former = |one: &&Candidate| {
        ["struck", "class_former", "word_former", "undercut_in_pair"].iter().any(|name| has(one, name))
    };
    let former = features.prices.iter().filter(is_former).filter_map(|one| one.amount);
    features.prices.iter().find(|one| is_among(one, prices))?;
    let parsed =
        page.parse(without_amounts(&page.html, &Vec::from_iter(prices.iter().copied().chain(former))))?;
    let left = fitting::features(&parsed);
    (!left.prices.iter().any(|one| is_among(one, prices))).then_some((parsed, left))
}

fn has(candidate: &Candidate, feature: &str) -> bool {
    fitting::PRICE_FEATURES
        .iter()
        .zip(&candidate.features)
        .any(|(name, value)| *name == feature && *value > 0)
}

/// The markup's prices, if the page shows one of them and does not strike it through.
fn agreed_prices(page: &PageFeatures) -> Option<Vec<Decimal>> {
    let showing = || page.prices.iter().filter(|one| is_among(one, &page.marked_prices));
    (showing().next().is_some() && showing().all(|one| !has(one, "struck")))
        .then(|| page.marked_prices.clone())
}

fn is_among(candidate: &Candidate, prices: &[Decimal]) -> bool {
    candidate.amount.is_some_and(|amount| prices.contains(&amount))
}

/// Where the right price is not among the amounts, the right choice is none of them.
fn price_example(view: &PageFeatures, prices: &[Decimal], share: f64) -> Option<Example> {
    let is_shown = view.prices.iter().any(|one| is_among(one, prices));
    let is_right = |one: &Candidate| if is_shown { is_among(one, prices) } else { one.amount.is_none() };
    let alternatives: Vec<_> =
        view.prices.iter().map(|one| Alternative::new(&one.features, is_right(one))).collect();
    (alternatives.len() > 1).then_some(Example { alternatives, share })
}

/// A labelled page teaches with and without its markup. On another, the markup is the label.
fn stock_examples(page: &SavedPage, features: &PageFeatures, share: f64) -> Vec<Example> {
    let example = |features: &[u8], is_sold_out: bool| Example {
        alternatives: vec![Alternative::new(features, is_sold_out), Alternative::new(&[], !is_sold_out)],
        share,
    };
    let seen = page
        .truth
        .is_sold_out
        .or(features.is_marked_sold_out)
        .map(|state| example(&features.visible_stock, state));
    let stated = page.truth.is_sold_out.filter(|_| features.is_marked_sold_out.is_some());
    seen.into_iter().chain(stated.map(|state| example(&features.stock, state))).collect()
}
