//! The scanner through its public API. Every browser here is confined to loopback.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

mod act;
mod model;
mod rules;
mod scripted;
mod server;
mod shop;
mod store;

use agentglass_ax::{Finding, Patch};
use agentglass_scan::{ScanOptions, ScanReport, Scanner, Store};
use tempfile::TempDir;
use testkit::{Reply, Server};

/// A store that is removed when this is dropped.
struct Scratch {
    store: Store,
    folder: TempDir,
}

impl Scratch {
    fn new() -> Self {
        let folder = TempDir::new().unwrap();
        Self { store: Store::open(folder.path().join("store.sqlite")).unwrap(), folder }
    }

    fn path(&self) -> std::path::PathBuf {
        self.folder.path().join("store.sqlite")
    }

    fn scanner(&self, options: ScanOptions) -> Scanner {
        Scanner::new(self.store.clone(), options)
    }
}

fn options() -> ScanOptions {
    ScanOptions::default().with_loopback_only(true).with_simulation(false)
}

fn document(body: &str) -> String {
    format!("<!doctype html><html lang=en><title>Tea</title><body><h1>Green tea</h1>{body}")
}

/// Serves the same page at every path.
fn site(body: &str) -> Server {
    let page = document(body);
    Server::start(move |_| Reply::html(page.clone()))
}

fn kept(report: &ScanReport) -> Vec<&str> {
    assert!(report.score().is_some(), "{report:#?}");
    report.findings().iter().filter(|finding| finding.is_kept()).map(Finding::id).collect()
}

fn verified(report: &ScanReport) -> Vec<&str> {
    report.patches().iter().filter(|patch| patch.is_verified()).map(Patch::id).collect()
}
