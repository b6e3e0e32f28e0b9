//! Says checked rules in English, so that an author sees what a file really means.
//!
//! Every form has a plain wording that is right wherever it stands. The common idioms (a jump that
//! captures, a forced chain, huffing) are recognised first and said as a player would say them.

mod conditions;
mod effects;
mod moves;
mod outline;
mod places;
mod points;
mod sheet;
mod turns;
mod words;

pub(crate) use outline::paragraph;
pub(crate) use sheet::rules;
pub(crate) use words::{article, capitalise, count, list, plural, singular};

use crate::rules::{Condition, Effect, MoveRule, Pattern, PieceId, Rules, Side};

/// A clause, such as "5 goats have been captured".
pub(crate) fn condition(rules: &Rules, condition: &Condition) -> String {
    Writer::new(rules).clause(condition, true)
}

/// A verb phrase to follow "a tiger may", such as "step to an empty neighbouring point". That of a
/// placement, a removal or a pass follows "the Goats may": "place a goat on an empty point".
pub(crate) fn move_rule(rules: &Rules, rule: &MoveRule) -> String {
    Writer::new(rules).action(rule, moves::Voice::Piece)
}

/// A verb phrase to follow "the Goats may", such as "jump a tiger over a goat".
pub(crate) fn player_move(rules: &Rules, rule: &MoveRule) -> String {
    Writer::new(rules).action(rule, moves::Voice::Player)
}

/// "the Tigers win", or "the game is drawn".
pub(crate) fn result(rules: &Rules, winner: Option<Side>) -> String {
    winner.map_or("the game is drawn".to_owned(), |side| player_does(rules, side, "win"))
}

/// "the Tigers cannot move".
pub(crate) fn blocked(rules: &Rules, side: Side) -> String {
    format!("{} cannot move", player(rules, side))
}

/// A player within a sentence: "the Tigers", "the Monk", "White".
pub(crate) fn player(rules: &Rules, side: Side) -> String {
    let name = &rules[side].name;
    let is_a_piece = rules.pieces.iter().any(|piece| piece.name.eq_ignore_ascii_case(name));
    let common = (is_a_piece && !words::is_colour(name)) || is_plural(rules, side);
    if common && name.is_ascii() { format!("the {name}") } else { name.clone() }
}

/// A verb, given as it follows "they", in agreement with a player: "win" or "wins".
pub(crate) fn verb(rules: &Rules, side: Side, verb: &str) -> String {
    words::agree(verb, is_plural(rules, side))
}

/// A player and a verb that agree: "the Goats win", "the Monk wins".
pub(crate) fn player_does(rules: &Rules, side: Side, action: &str) -> String {
    format!("{} {}", player(rules, side), verb(rules, side, action))
}

fn is_plural(rules: &Rules, side: Side) -> bool {
    let name = rules[side].name.to_lowercase();
    match rules.piece_ids().find(|&id| rules[id].name.to_lowercase() == name) {
        Some(id) => plural(&name) == name && name.is_ascii() && total(rules, id) > 1,
        None => words::looks_plural(&name),
    }
}

/// How many pieces of a kind there are at the start, on the board and in reserve.
pub(crate) fn total(rules: &Rules, piece: PieceId) -> usize {
    let on_board: usize = rules[piece].start.iter().map(|&(_, height)| usize::from(height)).sum();
    on_board + usize::from(rules[piece].reserve)
}

/// How many pieces a player has at the start.
pub(crate) fn strength(rules: &Rules, side: Side) -> usize {
    rules.piece_ids().filter(|&id| rules[id].owner == Some(side)).map(|id| total(rules, id)).sum()
}

/// The rules, with what their wording depends on.
struct Writer<'a> {
    rules: &'a Rules,
    /// For each kind, whether there is never more than one: "the tiger", not "a tiger".
    unique: Vec<bool>,
}

impl<'a> Writer<'a> {
    fn new(rules: &'a Rules) -> Self {
        let mut unique: Vec<_> = rules.piece_ids().map(|id| total(rules, id) == 1).collect();
        let turns = rules.phases.iter().flat_map(|phase| &phase.turns);
        let mut effects: Vec<_> = turns.flat_map(moves_of).flat_map(|rule| &rule.effects).collect();
        while let Some(effect) = effects.pop() {
            match effect {
                Effect::Put(piece, _) | Effect::Become(piece) | Effect::SetReserve(piece, _) => {
                    unique[piece.index()] = false;
                }
                Effect::If(_, yes, no) => effects.extend(yes.iter().chain(no)),
                _ => {}
            }
        }
        Self { rules, unique }
    }

    fn pieces_of(&self, side: Side) -> Vec<PieceId> {
        self.rules.piece_ids().filter(|&id| self.rules[id].owner == Some(side)).collect()
    }

    /// "point", or "square" on a board of cells.
    fn point_word(&self) -> &'static str {
        if self.rules.board.cells { "square" } else { "point" }
    }
}

/// Every move in a pattern.
fn moves_of(pattern: &Pattern) -> Vec<&MoveRule> {
    match pattern {
        Pattern::Move(rule) => vec![rule],
        Pattern::Or(parts) | Pattern::Prefer(parts) | Pattern::Then(parts) => {
            parts.iter().flat_map(moves_of).collect()
        }
        Pattern::If(_, yes, no) => [yes, no].into_iter().flat_map(|part| moves_of(part)).collect(),
        Pattern::Times(_, body)
        | Pattern::Optional(body)
        | Pattern::While(_, body)
        | Pattern::Chain { body, .. } => moves_of(body),
    }
}
