//! The evidence for and against each amount being the main product's price. `weights.toml` says what each is worth.
//!
//! A count is in doublings, so that its weight is paid once each time the count doubles. No feature looks at
//! structured data, which lets the markup's price label a page for training.

use foldhash::{HashMap, HashSet};
use rust_decimal::Decimal;

use super::amounts::Amount;
use super::neighbours::Relations;
use super::surroundings::Surroundings;
use crate::html::Element;
use crate::read::price::Currency;
use crate::read::product::tables::class_names::Hints;
use crate::read::product::tables::price_words::PriceWord;
use crate::read::product::visible::layout::{Place, leads_away};
use crate::read::product::visible::lines::common_ancestor;
use crate::read::product::weights::{doublings, features};

/// Lines from the name within which an amount is near it.
const NEAR_NAME: usize = 30;

features! {
    /// The features of one amount, or of the alternative that the page shows no price for its product.
    struct PriceFeatures {
        /// The alternative that none of the amounts is the price.
        none: bool,
        none_and_sold_out: bool,
        none_and_no_buy_control: bool,
        none_and_no_name: bool,

        lines_after_name: u8,
        before_name: bool,
        lines_before_name: u8,
        inside_name: bool,
        /// Other amounts between the name and this one.
        amounts_since_name: u8,
        /// Those of them that stand as a price tag does.
        tags_since_name: u8,
        /// No other value stands in the main content near the name.
        only_value_near_name: bool,
        /// The first amount after the name that stands as a price tag does.
        first_tag_after_name: bool,
        /// How many smaller boxes around the name hold an amount than the one that holds this.
        boxes_from_name: u8,
        headings_since_name: u8,

        lines_from_buy_control: u8,
        after_buy_control: bool,
        last_tag_before_buy_control: bool,
        boxes_from_buy_control: u8,
        /// Under a heading that follows the name and the buy control.
        in_later_section: bool,

        in_side_column: bool,
        /// In navigation, a dialog or a section about other products.
        elsewhere: bool,
        /// The same, and before the name, as an advertisement in a menu is.
        elsewhere_before_name: bool,
        in_product_card: bool,
        in_link: bool,
        in_option_or_label: bool,
        /// Beside a check box, as an added service is.
        beside_check_box: bool,
        in_list_item: bool,

        /// Other values in elements that are built alike.
        values_in_template: u8,
        /// An earlier amount is built alike and has another value.
        later_in_template: bool,
        /// The same value in elements that are built otherwise.
        repeats: u8,
        in_title_or_description: bool,
        /// In a form field or data attribute that is named as a price.
        in_buy_form: bool,
        in_script: bool,
        first_in_script: bool,
        /// Scripts have it only under keys such as `listPrice`.
        in_script_as_other: bool,

        struck: bool,
        heading: bool,
        bold: bool,
        large: bool,
        small: bool,
        coloured: bool,
        raised_cents: bool,
        alone_in_element: bool,
        characters_beside: u8,
        words_before: u8,
        words_after: u8,
        in_sentence: bool,
        in_brackets: bool,
        after_count: bool,
        /// After a plus or minus sign.
        added_or_deducted: bool,
        /// Divided by a unit or multiplied by a count.
        sign_of_rate: bool,
        in_quantity_row: bool,
        range: bool,

        no_currency: bool,
        /// Without a currency, decimals or thousands marks.
        bare_number: bool,
        /// Most amounts on the page have another currency.
        rare_currency: bool,
        /// A whole multiple of five, as thresholds and vouchers are.
        round_number: bool,
        /// Written with fewer decimals than most amounts on the page.
        fewer_decimals: bool,

        undercuts_former: bool,
        undercuts_another: bool,
        undercut: bool,
        undercut_in_pair: bool,
        dwarfed: bool,
        saving: bool,
        after_saving: bool,
        after_percentage: bool,
        before_percentage: bool,
        before_tax: bool,
        after_tax: bool,
        converted: bool,

        class_price: bool,
        class_price_on_box: bool,
        class_product: bool,
        class_current: bool,
        class_former: bool,
        class_regular: bool,
        class_rate_or_condition: bool,
        /// "Unit price" is that of one item as often as that of a kilogram.
        class_unit: bool,
        class_fee_or_saving: bool,
        class_fee_or_rate_on_box: bool,
        class_net: bool,
        class_option: bool,

        word_price: bool,
        word_current: bool,
        word_former: bool,
        word_from: bool,
        word_net: bool,
        word_gross: bool,
        word_rate_or_condition: bool,
        word_fee_or_saving: bool,
        /// It comes with a condition, such as "in the basket", and no other value stands near the name.
        condition_on_only_value: bool,
    }
}

impl PriceFeatures {
    /// Whether it follows the name within 14 lines, with no heading between them.
    pub(super) fn is_under_name(&self) -> bool {
        !self.before_name && self.lines_after_name <= 3 && self.headings_since_name == 0
    }
}

/// The features of each amount, in their order.
pub(super) fn features<'p>(
    around: &Surroundings<'_, 'p>,
    amounts: &[Amount<'p>],
    relations: &[Relations],
) -> Vec<PriceFeatures> {
    let own =
        amounts.iter().zip(relations).map(|(amount, relations)| own_features(around, amount, relations));
    let mut all: Vec<_> = own.collect();
    add_order(around, amounts, &mut all);
    add_repetition(amounts, &mut all);
    all
}

/// The features that need no comparison with the page's other amounts.
fn own_features<'p>(
    around: &Surroundings<'_, 'p>,
    amount: &Amount<'p>,
    relations: &Relations,
) -> PriceFeatures {
    let Amount { element, line, hints, box_hints, looks, wording, value, .. } = *amount;
    let layout = around.layout;
    let name_line = layout.nearest_title_line(line);
    let from_name = |lines: Option<usize>| lines.map_or(0, |lines| doublings(lines, 9));
    let control = around.control();
    let small_boxes = || {
        element
            .ancestors()
            .take(6)
            .take_while(|outer| outer.text().len() <= 200 && !layout.holds_title(*outer))
    };
    let is_check_box = |inner: Element<'_>| inner.tag() == "input" && inner.attr_is("type", "checkbox");
    let is_signed = amount.currency.is_some_and(|currency| !currency.is_also_a_word());
    let in_script = around.in_scripts.get(&value);
    PriceFeatures {
        lines_after_name: from_name(name_line.and_then(|name| line.checked_sub(name))),
        before_name: name_line.is_some_and(|name| line < name),
        lines_before_name: from_name(name_line.and_then(|name| name.checked_sub(line))),
        inside_name: layout.title.elements.iter().any(|title| title.contains(element))
            && !hints.has(Hints::PRICE),
        headings_since_name: name_line.map_or(0, |name| doublings(around.headings_between(name, line), 3)),

        lines_from_buy_control: control.map_or(0, |control| doublings(control.line.abs_diff(line) / 2, 7)),
        after_buy_control: control.is_some_and(|control| line > control.line),
        in_later_section: around.is_in_later_section(line),

        in_side_column: amount.place == Place::Side,
        elsewhere: amount.place == Place::Elsewhere,
        elsewhere_before_name: amount.place == Place::Elsewhere && line < layout.title_line(),
        in_product_card: amount.place == Place::Card,
        in_link: element.is_in_link() && std::iter::once(element).chain(element.ancestors()).any(leads_away),
        in_option_or_label: std::iter::once(element)
            .chain(small_boxes())
            .any(|outer| matches!(outer.tag(), "option" | "label")),
        beside_check_box: small_boxes()
            .last()
            .is_some_and(|outer| outer.subtree().take(30).any(is_check_box)),
        in_list_item: element.tag() == "li" || small_boxes().any(|outer| outer.tag() == "li"),

        in_title_or_description: around.in_head.contains(&value),
        in_buy_form: around.in_form.contains(&value),
        in_script: in_script.is_some_and(|echo| echo.is_selling),
        first_in_script: in_script.is_some_and(|echo| echo.is_first),
        in_script_as_other: in_script.is_some_and(|echo| !echo.is_selling),

        struck: amount.is_struck,
        heading: looks.is_heading && !layout.is_title_line(line),
        bold: looks.is_bold,
        large: looks.is_large || hints.has(Hints::LARGE),
        small: looks.is_small || hints.has(Hints::SMALL),
        coloured: looks.is_coloured,
        raised_cents: amount.is_in_pieces,
        alone_in_element: amount.is_alone,
        characters_beside: doublings(amount.clutter / 8, 5),
        words_before: doublings(wording.words_before, 3),
        words_after: doublings(wording.words_after, 3),
        in_sentence: amount.is_in_sentence,
        in_brackets: wording.is_in_brackets,
        after_count: wording.follows_a_count,
        added_or_deducted: wording.sign == Some(PriceWord::Other),
        sign_of_rate: wording.sign == Some(PriceWord::Rate),
        in_quantity_row: wording.sign == Some(PriceWord::Conditional),
        range: amount.up_to.is_some(),

        no_currency: !is_signed,
        bare_number: amount.currency.is_none() && !amount.is_written_as_money,
        round_number: value.scale() == 0 && value.mantissa() % 5 == 0 && value.mantissa() <= 500,

        undercuts_former: relations.undercuts_former,
        undercuts_another: relations.undercuts_another,
        undercut: relations.is_undercut,
        undercut_in_pair: relations.is_undercut_in_pair,
        dwarfed: relations.is_dwarfed,
        saving: relations.is_saving,
        after_saving: relations.is_after_saving,
        after_percentage: relations.is_after_percentage,
        before_percentage: relations.is_before_percentage,
        before_tax: relations.is_before_tax,
        after_tax: relations.is_after_tax,
        converted: relations.is_converted,

        class_price: hints.has(Hints::PRICE),
        class_price_on_box: box_hints.has(Hints::PRICE),
        class_product: box_hints.has(Hints::PRODUCT),
        class_current: hints.has(Hints::CURRENT),
        class_former: hints.has(Hints::FORMER),
        class_regular: hints.has(Hints::REGULAR),
        class_rate_or_condition: hints.has(Hints::RATE.and(Hints::CONDITIONAL)),
        class_unit: hints.has(Hints::UNIT),
        class_fee_or_saving: hints.has(Hints::OTHER_AMOUNT),
        class_fee_or_rate_on_box: box_hints.has(Hints::OTHER_AMOUNT.and(Hints::RATE).and(Hints::STOCK)),
        class_net: hints.has(Hints::NET),
        class_option: box_hints.has(Hints::OPTION),

        word_price: wording.says(PriceWord::Plain),
        word_current: wording.says(PriceWord::Current),
        word_former: wording.says(PriceWord::Former),
        word_from: wording.says(PriceWord::From),
        word_net: wording.says(PriceWord::Net),
        word_gross: wording.says(PriceWord::Gross),
        word_rate_or_condition: wording.says(PriceWord::Rate) || wording.says(PriceWord::Conditional),
        word_fee_or_saving: wording.says(PriceWord::Other),
        ..PriceFeatures::default()
    }
}

/// Adds where each amount stands among the others, seen from the name and from the buy control.
fn add_order<'p>(around: &Surroundings<'_, 'p>, amounts: &[Amount<'p>], all: &mut [PriceFeatures]) {
    let layout = around.layout;
    let is_tag = |amount: &Amount<'_>, features: &PriceFeatures| {
        amount.place <= Place::Side
            && (amount.is_in_price_box || amount.is_alone)
            && amount.is_plainly_selling()
            && !(amount.is_in_sentence
                || features.undercut_in_pair
                || features.before_tax
                || features.saving
                || features.bare_number
                || features.inside_name)
    };
    let tags: Vec<usize> = (0..amounts.len()).filter(|&index| is_tag(&amounts[index], &all[index])).collect();
    let first_after = |line: usize| amounts.partition_point(|amount| amount.line < line);
    let first_tag = tags.iter().find(|&&index| index >= first_after(layout.title_line()));
    let last_tag =
        around.control().and_then(|control| tags.iter().rfind(|&&index| amounts[index].line <= control.line));

    let is_near_name = |amount: &&Amount<'_>| {
        amount.place == Place::Main && layout.distance(amount.line).is_some_and(|lines| lines <= NEAR_NAME)
    };
    let mut near_name = amounts.iter().filter(is_near_name).map(|amount| amount.value);
    let only_value = near_name.next().filter(|first| near_name.all(|other| other == *first));

    let from_name = boxes_from(&layout.title.elements, amounts);
    let from_control = boxes_from(around.control().map(|control| control.element).as_slice(), amounts);
    for (index, (amount, features)) in amounts.iter().zip(all).enumerate() {
        let is_same = |tag: &usize| amounts[*tag].line == amount.line && amounts[*tag].value == amount.value;
        let name = first_after(layout.nearest_title_line(amount.line).unwrap_or(0));
        let between = name.min(index + 1)..name.max(index);
        let other_tags =
            tags.iter().filter(|tag| between.contains(tag) && amounts[**tag].value != amount.value);
        features.tags_since_name = doublings(other_tags.take(7).count(), 3);
        features.only_value_near_name = is_near_name(&amount) && only_value.is_some();
        features.condition_on_only_value = features.only_value_near_name
            && amount.is_in_price_box
            && amount.wording.says(PriceWord::Conditional);
        features.amounts_since_name =
            doublings(index.abs_diff(name).saturating_sub(usize::from(index < name)), 6);
        features.first_tag_after_name = first_tag.is_some_and(is_same);
        features.last_tag_before_buy_control = last_tag.is_some_and(is_same);
        features.boxes_from_name = from_name[index];
        features.boxes_from_buy_control = from_control[index];
    }
}

/// For each amount, how many smaller boxes around an anchor hold an amount, up to three.
fn boxes_from<'p>(anchors: &[Element<'p>], amounts: &[Amount<'p>]) -> Vec<u8> {
    let mut nearest = vec![if anchors.is_empty() { 0 } else { 3 }; amounts.len()];
    for anchor in anchors {
        let depths: Vec<_> =
            amounts.iter().map(|amount| common_ancestor(*anchor, amount.element).depth()).collect();
        let priced = depths
            .iter()
            .zip(amounts)
            .filter(|(_, amount)| amount.is_plainly_selling() && !amount.is_in_sentence);
        let mut levels: Vec<_> = priced.map(|(depth, _)| *depth).collect();
        levels.sort_unstable_by(|one, other| other.cmp(one));
        levels.dedup();
        for (nearest, depth) in nearest.iter_mut().zip(depths) {
            let smaller = levels.iter().take(3).map(|level| u8::from(*level > depth)).sum();
            *nearest = u8::min(*nearest, smaller);
        }
    }
    nearest
}

/// Adds what repeats: a template with other values is a list, and a value in other templates is the page's subject.
fn add_repetition(amounts: &[Amount<'_>], all: &mut [PriceFeatures]) {
    let mut seen = HashSet::<(u64, Decimal)>::default();
    let mut by_template = HashMap::<u64, (usize, Decimal)>::default();
    let mut by_value = HashMap::<Decimal, (usize, usize)>::default();
    for amount in amounts.iter().filter(|amount| seen.insert((amount.template, amount.value))) {
        by_template.entry(amount.template).or_insert((0, amount.value)).0 += 1;
        // A copy for screen readers stands on the same line.
        let (repeats, line) = by_value.entry(amount.value).or_insert((0, amount.line));
        *repeats += usize::from(amount.line > *line);
        *line = amount.line;
    }
    let usual = usual_currency(amounts);
    let has_decimals = 2 * amounts.iter().filter(|amount| amount.value.scale() > 0).count() >= amounts.len();
    for (amount, features) in amounts.iter().zip(all) {
        let (values, first) = by_template.get(&amount.template).copied().unwrap_or((1, amount.value));
        features.values_in_template = doublings(values - 1, 4);
        features.later_in_template = first != amount.value;
        features.repeats = doublings(by_value.get(&amount.value).map_or(0, |(repeats, _)| *repeats), 2);
        features.rare_currency =
            amount.currency.zip(usual).is_some_and(|(own, usual)| !own.agrees_with(usual));
        features.fewer_decimals = has_decimals && amount.value.scale() == 0;
    }
}

/// The currency of more than half of the amounts that have one.
pub(super) fn usual_currency(amounts: &[Amount<'_>]) -> Option<Currency> {
    let signs = || amounts.iter().filter_map(|amount| amount.currency).filter(|sign| !sign.is_also_a_word());
    let count = signs().count();
    signs().take(8).find(|sign| 2 * signs().filter(|other| other.agrees_with(*sign)).count() > count)
}
