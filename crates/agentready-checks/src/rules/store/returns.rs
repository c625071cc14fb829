//! `store.returns`: whether, and for how long, goods can be sent back.

use agentready_model::Reason;
use serde_json::json;

use crate::Role;
use crate::gather::site::Site;
use crate::read::business::states;
use crate::read::markup::{Item, Kind, local_name};
use crate::read::text::{ReturnTerms, return_terms};
use crate::rules::Verdict;
use crate::rules::shared::{
    Found, dangling_reference, doubt, in_markup, in_text, json_ld, links_to, loose_end, policy_page,
    policy_section, site_name,
};
use crate::words::LinkTopic;
use crate::words::lists::commerce::RETURN_POLICY_TALK;

pub(crate) fn check(site: &Site) -> Verdict {
    if let Some(found) = in_markup(site, valid_policy) {
        return found.verdict(Reason::IN_MARKUP, "The return policy is in markup.");
    }
    let mut pages: Vec<_> = site.pages().filter(|(visit, _)| visit.roles != [Role::Privacy]).collect();
    pages.sort_by_key(|(visit, _)| !visit.is(Role::Returns));
    let stated = pages.iter().find_map(|(visit, page)| {
        let (terms, sentence) = *return_terms(page.prose()).first()?;
        Some((terms, Found::new(visit, &sentence.text)))
    });
    let snippet = snippet(site, stated.as_ref().map(|(terms, _)| *terms));
    let verdict = match stated {
        Some((_, found)) => found
            .worth(3)
            .verdict(Reason::TEXT_ONLY, "The return terms are in text, but not in valid markup."),
        None => without_window(site),
    };
    verdict.with_snippet(snippet)
}

fn without_window(site: &Site) -> Verdict {
    if let Some(found) = in_markup(site, |item| states(item, &["merchantReturnDays", "returnPolicyCategory"]))
    {
        let message = "The return policy's markup lacks its country, its category or its number of days.";
        return found.worth(3).verdict(Reason::MARKUP_INCOMPLETE, message);
    }
    let no_window = |found: Found<'_>| {
        found.worth(2).verdict(Reason::PAGE_ONLY, "There is a return policy, but no return window was read.")
    };
    if let Some(page) = policy_page(site, Role::Returns, LinkTopic::Returns) {
        return doubt(site, &[]).unwrap_or_else(|| no_window(page));
    }
    match (doubt(site, &[LinkTopic::Returns]), links_to(site, LinkTopic::Returns).next()) {
        (Some(doubt), Some((visit, link))) if doubt.reason == Reason::LINK_NOT_FOLLOWED => {
            no_window(Found::new(visit, link.describe()))
        }
        (Some(doubt), _) => doubt,
        (None, _) => in_text(site, Role::Terms, |_, page| {
            Some(
                page.prose()
                    .sentences()
                    .iter()
                    .find(|line| line.has(&RETURN_POLICY_TALK) && !line.is_label())?
                    .text
                    .clone(),
            )
        })
        .or_else(|| policy_section(site, LinkTopic::Returns))
        .map(no_window)
        .or_else(|| {
            doubt(
                site,
                &[
                    LinkTopic::Faq,
                    LinkTopic::Terms,
                    LinkTopic::Shipping,
                    LinkTopic::Cancellation,
                    LinkTopic::Contact,
                ],
            )
        })
        .or_else(|| dangling_reference(site, &["hasMerchantReturnPolicy"]))
        .or_else(|| loose_end(site, &[LinkTopic::Faq, LinkTopic::Terms, LinkTopic::Contact]))
        .unwrap_or_else(|| Verdict::fail(Reason::NOT_STATED, "No return policy is stated or linked.")),
    }
}

fn valid_policy(item: Item<'_>) -> Option<String> {
    let is_organisations = item.referrers().any(|(holder, _)| holder.is(Kind::Organization));
    let by_link = || states(item, &["merchantReturnLink"]).filter(|_| is_organisations);
    let Some(category) = item.text("returnPolicyCategory").map(local_name) else { return by_link() };
    let is = |name: &str| category.eq_ignore_ascii_case(name);
    let days = item.text("merchantReturnDays");
    let is_whole = (is("MerchantReturnFiniteReturnWindow") && days.is_some())
        || is("MerchantReturnNotPermitted")
        || is("MerchantReturnUnlimitedWindow");
    let window = days.map(|days| format!(", {days} days")).unwrap_or_default();
    (is_whole && item.has("applicableCountry")).then(|| format!("{category}{window}")).or_else(by_link)
}

fn snippet(site: &Site, terms: Option<ReturnTerms>) -> String {
    let mut policy = json!({ "@type": "MerchantReturnPolicy", "applicableCountry": "COUNTRY CODE" });
    let (category, days) = match terms {
        Some(ReturnTerms::NoReturns) => ("NotPermitted", None),
        Some(ReturnTerms::Days(days)) => ("FiniteReturnWindow", Some(json!(days))),
        None => ("FiniteReturnWindow", Some(json!("NUMBER OF DAYS"))),
    };
    policy["returnPolicyCategory"] = json!(format!("https://schema.org/MerchantReturn{category}"));
    if let Some(days) = days {
        policy["merchantReturnDays"] = days;
    }
    json_ld(json!({ "@type": "OnlineStore", "name": site_name(site), "hasMerchantReturnPolicy": policy }))
}
