//! One page that a scan wanted, whether or not it opened.

use std::sync::Arc;

use agentready_model::Access;
use url::Url;

use crate::Role;
use crate::http::Closed;
use crate::read::Page;

/// One page that a scan wanted, with its redirects followed.
#[derive(Clone, Debug)]
pub(crate) struct Visit {
    /// A page such as "Shipping and returns" has several.
    pub roles: Vec<Role>,
    /// The address that was linked.
    pub requested: Option<Url>,
    /// The address after redirects.
    pub url: Option<Url>,
    /// Absent when no response came.
    pub status: Option<u16>,
    /// The body was cut short, so it proves no absence.
    pub truncated: bool,
    pub content: Result<Arc<Page>, Closed>,
}

impl Visit {
    /// A page that was read whole with status 200.
    pub fn open(role: Role, url: Option<Url>, page: impl Into<Arc<Page>>) -> Self {
        let (requested, content) = (url.clone(), Ok(page.into()));
        Self { roles: vec![role], requested, url, status: Some(200), truncated: false, content }
    }

    /// A page that could not be read.
    pub fn closed(role: Role, url: Option<Url>, closed: Closed) -> Self {
        let (requested, content) = (url.clone(), Err(closed));
        Self { roles: vec![role], requested, url, status: None, truncated: false, content }
    }

    /// `Other` and `Listing` say least, so they give way to any further role.
    pub fn add_role(&mut self, role: Role) {
        if !self.is(role) {
            self.roles.push(role);
            self.roles.sort_by_key(|role| matches!(role, Role::Other | Role::Listing));
        }
    }

    pub fn is(&self, role: Role) -> bool {
        self.roles.contains(&role)
    }

    pub fn page(&self) -> Option<&Page> {
        self.content.as_deref().ok()
    }

    pub fn why_closed(&self) -> Option<&Closed> {
        self.content.as_ref().err()
    }

    pub fn is_closed_by(&self, access: Access) -> bool {
        self.why_closed().is_some_and(|closed| closed.reason == access)
    }

    /// The address to cite in evidence, empty when it is not known.
    pub fn address(&self) -> &str {
        self.url.as_ref().map_or("", Url::as_str)
    }
}
