//! `store.product_markup`: the page's main item is a named Product or ProductGroup.

use agentready_model::Reason;

use super::product_page::doubt;
use super::product_snippet::snippet;
use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::markup::BlockState;
use crate::read::product::Confidence;
use crate::rules::shared::given_a_product;
use crate::rules::{Verdict, critical_over, share};

pub(crate) fn check(site: &Site) -> Verdict {
    given_a_product(site, critical_over(site, site.with_roles(&[Role::Product]), judge))
}

fn judge(visit: &Visit, page: &Page) -> Verdict {
    let facts = page.product();
    let described = &facts.marked.description;
    if let Some(named) = &described.named_product {
        return Verdict::pass(Reason::PRODUCT_MARKED_UP, "The main product is marked up.")
            .seen_on(visit, named);
    }
    let has_tags = facts.marked.has_open_graph_product && facts.marked.open_graph.name.is_some();
    let verdict = match (doubt(page), described.is_typed_product) {
        (Some(doubt), _) if !(has_tags && facts.marked.open_graph.price.is_some()) => return doubt,
        (_, Some(false)) if facts.marked.confidence == Some(Confidence::High) => {
            Verdict::half(Reason::NOT_TYPED_PRODUCT, "The item on offer is marked up, but not as a Product.")
                .with_fix("Add \"Product\" to the item's @type, which may be a list.")
        }
        _ if has_tags => Verdict::graded(
            share(2, 5),
            Reason::OPEN_GRAPH_ONLY,
            "Only Open Graph tags describe the product.",
        ),
        (_, Some(true)) => Verdict::fail(Reason::PRODUCT_UNNAMED, "The Product markup has no name."),
        _ if page.markup().blocks().iter().any(|block| matches!(block.state, BlockState::Invalid(_))) => {
            Verdict::fail(
                Reason::NO_PRODUCT_MARKUP,
                "The page has no Product markup, and a JSON-LD block does not parse.",
            )
        }
        _ => Verdict::fail(
            Reason::NO_PRODUCT_MARKUP,
            "The page sells a product, and has no Product markup for it.",
        ),
    };
    let seen = &facts.visible.facts;
    let detail = match seen.name.as_ref().zip(seen.price.as_ref()) {
        Some((name, price)) => {
            format!("the page shows \"{}\" at {} in {}", name.value, price.value, price.source.element)
        }
        None => verdict.message.clone(),
    };
    verdict.seen_on(visit, detail).with_snippet(snippet(page))
}
