//! Drives a scan with a blocking HTTP client: `cargo run -- [URL]`. Without a URL it scans a sample shop.

mod sample_shop;

use std::error::Error;
use std::io::Read;
use std::time::{Duration, SystemTime};

use agentready_checks::{FetchFailure, Request, Response, Scan, ScanOptions, evaluate};
use agentready_score::{Model, Report};
use reqwest::blocking::Client;

const PAUSE: Duration = Duration::from_millis(100);

fn main() -> Result<(), Box<dyn Error>> {
    let url = std::env::args().nth(1).map_or_else(sample_shop::serve, Ok)?;
    // The scan follows redirects itself, so that robots.txt and its address policy see every hop.
    let client = Client::builder().redirect(reqwest::redirect::Policy::none()).no_proxy().build()?;

    let mut scan = Scan::new(&url, SystemTime::now(), ScanOptions::default())?;
    while let Some(request) = scan.next_request() {
        match get(&client, &request) {
            Ok(response) => scan.respond(request.id(), response)?,
            Err(error) => scan.fail(request.id(), FetchFailure::network(error.to_string()))?,
        }
        std::thread::sleep(PAUSE);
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

fn get(client: &Client, request: &Request) -> Result<Response, Box<dyn Error>> {
    let get = request.headers().fold(client.get(request.url()), |get, (name, value)| get.header(name, value));
    let mut reply = get.send()?;
    // One byte over the limit lets the scan see that the body was cut short.
    let mut body = Vec::new();
    reply.by_ref().take(Request::MAX_BODY_BYTES as u64 + 1).read_to_end(&mut body)?;
    Ok(Response::new(reply.status().as_u16(), body).with_headers(reply.headers()))
}
