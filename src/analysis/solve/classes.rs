//! Finds the material that can arise, by playing the automaton without a board.
//!
//! Whatever might happen is taken to happen, so the graph may hold classes and edges that no game
//! reaches, but lacks none.

use hashbrown::{HashMap, HashSet};
use petgraph::stable_graph::NodeIndex;

use super::Allowance;
use super::material::{Blind, CountedCaptures, Material, View, all, timeless_forbids};
use crate::machine::automaton::Choice;
use crate::machine::{Content, Extent, Machine, Part, Place};
use crate::rules::{Effect, MoveKind, MoveRule, Number, PieceId, Points, RowLength};

/// The most material to look at, repeats included, before giving up.
const MAX_EFFORT: usize = 2_000_000;
const EFFORT_A_SECOND: f64 = 20_000.0;
/// A material in a list and in a map, with room for both to grow, and its part of a schedule.
const BYTES_A_MATERIAL: usize = 6 * size_of::<Material>();
const BYTES_AN_EDGE: usize = 48;
/// However little memory is allowed, the search gets this much, to say how much is needed.
const MIN_BYTES: u64 = 1 << 20;

/// The material classes of a game, and which can follow which in one ply.
pub(super) struct ClassGraph {
    /// The roots first, then the rest in order of distance from them.
    pub(super) materials: Vec<Material>,
    pub(super) roots: usize,
    /// In order of their sources.
    pub(super) edges: Vec<(u32, u32)>,
}

impl ClassGraph {
    /// `roots` and all the material to which they lead, but for that with which the game is over.
    /// `None` if that is more than the allowance can list.
    pub(super) fn explore(
        machine: &Machine,
        roots: &[Material],
        allowance: Allowance,
    ) -> Option<Self> {
        let bytes = usize::try_from(allowance.memory.max(MIN_BYTES)).unwrap_or(usize::MAX);
        let effort = MAX_EFFORT.min((allowance.seconds * EFFORT_A_SECOND) as usize);
        let counted = CountedCaptures::of(machine);
        let mut analysis = MaterialAnalysis { machine, counted, effort, room: 0 };
        let mut graph = Self { materials: Vec::new(), roots: 0, edges: Vec::new() };
        let mut numbers = HashMap::new();
        let mut number = |material: Material, materials: &mut Vec<Material>| {
            *numbers.entry(material).or_insert_with(|| {
                (!material.is_over(machine)).then(|| {
                    materials.push(material);
                    materials.len() as u32 - 1
                })
            })
        };
        for &root in roots {
            number(root, &mut graph.materials);
        }
        graph.roots = graph.materials.len();
        let mut finished = 0;
        for source in 0.. {
            let Some(&material) = graph.materials.get(source) else { break };
            let used = (graph.materials.len() + finished) * BYTES_A_MATERIAL
                + graph.edges.len() * BYTES_AN_EDGE;
            analysis.room = bytes.checked_sub(used)? / BYTES_A_MATERIAL;
            if material.limit_reached(machine).is_some() {
                return None;
            }
            for next in analysis.successors(&material)? {
                match number(next, &mut graph.materials) {
                    Some(target) => graph.edges.push((source as u32, target)),
                    None => finished += 1,
                }
            }
        }
        Some(graph)
    }
}

struct MaterialAnalysis<'a> {
    machine: &'a Machine,
    counted: CountedCaptures,
    /// How much more material may be looked at, and how much may be held at once.
    effort: usize,
    room: usize,
}

impl<'a> MaterialAnalysis<'a> {
    fn successors(&mut self, material: &Material) -> Option<Vec<Material>> {
        let automaton = &self.machine.automaton;
        let mut found = Vec::new();
        let (choices, sure_to_move) = self.choices(material);
        for (choice, target) in choices {
            let results = match choice.rule {
                Some(rule) => self.after_move(material, &automaton.moves[rule])?,
                None => vec![*material],
            };
            for mut after in results {
                let stage = automaton.graph[target].stage;
                if let Place::Step(_) = stage.place {
                    after.stage = stage;
                    let (choices, sure_to_go_on) = self.choices(&after);
                    found.extend(choices.iter().any(|it| it.0.rule.is_some()).then_some(after));
                    if sure_to_go_on {
                        continue;
                    }
                }
                self.hand_over(after, None, &mut found);
            }
            (found.len() <= self.room).then_some(())?;
        }
        if let (false, Some(end)) = (sure_to_move, material.forced_pass(self.machine)) {
            self.hand_over(*material, Some(end), &mut found);
        }
        self.spend(found)
    }

    fn spend(&mut self, found: Vec<Material>) -> Option<Vec<Material>> {
        self.effort = self.effort.checked_sub(found.len())?;
        let mut seen = HashSet::new();
        (found.len() <= self.room)
            .then(|| found.into_iter().filter(|it| seen.insert(*it)).collect())
    }

    fn hand_over(&self, mut material: Material, end: Option<NodeIndex>, found: &mut Vec<Material>) {
        let Some((until, stage)) = material.hand_over(self.machine, end) else {
            return found.push(material);
        };
        let ends = Blind(self.machine, &material).holds(until);
        found.extend((ends != Ok(true)).then_some(material));
        found.extend((ends != Ok(false)).then_some(Material { stage, ..material }));
    }

    /// The choices that may offer a move, and whether one is sure to.
    fn choices(&self, material: &Material) -> (Vec<(&'a Choice, NodeIndex)>, bool) {
        let Machine { rules, automaton, .. } = self.machine;
        let blind = Blind(self.machine, material);
        let unforbidden = timeless_forbids(rules, material.stage.side).next().is_none();
        let mut sure = 0;
        let mut choices = automaton.choices(material.node(self.machine));
        choices.retain(|(choice, _)| {
            let guards = choice.guards.iter();
            let open =
                all(guards
                    .map(|&(guard, wanted)| Ok(blind.holds(&automaton.guards[guard])? == wanted)));
            if choice.unless & sure != 0 || open == Ok(false) {
                return false;
            }
            let Some(rule) = choice.rule.map(|rule| &automaton.moves[rule]) else { return true };
            let allowed = all(rule.when.iter().map(|condition| blind.holds(condition)));
            let placing = rule.kind == MoveKind::Place;
            let stock = if placing { &material.reserves } else { &material.on_board };
            if allowed == Ok(false) || rule.piece.is_some_and(|piece| stock[piece.index()] == 0) {
                return false;
            }
            let room = Extent::of_limit(rule.to.as_ref(), rules).must(Content::Empty).len();
            let certain = unforbidden && choice.unless == 0 && all([open, allowed]) == Ok(true);
            sure |= u64::from(certain && placing && room > material.total()) << choice.rank;
            true
        });
        (choices, sure != 0)
    }

    fn after_move(&mut self, before: &Material, rule: &MoveRule) -> Option<Vec<Material>> {
        let rules = &self.machine.rules;
        let mut after = *before;
        match (&rule.kind, rule.piece) {
            (MoveKind::Place, Some(piece)) => {
                after.reserves[piece.index()] -= 1;
                after.on_board[piece.index()] += 1;
            }
            (MoveKind::Remove, Some(piece)) => after.capture(piece, 1, self.counted),
            _ => {}
        }
        let mut results = vec![after];
        for victim in rule.onto.iter().flat_map(|onto| self.kinds_on(onto)) {
            if Some(victim) != rule.piece && after.count(victim) > 0 {
                results.push(after);
                results.last_mut()?.capture(victim, 1, self.counted);
            }
        }
        results.retain(|it| self.machine.features.piles || it.total() <= rules.board.size());
        self.after_effects(results, &rule.effects, rule)
    }

    fn after_effects(
        &mut self,
        mut results: Vec<Material>,
        effects: &[Effect],
        rule: &MoveRule,
    ) -> Option<Vec<Material>> {
        for effect in effects {
            let mut next = Vec::new();
            for material in results {
                next.extend(self.after_effect(material, effect, rule)?);
                self.effort = self.effort.checked_sub(1)?;
                (next.len() <= self.effort.min(self.room)).then_some(())?;
            }
            results = self.spend(next)?;
        }
        Some(results)
    }

    fn after_effect(
        &mut self,
        material: Material,
        effect: &Effect,
        rule: &MoveRule,
    ) -> Option<Vec<Material>> {
        let machine = self.machine;
        let rules = &machine.rules;
        let blind = Blind(machine, &material);
        let changed = |change: &dyn Fn(&mut Material)| {
            let mut after = material;
            change(&mut after);
            after
        };
        let values = |number: &Number, low: i16, high: i16| match blind.number(number) {
            Ok(value) => [value.clamp(low.into(), high.into()) as i16; 2],
            Err(_) => [low, high],
        };
        Some(match effect {
            Effect::Capture(points) => self.after_capture(material, points, rule)?,
            Effect::Put(piece, points) => {
                let taken = if machine.features.piles { 0 } else { material.total() };
                let most = self.most(points, rule).min(rules.board.size().saturating_sub(taken));
                let put = |count| changed(&|it| it.on_board[piece.index()] += count);
                (0..=(most as i16).min(i16::MAX - material.on_board[piece.index()]))
                    .map(put)
                    .collect()
            }
            Effect::Become(new) => {
                let tallest = if machine.features.piles { u8::MAX.into() } else { 1 };
                let mut results = Vec::new();
                for old in rules.piece_ids() {
                    results.extend((0..=material.on_board[old.index()].min(tallest)).map(
                        |count| {
                            changed(&|it| {
                                it.on_board[old.index()] -= count;
                                it.on_board[new.index()] =
                                    it.on_board[new.index()].saturating_add(count);
                            })
                        },
                    ));
                }
                results
            }
            Effect::SetCounter(counter, number) => {
                let [low, high] = values(number, rules[*counter].low, rules[*counter].high);
                (low..=high)
                    .map(|value| changed(&|it| it.counters[counter.index()] = value))
                    .collect()
            }
            Effect::SetReserve(piece, number) => {
                let [low, high] = values(number, 0, u8::MAX.into());
                (low..=high)
                    .map(|value| changed(&|it| it.reserves[piece.index()] = value))
                    .collect()
            }
            Effect::SetMark(..) => vec![material],
            Effect::If(condition, yes, no) => {
                let holds = blind.holds(condition);
                let unless = |value| Vec::from_iter((holds != Ok(value)).then_some(material));
                [
                    self.after_effects(unless(false), yes, rule)?,
                    self.after_effects(unless(true), no, rule)?,
                ]
                .concat()
            }
        })
    }

    fn after_capture(
        &mut self,
        material: Material,
        points: &Points,
        rule: &MoveRule,
    ) -> Option<Vec<Material>> {
        let puts =
            || Part::Move(rule).contains(|part| matches!(part, Part::Effect(Effect::Put(..))));
        let victims = match (points, &rule.kind) {
            (Points::Over, MoveKind::Jump { over, .. }) if !puts() => self.kinds_on(over),
            _ => self.kinds_on(points),
        };
        // The pairs round one point share no piece, so pieces of one kind go two at a time.
        let in_pairs = matches!(points, Points::Flanking { middle, victims }
            if **middle == Points::To && matches!(**victims, Points::Piece(_)));
        let most = self.most(points, rule);
        let mut results = vec![material];
        for victim in victims {
            let counts = (0..=most.min(material.count(victim))).step_by(1 + usize::from(in_pairs));
            let mut next = Vec::new();
            for count in counts {
                next.extend(
                    results.iter().filter(|it| material.total() - it.total() + count <= most).map(
                        |&(mut it)| {
                            it.capture(victim, count as i16, self.counted);
                            it
                        },
                    ),
                );
            }
            results = self.spend(next)?;
        }
        Some(results)
    }

    fn kinds_on(&self, points: &Points) -> Vec<PieceId> {
        let rules = &self.machine.rules;
        let extent = Extent::of(points, rules);
        rules.piece_ids().filter(|&piece| !extent.may(Content::Piece(piece)).is_empty()).collect()
    }

    /// A bound on the number of points in a set.
    fn most(&self, points: &Points, rule: &MoveRule) -> usize {
        let board = &self.machine.rules.board;
        let degree =
            || board.points().map(|point| board.neighbours(point).count()).max().unwrap_or(0);
        let most = match (points, &rule.kind) {
            (Points::Fixed(set), _) => set.len(),
            (Points::From | Points::To | Points::Moved, _) => 1,
            (Points::Over, MoveKind::Jump { row: RowLength::Between(_, most), .. }) => {
                (*most).into()
            }
            (Points::And(parts), _) => {
                parts.iter().map(|it| self.most(it, rule)).min().unwrap_or(usize::MAX)
            }
            (Points::Or(parts), _) => parts.iter().map(|it| self.most(it, rule)).sum(),
            (
                Points::Adjacent(near)
                | Points::Flanking { middle: near, .. }
                | Points::Flanked { hammers: near, .. },
                _,
            ) => self.most(near, rule) * degree(),
            _ => usize::MAX,
        };
        most.min(board.size())
    }
}
