//! The services that a page names or describes.

use crate::html::{Element, TextBlock};
use crate::read::Page;
use crate::read::text::Sentence;
use crate::words::lists::service::STOCK_HEADINGS;
use crate::words::lists::service::WE_OFFER;
use crate::words::{Folded, LinkTopic, LinkTopics};

const MIN_DESCRIPTION_BYTES: usize = 50;
const MAX_NAME_WORDS: usize = 12;

/// The headings that have a paragraph below. On a services page, a card's title or bold first words are one too.
pub(crate) fn described_services(page: &Page, is_services_page: bool) -> Vec<&str> {
    let mut names = Vec::new();
    let mut heading = None;
    for block in page.full_blocks().filter(|block| block.element.region().is_content()) {
        if is_in_heading(block.element) {
            heading = is_name(block.text).then_some(block.text);
        } else if block.text.len() >= MIN_DESCRIPTION_BYTES {
            names.extend(heading.take().or_else(|| bold_lead(block).filter(|_| is_services_page)));
        } else if is_services_page && block.element.class().contains("title") && is_name(block.text) {
            heading = Some(block.text);
        }
    }
    names
}

/// The name that opens a line such as "**Payroll**: weekly runs, with payslips".
fn bold_lead(block: TextBlock<'_>) -> Option<&str> {
    let bold = block.element.subtree().take(2).find(|inner| matches!(inner.tag(), "strong" | "b"))?;
    let name = bold.full_text().trim();
    (block.text.starts_with(name) && 2 * name.len() < block.text.len() && is_name(name)).then_some(name)
}

/// Short lines on a services page, or under a "Services" heading.
pub(crate) fn listed_services(page: &Page, is_services_page: bool) -> Vec<&str> {
    let is_title = |text| LinkTopics::of_text(text).has(LinkTopic::Services);
    let blocks = page.full_blocks().filter(|block| block.element.region().is_content());
    let below = blocks
        .skip_while(|block| !(is_services_page || (is_in_heading(block.element) && is_title(block.text))));
    below.map(|block| block.text).filter(|text| is_name(text)).take(5).collect()
}

fn is_in_heading(element: Element<'_>) -> bool {
    std::iter::once(element)
        .chain(element.ancestors().take(3))
        .any(|outer| matches!(outer.tag(), "h1" | "h2" | "h3" | "h4" | "dt"))
}

fn is_name(text: &str) -> bool {
    let folded = Folded::new(text);
    let topics = LinkTopics::of_text(text);
    let is_page_label = !topics.is_empty() && folded.word_count() <= 3;
    (1..=MAX_NAME_WORDS).contains(&folded.word_count())
        && !is_page_label
        && !text.ends_with('?')
        && !STOCK_HEADINGS.is_in(&folded)
}

/// A sentence that lists what the business offers.
pub(crate) fn services_sentence(page: &Page) -> Option<&str> {
    let lists = |sentence: &&Sentence| sentence.has(&WE_OFFER) && sentence.clauses().nth(1).is_some();
    page.policy_prose().sentences().iter().find(lists).map(|sentence| sentence.text.as_str())
}
