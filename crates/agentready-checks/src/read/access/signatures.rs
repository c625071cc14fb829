//! How firewalls and bot managers give themselves away.

use agentready_model::Access;

use crate::words::Lexicon;
use crate::words::lists::{block_heading, block_sentence};

pub(super) const CHALLENGE: Access = Access::Challenge;
pub(super) const REFUSAL: Access = Access::Refusal;
pub(super) const RATE_LIMIT: Access = Access::RateLimit;

/// Headers that only a stopped request gets: name, start of the value, reason, vendor.
pub(super) const HEADERS: [(&str, &str, Access, &str); 9] = [
    ("cf-mitigated", "challenge", CHALLENGE, "Cloudflare"),
    ("x-amzn-waf-action", "challenge", CHALLENGE, "AWS WAF"),
    ("x-amzn-waf-action", "captcha", CHALLENGE, "AWS WAF"),
    ("x-vercel-mitigated", "challenge", CHALLENGE, "Vercel"),
    ("x-vercel-mitigated", "deny", REFUSAL, "Vercel"),
    ("x-dd-b", "1", CHALLENGE, "DataDome"),
    ("x-dd-b", "2", CHALLENGE, "DataDome"),
    ("x-sucuri-block", "", REFUSAL, "Sucuri"),
    ("sg-captcha", "challenge", CHALLENGE, "SiteGround"),
];

/// Source text that only a vendor's own page has: marker, reason, vendor.
pub(super) const MARKERS: [(&str, Access, &str); 20] = [
    ("_cf_chl_opt", CHALLENGE, "Cloudflare"),
    ("__cf_chl_jschl_tk__", CHALLENGE, "Cloudflare"),
    ("__cf_chl_captcha_tk__", CHALLENGE, "Cloudflare"),
    ("cf-browser-verification", CHALLENGE, "Cloudflare"),
    ("/cdn-cgi/l/chk_", CHALLENGE, "Cloudflare"),
    ("sec-if-cpt", CHALLENGE, "Akamai"),
    ("bm-verify", CHALLENGE, "Akamai"),
    ("edgesuite&#46;net", REFUSAL, "Akamai"),
    ("errors.edgesuite.net", REFUSAL, "Akamai"),
    ("captcha-delivery.com", CHALLENGE, "DataDome"),
    ("px-captcha", CHALLENGE, "HUMAN"),
    ("Incapsula incident ID", CHALLENGE, "Imperva"),
    ("distil_r_captcha", CHALLENGE, "Imperva"),
    ("gokuProps", CHALLENGE, "AWS WAF"),
    ("sucuri_cloudproxy_js", CHALLENGE, "Sucuri"),
    ("anubis_challenge", CHALLENGE, "Anubis"),
    ("/.within.website/x/cmd/anubis/", CHALLENGE, "Anubis"),
    ("/.well-known/sgcaptcha/", CHALLENGE, "SiteGround"),
    ("captcha.perfdrive.com", CHALLENGE, "Radware"),
    ("/errors/validateCaptcha", CHALLENGE, "Amazon"),
];

/// Scripts that real pages load too. They show a challenge only on a page that has nothing else.
pub(super) const PRESENCE: [(&str, &str); 9] = [
    ("_Incapsula_Resource", "Imperva"),
    ("awswaf.com", "AWS WAF"),
    ("KPSDK", "Kasada"),
    ("/TSPD/", "F5"),
    ("ddos-guard", "DDoS-Guard"),
    ("/_fs-ch-", "Fastly"),
    ("queue-it.net", "Queue-it"),
    ("challenges.cloudflare.com", "Cloudflare"),
    ("/js/fp/", "a fingerprinting script"),
];

/// What a block page says in its title or main heading. `=` marks phrases that must stand alone.
pub(super) const HEADINGS: Lexicon<Access> = Lexicon::new(&[
    (CHALLENGE, block_heading::CHALLENGE),
    (REFUSAL, block_heading::REFUSAL),
    (RATE_LIMIT, block_heading::RATE_LIMIT),
    (Access::Error, block_heading::ERROR),
]);

/// What a block page says in its text, and a short page of a shop does not.
pub(super) const SENTENCES: Lexicon<Access> = Lexicon::new(&[
    (CHALLENGE, block_sentence::CHALLENGE),
    (REFUSAL, block_sentence::REFUSAL),
    (RATE_LIMIT, block_sentence::RATE_LIMIT),
]);
