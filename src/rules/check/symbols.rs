//! The character that stands for each kind of piece.

use unicode_width::UnicodeWidthChar;

use super::Checker;
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::MAX_PIECES;
use crate::rules::findings::head;
use crate::rules::vocabulary::Place;
use crate::syntax::{Form, FormKind};

const BAD_SYMBOL: Code = Code::error("bad_symbol");

/// What pictures and written positions use for something else.
const RESERVED: &str = "o-|/\\.";
/// Two crossing strokes in a picture.
const CROSSING: char = 'X';

/// Gives each piece without a symbol the first capital of its name that is still free.
fn assign(pieces: &[(String, Option<char>)]) -> Vec<char> {
    let mut taken: Vec<_> = pieces.iter().filter_map(|&(_, symbol)| symbol).collect();
    let mut default = |name: &str| {
        let letters = name.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_uppercase);
        let free = |c: &char| *c != CROSSING && is_usable(*c) && !taken.contains(c);
        let symbol = letters.chain('A'..='Z').find(free).unwrap_or('?');
        taken.push(symbol);
        symbol
    };
    pieces.iter().map(|(name, symbol)| symbol.unwrap_or_else(|| default(name))).collect()
}

fn is_usable(symbol: char) -> bool {
    let visible = !symbol.is_whitespace() && symbol.width().is_some_and(|width| width > 0);
    visible && !symbol.is_ascii_digit() && !RESERVED.contains(symbol)
}

fn one_character(form: &Form) -> Option<char> {
    let FormKind::Text(text) = &form.kind else { return None };
    text.parse().ok()
}

/// The piece for each symbol under `clauses`, whose author knew each piece by its `old_name`.
pub(in crate::rules) fn legend(
    clauses: &[Form],
    old_name: impl Fn(&str) -> String,
) -> Vec<(char, String)> {
    let pieces = clauses.iter().filter_map(|clause| match clause.clause()? {
        ("piece", [name, body @ ..]) => {
            let symbol = body.iter().find(|part| head(part) == Some("symbol"));
            Some((name.word()?, symbol.and_then(|it| one_character(it.list()?.get(1)?))))
        }
        _ => None,
    });
    let pieces: Vec<_> = pieces.take(MAX_PIECES).collect();
    let as_known: Vec<_> = pieces.iter().map(|&(name, symbol)| (old_name(name), symbol)).collect();
    assign(&as_known).into_iter().zip(pieces).map(|(c, (name, _))| (c, name.to_owned())).collect()
}

impl Checker<'_> {
    pub(super) fn symbols(&mut self, board: Option<&Form>) -> Vec<char> {
        let parts = board.and_then(Form::list).unwrap_or_default();
        let pictured = parts.iter().any(|part| head(part) == Some("picture"));
        let mut given: Vec<(String, Option<char>)> = Vec::new();
        for index in 0..self.pieces.len() {
            let clauses = self.pieces[index].clauses.clone();
            let form = self.value_of(&clauses, "symbol", Place::Piece);
            let symbol = form.and_then(|form| self.symbol(form, &given, pictured));
            self.findings.incomplete |= form.is_some() && symbol.is_none();
            given.push((self.pieces[index].name.to_owned(), symbol));
        }
        assign(&given)
    }

    fn symbol(
        &mut self,
        form: &Form,
        given: &[(String, Option<char>)],
        pictured: bool,
    ) -> Option<char> {
        self.findings.text(form)?;
        let refusal = |message: String, label: &str| {
            Diagnostic::new(BAD_SYMBOL, message)
                .label(form.span, label)
                .help("choose one free letter")
        };
        let diagnostic = match one_character(form) {
            None => refusal("a symbol is one character".to_owned(), "not one character"),
            Some(symbol) if !is_usable(symbol) || pictured && symbol == CROSSING => refusal(
                format!("`{symbol}` cannot be a symbol"),
                "pictures and positions could not tell it from a point, a stroke or a count",
            ),
            Some(symbol) => match given.iter().position(|&(_, other)| other == Some(symbol)) {
                None => return Some(symbol),
                Some(other) => {
                    let other = &self.pieces[other];
                    refusal(format!("two pieces have the symbol `{symbol}`"), "taken")
                        .label(other.name_span, format!("`{}` has it too", other.name))
                }
            },
        };
        self.findings.fail(diagnostic)
    }
}
