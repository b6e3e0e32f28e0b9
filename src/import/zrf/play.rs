//! Positions, moves and whole turns.

use super::program::{Block, Change, Place, Sequel, Statement, Test};
use super::run::Run;
use super::{Maximal, Script};
use crate::diagnostic::Span;
use crate::import::problem::{Result, unsupported};

/// The most moves in one turn.
const MAX_CHAIN: usize = 100;
/// A position whose turns hold more moves than this, taken together, is too rich to list.
const MAX_TREE: usize = 600;

/// A kind of piece with its owner, which is what a rule file calls a piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Man {
    pub(crate) owner: u8,
    pub(crate) kind: u8,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Piece {
    pub(crate) man: Man,
    pub(crate) attributes: u32,
}

#[derive(Clone)]
pub(crate) struct State {
    pub(crate) cells: Vec<Option<Piece>>,
    pub(crate) reserves: Vec<(Man, i32)>,
    /// An index into the turn order.
    pub(crate) slot: usize,
    pub(crate) last_from: Option<usize>,
    pub(crate) last_to: Option<usize>,
    /// What the latest turn has captured.
    pub(crate) lost: Vec<Man>,
}

impl State {
    pub(super) fn empty(positions: usize) -> Self {
        let cells = vec![None; positions];
        Self {
            cells,
            reserves: Vec::new(),
            slot: 0,
            last_from: None,
            last_to: None,
            lost: Vec::new(),
        }
    }

    #[inline]
    pub(crate) fn man(&self, position: usize) -> Option<Man> {
        self.cells[position].map(|piece| piece.man)
    }

    #[inline]
    pub(crate) fn reserve(&self, man: Man) -> i32 {
        self.reserves.iter().find(|it| it.0 == man).map_or(0, |it| it.1)
    }

    /// Whether the two count as one position, for repetition.
    pub(crate) fn repeats(&self, other: &Self) -> bool {
        self.slot == other.slot && self.cells == other.cells && self.reserves == other.reserves
    }
}

#[derive(Clone)]
pub(crate) struct Move<'a> {
    pub(crate) block: &'a Block,
    /// The piece whose program this is.
    pub(crate) man: Man,
    /// `None` for a drop.
    pub(crate) from: Option<usize>,
    pub(crate) to: usize,
    pub(super) becomes: Option<u8>,
    pub(super) changes: Vec<(Change, usize)>,
    pub(crate) sequel: Sequel,
}

pub(crate) struct Turn {
    /// The program of its last move.
    pub(crate) span: Span,
    pub(crate) after: State,
}

impl Script {
    #[inline]
    pub(crate) fn side(&self, state: &State) -> usize {
        self.order[state.slot].side
    }

    #[inline]
    pub(crate) fn fresh(&self, man: Man) -> Piece {
        Piece { man, attributes: self.kinds[usize::from(man.kind)].attributes }
    }

    /// Whether pieces of this kind come only by promotion.
    pub(crate) fn is_promoted(&self, kind: u8) -> bool {
        let standing = self.start.cells.iter().flatten().map(|piece| piece.man);
        !standing.chain(self.start.reserves.iter().map(|it| it.0)).any(|man| man.kind == kind)
    }

    /// A move is legal only if there is none of a lower rank.
    pub(crate) fn rank(&self, block: &Block) -> usize {
        let listed = self.priorities.iter().position(|&it| it == block.move_type);
        listed.unwrap_or(self.priorities.len())
    }

    pub(crate) fn holds(&self, test: &Test, state: &State, position: usize) -> bool {
        Run::new(self, state).holds_at(test, position)
    }

    /// The moves that begin a turn, whatever their rank.
    pub(crate) fn openings(&self, state: &State) -> Result<Vec<Move<'_>>> {
        let (slot, mut run) = (self.order[state.slot], Run::new(self, state));
        let fits = |block: &&Block| slot.move_type.is_none_or(|it| it == block.move_type);
        let is_own = |man: &Man| usize::from(man.owner) == slot.side;
        for at in 0..state.cells.len() {
            let Some(man) = state.man(at).filter(is_own) else { continue };
            for block in self.kinds[usize::from(man.kind)].moves.iter().filter(fits) {
                run.block(block, man, at, false)?;
            }
        }
        for &(man, _) in state.reserves.iter().filter(|it| it.1 > 0 && is_own(&it.0)) {
            for block in self.kinds[usize::from(man.kind)].drops.iter().filter(fits) {
                let real = (0..state.cells.len()).filter(|&at| self.board.centres[at].is_some());
                let once = matches!(block.body.first(), Some(Statement::Go(Place::Position(_))));
                for at in real.take(if once { 1 } else { usize::MAX }) {
                    run.block(block, man, at, true)?;
                }
            }
        }
        Ok(run.finish())
    }

    /// The legal moves with which the turn goes on, where `last` has led to `state`.
    pub(crate) fn sequels(&self, state: &State, last: &Move) -> Result<Vec<Move<'_>>> {
        let Some(man) = state.man(last.to).filter(|_| last.sequel != Sequel::None) else {
            return Ok(Vec::new());
        };
        let mut run = Run::new(self, state);
        for block in &self.kinds[usize::from(man.kind)].moves {
            if [Sequel::Any, Sequel::Typed(block.move_type)].contains(&last.sequel) {
                run.block(block, man, last.to, false)?;
            }
        }
        Ok(self.foremost(run.finish()))
    }

    fn foremost<'a>(&self, mut moves: Vec<Move<'a>>) -> Vec<Move<'a>> {
        let least = moves.iter().map(|it| self.rank(it.block)).min();
        moves.retain(|it| Some(self.rank(it.block)) == least);
        moves
    }

    /// The position after a move, with the same player to go on.
    pub(crate) fn after(&self, before: &State, mv: &Move) -> State {
        self.spend(20 + before.cells.len() / 2);
        let mut state = before.clone();
        let State { cells, lost, reserves, .. } = &mut state;
        // A capture takes what stood there before, so a piece that leaves escapes its own.
        for &(change, at) in &mv.changes {
            if change == Change::Capture && (mv.from != Some(at) || at == mv.to) {
                lost.extend(cells[at].take().map(|piece| piece.man));
            }
        }
        let mut piece = mv.from.map_or(Some(self.fresh(mv.man)), |from| cells[from].take());
        for reserve in reserves.iter_mut().filter(|it| mv.from.is_none() && it.0 == mv.man) {
            reserve.1 -= 1;
        }
        if let Some(piece) = &mut piece {
            *piece = mv.becomes.map_or(*piece, |kind| self.fresh(Man { kind, ..piece.man }));
            lost.extend(cells[mv.to].replace(*piece).map(|piece| piece.man));
        }
        for &(change, at) in &mv.changes {
            match (change, &mut cells[at]) {
                (Change::Create { owner, kind }, cell) => {
                    let (owner, kind) =
                        (owner.unwrap_or(mv.man.owner), kind.unwrap_or(mv.man.kind));
                    lost.extend(cell.replace(self.fresh(Man { owner, kind })).map(|it| it.man));
                }
                (Change::Capture, _) | (_, None) => {}
                (Change::Kind(kind), Some(piece)) => *piece = self.fresh(Man { kind, ..piece.man }),
                (Change::Attribute(id, value), Some(piece)) => {
                    piece.attributes = piece.attributes & !(1 << id) | u32::from(value) << id;
                }
                (Change::Flip, Some(piece)) => {
                    piece.man.owner = (piece.man.owner + 1) % self.players.len() as u8;
                }
                (Change::Owner, Some(piece)) => piece.man.owner = mv.man.owner,
            }
        }
        (state.last_from, state.last_to) = (mv.from, Some(mv.to));
        state
    }

    fn handed_over(&self, mut state: State) -> State {
        state.slot = if state.slot + 1 == self.order.len() { self.repeat } else { state.slot + 1 };
        state
    }

    /// The legal turns, given the `openings`, or `None` if there are too many to list.
    pub(crate) fn turns(&self, state: &State, openings: &[Move]) -> Result<Option<Vec<Turn>>> {
        let (state, mut turns) = (State { lost: Vec::new(), ..state.clone() }, Vec::new());
        if openings.is_empty() && self.passes {
            let after = self.handed_over(state);
            let goes_on = !self.openings(&after)?.is_empty();
            return Ok(Some(Vec::from_iter(goes_on.then_some(Turn { span: self.span, after }))));
        }
        let first = self.foremost(openings.to_vec());
        let mut room = MAX_TREE + first.len();
        self.follow(&state, &first, 0, &mut room, &mut Vec::new(), &mut turns)?;
        let score = |turn: &Turn| {
            let gone =
                |at: &usize| turn.after.cells[*at].is_none_or(|it| state.cells[*at] != Some(it));
            let is_king = |man: Man| {
                usize::from(man.owner) != self.side(&state) && self.is_promoted(man.kind)
            };
            let kings = (0..state.cells.len()).filter(gone).filter_map(|at| state.man(at));
            let counts_kings = self.maximal == Maximal::PiecesThenKings;
            (turn.after.lost.len(), counts_kings.then(|| kings.filter(|&it| is_king(it)).count()))
        };
        if self.maximal != Maximal::Off {
            let best = turns.iter().map(score).max();
            turns.retain(|turn| Some(score(turn)) == best);
        }
        Ok((room > 0).then_some(turns))
    }

    fn follow(
        &self,
        state: &State,
        moves: &[Move],
        depth: usize,
        room: &mut usize,
        met: &mut Vec<(State, Sequel)>,
        turns: &mut Vec<Turn>,
    ) -> Result<()> {
        for mv in moves {
            if *room == 0 {
                break;
            } else if depth == MAX_CHAIN {
                return Err(unsupported(mv.block.span, "a turn can go on without end"));
            }
            *room -= 1;
            let after = self.after(state, mv);
            // A chain that captures nothing may go round in circles, until its player stops it.
            if self.may_stop && mv.sequel != Sequel::None && after.lost.is_empty() {
                let latest = |it: &State| (it.last_from, it.last_to);
                if met.iter().any(|it| {
                    latest(&it.0) == latest(&after) && it.1 == mv.sequel && it.0.repeats(&after)
                }) {
                    continue;
                }
                met.push((after.clone(), mv.sequel));
            }
            let sequels = self.sequels(&after, mv)?;
            self.follow(&after, &sequels, depth + 1, room, met, turns)?;
            if sequels.is_empty() || self.may_stop {
                turns.push(Turn { span: mv.block.span, after: self.handed_over(after) });
            }
        }
        Ok(())
    }
}
