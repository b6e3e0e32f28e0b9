//! The graph of a game's positions and moves: building it, and walking it backwards.

use rayon::prelude::*;

use super::List;
use crate::analysis::solve::cells::{Cells, Gaps};
use crate::analysis::solve::run::Scribe;
use crate::analysis::solve::{Plan, Ply, Progress, Scope};
use crate::machine::{Engine, Machine, Outcome, Position, Shape, Trail, with_engine};
use crate::rules::{PieceId, Side};

/// The most positions that one core expands at a time.
const LOT: usize = 64;
/// The most positions, and about the most moves, between two looks at the memory.
const POSITIONS_A_ROUND: usize = 32 * LOT;
const MOVES_A_ROUND: usize = 100_000;

#[derive(Clone, Copy, PartialEq)]
enum Standing {
    ToMove(Side),
    Over(Option<Side>),
}

#[derive(Default)]
pub(in crate::analysis::solve) struct Graph {
    standings: Vec<Standing>,
    /// For each position, how many of `targets` are its own.
    degrees: Vec<u32>,
    targets: Vec<u32>,
}

/// A lot of expanded positions, whose targets are `NEW` where they were not yet listed.
#[derive(Default)]
struct Lot {
    graph: Graph,
    new_keys: Vec<u8>,
}

const NEW: u32 = u32::MAX;

/// Lists the plan's scope and all that it leads to, or says how many positions filled `memory`.
pub(in crate::analysis::solve) fn explore(
    plan: &Plan,
    memory: u64,
    progress: &dyn Fn(Progress),
) -> Result<(List, Graph), u64> {
    let machine = plan.machine;
    let mut list = List::new(machine, plan.symmetries.clone());
    let mut add = |position: &Position| {
        list.insert(&list.key_of(position));
    };
    match &plan.scope {
        Scope::From(position) => add(position),
        Scope::Phase(_) => plan.roots.iter().for_each(|material| {
            let mut unplaced = material.on_board;
            arrange(&mut material.unplaced(&machine.rules), &mut unplaced, 0, &mut add);
        }),
    }
    list.roots = list.len();

    let (mut graph, mut round) = (Graph::default(), 1);
    while graph.standings.len() < list.len() {
        let start = graph.standings.len();
        let end = list.len().min(start + round);
        let moves_before = graph.targets.len();
        let expand = |first: usize| expand(machine, &list, first..end.min(first + LOT));
        let lots: Vec<Lot> = (start..end).into_par_iter().step_by(LOT).map(expand).collect();
        for Lot { graph: lot, new_keys } in lots {
            let mut new_keys = new_keys.chunks_exact(list.keys.width);
            let mut insert = || list.insert(new_keys.next().expect("each new target has a key"));
            let number = |target| if target == NEW { insert() } else { target };
            graph.targets.extend(lot.targets.into_iter().map(number));
            graph.standings.extend(lot.standings);
            graph.degrees.extend(lot.degrees);
        }
        let degree = 1 + (graph.targets.len() - moves_before) / (end - start);
        round = (2 * round).min(POSITIONS_A_ROUND).min(1 + MOVES_A_ROUND / degree);
        // Solving holds each move both ways, and some counts for each position.
        let needed = list.bytes() + 8 * graph.targets.len() + 24 * list.len();
        if needed as u64 > memory || list.len() > NEW as usize / 2 {
            return Err(list.len() as u64);
        }
        progress(Progress::Listing { positions: list.len() as u64 });
    }
    Ok((list, graph))
}

/// Visits every way to stand the `unplaced` pieces on the points from `point` on.
fn arrange(
    position: &mut Position,
    unplaced: &mut [i16],
    point: usize,
    visit: &mut dyn FnMut(&Position),
) {
    let waiting = unplaced.iter().sum::<i16>() as usize;
    if waiting == 0 {
        return visit(position);
    }
    for point in point..(position.pieces.len() + 1).saturating_sub(waiting) {
        for piece in 0..unplaced.len() {
            if unplaced[piece] > 0 {
                unplaced[piece] -= 1;
                position.pieces[point] = Some((PieceId(piece as u8), 1));
                arrange(position, unplaced, point + 1, visit);
                unplaced[piece] += 1;
            }
        }
        position.pieces[point] = None;
    }
}

fn expand(machine: &Machine, list: &List, numbers: std::ops::Range<usize>) -> Lot {
    let mut lot = Lot::default();
    for number in numbers {
        let position = list.keys.unpack(list.key(number));
        let before = lot.graph.targets.len();
        let mut visit = |next: Position| {
            let start = lot.new_keys.len();
            list.keys.pack(&next, &mut lot.new_keys);
            let known = list.search(&lot.new_keys[start..]);
            if known.is_some() {
                lot.new_keys.truncate(start);
            }
            lot.graph.targets.push(known.unwrap_or(NEW));
        };
        let outcome =
            with_engine!(machine, |engine| successors(engine, &position, &mut visit)).err();
        let standing =
            outcome.map_or(Standing::ToMove(position.side()), |it| Standing::Over(it.winner));
        lot.graph.standings.push(standing);
        lot.graph.degrees.push((lot.graph.targets.len() - before) as u32);
    }
    lot
}

fn successors<S: Shape>(
    engine: &Engine<S>,
    position: &Position,
    visit: &mut dyn FnMut(Position),
) -> Result<(), Outcome> {
    let (state, _) = engine.pack(position);
    let (mut moves, mut trail) = (Vec::new(), Trail::default());
    engine.moves(&state, &mut trail, &mut moves)?;
    for mv in moves {
        let mut next = state;
        engine.play(&mut next, mv, &mut trail);
        trail.rewind(0);
        visit(engine.unpack(&next, &trail));
    }
    Ok(())
}

impl Graph {
    /// Finds every ply, and hands in those that the scribe does not have yet.
    pub(in crate::analysis::solve) fn solve(
        self,
        cells: &mut Cells,
        scribe: &mut Scribe,
    ) -> Result<(), String> {
        let (starts, sources) = self.reversed();
        let Self { standings, degrees, .. } = self;
        let saved = scribe.resumes_after().map(|last| (last.winner, last.number));
        for winner in Side::BOTH {
            // How many more of a position's moves must prove to be wins.
            let lacks = |(standing, &degree): (&Standing, _)| {
                if *standing == Standing::ToMove(winner) { 1 } else { degree }
            };
            let mut lacking: Vec<u32> = standings.iter().zip(&degrees).map(lacks).collect();
            let won = |&number: &usize| standings[number] == Standing::Over(Some(winner));
            let mut fresh: Vec<usize> = (0..standings.len()).filter(won).collect();
            let mut ply = Ply { winner, number: 0 };
            while !fresh.is_empty() {
                scribe.count(fresh.len());
                if saved < Some((winner, ply.number)) {
                    cells.assign(ply.into(), fresh.iter().copied());
                    let mut gaps = Gaps::default();
                    fresh.iter().filter(|_| scribe.is_saving()).for_each(|&cell| gaps.push(cell));
                    scribe.record(ply, &[gaps])?;
                }
                for target in std::mem::take(&mut fresh) {
                    for &source in &sources[starts[target]..starts[target + 1]] {
                        let lacking = &mut lacking[source as usize];
                        fresh.extend((*lacking == 1).then_some(source as usize));
                        *lacking = lacking.saturating_sub(1);
                    }
                }
                fresh.sort_unstable();
                ply.number += 1;
            }
        }
        Ok(())
    }

    /// The positions from which a move leads to position `n` are `sources[starts[n]..starts[n + 1]]`.
    fn reversed(&self) -> (Vec<usize>, Vec<u32>) {
        let mut starts = vec![0; self.degrees.len() + 1];
        self.targets.iter().for_each(|&target| starts[target as usize] += 1);
        (1..starts.len()).for_each(|number| starts[number] += starts[number - 1]);
        let mut sources = vec![0; self.targets.len()];
        let owners = (0..)
            .zip(&self.degrees)
            .flat_map(|(source, &degree)| std::iter::repeat_n(source, degree as usize));
        for (source, &target) in owners.zip(&self.targets) {
            starts[target as usize] -= 1;
            sources[starts[target as usize]] = source;
        }
        (starts, sources)
    }
}
