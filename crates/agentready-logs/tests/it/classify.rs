use agentready_logs::{AgentClass, Bot, Classifier, ErrorKind, PathKind, Purpose, Request};

use crate::CHROME;

fn phone(model: &str, tail: &str) -> String {
    format!(
        "Mozilla/5.0 (Linux; Android 11; {model}) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/120.0 Mobile Safari/537.36{tail}"
    )
}

#[test]
fn each_published_bot_is_found_however_it_is_written() {
    let classifier = Classifier::new();
    assert_eq!(classifier.bots(), Bot::all());
    for bot in Bot::all() {
        let name = bot.name();
        for agent in [
            name.to_lowercase(),
            format!("{name}/1.0"),
            format!("Mozilla/5.0 (compatible; {name}; +https://bots.example/about)"),
            format!("Mozilla/5.0+(compatible;+{name}/2.0)"),
            format!("{CHROME} ({name}/0.1)"),
        ] {
            assert_eq!(classifier.agent(&agent).bot(), Some(bot), "{agent}");
        }
    }
}

#[test]
fn a_mention_of_a_bot_is_no_claim() {
    for agent in [
        "Googlebot-Mobile/2.1",
        "Applebot-Extended/0.1",
        "Fake-Googlebot",
        "Reader/1.0 like Googlebot",
        "Mozilla/5.0 (compatible; adbot/2.0; +http://search.example/bingbot.htm)",
        "Mozilla/5.0 (compatible; ReaderBot/1.0) (compatible; Googlebot/2.1)",
        "Mozilla/5.0 (compatible; Googlebot/2.1; +http://www.google.com/bot.html) https://seo.example/bot",
        "Amazon CloudFront",
    ] {
        assert_eq!(Classifier::new().agent(agent).class(), AgentClass::Automation, "{agent}");
    }
}

#[test]
fn people_are_told_from_automation() {
    let classifier = Classifier::new();
    let people = [
        phone("CUBOT X30", ""),
        phone("POWER BOT Build/X", " Instagram 300.0 Android (30/11; POWER BOT; en_GB)"),
        phone("Spider 8", ""),
        phone("Titan Z", " [FB_IAB/FB4A;FBAV/400.0;]"),
        phone("K", " ReceiptScanner/4.1 shop.example.com"),
        "Opera/9.80 (Windows NT 6.1) Presto/2.12 Version/12.18".into(),
        "Mozilla/5.0 (Hidden; rv:140.0) Gecko/20100101 Firefox/140.0".into(),
        "Shop/4.1 CFNetwork/1490 Darwin/23.2.0".into(),
        "Lynx/2.9.0 libwww-FM/2.14".into(),
    ];
    for agent in people {
        assert_eq!(classifier.agent(&agent).class(), AgentClass::Browser, "{agent}");
    }
    let automation = [
        String::new(),
        "-".into(),
        "curl/8.5.0".into(),
        "swcd/1 CFNetwork/1490 Darwin/23.2.0".into(),
        "WhatsApp/7 CFNetwork/1490 Darwin/23.2.0".into(),
        "SomeTool/1.0".into(),
        "Mozilla/5.0".into(),
        "Mozilla/5.0 (compatible; Acme/1.0)".into(),
        CHROME.replace("Chrome", "HeadlessChrome"),
        CHROME.replace("Gecko)", "Gecko; Acme)"),
        format!("{CHROME} (ops@acme.com)"),
        format!("{CHROME} AcmeMonitor/2"),
        phone("K", " AcmeBot/1.0"),
        phone("K; AcmeSpider/1.0", ""),
    ];
    for agent in automation {
        assert_eq!(classifier.agent(&agent).class(), AgentClass::Automation, "{agent}");
    }
}

#[test]
fn paths_are_pages_assets_or_api_calls() {
    for (kind, paths) in [
        (
            PathKind::Page,
            "/ /a.html /index.php?x=a.css /rapid /apiary /feed-store /tea/rest /v1.2 /tags/node.js/ https://a.example",
        ),
        (
            PathKind::Asset,
            "/a.JPG /a.js?v=1 /robots.txt /sitemap.xml.gz /blog/feed/ /.well-known/x /a.css;jsessionid=1",
        ),
        (
            PathKind::Api,
            "/api /en/API/x.json /graphql /wp-json/wp/v2 /wp-admin/admin-ajax.php //xmlrpc.php /rest/V1/x",
        ),
        (PathKind::Other, "* a.example:443"),
    ] {
        paths.split(' ').for_each(|path| assert_eq!(PathKind::of(path), kind, "{path}"));
    }
}

#[test]
fn a_referral_needs_a_whole_host_or_else_a_utm_source() {
    let classifier = Classifier::new();
    for (referer, target, agent, expected) in [
        ("https://www.Perplexity.ai:443/search?q=x", "/", CHROME, Some("Perplexity")),
        ("android-app://com.openai.chatgpt/", "/", CHROME, Some("ChatGPT")),
        ("https://claude.ai/", "/?utm_source=chatgpt.com", CHROME, Some("Claude")),
        ("-", "/?a=1&utm_source=chatgpt%2Ecom", CHROME, Some("ChatGPT")),
        ("not a url", "/?utm_source=Perplexity", CHROME, Some("Perplexity")),
        ("https://www.google.com/", "/?utm_source=chatgpt.com", CHROME, None),
        ("https://notchatgpt.com/", "/", CHROME, None),
        ("https://chatgpt.com.evil.example/", "/", CHROME, None),
        ("https://chatgpt.com@evil.example/?chatgpt.com", "/", CHROME, None),
        ("", "/?not_utm_source=chatgpt.com", CHROME, None),
        ("https://chatgpt.com/", "/logo.png", CHROME, None),
        ("-", "/?utm_source=chatgpt.com", "ChatGPT-User/1.0", None),
    ] {
        let request = Request::new("GET", target).with_referer(referer).with_user_agent(agent);
        assert_eq!(
            classifier.classify(&request).referral().map(|found| found.name()),
            expected,
            "{referer} {target}"
        );
    }
}

#[test]
fn the_table_grows_only_on_request() {
    assert_eq!(Classifier::new().agent("YouBot/1.0").class(), AgentClass::Automation);
    let more = Classifier::new().with_more_bots();
    assert_eq!(more.agent("YouBot/1.0").bot().map(Bot::purpose), Some(Purpose::AiSearch));
    assert_eq!(more.agent("Claude-User (claude-code/2.1)").bot().map(Bot::name), Some("Claude-User"));

    let own = Classifier::new()
        .with_toml("[[bots]]\nname = 'Acme'\ncompany = 'openai'\npurpose = 'Training'")
        .unwrap();
    assert_eq!(own.agent("acme/1").bot(), Some(&Bot::new("Acme", "OpenAI", Purpose::Training)));
    for (toml, cause) in [("[[bots]]\nname = 'Acme'", "needs a purpose"), ("[[bots]]\nnme = 'x'", "line 2")] {
        let error = Classifier::new().with_toml(toml).unwrap_err();
        assert!(error.kind() == ErrorKind::InvalidOption && error.to_string().contains(cause), "{error}");
    }
}
