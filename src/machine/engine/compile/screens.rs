//! The pass that skips the captures by custody of a move that lands where it can take nothing.

use super::Compiler;
use crate::ir::{SetExpr, Update};
use crate::machine::engine::passes::Pass;
use crate::machine::engine::program::{Op, Screen};
use crate::rules::RowLength;

/// What the move's landing needs, if `captured` is to have any point: a neighbour in the first set,
/// and right behind that a point of the second, if there is one.
fn needs(captured: &SetExpr) -> Option<(&SetExpr, Option<&SetExpr>)> {
    match captured {
        SetExpr::Flanked { hammers, victims, anvils, row } if **hammers == SetExpr::To => {
            Some((victims, (*row == RowLength::Between(1, 1)).then_some(anvils)))
        }
        SetExpr::Flanking { middle, victims } if **middle == SetExpr::To => Some((victims, None)),
        SetExpr::And(parts) => parts.iter().find_map(needs),
        _ => None,
    }
}

impl Compiler<'_> {
    /// Sets a screen in front of the captures by custody with which `effects` end. They have been
    /// compiled from `updates`, one for one.
    pub(super) fn screen_captures(&mut self, updates: &[Update], effects: &mut Vec<Op>) {
        let captures = updates.iter().rev().map_while(|update| match update {
            Update::Capture(set) => needs(set),
            _ => None,
        });
        let (victims, anvils): (Vec<_>, Vec<_>) =
            captures.map(|(victims, anvils)| (victims.clone(), anvils.cloned())).unzip();
        if !victims.is_empty() && self.applies(Pass::CaptureScreens) {
            let first = effects.len() - victims.len();
            let any_of = |sets| self.selection(&self.core.union(sets));
            let anvils = anvils.into_iter().collect::<Option<_>>().map(any_of);
            effects.insert(first, Op::Screen(Screen { victims: any_of(victims), anvils }));
        }
    }
}
