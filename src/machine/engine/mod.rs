//! The compiled machine, which plays on edge bitboards.
//!
//! `compile` makes a `program`, and the other modules run it. They are generic over a [`Shape`],
//! chosen once per game. Code that must be fast takes an `&Engine<S>`, and is reached through
//! [`with_engine`].

mod apply;
mod batch;
mod compile;
mod eval;
mod explain;
mod fused;
mod generate;
mod geometry;
mod hash;
mod kernels;
mod lookahead;
mod meter;
mod passes;
mod perft;
mod play;
mod playout;
mod program;
mod queries;
mod repetition;
mod set;
mod shape;
mod state;
mod workspace;

use std::collections::HashMap;

pub(crate) use batch::Move;
pub(crate) use explain::{Act, Objection, TurnObjection};
pub(crate) use geometry::ByteTable;
pub(crate) use lookahead::turn_too_large;
pub(crate) use passes::{Pass, Tuning};
pub(super) use perft::Tally;
pub(crate) use queries::{SetQuery, TestQuery};
pub(crate) use set::narrow;
pub(crate) use shape::{Array, Bits, Shape, Words};
pub(crate) use state::State;
pub(crate) use workspace::Workspace;

use super::automaton::{Automaton, Stage};
use super::rays::RayTable;
use crate::cpu::Native;
use crate::diagnostic::Diagnostic;
use crate::ir::{Core, Features};
use crate::rules::Rules;
use compile::Compiler;
use geometry::{Geometry, Lattice};
use hash::RepetitionFields;
use program::{CompiledNode, Program, TurnRules};
use shape::{Huge, Large, Medium, Small};
use state::Slots;

#[derive(Debug)]
pub(crate) struct Engine<S: Shape> {
    program: Program,
    geometry: Geometry<S>,
    node_ids: HashMap<Stage, u16>,
    size: usize,
    slots: Slots,
    features: Features,
    repetition_fields: RepetitionFields,
    native: Option<Native>,
}

impl<S: Shape> Engine<S> {
    /// Whether a game fits this shape.
    fn fits(rules: &Rules, features: &Features) -> bool {
        let slots = Slots::of(rules, features);
        rules.board.size() <= 64 * S::Points::LEN
            && rules.board.graph.edge_count() <= 64 * S::Edges::LEN
            && slots.layers() <= S::LAYERS
            && slots.fields() <= S::Fields::LEN
            && (S::PILES || !features.piles)
    }

    fn compile(
        rules: &Rules,
        core: &Core,
        tuning: Tuning,
    ) -> Result<(Automaton, Box<Self>), Vec<Diagnostic>> {
        let rays = RayTable::new(&rules.board, S::Edges::LEN);
        let automaton = Automaton::compile(rules, core, &rays)?;
        let mut compiler = Compiler::new(rules, core, &rays, tuning);
        if S::Edges::LEN < <Huge as Shape>::Edges::LEN {
            compiler.applies(Pass::SmallShape);
        }
        let lattice = Lattice::find(&rays).filter(|_| compiler.applies(Pass::PointBitboards));
        let (program, slots) = (compiler.program(&automaton), Slots::of(rules, &core.features));
        let engine = Self {
            node_ids: program.node_ids(),
            program,
            geometry: Geometry::new(&rules.board, rays, lattice),
            size: rules.board.size(),
            slots,
            features: core.features.clone(),
            repetition_fields: RepetitionFields::of(rules, core, slots),
            native: Native::detect().filter(|_| tuning.native),
        };
        Ok((automaton, Box::new(engine)))
    }

    #[inline(always)]
    fn node(&self, state: &State<S>) -> &CompiledNode {
        &self.program.nodes[usize::from(state.node)]
    }

    #[inline(always)]
    fn turn_rules(&self, node: &CompiledNode) -> &TurnRules {
        &self.program.turns[node.stage.side.index()]
    }

    /// The passes that found something to do in this game, and how many of its choices have no kernel.
    #[cfg(any(test, feature = "measure"))]
    pub(crate) fn optimisations(&self) -> (Vec<Pass>, usize) {
        let passes = Pass::ALL.into_iter().filter(|&pass| self.program.applied.contains(pass));
        let unfused =
            self.program.nodes.iter().zip(&self.program.fused).filter(|it| it.1.is_none());
        let choices = unfused.flat_map(|(node, _)| &node.choices);
        (passes.collect(), choices.filter(|it| it.kernel == program::Kernel::General).count())
    }

    /// The phase, the player to move, and how far the turn has come.
    #[inline]
    pub(crate) fn stage(&self, state: &State<S>) -> Stage {
        self.node(state).stage
    }
}

#[derive(Debug)]
pub(crate) enum AnyEngine {
    Small(Box<Engine<Small>>),
    Medium(Box<Engine<Medium>>),
    Large(Box<Engine<Large>>),
    Huge(Box<Engine<Huge>>),
}

/// Evaluates `$body` with `$engine` bound to a machine's `&Engine<S>`, whatever its shape.
macro_rules! with_engine {
    ($machine:expr, |$engine:ident| $body:expr) => {
        $crate::machine::with_engine!(@ $machine, $engine, $body, Small Medium Large Huge)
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

pub(super) fn compile(
    rules: &Rules,
    core: &Core,
    tuning: Tuning,
) -> Result<(Automaton, AnyEngine), Vec<Diagnostic>> {
    macro_rules! build {
        ($shape:ident) => {
            Engine::compile(rules, core, tuning).map(|(automaton, it)| (automaton, AnyEngine::$shape(it)))
        };
        ($shape:ident $($larger:ident)+) => {
            if !tuning.disabled.contains(Pass::SmallShape) && Engine::<$shape>::fits(rules, &core.features) {
                build!($shape)
            } else {
                build!($($larger)+)
            }
        };
    }
    build!(Small Medium Large Huge)
}
