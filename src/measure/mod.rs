//! The bodies of the benchmarks in benches/ and of the fuzzer in fuzz/, which need the crate's
//! insides. No part of the API.

pub mod engine;
pub mod fuzz;
pub mod matches;
