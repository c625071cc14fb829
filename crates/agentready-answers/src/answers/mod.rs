//! The answers file: one JSON line for each answer.

mod answer;
mod copies;
mod encoding;
mod file;

use std::collections::{HashMap, HashSet};

use serde_json::Value;

pub use self::answer::Answer;
#[cfg(feature = "client")]
pub(crate) use self::answer::Asked;
use self::answer::invalid;
use self::encoding::{decode, without_lone_surrogates};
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
    /// The fingerprints of the answers that cannot recur by chance.
    distinct: HashSet<u64>,
    torn_line: Option<usize>,
    is_array: bool,
}

type Topic = (Option<String>, String, String);

impl Answers {
    /// Reads JSON lines, or one JSON array, in any common text encoding.
    ///
    /// A line replaces an earlier failure with the same run, provider, question and sample. A copy of an
    /// earlier line counts once, and so does a file that was joined to its own backup. A last line that was
    /// cut short is left out. Any other fault is an error that names its line.
    pub fn parse(bytes: &[u8]) -> Result<Self, Error> {
        Self::from_text(&decode(bytes)?.0)
    }

    /// The answers of several files, each given with its name. An answer that is in two counts once.
    ///
    /// Answers without a run take their file's name as one. They may repeat another file's by chance, so they
    /// are copies only when they have the same time, when one file holds all of the other, or when one starts
    /// with the answers that end the other.
    pub fn join(files: Vec<(String, Self)>) -> Self {
        let mut kept = copies::without_copied_files(files);
        copies::trim_overlaps(&mut kept);
        let (has_several, mut timed, mut all) = (kept.len() > 1, HashSet::new(), Vec::new());
        for (name, file) in kept {
            // The name would tell two copies apart, so they are found before it is given.
            let is_new = |answer: &Answer| answer.answered_at.is_none() || timed.insert(answer.fingerprint());
            let needs_name = |answer: &Answer| has_several && answer.run().is_none();
            let answers = file.list.into_iter().filter(is_new);
            all.extend(
                answers.map(|answer| if needs_name(&answer) { answer.with_run(&name) } else { answer }),
            );
        }
        // A backup may hold a failure that the other file has since answered.
        let calls = |answer: &Answer| (answer.topic(), answer.sample, answer.asked.clone());
        let answered: HashSet<_> = all.iter().filter(|answer| answer.is_ok()).map(calls).collect();
        all.into_iter().filter(|answer| answer.is_ok() || !answered.contains(&calls(answer))).collect()
    }

    fn from_text(file: &str) -> Result<Self, Error> {
        let (mut text, mut last) = (String::with_capacity(file.len()), None);
        for (index, line) in file.lines().flat_map(|line| line.split('\r')).enumerate() {
            // A power cut can leave zeros at the end of a file, and joining files leaves their marks inside.
            let line = line.trim_matches(|c: char| {
                c.is_whitespace() || matches!(c, '\0' | '\u{1a}' | '\u{feff}' | '\u{fffd}')
            });
            if !line.is_empty() {
                last = Some((text.len(), index + 1));
            }
            text.extend([&*without_lone_surrogates(line), "\n"]);
        }
        let (mut list, mut is_array) = (Vec::new(), false);
        let text = text.trim_end();
        let mut values = serde_json::Deserializer::from_str(text).into_iter::<Value>();
        let torn_line = loop {
            let start = text.len() - text[values.byte_offset()..].trim_start().len();
            let at_line = |error: Error| {
                let line = 1 + text[..start].matches('\n').count();
                Error::new(error.kind(), format!("line {line}: {error}"))
            };
            match (values.next(), last) {
                (None, _) => break None,
                (Some(Ok(value)), _) => {
                    is_array |= value.is_array();
                    list.extend(answers_in(value).map_err(at_line)?);
                }
                (Some(Err(error)), Some((last_start, line)))
                    if error.is_eof() && start == last_start && text[start..].starts_with('{') =>
                {
                    break Some(line);
                }
                (Some(Err(error)), _) => {
                    return Err(at_line(invalid(format!("not a JSON answer ({error})"))));
                }
            }
        };
        let copied = copies::leading_copy(&list);
        Ok(Self { torn_line, is_array, ..list.into_iter().skip(copied).collect() })
    }

    /// The answers, in the order of the file.
    pub fn as_slice(&self) -> &[Answer] {
        &self.list
    }

    /// The answers, in the order of the file.
    pub fn into_vec(self) -> Vec<Answer> {
        self.list
    }

    /// The number of the last line, when it was cut short and so left out.
    pub fn torn_line(&self) -> Option<usize> {
        self.torn_line
    }

    /// Drops a copy. Numbers a line that has no sample, so that a resumed run can tell which calls are done.
    fn push(&mut self, mut answer: Answer) {
        let topic = answer.topic();
        // Equal lines without a number or a time may be two samples. A failure may be met again on a retry.
        let is_distinct = answer.answered_at.is_some() || answer.sample.is_some() && answer.is_ok();
        if is_distinct && !self.distinct.insert(answer.fingerprint()) {
            return;
        }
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

/// The answer of a line, or those of an array.
fn answers_in(value: Value) -> Result<Vec<Answer>, Error> {
    let Value::Array(items) = value else { return Ok(vec![Answer::from_json(value)?]) };
    let read = |(item, number)| {
        Answer::from_json(item).map_err(|error| Error::new(error.kind(), format!("item {number}: {error}")))
    };
    items.into_iter().zip(1_u64..).map(read).collect()
}

/// As in a file, an answer replaces an earlier failure of the same call.
impl FromIterator<Answer> for Answers {
    fn from_iter<I: IntoIterator<Item = Answer>>(answers: I) -> Self {
        let mut all = Self::default();
        answers.into_iter().for_each(|answer| all.push(answer));
        all
    }
}
