//! The checks, weights, outcomes and bot table behind the agentready score.
