//! `store.add_to_cart`: an agent that runs no scripts can put the product in the cart.

use agentready_model::Reason;

use crate::Role;
use crate::gather::site::{Site, Visit};
use crate::read::Page;
use crate::read::cart::{CartControl, script_may_add_control};
use crate::read::product::Confidence;
use crate::rules::{Verdict, mean_over};

const SNIPPET: &str = r#"<form method="post" action="ADD_TO_CART_PATH">
  <input type="hidden" name="id" value="PRODUCT-ID">
  <label>Quantity <input type="number" name="quantity" value="1" min="1"></label>
  <button type="submit">Add to cart</button>
</form>"#;

pub(crate) fn check(site: &Site) -> Verdict {
    mean_over(site, site.with_roles(&[Role::Product]), judge)
}

fn judge(visit: &Visit, page: &Page) -> Verdict {
    let availability =
        page.product().best.as_ref().and_then(|facts| Some(facts.availability.as_ref()?.value));
    let control = CartControl::read(page);
    let is_usable = matches!(
        control,
        Some(
            CartControl::Form { is_disabled: false, .. } | CartControl::Script { is_enabled_form: true, .. }
        )
    );
    if availability.is_some_and(|stock| !stock.can_be_ordered()) && !is_usable {
        return Verdict::unverifiable(
            Reason::SOLD_OUT,
            "The product is sold out, so it need not offer a way to buy.",
        )
        .with_fix("Name a page of a product that is in stock.");
    }
    match control {
        Some(CartControl::Form { description, .. }) => {
            Verdict::pass(Reason::CART_FORM, "A form adds the product to the cart.")
                .seen_on(visit, description)
        }
        Some(CartControl::Address(address)) => {
            Verdict::pass(Reason::CART_URL, "An address adds the product to the cart.")
                .seen_on(visit, address)
        }
        Some(CartControl::Script { description, shortfall, .. }) => {
            Verdict::half(Reason::SCRIPT_ONLY, shortfall).seen_on(visit, description).with_snippet(SNIPPET)
        }
        None => not_found(page),
    }
}

fn not_found(page: &Page) -> Verdict {
    if page.is_empty_shell() {
        Verdict::unverifiable(Reason::EMPTY_SHELL, "The page is empty until its scripts run.")
    } else if !page.has_words() {
        Verdict::unverifiable(
            Reason::UNKNOWN_LANGUAGE,
            "The page is in a language whose button labels are not known.",
        )
    } else if !page.product().is_product_page() && !shows_price_tag(page) {
        Verdict::unverifiable(Reason::NOT_A_PRODUCT_PAGE, "Nothing confirms that the page sells one product.")
    } else if script_may_add_control(page) {
        Verdict::unverifiable(
            Reason::NEEDS_SCRIPT,
            "The served page has no cart button, but a script may add one.",
        )
        .with_fix("Put the add-to-cart form in the HTML that the server sends.")
    } else {
        Verdict::fail(
            Reason::NO_CART_CONTROL,
            "The served page has no form, link or button that adds to the cart.",
        )
        .with_snippet(SNIPPET)
    }
}

/// An amount in an article or in a fee's sentence makes no product page.
fn shows_price_tag(page: &Page) -> bool {
    page.product().visible.prices.main.as_ref().is_some_and(|(price, confidence)| {
        let is_named = price.features.class_price_on_box || price.features.word_price;
        *confidence == Confidence::High || *confidence == Confidence::Medium && is_named
    })
}
