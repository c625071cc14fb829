//! The visibility report as text.

use agentready_answers::{Competitor, Evidence, Group, Rate, Rates, Report, Source};

use crate::text::{BOLD, DIM, paint, plain};

/// How many rows of a ranking are shown. The JSON has them all.
const TOP: usize = 10;
const RATE_WIDTH: usize = 23;

pub fn report(report: &Report) -> String {
    let trend = if report.runs().len() > 1 { report.runs() } else { &[] };
    let failures = report.failures().iter().map(|failure| {
        let cause = failure.error().unwrap_or("no cause given");
        plain(format!("{:>3}  {}: {cause}", failure.count(), failure.provider()))
    });
    let sections = [
        headline(report),
        groups("By provider", report.providers()),
        groups("By question", report.questions()),
        groups("Trend", trend),
        ranking("Competitors, by the answers that name them", report.competitors().iter().map(competitor)),
        ranking("Sources, by the answers that cite them", report.sources().iter().map(source)),
        ranking("Evidence", report.evidence().iter().map(evidence)),
        ranking("Failures", failures),
        report.notes().iter().map(|note| paint(DIM, plain(note)) + "\n").collect(),
    ];
    sections.into_iter().filter(|section| !section.is_empty()).collect::<Vec<_>>().join("\n")
}

fn headline(report: &Report) -> String {
    let rates = report.rates();
    let title = paint(BOLD, format!("{} in AI answers", plain(report.brand())));
    let mut text = format!("{title}: {} asked, {} failed\n\n", rates.total(), rates.failed());
    for (name, rate) in ["Mention rate", "Citation rate", "Share of voice"].into_iter().zip(all_three(rates))
    {
        let figure = rate.map_or("not measurable".to_owned(), |rate| {
            let ((low, high), percent) = (rate.interval(), paint(BOLD, format!("{:>3}%", rate.percent())));
            format!("{percent}  {} of {}, 95% interval {low}–{high}%", rate.count(), rate.of())
        });
        text += &format!("  {name:<16}{figure}\n");
    }
    if report.retrieved_only() > 0 {
        text += &format!(
            "  Answers whose search found your site but that do not cite it: {}\n",
            report.retrieved_only()
        );
    }
    text
}

fn all_three(rates: &Rates) -> [Option<Rate>; 3] {
    [rates.mention_rate(), rates.citation_rate(), rates.share_of_voice()]
}

fn cell(rate: Option<Rate>) -> String {
    let figure = rate.map_or("   –".to_owned(), |rate| {
        let (low, high) = rate.interval();
        format!("{:>3}% {}/{} ({low}–{high})", rate.percent(), rate.count(), rate.of())
    });
    format!("{figure:<RATE_WIDTH$} ")
}

fn groups(title: &str, groups: &[Group]) -> String {
    if groups.is_empty() {
        return String::new();
    }
    let columns = ["Mentions (95% interval)", "Citations", "Share of voice"]
        .map(|name| format!("{name:<RATE_WIDTH$} "))
        .concat();
    let mut text = format!("{}\n  {}\n", paint(BOLD, title), paint(DIM, columns.trim_end()));
    for group in groups {
        let rates = group.rates();
        let remarks = [(rates.failed(), "failed"), (rates.without_search(), "without search")];
        let remarks =
            remarks.iter().filter(|(count, _)| *count > 0).map(|(count, what)| format!("  {count} {what}"));
        let (cells, name) = (all_three(rates).map(cell).concat(), plain(group.name()));
        text += &format!("  {cells}{name}{}\n", paint(DIM, remarks.collect::<String>()));
    }
    text
}

fn ranking(title: &str, rows: impl ExactSizeIterator<Item = String>) -> String {
    let count = rows.len();
    if count == 0 {
        return String::new();
    }
    let mut text = paint(BOLD, title) + "\n";
    text.extend(rows.take(TOP).map(|row| format!("  {row}\n")));
    if count > TOP {
        text += &(paint(DIM, format!("  and {} more, which --format json lists", count - TOP)) + "\n");
    }
    text
}

fn competitor(competitor: &Competitor) -> String {
    let origin =
        competitor.is_found().then(|| format!("  found: {}", plain(competitor.domains().join(", "))));
    format!(
        "{}{}{}",
        cell(competitor.mention_rate()),
        plain(competitor.name()),
        paint(DIM, origin.unwrap_or_default())
    )
}

fn source(source: &Source) -> String {
    format!("{}{}  {}", cell(source.citation_rate()), plain(source.host()), paint(DIM, source.kind().label()))
}

fn evidence(evidence: &Evidence) -> String {
    let mut text = paint(DIM, plain(format!("{}: {}", evidence.provider(), evidence.question())));
    if let (Some(words), Some(excerpt)) = (evidence.words(), evidence.excerpt()) {
        text += &format!("\n    names \"{}\": {}", plain(words), plain(excerpt));
    }
    text.extend(evidence.citation().map(|url| format!("\n    cites {}", plain(url))));
    text
}
