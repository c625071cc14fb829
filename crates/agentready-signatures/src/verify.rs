//! Checks a request's signatures against the keys of the agents that they name.

use std::collections::BTreeMap;
use std::time::SystemTime;

use ed25519_dalek::Signature;
use sfv::{BareItem, Dictionary, InnerList, Item, ListEntry, Parser};

use crate::agent::Agent;
use crate::directory::PublicKey;
use crate::message::Gap;
use crate::{Directory, Message, Status, TAG, Verification, unix_seconds};

/// How far the signer's clock may run ahead of ours.
const CLOCK_SKEW_SECONDS: i64 = 60;
const MAX_HEADER_BYTES: usize = 16 << 10;
const MAX_SIGNATURES: usize = 8;
const MAX_COMPONENTS: usize = 64;

/// The key directories of the agents that you know, by host.
#[derive(Clone, Debug, Default)]
pub struct Keys {
    directories: BTreeMap<String, Directory>,
}

impl Keys {
    /// No keys.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds or replaces the directory of a host such as `chatgpt.com`. Its keys speak for that host alone.
    pub fn with_directory(mut self, host: &str, directory: Directory) -> Self {
        let agent = Agent::from_address(host).or_else(|| Agent::from_address(&format!("https://{host}")));
        self.directories.insert(agent.map_or(host.to_owned(), |agent| agent.host), directory);
        self
    }

    /// Checks a request that arrived at `time`. Of several signatures, the one that proves most counts.
    pub fn verify(&self, message: &Message, time: SystemTime) -> Verification {
        self.verify_all(message, unix_seconds(time)).unwrap_or_else(|fault| fault)
    }

    fn verify_all(&self, message: &Message, time: i64) -> Result<Verification, Verification> {
        let [inputs, signatures, agent] =
            ["signature-input", "signature", "signature-agent"].map(|name| message.header(name));
        if [inputs, signatures, agent].iter().flatten().any(|header| header.len() > MAX_HEADER_BYTES) {
            return Err(invalid("a signature header is longer than the limit of 16 KiB"));
        }
        let absent = || Verification {
            agent: agent.and_then(|header| Agent::from_header(header, None, "")).map(|agent| agent.address),
            ..Verification::new(Status::Absent, "the request has no Web Bot Auth signature")
        };
        let parse = |name: &str, header: &str| {
            Parser::new(header)
                .parse::<Dictionary>()
                .map_err(|error| invalid(format!("{name} is malformed: {error}")))
        };
        let inputs = parse("Signature-Input", inputs.ok_or_else(absent)?)?;
        let tagged: Vec<_> = (inputs.iter())
            .filter_map(|(label, entry)| match entry {
                ListEntry::InnerList(covered) if text(covered, "tag") == Some(TAG) => {
                    Some((label.as_str(), covered))
                }
                _ => None,
            })
            .collect();
        if tagged.is_empty() {
            return Err(absent());
        } else if tagged.len() > MAX_SIGNATURES {
            return Err(invalid(format!("there are more than the limit of {MAX_SIGNATURES} signatures")));
        }
        let signatures = parse("Signature", signatures.unwrap_or_default())?;
        let outcomes =
            tagged.into_iter().map(|(label, covered)| match named_agent(message, label, covered) {
                Ok(agent) => {
                    let outcome =
                        self.verify_one(message, covered, signatures.get(label), agent.as_ref(), time);
                    Verification {
                        agent: agent.map(|agent| agent.address),
                        ..outcome.unwrap_or_else(|fault| fault)
                    }
                }
                Err(fault) => fault,
            });
        outcomes.min_by_key(|outcome| (outcome.status as u8, outcome.agent.is_none())).ok_or_else(absent)
    }

    fn verify_one(
        &self,
        message: &Message,
        covered: &InnerList,
        signature: Option<&ListEntry>,
        agent: Option<&Agent>,
        time: i64,
    ) -> Result<Verification, Verification> {
        let Parameters { created, expires, key_id } = Parameters::of(covered)?;
        let Some(ListEntry::Item(Item { bare_item: BareItem::ByteSequence(signature), .. })) = signature
        else {
            return Err(invalid("Signature has no bytes under the label of Signature-Input"));
        };
        let base = message.base(covered).map_err(|gap| match gap {
            Gap::Missing(part) => missing(&part),
            Gap::Malformed(cause) => invalid(cause),
        })?;
        let key = self.key(agent, key_id, time)?;
        Signature::from_slice(signature)
            .and_then(|signature| key.key.verify_strict(base.as_bytes(), &signature))
            .map_err(|_| invalid("the signature does not fit this request"))?;
        Ok(if time > expires {
            Verification::new(Status::Expired, format!("the signature expired {} s earlier", time - expires))
        } else if created - CLOCK_SKEW_SECONDS > time {
            invalid(format!("the signature is dated {} s later", created - time))
        } else if let Some(agent) = agent {
            Verification::new(Status::Verified, format!("a key of {} signed it", agent.host))
        } else {
            Verification::new(Status::Verified, "a supplied key signed it, but it names no agent")
        })
    }

    /// A key is looked for in the named agent's directory only, or anyone could borrow another's name.
    fn key(&self, agent: Option<&Agent>, id: &str, time: i64) -> Result<&PublicKey, Verification> {
        let unknown = |reason: String| Verification::new(Status::UnknownKey, reason);
        let find = |directory| Self::current_key(directory, id, time);
        let Some(Agent { host, .. }) = agent else {
            return self
                .directories
                .values()
                .find_map(find)
                .ok_or_else(|| unknown("its key was not supplied".into()));
        };
        let directory = self
            .directories
            .get(host)
            .ok_or_else(|| unknown(format!("no directory of {host} was supplied")))?;
        find(directory)
            .ok_or_else(|| unknown(format!("the directory of {host} has no such key for that time")))
    }

    fn current_key<'a>(directory: &'a Directory, id: &str, time: i64) -> Option<&'a PublicKey> {
        directory.keys.iter().find(|key| key.id == id && key.is_valid_at(time))
    }
}

/// What Web Bot Auth demands of every signature.
struct Parameters<'a> {
    created: i64,
    expires: i64,
    key_id: &'a str,
}

impl<'a> Parameters<'a> {
    fn of(covered: &'a InnerList) -> Result<Self, Verification> {
        let number = |name: &str| covered.params.get(name).and_then(BareItem::as_integer).map(i64::from);
        let (Some(created), Some(expires), Some(key_id)) =
            (number("created"), number("expires"), text(covered, "keyid"))
        else {
            return Err(invalid("the signature lacks created, expires or keyid"));
        };
        if expires < created {
            return Err(invalid("the signature expires before it was made"));
        } else if covered.items.len() > MAX_COMPONENTS {
            return Err(invalid(format!(
                "the signature covers more than the limit of {MAX_COMPONENTS} components"
            )));
        } else if component(covered, "@authority").or(component(covered, "@target-uri")).is_none() {
            return Err(invalid("the signature covers neither @authority nor @target-uri"));
        }
        match text(covered, "alg") {
            None | Some("ed25519") => Ok(Self { created, expires, key_id }),
            Some("hmac-sha256") => Err(invalid("Web Bot Auth forbids shared secrets")),
            Some(_) => Err(Verification::new(Status::UnknownKey, "only Ed25519 keys are supported")),
        }
    }
}

/// The agent that a signature vouches for. A header that it does not cover could have been added by anyone.
fn named_agent(message: &Message, label: &str, covered: &InnerList) -> Result<Option<Agent>, Verification> {
    match (message.header("signature-agent"), component(covered, "signature-agent")) {
        (None, None) => Ok(None),
        (None, Some(_)) => Err(missing("signature-agent")),
        (Some(_), None) => Err(invalid("the signature does not cover Signature-Agent")),
        (Some(header), Some(component)) => {
            let member = component.params.get("key").and_then(BareItem::as_string).map(|key| key.as_str());
            let agent = Agent::from_header(header, member, label);
            agent.map(Some).ok_or_else(|| invalid("Signature-Agent names no HTTPS address"))
        }
    }
}

fn component<'a>(covered: &'a InnerList, name: &str) -> Option<&'a Item> {
    covered.items.iter().find(|item| item.bare_item.as_string().is_some_and(|text| text.as_str() == name))
}

fn text<'a>(covered: &'a InnerList, parameter: &str) -> Option<&'a str> {
    Some(covered.params.get(parameter)?.as_string()?.as_str())
}

fn invalid(reason: impl Into<String>) -> Verification {
    Verification::new(Status::Invalid, reason)
}

fn missing(part: &str) -> Verification {
    Verification {
        missing: Some(part.into()),
        ..invalid(format!("the request lacks {part}, which the signature covers"))
    }
}
