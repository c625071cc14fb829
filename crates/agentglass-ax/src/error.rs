use serde::de::DeserializeOwned;

/// Why input was refused. The message names the field.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    message: String,
}

/// The cause of an [`Error`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ErrorKind {
    /// Two findings have the same id.
    RepeatedFinding,
    /// Text is not `sha256:` and 64 hexadecimal digits.
    MalformedAddress,
    /// Input is not JSON or base64, or a field is missing or holds a value that it cannot have.
    InvalidInput,
    /// A record was written by a later release.
    UnsupportedVersion,
}

impl Error {
    pub(crate) fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into() }
    }

    pub(crate) fn invalid(message: impl ToString) -> Self {
        Self::new(ErrorKind::InvalidInput, message.to_string())
    }

    /// The cause, for a program to act on.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }
}

/// Reads a JSON object so that an error names the field and the line.
pub(crate) fn parse_object<T: DeserializeOwned>(json: &[u8]) -> Result<T, Error> {
    let (json, ..) = encoding_rs::UTF_8.decode(json);
    // serde would fill a struct from an array, by position.
    match json.trim_start().chars().next() {
        Some('{') => {}
        Some(_) => return Err(Error::invalid("expected a JSON object, which starts with `{`")),
        None => return Err(Error::invalid("it is empty, but should hold a JSON object")),
    }
    let mut deserializer = serde_json::Deserializer::from_str(&json);
    let value = serde_path_to_error::deserialize(&mut deserializer).map_err(Error::invalid)?;
    deserializer.end().map_err(Error::invalid)?;
    Ok(value)
}

/// The start of outside text, quoted for a message.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(80).collect();
    format!("{start:?}{}", if start.len() < text.len() { "…" } else { "" })
}
