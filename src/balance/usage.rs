//! The pieces, points and rules that play has used, and those that it never has.

use serde::{Deserialize, Serialize};

use crate::english;
use crate::game::Game;
use crate::machine::{Cause, GameResult, Machine, Move, Objection, Position};
use crate::text::one_line;

/// Each list is indexed as the rules, or for `actions` the automaton, index theirs.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Usage {
    points: Vec<bool>,
    pieces: Vec<bool>,
    actions: Vec<bool>,
    forbids: Vec<bool>,
    endings: Vec<bool>,
}

/// What never mattered, in words.
#[derive(Clone, Debug, Default, Serialize)]
pub(super) struct Unused {
    /// A player's kinds of piece that were never placed, moved or captured.
    pub(super) pieces: Vec<String>,
    /// No piece ever stood on these.
    pub(super) points: Vec<String>,
    pub(super) moves: Vec<String>,
    /// The conditions of forbids that never barred a move.
    pub(super) forbids: Vec<String>,
    pub(super) endings: Vec<String>,
}

impl Usage {
    pub(super) fn new(game: &Game) -> Self {
        let rules = game.rules();
        Self {
            points: vec![false; rules.board.size()],
            pieces: vec![false; rules.pieces.len()],
            actions: vec![false; game.machine().automaton.moves.len()],
            forbids: vec![false; rules.forbids.len()],
            endings: vec![false; rules.endings.len()],
        }
    }

    pub(super) fn add(&mut self, other: &Self) {
        for (ours, theirs) in [
            (&mut self.points, &other.points),
            (&mut self.pieces, &other.pieces),
            (&mut self.actions, &other.actions),
            (&mut self.forbids, &other.forbids),
            (&mut self.endings, &other.endings),
        ] {
            ours.iter_mut().zip(theirs).for_each(|(ours, theirs)| *ours |= theirs);
        }
    }

    pub(super) fn note_position(
        &mut self,
        machine: &Machine,
        position: &Position,
        result: Option<GameResult>,
    ) {
        for (is_used, pile) in self.points.iter_mut().zip(&position.pieces) {
            *is_used |= pile.is_some();
        }
        if let Some(GameResult { cause: Cause::Ending(index), .. }) = result {
            self.endings[index as usize] = true;
        }
        if self.forbids.contains(&false) && machine.may_forbid(position) {
            for (_, objection) in machine.objections(position) {
                if let Objection::Forbidden(index) = objection {
                    self.forbids[index] = true;
                }
            }
        }
    }

    pub(super) fn note_move(&mut self, machine: &Machine, before: &Position, mv: Move) {
        let (act, after) = (machine.act(before, mv), machine.after(before, mv));
        if let Some(action) = act.rule {
            self.actions[action] = true;
        }
        let captured = machine.captures(before, &act, &after).into_iter().map(|(_, piece)| piece);
        for piece in captured.chain(machine.piece_of(before, &act)) {
            self.pieces[piece.index()] = true;
        }
    }

    pub(super) fn unused(&self, game: &Game) -> Unused {
        let (rules, actions) = (game.rules(), &game.machine().automaton.moves);
        let condition = |reason: &Option<String>, condition| {
            one_line(&reason.clone().unwrap_or_else(|| english::condition(rules, condition)))
        };
        let pieces = rules.piece_ids().filter(|&piece| {
            let is_in_play = rules[piece].owner.is_some() && english::total(rules, piece) > 0;
            is_in_play && !self.pieces[piece.index()]
        });
        let points = rules.board.points().filter(|&point| !self.points[point.index()]);
        let moves = actions.iter().map(|rule| one_line(&english::player_move(rules, rule)));
        let forbids = rules.forbids.iter().map(|it| condition(&it.reason, &it.condition));
        let endings = rules.endings.iter().map(|it| condition(&it.reason, &it.condition));
        Unused {
            pieces: pieces.map(|piece| one_line(&rules[piece].name)).collect(),
            points: points.map(|point| one_line(rules.board.name(point))).collect(),
            moves: never(moves.collect(), &self.actions),
            forbids: never(forbids.collect(), &self.forbids),
            endings: never(endings.collect(), &self.endings),
        }
    }
}

/// The rules that were never used. One that is written once may be compiled several times.
fn never(rules: Vec<String>, used: &[bool]) -> Vec<String> {
    let used = rules.iter().zip(used).filter(|(_, used)| **used);
    let mut told: std::collections::HashSet<_> = used.map(|(rule, _)| rule).collect();
    rules.iter().filter(|&rule| told.insert(rule)).cloned().collect()
}
