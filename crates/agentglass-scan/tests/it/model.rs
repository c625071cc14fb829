use agentglass_ax::{Finding, RecipeStats, VerifierDecision};
use agentglass_scan::{Decision, ScanReport};
use serde_json::json;
use testkit::{Reply, Server};

use crate::scripted::{self, Call, Model, change, proposal, verdict};
use crate::{Scratch, document, kept, options, site, verified};

/// A button whose markup gives no rule a name for it.
const UNNAMED: &str = "<button class=x7><svg width=9 height=9></svg></button>";

async fn scan_with(model: &Model, site: &Server) -> ScanReport {
    Scratch::new().scanner(options().with_model(model.client("scripted"))).scan(&site.url("/")).await.unwrap()
}

fn patcher(attribute: &'static str, value: &'static str) -> Model {
    Model::start(
        move |call, _| if call == Call::Patch { change(attribute, value) } else { json!({"findings": []}) },
    )
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn invented_findings_are_vetoed_and_counted() {
    let site = site("<a href=/a>More</a> <button>Go</button> <select aria-label=Size></select>");
    let model = Model::start(|call, data| match call {
        Call::Patch => change("aria-label", "More about green tea"),
        _ => json!({"findings": [
            proposal(data, "vague-label", "More", "more"),
            proposal(data, "login-wall", "Log in for prices", "Log in for prices"),
            proposal(data, "vague-label", "Go", "Click here"),
            proposal(data, "custom-dropdown", "Size", "Size"),
            proposal(data, "stateless-toggle", "Go", "Go"),
        ]}),
    });
    let critic = Model::start(|_, data| {
        verdict(data, if data["elements"][0]["text"] == "More" { "stands" } else { "refuted" })
    });
    let scratch = Scratch::new();
    let scanner =
        scratch.scanner(options().with_model(model.client("one")).with_verifier(critic.client("two")));
    let report = scanner.scan(&site.url("/")).await.unwrap();

    assert_eq!((kept(&report), verified(&report)), (vec!["vague-label"], vec!["vague-label.model"]));
    assert_eq!(report.findings()[0].verifier_decision(), Some(VerifierDecision::Confirmed));
    let notes: Vec<_> = report.findings()[1..].iter().map(Finding::verifier_note).collect();
    for (note, cause) in
        notes.iter().zip(["does not have", "but the element reads", "fitting role", "Refuted"])
    {
        assert!(note.contains(cause), "{notes:?}");
    }
    let score = report.score().unwrap();
    assert_eq!(
        (score.ax_exact(), score.hallucination_summary()),
        (97.9, Some("80% on first pass → 0% after verifier"))
    );
    // Only what the live page bears out is worth a second call.
    assert_eq!((model.calls(Call::Argue), critic.calls(Call::Argue)), (0, 2));

    assert_eq!(scanner.scan(&site.url("/")).await.unwrap().cents_saved(), 40);
    assert_eq!(model.calls(Call::Propose), 1);
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_login_wall_needs_a_way_to_log_in_however_the_models_agree() {
    let model = Model::start(|call, data| match call {
        Call::Propose => json!({"findings": [proposal(data, "login-wall", "Prices", "Prices")]}),
        _ => verdict(data, "stands"),
    });
    let scratch = Scratch::new();
    let scanner = scratch.scanner(options().with_model(model.client("scripted")));
    for (rest, expected) in [
        ("<p>Models must report a login wall.</p><a href=/blog-index>Blog</a>", &[][..]),
        ("<button>Anmelden</button>", &["login-wall"]),
        ("<a href=/sign-in>Kirjaudu</a>", &["login-wall"]),
    ] {
        let site = site(&format!("<h2>Prices</h2>{rest}"));
        assert_eq!(kept(&scanner.scan(&site.url("/")).await.unwrap()), expected, "{rest}");
    }
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn nonsense_neither_ends_a_scan_nor_becomes_a_finding() {
    let site = site(&format!("{UNNAMED}<button>Go</button>"));
    let babbler = Model::start(|_, _| json!("{{ the the \u{0} [ \"findings\": "));
    let report = scan_with(&babbler, &site).await;
    assert_eq!((kept(&report), report.patches().len(), report.notes().len()), (vec!["button-name"], 0, 2));

    let yes_sayer = Model::start(|call, data| match call {
        Call::Propose => {
            json!({"findings": [7, {"rule": "captcha", "severity": "critical"}, proposal(data, "vague-label", "Go", "Go")]})
        }
        _ => json!({"argument": "", "quote": "<the text of the first element>", "verdict": "stands"}),
    });
    let report = scan_with(&yes_sayer, &site).await;
    assert!(report.findings().iter().all(|finding| !finding.summary().is_empty()));
    assert_eq!(
        (kept(&report), report.score().unwrap().hallucination_rate()),
        (vec!["button-name"], Some(1.0))
    );
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_scan_whose_model_fails_is_published_without_one() {
    let (site, scratch) = (site(UNNAMED), Scratch::new());
    let refuser = Server::start(|_| Reply::json(401, &json!({"error": {"message": "no such key"}})));
    let scanner = scratch.scanner(options().with_model(scripted::client(&refuser, "locked")));
    let report = scanner.scan(&site.url("/")).await.unwrap();
    assert_eq!(
        (kept(&report), report.record().unwrap().request().agents().count()),
        (vec!["button-name"], 0)
    );
    assert!(report.notes()[0].starts_with("Stage 2 was left out"));
    assert!(!scanner.scan(&site.url("/")).await.unwrap().is_cached());
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_patch_that_breaks_something_or_holds_script_is_not_verified() {
    let site = site("<div onclick='void 0' style='width:20px;height:20px'></div>");
    let report = scan_with(&patcher("role", "button"), &site).await;
    assert_eq!((verified(&report).len(), report.score().unwrap().ax()), (0, 88));
    assert!(report.patches()[0].note().contains("is gone, and the patch causes button-name"), "{report:#?}");

    let report = scan_with(&patcher("onmouseover", "fetch('/ran')"), &site).await;
    assert!(report.patches().is_empty() && report.notes()[0].contains("not allowed"), "{report:#?}");
    assert!(site.requests().iter().all(|request| request.path() != "/ran"));
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_recipe_earns_its_way_over_the_threshold_and_then_saves_the_call() {
    let (model, scratch) = (patcher("aria-label", "Compare"), Scratch::new());
    let scanner = scratch.scanner(options().with_model(model.client("scripted")));
    let sites = [site(UNNAMED), site(&format!("<p>Elsewhere</p><div>{UNNAMED}</div>")), site(UNNAMED)];
    for site in &sites[..2] {
        assert_eq!(verified(&scanner.scan(&site.url("/")).await.unwrap()), ["button-name.model"]);
    }
    let recipe = scratch.store.recipes().unwrap().pop().unwrap();
    let earned =
        RecipeStats::default().with_trials(2, 0).with_regression_checks(2, 0).with_cross_site_matches(1);
    assert_eq!(
        (recipe.stats(), recipe.confidence().is_cache_hit(), model.calls(Call::Patch)),
        (earned, false, 2)
    );

    assert!(scratch.store.decide(recipe.id(), Decision::Merge).unwrap().confidence().is_cache_hit());
    let served = scanner.scan(&sites[2].url("/")).await.unwrap();
    assert_eq!((verified(&served), served.patches()[0].recipe()), (vec!["button-name.recipe"], recipe.id()));
    assert_eq!(model.calls(Call::Patch), 2);

    // A served recipe is still tried, and this page undoes it.
    let undo = "<script>const b = document.querySelector('button');\
        new MutationObserver(() => b.removeAttribute('aria-label')).observe(b, {attributes: true})</script>";
    let stubborn = Server::start(move |_| Reply::html(document(&format!("{UNNAMED}{undo}"))));
    assert_eq!(verified(&scanner.scan(&stubborn.url("/")).await.unwrap()), [""; 0]);
    let stats = scratch.store.recipes().unwrap()[0].stats();
    assert_eq!((stats.success_count(), stats.failure_count(), stats.cross_site_match_count()), (3, 1, 2));
}
