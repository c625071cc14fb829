//! The `agentready` command.

fn main() {}
