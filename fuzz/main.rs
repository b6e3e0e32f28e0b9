//! One binary for every fuzz target, chosen by `HUNT_FUZZ`. `fuzz/run` builds and starts it.

#![no_main]

use std::sync::LazyLock;

use hunt::measure::fuzz;

static TARGET: LazyLock<fn(&[u8])> =
    LazyLock::new(|| match std::env::var("HUNT_FUZZ").as_deref() {
        Ok("rules") => fuzz::rules,
        Ok("positions") => fuzz::positions,
        Ok("moves") => fuzz::moves,
        Ok("records") => fuzz::records,
        Ok("tables") => fuzz::tables,
        _ => panic!("the targets are rules, positions, moves, records and tables"),
    });

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET(input));
