//! The AgentGlass scanner: findings, verified patches and a store that anyone can audit.
