//! Opens a few more pages when the usual links did not lead to what a seller can be dropped for lacking.

use agentready_model::Sector;
use url::Url;

use super::links::{Link, is_frame};
use super::{Plan, changes_state, paths};
use crate::Role;
use crate::gather::evidence::{Archive, Purpose};
use crate::html::Region;
use crate::http::address::{requestable, same_host};
use crate::read::Page;
use crate::words::{LinkTopic, LinkTopics};

const MAX_PAGES: usize = 5;
/// What the later stages need for the discovery files.
const RESERVED_REQUESTS: usize = 12;
/// Standard pages come early in a sitemap, or in a small one of their own.
const MAX_PER_SITEMAP: usize = 2000;
const POLICY_PROPERTIES: [&str; 3] = ["hasMerchantReturnPolicy", "shippingDetails", "hasShippingService"];
/// Pages that often hold a policy under another name.
const HOLDERS: [LinkTopic; 4] =
    [LinkTopic::Faq, LinkTopic::Terms, LinkTopic::Cancellation, LinkTopic::Contact];

pub(super) fn read(plan: &mut Plan, archive: &Archive) {
    if plan.further_pages >= MAX_PAGES || plan.held.is_none() && plan.requests_left <= RESERVED_REQUESTS {
        return;
    }
    if let Some((url, role)) = (Search { plan, archive }).next() {
        plan.further_pages += 1;
        plan.visit(&url, role);
    }
}

struct Search<'a> {
    plan: &'a Plan,
    archive: &'a Archive,
}

impl Search<'_> {
    /// The next page to open, with its role. A page that markup names comes first, and a guess last.
    fn next(&self) -> Option<(Url, Option<Role>)> {
        let needed: &[_] = match self.plan.sector() {
            Sector::Store => &[(LinkTopic::Shipping, Role::Shipping), (LinkTopic::Returns, Role::Returns)],
            Sector::Hotel => &[(LinkTopic::Cancellation, Role::Cancellation), (LinkTopic::Rooms, Role::Room)],
            _ => &[(LinkTopic::Contact, Role::Contact), (LinkTopic::Services, Role::Service)],
        };
        let lacking: Vec<_> = needed.iter().copied().filter(|&(_, role)| !self.has(role)).collect();
        let named = || {
            lacking.iter().find_map(|&(topic, role)| {
                Some((self.in_help(topic).or_else(|| self.in_sitemap(topic))?, Some(role)))
            })
        };
        // Outside a store the page may show a shop after all, so its content decides its role.
        let role = (self.plan.sector() == Sector::Store).then_some(Role::Other);
        let guessed = || lacking.first().and_then(|_| self.holder().or_else(|| self.unnamed()));
        let referenced = self.referenced().map(|url| (url, Some(Role::Other)));
        let contact = || Some((self.second_contact()?, Some(Role::Contact)));
        referenced.or_else(named).or_else(contact).or_else(|| Some((guessed()?, role)))
    }

    /// Another link about getting in touch, while no page has given a phone number or an email address.
    fn second_contact(&self) -> Option<Url> {
        const MAX_CONTACT_PAGES: usize = 2;
        let opened = self.plan.pages.iter().filter(|(_, role)| *role == Some(Role::Contact)).count();
        let links = self.plan.pages_read(self.archive).flat_map(|(address, _)| self.plan.links_of(&address));
        let next = self.first_new(
            links.filter(|link| link.by_text.has(LinkTopic::Contact) && link.url.query().is_none()),
        )?;
        let is_silent =
            |page: &Page| page.contacts().shown_phones.is_empty() && page.contacts().email.is_none();
        (opened < MAX_CONTACT_PAGES && self.plan.pages_read(self.archive).all(|(_, page)| is_silent(page)))
            .then_some(next)
    }

    fn has(&self, role: Role) -> bool {
        let exists = |url| !self.archive.open(url).page().is_err_and(|closed| closed.is_missing());
        self.plan.pages.iter().any(|(url, own)| *own == Some(role) && exists(url))
    }

    fn is_new(&self, url: &Url) -> bool {
        let url = self.plan.as_held(url).unwrap_or_else(|| url.clone());
        let is_known =
            self.plan.links.contains_key(&url) || self.plan.wants.iter().any(|want| want.url == url);
        let is_at_hand = self.plan.held.as_ref().is_none_or(|held| held.contains(&url));
        !is_known && is_at_hand && same_host(&url, &self.plan.base(self.archive)) && !changes_state(&url)
    }

    fn first_new<'l>(&self, links: impl Iterator<Item = &'l Link>) -> Option<Url> {
        links.map(|link| &link.url).find(|url| !paths::is_product_address(url) && self.is_new(url)).cloned()
    }

    /// The page on which the markup says that a policy is described.
    fn referenced(&self) -> Option<Url> {
        let pages: Vec<_> = self.plan.pages_read(self.archive).map(|(_, page)| page).collect();
        let is_described = |id: &str| pages.iter().any(|page| page.markup().by_id(id).is_some());
        pages.iter().find_map(|page| {
            let items = page.markup().items();
            let policies =
                items.flat_map(|item| POLICY_PROPERTIES.iter().flat_map(move |name| item.items(name)));
            let ids = policies.filter(|policy| policy.is_reference()).filter_map(|policy| policy.id());
            let mut urls =
                ids.filter(|id| !is_described(id)).filter_map(|id| page.resolve(id)).map(requestable);
            urls.find(|url| self.is_new(url))
        })
    }

    /// A link on the help or contact page that mentions `topic`. Such links are often whole questions.
    fn in_help(&self, topic: LinkTopic) -> Option<Url> {
        let help = self.plan.pages.iter().filter(|(_, role)| matches!(role, Some(Role::Faq | Role::Contact)));
        let links = help.flat_map(|(url, _)| self.plan.links_of(&self.archive.open(url).url));
        // Links to goods are left out, since a banner about free shipping is one.
        let is_answer =
            |link: &&Link| !is_frame(link.region) && !link.is_priced && !paths::is_listing_address(&link.url);
        self.first_new(links.filter(|link| link.mentioned.has(topic)).filter(is_answer))
    }

    fn in_sitemap(&self, topic: LinkTopic) -> Option<Url> {
        self.plan.probed(Purpose::Sitemap).find_map(|probe| {
            let sitemap =
                self.archive.open(&probe.url).sitemap().ok()?.filter(|sitemap| !sitemap.is_index())?;
            let listed = sitemap.urls().iter().take(MAX_PER_SITEMAP);
            listed.filter_map(|url| probe.url.join(url).ok().map(requestable)).find(|url| {
                !paths::has_long_name(url) && LinkTopics::of_path(url.path()).has(topic) && self.is_new(url)
            })
        })
    }

    fn holder(&self) -> Option<Url> {
        let links = self.plan.links_of(&self.plan.base(self.archive)).iter();
        self.first_new(links.filter(|link| HOLDERS.iter().any(|&topic| link.by_text.has(topic))))
    }

    /// A menu entry whose words say nothing. A shop's top menu is all goods, so only its footer counts.
    fn unnamed(&self) -> Option<Url> {
        let is_store = self.plan.sector() == Sector::Store;
        let links = self.plan.links_of(&self.plan.base(self.archive));
        let has_menu = links.iter().any(|link| is_frame(link.region));
        self.first_new(links.iter().filter(|link| {
            let is_in_menu =
                if is_store { link.region == Region::Footer } else { is_frame(link.region) || !has_menu };
            let is_plain = link.url.query().is_none() && !paths::is_front(&link.url);
            let is_other = paths::is_listing_address(&link.url) || paths::is_elsewhere(&link.url);
            is_in_menu && is_plain && !is_other && link.by_text.is_empty() && link.by_path.is_empty()
        }))
    }
}
