//! How mistakes are reported: each once, all in one run, and with the right advice.

use super::{check, codes, extending};

fn report(text: &str, variants: &[&str]) -> String {
    format!("{text}\n{}", check(text, variants).report.render(80, false))
}

#[test]
fn each_mistake_gives_one_diagnostic() {
    let cases = [
        ("(peice cub (owner Tigers)) (win Goats (none cub))", "unknown_word"),
        ("(piece cub (owner Tigres) (moves (step (direction forward))))", "unknown_name"),
        ("(piece tigre (start c3))", "unknown_name"),
        ("(option mael 7)", "unknown_name"),
        ("(option hunger 7) (win Goats (> hunger 1))", "wrong_shape"),
        ("(defin hop (jump)) (piece tiger (moves (hop) (step)))", "unknown_word"),
        ("(define hop (jmup)) (piece tiger (moves hop)) (piece goat (moves hop))", "unknown_word"),
        ("(board (gird 5 5) (zone den a1)) (piece tiger (start den e5))", "unknown_word"),
        ("(players Goats Tigers Lions)", "wrong_shape"),
        ("(mark goat) (draw (any goat))", "duplicate_name"),
        ("(define den (or a1 b1)) (mark den)", "duplicate_name"),
        ("(board (zone tiger a1)) (piece tiger (start tiger))", "duplicate_name"),
        ("(piece goat (moves (step (direction forward sideways))))", "no_forward"),
        ("(board (grid 5 5 (diagonals)))", "bad_board_clause"),
        ("(mark c3)", "duplicate_name"),
        ("(rename (gaot lamb)) (piece lamb (reserve 3))", "unknown_name"),
        ("(piece goat (reserve 3)) (piece goat (reserve 4))", "duplicate_name"),
        ("(turn Goats (move)) (turn Goats (pass))", "repeated_clause"),
        ("(phase movement (once) (until yes) (next placement))", "repeated_clause"),
        ("(piece goat (moves (step (to a1) (to b1))))", "repeated_clause"),
        ("(piece goat (moves step))", "wrong_shape"),
        ("(piece goat (moves (step (to (empty)))))", "wrong_shape"),
        ("(piece goat (moves (move)))", "misplaced_form"),
        ("(piece goat (moves (step (capture over))))", "empty_set"),
        ("(piece goat (moves (step (to (before goat)))))", "misplaced_form"),
        ("(piece goat (moves (step (capture (before (before goat))))))", "misplaced_form"),
        ("(piece goat (moves (jump (over (adjacent from)))))", "misplaced_form"),
        ("(piece goat (moves (step (along road))))", "unknown_word"),
        ("(piece goat (moves (remove (if yes (become tiger)))))", "unusable_limit"),
        ("(turn Goats (step))", "wrong_shape"),
        ("(turn Goats (move (over tiger)))", "unusable_limit"),
        ("(turn Goats (chain (place goat)))", "bad_chain"),
        ("(turn Goats (while yes (if no (move))))", "idle_loop"),
        ("(turn Goats (if (any to) (move)))", "misplaced_form"),
        ("(turn Goats (times 65 (move)))", "out_of_range"),
        ("(piece rock (start c3)) (turn Goats (move rock))", "missing_clause"),
        ("(forbid Goats (blocked Tigers))", "misplaced_form"),
        ("(draw (any (can (step goat (when (repeated 2))))))", "misplaced_form"),
        ("(draw (any enemy))", "misplaced_form"),
        ("(draw (any moved))", "misplaced_form"),
        ("(draw (shuttled 3))", "wrong_shape"),
        ("(draw (repeated 1))", "out_of_range"),
        ("(draw (any (and goat tiger)))", "empty_set"),
        ("(draw (any (row 6)))", "empty_set"),
        ("(draw (> (+ 9999 1) 0))", "out_of_range"),
        ("(draw movement)", "wrong_type"),
        ("(counter n 9..0)", "out_of_range"),
        ("(counter n 0..9 (start 10))", "out_of_range"),
        ("(phase a (precedes b) (once)) (phase b (precedes a) (once))", "bad_phase_order"),
        ("(phase movement (next placement))", "bad_phase_order"),
        ("(piece goat (symbol \"B\")) (piece tiger (symbol \"B\"))", "bad_symbol"),
        ("(piece goat (start (pile 2 c3) c3))", "point_taken"),
        (
            "(piece goat (moves (step (from (can (move tiger))))))
          (piece tiger (moves (step (from (can (move goat))))))",
            "can_cycle",
        ),
        ("(define a b) (define b a) (draw a)", "define_cycle"),
        ("(define (hop p) (jump)) (piece tiger (moves (hop goat)))", "needless_form"),
        ("(turn Goats (move)) (phase movement (turn Goats (pass)))", "needless_form"),
        ("(draw (any (ahead goat)))", "misplaced_form"),
        ("(piece goat (moves (fly (capture (behind tiger)))))", "empty_set"),
        ("(draw (any kept))", "misplaced_form"),
        ("(draw (any (keep goat (can (step goat (to kept))))))", "misplaced_form"),
        ("(draw (any (keep goat (keep kept (keep kept kept)))))", "rules_too_large"),
        ("(draw (in-a-row 1 goat))", "out_of_range"),
        ("(draw (any (flanked goat tiger goat c3)))", "wrong_shape"),
        ("(draw (any visited))", "misplaced_form"),
        ("(piece goat (moves (step (to (not taken)))))", "empty_set"),
        ("(piece goat (moves (leap (capture to))))", "wrong_shape"),
        ("(piece goat (moves (leap 0 0)))", "out_of_range"),
        ("(piece goat (moves (step (run-up any))))", "unusable_limit"),
        ("(piece goat (moves (fly (turning))))", "unusable_limit"),
        ("(piece goat (moves (step (turning) (straight))))", "repeated_clause"),
        ("(after-turn (become tiger))", "wrong_shape"),
        ("(after-turn (capture to))", "misplaced_form"),
        ("(after-turn Goats (capture-later moved))", "misplaced_form"),
        ("(after-turn Gaots (capture moved))", "unknown_name"),
        ("(must-end Goats)", "wrong_shape"),
        ("(must-end (blocked Tigers))", "misplaced_form"),
        ("(most Goats goat)", "wrong_type"),
        ("(most (count a1) (count b1) (count c1) (count d1) (count e1))", "too_many"),
        ("(draw (> (* 100 100) 0))", "out_of_range"),
        ("(draw (> (* (turns Goats) (turns Tigers)) 0))", "out_of_range"),
        ("stray", "wrong_shape"),
        ("()", "wrong_shape"),
    ];
    let wrong = cases.into_iter().filter_map(|(clauses, code)| {
        let text = extending(clauses);
        (codes(&check(&text, &[])) != [code]).then(|| report(&text, &[]))
    });
    let wrong: String = wrong.collect();
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn independent_mistakes_come_in_one_run() {
    insta::assert_snapshot!(report(
        "(game
  (Title \"Tigers\")
  (board (alquerque 5 5))
  (players Goats Tigers)
  (piece goat (owner goats) (reserve 20)
    (moves (step) (capture over)))
  (piece tiger (owner Tigers) (start a1 f5)
    (moves (step (direction nroth)) (jump (over goat od))))
  (until (= (reserve goat) 0))
  (win Tigers (captured goat))
  (win Goats (blocked tiger)))",
        &[]
    ));
}

#[test]
fn the_wrong_letter_case_is_named_as_the_cause() {
    for clauses in [
        "(Piece goat (reserve 18))",
        "(piece Goat (reserve 18))",
        "(piece tiger (start A1))",
        "(board (Grid 5 5))",
        "(piece goat (moves (step (direction North))))",
        "(draw (any Tiger))",
    ] {
        let report = report(&extending(clauses), &[]);
        assert!(report.contains("letter case matters: did you mean"), "{report}");
    }
}

#[test]
fn a_point_that_is_like_no_other_gets_the_names_of_the_points() {
    let slips = "(board (fan 5 2) (zone well apex)) (piece tiger (start a1))";
    let large = "(board (grid 9 9)) (draw (any (row 10)))";
    insta::assert_snapshot!([slips, large].map(|it| report(&extending(it), &[])).join("\n"));
}

#[test]
fn a_word_from_elsewhere_gets_the_one_that_was_meant() {
    for (clauses, meant) in
        [("(phase a (before placement) (once))", "precedes"), ("(piece goat (star c3))", "start")]
    {
        let report = report(&extending(clauses), &[]);
        assert!(report.contains(&format!("did you mean `{meant}`?")), "{report}");
    }
}

#[test]
fn zillions_spellings_get_ours() {
    insta::assert_snapshot!(report(
        &extending(
            "(turn-order Goats Tigers)
  (piece goat (drops (add)))
  (board-setup (Tigers (tiger a1)))
  (win-condition (Goats) stalemated)
  (loss-condition (Goats) (pieces-remaining 15))"
        ),
        &[]
    ));
}

#[test]
fn a_mistake_in_a_define_shows_its_use() {
    insta::assert_snapshot!(report(
        "(game (extends \"bagh-chal\")
  (piece tiger (moves hunt)))

(define hunt (step) (eat goat))
(define (eat prey) (jump (over prey) (length 2)))",
        &[]
    ));
}

#[test]
fn a_mistake_caused_by_a_variant_shows_the_variant_and_the_inherited_rule() {
    insta::assert_snapshot!(report(
        "(game (extends \"bagh-chal\"))

(variant no-meal \"Nobody counts\"
  (drop (option meal)))",
        &["no-meal"]
    ));
}

#[test]
fn a_name_that_every_use_spells_alike_is_mended_where_it_is_declared() {
    insta::assert_snapshot!(report(
        &extending(
            "(mark trial)
  (turn Tigers (move (set trail from)))
  (phase placement (turn Goats (place goat (to (not trail)))))"
        ),
        &[]
    ));
}

#[test]
fn an_unknown_variant_gets_the_nearest_or_all() {
    let text = "(game (extends \"bagh-chal\")) (variant long \"\") (variant short \"\")";
    insta::assert_snapshot!(report(text, &["shrot", "medium"]));
}
