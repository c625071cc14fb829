//! The visibility report for a client.

use agentready_answers::{Evidence, Group, Rate, Report, SourceKind};
use askama::Template;
use askama::filters::HtmlSafe;

use crate::html::{Bar, Callout, Cell, Chart, Figure, Figures, Link, Page, Section, Table, Tone};
use crate::wording::{count, counted};

/// How many rows of a ranking are shown. The JSON has them all.
const TOP: usize = 15;
const QUOTES: usize = 10;

/// The words of an answer that were counted.
#[derive(Template)]
#[template(path = "html/quote.html")]
struct Quote {
    source: String,
    question: String,
    /// The text before the brand's name, the name, and the text after it.
    excerpt: Option<(String, String, String)>,
    citation: Option<Link>,
}

impl HtmlSafe for Quote {}

pub fn document(report: &Report) -> Page {
    let (total, failed) = (report.rates().total(), report.rates().failed());
    let breakdown = Section::new("Breakdown")
        .with(groups("By provider", "Provider", report.providers()))
        .with(groups("By question", "Question", report.questions()));
    Page {
        kind: "Visibility in AI answers",
        title: report.brand().to_owned(),
        subtitle: format!("{} asked for, of which {} failed.", counted(total, "answer"), count(failed)),
        sections: vec![
            overview(report),
            trend(report),
            rivals(report),
            breakdown,
            evidence(report),
            notes(report),
        ],
        footer: "A dot marks a rate, and the band around it is its 95% interval.".to_owned(),
    }
}

fn interval(rate: Rate) -> String {
    format!("{}–{}%", rate.interval().0, rate.interval().1)
}

fn overview(report: &Report) -> Section {
    let figure = |label, rate: Option<Rate>, counts: &str| Figure {
        label,
        value: rate.map(|rate| format!("{}%", rate.percent())),
        bar: rate.map(|rate| Bar::estimate(rate, Tone::Primary)),
        note: rate.map_or_else(String::new, |rate| {
            let (part, whole) = (count(rate.count()), count(rate.of()));
            format!("{part} of {whole} {counts}. The band is the 95% interval, {}.", interval(rate))
        }),
    };
    let rates = report.rates();
    let figures = vec![
        figure("Mention rate", rates.mention_rate(), "answers name the brand"),
        figure("Citation rate", rates.citation_rate(), "answers cite its site"),
        figure("Share of voice", rates.share_of_voice(), "mentions of sellers are its own"),
    ];
    let passed_over = (report.retrieved_only() > 0).then(|| {
        format!(
            "The search behind {} found the site without citing it.",
            counted(report.retrieved_only(), "answer")
        )
    });
    Section::new("Summary").with([Figures { figures }]).with(Callout::new(
        Tone::Neutral,
        "Found, not cited",
        passed_over,
    ))
}

fn rate_cell(rate: Option<Rate>, tone: Tone) -> Cell {
    let Some(rate) = rate else { return Cell::measured(None) };
    Cell::text(format!("{}%", rate.percent())).with_bar(Bar::estimate(rate, tone)).with_note(format!(
        "{} of {} · {}",
        count(rate.count()),
        count(rate.of()),
        interval(rate)
    ))
}

fn groups(caption: &str, kind: &'static str, groups: &[Group]) -> Option<Table> {
    let rows = groups.iter().map(|group| {
        let rates = group.rates();
        let remarks = [(rates.failed(), "failed"), (rates.without_search(), "without search")];
        let remarks =
            remarks.iter().filter(|(number, _)| *number > 0).map(|(number, what)| format!("{number} {what}"));
        let models = group.models().iter().filter(|_| kind == "Provider").cloned();
        let [mentions, citations, voice] =
            [rates.mention_rate(), rates.citation_rate(), rates.share_of_voice()]
                .map(|rate| rate_cell(rate, Tone::Primary));
        let name = Cell::text(group.name()).with_note(models.chain(remarks).collect::<Vec<_>>().join(", "));
        [name, mentions, citations, voice]
    });
    Table::new(caption, [kind, "~Mentions", "~Citations", "~Share of voice"], rows)
}

fn trend(report: &Report) -> Section {
    let section = Section::new("Trend");
    if report.runs().len() < 2 {
        return section;
    }
    let rates: Vec<_> =
        report.runs().iter().map(|run| (run.name().to_owned(), run.rates().mention_rate())).collect();
    section
        .with_lead(
            "Answers vary from call to call. Where two bands overlap widely, the change may be chance.",
        )
        .with([Chart::trend("Mention rate by run", &rates)])
        .with(groups("By run", "Run", report.runs()))
}

fn rivals(report: &Report) -> Section {
    let seller = |name: Cell, mentions: Option<Rate>, voice, tone| {
        (mentions.map(|rate| rate.count()), [name, rate_cell(mentions, tone), rate_cell(voice, tone)])
    };
    let own = report.rates();
    let brand = Cell::text(report.brand()).with_note("your brand");
    let mut sellers = vec![seller(brand, own.mention_rate(), own.share_of_voice(), Tone::Primary)];
    sellers.extend(report.competitors().iter().take(TOP).map(|rival| {
        let found = rival.is_found().then(|| format!("found in the answers: {}", rival.domains().join(", ")));
        let name = Cell::text(rival.name()).with_note(found.unwrap_or_default());
        seller(name, rival.mention_rate(), rival.share_of_voice(), Tone::Neutral)
    }));
    sellers.sort_by_key(|(mentions, _)| std::cmp::Reverse(*mentions));
    let sellers = sellers.into_iter().map(|(_, row)| row).filter(|_| !report.competitors().is_empty());
    let sources = report.sources().iter().take(TOP).map(|source| {
        let tone = if source.kind() == SourceKind::Own { Tone::Primary } else { Tone::Neutral };
        [Cell::text(source.host()).with_note(source.kind().label()), rate_cell(source.citation_rate(), tone)]
    });
    let sellers = Table::new("Sellers named", ["Seller", "~Mentions", "~Share of voice"], sellers);
    let sources = Table::new("Sources cited", ["Site", "~Citations"], sources);
    Section::new("Competitors and sources")
        .with(sellers.map(|table| with_rest(table, report.competitors().len())))
        .with(sources.map(|table| with_rest(table, report.sources().len())))
}

fn with_rest(table: Table, rows: usize) -> Table {
    match rows.saturating_sub(TOP) {
        0 => table,
        rest => table.with_note(format!("And {rest} more, which the JSON report lists.")),
    }
}

fn evidence(report: &Report) -> Section {
    let all = report.evidence().len();
    let shown = if all > QUOTES { format!("{QUOTES} of the {all}") } else { "The".to_owned() };
    // Spread over the whole list, which is in the order of asking.
    let picks = (0..all.min(QUOTES)).filter_map(|pick| report.evidence().get(pick * all / all.min(QUOTES)));
    Section::new("Evidence")
        .with_lead(format!("{shown} answers that name or cite the brand."))
        .with(picks.map(quote))
}

fn quote(evidence: &Evidence) -> Quote {
    let excerpt = evidence.excerpt().map(|excerpt| {
        let around = evidence.words().and_then(|words| Some((excerpt.split_once(words)?, words)));
        let ((before, after), words) = around.unwrap_or(((excerpt, ""), ""));
        (before.to_owned(), words.to_owned(), after.to_owned())
    });
    Quote {
        source: [evidence.provider()].into_iter().chain(evidence.run()).collect::<Vec<_>>().join(", "),
        question: evidence.question().to_owned(),
        excerpt,
        citation: evidence.citation().map(Link::new),
    }
}

fn notes(report: &Report) -> Section {
    let failures = report.failures().iter().map(|failure| {
        let cause = Cell::text(failure.error().unwrap_or("no cause given"));
        [Cell::text(failure.provider()), cause, Cell::count(failure.count())]
    });
    Section::new("Notes")
        .with(Callout::new(Tone::Neutral, "What limits these figures", report.notes().iter().cloned()))
        .with(Table::new("Failed calls, left out of every rate", ["Provider", "Cause", ">Calls"], failures))
}
