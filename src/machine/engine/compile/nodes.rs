//! The automaton to the engine's table of nodes.

use std::sync::Arc;

use petgraph::stable_graph::NodeIndex;
use petgraph::visit::{EdgeRef, NodeIndexable};

use super::Compiler;
use super::fusion::fuse;
use crate::ir::{Formula, SetExpr};
use crate::machine::automaton::{Automaton, Choice, Edge, Place, Stage};
use crate::machine::engine::batch::{FILLED, Move};
use crate::machine::engine::passes::Pass;
use crate::machine::engine::program::{
    CompiledAction, CompiledChoice, CompiledEnding, CompiledNode, END, HandOver, Kernel, Motion,
    Op, Program, Stuck, Sum, Test, Trials, TurnRules,
};
use crate::machine::engine::set::RAY_WORDS;
use crate::machine::engine::state::Slots;
use crate::machine::position::{Cause, GameResult};
use crate::rules::{CounterId, MarkId, Side, Stalemate};

struct Flattener<'a, 'c> {
    compiler: &'c mut Compiler<'a>,
    automaton: &'c Automaton,
    turns: [TurnRules; 2],
    /// By the automaton's node, the engine's, or `END`.
    ids: Vec<u16>,
    /// By the automaton's node at the end of a turn, what follows.
    hand_overs: Vec<Option<HandOver>>,
    /// By action: whether some choice of it shadows another or is shadowed.
    overlaps: Vec<bool>,
    /// By action and player.
    actions: Vec<[Option<Arc<CompiledAction>>; 2]>,
    done: Arc<CompiledAction>,
    guards: Vec<Arc<Test>>,
}

impl Compiler<'_> {
    pub(in crate::machine::engine) fn program(&mut self, automaton: &Automaton) -> Program {
        let graph = &automaton.graph;
        let stands = |node: &NodeIndex| !matches!(graph[*node].stage.place, Place::End { .. });
        let places: Vec<_> = graph.node_indices().filter(stands).collect();
        let (mut ids, mut overlaps) =
            (vec![END; graph.node_bound()], vec![false; automaton.actions.len()]);
        for (id, &place) in (0..).zip(&places) {
            ids[place.index()] = id;
            let choices = automaton.choices(place);
            let shadows = choices.iter().fold(0, |ranks, (choice, _)| ranks | choice.shadowed_by);
            for (choice, _) in choices {
                if let Some(action) = choice.rule {
                    overlaps[action] |= choice.shadowed_by != 0 || shadows >> choice.rank & 1 == 1;
                }
            }
        }
        let mut flattener = Flattener {
            turns: Side::BOTH.map(|side| self.turn_rules(side)),
            guards: automaton.formulas.iter().map(|guard| Arc::new(self.test(guard))).collect(),
            compiler: self,
            automaton,
            hand_overs: vec![None; ids.len()],
            ids,
            actions: vec![[None, None]; overlaps.len()],
            overlaps,
            done: Arc::new(CompiledAction::done()),
        };
        let mut nodes: Vec<_> = places.iter().map(|&place| flattener.node(place)).collect();
        let starts = |phase| Side::BOTH.map(|side| flattener.id(Stage::start(phase, side)));
        let turn_starts = flattener.compiler.rules.phase_ids().map(starts).collect();
        let turns = flattener.turns;
        let mut fused = Vec::new();
        for node in &mut nodes {
            let kernel =
                fuse(node, self.core.features.history).filter(|_| self.applies(Pass::Fusion));
            node.is_fused = kernel.is_some();
            fused.push(kernel);
        }
        Program { nodes, fused, turn_starts, turns, locals: self.locals, applied: self.applied }
    }

    fn turn_rules(&mut self, side: Side) -> TurnRules {
        let (rules, core, slots) = (self.rules, self.core, self.slots);
        let end = &core.turn_ends[side.index()];
        let mut upkeep = self.effects(&end.updates);
        let own_effects = upkeep.len();
        let cap = core.features.turn_caps[side.index()];
        if cap > 0 {
            let mut one_more = Sum { constant: 1, ..Sum::default() };
            one_more.add_field(1, slots.turns(side));
            upkeep.push(one_more.assigned_to(slots.turns(side), (0, cap)));
        }
        for (id, counter) in (0..).map(CounterId).zip(&rules.counters).filter(|it| it.1.each_turn) {
            upkeep.push(Op::reset(slots.counter(id), counter.start.into()));
        }
        for (id, mark) in (0..).map(MarkId).zip(&rules.marks).filter(|it| it.1.each_turn) {
            upkeep.push(self.set_mark(id, &SetExpr::Fixed(mark.start)));
        }
        let forbids = core.forbids.iter().enumerate().filter(|(_, (player, _))| *player == side);
        TurnRules {
            forbids: forbids.map(|(index, (_, formula))| (index, self.test(formula))).collect(),
            upkeep,
            own_effects,
            quiet_while_empty: self.captured_marks(end),
            requirements: end
                .requirements
                .iter()
                .map(|(index, it)| (*index, self.test(it)))
                .collect(),
            scores: end.scores.iter().map(|score| self.sum(score)).collect(),
        }
    }

    /// Splits each ending into its alternatives, and sets a quick test in front of each that has one.
    fn endings(&mut self, endings: &[(usize, Formula)]) -> Vec<CompiledEnding> {
        let mut compiled = Vec::new();
        for (index, formula) in endings {
            let winner = self.core.endings[*index].0;
            let result = GameResult { winner, cause: Cause::Ending(*index as u32) };
            let alternatives = match self.test(formula) {
                Test::Any(parts) => parts,
                test => vec![test],
            };
            compiled.extend(alternatives.into_iter().map(|test| match test {
                Test::All(mut parts) if parts[0].is_quick() => {
                    let screen = parts.remove(0);
                    CompiledEnding { screen, rest: Some(Test::join(parts, false)), result }
                }
                screen => CompiledEnding { screen, rest: None, result },
            }));
        }
        compiled
    }
}

impl Flattener<'_, '_> {
    fn id(&self, stage: Stage) -> u16 {
        self.ids[self.automaton.node(stage).expect("every turn has a start").index()]
    }

    fn node(&mut self, place: NodeIndex) -> CompiledNode {
        let node = &self.automaton.graph[place];
        let (stage, offered) = (node.stage, self.automaton.choices(place));
        let choices: Vec<_> =
            (0..offered.len()).map(|index| self.choice(&offered, index, stage.side)).collect();
        let those = |test: fn(&&CompiledChoice) -> bool| {
            choices.iter().filter(test).fold(0, |set, choice| set | 1 << choice.index)
        };
        let stops = those(|choice| choice.action.index.is_none());
        let quiet = those(|choice| choice.action.is_quiet && choice.next == END);
        CompiledNode {
            trials: self.trials(stage, &choices, stops),
            is_plain: choices.iter().all(|it| {
                it.kernel != Kernel::General && !it.gated && !it.is_limited && it.shadowed_by == 0
            }),
            has_shadows: choices.iter().any(|choice| choice.shadowed_by != 0),
            choices,
            endings: self.compiler.endings(&node.terminal.free),
            hand_over: self.hand_over(stage, false),
            has_upkeep: !self.turns[stage.side.index()].upkeep.is_empty(),
            stops,
            quiet,
            asks_moved: self.automaton.asks_moved(place),
            is_fused: false,
            turn_number: stage.phase.0 << 1 | stage.side as u8,
            stage,
            blocked_endings: self.compiler.endings(&node.terminal.blocked),
            stuck: self.stuck(stage),
        }
    }

    fn choice(
        &mut self,
        offered: &[(&Choice, NodeIndex)],
        index: usize,
        side: Side,
    ) -> CompiledChoice {
        let (choice, target) = offered[index];
        let compile = |rule: usize| {
            let (action, may_fill) = (&self.automaton.actions[rule], !self.overlaps[rule]);
            let compile = || Arc::new(self.compiler.action(rule, action, side, may_fill));
            self.actions[rule][side.index()].get_or_insert_with(compile).clone()
        };
        let action = choice.rule.map_or(self.done.clone(), compile);
        let guards =
            choice.guards.iter().map(|&(guard, value)| (self.guards[guard].clone(), value));
        let guards: Vec<_> =
            guards.chain(action.generator.guard.clone().map(|it| (it, true))).collect();
        // Dead choices have left gaps among the ranks.
        let by_index = |ranks: u64| {
            let members =
                (0..offered.len()).filter(|&index| ranks >> offered[index].0.rank & 1 == 1);
            members.fold(0, |set, index| set | 1 << index)
        };
        let is_limited = action.generator.limits().next().is_some();
        let (unless, passed) = (by_index(choice.unless), &action.generator.over.layers);
        CompiledChoice {
            first: match action.kernel {
                Kernel::Hop => Move::new(index as u8, 1, 0),
                Kernel::Fill => Move::new(index as u8, 0, FILLED),
                Kernel::Step | Kernel::Place | Kernel::General => Move::new(index as u8, 0, 0),
            },
            heeds_piles: self.compiler.core.features.piles && action.motion != Motion::Place,
            kernel: action.kernel,
            firsts: if action.kernel == Kernel::General {
                [0; RAY_WORDS]
            } else {
                action.generator.firsts
            },
            travels: choice.rule.is_some_and(|rule| self.automaton.actions[rule].travels()),
            is_bare: action.effects.is_empty(),
            motion: action.motion,
            mover: Slots::layer(action.generator.piece) as u8,
            over: [passed.first(), passed.last()].map(|layer| layer.copied().unwrap_or(0)),
            is_limited,
            action,
            index: index as u8,
            gated: unless != 0 || !guards.is_empty(),
            guards,
            unless,
            shadowed_by: by_index(choice.shadowed_by),
            next: self.ids[target.index()],
        }
    }

    fn trials(&mut self, stage: Stage, choices: &[CompiledChoice], stops: u64) -> Option<Trials> {
        let forbids_awake = self.forbids_awake(stage, choices);
        let rules = &self.turns[stage.side.index()];
        let has_conditions = choices.iter().any(|choice| !choice.action.generator.when.is_empty());
        let always =
            has_conditions || rules.looks_ahead() || matches!(forbids_awake, Test::Fixed(true));
        if !always && matches!(forbids_awake, Test::Fixed(false)) {
            return None;
        }
        // The choices must fall into tiers, each of which is preferred to all later ones.
        let in_tiers = |later: &CompiledChoice| {
            let mut earlier = choices[..later.index.into()].iter();
            earlier.all(|it| it.unless == later.unless || later.unless >> it.index & 1 == 1)
        };
        let are_entangled =
            !rules.scores.is_empty() || choices.iter().any(|choice| choice.shadowed_by != 0);
        let can_sample = !are_entangled && stops == 0 && choices.iter().all(in_tiers);
        Some(Trials {
            always,
            has_conditions,
            forbids_awake,
            can_sample: can_sample && self.compiler.applies(Pass::Sampling),
        })
    }

    fn forbids_awake(&mut self, stage: Stage, choices: &[CompiledChoice]) -> Test {
        let (compiler, side) = (&mut *self.compiler, stage.side);
        if self.turns[side.index()].forbids.is_empty() {
            return Test::Fixed(false);
        }
        let actions = choices.iter().filter_map(|choice| choice.action.index);
        let changes: Vec<_> =
            actions.map(|it| compiler.change(&self.automaton.actions[it], side)).collect();
        let next_phase = compiler.rules[stage.phase].end.as_ref().map(|(_, next)| *next);
        let moves_again = next_phase.is_some_and(|next| compiler.rules[next].first == Some(side));
        let next = if moves_again { &Side::BOTH[..] } else { &[side.other()] };
        let forbids = compiler.core.forbids.iter().filter(|(player, _)| *player == side);
        match Test::join(
            forbids.map(|(_, it)| compiler.precondition(it, &changes, next)).collect(),
            true,
        ) {
            awake
                if !matches!(awake, Test::Fixed(true))
                    && compiler.applies(Pass::SleepingForbids) =>
            {
                awake
            }
            _ => Test::Fixed(true),
        }
    }

    fn hand_over(&mut self, stage: Stage, passed: bool) -> HandOver {
        let graph = &self.automaton.graph;
        let end = self.automaton.node(Stage { place: Place::End { passed }, ..stage });
        let end = end.expect("every turn has an end");
        if let Some(known) = &self.hand_overs[end.index()] {
            return known.clone();
        }
        // A phase that always ends has lost its `Stay`, but its `until` is still judged from there.
        let mut hand_over =
            HandOver { stay: self.id(Stage::start(stage.phase, stage.side.other())), change: None };
        for edge in graph.edges(end) {
            let next = self.ids[edge.target().index()];
            match (edge.weight(), &graph[end].until) {
                (Edge::Change, Some(until)) => {
                    hand_over.change = Some((Arc::new(self.compiler.test(until)), next));
                }
                _ => hand_over.stay = next,
            }
        }
        self.hand_overs[end.index()].insert(hand_over).clone()
    }

    fn stuck(&mut self, stage: Stage) -> Stuck {
        let ends = |winner| Stuck::Ends(GameResult { winner, cause: Cause::Stalemate(stage.side) });
        match (stage.place, self.compiler.rules[stage.side].stalemate) {
            (Place::Step(_), _) => Stuck::Stops,
            (Place::AfterPass, _) => {
                Stuck::Ends(GameResult { winner: None, cause: Cause::Deadlock })
            }
            (_, Stalemate::Lose) => ends(Some(stage.side.other())),
            (_, Stalemate::Win) => ends(Some(stage.side)),
            (_, Stalemate::Draw) => ends(None),
            (_, Stalemate::Pass) => Stuck::Passes(self.hand_over(stage, true)),
        }
    }
}
