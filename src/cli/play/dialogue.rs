//! `hunt play --format json`: one line of state in answer to each line of input.

use std::io::{self, BufRead};

use serde_json::{Map, Value, json};

use crate::board::Point;
use crate::cli::Result;
use crate::cli::output::say;
use crate::game::Match;
use crate::machine::Position;

pub(super) fn run(mut play: Match) -> Result {
    say!("{}", state(&play))?;
    for line in io::stdin().lock().split(b'\n') {
        let obeyed = match String::from_utf8_lossy(&line?).trim() {
            "quit" => break,
            "undo" => {
                play.undo().map(drop).ok_or_else(|| "there is no move to take back".to_owned())
            }
            "new" => {
                play = Match::new(play.game().clone(), play.start().clone());
                Ok(())
            }
            text => play.play(text).map_err(|error| error.to_string()),
        };
        say!("{}", obeyed.map_or_else(|error| json!({ "error": error }), |()| state(&play)))?;
    }
    Ok(())
}

fn state(play: &Match) -> Value {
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
