//! Drives a scan with a blocking HTTP client: `cargo run -- [URL]`. Without a URL it scans a sample shop.

mod driver;
mod sample_shop;

use std::error::Error;
use std::io::Read;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use agentready_checks::{FetchFailure, Request, Response, Scan, ScanOptions, evaluate, parse_address};
use agentready_score::{Model, Report};
use reqwest::blocking::Client;

fn main() -> Result<(), Box<dyn Error>> {
    let url = std::env::args().nth(1).map_or_else(sample_shop::serve, Ok)?;
    let named_host = parse_address(&url)?.host_str().unwrap_or_default().to_owned();
    // The scan follows redirects itself, so that robots.txt and its address policy see every hop.
    let client = Client::builder().redirect(reqwest::redirect::Policy::none()).no_proxy();
    let client = client
        .dns_resolver(Arc::new(driver::PublicOnly { named_host }))
        .timeout(Duration::from_secs(20))
        .build()?;

    let mut scan = Scan::new(&url, SystemTime::now(), ScanOptions::default())?;
    while let Some(request) = scan.next_request() {
        match get(&client, &request) {
            Ok(response) => scan.respond(request.id(), response)?,
            Err(failure) => scan.fail(request.id(), failure)?,
        }
    }
    let evidence = scan.finish();
    if let Some(failure) = evidence.failure() {
        return Err(failure.to_string().into());
    }

    let model = Model::v1(evidence.sector());
    let report = Report::new(&model, evaluate(&model, &evidence))?;
    match report.scorecard().score() {
        Some(score) => println!("{} is a {} that scores {score}", report.url(), report.sector()),
        None => println!("too little of {} could be read for a score", report.url()),
    }
    for check in report.scorecard().priority_checks().take(3) {
        println!("{}: {}", check.id(), check.fix().unwrap_or_default());
    }
    Ok(())
}

fn get(client: &Client, request: &Request) -> Result<Response, FetchFailure> {
    std::thread::sleep(driver::pause_before(request)?);
    let get = request.headers().fold(client.get(request.url()), |get, (name, value)| get.header(name, value));
    let mut reply = get.send().map_err(|error| driver::failure(&error))?;
    // A body that breaks off, or goes past the limit, is handed over as far as it came.
    let mut body = Vec::new();
    let read = reply.by_ref().take(Request::MAX_BODY_BYTES as u64 + 1).read_to_end(&mut body);
    let is_cut = read.is_err() || body.len() > Request::MAX_BODY_BYTES;
    Ok(Response::new(reply.status().as_u16(), body).with_headers(reply.headers()).with_truncated(is_cut))
}
