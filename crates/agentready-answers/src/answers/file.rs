//! Appends answers to a file, so that a run that is killed loses none.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use encoding_rs::Encoding;

use super::answer::invalid;
use super::encoding::{decode, encode};
use super::{Answer, Answers};
use crate::{Error, ErrorKind};

const MAX_FILE_BYTES: u64 = 1 << 30;

/// An answers file that is open for appending, and locked so that two runs cannot pay for the same calls.
///
/// ```
/// use agentready_answers::{Answer, AnswersFile};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("answers.jsonl");
/// AnswersFile::open(&path)?.append(Answer::new("openai", "Where to buy tea?", "At Fernwood."))?;
/// assert_eq!(AnswersFile::open(&path)?.answers().as_slice().len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct AnswersFile {
    path: PathBuf,
    file: File,
    encoding: &'static Encoding,
    answers: Answers,
    /// The length to cut the file back to before the next line, when it ends in a torn one.
    torn_at: Option<u64>,
    ends_in_newline: bool,
}

impl AnswersFile {
    /// Opens or creates the file and reads what it holds. Nothing in it changes until the first append.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let failed = |error: io::Error| io_error(path, error);
        let file =
            File::options().read(true).write(true).create(true).truncate(false).open(path).map_err(failed)?;
        // A file system without locks is no reason to refuse the run.
        if let Err(TryLockError::WouldBlock) = file.try_lock() {
            return Err(io_error(path, "another run is writing to it"));
        }
        let size = file.metadata().map_err(failed)?;
        if !size.is_file() || size.len() > MAX_FILE_BYTES {
            return Err(io_error(path, "it must be a regular file of at most 1 GiB"));
        }
        let mut bytes = Vec::new();
        (&file).read_to_end(&mut bytes).map_err(failed)?;
        let in_file = |error: Error| Error::new(error.kind(), format!("{}: {error}", path.display()));
        let (text, encoding) = decode(&bytes).map_err(in_file)?;
        let answers = Answers::from_text(&text).map_err(in_file)?;
        if answers.is_array {
            return Err(invalid(format!("{} is a JSON array, and a run appends JSON lines", path.display())));
        }
        let newline = encode("\n", encoding);
        // In UTF-16 even half a character would shift all that follows.
        let whole = bytes.len() - bytes.len() % newline.len();
        let kept = answers.torn_line.map_or(whole, |line| start_of_line(&bytes, line, encoding));
        let torn_at = (kept < bytes.len()).then_some(kept as u64);
        let ends_in_newline = kept == 0 || bytes[..kept].ends_with(&newline);
        Ok(Self { path: path.to_owned(), file, encoding, answers, torn_at, ends_in_newline })
    }

    /// Everything in the file, with what has been appended.
    pub fn answers(&self) -> &Answers {
        &self.answers
    }

    /// Adds one line in place of a torn one, and returns once it is on disk.
    pub fn append(&mut self, answer: Answer) -> Result<(), Error> {
        self.write(&answer).map_err(|error| io_error(&self.path, error))?;
        self.answers.torn_line = None;
        self.answers.push(answer);
        Ok(())
    }

    fn write(&mut self, answer: &Answer) -> io::Result<()> {
        if let Some(length) = self.torn_at {
            self.file.set_len(length)?;
        }
        let start = self.file.seek(SeekFrom::End(0))?;
        // Should this write fail half way, the next one starts over here.
        self.torn_at = Some(start);
        let line =
            format!("{}{}\n", if self.ends_in_newline { "" } else { "\n" }, serde_json::to_string(answer)?);
        self.file.write_all(&encode(&line, self.encoding))?;
        self.file.sync_data()?;
        (self.torn_at, self.ends_in_newline) = (None, true);
        Ok(())
    }
}

/// The offset at which a line starts, counting lines from 1.
fn start_of_line(bytes: &[u8], line: usize, encoding: &'static Encoding) -> usize {
    let (newline, carriage_return) = (encode("\n", encoding), encode("\r", encoding));
    let width = newline.len();
    let ends_line = |&at: &usize| {
        let (before, after) = bytes.split_at(at);
        before.ends_with(&newline) || (before.ends_with(&carriage_return) && !after.starts_with(&newline))
    };
    let later_starts = (width..=bytes.len()).step_by(width).filter(ends_line);
    later_starts.take(line - 1).last().unwrap_or(0)
}

fn io_error(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::Io, format!("cannot write {}: {cause}", path.display()))
}
