//! Checks the Web Bot Auth signature of a logged request, at the time of its line.

use agentready_signatures::{Keys, Message, Status, Verification};

use super::sources::SIGNERS;
use crate::request::Signed;
use crate::{Assistant, Bot, Request, SignatureCounts, text};

/// What a request's signature shows.
pub struct Signer {
    /// The host of the agent that the request names. It is empty if it names none.
    pub host: String,
    /// `None` when the line lacks the time, or a header that the signature covers.
    pub status: Option<Status>,
}

impl Signer {
    /// Nothing for a request without a Web Bot Auth signature.
    #[cold]
    pub fn of(request: &Request<'_>, signed: &Signed, keys: &Keys) -> Option<Self> {
        let (verification, is_whole) = match signed {
            Signed::Checked(verification) => (verification.clone(), true),
            Signed::Logged { agent, input, signature } => {
                let verification = verify(request, [agent, input, signature], keys);
                let is_whole =
                    verification.missing().is_none() && request.time.is_some() && !signature.is_empty();
                (verification, is_whole)
            }
        };
        let host = verification.named_agent().map(text::host_of).unwrap_or_default();
        (verification.status() != Status::Absent)
            .then(|| Self { host, status: is_whole.then(|| verification.status()) })
    }

    pub fn is_proven(&self) -> bool {
        self.status == Some(Status::Verified)
    }

    /// Whether the signature proves that this bot's own company sent the request.
    pub fn vouches_for(&self, bot: &Bot, assistants: &[Assistant]) -> bool {
        let signers = SIGNERS.iter().map(|(host, company)| (*host == self.host, *company));
        let assistants =
            assistants.iter().map(|assistant| (assistant.has_own_host(&self.host), assistant.company()));
        self.is_proven()
            && signers.chain(assistants).any(|(is_signer, company)| is_signer && company == bot.company())
    }

    pub fn counts(&self) -> SignatureCounts {
        let mut counts = SignatureCounts::default();
        *match self.status {
            Some(Status::Verified) => &mut counts.verified,
            Some(Status::Expired) => &mut counts.expired,
            Some(Status::UnknownKey) => &mut counts.unknown_key,
            Some(_) => &mut counts.invalid,
            None => &mut counts.not_checked,
        } = 1;
        counts
    }
}

fn verify(request: &Request<'_>, [agent, input, signature]: [&[u8]; 3], keys: &Keys) -> Verification {
    // A server behind a proxy logs the port on which it listens, and not the one that the client asked.
    let host = if request.bare_host().is_empty() {
        &[]
    } else {
        request.host.strip_suffix(b":80").unwrap_or(&request.host)
    };
    let [method, host, target] = [&request.method, host, &request.target].map(String::from_utf8_lossy);
    let headers = [
        ("signature-agent", agent),
        ("signature-input", input),
        ("signature", signature),
        ("host", host.as_bytes()),
        ("user-agent", request.agent.bytes()),
        ("referer", request.referer.bytes()),
    ];
    let message = Message::new(&method, &host, &target)
        .with_headers(headers.into_iter().filter(|(_, value)| !text::is_absent(value)));
    let time = request.time().unwrap_or(std::time::UNIX_EPOCH);
    let over_https = keys.verify(&message, time);
    // Few logs have the scheme.
    let covers_scheme = text::contains(input, b"\"@target-uri\"") || text::contains(input, b"\"@scheme\"");
    if over_https.status() == Status::Invalid && covers_scheme {
        keys.verify(&message.with_scheme("http"), time)
    } else {
        over_https
    }
}
