//! The page-level checks, through the public API.

use std::time::SystemTime;

use agentready_checks::{ErrorKind, PageOptions, PageReport, Response, Role};
use agentready_model::{CheckResult, Outcome};

const MUG: &str = "<h1>Blue mug</h1><p class=price>$9.00</p>";
const MUG_MARKUP: &str = r#"<script type="application/ld+json">
    {"@type":"Product","name":"Blue mug","offers":{"@type":"Offer","price":"9.00","priceCurrency":"USD"}}</script>"#;

pub(crate) fn read(response: &Response, role: Option<Role>) -> PageReport {
    PageReport::new(
        response,
        SystemTime::UNIX_EPOCH,
        &role.into_iter().fold(PageOptions::default(), PageOptions::with_role),
    )
}

pub(crate) fn result<'r>(report: &'r PageReport, id: &str) -> &'r CheckResult {
    report.checks().iter().map(|check| check.result()).find(|result| result.id() == id).unwrap()
}

fn judge(id: &str, response: &Response) -> (Option<f64>, String) {
    let options =
        PageOptions::default().with_url("https://shop.example/products/blue-mug?variant=2").unwrap();
    let report = PageReport::new(response, SystemTime::UNIX_EPOCH, &options.with_role(Role::Product));
    let result = result(&report, id);
    assert_eq!(result.fix().is_none(), result.outcome() == Outcome::Passed);
    (result.outcome().credit().map(|credit| credit.to_f64()), result.reason().to_string())
}

/// Each row is a page, with the credit and reason that it gets. `{mug}` and `{markup}` stand for the samples.
fn assert_rows(id: &str, rows: &[(&str, Option<f64>, &str)]) {
    for &(html, credit, reason) in rows {
        let response = Response::new(200, html.replace("{mug}", MUG).replace("{markup}", MUG_MARKUP));
        assert_eq!(judge(id, &response), (credit, reason.to_owned()), "{html}");
    }
}

#[test]
fn content_without_scripts() {
    assert_rows(
        "access.no_js_content",
        &[
            ("{mug}", Some(1.0), "served_text"),
            ("<div id=__next>{mug}</div><script src=a.js></script>", Some(1.0), "served_text"),
            (
                "<div id=app></div><script src=a.js></script><noscript>{mug}</noscript>",
                Some(1.0),
                "served_text",
            ),
            ("<div id=app><h1>湯呑み</h1>九百円</div><script src=a.js></script>", Some(1.0), "served_text"),
            (
                "<div id=app><p>Our mugs are thrown by hand in Leeds, one at a time.</div>",
                Some(1.0),
                "served_text",
            ),
            (
                "<p>Our mugs are thrown by hand in Leeds, one at a time.<script src=a.js></script>",
                Some(1.0),
                "served_text",
            ),
            ("<h1>Blue mug</h1>{markup}", Some(0.5), "only_in_markup"),
            ("<div id=root></div>{markup}", Some(0.5), "only_in_markup"),
            (
                r#"<h1>Blue mug</h1><script type=application/json>{"price":9}</script>"#,
                Some(0.5),
                "only_in_json",
            ),
            (
                "<noscript>Please enable JavaScript.</noscript><div id=root>Loading…</div>",
                Some(0.0),
                "empty_shell",
            ),
            (
                "<nav><a href=/>Home</a></nav><div id=app></div><footer>© Shop</footer>",
                Some(0.0),
                "empty_shell",
            ),
            ("<frameset><frame src=main.html></frameset>", None, "content_elsewhere"),
            ("<title>Just a moment...</title>", None, "challenge"),
        ],
    );
    let cut = Response::new(200, "<div id=root>").with_truncated(true);
    assert_eq!(judge("access.no_js_content", &cut), (None, "truncated".to_owned()));
}

#[test]
fn robots_directives() {
    assert_rows(
        "access.indexable",
        &[
            ("<meta name=ROBOTS content='NOINDEX,follow'>{mug}", Some(0.0), "noindex"),
            ("<meta name=googlebot content='max-snippet: 0'>{mug}", Some(0.0), "noindex"),
            ("<meta name=robots content='index, max-image-preview: none'>{mug}", Some(1.0), "indexable"),
            ("<meta name=slurp content=noindex>{mug}", Some(1.0), "indexable"),
        ],
    );
    for (header, credit) in [("noindex", 0.0), ("otherbot: nofollow, noindex", 1.0), ("bingbot: none", 0.0)] {
        let response = Response::new(200, MUG).with_header("X-Robots-Tag", header);
        assert_eq!(judge("access.indexable", &response).0, Some(credit), "{header}");
    }
}

#[test]
fn valid_markup() {
    assert_rows(
        "data.markup_valid",
        &[
            ("{mug}{markup}<script type=application/ld+json> </script>", Some(1.0), "valid"),
            ("<p itemscope><b itemprop=name>Mug", Some(1.0), "valid"),
            (r#"{markup}<script type=application/ld+json>{"name":"Mug",}</script>"#, Some(0.75), "repaired"),
            (
                r#"{markup}<script type=application/ld+json>{"name":"5" mug"}</script>"#,
                Some(0.5),
                "invalid_json",
            ),
            ("<html itemscope>{mug}", Some(0.0), "no_markup"),
        ],
    );
}

#[test]
fn page_basics() {
    assert_rows(
        "data.page_basics",
        &[
            (
                "<html lang=en><title>Mug</title><meta name=Description content=Blue>{mug}",
                Some(1.0),
                "complete",
            ),
            ("<svg><title>Cart</title></svg>{mug}", Some(0.25), "basics_missing"),
        ],
    );
}

#[test]
fn canonical_addresses() {
    assert_rows(
        "consistency.canonical",
        &[
            (
                "<link rel=canonical href=https://www.live.example/products/blue-mug/>{mug}",
                Some(1.0),
                "canonical",
            ),
            (
                "<link rel=canonical href=/p/blue-mug.html><link rel=canonical href=/p/blue-mug.html>{mug}",
                Some(1.0),
                "canonical",
            ),
            ("{mug}", Some(0.5), "absent"),
            (
                "<link rel=canonical href=/a-mug><link rel=canonical href=/b-mug>{mug}",
                Some(0.0),
                "conflicting",
            ),
            ("<link rel=canonical href=https://shop.example/en-gb/>{mug}", Some(0.0), "points_home"),
            ("<link rel=canonical href=/products/teapot>{mug}", None, "points_elsewhere"),
        ],
    );
    let in_header = Response::new(200, MUG)
        .with_header("Link", "</a.css>; rel=preload, </products/blue-mug>; rel=\"canonical\"");
    assert_eq!(judge("consistency.canonical", &in_header).0, Some(1.0));
}

#[test]
fn named_controls() {
    assert_rows(
        "action.named_controls",
        &[
            (
                "{mug}<form><label>Qty <input name=qty></label><input name=honeypot><button>Add to cart</button>",
                Some(1.0),
                "named",
            ),
            ("{mug}<form><input name=qty><button>Add to cart</button>", Some(0.5), "unnamed_controls"),
            ("{mug}<form><input name=q><button><svg></svg></button>", Some(0.0), "unnamed_controls"),
            ("{mug}<footer><form><input type=email><button>Subscribe</button>", None, "no_forms"),
        ],
    );
}

#[test]
fn gates() {
    assert_rows(
        "action.no_gate",
        &[
            ("<title>Log in</title><form><input name=user><input type=password></form>", Some(0.0), "gate"),
            ("<h1>Opening soon</h1><form action=/password><input type=password></form>", Some(0.0), "gate"),
            ("<h1>Age verification</h1><button>I am over 18</button>", Some(0.0), "gate"),
            (
                "{mug}<form><div class=g-recaptcha></div><button>Add to cart</button></form>",
                Some(0.5),
                "captcha",
            ),
            ("{mug}<form><input type=email><div class=g-recaptcha></div></form>", Some(1.0), "open"),
            ("{mug}<div role=dialog><h1>Are you over 18?</h1><button>Yes</button></div>", Some(1.0), "open"),
            ("{mug}<form><input type=password name=members><button>Go</button></form>", Some(1.0), "open"),
        ],
    );
}

#[test]
fn adding_to_the_cart() {
    assert_rows(
        "store.add_to_cart",
        &[
            (
                "{mug}<form id=f method=post><input type=hidden name=id value=1></form><button form=f>In den Warenkorb</button>",
                Some(1.0),
                "cart_form",
            ),
            ("{mug}<form action=/basket/add/209/><button>Lisää</button></form>", Some(1.0), "cart_form"),
            ("{mug}<a href='?add-to-cart=12'>Get it</a>", Some(1.0), "cart_url"),
            ("{mug}<button type=button>Add to bag</button>", Some(0.5), "script_only"),
            ("{mug}<div class=btn>カートに入れる</div>", Some(0.5), "script_only"),
            (
                "{mug}<form><input type=hidden name=id value=1><button>Add to wish list</button></form>",
                Some(0.0),
                "no_cart_control",
            ),
            ("{mug}<script src='https://js.stripe.com/v3/buy-button.js'></script>", None, "needs_script"),
            ("{mug}<shop-island client=only></shop-island><script>start()</script>", None, "needs_script"),
            (
                "{mug}<form action=/basket method=post><input type=hidden name=sku value=7><button>Mine!</button></form>",
                Some(1.0),
                "cart_form",
            ),
            ("{mug}<script>ShopifyBuy.buildClient({})</script>", None, "needs_script"),
            (
                "<h1>Caring for a mug</h1><p>A good brush costs about €4 in any shop.</p>",
                None,
                "not_a_product_page",
            ),
            ("{mug}<button disabled>Sold out</button>", None, "sold_out"),
            ("<html lang=is>{mug}<button>Setja í körfu</button>", None, "unknown_language"),
        ],
    );
}

#[test]
fn a_page_counts_as_a_product_page_only_on_evidence() {
    let about = Response::new(200, "<h1>About us</h1><p>We have made mugs since 1950.");
    let outcome = |role| result(&read(&about, role), "store.product_markup").outcome();
    assert_eq!([None, Some(Role::About)].map(outcome), [Outcome::NotVerifiable, Outcome::NotApplicable]);
    assert_eq!(read(&Response::new(200, [MUG, MUG_MARKUP].concat()), None).role(), Role::Product);
}

#[test]
fn an_empty_document_has_no_facts_and_fails_nothing() {
    let report = read(&Response::new(200, ""), None);
    assert_eq!((report.access().as_str(), report.product()), ("empty", None));
    assert!(report.checks().iter().all(|check| check.result().reason() == "empty"));
}

#[test]
fn open_graph_counts_in_the_body_too() {
    let html =
        r#"<p>x</p><meta property="og:title" content="Mug"><meta property="og:type" content="product">"#;
    assert_eq!(read(&Response::new(200, html), None).product().unwrap().name(), Some("Mug"));
}

#[test]
fn a_bad_address_is_an_error() {
    assert_eq!(
        PageOptions::default().with_url("ftp://shop.example").unwrap_err().kind(),
        ErrorKind::InvalidUrl
    );
}

#[test]
fn a_page_over_a_limit_is_not_verifiable_with_the_reason() {
    let attributes: String = (0..200_000).map(|number| format!(" a{number}")).collect();
    for (html, cause) in [
        ("<div>".repeat(200_000), "nested"),
        ("<b>".repeat(600), "nested"),
        ("<table><tr><td>".repeat(200_000), "nested"),
        (format!("<p{attributes}>"), "attributes"),
        ((0..11_000).map(|number| format!("<x-{number}></x-{number}>")).collect(), "tag names"),
        (format!("<p><b title={}>{}", "a".repeat(1 << 20), "<p>x".repeat(100)), "misnested"),
        (format!("<p>{}", "x".repeat(PageReport::MAX_BYTES)), "larger"),
    ] {
        let report = read(&Response::new(200, html), Some(Role::Product));
        assert!(report.access_detail().unwrap().contains(cause), "{:?}", report.access_detail());
        assert!(report.checks().iter().all(|check| check.result().reason() == "over_limit"));
    }
}

#[test]
fn json_nested_too_deep_fails_no_check_of_markup() {
    for opening in ["[", "{\"a\":", "/**/["] {
        let html = format!(
            "{MUG}<button>Add to cart</button><script type=application/ld+json>{}</script>",
            opening.repeat(200_000)
        );
        let report = read(&Response::new(200, html), Some(Role::Product));
        for id in ["data.markup_valid", "store.product_markup", "store.offer"] {
            assert_eq!(result(&report, id).outcome(), Outcome::NotVerifiable, "{id} {opening}");
        }
    }
}
