//! The report: plain data, made from a tally.

mod build;
mod csv;
mod notes;
pub(crate) mod record;
mod rows;
mod site;

use record::record;
pub use rows::{
    AssistantTraffic, AutomationTraffic, BotTraffic, CompanyTraffic, DayTraffic, IdentityCounts, LandingPage,
    LineCounts, ListInfo, Note, PageTraffic, PurposeTraffic, SignatureCounts, SignedAgent, SkippedLine,
    StatusCounts, TrainingOnly, TrainingOnlyPage,
};
pub use site::{ForbiddenPath, ProductCoverage, ProductTraffic, RobotsViolation};

record! {
    /// AI traffic to a site. It serialises as `agentready logs --format json`.
    ///
    /// A count is `None` when the log cannot show it, which is not the same as 0.
    Report {
        /// The version of the JSON form.
        schema_version: u32 => u32,
        /// How much of the input was read.
        lines: LineCounts => &LineCounts,
        /// All requests within the period and the hosts.
        requests: u64 => u64,
        /// Requests by training, AI search and user-fetch bots.
        ai_requests: Option<u64> => Option<u64>,
        /// Pages that browsers asked for.
        human_page_views: Option<u64> => Option<u64>,
        /// Those that an assistant referred: a lower bound.
        ai_referred_visits: Option<u64> => Option<u64>,
        /// Requests by automation outside the bot table, and those with an empty agent.
        automation_requests: Option<u64> => Option<u64>,
        /// The bots that came, busiest first.
        bots: Vec<BotTraffic> => &[BotTraffic],
        /// Totals for each purpose; empty when the log has no agents.
        purposes: Vec<PurposeTraffic> => &[PurposeTraffic],
        /// Companies with an AI request or a referred visit, busiest first.
        companies: Vec<CompanyTraffic> => &[CompanyTraffic],
        /// The days that had requests, in order.
        daily: Vec<DayTraffic> => &[DayTraffic],
        /// The pages with the most AI requests.
        top_pages: Vec<PageTraffic> => &[PageTraffic],
        /// The assistants that referred visits, busiest first.
        assistants: Vec<AssistantTraffic> => &[AssistantTraffic],
        /// The pages with the most referred visits.
        landing_pages: Vec<LandingPage> => &[LandingPage],
        /// Pages that only training bots wanted.
        training_only: TrainingOnly => &TrainingOnly,
        /// The commonest automation outside the bot table.
        automation: Vec<AutomationTraffic> => &[AutomationTraffic],
        /// The lists that identities were checked against.
        address_lists: Vec<ListInfo> => &[ListInfo],
        /// The agents that signed requests, where the log records signatures.
        #[serde(default)]
        signed_agents: Vec<SignedAgent> => &[SignedAgent],
        /// The bots that asked for what the robots.txt forbids; `None` without that file, or when a note says so.
        robots_violations: Option<Vec<RobotsViolation>> => Option<&[RobotsViolation]>,
        /// What AI bots did with the products; `None` when none were given.
        products: Option<ProductCoverage> => Option<&ProductCoverage>,
        /// What the log could not show, and limits that were hit.
        notes: Vec<Note> => &[Note],
    }
}
