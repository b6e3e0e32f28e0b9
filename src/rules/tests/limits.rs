//! Small files that would grow huge, and large files that would be searched again and again.

use super::{check, codes, extending};

fn repeat(count: usize, clause: impl Fn(usize) -> String) -> String {
    (0..count).map(clause).collect()
}

/// Defines `step0` as `base`, and each later one as `body` with `#` for the one before.
fn tower(base: &str, body: &str, height: usize) -> String {
    let floor = |i| format!("(define step{} {})", i + 1, body.replace('#', &format!("step{i}")));
    format!("(define step0 {base}) (define top step{height}) {}", repeat(height, floor))
}

#[track_caller]
fn assert_gives(clauses: &str, expected: &[&str]) {
    assert_eq!(codes(&check(&extending(clauses), &[])), expected);
}

#[test]
fn defines_cannot_multiply_past_the_limit() {
    assert_gives(&format!("(draw top) {}", tower("no", "(and # #)", 10)), &[]);
    assert_gives(&format!("(draw top) {}", tower("no", "(and # #)", 40)), &["rules_too_large"]);
    let long = format!("\"{}\"", "x".repeat(100_000));
    assert_gives(&format!("(note top) {}", tower(&long, "# #", 30)), &["rules_too_large"]);
}

#[test]
fn defines_cannot_nest_past_the_limit() {
    assert_gives(&format!("(draw top) {}", tower("no", "(not (not #))", 60)), &[]);
    assert_gives(&format!("(draw top) {}", tower("no", "(not (not #))", 70)), &["rules_too_large"]);
    assert_gives(&format!("(draw top) {}", tower("no", "#", 500)), &["rules_too_large"]);
}

#[test]
fn writing_out_can_counts_against_the_limit() {
    let piece = |i: usize| {
        let moves =
            repeat(20, |n| format!("(slide (length {}) (to (can (move p{}))))", n + 1, i + 1));
        format!("(piece p{i} (owner Goats) (moves {moves}))")
    };
    let last = "(piece p5 (owner Goats) (moves (step)))";
    assert_gives(&(repeat(5, piece) + last), &["rules_too_large"]);
}

#[test]
fn a_mistake_in_a_much_used_define_is_reported_once() {
    for (base, code) in [("(anny goat)", "unknown_word"), ("(any gaot)", "unknown_name")] {
        assert_gives(&format!("(draw top) {}", tower(base, "(and # #)", 13)), &[code]);
    }
}

#[test]
fn changes_cannot_search_large_rules_for_ever() {
    let drops = repeat(5_000, |i| format!("(mark m{i})"));
    assert_gives(&format!("(drop {drops})"), &["rules_too_large"]);
}

#[test]
fn a_flood_of_mistakes_is_cut_short() {
    assert_gives(&"stray ".repeat(5_000), &["wrong_shape"; 100]);
}

#[test]
fn each_kind_of_thing_has_its_limit() {
    let kinds = [
        ("(piece extra# (owner Goats))", 6),
        ("(mark extra#)", 7),
        ("(counter extra# 0..1)", 12),
        ("(phase extra#)", 62),
        ("(option extra# 1 \"\")", 254),
    ];
    for (clause, room) in kinds {
        let many = |count| repeat(count, |i| clause.replace('#', &i.to_string()));
        assert_gives(&many(room), &[]);
        assert_gives(&many(room + 1), &["too_many"]);
    }
    let variants = extending("") + &repeat(257, |i| format!("(variant v{i} \"\")"));
    assert_eq!(codes(&check(&variants, &[])), ["too_many"]);
}

#[test]
fn each_number_has_its_bound() {
    let bounds = [
        ("(piece goat (reserve #))", 255),
        ("(piece goat (start (pile # c3)) (reserve 0))", 255),
        ("(piece goat (moves (slide (length 1..#))))", 255),
        ("(piece goat (moves (jump (over goat 1..#))))", 255),
        ("(turn Tigers (times # (move)))", 64),
        ("(draw (= (turns Goats) #))", 9_999),
        ("(draw (= (turns Goats) -#))", 9_999),
    ];
    for (clause, most) in bounds {
        assert_gives(&clause.replace('#', &most.to_string()), &[]);
        for past in [most + 1, u64::MAX] {
            assert_gives(&clause.replace('#', &past.to_string()), &["out_of_range"]);
        }
    }
}
