//! The native part of `agentready_kit`. It passes calls on to the crates and returns their JSON, which the
//! Python part turns into typed objects. Every call that takes time releases the interpreter.

mod audit;
mod logs;
mod scan;

use std::ffi::OsString;
use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::SystemTime;

use agentready_checks::{PageOptions, PageReport, Response};
use agentready_score::{CheckResult, Model};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

pyo3::create_exception!(agentready_kit, Error, PyValueError, "Bad input, or a site that cannot be reached.");

/// A response as Python hands it over: status, body and headers.
type Answer = (u16, PyBackedBytes, Vec<(String, PyBackedBytes)>);

fn response((status, body, headers): &Answer) -> Response {
    Response::new(*status, body.to_vec()).with_headers(headers.iter().map(|(name, value)| (name, value)))
}

fn raise(cause: impl Display) -> PyErr {
    Error::new_err(cause.to_string())
}

fn json(value: &impl serde::Serialize) -> PyResult<String> {
    serde_json::to_string(value).map_err(raise)
}

/// Take a lock only with the interpreter released, or two threads could wait for each other.
fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

#[pyfunction]
fn run_command(py: Python<'_>, arguments: Vec<OsString>) -> u8 {
    py.detach(|| agentready_cli::run(arguments))
}

#[pyfunction]
fn read_page(py: Python<'_>, answer: Answer, url: Option<&str>, role: Option<&str>) -> PyResult<String> {
    let options = url.into_iter().try_fold(PageOptions::default(), PageOptions::with_url).map_err(raise)?;
    let options =
        role.map(str::parse).transpose().map_err(raise)?.into_iter().fold(options, PageOptions::with_role);
    py.detach(|| json(&PageReport::new(&response(&answer), SystemTime::now(), &options)))
}

#[pyfunction]
fn score(results: &str, sector: &str) -> PyResult<String> {
    let results: Vec<CheckResult> = serde_json::from_str(results).map_err(raise)?;
    json(&agentready_score::score(&Model::v1(sector.parse().map_err(raise)?), &results).map_err(raise)?)
}

#[pymodule(name = "_native")]
mod native {
    #[pymodule_export]
    use super::audit::Audit;
    #[pymodule_export]
    use super::logs::{Tally, identify_bot};
    #[pymodule_export]
    use super::scan::{Scan, scan_site};
    #[pymodule_export]
    use super::{Error, read_page, run_command, score};
}
