//! The phone numbers, email addresses and postal address on one page, from its text, its links and the seller's markup.

use percent_encoding::percent_decode_str;

use super::sellers;
use crate::html::{Element, Region, TextBlock};
use crate::read::Page;
use crate::read::text::{Phone, Prose, addresses, emails, likely_address, lone_phones, phones};
use crate::words::{LinkTopic, LinkTopics};

/// How links that call or write to a number begin.
const PHONE_LINKS: [&str; 4] = ["tel:", "callto:", "https://wa.me/", "https://api.whatsapp.com/send?phone="];
/// What Cloudflare and Joomla leave in place of an email address.
const SCRAMBLED_EMAIL: [&str; 3] = ["/cdn-cgi/l/email-protection", "<joomla-hidden-mail", "<span id=\"cloak"];

#[derive(Debug)]
pub(crate) struct Contacts {
    /// The numbers that a visitor sees or can tap.
    pub(crate) shown_phones: Vec<Phone>,
    pub(crate) marked_phones: Vec<Phone>,
    pub(crate) email: Option<String>,
    /// An address is scrambled, and only a script restores it.
    pub(crate) has_scrambled_email: bool,
}

impl Contacts {
    pub(super) fn read(page: &Page) -> Self {
        let mut shown_phones = phones(page.prose());
        let linked = PHONE_LINKS.iter().flat_map(|start| link_targets(page, start));
        shown_phones.extend(linked.filter_map(|number| Phone::parse(&number)));
        if shown_phones.is_empty() {
            shown_phones.extend(lone_phones(&contact_details(page)));
        }
        Self {
            shown_phones,
            marked_phones: marked_up(page, "telephone").filter_map(Phone::parse).collect(),
            email: email(page),
            has_scrambled_email: SCRAMBLED_EMAIL.iter().any(|mark| page.source_mentions(mark))
                || page.inline_scripts().any(writes_email),
        }
    }
}

/// Whether a short script puts an address together.
fn writes_email(script: Element<'_>) -> bool {
    const MAX_BYTES: usize = 600;
    let has = |parts: &[&str]| parts.iter().any(|part| script.code().contains(part));
    script.code().len() <= MAX_BYTES
        && has(&["mailto", "'@'", "\"@\"", "&#64;"])
        && has(&["document.write", "innerHTML", ".href"])
}

/// The first postal address on the page.
pub(crate) fn postal_address(page: &Page) -> Option<String> {
    addresses(page.prose())
        .next()
        .map(|address| address.text)
        .or_else(|| likely_address(&contact_details(page)))
}

/// The text that stands where contact details do: in the header, the footer or an `address`, or on a page about them.
fn contact_details(page: &Page) -> Prose {
    let topics = LinkTopics::of(page.heading().unwrap_or_default(), page.url().map_or("", |url| url.path()));
    let is_about_them = topics.has(LinkTopic::Contact) || topics.has(LinkTopic::Imprint);
    let is_in_place = |block: &TextBlock<'_>| {
        let mut boxes = std::iter::once(block.element).chain(block.element.ancestors());
        is_about_them
            || matches!(block.element.region(), Region::Header | Region::Footer)
            || boxes.any(|outer| {
                outer.tag() == "address" || outer.tag() != "body" && outer.class().contains("footer")
            })
    };
    // A link to another page of the site is a menu's entry.
    let is_stated = |block: &TextBlock<'_>| {
        block.element.tag() != "option"
            && !block.element.attr("href").is_some_and(|href| href.starts_with('/'))
    };
    let blocks = page.read_blocks().filter(is_in_place).filter(is_stated);
    Prose::in_languages(page.languages(), blocks.map(|block| block.text))
}

fn email(page: &Page) -> Option<String> {
    let stated: Vec<_> =
        link_targets(page, "mailto:").chain(marked_up(page, "email").map(str::to_owned)).collect();
    emails(&Prose::new(stated.iter().map(String::as_str))).next().or_else(|| emails(page.prose()).next())
}

/// What the sellers and their contact points give for `property`.
fn marked_up<'p>(page: &'p Page, property: &'static str) -> impl Iterator<Item = &'p str> {
    let holders =
        sellers(page).flat_map(|seller| std::iter::once(seller).chain(seller.items("contactPoint")));
    holders.flat_map(move |holder| holder.texts(property))
}

fn link_targets<'p>(page: &'p Page, scheme: &'static str) -> impl Iterator<Item = String> + 'p {
    page.anchors().filter_map(move |anchor| {
        let (own, rest) = anchor.href.split_at_checked(scheme.len())?;
        let target = rest.split('?').next().filter(|_| own.eq_ignore_ascii_case(scheme))?;
        Some(percent_decode_str(target).decode_utf8_lossy().into_owned())
    })
}
