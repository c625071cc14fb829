//! The answers file: one JSON line for each answer.

mod answer;
mod encoding;
mod file;

use std::collections::HashMap;

use serde_json::Value;

pub use self::answer::Answer;
use self::answer::invalid;
use self::encoding::{Encoding, without_lone_surrogates};
pub use self::file::AnswersFile;
use crate::Error;

/// The contents of an answers file.
///
/// ```
/// use agentready_answers::Answers;
///
/// let file = br#"{"provider": "openai", "question": "Q", "status": "ok", "text": "A", "citations": []}
/// {"provider": "gemini", "ques"#;
/// let answers = Answers::parse(file)?;
/// assert_eq!((answers.as_slice().len(), answers.torn_line()), (1, Some(2)));
/// assert_eq!(answers.clone().into_vec()[0].text(), "A");
///
/// // Answers kept elsewhere, say in a database, are collected in the order of their arrival.
/// let stored: Answers = answers.into_vec().into_iter().collect();
/// assert_eq!(stored.as_slice().len(), 1);
/// # Ok::<(), agentready_answers::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Answers {
    list: Vec<Answer>,
    /// How many answers each run, provider and question has.
    counts: HashMap<Topic, u32>,
    /// Where each failure that no later line has replaced stands in `list`.
    failures: HashMap<(Topic, u32), usize>,
    torn: Option<Torn>,
    is_array: bool,
}

type Topic = (Option<String>, String, String);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Torn {
    line: usize,
    offset: usize,
}

impl Answers {
    /// Reads JSON lines, or one JSON array, in UTF-8, UTF-16 or Windows-1252.
    ///
    /// A line replaces an earlier failure with the same run, provider, question and sample. A last line
    /// that was cut short is left out. Any other fault is an error that names its line.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        let (mut text, mut last) = (String::with_capacity(bytes.len()), None);
        for (index, (offset, line)) in Encoding::of(bytes).lines(bytes).enumerate() {
            // A power cut can leave zeros at the end of a file.
            let line =
                line.trim_matches(|c: char| c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{fffd}'));
            if !line.is_empty() {
                last = Some((text.len(), Torn { line: index + 1, offset }));
            }
            text.extend([&*without_lone_surrogates(line), "\n"]);
        }
        let mut answers = Self::default();
        let text = text.trim_end();
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
        loop {
            let start = text.len() - text[values.byte_offset()..].trim_start().len();
            let at_line = |error: Error| {
                let line = 1 + text[..start].matches('\n').count();
                Error::new(error.kind(), format!("line {line}: {error}"))
            };
            match (values.next(), last) {
                (None, _) => return Ok(answers),
                (Some(Ok(value)), _) => answers.push_json(value).map_err(at_line)?,
                (Some(Err(error)), Some((last_start, torn)))
                    if error.is_eof() && start == last_start && text[start..].starts_with('{') =>
                {
                    return Ok(Self { torn: Some(torn), ..answers });
                }
                (Some(Err(error)), _) => {
                    return Err(at_line(invalid(format!("not a JSON answer ({error})"))));
                }
            }
        }
    }

    /// The answers, in the order of the file.
    pub fn as_slice(&self) -> &[Answer] {
        &self.list
    }

    /// The answers, to be joined with those of other files.
    pub fn into_vec(self) -> Vec<Answer> {
        self.list
    }

    /// The number of the last line, when it was cut short and so left out.
    pub fn torn_line(&self) -> Option<usize> {
        self.torn.map(|torn| torn.line)
    }

    fn push_json(&mut self, value: Value) -> Result<(), Error> {
        let Value::Array(values) = value else {
            return Answer::from_json(value).map(|answer| self.push(answer));
        };
        self.is_array = true;
        for (index, value) in values.into_iter().enumerate() {
            let in_item = |error: Error| Error::new(error.kind(), format!("item {}: {error}", index + 1));
            self.push(Answer::from_json(value).map_err(in_item)?);
        }
        Ok(())
    }

    /// Numbers a line that has no sample, so that a resumed run can tell which calls are done.
    fn push(&mut self, mut answer: Answer) {
        let topic =
            (answer.run().map(str::to_owned), answer.provider().to_owned(), answer.question().to_owned());
        let replaced = answer.sample.and_then(|sample| self.failures.remove(&(topic.clone(), sample)));
        let count = self.counts.entry(topic.clone()).or_default();
        *count = count.saturating_add(u32::from(replaced.is_none()));
        let sample = *answer.sample.get_or_insert(*count);
        if !answer.is_ok() {
            self.failures.insert((topic, sample), replaced.unwrap_or(self.list.len()));
        }
        match replaced.and_then(|index| self.list.get_mut(index)) {
            Some(failure) => *failure = answer,
            None => self.list.push(answer),
        }
    }
}

/// As in a file, an answer replaces an earlier failure of the same call.
impl FromIterator<Answer> for Answers {
    fn from_iter<I: IntoIterator<Item = Answer>>(answers: I) -> Self {
        let mut all = Self::default();
        answers.into_iter().for_each(|answer| all.push(answer));
        all
    }
}
