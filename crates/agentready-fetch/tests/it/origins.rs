//! What may pass from the named origin to another: no request to a private one, and no secret to any.

use agentready_fetch::{ErrorKind, Fetcher, ScanOptions, Target};
use testkit::{Reply, Server};

use crate::{closed_for, quick, report_of, scan, small_site};

#[tokio::test]
async fn no_redirect_link_or_sitemap_leads_to_another_loopback_server() {
    let other = Server::start(small_site);
    for inside in [other.url(""), format!("http://localhost:{}", other.port())] {
        let expected = format!("{inside}/terms");
        let site = Server::start(move |request| match request.path() {
            "/robots.txt" => {
                Reply::new(200, format!("Sitemap: {inside}/map.xml\nAgentmap: {inside}/ai.json"))
            }
            "/sitemap.xml" => Reply::new(
                200,
                format!("<sitemapindex><sitemap><loc>{inside}/a.xml</loc></sitemap></sitemapindex>"),
            ),
            "/" => Reply::html(format!(
                r#"<h1>Tea</h1><a href="/terms">Terms</a><a href="{inside}/contact">Contact</a>"#
            )),
            path => Reply::redirect(&format!("{inside}{path}")),
        });
        assert!(closed_for(&scan(&site.url("")).await, "private_address").contains(&expected.as_str()));
        let error = Fetcher::new(quick()).get(&Target::new(&site.url("/away")).unwrap()).await.unwrap_err();
        assert_eq!(error.kind(), ErrorKind::PrivateAddress);
    }
    assert!(other.requests().is_empty());
}

#[tokio::test]
async fn secrets_open_a_staging_site_and_stay_out_of_the_evidence() {
    let server =
        Server::start(|request| match (request.header("authorization"), request.header("x-preview")) {
            (Some("Basic dGVhbTowYjdmQDlj"), Some(key)) => small_site(request).with_header("x-preview", key),
            _ => Reply::new(401, ""),
        });
    let in_address = Target::new(&format!("http://team:0b7f%409c@127.0.0.1:{}", server.port())).unwrap();
    let by_call = Target::new(&server.url("")).unwrap().with_basic_auth("team", "0b7f@9c");
    for target in [in_address, by_call] {
        let target = target.with_header("X-Preview", "0b7f-key").unwrap();
        let evidence = Fetcher::new(quick()).scan(&target, ScanOptions::default()).await.unwrap();
        assert_eq!(report_of(&evidence).pages().len(), 2);
        assert!(!evidence.to_json().contains("0b7f") && !evidence.to_json().contains("dGVhb"));
    }
}

#[test]
fn a_bad_header_or_address_is_refused_without_showing_its_secret() {
    let error = Target::new("shop.example").unwrap().with_header("X-Key", "0b7f\r\nHost: a").unwrap_err();
    assert!(error.kind() == ErrorKind::InvalidHeader && !error.to_string().contains("0b7f"));
    assert_eq!(Target::new("ftp://shop.example").unwrap_err().kind(), ErrorKind::InvalidUrl);
}

#[tokio::test]
async fn public_only_refuses_even_the_named_origin() {
    let (server, fetcher) = (Server::start(small_site), Fetcher::new(quick().with_public_only(true)));
    for address in [server.url("/"), format!("localhost:{}", server.port())] {
        let refused = fetcher.scan(&Target::new(&address).unwrap(), ScanOptions::default()).await;
        assert_eq!(refused.unwrap_err().kind(), ErrorKind::PrivateAddress);
    }
    assert!(server.requests().is_empty());
}

#[tokio::test]
async fn a_preview_token_opens_every_page_whether_the_site_wants_it_or_its_cookie() {
    const TOKEN: &str = "preview_token=Zq8xT3vLm9Rk2Wp7";
    for gives_cookie in [false, true] {
        let site = Server::start(move |request| match request.target.ends_with(TOKEN) {
            true if gives_cookie => {
                Reply::redirect(request.path()).with_header("set-cookie", "pass=1; Path=/")
            }
            false if request.header("cookie") != Some("pass=1") => Reply::new(403, "Forbidden"),
            _ => small_site(request),
        });
        let report = scan(&site.url(&format!("/?{TOKEN}"))).await;
        assert!(report.pages().iter().any(|page| page.url() == site.url("/terms")), "{gives_cookie}");
        assert_eq!(report.closed(), []);
    }
}
