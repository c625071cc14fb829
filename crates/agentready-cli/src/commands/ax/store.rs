//! The `--store` flag that the `ax` commands share.

use std::path::{Path, PathBuf};

use agentglass_scan::Store;
use anyhow::{Result, ensure};

use crate::files::guard;
use crate::terminal;

#[derive(clap::Args)]
pub struct StoreArg {
    /// The SQLite store [default: agentglass.sqlite in your data folder]
    #[arg(long, value_name = "FILE", env = "AGENTREADY_STORE", global = true)]
    store: Option<PathBuf>,
}

impl StoreArg {
    fn path(&self) -> Result<PathBuf> {
        let path = self.store.clone().map_or_else(Store::default_path, Ok)?;
        guard::reads(&path)?;
        Ok(path)
    }

    pub fn open_or_create(&self) -> Result<Store> {
        Ok(Store::open_with_notice(self.path()?, say_waiting)?)
    }

    /// A mistyped path must not pass for an empty, intact store.
    pub fn open(&self) -> Result<Store> {
        let path = self.path()?;
        ensure!(path.exists(), "there is no store at {}: `agentready ax scan` creates it", path.display());
        self.open_or_create()
    }
}

fn say_waiting(store: &Path) {
    terminal::note(format!("Waiting for {}, which another process has locked.", store.display()));
}
