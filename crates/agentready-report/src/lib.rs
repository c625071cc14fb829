#![cfg_attr(feature = "scan", doc = include_str!("../README.md"))]
#![cfg_attr(not(feature = "scan"), doc = "Reports of agentready's results, with a feature for each kind.")]
// Each kind of result uses only some of the shared parts.
#![cfg_attr(not(feature = "full"), allow(dead_code, unused_imports))]

mod csv;
mod format;
mod html;
mod text;
mod wording;

#[cfg(feature = "audit")]
mod audit;
#[cfg(feature = "ax")]
mod ax;
#[cfg(feature = "checks")]
mod checks;
#[cfg(feature = "feed")]
mod feed;
#[cfg(feature = "logs")]
mod logs;
#[cfg(feature = "page")]
mod page;
#[cfg(feature = "robots")]
mod robots;
#[cfg(feature = "scan")]
mod scan;
#[cfg(feature = "simulate")]
mod simulate;
#[cfg(feature = "visibility")]
mod visibility;

#[cfg(feature = "audit")]
pub use audit::AuditView;
pub use format::{ToCsv, ToHtml, ToJunit, ToMarkdown, ToSarif, ToText};
pub use html::{Branding, LogoError};
#[cfg(feature = "logs")]
pub use logs::TrafficView;
#[cfg(feature = "scan")]
pub use scan::ScanView;
pub use text::plain;
#[cfg(feature = "visibility-plan")]
pub use visibility::plan_summary;
