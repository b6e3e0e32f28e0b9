//! The pace of random play.

use std::time::{Duration, Instant};

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use crate::machine::{Machine, Position, with_engine};

/// Reading the clock costs as much as a few moves, so it is read only after about this many.
const PLIES_PER_LOOK: u64 = 20_000;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Pace {
    pub(crate) playouts: u64,
    pub(crate) plies: u64,
    pub(crate) seconds: f64,
}

/// Plays games of uniformly random moves from `position` for `duration`.
pub(crate) fn random_play(
    machine: &Machine,
    position: &Position,
    duration: Duration,
    max_plies: u32,
) -> Pace {
    let began = Instant::now();
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let (mut playouts, mut plies) = (0, 0);
    with_engine!(machine, |engine| {
        let (start, mut trail) = engine.pack(position);
        let mark = trail.depth();
        while playouts == 0 || began.elapsed() < duration {
            let look_at = playouts + plies + PLIES_PER_LOOK;
            while playouts + plies < look_at {
                let mut state = start;
                plies +=
                    u64::from(engine.playout(&mut state, &mut trail, &mut random, max_plies).moves);
                playouts += 1;
                trail.rewind(mark);
            }
        }
    });
    Pace { playouts, plies, seconds: began.elapsed().as_secs_f64() }
}
