//! `trust.legal_pages`: a privacy policy and terms.

use agentready_model::{Access, Reason};

use crate::Role;
use crate::gather::site::Site;
use crate::rules::shared::{Found, doubt, links_to, policy_page};
use crate::rules::{Verdict, share};
use crate::words::LinkTopic;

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
