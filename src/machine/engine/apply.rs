//! Carries out any move: its travel, its effects, and the end of its turn.

use super::Engine;
use super::eval::{Route, Scope};
use super::generate::Move;
use super::geometry::NOWHERE;
use super::program::{END, Expr, HandOver, Node, Op, Stuck, Travel};
use super::set::Set;
use super::shape::{Array, Shape, Words};
use super::state::{Slots, State, Trail, VACANT};
use crate::board::Point;
use crate::machine::position::Shuttle;
use crate::rules::PieceId;

impl<S: Shape> Engine<S> {
    /// Plays `mv`, leaving the turn open even if nothing more is possible in it.
    #[inline(never)]
    pub(super) fn apply(&self, node: &Node<S>, state: &mut State<S>, mv: Move, trail: &mut Trail) {
        if let (Move::FORCED_PASS, Stuck::Passes(hand_over)) = (mv, &node.stuck) {
            state.shuttles[node.stage.side.index()] = Shuttle::default();
            self.hand_over(node, hand_over, state);
            self.remember(state, trail);
        } else {
            let to = self.perform(node, state, mv);
            self.advance(node, node.choices[usize::from(mv.choice)].next, to, state, trail);
        }
    }

    /// Goes on to `next` after a move that landed on `to`.
    #[inline(always)]
    pub(super) fn advance(
        &self,
        node: &Node<S>,
        next: u16,
        to: u16,
        state: &mut State<S>,
        trail: &mut Trail,
    ) {
        if next == END {
            self.hand_over(node, &node.hand_over, state);
            self.remember(state, trail);
        } else {
            state.node = next;
            state.moved = if self.node(state).asks_moved { to } else { NOWHERE };
        }
    }

    #[inline(always)]
    pub(super) fn hand_over(&self, node: &Node<S>, hand_over: &HandOver<S>, state: &mut State<S>) {
        state.node = hand_over.stay;
        state.moved = NOWHERE;
        if self.upkeep {
            self.keep_up(node, state);
        }
        if let Some((until, next)) = &hand_over.change
            && self.holds(until, state, &Scope::BARE)
        {
            std::hint::cold_path();
            state.node = *next;
        }
    }

    #[inline(never)]
    fn keep_up(&self, node: &Node<S>, state: &mut State<S>) {
        let side = node.stage.side;
        let turns = state.fields.at_mut(self.slots.turns(side));
        *turns = self.features.turn_caps[side.index()].min(*turns + 1);
        self.fresh_fields.iter().for_each(|&(field, start)| *state.fields.at_mut(field) = start);
        self.fresh_layers.iter().for_each(|&(layer, start)| *state.layers.at_mut(layer) = start);
    }

    #[inline]
    pub(super) fn note_travel(&self, node: &Node<S>, state: &mut State<S>, from: Point, to: Point) {
        if node.shuttle_cap > 0 {
            let last = &mut state.shuttles[node.stage.side.index()];
            let back = (last.from == to) & (last.to == from);
            let run = std::hint::select_unpredictable(back, last.run + 1, 1).min(node.shuttle_cap);
            *last = Shuttle { from, to, run };
        }
    }

    /// Moves the piece and runs the effects; returns where it landed.
    #[inline(always)]
    pub(super) fn perform(&self, node: &Node<S>, state: &mut State<S>, mv: Move) -> u16 {
        let Some(generator) = node.choices[usize::from(mv.choice)].generator else {
            return NOWHERE;
        };
        let generator = &self.generators[generator];
        let route = self.route(generator, mv.origin, mv.reach);
        let Route { from, to, .. } = route;
        let piece = generator.piece;
        let kept;
        let before = if generator.looks_back {
            kept = *state;
            Some(&kept)
        } else {
            None
        };
        match generator.travel {
            Travel::Line { .. } | Travel::Fly(_) => {
                self.lift(state, piece, from.into());
                self.land(state, piece, to.into());
                self.note_travel(node, state, Point(from as u8), Point(to as u8));
            }
            Travel::Place(_) => {
                *state.fields.at_mut(Slots::reserve(piece)) -= 1;
                self.land(state, piece, to.into());
            }
            Travel::Remove(_) => self.capture(state, self.geometry.single(from.into())),
            Travel::Pass => {}
        }
        if from == NOWHERE || to == NOWHERE {
            state.shuttles[node.stage.side.index()] = Shuttle::default();
        }
        if !generator.effects.is_empty() {
            self.run(&generator.effects, state, &Scope { before, ..Scope::along(route) });
        }
        to
    }

    /// Turns `points` from empty to holding `piece`, or back.
    #[inline]
    fn toggle(state: &mut State<S>, piece: PieceId, points: Set<S>) {
        *state.layers.at_mut(Slots::layer(piece)) ^= points;
        *state.layers.at_mut(VACANT) ^= points;
    }

    #[inline]
    fn lift(&self, state: &mut State<S>, piece: PieceId, point: usize) {
        if S::PILES && *state.buried.at(point) > 0 {
            *state.buried.at_mut(point) -= 1;
        } else {
            Self::toggle(state, piece, self.geometry.single(point));
        }
    }

    #[inline]
    fn land(&self, state: &mut State<S>, piece: PieceId, point: usize) {
        if S::PILES && state.points(piece).has(point) {
            *state.buried.at_mut(point) += 1;
            return;
        }
        if !state.layer(VACANT).points.has(point) {
            self.capture(state, self.geometry.single(point));
        }
        Self::toggle(state, piece, self.geometry.single(point));
    }

    fn capture(&self, state: &mut State<S>, points: Set<S>) {
        for piece in self.slots.piece_ids() {
            points.points.and(state.points(piece)).for_each_one(|point| {
                self.lift(state, piece, point);
                let captured = state.fields.at_mut(Slots::captured(piece));
                *captured = captured.saturating_add(1);
            });
        }
    }

    #[inline(never)]
    fn run(&self, effects: &[Op<S>], state: &mut State<S>, scope: &Scope<S>) {
        for effect in effects {
            match effect {
                Op::Capture(points) => {
                    let points = match points {
                        Expr::Flanked(sets) => self.flanked(sets, state, scope),
                        _ => self.set(points, state, scope),
                    };
                    if !points.points.is_zero() {
                        self.capture(state, points);
                    }
                }
                Op::Put(piece, points) => {
                    let points = self.set(points, state, scope) & *state.layer(VACANT);
                    Self::toggle(state, *piece, points);
                }
                Op::Become(piece) => {
                    let to = self.geometry.single(scope.route.to.into());
                    let occupied = to ^ (to & *state.layer(VACANT));
                    for old in self.slots.piece_ids() {
                        Self::toggle(state, old, to & *state.layer(Slots::layer(old)));
                    }
                    Self::toggle(state, *piece, occupied);
                }
                Op::SetField { field, value, low, high } => {
                    let value =
                        self.total(value, state, scope).clamp((*low).into(), (*high).into());
                    *state.fields.at_mut(*field) = value as i16;
                }
                Op::SetLayer(layer, points) => {
                    *state.layers.at_mut(*layer) = self.set(points, state, scope);
                }
                Op::If(test, yes, no) => {
                    self.run(if self.holds(test, state, scope) { yes } else { no }, state, scope);
                }
            }
        }
    }
}
