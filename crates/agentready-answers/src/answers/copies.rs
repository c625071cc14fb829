//! Finds copies of whole files, whose lines need not say which call they answer.

use std::collections::HashSet;

use super::{Answer, Answers};

/// Less text than this may come twice by chance, as when each answer is one name.
const LEAST_COPIED_BYTES: usize = 200;

/// Leaves out each file of which another holds every answer.
pub(super) fn without_copied_files(files: Vec<(String, Answers)>) -> Vec<(String, Answers)> {
    let prints: Vec<HashSet<u64>> =
        files.iter().map(|(_, file)| file.list.iter().map(Answer::fingerprint).collect()).collect();
    let is_copy = |own: usize| {
        let is_fuller = |other: usize| prints[other].len() > prints[own].len() || other < own;
        (0..prints.len()).any(|other| is_fuller(other) && prints[own].is_subset(&prints[other]))
    };
    files.into_iter().enumerate().filter(|(index, _)| !is_copy(*index)).map(|(_, file)| file).collect()
}

/// How many lines at the start of a file follow again at once, as when a backup was put in front of it.
pub(super) fn leading_copy(lines: &[Answer]) -> usize {
    let prints: Vec<u64> = lines.iter().map(Answer::fingerprint).collect();
    let mut start = 0;
    while let Some(length) = repeated_start(&lines[start..], &prints[start..]) {
        start += length;
    }
    start
}

/// A run of one answer is no copy: a model may give the same one for each sample of a question.
fn repeated_start(lines: &[Answer], prints: &[u64]) -> Option<usize> {
    let first = prints.first()?;
    let first_other = prints.iter().position(|print| print != first)?;
    // The first test spares the second on a long run of one answer.
    let repeats_at =
        |&n: &usize| prints[first_other] == prints[n + first_other] && prints[..n] == prints[n..2 * n];
    let length = (first_other + 1..=prints.len() / 2).find(repeats_at)?;
    let bytes: usize = lines[..length].iter().map(|line| line.text().len()).sum();
    (bytes >= LEAST_COPIED_BYTES).then_some(length)
}
