//! A position as the engine holds it: a small value that is copied, never undone.

use super::Engine;
use super::geometry::NOWHERE;
use super::set::{Rays, Set, narrow, widen};
use super::shape::{Array, Shape, Words};
use super::workspace::Workspace;
use crate::board::{Point, PointSet};
use crate::ir::{Content, Features};
use crate::machine::position::{Position, Shuttle};
use crate::rules::{CounterId, MarkId, PieceId, Rules, Side};

/// The layer of the empty points.
pub(super) const VACANT: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct State<S: Shape> {
    pub(super) layers: S::ByLayer<S::Points>,
    /// The rays that leave each layer but a mark's, up their lines and down. They are kept apart so
    /// that the compiler does not pair them in vector registers, which are slow to count bits in.
    pub(super) leaving: [S::ByLayer<S::Edges>; 2],

    pub(super) fields: S::Fields,
    pub(super) node: u16,
    /// Where the previous move of this turn landed, if this node's rules ask; else `NOWHERE`.
    pub(super) moved: u16,
    pub(super) buried: S::Buried,
}

impl<S: Shape> State<S> {
    /// As an assignment, which would call `memcpy`. Reading a field just after its wide stores stalls.
    #[inline(always)]
    pub(crate) fn copy_from(&mut self, other: &Self) {
        let Self { layers, leaving, fields, node, moved, buried } = other;
        (self.node, self.moved) = (*node, *moved);
        self.layers = *layers;
        self.leaving[0] = leaving[0];
        self.leaving[1] = leaving[1];
        self.fields = *fields;
        self.buried = *buried;
    }

    #[inline(always)]
    pub(super) fn layer(&self, layer: usize) -> S::Points {
        *self.layers.at(layer)
    }

    /// The rays that leave a layer, which must not be a mark's.
    #[inline(always)]
    pub(super) fn leaving(&self, layer: usize) -> Rays<S> {
        Rays([*self.leaving[0].at(layer), *self.leaving[1].at(layer)])
    }

    #[inline(always)]
    pub(super) fn leaving_word(&self, layer: usize, index: usize) -> u64 {
        *self.leaving[index / S::Edges::LEN % 2].at(layer).at(index)
    }

    #[inline(always)]
    pub(super) fn entering(&self, layer: usize) -> Rays<S> {
        self.leaving(layer).reversed()
    }

    #[inline(always)]
    pub(super) fn set(&self, layer: usize) -> Set<S> {
        Set { leaving: self.leaving(layer), points: self.layer(layer) }
    }

    /// Moves `set` from the empty points to a piece's layer, or back.
    #[inline(always)]
    pub(super) fn toggle(&mut self, layer: usize, set: &Set<S>) {
        let set = *set;
        self.flip(VACANT, &set);
        self.flip(layer, &set);
    }

    /// As `toggle`, for a loop that reads the rays back as `Rays::scalar`.
    #[inline(always)]
    pub(super) fn toggle_scalar(&mut self, layer: usize, set: &Set<S>) {
        let set = *set;
        for layer in [VACANT, layer] {
            let Set { leaving, points } = self.set(layer) ^ set;
            self.put(layer, Set { leaving: leaving.scalar(), points });
        }
    }

    #[inline(always)]
    fn flip(&mut self, layer: usize, set: &Set<S>) {
        self.put(layer, self.set(layer) ^ *set);
    }

    #[inline(always)]
    fn put(&mut self, layer: usize, Set { leaving: Rays([up, down]), points }: Set<S>) {
        *self.layers.at_mut(layer) = points;
        (*self.leaving[0].at_mut(layer), *self.leaving[1].at_mut(layer)) = (up, down);
    }

    #[inline(always)]
    pub(super) fn count_capture(&mut self, piece: PieceId) {
        let captured = self.fields.at_mut(Slots::captured(piece));
        *captured = captured.saturating_add(1);
    }

    #[inline(always)]
    pub(super) fn field(&self, field: usize) -> i32 {
        *self.fields.at(field)
    }

    #[inline(always)]
    pub(crate) fn vacant(&self) -> S::Points {
        self.layer(VACANT)
    }

    /// The points on which `piece` stands.
    #[inline(always)]
    pub(crate) fn points(&self, piece: PieceId) -> S::Points {
        self.layer(Slots::layer(piece))
    }

    #[inline(always)]
    pub(crate) fn reserve(&self, piece: PieceId) -> i32 {
        self.field(Slots::reserve(piece))
    }

    #[inline(always)]
    pub(crate) fn captured(&self, piece: PieceId) -> i32 {
        self.field(Slots::captured(piece))
    }
}

/// Where a game's sets and numbers lie in a state.
#[derive(Clone, Copy, Debug)]
pub(super) struct Slots {
    pub(super) pieces: usize,
    marks: usize,
    counters: usize,
    pub(super) has_shuttles: bool,
}

impl Slots {
    pub(super) fn of(rules: &Rules, features: &Features) -> Self {
        Self {
            pieces: rules.pieces.len(),
            marks: rules.marks.len(),
            counters: rules.counters.len(),
            has_shuttles: features.shuttle_caps != [0; 2],
        }
    }

    #[inline]
    pub(super) fn layer(piece: PieceId) -> usize {
        1 + piece.index()
    }

    #[inline]
    pub(super) fn holding(content: Content) -> usize {
        match content {
            Content::Empty => VACANT,
            Content::Piece(piece) => Self::layer(piece),
        }
    }

    #[inline]
    pub(super) fn reserve(piece: PieceId) -> usize {
        2 * piece.index()
    }

    #[inline]
    pub(super) fn captured(piece: PieceId) -> usize {
        2 * piece.index() + 1
    }

    #[inline]
    pub(super) fn mark(self, mark: MarkId) -> usize {
        1 + self.pieces + mark.index()
    }

    #[inline]
    pub(super) fn counter(self, counter: CounterId) -> usize {
        2 * self.pieces + counter.index()
    }

    #[inline]
    pub(super) fn turns(self, side: Side) -> usize {
        2 * self.pieces + self.counters + side.index()
    }

    /// A player's run of back-and-forth moves. The next field holds the latest, by `shuttle_route`.
    #[inline]
    pub(super) fn shuttle(self, side: Side) -> usize {
        self.turns(Side::Second) + 1 + 2 * side.index()
    }

    #[inline]
    pub(super) fn layers(self) -> usize {
        1 + self.pieces + self.marks
    }

    pub(super) fn fields(self) -> usize {
        self.shuttle(Side::First) + if self.has_shuttles { 4 } else { 0 }
    }

    #[inline]
    pub(super) fn piece_ids(self) -> impl Iterator<Item = PieceId> {
        (0..self.pieces as u8).map(PieceId)
    }

    /// The numbers of `position`, in the order of their fields.
    fn write(self, position: &Position, fields: &mut [i32]) {
        for piece in self.piece_ids() {
            fields[Self::reserve(piece)] = position.reserves[piece.index()].into();
            fields[Self::captured(piece)] = position.captured[piece.index()];
        }
        for (counter, &value) in (0..).map(CounterId).zip(&position.counters) {
            fields[self.counter(counter)] = value.into();
        }
        for side in Side::BOTH {
            fields[self.turns(side)] = position.turns[side.index()];
            if self.has_shuttles {
                let Shuttle { from, to, run } = position.shuttles[side.index()];
                fields[self.shuttle(side)] = run.into();
                fields[self.shuttle(side) + 1] = shuttle_route(from.0.into(), to.0.into());
            }
        }
    }

    /// Undoes `write`.
    fn read(self, fields: &[i32], position: &mut Position) {
        for piece in self.piece_ids() {
            position.reserves[piece.index()] = fields[Self::reserve(piece)] as u8;
            position.captured[piece.index()] = fields[Self::captured(piece)];
        }
        for (counter, value) in (0..).map(CounterId).zip(&mut position.counters) {
            *value = fields[self.counter(counter)] as i16;
        }
        position.turns = Side::BOTH.map(|side| fields[self.turns(side)]);
        for side in Side::BOTH.into_iter().filter(|_| self.has_shuttles) {
            position.shuttles[side.index()] = self.read_shuttle(fields, side);
        }
    }

    #[inline]
    pub(super) fn read_shuttle(self, fields: &[i32], side: Side) -> Shuttle {
        let [to, from, ..] = fields[self.shuttle(side) + 1].to_le_bytes().map(Point);
        Shuttle { from, to, run: fields[self.shuttle(side)] as u16 }
    }
}

#[inline(always)]
pub(super) fn shuttle_route(from: u16, to: u16) -> i32 {
    i32::from(from) << 8 | i32::from(to)
}

impl<S: Shape> Engine<S> {
    /// The state for a position of this game, and a workspace for playing on from it.
    pub(crate) fn pack(&self, position: &Position) -> (State<S>, Workspace<S>) {
        let state = self.state_of(position);
        let mut workspace = Workspace::new(position.history.clone(), self.program.locals);
        if position.history.is_empty() && position.stage.starts_turn() {
            self.remember(&state, &mut workspace);
        }
        (state, workspace)
    }

    pub(crate) fn state_of(&self, position: &Position) -> State<S> {
        let mut fields = [0; 64];
        self.slots.write(position, &mut fields);
        let mut state = State::<S> {
            layers: Array::from_fn(|_| Words::zero()),
            leaving: [Array::from_fn(|_| Words::zero()); 2],
            fields: Array::from_fn(|field| fields[field]),
            node: self.node_ids[&position.stage],
            moved: NOWHERE,
            buried: Array::from_fn(|_| 0),
        };
        if let (true, Some(point)) = (self.node(&state).asks_moved, position.moved) {
            state.moved = point.0.into();
        }
        for (point, pile) in position.pieces.iter().enumerate() {
            let layer = pile.map_or(VACANT, |(piece, _)| Slots::layer(piece));
            state.layers.at_mut(layer).insert(point);
            if S::PILES {
                *state.buried.at_mut(point) = pile.map_or(0, |(_, height)| height - 1);
            }
        }
        for layer in 0..=self.slots.pieces {
            state.put(layer, self.geometry.expand(state.layer(layer)));
        }
        for (mark, points) in (0..).map(MarkId).zip(&position.marks) {
            *state.layers.at_mut(self.slots.mark(mark)) = narrow::<S>(*points);
        }
        state
    }

    pub(crate) fn unpack(&self, state: &State<S>, workspace: &Workspace<S>) -> Position {
        let (slots, kinds) = (self.slots, self.slots.piece_ids().count());
        let mut position = Position {
            stage: self.stage(state),
            pieces: vec![None; self.size],
            reserves: vec![0; kinds],
            captured: vec![0; kinds],
            counters: vec![0; slots.counters],
            marks: vec![PointSet::EMPTY; slots.marks],
            turns: [0; 2],
            moved: None,
            shuttles: Default::default(),
            history: workspace.context.repetitions.to_history(),
        };
        self.unpack_into(state, &mut position);
        position
    }

    /// Overwrites all of a position of this game but its history, and allocates nothing.
    pub(crate) fn unpack_into(&self, state: &State<S>, position: &mut Position) {
        let slots = self.slots;
        (position.stage, position.moved) = (self.stage(state), self.moved(state));
        position.pieces.fill(None);
        for piece in slots.piece_ids() {
            let pile = |point| position.pieces[point] = Some((piece, state.buried.at(point) + 1));
            state.points(piece).for_each_one(pile);
        }
        for (mark, points) in (0..).map(MarkId).zip(&mut position.marks) {
            *points = widen(state.layer(slots.mark(mark)));
        }
        slots.read(state.fields.as_ref(), position);
    }
}
