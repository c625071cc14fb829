//! The simulator, through its public interface.
#![allow(clippy::unwrap_used, clippy::expect_used, clippy::panic, reason = "a test fails by panicking")]

mod guard;
#[cfg(feature = "chromium")]
mod oscar;
#[cfg(feature = "chromium")]
mod shops;
#[cfg(feature = "chromium")]
mod tab;

#[cfg(feature = "chromium")]
async fn browser() -> agentready_browser::Browser {
    let options = agentready_browser::BrowserOptions::default().with_loopback_only(true);
    agentready_browser::Browser::launch(options).await.unwrap()
}
