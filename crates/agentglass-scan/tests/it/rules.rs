use std::time::Duration;

use agentglass_scan::{ErrorKind, Sector};
use testkit::{Reply, Server};

use crate::{Scratch, document, kept, options, site, verified};

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_clean_page_scores_100_and_its_repeat_leaves_the_site_alone() {
    let (site, scratch) = (site(include_str!("../pages/clean.html")), Scratch::new());
    let first = scratch.scanner(options()).scan(&site.url("/")).await.unwrap();
    assert_eq!(first.findings(), []);
    assert_eq!((first.score().unwrap().ax(), first.is_cached()), (100, false));

    let requests = site.requests().len();
    let without_browser = options().with_executable("/no/browser");
    let repeat = scratch.scanner(without_browser.clone()).scan(&site.url("/#top")).await.unwrap();
    assert!(repeat.is_cached() && repeat.record() == first.record() && repeat.url() == site.url("/"));
    assert_eq!(
        (repeat.counters().cache_hits_count(), repeat.cents_saved(), site.requests().len()),
        (1, 0, requests)
    );

    let fresh = scratch.scanner(without_browser.with_fresh(true)).scan(&site.url("/")).await;
    assert_eq!(fresh.unwrap_err().kind(), ErrorKind::Browser);
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn each_fault_is_one_finding_and_the_rules_patch_what_they_can() {
    let (site, scratch) = (site(include_str!("../pages/faulty.html")), Scratch::new());
    let report = scratch.scanner(options()).scan(&site.url("/")).await.unwrap();
    let patched = "autocomplete button-name click-without-role field-name frame-name hidden-focusable image-name \
        label-mismatch link-name menuitem-name overlay";
    let mut expected: Vec<_> = patched.split(' ').chain(["captcha"]).collect();
    expected.sort();
    assert_eq!(kept(&report), expected);
    assert!(report.findings().iter().all(|finding| finding.elements().len() == 1), "{report:#?}");
    assert_eq!(verified(&report), patched.split(' ').map(|rule| format!("{rule}.rule")).collect::<Vec<_>>());

    let field = report.patches().iter().find(|patch| patch.id() == "field-name.rule").unwrap();
    assert!(
        field.diff().ends_with(
            "-<input autocomplete=\"zip\">\n+<input autocomplete=\"zip\" aria-label=\"Postcode\">\n"
        )
    );
    assert!(site.requests().iter().all(|request| request.method == "GET"));
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn faults_of_behaviour_and_in_shadow_roots_are_found() {
    let faulty = include_str!("../pages/faulty.html");
    let menu = &faulty[..faulty.find("<button>").unwrap()];
    let shift = "<div style='height:800px;background:#eee'>Text</div><script>new PerformanceObserver(() => \
        document.querySelector('h1').style.marginTop = '500px').observe({type: 'paint', buffered: true})</script>";
    let cases = [
        (menu, "hover-menu"),
        (shift, "layout-shift"),
        ("<meta http-equiv=refresh content='1; url=/next'><script></script>", "timed-refresh"),
        (
            "<p><template shadowrootmode=open><div><button class=close></button></div></template>",
            "button-name",
        ),
        (
            "<button>Add to cart</button><dialog><button>No</button></dialog><script>document.querySelector('dialog').showModal()</script>",
            "overlay",
        ),
        (
            "<button></button><script>Element.prototype.matches = Array.prototype.filter = null</script>",
            "button-name",
        ),
    ];
    let scratch = Scratch::new();
    let scanner = scratch.scanner(options());
    for (body, rule) in cases {
        let site = site(body);
        let report = scanner.scan(&site.url("/")).await.unwrap();
        assert_eq!(kept(&report), [rule], "{body}");
        assert_eq!(verified(&report).len(), usize::from(body.contains("shadowroot")), "{report:#?}");
    }
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_page_that_is_not_served_gets_no_score_and_is_not_published() {
    let site = Server::start(|request| match request.path() {
        "/challenge" => Reply::html("<title>Just a moment...</title><p>Checking your browser</p>"),
        "/refusal" => Reply::new(403, document("Forbidden")).with_header("content-type", "text/html"),
        "/empty" => Reply::html("<div id=root></div>"),
        "/not_html" => Reply::json(200, &serde_json::json!({"a": 1})),
        "/not_loaded" => Reply::redirect("/not_loaded"),
        "/moved" => {
            Reply::html("<script>setTimeout(() => location.replace('/not_found'), 200)</script>Moving")
        }
        _ => Reply::not_found(),
    });
    let scratch = Scratch::new();
    let scanner = scratch.scanner(options().with_timeout(Duration::from_secs(20)));
    for path in ["challenge", "refusal", "empty", "not_html", "not_loaded", "not_found", "moved"] {
        let report = scanner.scan(&site.url(&format!("/{path}"))).await.unwrap();
        assert_eq!((report.score(), report.reason()), (None, Some(&*path.replace("moved", "not_found"))));
        assert_eq!(serde_json::to_value(&report).unwrap().get("ax"), Some(&serde_json::Value::Null));
    }
    assert_eq!(scratch.store.feed(None).unwrap().entries(), []);
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_task_fails_only_where_the_site_was_meant_to_offer_it() {
    let form = "<h2>Contact us</h2><form method=post><label>Name <input name=name></label>\
        <label>Email <input type=email name=email></label>\
        <label>Message <textarea name=message></textarea></label><button>Send</button></form>";
    let (site, scratch) = (site(form), Scratch::new());
    for (sector, findings, notes) in
        [(None, 0, 1), (Some(Sector::Service), 0, 0), (Some(Sector::Store), 1, 0)]
    {
        let options = sector
            .into_iter()
            .fold(options().with_simulation(true), |options, sector| options.with_sector(sector));
        let report = scratch.scanner(options).scan(&site.url("/")).await.unwrap();
        assert_eq!(
            (kept(&report), report.notes().len()),
            (vec!["task-failed"; findings], notes),
            "{report:#?}"
        );
    }
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_token_in_the_address_is_in_no_report_and_not_in_the_store() {
    let server = site("<a href='/cart?preview_token=hunter2hunter2'><img src=x></a>");
    let (scratch, url) = (Scratch::new(), server.url("/?preview_token=hunter2hunter2"));
    let report = scratch.scanner(options()).scan(&url).await.unwrap();
    let json = serde_json::to_string(&report).unwrap();
    assert!(json.contains("/cart?preview_token=REDACTED") && !json.contains("hunter2"), "{json}");
    assert!(!String::from_utf8_lossy(&std::fs::read(scratch.path()).unwrap()).contains("hunter2"));
    assert!(server.requests()[0].target.contains("hunter2hunter2"));
    assert_eq!(serde_json::from_str::<agentglass_scan::ScanReport>(&json).unwrap(), report);
}
