//! A position as the engine holds it: a small value that is copied, never undone.

use super::Engine;
use super::generate::Bundle;
use super::geometry::NOWHERE;
use super::meter::Meter;
use super::repetition::Repetitions;
use super::set::Set;
use super::shape::{Array, Shape};
use crate::board::{Point, PointSet};
use crate::machine::position::{Position, Shuttle};
use crate::rules::{CounterId, MarkId, PieceId, Rules, Side};

/// The layer of the empty points.
pub(super) const VACANT: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct State<S: Shape> {
    pub(super) layers: S::Layers,
    pub(super) fields: S::Fields,
    pub(super) shuttles: [Shuttle; 2],
    pub(super) node: u16,
    /// Where the previous move of this turn landed, if this node's rules ask; else `NOWHERE`.
    pub(super) moved: u16,
    pub(super) buried: S::Buried,
}

impl<S: Shape> State<S> {
    #[inline]
    pub(super) fn layer(&self, layer: usize) -> &Set<S> {
        self.layers.at(layer)
    }

    /// The points on which `piece` stands.
    #[inline]
    pub(crate) fn points(&self, piece: PieceId) -> S::Points {
        self.layer(Slots::layer(piece)).points
    }

    #[inline]
    pub(crate) fn reserve(&self, piece: PieceId) -> i16 {
        *self.fields.at(Slots::reserve(piece))
    }

    #[inline]
    pub(crate) fn captured(&self, piece: PieceId) -> i16 {
        *self.fields.at(Slots::captured(piece))
    }
}

/// Where a game's sets and numbers lie in a state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slots {
    pub(super) pieces: usize,
    marks: usize,
    counters: usize,
}

impl Slots {
    pub(super) fn of(rules: &Rules) -> Self {
        Self {
            pieces: rules.pieces.len(),
            marks: rules.marks.len(),
            counters: rules.counters.len(),
        }
    }

    pub(super) fn layer(piece: PieceId) -> usize {
        1 + piece.index()
    }

    pub(super) fn reserve(piece: PieceId) -> usize {
        2 * piece.index()
    }

    pub(super) fn captured(piece: PieceId) -> usize {
        2 * piece.index() + 1
    }

    pub(super) fn mark(self, mark: MarkId) -> usize {
        1 + self.pieces + mark.index()
    }

    pub(super) fn counter(self, counter: CounterId) -> usize {
        2 * self.pieces + counter.index()
    }

    pub(super) fn turns(self, side: Side) -> usize {
        2 * self.pieces + self.counters + side.index()
    }

    pub(super) fn layers(self) -> usize {
        1 + self.pieces + self.marks
    }

    pub(super) fn fields(self) -> usize {
        self.turns(Side::Second) + 1
    }

    pub(super) fn piece_ids(self) -> impl Iterator<Item = PieceId> {
        (0..self.pieces as u8).map(PieceId)
    }
}

/// What a line of play needs beside its state: the positions that `repeated` remembers, and room
/// for working out moves, so that play allocates nothing.
#[derive(Clone, Debug)]
pub(crate) struct Trail {
    pub(super) history: Repetitions,
    pub(super) bundles: Vec<Bundle>,
    pub(super) meter: Meter,
}

pub(crate) type Workspace<S> = <S as Shape>::Workspace;

impl Default for Trail {
    fn default() -> Self {
        Self {
            history: Repetitions::after(Default::default()),
            bundles: Vec::new(),
            meter: Meter::unlimited(),
        }
    }
}

impl Trail {
    /// A mark to `rewind` to when a move is taken back.
    #[inline]
    pub(crate) fn depth(&self) -> usize {
        self.history.len()
    }

    #[inline]
    pub(crate) fn rewind(&mut self, depth: usize) {
        self.history.truncate(depth.max(1));
    }

    /// The units of work spent so far.
    pub(crate) fn work(&self) -> u64 {
        self.meter.spent()
    }

    /// Allows so many more units of work.
    pub(crate) fn limit_work(&mut self, units: u64) {
        self.meter.allow(units);
    }

    /// Whether the limit has been passed, which leaves the engine's answers meaningless.
    pub(crate) fn exhausted(&self) -> bool {
        self.meter.exhausted()
    }
}

#[inline]
fn mix(hash: u64, word: u64) -> u64 {
    let wide = u128::from(hash ^ word) * 0x9e37_79b9_7f4a_7c15;
    (wide >> 64) as u64 ^ wide as u64
}

impl<S: Shape> Engine<S> {
    /// The state for a position of this game, with the trail that leads to it.
    pub(crate) fn pack(&self, position: &Position) -> (State<S>, Trail) {
        let mut state = State::<S> {
            layers: Array::from_fn(|_| Set::empty()),
            fields: Array::from_fn(|_| 0),
            shuttles: position.shuttles,
            node: self.node_ids[&position.stage],
            moved: NOWHERE,
            buried: Array::from_fn(|_| 0),
        };
        if let (true, Some(point)) = (self.node(&state).asks_moved, position.moved) {
            state.moved = point.0.into();
        }
        for (point, pile) in position.pieces.iter().enumerate() {
            let layer = pile.map_or(VACANT, |(piece, _)| Slots::layer(piece));
            *state.layers.at_mut(layer) |= self.geometry.single(point);
            if S::PILES {
                *state.buried.at_mut(point) = pile.map_or(0, |(_, height)| height - 1);
            }
        }
        for piece in self.slots.piece_ids() {
            *state.fields.at_mut(Slots::reserve(piece)) = position.reserves[piece.index()].into();
            *state.fields.at_mut(Slots::captured(piece)) = position.captured[piece.index()];
        }
        for (mark, points) in (0..).map(MarkId).zip(&position.marks) {
            *state.layers.at_mut(self.slots.mark(mark)) = self.geometry.set(*points);
        }
        for (counter, value) in (0..).map(CounterId).zip(&position.counters) {
            *state.fields.at_mut(self.slots.counter(counter)) = *value;
        }
        for side in Side::BOTH {
            *state.fields.at_mut(self.slots.turns(side)) = position.turns[side.index()];
        }
        let mut trail = Trail {
            history: Repetitions::after(position.history.first().cloned().unwrap_or_default()),
            bundles: Vec::new(),
            meter: Meter::unlimited(),
        };
        if position.history.is_empty() && position.stage.starts_turn() {
            self.remember(&state, &mut trail);
        }
        (state, trail)
    }

    pub(crate) fn unpack(&self, state: &State<S>, trail: &Trail) -> Position {
        let slots = self.slots;
        let mut pieces = vec![None; self.size];
        for piece in slots.piece_ids() {
            for point in state.layer(Slots::layer(piece)).to_points().iter() {
                pieces[point.index()] = Some((piece, state.buried.at(point.index()) + 1));
            }
        }
        let mark = |mark| -> PointSet { state.layer(slots.mark(MarkId(mark))).to_points() };
        let counter = |counter| *state.fields.at(slots.counter(CounterId(counter)));
        Position {
            stage: self.stage(state),
            pieces,
            reserves: slots.piece_ids().map(|piece| state.reserve(piece) as u8).collect(),
            captured: slots.piece_ids().map(|piece| state.captured(piece)).collect(),
            counters: (0..slots.counters as u8).map(counter).collect(),
            marks: (0..slots.marks as u8).map(mark).collect(),
            turns: Side::BOTH.map(|side| *state.fields.at(slots.turns(side))),
            moved: u8::try_from(state.moved).ok().map(Point),
            shuttles: state.shuttles,
            history: Some(trail.history.to_history())
                .filter(|it| it.len() > 0)
                .into_iter()
                .collect(),
        }
    }

    #[inline]
    fn hash_board(&self, state: &State<S>) -> u64 {
        let mut hash = 0x2545_f491_4f6c_dd1d;
        for layer in 1..self.slots.layers() {
            hash =
                state.layer(layer).points.as_ref().iter().fold(hash, |hash, &word| mix(hash, word));
        }
        if S::PILES && self.features.piles {
            let (words, _) = state.buried.as_ref().as_chunks();
            hash = words.iter().fold(hash, |hash, &word| mix(hash, u64::from_le_bytes(word)));
        }
        hash
    }

    /// A hash of everything in `state`.
    #[inline]
    pub(crate) fn hash(&self, state: &State<S>) -> u64 {
        let word =
            |parts: [u16; 4]| parts.into_iter().fold(0, |word, part| word << 16 | u64::from(part));
        let (fields, _) = state.fields.as_ref().as_chunks::<4>();
        let fields = fields.iter().take(self.slots.fields().div_ceil(4));
        let hash = fields.fold(self.hash_board(state), |hash, four| {
            mix(hash, word(four.map(i16::cast_unsigned)))
        });
        let [a, b] = state.shuttles;
        let route = |shuttle: Shuttle| u16::from_le_bytes([shuttle.from.0, shuttle.to.0]);
        let hash = mix(hash, word([route(a), a.run, route(b), b.run]));
        mix(hash, word([0, 0, state.node, state.moved]))
    }

    /// What `repeated` compares. Two positions that differ share a key about once in 2^64 tries.
    pub(super) fn seen(&self, state: &State<S>) -> (u64, i32) {
        let stage = self.stage(state);
        let mut key =
            mix(self.hash_board(state), u64::from(stage.phase.0) << 1 | stage.side as u64);
        let mut era = 0;
        for piece in self.slots.piece_ids() {
            key = mix(key, state.reserve(piece) as u64);
            if self.features.conserved[piece.index()] {
                era += i32::from(state.captured(piece) - state.reserve(piece));
            }
        }
        for counter in (0..self.slots.counters as u8).map(CounterId) {
            key = mix(key, *state.fields.at(self.slots.counter(counter)) as u64);
        }
        (key, era)
    }

    /// Notes that `state` stands at the start of a turn.
    #[inline]
    pub(super) fn remember(&self, state: &State<S>, trail: &mut Trail) {
        if self.features.history {
            let (key, era) = self.seen(state);
            trail.history.push(key, era, self.stage(state).side);
        }
    }
}
