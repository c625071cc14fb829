//! `store.returns`: whether, and for how long, goods can be sent back.

use agentready_model::Reason;
use serde_json::json;

use crate::Role;
use crate::gather::site::Site;
use crate::read::business::{has_figure, states};
use crate::read::markup::{Item, Kind, local_name};
use crate::read::text::{ReturnTerms, Sentence, return_terms};
use crate::rules::Verdict;
use crate::rules::shared::{
    Found, dangling_reference, doubt, empty_policy, in_markup, in_text, json_ld, links_to, loose_end,
    policy_doubt, policy_page, policy_section, site_name,
};
use crate::words::LinkTopic;
use crate::words::lists::commerce::{RETURN_POLICY_TALK, RETURNS};

pub(crate) fn check(site: &Site) -> Verdict {
    if let Some(found) = in_markup(site, valid_policy) {
        return found.verdict(Reason::IN_MARKUP, "The return policy is in markup.");
    }
    let mut pages: Vec<_> = site.pages().filter(|(visit, _)| visit.roles != [Role::Privacy]).collect();
    pages.sort_by_key(|(visit, _)| !visit.is(Role::Returns));
    let stated = pages.iter().find_map(|(visit, page)| {
        // Away from the policy, any text may follow a link that says "Returns".
        let says_so = |(terms, sentence): &(ReturnTerms, &Sentence)| {
            visit.is(Role::Returns)
                || *terms == ReturnTerms::NoReturns
                || sentence.has(&RETURNS)
                || sentence.is_label()
        };
        let (terms, sentence) = return_terms(page.prose()).into_iter().find(says_so)?;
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
    if let Some(found) = in_markup(site, window) {
        let message = "The return policy's markup lacks its country or its category.";
        return found.worth(3).verdict(Reason::MARKUP_INCOMPLETE, message);
    }
    let no_window = |found: Found<'_>| {
        found.worth(2).verdict(Reason::PAGE_ONLY, "There is a return policy, but no return window was read.")
    };
    if let Some(page) = policy_page(site, Role::Returns, LinkTopic::Returns) {
        return policy_doubt(site, &page).unwrap_or_else(|| no_window(page));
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
        .or_else(|| empty_policy(site, Role::Returns, LinkTopic::Returns))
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

/// The number of days in a policy's markup, or a category that needs none.
fn window(item: Item<'_>) -> Option<String> {
    let needs_no_days = |category: &&str| {
        ["MerchantReturnNotPermitted", "MerchantReturnUnlimitedWindow"]
            .iter()
            .any(|name| name.eq_ignore_ascii_case(category))
    };
    let category = item.text("returnPolicyCategory").map(local_name).filter(needs_no_days);
    let days = || states(item, &["merchantReturnDays"]).filter(|_| has_figure(item, "merchantReturnDays"));
    category.map(str::to_owned).or_else(days)
}

fn valid_policy(item: Item<'_>) -> Option<String> {
    let is_organisations = || item.referrers().any(|(holder, _)| holder.is(Kind::Organization));
    let by_link = || states(item, &["merchantReturnLink"]).filter(|_| is_organisations());
    let is_categorised = item.text("returnPolicyCategory").map(local_name).is_some_and(|category| {
        category.starts_with("MerchantReturn") && category != "MerchantReturnUnspecified"
    });
    window(item).filter(|_| is_categorised && item.has("applicableCountry")).or_else(by_link)
}

fn snippet(site: &Site, terms: Option<ReturnTerms>) -> String {
    let with = |policy| {
        json_ld(json!({ "@type": "OnlineStore", "name": site_name(site), "hasMerchantReturnPolicy": policy }))
    };
    // Terms that were not read may well refuse returns, so the markup only links to them.
    if let Some(page) = policy_page(site, Role::Returns, LinkTopic::Returns).filter(|_| terms.is_none()) {
        return with(json!({ "@type": "MerchantReturnPolicy", "merchantReturnLink": page.visit.address() }));
    }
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
    with(policy)
}
