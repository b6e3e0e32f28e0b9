//! Reads the limits of a `go` command.

use std::time::Duration;

use hunt::Computer;
use hunt::game::Strength;

use super::{FULL_STRENGTH, Options};

/// A clock is shared out as if this many turns were still to come.
const TURNS_TO_GO: u64 = 25;
/// The overhead of this many turns is kept back, so that a long game can still be played out.
const RESERVE_TURNS: u64 = 25;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Go {
    depth: Option<u32>,
    pub(super) nodes: Option<u64>,
    /// For the whole turn.
    pub(super) time: Option<Duration>,
    /// Whether the answer must wait for `stop`.
    pub(super) infinite: bool,
}

impl Go {
    /// Also says what it has left out. A runner waits for a move whatever it has asked.
    pub(super) fn read(words: &[&str], is_p1: bool, options: &Options) -> (Self, Vec<String>) {
        let (mut go, mut ignored) = (Self::default(), Vec::new());
        let (mut movetime, mut clock, mut increment, mut turns) = (None, None, 0, TURNS_TO_GO);
        let mut words = words.iter().copied().peekable();
        while let Some(word) = words.next() {
            // A runner may report a clock that has run below zero.
            let number = words.peek().and_then(|it| it.parse::<f64>().ok());
            let number = number.map(|it| it.clamp(0.0, i64::MAX as f64) as u64);
            words.next_if(|_| number.is_some());
            match (word, number) {
                ("infinite", _) => go.infinite = true,
                ("depth", Some(depth)) => go.depth = Some(depth.min(999) as u32),
                ("nodes", Some(nodes)) => go.nodes = Some(nodes),
                ("movetime", Some(time)) => movetime = Some(time),
                ("movestogo", Some(moves)) => turns = moves.max(1),
                ("p1time" | "p2time" | "p1inc" | "p2inc", Some(_))
                    if word.starts_with("p1") != is_p1 => {}
                ("p1time" | "p2time", Some(time)) => clock = Some(time),
                ("p1inc" | "p2inc", Some(time)) => increment = time,
                (_, Some(_)) => ignored.push(format!("`go` has no limit called `{word}`")),
                (_, None) => ignored.push(format!("`{word}` is not a limit with its number")),
            }
        }
        let overhead = options.overhead;
        let share = clock.map(|clock| {
            let usable = clock.saturating_sub(overhead * turns.min(RESERVE_TURNS));
            (usable / turns + increment / 4 * 3).min(clock.saturating_sub(overhead) / 2)
        });
        let movetime = movetime.map(|time| time - overhead.min(time / 10));
        go.time = movetime.into_iter().chain(share).min().map(Duration::from_millis);
        (go, ignored)
    }

    /// The player, with every limit but the nodes and the time, which the moves of a turn share.
    /// `timed` is the one that plays by the clock.
    pub(super) fn computer(&self, strength: Strength, timed: &Computer) -> Computer {
        let Strength::Level(level) = strength else {
            return Computer::at(strength).depth(self.depth.unwrap_or(u32::MAX));
        };
        let computer = match self.time {
            _ if level < FULL_STRENGTH || *self == Self::default() => Computer::level(level),
            Some(_) => timed.clone(),
            None => Computer::unlimited(),
        };
        computer.depth(self.depth.unwrap_or(u32::MAX))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn allowed(clock: u64, increment: u64) -> u64 {
        let (clock, increment) = (clock.to_string(), increment.to_string());
        let go = Go::read(&["p1time", &clock, "p1inc", &increment], true, &Options::default());
        go.0.time.unwrap().as_millis() as u64
    }

    #[test]
    fn a_short_clock_lasts_a_long_game_in_which_every_answer_is_late() {
        let mut clock = 1_000_u64;
        for turn in 0..150 {
            clock = clock.checked_sub(allowed(clock, 0) + 2).unwrap_or_else(|| panic!("{turn}"));
        }
    }

    #[test]
    fn an_increment_is_not_spent_before_it_is_given() {
        assert!((30..50).contains(&allowed(100, 5_000)));
    }
}
