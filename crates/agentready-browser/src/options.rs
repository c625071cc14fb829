//! The settings of a run.

use std::time::Duration;

use agentready_model::Sector;

/// The kind of site and the limits of a run. Nothing here turns the guard off.
#[derive(Clone, Debug)]
#[cfg_attr(not(feature = "chromium"), allow(dead_code, reason = "only Chromium has a clock and a camera"))]
pub struct SimulationOptions {
    pub(crate) sector: Option<Sector>,
    pub(crate) max_steps: usize,
    pub(crate) time_limit: Duration,
    pub(crate) page_limit: Duration,
    pub(crate) screenshots: bool,
}

impl Default for SimulationOptions {
    fn default() -> Self {
        Self {
            sector: None,
            max_steps: 40,
            time_limit: Duration::from_secs(120),
            page_limit: Duration::from_secs(15),
            screenshots: false,
        }
    }
}

impl SimulationOptions {
    /// Says what kind of site it is. By default its pages decide.
    #[must_use]
    pub fn with_sector(self, sector: Sector) -> Self {
        Self { sector: Some(sector), ..self }
    }

    /// Ends the run after this many steps, the start included. The default is 40.
    #[must_use]
    pub fn with_max_steps(self, max_steps: usize) -> Self {
        Self { max_steps, ..self }
    }

    /// Ends a run in Chromium after this long. The default is 120 s.
    #[must_use]
    pub fn with_time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Gives up on a page that does not load in this time. The default is 15 s.
    #[must_use]
    pub fn with_page_limit(self, page_limit: Duration) -> Self {
        Self { page_limit, ..self }
    }

    /// Keeps a picture of the page after each step of a run in Chromium.
    #[must_use]
    pub fn with_screenshots(self, screenshots: bool) -> Self {
        Self { screenshots, ..self }
    }
}
