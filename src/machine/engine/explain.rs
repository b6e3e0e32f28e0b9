//! Says what a move does, and why a move that the board allows is not legal.

use std::ops::ControlFlow::Continue;

use super::batch::Move;
use super::compile::Compiler;
use super::eval::Env;
use super::geometry::NOWHERE;
use super::program::{Generator, Test};
use super::shape::Shape;
use super::state::State;
use super::workspace::{Context, Workspace};
use super::{Engine, Tuning};
use crate::board::Point;
use crate::machine::history::History;
use crate::machine::rays::RayTable;
use crate::machine::{Machine, Stage};

/// What a move is, in the board's terms.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Act {
    pub(crate) mv: Move,
    /// An index into `Automaton::actions`; `None` for `done` and for a forced pass.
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
    /// This one of `Automaton::formulas` lacks this value.
    Guard(usize, bool),
    /// This one of its action's `when` conditions fails.
    When(usize),
    /// This one of `Rules::forbids` would hold.
    Forbidden(usize),
    /// A move of a preferred kind is possible.
    Outranked,
}

/// Why the rules that judge a turn whole bar a move that is otherwise legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TurnObjection {
    /// The turn could not be brought to an end that meets the `must-end` with this index.
    Unmet(usize),
    /// Another move leads to a better score by `most`.
    Outscored,
}

/// A choice, compiled so that each of its conditions can be tried as it was written.
struct Unoptimised {
    choice: u8,
    routes: Generator,
    conditions: Vec<(Test, bool, Objection)>,
}

/// The choices at a stage that are not `done`, and the locals that they need.
fn unoptimised(machine: &Machine, stage: Stage, rays: &RayTable) -> (Vec<Unoptimised>, usize) {
    let Machine { rules, core, automaton, .. } = machine;
    let mut compiler = Compiler::new(rules, core, rays, Tuning::default());
    let node = automaton.node(stage).expect("a state stands at a node");
    let mut compiled = Vec::new();
    for (index, (choice, _)) in (0..).zip(automaton.choices(node)) {
        let Some(action) = choice.rule.map(|rule| &automaton.actions[rule]) else { continue };
        let mut conditions = Vec::new();
        for &(guard, value) in &choice.guards {
            let test = compiler.test(&automaton.formulas[guard]);
            conditions.push((test, value, Objection::Guard(guard, value)));
        }
        for (index, when) in action.when.iter().enumerate() {
            conditions.push((compiler.test(when), true, Objection::When(index)));
        }
        compiled.push(Unoptimised {
            choice: index,
            routes: compiler.routes_only(action),
            conditions,
        });
    }
    (compiled, compiler.locals)
}

impl<S: Shape> Engine<S> {
    pub(crate) fn act(&self, state: &State<S>, mv: Move) -> Act {
        let (rule, [from, to, first]) = self.way(state, mv);
        let over =
            first.map(|_| &self.geometry.table.path(mv.origin().into())[..mv.reach().into()]);
        Act { mv, rule, from, to, over: over.unwrap_or_default().to_vec() }
    }

    /// As `act`, without allocating: the rule, then the start, the landing, and the first point on
    /// the way along a line.
    #[inline]
    pub(crate) fn way(&self, state: &State<S>, mv: Move) -> (Option<usize>, [Option<Point>; 3]) {
        let Some(choice) = self.node(state).choices.get(mv.choice()) else {
            return (None, [None; 3]);
        };
        let path = self.trajectory(&choice.action.generator, mv);
        let first = if path.follows_line() { self.geometry.head(path.ray.into()) } else { NOWHERE };
        let point = |it: u16| u8::try_from(it).ok().map(Point);
        (choice.action.index, [point(path.from), point(path.to), point(first)])
    }

    /// All that [`way`](Self::way) depends on, in 48 bits.
    #[inline]
    pub(crate) fn way_key(&self, state: &State<S>, mv: Move) -> u64 {
        u64::from(state.node) << 32 | u64::from(mv.to_bits())
    }

    /// The key of the position that would stand if the turn ended with `mv`.
    pub(crate) fn key_after(&self, state: &State<S>, mv: Move, workspace: &Workspace<S>) -> u64 {
        let mut after = *state;
        self.end_turn_with(self.node(state), &mut after, mv, &workspace.context);
        self.repetition_key(&after)
    }

    pub(crate) fn may_forbid(&self, state: &State<S>, workspace: &Workspace<S>) -> bool {
        self.are_forbids_awake(self.node(state), state, &workspace.context)
    }

    /// Every move whose route is open here, with what would stand in its way if it is not legal.
    pub(crate) fn objections(
        &self,
        machine: &Machine,
        state: &State<S>,
        workspace: &Workspace<S>,
    ) -> Vec<(Act, Objection)> {
        let node = self.node(state);
        let (choices, locals) = unoptimised(machine, node.stage, &self.geometry.table);
        let context = &Context::new(History::default(), locals);
        let (env, mut objections) = (Env::new(state, context), Vec::new());
        for Unoptimised { choice, routes, conditions } in &choices {
            let mut object = |mv| {
                let env = &Env { trajectory: self.trajectory(routes, mv), ..env };
                let failed =
                    conditions.iter().find(|(test, value, _)| self.holds(test, env) != *value);
                let forbidden = || self.forbidden_by(node, state, mv, &workspace.context);
                let objection =
                    failed.map(|it| it.2).or_else(|| forbidden().map(Objection::Forbidden));
                objections.push((self.act(state, mv), objection.unwrap_or(Objection::Outranked)));
                true
            };
            let _ = self.generate(routes, &env, &mut |batch| {
                batch.of_choice(*choice).retain(state, &mut object);
                Continue(())
            });
        }
        objections
    }

    /// What the rules that judge a turn whole say of a move that is not legal, if they alone bar it.
    pub(crate) fn turn_objection(
        &self,
        state: &State<S>,
        mv: Move,
        workspace: &mut Workspace<S>,
    ) -> Option<TurnObjection> {
        let node = self.node(state);
        let trials = node.trials.as_ref().filter(|_| self.turn_rules(node).looks_ahead())?;
        self.offers(node, trials, state, workspace);
        let mut is_offered = false;
        for batch in workspace.batches.iter_mut() {
            batch.retain(state, &mut |offered| offered == mv);
            is_offered |= batch.len > 0;
        }
        let unmet = is_offered.then(|| self.unmet_requirement(state, mv, workspace))?;
        Some(unmet.map_or(TurnObjection::Outscored, TurnObjection::Unmet))
    }
}
