//! Bots by their user agent, and the tally of access logs.

use std::fs::File;
use std::io::{self, Read};
use std::path::PathBuf;
use std::sync::{LazyLock, Mutex};

use agentready_logs::{Classifier, ErrorKind, Ledger, LogOptions};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::{json, lock, raise};

const CHUNK_BYTES: usize = 4 << 20;

#[pyfunction]
pub fn identify_bot(user_agent: &str) -> PyResult<String> {
    static CLASSIFIER: LazyLock<Classifier> = LazyLock::new(Classifier::new);
    json(&CLASSIFIER.agent(user_agent))
}

/// A total in which a line that is given twice counts once.
#[pyclass(frozen)]
pub struct Tally(Mutex<agentready_logs::Tally>);

impl Tally {
    /// Adds to the total, or leaves it as it was if that fails. `count` is called again for a log that overlaps it.
    fn add(
        &self,
        options: &LogOptions,
        mut count: impl FnMut(&Ledger) -> PyResult<agentready_logs::Tally>,
    ) -> PyResult<()> {
        let (mut total, ledger) = (lock(&self.0), Ledger::new(options));
        ledger.add(total.clone()).map_err(raise)?;
        match ledger.add(count(&ledger)?) {
            Err(error) if error.kind() == ErrorKind::ReadAgain => ledger.add(count(&ledger)?),
            outcome => outcome,
        }
        .map_err(raise)?;
        *total = ledger.take();
        Ok(())
    }

    fn read<R: Read>(
        &self,
        name: &str,
        open: impl Fn() -> io::Result<R>,
        log_format: Option<&str>,
    ) -> PyResult<()> {
        let options = log_format.into_iter().try_fold(LogOptions::default(), LogOptions::with_log_format);
        let failed = |error| raise(format!("{name}: {error}"));
        self.add(&options.map_err(raise)?, |ledger| {
            let (mut log, mut reader, mut chunk) = (open()?, ledger.reader(name), vec![0; CHUNK_BYTES]);
            while let length @ 1.. = log.read(&mut chunk)? {
                reader.push(&chunk[..length]).map_err(failed)?;
                Python::attach(|py| py.check_signals())?;
            }
            reader.finish().map_err(failed)
        })
    }
}

#[pymethods]
impl Tally {
    #[new]
    fn new(saved: Option<&str>) -> PyResult<Self> {
        let tally = saved.map(agentready_logs::Tally::from_json).transpose().map_err(raise)?;
        Ok(Self(Mutex::new(tally.unwrap_or_default())))
    }

    fn add_file(&self, py: Python<'_>, path: PathBuf, log_format: Option<&str>) -> PyResult<()> {
        py.detach(|| self.read(&path.to_string_lossy(), || File::open(&path), log_format))
    }

    fn add_bytes(&self, py: Python<'_>, log: PyBackedBytes, log_format: Option<&str>) -> PyResult<()> {
        py.detach(|| self.read("the log", || Ok(&*log), log_format))
    }

    fn merge(&self, py: Python<'_>, other: &Self) -> PyResult<()> {
        py.detach(|| {
            let copy = lock(&other.0).clone();
            self.add(&LogOptions::default(), |_| Ok(copy.clone()))
        })
    }

    fn to_json(&self, py: Python<'_>) -> String {
        py.detach(|| lock(&self.0).to_json())
    }

    fn report(&self, py: Python<'_>, rows: usize) -> PyResult<String> {
        py.detach(|| json(&lock(&self.0).report_with_top(rows)))
    }
}
