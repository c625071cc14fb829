//! A polite HTTP driver for an agentready scan.
