//! Why something that was not found may be there all the same.

use agentready_model::{Access, Reason};

use super::{Found, in_markup};
use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::business::TopicLink;
use crate::read::business::tables::OTHER_PEOPLES_POLICIES;
use crate::read::content::{self, is_pictured, left_to_script};
use crate::read::own_text::states_something;
use crate::rules::{Verdict, unreadable};
use crate::words::{LinkTopic, LinkTopics};

const BEHIND_A_LINK: &str = "The answer may be behind a link that the scan did not follow.";

/// The verdict to give in place of "it is not there", when the home page or a page about one of
/// `topics` was closed, cut short, left to a script, in an unknown language or never opened.
pub(crate) fn doubt(site: &Site, topics: &[LinkTopic]) -> Option<Verdict> {
    let roles: Vec<_> = topics.iter().filter_map(|&topic| role_of(topic)).chain([Role::Home]).collect();
    let is_judged = |(visit, _): &(&Visit, &Page)| roles.iter().any(|&role| visit.is(role));
    // Pages that a caller hands over may include no home page.
    let known: Vec<_> = match site.home() {
        Some(_) => site.with_roles(&roles).collect(),
        None => site.visits.iter().collect(),
    };
    unreadable(site, known)
        .or_else(|| {
            site.pages()
                .filter(|read| site.home().is_none() || is_judged(read))
                .find_map(|(visit, page)| unintelligible(visit, page))
        })
        .or_else(|| topics.iter().find_map(|&topic| not_followed(site, topic)))
}

/// Every link about `topic` on the pages read, but for dead ones and those to a third party's own policies.
pub(crate) fn links_to(site: &Site, topic: LinkTopic) -> impl Iterator<Item = (&Visit, &TopicLink)> {
    let links =
        site.pages().flat_map(move |(visit, page)| page.links_about(topic).map(move |link| (visit, link)));
    links.filter(|(visit, link)| {
        let domain = |url: &Option<url::Url>| psl::domain_str(url.as_ref()?.host_str()?).map(str::to_owned);
        let target = domain(&link.url);
        let is_own = target == domain(&visit.url)
            || !target.is_some_and(|target| OTHER_PEOPLES_POLICIES.contains(&target.as_str()));
        is_own && !link.is_dead
    })
}

fn role_of(topic: LinkTopic) -> Option<Role> {
    Some(match topic {
        LinkTopic::Shipping => Role::Shipping,
        LinkTopic::Returns => Role::Returns,
        LinkTopic::Cancellation => Role::Cancellation,
        LinkTopic::Privacy => Role::Privacy,
        LinkTopic::Terms => Role::Terms,
        LinkTopic::Imprint | LinkTopic::About => Role::About,
        LinkTopic::Contact => Role::Contact,
        LinkTopic::Rooms => Role::Room,
        LinkTopic::Booking => Role::Booking,
        LinkTopic::Services => Role::Service,
        LinkTopic::Pricing => Role::Pricing,
        LinkTopic::Faq => Role::Faq,
        _ => return None,
    })
}

/// Not verifiable, when the page opened and what it says is out of the readers' reach.
fn unintelligible(visit: &Visit, page: &Page) -> Option<Verdict> {
    if page.has_unread_text() {
        let verdict = Verdict::unverifiable(Access::OverLimit, "A page has more text than the scan reads.");
        return Some(verdict.seen_on(visit, format!("{} bytes of text", page.full_text().len())));
    }
    if let Some(sign) = left_to_script(page, visit.is(Role::Home)) {
        let message = "A page that this check needs gets its content from a script.";
        let fix = "Put the page's text and its footer links in the HTML that the server sends.";
        return Some(Verdict::unverifiable(Reason::NEEDS_SCRIPT, message).seen_on(visit, sign).with_fix(fix));
    }
    let is_policy = [Role::Shipping, Role::Returns, Role::Cancellation].iter().any(|&role| visit.is(role));
    if is_policy && !page.has_own_text() && is_pictured(page) {
        let verdict =
            Verdict::unverifiable(Reason::IN_IMAGE, "A policy page has a picture and almost no text.");
        return Some(verdict.seen_on(visit, "an image").with_fix("State the policy as text."));
    }
    (!page.has_words()).then(|| {
        Verdict::unverifiable(
            Reason::UNKNOWN_LANGUAGE,
            "A page that this check needs is in a language that the word lists do not cover.",
        )
        .seen_on(visit, format!("declared language: {}", page.lang().unwrap_or("none")))
    })
}

fn not_followed(site: &Site, topic: LinkTopic) -> Option<Verdict> {
    let (mut elsewhere, mut in_place, mut is_section) = (None, None, false);
    for (from, link) in links_to(site, topic) {
        match link.url.as_ref().and_then(|url| site.visit_of(url)) {
            Some(to) if is_followed(from, to) && to.page().is_some() => return None,
            Some(to) if has_section(to, link) => is_section = true,
            Some(to) if is_followed(from, to) => {}
            Some(_) => in_place = in_place.or(Some((from, link))),
            None => elsewhere = elsewhere.or(Some((from, link))),
        }
    }
    let (visit, link) = elsewhere.or(in_place.filter(|_| !is_section))?;
    Some(Verdict::unverifiable(Reason::LINK_NOT_FOLLOWED, BEHIND_A_LINK).seen_on(visit, link.describe()))
}

/// The last doubt before a seller is dropped: any page about `topics` that was linked and not read, even
/// beside one that was, and any page that the scan opened in search of the answer and found closed.
pub(crate) fn loose_end(site: &Site, topics: &[LinkTopic]) -> Option<Verdict> {
    let mut sought = site.with_roles(&[Role::Other]).filter_map(|visit| Some((visit, visit.why_closed()?)));
    if let Some((visit, closed)) = sought.find(|(_, closed)| !closed.is_missing()) {
        return Some(Verdict::closed(visit.address(), closed));
    }
    let mut links = topics.iter().flat_map(|&topic| links_to(site, topic));
    let (visit, link) = links.find(|(visit, link)| {
        let is_unread = link.url.as_ref().is_some_and(|url| site.visit_of(url).is_none());
        visit.is(Role::Home)
            && is_unread
            && topics.iter().any(|&topic| LinkTopics::of_text(&link.text).has(topic))
    })?;
    Some(Verdict::unverifiable(Reason::LINK_NOT_FOLLOWED, BEHIND_A_LINK).seen_on(visit, link.describe()))
}

/// Not verifiable, when markup points by one of `properties` to an `@id` that no page read describes.
pub(crate) fn dangling_reference(site: &Site, properties: &[&str]) -> Option<Verdict> {
    let is_described = |id: &str| site.pages().any(|(_, page)| page.markup().by_id(id).is_some());
    let found = in_markup(site, |item| {
        let mut targets = properties.iter().flat_map(|property| item.items(property));
        targets
            .find_map(|target| target.id().filter(|id| target.is_reference() && !is_described(id)))
            .map(str::to_owned)
    })?;
    let message = "The markup points to a policy on a page that the scan did not read.";
    Some(Verdict::unverifiable(Reason::LINK_NOT_FOLLOWED, message).seen_on(found.visit, found.detail))
}

/// A readable page about `topic`: one read in `role`, or the page or section that a link leads to.
pub(crate) fn policy_page(site: &Site, role: Role, topic: LinkTopic) -> Option<Found<'_>> {
    let linked = links_to(site, topic).filter_map(|(from, link)| {
        let to = site.visit_of(link.url.as_ref()?)?;
        (is_followed(from, to) || has_section(to, link)).then_some(to)
    });
    let visit =
        site.with_roles(&[role]).filter(|visit| !visit.is(Role::Home)).chain(linked).find(|visit| {
            visit.page().is_some_and(|page| {
                left_to_script(page, false).is_none()
                    && states_something(page, site.home().and_then(Visit::page))
            })
        })?;
    Some(Found::new(visit, format!("the page \"{}\"", visit.page()?.title().unwrap_or_default())))
}

/// The failure of a policy whose own page opened and says nothing. No other link can make up for that.
pub(crate) fn empty_policy(site: &Site, role: Role, topic: LinkTopic) -> Option<Verdict> {
    let (visit, _) = site.pages().find(|(visit, _)| visit.is(role) && !visit.is(Role::Home))?;
    let verdict =
        Verdict::fail(Reason::NOT_STATED, format!("The {role} page is empty, or has not been written."));
    Some(doubt(site, &[topic]).unwrap_or_else(|| verdict.seen_on(visit, "no text below its heading")))
}

/// The verdict to give in place of "the policy does not say", when the policy or the home page could not be read
/// in full.
pub(crate) fn policy_doubt(site: &Site, policy: &Found<'_>) -> Option<Verdict> {
    let own =
        || unreadable(site, [policy.visit]).or_else(|| unintelligible(policy.visit, policy.visit.page()?));
    doubt(site, &[]).or_else(|| own().filter(|doubt| doubt.reason != Reason::IN_IMAGE))
}

/// True when the link led to a page of its own. One to its own page or to the home page opens a dialog or a tab.
fn is_followed(from: &Visit, to: &Visit) -> bool {
    !std::ptr::eq(from, to) && !to.is(Role::Home)
}

fn has_section(to: &Visit, link: &TopicLink) -> bool {
    let fragment = link.url.as_ref().and_then(url::Url::fragment).unwrap_or_default();
    to.page().is_some_and(|page| content::has_section(page, fragment))
}

/// The verdict to give in place of "there is no markup". Markup needs no words, so any language will do.
pub(crate) fn markup_doubt(site: &Site) -> Option<Verdict> {
    let over_limit = site.pages().find(|(_, page)| page.markup().is_over_limit()).map(|(visit, _)| {
        Verdict::unverifiable(Access::OverLimit, "A page has more markup than the scan reads.")
            .seen_on(visit, "markup past the limit")
    });
    over_limit.or_else(|| match site.home() {
        Some(home) => unreadable(site, [home]),
        None => unreadable(site, &site.visits),
    })
}
