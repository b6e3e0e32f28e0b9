//! The parser and the formatter, over the shipped games and over text that is barely a rule file.

use std::ops::Range;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::grammar::{self, Rule};
use super::*;
use crate::diagnostic::{Diagnostic, FileId, Lines, Report, SourceFile};

fn read(text: &str) -> (Vec<Form>, Vec<Diagnostic>) {
    let mut slips = Vec::new();
    (parse(text, FileId(0), &mut slips), slips)
}

/// The forms without their spans.
fn outline(forms: &[Form]) -> String {
    let outline_one = |form: &Form| match &form.kind {
        FormKind::List(items) => format!("({})", outline(items)),
        FormKind::Word(word) => word.clone(),
        FormKind::Range(low, high) => format!("{:?}..{:?}", low.kind, high.kind),
        FormKind::Block(block) => format!("{:?}", block.replace("\r\n", "\n")),
        other => format!("{other:?}"),
    };
    forms.iter().map(outline_one).collect::<Vec<_>>().join(" ")
}

fn clean(text: &str) -> String {
    let (forms, slips) = read(text);
    assert_eq!(slips, [], "{text}");
    outline(&forms)
}

fn codes(text: &str) -> Vec<&'static str> {
    read(text).1.iter().map(|slip| slip.code.name).collect()
}

fn rendered(text: &str, diagnostics: Vec<Diagnostic>) -> String {
    let files = vec![SourceFile { name: "game.hunt".into(), text: text.into() }];
    Report { files, diagnostics }.render(80, false)
}

fn with_first_fix(text: &str) -> String {
    let fix = read(text).1.remove(0).fix.expect("a fix");
    spliced(text, fix.span.range(), &fix.replacement)
}

fn spliced(text: &str, at: Range<usize>, new: &str) -> String {
    [&text[..at.start], new, &text[at.end..]].concat()
}

fn manual_example() -> &'static str {
    let manual = include_str!("../../docs/language.md");
    manual.split("```lisp\n").nth(1).and_then(|rest| rest.split("```").next()).unwrap()
}

fn samples() -> Vec<String> {
    let folders = ["games", "games/traditional", "games/beyond"]
        .map(|folder| std::fs::read_dir(folder).unwrap());
    let mut paths: Vec<_> =
        folders.into_iter().flatten().map(|entry| entry.unwrap().path()).collect();
    paths.retain(|path| path.extension().is_some_and(|extension| extension == "hunt"));
    paths.sort();
    let games = paths.iter().map(|path| std::fs::read_to_string(path).unwrap());
    games.chain([manual_example().to_owned()]).collect()
}

#[test]
fn every_kind_of_atom_is_read() {
    let text = r#"(a-1 >= -3 0.5 b2..d4 1..3 5x5 99999999999 "a \"b\" \\" """ "x" """)"#;
    insta::assert_snapshot!(clean(text), @r#"(a-1 >= Number(-3) Decimal(0.5) Word("b2")..Word("d4") Number(1)..Number(3) 5x5 Number(2147483647) Text("a \"b\" \\") " \"x\" ")"#);
}

#[test]
fn line_endings_and_odd_spaces_change_nothing() {
    let text = "; note\n(game (piece goat 20)\n  (picture \"\"\"\no-o\n\"\"\"))\n";
    let changes = [
        ("\n", "\r\n"),
        ("\n", "\r"),
        (" ", "\t"),
        (" ", "\u{a0}"),
        (" ", "\u{3000}"),
        (" ", "\u{200b} \u{200b}"),
        ("; ", "\u{feff}; "),
        ("goat 20", "go\u{ad}at\u{200d} 20\u{200e}"),
    ];
    for (old, new) in changes {
        assert_eq!(clean(&text.replace(old, new)), clean(text), "{new:?}");
    }
}

#[test]
fn names_in_any_script_have_one_spelling() {
    assert_eq!(clean("(che\u{300}vre बाघ 虎 ව්\u{200d}යා)"), "(chèvre बाघ 虎 ව්\u{200d}යා)");
}

#[test]
fn utf_16_is_read_and_a_legacy_encoding_is_named() {
    let utf_16: Vec<_> = "\u{feff}(बाघ)".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(decode(&utf_16).unwrap(), "(बाघ)");
    let slip = decode(b"(game\n  (title \"Ch\xe8vre\"))").unwrap_err();
    insta::assert_snapshot!(rendered("", vec![slip]));
}

#[test]
fn each_slip_is_reported_once_and_its_fix_mends_it() {
    let right = "(game\n  (title \"Bagh Chal\")\n  (start a1 e1 e5) ; corners\n  (note \"Old\"))";
    let slips = [
        ("\"Bagh Chal\"", "“Bagh Chal”", "wrong_quotes"),
        ("\"Bagh Chal\"", "\"Bagh Chal”", "wrong_quotes"),
        ("\"Bagh Chal\"", "'Bagh Chal'", "wrong_quotes"),
        ("Chal\"", "Chal", "unclosed_text"),
        ("\"Bagh", "Bagh", "unclosed_text"),
        ("\"Old", "Old", "unclosed_text"),
        ("a1 e1 e5", "a1, e1,e5", "stray_comma"),
        ("(start a1 e1 e5)", "[start a1 e1 e5]", "wrong_bracket"),
        ("(start", "（start", "wrong_bracket"),
        (";", "#", "wrong_comment"),
        (";", "//", "wrong_comment"),
        ("e1 ", "e1 \u{1b}", "control_character"),
        ("e1 ", "e1 \u{1b}[1;32m", "control_character"),
        ("e5)", "e5", "missing_bracket"),
        ("\"Old\"))", "\"Old\"", "missing_bracket"),
        ("(start", "start", "missing_bracket"),
        ("e5)", "e5)))", "extra_bracket"),
        ("(start", "((start", "extra_bracket"),
    ];
    for (old, new, code) in slips {
        let wrong = right.replace(old, new);
        assert_eq!(codes(&wrong), [code], "{wrong}");
        assert_eq!(with_first_fix(&wrong), right);
    }
}

#[test]
fn a_control_character_is_named_and_never_printed() {
    let text = "(option meal \u{1b}6)";
    insta::assert_snapshot!(rendered(text, read(text).1));
}

#[test]
fn a_block_without_its_end_is_blamed_rather_than_the_next() {
    let text = "(board (picture \"\"\"\no-o))\n(note \"\"\"\nOld\n\"\"\")";
    let slips = read(text).1;
    assert_eq!((slips.len(), slips[0].labels[0].0.range()), (1, 16..19));
}

#[test]
fn indentation_means_nothing_when_brackets_balance() {
    assert_eq!(clean("    (game\n(a\n(b))\n        (c))"), "(game (a (b)) (c))");
}

#[test]
fn several_bracket_slips_are_each_found() {
    let wrong = manual_example().replace("(moves (step)))", "(moves (step)");
    let wrong = wrong.replace("(shuttled 3))", "(shuttled 3)");
    let (forms, slips) = read(&wrong);
    assert_eq!(outline(&forms), clean(manual_example()));
    insta::assert_snapshot!(rendered(&wrong, slips));
}

/// Drops and doubles every `STRIDE`th bracket of every sample.
#[test]
fn a_dropped_or_added_bracket_is_located_and_mended() {
    const STRIDE: usize = 7;
    let (mut tried, mut located, mut mended) = (0, 0, 0);
    for text in samples() {
        let (lines, right) = (Lines::new(&text), clean(&text));
        let pairs = grammar::pairs(&text).unwrap().flatten();
        let brackets = pairs.filter(|pair| matches!(pair.as_rule(), Rule::open | Rule::close));
        for bracket in brackets.step_by(STRIDE) {
            for new in [String::new(), bracket.as_str().repeat(2)] {
                let at = grammar::bytes(&bracket);
                let wrong = spliced(&text, at.clone(), &new);
                let (forms, slips) = read(&wrong);
                assert_eq!(slips.len(), 1, "{wrong}");
                let line = Lines::new(&wrong).line_of(slips[0].labels[0].0.range().start);
                tried += 1;
                located += usize::from(line.abs_diff(lines.line_of(at.start)) <= 1);
                mended += usize::from(outline(&forms) == right);
            }
        }
    }
    println!("of {tried} slips, {located} located and {mended} mended exactly");
    assert!(located * 100 >= tried * 98 && mended * 100 >= tried * 95);
}

#[test]
fn nesting_stops_at_128() {
    let nested = |depth: usize| "(a ".repeat(depth) + &")".repeat(depth);
    assert_eq!(codes(&nested(128)), [""; 0]);
    assert_eq!(codes(&nested(129)), ["nested_too_deep"]);
    insta::assert_snapshot!(rendered(&nested(200_000), read(&nested(200_000)).1));
}

#[test]
fn a_flood_of_anything_gives_a_short_report() {
    let pieces =
        [")", "(a ,", "\"", "\"\\\") (", "“", "'a ", "[]", "a,", "..", "#\n", "\u{1b} ", "\0"];
    for piece in pieces {
        let text = piece.repeat(100_001);
        let report = rendered(&text, read(&text).1);
        assert!((1..100_000).contains(&report.len()), "{piece}: {}", report.len());
    }
}

#[test]
fn the_manual_shows_the_standard_layout() {
    assert_eq!(format(manual_example()).unwrap(), manual_example());
}

#[test]
fn formatting_keeps_comments_pictures_and_paragraphs() {
    let text = format!(
        "\n\n;one  \r\n( game ; two\n(board(picture \"\"\"\r\n o-o  \r\n\"\"\")(zone z a1))\n\n\n\
         ; three\n(piece man(owner Men)(start {})(moves(step) ; four\n))\
         (win Men (and {}) \"why\")) ; five\n\n\n",
        "a1 ".repeat(40),
        "(at man z) ".repeat(9),
    );
    insta::assert_snapshot!(format(&text).unwrap());
}

fn jumble(pieces: &'static [&'static str]) -> impl Strategy<Value = String> {
    prop::collection::vec(prop::sample::select(pieces), 0..40).prop_map(|pieces| pieces.concat())
}

fn tidy_jumble() -> impl Strategy<Value = String> {
    let atoms = jumble(&[
        "game ",
        "piece ",
        "moves ",
        "if ",
        "1..3 ",
        "虎 ",
        "\"some longer text\" ",
        "\n",
        "\n\n",
        "; note\n",
        "\"\"\"\n o\n\"\"\" ",
    ]);
    let atoms = (atoms, 0..4usize).prop_map(|(atoms, words)| "word ".repeat(words) + &atoms);
    atoms.prop_recursive(4, 24, 4, |inner| {
        prop::collection::vec(inner, 0..4).prop_map(|items| format!("({})", items.concat()))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_parses_and_reports_safely(text in jumble(&[
        "(", ")", "(", ")", "[", "）", "\"", "\"\"\"", "“", "'", "\\", ";", "#", "/*", ",", ".", "..",
        " ", "\n", "\r", "\t", "game", "é", "虎", "1", "-", "\u{1b}", "\u{85}", "\u{200b}", "\u{202e}",
    ])) {
        let (forms, slips) = read(&text);
        prop_assert!(!slips.is_empty() || !outline(&forms).contains("Broken"));
        for slip in &slips {
            prop_assert_ne!(slip.code.name, "nested_too_deep");
            let fix = slip.fix.iter().map(|fix| fix.span);
            for span in slip.labels.iter().map(|(span, _)| *span).chain(fix) {
                prop_assert!(text.get(span.range()).is_some());
            }
        }
        let report = rendered(&text, slips);
        prop_assert!(!report.contains(|c: char| c.is_control() && c != '\n'));
        prop_assert!(!report.contains("Failed to read"));
    }

    #[test]
    fn formatting_is_idempotent_and_loses_nothing(text in tidy_jumble()) {
        let once = format(&text).unwrap();
        prop_assert_eq!(&format(&once).unwrap(), &once);
        prop_assert_eq!(clean(&once), clean(&text));
        prop_assert_eq!(once.matches("; note").count(), text.matches("; note").count());
    }
}

#[path = "../../benches/speed/forms.rs"]
mod forms;

#[test]
fn every_form_that_bears_on_play_is_in_the_benchmark_of_forms() {
    use super::vocabulary::{self, Place::*};
    use crate::rules::{Choices, Rulebook};

    let (cases, mut proved) = (forms::cases(), std::collections::HashSet::<&str>::new());
    let mut text = String::new();
    for forms::Case { form, place, source } in &cases {
        let is_valid = || {
            Rulebook::from_text("", source.clone(), None).check(&Choices::default()).rules.is_some()
        };
        if !(proved.contains(form) && proved.contains(place)) && is_valid() {
            proved.extend([form, place]);
            text += &source.replace(')', " ) ");
        }
    }
    let unproved: Vec<_> =
        cases.iter().flat_map(|it| [it.form, it.place]).filter(|it| !proved.contains(it)).collect();
    assert!(unproved.is_empty(), "these stand in no valid case: {unproved:?}");

    let places = [
        Phase, Move, Pattern, Chain, Limit, Effect, Points, Number, Condition, Direction, Sight,
        Row, Stalemate,
    ];
    let is_used = |it: &vocabulary::Word| {
        text.contains(&format!("{}{} ", if it.opens_form() { '(' } else { ' ' }, it.word))
    };
    let missing: Vec<_> = places
        .into_iter()
        .flat_map(vocabulary::at)
        .filter(|it| !is_used(it))
        .map(|it| it.word)
        .collect();
    assert!(missing.is_empty(), "benches/speed/forms.rs has no sample of {missing:?}");
}
