//! Where a move may go, and what it may bring about.

use super::bounds::Bounds;
use super::range::gcd;
use super::{CONTENTS, EMPTY, Prospect, content};
use crate::board::{Board, Point, PointSet};
use crate::machine::Part;
use crate::rules::{Effect, MoveKind, MoveRule, PieceId, Points, RowLength};

/// A point, then the points that follow it one way along a line, short of coming full circle.
pub(super) struct Course {
    pub(super) points: Vec<Point>,
    pub(super) line: usize,
}

pub(super) fn courses(board: &Board) -> Vec<Course> {
    let lines = board.lines.iter().enumerate();
    lines.flat_map(|(line, it)| it.paths().map(move |points| Course { points, line })).collect()
}

/// Where a move may start and land, and what it may pass.
#[derive(Clone, Copy, Default)]
pub(super) struct Reach {
    pub(super) from: PointSet,
    pub(super) to: PointSet,
    /// By what the points hold.
    pub(super) over: [PointSet; CONTENTS],
}

impl Prospect<'_> {
    /// Where a move's own limits let it start, pass and land, whatever the lines.
    fn corridor(&self, rule: &MoveRule) -> Reach {
        let holds = &self.facts.holds;
        let mover = rule.piece.map_or(EMPTY, content);
        let onto = rule.onto.as_ref().map(|onto| self.limit(Some(onto)));
        let mut landing = self.limit(rule.to.as_ref());
        for (index, may) in landing.may.iter_mut().enumerate().skip(1) {
            *may = *may & onto.map_or(PointSet::EMPTY, |onto| onto.may[index]);
        }
        let over = match &rule.kind {
            MoveKind::Jump { over, .. } => self.limit(Some(over)),
            _ => self.limit(Some(&Points::Empty)),
        };
        Reach {
            from: self.limit(rule.from.as_ref()).may[mover] & holds[mover],
            to: self.ever(&landing),
            over: std::array::from_fn(|index| over.may[index] & holds[index]),
        }
    }

    /// `None` if the move can never be made.
    pub(super) fn reach(&self, rule: &MoveRule) -> Option<Reach> {
        let open = self.corridor(rule);
        let mut reach = Reach::default();
        match rule.kind {
            MoveKind::Pass => {}
            MoveKind::Remove => reach.from = open.from,
            MoveKind::Place if self.stock(rule.piece?).reserve.high > 0 => reach.to = open.to,
            MoveKind::Fly if !open.from.is_empty() && !open.to.is_empty() => {
                (reach.from, reach.to) = (open.from, open.to);
            }
            MoveKind::Place | MoveKind::Fly => {}
            MoveKind::Slide { .. } | MoveKind::Jump { .. } => {
                reach = self.follow_lines(rule, &open)
            }
        }
        let routed = rule.kind == MoveKind::Pass || !(reach.from | reach.to).is_empty();
        let barred = || rule.when.iter().any(|when| self.truth_along(when, &reach) == Some(false));
        (routed && !barred()).then_some(reach)
    }

    fn follow_lines(&self, rule: &MoveRule, open: &Reach) -> Reach {
        let board = &self.rules.board;
        let passable = open.over.iter().fold(PointSet::EMPTY, |all, &set| all | set);
        let farthest = (0..board.size()).rfind(|&passed| rule.kind.may_pass(passed)).unwrap_or(0);
        let (mut reach, mut over, mut work) =
            (Reach::default(), PointSet::EMPTY, self.courses.len());
        for course in self.courses.iter().filter(|course| open.from.contains(course.points[0])) {
            let (from, mut passed) = (course.points[0], PointSet::EMPTY);
            for (count, &to) in course.points[1..].iter().enumerate().take(farthest + 1) {
                work += 1 + rule.directions.len() + rule.along.len();
                if rule.kind.may_pass(count)
                    && open.to.contains(to)
                    && rule.may_follow(&board.lines[course.line].labels)
                    && rule.may_head(board, from, to)
                {
                    reach.from.insert(from);
                    reach.to.insert(to);
                    over = over | passed;
                }
                if !passable.contains(to) {
                    break;
                }
                passed.insert(to);
            }
        }
        self.spend(work as u64 / 4);
        Reach { over: open.over.map(|set| set & over), ..reach }
    }

    /// Whether `rule` could pass the middle one of three points, if they were on one line.
    pub(in crate::inspect) fn would_cross(
        &self,
        rule: &MoveRule,
        row: [Point; 3],
        labels: &[String],
    ) -> bool {
        if self.is_spent()
            || !rule.may_follow(labels)
            || !rule.may_head(&self.rules.board, row[0], row[2])
        {
            return false;
        }
        let open = self.corridor(rule);
        let passes = open.over.iter().any(|over| over.contains(row[1]));
        let short = rule.kind.may_pass(1) && open.from.contains(row[0]) && open.to.contains(row[2]);
        let flanks = |part| {
            let (ends, middle) = match part {
                Part::Points(Points::Flanking { victims, .. }) => (&**victims, &Points::To),
                Part::Points(Points::Flanked { victims, .. }) => (&Points::To, &**victims),
                _ => return false,
            };
            let ever = |points| self.ever(&self.bounds(points, &open));
            ever(ends).contains(row[0]) && ever(middle).contains(row[1])
        };
        passes && (short || rule.kind.may_pass(2)) || Part::Move(rule).contains(flanks)
    }

    /// Adds to the facts all that `Automaton::moves[index]` may do.
    pub(super) fn make(&mut self, index: usize) {
        let rule = &self.machine.automaton.moves[index];
        let Some(mut reach) = self.reach(rule) else { return };
        self.facts.made[index] = true;
        if let Some(onto) = &rule.onto {
            let mut landed_on = self.limit(Some(onto));
            landed_on.may = landed_on.may.map(|may| may & reach.to);
            // A piece joins a pile of its own kind.
            landed_on.may[rule.piece.map_or(EMPTY, content)] = PointSet::EMPTY;
            self.capture(index, &landed_on, 1, rule.effects.is_empty());
        }
        self.widen(EMPTY, reach.from);
        if let Some(piece) = rule.piece {
            self.widen(content(piece), reach.to);
            self.facts.fates[piece.index()].placed |= rule.kind == MoveKind::Place;
            if rule.kind == MoveKind::Remove {
                self.lose(index, piece, 1, rule.effects.is_empty());
            }
        }
        if rule.effects.len() > 1 || !matches!(rule.effects[..], [Effect::Capture(_)]) {
            // An earlier effect may have emptied or refilled the points that were passed.
            let passed = reach.over.iter().fold(PointSet::EMPTY, |all, &set| all | set);
            let refills =
                Part::Move(rule).contains(|it| matches!(it, Part::Effect(Effect::Put(..))));
            reach.over[..if refills { CONTENTS } else { 1 }].fill(passed);
        }
        self.run(index, &rule.effects, &reach);
    }

    fn widen(&mut self, content: usize, points: PointSet) {
        self.facts.holds[content] = self.facts.holds[content] | points;
    }

    fn run(&mut self, index: usize, effects: &[Effect], reach: &Reach) {
        let rule = &self.machine.automaton.moves[index];
        for effect in effects {
            match effect {
                Effect::Capture(points) => {
                    let alone = matches!(rule.effects[..], [Effect::Capture(_)]);
                    let exact = match (points, &rule.kind) {
                        (
                            Points::Over,
                            MoveKind::Jump { row: RowLength::Between(low, high), over },
                        ) if alone
                            && low == high
                            && self.limit(Some(over)).may[EMPTY].is_empty() =>
                        {
                            i64::from(*low)
                        }
                        _ => 0,
                    };
                    // Each line through one point has a pair of its own.
                    let pairs = matches!(points, Points::Flanking { middle, victims }
                        if **middle == Points::To && self.limit(Some(victims)).may[EMPTY].is_empty());
                    let batch = if pairs { 2 } else { exact.max(1) };
                    let single = exact == 1 && rule.onto.is_none();
                    self.capture(index, &self.bounds(points, reach), batch, single);
                }
                Effect::Put(piece, points) => {
                    let vacant = self.bounds(points, reach).may[EMPTY] & self.facts.holds[EMPTY];
                    self.widen(content(*piece), vacant);
                }
                Effect::Become(piece) => self.widen(content(*piece), reach.to),
                Effect::SetCounter(id, number) => {
                    let (value, counter) = (self.range(number, reach), &self.rules[*id]);
                    let (floor, ceiling) = (i64::from(counter.low), i64::from(counter.high));
                    // A count is let run to its bound at once, rather than by one each round.
                    let counts = Part::Number(number).contains(|it| {
                        matches!(it, Part::Number(crate::rules::Number::Counter(_)))
                    });
                    let (low, high) = &mut self.facts.counters[id.index()];
                    if value.low < *low {
                        *low = if counts { floor } else { value.low.max(floor) };
                    }
                    if value.high > *high {
                        *high = if counts { ceiling } else { value.high.min(ceiling) };
                    }
                }
                Effect::SetMark(mark, points) => {
                    let marked = self.ever(&self.bounds(points, reach));
                    self.facts.marks[mark.index()] = self.facts.marks[mark.index()] | marked;
                }
                // A piece whose reserve is set is never taken to have any bound.
                Effect::SetReserve(..) => {}
                Effect::If(condition, yes, no) => {
                    let truth = self.truth_along(condition, reach);
                    for (branch, unless) in [(yes, false), (no, true)] {
                        if truth != Some(unless) {
                            self.run(index, branch, reach);
                        }
                    }
                }
            }
        }
    }

    /// Notes that a move takes a multiple of `batch` pieces from a set, or at most a `single` one.
    fn capture(&mut self, index: usize, set: &Bounds, batch: i64, single: bool) {
        let taken = |piece| (piece, set.may[content(piece)] & self.facts.holds[content(piece)]);
        let victims = self.rules.piece_ids().map(taken).filter(|(_, points)| !points.is_empty());
        let victims: Vec<_> = victims.collect();
        for &(piece, points) in &victims {
            self.widen(EMPTY, points);
            self.lose(index, piece, if victims.len() == 1 { batch } else { 1 }, single);
        }
    }

    fn lose(&mut self, index: usize, piece: PieceId, batch: i64, single: bool) {
        let fate = &mut self.facts.fates[piece.index()];
        fate.batch = gcd(fate.batch, batch);
        fate.in_bulk |= !single || self.facts.followed[index];
        self.facts.captures[index] = true;
    }
}
