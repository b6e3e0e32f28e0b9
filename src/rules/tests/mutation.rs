//! Slips made on purpose in the shipped files: they are found, placed and mended, and whatever
//! passes the check can be played.

use std::ops::Range;

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_pcg::Pcg64;

use crate::diagnostic::{Diagnostic, FileId, Report, Severity};
use crate::game::{Game, Setup};
use crate::rules::{Rulebook, library};
use crate::syntax::{self, Form};

/// Mutants of each kind for each shipped file.
const ROUNDS: usize = 8;
const PLIES: usize = 60;

struct Mutant {
    text: String,
    /// Where the slip is.
    offset: usize,
    /// The word that was misspelt.
    word: Option<&'static str>,
}

struct Source {
    text: &'static str,
    lists: Vec<Range<usize>>,
    words: Vec<Range<usize>>,
    /// The spans of the parts of each list that has two or more.
    siblings: Vec<Vec<Range<usize>>>,
}

impl Source {
    fn new(text: &'static str) -> Self {
        let mut source = Self { text, lists: Vec::new(), words: Vec::new(), siblings: Vec::new() };
        syntax::parse(text, FileId(0), &mut Vec::new()).iter().for_each(|form| source.visit(form));
        source
    }

    fn visit(&mut self, form: &Form) {
        // A changed point or move is another point or move, and not a misspelling.
        if form.word().is_some_and(|it| it.chars().all(|c| c.is_ascii_alphabetic() || c == '-'))
            && form.span.range().len() > 1
        {
            self.words.push(form.span.range());
        }
        if let Some(items) = form.list() {
            self.lists.push(form.span.range());
            if items.len() > 1 {
                self.siblings.push(items.iter().map(|item| item.span.range()).collect());
            }
            items.iter().for_each(|item| self.visit(item));
        }
    }

    fn replace(&self, range: Range<usize>, with: &str) -> Mutant {
        let mut text = self.text.to_owned();
        text.replace_range(range.clone(), with);
        Mutant { text, offset: range.start, word: None }
    }

    fn slip_bracket(&self, rng: &mut Pcg64) -> Mutant {
        let Range { start, end } = *self.lists.choose(rng).unwrap();
        match rng.random_range(0..4) {
            0 => self.replace(start..start + 1, ""),
            1 => self.replace(end - 1..end, ""),
            2 => self.replace(start..start, "("),
            _ => self.replace(end..end, ")"),
        }
    }

    fn misspell(&self, rng: &mut Pcg64) -> Mutant {
        let range = self.words.choose(rng).unwrap().clone();
        let word = &self.text[range.clone()];
        let mut letters = word.as_bytes().to_vec();
        while letters == word.as_bytes() {
            let (at, letter) = (rng.random_range(0..letters.len()), rng.random_range(b'a'..=b'z'));
            match rng.random_range(0..4) {
                0 => drop(letters.remove(at)),
                1 => letters.insert(at, letter),
                2 => letters[at] = letter,
                _ => letters.swap(at, at.saturating_sub(1)),
            }
        }
        Mutant { word: Some(word), ..self.replace(range, str::from_utf8(&letters).unwrap()) }
    }

    /// Swaps two parts of one list, or two forms from anywhere.
    fn swap(&self, rng: &mut Pcg64) -> Mutant {
        loop {
            let first = self.siblings.choose(rng).unwrap();
            let second = if rng.random() { first } else { self.siblings.choose(rng).unwrap() };
            let (a, b) = (first.choose(rng).unwrap().clone(), second.choose(rng).unwrap().clone());
            if a.end <= b.start {
                let text =
                    [&self.text[b.clone()], &self.text[a.end..b.start], &self.text[a.clone()]];
                return self.replace(a.start..b.end, &text.concat());
            }
        }
    }
}

/// Gives the mutants that `mutate` makes, with their reports, unless they pass and play.
fn refused(mutate: fn(&Source, &mut Pcg64) -> Mutant) -> (Vec<(Mutant, Report)>, usize) {
    let mut rng = Pcg64::new(4, 4);
    let (mut refused, mut played) = (Vec::new(), 0);
    for name in library::names() {
        let source = Source::new(library::source(name).unwrap());
        for _ in 0..ROUNDS {
            let mutant = mutate(&source, &mut rng);
            let book = Rulebook::from_text("mutant.hunt", &mutant.text, None);
            let report = crate::check::report(&book);
            if report.diagnostics.iter().any(|found| found.code.severity == Severity::Error) {
                report.render(80, false);
                refused.push((mutant, report));
                continue;
            }
            played += 1;
            let variants = book.variants().into_iter().map(|name| Setup::new().variant(&name));
            variants.chain([Setup::new()]).for_each(|setup| play(&mutant.text, &setup));
        }
    }
    (refused, played)
}

fn play(text: &str, setup: &Setup) {
    let mut rng = Pcg64::new(text.len() as u128, 0);
    let mut game = Game::from_source(text, setup).unwrap().start();
    for _ in 0..PLIES {
        let moves = game.moves();
        assert_eq!(moves.is_empty(), game.outcome().is_some(), "{text}");
        let Some(choice) = moves.choose(&mut rng) else { return };
        game.play(choice.as_str()).unwrap_or_else(|error| panic!("{error}\n{text}"));
    }
}

fn first_error(report: &Report) -> &Diagnostic {
    report.diagnostics.iter().find(|found| found.code.severity == Severity::Error).unwrap()
}

fn is_placed((mutant, report): &(Mutant, Report)) -> bool {
    let line = |offset: usize| mutant.text[..offset].matches('\n').count();
    first_error(report).labels.first().is_some_and(|(span, _)| {
        span.file == FileId(0) && line(span.range().start).abs_diff(line(mutant.offset)) <= 1
    })
}

fn is_mended((mutant, report): &(Mutant, Report)) -> bool {
    first_error(report).fix.as_ref().map(|fix| &*fix.replacement) == mutant.word
}

#[track_caller]
fn assert_nine_in_ten(what: &str, cases: &[(Mutant, Report)], good: fn(&(Mutant, Report)) -> bool) {
    let misses: Vec<_> = cases.iter().filter(|case| !good(case)).collect();
    for (mutant, report) in &misses {
        let line = mutant.text.lines().nth(mutant.text[..mutant.offset].matches('\n').count());
        println!("not {what}: {}\n    {}", line.unwrap().trim(), first_error(report).message);
    }
    println!("{what}: {} of {}", cases.len() - misses.len(), cases.len());
    assert!(misses.len() * 10 < cases.len());
}

#[test]
fn a_dropped_or_added_bracket_is_placed_within_a_line() {
    let (cases, played) = refused(Source::slip_bracket);
    assert_eq!(played, 0);
    assert_nine_in_ten("placed", &cases, is_placed);
}

#[test]
fn a_misspelt_word_is_placed_within_a_line_and_mended() {
    let (cases, _) = refused(Source::misspell);
    assert_nine_in_ten("placed", &cases, is_placed);
    assert_nine_in_ten("mended", &cases, is_mended);
}

#[test]
fn swapped_forms_are_refused_or_can_be_played() {
    let (cases, played) = refused(Source::swap);
    assert!(cases.len() > 25 && played > 25, "{} refused and {played} played", cases.len());
}
