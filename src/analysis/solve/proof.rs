//! Checks a win without trusting the table.
//!
//! The table only proposes the winner's moves. The engine plays them against every defence, and
//! must itself declare each line won before the promised plies run out.

use std::collections::{BTreeMap, HashSet};

use rayon::prelude::*;

use super::{Table, timeless};
use crate::machine::{Machine, Position};
use crate::rules::Side;

/// A position in a set, beside the two bytes of each point.
const BYTES_A_POSITION: usize = 500;
/// The positions played out between two looks at the memory.
const LOT: usize = 1 << 12;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Unproved {
    /// The table promises no win.
    Draw,
    TooLarge,
    /// The engine does not bear the table out in this position.
    Refuted(String),
}

/// How many positions it took to play out the win that `table` promises `from` a position.
pub(crate) fn verify(
    machine: &Machine,
    table: &Table,
    from: &Position,
    memory: u64,
    progress: &dyn Fn(u32),
) -> Result<u64, Unproved> {
    let promise = table.value(machine, from).and_then(|value| value.winner.zip(value.plies));
    let (winner, plies) = promise.ok_or(Unproved::Draw)?;
    let room = memory as usize / (BYTES_A_POSITION + 2 * machine.rules.board.size());
    let mut by_plies = BTreeMap::from([(plies, HashSet::from([timeless(from)]))]);
    let mut played = 0;
    while let Some((plies, positions)) = by_plies.pop_last() {
        progress(plies);
        let positions = Vec::from_iter(positions);
        for lot in positions.chunks(LOT) {
            let play = |position| {
                let refuted = || Unproved::Refuted(machine.write_position(position));
                sequels(machine, table, position, winner, plies).ok_or_else(refuted)
            };
            let sequels = lot.par_iter().map(play).collect::<Result<Vec<_>, _>>()?;
            for (plies, position) in sequels.into_iter().flatten() {
                by_plies.entry(plies).or_default().insert(position);
            }
            if positions.len() + by_plies.values().map(HashSet::len).sum::<usize>() > room {
                return Err(Unproved::TooLarge);
            }
        }
        played += positions.len() as u64;
    }
    Ok(played)
}

/// What is left to prove of a win within `plies`, or `None` if the table cannot keep that promise.
fn sequels(
    machine: &Machine,
    table: &Table,
    position: &Position,
    winner: Side,
    plies: u32,
) -> Option<Vec<(u32, Position)>> {
    let moves = match machine.moves(position) {
        Ok(moves) => moves,
        Err(outcome) => return (outcome.winner == Some(winner)).then(Vec::new),
    };
    let mut nearer = moves.into_iter().map(|mv| {
        let after = timeless(&machine.after(position, mv));
        let value = table.value(machine, &after).filter(|value| value.winner == Some(winner))?;
        Some((value.plies.filter(|&left| left < plies)?, after))
    });
    if position.side() == winner { Some(vec![nearer.find_map(|it| it)?]) } else { nearer.collect() }
}
