//! How firewalls and bot managers give themselves away.

use crate::words::Lexicon;

pub(super) const CHALLENGE: &str = "challenge";
pub(super) const REFUSAL: &str = "refusal";
pub(super) const RATE_LIMIT: &str = "rate_limit";

/// Headers that only a stopped request gets: name, start of the value, reason, vendor.
pub(super) const HEADERS: [(&str, &str, &str, &str); 9] = [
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
pub(super) const MARKERS: [(&str, &str, &str); 20] = [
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
pub(super) static HEADINGS: Lexicon<&str> = Lexicon::new(&[
    (
        CHALLENGE,
        "=just a moment|=one moment please|attention required|security checkpoint|=security check|\
         pardon our interruption|checking your browser|=robot check|robot or human|are you a robot|are you a human|\
         are you human|not a bot|not a robot|human verification|bot verification|browser verification|\
         =client challenge|=verification required|=ddos guard|visitor system|=un instant|=einen moment|=un momento",
    ),
    (
        REFUSAL,
        "access denied|=forbidden|403 forbidden|error 403|403 error|401 unauthorized|401 authorization required|\
         request rejected|request blocked|access blocked|you have been blocked|has been denied|\
         the request could not be satisfied|406 not acceptable|=not acceptable|zugriff verweigert|accès refusé|\
         acceso denegado|accesso negato|acesso negado|toegang geweigerd|odmowa dostępu|erişim engellendi|\
         アクセスが拒否",
    ),
    (RATE_LIMIT, "too many requests|rate limited|rate limit exceeded|error 1015"),
    (
        "error",
        "internal server error|bad gateway|=service unavailable|503 service|service temporarily unavailable|\
         gateway timeout|gateway time out|web server is down",
    ),
]);

/// What a block page says in its text, and a short page of a shop does not.
pub(super) static SENTENCES: Lexicon<&str> = Lexicon::new(&[
    (
        CHALLENGE,
        "checking your browser before|checking if the site connection is secure|verifying you are human|\
         enable javascript and cookies to continue|complete the security check|think that you are a bot|\
         think you were a bot|unusual traffic from your|press hold to confirm|your request is being verified",
    ),
    (
        REFUSAL,
        "the requested url was rejected|you don't have permission to access|you have been blocked|\
         has been temporarily blocked|your ip has been blocked|your ip address has been blocked|\
         access to this page has been denied|your access to this site has been limited|error code 1020|\
         error code 1010",
    ),
    (RATE_LIMIT, "you are being rate limited|error code 1015"),
]);
