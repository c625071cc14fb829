//! Stage 2. A proposal is kept only if the live page bears it out and a second call fails to refute it.

use agentglass_ax::{Finding, Severity, Stage, VerifierDecision};
use agentready_answers::Client;
use serde::Deserialize;
use serde_json::{Value, json};

use super::proposal::{Proposal, Proposals, quotes};
use super::{ask, one_line, prompts};
use crate::Rule;
use crate::flagged::Flagged;
use crate::page::{Failure, Hit, Outline, Page};
use crate::task::Task;

/// Why stage 2 could not be finished.
pub(crate) enum Halt {
    Page(Failure),
    Model(agentready_answers::Error),
}

/// The outcome of stage 2.
#[derive(Default)]
pub(crate) struct Review {
    pub confirmed: Vec<Flagged>,
    pub vetoed: Vec<Finding>,
    pub notes: Vec<String>,
}

#[derive(Deserialize)]
struct Argument {
    argument: String,
    quote: String,
    verdict: String,
}

struct Verifier<'a> {
    page: &'a Page,
    outline: &'a Outline,
    task: Task,
    client: &'a Client,
}

impl Review {
    pub(crate) async fn of(
        page: &Page,
        task: Task,
        model: &Client,
        verifier: &Client,
        found: &[Flagged],
    ) -> Result<Self, Halt> {
        let outline = page.outline().await.map_err(Halt::Page)?;
        let data = json!({"task": task.name(), "page": outline});
        let mut review = Self::default();
        let Some(proposals) =
            ask::<Proposals>(model, &prompts::propose(), &data).await.map_err(Halt::Model)?
        else {
            review
                .notes
                .push("The model's answer was not a list of findings, so it proposed none.".to_owned());
            return Ok(review);
        };
        let verifier = Verifier { page, outline: &outline, task, client: verifier };
        // To repeat a finding of stage 1 is neither news nor an invention.
        let is_new = |proposal: &&Proposal| found.iter().all(|flagged| flagged.rule.id() != proposal.rule);
        for proposal in proposals.distinct().iter().filter(is_new) {
            match verifier.judge(proposal).await? {
                Ok(flagged) => review.confirm(flagged),
                Err(objection) => review.veto(proposal, objection),
            }
        }
        Ok(review)
    }

    fn confirm(&mut self, mut flagged: Flagged) {
        match self.confirmed.iter_mut().find(|earlier| earlier.rule == flagged.rule) {
            Some(earlier) => {
                flagged.hits.retain(|hit| earlier.hits.iter().all(|known| known.number != hit.number));
                earlier.hits.extend(flagged.hits);
            }
            None => self.confirmed.push(flagged),
        }
    }

    fn veto(&mut self, proposal: &Proposal, objection: String) {
        let rule = Rule::get(&proposal.rule);
        let id = format!("vetoed-{}", self.vetoed.len() + 1);
        let finding = Finding::new(id, rule.map_or(Severity::Low, Rule::severity), Stage::Model)
            .with_rule(rule.map_or("unknown", Rule::id))
            .with_summary(if proposal.reason.is_empty() {
                "The model gave no reason."
            } else {
                &proposal.reason
            })
            .with_verifier_decision(VerifierDecision::FalsePositive)
            .with_verifier_note(objection);
        self.vetoed.push(finding);
    }

    pub(crate) fn findings(&self) -> impl Iterator<Item = Finding> {
        let confirmed = |flagged: &Flagged| {
            let note = "The live page bears it out, and the case against it failed.";
            flagged.finding().with_verifier_decision(VerifierDecision::Confirmed).with_verifier_note(note)
        };
        self.confirmed.iter().map(confirmed).chain(self.vetoed.iter().cloned())
    }
}

/// A finding, or the objection that vetoes it.
type Judgement = Result<Flagged, String>;

impl Verifier<'_> {
    async fn judge(&self, proposal: &Proposal) -> Result<Judgement, Halt> {
        let Some(rule) = Rule::get(&proposal.rule).filter(|rule| rule.stage() == Stage::Model) else {
            return Ok(Err("It names no rule that a model may propose.".to_owned()));
        };
        let is_listed = |number: &usize| self.outline.elements.iter().any(|listed| listed.number == *number);
        let numbers: Option<Vec<_>> =
            proposal.cited.iter().map(|cited| cited.number.filter(is_listed)).collect();
        let Some(numbers) = numbers.filter(|numbers| !numbers.is_empty()) else {
            return Ok(Err("It cites no element, or one that the page does not have.".to_owned()));
        };
        if rule.id() == "login-wall" && !self.page.offers_log_in().await.map_err(Halt::Page)? {
            return Ok(Err("The page has no way to log in.".to_owned()));
        }
        let examined = self.page.examine(rule.id(), json!(numbers)).await.map_err(Halt::Page)?;
        match borne_out(proposal, examined) {
            Ok(hits) => self.argue(proposal, Flagged { rule, hits }).await,
            Err(objection) => Ok(Err(objection)),
        }
    }

    async fn argue(&self, proposal: &Proposal, flagged: Flagged) -> Result<Judgement, Halt> {
        let element = |hit: &Hit| json!({"text": hit.text, "html": hit.html, "around": hit.context});
        let data = json!({
            "task": self.task.name(),
            "claim": flagged.rule.summary(),
            "reason": proposal.reason,
            "elements": flagged.hits.iter().map(element).collect::<Value>(),
            "page_text": self.outline.text,
        });
        let answer = ask::<Argument>(self.client, &prompts::argue(), &data).await.map_err(Halt::Model)?;
        // The quotation shows that the verdict is about this finding, and no lucky word.
        let is_about_it = |answer: &Argument| flagged.hits.iter().any(|hit| quotes(&answer.quote, &hit.text));
        Ok(match answer {
            Some(answer) if answer.verdict.trim().eq_ignore_ascii_case("refuted") => {
                Err(format!("Refuted: {}", one_line(&answer.argument, 300)))
            }
            Some(answer) if answer.verdict.trim().eq_ignore_ascii_case("stands") && is_about_it(&answer) => {
                Ok(flagged)
            }
            _ => Err("The second call gave no usable verdict.".to_owned()),
        })
    }
}

/// The cited elements, if each is there, reads as quoted, and can have the fault.
fn borne_out(proposal: &Proposal, examined: Vec<Option<Hit>>) -> Result<Vec<Hit>, String> {
    let mut hits: Vec<Hit> = Vec::new();
    for (cited, hit) in proposal.cited.iter().zip(examined) {
        let hit = hit.ok_or("An element that it cites has left the page.")?;
        if !quotes(&cited.quote, &hit.text) {
            return Err(format!("It quotes {:?}, but the element reads {:?}.", cited.quote, hit.text));
        }
        if !hit.note.is_empty() {
            return Err(format!("It cannot be true of {:?}: {}.", hit.text, hit.note));
        }
        if hits.iter().all(|known| known.number != hit.number) {
            hits.push(Hit { note: proposal.reason.clone(), ..hit });
        }
    }
    hits.sort_by_key(|hit| hit.number);
    Ok(hits)
}
