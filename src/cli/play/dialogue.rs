//! `hunt play --format json`: one line of state in answer to each line of input.

use std::io::{self, BufRead};

use serde_json::{Map, Value, json};

use super::command::Command;
use super::session::Session;
use crate::board::Point;
use crate::cli::Result;
use crate::cli::output::say;
use crate::game::{Error, Match};
use crate::machine::Position;

/// The computer takes its turns unasked only if it is `seated`, whatever a resumed game says.
pub(super) fn run(session: &mut Session, seated: bool) -> Result {
    say!("{}", settle(session, seated)?)?;
    for line in io::stdin().lock().split(b'\n') {
        let line = line?;
        let (text, ..) = encoding_rs::UTF_8.decode(&line);
        let obeyed = match Command::read(&text, session.play()) {
            Some((Command::Quit, _)) => break,
            Some((Command::Undo, _)) if seated => session.undo().map(drop),
            Some((Command::Undo, _)) => session.take_back(1).map(drop),
            Some((Command::New, _)) => session.restart().map(drop),
            Some((Command::Go, _)) => session.go().map(|()| session.unpause()),
            _ => session.play().read(text.trim()).map(|moves| session.push(moves)),
        };
        let answer = obeyed.and_then(|()| settle(session, seated));
        say!("{}", answer.unwrap_or_else(|error| json!({ "error": error.to_string() })))?;
    }
    Ok(())
}

/// Lets the computer take its turns, and gives the state after them.
fn settle(session: &mut Session, seated: bool) -> std::result::Result<Value, Error> {
    let known = session.play().played().len();
    while seated && session.computer_is_due() {
        session.go()?;
    }
    let mut state = state(session.play());
    if seated {
        let replies = session.play().played()[known..].iter();
        state["replies"] = replies.map(|one| one.word.as_str()).collect();
    }
    if let Some(path) = session.path() {
        let error = session.unsaved().map(Error::to_string);
        state["save"] = json!({ "file": path.to_string_lossy(), "error": error });
    }
    Ok(state)
}

pub(in crate::cli) fn state(play: &Match) -> Value {
    let (rules, now) = (play.game().rules(), play.now());
    let piles = |position: &Position, wanted: &dyn Fn(Point) -> bool| -> Map<_, _> {
        let pile = |point: Point| match position.pieces[point.index()] {
            Some((piece, height)) => vec![rules[piece].name.as_str(); height.into()],
            None => Vec::new(),
        };
        let points = rules.board.points().filter(|&point| wanted(point));
        points.map(|point| (rules.board.name(point).to_owned(), pile(point).into())).collect()
    };
    let moves = play.legal().into_iter().map(|one| {
        let changed = |point: Point| one.after.pieces[point.index()] != now.pieces[point.index()];
        json!({ "move": one.word, "changes": piles(&one.after, &changed), "ends_turn": one.ends_turn() })
    });
    json!({
        "position": play.position(),
        "turn": play.turn(),
        "last": play.played().last().map(|last| &last.word),
        "board": piles(now, &|point| now.pieces[point.index()].is_some()),
        "moves": moves.collect::<Vec<_>>(),
        "result": play.outcome().map(|end| json!({ "winner": end.winner(), "reason": end.reason() })),
    })
}
