//! An audit that Python feeds, merges and saves.

use std::fs::File;
use std::io::BufReader;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::SystemTime;

use agentready_catalog::read_archive;
use agentready_checks::FetchFailure;
use pyo3::prelude::*;

use crate::{Answer, json, lock, raise, response};

#[pyclass(frozen)]
pub struct Audit(Mutex<agentready_catalog::Audit>);

#[pymethods]
impl Audit {
    #[new]
    fn new(py: Python<'_>, saved: Option<&str>) -> PyResult<Self> {
        let audit =
            py.detach(|| saved.map(agentready_catalog::Audit::from_json).transpose()).map_err(raise)?;
        Ok(Self(Mutex::new(audit.unwrap_or_default())))
    }

    /// Reads the page before it takes the lock, so that threads which share an audit work side by side.
    fn add(&self, py: Python<'_>, url: &str, answer: Answer, role: Option<&str>) -> PyResult<()> {
        let role = role.map(str::parse).transpose().map_err(raise)?;
        py.detach(|| {
            let (mut one, response, now) =
                (agentready_catalog::Audit::new(), response(&answer), SystemTime::now());
            match role {
                Some(role) => one.add_with_role(url, &response, now, role),
                None => one.add(url, &response, now),
            }
            .map_err(raise)?;
            lock(&self.0).merge(one);
            Ok(())
        })
    }

    fn add_failure(&self, py: Python<'_>, url: &str, cause: &str) -> PyResult<()> {
        py.detach(|| lock(&self.0).add_failure(url, &FetchFailure::network(cause), SystemTime::now()))
            .map_err(raise)
    }

    fn add_archive(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| {
            let mut read = agentready_catalog::Audit::new();
            read_archive(BufReader::new(File::open(&path)?), |record| read.add_record(record))
                .map_err(|error| raise(format!("{}: {error}", path.display())))?;
            lock(&self.0).merge(read);
            Ok(())
        })
    }

    fn merge(&self, py: Python<'_>, other: &Self) {
        py.detach(|| {
            let copy = lock(&other.0).clone();
            lock(&self.0).merge(copy);
        });
    }

    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(|| lock(&self.0).to_json())
    }

    fn report(&self, py: Python<'_>) -> PyResult<String> {
        py.detach(|| json(&lock(&self.0).report().map_err(raise)?))
    }

    fn pages(&self, py: Python<'_>) -> PyResult<Vec<String>> {
        py.detach(|| {
            let audit = lock(&self.0);
            let report = audit.report().map_err(raise)?;
            report.sites().iter().flat_map(|site| audit.pages(site)).map(|page| json(&page)).collect()
        })
    }
}
