//! A run as text.

use agentready_browser::{Intent, Run, Sector};

use crate::text::{BAD, BOLD, DIM, FAIR, GOOD, paint, plain};

/// The verdict, then the steps that led to it.
pub fn render(run: &Run) -> String {
    let mut lines = vec![verdict(run)];
    lines.extend(remarks(run).map(plain));
    lines.extend(run.advice().map(plain));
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
        lines.push("\nBlocked as not known to be harmless:".to_owned());
        lines.extend(run.blocked_requests().iter().map(|url| format!("  {}", plain(url))));
    }
    lines.join("\n") + "\n"
}

fn verdict(run: &Run) -> String {
    let style = match (run.reached(), run.is_conclusive()) {
        (true, _) => GOOD,
        (false, true) => BAD,
        (false, false) => FAIR,
    };
    let (outcome, cause) = outcome(run);
    format!("{}: {cause}", paint(style.bold(), outcome))
}

/// "Reached checkout" and where it stopped, or "Did not reach checkout" and why.
pub fn outcome(run: &Run) -> (String, String) {
    let goal = if run.sector() == Sector::Store { "checkout" } else { "the form" };
    let reason = run.reason().map(|reason| reason.as_str().replace('_', " ")).unwrap_or_default();
    match run.stopped_at() {
        Some(form) => (format!("Reached {goal}"), format!("stopped at {}", form.label())),
        None => (format!("Did not reach {goal}"), reason),
    }
}

/// The sentences that follow the outcome. They may quote the site.
pub fn remarks(run: &Run) -> impl Iterator<Item = String> {
    let no_guest = (run.guest_checkout() == Some(false)).then_some("No way to go on as a guest was seen.");
    let doubt = (!run.is_conclusive()).then_some("This is inconclusive: the site may be fine.");
    let price = run.cart_price().filter(|price| price.differs()).map(|price| {
        format!("The cart asks {} for an item whose page shows {}.", price.in_cart(), price.on_product_page())
    });
    run.detail().into_iter().chain(no_guest).chain(doubt).map(str::to_owned).chain(price)
}
