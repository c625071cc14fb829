//! Signs of what a page holds: its own text, an application's mount point, a CAPTCHA.

use super::Page;
use crate::html::{Control, Element, TextBlock};
use crate::words::LinkTopic;

const MOUNT_IDS: &str =
    "root app __next __nuxt ___gatsby svelte q-app react-root app-root react-app application";
/// A word or two, such as "Please wait".
const MAX_PLACEHOLDER_BYTES: usize = 20;
/// A line or two, such as a skip link and a copyright.
const MAX_BARE_BYTES: usize = 80;
/// A menu and a footer around an application that the server left empty.
const MAX_FRAME_BYTES: usize = 500;
const MAX_NOTICE_BYTES: usize = 250;

impl Page {
    /// How much text the page has outside its menus, banners and notices about scripts.
    pub(crate) fn content_bytes(&self) -> usize {
        self.content_bytes_in(self.root())
    }

    fn content_bytes_in(&self, scope: Element<'_>) -> usize {
        let own = self.full_blocks().filter(|block| block.element.region().is_content() && !is_notice(block));
        own.filter(|block| scope.contains(block.element)).map(|block| block.text.len()).sum()
    }

    /// The element that a script fills with the application, whether or not the server filled it first.
    pub(crate) fn mount_point(&self) -> Option<Element<'_>> {
        let by_id = MOUNT_IDS.split(' ').find_map(|id| self.by_id(id));
        by_id.or_else(|| ["app-root", "router-view"].iter().find_map(|tag| self.by_tag(tag).next()))
    }

    pub(crate) fn mentions_price(&self) -> bool {
        crate::read::price::mentions(self.full_text()).any(|mention| mention.currency.is_some())
    }

    /// Whether it shows a price outside its menus and banners.
    pub(crate) fn mentions_own_price(&self) -> bool {
        let mut own = self.blocks().filter(|block| block.element.region().is_content());
        own.any(|block| crate::read::price::mentions(block.text).any(|mention| mention.currency.is_some()))
    }

    /// Whether the page leaves all its content to scripts. A page that is merely short has a heading, a price
    /// or no script.
    pub(crate) fn is_empty_shell(&self) -> bool {
        let mut served = 0;
        for block in self.full_blocks().filter(|block| !is_notice(block)) {
            served += block.text.len();
            if served > MAX_FRAME_BYTES {
                return false;
            }
        }
        let says_something = || {
            self.h1s().any(|heading| heading.region().is_content() && !heading.is_in_noscript())
                || self.mentions_price()
                || self.forms().any(|form| {
                    form.element.region().is_content() && form.operable_controls().next().is_some()
                })
        };
        let awaits_script = match self.mount_point() {
            Some(mount) => {
                self.content_bytes_in(mount) <= MAX_PLACEHOLDER_BYTES
                    && self.content_bytes() <= MAX_BARE_BYTES
            }
            None => {
                let is_bare = served <= MAX_BARE_BYTES && self.content_bytes() <= MAX_PLACEHOLDER_BYTES;
                is_bare && self.script_sources().next().is_some()
            }
        };
        (served == 0 || awaits_script) && !says_something()
    }
}

/// "Please enable JavaScript", in any language, and "Loading…".
fn is_notice(block: &TextBlock<'_>) -> bool {
    let text = block.text;
    text.len() <= MAX_NOTICE_BYTES
        && (text.contains("JavaScript") || text.contains("Javascript") || text.starts_with("Loading"))
}

impl Element<'_> {
    /// Whether it holds a test that a person has to solve. An invisible one that only scores the visitor is none.
    pub(crate) fn has_captcha(self) -> bool {
        self.subtree().any(|inner| match inner.tag() {
            "img" | "iframe" => inner.attr("src").is_some_and(names_captcha),
            "input" => !inner.attr_is("type", "hidden") && inner.attr("name").is_some_and(is_answer_field),
            "div" | "span" => {
                let is_widget = inner.attr("data-sitekey").is_some()
                    || ["g-recaptcha", "h-captcha", "cf-turnstile"]
                        .iter()
                        .any(|class| inner.has_class(class));
                is_widget && !inner.attr_is("data-size", "invisible")
            }
            _ => false,
        })
    }
}

impl Control<'_> {
    pub(crate) fn is_captcha(self) -> bool {
        names_captcha(self.field_name())
    }
}

/// True for a field into which a person types a CAPTCHA. A widget fills its own `…-response` field.
fn is_answer_field(name: &str) -> bool {
    names_captcha(name) && !name.ends_with("response")
}

fn names_captcha(text: &str) -> bool {
    text.as_bytes().windows(7).take(300).any(|word| word.eq_ignore_ascii_case(b"captcha"))
}

/// What shows that a script has still to add the page's text or, on a home page, its footer.
pub(crate) fn left_to_script(page: &Page, is_home: bool) -> Option<&'static str> {
    const MIN_LINKS: usize = 3;
    if page.is_empty_shell() && page.script_sources().next().is_some() {
        return Some("an empty shell");
    }
    if !is_home {
        let has_code = page.script_sources().chain(page.iframe_sources()).next().is_some();
        return (has_code && !page.has_own_text() && !super::own_text::is_finished(page))
            .then_some("almost no text of its own");
    }
    if !page.has_own_text() && page.anchors().count() < MIN_LINKS {
        return Some("almost no text and no links");
    }
    let has_footer = [LinkTopic::Privacy, LinkTopic::Terms, LinkTopic::Imprint]
        .iter()
        .any(|&topic| page.links_about(topic).next().is_some());
    let names_footer =
        |state: &str| ["privacy", "Privacy", "footer", "Footer"].iter().any(|word| state.contains(word));
    let awaits_footer = || {
        let is_footer = |element: &Element<'_>| {
            element.tag().contains("footer") || element.attr("id").is_some_and(|id| id.contains("footer"))
        };
        let mut footers = page.elements().filter(is_footer).peekable();
        footers.peek().is_some()
            && footers.all(|footer| footer.descendants().next().is_none() && footer.full_text().is_empty())
    };
    if has_footer {
        None
    } else if page.embedded_state().any(names_footer) {
        Some("the footer's links are only in a script's data")
    } else {
        (page.script_sources().next().is_some() && awaits_footer())
            .then_some("the footer is empty until a script fills it")
    }
}

/// Whether its own content has a picture that is no link.
pub(crate) fn is_pictured(page: &Page) -> bool {
    page.by_tag("img").any(|image| image.region().is_content() && !image.is_in_link())
}

/// Whether the element with this `id` holds at least a sentence.
pub(crate) fn has_section(page: &Page, id: &str) -> bool {
    const MIN_BYTES: usize = 60;
    page.by_id(id).is_some_and(|section| section.full_text().len() >= MIN_BYTES)
}

/// Whether the page only frames, links or forwards to another, and has no application to wait for.
pub(crate) fn leads_elsewhere(page: &Page) -> bool {
    let loads_no_code = page.script_sources().next().is_none();
    let forwards = page.meta("refresh").is_some() && !page.has_scripts()
        || loads_no_code
            && ["location.href", "location.replace", "location ="]
                .iter()
                .any(|code| page.script_mentions(code));
    let has_way_in = page.anchors().any(|link| {
        link.region().is_content() && !link.element.is_in_noscript() && !link.href.contains(['#', ':'])
    });
    page.by_tag("frame").next().is_some() || page.mount_point().is_none() && (forwards || has_way_in)
}

/// Whether the data that a framework embedded has a price.
pub(crate) fn state_has_price(page: &Page) -> bool {
    page.embedded_state().any(|state| memchr::memmem::find(state.as_bytes(), b"\"price\"").is_some())
}

/// Whether a framework embedded its data in the page.
pub(crate) fn has_state(page: &Page) -> bool {
    page.embedded_state().next().is_some()
}

/// Whether it has more than menus: a main heading, a line of its own, or no script that could add more.
pub(crate) fn is_served(page: &Page) -> bool {
    const MIN_CONTENT_BYTES: usize = 40;
    page.h1s().next().is_some() || page.content_bytes() >= MIN_CONTENT_BYTES || !page.has_scripts()
}
