//! The pass that skips the captures by custody of a move that lands where it can take nothing.

use super::Compiler;
use crate::ir::{Formula, SetExpr, Update};
use crate::machine::engine::passes::Pass;
use crate::machine::engine::program::{Op, Screen};
use crate::rules::RowLength;

/// What a move's landing needs, for an effect to do anything: a neighbour in the first set, and right
/// behind that a point of the second, if there is one.
type Need<'a> = (&'a SetExpr, Option<&'a SetExpr>);

impl Compiler<'_> {
    /// What it takes for `set` to have any point.
    fn need_of_set<'a>(&self, set: &'a SetExpr) -> Option<Need<'a>> {
        match set {
            SetExpr::Flanked { hammers, victims, anvils, row } if **hammers == SetExpr::To => {
                Some((victims, (*row == RowLength::Between(1, 1)).then_some(anvils)))
            }
            SetExpr::Flanking { middle, victims } if **middle == SetExpr::To => {
                Some((victims, None))
            }
            SetExpr::And(parts) => parts.iter().find_map(|part| match part {
                SetExpr::Image(relation, near)
                    if self.core.is_adjacency(relation) && parts.contains(&SetExpr::To) =>
                {
                    Some((&**near, None))
                }
                _ => self.need_of_set(part),
            }),
            _ => None,
        }
    }

    fn need_of_formula<'a>(&self, formula: &'a Formula) -> Option<Need<'a>> {
        match formula {
            Formula::Any(set) => self.need_of_set(set),
            Formula::And(parts) => parts.iter().find_map(|part| self.need_of_formula(part)),
            _ => None,
        }
    }

    /// Sets a screen in front of the effects with which `effects` end, as far as they need something
    /// beside the landing. They have been compiled from `updates`, one for one.
    pub(super) fn screen_captures(&mut self, updates: &[Update], effects: &mut Vec<Op>) {
        let needs = updates.iter().rev().map_while(|update| match update {
            Update::Capture(set) | Update::Convert(_, set) => self.need_of_set(set),
            Update::If(condition, _, otherwise) if otherwise.is_empty() => {
                self.need_of_formula(condition)
            }
            _ => None,
        });
        let (custody, near): (Vec<_>, Vec<_>) = needs.partition(|need| need.1.is_some());
        let first = effects.len() - custody.len() - near.len();
        if first < effects.len() && self.applies(Pass::CaptureScreens) {
            let any_of = |sets: Vec<&SetExpr>| {
                (!sets.is_empty())
                    .then(|| self.selection(&self.core.union(sets.into_iter().cloned())))
            };
            let victims = any_of(custody.iter().map(|need| need.0).collect());
            let anvils = any_of(custody.iter().filter_map(|need| need.1).collect());
            let near = any_of(near.iter().map(|need| need.0).collect());
            let custody = victims.zip(anvils).map(Into::into);
            effects.insert(first, Op::Screen(Screen { near, custody }));
        }
    }
}
