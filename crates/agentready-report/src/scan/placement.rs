//! Where a check's snippet goes.

use agentready_score::ScoredCheck;

/// One sentence, from the form of the snippet and the check that gave it.
pub fn of(check: &ScoredCheck) -> &'static str {
    if check.platform_fix().is_some() {
        return "Goes where the steps above say.";
    }
    let (id, snippet) = (check.id().as_str(), check.snippet().unwrap_or_default());
    let is_markup = snippet.contains("application/ld+json");
    match id {
        "access.robots_agents" | "access.sitemap" => "Goes in /robots.txt, at the root of the site.",
        "access.agent_text" => "Goes in a new file, /llms.txt, at the root of the site.",
        "hotel.rooms" | "hotel.rates" => "Goes in the <head> of each room’s page, with that room’s values.",
        "service.offerings" => "Goes in the <head> of each service’s page, with that service’s values.",
        _ if is_markup && ["\"Product", "\"Offer\""].iter().any(|kind| snippet.contains(kind)) => {
            "Goes in the <head> of the product page’s template, in place of the product markup there. \
             The values are one product’s: have the template print each product’s own."
        }
        _ if is_markup => {
            "Goes in the <head> of the home page. If that describes the business already, merge the two."
        }
        "access.indexable" | "consistency.canonical" | "data.page_basics" => {
            "Goes in the <head> of each page named above, in place of any such tag, with that page’s values."
        }
        "store.add_to_cart" => "Goes in the product page’s template, where the buy button is.",
        "store.find_products" | "action.agent_interface" => {
            "Goes in the site’s header, in place of its search box."
        }
        _ => "Goes in the template of the page named above, in place of the element that it mends.",
    }
}
