//! How firewalls and bot managers give themselves away.

use agentready_model::Access;

use crate::words::Lexicon;
use crate::words::lists::{block_heading, block_sentence};

/// Headers that only a stopped request gets: name, start of the value, reason, vendor.
pub(super) const HEADERS: [(&str, &str, Access, &str); 9] = [
    ("cf-mitigated", "challenge", Access::Challenge, "Cloudflare"),
    ("x-amzn-waf-action", "challenge", Access::Challenge, "AWS WAF"),
    ("x-amzn-waf-action", "captcha", Access::Challenge, "AWS WAF"),
    ("x-vercel-mitigated", "challenge", Access::Challenge, "Vercel"),
    ("x-vercel-mitigated", "deny", Access::Refusal, "Vercel"),
    ("x-dd-b", "1", Access::Challenge, "DataDome"),
    ("x-dd-b", "2", Access::Challenge, "DataDome"),
    ("x-sucuri-block", "", Access::Refusal, "Sucuri"),
    ("sg-captcha", "challenge", Access::Challenge, "SiteGround"),
];

/// Source text that only a vendor's own page has: marker, reason, vendor.
pub(super) const MARKERS: [(&str, Access, &str); 20] = [
    ("_cf_chl_opt", Access::Challenge, "Cloudflare"),
    ("__cf_chl_jschl_tk__", Access::Challenge, "Cloudflare"),
    ("__cf_chl_captcha_tk__", Access::Challenge, "Cloudflare"),
    ("cf-browser-verification", Access::Challenge, "Cloudflare"),
    ("/cdn-cgi/l/chk_", Access::Challenge, "Cloudflare"),
    ("sec-if-cpt", Access::Challenge, "Akamai"),
    ("bm-verify", Access::Challenge, "Akamai"),
    ("edgesuite&#46;net", Access::Refusal, "Akamai"),
    ("errors.edgesuite.net", Access::Refusal, "Akamai"),
    ("captcha-delivery.com", Access::Challenge, "DataDome"),
    ("px-captcha", Access::Challenge, "HUMAN"),
    ("Incapsula incident ID", Access::Challenge, "Imperva"),
    ("distil_r_captcha", Access::Challenge, "Imperva"),
    ("gokuProps", Access::Challenge, "AWS WAF"),
    ("sucuri_cloudproxy_js", Access::Challenge, "Sucuri"),
    ("anubis_challenge", Access::Challenge, "Anubis"),
    ("/.within.website/x/cmd/anubis/", Access::Challenge, "Anubis"),
    ("/.well-known/sgcaptcha/", Access::Challenge, "SiteGround"),
    ("captcha.perfdrive.com", Access::Challenge, "Radware"),
    ("/errors/validateCaptcha", Access::Challenge, "Amazon"),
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
    (Access::Challenge, block_heading::CHALLENGE),
    (Access::Refusal, block_heading::REFUSAL),
    (Access::RateLimit, block_heading::RATE_LIMIT),
    (Access::Error, block_heading::ERROR),
]);

/// What a block page says in its text, and a short page of a shop does not.
pub(super) const SENTENCES: Lexicon<Access> = Lexicon::new(&[
    (Access::Challenge, block_sentence::CHALLENGE),
    (Access::Refusal, block_sentence::REFUSAL),
    (Access::RateLimit, block_sentence::RATE_LIMIT),
]);
