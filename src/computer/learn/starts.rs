//! Where episodes of self-play begin.
//!
//! Play from the opening alone never meets a rare win, and so never learns to aim for it. Most
//! episodes begin elsewhere: at a random arrangement of material that has arisen, or a few steps
//! from a won position. Where one of those shows a lead, later ones begin near it, so the starts work
//! back from the win as the network learns. Such positions need not be reachable.

use std::collections::BTreeMap;

use rand::RngExt;
use rand_pcg::Pcg64Mcg;

use crate::board::{Point, PointSet};
use crate::computer::cursor::Cursor;
use crate::computer::heuristic::Aim;
use crate::computer::{below, pick};
use crate::machine::{GameResult, Machine, Position};
use crate::rules::Side;

const BUCKET_SIZE: usize = 64;
const MAX_BUCKETS: usize = 1_024;
const PLAYED_BUCKETS: usize = 64;
/// The most steps by which a position from play is changed.
const MAX_NUDGE: u32 = 4;
const SURVEY_PLIES: usize = 30;
/// A search for a won position takes this many steps for each point of the board.
const CLIMB_STEPS: usize = 24;
/// The chance of keeping a step that leads away from the aim, to escape a local optimum.
const SETBACKS: f64 = 0.01;
const MAX_SCRAMBLE: u32 = 60;
/// The share of the starts near a win that are taken from the leads, and how far they are changed.
const LEAD_SHARE: f64 = 0.6;
const MAX_LEAD_SCRAMBLE: u32 = 12;
const LEAD_BUCKETS: usize = 4;

/// Positions in buckets, so that a rare sort is drawn as often as a common one.
#[derive(Default)]
struct Pool {
    indices: BTreeMap<Vec<i32>, usize>,
    buckets: Vec<Vec<Position>>,
}

impl Pool {
    fn add(&mut self, key: Vec<i32>, position: Position, random: &mut Pcg64Mcg) {
        let next = self.buckets.len();
        if next == MAX_BUCKETS && !self.indices.contains_key(&key) {
            return;
        }
        let index = *self.indices.entry(key).or_insert(next);
        if index == next {
            self.buckets.push(Vec::new());
        }
        let bucket = &mut self.buckets[index];
        match bucket.len() {
            BUCKET_SIZE => bucket[below(BUCKET_SIZE, random)] = position,
            _ => bucket.push(position),
        }
    }

    fn draw(&self, random: &mut Pcg64Mcg) -> Option<Position> {
        let bucket = pick(&self.buckets, random)?;
        pick(bucket, random).cloned()
    }
}

pub(super) struct Starts {
    pub(super) opening: Position,
    neighbours: Vec<Vec<Point>>,
    /// For each kind of piece, the points on which it has been seen.
    domains: Vec<PointSet>,
    /// By material.
    positions: Pool,
    /// From games that began at the opening, or near one that did.
    played: Pool,
    /// By ending: won positions that a few steps would undo.
    wins: Pool,
    /// By player: positions from which such a win is in sight, though not yet sure.
    leads: Pool,
}

impl Starts {
    /// Spends about `work` on random play and on seeking won positions.
    pub(super) fn survey(
        machine: &Machine,
        cursor: &mut dyn Cursor,
        aims: &[Aim],
        work: u64,
        random: &mut Pcg64Mcg,
    ) -> Self {
        let board = &machine.rules.board;
        let mut starts = Self {
            opening: machine.start(),
            neighbours: board.points().map(|point| board.neighbours(point).collect()).collect(),
            domains: vec![PointSet::EMPTY; machine.rules.pieces.len()],
            positions: Pool::default(),
            played: Pool::default(),
            wins: Pool::default(),
            leads: Pool::default(),
        };
        starts.add_position(machine.start(), random);
        while cursor.work() < work / 4 {
            starts.wander(cursor, work / 4, random);
        }
        for &aim in aims.iter().cycle() {
            if cursor.work() >= work {
                break;
            }
            if let Some((outcome, position)) = starts.climb(cursor, aim, work, random) {
                starts.add_win(outcome, position, random);
            }
        }
        starts
    }

    /// Plays at random for a while, to find more material and more points that pieces can reach.
    fn wander(&mut self, cursor: &mut dyn Cursor, work: u64, random: &mut Pcg64Mcg) {
        cursor.set(&self.arrangement(random));
        cursor.limit_work(work);
        let mut moves = Vec::new();
        for _ in 0..SURVEY_PLIES {
            moves.clear();
            let goes_on = cursor.moves(&mut moves).is_ok();
            if cursor.is_exhausted() {
                return;
            }
            let position = cursor.position();
            if !goes_on {
                return self.widen(&position);
            }
            self.add_position(position, random);
            cursor.advance(moves[below(moves.len(), random)]);
        }
    }

    /// Moves pieces about, keeping each change that brings `aim` no further off, until one wins.
    fn climb(
        &self,
        cursor: &mut dyn Cursor,
        aim: Aim,
        work: u64,
        random: &mut Pcg64Mcg,
    ) -> Option<(GameResult, Position)> {
        let (mut position, mut best) = (self.arrangement(random), i32::MIN);
        for _ in 0..CLIMB_STEPS * self.neighbours.len() {
            let Some((from, to)) = self.relocate(&mut position, random) else { continue };
            cursor.set(&position);
            cursor.limit_work(work);
            let (outcome, closeness) = (cursor.outcome(), cursor.closeness(aim));
            if cursor.is_exhausted() || cursor.work() >= work {
                return None;
            }
            match outcome {
                Some(outcome) if outcome.winner == Some(aim.winner) => {
                    return self
                        .can_be_undone(cursor, &position, random)
                        .then_some((outcome, position));
                }
                None if closeness >= best || random.random_bool(SETBACKS) => best = closeness,
                _ => position.pieces.swap(from, to),
            }
        }
        None
    }

    /// Whether the game that has ended at `position` would go on if the pieces stood elsewhere.
    pub(super) fn can_be_undone(
        &self,
        cursor: &mut dyn Cursor,
        position: &Position,
        random: &mut Pcg64Mcg,
    ) -> bool {
        let mut position = position.clone();
        self.scramble(&mut position, MAX_SCRAMBLE, random);
        cursor.set(&position);
        position.stage.starts_turn() && cursor.outcome().is_none()
    }

    fn widen(&mut self, position: &Position) {
        for (point, pile) in position.pieces.iter().enumerate() {
            if let Some((piece, _)) = pile {
                self.domains[piece.index()].insert(Point::new(point));
            }
        }
    }

    /// Keeps a position of a game that goes on.
    pub(super) fn add_position(&mut self, position: Position, random: &mut Pcg64Mcg) {
        self.widen(&position);
        if position.stage.starts_turn() {
            let stage = [position.stage.phase.0.into(), position.side().index() as i32];
            let mut key: Vec<i32> = position.reserves.iter().map(|&held| held.into()).collect();
            let is_placing = key.iter().any(|&held| held > 0);
            for (piece, height) in position.pieces.iter().flatten() {
                key[piece.index()] += i32::from(*height);
            }
            key.extend(stage.into_iter().chain([is_placing.into()]));
            self.positions.add(key, without_past(position), random);
        }
    }

    pub(super) fn add_played(&mut self, position: Position, random: &mut Pcg64Mcg) {
        if position.stage.starts_turn() {
            self.played.add(
                vec![below(PLAYED_BUCKETS, random) as i32],
                without_past(position),
                random,
            );
        }
    }

    pub(super) fn add_win(
        &mut self,
        outcome: GameResult,
        position: Position,
        random: &mut Pcg64Mcg,
    ) {
        let cause = match outcome.cause {
            crate::machine::Cause::Ending(index) => index as i32,
            _ => -1,
        };
        let winner = outcome.winner.map_or(-1, |side| side.index() as i32);
        self.wins.add(vec![winner, cause], without_past(position), random);
    }

    pub(super) fn add_lead(&mut self, side: Side, position: Position, random: &mut Pcg64Mcg) {
        if self.wins.indices.keys().any(|key| key[0] == side.index() as i32) {
            self.leads.add(
                vec![side.index() as i32, below(LEAD_BUCKETS, random) as i32],
                position,
                random,
            );
        }
    }

    /// A position from earlier play, changed by a few steps.
    pub(super) fn familiar(&self, random: &mut Pcg64Mcg) -> Position {
        let mut position = self.played.draw(random).unwrap_or_else(|| self.opening.clone());
        self.scramble(&mut position, random.random_range(1..=MAX_NUDGE), random);
        position
    }

    /// Material from earlier play, placed at random.
    pub(super) fn arrangement(&self, random: &mut Pcg64Mcg) -> Position {
        let mut position = self.positions.draw(random).unwrap_or_else(|| self.opening.clone());
        for from in 0..position.pieces.len() {
            for _ in 0..3 {
                let to = below(position.pieces.len(), random);
                if self.swap(&mut position, from, to) {
                    break;
                }
            }
        }
        position
    }

    /// A won position or a lead, changed by some steps.
    pub(super) fn near_a_win(&self, random: &mut Pcg64Mcg) -> Option<Position> {
        if random.random_bool(LEAD_SHARE)
            && let Some(mut position) = self.leads.draw(random)
        {
            self.scramble(&mut position, random.random_range(1..=MAX_LEAD_SCRAMBLE), random);
            return Some(position);
        }
        let mut position = self.wins.draw(random)?;
        self.scramble(&mut position, random.random_range(1..=MAX_SCRAMBLE), random);
        Some(position)
    }

    /// Swaps what stands on two points, if both could stand there.
    fn swap(&self, position: &mut Position, a: usize, b: usize) -> bool {
        let fits = |from: usize, to| {
            let domain = position.pieces[from].map(|(piece, _)| self.domains[piece.index()]);
            domain.is_none_or(|domain| domain.contains(Point::new(to)))
        };
        let fits = fits(a, b) && fits(b, a);
        if fits {
            position.pieces.swap(a, b);
        }
        fits
    }

    fn relocate(&self, position: &mut Position, random: &mut Pcg64Mcg) -> Option<(usize, usize)> {
        let [from, to] = [(); 2].map(|()| below(position.pieces.len(), random));
        let differ = position.pieces[from] != position.pieces[to];
        (differ && self.swap(position, from, to)).then_some((from, to))
    }

    /// Makes up to `steps` steps to empty points. Each kind of piece is as likely to make one.
    fn scramble(&self, position: &mut Position, steps: u32, random: &mut Pcg64Mcg) {
        let mut kinds = vec![Vec::new(); self.domains.len()];
        for (point, pile) in position.pieces.iter().enumerate() {
            if let Some((piece, _)) = pile {
                kinds[piece.index()].push(point);
            }
        }
        kinds.retain(|points| !points.is_empty());
        let mut left = if kinds.is_empty() { 0 } else { steps };
        for _ in 0..4 * left {
            let kind = below(kinds.len(), random);
            let index = below(kinds[kind].len(), random);
            let from = &mut kinds[kind][index];
            let Some(to) = pick(&self.neighbours[*from], random).map(|to| to.index()) else {
                continue;
            };
            if position.pieces[to].is_none() && self.swap(position, *from, to) {
                (*from, left) = (to, left - 1);
                if left == 0 {
                    break;
                }
            }
        }
    }
}

fn without_past(position: Position) -> Position {
    Position { shuttles: Default::default(), history: Default::default(), ..position }
}
