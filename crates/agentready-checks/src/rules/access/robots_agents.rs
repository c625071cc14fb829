//! `access.robots_agents`: robots.txt admits the agents that search and fetch for people.

use agentready_model::{Bot, Purpose, Reason};
use url::Url;

use crate::gather::site::Site;
use crate::http::decode::opens_as_html;
use crate::read::robots::CRITICAL_AI_AGENTS;
use crate::rules::{Verdict, no_pages};
use crate::{Robots, RobotsVerdict};

const CRITICAL_SEARCH_AGENTS: [&str; 2] = ["Googlebot", "bingbot"];

/// One page's rules and the agents that they turn away from it.
struct Judged<'a> {
    url: &'a Url,
    robots: &'a Robots,
    file: Url,
    refused: Vec<RobotsVerdict>,
}

impl Judged<'_> {
    fn is_critical(&self) -> bool {
        self.refused.iter().any(|verdict| is_critical(verdict.agent()))
    }
}

pub(crate) fn is_critical(agent: &str) -> bool {
    CRITICAL_AI_AGENTS.contains(&agent) || CRITICAL_SEARCH_AGENTS.contains(&agent)
}

fn agents() -> impl Iterator<Item = &'static str> {
    Bot::all().iter().filter(|bot| bot.purpose() != Purpose::Training).map(Bot::name)
}

/// The agents that the check looks at, the critical ones first.
pub(crate) fn agents_by_weight() -> impl Iterator<Item = &'static str> {
    CRITICAL_AI_AGENTS
        .into_iter()
        .chain(CRITICAL_SEARCH_AGENTS)
        .chain(agents().filter(|name| !is_critical(name)))
}

pub(crate) fn check(site: &Site) -> Verdict {
    let Some(home) = &site.url else { return no_pages(site) };
    let trail = site.archive.robots_of(home);
    if let Err(closed) = trail.robots() {
        return Verdict::closed(trail.url.as_str(), &closed);
    }
    // A page that redirected, to a login perhaps, is judged at the address that the site links.
    let details =
        site.details().filter(|visit| !visit.why_closed().is_some_and(|closed| closed.is_missing()));
    let details =
        details.filter_map(
            |visit| if visit.content.is_ok() { visit.url.as_ref() } else { visit.requested.as_ref() },
        );
    let pages: Vec<Judged> = [home].into_iter().chain(details).filter_map(|url| judge(site, url)).collect();
    let file = trail.file().ok();
    match refusal(&pages).or_else(|| signal(&pages)) {
        Some(_) if file.is_some_and(opens_as_html) => Verdict::unverifiable(
            Reason::ROBOTS_IS_HTML,
            "robots.txt is an HTML page with rules in it, which agents read differently.",
        )
        .seen(&trail.url, "an HTML document")
        .with_fix("Serve robots.txt as plain text."),
        Some(verdict) => verdict,
        None if file.is_none_or(opens_as_html) => {
            Verdict::pass(Reason::NO_ROBOTS_TXT, "There is no robots.txt, so every agent may read the site.")
                .seen(&trail.url, "no such file")
        }
        None => Verdict::pass(Reason::AGENTS_ALLOWED, "robots.txt admits every search and user agent.")
            .seen(&trail.url, format!("{} agents allowed on {} page(s)", agents().count(), pages.len())),
    }
}

fn judge<'a>(site: &'a Site, url: &'a Url) -> Option<Judged<'a>> {
    let trail = site.archive.robots_of(url);
    let robots = trail.robots().ok()?;
    let refused =
        agents().map(|agent| robots.decide(agent, url)).filter(|verdict| !verdict.is_allowed()).collect();
    Some(Judged { url, robots, file: trail.url, refused })
}

/// It blocks when the home page, or more than half of the detail pages, are closed to a critical agent.
fn refusal(pages: &[Judged]) -> Option<Verdict> {
    let (home, details) = pages.split_first()?;
    let mut refused: Vec<(&Judged, &RobotsVerdict)> =
        pages.iter().flat_map(|page| page.refused.iter().map(move |verdict| (page, verdict))).collect();
    refused.sort_by_key(|(_, verdict)| (!is_critical(verdict.agent()), verdict.agent()));
    refused.dedup_by_key(|(_, verdict)| verdict.agent());
    let any_critical = is_critical(refused.first()?.1.agent());
    let names = refused.iter().map(|(_, verdict)| verdict.agent());
    let names: Vec<&str> = names.filter(|name| is_critical(name) == any_critical).collect();
    let listed = names.join(", ");
    let verdict = if home.is_critical()
        || 2 * details.iter().filter(|page| page.is_critical()).count() > details.len()
    {
        Verdict::fail(Reason::AGENTS_DISALLOWED, format!("robots.txt disallows {listed}."))
    } else if any_critical {
        Verdict::half(
            Reason::SOME_PAGES_DISALLOWED,
            format!("robots.txt disallows {listed} on some of the sampled pages."),
        )
    } else {
        Verdict::half(
            Reason::OTHER_AGENTS_DISALLOWED,
            format!("robots.txt admits the main agents but disallows {listed}."),
        )
    };
    let group: String = names.iter().map(|name| format!("User-agent: {name}\n")).collect();
    let snippet = format!(
        "# In place of any group that names these agents. Add your cart and account paths.\n{group}Allow: /"
    );
    Some(refused.iter().fold(verdict.with_snippet(snippet), |verdict, (page, refusal)| {
        verdict.seen(
            &page.file,
            format!("{} may not read {}: {}", refusal.agent(), page.url.path(), refusal.citation()),
        )
    }))
}

fn signal(pages: &[Judged]) -> Option<Verdict> {
    let (page, signal) = pages.iter().find_map(|page| {
        Some((page, agents().find_map(|agent| page.robots.refusing_signal(agent, page.url))?))
    })?;
    let verdict = Verdict::half(
        Reason::CONTENT_SIGNAL_REFUSES,
        "Content-Signal refuses use in search or in AI answers.",
    );
    Some(
        verdict
            .seen(&page.file, format!("line {}, Content-Signal: {}", signal.line, signal.value))
            .with_fix("Say yes to search and ai-input. Refusing ai-train costs nothing.")
            .with_snippet("Content-Signal: search=yes, ai-input=yes, ai-train=no"),
    )
}
