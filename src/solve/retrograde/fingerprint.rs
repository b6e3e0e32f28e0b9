//! Ties a table to its rules.
//!
//! The rules are written out in a form of this module's own, and hashed with 128-bit FNV-1a. Names,
//! descriptions and layout play no part. The words below are part of the table format: a new form
//! of the language gets a new word, a new field writes nothing while it has its default, and no
//! old word may change.

use super::bytes::Writer;
use crate::board::{Heading, Line, Point};
use crate::ir::{Core, Route, TurnExpr};
use crate::machine::Machine;
use crate::rules::{
    Comparison, Condition, Course, Effect, Gaps, MoveKind, MoveRule, Number, Pattern, Points,
    RowLength, Rules, Side, Stalemate,
};
use crate::sort::Order;

pub(crate) fn rules_fingerprint(machine: &Machine) -> [u8; 16] {
    let mut encoder =
        Encoder { rules: &machine.rules, core: &machine.core, out: Writer::default() };
    encoder.declarations();
    encoder.clauses();
    let step = |hash: u128, &byte: &u8| (hash ^ u128::from(byte)).wrapping_mul(1 << 88 | 0x13b);
    encoder.out.0.iter().fold(0x6c62_272e_07bb_0142_62b8_2175_6295_c58d, step).to_le_bytes()
}

/// Writes each form as a word, which says how many parts it has, and then those parts. No `match` here
/// has a catch-all arm and no pattern skips fields, so a new form cannot be left out.
struct Encoder<'a> {
    rules: &'a Rules,
    core: &'a Core,
    out: Writer,
}

fn or_none(index: Option<usize>) -> usize {
    index.map_or(0, |index| index + 1)
}

fn row_numbers(row: RowLength) -> [usize; 2] {
    match row {
        RowLength::Between(low, high) => [low.into(), high.into()],
        RowLength::Odd => [0, 0],
    }
}

impl Encoder<'_> {
    fn word(&mut self, word: &str, numbers: &[usize]) {
        self.out.bytes(word.as_bytes());
        self.out.list(numbers, |out, &number| out.number(number));
    }

    fn points(&mut self, word: &str, points: impl Iterator<Item = Point>) {
        self.word(word, &points.map(Point::index).collect::<Vec<_>>());
    }

    fn routes(&mut self, routes: &mut dyn Iterator<Item = Route>) {
        let numbers = |Route { from, first: _, over, to }| -> Vec<usize> {
            let ends = [from, to].map(|end| or_none(end.map(Point::index)));
            ends.into_iter().chain(over.iter().map(Point::index)).collect()
        };
        let mut routes: Vec<_> = routes.map(numbers).collect();
        routes.order();
        routes.iter().for_each(|route| self.word("route", route));
    }

    fn declarations(&mut self) {
        let rules = self.rules;
        let side = |side: Option<Side>| or_none(side.map(Side::index));
        self.word("board", &[rules.board.size()]);
        let edges = |line: &Line| {
            let mut edges: Vec<_> = line.edges().map(|(a, b)| [a.min(b), a.max(b)]).collect();
            edges.order();
            edges.concat()
        };
        let mut lines: Vec<_> = rules.board.lines.iter().map(edges).collect();
        lines.order();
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
            start.order();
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

    fn clauses(&mut self) {
        let Rules {
            phases,
            forbids,
            endings,
            after_move,
            after_turn,
            must_end,
            most,
            board: _,
            players: _,
            pieces: _,
            counters: _,
            marks: _,
            // These have no effect on play.
            about: _,
            options: _,
            board_span: _,
            zones: _,
            examples: _,
            allowed: _,
            terms: _,
        } = self.rules;
        phases.iter().flat_map(|phase| &phase.turns).for_each(|turn| self.pattern(turn));
        phases.iter().flat_map(|phase| &phase.end).for_each(|end| self.condition(&end.0));
        forbids.iter().for_each(|forbid| self.condition(&forbid.condition));
        endings.iter().for_each(|ending| self.condition(&ending.condition));
        for effect in after_move {
            self.word("after-move", &[]);
            self.effect(effect);
        }
        for side in 0..2 {
            for effect in &after_turn[side] {
                self.word("after-turn", &[side]);
                self.effect(effect);
            }
            most[side].iter().for_each(|score| self.of_numbers("most", &[side], &[score]));
        }
        for requirement in must_end {
            self.word("must-end", &[requirement.player.index()]);
            self.condition(&requirement.condition);
        }
    }

    fn pattern(&mut self, pattern: &Pattern) {
        let mut form = |word, numbers: &[usize], guard: Option<&Condition>, parts: &[&Pattern]| {
            self.word(word, numbers);
            guard.into_iter().for_each(|guard| self.condition(guard));
            parts.iter().for_each(|part| self.pattern(part));
        };
        match pattern {
            Pattern::Or(parts) => form("choice", &[parts.len()], None, &Vec::from_iter(parts)),
            Pattern::Prefer(parts) => form("prefer", &[parts.len()], None, &Vec::from_iter(parts)),
            Pattern::Then(parts) => form("then", &[parts.len()], None, &Vec::from_iter(parts)),
            Pattern::Times(times, body) => form("times", &[(*times).into()], None, &[body]),
            Pattern::Optional(body) => form("optional", &[], None, &[body]),
            Pattern::If(guard, yes, no) => form("branch", &[], Some(guard), &[yes, no]),
            Pattern::While(guard, body) => form("while", &[], Some(guard), &[body]),
            Pattern::Chain { body, forced } => form("chain", &[(*forced).into()], None, &[body]),
            Pattern::Move(rule) => self.rule(rule),
        }
    }

    fn rule(&mut self, rule: &MoveRule) {
        // Its routes stand for its directions, labels and lengths.
        let MoveRule {
            kind,
            piece,
            name,
            course,
            from,
            to,
            onto,
            when,
            effects,
            directions: _,
            along: _,
            span: _,
        } = rule;
        if let Some(name) = name {
            self.word("called", &name.bytes().map(usize::from).collect::<Vec<_>>());
        }
        match course {
            Some((Course::Straight, onward)) => self.word("straight", &[onward.index()]),
            Some((Course::Turning, onward)) => self.word("turning", &[onward.index()]),
            None => {}
        }
        let (word, over) = match kind {
            MoveKind::Place => ("place", None),
            MoveKind::Slide { shortest: _, longest: _ } => ("slide", None),
            MoveKind::Jump { over, row: _, gaps: Gaps::NONE } => ("jump", Some(over)),
            MoveKind::Jump { over, row, gaps: Gaps { before, after } } => {
                let gaps = [before.0, before.1, after.0, after.1].map(usize::from);
                self.word("gaps", &[&gaps[..], &row_numbers(*row)].concat());
                ("jump", Some(over))
            }
            MoveKind::Fly => ("fly", None),
            MoveKind::Remove => ("remove", None),
            MoveKind::Pass => ("pass", None),
        };
        let piece = or_none(piece.map(|piece| piece.index()));
        let given = [from, to, onto].map(|it| it.is_some().into());
        self.word(word, &[&[piece], &given[..], &[when.len(), effects.len()]].concat());
        let (core, alone) = (self.core, Pattern::Move(Box::new(rule.clone())));
        let TurnExpr::Move(offer) = core.lower_pattern(self.rules, &alone) else {
            unreachable!("lowering keeps the shape of a pattern")
        };
        self.routes(&mut core.routes(&offer.action));
        over.into_iter().chain(from).chain(to).chain(onto).for_each(|limit| self.set(limit));
        when.iter().for_each(|condition| self.condition(condition));
        effects.iter().for_each(|effect| self.effect(effect));
    }

    /// A word whose parts are sets.
    fn of_sets(&mut self, word: &str, numbers: &[usize], parts: &[&Points]) {
        self.word(word, numbers);
        parts.iter().for_each(|part| self.set(part));
    }

    /// A word whose parts are numbers.
    fn of_numbers(&mut self, word: &str, numbers: &[usize], parts: &[&Number]) {
        self.word(word, numbers);
        parts.iter().for_each(|part| self.number(part));
    }

    fn effect(&mut self, effect: &Effect) {
        match effect {
            Effect::Capture(points) => self.of_sets("capture", &[], &[points]),
            Effect::CaptureLater(taken, points) => {
                self.of_sets("capture-later", &[taken.index()], &[points])
            }
            Effect::Convert(piece, points) => self.of_sets("convert", &[piece.index()], &[points]),
            Effect::Put(piece, points) => self.of_sets("put", &[piece.index()], &[points]),
            Effect::Become(piece) => self.word("become", &[piece.index()]),
            Effect::SetCounter(it, value) => {
                self.of_numbers("set-counter", &[it.index()], &[value])
            }
            Effect::SetReserve(it, value) => {
                self.of_numbers("set-reserve", &[it.index()], &[value])
            }
            Effect::SetMark(mark, points) => self.of_sets("set-mark", &[mark.index()], &[points]),
            Effect::If(condition, yes, no) => {
                self.word("if", &[yes.len(), no.len()]);
                self.condition(condition);
                yes.iter().chain(no).for_each(|effect| self.effect(effect));
            }
        }
    }

    fn condition(&mut self, condition: &Condition) {
        match condition {
            Condition::Fixed(value) => self.word("truth", &[(*value).into()]),
            Condition::Compare(comparison, left, right) => {
                let word = match comparison {
                    Comparison::Equal => "=",
                    Comparison::Unequal => "!=",
                    Comparison::Less => "<",
                    Comparison::AtMost => "<=",
                    Comparison::Greater => ">",
                    Comparison::AtLeast => ">=",
                };
                self.of_numbers(word, &[], &[left, right]);
            }
            Condition::And(parts) | Condition::Or(parts) => {
                let word = if matches!(condition, Condition::And(_)) { "and" } else { "or" };
                self.word(word, &[parts.len()]);
                parts.iter().for_each(|part| self.condition(part));
            }
            Condition::Not(inner) => {
                self.word("not", &[]);
                self.condition(inner);
            }
            Condition::Any(points) => self.of_sets("any", &[], &[points]),
            Condition::At(a, b) => self.of_sets("at", &[], &[a, b]),
            Condition::Within(a, b) => self.of_sets("within", &[], &[a, b]),
            Condition::StopsAt(points) => self.of_sets("stop-at", &[], &[points]),
            Condition::InLine(points) => self.of_sets("in-line", &[], &[points]),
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
            Number::Count(points) => self.of_sets("count", &[], &[points]),
            Number::Reserve(piece) => self.word("reserve", &[piece.index()]),
            Number::Left(piece) => self.word("left", &[piece.index()]),
            Number::Captured(piece) => self.word("captured", &[piece.index()]),
            Number::Turns(side) => self.word("turns", &[side.index()]),
            Number::Sum(terms) => self.of_numbers("+", &[terms.len()], &Vec::from_iter(terms)),
            Number::Difference(left, right) => self.of_numbers("-", &[], &[left, right]),
            Number::Product(left, right) => self.of_numbers("*", &[], &[left, right]),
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
            Points::And(parts) => {
                self.of_sets("intersection", &[parts.len()], &Vec::from_iter(parts))
            }
            Points::Or(parts) => self.of_sets("union", &[parts.len()], &Vec::from_iter(parts)),
            Points::Not(inner) => self.of_sets("outside", &[], &[inner]),
            Points::Adjacent(inner) => self.of_sets("adjacent", &[], &[inner]),
            Points::Beyond(inner, compass) => {
                self.word("beyond", &[]);
                self.heading(Heading::Towards(*compass));
                self.set(inner);
            }
            Points::Flanking { middle, victims } => {
                self.of_sets("flanking", &[], &[middle, victims])
            }
            Points::Flanked { hammers, victims, anvils } => {
                self.of_sets("flanked", &[], &[hammers, victims, anvils]);
            }
            Points::Enclosed { hammers, victims, anvils, row } => {
                self.of_sets("enclosed", &row_numbers(*row), &[hammers, victims, anvils]);
            }
            Points::Ahead(inner) => self.of_sets("ahead", &[], &[inner]),
            Points::Behind(inner) => self.of_sets("behind", &[], &[inner]),
            Points::InARow { points, shortest, longest } => {
                self.of_sets("in-a-row", &[(*shortest).into(), (*longest).into()], &[points]);
            }
            Points::Rays { origins, through, backing, headings } => {
                backing.iter().for_each(|backing| self.of_sets("backed-by", &[], &[backing]));
                self.of_sets("rays", &[headings.len()], &[origins, through]);
                for &heading in headings {
                    self.word("heading", &[]);
                    self.heading(heading);
                }
            }
            Points::Region { seeds, through } => self.of_sets("region", &[], &[seeds, through]),
            Points::Keep { start, test } => self.of_sets("keep", &[], &[start, test]),
            Points::Kept => self.word("kept", &[]),
            Points::Can(moves) => {
                self.word("can", &[moves.len()]);
                moves.iter().for_each(|rule| self.rule(rule));
            }
            Points::Before(inner) => self.of_sets("before", &[], &[inner]),
        }
    }

    /// A heading, as a route from each point to each that lies that way from it.
    fn heading(&mut self, heading: Heading) {
        let board = &self.rules.board;
        self.routes(&mut board.points().flat_map(|from| {
            let further = board.points().filter(move |&to| board.heads(from, to, heading));
            further.map(move |to| Route { from: Some(from), to: Some(to), ..Route::NONE })
        }));
    }
}
