//! Reading a whole log takes the fast path. Reading it byte by byte makes each line a block, which does not.

use agentready_logs::{AddressList, LogOptions, Ranges, Request};
use proptest::prelude::*;

use crate::{CHROME, line, read_in_pieces};

fn damaged_line() -> impl Strategy<Value = String> {
    let parts = (
        r"192\.0\.2\.[0-9]{1,3}|2001:db8:aaaa:bbbb::[0-9]|host\.test",
        "GET|POST|get|",
        r"(/(api|feed|rest|_next|x{1,70}|a\.JS|b\.php|;jsessionid=1|a;b|)){1,4}(\?utm_source=chatgpt\.com|#a\.js|)",
        "(200|304|000|-|20) ([0-9]{1,9}|-)",
        r"-|https://claude\.ai/|https://shop\.test/x{0,80}|",
        prop::sample::select(vec![CHROME, "GPTBot/1.2", "curl/8", "-"]),
        r#"|\r| | "-"| "192\.0\.2\.9"| 7 "r" "u" 3ms"#,
    );
    let line = parts.prop_map(|(client, method, target, answer, referer, agent, end)| {
        let time = "01/May/2026:10:00:00 +0000";
        format!(
            "{client} - - [{time}] \"{method} {target} HTTP/1.1\" {answer} \"{referer}\" \"{agent}\"{end}\n"
        )
    });
    (line, 0..400_usize, "[\"\\\\ \n\ta-]?").prop_map(|(mut line, at, damage)| {
        if at + 1 < line.len() {
            line.replace_range(at..=at, &damage);
        }
        line
    })
}

fn damaged_json_line() -> impl Strategy<Value = String> {
    let parts = (
        r#""/(a|b\\/|\\x22|)"|null|7"#,
        r#"200|"404"|null|-1"#,
        r#""GPTBot"|\["GPTBot"\]|\[\]|\["a","CCBot"\]|\[""\]"#,
        r#"1|\{"a":\[2,"\}"\]\}|"x""#,
    );
    let line = parts.prop_map(|(path, status, agent, other)| {
        format!(r#"{{"ts":1777629600,"x":{other},"request":{{"uri":{path},"headers":{{"User-Agent":{agent}}}}},"status":{status}}}"#) + "\n"
    });
    (line, 0..600_usize, "[\"\\\\ \n,:}a]?").prop_map(|(mut line, at, damage)| {
        if at + 1 < line.len() {
            line.replace_range(at..=at, &damage);
        }
        line
    })
}

proptest! {
    #![proptest_config(testkit::seeded(60))]

    #[test]
    fn json_templates_change_no_count(lines in prop::collection::vec(damaged_json_line(), 60)) {
        // A line that starts with a space never takes the fast path.
        let [slow, fast] = [" ", ""].map(|start| {
            let log = lines.iter().map(|each| format!("{start}{each}")).collect::<String>();
            crate::read(line("/", 200, "-", "GPTBot").repeat(40) + &log).unwrap().report()
        });
        prop_assert_eq!(slow, fast);
    }

    #[test]
    fn the_fast_path_changes_no_count(lines in prop::collection::vec(damaged_line(), 25)) {
        // The first bytes are held back to tell the encoding, and then pass as one block.
        let log = line(&"/x".repeat(100), 200, "-", "curl/8").repeat(40) + &lines.concat();
        let ranges = Ranges::new().with_list("gptbot", AddressList::parse("192.0.2.0/25").unwrap());
        let options = LogOptions::default().with_ranges(ranges.with_trusted_proxy("192.0.2.128/25").unwrap());
        let [slow, fast] = [1, usize::MAX].map(|size| read_in_pieces(log.as_bytes(), size, &options).unwrap().report());
        prop_assert_eq!(slow, fast);
    }
}

#[test]
fn addresses_read_as_the_standard_library_reads_them() {
    for last in
        ["0", "9", "10", "99", "100", "255", "256", "299", "300", "01", "001", "1000", "", "1.", "1.1"]
    {
        let address = format!("192.0.2.{last}");
        let line = line("/", 200, "-", "-").replace("192.0.2.1", &address);
        assert_eq!(Request::parse(&line).unwrap().client(), address.parse().ok(), "{address}");
    }
}
