//! Variants, `extends`, defines and options.

use super::{changed, check, codes, extending, rules};
use crate::board::Compass;
use crate::diagnostic::SourceFile;
use crate::rules::{
    Choices, MoveKind, Pattern, PhaseId, Rulebook, Rules, SettingValue, Side, library,
};

const PICTURED: &str = r#"
(game
  (title "Base")
  (board (picture """
    H-o-o
    |   |
    H-o-F
    """))
  (players (Hounds (forward east)) Fox)
  (piece hound (owner Hounds) (moves walk))
  (piece fox (owner Fox) (moves walk))
  (win Hounds (blocked Fox))
  (win Fox (at fox a1))
  (win Hounds (at hound c1))
  (example "plain" (result none)))
(define walk (step))
(variant fox-first "" (players Fox Hounds) (example "turned" (result none)))
(variant moved "" (piece fox (start b1)))
(variant opening "" (phase deal (precedes play) (once)))
(variant quick "" (win Hounds (at hound b1)))
(variant slow "" (drop (win Hounds)))
(variant endless "" (drop (win Hounds) (win Fox)))
(variant flying "" (define walk (fly)))
"#;

fn heir(clauses: &str) -> Rules {
    let text = format!("(game (extends \"base.hunt\" {clauses})");
    let file = |name: &str, text: &str| SourceFile { name: name.into(), text: text.into() };
    let book = Rulebook::from_chain(vec![file("heir.hunt", &text), file("base.hunt", PICTURED)]);
    let checked = book.check(&Choices::default());
    checked.rules.unwrap_or_else(|| panic!("{}", checked.report.render(80, false)))
}

fn starts(rules: &Rules, piece: usize) -> Vec<&str> {
    let mut names: Vec<_> =
        rules.pieces[piece].start.iter().map(|it| rules.board.name(it.0)).collect();
    names.sort_unstable();
    names
}

fn winners(rules: &Rules) -> Vec<&str> {
    rules.endings.iter().map(|ending| ending.winner.map_or("draw", |it| &*rules[it].name)).collect()
}

fn phases(rules: &Rules) -> Vec<&str> {
    rules.phases.iter().map(|phase| &*phase.name).collect()
}

#[test]
fn every_shipped_game_and_variant_checks_clean() {
    for name in library::names() {
        let text = library::source(name).unwrap();
        rules(text, &[]);
        Rulebook::open(name).variants().iter().for_each(|variant| drop(rules(text, &[variant])));
    }
}

#[test]
fn a_variant_changes_only_the_sub_clauses_that_it_gives() {
    let rules = changed("(piece tiger (reserve 1)) (option meal 9)");
    assert_eq!((rules.pieces[1].reserve, rules.pieces[1].start.len()), (1, 4));
    let meal = &rules.options[1];
    assert_eq!(meal.value, SettingValue::Number(9));
    assert!(meal.help.starts_with("Captures"));
}

#[test]
fn a_start_clause_overrides_the_picture() {
    assert_eq!(starts(&rules(PICTURED, &[]), 1), ["c1"]);
    assert_eq!(starts(&rules(PICTURED, &["moved"]), 1), ["b1"]);
    assert_eq!(starts(&heir(") (piece fox (start))"), 1), [""; 0]);
}

#[test]
fn an_inherited_picture_survives_new_names_and_symbols() {
    let rules = heir(r#") (rename (hound falcon) (fox hare)) (piece hare (symbol "R"))"#);
    assert_eq!((starts(&rules, 0), starts(&rules, 1)), (vec!["a1", "a2"], vec!["c1"]));
    assert_eq!((rules.pieces[0].symbol, rules.pieces[1].symbol), ('F', 'R'));
}

#[test]
fn two_names_can_be_swapped() {
    let rules = heir(") (rename (hound fox) (fox hound))");
    assert_eq!((&*rules.pieces[0].name, starts(&rules, 0).len()), ("fox", 2));
}

#[test]
fn restated_players_change_who_starts_and_keep_their_directions() {
    let rules = rules(PICTURED, &["fox-first"]);
    assert_eq!(
        (&*rules[Side::First].name, rules[Side::Second].forward),
        ("Fox", Some(Compass::East))
    );
    assert_eq!(rules.pieces[0].owner, Some(Side::Second));
}

#[test]
fn endings_are_replaced_in_place_added_last_and_dropped() {
    assert_eq!(winners(&rules(PICTURED, &["quick"])), ["Hounds", "Fox"]);
    assert_eq!(winners(&rules(PICTURED, &["slow"])), ["Fox"]);
    assert_eq!(winners(&heir(") (add (win Fox (at fox a2)))")), ["Hounds", "Fox", "Hounds", "Fox"]);
    assert_eq!(winners(&heir(") (drop (win Hounds (blocked)))")), ["Fox", "Hounds"]);
}

#[test]
fn add_and_drop_reach_into_a_pieces_moves() {
    let count = |rules: Rules| match rules.pieces[1].moves.clone().unwrap() {
        Pattern::Or(choices) => choices.len(),
        _ => 1,
    };
    assert_eq!(count(changed("(add (piece tiger (moves (fly (to c3)))))")), 3);
    assert_eq!(count(changed("(drop (piece tiger (moves (jump))))")), 1);
}

#[test]
fn a_phase_can_go_ahead_of_the_others() {
    assert_eq!(phases(&rules(PICTURED, &["opening"])), ["deal", "play"]);
    let rules = changed(
        "(phase b (precedes placement) (once)) (phase a (precedes b) (once) (next movement))",
    );
    assert_eq!(phases(&rules), ["a", "b", "placement", "movement"]);
    let next: Vec<_> = rules.phases.iter().map(|it| it.end.as_ref().map(|end| end.1)).collect();
    assert_eq!(next, [Some(PhaseId(3)), Some(PhaseId(2)), Some(PhaseId(3)), None]);
}

#[test]
fn a_board_is_changed_by_an_annex_and_replaced_by_a_shape() {
    assert_eq!(changed("(board (without c3))").board.size(), 24);
    assert_eq!(changed("(board (triangle (apex c5) (towards north)))").board.size(), 31);
    assert_eq!(changed("(option n 5 \"\") (board (grid (+ n 1) n))").board.size(), 30);
}

#[test]
fn variants_combine_unless_they_change_one_rule_differently() {
    let both = rules(PICTURED, &["moved", "fox-first", "moved"]);
    assert_eq!((starts(&both, 1), &*both[Side::First].name), (vec!["b1"], "Fox"));
    assert_eq!(winners(&rules(PICTURED, &["slow", "endless"])), [""; 0]);
    assert_eq!(codes(&check(PICTURED, &["slow", "quick"])), ["clashing_variants"]);
}

#[test]
fn a_restated_define_changes_the_inherited_rules() {
    for rules in [rules(PICTURED, &["flying"]), heir("flying)"), heir(") (define walk (fly))")] {
        let Some(Pattern::Move(rule)) = &rules.pieces[0].moves else { panic!() };
        assert_eq!(rule.kind, crate::rules::MoveKind::Fly);
    }
}

#[test]
fn a_define_may_take_another_as_its_argument() {
    let rules = changed(
        "(define (twice f p) (f (f p))) (define (around p) (or p (adjacent p)))
         (piece tiger (start (twice around a1)))",
    );
    assert_eq!(rules.pieces[1].start.len(), 9);
}

#[test]
fn descriptions_variants_and_examples_are_not_inherited() {
    let rules = heir("moved)");
    assert_eq!((&*rules.about.title, starts(&rules, 1)), ("heir", vec!["b1"]));
    assert!(rules.about.variants.is_empty() && rules.examples.is_empty());
}

#[test]
fn an_example_belongs_to_exactly_its_own_rules() {
    let titles = |variants| -> Vec<_> {
        rules(PICTURED, variants).examples.into_iter().map(|example| example.title).collect()
    };
    assert_eq!(titles(&[]), ["plain"]);
    assert_eq!(titles(&["fox-first"]), ["turned"]);
    assert_eq!(titles(&["fox-first", "moved"]), [""; 0]);
}

#[test]
fn settings_are_checked_against_their_option_and_its_uses() {
    let book = Rulebook::from_text("test.hunt", extending(""), None);
    let set = |name: &str, value: &str| {
        book.check(&Choices { variants: Vec::new(), settings: vec![(name.into(), value.into())] })
    };
    assert_eq!(set("goats", "18").rules.unwrap().pieces[0].reserve, 18);
    assert_eq!(codes(&set("goats", "256")), ["out_of_range"]);
    for (name, value) in [("meal", "10000"), ("meal", "yes"), ("mael", "7")] {
        assert_eq!(codes(&set(name, value)), ["bad_setting"]);
    }
}

#[test]
fn a_define_may_have_the_name_of_a_built_in_form() {
    let own = changed("(define (leap prey) (jump (over prey))) (piece tiger (moves (leap goat)))");
    let moves = own.pieces[1].moves.as_ref().unwrap();
    assert!(matches!(moves, Pattern::Move(rule) if matches!(rule.kind, MoveKind::Jump { .. })));
}

#[test]
fn a_built_in_mark_dodges_the_files_own_names() {
    let rules =
        changed("(mark taken) (piece tiger (moves (jump (capture-later over) (set taken to))))");
    assert_eq!(Vec::from_iter(rules.marks.iter().map(|mark| &*mark.name)), ["taken", "taken'"]);
}
