//! Finds copies of files and of their parts, whose lines need not say which call they answer.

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

/// Drops the lines at the start of a file with which another file ends, as when two exports overlap.
pub(super) fn trim_overlaps(files: &mut [(String, Answers)]) {
    let prints: Vec<Vec<u64>> = files
        .iter()
        .map(|(_, file)| file.list.iter().map(Answer::unnumbered_fingerprint).collect())
        .collect();
    for (index, (_, file)) in files.iter_mut().enumerate() {
        let others = prints.iter().enumerate().filter(|(other, _)| *other != index);
        let length = others.filter_map(|(_, other)| overlap(other, &prints[index])).max().unwrap_or(0);
        if is_long(&file.list[..length]) {
            file.list.drain(..length);
        }
    }
}

/// The most lines that end `earlier` and start `later`, if they are not all alike and not all of either.
fn overlap(earlier: &[u64], later: &[u64]) -> Option<usize> {
    let first_other = first_other(later)?;
    let fits = |&length: &usize| {
        let end = &earlier[earlier.len() - length..];
        end[first_other] == later[first_other] && *end == later[..length]
    };
    (first_other + 1..earlier.len().min(later.len())).rev().find(fits)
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

fn repeated_start(lines: &[Answer], prints: &[u64]) -> Option<usize> {
    let first_other = first_other(prints)?;
    // The first test spares the second on a long run of one answer.
    let repeats_at =
        |&n: &usize| prints[first_other] == prints[n + first_other] && prints[..n] == prints[n..2 * n];
    let length = (first_other + 1..=prints.len() / 2).find(repeats_at)?;
    is_long(&lines[..length]).then_some(length)
}

/// A run of one answer is no copy: a model may give the same one for each sample of a question.
fn first_other(prints: &[u64]) -> Option<usize> {
    prints.iter().position(|print| Some(print) != prints.first())
}

fn is_long(lines: &[Answer]) -> bool {
    lines.iter().map(|line| line.text().len()).sum::<usize>() >= LEAST_COPIED_BYTES
}
