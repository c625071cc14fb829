//! The services that a page names or describes.

use crate::html::Element;
use crate::read::Page;
use crate::read::text::Sentence;
use crate::words::lists::service::STOCK_HEADINGS;
use crate::words::lists::service::WE_OFFER;
use crate::words::{Folded, LinkTopic, LinkTopics};

const MIN_DESCRIPTION_BYTES: usize = 50;
const MAX_NAME_WORDS: usize = 12;

/// The headings that have a paragraph below.
pub(crate) fn described_services(page: &Page) -> Vec<&str> {
    let mut names = Vec::new();
    let mut heading = None;
    for block in page.full_blocks().filter(|block| block.element.region().is_content()) {
        if is_in_heading(block.element) {
            heading = is_name(block.text).then_some(block.text);
        } else if block.text.len() >= MIN_DESCRIPTION_BYTES {
            names.extend(heading.take());
        }
    }
    names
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
