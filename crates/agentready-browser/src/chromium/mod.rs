//! Chromium, with the guard on its network.
//!
//! Only chromiumoxide's connection is used. Its page handler resumes frames and workers before they
//! can be intercepted and drops events that it cannot parse, so interception is switched on here, once,
//! for the whole browser.

mod browser;
mod client;
mod events;
mod options;
mod process;
mod state;
mod tab;
mod walk;
mod window;

pub use browser::Browser;
pub use options::BrowserOptions;
pub use tab::{LoadedPage, Tab};
pub use walk::Walk;
