//! A page's sentences, contact details, forms and standard links, each worked out once and only when asked for.

use std::sync::OnceLock;

use url::Url;

use super::contact::Contacts;
use super::forms::{self, Request};
use crate::html::{Anchor, Element, TextBlock};
use crate::read::Page;
use crate::read::own_text::policy_lines;
use crate::read::text::Prose;
use crate::words::{Languages, LinkTopic, LinkTopics};

/// The readers take some thirty passes over the text. The longest real pages have 330 KB of it.
const MAX_TEXT_BYTES: usize = 512 << 10;

/// How many links are searched for the old kind of target, `<a name>`.
const MAX_NAMED_ANCHORS: usize = 500;

#[derive(Debug, Default)]
pub(crate) struct Wording {
    prose: OnceLock<Prose>,
    policy: OnceLock<Prose>,
    languages: OnceLock<Languages>,
    contacts: OnceLock<Contacts>,
    request_forms: OnceLock<Vec<Request>>,
    stay_form: OnceLock<Option<Request>>,
    links: OnceLock<Vec<TopicLink>>,
}

/// A link to one of the pages that most sites have.
#[derive(Debug)]
pub(crate) struct TopicLink {
    pub(crate) topics: LinkTopics,
    pub(crate) text: String,
    pub(crate) url: Option<Url>,
    /// It leads nowhere, and nothing shows that a script acts on it.
    pub(crate) is_dead: bool,
}

impl TopicLink {
    fn of(anchor: Anchor<'_>, page: &Page) -> Option<Self> {
        let text = anchor.text();
        // A phone number or an address is a way to get in touch, and no page to read.
        if ["mailto:", "tel:"].iter().any(|scheme| anchor.href.starts_with(scheme)) {
            return None;
        }
        let topics = LinkTopics::of(&text, path_of(anchor.href)).with_own_words(&text, page.languages());
        (!topics.is_empty()).then(|| Self {
            topics,
            text: text.into_owned(),
            url: page.resolve(anchor.href),
            is_dead: is_dead(anchor, page),
        })
    }

    pub(crate) fn describe(&self) -> String {
        format!("link \"{}\" to {}", self.text, self.url.as_ref().map_or("another page", Url::as_str))
    }
}

fn is_dead(anchor: Anchor<'_>, page: &Page) -> bool {
    const SCRIPT_HINTS: [&str; 7] = ["js-", "modal", "popup", "open", "trigger", "dialog", "drawer"];
    let leads_nowhere = match anchor.href.strip_prefix('#') {
        Some("" | "!" | "0") => true,
        // An application routes by fragments such as `#/returns`.
        Some(id) => {
            !id.contains(['/', '!', '%'])
                && page.by_id(id).is_none()
                && page.by_tag("a").take(MAX_NAMED_ANCHORS).all(|target| target.attr("name") != Some(id))
        }
        None => matches!(anchor.href.trim_end_matches(';'), "javascript:" | "javascript:void(0)"),
    };
    let is_scripted = |(name, value): (&str, &str)| match name {
        "class" | "id" => SCRIPT_HINTS.iter().any(|hint| value.contains(hint)),
        _ => {
            name.starts_with(['@', ':'])
                || ["on", "data-", "aria-haspopup", "aria-controls", "x-", "ng-"]
                    .iter()
                    .any(|start| name.starts_with(start))
        }
    };
    leads_nowhere && page.mount_point().is_none() && !anchor.element.attrs().any(is_scripted)
}

/// The outermost boxes of what customers wrote, in order.
fn review_boxes(page: &Page) -> Vec<Element<'_>> {
    let is_named = |element: &Element<'_>| {
        let mut words = element.class().split([' ', '-', '_']);
        words.any(|word| matches!(word, "review" | "reviews" | "testimonial" | "testimonials"))
    };
    let heading = page.h1s().next();
    let mut boxes: Vec<Element<'_>> = Vec::new();
    for element in page.elements().filter(is_named) {
        let is_whole_page =
            element.tag() == "body" || heading.is_some_and(|heading| element.contains(heading));
        if !is_whole_page && !boxes.last().is_some_and(|outer| outer.contains(element)) {
            boxes.push(element);
        }
    }
    boxes
}

/// The path of a reference, without the cost of parsing it.
fn path_of(href: &str) -> &str {
    let href = href.split(['?', '#']).next().unwrap_or_default();
    match href.split_once("//") {
        Some((_, from_host)) => from_host.split_once('/').map_or("", |(_, path)| path),
        None if href.contains(':') => "",
        None => href,
    }
}

impl Page {
    /// Whether some text lies past what the readers look at, so that they prove no absence.
    pub(crate) fn has_unread_text(&self) -> bool {
        self.full_text().len() > MAX_TEXT_BYTES
    }

    pub(super) fn read_blocks(&self) -> impl Iterator<Item = TextBlock<'_>> {
        self.full_blocks().take_while(|block| block.offset + block.text.len() <= MAX_TEXT_BYTES)
    }

    /// The seller's own words, with closed tabs and accordions, where policies often are.
    pub(crate) fn prose(&self) -> &Prose {
        self.wording.prose.get_or_init(|| {
            // A list of countries or of guest counts to choose from states nothing.
            let stated = self
                .read_blocks()
                .filter(|block| !matches!(block.element.tag(), "option" | "optgroup" | "select"));
            let reviews = review_boxes(self);
            let stated = stated.filter(|block| {
                let opened = reviews.partition_point(|review| review.id() <= block.element.id());
                !reviews[..opened].last().is_some_and(|review| review.contains(block.element))
            });
            Prose::in_languages(self.languages(), stated.map(|block| block.text))
        })
    }

    /// The languages that its text is read in.
    pub(crate) fn languages(&self) -> Languages {
        *self.wording.languages.get_or_init(|| Languages::of_page(self.lang(), self.text()))
    }

    /// Whether the word lists cover its language.
    pub(crate) fn has_words(&self) -> bool {
        self.languages().are_covered()
    }

    pub(crate) fn contacts(&self) -> &Contacts {
        self.wording.contacts.get_or_init(|| Contacts::read(self))
    }

    /// Its contact, quote and appointment forms.
    pub(crate) fn request_forms(&self) -> &[Request] {
        self.wording.request_forms.get_or_init(|| forms::request_forms(self).collect())
    }

    /// A frame whose address says that it holds a form.
    pub(crate) fn form_frame(&self) -> Option<Url> {
        self.resolve(self.iframe_sources().find(|source| source.contains("form"))?)
    }

    /// Its form for the dates of a stay.
    pub(crate) fn stay_form(&self) -> Option<&Request> {
        self.wording.stay_form.get_or_init(|| forms::stay_form(self)).as_ref()
    }

    pub(crate) fn links_about(&self, topic: LinkTopic) -> impl Iterator<Item = &TopicLink> {
        let read = || self.anchors().filter_map(|anchor| TopicLink::of(anchor, self)).collect();
        self.wording.links.get_or_init(read).iter().filter(move |link| link.topics.has(topic))
    }

    /// The blocks outside links, menus, headers and footers.
    pub(crate) fn own_blocks(&self) -> impl Iterator<Item = TextBlock<'_>> {
        self.read_blocks().filter(|block| block.element.region().is_content() && !block.element.is_in_link())
    }

    /// The text of [`Self::own_blocks`].
    pub(crate) fn own_lines(&self) -> impl Iterator<Item = &str> {
        self.own_blocks().map(|block| block.text)
    }

    /// The sentences of a policy page that are the policy.
    pub(crate) fn policy_prose(&self) -> &Prose {
        self.wording.policy.get_or_init(|| Prose::in_languages(self.languages(), policy_lines(self)))
    }

    /// Whether it has text of its own, and is no frame that a script fills.
    pub(crate) fn has_own_text(&self) -> bool {
        const MIN_BYTES: usize = 60;
        let mut lengths = self.own_lines().scan(0, |total, line| {
            *total += line.len();
            Some(*total)
        });
        lengths.any(|total| total >= MIN_BYTES)
    }
}
