//! The flattened machine, which plays on edge bitboards.
//!
//! Everything here is generic over a [`Shape`], chosen once per game. Code that must be fast takes
//! an `&Engine<S>`, and is reached through [`with_engine`].

mod apply;
mod cpu;
mod eval;
mod explain;
mod fill;
mod flatten;
mod generate;
mod geometry;
mod lower;
mod meter;
mod perft;
mod play;
mod playout;
mod program;
mod quick;
mod repetition;
mod set;
mod shape;
mod sight;
mod state;

use std::collections::HashMap;

pub(crate) use explain::{Act, Objection};
pub(crate) use generate::Move;
pub(crate) use set::narrow;
pub(crate) use shape::{Array, Bits, Shape, Words};
pub(crate) use sight::{SetProbe, TestProbe};
pub(crate) use state::{State, Trail, Workspace};

use super::automaton::{Automaton, Stage};
use super::layout::Layout;
use super::survey::Features;
use crate::diagnostic::Diagnostic;
use crate::rules::Rules;
use geometry::Geometry;
use program::{Generator, Node, Test};
use set::Set;
use shape::{Full128, Full256, Full1024, Lean64, Lean128};
use state::Slots;

/// Which optimisations to use. Each can be turned off, to test it and to measure what it gains.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tuning {
    /// Give the game the smallest shape that holds it.
    pub(crate) small_shapes: bool,
    /// Fold the plainest nodes into masks.
    pub(crate) quick_nodes: bool,
    /// Find the slides of every length at once.
    pub(crate) filled_slides: bool,
    /// Try no move against a forbid that cannot hold yet.
    pub(crate) sleeping_forbids: bool,
    /// Use the processor's bit-counting instructions, if it has them.
    pub(crate) native: bool,
}

#[cfg(any(test, feature = "measure"))]
impl Tuning {
    pub(crate) const NONE: Self = Self {
        small_shapes: false,
        quick_nodes: false,
        filled_slides: false,
        sleeping_forbids: false,
        native: false,
    };
}

impl Default for Tuning {
    fn default() -> Self {
        Self {
            small_shapes: true,
            quick_nodes: true,
            filled_slides: true,
            sleeping_forbids: true,
            native: true,
        }
    }
}

#[derive(Debug)]
pub(crate) struct Engine<S: Shape> {
    geometry: Geometry<S>,
    nodes: Vec<Node<S>>,
    node_ids: HashMap<Stage, u16>,
    /// By phase and player, the node that starts a turn.
    turn_starts: Vec<[u16; 2]>,
    generators: Vec<Generator<S>>,
    guards: Vec<Test<S>>,
    /// Each player's forbids, with their indices in the rules.
    forbids: [Vec<(Test<S>, usize)>; 2],
    /// Whether the end of a turn has turns to count, or counters or marks to reset.
    upkeep: bool,
    fresh_fields: Vec<(usize, i16)>,
    fresh_layers: Vec<(usize, Set<S>)>,
    size: usize,
    slots: Slots,
    features: Features,
    native: Option<cpu::Native>,
}

impl<S: Shape> Engine<S> {
    #[inline]
    fn node(&self, state: &State<S>) -> &Node<S> {
        &self.nodes[usize::from(state.node)]
    }

    /// The phase, the player to move, and how far the turn has come.
    #[inline]
    pub(crate) fn stage(&self, state: &State<S>) -> Stage {
        self.node(state).stage
    }
}

#[derive(Debug)]
pub(crate) enum AnyEngine {
    Lean64(Box<Engine<Lean64>>),
    Lean128(Box<Engine<Lean128>>),
    Full128(Box<Engine<Full128>>),
    Full256(Box<Engine<Full256>>),
    Full1024(Box<Engine<Full1024>>),
}

/// Evaluates `$body` with `$engine` bound to a machine's `&Engine<S>`, whatever its shape.
macro_rules! with_engine {
    ($machine:expr, |$engine:ident| $body:expr) => {
        $crate::machine::with_engine!(@ $machine, $engine, $body, Lean64 Lean128 Full128 Full256 Full1024)
    };
    (@ $machine:expr, $engine:ident, $body:expr, $($shape:ident)*) => {
        match &$machine.engine {
            $($crate::machine::AnyEngine::$shape(engine) => {
                let $engine = &**engine;
                $body
            })*
        }
    };
}

pub(crate) use with_engine;

impl super::Machine {
    /// The work that it takes to list and play every legal move, unless that is more than `limit`.
    pub(crate) fn cost(&self, position: &super::Position, limit: u64) -> Option<u64> {
        with_engine!(self, |engine| {
            let (state, mut trail) = engine.pack(position);
            let (depth, mut moves) = (trail.depth(), Vec::new());
            trail.limit_work(limit);
            if engine.moves(&state, &mut trail, &mut moves).is_ok() {
                for mv in moves {
                    engine.play(&mut state.clone(), mv, &mut trail);
                    trail.rewind(depth);
                }
            }
            (!trail.exhausted()).then(|| trail.work())
        })
    }

    /// The numbers of turns after which the position that `act` leads to has stood.
    pub(crate) fn stood_after(&self, position: &super::Position, act: &Act) -> Vec<usize> {
        with_engine!(self, |engine| {
            let (state, trail) = engine.pack(position);
            trail.history.to_history().turns_of(engine.key_after(&state, act.mv))
        })
    }
}

pub(super) fn compile(
    rules: &Rules,
    core: &crate::ir::Core,
    features: &Features,
    tuning: Tuning,
) -> Result<(Automaton, AnyEngine), Vec<Diagnostic>> {
    macro_rules! build {
        ($shape:ident) => {{
            let layout = Layout::new(&rules.board, <$shape as Shape>::Edges::LEN);
            let automaton = Automaton::compile(rules, core, &layout)?;
            let engine = flatten::flatten(rules, features, &automaton, layout, tuning);
            Ok((automaton, AnyEngine::$shape(Box::new(engine))))
        }};
        ($shape:ident $($larger:ident)+) => {
            if tuning.small_shapes && flatten::fits::<$shape>(&rules.board, Slots::of(rules), features) {
                build!($shape)
            } else {
                build!($($larger)+)
            }
        };
    }
    build!(Lean64 Lean128 Full128 Full256 Full1024)
}
