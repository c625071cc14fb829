use super::*;

fn class_of(response: &Response) -> &'static str {
    read(response, None).map_or_else(|closed| closed.reason.as_str(), |_| "content")
}

#[test]
fn the_body_shows_what_came_in_place_of_a_page() {
    for (body, class) in [
        ("<title>Just a moment...</title><p>Wait", "challenge"),
        ("<title>shop</title><script>window._cf_chl_opt={}</script>", "challenge"),
        ("<form><div class=g-recaptcha data-sitekey=x></div></form>", "challenge"),
        ("<script>document.cookie='a=1';location.reload()</script>", "challenge"),
        ("<h1>403 Forbidden</h1><hr>nginx", "refusal"),
        ("Forbidden", "refusal"),
        ("<title>429 Too Many Requests</title>", "rate_limit"),
        ("<h1>502 Bad Gateway</h1>", "error"),
        ("<h1>Opening soon</h1><form><input type=password><button>Enter</button></form>", "gate"),
        ("<h1>Are you over 18?</h1><a href=/yes>Yes</a>", "gate"),
        ("%PDF-1.7", "pdf"),
        (r#"{"html": "<p>"}"#, "not_html"),
        ("From: <Saved by Blink>\nContent-Type: multipart/related\n\n<h1 id=3D\"a\">Mug", "not_html"),
        ("", "empty"),
    ] {
        assert_eq!(class_of(&Response::new(200, body)), class, "{body}");
    }
}

#[test]
fn look_alikes_are_content() {
    let article = format!("<h1>Access denied</h1><p>_cf_chl_opt {}", "What the error means. ".repeat(200));
    for body in [
        article.as_str(),
        "<h1>Forbidden Fruit Tea</h1><p>A black tea.",
        "<h1>Access Denied T-shirt</h1><p>$19",
        "<h1>Contact</h1><form><input name=email><div class=g-recaptcha></div></form>",
        "<div id=root></div><script src='/_Incapsula_Resource?x'></script>",
        "<h1>Mug</h1><p>$9</p><div><p>We use cookies</p><button>Accept</button></div>",
        "<h1>Log in</h1><form><input name=user><input type=password></form>",
    ] {
        assert_eq!(class_of(&Response::new(200, body)), "content", "{body}");
    }
}

#[test]
fn a_header_or_a_challenge_outranks_the_status() {
    for (response, class) in [
        (Response::new(202, "").with_header("X-Amzn-Waf-Action", "challenge"), "challenge"),
        (Response::new(429, "<title>Vercel Security Checkpoint</title>"), "challenge"),
        (Response::new(429, "<title>Access denied</title>"), "rate_limit"),
        (Response::new(403, "<h1>No</h1>").with_header("cf-ray", "1"), "refusal"),
        (Response::new(404, "<title>Access denied</title>"), "not_found"),
        (Response::new(503, "<h1>Back soon</h1>"), "error"),
    ] {
        assert_eq!(class_of(&response), class, "{response:?}");
        assert_eq!(obstacle(&response).unwrap().reason, class);
    }
}

#[test]
fn other_files_meet_no_obstacle() {
    for body in ["User-agent: *\n# access denied\nDisallow: /px-captcha", "<urlset></urlset>", "{}", ""] {
        assert_eq!(obstacle(&Response::new(200, body)), None, "{body}");
    }
}
