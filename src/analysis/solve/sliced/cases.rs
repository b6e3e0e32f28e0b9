//! Compiles each block's program, by splitting on every point that the rules ask about.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU64, Ordering};

use rayon::prelude::*;

use super::frame::word_of;
use super::lanes::{LaneChange, Lanes};
use super::layout::{Block, Layout};
use super::program::{Exits, Guard, Pattern, Program, Step};
use super::scene::{Knowledge, Scene, World};
use crate::analysis::solve::material::{Doubt, Known};
use crate::analysis::solve::routes::Route;
use crate::machine::Machine;
use crate::machine::automaton::Node;
use crate::rules::{Side, Stalemate};

/// The most questions that one material may take in one block.
const MAX_QUESTIONS: usize = 200_000;

/// Every block's program, unless the rules split into too many cases for this method or `memory`.
pub(in crate::analysis::solve) fn compile(
    machine: &Machine,
    layout: &Layout,
    memory: u64,
) -> Option<Vec<Program>> {
    let world = World::new(machine, layout);
    let used = AtomicU64::new(0);
    let fits =
        |program: &Program| used.fetch_add(program.bytes() as u64, Ordering::Relaxed) < memory / 2;
    layout.blocks.par_iter().map(|block| program(&world, block).filter(fits)).collect()
}

/// Where a move leads.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Lead {
    Block { target: usize, turn: usize, filled: u64, emptied: u64 },
    Finish(Option<Side>),
}

/// For each answer and the knowledge that gives it, the counts of the many with which it does.
type Cases<T> = BTreeMap<(T, Knowledge), u64>;

fn program(world: &World, block: &Block) -> Option<Program> {
    let World { machine, layout, .. } = *world;
    let frame = &layout.frame;
    let materials = &layout.sheets[block.sheet].materials;
    let side = materials[0].stage.side;
    let reach = word_of(frame.lanes.iter().chain(&frame.high).copied());
    let known = Knowledge { full: 0, empty: block.arrangement.few | frame.board.0[0] & !reach };
    let (mut mobility, mut moves, mut passes) = (Cases::new(), Cases::new(), Cases::new());
    let (mut endings, mut blocked_endings) = (Cases::new(), Cases::new());
    for &material in materials {
        let scene =
            Scene { world, material, arrangement: block.arrangement, known, route: &Route::NONE };
        let mut inquiry =
            Inquiry { count: material.count(frame.many), size: frame.board.len(), questions: 0 };
        for (choice, target) in scene.choices() {
            for route in world.routes(choice) {
                let offered =
                    |scene: &Scene| Ok(Scene::offers(scene, choice, route)?.then_some(()));
                for known in inquiry.ask(scene, &mut mobility, offered)? {
                    let leads = |scene: &Scene| lead(scene, &scene.after(choice, target, route)?);
                    inquiry.ask(Scene { known, ..scene }, &mut moves, leads)?;
                }
            }
        }
        let pass = material.forced_pass(machine);
        if pass.is_some() {
            inquiry.ask(scene, &mut passes, |scene| {
                let after = scene.handed_over(pass)?;
                // The forecast leaves out the passes of a player who is sure to have a move.
                let foreseen = layout.block_of(&after.material, after.arrangement).is_some()
                    || after.material.is_over(machine);
                if foreseen { lead(scene, &after) } else { Ok(None) }
            })?;
        }
        let stalemate = match machine.rules[side].stalemate {
            _ if !material.stage.starts_turn() => Some(None),
            Stalemate::Lose => Some(Some(side.other())),
            Stalemate::Win => Some(Some(side)),
            Stalemate::Pass if pass.is_some() => None,
            Stalemate::Pass | Stalemate::Draw => Some(None),
        };
        let node = &machine.automaton.graph[material.node(machine)];
        inquiry.ask(scene, &mut endings, |scene| scene.ending(&node.endings))?;
        inquiry.ask(scene, &mut blocked_endings, |scene| {
            Ok(scene.ending(&node.blocked_endings)?.or(stalemate))
        })?;
    }
    let mut mobility: Vec<_> =
        guards(layout, mobility).into_iter().map(|(guard, ())| guard).collect();
    // The widest come first, as they settle a row soonest.
    mobility
        .sort_by_key(|guard| (guard.rows.asked.count_ones(), std::cmp::Reverse(guard.lanes.len())));
    Some(Program {
        side,
        mobility,
        moves: exits(layout, moves),
        passes: exits(layout, passes),
        endings: guards(layout, endings),
        blocked_endings: guards(layout, blocked_endings),
    })
}

/// Questions about the positions that have `count` of the many on a board of `size` points.
struct Inquiry {
    count: usize,
    size: usize,
    questions: usize,
}

impl Inquiry {
    /// Reveals points until `question` is answered, in every way. Adds the answers other than `None`
    /// to `cases`, and returns the knowledge that gave them.
    fn ask<'a, T: Ord>(
        &mut self,
        mut scene: Scene<'a>,
        cases: &mut Cases<T>,
        question: impl Fn(&Scene<'a>) -> Known<Option<T>>,
    ) -> Option<Vec<Knowledge>> {
        let (mut answered, mut pending) = (Vec::new(), Vec::new());
        loop {
            let known @ Knowledge { full, empty } = scene.known;
            let counts = full.count_ones() as usize..=self.size - empty.count_ones() as usize;
            self.questions += 1;
            match if counts.contains(&self.count) { question(&scene) } else { Ok(None) } {
                Ok(None) => {}
                Ok(Some(answer)) => {
                    *cases.entry((answer, known)).or_default() |= 1 << self.count;
                    answered.push(known);
                }
                Err(Doubt::Point(point)) if self.questions < MAX_QUESTIONS => {
                    let bit = 1 << point.index();
                    pending.extend([
                        Knowledge { full: full | bit, empty },
                        Knowledge { full, empty: empty | bit },
                    ]);
                }
                Err(_) => return None,
            }
            let Some(known) = pending.pop() else { return Some(answered) };
            scene.known = known;
        }
    }
}

fn lead(before: &Scene, after: &Scene) -> Known<Option<Lead>> {
    let World { machine, layout, .. } = *after.world;
    if let Some((target, turn)) = layout.block_of(&after.material, after.arrangement) {
        let (before, after) = (before.known.full, after.known.full);
        return Ok(Some(Lead::Block {
            target,
            turn,
            filled: after & !before,
            emptied: before & !after,
        }));
    }
    if !after.material.is_over(machine) {
        return Err(Doubt::Hopeless);
    }
    let Node { endings, blocked_endings, .. } =
        &machine.automaton.graph[after.material.node(machine)];
    let (free, blocked) = (after.ending(endings)?, after.ending(blocked_endings)?);
    Ok(if free == blocked || after.can_move()? { free } else { blocked }.map(Lead::Finish))
}

/// Joins the cases that differ only in their lanes.
fn guards<T: Ord>(layout: &Layout, cases: Cases<T>) -> Vec<(Guard, T)> {
    let mut joined = BTreeMap::<_, Lanes>::new();
    for ((answer, known), counts) in cases {
        let ((full_lanes, full), (empty_lanes, empty)) =
            (layout.filling(known.full), layout.filling(known.empty));
        let lanes =
            joined.entry((answer, Pattern { asked: full | empty, full }, counts)).or_default();
        *lanes = *lanes | Lanes::matching(full_lanes, empty_lanes);
    }
    joined
        .into_iter()
        .map(|((answer, rows, counts), lanes)| (Guard { rows, lanes, counts }, answer))
        .collect()
}

fn exits(layout: &Layout, cases: Cases<Lead>) -> Exits {
    let mut exits = Exits::default();
    for (guard, lead) in guards(layout, cases) {
        match lead {
            Lead::Finish(winner) => exits.finishes.push((guard, winner)),
            Lead::Block { target, turn, filled, emptied } => {
                let (filled, emptied) = (layout.filling(filled), layout.filling(emptied));
                let (change, flips) = (LaneChange::new(filled.0, emptied.0), filled.1 | emptied.1);
                let turned = |high| layout.turns[turn].high(high);
                let arrivals = Pattern {
                    asked: turned(guard.rows.asked),
                    full: turned(guard.rows.full ^ flips),
                };
                exits.steps.push(Step { guard, flips, change, turn, target, arrivals });
            }
        }
    }
    exits.steps.sort_by_key(Step::course);
    exits.steps.shrink_to_fit();
    exits
}
