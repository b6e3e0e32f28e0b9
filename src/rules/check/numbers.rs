//! Numbers.

use std::ops::RangeInclusive;

use super::{Checker, Environment};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::rules::findings::every;
use crate::rules::names::NameKind;
use crate::rules::vocabulary::Place;
use crate::rules::{CounterId, MAX_NUMBER, Meaning, Number, PieceId, SettingValue, Side};
use crate::sort::Order;
use crate::syntax::{Form, FormKind};

const OUT_OF_RANGE: Code = Code::error("out_of_range");
const NOT_CONSTANT: Code = Code::error("not_constant");

/// The most terms in one sum, nested sums included. It keeps every value far inside an `i32`.
const MAX_TERMS: usize = 1_000;
const MAX_FACTORS: usize = 8;
/// Two numbers of this size can still be subtracted in an `i32`, as comparing them does.
const MAX_MAGNITUDE: i64 = 1_000_000_000;
/// The number of turns for which a product must leave room.
const LONGEST_GAME: i64 = 1_000_000;

impl Checker<'_> {
    pub(super) fn number(&mut self, form: &Form, env: Environment) -> Option<Number> {
        self.term(form, Meaning::Number, |this| match &form.kind {
            FormKind::Number(number) => this.literal(form, *number),
            FormKind::Word(_) => match this.names.resolve(form) {
                Some((NameKind::Counter, index)) => Some(Number::Counter(CounterId(index as u8))),
                Some((NameKind::Option, index)) => match this.options[index]? {
                    SettingValue::Number(number) => Some(Number::Fixed(number)),
                    SettingValue::Switch(_) => this.not_a_value(form, Place::Number),
                },
                _ => this.not_a_value(form, Place::Number),
            },
            FormKind::Decimal(_) => {
                this.findings.expected(form, "a whole number", "leave out the fraction")
            }
            _ => this.number_form(form, env),
        })
    }

    fn number_form(&mut self, form: &Form, env: Environment) -> Option<Number> {
        let place = Place::Number;
        match form.clause().map_or("", |(word, _)| word) {
            "count" => self.all_points(form, place, env).map(Number::Count),
            "reserve" => self.tally(form, env, Number::Reserve),
            "left" => self.tally(form, env, Number::Left),
            "captured" => self.tally(form, env, Number::Captured),
            "turns" => {
                let [player] = self.findings.exactly(form, place)?;
                self.side(player, env).map(Number::Turns)
            }
            "+" => {
                let parts = self.findings.parts(form, place)?;
                let terms = every(parts.iter().map(|part| self.number(part, env)))?;
                self.total(form, Number::Sum(terms))
            }
            "-" => {
                let parts = self.findings.exactly::<2>(form, place)?;
                let [left, right] = parts.each_ref().map(|part| self.number(part, env));
                self.total(form, Number::Difference(Box::new(left?), Box::new(right?)))
            }
            "*" => {
                let parts = self.findings.parts(form, place)?;
                let factors = every(parts.iter().map(|part| self.number(part, env)))?;
                if let Some(extra) = parts.get(MAX_FACTORS) {
                    return self.too_large(
                        extra.span,
                        format!("a product has at most {MAX_FACTORS} factors"),
                    );
                }
                factors.into_iter().map(Some).reduce(|left, right| {
                    self.total(form, Number::Product(left?.into(), right?.into()))
                })?
            }
            _ => self.not_a_value(form, place),
        }
    }

    /// A sum, difference or product, worked out if it can be.
    fn total(&mut self, form: &Form, number: Number) -> Option<Number> {
        if terms(&number) > MAX_TERMS {
            return self.findings.fail(
                Diagnostic::new(OUT_OF_RANGE, format!("a sum has at most {MAX_TERMS} terms"))
                    .label(form.span, "this has more")
                    .help("keep a running total in a counter"),
            );
        }
        if self.bound(&number, 1) > MAX_MAGNITUDE {
            return self
                .too_large(form.span, "this number could grow past a thousand million".to_owned());
        }
        let fixed = |number: &Number| match *number {
            Number::Fixed(value) => Some(value),
            _ => None,
        };
        let value = match &number {
            Number::Sum(terms) => terms.iter().map(fixed).sum(),
            Number::Difference(left, right) => fixed(left).zip(fixed(right)).map(|(a, b)| a - b),
            Number::Product(left, right) => fixed(left).zip(fixed(right)).map(|(a, b)| a * b),
            _ => None,
        };
        value.map_or(Some(number), |value| self.literal(form, value))
    }

    fn too_large<T>(&mut self, span: Span, message: String) -> Option<T> {
        let diagnostic = Diagnostic::new(OUT_OF_RANGE, message).label(span, "this is too much");
        self.findings.fail(diagnostic.help("multiply fewer numbers, or smaller ones"))
    }

    /// A bound on the size of `number` in play. Turns count as `turns`, until they are multiplied.
    fn bound(&self, number: &Number, turns: i64) -> i64 {
        let height = if self.may_pile { 255 } else { 1 };
        let on_board = self.everywhere.map_or(1, |all| all.len() as i64) * height;
        match number {
            Number::Fixed(value) => i64::from(*value).abs().max(1),
            Number::Counter(_) => MAX_NUMBER.into(),
            Number::Count(_) => on_board,
            Number::Reserve(_) => 255,
            Number::Left(_) => on_board + 255,
            Number::Captured(_) => i16::MAX.into(),
            Number::Turns(_) => turns,
            Number::Sum(terms) => {
                terms.iter().map(|term| self.bound(term, turns)).fold(0, i64::saturating_add)
            }
            Number::Difference(left, right) => {
                self.bound(left, turns).saturating_add(self.bound(right, turns))
            }
            Number::Product(left, right) => {
                self.bound(left, LONGEST_GAME).saturating_mul(self.bound(right, LONGEST_GAME))
            }
        }
    }

    fn literal(&mut self, form: &Form, value: i32) -> Option<Number> {
        self.in_range(form, value, -MAX_NUMBER..=MAX_NUMBER, "a number").map(Number::Fixed)
    }

    /// `(left goat)` and its like.
    fn tally(
        &mut self,
        form: &Form,
        env: Environment,
        of: fn(PieceId) -> Number,
    ) -> Option<Number> {
        let parts = self.findings.parts(form, Place::Number)?;
        let mut terms: Vec<_> = self.piece_list(parts, env)?.into_iter().map(of).collect();
        Some(match terms.len() {
            0 => Number::Fixed(0),
            1 => terms.remove(0),
            _ => Number::Sum(terms),
        })
    }

    /// The kinds of piece that `words` name, a player standing for all of theirs.
    pub(super) fn piece_list(&mut self, words: &[Form], env: Environment) -> Option<Vec<PieceId>> {
        let lists = every(words.iter().map(|word| {
            let side = match self.relative_side(word, env) {
                Some(side) => side?,
                None => match self.named(word, &[NameKind::Piece, NameKind::Player])? {
                    (NameKind::Piece, index) => return Some(vec![PieceId(index as u8)]),
                    (_, index) => Side::BOTH[index],
                },
            };
            Some(self.owned_by(side))
        }));
        let mut pieces = lists?.concat();
        pieces.order();
        pieces.dedup();
        Some(pieces)
    }

    pub(super) fn owned_by(&self, side: Side) -> Vec<PieceId> {
        let ids = (0..self.pieces.len() as u8).map(PieceId);
        ids.filter(|id| self.pieces[id.index()].owner == Some(side)).collect()
    }

    /// A number that is known before play.
    pub(super) fn constant(&mut self, form: &Form) -> Option<i32> {
        match self.number(form, Environment::default())? {
            Number::Fixed(value) => Some(value),
            _ => self.not_constant(form.span, "this number", "a plain number or an option"),
        }
    }

    pub(super) fn not_constant<T>(&mut self, span: Span, what: &str, instead: &str) -> Option<T> {
        self.findings.fail(
            Diagnostic::new(NOT_CONSTANT, format!("{what} must be known before play begins"))
                .label(span, "this changes during the game")
                .help(format!("use {instead}")),
        )
    }

    pub(super) fn bounded(
        &mut self,
        form: &Form,
        range: RangeInclusive<i32>,
        what: &str,
    ) -> Option<i32> {
        let value = match form.kind {
            FormKind::Number(value) => value,
            _ => self.constant(form)?,
        };
        self.in_range(form, value, range, what)
    }

    pub(super) fn in_range(
        &mut self,
        form: &Form,
        value: i32,
        range: RangeInclusive<i32>,
        what: &str,
    ) -> Option<i32> {
        if range.contains(&value) {
            return Some(value);
        }
        let (low, high) = range.into_inner();
        let fault = if value < low { "too small" } else { "too large" };
        let label = match form.kind {
            FormKind::Number(_) => fault.to_owned(),
            _ => format!("this is {value}, which is {fault}"),
        };
        self.findings.fail(
            Diagnostic::new(OUT_OF_RANGE, format!("{what} must be from {low} to {high}"))
                .label(form.span, label)
                .help(format!("the nearest that fits is {}", value.clamp(low, high))),
        )
    }

    /// `2` or `1..3`, as its two ends.
    pub(super) fn number_range(
        &mut self,
        form: &Form,
        range: RangeInclusive<i32>,
        what: &str,
    ) -> Option<(i32, i32)> {
        let FormKind::Range(low, high) = &form.kind else {
            return self.bounded(form, range, what).map(|value| (value, value));
        };
        let [low, high] = [low, high].map(|end| self.bounded(end, range.clone(), what));
        let (low, high) = (low?, high?);
        if low > high {
            return self.findings.fail(
                Diagnostic::new(OUT_OF_RANGE, "this range runs backwards")
                    .label(form.span, format!("{low} is more than {high}"))
                    .help(format!("put the lower end first: `{high}..{low}`")),
            );
        }
        Some((low, high))
    }
}

fn terms(number: &Number) -> usize {
    match number {
        Number::Sum(parts) => parts.iter().map(terms).sum(),
        Number::Difference(left, right) | Number::Product(left, right) => {
            terms(left) + terms(right)
        }
        _ => 1,
    }
}
