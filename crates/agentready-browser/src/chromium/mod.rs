//! Chromium, with the guard on its network.

mod browser;
mod client;
mod events;
mod folder;
mod input;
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
