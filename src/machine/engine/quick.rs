//! The pass that folds a node's choices into a few masks, and the code that plays such nodes.
//!
//! Most turns of most games are some of: place a piece, step, jump one piece, stop a chain. A step
//! needs its neighbour empty and a jump needs it taken, so both fit in one set of first rays, which
//! can be counted and drawn from without listing a move. Any other node is left to `generate`.

use std::hint::select_unpredictable;

use super::Engine;
use super::cpu::Cpu;
use super::generate::Move;
use super::geometry::{Geometry, shift_back};
use super::program::{Choice, END, Expr, FieldTest, Generator, Node, Op, Test, Travel};
use super::set::Set;
use super::shape::{Array, Bits, Shape, Words};
use super::state::{Slots, State, Trail, VACANT};
use crate::machine::position::Shuttle;
use crate::rules::PieceId;

#[derive(Clone, Debug)]
#[repr(u8)]
pub(super) enum Quick<S: Shape> {
    Walk(Walk<S>),
    /// A placing, and what is played when there is none.
    Place(Placing<S>, Option<Walk<S>>),
    General,
}

#[derive(Clone, Debug)]
pub(super) struct Placing<S: Shape> {
    pub(super) piece: PieceId,
    points: S::Points,
    /// Whether the player may walk when pieces are left but none can be placed.
    yields: bool,
    /// Whether it has no effects.
    plain: bool,
    next: u16,
}

#[derive(Clone, Debug)]
pub(super) struct Walk<S: Shape> {
    steps: [S::Edges; 2],
    jumps: [S::Edges; 2],
    mover: u8,
    /// The piece that a jump passes, if there are jumps.
    victim: PieceId,
    can_jump: bool,
    /// Whether a jump rules out the steps.
    forced: bool,
    /// Whether only the piece that has just moved may move.
    linked: bool,
    /// Whether a step has no effects, and a jump none but capturing what it passes.
    plain: bool,
    done: Option<u8>,
    /// For a step and for a jump.
    choices: [u8; 2],
    next: [u16; 2],
}

/// The first rays of a walk's moves each way, and those among them that are jumps.
#[derive(Clone, Copy)]
pub(super) struct Rays<S: Shape> {
    all: [S::Edges; 2],
    jumps: [S::Edges; 2],
}

/// The moves of a state, as far as its node's masks tell.
pub(super) enum Options<'a, S: Shape> {
    Place(&'a Placing<S>, S::Points),
    Walk(&'a Walk<S>, Rays<S>),
    General,
}

impl<S: Shape> Quick<S> {
    pub(super) fn plan(
        choices: &[Choice],
        generators: &[Generator<S>],
        guards: &[Test<S>],
        geometry: &Geometry<S>,
        slots: Slots,
    ) -> Self {
        let generator = |choice: &Choice| choice.generator.map(|index| &generators[index]);
        let walk = |first, guards: &[_], unless| {
            Walk::plan(choices, first, guards, unless, generators, geometry, slots)
        };
        let Some((first, Some(placing))) = choices.first().map(|first| (first, generator(first)))
        else {
            return Self::General;
        };
        let Travel::Place(points) = placing.travel else {
            return walk(0, &[], 0).map_or(Self::General, Self::Walk);
        };
        if placing.to.is_some() || placing.onto.is_some() || !placing.when.is_empty() {
            return Self::General;
        }
        let field = Slots::reserve(placing.piece) as u8;
        let some_left = FieldTest { field, low: 1, span: i16::MAX as u16 - 1 };
        let (yields, otherwise) = match first.guards[..] {
            [] => (true, walk(1, &[], 1)),
            [(guard, true)] if matches!(guards[guard], Test::Field(test) if test == some_left) => {
                (false, walk(1, &[(guard, false)], 0))
            }
            _ => return Self::General,
        };
        if otherwise.is_none() && choices.len() > 1 {
            return Self::General;
        }
        let plain = placing.effects.is_empty();
        Self::Place(
            Placing { piece: placing.piece, points, yields, plain, next: first.next },
            otherwise,
        )
    }
}

impl<S: Shape> Placing<S> {
    /// Whether it ends the turn and does nothing else.
    #[inline]
    pub(super) fn is_whole_turn(&self) -> bool {
        self.plain && self.next == END
    }

    /// The move that places on `point`. A placing is always its node's first choice.
    #[inline]
    pub(super) fn on(&self, point: usize) -> Move {
        Move { choice: 0, reach: 0, origin: point as u16 }
    }
}

impl<S: Shape> Walk<S> {
    /// Folds the choices from `first` on, which must all stand under just `guards` and `unless`.
    fn plan(
        choices: &[Choice],
        first: usize,
        guards: &[(usize, bool)],
        unless: u64,
        generators: &[Generator<S>],
        geometry: &Geometry<S>,
        slots: Slots,
    ) -> Option<Self> {
        let leader = &generators[choices.get(first)?.generator?];
        let none = [Words::zero(); 2];
        let mut walk = Self {
            steps: none,
            jumps: none,
            mover: Slots::layer(leader.piece) as u8,
            victim: leader.piece,
            can_jump: false,
            forced: false,
            linked: leader.from.is_some(),
            plain: true,
            done: None,
            choices: [first as u8; 2],
            next: [choices[first].next; 2],
        };
        let mut can_step = false;
        for (index, choice) in choices.iter().enumerate().skip(first) {
            let after_jumps = walk.can_jump && choice.unless == unless | 1 << walk.choices[1];
            if choice.guards != guards || (choice.unless != unless && !after_jumps) {
                return None;
            }
            let Some(generator) = choice.generator.map(|index| &generators[index]) else {
                if after_jumps || walk.done.replace(index as u8).is_some() {
                    return None;
                }
                continue;
            };
            let limited =
                generator.to.is_some() || generator.onto.is_some() || !generator.when.is_empty();
            let same_piece = generator.piece == leader.piece
                && match generator.from {
                    None => !walk.linked,
                    Some(Expr::Moved) => walk.linked,
                    Some(_) => false,
                };
            let Travel::Line { lengths, over: Expr::Layer(over) } = &generator.travel else {
                return None;
            };
            let victim = slots.piece_ids().find(|&piece| Slots::layer(piece) == *over);
            let kind = match (&lengths[..], victim) {
                _ if limited || !same_piece => return None,
                (&[Some(steps)], None) if !can_step => {
                    (can_step, walk.steps, walk.forced) = (true, steps, after_jumps);
                    walk.plain &= generator.effects.is_empty();
                    0
                }
                (&[None, Some(jumps)], Some(victim)) if !walk.can_jump && !geometry.has_seams() => {
                    (walk.can_jump, walk.jumps, walk.victim) = (true, jumps, victim);
                    walk.plain &= matches!(generator.effects[..], [Op::Capture(Expr::Over)]);
                    1
                }
                _ => return None,
            };
            (walk.choices[kind], walk.next[kind]) = (index as u8, choice.next);
        }
        Some(walk)
    }

    /// Its moves on the board that `layer` gives, after a move that landed on `moved`.
    #[inline(always)]
    pub(super) fn rays(
        &self,
        geometry: &Geometry<S>,
        layer: impl Fn(usize) -> Set<S>,
        moved: u16,
    ) -> Rays<S> {
        let mut movers = layer(self.mover.into()).leaving;
        if self.linked {
            let [up, down] = geometry.single(moved.into()).leaving;
            movers = [movers[0].and(up), movers[1].and(down)];
        }
        let vacant = layer(VACANT);
        let steps = |way: usize| movers[way].and(self.steps[way]).and(vacant.entering(way));
        if !self.can_jump {
            return Rays { all: [steps(0), steps(1)], jumps: [Words::zero(); 2] };
        }
        let victims = layer(Slots::layer(self.victim));
        let jumps = |way: usize| {
            let rays = movers[way].and(self.jumps[way]).and(victims.entering(way));
            rays.and(shift_back(vacant.entering(way), way))
        };
        let jumps = [jumps(0), jumps(1)];
        if self.forced && !jumps[0].or(jumps[1]).is_zero() {
            return Rays { all: jumps, jumps };
        }
        Rays { all: [steps(0).or(jumps[0]), steps(1).or(jumps[1])], jumps }
    }

    #[inline]
    pub(super) fn done(&self) -> Option<Move> {
        self.done.map(|choice| Move { choice, reach: 0, origin: 0 })
    }

    /// Whether `mv` is one of its steps or jumps.
    #[inline]
    pub(super) fn offers(&self, mv: Move) -> bool {
        self.choices.contains(&mv.choice)
    }

    /// The move that sets out along `ray`.
    #[inline]
    pub(super) fn along(&self, ray: usize, jump: bool) -> Move {
        Move { choice: self.choices[usize::from(jump)], reach: jump.into(), origin: ray as u16 }
    }
}

impl<S: Shape> Rays<S> {
    #[inline]
    pub(super) fn count(&self) -> u32 {
        self.all[0].ones() + self.all[1].ones()
    }

    #[inline]
    pub(super) fn count_jumps(&self) -> u32 {
        self.jumps[0].ones() + self.jumps[1].ones()
    }

    #[inline]
    pub(super) fn is_empty(&self) -> bool {
        self.all[0].or(self.all[1]).is_zero()
    }

    /// Calls `visit` with each ray and whether it starts a jump.
    #[inline(always)]
    pub(super) fn for_each(&self, mut visit: impl FnMut(usize, bool)) {
        for row in 0..2 * S::Edges::LEN {
            let jumps = *self.jumps[row % 2].at(row / 2);
            for bit in Bits(*self.all[row % 2].at(row / 2)) {
                visit(64 * row + bit, jumps >> bit & 1 == 1);
            }
        }
    }

    /// The `n`th ray and whether it starts a jump, found without a branch.
    #[inline(always)]
    pub(super) fn nth(&self, cpu: impl Cpu, n: u32) -> (usize, bool) {
        let (mut word, mut jumps, mut base, mut skipped) =
            (*self.all[0].at(0), *self.jumps[0].at(0), 0, 0);
        let mut before = word.count_ones();
        for row in 1..2 * S::Edges::LEN {
            let (later, all) = (n >= before, *self.all[row % 2].at(row / 2));
            word = select_unpredictable(later, all, word);
            jumps = select_unpredictable(later, *self.jumps[row % 2].at(row / 2), jumps);
            base = select_unpredictable(later, 64 * row, base);
            skipped = select_unpredictable(later, before, skipped);
            before += all.count_ones();
        }
        let bit = cpu.nth_one(word, n - skipped);
        (base + bit as usize, jumps.wrapping_shr(bit) & 1 == 1)
    }
}

impl<S: Shape> Engine<S> {
    #[inline(always)]
    pub(super) fn options<'a>(&self, node: &'a Node<S>, state: &State<S>) -> Options<'a, S> {
        let walk = match &node.quick {
            _ if self.forbids_awake(node, state) => return Options::General,
            Quick::General => return Options::General,
            Quick::Walk(walk) => walk,
            Quick::Place(placing, otherwise) => {
                if state.reserve(placing.piece) > 0 {
                    let points = state.layer(VACANT).points.and(placing.points);
                    if !placing.yields || !points.is_zero() {
                        return Options::Place(placing, points);
                    }
                }
                match otherwise {
                    Some(walk) => walk,
                    None => return Options::Place(placing, Words::zero()),
                }
            }
        };
        Options::Walk(walk, walk.rays(&self.geometry, |layer| *state.layer(layer), state.moved))
    }

    #[inline(always)]
    pub(super) fn place(
        &self,
        node: &Node<S>,
        placing: &Placing<S>,
        point: usize,
        state: &mut State<S>,
        trail: &mut Trail,
    ) {
        if !placing.plain {
            return self.apply(node, state, placing.on(point), trail);
        }
        let single = self.geometry.single(point);
        *state.layers.at_mut(VACANT) ^= single;
        *state.layers.at_mut(Slots::layer(placing.piece)) ^= single;
        *state.fields.at_mut(Slots::reserve(placing.piece)) -= 1;
        if node.shuttle_cap > 0 {
            state.shuttles[node.stage.side.index()] = Shuttle::default();
        }
        self.advance(node, placing.next, point as u16, state, trail);
    }

    /// Plays a step or a jump, without a branch on which it is.
    #[inline(always)]
    pub(super) fn walk(
        &self,
        node: &Node<S>,
        walk: &Walk<S>,
        (ray, jump): (usize, bool),
        state: &mut State<S>,
        trail: &mut Trail,
    ) {
        let hop = &self.geometry.hops[ray + usize::from(jump) * 128 * S::Edges::LEN];
        let on_pile =
            S::PILES && state.buried.at(hop.from.index()) | state.buried.at(hop.over.index()) != 0;
        if !walk.plain || on_pile {
            return self.apply(node, state, walk.along(ray, jump), trail);
        }
        *state.layers.at_mut(walk.mover.into()) ^= hop.ends;
        let mut next = walk.next[0];
        if walk.can_jump {
            *state.layers.at_mut(VACANT) ^= hop.ends ^ hop.passed;
            *state.layers.at_mut(Slots::layer(walk.victim)) ^= hop.passed;
            let captured = state.fields.at_mut(Slots::captured(walk.victim));
            *captured = captured.saturating_add(jump.into());
            next = walk.next[usize::from(jump)];
        } else {
            *state.layers.at_mut(VACANT) ^= hop.ends;
        }
        self.note_travel(node, state, hop.from, hop.to);
        self.advance(node, next, hop.to.0.into(), state, trail);
    }
}
