//! What a page itself says, apart from the site's menus, side boxes and product tiles, and whether a script has
//! still to write it. Position and structure decide, so this holds in any language.

use super::Page;
use super::price::mentions;
use crate::html::{Element, Region, TextBlock};
use crate::words::Folded;
use crate::words::lists::notice::UNWRITTEN;

/// A product's tile is a few elements deep and holds little text.
const TILE_DEPTH: usize = 4;
const MAX_TILE_BYTES: usize = 300;
/// A line with fewer words and no full stop is a label.
const MIN_SENTENCE_WORDS: usize = 7;
/// A section with no more than this beside its heading, such as a trail of links, is empty.
const MAX_EMPTY_BYTES: usize = 200;

/// The main heading of the page's content. A site's name in its header is none.
fn main_heading(page: &Page) -> Option<Element<'_>> {
    page.h1s().find(|heading| heading.region().is_content() && !heading.is_in_link())
}

/// The lines of a policy page that are its own: outside menus, links and product tiles.
pub(crate) fn policy_lines(page: &Page) -> impl Iterator<Item = &str> {
    page.own_blocks().filter(|block| !is_price_tag(block)).map(|block| block.text)
}

/// Whether the line is an amount in a small box with a link, outside any table of rates.
fn is_price_tag(block: &TextBlock<'_>) -> bool {
    let is_bare = || block.text.split_whitespace().nth(4).is_none();
    let is_priced = || mentions(block.text).any(|price| price.currency.is_some());
    let boxes = std::iter::once(block.element).chain(block.element.ancestors()).take(TILE_DEPTH);
    let mut boxes = boxes.take_while(|outer| {
        outer.full_text().len() <= MAX_TILE_BYTES && !matches!(outer.tag(), "tr" | "main" | "body")
    });
    is_bare() && is_priced() && boxes.any(|outer| outer.descendants().take(50).any(Element::is_in_link))
}

/// Whether the page says something: a sentence, a table or many short lines below its heading that is neither a notice that the
/// page is unwritten, nor part of the frame that it shares with `home`.
pub(crate) fn states_something(page: &Page, home: Option<&Page>) -> bool {
    const NOTICE_REACH: usize = 3;
    const MAX_BLOCKS: usize = 300;
    let heading = main_heading(page);
    let below = || {
        page.own_blocks().filter(move |block| {
            heading
                .is_none_or(|heading| block.element.id() > heading.id() && !heading.contains(block.element))
        })
    };
    let is_frame = |block: &TextBlock<'_>| {
        block.element.region() == Region::Body
            && home.is_some_and(|home| !std::ptr::eq(home, page) && home.full_text().contains(block.text))
    };
    let is_statement = |block: &TextBlock<'_>| {
        let ends_sentence = block.text.ends_with(['.', '。', '।']) && !block.text.ends_with("..");
        let is_cell =
            matches!(block.element.tag(), "td" | "li" | "dd") && block.text.contains(char::is_numeric);
        ends_sentence || is_cell || Folded::new(block.text).word_count() >= MIN_SENTENCE_WORDS
    };
    for block in below().take(NOTICE_REACH) {
        if block.text.len() <= MAX_EMPTY_BYTES && UNWRITTEN.is_in(&Folded::new(block.text))
            || is_filler(block.text)
        {
            return false;
        }
        if is_statement(&block) {
            break;
        }
    }
    let mut length = 0;
    below().take(MAX_BLOCKS).filter(|block| !is_frame(block)).any(|block| {
        length += block.text.len();
        is_statement(&block) || length > MAX_EMPTY_BYTES
    })
}

fn is_filler(text: &str) -> bool {
    text.starts_with("Lorem ipsum")
}

/// Whether the server wrote the page's heading and left nothing below it for a script or a frame to fill.
pub(crate) fn is_finished(page: &Page) -> bool {
    let Some(heading) = main_heading(page) else { return false };
    let is_small = |outer: &Element<'_>| {
        outer.tag() != "html" && outer.full_text().len() <= heading.full_text().len() + MAX_EMPTY_BYTES
    };
    let mut section = heading;
    for outer in heading.ancestors().take_while(is_small) {
        section = outer;
        if outer.tag() == "main" {
            break;
        }
    }
    let awaits_content = |element: Element<'_>| match element.tag() {
        "script" => !element.is_json_ld(),
        "iframe" | "object" | "embed" => true,
        "div" | "section" | "article" | "ul" => element.full_text().is_empty() && is_hook(element),
        tag => tag.contains('-'),
    };
    let mut below = section.descendants().filter(|element| element.id() > heading.id());
    page.mount_point().is_none() && !super::content::has_state(page) && !below.any(awaits_content)
}

/// Whether a script could find the element by its attributes.
fn is_hook(element: Element<'_>) -> bool {
    let is_layout = ["clear", "spacer", "divider"].iter().any(|name| element.class().contains(name));
    element.attrs().next().is_some() && !is_layout
}
