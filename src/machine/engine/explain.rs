//! Says what a move does, and why a move that the board allows is not legal.

use super::Engine;
use super::eval::Scope;
use super::generate::Move;
use super::program::Travel;
use super::shape::{Bits, Shape};
use super::state::{State, Trail};
use crate::board::Point;

/// What a move is, in the board's terms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Act {
    pub(crate) mv: Move,
    /// An index into `Automaton::moves`; `None` for `done` and for a forced pass.
    pub(crate) rule: Option<usize>,
    /// Where it starts, or the point that it clears.
    pub(crate) from: Option<Point>,
    pub(crate) to: Option<Point>,
    /// The points that it passes, in order.
    pub(crate) over: Vec<Point>,
}

/// What stands in the way of a move whose route is open.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Objection {
    /// This one of `Automaton::guards` lacks this value.
    Guard(usize, bool),
    /// This one of its rule's `when` conditions fails.
    When(usize),
    /// This one of `Rules::forbids` would hold.
    Forbidden(usize),
    /// A move of a preferred kind is possible.
    Outranked,
}

impl<S: Shape> Engine<S> {
    pub(crate) fn act(&self, state: &State<S>, mv: Move) -> Act {
        let choice = self.node(state).choices.get(usize::from(mv.choice));
        let Some(rule) = choice.and_then(|choice| choice.generator) else {
            return Act { mv, ..Act::default() };
        };
        let generator = &self.generators[rule];
        let route = self.route(generator, mv.origin, mv.reach);
        let point = |point: u16| u8::try_from(point).ok().map(Point);
        let over = match generator.travel {
            Travel::Line { .. } => self.geometry.path(route.ray)[..route.passed.into()].to_vec(),
            _ => Vec::new(),
        };
        Act { mv, rule: Some(rule), from: point(route.from), to: point(route.to), over }
    }

    /// The key of the position that would stand if the turn ended with `mv`.
    pub(super) fn key_after(&self, state: &State<S>, mv: Move) -> u64 {
        let (node, mut after) = (self.node(state), *state);
        self.perform(node, &mut after, mv);
        self.hand_over(node, &node.hand_over, &mut after);
        self.seen(&after).0
    }

    /// Every move whose route is open here, with what would stand in its way if it is not legal.
    pub(crate) fn objections(&self, state: &State<S>, trail: &Trail) -> Vec<(Act, Objection)> {
        let mut objections = Vec::new();
        for (index, choice) in self.node(state).choices.iter().enumerate() {
            let Some(generator) = choice.generator.map(|rule| &self.generators[rule]) else {
                continue;
            };
            let objection = |mv: Move| {
                let scope = Scope::along(self.route(generator, mv.origin, mv.reach));
                let guard = self
                    .failed_guard(choice, state)
                    .map(|(guard, value)| Objection::Guard(guard, value));
                let when =
                    || generator.when.iter().position(|test| !self.holds(test, state, &scope));
                guard
                    .or_else(|| when().map(Objection::When))
                    .or_else(|| {
                        self.forbidden_by(state, mv, &trail.history).map(Objection::Forbidden)
                    })
                    .unwrap_or(Objection::Outranked)
            };
            self.generate_routes(generator, state, &mut |bits, origin, reach| {
                let moves = Bits(bits).map(|bit| Move {
                    choice: index as u8,
                    reach,
                    origin: origin + bit as u16,
                });
                objections.extend(moves.map(|mv| (self.act(state, mv), objection(mv))));
            });
        }
        objections
    }
}
