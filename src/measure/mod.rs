//! The bodies of the benchmarks in benches/, which need the crate's insides. No part of the API.

pub mod engine;
pub mod matches;
