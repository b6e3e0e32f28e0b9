//! What is said about a game in progress, alike on the screen and in the line mode.

use std::path::Path;

use super::computer::Answer;
use crate::analysis::solve::ignores_repetition;
use crate::game::record::Turn;
use crate::game::{Game, Match};
use crate::machine::{LegalMove, Position};
use crate::render::english::{self, article, capitalise, count, list, singular};
use crate::render::{legend, one_line};
use crate::rules::{PieceId, Rules};

/// The title, with the variants and options that were chosen.
pub(super) fn title(game: &Game) -> String {
    let settings = game.choices().settings.iter().map(|(name, value)| format!("{name}={value}"));
    let choices: Vec<_> = game.choices().variants.iter().cloned().chain(settings).collect();
    one_line(&match choices.is_empty() {
        true => game.title().to_owned(),
        false => format!("{} ({})", game.title(), choices.join(", ")),
    })
}

/// A refusal as a sentence. One that begins with a point, such as `d4`, keeps its small letter.
pub(super) fn sentence(clause: impl ToString) -> String {
    let clause = clause.to_string() + ".";
    let begins_with_point =
        clause.split(' ').next().is_some_and(|it| it.contains(char::is_numeric));
    if begins_with_point { clause } else { capitalise(&clause) }
}

pub(super) fn moves(moves: &[LegalMove]) -> String {
    list(moves.iter().map(|one| &one.word), "and")
}

/// Broken into lines that fit a terminal.
pub(super) fn wrapped(text: &str) -> String {
    let mut page = String::new();
    english::paragraph(&mut page, 0, "", text);
    page.trim_end().to_owned()
}

pub(super) fn saved(path: &Path) -> String {
    format!("Saved in {}, and kept up to date.", path.display())
}

/// ", capturing 2 goats", or nothing.
pub(super) fn capturing(rules: &Rules, before: &Position, after: &Position) -> String {
    let taken = rules.piece_ids().filter_map(|piece| {
        let name = &rules[piece].name;
        match usize::try_from(after.captured[piece.index()] - before.captured[piece.index()]) {
            Ok(0) | Err(_) => None,
            Ok(1) => Some(article(&singular(name))),
            Ok(taken) => Some(count(taken, name)),
        }
    });
    let taken = list(taken, "and");
    if taken.is_empty() { taken } else { format!(", capturing {taken}") }
}

/// "The Tigers play a1xc1, capturing a goat." Only the last `most` moves of the turn are named.
pub(super) fn turn(rules: &Rules, turn: &Turn, most: usize) -> String {
    let skipped = turn.moves.len().saturating_sub(most);
    let named = turn.moves[skipped..].iter().map(|one| one.word.as_str());
    let named: Vec<_> = (skipped > 0).then_some("…").into_iter().chain(named).collect();
    let side = turn.before.side();
    let is_open = turn.moves.last().is_some_and(|last| !last.ends_turn());
    let deed = match named.join(", ").as_str() {
        words if is_open => format!("so far this turn: {words}"),
        "pass" => english::player_does(rules, side, "pass"),
        words => format!("{} {words}", english::player_does(rules, side, "play")),
    };
    capitalise(&format!("{deed}{}.", capturing(rules, turn.before, turn.after())))
}

/// "The Tigers win: 5 goats have been captured."
pub(super) fn result(play: &Match) -> Option<String> {
    let winner = play.game().machine().outcome(play.now())?.winner;
    let result = english::result(play.game().rules(), winner);
    let reason = one_line(play.outcome()?.reason());
    Some(capitalise(&format!("{result}: {}.", reason.trim_end_matches('.'))))
}

/// "place a goat", "move a tiger" or "end the turn".
pub(super) fn kind(play: &Match, one: &LegalMove) -> String {
    let rules = play.game().rules();
    let placed = play.game().machine().rule_of(&one.act).and_then(|rule| rule.piece);
    let standing = one.act.from.and_then(|from| play.now().pieces[from.index()]);
    let piece = standing.map(|(piece, _)| piece).or(placed);
    let piece = piece.map(|piece| article(&singular(&rules[piece].name))).unwrap_or_default();
    match (one.act.from, one.act.to) {
        (None, Some(_)) => format!("place {piece}"),
        (Some(_), None) => format!("remove {piece}"),
        (Some(_), Some(_)) => format!("move {piece}"),
        (None, None) if one.word == "done" => "end the turn".to_owned(),
        (None, None) => "pass".to_owned(),
    }
}

/// What the player to move may do: "move a tiger or end the turn".
pub(super) fn duty(play: &Match) -> String {
    let mut kinds = Vec::new();
    for kind in play.legal().iter().map(|one| kind(play, one)) {
        if !kinds.contains(&kind) {
            kinds.push(kind);
        }
    }
    list(kinds, "or")
}

pub(super) fn legal(play: &Match) -> String {
    let words: Vec<_> = play.legal().into_iter().map(|one| one.word).collect();
    result(play).unwrap_or_else(|| words.join(" "))
}

pub(super) fn hint(play: &Match, answer: &Answer) -> String {
    let rules = play.game().rules();
    let verdict = answer.value.map(|value| {
        let length = value.plies.map(|plies| format!(" in {}", count(plies as usize, "move")));
        let result = english::result(rules, value.winner);
        let proviso =
            if ignores_repetition(play.game().machine()) { " and free repetition" } else { "" };
        format!(" With perfect play{proviso}, {result}{}.", length.unwrap_or_default())
    });
    let captures = capturing(rules, play.now(), &answer.choice.after);
    format!("Hint: {}{captures}.{}", answer.choice.word, verdict.unwrap_or_default())
}

/// For each kind of piece, how many are on the board, in reserve and captured.
pub(super) fn stock(rules: &Rules, position: &Position) -> Vec<(PieceId, String)> {
    let mut stock = legend(rules, &position.pieces, &position.reserves);
    for (piece, text) in &mut stock {
        match position.captured[piece.index()] {
            0 => {}
            captured => *text += &format!("; {captured} captured"),
        }
    }
    stock
}

/// The phase, if the game has several, and its counters and marks, each with its name.
pub(super) fn state(rules: &Rules, position: &Position) -> Vec<(String, String)> {
    let phase = ("Phase".to_owned(), rules[position.stage.phase].name.clone());
    let counters = rules.counters.iter().zip(&position.counters);
    let counters = counters.map(|(counter, value)| (capitalise(&counter.name), value.to_string()));
    let marks = rules.marks.iter().zip(&position.marks).filter(|(_, points)| !points.is_empty());
    let marks = marks.map(|(mark, points)| {
        (capitalise(&mark.name), list(points.iter().map(|point| rules.board.name(point)), "and"))
    });
    (rules.phases.len() > 1).then_some(phase).into_iter().chain(counters).chain(marks).collect()
}
