//! The settings of a scan.

use agentready_model::{SampledPage, Secrets, Sector};

/// What a scan reads, and under which name.
///
/// ```
/// use agentready_checks::ScanOptions;
/// use agentready_model::Sector;
///
/// let options = ScanOptions::default()
///     .with_sector(Sector::Store)
///     .with_page("/products/mug")
///     .with_ignore_robots(true)
///     .with_probe_agents(true)
///     .with_agent("AcmeBot", "AcmeBot/2.1 (+https://acme.example/bot)");
/// assert_ne!(options, ScanOptions::default());
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[must_use]
pub struct ScanOptions {
    pub(crate) sector: Option<Sector>,
    pub(crate) pages: Vec<String>,
    pub(crate) earlier_pages: Vec<SampledPage>,
    pub(crate) secrets: Secrets,
    pub(crate) ignore_robots: bool,
    pub(crate) probe_agents: bool,
    pub(crate) agent: String,
    pub(crate) user_agent: String,
}

impl Default for ScanOptions {
    fn default() -> Self {
        Self {
            sector: None,
            pages: Vec::new(),
            earlier_pages: Vec::new(),
            secrets: Secrets::default(),
            ignore_robots: false,
            probe_agents: false,
            agent: "agentready".to_owned(),
            user_agent: Self::USER_AGENT.to_owned(),
        }
    }
}

impl ScanOptions {
    /// The `User-Agent` of a scan that is given no other.
    pub const USER_AGENT: &str =
        concat!("agentready/", env!("CARGO_PKG_VERSION"), " (site check; how it behaves: docs/crawler.md)");

    /// Sets the sector, in place of detecting it.
    pub fn with_sector(self, sector: Sector) -> Self {
        Self { sector: Some(sector), ..self }
    }

    /// Adds a page of the site to those that the scan finds, as an address or a path.
    pub fn with_page(mut self, url: impl Into<String>) -> Self {
        self.pages.push(url.into());
        self
    }

    /// Samples the products, rooms or services of an earlier report again, so that two scores differ only
    /// where the site does. Their paths are used, so the earlier scan may be of another host. One that no longer
    /// exists gives way to a new one.
    pub fn with_earlier_pages(self, pages: &[SampledPage]) -> Self {
        Self { earlier_pages: pages.to_vec(), ..self }
    }

    /// Keeps these out of the evidence when the site echoes them: the login and headers that your driver adds.
    /// The tokens in the addresses that the scan is given are kept out without this.
    pub fn with_secrets(self, secrets: Secrets) -> Self {
        Self { secrets, ..self }
    }

    /// Also reads pages that robots.txt closes to the scanner. Meant for a site of your own.
    pub fn with_ignore_robots(self, ignore_robots: bool) -> Self {
        Self { ignore_robots, ..self }
    }

    /// Also asks for the home page under the names of six AI agents, to see whether a firewall refuses them.
    pub fn with_probe_agents(self, probe_agents: bool) -> Self {
        Self { probe_agents, ..self }
    }

    /// Scans as your own crawler: `name` is the one that robots.txt knows it by.
    pub fn with_agent(self, name: impl Into<String>, user_agent: impl Into<String>) -> Self {
        // Both go into a header, which a line break would end.
        let one_line = |text: String| text.replace(char::is_control, " ").trim().to_owned();
        Self { agent: one_line(name.into()), user_agent: one_line(user_agent.into()), ..self }
    }
}
