//! One request, GPTBot's for `/a` from 192.0.2.1, as each server writes it.

use agentready_logs::{AddressList, ErrorKind, LogOptions, Ranges, Request};

use crate::{note_codes, report, report_with};

pub const COMBINED: &str =
    r#"192.0.2.1 - - [01/May/2026:10:00:00 +0000] "GET /a?q=1 HTTP/1.1" 200 5 "-" "GPTBot/1.2""#;

pub fn assert_reads(log: &str, options: LogOptions) {
    let ranges = Ranges::new().with_list("gptbot", AddressList::parse("192.0.2.1").unwrap());
    let report = report_with(log, &options.with_ranges(ranges));
    let bot = report.bots().first().unwrap_or_else(|| panic!("no bot in {log}"));
    let found = (bot.name(), bot.identity().verified(), bot.statuses().success(), bot.bytes());
    assert_eq!(found, ("GPTBot", 1, 1, 5), "{log}");
    assert_eq!((report.top_pages()[0].path(), report.daily()[0].date()), ("/a", "2026-05-01"), "{log}");
    assert_eq!(report.lines().skipped(), 0, "{log}");
}

#[test]
fn text_formats_are_recognised() {
    for log in [
        COMBINED,
        r#"shop.test:443 192.0.2.1 - ann lee [01/May/2026:10:00:00 +0000] "GET /a HTTP/2" 200 5 "-" "GPTBot/1.2" 0.003"#,
        r#"192.0.2.1 - "" [2026-05-01T10:00:00+00:00] "GET /a HTTP/1.1" 200 5 "-" "Kit \"x\" (compatible; GPTBot/1.2)" 1234"#,
        r#"10.1.1.1, 192.0.2.1 - - [01/May/2026:10:00:00 +0000] "GET /a" 200 5 17 "-" "GPTBot/1.2 \\""#,
        r#"::ffff:192.0.2.1 - - [30/Apr/2026:23:00:00 -0700] "GET /a HTTP/1.1" 200 5 "-" "GPTBot/1.2""#,
        r#"192.0.2.1:5000 [01/May/2026:10:00:00.100] web b/s 0/0/0/1/1 200 5 - - ---- 1/1/0/0/0 0/0 {shop.test|GPTBot/1.2|} {text/html} "GET /a HTTP/1.1""#,
        r#"[2026-05-01T10:00:00.000Z] "GET /a HTTP/2" 200 - 0 5 1 1 "192.0.2.1" "GPTBot/1.2" "id" "shop.test" "10.0.0.1:80""#,
        r#"[2026-05-01T10:00:00.000Z] "GET /a HTTP/2" 200 - via_upstream - "-" 0 5 1 1 "-" "GPTBot/1.2" "id" "shop.test" "10.0.0.1:80" outbound|80 10.0.0.2:1 10.0.0.2:80 192.0.2.1:9 - default"#,
        r#"h2 2026-05-01T10:00:00.000000Z app/x/1 192.0.2.1:443 10.0.0.1:80 0.000 0.001 0.000 200 200 1 5 "GET https://shop.test:443/a HTTP/2.0" "GPTBot/1.2" C TLSv1.3"#,
        r#"2026-05-01T10:00:00.000000Z classic 192.0.2.1:443 10.0.0.1:80 0.000 0.001 0.000 200 200 1 5 "GET http://shop.test:80/a HTTP/1.1" "GPTBot/1.2" - -"#,
        "#Fields: date time c-ip cs-method cs-uri-stem sc-status sc-bytes cs(User-Agent)\n2026-05-01\t10:00:00\t192.0.2.1\tGET\t/a\t200\t5\tMozilla/5.0%2520(compatible;%2520GPTBot/1.2)",
        "#Fields: date c-ip\n#Fields: date time s-ip cs-uri-stem c-ip cs(User-Agent) sc-status sc-bytes\r\n2026-05-01 10:00:00 10.0.0.1 /a 192.0.2.1 Mozilla/5.0+(compatible;+GPTBot/2.0) 200 5\r\n",
    ] {
        assert_reads(log, LogOptions::default());
    }
}

#[test]
fn json_formats_are_recognised() {
    for log in [
        r#"{"time_iso8601":"2026-05-01T10:00:00+00:00","remote_addr":"192.0.2.1","request_uri":"/a","uri":"/index.php","status":"200","body_bytes_sent":"5","http_user_agent":"GPTBot/1.2 \x22"}"#,
        r#"{"ts":1777629600.5,"request":{"remote_ip":"192.0.2.1","method":"GET","uri":"/a","headers":{"Client-Ip":["10.9.9.9"],"User-Agent":["GPTBot/1.2"]}},"size":5,"status":200,"resp_headers":{"Status":["500"]}}"#,
        "2026/05/01 10:00:00.000\tINFO\thttp.log.access\thandled request\t{\"request\": {\"remote_ip\": \"192.0.2.1\", \"uri\": \"/a\", \"headers\": {\"User-Agent\": [\"GPTBot\"]}}, \"size\": 5, \"status\": 200}",
        r#"{"ClientHost":"192.0.2.1","DownstreamContentSize":5,"DownstreamStatus":200,"RequestPath":"/a","StartUTC":"2026-05-01T10:00:00Z","request_User-Agent":"GPTBot/1.2"}"#,
        r#"{"ClientIP":"192.0.2.1","ClientRequestURI":"\/a","ClientRequestUserAgent":"GPTBot\u002f1.2","EdgeResponseBytes":5,"EdgeResponseStatus":200,"EdgeStartTimestamp":1777629600000000000}"#,
        r#"{"requestId":"r","path":"/[slug]","statusCode":-1,"proxy":{"timestamp":1777629600000,"path":"/a","userAgent":["GPTBot/1.2"],"statusCode":200,"clientIp":"192.0.2.1","responseByteSize":5}}"#,
        "[\n {\n  \"httpRequest\": {\n   \"requestUrl\": \"https://shop.test/a\",\n \"status\": 200,\n \"responseSize\": \"5\", \"userAgent\": \"GPTBot/1.2 }\", \"remoteIp\": \"192.0.2.1:80\"\n  },\n  \"timestamp\": \"2026-05-01T10:00:00Z\"\n }\n]\n",
        r#"{"date":"2026-05-01","time":"10:00:00","c-ip":"192.0.2.1","cs-uri-stem":"/a","sc-status":"200","sc-bytes":"5","cs(User-Agent)":"Mozilla/5.0%20(compatible;%20GPTBot/1.2)"}"#,
        r#"{"@timestamp":"2026-05-01T10:00:00Z","client":{"ip":"192.0.2.1"},"url":{"path":"/a"},"user_agent":{"original":"GPTBot"},"http":{"request":{"body":{"bytes":9}},"response":{"status_code":200,"body":{"bytes":5}}}}"#,
        r#"{"@timestamp":"2026-05-01T10:00:00Z","source":{"ip":"192.0.2.1"},"url":{"original":"/a"},"user_agent":{"original":"GPTBot"},"http":{"response":{"status_code":200,"bytes":5}}}"#,
    ] {
        assert_reads(log, LogOptions::default());
    }
}

#[test]
fn wrappers_are_taken_off() {
    let quoted = serde_json::to_string(&format!("{COMBINED}\n")).unwrap();
    let (start, end) = COMBINED.split_at(50);
    let padded = COMBINED.replace("q=1", &"q".repeat(16 << 10));
    let docker =
        |text: &str| format!("{{\"log\":{},\"stream\":\"stdout\"}}\n", serde_json::to_string(text).unwrap());
    for log in [
        format!("access.log:{COMBINED}\n"),
        format!("/var/log/httpd/access_log-20260501.gz:shop.test:443 {COMBINED}"),
        format!("blog:443 {COMBINED}"),
        format!("<134>May  1 10:00:00 web nginx[7]: {COMBINED}"),
        format!("2026-05-01T10:00:00.1+00:00 web nginx: {COMBINED}"),
        format!("<134>1 2026-05-01T10:00:00Z web nginx - - [meta a=\"b\"] {COMBINED}"),
        format!("\x1b[36mweb-1  | \x1b[0m{COMBINED}"),
        format!("\x1b[36mweb_1  |\x1b[0m {COMBINED}"),
        format!("# pod\n2026-05-01T10:00:00.1Z stdout P {start}\n2026-05-01T10:00:00.1Z stdout F {end}\n"),
        format!("web-1  | 2026-05-01T10:00:00.000000000Z {COMBINED}"),
        format!("{{\"stream\":\"stdout\",\"log\":{quoted}}}"),
        docker(&padded[..16 << 10]) + &docker(&format!("{}\n", &padded[16 << 10..])),
        format!("2026-05-01T10:00:00.1Z stdout P {start}\n2026-05-01T10:00:00.1Z stdout F {end}\n"),
    ] {
        assert_reads(&log, LogOptions::default());
    }
}

#[test]
fn a_users_own_format_is_followed() {
    for (format, log) in [
        (
            r#"$remote_addr - $remote_user [$time_local] "$request" $status $body_bytes_sent "$http_referer" "$http_user_agent""#,
            COMBINED,
        ),
        (r#"LogFormat "%h %l %u %t \"%r\" %>s %b \"%{Referer}i\" \"%{User-agent}i\"" combined"#, COMBINED),
        (
            "log_format odd escape=default '$status|${time_iso8601}|$http_user_agent|'\n  '$remote_addr|$host$uri$is_args$args|$bytes_sent';",
            "200|2026-05-01T10:00:00+00:00|GPTBot/1.2|192.0.2.1|shop.test/a?q=1|5",
        ),
        (
            r#"$time_local $request $status $bytes_sent $remote_addr "$http_user_agent""#,
            r#"01/May/2026:10:00:00 +0000 GET /a HTTP/1.1 200 5 192.0.2.1 "a \" GPTBot" later"#,
        ),
        (
            r"%{%Y-%m-%d %H:%M:%S}t\t%a\t%m\t%U%q\t%s\t%B\t%{User-Agent}i",
            "2026-05-01 10:00:00\t192.0.2.1\tGET\t/a?q\t200\t5\tGPTBot",
        ),
    ] {
        assert_reads(log, LogOptions::default().with_log_format(format).unwrap());
    }
    assert_eq!(
        LogOptions::default().with_log_format("$status").unwrap_err().kind(),
        ErrorKind::InvalidOption
    );
}

#[test]
fn an_address_loses_its_port() {
    let alb = r#"h2 2026-05-01T10:00:00Z app/x/1 2001:db8:0:1:2:3:4:5:443 - -1 -1 -1 200 - 1 5 "GET https://shop.test:443/a HTTP/2.0" "x""#;
    assert_eq!(Request::parse(alb).unwrap().client(), "2001:db8:0:1:2:3:4:5".parse().ok());
}

#[test]
fn vercel_counts_each_request_once() {
    let entry = |id: &str, status: i32| {
        format!(
            r#"{{"requestId":"{id}","proxy":{{"path":"/a","statusCode":{status},"userAgent":["GPTBot"]}}}}"#
        )
    };
    let entries = [
        r#"{"source":"build","message":"ok"}"#.into(),
        entry("a", -1),
        entry("a", 200),
        entry("a", 200),
        entry("b", 200),
    ];
    for log in [entries.join("\n"), format!("[{}]", entries.join(","))] {
        let report = report(log);
        assert_eq!((report.ai_requests(), report.lines().skipped()), (Some(2), 3));
    }
}

#[test]
fn what_a_format_lacks_is_not_measurable() {
    let common = COMBINED.split(" \"-\"").next().unwrap();
    for (log, note) in [
        (common.to_owned(), "agent_not_logged"),
        (format!(r#"{common} "-" "-" 1 "r@file" "http://10.0.0.1" 2ms"#), "agent_not_logged"),
        (format!(r#"{common} "-" "Amazon CloudFront""#), "agent_hidden_by_cdn"),
    ] {
        let report = report(&log);
        assert_eq!(
            [report.ai_requests(), report.human_page_views(), report.ai_referred_visits()],
            [None; 3],
            "{log}"
        );
        assert_eq!((report.requests(), note_codes(&report)), (1, vec![note]));
    }
    let report = report(format!(r#"{common} "GPTBot/1.2""#));
    assert_eq!((report.ai_requests(), report.ai_referred_visits()), (Some(1), None));
    assert_eq!(report.companies()[0].referred_visits(), None);
}

#[test]
fn the_fields_of_a_request_are_always_text() {
    let line = COMBINED.replace("/a?", r"/caf\xE9?");
    assert_eq!(Request::parse(&line).unwrap().target(), "/caf\u{fffd}?q=1");
}
