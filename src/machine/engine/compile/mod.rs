//! The core language and the automaton, to the engine's program.
//!
//! Each choice is specialised by itself, so a feature costs only the moves that use it.

mod actions;
mod fill;
mod forbids;
mod fusion;
mod limits;
mod nodes;
mod quiet;
mod screens;
mod sets;
mod values;

use std::collections::HashMap;
use std::sync::Arc;

use super::geometry::ByteTable;
use super::passes::{Pass, Passes, Tuning};
use super::state::Slots;
use crate::ir::{Core, Relation};
use crate::machine::rays::RayTable;
use crate::rules::Rules;

pub(super) struct Compiler<'a> {
    /// For its declarations.
    rules: &'a Rules,
    core: &'a Core,
    rays: &'a RayTable,
    slots: Slots,
    tuning: Tuning,
    applied: Passes,
    /// The loops around what is being compiled, the innermost last.
    loops: Vec<sets::Loop>,
    tables: HashMap<Relation, Arc<ByteTable<u64>>>,
    /// How many have been given out.
    pub(super) locals: usize,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(
        rules: &'a Rules,
        core: &'a Core,
        rays: &'a RayTable,
        tuning: Tuning,
    ) -> Self {
        let slots = Slots::of(rules, &core.features);
        Self {
            rules,
            core,
            rays,
            slots,
            tuning,
            applied: Passes::default(),
            loops: Vec::new(),
            tables: HashMap::new(),
            locals: 0,
        }
    }

    /// Whether a pass that has found something to do may do it.
    pub(super) fn applies(&mut self, pass: Pass) -> bool {
        let enabled = !self.tuning.disabled.contains(pass);
        if enabled {
            self.applied.insert(pass);
        }
        enabled
    }
}
