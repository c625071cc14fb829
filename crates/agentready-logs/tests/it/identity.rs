use agentready_logs::{AddressList, Bot, ErrorKind, Identity, RangeSource, Ranges, Request};

fn ranges() -> Ranges {
    let list = AddressList::parse("192.0.2.0/25\n192.0.2.16/28 # nested\n2001:db8:1::/48").unwrap();
    Ranges::new().with_list("GPTBot", list.clone()).with_list("anthropic", list)
}

fn identity(ranges: &Ranges, bot: &str, client: &str, forwarded: &str) -> Identity {
    let line = format!(
        r#"{client} - - [01/May/2026:10:00:00 +0000] "GET / HTTP/1.1" 200 5 "-" "{bot}" "{forwarded}""#
    );
    ranges.identity(Bot::named(bot).unwrap(), &Request::parse(&line).unwrap())
}

#[test]
fn each_verdict_has_its_case() {
    for (bot, client, expected) in [
        ("GPTBot", "192.0.2.127", Identity::Verified),
        ("ClaudeBot", "2001:db8:1::9", Identity::Verified),
        ("GPTBot", "192.0.2.128", Identity::NotInRanges),
        ("GPTBot", "172.70.100.1", Identity::BehindProxy),
        ("GPTBot", "10.0.0.1", Identity::BehindProxy),
        ("Bytespider", "192.0.2.1", Identity::NoRangesPublished),
        ("CCBot", "192.0.2.1", Identity::NotChecked),
        ("GPTBot", "host1.example.net", Identity::NotChecked),
    ] {
        assert_eq!(identity(&ranges(), bot, client, "-"), expected, "{bot} from {client}");
    }
    assert_eq!(identity(&Ranges::new(), "GPTBot", "172.70.100.1", "-"), Identity::NotChecked);
}

#[test]
fn forwarded_addresses_count_only_past_trusted_proxies() {
    let trusting =
        ranges().with_trusted_proxy("198.51.100.0/24").unwrap().with_trusted_proxy("cloudflare").unwrap();
    assert_eq!(identity(&ranges(), "GPTBot", "198.51.100.1", "192.0.2.1"), Identity::NotInRanges);
    for (client, forwarded, expected) in [
        ("198.51.100.1", "192.0.2.1, 172.70.100.1", Identity::Verified),
        ("198.51.100.1", "192.0.2.1, 203.0.113.9", Identity::NotInRanges),
        ("203.0.113.9", "192.0.2.1", Identity::NotInRanges),
        ("198.51.100.1", "192.0.2.1, unknown, 198.51.100.2", Identity::BehindProxy),
        ("198.51.100.1", "-", Identity::BehindProxy),
    ] {
        assert_eq!(identity(&trusting, "GPTBot", client, forwarded), expected, "{client} for {forwarded}");
    }
}

#[test]
fn twenty_three_bots_have_a_published_list() {
    let list = AddressList::parse("192.0.2.1").unwrap();
    let all = RangeSource::all()
        .iter()
        .fold(Ranges::new(), |ranges, source| ranges.with_list(source.name(), list.clone()));
    let verified =
        Bot::all().iter().filter(|bot| identity(&all, bot.name(), "192.0.2.1", "-") == Identity::Verified);
    assert_eq!(verified.count(), 23);
}

#[test]
fn lists_are_read_in_each_published_shape_and_bad_ones_refused() {
    for text in [
        r#"["192.0.2.0/24"]"#,
        r#"{"result": {"ipv4_cidrs": ["192.0.2.0/24"], "ipv6_cidrs": []}}"#,
        "<html><p>Ours:</p><code>{ &quot;prefixes&quot;: [{&quot;ipv4Prefix&quot;: <b>\"192.0.2.9\"</b>}] }</code> more</html>",
    ] {
        assert!(AddressList::parse(text).unwrap().contains("192.0.2.9".parse().unwrap()), "{text}");
    }
    for text in [
        "",
        "<html>Sign in</html>",
        r#"{"prefixes": []}"#,
        r#"{"prefixes": [{}]}"#,
        "0.0.0.0/0",
        "192.0.2.0/33",
    ] {
        assert_eq!(AddressList::parse(text).unwrap_err().kind(), ErrorKind::InvalidAddressList, "{text}");
    }
}
