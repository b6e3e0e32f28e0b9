//! Reads the limits of a `go` command.

use std::time::Duration;

use super::FULL_STRENGTH;
use crate::analysis::opponent::Limits;

/// A clock is shared out as if this many turns were still to come.
const TURNS_TO_GO: u64 = 25;

#[derive(Clone, Copy, Debug)]
pub(super) struct Go {
    pub(super) limits: Limits,
    /// Whether the answer must wait for `stop`.
    pub(super) infinite: bool,
}

impl Go {
    pub(super) fn read(words: &[&str], is_p1: bool, level: u8) -> Result<Self, String> {
        let (mut limits, mut infinite) = (Limits::NONE, false);
        let (mut movetime, mut clock, mut increment, mut turns) = (None, None, 0, TURNS_TO_GO);
        let mut words = words.iter().copied();
        while let Some(word) = words.next() {
            // A runner may report a clock that has run below zero.
            let mut number = || match words.next().and_then(|value| value.parse::<i64>().ok()) {
                Some(number) => Ok(number.max(0).unsigned_abs()),
                None => Err(format!("`{word}` needs a whole number")),
            };
            match (word, is_p1) {
                ("infinite", _) => infinite = true,
                ("depth", _) => limits.depth = number()?.min(999) as u32,
                ("nodes", _) => limits.nodes = number()?,
                ("movetime", _) => movetime = Some(number()?),
                ("movestogo", _) => turns = number()?.max(1),
                ("p1time", true) | ("p2time", false) => clock = Some(number()?),
                ("p1inc", true) | ("p2inc", false) => increment = number()?,
                ("p1time" | "p2time" | "p1inc" | "p2inc", _) => _ = number()?,
                _ => return Err(format!("`go` has no limit called `{word}`")),
            }
        }
        let share = clock.map(|clock| (clock / turns + increment / 4 * 3).min(clock / 2));
        limits.time = movetime.into_iter().chain(share).min().map(Duration::from_millis);
        if level < FULL_STRENGTH || (limits == Limits::NONE && !infinite) {
            let level = Limits::level(level);
            let (depth, nodes) = (level.depth.min(limits.depth), level.nodes.min(limits.nodes));
            limits = Limits { depth, nodes, time: limits.time, ..level };
        }
        Ok(Self { limits, infinite })
    }
}
