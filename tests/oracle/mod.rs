//! A second interpreter of the checked rules, written to be plainly right and nothing else, and the
//! tests that hold the machine to it.
//!
//! It shares no code with the machine: it walks the patterns themselves, keeps piles as lists and
//! remembers whole positions. It is a module of the library's tests, as the rules are private.

mod agreement;
pub(crate) mod generated;
mod lookahead;
mod more_forms;
mod turns;
mod values;

use std::collections::BTreeSet;

use crate::board::Point;
use crate::rules::{PhaseId, PieceId, Rules, Side};

type Set = BTreeSet<Point>;

/// What `repeated` compares.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Table {
    piles: Vec<Vec<PieceId>>,
    reserves: Vec<i32>,
    counters: Vec<i32>,
    marks: Vec<Set>,
    phase: PhaseId,
    side: Side,
}

/// A move as a player sees it. A step is a slide that passes nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Route {
    kind: &'static str,
    name: Option<String>,
    piece: Option<PieceId>,
    from: Option<Point>,
    to: Option<Point>,
    over: Vec<Point>,
}

#[derive(Clone)]
struct World<'a> {
    rules: &'a Rules,
    table: Table,
    captured: Vec<i32>,
    turns: [i32; 2],
    moved: Option<Point>,
    /// Every move of each player, but for `done`.
    routes: [Vec<Route>; 2],
    /// Each position that has stood at the start of a turn, this one included.
    stood: Vec<std::rc::Rc<Table>>,
    /// Whether the other player has just been forced to pass.
    after_pass: bool,
    /// What is left of the turn, once it has begun.
    rest: Option<Vec<turns::Task<'a>>>,
}

impl<'a> World<'a> {
    fn start(rules: &'a Rules) -> Self {
        let mut piles = vec![Vec::new(); rules.board.size()];
        for piece in rules.piece_ids() {
            for &(point, height) in &rules[piece].start {
                piles[point.index()] = vec![piece; height.into()];
            }
        }
        let table = Table {
            piles,
            reserves: rules.pieces.iter().map(|piece| piece.reserve.into()).collect(),
            counters: rules.counters.iter().map(|counter| counter.start.into()).collect(),
            marks: rules.marks.iter().map(|mark| mark.start.iter().collect()).collect(),
            phase: PhaseId(0),
            side: rules.phases[0].first.unwrap_or(Side::First),
        };
        Self {
            rules,
            stood: vec![table.clone().into()],
            table,
            captured: vec![0; rules.pieces.len()],
            turns: [0; 2],
            moved: None,
            routes: Default::default(),
            after_pass: false,
            rest: None,
        }
    }

    fn top(&self, point: Point) -> Option<PieceId> {
        self.table.piles[point.index()].last().copied()
    }

    fn height(&self, point: Point) -> usize {
        self.table.piles[point.index()].len()
    }
}
