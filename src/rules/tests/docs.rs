//! The examples in the manual compile, and together they show the whole language.

use std::collections::HashSet;

use super::extending;
use crate::diagnostic::{FileId, Severity};
use crate::rules::vocabulary::{self, Place};
use crate::rules::{Rulebook, findings::head};
use crate::syntax::{self, Form};

const LANGUAGE: &str = include_str!("../../../docs/language.md");
const BOARDS: &str = include_str!("../../../docs/boards.md");

fn examples(page: &str) -> impl Iterator<Item = &str> {
    page.split("```lisp\n").skip(1).filter_map(|rest| rest.split("```").next())
}

/// The example as a whole rule file.
fn as_file(example: &str) -> String {
    if example.contains("(game") { example.to_owned() } else { extending(example) }
}

#[track_caller]
fn assert_compiles(text: &str) {
    let report = crate::check::report(&Rulebook::from_text("example.hunt", text, None));
    let wrong = report.diagnostics.iter().any(|found| found.code.severity == Severity::Error);
    assert!(!wrong, "{}", report.render(100, false));
}

#[test]
fn the_examples_of_the_language_compile() {
    assert!(examples(LANGUAGE).count() > 15);
    examples(LANGUAGE).for_each(|example| assert_compiles(&as_file(example)));
}

#[test]
fn the_examples_of_boards_compile() {
    assert!(examples(BOARDS).count() > 10);
    for board in examples(BOARDS) {
        assert_compiles(&format!(
            "(game {board} (players A B)
               (piece x (owner A) (reserve 1) (moves (place) (step)))
               (piece y (owner B) (reserve 1) (moves (place) (step))))"
        ));
    }
}

/// The shapes of the forms that none of these texts uses.
fn unused_forms<'a>(texts: impl Iterator<Item = &'a str>) -> Vec<&'static str> {
    fn gather<'a>(form: &'a Form, seen: &mut HashSet<(&'a str, bool)>) {
        seen.extend(form.word().map(|word| (word, false)));
        seen.extend(head(form).map(|word| (word, true)));
        let skipped = usize::from(head(form).is_some());
        form.list().unwrap_or_default().iter().skip(skipped).for_each(|item| gather(item, seen));
    }
    let parse = |text| syntax::parse(text, FileId(0), &mut Vec::new());
    let forms: Vec<_> = texts.flat_map(parse).collect();
    let mut seen = HashSet::new();
    forms.iter().for_each(|form| gather(form, &mut seen));
    vocabulary::words()
        .filter(|entry| !matches!(entry.place, Place::Direction | Place::Stalemate))
        .filter(|entry| !seen.contains(&(entry.word, entry.opens_form())))
        .map(|entry| entry.shape)
        .collect()
}

#[test]
fn every_form_has_an_example() {
    assert_eq!(unused_forms(examples(LANGUAGE).chain(examples(BOARDS))), [""; 0]);
}

#[test]
fn every_form_is_in_a_frozen_file() {
    let paths = std::fs::read_dir("tests/frozen").unwrap().map(|entry| entry.unwrap().path());
    let paths = paths.filter(|path| path.extension().is_some_and(|it| it == "hunt"));
    let frozen: Vec<_> = paths.map(|path| std::fs::read_to_string(path).unwrap()).collect();
    assert_eq!(unused_forms(frozen.iter().map(String::as_str)), [""; 0]);
}
