//! Signs of what a page holds: its own text, an application's mount point, a CAPTCHA.

use super::{Control, Element, Page};

const MOUNT_IDS: [&str; 12] = [
    "root",
    "app",
    "__next",
    "__nuxt",
    "___gatsby",
    "svelte",
    "q-app",
    "react-root",
    "app-root",
    "react-app",
    "application",
    "main-app",
];

impl Page {
    /// How much text the page shows outside its menus, banners and notices about scripts.
    pub(crate) fn content_bytes(&self) -> usize {
        let own = self
            .blocks()
            .filter(|block| block.element.region().is_content() && !block.element.is_in_noscript());
        own.map(|block| block.text.len()).sum()
    }

    /// The element that a script fills with the application, whether or not the server filled it first.
    pub(crate) fn mount_point(&self) -> Option<Element<'_>> {
        let by_id = MOUNT_IDS.iter().find_map(|id| self.by_id(id));
        by_id.or_else(|| ["app-root", "router-view"].iter().find_map(|tag| self.by_tag(tag).next()))
    }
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
