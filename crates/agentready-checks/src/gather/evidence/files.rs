//! Hands the file at the end of a trail to the reader of its format.

use super::Trail;
use crate::read::discovery::{self, Interface, LlmsTxt};

impl Trail<'_> {
    /// The address that was asked for, before any redirect.
    pub fn asked(&self) -> &url::Url {
        self.hops.first().unwrap_or(&self.url)
    }

    pub fn interfaces(&self) -> Vec<Interface> {
        self.file().map(|body| Interface::read(body, self.asked(), &self.url)).unwrap_or_default()
    }

    pub fn llms_txt(&self) -> Option<LlmsTxt> {
        LlmsTxt::read(self.file().ok()?)
    }

    pub fn is_markdown(&self) -> bool {
        let media_type = self.response().and_then(|response| response.header("content-type"));
        self.file()
            .is_ok_and(|body| discovery::is_markdown(body, media_type.unwrap_or_default(), self.url.path()))
    }

    pub fn lists_products(&self) -> bool {
        self.file().is_ok_and(discovery::lists_products)
    }
}
