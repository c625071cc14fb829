//! A checkout simulator that walks a shop as an AI agent would and never orders.
//!
//! A [`Simulation`] is the pure core. It takes an [`Observation`] of a page with its [`Control`]s, gives or
//! approves an [`Action`] with an [`Intent`], and ends in a [`Run`] of [`Step`]s. It also judges each
//! [`NetworkRequest`]. The default feature `chromium` adds a `Browser`, which runs a whole simulation,
//! lets another agent steer one as a `Walk`, or opens a plain guarded `Tab`.
//!
#![cfg_attr(feature = "chromium", doc = include_str!("../README.md"))]

mod action;
mod agent;
#[cfg(feature = "chromium")]
mod chromium;
mod error;
mod guard;
mod journey;
mod obstacle;
mod options;
mod page;
mod run;
mod simulation;

pub use action::{Action, Intent};
pub use agentready_model::{CheckId, Reason, Sector};
#[cfg(feature = "chromium")]
pub use chromium::{Browser, BrowserOptions, LoadedPage, Tab, Walk};
pub use error::{Error, ErrorKind};
pub use guard::{NetworkRequest, RequestKind};
pub use options::SimulationOptions;
pub use page::{Control, ControlRole, Observation};
pub use run::{CartPrice, Run, Step, StoppedAt};
pub use simulation::Simulation;
