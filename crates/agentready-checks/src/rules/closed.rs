//! What to do about a check that could not be verified because its pages were closed.

pub(super) fn advice(reason: &str) -> Option<&'static str> {
    Some(match reason {
        "challenge" | "refusal" => {
            "Let declared bots read public pages in the firewall or CDN, then scan again."
        }
        "rate_limit" => "Scan again with a longer delay, or raise the site's rate limit for bots.",
        "robots_txt" => "Allow the page in robots.txt, or scan your own site with robots.txt ignored.",
        "placeholder" => "Scan again when the site is open.",
        "not_fetched" => "Let the scan finish, or add the page to those that you give it.",
        "no_pages" => "Name a product, room or service page for the scan to read.",
        "dns" | "connect" | "timeout" | "network" | "error" => "Check that the page opens, then scan again.",
        _ => return None,
    })
}
