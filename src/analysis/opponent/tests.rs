//! The search against a plain twin, and its conduct in odd games. Budgets are in nodes, not time.

use std::cell::Cell;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use rand::SeedableRng;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64Mcg;

use super::{Limits, Opponent, Score};
use crate::analysis::balance::referee::{self, Played};
use crate::machine::{Machine, Position};
use crate::rules::{Choices, Rulebook, Side, library};

fn compile(book: &Rulebook, variants: &[&str]) -> Machine {
    let variants = variants.iter().map(|&name| name.to_owned()).collect();
    let checked = book.check(&Choices { variants, settings: Vec::new() });
    let rules = checked.rules.unwrap_or_else(|| panic!("{}", checked.report.render(80, false)));
    Machine::compile(rules).unwrap()
}

fn shipped(name: &str) -> Machine {
    compile(&Rulebook::open(name), &[])
}

fn written(text: &str) -> Machine {
    compile(&Rulebook::from_text("test.hunt", text, None), &[])
}

fn nodes(nodes: u64) -> Limits {
    Limits { nodes, ..Limits::NONE }
}

/// One game, in which a player without limits moves at random. `visit` sees each position.
fn game(
    machine: &Machine,
    limits: [Option<Limits>; 2],
    seed: u64,
    turns: u32,
    visit: &mut dyn FnMut(&Position),
) -> Played {
    let mut players = [0, 1].map(|seat| Opponent::new(machine, 2 * seed + seat));
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    referee::play(machine, &machine.start(), turns, &mut |position, moves, _| {
        visit(position);
        let seat = position.side().index();
        let Some(limits) = &limits[seat] else { return *moves.choose(&mut random).unwrap() };
        let thought = players[seat].choose(machine, position, limits).unwrap();
        assert_eq!(thought.line[0], thought.mv);
        thought.line.iter().fold(position.clone(), |position, mv| {
            assert!(machine.moves(&position).unwrap().contains(mv));
            machine.after(&position, *mv)
        });
        thought.mv
    })
}

fn winner(machine: &Machine, limits: [Option<Limits>; 2], seed: u64) -> Option<Side> {
    game(machine, limits, seed, 400, &mut |_| {}).outcome?.winner
}

/// Plain minimax: whether `side` can force a win within `moves`.
fn forces(machine: &Machine, position: &Position, side: Side, moves: u32) -> bool {
    match machine.moves(position) {
        Err(outcome) => outcome.winner == Some(side),
        Ok(_) if moves == 0 => false,
        Ok(legal) => {
            let wins = |&mv: &_| forces(machine, &machine.after(position, mv), side, moves - 1);
            if position.side() == side { legal.iter().any(wins) } else { legal.iter().all(wins) }
        }
    }
}

#[test]
fn proven_scores_agree_with_plain_minimax() {
    let chains = r#"(game (extends "len-choa") (option meal 2)
        (piece tiger (moves (step) (chain (jump (over leopard) (capture over))))))"#;
    let no_repeats = r#"(game (extends "jeu-militaire") (forbid Army (repeated 2)))"#;
    for machine in [shipped("len-choa"), written(chains), written(no_repeats)] {
        let mut proofs = 0;
        for seed in 0..12 {
            game(&machine, [None; 2], seed, 24, &mut |position| {
                let side = position.side();
                let thought =
                    Opponent::new(&machine, seed).choose(&machine, position, &nodes(4_000));
                match thought.unwrap().score {
                    Score::Win(moves @ ..=5) => assert!(forces(&machine, position, side, moves)),
                    Score::Loss(moves @ ..=5) => {
                        assert!(forces(&machine, position, side.other(), moves))
                    }
                    _ => {
                        return assert!(
                            Side::BOTH.iter().all(|&side| !forces(&machine, position, side, 3))
                        );
                    }
                }
                proofs += 1;
            });
        }
        assert!(proofs >= 10, "only {proofs} positions were decided");
    }
}

#[test]
fn it_plays_legal_lines_in_every_shipped_game() {
    for name in library::names() {
        let played = game(&shipped(name), [Some(nodes(300)), None], 1, 16, &mut |_| {});
        assert!(played.turns > 0, "{name}");
    }
}

#[test]
fn it_beats_random_play_from_either_side() {
    for name in ["bagh-chal", "len-choa", "sixteen-rebels", "wolf-and-sheep", "three-musketeers"] {
        let (machine, limits) = (shipped(name), Some(nodes(6_000)));
        assert_eq!(winner(&machine, [limits, None], 1), Some(Side::First), "{name}");
        assert_eq!(winner(&machine, [None, limits], 1), Some(Side::Second), "{name}");
    }
}

#[test]
fn it_wins_the_forced_wins_against_itself() {
    let limits = [Some(nodes(100_000)); 2];
    assert_eq!(winner(&shipped("len-choa"), limits, 0), Some(Side::First));
    assert_eq!(winner(&shipped("jeu-militaire"), limits, 0), Some(Side::Second));
}

#[test]
fn a_seed_replays_its_game_and_another_does_not() {
    let machine = shipped("bagh-chal");
    let positions = |seed| {
        let mut positions = Vec::new();
        let limits = [1, 3].map(|level| Some(Limits::level(level)));
        game(&machine, limits, seed, 30, &mut |position| positions.push(position.clone()));
        positions
    };
    assert_eq!(positions(1), positions(1));
    assert_ne!(positions(1), positions(2));
}

#[test]
fn it_walks_to_a_goal_beyond_its_horizon() {
    let machine = written(
        "(game (board (alquerque 7 7)) (players Hare Snail)
           (piece hare (owner Hare) (start a1) (moves (step)))
           (piece snail (owner Snail) (start g1) (moves (step (to g1 g2))))
           (win Hare (at hare g7)))",
    );
    let played =
        game(&machine, [Some(Limits { depth: 1, ..Limits::NONE }), None], 0, 99, &mut |_| {});
    assert_eq!((played.turns, played.outcome.unwrap().winner), (11, Some(Side::First)));
}

#[test]
fn it_gives_pieces_away_when_that_wins() {
    let machine = written(
        r#"(game (extends "bagh-chal") (win Goats (>= (captured goat) 5)) (drop (win Tigers)))"#,
    );
    assert_eq!(winner(&machine, [Some(nodes(500)), None], 0), Some(Side::First));
}

#[test]
fn turns_that_need_never_end_are_ended_and_those_that_cannot_are_survived() {
    let with_turn = |turn| {
        written(&format!(
            "(game (board (alquerque 5 5)) (players Cat Mouse)
               (piece cat (owner Cat) (start a1) (moves (step)))
               (piece mouse (owner Mouse) (start e5) (moves (step)))
               (turn Cat {turn}))"
        ))
    };
    let limits = [Some(nodes(300)); 2];
    assert_eq!(game(&with_turn("(chain (step cat))"), limits, 0, 6, &mut |_| {}).turns, 6);
    let endless = game(&with_turn("(while yes (step cat))"), limits, 0, 1, &mut |_| {});
    assert_eq!(endless, Played { outcome: None, turns: 0 });
}

#[test]
fn a_search_that_is_stopped_at_once_still_moves() {
    let machine = shipped("rimau-rimau");
    let (start, stop) = (machine.start(), AtomicBool::new(true));
    let thought =
        Opponent::new(&machine, 0).think(&machine, &start, &Limits::NONE, &stop, &mut |_| {});
    let thought = thought.unwrap();
    assert!(thought.nodes < 1_000);
    assert!(machine.moves(&start).unwrap().contains(&thought.mv));
}

#[test]
fn it_stops_at_the_first_look_at_the_clock_past_its_time() {
    thread_local!(static TICKS: Cell<u64> = const { Cell::new(0) });
    let machine = shipped("bagh-chal");
    let mut opponent = Opponent::new(&machine, 0);
    opponent.clock = || Duration::from_millis(TICKS.replace(TICKS.get() + 1));
    let limits = Limits::time(Duration::from_millis(20));
    let thought = opponent.choose(&machine, &machine.start(), &limits).unwrap();
    assert_eq!(TICKS.get(), 21);
    assert!(thought.depth >= 2 && thought.nodes < 20_000, "{thought:?}");
}
