//! What a reader must know to judge the figures, and how to put a doubtful one right.

use super::{Competitor, Report};
use crate::Config;
use crate::matching::{Matches, names};

const API_SAMPLES: &str = "These are API samples. The consumer apps use other prompts, memory and search, and \
                           answers vary from one call to the next, so read each rate with its interval.";
const NO_DOMAINS: &str = "The brand has no domains in the configuration, so there is no citation rate.";
const NO_COMPETITORS: &str = "No competitor is configured or was found, so the share of voice compares the brand \
                              with nobody. Add them under [[competitors]].";
const FOUND: &str = "Competitors marked as found are sites that an answer links and names. List any that is no \
                     rival under ignore, and add missing ones under [[competitors]].";

pub(super) fn of(report: &Report, config: &Config, matches: &Matches) -> Vec<String> {
    let (rates, runs) = (&report.rates, report.runs.len());
    let (unsearched, successful) = (rates.without_search(), rates.total() - rates.failed());
    let branded = report.questions.iter().filter(|question| names(config.brand(), question.name())).count();
    let notes = [
        Some(API_SAMPLES.to_owned()),
        (unsearched > 0).then(|| {
            format!(
                "{unsearched} of the {successful} successful answers did not search the web. \
                 The citation rate divides by them too."
            )
        }),
        config.brand().domains().is_empty().then(|| NO_DOMAINS.to_owned()),
        (runs > 1).then(|| format!("The overall figures pool {runs} runs.")),
        (branded > 0)
            .then(|| format!("The brand is named in {branded} of the questions, which raises its rates.")),
        (report.competitors.is_empty() && rates.share_of_voice().is_some())
            .then(|| NO_COMPETITORS.to_owned()),
        report.competitors.iter().any(Competitor::is_found).then(|| FOUND.to_owned()),
    ];
    notes.into_iter().flatten().chain(on_names(matches)).collect()
}

fn on_names(matches: &Matches) -> impl Iterator<Item = String> {
    let lists = [
        (
            "Not counted as competitors, being on the list of non-sellers",
            matches.left_out.clone(),
            "If one is a shop of that name, give its domains.",
        ),
        (
            "Not counted as mentions, though they resemble the brand's name or domain",
            matches.near_misses.iter().map(in_answers).collect(),
            "If one means the brand, add it to aliases.",
        ),
        (
            "Counted as mentions, though they may be ordinary words",
            matches.doubtful.iter().map(in_answers).collect(),
            "If so, set exact_case = true for that seller, or give it a longer name.",
        ),
    ];
    let listed = lists.into_iter().filter(|(_, names, _)| !names.is_empty());
    listed.map(|(what, names, advice)| format!("{what}: {}. {advice}", names.join(", ")))
}

fn in_answers((words, count): (&String, &usize)) -> String {
    format!("\"{words}\" in {count} {}", if *count == 1 { "answer" } else { "answers" })
}
