//! What the page's script calls: bytes in, the report out.
#![forbid(unsafe_code)]

use agentready_logs::{LogOptions, LogReader, Tally};
#[cfg(target_arch = "wasm32")]
use wasm_bindgen::prelude::wasm_bindgen;

/// Any number of logs, read one after another. An error reaches JavaScript as a thrown string.
#[cfg_attr(target_arch = "wasm32", wasm_bindgen)]
#[derive(Default)]
pub struct Logs {
    options: LogOptions,
    reader: Option<LogReader>,
    total: Tally,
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
        self.reader = Some(LogReader::new(name, &self.options));
    }

    /// Takes the file's next bytes.
    pub fn push(&mut self, bytes: &[u8]) -> Result<(), String> {
        self.reader.as_mut().ok_or("no file is open")?.push(bytes).map_err(|error| error.to_string())
    }

    /// Ends the file and adds it to the total.
    pub fn close(&mut self) -> Result<(), String> {
        let tally = self.reader.take().ok_or("no file is open")?.finish();
        self.total.merge(tally.map_err(|error| error.to_string())?);
        Ok(())
    }

    /// The report, as `agentready logs --format json` prints it.
    pub fn json(&self) -> Result<String, String> {
        serde_json::to_string_pretty(&self.total.report()).map_err(|error| error.to_string())
    }

    /// The report, as `agentready logs --format csv` prints it.
    pub fn csv(&self) -> String {
        self.total.report().to_csv()
    }
}
