//! `data.markup_valid`: the share of structured-data blocks that parse, a repaired one counting half.

use agentready_model::{Access, Reason};
use serde_json::json;

use crate::gather::site::Site;
use crate::read::Page;
use crate::read::markup::{Block, BlockState};
use crate::rules::shared::business_snippet;
use crate::rules::{Verdict, share, unreadable};

const MAX_EVIDENCE: usize = 12;

pub(crate) fn check(site: &Site) -> Verdict {
    let (mut halves, mut count, mut faults, mut sound) = (0, 0, Vec::new(), Vec::new());
    for (visit, page) in site.judged_pages().filter_map(|visit| Some((visit, visit.page()?))) {
        let before = count;
        for (number, block) in blocks_of(page) {
            let name = || format!("{} block {number}", block.syntax.name());
            match &block.state {
                BlockState::OverLimit(limit) => {
                    return Verdict::unverifiable(
                        Access::OverLimit,
                        format!("The markup was not read: {limit}."),
                    )
                    .seen_on(visit, name());
                }
                // The cut may be what broke it.
                BlockState::Repaired(_) | BlockState::Invalid(_) if visit.truncated => continue,
                BlockState::Invalid(error) => faults.push((visit, format!("{} is invalid: {error}", name()))),
                BlockState::Repaired(fault) => {
                    halves += 1;
                    faults.push((visit, format!("{} was repaired: {fault}", name())));
                }
                // One such value may be the site's own word.
                BlockState::Valid if block.unfilled > 1 => {
                    faults.push((
                        visit,
                        format!("{} still has {} placeholders to fill in", name(), block.unfilled),
                    ));
                }
                BlockState::Valid => halves += 2,
            }
            count += 1;
        }
        sound.extend(
            (count > before).then(|| (visit, format!("blocks of structured data: {}", count - before))),
        );
    }
    if count == 0 {
        return unreadable(site, site.judged_pages()).unwrap_or_else(|| {
            let none = Verdict::fail(Reason::NO_MARKUP, "There is no JSON-LD, Microdata or RDFa.")
                .with_fix("Describe the business and what it offers in schema.org JSON-LD.")
                .with_snippet(business_snippet(site, "Organization", json!({})));
            site.judged_pages().fold(none, |verdict, visit| verdict.seen_on(visit, "no structured data"))
        });
    }
    let (verdict, evidence) = if faults.is_empty() {
        (Verdict::pass(Reason::VALID, "All structured data parses."), sound)
    } else {
        (faulty(halves, count, faults.len()), faults)
    };
    evidence
        .into_iter()
        .take(MAX_EVIDENCE)
        .fold(verdict, |verdict, (visit, detail)| verdict.seen_on(visit, detail))
}

pub(crate) fn count_blocks(page: &Page) -> usize {
    blocks_of(page).count()
}

fn faulty(halves: usize, count: usize, faults: usize) -> Verdict {
    let all_repaired = halves + faults == 2 * count;
    let (reason, fate) = if all_repaired {
        (Reason::REPAIRED, "had to be repaired")
    } else {
        (Reason::INVALID_JSON, "cannot be used as they are")
    };
    Verdict::graded(share(halves, 2 * count), reason, format!("{faults} of {count} blocks of structured data {fate}."))
        .with_fix("Write JSON-LD with a JSON serialiser in place of a text template. Strict parsers drop a faulty block whole. Fill in or remove every placeholder.")
}

/// The blocks that state something or are faulty, numbered from 1. Themes leave many empty scopes behind.
fn blocks_of(page: &Page) -> impl Iterator<Item = (usize, &Block)> {
    let blocks = page.markup().blocks();
    let mut counts: Vec<_> =
        blocks.iter().map(|block| block.state != BlockState::Valid || block.unfilled > 1).collect();
    for item in page.markup().items().filter(|item| item.properties().next().is_some()) {
        counts[item.block()] = true;
    }
    (1..).zip(blocks).zip(counts).filter_map(|(block, counts)| counts.then_some(block))
}
