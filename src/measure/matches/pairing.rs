//! Plays two players against each other with sides swapped, and tables the results.

use std::time::Duration;

use rayon::prelude::*;

use super::player::{Player, Style, thread_time};
use crate::analysis::balance::referee::{self, Played};
use crate::machine::Machine;
use crate::rules::Side;

/// A game of so many turns is cut, and counts as a draw.
const MAX_TURNS: u32 = 400;

/// Processor time, and the moves made in it.
#[derive(Clone, Copy, Default)]
pub(super) struct Usage(Duration, u32);

/// How the first player of a pairing fared.
#[derive(Clone, Copy, Default)]
pub(super) struct Record {
    /// As each side: games won, drawn and lost.
    results: [[u32; 3]; 2],
    /// Its own, and its rival's.
    usages: [Usage; 2],
}

pub(super) const HEADING: &str = "\
| Game | Moving first | Moving second | Score | ms a move |
|---|---|---|---|---|";

/// One game, with `styles[0]` playing `side`.
pub(super) fn game(
    machine: &Machine,
    styles: [Style; 2],
    side: Side,
    seed: u64,
) -> (Played, [Usage; 2]) {
    let mut players = [0, 1].map(|seat| Player::new(machine, styles[seat], 2 * seed + seat as u64));
    let (mut usages, mut last) = ([Usage::default(); 2], thread_time());
    let played = referee::play(machine, &machine.start(), MAX_TURNS, &mut |position, moves, _| {
        let seat = usize::from(position.side() != side);
        let mv = players[seat].choose(machine, position, moves);
        let (Usage(time, moves), now) = (usages[seat], thread_time());
        (usages[seat], last) = (Usage(time + (now - last), moves + 1), now);
        mv
    });
    (played, usages)
}

impl Record {
    pub(super) fn play(machine: &Machine, styles: [Style; 2], games: u32) -> Self {
        let opener = machine.start().side();
        let play = |number: u32| {
            let order = number as usize % 2;
            let side = [opener, opener.other()][order];
            let (played, usages) = game(machine, styles, side, number.into());
            let winner = played.outcome.and_then(|outcome| outcome.winner);
            let mut record = Self { usages, ..Self::default() };
            record.results[order][winner.map_or(1, |winner| if winner == side { 0 } else { 2 })] =
                1;
            record
        };
        (0..games).into_par_iter().with_max_len(1).map(play).reduce(Self::default, Self::plus)
    }

    pub(super) fn plus(mut self, other: Self) -> Self {
        let counts = self.results.as_flattened_mut().iter_mut();
        counts.zip(other.results.as_flattened()).for_each(|(count, more)| *count += more);
        for (usage, more) in self.usages.iter_mut().zip(other.usages) {
            *usage = Usage(usage.0 + more.0, usage.1 + more.1);
        }
        self
    }

    /// A row under `HEADING`.
    pub(super) fn row(&self, name: &str) -> String {
        let [first, second] =
            self.results.map(|[won, drawn, lost]| format!("{won}–{drawn}–{lost}"));
        let [won, drawn, lost] =
            [0, 1, 2].map(|kind| f64::from(self.results[0][kind] + self.results[1][kind]));
        let score = 100.0 * (won + drawn / 2.0) / (won + drawn + lost);
        let [own, rival] = self
            .usages
            .map(|Usage(time, moves)| 1e3 * time.as_secs_f64() / f64::from(moves.max(1)));
        format!("| {name} | {first} | {second} | {score:.1}% | {own:.1}, {rival:.1} |")
    }
}
