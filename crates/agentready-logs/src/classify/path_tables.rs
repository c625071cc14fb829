//! The parts of a path that show that it is no page.

use self::Place::{Anywhere, First};
use super::PathKind::{self, Api, Asset};

/// Where in a path a segment must stand.
pub enum Place {
    Anywhere,
    First,
}

pub const SEGMENTS: &[(&str, Place, PathKind)] = &[
    ("api", Anywhere, Api),
    ("_api", Anywhere, Api),
    ("graphql", Anywhere, Api),
    ("wp-json", Anywhere, Api),
    ("ajax", Anywhere, Api),
    ("_ajax", Anywhere, Api),
    ("jsonapi", Anywhere, Api),
    ("store-api", Anywhere, Api),
    ("trpc", Anywhere, Api),
    ("odata", Anywhere, Api),
    ("xmlrpc.php", Anywhere, Api),
    ("admin-ajax.php", Anywhere, Api),
    ("ajax.php", Anywhere, Api),
    ("api.php", Anywhere, Api),
    ("wp-cron.php", Anywhere, Api),
    ("socket.io", Anywhere, Api),
    ("rest", First, Api),
    ("rpc", First, Api),
    ("jsonrpc", First, Api),
    ("gql", First, Api),
    ("cdn-cgi", First, Api),
    ("_vercel", First, Api),
    (".well-known", Anywhere, Asset),
    ("_next", Anywhere, Asset),
    ("_nuxt", Anywhere, Asset),
    ("_astro", Anywhere, Asset),
];

#[rustfmt::skip]
pub fn is_asset_extension(extension: &[u8]) -> bool {
    matches!(extension,
        // Scripts and styles
        b"js" | b"mjs" | b"cjs" | b"map" | b"wasm" | b"css" | b"scss" | b"less" | b"swf" | b"axd"
        // Images
        | b"png" | b"jpg" | b"jpeg" | b"gif" | b"webp" | b"avif" | b"svg" | b"svgz" | b"ico" | b"bmp" | b"tif" | b"tiff"
        | b"heic" | b"jxl" | b"jfif" | b"apng" | b"cur"
        // Fonts
        | b"woff" | b"woff2" | b"ttf" | b"otf" | b"eot"
        // Media
        | b"mp4" | b"m4v" | b"m4a" | b"m4s" | b"webm" | b"mov" | b"avi" | b"mkv" | b"flv" | b"wmv" | b"mpg" | b"mpeg" | b"mp3"
        | b"ogg" | b"ogv" | b"oga" | b"opus" | b"wav" | b"flac" | b"aac" | b"m3u8" | b"mpd" | b"ts" | b"vtt" | b"glb" | b"usdz"
        // Archives and installers
        | b"zip" | b"gz" | b"tgz" | b"tar" | b"bz2" | b"xz" | b"zst" | b"br" | b"7z" | b"rar" | b"jar" | b"exe" | b"msi"
        | b"dmg" | b"apk" | b"deb" | b"rpm" | b"iso" | b"bin"
        // Data, downloads and site files
        | b"json" | b"jsonld" | b"jsonl" | b"xml" | b"xsl" | b"txt" | b"csv" | b"tsv" | b"yaml" | b"yml" | b"rss" | b"atom"
        | b"rdf" | b"ics" | b"webmanifest" | b"sql" | b"env" | b"pdf" | b"doc" | b"docx" | b"xls" | b"xlsx" | b"ppt" | b"pptx"
    )
}
