//! A scan, with the caller's HTTP client or with ours.

use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use agentready_checks::{Evidence, FetchFailure, Model, RequestId, ScanOptions, evaluate};
use agentready_fetch::{FetchOptions, Fetcher, Target};
use agentready_score::Report;
use pyo3::prelude::*;

use crate::{Answer, json, lock, raise, response};

/// How often a scan looks whether Ctrl-C was pressed.
const SIGNAL_CHECK: Duration = Duration::from_millis(100);

/// The sector, the pages that must be read, and whether to ignore robots.txt.
type Options = (Option<String>, Vec<String>, bool);
/// A request's number, address and headers.
type Request = (usize, String, Vec<(String, String)>);

fn scan_options((sector, pages, ignore_robots): Options) -> PyResult<ScanOptions> {
    let options = pages.into_iter().fold(ScanOptions::default(), ScanOptions::with_page);
    let sector = sector.map(|sector| sector.parse()).transpose().map_err(raise)?;
    Ok(sector.into_iter().fold(options, ScanOptions::with_sector).with_ignore_robots(ignore_robots))
}

fn report(evidence: &Evidence) -> PyResult<String> {
    let model = Model::v1(evidence.sector());
    json(&Report::new(&model, evaluate(&model, evidence)).map_err(raise)?)
}

#[pyfunction]
pub fn scan_site(
    py: Python<'_>,
    url: &str,
    options: Options,
    headers: Vec<(String, String)>,
    delay_seconds: Option<f64>,
    public_only: bool,
) -> PyResult<String> {
    let mut target = Target::new(url).map_err(raise)?;
    for (name, value) in &headers {
        target = target.with_header(name, value).map_err(raise)?;
    }
    let delay = delay_seconds.map(Duration::try_from_secs_f64).transpose().map_err(raise)?;
    let fetching = delay.into_iter().fold(FetchOptions::default(), FetchOptions::with_delay);
    let (fetcher, options) = (Fetcher::new(fetching.with_public_only(public_only)), scan_options(options)?);
    py.detach(|| {
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let mut scan = std::pin::pin!(fetcher.scan(&target, options));
            loop {
                match tokio::time::timeout(SIGNAL_CHECK, &mut scan).await {
                    Ok(evidence) => return report(&evidence.map_err(raise)?),
                    Err(_) => Python::attach(|py| py.check_signals())?,
                }
            }
        })
    })
}

#[pyclass(frozen)]
pub struct Scan(Mutex<Option<Running>>);

struct Running {
    scan: agentready_checks::Scan,
    /// Python knows a request by its place in this list.
    asked: Vec<RequestId>,
}

impl Scan {
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        work: impl FnOnce(&mut Running) -> PyResult<T> + Send,
    ) -> PyResult<T> {
        py.detach(|| work(lock(&self.0).as_mut().ok_or_else(finished)?))
    }
}

impl Running {
    fn id(&self, number: usize) -> PyResult<RequestId> {
        self.asked.get(number).copied().ok_or_else(|| raise("the request is not one of this scan's"))
    }
}

fn finished() -> PyErr {
    raise("the scan has finished")
}

#[pymethods]
impl Scan {
    #[new]
    fn new(url: &str, options: Options) -> PyResult<Self> {
        let scan =
            agentready_checks::Scan::new(url, SystemTime::now(), scan_options(options)?).map_err(raise)?;
        Ok(Self(Mutex::new(Some(Running { scan, asked: Vec::new() }))))
    }

    fn next_request(&self, py: Python<'_>) -> PyResult<Option<Request>> {
        self.with(py, |running| {
            let Some(request) = running.scan.next_request() else { return Ok(None) };
            running.asked.push(request.id());
            let headers = request.headers().map(|(name, value)| (name.to_owned(), value.to_owned()));
            Ok(Some((running.asked.len() - 1, request.url().to_owned(), headers.collect())))
        })
    }

    fn respond(&self, py: Python<'_>, number: usize, answer: Answer, truncated: bool) -> PyResult<()> {
        let response = response(&answer).with_truncated(truncated);
        self.with(py, |running| running.scan.respond(running.id(number)?, response).map_err(raise))
    }

    fn fail(&self, py: Python<'_>, number: usize, cause: &str) -> PyResult<()> {
        self.with(py, |running| {
            running.scan.fail(running.id(number)?, FetchFailure::network(cause)).map_err(raise)
        })
    }

    fn finish(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| report(&lock(&self.0).take().ok_or_else(finished)?.scan.finish()))
    }
}
