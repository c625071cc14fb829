//! One scan from end to end: the cache, the rules, the model, the task, the patches and the store.

use std::time::SystemTime;

use agentglass_ax::{Findings, ScanRecord};
use agentready_browser::Browser;
use agentready_model::Secrets;
use serde_json::{Value, json};
use tokio::sync::OnceCell;
use url::Url;

use crate::flagged::Flagged;
use crate::model::{Halt, Review};
use crate::options::normalise;
use crate::page::{Failure, Page};
use crate::repair::{Repairs, Workshop};
use crate::{Error, ErrorKind, ScanOptions, ScanReport, Store, task};

/// Scans pages and publishes the results in a [`Store`]. It needs Tokio.
///
/// The browser starts with the first scan that the store cannot answer, and ends when the scanner is dropped.
#[derive(Debug)]
pub struct Scanner {
    store: Store,
    options: ScanOptions,
    browser: OnceCell<Browser>,
}

impl Scanner {
    /// A scanner that keeps its scans and recipes in `store`.
    pub fn new(store: Store, options: ScanOptions) -> Self {
        Self { store, options, browser: OnceCell::new() }
    }

    /// Scans one page, or repeats the same scan of the last 24 hours. A public host without a scheme is `https`.
    ///
    /// A token in the URL is masked in everything that is returned or stored.
    pub async fn scan(&self, url: &str) -> Result<ScanReport, Error> {
        let url = normalise(url)?;
        let request = self.options.request(&url);
        let secrets = Secrets::in_address(url.as_str());
        // Addresses that differ only in a token look the same in the store, and may be different pages.
        if !self.options.fresh && secrets == Secrets::default() {
            let request = request.clone();
            if let Some(report) = self.store.off_thread(move |store| store.repeat(&request, now)).await? {
                return Ok(report);
            }
        }
        match self.scan_live(&url, &secrets).await {
            Ok(report) => Ok(report),
            Err(Failure::Site(reason, detail)) => {
                Ok(ScanReport::unscored(&request, reason, secrets.hide(&detail)))
            }
            Err(Failure::Own(error)) => Err(Error::new(error.kind(), secrets.hide(&error.to_string()))),
        }
    }

    async fn scan_live(&self, url: &Url, secrets: &Secrets) -> Result<ScanReport, Failure> {
        let options = &self.options;
        let launch = self.browser.get_or_try_init(|| Browser::launch(options.browser())).await;
        let browser = launch.map_err(|error| Error::new(ErrorKind::Browser, error))?;

        let mut page = Page::load(browser, url.as_str(), options.timeout).await?;
        let mut notes = std::mem::take(&mut page.notes);
        let flagged = Flagged::group(&page.full_audit(options.task()).await?);
        let review = self.review(&page, &flagged, &mut notes).await?;
        drop(page);

        // A scan whose model failed is published as what it is, a scan without one.
        let (request, model) = match review {
            Some(_) => (options.request(url), options.model.as_ref()),
            None => (options.request_without_models(url), None),
        };
        let review = review.unwrap_or_default();
        let mut findings: Vec<_> = flagged.iter().map(Flagged::finding).chain(review.findings()).collect();
        if options.simulation {
            findings.extend(task::attempt(browser, url.as_str(), options, &mut notes).await?);
        }

        let mut repairs = Repairs::default();
        let workshop = Workshop { browser, url: url.as_str(), options, store: &self.store, model };
        for flagged in flagged.iter().chain(&review.confirmed).filter(|_| options.patches) {
            workshop.repair(flagged, &mut repairs).await?;
        }
        let notes = notes.iter().chain(&review.notes).chain(&repairs.notes);
        let notes: Vec<_> = notes.map(|note| secrets.hide(note)).collect();
        repairs.uses.retain(|used| used.edits.iter().all(|edit| secrets.hide(&edit.value) == edit.value));

        let found =
            Findings::new(findings, repairs.patches).and_then(|found| without_secrets(&found, secrets));
        let record = found.and_then(|found| ScanRecord::new(request, found, now()));
        let record = record.map_err(|error| Error::new(ErrorKind::Store, error))?;
        Ok(self.store.off_thread(move |store| store.publish_with(&record, &notes, &repairs.uses)).await?)
    }

    /// Stage 2, or `None` when there is no model or it cannot be reached.
    async fn review(
        &self,
        page: &Page,
        found: &[Flagged],
        notes: &mut Vec<String>,
    ) -> Result<Option<Review>, Failure> {
        let Some(model) = &self.options.model else { return Ok(None) };
        let verifier = self.options.verifier.as_ref().unwrap_or(model);
        match Review::of(page, self.options.task(), model, verifier, found).await {
            Ok(review) => Ok(Some(review)),
            Err(Halt::Page(failure)) => Err(failure),
            Err(Halt::Model(error)) => {
                notes.push(format!("Stage 2 was left out, because a model call failed: {error}"));
                Ok(None)
            }
        }
    }
}

/// A page may repeat the token of its address in its links, and so in the markup that findings quote.
fn without_secrets(findings: &Findings, secrets: &Secrets) -> Result<Findings, agentglass_ax::Error> {
    fn hide(value: &mut Value, secrets: &Secrets) {
        match value {
            Value::String(text) => *text = secrets.hide(text),
            Value::Array(items) => items.iter_mut().for_each(|item| hide(item, secrets)),
            Value::Object(fields) => fields.values_mut().for_each(|field| hide(field, secrets)),
            _ => {}
        }
    }
    let mut json = json!(findings);
    hide(&mut json, secrets);
    Findings::from_json(json.to_string())
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs())
}
