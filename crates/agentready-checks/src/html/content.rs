//! Signs of what a page holds: its own text, an application's mount point, a CAPTCHA.

use super::{Control, Element, Page, TextBlock};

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

/// A widget's script fills its own `…-response` field.
fn is_answer_field(name: &str) -> bool {
    names_captcha(name) && !name.ends_with("response")
}

fn names_captcha(text: &str) -> bool {
    text.as_bytes().windows(7).take(300).any(|word| word.eq_ignore_ascii_case(b"captcha"))
}
