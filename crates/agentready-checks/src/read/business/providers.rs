//! Third parties that take bookings and messages for a site.

use url::Url;

use super::tables::{BOOKING_ENGINES, FORM_SERVICES, MARKETPLACES, SCHEDULERS};
use crate::read::Page;

#[derive(Debug, Clone, Copy)]
pub(crate) enum Provider {
    BookingEngine,
    Marketplace,
    Scheduler,
    FormService,
}

impl Provider {
    /// A link or a form that leads to one. A link to a provider's front page is a credit, and no way in.
    pub(crate) fn linked_from(self, page: &Page) -> Option<Url> {
        let addresses =
            page.anchors().map(|anchor| anchor.href).chain(page.forms().map(|form| form.action()));
        self.among(page, addresses).find(|url| {
            let host = url.host_str().unwrap_or_default().trim_start_matches("www.");
            let is_front_page = psl::domain_str(host) == Some(host)
                && url.path().len() <= "/en/".len()
                && url.query().is_none_or(|query| query.starts_with("utm"));
            !is_front_page
        })
    }

    /// A frame or a script that comes from one.
    pub(crate) fn embedded_in(self, page: &Page) -> Option<Url> {
        self.among(page, page.iframe_sources().chain(page.script_sources())).next()
    }

    fn among<'p>(
        self,
        page: &'p Page,
        addresses: impl Iterator<Item = &'p str>,
    ) -> impl Iterator<Item = Url> {
        let own = page.url().and_then(Url::host_str).and_then(psl::domain_str);
        let absolute =
            addresses.filter(|address| address.contains("//")).filter_map(|address| page.resolve(address));
        absolute.filter(move |url| {
            url.host_str().is_some_and(|host| psl::domain_str(host) != own && self.runs(host))
        })
    }

    fn runs(self, host: &str) -> bool {
        let table = match self {
            Self::BookingEngine => BOOKING_ENGINES,
            Self::Marketplace => MARKETPLACES,
            Self::Scheduler => SCHEDULERS,
            Self::FormService => FORM_SERVICES,
        };
        table
            .split_ascii_whitespace()
            .any(|known| host.strip_suffix(known).is_some_and(|rest| rest.is_empty() || rest.ends_with('.')))
    }
}
