//! The opponent's conduct, through the library. Budgets are in nodes, or on a clock of the test's own.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use hunt::computer::Score;
use hunt::{Computer, Game, Job, Match, Setup};

fn written(text: &str) -> Game {
    let game = Game::from_source(text, &Setup::new()).unwrap();
    game.skip_learning();
    game
}

fn shipped(name: &str) -> Game {
    written(&format!("(game (extends \"{name}\"))"))
}

fn nodes(nodes: u64) -> Option<Computer> {
    Some(Computer::level(5).nodes(nodes))
}

/// At most `plies` of a game between the player who starts and the other. `None` moves at random.
fn play(game: &Game, players: [Option<Computer>; 2], plies: usize) -> Match {
    let (mut play, mut random) = (game.start(), 1_usize);
    let starter = play.turn().to_owned();
    for _ in 0..plies {
        let moves = play.moves();
        if moves.is_empty() {
            break;
        }
        random = random * 48_271 % 0x7fff_ffff;
        let mv = match &players[usize::from(play.turn() != starter)] {
            Some(computer) => computer.choose(&play).unwrap(),
            None => moves[random % moves.len()].clone(),
        };
        play.play(mv.as_str()).unwrap();
    }
    play
}

fn winner(game: &Game, players: [Option<Computer>; 2]) -> Option<String> {
    play(game, players, 400).outcome()?.winner().map(String::from)
}

#[test]
fn it_expects_a_legal_line_in_every_shipped_game() {
    for name in Game::shipped() {
        let mut play = play(&shipped(&name), [nodes(100), None], 1);
        let choice = nodes(300).unwrap().search(&play, &Job::new()).unwrap();
        assert_eq!(choice.line()[0], choice.mv(), "{name}");
        choice.line().iter().for_each(|mv| play.play(mv.as_str()).unwrap());
    }
}

#[test]
fn it_beats_random_play_from_either_side() {
    for name in ["bagh-chal", "len-choa", "sixteen-rebels", "wolf-and-sheep", "three-musketeers"] {
        let game = shipped(name);
        let [first, second] = game.players();
        assert_eq!(winner(&game, [nodes(6_000), None]).as_deref(), Some(first), "{name}");
        assert_eq!(winner(&game, [None, nodes(6_000)]).as_deref(), Some(second), "{name}");
    }
}

#[test]
fn it_wins_the_forced_wins_against_itself() {
    for (name, seat) in [("len-choa", 0), ("jeu-militaire", 1)] {
        let game = shipped(name);
        let winner = winner(&game, [nodes(100_000), nodes(100_000)]);
        assert_eq!(winner.as_deref(), Some(game.players()[seat]));
    }
}

#[test]
fn it_walks_to_a_goal_beyond_its_horizon() {
    let game = written(
        "(game (board (alquerque 7 7)) (players Hare Snail)
           (piece hare (owner Hare) (start a1) (moves (step)))
           (piece snail (owner Snail) (start g1) (moves (step (to g1 g2))))
           (win Hare (at hare g7)))",
    );
    let play = play(&game, [Some(Computer::level(5).depth(1)), None], 99);
    assert_eq!((play.history().len(), play.outcome().unwrap().winner()), (11, Some("Hare")));
}

#[test]
fn it_gives_pieces_away_when_that_wins() {
    let game = written(
        r#"(game (extends "bagh-chal") (win Goats (>= (captured goat) 5)) (drop (win Tigers)))"#,
    );
    assert_eq!(winner(&game, [nodes(500), None]).as_deref(), Some("Goats"));
}

#[test]
fn turns_that_need_never_end_are_ended_and_those_that_cannot_are_survived() {
    let turns_in_40_plies = |turn| {
        let game = written(&format!(
            "(game (board (alquerque 5 5)) (players Cat Mouse)
               (piece cat (owner Cat) (start a1) (moves (step)))
               (piece mouse (owner Mouse) (start e5) (moves (step)))
               (turn Cat {turn}))"
        ));
        let moves = play(&game, [nodes(300), nodes(300)], 40).history();
        assert_eq!(moves.len(), 40);
        moves.iter().filter(|mv| mv.ends_turn()).count()
    };
    assert!(turns_in_40_plies("(chain (step cat))") >= 8);
    assert_eq!(turns_in_40_plies("(while yes (step cat))"), 0);
}

#[test]
fn a_search_that_is_cancelled_at_once_still_moves_and_learns_nothing() {
    let (mut play, job) = (Game::open("rimau-rimau").unwrap().start(), Job::new());
    job.cancel();
    let choice = Computer::thinking_for(Duration::MAX).search(&play, &job).unwrap();
    assert!(choice.nodes() < 2_000);
    play.play(choice.mv().as_str()).unwrap();
    assert_eq!(play.game().learned(), None);
}

/// The nodes searched in 20 ms of a clock that moves on by 1 ms whenever it is read.
fn nodes_in_twenty_looks(game: &Game) -> u64 {
    let looks = Arc::new(AtomicU64::new(0));
    let ticks = Arc::clone(&looks);
    let job = Job::new().clock(move || Duration::from_millis(ticks.fetch_add(1, Relaxed)));
    let choice = Computer::thinking_for(Duration::from_millis(20)).search(&game.start(), &job);
    assert!(looks.load(Relaxed) <= 21);
    choice.unwrap().nodes()
}

/// Every flight is tried against a rule that tries every reply.
const COSTLY: &str = "(game (board (grid 6 6)) (players A B)
    (piece ant (owner A) (start a1..f2) (moves (fly)))
    (piece bee (owner B) (start a5..f6) (moves (fly)))
    (forbid A (any (can (fly bee (when (> (count (and (adjacent to) (adjacent from) ant)) 2))))))
    (forbid B (any (can (fly ant (when (> (count (and (adjacent to) (adjacent from) bee)) 2)))))))";

#[test]
fn it_looks_at_the_clock_by_work_done_and_not_by_positions_seen() {
    assert!((1_000..50_000).contains(&nodes_in_twenty_looks(&shipped("bagh-chal"))));
    assert!(nodes_in_twenty_looks(&written(COSTLY)) <= 20);
}

#[test]
fn a_level_and_a_study_are_bounded_however_costly_the_moves() {
    let game = Game::from_source(COSTLY, &Setup::new()).unwrap();
    assert!(Computer::level(2).search(&game.start(), &Job::new()).unwrap().nodes() < 20);
    assert!(!game.learn(&Job::new()).unwrap().in_use);
}

#[test]
fn ranking_gives_every_move_the_value_that_the_solver_does() {
    let game = shipped("len-choa");
    let table = game.start().solve_quickly(&Job::new()).unwrap();
    let play = game.start_from("Leopards placement leopard=b2,c3,d1+3 tiger=a1").unwrap();
    let exact = Computer::level(1).table(table).rank(&play, &Job::new());
    let searched = Computer::level(5).rank(&play, &Job::new());
    assert_eq!((exact.len(), searched.len()), (play.moves().len(), play.moves().len()));
    assert!(searched.is_sorted_by(|a, b| a.score() >= b.score()));
    assert_eq!((searched[0].mv().as_str(), searched[0].score()), ("g1", Score::Win(Some(1))));
    for choice in &searched {
        let known = exact.iter().find(|known| known.mv() == choice.mv()).unwrap();
        assert!(known.is_from_table() && !choice.is_from_table());
        assert_eq!(choice.score(), known.score(), "{}", choice.mv());
    }
    // A search that is cut short may find a long win before a quicker one.
    let cut_short = Computer::level(5).nodes(50_000).rank(&play, &Job::new());
    assert_eq!(cut_short.len(), exact.len());
    assert!(cut_short.is_sorted_by(|a, b| a.score() >= b.score()));
    assert_eq!((cut_short[0].mv().as_str(), cut_short[0].score()), ("g1", Score::Win(Some(1))));
    for choice in cut_short.iter().filter(|choice| !matches!(choice.score(), Score::Estimate(_))) {
        let known = exact.iter().find(|known| known.mv() == choice.mv()).unwrap();
        assert!(!choice.is_from_table());
        match (choice.score(), known.score()) {
            (Score::Win(Some(found)), Score::Win(Some(least @ 12..))) => assert!(found >= least),
            (found, exact) => assert_eq!(found, exact, "{}", choice.mv()),
        }
    }
}

#[test]
fn a_table_that_lacks_the_position_is_probed_inside_the_search() {
    let game = shipped("len-choa");
    let mut later = game.start();
    let best = game.start().solve_quickly(&Job::new()).unwrap();
    let first = Computer::level(1).table(best).search(&later, &Job::new()).unwrap();
    later.play(first.mv().as_str()).unwrap();
    let table = hunt::solve::Solver::new(&later).reachable().solve(&Job::new()).unwrap();

    let shallow = Computer::level(5).depth(1);
    let score = |computer: Computer| computer.search(&game.start(), &Job::new()).unwrap().score();
    assert!(matches!(score(shallow.clone()), Score::Estimate(_)));
    assert_eq!(score(shallow.table(table)), first.score());
}

#[test]
fn scores_are_ordered_from_the_quickest_loss_to_the_quickest_win() {
    use Score::{Draw, Estimate, Loss, Win};
    let rising = [
        Loss(Some(2)),
        Loss(Some(9_000)),
        Loss(None),
        Estimate(-5),
        Draw,
        Estimate(5),
        Win(None),
        Win(Some(1)),
    ];
    assert!(rising.is_sorted_by(|a, b| a < b && -*a > -*b && a.expectation() <= b.expectation()));
    assert!((Estimate(200).expectation() - 0.731).abs() < 0.001);
}

#[test]
fn threads_leave_a_level_as_it_is() {
    let play = shipped("bagh-chal").start();
    let search = |computer: Computer| {
        let choice = computer.seed(1).search(&play, &Job::new()).unwrap();
        (choice.mv().to_string(), choice.score())
    };
    assert_eq!(search(Computer::level(4).threads(4)), search(Computer::level(4)));
}

#[test]
fn several_threads_prove_the_win_that_one_does() {
    let play = shipped("len-choa").start();
    let mut won = play.clone();
    // The leopards give themselves away until the tiger can force the last capture.
    let alone = Computer::level(5).depth(3);
    while !alone.search(&won, &Job::new()).unwrap().score().to_string().contains("win") {
        let choices = Computer::level(3).rank(&won, &Job::new());
        let pick = if won.side() == play.side() { choices.last() } else { choices.first() };
        won.try_play(&pick.unwrap().mv()).unwrap();
    }
    let together = Computer::thinking_for(Duration::from_secs(60)).threads(3);
    let scores = [alone, together].map(|it| it.search(&won, &Job::new()).unwrap().score());
    assert_eq!(scores[0].to_string(), scores[1].to_string());
}
