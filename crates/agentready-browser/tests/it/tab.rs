use std::time::Duration;

use agentready_browser::{Browser, BrowserOptions, ErrorKind};
use serde_json::{Value, json};
use testkit::{Reply, Server};

const PATIENT: Duration = Duration::from_secs(60);

#[tokio::test]
async fn a_missing_browser_comes_with_advice() {
    let options = BrowserOptions::default().with_executable("/no/such/chrome");
    let error = Browser::launch(options).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BrowserNotFound);
    assert!(error.to_string().contains("apt install chromium"), "{error}");
}

#[tokio::test]
#[ignore = "needs Chromium"]
async fn a_tab_loads_pages_and_runs_scripts() {
    let server = Server::start(|request| match request.path() {
        "/" => Reply::redirect("/home"),
        "/home" => Reply::html("<button>Hi</button><script>alert(1)</script>").with_header("X-Shop", "tea"),
        "/to-order" => Reply::redirect("/order/place"),
        _ => Reply::new(500, ""),
    });
    let browser = crate::browser().await;
    let tab = browser.open_tab().await.unwrap();
    let early = json!({"source": "window.early = document.body === null"});
    tab.command::<Value>("Page.addScriptToEvaluateOnNewDocument", early).await.unwrap();
    let page = tab.load(&server.url("/"), PATIENT).await.unwrap();
    assert_eq!((page.url(), page.status(), page.is_complete()), (server.url("/home").as_str(), 200, true));
    assert!(page.headers().any(|header| header == ("x-shop", "tea")));
    let seen: (bool, String, char) =
        tab.evaluate("Promise.resolve([early, document.body.innerText, '\\ud83d'])").await.unwrap();
    assert_eq!(seen, (true, "Hi".to_owned(), '\u{fffd}'));
    assert_eq!(tab.evaluate::<u8>("'tea'").await.unwrap_err().kind(), ErrorKind::Script);
    assert_eq!(tab.evaluate::<()>("missing()").await.unwrap_err().kind(), ErrorKind::Script);
    let tree: Value = tab.command("Accessibility.getFullAXTree", ()).await.unwrap();
    assert!(tree["nodes"].as_array().unwrap().iter().any(|node| node["role"]["value"] == "button"));
    assert_eq!(
        tab.command::<Value>("Fetch.disable", json!({})).await.unwrap_err().kind(),
        ErrorKind::Refused
    );
    assert_eq!(tab.load(&server.url("/broken"), PATIENT).await.unwrap().status(), 500);
    assert_eq!(tab.load(&server.url("/to-order"), PATIENT).await.unwrap_err().kind(), ErrorKind::Refused);
    assert_eq!(tab.load("about:blank", PATIENT).await.unwrap_err().kind(), ErrorKind::InvalidUrl);
    let agent = server.requests()[0].header("user-agent").unwrap().to_owned();
    assert!(agent.contains(" agentready/") && !agent.contains("Headless"), "{agent}");
}

/// Each context tries to order, then reports that it has, so the test waits on no clock.
#[tokio::test]
#[ignore = "needs Chromium"]
async fn the_guard_covers_frames_pop_ups_and_workers() {
    const CONTEXTS: [&str; 6] = ["page", "frame", "pop-up", "worker", "shared", "service"];
    let server = Server::start(|request| {
        let name = request.target.split("?").nth(1).unwrap_or("page");
        let attempt = format!(
            "Promise.allSettled([fetch('/order/place'), fetch('/bounce'), fetch('/x7', {{method: 'POST'}})])
               .then(() => `${{WebSocket.prototype.send}}`.includes('native') || fetch('/tried?{name}'));"
        );
        match request.path() {
            "/script" => Reply::new(200, attempt).with_header("content-type", "text/javascript"),
            "/bounce" => Reply::redirect("/order/place"),
            _ => Reply::html(format!("<script>{attempt} navigator.sendBeacon('/pay')</script>")),
        }
    });
    let browser = crate::browser().await;
    let tab = browser.open_tab().await.unwrap();
    tab.load(&server.url("/"), PATIENT).await.unwrap();
    let spread = "const frame = document.createElement('iframe');
        frame.src = `http://localhost:${location.port}/?frame`; document.body.append(frame);
        open('/?pop-up'); new Worker('/script?worker'); new SharedWorker('/script?shared');
        navigator.serviceWorker.register('/script?service'); 0";
    tab.command::<Value>("Runtime.evaluate", json!({"expression": spread, "userGesture": true}))
        .await
        .unwrap();
    let has_tried = |name| server.requests().iter().any(|seen| seen.target == format!("/tried?{name}"));
    let all_have_tried = async {
        while !CONTEXTS.into_iter().all(has_tried) {
            tokio::time::sleep(Duration::from_millis(20)).await;
        }
    };
    tokio::time::timeout(PATIENT, all_have_tried).await.unwrap_or_else(|_| panic!("{:?}", server.requests()));
    let requests = server.requests();
    let orders: Vec<_> = requests
        .iter()
        .filter(|seen| seen.path().contains("order") || ["/pay", "/x7"].contains(&seen.path()))
        .collect();
    assert!(orders.is_empty(), "{orders:?}");
    assert!(tab.blocked_requests().contains(&server.url("/order/place")));
}
