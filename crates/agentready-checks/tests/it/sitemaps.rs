//! Sitemaps as sites really serve them.

use std::io::Write;

use agentready_checks::{ErrorKind, Sitemap};
use testkit::{data_path, read_json_lines};

const MUG: &str = "https://shop.example/mug";

fn urlset(location: &str) -> String {
    format!(
        r#"<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9"><url><loc>{location}</loc></url></urlset>"#
    )
}

fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn faults_reported_in_other_readers_are_absent() {
    let image = "<image:image><image:loc>https://shop.example/mug.jpg</image:loc></image:image></url>";
    for file in [
        format!("\n\n<?xml version=\"1.0\"?>{}", urlset(MUG)).into_bytes(),
        urlset(&format!("<![CDATA[{MUG}]]>")).into_bytes(),
        urlset(&format!("\n  {MUG}\n")).into_bytes(),
        urlset(MUG).replace("</url>", image).into_bytes(),
        [gzip(urlset(MUG)), b"<!-- cached -->".to_vec()].concat(),
        gzip(format!("{MUG}\n")),
        format!("\u{feff}{}", urlset(MUG)).encode_utf16().flat_map(u16::to_le_bytes).collect(),
        format!("\u{feff}\r\n{MUG}\r\n").into_bytes(),
        format!("<rss><channel><link>x</link><item><link>{MUG}</link></item></channel></rss>").into_bytes(),
        format!(r#"<feed><entry><link rel="edit" href="x"/><link href="{MUG}"/></entry></feed>"#)
            .into_bytes(),
    ] {
        let sitemap = Sitemap::parse(&file).unwrap();
        assert!(sitemap.urls() == [MUG] && sitemap.is_complete(), "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn ampersands_are_read_escaped_or_not() {
    assert_eq!(Sitemap::parse(urlset("/a?b=1&amp;c=2&d=&#51;")).unwrap().urls(), ["/a?b=1&c=2&d=3"]);
}

#[test]
fn a_file_past_a_limit_is_incomplete_and_keeps_its_start() {
    let open = urlset(MUG).replace("</urlset>", "");
    let bomb = [gzip(&open), gzip(vec![b' '; 1 << 20]).repeat(80)].concat();
    for file in [
        open.clone().into_bytes(),
        (open + &"<a>".repeat(200_000)).into_bytes(),
        format!("{MUG}\n").repeat(50_001).into_bytes(),
        bomb,
    ] {
        let sitemap = Sitemap::parse(file).unwrap();
        assert!(!sitemap.is_complete() && sitemap.urls()[0] == MUG);
    }
}

#[test]
fn other_files_are_refused() {
    for file in ["", "Not found", "<!doctype html><html><a href=x>", r#"{"url": "https://shop.example/"}"#] {
        assert_eq!(Sitemap::parse(file).unwrap_err().kind(), ErrorKind::InvalidSitemap, "{file}");
    }
}

#[test]
#[ignore = "needs the test data"]
fn real_files_give_the_addresses_that_an_xml_parser_counts() {
    for row in read_json_lines(&data_path("sitemaps/index.jsonl")) {
        let name = row["file"].as_str().unwrap();
        let sitemap = Sitemap::parse(std::fs::read(data_path("sitemaps").join(name)).unwrap());
        if let Some(count) = row["loc_count"].as_u64().filter(|&count| count > 0) {
            let sitemap = sitemap.unwrap();
            assert_eq!(
                (sitemap.urls().len() as u64, sitemap.is_index()),
                (count, row["root"] == "sitemapindex"),
                "{name}"
            );
        } else if row["loc_count"].is_null() && !name.contains("error") {
            assert!(sitemap.is_ok_and(|sitemap| !sitemap.urls().is_empty()), "{name}");
        }
    }
}
