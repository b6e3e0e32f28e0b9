//! The search against a plain twin, and the network against its definition.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::network::{Architecture, Inference, LOGIT_ONE, Network};
use super::score::LOGIT;
use super::{Memory, Playout, RECENT_PLIES, Score, cursor, pick};
use crate::computer::Computer;
use crate::game::{Game, Setup};
use crate::host::Job;
use crate::machine::{Machine, Position};
use crate::rules::Side;

fn written(text: &str) -> Game {
    let game = Game::from_source(text, &Setup::new()).unwrap();
    game.skip_learning();
    game
}

/// The positions of a random game, but for a last one that ends it.
pub(super) fn random_game(machine: &Machine, seed: u64, plies: usize) -> Vec<Position> {
    let mut random = Pcg64Mcg::seed_from_u64(seed);
    let (mut positions, mut position) = (Vec::new(), machine.start());
    while let (Ok(moves), true) = (machine.moves(&position), positions.len() < plies) {
        let next = machine.after(&position, *pick(&moves, &mut random).unwrap());
        positions.push(std::mem::replace(&mut position, next));
    }
    positions
}

/// Plain minimax: whether `side` can force a win within `plies`.
fn forces(machine: &Machine, position: &Position, side: Side, plies: u32) -> bool {
    match machine.moves(position) {
        Err(outcome) => outcome.winner == Some(side),
        Ok(_) if plies == 0 => false,
        Ok(legal) => {
            let wins = |&mv: &_| forces(machine, &machine.after(position, mv), side, plies - 1);
            if position.side() == side { legal.iter().any(wins) } else { legal.iter().all(wins) }
        }
    }
}

/// Holds every proof of up to `longest` plies to minimax, and counts those of the search that found fewer.
fn check_proofs(game: &Game, games: u64, plies: usize, longest: u32) -> u32 {
    let (machine, mut proofs) = (game.machine(), [0; 2]);
    // Each search has the tables that other positions and paths have left it. The second goes by a
    // clock that ticks when it is read, and so keeps them all.
    let searches =
        [Computer::unlimited().nodes(4_000), Computer::thinking_for(Duration::from_millis(10))];
    let (memories, ticks) = (<[Memory; 2]>::default(), AtomicU64::new(0));
    let job = Job::new().clock(move || Duration::from_millis(ticks.fetch_add(1, Relaxed)));
    for (seed, search) in (0..games).flat_map(|seed| [(seed, 0), (seed, 1)]) {
        let computer = searches[search].clone().seed(seed);
        for position in random_game(machine, seed, plies) {
            let playout = Playout::new(machine, position.clone());
            let choice = computer.search_playout(game, &playout, &memories[search], &job).unwrap();
            let (winner, plies) = match choice.score() {
                Score::Win(Some(plies)) => (position.side(), plies),
                Score::Loss(Some(plies)) => (position.side().other(), plies),
                _ => {
                    assert!(Side::BOTH.iter().all(|&side| !forces(machine, &position, side, 3)));
                    continue;
                }
            };
            if plies <= longest {
                assert!(
                    forces(machine, &position, winner, plies),
                    "{}",
                    machine.write_position(&position)
                );
                proofs[search] += 1;
            }
        }
    }
    proofs[0].min(proofs[1])
}

#[test]
fn proven_scores_agree_with_plain_minimax() {
    let plain = r#"(game (extends "len-choa"))"#;
    let chains = r#"(game (extends "len-choa") (option meal 2)
        (piece tiger (moves (step) (chain (jump (over leopard) (capture over))))))"#;
    let no_repeats = r#"(game (extends "jeu-militaire") (forbid Army (repeated 2)))"#;
    for rules in [plain, chains, no_repeats] {
        let proofs = check_proofs(&written(rules), 12, 24, 5);
        assert!(proofs >= 10, "only {proofs} positions were decided");
    }
}

/// So few positions that nearly every line repeats one, and the same position is won on one path
/// and lost on another.
#[test]
fn no_false_win_is_announced_under_a_repetition_rule() {
    for rule in ["(forbid A (repeated 2)) (forbid B (repeated 2))", "(forbid A (shuttled 1))"] {
        let game = written(&format!(
            "(game (board (grid 3 2)) (players A B) {rule}
               (piece ant (owner A) (start a1) (moves (step)))
               (piece bee (owner B) (start c2 c1) (moves (step))))"
        ));
        let proofs = check_proofs(&game, 12, 16, 13);
        assert!(proofs >= 10, "only {proofs} positions were decided");
    }
}

#[test]
fn a_search_by_the_clock_builds_on_the_one_before_in_the_same_game() {
    let [game, twin] = [(); 2].map(|()| written(r#"(game (extends "len-choa"))"#));
    // Each search ends with its proof, and so does not depend on the clock.
    let nodes = |computer: &Computer, game: &Game| {
        let choice = computer.search(&game.start(), &Job::new()).unwrap();
        assert!(matches!(choice.score(), Score::Win(Some(13..))));
        choice.nodes()
    };
    let timed = Computer::thinking_for(Duration::MAX);
    let first = nodes(&timed, &game);
    assert!(nodes(&timed.clone(), &game) < first / 4);
    assert_eq!(nodes(&timed.afresh(), &game), first);
    assert_eq!(nodes(&timed, &twin), first);

    let counted = timed.nodes(1 << 40);
    assert_eq!(nodes(&counted, &twin), nodes(&counted.afresh(), &twin));
}

#[test]
fn the_evaluations_that_a_playout_keeps_change_no_move() {
    for name in ["bagh-chal", "brandub"] {
        let (game, job) = (Game::open(name).unwrap(), Job::new());
        let computer = Computer::level(3);
        let mut playout = Playout::new(game.machine(), game.machine().start()).cut_at(60);
        playout.run(|playout, _| {
            let fresh = computer.search_playout(&game, playout, &Memory::default(), &job)?;
            let kept = playout.search(&game, &computer, &job)?;
            assert_eq!((kept.raw_line(), kept.score()), (fresh.raw_line(), fresh.score()));
            Some(kept.raw_line()[0])
        });
        assert!(playout.turns > 10);
    }
}

#[test]
fn a_playout_remembers_as_much_of_its_past_as_a_match() {
    let game = written(
        "(game (board (grid 4 3)) (players A B)
           (piece cat (owner A) (start a1) (moves (step)))
           (piece dog (owner B) (start d3) (moves (step))))",
    );
    let (computer, job, mut play) = (Computer::level(2), Job::new(), game.start());
    let mut playout = Playout::new(game.machine(), game.machine().start()).cut_at(400);
    playout.run(|playout, _| {
        let choice = playout.search(&game, &computer, &job)?;
        assert_eq!(choice.raw_line(), computer.search(&play, &job)?.raw_line());
        play.try_play(&choice.mv()).unwrap();
        Some(choice.raw_line()[0])
    });
    assert!(play.move_count() > RECENT_PLIES + 100);
}

#[test]
fn a_network_that_leans_on_the_heuristic_adds_that_share_of_its_value() {
    let game = Game::open("bagh-chal").unwrap();
    let machine = game.machine();
    let network =
        Network::random(Architecture::of(machine).into(), &mut Pcg64Mcg::seed_from_u64(0));
    let position = random_game(machine, 0, 40).pop().unwrap();
    let mut cursor = cursor::at(machine, game.knowledge().heuristic(machine), &position);
    let mut values = |network: &Network| {
        let mut inference = Inference::new(network);
        let heuristic = inference.read(&mut *cursor).unwrap().value;
        (heuristic, inference.logit(position.side()) / (LOGIT_ONE / LOGIT))
    };
    let ((heuristic, plain), (_, leaning)) =
        (values(&network), values(&network.leaning_on_heuristic(1, 2)));
    assert!(heuristic.abs() > 50);
    assert!((leaning - plain).abs_diff(heuristic / 2) <= heuristic.unsigned_abs() / 20);
}
