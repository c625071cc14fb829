//! The AgentGlass AX score and the content addresses that let anyone verify it.
