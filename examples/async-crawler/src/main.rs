//! Drives a scan with an async HTTP client: `cargo run -- [URL]`. Without a URL it scans a sample shop.
//!
//! Answers arrive in any order, and the report is the same.

mod driver;
mod sample_shop;

use std::error::Error;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use agentready_checks::{FetchFailure, Request, Response, Scan, ScanOptions, evaluate, parse_address};
use agentready_score::{Model, Report};
use reqwest::Client;
use tokio::task::JoinSet;

#[tokio::main]
async fn main() -> Result<(), Box<dyn Error>> {
    let url = match std::env::args().nth(1) {
        Some(url) => url,
        None => sample_shop::serve().await?,
    };
    let named_host = parse_address(&url)?.host_str().unwrap_or_default().to_owned();
    // The scan follows redirects itself, so that robots.txt and its address policy see every hop.
    let client = Client::builder().redirect(reqwest::redirect::Policy::none()).no_proxy();
    let client = client
        .dns_resolver(Arc::new(driver::PublicOnly { named_host }))
        .timeout(Duration::from_secs(20))
        .build()?;

    let options = ScanOptions::default().with_agent("AcmeBot", "AcmeBot/2.1");
    let mut scan = Scan::new(&url, SystemTime::now(), options)?;
    let mut in_flight = JoinSet::new();
    loop {
        while let Some(request) = scan.next_request() {
            let (client, pause) = (client.clone(), driver::pause_before(&request));
            // Waiting here spaces the requests' starts, and lets slow answers overlap.
            tokio::time::sleep(pause.clone().unwrap_or_default()).await;
            in_flight.spawn(async move {
                let answer = match pause {
                    Ok(_) => get(&client, &request).await,
                    Err(failure) => Err(failure),
                };
                (request.id(), answer)
            });
        }
        match in_flight.join_next().await.transpose()? {
            Some((id, Ok(response))) => scan.respond(id, response)?,
            Some((id, Err(failure))) => scan.fail(id, failure)?,
            None => break,
        }
    }

    let evidence = scan.finish();
    if let Some(failure) = evidence.failure() {
        return Err(failure.to_string().into());
    }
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

async fn get(client: &Client, request: &Request) -> Result<Response, FetchFailure> {
    let get = request.headers().fold(client.get(request.url()), |get, (name, value)| get.header(name, value));
    let mut reply = get.send().await.map_err(|error| driver::failure(&error))?;
    // A body that breaks off, or goes past the limit, is handed over as far as it came.
    let mut body = Vec::new();
    let is_cut = loop {
        match reply.chunk().await {
            Ok(None) => break false,
            Ok(Some(chunk)) if body.len() <= Request::MAX_BODY_BYTES => body.extend_from_slice(&chunk),
            _ => break true,
        }
    };
    Ok(Response::new(reply.status().as_u16(), body).with_headers(reply.headers()).with_truncated(is_cut))
}
