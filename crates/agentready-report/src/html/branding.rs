//! A title and a logo of the sender's own, for a report that goes to a client.

use base64::prelude::{BASE64_STANDARD, Engine};

/// What the head of an HTML report shows beside its subject.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Branding {
    pub(super) title: Option<String>,
    /// A `data:` address.
    pub(super) logo: Option<String>,
}

/// Why a picture cannot be a logo.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum LogoError {
    /// It is over [`Branding::MAX_LOGO_BYTES`].
    #[error("the logo is larger than the limit of {} MiB", Branding::MAX_LOGO_BYTES >> 20)]
    TooLarge,
    /// It is in no format that every browser shows.
    #[error("the logo is not a PNG, JPEG, GIF, WebP or SVG picture")]
    UnknownFormat,
}

impl Branding {
    /// The largest logo, which every report carries inside it.
    pub const MAX_LOGO_BYTES: usize = 4 << 20;

    /// Sets the headline. The report's subject, such as the site's name, moves to the line above it.
    #[must_use]
    pub fn with_title(self, title: &str) -> Self {
        Self { title: Some(title.trim().to_owned()).filter(|title| !title.is_empty()), ..self }
    }

    /// Embeds a PNG, JPEG, GIF, WebP or SVG picture. A script in an SVG does not run.
    pub fn with_logo(self, picture: &[u8]) -> Result<Self, LogoError> {
        if picture.len() > Self::MAX_LOGO_BYTES {
            return Err(LogoError::TooLarge);
        }
        let subtype = match picture {
            [0x89, b'P', b'N', b'G', ..] => "png",
            [0xff, 0xd8, 0xff, ..] => "jpeg",
            [b'G', b'I', b'F', b'8', ..] => "gif",
            [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => "webp",
            _ if is_svg(&String::from_utf8_lossy(picture)) => "svg+xml",
            _ => return Err(LogoError::UnknownFormat),
        };
        Ok(Self {
            logo: Some(format!("data:image/{subtype};base64,{}", BASE64_STANDARD.encode(picture))),
            ..self
        })
    }
}

/// A browser shows an SVG as a picture only when it names its namespace. A web page may hold one too.
fn is_svg(text: &str) -> bool {
    let is_document = text.split_once("<svg").is_some_and(|(prologue, _)| !prologue.contains("<html"));
    is_document && text.contains("http://www.w3.org/2000/svg")
}
