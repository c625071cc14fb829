//! The `action.*` rules.

pub(super) mod agent_interface;
pub(super) mod named_controls;
pub(super) mod no_gate;
