//! `trust.identity`: who the seller is.

use agentready_model::{Credit, Reason, Sector};
use serde_json::json;

use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::business::{has_address, postal_address, states};
use crate::read::markup::Item;
use crate::read::text::{Sentence, legal_id};
use crate::rules::Verdict;
use crate::rules::shared::{Found, Parts, business_snippet, doubt, in_text, main_seller};
use crate::words::LinkTopic;
use crate::words::lists::contact::LEGAL_FORMS;

const LEGAL_IDS: &[&str] = &["vatID", "taxID", "leiCode", "duns", "iso6523Code", "companyRegistration"];

pub(crate) fn check(site: &Site) -> Verdict {
    let seller = main_seller(site, |visit, item| parts(visit, item).credit());
    let marked = seller.map(|(visit, item)| parts(visit, item)).filter(|parts| !parts.is_empty());
    let verdict = match marked {
        Some(parts) if !parts.lacks_any() => return parts.verdict("Organisation markup"),
        Some(parts) if parts.credit() >= Credit::HALF => parts.verdict("Organisation markup"),
        weak => named_in_text(site)
            .map(|found| {
                found.worth(2).verdict(
                    Reason::TEXT_ONLY,
                    "The seller is identified in text, but hardly or not at all in markup.",
                )
            })
            .or_else(|| doubt(site, &[LinkTopic::About, LinkTopic::Imprint, LinkTopic::Contact]))
            .or_else(|| weak.map(|parts| parts.verdict("Organisation markup")))
            .unwrap_or_else(|| {
                Verdict::fail(
                    Reason::NOT_STATED,
                    "No markup, address or company number says who the seller is.",
                )
            }),
    };
    let kind = match site.sector {
        Sector::Store => "OnlineStore",
        Sector::Hotel => "Hotel",
        _ => "Organization",
    };
    verdict.with_snippet(business_snippet(site, kind, json!({ "logo": "LOGO URL" })))
}

fn parts<'s>(visit: &'s Visit, seller: Item<'_>) -> Parts<'s> {
    let found = |detail: Option<String>| detail.map(|detail| Found::new(visit, detail));
    Parts::default()
        .with("name", found(states(seller, &["name", "legalName"])))
        .with("url", found(states(seller, &["url"])))
        .with("address or legal id", found(has_address(seller).or_else(|| states(seller, LEGAL_IDS))))
        .with("logo or sameAs", found(states(seller, &["logo", "sameAs"])))
}

/// A company number, a postal address, or a legal name in the copyright line. The privacy policy is
/// read too, since it is often the one page that names the company.
fn named_in_text(site: &Site) -> Option<Found<'_>> {
    let by_record =
        |page: &Page| legal_id(page.prose()).map(|line| line.text.clone()).or_else(|| postal_address(page));
    // An address in a product's description is its maker's, or the buyer's own.
    let is_sellers = |visit: &Visit| !visit.is(Role::Product) || site.home().and_then(Visit::page).is_none();
    in_text(site, Role::About, |visit, page| is_sellers(visit).then(|| by_record(page))?).or_else(|| {
        site.pages().filter(|(visit, _)| is_sellers(visit)).find_map(|(visit, page)| {
            let mut lines = page.prose().sentences().iter();
            let notice = lines.find(|line| {
                (line.text.contains('©') || line.folded.as_str().contains("copyright"))
                    && has_legal_form(line)
            });
            let detail = notice.map(|line| line.text.clone()).or_else(|| by_record(page))?;
            Some(Found::new(visit, detail))
        })
    })
}

/// The "co" of "kiln.co.uk" is none.
fn has_legal_form(line: &Sentence) -> bool {
    LEGAL_FORMS.is_in(&line.folded.languages().fold(&line.text.replace(".co", " ")))
}
