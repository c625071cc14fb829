//! Tells whom each answer names and what it cites.

mod addresses;
mod found;
mod names;
mod non_sellers;
mod ordinary_words;
mod prose;
mod script;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use self::found::Finder;
use self::names::Names;
use self::non_sellers::NON_SELLERS;
use self::prose::Prose;
use crate::host::{host_of, is_host_name, is_within, label_of, site_of};
use crate::{Answer, Config, Seller, SourceKind};

/// What one answer names and cites. A failed answer has nothing.
#[derive(Default)]
pub(crate) struct Reading {
    /// The words that first name the brand, and an excerpt around them.
    pub brand: Option<(String, String)>,
    /// The index of each competitor named, and the words that first name it.
    pub competitors: BTreeMap<usize, String>,
    /// Each host cited, with one of its URLs.
    pub cited: BTreeMap<String, String>,
    /// Hosts that were retrieved and not cited.
    pub retrieved: BTreeSet<String>,
}

/// A configured or found competitor.
pub(crate) struct Rival {
    pub name: String,
    pub domains: Vec<String>,
    pub is_found: bool,
}

pub(crate) struct Matches {
    /// One for each answer, in order.
    pub readings: Vec<Reading>,
    pub rivals: Vec<Rival>,
    /// Whose each cited host is.
    pub kinds: HashMap<String, SourceKind>,
    /// Configured competitors that are on the list of non-sellers.
    pub left_out: Vec<String>,
}

impl Matches {
    pub fn new(config: &Config, answers: &[Answer]) -> Self {
        let (left_out, competitors): (Vec<_>, Vec<_>) =
            config.competitors.iter().partition(|competitor| sells_nothing(config, competitor));
        let rival = |seller: &&Seller| Rival {
            name: seller.name().to_owned(),
            domains: seller.domains().to_vec(),
            is_found: false,
        };
        let mut matches = Self {
            readings: answers.iter().map(sources).collect(),
            rivals: competitors.iter().map(rival).collect(),
            kinds: HashMap::new(),
            left_out: left_out.iter().map(|seller| seller.name().to_owned()).collect(),
        };
        for host in matches.readings.iter().flat_map(|reading| reading.cited.keys()) {
            matches.kinds.entry(host.clone()).or_insert_with(|| kind(config, &competitors, host));
        }
        let sellers: Vec<_> = std::iter::once(config.brand()).chain(competitors).collect();
        let labels = matches.unknown_sites(config, &sellers);
        let questions: HashSet<_> = answers.iter().map(Answer::question).collect();
        let mut finder =
            Finder::new(labels.values().map(String::as_str).collect(), config, questions.into_iter());
        let names = Names::new(&sellers);
        for (index, (answer, reading)) in answers.iter().zip(&mut matches.readings).enumerate() {
            if answer.is_ok() {
                let prose = Prose::new(answer.text());
                let taken = reading.note_names(&names, &prose);
                let linked =
                    reading.cited.keys().filter_map(|host| labels.get(host)).map(String::as_str).collect();
                finder.read(index, &prose, &linked, &taken);
            }
        }
        matches.add_found(finder, &labels);
        matches
    }

    /// The cited hosts that could be a seller whom nobody configured, each with the name in its domain.
    fn unknown_sites(&self, config: &Config, sellers: &[&Seller]) -> HashMap<String, String> {
        let (domains, names): (Vec<_>, Vec<_>) = config.ignored.iter().partition(|entry| entry.contains('.'));
        let domains: Vec<_> = domains.into_iter().map(|entry| (entry, host_of(entry))).collect();
        let mut known: HashSet<_> = sellers
            .iter()
            .flat_map(|seller| seller.names())
            .chain(names)
            .flat_map(|name| spellings(name))
            .collect();
        known.extend(
            sellers
                .iter()
                .flat_map(|seller| seller.domains())
                .filter(|domain| site_of(domain) == *domain)
                .map(|domain| label_of(domain)),
        );
        for (entry, domain) in domains {
            known.extend(spellings(entry).chain(domain.as_deref().map(label_of)));
        }
        let others = self.kinds.iter().filter(|(_, kind)| **kind == SourceKind::Other);
        others
            .map(|(host, _)| (host.clone(), label_of(host)))
            .filter(|(_, label)| !known.contains(label))
            .collect()
    }

    fn add_found(&mut self, finder: Finder, labels: &HashMap<String, String>) {
        let mut hosts: HashMap<&str, Vec<&String>> = HashMap::new();
        labels.iter().for_each(|(host, label)| hosts.entry(label).or_default().push(host));
        for found in finder.finish() {
            let hosts = hosts.remove(&*found.label).unwrap_or_default();
            self.kinds.extend(hosts.iter().map(|&host| (host.clone(), SourceKind::Competitor)));
            for (answer, words) in found.mentions {
                self.readings[answer].competitors.insert(self.rivals.len(), words);
            }
            let domains: BTreeSet<_> = hosts.iter().map(|host| site_of(host).to_owned()).collect();
            self.rivals.push(Rival {
                name: found.name,
                domains: domains.into_iter().collect(),
                is_found: true,
            });
        }
    }
}

impl Reading {
    /// Notes the configured sellers that `prose` names, the brand being the first, and returns their tokens.
    fn note_names(&mut self, names: &Names, prose: &Prose) -> Vec<std::ops::Range<usize>> {
        let found = names.find(prose);
        for (seller, tokens) in &found {
            let words = || prose.spelling(tokens);
            match seller.checked_sub(1) {
                Some(competitor) => _ = self.competitors.entry(competitor).or_insert_with(words),
                None => _ = self.brand.get_or_insert_with(|| (words(), prose.excerpt(tokens))),
            }
        }
        found.into_iter().map(|(_, tokens)| tokens).collect()
    }
}

/// An answer cites the pages in its list of citations and those that its text links.
fn sources(answer: &Answer) -> Reading {
    let mut reading = Reading::default();
    if !answer.is_ok() {
        return reading;
    }
    let links = addresses::find(answer.text()).into_iter().filter(|(_, kind)| *kind == addresses::Kind::Link);
    let links = links.map(|(span, _)| &answer.text()[span]).filter(|link| is_absolute(link));
    for url in answer.citations().iter().map(String::as_str).chain(links) {
        if let Some(host) = host_of(url) {
            reading.cited.entry(host).or_insert_with(|| url.to_owned());
        }
    }
    let retrieved = answer.retrieved.iter().filter_map(|url| host_of(url));
    reading.retrieved = retrieved.filter(|host| !reading.cited.contains_key(host)).collect();
    reading
}

/// A Markdown link may also lead to `page.html` or `/page`, which have no host.
fn is_absolute(link: &str) -> bool {
    link.contains("//") || link.split(['/', '?']).next().is_some_and(is_host_name)
}

fn kind(config: &Config, competitors: &[&Seller], host: &str) -> SourceKind {
    if config.brand().owns(host) {
        SourceKind::Own
    } else if is_non_seller(config, host) {
        SourceKind::NonSeller
    } else if competitors.iter().any(|competitor| is_site_of(competitor, host)) {
        SourceKind::Competitor
    } else {
        SourceKind::Other
    }
}

fn is_site_of(competitor: &Seller, host: &str) -> bool {
    let spells_host =
        || competitor.names().flat_map(|name| spellings(name)).any(|name| name == label_of(host));
    competitor.owns(host) || (competitor.domains().is_empty() && spells_host())
}

fn non_sellers(config: &Config) -> impl Iterator<Item = &str> {
    NON_SELLERS
        .iter()
        .flat_map(|group| group.split_whitespace())
        .chain(config.non_sellers.iter().map(String::as_str))
}

fn is_non_seller(config: &Config, host: &str) -> bool {
    let label = label_of(host);
    non_sellers(config)
        .any(|entry| entry.strip_suffix(".*").map_or_else(|| is_within(host, entry), |name| name == label))
}

/// Judged by its domains, or by its name when it has none.
fn sells_nothing(config: &Config, competitor: &Seller) -> bool {
    if competitor.domains().is_empty() {
        let name = squashed(competitor.name());
        return non_sellers(config)
            .any(|entry| entry.split('.').next() == Some(&name) || squashed(entry) == name);
    }
    competitor.domains().iter().all(|domain| is_non_seller(config, domain))
}

/// A name's letters and digits in lower case, without accents.
fn squashed(name: &str) -> String {
    let mut squashed = String::new();
    script::squash_into(&mut squashed, &script::fold(name));
    squashed
}

/// The ways in which a domain might spell a name.
fn spellings(name: &str) -> impl Iterator<Item = String> {
    [name.replace('&', "and"), name.replace(" and ", ""), format!("the {name}")]
        .into_iter()
        .map(|name| squashed(&name))
}

/// Whether two names match the same words.
pub(crate) fn same_name(first: &str, second: &str) -> bool {
    let folded = |name| Prose::new(name).tokens.into_iter().map(|token| token.folded);
    folded(first).eq(folded(second))
}

/// Whether a text could ever name `name`, which is not so for an address.
pub(crate) fn is_matchable(name: &str) -> bool {
    !names::words(name, false).is_empty()
}

/// Whether `text` names `seller`.
pub(crate) fn names(seller: &Seller, text: &str) -> bool {
    !Names::new(&[seller]).find(&Prose::new(text)).is_empty()
}
