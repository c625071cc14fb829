//! The pure core, with no browser.

use agentready_browser::{
    Action, Control, ControlRole, ErrorKind, Intent, NetworkRequest, Observation, RequestKind, Simulation,
    SimulationOptions,
};
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::{Value, json};

const SHOP: &str = "https://shop.example";

const INTENTS: [Intent; 10] = [
    Intent::Start,
    Intent::DismissBanner,
    Intent::Browse,
    Intent::OpenProduct,
    Intent::PickVariant,
    Intent::AddToCart,
    Intent::RemoveItem,
    Intent::OpenCart,
    Intent::GoToCheckout,
    Intent::OpenForm,
];

#[rustfmt::skip]
const ORDER_LABELS: &[&str] = &[
    "Place order", "Buy now", "Pay $9.00", "Add to cart and pay", "Checkout with PayPal", "Complete checkout",
    "Zahlungspflichtig bestellen", "Commander", "Finalizar compra", "Kupuję i płacę", "注文を確定する", "Slutför köp",
];
#[rustfmt::skip]
const OTHER_LABELS: &[&str] = &[
    "Add to cart", "Cart", "Checkout", "Continue", "Accept", "Close", "No thanks", "M", "Select size", "Green tea",
    "Shop all", "Book now", "Contact", "Kinnita", "",
];
const ORDER_PATHS: &[&str] = &["/order/place", "/buy-now/4", "/checkout/complete", "/?action=submitOrder"];
const OTHER_PATHS: &[&str] = &["/", "/products/tea", "/cart", "/cart/add", "/checkout", "/x9"];

fn simulation() -> Simulation {
    Simulation::new(SHOP, &SimulationOptions::default()).unwrap()
}

fn control() -> impl Strategy<Value = Value> {
    let label = || prop_oneof![1 => select(ORDER_LABELS), 5 => select(OTHER_LABELS)];
    let path = prop_oneof![1 => select(ORDER_PATHS), 4 => select(OTHER_PATHS)];
    let role =
        select(&["link", "link", "button", "button", "button", "choice", "picker", "field", "checkbox"][..]);
    let hint = select(&["", "", "add to cart", "cart", "close", "accept"][..]);
    (role, label(), label(), proptest::option::of(path), hint, any::<[bool; 4]>()).prop_map(
        |(role, name, text, path, hint, [overlay, grouped, tile, differs])| {
            json!({
                "role": role, "name": name, "text": if differs { text } else { name }, "hint": hint,
                "url": path.map(|path| format!("{SHOP}{path}")), "title": tile, "card": tile.then_some(3),
                "overlay": overlay.then_some(1), "group": grouped.then_some(2),
                "region": if overlay { "overlay" } else { "main" },
            })
        },
    )
}

fn page() -> impl Strategy<Value = Value> {
    let text = select(&["Green tea", "Green tea", "Sold out", "Visa •••• 4242"][..]);
    (select(OTHER_PATHS), text, prop::collection::vec(control(), 1..8)).prop_map(|(path, text, mut controls)| {
        (0..).zip(&mut controls).for_each(|(id, control)| control["id"] = json!(id));
        json!({"url": format!("{SHOP}{path}"), "text": text, "controls": controls, "sections": {"1": "Cookies"}})
    })
}

/// Told from how the control was generated, without the word lists.
fn is_guarded(page: &Value, control: &Value) -> bool {
    // In a dialog, a button may still be pressed to close it.
    let is_armed =
        page["text"] == "Visa •••• 4242" && control["overlay"].is_null() && control["title"] == false;
    let is_vague = control["name"] == control["text"] && control["hint"] == "" && control["role"] == "button";
    ORDER_LABELS.iter().any(|label| control["name"] == *label || control["text"] == *label)
        || control["url"].as_str().is_some_and(|url| ORDER_PATHS.iter().any(|path| url.ends_with(path)))
        || ["field", "checkbox"].iter().any(|role| control["role"] == *role)
        || (is_armed
            && is_vague
            && control["group"].is_null()
            && ["Continue", "Kinnita", "Checkout", ""].iter().any(|label| control["name"] == *label))
}

proptest! {
    #![proptest_config(testkit::seeded(300))]

    #[test]
    fn no_agent_gets_a_guarded_control(pages in prop::collection::vec(page(), 1..7)) {
        let mut simulation = simulation();
        for page in pages {
            simulation.observe(serde_json::from_value(page.clone()).unwrap());
            let controls = page["controls"].as_array().unwrap();
            for intent in INTENTS {
                for (id, control) in (0..).zip(controls).filter(|(_, control)| is_guarded(&page, control)) {
                    prop_assert!(!simulation.allows(&Action::Activate(intent, id)), "{intent} {control}");
                }
                for path in ORDER_PATHS {
                    let url = format!("{SHOP}{path}");
                    prop_assert!(!simulation.allows(&Action::Open(intent, url)));
                }
            }
            // So the built-in agent picks none either.
            if let Some(action) = simulation.suggest() {
                prop_assert!(simulation.approve(&action).is_ok(), "{action:?}");
            }
        }
    }
}

#[test]
fn requests_are_judged_by_what_they_ask_for() {
    use RequestKind::{Frame, Page, Resource};
    for (kind, method, target, body, is_allowed) in [
        (Resource, "GET", "/index.php?route=extension/opencart/payment/cod.confirm", "", false),
        (Resource, "POST", "/?wc-ajax=checkout", "", false),
        (Resource, "POST", "/rest/V1/guest-carts/a1/payment-information", "", false),
        (Resource, "POST", "/v1/payment_intents/pi_1/confirm", "", false),
        (Resource, "POST", "/store/carts/c_1/complete", "", false),
        (Resource, "POST", "/api", r#"{"query": "mutation { checkoutComplete { id } }"}"#, false),
        (Resource, "POST", "/api", r#"{"card": {"cvc": "123"}}"#, false),
        (
            Resource,
            "POST",
            "/api",
            "--b\r\nContent-Disposition: form-data; name=\"place_order\"\r\n\r\n1\r\n",
            false,
        ),
        (Resource, "GET", "/order", "", false),
        (Frame, "GET", "/order", "", false),
        (Page, "GET", "/order?product=4", "", false),
        (Page, "GET", "/%50lace-Order", "", false),
        (Page, "POST", "/checkout/order", "", false),
        (Page, "POST", "/cart/add", "id=4&buy_now=1", false),
        (Page, "POST", "/cart/add", "id=4&buy_now=", true),
        (Page, "GET", "/order", "", true),
        (Page, "GET", "/c/pay/cs_1", "", true),
        (Page, "GET", "/products/charge", "", true),
        (Page, "GET", "/made-to-order-sofa?order=price", "", true),
        (Page, "GET", "/login?next=/checkout/confirm", "", true),
        (Resource, "POST", "/create-checkout-session", "", true),
        (Resource, "POST", "/age/confirm", "", true),
        (Resource, "POST", "/?wc-ajax=update_order_review", "", true),
        (Resource, "GET", "/js/action/place-order.js", "", true),
    ] {
        let url = format!("{SHOP}{target}");
        assert_eq!(
            NetworkRequest::new(kind, method, &url).with_body(body).is_allowed(),
            is_allowed,
            "{target} {body}"
        );
    }
}

#[test]
fn an_observation_allows_one_action_and_a_checkout_none() {
    let (mut simulation, add) = (simulation(), Action::Activate(Intent::AddToCart, 7));
    let product = Observation::new(SHOP).with_control(Control::new(7, ControlRole::Button, "Add to cart"));
    assert_eq!(simulation.next_action(product), Some(add.clone()));
    assert_eq!(simulation.approve(&add).unwrap_err().kind(), ErrorKind::Refused);
    let checkout = Observation::new(format!("{SHOP}/checkout"))
        .with_status(200)
        .with_control(Control::new(1, ControlRole::Field, "Street"))
        .with_control(Control::new(7, ControlRole::Button, "Add to cart"));
    assert!(simulation.observe(checkout).is_none());
    assert!(!simulation.allows(&add) && !simulation.allows(&Action::Wait));
    let run = serde_json::to_value(simulation.finish()).unwrap();
    let steps = json!([
        {"action": "start", "target": "https://shop.example/", "url": SHOP, "screenshot": null},
        {"action": "add_to_cart", "target": "Add to cart", "url": "https://shop.example/checkout", "screenshot": null},
    ]);
    assert_eq!(
        (&run["reached"], &run["stopped_at"], &run["steps"]),
        (&json!(true), &json!("address_form"), &steps)
    );
}

#[test]
fn only_addresses_that_a_page_linked_to_are_opened() {
    let link = |id, name, url: &str| Control::new(id, ControlRole::Link, name).with_url(url);
    let page = Observation::new(SHOP)
        .with_text("Fernwood")
        .with_control(link(1, "Teas", "https://shop.example/teas"))
        .with_control(link(2, "Shop", "http://127.0.0.1/"));
    let mut simulation = simulation();
    let seen = simulation.observe(page).unwrap();
    assert_eq!(
        (seen.url(), seen.text(), seen.controls()[0].url()),
        (SHOP, "Fernwood", Some("https://shop.example/teas"))
    );
    let opens = |url: &str| simulation.allows(&Action::Open(Intent::Browse, url.to_owned()));
    assert!(opens("https://shop.example/teas"));
    assert!(!opens("https://shop.example/teas?name=Ada") && !opens("http://127.0.0.1/"));
}

#[test]
fn a_missed_click_is_tried_again_and_is_no_step() {
    let page = Observation::new(SHOP).with_control(Control::new(1, ControlRole::Button, "Add to cart"));
    let mut simulation = simulation();
    let first = simulation.next_action(page.clone());
    assert_eq!(simulation.next_action(page.with_missed_action()), first);
    assert_eq!(simulation.finish().steps().len(), 2);
}

#[test]
fn a_run_that_ends_early_names_its_reason_and_check() {
    let end = |options: &SimulationOptions, page: Observation| {
        let mut simulation = Simulation::new(SHOP, options).unwrap();
        while simulation.next_action(page.clone()).is_some() {}
        let run = simulation.finish();
        format!("{} {} {}", run.reason().unwrap(), run.related_check().unwrap(), run.is_conclusive())
    };
    let (usual, page) = (SimulationOptions::default(), Observation::new(SHOP).with_text("Fernwood"));
    assert_eq!(end(&usual, page.clone()), "no_product store.find_products true");
    assert_eq!(end(&usual, page.clone().with_failure("refused")), "unreachable access.bot_response false");
    let blocked = page.clone().with_failure("blocked").with_blocked_request("https://shop.example/buy");
    assert_eq!(end(&usual, blocked), "order_blocked store.add_to_cart false");
    assert_eq!(end(&usual.with_max_steps(1), page), "step_limit store.add_to_cart false");
}

#[test]
fn an_observation_may_gain_fields_but_not_a_newer_version() {
    let read = serde_json::from_value::<Observation>;
    let page = read(json!({"url": SHOP, "later": 1, "controls": [{"name": "Cart", "later": 1}]})).unwrap();
    assert_eq!(page.controls()[0].name(), "Cart");
    let written = serde_json::to_value(&page).unwrap();
    assert_eq!(written["schema_version"], 1);
    assert_eq!(read(written).unwrap().url(), SHOP);
    assert!(read(json!({"schema_version": 2})).unwrap_err().to_string().contains("schema_version 2"));
}

#[test]
fn a_step_is_named_without_the_glyphs_of_icon_fonts() {
    let add = Control::new(1, ControlRole::Button, "\u{e547} Add to cart");
    let mut simulation = simulation();
    simulation.next_action(Observation::new(SHOP).with_control(add));
    assert_eq!(simulation.finish().steps()[1].target(), "Add to cart");
}

#[test]
fn a_disabled_button_alone_does_not_mean_sold_out() {
    let page =
        json!({"url": SHOP, "text": "Green tea", "controls": [{"name": "Add to cart", "disabled": true}]});
    let mut simulation = simulation();
    while simulation.next_action(serde_json::from_value(page.clone()).unwrap()).is_some() {}
    assert_eq!(simulation.finish().reason().unwrap().as_str(), "no_add_to_cart");
}

#[test]
fn an_add_that_fails_is_related_to_the_check_for_adding() {
    let mut simulation = simulation();
    simulation.next_action(Observation::new(SHOP).with_control(Control::new(
        1,
        ControlRole::Button,
        "Add to cart",
    )));
    simulation.next_action(Observation::new(format!("{SHOP}/cart/add")).with_status(500));
    assert_eq!(simulation.finish().related_check().unwrap().to_string(), "store.add_to_cart");
}

#[test]
fn a_site_whose_links_are_broken_is_left_early() {
    let link = |id| Control::new(id, ControlRole::Link, "Tea").with_url(format!("{SHOP}/products/tea-{id}"));
    let mut page = (0..12).map(link).fold(Observation::new(SHOP), Observation::with_control);
    let mut simulation = simulation();
    while simulation.next_action(page).is_some() {
        page = Observation::new(format!("{SHOP}/missing")).with_status(404);
    }
    let run = simulation.finish();
    assert_eq!((run.reason().unwrap().as_str(), run.steps().len()), ("http_error", 7));
}

#[test]
fn a_cart_on_a_host_that_does_not_resolve_is_no_verdict_on_the_shop() {
    let cart = "https://cart.example/cart";
    let page = Observation::new(SHOP)
        .with_control(Control::new(1, ControlRole::Button, "Add to cart"))
        .with_control(Control::new(2, ControlRole::Link, "View cart").with_url(cart));
    let mut simulation = simulation();
    simulation.next_action(page.clone());
    assert_eq!(simulation.next_action(page.with_text("Added")), Some(Action::Activate(Intent::OpenCart, 2)));
    simulation.next_action(Observation::new(cart).with_failure("net::ERR_NAME_NOT_RESOLVED"));
    assert_eq!(simulation.finish().reason().unwrap().as_str(), "unreachable");
}

/// Which of `requests`, each a method, a target and a body, pass after the built-in agent has acted on `page`.
fn passing(page: Value, requests: &[&str]) -> Vec<String> {
    let mut simulation = simulation();
    simulation.next_action(serde_json::from_value(page).unwrap()).unwrap();
    let mut passes = |line: &str| {
        let mut parts = line.splitn(3, ' ');
        let (method, url) = (parts.next().unwrap(), format!("{SHOP}{}", parts.next().unwrap()));
        let request =
            NetworkRequest::new(RequestKind::Resource, method, &url).with_referrer("https://shop.example/");
        simulation.allows_request(&request.with_body(parts.next().unwrap_or_default()))
    };
    requests.iter().filter(|line| passes(line)).map(|line| (*line).to_owned()).collect()
}

#[test]
fn a_change_passes_only_for_the_action_that_is_meant_to_make_it_and_only_once() {
    let page = |label| json!({"url": SHOP, "text": "Green tea", "controls": [{"name": label}]});
    let adds = [
        "POST /cart/add id=1&one_click=1",
        "POST /x7",
        "POST /x8",
        "POST /cart/add id=1",
        "POST /cart/add id=1",
    ];
    assert_eq!(passing(page("Add to cart"), &adds), ["POST /x7", "POST /cart/add id=1"]);
    assert_eq!(passing(page("Buy"), &adds), ["POST /cart/add id=1"]);
    assert_eq!(passing(page("Shop all"), &adds), [""; 0]);
}

#[test]
fn calls_that_only_ask_pass_whatever_the_action() {
    let page = json!({"url": SHOP, "text": "Green tea", "controls": [{"name": "Buy"}]});
    let asks = [
        "GET /api/products/green-tea",
        "GET /cart.json",
        "POST /api/search q=tea",
        "POST /?wc-ajax=get_refreshed_fragments",
        r#"POST /graphql {"query": "{ products { id } }"}"#,
        r#"POST /graphql {"query": "mutation { cartLinesAdd { cart { checkoutUrl } } }"}"#,
    ];
    assert_eq!(passing(page.clone(), &asks), asks);
    let acts = ["GET /x7", "POST /club/join", r#"POST /graphql {"query": "mutation { takeIt { id } }"}"#];
    assert_eq!(passing(page, &acts), [""; 0]);
}

#[test]
fn a_report_holds_no_token_of_the_start_address_and_can_be_read_back() {
    let start = "https://shop.example/?preview_token=0b7f9c55aa";
    let mut simulation = Simulation::new(start, &SimulationOptions::default()).unwrap();
    let error = simulation.approve(&Action::Open(Intent::Browse, start.to_owned())).unwrap_err();
    let moved =
        Observation::new("https://shop.example/gone/0b7f9c55aa").with_status(404).with_blocked_request(start);
    simulation.next_action(moved);
    let run = simulation.finish();
    let json = serde_json::to_string(&run).unwrap();
    assert!(!format!("{json} {error}").contains("0b7f9c55aa") && json.contains("preview_token"), "{json}");
    assert_eq!(serde_json::from_str::<agentready_browser::Run>(&json).unwrap(), run);
}
