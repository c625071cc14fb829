//! Drives a scan with an async HTTP client: `cargo run -- [URL]`. Without a URL it scans a sample shop.
//!
//! Answers arrive in any order, and the report is the same.

mod sample_shop;

use std::error::Error;
use std::time::{Duration, SystemTime};

use agentready_checks::{FailureKind, FetchFailure, Request, Response, Scan, ScanOptions, evaluate};
use agentready_score::{Model, Report};
use reqwest::Client;
use tokio::task::JoinSet;

const PAUSE: Duration = Duration::from_millis(100);

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let url = match std::env::args().nth(1) {
        Some(url) => url,
        None => sample_shop::serve().await?,
    };
    // The scan follows redirects itself, so that robots.txt and its address policy see every hop.
    let client = Client::builder().redirect(reqwest::redirect::Policy::none()).no_proxy();
    let client = client.timeout(Duration::from_secs(20)).build()?;

    let options = ScanOptions::default().with_agent("AcmeBot", "AcmeBot/2.1");
    let mut scan = Scan::new(&url, SystemTime::now(), options)?;
    let mut in_flight = JoinSet::new();
    loop {
        while let Some(request) = scan.next_request() {
            let client = client.clone();
            in_flight.spawn(async move { (request.id(), get(&client, &request).await) });
            tokio::time::sleep(PAUSE).await;
        }
        match in_flight.join_next().await.transpose()? {
            Some((id, Ok(response))) => scan.respond(id, response)?,
            Some((id, Err(error))) => scan.fail(id, failure(&error))?,
            None => break,
        }
    }

    let evidence = scan.finish();
    let model = Model::v1(evidence.sector());
    let report = Report::new(&model, evaluate(&model, &evidence))?;
    println!("score {:?}, blockers {:?}", report.scorecard().score(), report.scorecard().blockers());
    for page in report.pages() {
        println!("read {} as {}", page.url(), page.role());
    }
    for page in report.closed() {
        println!("could not read {}: {}", page.url(), page.reason());
    }
    Ok(())
}

async fn get(client: &Client, request: &Request) -> reqwest::Result<Response> {
    let get = request.headers().fold(client.get(request.url()), |get, (name, value)| get.header(name, value));
    let mut reply = get.send().await?;
    let mut body = Vec::new();
    // The scan cuts a longer body and marks it as truncated.
    while let Some(chunk) = reply.chunk().await?.filter(|_| body.len() <= Request::MAX_BODY_BYTES) {
        body.extend_from_slice(&chunk);
    }
    Ok(Response::new(reply.status().as_u16(), body).with_headers(reply.headers()))
}

fn failure(error: &reqwest::Error) -> FetchFailure {
    let kind = if error.is_timeout() { FailureKind::Timeout } else { FailureKind::Network };
    FetchFailure::new(kind, error.to_string())
}
