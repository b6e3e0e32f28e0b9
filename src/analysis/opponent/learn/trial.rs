//! A short match between two evaluations, at equal work a move, to find which should play.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::standard_work;
use crate::analysis::opponent::network::Network;
use crate::analysis::opponent::{Heuristic, Limits, Query, pick};
use crate::host::Job;
use crate::machine::Machine;
use crate::rules::Side;

const PAIRS: u64 = 12;
const RANDOM_PLIES: usize = 4;
/// A game this long is a draw.
const MAX_PLIES: usize = 160;
/// A move may cost this share of the study, so that the whole match is about a tenth of it.
const MOVE_SHARE: u64 = 25_000;
/// But it is enough to try every move a few times.
const LEAST_PLIES_A_MOVE: u64 = 4;

/// The games that the first of `players` won, drew and lost. A player without a network uses the
/// heuristic. `ply_work` is what a ply of self-play costs.
pub(crate) fn trial(
    machine: &Machine,
    heuristic: &Heuristic,
    players: [Option<&Network>; 2],
    ply_work: u64,
    parallel: bool,
) -> [u32; 3] {
    let share = standard_work(machine) / MOVE_SHARE;
    let work = share.max(LEAST_PLIES_A_MOVE * ply_work);
    // Costly moves make for fewer games.
    let pairs = (PAIRS * 2 * share / work.max(1)).clamp(2, PAIRS);
    let (limits, job) = (Limits { work, ..Limits::NONE }, Job::new());
    let game = |number: u64| {
        let mut random = Pcg64Mcg::seed_from_u64(number / 2);
        let side = Side::BOTH[number as usize % 2];
        let mut positions = vec![machine.start()];
        while let [recent @ .., position] = &positions[..] {
            let moves = match machine.moves(position) {
                Ok(moves) if recent.len() < MAX_PLIES => moves,
                ended => {
                    let winner = ended.err().and_then(|outcome| outcome.winner);
                    return winner.map_or(1, |winner| if winner == side { 0 } else { 2 });
                }
            };
            let query = Query {
                machine,
                heuristic,
                network: players[usize::from(position.side() != side)],
                table: None,
                position,
                recent: recent[recent.len().saturating_sub(12)..].iter().collect(),
                limits,
                seed: random.next_u64(),
            };
            let mv = match recent.len() {
                ..RANDOM_PLIES => pick(&moves, &mut random).copied(),
                _ => query.best(&job, &mut |_| {}).map(|result| result.line[0]),
            };
            positions.push(machine.after(position, mv.unwrap_or(moves[0])));
        }
        unreachable!("a game has a first position")
    };
    let numbers: Vec<u64> = (0..2 * pairs).collect();
    let results: Vec<usize> = match parallel {
        true => numbers.into_par_iter().with_max_len(1).map(game).collect(),
        false => numbers.into_iter().map(game).collect(),
    };
    [0, 1, 2].map(|kind| results.iter().filter(|&&result| result == kind).count() as u32)
}
