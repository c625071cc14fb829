//! What the page's script calls: bytes in, the report out.
#![forbid(unsafe_code)]

use agentready_logs::{Added, ErrorKind, Ledger, LogOptions, LogReader};
use agentready_report::ToHtml;
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

/// Any number of logs, read one after another. An error reaches JavaScript as a thrown string.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
pub struct Logs {
    reader: Option<LogReader>,
    total: Ledger,
}

impl Default for Logs {
    fn default() -> Self {
        Self { reader: None, total: Ledger::new(&LogOptions::default()) }
    }
}

#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
impl Logs {
    /// Starts with nothing counted.
    #[cfg_attr(target_arch = "wasm32", wasm_bindgen(constructor))]
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts the next file.
    pub fn open(&mut self, name: &str) {
        self.reader = Some(self.total.reader(name));
    }

    /// Takes the file's next bytes.
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), String> {
        self.reader.as_mut().ok_or("no file is open")?.push(bytes).map_err(|error| error.to_string())
    }

    /// Ends the file and adds it to the total. Returns false if some of it was counted already, and nothing if the
    /// file must be read again to leave that part out.
    pub fn close(&mut self) -> Result<Option<bool>, String> {
        let tally = self.reader.take().ok_or("no file is open")?.finish();
        match tally.and_then(|tally| self.total.add(tally)) {
            Ok(added) => Ok(Some(added == Added::Everything)),
            Err(error) if error.kind() == ErrorKind::ReadAgain => Ok(None),
            Err(error) => Err(error.to_string()),
        }
    }

    /// The report as HTML, JSON and CSV, each as `agentready logs` prints it.
    pub fn finish(&self) -> Result<Vec<String>, String> {
        let report = self.total.take().report();
        let json = serde_json::to_string_pretty(&report).map_err(|error| error.to_string())?;
        Ok(vec![report.to_html(), json + "\n", report.to_csv()])
    }
}
