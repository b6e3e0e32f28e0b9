//! Advice must be true, and nothing that a file says may be dropped in silence.

use super::{changed, check, codes, extending};
use crate::rules::{Effect, Meaning, Points, vocabulary};

fn help(clauses: &str) -> String {
    let checked = check(&extending(clauses), &[]);
    let [only] = &checked.report.diagnostics[..] else {
        panic!("{}", checked.report.render(80, false));
    };
    only.help.clone().unwrap_or_default()
}

#[test]
fn what_the_language_lacks_is_named() {
    for (clauses, advice) in [
        ("(draw (even (count goat)))", "no test for odd or even"),
        ("(draw (odd (turns Goats)))", "no test for odd or even"),
        ("(Roll 2)", "no chance"),
        ("(piece goat (moves (slide (length (dice 4)))))", "no chance"),
        ("(piece goat (moves (slide (length dice))))", "no chance"),
        ("(piece tiger (hidden))", "nothing is hidden"),
        ("(draw (> (/ (count goat) 2) 3))", "no division"),
        ("(players Goats Tigers Bears)", "one of the two"),
        ("(players Goats (forward north) Tigers)", "(Geese (forward north))"),
        ("(piece tiger (moves (chain (jump) (longest))))", "(most (captured enemy))"),
        ("(draw (north tiger))", "belongs inside `direction`"),
    ] {
        assert!(help(clauses).contains(advice), "{clauses}: {}", help(clauses));
    }
}

#[test]
fn no_word_is_ever_offered_for_itself() {
    let hosts = ["@", "(draw @)", "(draw (any @))", "(piece goat (moves (step @)))"];
    let words: std::collections::BTreeSet<_> = vocabulary::words().map(|it| it.word).collect();
    let game = |clauses: &str| {
        format!("(game (board (grid 2 2)) (players A B) (piece x (owner A)) {clauses})")
    };
    for word in words {
        for host in hosts {
            for form in [word.to_owned(), format!("({word} 1)")] {
                let checked = check(&game(&host.replace('@', &form)), &[]);
                for help in checked.report.diagnostics.iter().filter_map(|it| it.help.as_ref()) {
                    assert!(!help.contains(&format!("mean `{word}`")), "{form} in {host}: {help}");
                }
            }
        }
    }
}

#[test]
fn a_fix_never_turns_a_loss_into_a_win() {
    let checked = check(&extending("(lose Goats (none goat))"), &[]);
    assert_eq!(checked.report.diagnostics[0].fix, None);
}

#[test]
fn what_can_leaves_out_is_told() {
    for asked in [
        "(then (step tiger) (jump tiger))",
        "(then (optional (step tiger)) (jump tiger) (step tiger))",
        "(times 2 (step tiger))",
        "(prefer (jump tiger) (step tiger))",
        "(jump tiger (capture over))",
    ] {
        let checked = check(&extending(&format!("(draw (none (can {asked})))")), &[]);
        assert_eq!(codes(&checked), ["ignored_form"], "{asked}");
        assert!(checked.rules.is_some());
    }
}

#[test]
fn can_may_share_moves_with_play() {
    changed(
        "(define eat (jump tiger (capture over)))
         (piece goat (moves (then (step) (step))))
         (draw (none (can eat (move goat) (then (optional (step tiger)) (fly tiger)))))",
    );
}

#[test]
fn a_start_that_overrules_the_picture_is_told() {
    let game = |start: &str| {
        format!(
            "(game (board (picture \"\"\"K-o-o\"\"\")) (players A B) (piece y (owner B))
               (piece x (owner A) (symbol \"K\") {start}))
             (variant moved \"\" (piece x (start b1)))"
        )
    };
    assert_eq!(codes(&check(&game("(start c1)"), &[])), ["ignored_form"]);
    assert_eq!(codes(&check(&game("(start a1 c1)"), &[])), [""; 0]);
    assert_eq!(codes(&check(&game(""), &["moved"])), [""; 0]);
}

#[test]
fn a_define_keeps_its_name_and_its_sentence() {
    let rules = changed(
        "(define beasts goat tiger)
         (define (eat prey) (says \"Eats a {prey}.\") (when (any prey)) (capture over))
         (piece tiger (moves (jump (over beasts) (eat goat))))",
    );
    let [beasts, eat] = &rules.terms[..] else { panic!("{:?}", rules.terms) };
    assert!(matches!(&beasts.meaning, Meaning::Points(Points::Or(parts)) if parts.len() == 2));
    assert_eq!((&*eat.name, eat.says.as_deref()), ("eat", Some("Eats a goat.")));
    assert_eq!(eat.meaning, Meaning::Effects(vec![Effect::Capture(Points::Over)]));
    let slip =
        "(define (eat prey) (says \"{pray}\") (over prey)) (piece tiger (moves (jump (eat goat))))";
    assert_eq!(help(slip), "did you mean `prey`?");
}
