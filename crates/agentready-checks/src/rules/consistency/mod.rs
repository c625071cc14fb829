//! The `consistency.*` rules.

pub(super) mod agent_parity;
pub(super) mod canonical;
