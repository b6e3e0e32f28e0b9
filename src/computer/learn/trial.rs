//! A short match at equal work a move, to find whether what was learned helps.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;
use rayon::prelude::*;

use super::standard_work;
use crate::computer::network::Network;
use crate::computer::{Heuristic, Limits, Playout, Query, Work, pick};
use crate::host::Job;
use crate::machine::Machine;
use crate::rules::Side;

/// On each side.
const GAMES: u64 = 8;
const RANDOM_PLIES: usize = 3;
const REMEMBERED_PLIES: usize = 12;
/// A game this long is a draw.
const MAX_PLIES: usize = 160;
/// A move may cost this share of the study, so that the match is about a twentieth of it.
const MOVE_SHARE: u64 = 32_000;
/// But it is enough to try every move a few times.
const LEAST_PLIES_A_MOVE: u64 = 4;

pub(crate) struct Trial<'a> {
    machine: &'a Machine,
    heuristic: &'a Heuristic,
    limits: Limits,
    games: u64,
    parallel: bool,
}

impl<'a> Trial<'a> {
    /// `ply_work` is what a ply of self-play costs. Costly moves make for fewer games.
    pub(crate) fn new(
        machine: &'a Machine,
        heuristic: &'a Heuristic,
        ply_work: u64,
        parallel: bool,
    ) -> Self {
        let share = standard_work(machine) / MOVE_SHARE;
        let work = share.max(LEAST_PLIES_A_MOVE * ply_work);
        let games = (GAMES * 3 * share / (2 * work).max(1)).clamp(2, GAMES);
        Self {
            machine,
            heuristic,
            limits: Limits { work: Work(work), ..Limits::NONE },
            games,
            parallel,
        }
    }

    /// The games that `network` wins, draws and loses against `rival`, or else the heuristic. Each
    /// opening is played from both sides.
    pub(crate) fn record(&self, network: &Network, rival: Option<&Network>) -> [u32; 3] {
        let game = |number: u64| {
            let side = Side::BOTH[number as usize % 2];
            let winner = self.winner(number / 2, side, [Some(network), rival]);
            winner.map_or(1, |winner| if winner == side { 0 } else { 2 })
        };
        let numbers: Vec<u64> = (0..2 * self.games).collect();
        let results: Vec<usize> = match self.parallel {
            true => numbers.into_par_iter().with_max_len(1).map(game).collect(),
            false => numbers.into_iter().map(game).collect(),
        };
        let mut record = [0; 3];
        results.into_iter().for_each(|result| record[result] += 1);
        record
    }

    /// The first of `networks` plays `side`.
    fn winner(&self, seed: u64, side: Side, networks: [Option<&Network>; 2]) -> Option<Side> {
        let (mut random, job) = (Pcg64Mcg::seed_from_u64(seed), Job::new());
        let Self { machine, heuristic, limits, .. } = *self;
        let mut playout = Playout::new(machine, machine.start());
        let end = playout.run(|Playout { position, earlier, past, .. }, moves| {
            past.keep_latest(REMEMBERED_PLIES);
            let query = Query {
                machine,
                heuristic,
                network: networks[usize::from(position.side() != side)],
                table: None,
                conversions: None,
                position,
                past: past.clone(),
                limits,
                seed: random.next_u64(),
            };
            match earlier.len() {
                ..RANDOM_PLIES => pick(moves, &mut random).copied(),
                MAX_PLIES.. => None,
                _ => {
                    Some(query.best(&mut None, &job, &mut |_| {}).map_or(moves[0], |it| it.line[0]))
                }
            }
        });
        end.result()?.winner
    }
}
