//! Keeps the features of dependencies the same for every build, so that each is compiled once.
