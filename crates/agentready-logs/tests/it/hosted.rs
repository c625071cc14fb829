//! The logs of CDNs, firewalls and platforms, and CSV exports.

use agentready_logs::LogOptions;

use crate::formats::{COMBINED, assert_reads};
use crate::{note_codes, read_in_pieces, report};

const AZURE: &str = r#"{"time":"2026-05-01T10:00:00.1234567Z","category":"FrontDoorAccessLog","properties":{"httpMethod":"GET","requestUri":"https://shop.test:443/a","userAgent":"GPTBot/1.2","clientIp":"192.0.2.1","httpStatusCode":"200","responseBytes":"5"}}"#;
const HEROKU: &str = r#"2026-05-01T10:00:00.12+00:00 heroku[router]: at=info method=GET path="/a?b=c d" host=shop.test fwd="192.0.2.1" status=200 bytes=5"#;

#[test]
fn their_formats_are_recognised() {
    for log in [
        AZURE,
        &format!("{{\"records\": [{AZURE}]}}\n{{\"records\":[]}}"),
        r#"{"reqTimeSec":"1777629600.120","cliIP":"192.0.2.1","reqMethod":"GET","reqPath":"a","queryStr":"-","statusCode":"200","bytes":"5","UA":"Mozilla%2F5.0+%28compatible%3B+GPTBot%2F1.2%29"}"#,
        "HIT|200|1777629600120|5|47|192.0.2.1|-|https://shop.test/a|UK|GPTBot/1.2|a1|US",
        r#"79a5 shop [01/May/2026:10:00:00 +0000] 192.0.2.1 - 3E57 WEBSITE.GET.OBJECT a "GET /a HTTP/1.1" 200 - 5 5 7 - "-" "GPTBot/1.2" - s9lz= - - - shop.test - - -"#,
        r#"time=2026-05-01T10:00:00Z method=GET path=/a status=200 bytes=5 ip=192.0.2.1 user_agent="Kit (GPTBot/1.2)""#,
        &format!("\"{COMBINED}\""),
        &format!("[\"shop.test\"] {COMBINED}"),
        &format!("[shop.test] \"{COMBINED}\""),
    ] {
        assert_reads(log, LogOptions::default());
    }
}

#[test]
fn a_csv_export_reads_alike_however_it_was_saved() {
    let clean = "Referer,Date/Time,Client IP,Path,Status,Bytes,User Agent\n,2026-05-01 10:00:00,192.0.2.1,/a,200,5,\"Kit (x, \"\"y\"\"; GPTBot/1.2)\"\n";
    for log in [
        clean.to_owned(),
        clean.replace(',', ";"),
        clean.replace(',', "\t"),
        clean.replace(",200,5,", ",200.0,5.0,"),
        clean.replace("Kit ", "Kit\n"),
        clean.to_uppercase().replace("/A,", "/a,"),
        clean.replace("2026-05-01", "01.05.2026").trim_end().to_owned(),
        format!("\u{feff}Export of May\r\n\r\n{},,,,,,\r\n", clean.replace('\n', "\r\n")),
        format!("@timestamp,@message\n2026-05-01 10:00:00,\"{}\"", COMBINED.replace('"', "\"\"")),
    ] {
        assert_reads(&log, LogOptions::default());
    }
    assert!(
        crate::read(clean.replace("2026-05-01", "5/1/2026")).unwrap_err().to_string().contains("two days")
    );
    let joined = read_in_pieces(clean.repeat(60).as_bytes(), 7, &LogOptions::default()).unwrap().report();
    assert_eq!((joined.ai_requests(), joined.lines().skipped()), (Some(60), 0));
}

#[test]
fn a_size_reads_as_any_spreadsheet_shows_it() {
    for size in
        ["27,285", "27.285", "27\u{202f}285", "27'285", "27,285.00", "27285,0", "27285.000", "2.7285E+04"]
    {
        let report = report(format!("path;status;bytes;user_agent\n/a;200;{size};GPTBot\n"));
        assert_eq!(report.bots()[0].bytes(), 27_285, "{size}");
    }
}

#[test]
fn a_second_line_about_one_request_does_not_count() {
    let line = |field: &str| format!("{{\"url\":\"/a\",\"status\":200,\"user_agent\":\"GPTBot\",{field}}}\n");
    for (name, own, other) in [
        ("WorkerSubrequest", "false", "true"),
        ("ParentRayID", r#""00""#, r#""8f3a""#),
        ("ClientRequestSource", r#""eyeball""#, r#""earlyHintsCache""#),
        ("fastly_is_edge", "true", "false"),
        ("fastly_is_edge", r#""1""#, r#""0""#),
        ("isReceivedFromClient", "true", "false"),
        ("logger", r#""http.log.access.log0""#, r#""http.log.error.log0""#),
        ("logger", r#""http.log.access""#, r#""http.handlers.reverse_proxy""#),
        ("category", r#""FrontDoorAccessLog""#, r#""FrontDoorWebApplicationFirewallLog""#),
    ] {
        let report =
            report([other, own, other, other].map(|value| line(&format!("\"{name}\":{value}"))).concat());
        assert_eq!((report.requests(), report.ai_requests()), (1, Some(1)), "{name}");
    }
}

#[test]
fn heroku_counts_its_router_or_its_application_but_not_both() {
    let chatter = "2026-05-01T10:00:00+00:00 app[web.1]: Rendered a view\n".repeat(3);
    let alone = report(format!("{chatter}{HEROKU}"));
    assert_eq!((alone.requests(), alone.ai_requests(), alone.daily()[0].date()), (1, None, "2026-05-01"));
    let both = report(format!("{HEROKU}\n{chatter}2026-05-01T10:00:00+00:00 app[web.1]: {COMBINED}\n"));
    assert_eq!((both.requests(), both.ai_requests()), (1, Some(1)));
    let after_a_long_start = report(format!(
        "{}{HEROKU}\n2026-05-01T10:00:00+00:00 app[web.1]: {COMBINED}\n",
        chatter.repeat(100)
    ));
    assert_eq!((after_a_long_start.requests(), after_a_long_start.ai_requests()), (1, Some(1)));
}

#[test]
fn a_firewall_shows_who_came_but_not_what_they_read() {
    let line = |action: &str| {
        let headers = r#"[{"name":"host","value":"shop.test"},{"value":"GPTBot/1.2","name":"User-Agent"}]"#;
        format!(
            r#"{{"timestamp":1777629600000,"action":"{action}","httpRequest":{{"headers":{headers},"uri":"/a","httpMethod":"GET"}}}}"#
        )
    };
    let report = report([line("ALLOW"), line("BLOCK")].join("\n"));
    assert_eq!(
        (report.ai_requests(), report.bots()[0].refused(), report.training_only().count()),
        (Some(2), 1, None)
    );
    assert_eq!(note_codes(&report), ["status_not_logged"]);
}

#[test]
fn an_empty_set_of_custom_headers_does_not_show_that_agents_are_logged() {
    assert_eq!(
        report(r#"{"ClientRequestURI":"/a","EdgeResponseStatus":200,"RequestHeaders":{}}"#).ai_requests(),
        None
    );
}
