//! Moves and positions as people type them, and what they are told when they are wrong.

use std::fmt::Write;

use hunt::{Game, Match, Setup};

fn after(game: &str, moves: &str) -> Match {
    let mut play = Game::open(game).unwrap().start();
    moves.split_whitespace().for_each(|one| play.play(one).unwrap());
    play
}

fn from(game: &str, position: &str) -> Match {
    Game::open(game).unwrap().start_from(position).unwrap()
}

fn read(mut play: Match, text: &str) -> String {
    let known = play.history().len();
    play.play(text).unwrap();
    play.history()[known..].iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_move_may_be_typed_in_either_case_with_any_separator() {
    for text in
        ["a1xc1", "A1XC1", "a1-c1", "a1c1", " a1  c1 ", "a1,c1", "a1 to c1", "a1–c1", "a1→c1"]
    {
        assert_eq!(read(after("bagh-chal", "b1"), text), "a1xc1", "{text}");
    }
}

#[test]
fn a_whole_turn_may_be_typed_at_once() {
    let game = "(game (extends \"bagh-chal\")
        (piece tiger (moves (step) (chain (jump (over goat) (capture over))))))";
    let game = Game::from_source(game, &Setup::new()).unwrap();
    let play = game.start_from("Tigers placement goat=a2,b3,d3+17 tiger=a1,e1,a5,e5").unwrap();
    assert_eq!(read(play.clone(), "a1xa3xc3xe3"), "a1xa3 a3xc3 c3xe3");
    assert_eq!(read(play.clone(), "a1xa3 a3xc3 done"), "a1xa3 a3xc3 done");
    assert_eq!(read(play, "a1a3"), "a1xa3");
}

#[test]
fn moves_that_would_share_a_word_are_told_apart() {
    let game = "(game (extends \"bagh-chal\")
        (piece ram (owner Goats) (reserve 1))
        (phase placement (turn Goats (place goat ram (to c3)))))";
    let mut play = Game::from_source(game, &Setup::new()).unwrap().start();
    let words: Vec<_> = play.moves().iter().map(ToString::to_string).collect();
    assert_eq!(words, ["c3/goat", "c3/ram"]);
    assert_eq!(play.play("c3").unwrap_err().to_string(), "that could mean c3/goat or c3/ram");
    assert_eq!(read(play, "C3 Ram"), "c3/ram");
}

#[test]
fn a_refused_move_names_the_rule_in_its_way() {
    let shuttling = "Goats movement tiger=a5,b5,d5,e5 shuttled:Goats=c1-b1*6 \
        goat=a1,b1,d1,e1,a2,b2,c2,d2,e2,a3,b3,c3,d3,e3,a4,b4";
    let trapped = "Tiger placement leopard=b2,c3,d1,g1+2 tiger=a1";
    let cases: [(Match, &[&str]); 8] = [
        (after("bagh-chal", ""), &["a1", "f9", "hello", "", "pass", "done", "a1-a2", "b1 b2"]),
        (after("bagh-chal", "b1"), &["c3", "a1", "c3-c4", "b1-b2", "a1-b1", "a1-a3", "a1-a2-a3"]),
        (from("bagh-chal", shuttling), &["b1-c1"]),
        (from("len-choa", trapped), &["a1-b2"]),
        (after("alquerque", "c2-c3 c4xc2"), &["d3-c3", "b2-b3"]),
        (after("wolf-and-sheep", ""), &["a1-b2"]),
        (after("rimau-rimau", ""), &["c3-c2", "xa1"]),
        (after("brandub", ""), &["d1-a1", "d2-d5"]),
    ];
    let mut text = String::new();
    for (mut play, attempts) in cases {
        writeln!(text, "{}: {}", play.game().title(), play.position()).unwrap();
        for attempt in attempts {
            writeln!(text, "  {attempt:<9} {}", play.play(attempt).unwrap_err()).unwrap();
        }
    }
    insta::assert_snapshot!(text);
}

#[test]
fn a_position_may_be_typed_loosely() {
    let clean = "Tigers placement goat=b1+19 tiger=a1,e1,a5,e5";
    for text in [
        " tiger=E5,A5, e1 ,a1\tgoat=B1+19\r\nplacement\u{a0}Tigers ",
        "tigers Placement Goat=b1+19 TIGER=a1,e1,a5,e5",
        "Tigers placement goat = b1 + 19 tiger = a1, e1, a5, e5",
    ] {
        assert_eq!(from("bagh-chal", text).position(), clean);
    }
}

#[test]
fn a_refused_position_names_the_cause() {
    let game = Game::open("bagh-chal").unwrap();
    let mut text = String::new();
    for position in [
        "",
        "Tigers goat=+20 tiger=a1,e1,a5,e5",
        "Tigres placement",
        "Tigers Goats placement",
        "Tigers placement gaot=b1",
        "Tigers placement goat=f9",
        "Tigers placement goat=a1 tiger=a1",
        "Tigers placement goat=a1 goat=a2",
        "Tigers placement goat=a1*2",
        "Tigers placement goat=a1+21",
        "Tigers placement goat=a1+20",
        "Tigers placement goat=a1+99999999999",
        "Tigers placement turn:step=3",
        "Tigers placement colour:goat=red",
    ] {
        writeln!(text, "{position}\n  {}", game.start_from(position).unwrap_err()).unwrap();
    }
    insta::assert_snapshot!(text);
}

/// Each row is a game, a stored position, and its legal moves.
#[test]
fn frozen_positions_keep_their_meaning() {
    let game = include_str!("frozen/positions.hunt");
    let game = Game::from_source(game, &Setup::new()).unwrap();
    let rows = include_str!("frozen/positions.txt").lines().filter(|row| !row.starts_with('#'));
    for (position, moves) in rows.map(|row| row.split_once(" => ").unwrap()) {
        let play = game.start_from(position).unwrap();
        let words: Vec<_> = play.moves().iter().map(ToString::to_string).collect();
        assert_eq!((play.position().as_str(), words.join(" ").as_str()), (position, moves));
    }
}
