//! Different rules never read the same.
//!
//! Rules are generated from a few words, so that many differ only in how they are bracketed. Any
//! two that get the same sheet, punctuation aside, must then play alike. Set
//! `HUNT_GENERATED_SHEETS=20` to try twenty times as many.

use std::collections::{BTreeMap, BTreeSet};

use hunt::draw::Wording;
use hunt::{Game, Setup};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64Mcg;

/// A form with a `_` for each of its parts, all of the same type as itself.
type Forms = &'static [&'static str];

struct Family {
    /// The clauses that hold a generated form, at `$`.
    clauses: &'static str,
    leaves: Forms,
    forms: Forms,
}

const SETS: Forms = &[
    "(and _ _)",
    "(or _ _)",
    "(not _)",
    "(adjacent _)",
    "(beyond _ north)",
    "(flanking _ _)",
    "(flanked _ _ _)",
    "(can (jump ant (over _)))",
    "(can (step bee (to _)))",
];
const CONDITIONS: Forms = &["(and _ _)", "(or _ _)", "(not _)"];
const TURNS: Forms = &[
    "(or _ _)",
    "(prefer _ _)",
    "(then _ _)",
    "(times 2 _)",
    "(then _ (optional _))",
    "(if (at ant b2) _)",
    "(if (at ant b2) _ _)",
    "(then (while (at ant b2) _) _)",
];

/// Every form with exactly `size` forms and leaves in it.
fn forms(family: &Family, size: usize) -> Vec<String> {
    fn fill(family: &Family, done: String, rest: &str, size: usize, out: &mut Vec<String>) {
        let Some((before, rest)) = rest.split_once('_') else {
            return out.extend((size == 0).then(|| done + rest));
        };
        for share in 1..=size {
            for part in forms(family, share) {
                fill(family, format!("{done}{before}{part}"), rest, size - share, out);
            }
        }
    }
    if size == 1 {
        return family.leaves.iter().map(|leaf| leaf.to_string()).collect();
    }
    let mut out = Vec::new();
    family.forms.iter().for_each(|form| fill(family, String::new(), form, size - 1, &mut out));
    out
}

fn game(clauses: &str) -> Option<Game> {
    let source = format!(
        "(game (board (alquerque 5 3)) (players Ants Bees)
           (piece ant (owner Ants) (start a1 b1 c1 a2) (reserve 3))
           (piece bee (owner Bees) (start c3 d3 e3 e2) (reserve 3))
           (piece queen (owner Bees) (start c2))
           (turn Bees (step Bees)) {clauses})"
    );
    Game::from_source(&source, &Setup::new()).ok()
}

/// The rules proper, without commas and full stops, which readers do not take for brackets.
fn reading(game: &Game, wording: Wording) -> String {
    let sheet = game.rule_sheet(wording).to_text();
    let (_aim, rules) = sheet.split_once("The board").unwrap();
    // Indentation shows which list an item is in, but where a line wraps shows nothing.
    let is_item = |line: &str| line.trim_start().starts_with(|c: char| c == '-' || c.is_numeric());
    let lines = rules
        .lines()
        .map(|it| if is_item(it) { format!("\n{it}") } else { format!(" {}", it.trim()) });
    lines.collect::<String>().replace([',', '.', ';'], "")
}

/// All that happens in the first moves of the Ants from some made-up positions.
fn behaviour(game: &Game) -> Vec<String> {
    let mut random = Pcg64Mcg::seed_from_u64(1);
    let mut seen = Vec::new();
    for _ in 0..16 {
        let mut places = BTreeMap::<&str, Vec<String>>::new();
        for index in 0..15 {
            let kind = ["ant", "ant", "bee", "bee", "queen", "", "", ""][random.random_range(0..8)];
            let points = places.entry(kind).or_default();
            if points.len() < if kind == "queen" { 1 } else { 4 } && random.random_bool(0.9) {
                points.push(format!("{}{}", char::from(b'a' + index % 5), index / 5 + 1));
            }
        }
        let mut list = |kind| places.remove(kind).unwrap_or_default().join(",");
        let (ants, bees, queen) = (list("ant"), list("bee"), list("queen"));
        let queen = if queen.is_empty() { queen } else { format!("queen={queen}") };
        let position = format!("Ants ant={ants}+3 bee={bees}+3 {queen}");
        let mut play = game.start_from(&position).unwrap();
        for _ in 0..4 {
            let (moves, view) = (play.moves(), serde_json::to_string(&play.view().board).unwrap());
            seen.push(format!(
                "{:?} {view}",
                BTreeSet::from_iter(moves.iter().map(|it| it.as_str()))
            ));
            let choice = random.random_range(0..1000);
            if let Some(next) = moves.get(choice % moves.len().max(1)) {
                play.play(next.as_str()).unwrap();
            }
        }
    }
    seen
}

fn assert_distinct(family: &Family, largest: usize, most: usize) {
    let clashes = clashes(family, largest, most, &|game| reading(game, Wording::Plain));
    assert!(clashes.is_empty(), "{} pairs read the same:\n{}", clashes.len(), clashes[0]);
}

/// The pairs that read the same and play differently, among the forms up to size `largest`. Of a
/// size with more than `most` forms, an even sample is tried.
fn clashes(
    family: &Family,
    largest: usize,
    most: usize,
    read: &dyn Fn(&Game) -> String,
) -> Vec<String> {
    let scale = std::env::var("HUNT_GENERATED_SHEETS").map_or(1, |it| it.parse().unwrap());
    let mut readings = BTreeMap::<String, (String, Game, Option<Vec<String>>)>::new();
    let (mut compiled, mut clashes) = (0, Vec::new());
    for size in 1..=largest {
        let mut forms = forms(family, size);
        // Forms made of the same words are the ones that could be confused, so they stay together.
        forms.sort_by_cached_key(|form| {
            let mut words: Vec<_> =
                form.split([' ', '(', ')']).filter(|it| !it.is_empty()).collect();
            words.sort_unstable();
            words.concat()
        });
        let stride = forms.len().div_ceil(most * scale).max(1);
        for form in forms.chunks(50).step_by(stride).flatten() {
            let Some(game) = game(&family.clauses.replace('$', form)) else { continue };
            compiled += 1;
            let entry = readings.entry(read(&game));
            let (first, known, seen) = entry.or_insert_with(|| (form.clone(), game.clone(), None));
            if first != form && *seen.get_or_insert_with(|| behaviour(known)) != behaviour(&game) {
                clashes.push(format!("{first}\n{form}\n{}", game.rules_in_english()));
            }
        }
    }
    assert!(compiled >= 30, "only {compiled} of the generated games compile");
    clashes
}

#[test]
fn without_its_brackets_a_sheet_would_be_ambiguous() {
    let clauses = "(turn Ants (step ant)) (win Ants $)";
    let family =
        Family { clauses, leaves: &["(at ant b2)", "(any queen)"], forms: &CONDITIONS[..2] };
    let bare = |game: &Game| reading(game, Wording::Plain).replace(['(', ')'], "");
    assert!(!clashes(&family, 5, 100, &bare).is_empty());
}

#[test]
fn sets_of_points() {
    let clauses = "(turn Ants (place ant (to $)))";
    assert_distinct(&Family { clauses, leaves: &["bee", "(row 1)"], forms: SETS }, 5, 150);
}

#[test]
fn sets_of_victims() {
    let forms =
        &["(and _ _)", "(or _ _)", "(not _)", "(adjacent _)", "(before _)", "(flanked _ _ _)"];
    let leaves = &["to", "queen", "(can (step ant))"];
    assert_distinct(
        &Family { clauses: "(turn Ants (step ant (capture $)))", leaves, forms },
        4,
        300,
    );
}

#[test]
fn runs_and_regions() {
    let forms = &[
        "(and _ _)",
        "(not _)",
        "(ahead _)",
        "(behind _)",
        "(region _ _)",
        "(in-a-row 2 _)",
        "(in-sight _ (over _))",
        "(flanked to _ _ any)",
        "(keep _ (adjacent kept))",
    ];
    let clauses = "(turn Ants (step ant (capture $)))";
    assert_distinct(&Family { clauses, leaves: &["bee", "(row 2)"], forms }, 4, 150);
}

#[test]
fn conditions() {
    let clauses = "(turn Ants (step ant)) (win Ants $)";
    let leaves = &["(at ant b2)", "(within queen (row 2))"];
    assert_distinct(&Family { clauses, leaves, forms: CONDITIONS }, 6, 150);
}

#[test]
fn tests_of_sets() {
    let forms = &["(not _)", "(or _ _)", "(adjacent _)"];
    let leaves = &["queen", "ant", "(row 2)"];
    for test in ["(at queen $)", "(not (at $ queen))", "(within $ (row 1))", "(none $)"] {
        let clauses = format!("(turn Ants (step ant)) (win Ants {test})").leak();
        assert_distinct(&Family { clauses, leaves, forms }, 4, 50);
    }
}

#[test]
fn effects() {
    let forms = &["(then _ _)", "(if (at to (row 2)) _)", "(if (any queen) _ _)"];
    let leaves = &["(put ant from)", "(capture (and bee (adjacent to)))"];
    assert_distinct(&Family { clauses: "(turn Ants (step ant $))", leaves, forms }, 6, 150);
}

#[test]
fn turns() {
    let leaves = &["(step ant)", "(place ant)"];
    assert_distinct(&Family { clauses: "(turn Ants $)", leaves, forms: TURNS }, 5, 150);
}

#[test]
fn pairs_that_are_easily_confused() {
    let win = |condition| format!("(turn Ants (step ant)) (win Ants {condition})");
    let turn = |moves| format!("(turn Ants {moves})");
    let pairs = [
        ["(within queen (row 1))", "(at queen (row 1))"].map(win),
        ["(not (at queen (row 1)))", "(at queen (not (row 1)))"].map(win),
        ["(at (row 1) (can (step ant)))", "(at (row 1) (can (step bee)))"].map(win),
        ["(at (row 2) (flanked ant bee ant))", "(at (row 2) (flanked ant queen ant))"].map(win),
        [
            "(or (at ant (adjacent (or bee queen))) (at bee b2))",
            "(or (at ant (adjacent bee)) (at (or queen bee) b2))",
        ]
        .map(win),
        ["(step ant (to (row 2)) (onto (row 2)))", "(step ant (onto (row 2)))"].map(turn),
        ["(then (step ant) (place ant (when no)) (step ant))", "(times 2 (step ant))"].map(turn),
    ];
    for [first, second] in pairs {
        let games = [&first, &second].map(|clauses| game(clauses).expect(clauses));
        assert!(behaviour(&games[0]) != behaviour(&games[1]), "{first} plays as {second}");
        for wording in [Wording::Plain, Wording::Exact] {
            assert_ne!(reading(&games[0], wording), reading(&games[1], wording));
        }
    }
}
