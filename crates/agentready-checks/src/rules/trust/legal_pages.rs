//! `trust.legal_pages`: a privacy policy and terms.

use agentready_model::{Access, Reason};

use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::business::Section;
use crate::read::own_text::states_something;
use crate::rules::shared::{Found, doubt, links_to, policy_page};
use crate::rules::{Verdict, share};
use crate::words::{LinkTopic, LinkTopics};

const PAGES: [(&str, Role, LinkTopic); 2] =
    [("privacy policy", Role::Privacy, LinkTopic::Privacy), ("terms", Role::Terms, LinkTopic::Terms)];

pub(crate) fn check(site: &Site) -> Verdict {
    let mut found = Vec::new();
    let mut faults = Vec::new();
    for (name, role, topic) in PAGES {
        if let Some(page) = policy_page(site, role, topic) {
            found.push(page);
        } else if let Some(pdf) = as_pdf(site, role, topic) {
            found.push(pdf.worth(2));
            faults.push(format!("{name} only as a PDF"));
        } else if let Some(section) = on_another_page(site, topic) {
            found.push(section);
        } else if let Some(doubt) = doubt(site, &[topic]) {
            return doubt;
        } else if let Some((visit, link)) = links_to(site, topic).next() {
            found.push(Found::new(visit, link.describe()).worth(0));
            faults.push(format!("the link to the {name} leads to an empty or missing page"));
        } else {
            faults.push(format!("no link to {name}"));
        }
    }
    let credit = share(found.iter().map(|found| found.quarters).sum(), 4 * PAGES.len());
    let verdict = if faults.is_empty() {
        Verdict::pass(Reason::COMPLETE, "The privacy policy and the terms are linked and readable.")
    } else {
        Verdict::graded(credit, Reason::INCOMPLETE, format!("Legal pages: {}.", faults.join("; ")))
    };
    found.iter().fold(verdict, |verdict, found| verdict.seen_on(found.visit, &found.detail))
}

/// The policy on a page that is linked as "Legal", "Policies" or the like. The terms may hold the privacy policy, and
/// that the terms. A policy that has a link of its own is judged by that link.
fn on_another_page(site: &Site, topic: LinkTopic) -> Option<Found<'_>> {
    /// A shorter section only points to the policy.
    const MIN_BYTES: usize = 100;
    const HOLDERS: [Role; 6] =
        [Role::Terms, Role::Privacy, Role::About, Role::Cancellation, Role::Faq, Role::Other];
    let mut holders = site.pages().filter(|(visit, _)| HOLDERS.iter().any(|&role| visit.is(role)));
    let found = holders.find_map(|(visit, page)| {
        let heading = page.heading().filter(|heading| {
            LinkTopics::of_text(heading).has(topic)
                && states_something(page, site.home().and_then(Visit::page))
        });
        let is_written = |section: &Section<'_>| section.parts().map(str::len).sum::<usize>() >= MIN_BYTES;
        let section = || page.sections_about(topic).find(is_written).map(Section::title);
        Some(Found::new(visit, format!("the section \"{}\"", heading.or_else(section)?)))
    });
    found.filter(|_| links_to(site, topic).next().is_none())
}

fn as_pdf(site: &Site, role: Role, topic: LinkTopic) -> Option<Found<'_>> {
    let served = site
        .with_roles(&[role])
        .find(|visit| visit.why_closed().is_some_and(|closed| closed.reason == Access::Pdf));
    served.map(|visit| Found::new(visit, "a PDF")).or_else(|| {
        let is_pdf = |url: &url::Url| {
            url.path().to_ascii_lowercase().ends_with(".pdf") && site.visit_of(url).is_none()
        };
        let (visit, link) = links_to(site, topic).find(|(_, link)| link.url.as_ref().is_some_and(is_pdf))?;
        Some(Found::new(visit, link.describe()))
    })
}
