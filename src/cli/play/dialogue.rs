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

/// The computer moves only for `go`, whoever is seated.
pub(super) fn run(session: &mut Session) -> Result {
    say!("{}", report(session))?;
    for line in io::stdin().lock().split(b'\n') {
        let line = line?;
        let (text, ..) = encoding_rs::UTF_8.decode(&line);
        let obeyed = match Command::read(&text, session.play()) {
            Some((Command::Quit, _)) => break,
            Some((Command::Undo, _)) => session.take_back(1).map(drop),
            Some((Command::New, _)) => session.restart().map(drop),
            Some((Command::Go, _)) => session.go(),
            _ => session.play().read(text.trim()).map(|moves| session.push(moves)),
        };
        match obeyed {
            Ok(()) => say!("{}", report(session))?,
            Err(error) => say!("{}", json!({ "error": error.to_string() }))?,
        }
    }
    Ok(())
}

/// The state, and how the game is being saved, if it is.
fn report(session: &Session) -> Value {
    let mut state = state(session.play());
    if let Some(path) = session.path() {
        let error = session.unsaved().map(Error::to_string);
        state["save"] = json!({ "file": path.to_string_lossy(), "error": error });
    }
    state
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
