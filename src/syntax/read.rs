//! Turns pest's pairs into forms.

use std::ops::Range;

use unicode_normalization::UnicodeNormalization;

use super::grammar::{Pair, Pairs, Rule, bytes};
use super::slips::Slips;
use super::{Form, FormKind};
use crate::diagnostic::{Diagnostic, FileId, Span};

/// The forms of one text as it stands, and its slips.
pub(super) struct Reading {
    pub(super) forms: Vec<Form>,
    pub(super) slips: Vec<Diagnostic>,
    pub(super) balance: Balance,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Balance {
    Balanced,
    Unbalanced,
    /// The forms are not worth checking.
    Hopeless,
}

pub(super) fn read(text: &str, pairs: Option<Pairs>, file: FileId) -> Reading {
    let mut reader = Reader { file, slips: Slips::new(text, file), balance: Balance::Balanced };
    if pairs.is_none() {
        reader.slips.too_deep(0..0);
    }
    let forms = pairs.map(|pairs| reader.forms(pairs)).unwrap_or_default();
    let balance = if reader.slips.is_hopeless() { Balance::Hopeless } else { reader.balance };
    Reading { forms, slips: reader.slips.finish(), balance }
}

struct Reader<'a> {
    file: FileId,
    slips: Slips<'a>,
    balance: Balance,
}

impl Reader<'_> {
    fn forms(&mut self, pairs: Pairs) -> Vec<Form> {
        // Two of a list's pairs are its brackets.
        let mut forms = Vec::with_capacity(pairs.len().saturating_sub(2));
        let mut open = 0..0;
        for pair in pairs {
            let at = bytes(&pair);
            match pair.as_rule() {
                Rule::open => open = at,
                Rule::close => self.slips.brackets(std::mem::take(&mut open), at),
                Rule::stray_close => self.balance = Balance::Unbalanced,
                Rule::too_deep => self.slips.too_deep(open.clone()),
                Rule::comma => self.slips.comma(at),
                Rule::other_comment => self.slips.other_comment(at),
                Rule::control_characters => self.slips.control_characters(at),
                Rule::comment | Rule::EOI => {}
                Rule::unclosed_text => {
                    let start = self.take_unopened_text(&mut forms, &at);
                    self.slips.unclosed_text(start, at.clone());
                    let span = Span::new(self.file, start..at.end);
                    forms.push(Form { kind: FormKind::Broken, span });
                }
                _ => forms.push(self.form(pair)),
            }
        }
        if !open.is_empty() {
            self.balance = Balance::Unbalanced;
        }
        forms
    }

    fn form(&mut self, pair: Pair) -> Form {
        let (at, source) = (bytes(&pair), pair.as_str());
        let span = Span::new(self.file, at.clone());
        let kind = match pair.as_rule() {
            Rule::list => FormKind::List(self.forms(pair.into_inner())),
            Rule::word => word(source),
            Rule::number => number(source),
            Rule::decimal => source.parse().map_or(FormKind::Broken, FormKind::Decimal),
            Rule::range => match <[Form; 2]>::try_from(self.forms(pair.into_inner())) {
                Ok([low, high]) => FormKind::Range(Box::new(low), Box::new(high)),
                Err(_) => FormKind::Broken,
            },
            Rule::text => self.text(source, at.start),
            Rule::block => {
                self.slips.saw_block(at);
                FormKind::Block(without_lone_returns(&source[3..source.len() - 3]))
            }
            Rule::curly_text => FormKind::Text(self.slips.curly_text(at).nfc().collect()),
            rule => {
                self.slips.unreadable(rule, at);
                FormKind::Broken
            }
        };
        Form { kind, span }
    }

    fn text(&mut self, source: &str, start: usize) -> FormKind {
        let mut text = String::new();
        let mut characters = source[..source.len() - 1].char_indices().skip(1);
        while let Some((at, character)) = characters.next() {
            if character != '\\' {
                text.push(character);
            } else if let Some((_, escaped @ ('"' | '\\'))) = characters.next() {
                text.push(escaped);
            } else {
                self.slips.unknown_escape(start + at);
                return FormKind::Broken;
            }
        }
        FormKind::Text(if text.is_ascii() { text } else { text.nfc().collect() })
    }

    /// A lone quote that clings to a word ends text whose opening quote is missing. Takes back the
    /// words that were meant as that text, and says where it starts.
    fn take_unopened_text(&self, forms: &mut Vec<Form>, quote: &Range<usize>) -> usize {
        let clings = forms.last().is_some_and(|form| form.span.range().end == quote.start);
        if !clings || self.slips.source(quote.clone()).chars().count() > 1 {
            return quote.start;
        }
        let words = forms.iter().skip(1).rev().take_while(|form| form.word().is_some()).count();
        let words = forms.len() - words..forms.len();
        let is_capital = |&at: &usize| forms[at].word().is_some_and(starts_with_capital);
        let first = words.clone().find(is_capital).unwrap_or(words.start);
        forms.drain(first..).next().map_or(quote.start, |form| form.span.range().start)
    }
}

fn starts_with_capital(word: &str) -> bool {
    word.starts_with(char::is_uppercase)
}

fn number(digits: &str) -> FormKind {
    let nearest = if digits.starts_with('-') { i32::MIN } else { i32::MAX };
    FormKind::Number(digits.parse().unwrap_or(nearest))
}

/// Words that look alike are alike: invisible characters go, and accents take one spelling.
fn word(source: &str) -> FormKind {
    if source.is_ascii() {
        return FormKind::Word(source.to_owned());
    }
    let is_invisible = |character: char| {
        matches!(character, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}')
            || matches!(character, '\u{2060}'..='\u{2069}' | '\u{feff}')
    };
    let visible: String = source.chars().filter(|&character| !is_invisible(character)).collect();
    let digits = visible.strip_prefix('-').unwrap_or(&visible);
    if !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
        return number(&visible);
    }
    // Joiners shape the letters of scripts such as Sinhala and Persian, so there they stay.
    let joins = |character| matches!(character, '\u{200c}' | '\u{200d}') && !visible.is_ascii();
    let kept = source.chars().filter(|&character| joins(character) || !is_invisible(character));
    FormKind::Word(kept.nfc().collect())
}

/// Lone CRs become LFs, which moves no byte.
fn without_lone_returns(block: &str) -> String {
    block.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n")
}
