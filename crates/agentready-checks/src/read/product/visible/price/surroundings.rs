//! What the rest of the page offers to judge an amount by: buy controls, headings, and places that repeat a price.

use foldhash::{HashMap, HashSet};
use rust_decimal::Decimal;

use crate::html::{Element, prefix};
use crate::read::Page;
use crate::read::price::{mentions, parse_plain};
use crate::read::product::tables::class_names::Hints;
use crate::read::product::visible::controls::BuyControl;
use crate::read::product::visible::hints::of_name;
use crate::read::product::visible::layout::Layout;
use crate::read::product::visible::lines::{common_ancestor, has_digit};
use crate::read::product::visible::state::ScriptPrice;

const MAX_HEAD_BYTES: usize = 400;
const MAX_FIELDS: usize = 300;
/// The place for the price lies within so many elements after the name.
const NEAR_ELEMENTS: usize = 40;

pub(super) struct Surroundings<'a, 'p> {
    pub(super) layout: &'a Layout<'p>,
    pub(super) controls: &'a [BuyControl<'p>],
    /// The lines of the headings below the first level, in order.
    heading_lines: Vec<usize>,
    /// The amounts in the document's title and description.
    pub(super) in_head: HashSet<Decimal>,
    /// The amounts in fields and data attributes that are named as the price.
    pub(super) in_form: HashSet<Decimal>,
    pub(super) in_scripts: HashMap<Decimal, Echo>,
}

/// How the page's scripts give an amount.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Echo {
    /// Under a key that names no former price, rate or fee.
    pub(super) is_selling: bool,
    /// Before any other such price.
    pub(super) is_first: bool,
}

impl<'a, 'p> Surroundings<'a, 'p> {
    pub(super) fn of(
        layout: &'a Layout<'p>,
        controls: &'a [BuyControl<'p>],
        scripts: &[ScriptPrice],
    ) -> Self {
        let headings = ["h2", "h3", "h4"].into_iter().flat_map(|tag| layout.page.by_tag(tag));
        let headings = headings.filter(|heading| !heading.text().is_empty());
        let mut heading_lines: Vec<_> = headings.map(|heading| layout.lines.line_of(heading)).collect();
        heading_lines.sort_unstable();

        let mut in_scripts = HashMap::<Decimal, Echo>::default();
        let first = scripts.iter().position(|price| price.is_selling);
        for (index, price) in scripts.iter().enumerate() {
            for amount in price.amounts() {
                let echo = in_scripts.entry(amount).or_default();
                echo.is_selling |= price.is_selling;
                echo.is_first |= Some(index) == first;
            }
        }
        Self {
            layout,
            controls,
            heading_lines,
            in_head: in_head(layout.page),
            in_form: in_form(layout, controls),
            in_scripts,
        }
    }

    /// The control that is likeliest to buy the main product.
    pub(super) fn control(&self) -> Option<&BuyControl<'p>> {
        self.controls.first()
    }

    pub(super) fn headings_between(&self, one: usize, other: usize) -> usize {
        let before = |line: usize| self.heading_lines.partition_point(|heading| *heading < line);
        before(one.max(other)).saturating_sub(before(one.min(other) + 1))
    }

    /// Whether an empty price element follows the name, before `amount` and outside its box. A script will fill it in.
    pub(super) fn has_empty_price_before(&self, amount: Element<'p>) -> bool {
        let layout = self.layout;
        let Some(&name) = layout.title.elements.first() else { return false };
        let is_empty_price = |element: Element<'p>| {
            let hints = layout.hints(element);
            matches!(element.tag(), "div" | "span" | "p")
                && hints.has(Hints::PRICE)
                && !hints.has(Hints::NOT_SELLING)
                && !element.is_hidden()
                && element.full_text().is_empty()
                && element.ancestors().find(|outer| !outer.text().is_empty()).is_some_and(|outer| {
                    outer.contains(name) || !outer.contains(amount) && !has_digit(outer.text())
                })
        };
        let after_name = common_ancestor(name, amount).subtree().skip_while(|element| *element != name);
        after_name.take(NEAR_ELEMENTS).take_while(|element| *element != amount).any(is_empty_price)
    }

    /// True when the name, the buy control and another heading all come before a line. An amount there belongs to a
    /// later section, such as related products, even if a script has yet to fill in the product's own price.
    pub(super) fn is_in_later_section(&self, line: usize) -> bool {
        self.control().is_some_and(|control| {
            (self.layout.title_line() + 1..line).contains(&control.line)
                && self.headings_between(control.line, line) > 0
        })
    }
}

fn in_head(page: &Page) -> HashSet<Decimal> {
    let tags = ["og:title", "og:description"].map(|tag| page.markup().open_graph(tag));
    let texts = [page.title(), page.meta("description")].into_iter().chain(tags).flatten();
    let found = texts.flat_map(|text| mentions(prefix(text, MAX_HEAD_BYTES)));
    found
        .filter(|mention| mention.currency.is_some() || mention.amount.scale() == 2)
        .map(|mention| mention.amount)
        .collect()
}

fn in_form<'p>(layout: &Layout<'p>, controls: &[BuyControl<'p>]) -> HashSet<Decimal> {
    let anchors = controls
        .first()
        .map(|control| control.element)
        .into_iter()
        .chain(layout.title.elements.first().copied());
    let attributes =
        anchors.flat_map(|anchor| std::iter::once(anchor).chain(anchor.ancestors())).flat_map(Element::attrs);
    let fields =
        layout.page.by_tag("input").take(MAX_FIELDS).filter_map(|input| {
            Some((input.attr("name").or_else(|| input.attr("id"))?, input.attr("value")?))
        });
    let read = |(name, value): (&str, &str)| {
        let hints = (value.len() <= 20 && value.starts_with(char::is_numeric)).then(|| of_name(name))?;
        let is_price = hints.has(Hints::PRICE) && !hints.has(Hints::NOT_SELLING);
        is_price.then(|| parse_plain(value).or_else(|| Some(mentions(value).next()?.amount)))?
    };
    attributes.chain(fields).filter_map(read).collect()
}
