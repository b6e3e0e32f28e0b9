//! Plays the same seeded games by the ZRF and by its translation, and compares them.

use std::collections::BTreeMap;

use super::problem::{NOT_IMPORTED, Result, unsupported};
use super::survey::Survey;
use super::translate::Names;
use super::walk::{Arrival, Visit, Walk};
use super::zrf::{Man, Script, State};
use crate::board::Point;
use crate::diagnostic::{Diagnostic, Span};
use crate::host::Job;
use crate::machine::{Machine, Move, Place, Position};
use crate::rules::PieceId;
use crate::sort::Order;

/// What both sides can tell of a position: the board, the pieces of each kind placed so far, who is to
/// move and the memory. A point holds the index of its piece, `EMPTY` or `FOREIGN`.
type Picture = Vec<u8>;
/// The moves of each turn, in the order of the pictures that they lead to.
type Turns = Vec<(Picture, Vec<Move>)>;

const EMPTY: u8 = u8::MAX;
/// A piece that the translation lacks.
const FOREIGN: u8 = EMPTY - 1;

/// The interpreter's steps that go to a comparison may grow so many times, to wait for a rare case.
const MOST_OVERTIME: u64 = 6;

pub(super) struct Comparison<'a> {
    script: &'a Script,
    names: &'a Names,
    machine: &'a Machine,
    /// By point of the rule file.
    positions: Vec<usize>,
    /// By piece of the rule file.
    men: Vec<Man>,
    /// The position in which the two were found to differ.
    pub(super) witness: Option<State>,
}

fn lost(script: &Script) -> Diagnostic {
    unsupported(script.span, "its board or its pieces do not survive translation")
}

fn picture(
    board: impl ExactSizeIterator<Item = u8>,
    placed: impl ExactSizeIterator<Item = u8>,
    side: usize,
    memory: u8,
) -> Picture {
    let mut picture = Vec::with_capacity(board.len() + placed.len() + 2);
    picture.extend(board);
    picture.extend(placed);
    picture.extend([side as u8, memory]);
    picture
}

fn find(turns: &Turns, picture: &Picture) -> Option<usize> {
    turns.binary_search_by(|it| it.0.cmp(picture)).ok()
}

impl<'a> Comparison<'a> {
    pub(super) fn new(script: &'a Script, names: &'a Names, machine: &'a Machine) -> Result<Self> {
        let (rules, board) = (&machine.rules, &machine.rules.board);
        let position =
            |point| names.points.iter().find(|it| it.1 == board.name(point)).map(|it| *it.0);
        let man = |name: &String| names.men.iter().find(|it| it.1 == *name).map(|it| it.0);
        let positions = board.points().map(position).collect::<Option<_>>();
        let men = rules.pieces.iter().map(|piece| man(&piece.name)).collect::<Option<_>>();
        let (positions, men) = positions.zip(men).ok_or_else(|| lost(script))?;
        script.clear_tallies();
        Ok(Self { script, names, machine, positions, men, witness: None })
    }

    /// Fails at the first difference within `work` steps of the interpreter, and as many again at
    /// its landmarks.
    pub(super) fn run(&mut self, survey: &Survey, seed: u64, work: u64, job: &Job) -> Result<()> {
        self.follow(Walk::new(self.script, seed), survey, work, job)?;
        match self.script.landmarks.is_empty() {
            true => Ok(()),
            false => self.follow(Walk::at_landmarks(self.script, seed), survey, work, job),
        }
    }

    fn follow(&mut self, mut walk: Walk, survey: &Survey, work: u64, job: &Job) -> Result<()> {
        let (script, machine, start) = (self.script, self.machine, self.script.work());
        let (mut position, mut next) = (machine.start(), Turns::new());
        let (mut listed, mut unlisted) = (0, 0);
        let is_within = |times: u64| script.work() - start < times * work && !job.is_cancelled();
        while is_within(1) || is_within(MOST_OVERTIME) && script.rare_test().is_some() {
            let visit = walk.next(survey)?;
            let picture = self.picture_of(&visit.state);
            position = match visit.arrival {
                Arrival::Start if visit.result.is_some() => {
                    return Err(unsupported(script.span, "it is over before its first move"));
                }
                Arrival::Start => Some(machine.start()),
                Arrival::Turn => find(&next, &picture).map(|turn| {
                    next[turn].1.iter().fold(position, |now, &mv| machine.after(&now, mv))
                }),
                Arrival::Scattered => self.scattered(position, &visit.state),
            }
            .filter(|position| self.picture(position) == picture)
            .ok_or_else(|| lost(script))?;
            if visit.turns.is_none() {
                unlisted += 1;
                continue;
            }
            listed += 1;
            next =
                self.check(&visit, &position).inspect_err(|_| self.witness = Some(visit.state))?;
        }
        match script.rare_test() {
            _ if listed <= unlisted => {
                Err(unsupported(script.span, "its turns are too many to compare"))
            }
            Some(span) => {
                let message = "play meets one of its rules too seldom to compare it";
                Err(Diagnostic::new(NOT_IMPORTED, message).label(span, "this gave one answer only"))
            }
            None => Ok(()),
        }
    }

    fn picture_of(&self, state: &State) -> Picture {
        let placed = |&man: &Man| (self.script.start.reserve(man) - state.reserve(man)) as u8;
        let index = |man| self.men.iter().position(|&it| it == man).map_or(FOREIGN, |it| it as u8);
        let board = self.positions.iter().map(|&at| state.man(at).map_or(EMPTY, index));
        let (side, memory) = (self.script.side(state), self.names.memory.value(state, &[]));
        picture(board, self.men.iter().map(placed), side, memory)
    }

    fn picture(&self, position: &Position) -> Picture {
        let board = position.pieces.iter().map(|pile| pile.map_or(EMPTY, |it| it.0.0));
        let reserves = self.machine.rules.pieces.iter().zip(&position.reserves);
        let placed = reserves.map(|(piece, &left)| piece.reserve.wrapping_sub(left));
        let memory = position.counters.first().map_or(0, |&it| it as u8);
        picture(board, placed, position.side().index(), memory)
    }

    /// `position` with the pieces of `state`, and no past.
    fn scattered(&self, mut position: Position, state: &State) -> Option<Position> {
        let machine = self.machine;
        for (pile, &at) in position.pieces.iter_mut().zip(&self.positions) {
            let piece = self.men.iter().position(|&man| Some(man) == state.man(at));
            *pile = piece.map(|piece| (PieceId(piece as u8), 1));
        }
        for piece in machine.rules.piece_ids() {
            let is_counted = machine.core.features.conserved[piece.index()];
            position.captured[piece.index()] =
                machine.missing(&position, piece) * i32::from(is_counted);
        }
        position.marks = machine.rules.marks.iter().map(|mark| mark.start).collect();
        position.stage.place = Place::Start;
        machine.settled(position).ok()
    }

    /// Compares the result and the turns, and gives the translation's.
    fn check(&self, visit: &Visit, position: &Position) -> Result<Turns> {
        let (script, machine) = (self.script, self.machine);
        let result = machine.outcome(position).map(|it| it.winner.map(|side| side.index()));
        let mut ours = Turns::new();
        if visit.result.is_some() || result.is_some() {
            let span =
                visit.result.map(|it| it.1).or(visit.openings.first().map(|it| it.block.span));
            return match visit.result.map(|it| it.0) == result {
                true => Ok(ours),
                false => {
                    Err(self.differs(span.unwrap_or(script.span), "the result differs", position))
                }
            };
        }
        let budget = std::cell::Cell::new(1000);
        let goes_on = || budget.replace(budget.get() - 1) > 0;
        let endless = || self.differs(script.span, "the translation has far more turns", position);
        let mut note = |moves: &[Move], end: &_| ours.push((self.picture(end), moves.to_vec()));
        machine.whole_turns(position, &goes_on, &mut note).ok_or_else(endless)?;
        ours.order_by(|a, b| a.0.cmp(&b.0));
        ours.dedup_by(|a, b| a.0 == b.0);
        let (mut is_matched, mut theirs) = (vec![false; ours.len()], BTreeMap::new());
        for turn in visit.turns.as_deref().unwrap_or_default() {
            let picture = self.picture_of(&turn.after);
            match find(&ours, &picture) {
                Some(index) => is_matched[index] = true,
                None => _ = theirs.insert(picture, turn.span),
            }
        }
        if let Some((picture, span)) = theirs.pop_first() {
            let what =
                format!("only the ZRF has a turn that {}", self.change(position, &picture).0);
            return Err(self.differs(span, &what, position));
        } else if let Some(index) = is_matched.iter().position(|&it| !it) {
            let (change, man) = self.change(position, &ours[index].0);
            let span = man.map_or(script.span, |man| script.kinds[usize::from(man.kind)].span);
            return Err(self.differs(
                span,
                &format!("the ZRF has no turn that {change}"),
                position,
            ));
        }
        Ok(ours)
    }

    /// What a turn does, in words, and the piece that it moves.
    fn change(&self, position: &Position, after: &Picture) -> (String, Option<Man>) {
        let (before, side) = (self.picture(position), position.side().index());
        let changed = (0..self.positions.len()).filter(|&at| before[at] != after[at]);
        let name = |at| self.machine.rules.board.name(Point::new(at));
        let points = changed.clone().map(name).collect::<Vec<_>>().join(", ");
        let mut men = changed.filter_map(|at| self.men.get(usize::from(before[at])).copied());
        let man = men.find(|man| usize::from(man.owner) == side);
        (if points.is_empty() { "passes".to_owned() } else { format!("changes {points}") }, man)
    }

    fn differs(&self, span: Span, what: &str, position: &Position) -> Diagnostic {
        let position = self.machine.write_position(position);
        Diagnostic::new(NOT_IMPORTED, "no translation was found that plays as it does")
            .label(span, "the nearest translation differs here")
            .help(format!("{what} in the position `{position}`"))
    }
}
