//! Tells whom each answer names and what it cites.

mod addresses;
mod found;
mod legal_forms;
mod markup;
mod names;
mod non_sellers;
mod ordinary_words;
mod prose;
mod script;
mod sites;
mod style;

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::ops::Range;

use self::found::Finder;
use self::names::Names;
pub(crate) use self::names::is_matchable;
use self::ordinary_words::PUBLICATION_WORDS;
use self::prose::Prose;
use self::sites::{kind, sells_nothing, sources};
use self::style::{Style, is_ordinary, style};
use crate::host::{host_of, label_of, site_of};
use crate::reasoning::without_reasoning;
use crate::{Answer, Config, Seller, SourceKind};

/// What one answer names and cites. A failed answer has nothing.
#[derive(Default)]
pub(crate) struct Reading {
    /// The words that name the brand, and an excerpt around them.
    pub brand: Option<(String, String)>,
    /// The index of each competitor named, and the words that name it.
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
    /// Spellings close to the brand's, with how many answers have one and no mention.
    pub near_misses: BTreeMap<String, usize>,
    /// Mentions that may be ordinary words, with how many answers count by them alone.
    pub doubtful: BTreeMap<String, usize>,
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
            near_misses: BTreeMap::new(),
            doubtful: BTreeMap::new(),
        };
        for host in matches.readings.iter().flat_map(|reading| reading.cited.keys()) {
            matches.kinds.entry(host.clone()).or_insert_with(|| kind(config, &competitors, host));
        }
        let sellers: Vec<_> = std::iter::once(config.brand()).chain(competitors).collect();
        matches.read_texts(config, &sellers, answers);
        matches
    }

    /// Finds who is named. `sellers` are the configured ones, the brand first.
    fn read_texts(&mut self, config: &Config, sellers: &[&Seller], answers: &[Answer]) {
        let labels = self.unknown_sites(config, sellers);
        let own: Vec<_> = labels_of(config.brand()).collect();
        let own: HashSet<_> = own.iter().map(String::as_str).collect();
        let questions: HashSet<_> = answers.iter().map(Answer::question).collect();
        let finder = |labels| Finder::new(labels, config, questions.iter().copied());
        let mut rivals = finder(labels.values().map(String::as_str).collect());
        let mut near_misses = finder(own.iter().copied().collect());
        let names = Names::new(sellers);
        for (index, answer) in answers.iter().enumerate().filter(|(_, answer)| answer.is_ok()) {
            let text = without_reasoning(answer.text());
            let prose = Prose::new(&text);
            let named = names.find(&prose);
            self.note_names(index, sellers, &prose, &named);
            let taken: Vec<_> = named.into_iter().map(|(_, tokens)| tokens).collect();
            let reading = &self.readings[index];
            let linked =
                reading.cited.keys().filter_map(|host| labels.get(host)).map(String::as_str).collect();
            rivals.read(index, &prose, &linked, &taken);
            if reading.brand.is_none() {
                near_misses.read(index, &prose, &own, &taken);
            }
        }
        self.add_found(rivals, &labels);
        self.near_misses = near_misses.finish().map(|found| (found.name, found.mentions.len())).collect();
    }

    /// Keeps one mention of each seller in `named`: the first that is beyond doubt, or else the first.
    fn note_names(
        &mut self,
        answer: usize,
        sellers: &[&Seller],
        prose: &Prose,
        named: &[(usize, Range<usize>)],
    ) {
        let mut best: BTreeMap<usize, (bool, &Range<usize>)> = BTreeMap::new();
        for (seller, tokens) in named {
            let is_doubtful = || tokens.len() == 1 && may_be_ordinary(sellers[*seller], prose, tokens);
            match best.get(seller) {
                None => _ = best.insert(*seller, (is_doubtful(), tokens)),
                Some((true, _)) if !is_doubtful() => _ = best.insert(*seller, (false, tokens)),
                Some(_) => {}
            }
        }
        let reading = &mut self.readings[answer];
        for (seller, (is_doubtful, tokens)) in best {
            let words = prose.spelling(tokens);
            if is_doubtful {
                *self.doubtful.entry(words.clone()).or_default() += 1;
            }
            match seller.checked_sub(1) {
                Some(competitor) => _ = reading.competitors.insert(competitor, words),
                None => reading.brand = Some((words, prose.excerpt(tokens))),
            }
        }
    }

    /// The cited hosts that could be a seller whom nobody configured, each with the name in its domain.
    fn unknown_sites(&self, config: &Config, sellers: &[&Seller]) -> HashMap<String, String> {
        let (domains, names): (Vec<_>, Vec<_>) = config.ignored.iter().partition(|entry| entry.contains('.'));
        let domains: Vec<_> = domains.into_iter().map(|entry| (entry, host_of(entry))).collect();
        let mut known: HashSet<_> = sellers.iter().flat_map(|seller| labels_of(seller)).collect();
        known.extend(names.into_iter().flat_map(|name| spellings(name)));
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
            let kind =
                if is_publication(&found.name) { SourceKind::NonSeller } else { SourceKind::Competitor };
            self.kinds.extend(hosts.iter().map(|&host| (host.clone(), kind)));
            if kind == SourceKind::NonSeller {
                continue;
            }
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

/// Whether a one-word mention is written as any word might be: "next" for Next, or "On" opening a sentence.
fn may_be_ordinary(seller: &Seller, prose: &Prose, tokens: &Range<usize>) -> bool {
    let word = prose.words(tokens);
    if seller.exact_case || seller.names().any(|name| name == word) {
        return style(prose, tokens) == Style::Opening && is_ordinary(word);
    }
    let is_lower_case =
        word.contains(char::is_lowercase) && !word.contains(|c: char| c.is_uppercase() || c == '.');
    is_lower_case || is_ordinary(word)
}

fn is_publication(name: &str) -> bool {
    name.rsplit_once(' ').is_some_and(|(_, last)| {
        PUBLICATION_WORDS.split_whitespace().any(|word| word.eq_ignore_ascii_case(last))
    })
}

/// The names that a seller's domains have or might have. A page on a shared host lends it none.
fn labels_of(seller: &Seller) -> impl Iterator<Item = String> {
    let sites = seller.domains().iter().filter(|domain| site_of(domain) == *domain);
    seller.names().flat_map(|name| spellings(name)).chain(sites.map(|domain| label_of(domain)))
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

/// Whether `text` names `seller`.
pub(crate) fn names(seller: &Seller, text: &str) -> bool {
    !Names::new(&[seller]).find(&Prose::new(text)).is_empty()
}
