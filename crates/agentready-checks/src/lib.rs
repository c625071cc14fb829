//! The agentready checks for any crawler: responses in, check results out, no I/O.
