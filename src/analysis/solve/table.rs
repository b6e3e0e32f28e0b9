//! A solved game: the value of each position, and what follows from those values.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use super::bytes::{Reader, Writer};
use super::cells::Cells;
use super::journal::Journal;
use super::listed::List;
use super::material::Material;
use super::sliced::Layout;
use super::{Method, Value};
use crate::machine::{Machine, Move, Place, Position};
use crate::rules::{PhaseId, Side};

/// A drawn line never ends by itself.
const DRAWN_LINE: usize = 20;

/// Says which cell of which block holds a position.
pub(super) enum Index {
    Sliced(Layout),
    Listed(List),
}

impl Index {
    pub(super) fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer::default();
        out.number(matches!(self, Self::Listed(_)).into());
        match self {
            Self::Sliced(layout) => layout.write(&mut out),
            Self::Listed(list) => list.write(&mut out),
        }
        out.0
    }

    pub(super) fn read(input: &mut Reader, machine: &Machine) -> Option<Self> {
        match input.below(2)? {
            0 => Layout::read(input, machine).map(Self::Sliced),
            _ => List::read(input, machine).map(Self::Listed),
        }
    }
}

pub(crate) struct Table {
    pub(super) index: Index,
    pub(super) blocks: Vec<Cells>,
}

/// The positions of a phase that share their material, counted for the player to move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Class {
    /// By piece.
    pub(crate) on_board: Vec<i16>,
    pub(crate) reserves: Vec<i16>,
    pub(crate) turn: Side,
    pub(crate) wins: u64,
    pub(crate) draws: u64,
    pub(crate) losses: u64,
    /// The plies of the longest win for either player.
    pub(crate) longest: Option<u32>,
}

/// `position` without the past that repetition rules ask about.
pub(crate) fn timeless(position: &Position) -> Position {
    Position { shuttles: Default::default(), history: Vec::new(), ..position.clone() }
}

impl Table {
    /// Reads a finished table, which must belong to `machine`'s rules.
    pub(crate) fn open(path: &Path, machine: &Machine) -> Result<Self, String> {
        let mut journal = Journal::open(path, machine)?;
        let table = journal.read_table(machine)?.filter(|_| journal.finished);
        table.ok_or_else(|| {
            journal.says("is unfinished or cut short; `hunt solve --save` goes on with it")
        })
    }

    pub(super) fn drawn(index: Index) -> Self {
        let blocks = match &index {
            Index::Sliced(layout) => layout.block_sizes().map(Cells::drawn).collect(),
            Index::Listed(list) => vec![Cells::drawn(list.len())],
        };
        Self { index, blocks }
    }

    pub(crate) fn method(&self) -> Method {
        match self.index {
            Index::Sliced(_) => Method::Sliced,
            Index::Listed(_) => Method::Listed,
        }
    }

    /// How many positions it holds, counting a family of symmetric ones once.
    pub(crate) fn positions(&self) -> u64 {
        match &self.index {
            Index::Sliced(layout) => layout.positions(),
            Index::Listed(list) => list.len() as u64,
        }
    }

    pub(crate) fn symmetries(&self) -> usize {
        match &self.index {
            Index::Sliced(layout) => layout.symmetries().len(),
            Index::Listed(list) => list.symmetries().len(),
        }
    }

    /// `None` for an unfinished position that the table does not hold.
    pub(crate) fn value(&self, machine: &Machine, position: &Position) -> Option<Value> {
        if let Some(outcome) = machine.outcome(position) {
            return Some(Value::finished(outcome.winner));
        }
        let (block, cell) = match &self.index {
            Index::Sliced(layout) => layout.find(position)?,
            Index::Listed(list) => (0, list.find(position)?),
        };
        Some(self.blocks[block].get(cell))
    }

    /// The legal moves, best first, each with a value that counts the move itself.
    pub(crate) fn ranked(
        &self,
        machine: &Machine,
        position: &Position,
    ) -> Option<Vec<(Move, Value)>> {
        let mut ranked = Vec::new();
        for legal in machine.legal(position) {
            let Value { winner, plies } = self.value(machine, &legal.after)?;
            ranked.push((legal.mv, Value { winner, plies: plies.map(|plies| plies + 1) }));
        }
        ranked.sort_by_key(|(_, value)| {
            match (value.winner, i64::from(value.plies.unwrap_or(0))) {
                (Some(winner), plies) if winner == position.side() => (0, plies),
                (None, _) => (1, 0),
                (Some(_), plies) => (2, -plies),
            }
        });
        Some(ranked)
    }

    /// Best moves for both players, in notation: to the end of a win, or some way into a draw.
    pub(crate) fn best_line(&self, machine: &Machine, from: &Position) -> Vec<String> {
        let mut position = timeless(from);
        let plies = self.value(machine, &position).and_then(|value| value.plies);
        let (mut line, mut seen) = (Vec::new(), HashSet::new());
        while line.len() < plies.map_or(DRAWN_LINE, |plies| plies as usize)
            && seen.insert(position.clone())
        {
            let ranked = self.ranked(machine, &position).unwrap_or_default();
            let Some(&(best, _)) = ranked.first() else { break };
            let played = machine.describe(&position, best);
            line.push(played.word);
            position = timeless(&played.after);
        }
        line
    }

    /// The positions that start a turn in `phase`, by material, the fullest first.
    pub(crate) fn census(&self, machine: &Machine, phase: PhaseId) -> Vec<Class> {
        let wanted = |it: &Material| it.stage.phase == phase && it.stage.place == Place::Start;
        let tallies = match &self.index {
            Index::Sliced(layout) => layout.census(&self.blocks, &wanted),
            Index::Listed(list) => list.census(machine, &self.blocks[0], &wanted),
        };
        let kinds = machine.rules.pieces.len();
        let mut classes = HashMap::new();
        for (Material { on_board, reserves, stage, .. }, tally) in tallies {
            let turn = stage.side;
            let class = classes.entry((on_board, reserves, turn)).or_insert_with(|| {
                let (on_board, reserves) = (on_board[..kinds].to_vec(), reserves[..kinds].to_vec());
                Class { on_board, reserves, turn, wins: 0, draws: 0, losses: 0, longest: None }
            });
            class.wins += tally.wins[turn.index()];
            class.draws += tally.draws;
            class.losses += tally.wins[turn.other().index()];
            class.longest = class.longest.max(tally.longest);
        }
        let mut classes: Vec<_> = classes.into_values().collect();
        classes.sort_by(|a, b| {
            (&b.reserves, &b.on_board, a.turn).cmp(&(&a.reserves, &a.on_board, b.turn))
        });
        classes
    }
}

/// Some positions, counted by their values.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    wins: [u64; 2],
    draws: u64,
    longest: Option<u32>,
}

impl Tally {
    pub(super) fn add(&mut self, value: Value) {
        *value.winner.map_or(&mut self.draws, |winner| &mut self.wins[winner.index()]) += 1;
        self.longest = self.longest.max(value.plies);
    }
}
