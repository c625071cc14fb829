//! A scan's report, in every format. [`ScanView`] adds a baseline, gates or a simulation to it.

mod compare;
mod csv;
pub(crate) mod gates;
pub(crate) mod html;
mod junit;
pub(crate) mod markdown;
mod placement;
pub(crate) mod sarif;
pub(crate) mod summary;
pub(crate) mod text;

use std::fmt::Write;

#[cfg(feature = "simulate")]
use agentready_browser::Run;
use agentready_score::{Comparison, Report};
use serde::Serialize;

use crate::text::written;
use crate::{Branding, ToCsv, ToHtml, ToJunit, ToMarkdown, ToSarif, ToText};

/// A scan's report with what else to show beside it. It serialises as `agentready scan --format json`.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ScanView<'a> {
    #[serde(flatten)]
    report: &'a Report,
    #[serde(skip_serializing_if = "Option::is_none")]
    baseline: Option<&'a Comparison>,
    #[cfg(feature = "simulate")]
    #[serde(skip_serializing_if = "Option::is_none")]
    simulation: Option<&'a Run>,
    #[serde(skip)]
    min_score: Option<u8>,
    #[serde(skip)]
    unread_pages: &'a [(String, String)],
    #[serde(skip)]
    pub(crate) product_loss: Option<gates::ProductLoss>,
}

impl<'a> ScanView<'a> {
    /// The report alone.
    pub fn new(report: &'a Report) -> Self {
        Self {
            report,
            baseline: None,
            #[cfg(feature = "simulate")]
            simulation: None,
            min_score: None,
            unread_pages: &[],
            product_loss: None,
        }
    }

    /// Shows what changed since a baseline, and makes a regression a failed gate.
    #[must_use]
    pub fn with_baseline(self, comparison: impl Into<Option<&'a Comparison>>) -> Self {
        Self { baseline: comparison.into(), ..self }
    }

    /// Makes the score a gate.
    #[must_use]
    pub fn with_min_score(self, least: impl Into<Option<u8>>) -> Self {
        Self { min_score: least.into(), ..self }
    }

    /// Names pages that the user asked for and that could not be read, each with the cause. They fail any gate.
    #[must_use]
    pub fn with_unread_pages(self, pages: &'a [(String, String)]) -> Self {
        Self { unread_pages: pages, ..self }
    }

    /// Shows the simulator's walk through the same site.
    #[cfg(feature = "simulate")]
    #[must_use]
    pub fn with_simulation(self, run: impl Into<Option<&'a Run>>) -> Self {
        Self { simulation: run.into(), ..self }
    }

    /// What a reader must know before trusting the score, such as that no page could be read.
    pub fn cautions(&self) -> Vec<String> {
        let unread = self.unread_pages.iter().map(|(page, cause)| summary::unread_page(page, cause));
        summary::caution(self.report).into_iter().chain(unread).collect()
    }

    /// A sentence for each gate that failed.
    pub fn failed_gates(&self) -> Vec<String> {
        gates::all(self).into_iter().filter(|gate| !gate.has_passed).map(|gate| gate.verdict).collect()
    }
}

/// Implements a format for the view, and for the bare report through it.
macro_rules! format_of_scan {
    ($format:ident::$method:ident($view:ident $(, $name:ident: $kind:ty)?) => $body:expr) => {
        impl $format for ScanView<'_> {
            fn $method(&self $(, $name: $kind)?) -> String {
                let $view = self;
                $body
            }
        }

        impl $format for Report {
            fn $method(&self $(, $name: $kind)?) -> String {
                ScanView::new(self).$method($($name)?)
            }
        }
    };
}

format_of_scan!(ToText::to_ansi(view) => written(|text| text::write(text, view)));
format_of_scan!(ToMarkdown::to_markdown(view) => written(|page| markdown::write(page, view)));
format_of_scan!(ToHtml::to_html_with(view, branding: &Branding) => html::document(view).render(branding));
format_of_scan!(ToCsv::to_csv(view) => csv::render(view.report));
format_of_scan!(ToSarif::to_sarif(view) => format!("{:#}\n", sarif::render(view)));
format_of_scan!(ToJunit::to_junit(view) => written(|xml| write!(xml, "{}", junit::suite(view))));
