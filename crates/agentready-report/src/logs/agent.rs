//! What a user agent claims to be, as text.

use agentready_logs::{Agent, AgentClass};

use crate::ToText;
use crate::text::{BOLD, DIM, paint, plain};

impl ToText for Agent {
    fn to_ansi(&self) -> String {
        describe(self)
    }
}

fn describe(agent: &Agent) -> String {
    let verdict = match (agent.bot(), agent.class()) {
        (Some(bot), _) => format!("{} ({}, {})", bot.name(), bot.company(), bot.purpose().label()),
        (None, AgentClass::Browser) => "browser".to_owned(),
        (None, _) => "automation outside the bot table".to_owned(),
    };
    let signature = agent.signature().map(|signature| {
        let named = signature.named_agent().map(|agent| format!(" ({agent})")).unwrap_or_default();
        let verdict = format!("signature: {}{named}", signature.status().to_string().replace('_', " "));
        format!(
            "{}\n{}\n",
            paint(BOLD, plain(verdict)),
            paint(DIM, plain(format!("Because {}.", signature.reason())))
        )
    });
    format!(
        "{}\n{}\n{}",
        paint(BOLD, plain(verdict)),
        paint(DIM, plain(format!("Because {}.", agent.reason()))),
        signature.unwrap_or_default()
    )
}
