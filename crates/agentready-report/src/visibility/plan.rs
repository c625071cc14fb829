//! The calls that a run would make, as text.

use agentready_answers::Plan;

use crate::ToText;
use crate::text::{BOLD, paint, plain};
use crate::wording::counted;

impl ToText for Plan {
    fn to_ansi(&self) -> String {
        list(self)
    }
}

/// One sentence on how many calls a run has made, and has still to make.
pub fn plan_summary(plan: &Plan) -> String {
    let run = plan.run().map_or("The run".to_owned(), |name| format!("Run \"{}\"", plain(name)));
    match (plan.calls().len(), plan.done()) {
        (0, done) => {
            format!("{run} is complete with {}. Start another with --run NAME.", counted(done as u64, "call"))
        }
        (calls, done) => format!("{run}: {} to make, {done} already made.", counted(calls as u64, "call")),
    }
}

fn list(plan: &Plan) -> String {
    let rows = plan.calls().iter().map(|call| {
        let search = if call.searches() { "search" } else { "no search" };
        let (provider, model) = (call.provider(), call.model());
        plain(format!("{provider:<11} {model:<18} {search:<9}  #{}  {}", call.sample(), call.question()))
            + "\n"
    });
    rows.chain([paint(BOLD, plan_summary(plan)), " Nothing was sent.\n".to_owned()]).collect()
}
