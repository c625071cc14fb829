//! Whether a bot's address bears out its name.

mod list;
mod signed;
mod sources;
mod update;

use std::net::IpAddr;
use std::sync::LazyLock;

pub use list::AddressList;
use serde::{Deserialize, Serialize};
pub(crate) use signed::Signer;
pub use sources::RangeSource;
pub use update::{DirectoryUpdate, ListUpdate, RangesUpdate};

use self::sources::{CLOUDFLARE, CLOUDFLARE_EDGES, WITHOUT_LIST};
use crate::{Bot, Error, ListInfo, Request, text};

static BUILT_IN_EDGES: LazyLock<AddressList> =
    LazyLock::new(|| AddressList::parse(CLOUDFLARE_EDGES).unwrap_or_default());

/// What a request's address says about the bot name that it carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Identity {
    /// The address is in the provider's list.
    Verified,
    /// A key of the provider signed the request. Only counting gives this verdict, since it has the keys.
    VerifiedBySignature,
    /// The address is not in the list. Lists change, so this does not prove a fake.
    NotInRanges,
    /// It is a CDN's, a trusted proxy's or a private one, and hides the client.
    BehindProxy,
    /// The provider publishes no list that could cover the request.
    NoRangesPublished,
    /// The list was not given, or the request has no address.
    NotChecked,
}

impl Identity {
    /// Whether the address or a signature bears out the name.
    pub fn is_verified(self) -> bool {
        matches!(self, Self::Verified | Self::VerifiedBySignature)
    }
}

/// The providers' address lists, and the proxies whose `X-Forwarded-For` is believed.
///
/// ```
/// use agentready_logs::{AddressList, Bot, Identity, Ranges, Request};
///
/// let ranges = Ranges::new().with_list("gptbot", AddressList::parse("192.0.2.0/24")?);
/// let bot = Bot::named("GPTBot").expect("a published bot");
/// let request = Request::new("GET", "/").with_client("10.0.0.5".parse()?).with_forwarded_for("192.0.2.7");
/// assert_eq!(ranges.identity(bot, &request), Identity::BehindProxy);
///
/// let ranges = ranges.with_trusted_proxy("10.0.0.0/8")?;
/// assert_eq!(ranges.client(&request), "192.0.2.7".parse().ok());
/// assert_eq!(ranges.identity(bot, &request), Identity::Verified);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Ranges {
    lists: Vec<(String, AddressList)>,
    /// Each bot's name with the position of its list.
    bots: Vec<(String, usize)>,
    edges: Option<usize>,
    trusted: AddressList,
    trusts_edges: bool,
}

impl Ranges {
    /// No lists and no trusted proxy.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces a list. `name` is a [`RangeSource`]'s or a bot's, in any letter case.
    pub fn with_list(mut self, name: &str, list: AddressList) -> Self {
        let name = name.to_ascii_lowercase();
        if let Some(known) = self.lists.iter_mut().find(|(known, _)| *known == name) {
            known.1 = list;
            return self;
        }
        let position = self.lists.len();
        match RangeSource::all().iter().find(|source| source.name() == name) {
            _ if name == CLOUDFLARE => self.edges = Some(position),
            Some(source) => self.bots.extend(source.bots().iter().map(|bot| ((*bot).to_owned(), position))),
            None => self.bots.insert(0, (name.clone(), position)),
        }
        self.lists.push((name, list));
        self
    }

    /// Believes the forwarded addresses of a proxy: an address, a range, or the word `cloudflare`.
    pub fn with_trusted_proxy(mut self, proxy: &str) -> Result<Self, Error> {
        match list::prefix(proxy) {
            Some(prefix) => self.trusted = self.trusted.with_prefix(prefix),
            None if proxy.trim().eq_ignore_ascii_case(CLOUDFLARE) => self.trusts_edges = true,
            None => {
                return Err(Error::option(format!(
                    "{proxy:?} is not an address, a range such as 10.0.0.0/8, or cloudflare"
                )));
            }
        }
        Ok(self)
    }

    /// The nearest address that is not a trusted proxy's, or the farthest proxy if the trail ends there.
    ///
    /// `X-Forwarded-For` is read from the right, since the client can write its left end.
    pub fn client(&self, request: &Request<'_>) -> Option<IpAddr> {
        // Most requests come straight from the client.
        if let Some(peer) = text::bare_ipv4(&request.client).filter(|peer| !self.is_trusted(*peer)) {
            return Some(peer);
        }
        let mut client = None;
        for hop in request.hops().map_while(|hop| hop) {
            client = Some(hop);
            if !self.is_trusted(hop) {
                break;
            }
        }
        client
    }

    /// Checks a request that carries this bot's name.
    pub fn identity(&self, bot: &Bot, request: &Request<'_>) -> Identity {
        self.identity_by_list(bot, self.list_of(bot), request)
    }

    /// The position of a bot's list, which a counter looks up once.
    pub(crate) fn list_of(&self, bot: &Bot) -> Option<usize> {
        self.bots
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(bot.name()))
            .map(|(_, position)| *position)
    }

    pub(crate) fn identity_by_list(&self, bot: &Bot, list: Option<usize>, request: &Request<'_>) -> Identity {
        let list = list.map(|position| &self.lists[position].1);
        if list.is_none() && WITHOUT_LIST.contains(&bot.name()) {
            return Identity::NoRangesPublished;
        }
        let client = (!self.lists.is_empty()).then(|| self.client(request)).flatten();
        match (client, list) {
            (None, _) => Identity::NotChecked,
            (Some(client), Some(list)) if list.contains(client) => Identity::Verified,
            // Claude Code fetches from its user's own machine.
            _ if bot.name() == "Claude-User" && text::contains(request.agent.bytes(), b"claude-code") => {
                Identity::NoRangesPublished
            }
            (Some(client), _) if self.edges().contains(client) => Identity::BehindProxy,
            (_, None) => Identity::NotChecked,
            (Some(client), _) if self.is_trusted(client) || is_private(client) => Identity::BehindProxy,
            _ => Identity::NotInRanges,
        }
    }

    fn edges(&self) -> &AddressList {
        self.edges.map_or(&BUILT_IN_EDGES, |position| &self.lists[position].1)
    }

    fn is_trusted(&self, address: IpAddr) -> bool {
        self.trusted.contains(address) || (self.trusts_edges && self.edges().contains(address))
    }

    pub(crate) fn summaries(&self) -> impl Iterator<Item = ListInfo> {
        self.lists.iter().map(|(name, list)| ListInfo {
            name: name.clone(),
            created: list.created().map(str::to_owned),
            prefixes: list.prefix_count() as u64,
        })
    }
}

/// No request from the internet arrives from such an address, except through a proxy.
fn is_private(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(v4) => v4.is_private() || v4.is_loopback() || v4.is_link_local(),
        IpAddr::V6(v6) => v6.is_unique_local() || v6.is_loopback() || v6.is_unicast_link_local(),
    }
}
