//! The pass that skips the captures by custody of a move that lands beside no victim.

use super::Compiler;
use crate::ir::{SetExpr, Update};
use crate::machine::engine::passes::Pass;
use crate::machine::engine::program::Op;

/// A set of which the move's landing must have a neighbour, if `captured` is to have any point.
fn victims(captured: &SetExpr) -> Option<&SetExpr> {
    match captured {
        SetExpr::Flanked { hammers: landing, victims, .. }
        | SetExpr::Flanking { middle: landing, victims } => {
            (**landing == SetExpr::To).then_some(victims)
        }
        SetExpr::And(parts) => parts.iter().find_map(victims),
        _ => None,
    }
}

impl Compiler<'_> {
    /// Sets a screen in front of the captures by custody with which `effects` end. They have been
    /// compiled from `updates`, one for one.
    pub(super) fn screen_captures(&mut self, updates: &[Update], effects: &mut Vec<Op>) {
        let of_update = |update: &Update| match update {
            Update::Capture(set) => victims(set).cloned(),
            _ => None,
        };
        let sets: Vec<_> = updates.iter().rev().map_while(of_update).collect();
        if !sets.is_empty() && self.applies(Pass::CaptureScreens) {
            let first = effects.len() - sets.len();
            effects.insert(first, Op::Screen(self.selection(&self.core.union(sets))));
        }
    }
}
