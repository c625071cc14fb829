//! A run as text.

use agentready_browser::{Intent, Run, Sector};

use crate::terminal::{BAD, BOLD, DIM, FAIR, GOOD, paint, plain};

/// The verdict, then the steps that led to it.
pub fn render(run: &Run) -> String {
    let mut lines = vec![verdict(run)];
    lines.extend(run.detail().map(plain));
    if run.guest_checkout() == Some(false) {
        lines.push("No way to go on as a guest was seen.".to_owned());
    }
    if let Some(check) = run.related_check() {
        lines.push(format!("Related check: {} (see `agentready explain {check}`)", paint(BOLD, check)));
    }
    lines.push(String::new());
    let mut page = run.url();
    for (number, step) in (1..).zip(run.steps()) {
        let has_moved = step.url() != page && (step.action() == Intent::Start || step.url() != step.target());
        let arrival =
            if has_moved { paint(DIM, format!("  -> {}", plain(step.url()))) } else { String::new() };
        lines.push(format!("{number:>3}  {:<15} {}{arrival}", step.action().label(), plain(step.target())));
        page = step.url();
    }
    if !run.blocked_requests().is_empty() {
        lines.push("\nBlocked as a possible order or payment:".to_owned());
        lines.extend(run.blocked_requests().iter().map(|url| format!("  {}", plain(url))));
    }
    lines.join("\n") + "\n"
}

fn verdict(run: &Run) -> String {
    let goal = if run.sector() == Sector::Store { "checkout" } else { "the form" };
    let reason = run.reason().map(|reason| reason.as_str().replace('_', " ")).unwrap_or_default();
    match run.stopped_at() {
        Some(form) => {
            format!("{}: stopped at {}", paint(GOOD.bold(), format!("Reached {goal}")), form.label())
        }
        None => {
            let style = if run.is_conclusive() { BAD } else { FAIR };
            format!("{}: {reason}", paint(style.bold(), format!("Did not reach {goal}")))
        }
    }
}
