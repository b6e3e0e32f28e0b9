//! What the engine promises beyond the right moves, which are the oracle's business.

use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;

use super::{Cause, Machine, Pass, Position, Tuning, with_engine};
use crate::rules::{Choices, Rulebook, library};

fn compiled(text: &str) -> Machine {
    let book = Rulebook::from_text("test.hunt", text, None);
    let checked = book.check(&Choices { variants: book.variants(), settings: Vec::new() });
    let rules = checked.rules.unwrap_or_else(|| panic!("{}", checked.report.render(80, false)));
    Machine::compile(rules).unwrap()
}

fn shipped(name: &str) -> Machine {
    Machine::compile(Rulebook::open(name).check(&Choices::default()).rules.unwrap()).unwrap()
}

fn after(machine: &Machine, position: Position, words: &str) -> Position {
    words.split(' ').fold(position, |position, word| {
        machine.legal(&position).into_iter().find(|one| one.word == word).expect(word).after
    })
}

#[test]
fn play_allocates_nothing_once_its_buffers_have_grown() {
    for name in library::names() {
        let machine = shipped(name);
        with_engine!(machine, |engine| {
            let (start, mut workspace) = engine.pack(&machine.start());
            let (depth, mut moves) = (workspace.depth(), Vec::new());
            let mut play = || {
                let (mut random, mut state) = (Pcg64Mcg::seed_from_u64(1), start);
                for _ in 0..3 {
                    engine.playout(&mut start.clone(), &mut workspace, &mut random, 200);
                    workspace.rewind(depth);
                }
                for turn in 0..30 {
                    if engine.moves(&state, &mut workspace, &mut moves).is_ok() {
                        engine.play(&mut state, moves[turn % moves.len()], &mut workspace);
                    }
                    moves.clear();
                }
                workspace.rewind(depth);
            };
            play();
            assert_eq!(allocation_counter::measure(play).count_total, 0, "in {name}");
        });
    }
}

#[test]
fn turns_and_captures_are_counted_past_sixteen_bits() {
    let machine = compiled(
        "(game (board (grid 3 1)) (players Sower Reaper)
           (piece seed (owner Sower))
           (turn Sower (pass (put seed a1 c1)))
           (turn Reaper (pass (capture seed)))
           (win Sower (> (turns Sower) (+ (turns Reaper) 1)))
           (win Reaper (> (captured seed) (+ (turns Sower) (turns Reaper)))))",
    );
    let position = with_engine!(machine, |engine| {
        let (mut state, mut workspace) = engine.pack(&machine.start());
        let played = engine.playout(&mut state, &mut workspace, &mut Pcg64Mcg::new(1), 80_000);
        assert_eq!(played.outcome, None);
        engine.unpack(&state, &workspace)
    });
    assert_eq!((position.turns, position.captured[0]), ([40_000; 2], 80_000));
}

const TWO_WALKERS: &str = "(game (board (grid 4 2)) (players A B)
    (piece cat (owner A) (start a1) (moves (step)))
    (piece dog (owner B) (start d2) (moves (step)))";

#[test]
fn a_refused_repetition_is_traced_to_the_turns_after_which_it_stood() {
    let machine = compiled(&format!("{TWO_WALKERS} (forbid A (repeated 3)))"));
    let position = after(&machine, machine.start(), "a1-b1 d2-c2 b1-a1 c2-d2");
    let position = after(&machine, position, "a1-b1 d2-c2 b1-a1 c2-d2");
    let objections = machine.objections(&position);
    let barred = objections.iter().find(|it| it.1 == super::Objection::Forbidden(0)).unwrap();
    assert_eq!(machine.stood_after(&position, &barred.0), [1, 5]);
}

#[test]
fn repetitions_are_counted_in_a_line_of_play_that_outgrows_its_table() {
    let machine = compiled(&format!("{TWO_WALKERS} (draw (repeated 400)))"));
    let start = machine.start();
    let cycle = ["a1-b1", "d2-c2", "b1-a1", "c2-d2"];
    let mut position = start.clone();
    let moves = cycle.map(|word| {
        let one = machine.legal(&position).into_iter().find(|one| one.word == word).unwrap();
        position = one.after;
        one.mv
    });
    with_engine!(machine, |engine| {
        let (mut state, mut workspace) = engine.pack(&start);
        let mut played = 0;
        let result = loop {
            match engine.count(&state, &mut workspace) {
                Ok(_) => engine.play(&mut state, moves[played % 4], &mut workspace),
                Err(result) => break result,
            }
            played += 1;
        };
        assert_eq!((played, result.cause), (4 * 399, Cause::Ending(0)));
    });
}

/// A flight that depends on whether a flight is possible, which depends on the same, and so on.
fn nested_cans(depth: usize) -> String {
    let condition =
        |inner: String| format!("(at (adjacent from) (or to (can (fly dog (when {inner})))))");
    let condition = (0..depth).fold("yes".to_owned(), |inner, _| condition(inner));
    format!("{TWO_WALKERS} (turn A (fly cat (when {condition}))))")
}

#[test]
fn each_nested_can_adds_to_the_work_and_does_not_multiply_it() {
    let cost = |depth| {
        let machine = compiled(&nested_cans(depth));
        machine.cost(&machine.start(), u64::MAX).unwrap()
    };
    assert!(cost(12) < 5 * cost(3), "{} and {}", cost(3), cost(12));
}

#[test]
fn costly_work_stops_close_to_its_limit() {
    let rules = Rulebook::from_text("test.hunt", nested_cans(20), None).check(&Choices::default());
    let tuning = Tuning::default().without(Pass::Hoisting);
    let machine = Machine::compile_with(rules.rules.unwrap(), tuning).unwrap();
    with_engine!(machine, |engine| {
        let (state, mut workspace) = engine.pack(&machine.start());
        workspace.limit_work(10_000);
        let _ = engine.count(&state, &mut workspace);
        assert!(workspace.exhausted() && workspace.work() < 11_000, "{}", workspace.work());
    });
    assert_eq!(machine.cost(&machine.start(), 10_000), None);
}

#[test]
fn counting_replies_in_bulk_heeds_whatever_looks_at_the_placed_piece() {
    for (clause, position) in [
        ("(stalemate Tiger pass) (drop (win Leopards))", "leopard=b2,c3,d1+3 tiger=a1"),
        ("(phase placement (until (at leopard d2))) (phase movement (turn Tiger (fly tiger)))", ""),
        ("(win Leopards (at leopard d2))", ""),
    ] {
        let machine = compiled(&format!("(game (extends \"len-choa\") {clause})"));
        let position = match position {
            "" => machine.start(),
            pieces => machine.read_position(&format!("Leopards placement {pieces}")).unwrap(),
        };
        let replies =
            machine.legal(&position).into_iter().map(|one| machine.legal(&one.after).len());
        assert_eq!(machine.perft(&position, 2), replies.sum::<usize>() as u64, "{clause}");
    }
}

#[test]
fn no_shipped_game_loses_an_optimisation() {
    let line = |name: &str| {
        let (passes, general) = with_engine!(shipped(name), |engine| engine.optimisations());
        format!("{name}: {passes:?}, {general} general\n")
    };
    insta::assert_snapshot!(library::names().into_iter().map(line).collect::<String>());
}

#[test]
fn everyday_changes_to_a_game_get_the_passes_that_suit_them() {
    for (clauses, pass) in [
        ("(piece fox (moves (step (when (< 1 2)))))", Pass::Fusion),
        ("(piece fox (moves (step) (chain (jump (over goose) (capture over)))))", Pass::Fusion),
        ("(piece fox (moves (step) (jump (over (and goose (not d4))))))", Pass::Fusion),
        ("(piece fox (moves (slide (to (not d1)))))", Pass::FilledSlides),
        ("(piece fox (moves (step (capture (flanked to goose (row 1))))))", Pass::CaptureScreens),
        (
            "(piece fox (moves (step (when (none (and d4 (adjacent to)))))))",
            Pass::ConditionsToLimits,
        ),
        ("(forbid Geese (none (and goose (row 1 2))))", Pass::SleepingForbids),
        ("(forbid Geese (> (count (and goose (row 5))) 3))", Pass::SleepingForbids),
        ("(forbid Geese (repeated 2))", Pass::SleepingForbids),
        ("(forbid Fox (at fox (adjacent (adjacent goose))))", Pass::Sampling),
    ] {
        let machine = compiled(&format!(
            "(game (board (alquerque 7 7)) (players Fox Geese) (piece goose (owner Geese)
               (start a1..g2) (moves (step))) (piece fox (owner Fox) (start d6) (moves (step))))
             (variant changed \"One change\" {clauses})"
        ));
        let (passes, general) = with_engine!(machine, |engine| engine.optimisations());
        assert!(passes.contains(&pass) && general == 0, "{clauses}: {passes:?}, {general}");
    }
}
