//! Self-play, greedy to one ply, and the targets that it gives: TD(λ) with a discount.

use std::ops::Range;

use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::starts::Starts;
use crate::computer::below;
use crate::computer::cursor::Cursor;
use crate::computer::network::{Inference, LOGIT_ONE, Network, logistic};
use crate::machine::{GameResult, Move, Position};
use crate::rules::Side;

const EPISODE_PLIES: usize = 20;
/// A game from the opening is played on for at most this many episodes.
const GAME_EPISODES: u32 = 10;
/// It begins with fewer than this many random moves.
const RANDOM_OPENING: usize = 6;
const EXPLORATION: f64 = 0.05;
const LAMBDA: f32 = 0.7;
/// The percentages of episodes that belong to a whole game, begin near a win, and begin near a
/// position from earlier play. The rest begin at a random arrangement.
const WHOLE_GAMES: u32 = 35;
const NEAR_WINS: u32 = 25;
const FAMILIAR: u32 = 20;
/// Episodes near a win that begin with such a lead in chances are where later ones begin.
const LEADS: Range<f32> = 0.08..0.3;
/// The work of making up a position, for each point of the board.
const START_WORK: u64 = 8;

/// Where an episode begins.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Origin {
    /// After so many episodes of a game from the opening.
    Game(u32),
    NearWin,
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct Sample {
    pub(super) side: Side,
    /// The first player's chance.
    pub(super) target: f32,
    explores: bool,
}

#[derive(Clone, Copy)]
pub(super) struct Round {
    /// An actor plays whole episodes until it has done this much work. None may cost more than `limit`.
    pub(super) quota: u64,
    pub(super) limit: u64,
    /// Each ply draws a value towards a draw by this factor, so that a nearer win is worth more.
    pub(super) discount: f32,
}

/// What an actor has played in one round.
#[derive(Default)]
pub(super) struct Batch {
    pub(super) samples: Vec<Sample>,
    /// The input of each sample in turn.
    pub(super) inputs: Vec<u64>,
    /// Where episodes ended, a sample of the whole games, and some of the wins.
    pub(super) positions: Vec<Position>,
    pub(super) played: Vec<Position>,
    pub(super) wins: Vec<(GameResult, Position)>,
    /// Where a player was found to be on the way to a win.
    pub(super) leads: Vec<(Side, Position)>,
    /// The plies of each game from the opening that ended or was cut.
    pub(super) lengths: Vec<usize>,
    pub(super) work: u64,
}

/// One of the players that learn side by side, each with its own random numbers.
pub(super) struct Actor {
    random: Pcg64Mcg,
    /// Its unfinished game from the opening, and the episodes that this has lasted.
    game: Option<(Position, u32)>,
}

struct Episodes<'a> {
    cursor: &'a mut dyn Cursor,
    inference: Inference<'a>,
    moves: Vec<Move>,
    /// The positions of the present episode.
    keys: Vec<u64>,
    discount: f32,
    batch: Batch,
}

impl Actor {
    pub(super) fn new(seeds: &mut Pcg64Mcg) -> Self {
        Self { random: Pcg64Mcg::from_rng(seeds), game: None }
    }

    pub(super) fn play(
        &mut self,
        cursor: &mut dyn Cursor,
        network: &Network,
        starts: &Starts,
        Round { quota, limit, discount }: Round,
    ) -> Batch {
        let (inference, batch) = (Inference::new(network), Batch::default());
        let mut episodes =
            Episodes { cursor, inference, moves: Vec::new(), keys: Vec::new(), discount, batch };
        while episodes.work() < quota {
            let (start, origin) = self.start(starts);
            let age = if let Origin::Game(age) = origin { Some(age) } else { None };
            episodes.batch.work += START_WORK * start.pieces.len() as u64;
            episodes.cursor.set(&start);
            episodes.cursor.limit_work(limit);
            let opening = if age == Some(0) { below(RANDOM_OPENING, &mut self.random) } else { 0 };
            let first = episodes.batch.samples.len();
            let outcome = episodes.play(opening, age.is_some(), &mut self.random);
            if episodes.cursor.is_exhausted() || episodes.batch.samples.len() == first {
                continue;
            }
            let Episodes { cursor, batch, .. } = &mut episodes;
            let end = cursor.position();
            if let Some(age) = age.filter(|age| outcome.is_some() || age + 1 == GAME_EPISODES) {
                batch.lengths.push(age as usize * EPISODE_PLIES + batch.samples.len() - first);
            }
            let lead = batch.samples[first].target - 0.5;
            if origin == Origin::NearWin && LEADS.contains(&lead.abs()) {
                batch.leads.push((if lead > 0.0 { Side::First } else { Side::Second }, start));
            }
            match outcome {
                None => {
                    if let Some(age) = age.filter(|age| age + 1 < GAME_EPISODES) {
                        self.game = Some((end.clone(), age + 1));
                    }
                    batch.positions.push(end);
                }
                Some(outcome) if outcome.winner.is_some() => {
                    let is_wanted = self.random.random_ratio(1, 8);
                    if is_wanted && starts.can_be_undone(*cursor, &end, &mut self.random) {
                        batch.wins.push((outcome, end));
                    }
                }
                Some(_) => {}
            }
        }
        Batch { work: episodes.work(), ..episodes.batch }
    }

    fn start(&mut self, starts: &Starts) -> (Position, Origin) {
        let random = &mut self.random;
        let lot = random.random_range(0..100);
        if lot < WHOLE_GAMES {
            let (position, age) = self.game.take().unwrap_or_else(|| (starts.opening.clone(), 0));
            return (position, Origin::Game(age));
        }
        match lot - WHOLE_GAMES {
            ..NEAR_WINS if let Some(near) = starts.near_a_win(random) => (near, Origin::NearWin),
            lot if (NEAR_WINS..NEAR_WINS + FAMILIAR).contains(&lot) => {
                (starts.familiar(random), Origin::Other)
            }
            _ => (starts.arrangement(random), Origin::Other),
        }
    }
}

impl Episodes<'_> {
    fn work(&self) -> u64 {
        self.batch.work + self.cursor.work() + self.inference.work()
    }

    /// Plays an episode whose first `opening` moves are random, and says how the game ended.
    fn play(
        &mut self,
        opening: usize,
        is_whole: bool,
        random: &mut Pcg64Mcg,
    ) -> Option<GameResult> {
        let first = self.batch.samples.len();
        self.keys.clear();
        let mut outcome = None;
        for ply in 0..=EPISODE_PLIES {
            self.moves.clear();
            outcome = self.cursor.moves(&mut self.moves).err();
            if outcome.is_some() || ply == EPISODE_PLIES || self.cursor.is_exhausted() {
                break;
            }
            let side = self.cursor.stage().side;
            let (best, chance) = self.best_move(side);
            if self.cursor.is_exhausted() {
                break;
            }
            // Greedy play that has come round to a position would only go round again.
            let key = self.cursor.repetition_key();
            let is_cycle = self.keys.contains(&key);
            self.keys.push(key);
            let explores = ply < opening || is_cycle || random.random_bool(EXPLORATION);
            let mv = if explores { self.moves[below(self.moves.len(), random)] } else { best };

            if is_whole && random.random_ratio(1, 32) {
                self.batch.played.push(self.cursor.position());
            }
            let Ok(_) = self.inference.read(self.cursor) else { break };
            self.batch.inputs.extend(self.inference.input());
            let target = if side == Side::First { chance } else { 1.0 - chance };
            self.batch.samples.push(Sample { side, target, explores: mv != best });
            self.cursor.advance(mv);
        }
        let mut later = None;
        for sample in self.batch.samples[first..].iter_mut().rev() {
            let followed = later.filter(|_| !sample.explores).unwrap_or(sample.target);
            let value = (1.0 - LAMBDA) * sample.target + LAMBDA * followed;
            sample.target = 0.5 + self.discount * (value - 0.5);
            later = Some(sample.target);
        }
        outcome
    }

    /// The move that the network likes best, and the chance that it gives `side`.
    fn best_move(&mut self, side: Side) -> (Move, f32) {
        let mut best = (self.moves[0], i32::MIN);
        for &mv in &self.moves {
            let next = self.cursor.play(mv).side;
            let logit = match self.inference.read(self.cursor) {
                Ok(_) => {
                    let logit = self.inference.logit(next);
                    if next == side { logit } else { logit.wrapping_neg() }
                }
                Err(GameResult { winner: None, .. }) => 0,
                Err(result) if result.winner == Some(side) => i32::MAX,
                Err(_) => -i32::MAX,
            };
            self.cursor.undo();
            if logit > best.1 {
                best = (mv, logit);
            }
        }
        (best.0, logistic(best.1 as f32 / LOGIT_ONE as f32))
    }
}
