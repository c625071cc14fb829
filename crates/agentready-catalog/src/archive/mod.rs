//! Takes the responses out of web archives.
//!
//! This module tells the formats apart. `stream` turns a plain or gzip file into bytes, `warc` and `har` turn
//! those into [`Capture`]s, and `payload` undoes what HTTP did to a body.

mod capture;
mod har;
mod payload;
mod stream;
mod warc;
mod window;

use std::io::{Read, Seek};

use zip::ZipArchive;

pub(crate) use capture::Body;
pub use capture::{Capture, Damage};

use crate::{Error, ErrorKind};
use stream::Stream;

/// Where a reader puts what it finds.
type Sink<'a> = &'a mut dyn FnMut(Result<Capture, Damage>);

/// Calls `each` with every answer to a GET in a WARC, WACZ or HAR file, and with every damaged record.
///
/// The content decides the format, and a WARC or HAR may be gzip. Memory does not grow with the file. Only a
/// ZIP is sought in, so the others may come through a pipe. Fails when the source cannot be read or is no
/// archive.
///
/// ```
/// use std::io::Cursor;
///
/// let warc = "WARC/1.1\r\nWARC-Type: response\r\nWARC-Target-URI: https://shop.example/mug\r\n\
///     Content-Length: 31\r\n\r\nHTTP/1.1 200 OK\r\n\r\n<h1>Mug</h1>\r\n\r\n";
/// let mut captures = Vec::new();
/// agentready_catalog::read_archive(Cursor::new(warc), |record| match record {
///     Ok(capture) => captures.push(capture),
///     Err(damage) => eprintln!("{damage}"),
/// })?;
///
/// let mug = captures.remove(0);
/// assert_eq!(mug.url(), "https://shop.example/mug");
/// assert_eq!(mug.into_response()?.body(), b"<h1>Mug</h1>");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn read_archive(
    mut source: impl Read + Seek,
    mut each: impl FnMut(Result<Capture, Damage>),
) -> Result<(), Error> {
    let mut magic = Vec::new();
    source.by_ref().take(4).read_to_end(&mut magic)?;
    match magic[..] {
        [b'P', b'K', 3 | 5, 4 | 6] => read_zip(source, &mut each),
        [0x28, 0xb5, 0x2f, 0xfd] | [0x5d, 0x2a, 0x4d, 0x18] => {
            Err(not_an_archive("it is packed with zstd; unpack it first"))
        }
        [] => Err(not_an_archive("it is empty")),
        _ => read_stream(&mut magic.chain(source), &mut each),
    }
}

fn read_stream(source: &mut dyn Read, sink: Sink) -> Result<(), Error> {
    let mut stream = Stream::new(source);
    // A byte-order mark, and the zero bytes of UTF-16, stand before the first sign.
    match stream.peek(1024)?.iter().find(|byte| byte.is_ascii_graphic()) {
        Some(b'{') => har::read(stream, &mut |entry| sink(entry.map(|(capture, _)| capture))),
        _ => warc::read(stream, sink),
    }
}

/// A WACZ holds WARC files. Playwright's ZIP holds a HAR, with each body in a file of its own.
fn read_zip(source: impl Read + Seek, sink: Sink) -> Result<(), Error> {
    let unreadable = |cause| not_an_archive(&format!("the ZIP cannot be opened ({cause})"));
    let mut zip = ZipArchive::new(source).map_err(unreadable)?;
    let is_archive = |name: &String| {
        let name = name.to_ascii_lowercase();
        !name.starts_with("__macosx/") && [".warc", ".warc.gz", ".har"].iter().any(|end| name.ends_with(end))
    };
    let names: Vec<String> = zip.file_names().flatten().map(String::from).filter(is_archive).collect();
    if names.is_empty() {
        return Err(not_an_archive("the ZIP holds no .warc or .har file"));
    }
    for name in names {
        let mut sink = |record: Result<Capture, Damage>| sink(record.map_err(|damage| damage.inside(&name)));
        let mut attached = Vec::new();
        let read = zip.by_name(&name).map_err(unreadable).and_then(|mut file| {
            if !name.to_ascii_lowercase().ends_with(".har") {
                return read_stream(&mut file, &mut sink);
            }
            har::read(file, &mut |entry| match entry {
                Ok((capture, Some(file))) => attached.push((capture, file)),
                entry => sink(entry.map(|(capture, _)| capture)),
            })
        });
        if let Err(cause) = read {
            sink(Err(Damage::new(1, None, cause.to_string())));
        }
        for (capture, file) in attached {
            let body =
                zip.by_name(&file).ok().map(payload::read_bounded).filter(|(body, _)| !body.is_empty());
            sink(Ok(match body {
                Some((body, is_whole)) => har::with_attachment(capture, body, is_whole),
                None => capture,
            }));
        }
    }
    Ok(())
}

fn not_an_archive(cause: &str) -> Error {
    Error::new(ErrorKind::InvalidArchive, format!("not a WARC, WACZ or HAR file: {cause}"))
}
