//! How the fetcher treats a site, and how it ends when the site treats it badly.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use agentready_fetch::{ErrorKind, FetchOptions, Fetcher, ScanOptions, Target};
use futures_util::FutureExt;
use testkit::{Reply, Server};

use crate::{closed_for, quick, report_of, scan, small_site};

#[tokio::test]
async fn a_scan_names_itself_only_gets_and_reports_each_request() {
    let server = Server::start(small_site);
    let target = Target::new(&format!("127.0.0.1:{}", server.port())).unwrap();
    let mut seen = Vec::new();
    let report = |progress: &agentready_fetch::Progress| {
        seen.push((progress.done(), progress.url().to_owned(), progress.status()))
    };
    Fetcher::new(quick()).scan_with_progress(&target, ScanOptions::default(), report).await.unwrap();

    let requests = server.requests();
    assert_eq!((seen.len(), &seen[0]), (requests.len(), &(1, server.url("/robots.txt"), Some(404))));
    assert!(requests.iter().all(|request| request.method == "GET"));
    let agents = requests.iter().filter_map(|request| request.header("user-agent"));
    let declared =
        agents.filter(|agent| agent.starts_with("agentready/") && agent.contains("docs/crawler.md"));
    assert_eq!(declared.count(), requests.len() - 1, "all but the one control request");
}

#[tokio::test]
async fn robots_txt_is_obeyed() {
    let server = Server::start(|request| match request.path() {
        "/robots.txt" => Reply::new(200, "User-agent: agentready\nDisallow: /"),
        _ => small_site(request),
    });
    assert_eq!(closed_for(&scan(&server.url("")).await, "robots_txt"), [server.url("/")]);
    assert_eq!(server.requests().len(), 1);
}

#[tokio::test]
async fn clones_share_each_hosts_pace() {
    let (server, other) = (Server::start(small_site), Server::start(small_site));
    let fetcher = Fetcher::new(FetchOptions::default().with_delay(Duration::from_secs(3600)));
    let (target, clone) = (Target::new(&server.url("")).unwrap(), fetcher.clone());
    fetcher.get(&target).await.unwrap();
    let mut second = Box::pin(clone.get(&target));
    assert!((&mut second).now_or_never().is_none());
    clone.get(&Target::new(&other.url("")).unwrap()).await.unwrap();
    assert!(second.now_or_never().is_none());
    assert_eq!((server.requests().len(), other.requests().len()), (1, 1));
}

#[tokio::test]
async fn a_short_retry_after_is_waited_out() {
    let is_first = AtomicBool::new(true);
    let server = Server::start(move |request| match request.path() {
        "/" if is_first.swap(false, Ordering::SeqCst) => {
            Reply::new(429, "").with_header("retry-after", "0.05")
        }
        _ => small_site(request),
    });
    assert_eq!(scan(&server.url("")).await.pages().len(), 2);
}

#[tokio::test]
async fn a_site_that_limits_every_request_gets_no_score_after_few_requests() {
    for (wait, requests) in [("0", 4), ("86400", 1)] {
        let server = Server::start(move |_| Reply::new(429, "Slow down").with_header("retry-after", wait));
        let report = scan(&server.url("")).await;
        assert!(report.scorecard().score().is_none() && report.scorecard().blockers().is_empty());
        assert_eq!((closed_for(&report, "rate_limit").len(), server.requests().len()), (2, requests));
    }
}

#[tokio::test]
async fn a_compressed_bomb_and_a_stalled_body_are_cut_short() {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(&vec![b' '; 24 << 20]).unwrap();
    let bomb = encoder.finish().unwrap();
    let server = Server::start(move |request| match request.path() {
        "/bomb" => Reply::html(bomb.clone()).with_header("content-encoding", "gzip"),
        _ => Reply::html("<h1>Tea").stalling(Duration::from_secs(60)),
    });
    let bomb = Fetcher::new(quick()).get(&Target::new(&server.url("/bomb")).unwrap()).await.unwrap();
    assert_eq!((bomb.body().len(), bomb.is_truncated()), (16 << 20, true));

    let impatient = Fetcher::new(quick().with_timeout(Duration::from_secs(1)));
    match impatient.get(&Target::new(&server.url("/")).unwrap()).await {
        Ok(stalled) => assert!(stalled.is_truncated()),
        // A busy machine may not even get the headers in time.
        Err(error) => assert!(error.to_string().contains("timed out")),
    }
}

#[tokio::test]
async fn an_unreachable_host_is_an_error_that_names_the_cause() {
    // A port that is ours, and on which nothing listens.
    let socket = tokio::net::TcpSocket::new_v4().unwrap();
    socket.bind(([127, 0, 0, 1], 0).into()).unwrap();
    let target = Target::new(&socket.local_addr().unwrap().to_string()).unwrap();
    let error = Fetcher::new(quick()).scan(&target, ScanOptions::default()).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Unreachable);
    assert_eq!(error.to_string(), format!("cannot reach {}: connection refused", target.url()));
}

#[tokio::test]
async fn a_redirect_loop_ends() {
    let server = Server::start(|_| Reply::redirect("/"));
    let error = Fetcher::new(quick()).get(&Target::new(&server.url("")).unwrap()).await.unwrap_err();
    assert_eq!(error.kind(), ErrorKind::TooManyRedirects);
    assert_eq!(closed_for(&scan(&server.url("")).await, "redirect"), [server.url("/")]);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 2)]
async fn one_fetcher_runs_many_scans_on_many_threads() {
    let (servers, fetcher): (Vec<_>, _) =
        ((0..6).map(|_| Server::start(small_site)).collect(), Fetcher::new(quick()));
    let spawn = |server: &Server| {
        let (fetcher, target) = (fetcher.clone(), Target::new(&server.url("")).unwrap());
        tokio::spawn(async move { fetcher.scan(&target, ScanOptions::default()).await })
    };
    for (scan, server) in servers.iter().map(spawn).collect::<Vec<_>>().into_iter().zip(&servers) {
        assert_eq!(report_of(&scan.await.unwrap().unwrap()).pages()[1].url(), server.url("/terms"));
    }
}

#[tokio::test]
async fn a_cookie_comes_back_within_its_chain_of_redirects_and_no_further() {
    for detour in [false, true] {
        let server = Server::start(move |request| match (request.path(), request.header("cookie")) {
            ("/", None) if detour => Reply::redirect("/hello"),
            ("/" | "/hello", None) => Reply::redirect("/").with_header("set-cookie", "seen=0b7f; Path=/"),
            ("/", Some("seen=0b7f")) | (_, None) => small_site(request),
            _ => Reply::new(400, ""),
        });
        let target = Target::new(&server.url("")).unwrap();
        let evidence = Fetcher::new(quick()).scan(&target, ScanOptions::default()).await.unwrap();
        let report = report_of(&evidence);
        assert_eq!(
            report.pages().iter().map(|page| page.url()).collect::<Vec<_>>(),
            ["/", "/terms"].map(|path| server.url(path))
        );
        assert!(!evidence.to_json().contains("0b7f"));
    }
    let insatiable = Server::start(|_| Reply::redirect("/").with_header("set-cookie", "seen=1"));
    assert!(scan(&insatiable.url("")).await.pages().is_empty() && insatiable.requests().len() < 8);
}
