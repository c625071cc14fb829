//! Prices and currencies as people write them.
