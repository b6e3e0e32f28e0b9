//! The knobs, on every shipped game and on rules that are awkward to change.

use super::space::{Space, Version};
use crate::game::{Game, Setup};

fn turned(space: &Space, changes: &[(&str, &str)]) -> Version {
    let mut settings = space.origin();
    for (name, label) in changes {
        let index = space.knobs.iter().position(|it| it.name == *name).expect(name);
        let knob = &space.knobs[index];
        settings[index] = knob.settings.iter().position(|it| it.label == *label).expect(label);
    }
    space.version(&settings).expect("the changes make a game")
}

fn space(rules: &str, setup: &Setup) -> Space {
    Space::new(&Game::from_source(rules, setup).unwrap()).unwrap()
}

#[track_caller]
fn assert_same_rules(version: &Version, rules: &str) {
    let expected = Game::from_source(rules, &Setup::new()).unwrap();
    assert_eq!(version.game.learning_key(), expected.learning_key(), "{}", version.text);
}

#[test]
fn the_knobs_of_the_shipped_games_make_other_games() {
    let (mut made, mut idle) = (0, Vec::new());
    for name in Game::shipped() {
        let space = Space::new(&Game::open(&name).unwrap()).unwrap();
        for (index, knob) in space.knobs.iter().enumerate() {
            let mut settings = space.origin();
            settings[index] = knob.present.checked_sub(1).unwrap_or(1);
            match space.version(&settings) {
                Some(version) if version.game.learning_key() != space.game.learning_key() => {
                    made += 1
                }
                _ => idle.push(format!("{name} {}", knob.name)),
            }
        }
    }
    assert!(idle.is_empty() && made > 500, "{made} made, but not {idle:?}");
}

#[test]
fn a_variant_makes_its_changes_and_no_others() {
    let space = space(r#"(game (extends "fox-and-geese"))"#, &Setup::new());
    let changes = [("fox-captures", "6"), ("fox-must-capture", "yes"), ("goose-goes", "sideways")];
    assert_same_rules(
        &turned(&space, &changes),
        r#"(game (extends "fox-and-geese" no-retreat)
             (piece fox (moves (prefer (jump (over goose) (capture over)) (step))))
             (win Fox (>= (captured goose) 6)))"#,
    );
}

#[test]
fn a_variant_includes_the_variants_and_options_that_were_chosen() {
    let rules = r#"(game (extends "bagh-chal"))
        (variant loose "Goats may shuttle" (drop (forbid Goats)) (draw (repeated 3)))"#;
    let space = space(rules, &Setup::new().variant("loose").set("goats", 18));
    assert_same_rules(
        &turned(&space, &[("first", "Tigers")]),
        r#"(game (extends "bagh-chal") (option goats 18) (players Tigers Goats)
             (drop (forbid Goats)) (draw (repeated 3)))"#,
    );
}

#[test]
fn endings_keep_their_order() {
    let rules = |captures: u32| {
        format!(
            r#"(game (extends "bagh-chal") (drop (win))
                 (win Tigers (at tiger c3)) (win Goats (blocked Tigers))
                 (win Tigers (>= (captured goat) {captures})))"#
        )
    };
    assert_same_rules(&turned(&space(&rules(5), &Setup::new()), &[("tigers-win", "3")]), &rules(3));
}

#[test]
fn a_variant_is_named_apart_from_the_names_in_the_file() {
    let rules = r#"(game (extends "bagh-chal") (option sudden no "Whether one capture wins")
          (add (win Tigers (and sudden (> (captured goat) 0)))))
        (variant meal-4 "Taken" (option meal 6))"#;
    let space = space(rules, &Setup::new());
    assert_eq!(turned(&space, &[("meal", "4")]).name, "meal-4-v2");
    assert!(space.passes_check(&turned(&space, &[("sudden", "yes")])));
}
