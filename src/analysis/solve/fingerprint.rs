//! Ties a table to its rules.
//!
//! The rules are written out in a form of this module's own, and hashed with 128-bit FNV-1a. Names,
//! descriptions and layout play no part. The words below are part of the table format: a new form
//! of the language gets a new word, and no old word may change.

use super::bytes::Writer;
use super::routes::{Route, routes};
use super::symmetry::beyond;
use crate::board::{Heading, Point};
use crate::machine::{Machine, Part};
use crate::rules::{
    Comparison, Condition, Effect, MoveKind, MoveRule, Number, Pattern, Points, Rules, Side,
    Stalemate,
};

pub(crate) fn rules_fingerprint(machine: &Machine) -> [u8; 16] {
    let rules = &machine.rules;
    let mut encoder = Encoder { rules, out: Writer::default() };
    encoder.setting();
    // Each word says how many parts it has, so the order of a walk fixes the whole tree.
    Part::roots(rules).for_each(|root| root.walk(&mut |part| encoder.part(part)));
    let step = |hash: u128, &byte: &u8| (hash ^ u128::from(byte)).wrapping_mul(1 << 88 | 0x13b);
    encoder.out.0.iter().fold(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d, step).to_le_bytes()
}

struct Encoder<'a> {
    rules: &'a Rules,
    out: Writer,
}

fn or_none(index: Option<usize>) -> usize {
    index.map_or(0, |index| index + 1)
}

impl Encoder<'_> {
    fn word(&mut self, word: &str, numbers: &[usize]) {
        self.out.bytes(word.as_bytes());
        self.out.list(numbers, |out, &number| out.number(number));
    }

    fn points(&mut self, word: &str, points: impl Iterator<Item = Point>) {
        self.word(word, &points.map(Point::index).collect::<Vec<_>>());
    }

    fn routes(&mut self, routes: impl IntoIterator<Item = Route>) {
        let numbers = |Route { from, over, to }| -> Vec<usize> {
            let ends = [from, to].map(|end| or_none(end.map(Point::index)));
            ends.into_iter().chain(over.iter().map(Point::index)).collect()
        };
        let mut routes: Vec<_> = routes.into_iter().map(numbers).collect();
        routes.sort_unstable();
        routes.iter().for_each(|route| self.word("route", route));
    }

    fn setting(&mut self) {
        let rules = self.rules;
        let side = |side: Option<Side>| or_none(side.map(Side::index));
        self.word("board", &[rules.board.size()]);
        let edges = |line: &crate::board::Line| {
            let mut edges: Vec<_> = line.edges().map(|(a, b)| [a.min(b), a.max(b)]).collect();
            edges.sort_unstable();
            edges.concat()
        };
        let mut lines: Vec<_> = rules.board.lines.iter().map(edges).collect();
        lines.sort_unstable();
        lines.into_iter().for_each(|line| self.points("line", line.into_iter()));
        for player in &rules.players {
            let word = match player.stalemate {
                Stalemate::Lose => "loses",
                Stalemate::Win => "wins",
                Stalemate::Draw => "draws",
                Stalemate::Pass => "passes",
            };
            self.word(word, &[]);
        }
        for piece in &rules.pieces {
            self.word("kind", &[side(piece.owner), piece.reserve.into()]);
            let mut start = piece.start.clone();
            start.sort_unstable();
            start
                .iter()
                .for_each(|&(point, height)| self.word("start", &[point.index(), height.into()]));
        }
        for counter in &rules.counters {
            self.word("range", &[counter.each_turn.into()]);
            [counter.low, counter.high, counter.start]
                .iter()
                .for_each(|&it| self.out.signed(it.into()));
        }
        for mark in &rules.marks {
            self.points(if mark.each_turn { "renewed" } else { "marked" }, mark.start.iter());
        }
        for phase in &rules.phases {
            self.word(
                "phase",
                &[side(phase.first), or_none(phase.end.as_ref().map(|end| end.1.index()))],
            );
        }
        rules.forbids.iter().for_each(|forbid| self.word("forbid", &[forbid.player.index()]));
        rules.endings.iter().for_each(|ending| self.word("ending", &[side(ending.winner)]));
    }

    fn part(&mut self, part: Part) {
        match part {
            Part::Pattern(pattern) => self.pattern(pattern),
            Part::Move(rule) => self.rule(rule),
            Part::Effect(effect) => self.effect(effect),
            Part::Condition(condition) => self.condition(condition),
            Part::Number(number) => self.number(number),
            Part::Points(points) => self.set(points),
        }
    }

    fn pattern(&mut self, pattern: &Pattern) {
        match pattern {
            Pattern::Move(_) => {}
            Pattern::Or(parts) => self.word("choice", &[parts.len()]),
            Pattern::Prefer(parts) => self.word("prefer", &[parts.len()]),
            Pattern::Then(parts) => self.word("then", &[parts.len()]),
            Pattern::Times(times, _) => self.word("times", &[(*times).into()]),
            Pattern::Optional(_) => self.word("optional", &[]),
            Pattern::If(..) => self.word("branch", &[]),
            Pattern::While(..) => self.word("while", &[]),
            Pattern::Chain { forced, .. } => self.word("chain", &[(*forced).into()]),
        }
    }

    fn rule(&mut self, rule: &MoveRule) {
        let word = match rule.kind {
            MoveKind::Place => "place",
            MoveKind::Slide { .. } => "slide",
            MoveKind::Jump { .. } => "jump",
            MoveKind::Fly => "fly",
            MoveKind::Remove => "remove",
            MoveKind::Pass => "pass",
        };
        let piece = or_none(rule.piece.map(|piece| piece.index()));
        let [from, to, onto] = [&rule.from, &rule.to, &rule.onto].map(|it| it.is_some().into());
        self.word(word, &[piece, from, to, onto, rule.when.len(), rule.effects.len()]);
        self.routes(routes(rule, &self.rules.board));
    }

    fn effect(&mut self, effect: &Effect) {
        match effect {
            Effect::Capture(_) => self.word("capture", &[]),
            Effect::Put(piece, _) => self.word("put", &[piece.index()]),
            Effect::Become(piece) => self.word("become", &[piece.index()]),
            Effect::SetCounter(counter, _) => self.word("set-counter", &[counter.index()]),
            Effect::SetReserve(piece, _) => self.word("set-reserve", &[piece.index()]),
            Effect::SetMark(mark, _) => self.word("set-mark", &[mark.index()]),
            Effect::If(_, yes, no) => self.word("if", &[yes.len(), no.len()]),
        }
    }

    fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Fixed(value) => self.word("truth", &[(*value).into()]),
            Condition::Compare(comparison, ..) => {
                let word = match comparison {
                    Comparison::Equal => "=",
                    Comparison::Unequal => "!=",
                    Comparison::Less => "<",
                    Comparison::AtMost => "<=",
                    Comparison::Greater => ">",
                    Comparison::AtLeast => ">=",
                };
                self.word(word, &[]);
            }
            Condition::And(parts) => self.word("and", &[parts.len()]),
            Condition::Or(parts) => self.word("or", &[parts.len()]),
            Condition::Not(_) => self.word("not", &[]),
            Condition::Any(_) => self.word("any", &[]),
            Condition::At(..) => self.word("at", &[]),
            Condition::Within(..) => self.word("within", &[]),
            Condition::InLine(_) => self.word("in-line", &[]),
            Condition::ToMove(side) => self.word("to-move", &[side.index()]),
            Condition::InPhase(phase) => self.word("in-phase", &[phase.index()]),
            Condition::Blocked(side) => self.word("blocked", &[side.index()]),
            Condition::Repeated(times) => self.word("repeated", &[(*times).into()]),
            Condition::Shuttled(side, trips) => {
                self.word("shuttled", &[side.index(), (*trips).into()])
            }
        }
    }

    fn number(&mut self, number: &Number) {
        match number {
            Number::Fixed(value) => self.word("number", &[value.cast_unsigned() as usize]),
            Number::Counter(counter) => self.word("counter", &[counter.index()]),
            Number::Count(_) => self.word("count", &[]),
            Number::Reserve(piece) => self.word("reserve", &[piece.index()]),
            Number::Left(piece) => self.word("left", &[piece.index()]),
            Number::Captured(piece) => self.word("captured", &[piece.index()]),
            Number::Turns(side) => self.word("turns", &[side.index()]),
            Number::Sum(terms) => self.word("+", &[terms.len()]),
            Number::Difference(..) => self.word("-", &[]),
        }
    }

    fn set(&mut self, points: &Points) {
        match points {
            Points::Fixed(set) => self.points("points", set.iter()),
            Points::Piece(piece) => self.word("piece", &[piece.index()]),
            Points::Player(side) => self.word("player", &[side.index()]),
            Points::Empty => self.word("empty", &[]),
            Points::Mark(mark) => self.word("mark", &[mark.index()]),
            Points::From => self.word("from", &[]),
            Points::To => self.word("to", &[]),
            Points::Over => self.word("over", &[]),
            Points::Moved => self.word("moved", &[]),
            Points::And(parts) => self.word("intersection", &[parts.len()]),
            Points::Or(parts) => self.word("union", &[parts.len()]),
            Points::Not(_) => self.word("outside", &[]),
            Points::Adjacent(_) => self.word("adjacent", &[]),
            Points::Beyond(_, compass) => {
                self.word("beyond", &[]);
                self.routes(beyond(&self.rules.board, Heading::Towards(*compass)));
            }
            Points::Flanking { .. } => self.word("flanking", &[]),
            Points::Flanked { .. } => self.word("flanked", &[]),
            Points::Can(moves) => self.word("can", &[moves.len()]),
            Points::Before(_) => self.word("before", &[]),
        }
    }
}
