//! Pages, assets and API calls, told apart by the path alone.

use serde::Serialize;

/// What a request asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PathKind {
    /// Something that a person reads.
    Page,
    /// A script, style, image, font, media, archive or data file, or a site file such as robots.txt or a feed.
    Asset,
    /// An API or ajax endpoint.
    Api,
    /// No path at all, as in `OPTIONS *`.
    Other,
}

impl PathKind {
    /// Judges a path, with or without its query.
    ///
    /// ```
    /// use agentready_logs::PathKind;
    ///
    /// assert_eq!(PathKind::of("/tea/sencha?image=a.png"), PathKind::Page);
    /// assert_eq!(PathKind::of("/sitemap.xml"), PathKind::Asset);
    /// assert_eq!(PathKind::of("/wp-json/wc/store/cart"), PathKind::Api);
    /// ```
    pub fn of(target: &str) -> Self {
        Self::of_bytes(&crate::Request::new("GET", target).target)
    }

    #[inline]
    pub(crate) fn of_bytes(target: &[u8]) -> Self {
        let Some(path) = page_path(target).strip_prefix(b"/") else { return Self::Other };
        let mut kind = Self::Page;
        let (mut last, mut start) = (&path[..0], 0);
        for end in memchr::memchr_iter(b'/', path).chain([path.len()]) {
            let segment = &path[start..end];
            match segment_kind(segment, start == 0) {
                Self::Api => return Self::Api,
                Self::Asset => kind = Self::Asset,
                _ => {}
            }
            last = if segment.is_empty() { last } else { segment };
            start = end + 1;
        }
        // A folder such as /tags/node.js/ is no file.
        if is_feed(last) || (!path.ends_with(b"/") && has_asset_extension(last)) { Self::Asset } else { kind }
    }

    pub(super) fn reason(self) -> &'static str {
        match self {
            Self::Page => "the path is a page",
            Self::Asset => "the path is an asset or a site file",
            Self::Api => "the path is an API endpoint",
            Self::Other => "the request has no path",
        }
    }
}

/// The path without its query, its fragment or a Java session id.
#[inline]
pub fn page_path(target: &[u8]) -> &[u8] {
    let is_session =
        |at: usize| target.get(at..at + 11).is_some_and(|name| name.eq_ignore_ascii_case(b";jsessionid"));
    let end = memchr::memchr3_iter(b'?', b'#', b';', target).find(|&at| target[at] != b';' || is_session(at));
    &target[..end.unwrap_or(target.len())]
}

/// Runs `judge` on the word in lower case. A word too long to be in any table is judged as empty.
#[inline]
fn lowered<T>(word: &[u8], judge: impl FnOnce(&[u8]) -> T) -> T {
    let mut buffer = [0; 16];
    match buffer.get_mut(..word.len()) {
        Some(_) if !word.iter().any(u8::is_ascii_uppercase) => judge(word),
        Some(lower) => {
            lower.copy_from_slice(word);
            lower.make_ascii_lowercase();
            judge(lower)
        }
        None => judge(&[]),
    }
}

#[inline]
fn segment_kind(segment: &[u8], is_first: bool) -> PathKind {
    lowered(segment, |segment| match segment {
        b"api" | b"_api" | b"graphql" | b"wp-json" | b"ajax" | b"_ajax" | b"jsonapi" | b"store-api"
        | b"trpc" | b"odata" | b"xmlrpc.php" | b"admin-ajax.php" | b"ajax.php" | b"api.php"
        | b"wp-cron.php" | b"socket.io" => PathKind::Api,
        b"rest" | b"rpc" | b"jsonrpc" | b"gql" | b"cdn-cgi" | b"_vercel" if is_first => PathKind::Api,
        b".well-known" | b"_next" | b"_nuxt" | b"_astro" => PathKind::Asset,
        _ => PathKind::Page,
    })
}

#[inline]
fn is_feed(name: &[u8]) -> bool {
    name.len() <= 4 && lowered(name, |name| matches!(name, b"feed" | b"rss" | b"rss2" | b"atom"))
}

#[inline]
fn has_asset_extension(name: &[u8]) -> bool {
    let tail = &name[name.len().saturating_sub(12)..];
    let Some(dot) = tail.iter().rposition(|&byte| byte == b'.') else { return false };
    lowered(&tail[dot + 1..], is_asset_extension)
}

#[rustfmt::skip]
fn is_asset_extension(extension: &[u8]) -> bool {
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
