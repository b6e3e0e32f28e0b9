//! Checked values and moves to bit operations, folding what is constant on the way.

use super::geometry::Geometry;
use super::program::{Expr, FieldTest, Generator, LayerTest, Op, Sum, Test, Travel};
use super::set::{Set, narrow};
use super::shape::{Array, Shape, Words};
use super::state::{Slots, VACANT};
use crate::board::Heading;
use crate::machine::routes::{Limits, Routes};
use crate::machine::survey::{Features, Part};
use crate::rules::{
    Comparison, Condition, Effect, MoveKind, MoveRule, Number, PieceId, Points, Rules,
};

pub(super) struct Lowering<'a, S: Shape> {
    pub(super) rules: &'a Rules,
    pub(super) features: &'a Features,
    pub(super) geometry: &'a Geometry<S>,
    pub(super) slots: Slots,
}

impl<S: Shape> Lowering<'_, S> {
    pub(super) fn points(&self, points: &Points) -> Expr<S> {
        let lower = |points: &Points| self.points(points);
        let layer = |piece| Expr::Layer(Slots::layer(piece));
        match points {
            Points::Fixed(set) => Expr::Fixed(self.geometry.set(*set)),
            Points::Piece(piece) => layer(*piece),
            Points::Player(side) => {
                let owned = |&piece: &PieceId| self.rules[piece].owner == Some(*side);
                self.union(self.rules.piece_ids().filter(owned).map(layer).collect())
            }
            Points::Empty => Expr::Layer(VACANT),
            Points::Mark(mark) => Expr::Layer(self.slots.mark(*mark)),
            Points::From => Expr::From,
            Points::To => Expr::To,
            Points::Over => Expr::Over,
            Points::Moved => Expr::Moved,
            Points::And(parts) => self.intersection(parts.iter().map(lower).collect()),
            Points::Or(parts) => self.union(parts.iter().map(lower).collect()),
            Points::Not(inner) => self.complement(lower(inner)),
            Points::Adjacent(inner) => match lower(inner) {
                Expr::Fixed(set) => Expr::Fixed(self.geometry.adjacent(&set)),
                inner => Expr::Adjacent(Box::new(inner)),
            },
            Points::Beyond(inner, compass) => {
                let board = &self.rules.board;
                let beyond = |from| {
                    let further = |&to: &_| board.heads(from, to, Heading::Towards(*compass));
                    narrow::<S>(board.points().filter(further).collect())
                };
                Expr::Beyond(Box::new(lower(inner)), board.points().map(beyond).collect())
            }
            Points::Flanking { middle, victims } => {
                Expr::Flanking(Box::new([lower(middle), lower(victims)]))
            }
            Points::Flanked { hammers, victims, anvils } => {
                Expr::Flanked(Box::new([lower(hammers), lower(victims), lower(anvils)]))
            }
            Points::Can(moves) => {
                let generator = |rule| {
                    let corridor = Limits::of(rule, self.rules).widest(rule, self.rules);
                    self.generator(
                        rule,
                        &Routes::of(rule, corridor, self.rules, &self.geometry.layout),
                    )
                };
                Expr::Can(moves.iter().map(generator).collect())
            }
            Points::Before(inner) => Expr::Before(Box::new(lower(inner))),
        }
    }

    fn union(&self, parts: Vec<Expr<S>>) -> Expr<S> {
        let flat = |part| match part {
            Expr::Or(parts) => parts,
            part => vec![part],
        };
        join(parts.into_iter().flat_map(flat).collect(), Set::empty(), |a, b| a | b, Expr::Or)
    }

    fn intersection(&self, parts: Vec<Expr<S>>) -> Expr<S> {
        match join(parts, self.geometry.all, |a, b| a & b, Expr::And) {
            Expr::And(parts) if let [Expr::Layer(layer), Expr::Fixed(mask)] = parts[..] => {
                Expr::Masked(layer, mask)
            }
            whole => whole,
        }
    }

    fn complement(&self, inner: Expr<S>) -> Expr<S> {
        match inner {
            Expr::Fixed(set) => Expr::Fixed(set ^ self.geometry.all),
            Expr::Not(inner) => *inner,
            inner => Expr::Not(Box::new(inner)),
        }
    }

    fn sum(&self, terms: &[(i32, &Number)]) -> Sum<S> {
        let mut sum = Sum { constant: 0, fields: Vec::new(), counts: Vec::new() };
        terms.iter().for_each(|&(sign, number)| self.add(&mut sum, sign, number));
        sum
    }

    fn add(&self, sum: &mut Sum<S>, sign: i32, number: &Number) {
        let conserved = |piece: &PieceId| self.features.conserved[piece.index()];
        match number {
            Number::Fixed(value) => sum.constant = sum.constant.saturating_add(sign * value),
            Number::Counter(counter) => sum.fields.push((sign, self.slots.counter(*counter))),
            Number::Reserve(piece) => sum.fields.push((sign, Slots::reserve(*piece))),
            Number::Captured(piece) => sum.fields.push((sign, Slots::captured(*piece))),
            Number::Turns(side) => sum.fields.push((sign, self.slots.turns(*side))),
            // Where no piece is ever added, one look at the captures replaces a count.
            Number::Left(piece) if conserved(piece) => {
                self.add(sum, sign, &Number::Fixed(self.features.totals[piece.index()]));
                self.add(sum, -sign, &Number::Captured(*piece));
            }
            Number::Count(Points::Piece(piece)) if conserved(piece) => {
                self.add(sum, sign, &Number::Left(*piece));
                if self.rules[*piece].reserve > 0 {
                    self.add(sum, -sign, &Number::Reserve(*piece));
                }
            }
            Number::Left(piece) => {
                self.add(sum, sign, &Number::Count(Points::Piece(*piece)));
                self.add(sum, sign, &Number::Reserve(*piece));
            }
            Number::Count(points) => sum.counts.push((sign, self.points(points))),
            Number::Sum(terms) => terms.iter().for_each(|term| self.add(sum, sign, term)),
            Number::Difference(left, right) => {
                self.add(sum, sign, left);
                self.add(sum, -sign, right);
            }
        }
    }

    pub(super) fn test(&self, condition: &Condition) -> Test<S> {
        let tests = |parts: &[Condition]| parts.iter().map(|part| self.test(part)).collect();
        let both = |a, b| self.occupies(self.intersection(vec![a, b]));
        match condition {
            Condition::Fixed(value) => Test::Fixed(*value),
            Condition::Compare(comparison, left, right) => {
                compare(*comparison, self.sum(&[(1, left), (-1, right)]))
            }
            Condition::And(parts) => Test::All(tests(parts)),
            Condition::Or(parts) => Test::Any(tests(parts)),
            Condition::Not(inner) => negate(self.test(inner)),
            Condition::Any(points) => self.occupies(self.points(points)),
            Condition::At(a, b) => both(self.points(a), self.points(b)),
            Condition::Within(a, b) => {
                negate(both(self.points(a), self.complement(self.points(b))))
            }
            Condition::InLine(points) => Test::InLine(self.points(points)),
            Condition::ToMove(side) => Test::ToMove(*side),
            Condition::InPhase(phase) => Test::InPhase(*phase),
            Condition::Blocked(_) => unreachable!("`blocked` is folded into each node's endings"),
            Condition::Repeated(times) => Test::Repeated(*times),
            Condition::Shuttled(side, trips) => Test::Shuttled(*side, 2 * trips),
        }
    }

    /// The test that `points` has some point: one masked comparison, where a layer and a fixed set
    /// are all that it involves.
    fn occupies(&self, points: Expr<S>) -> Test<S> {
        let (part, mask) = match &points {
            Expr::Fixed(set) => return Test::Fixed(!set.points.is_zero()),
            Expr::Masked(layer, mask) => (&Expr::Layer(*layer), mask.points),
            Expr::And(parts) => match &parts[..] {
                [part, Expr::Fixed(set)] => (part, set.points),
                _ => return Test::Occupies(points),
            },
            part => (part, self.geometry.all.points),
        };
        let (part, value) = match part {
            Expr::Not(inner) => (&**inner, mask),
            part => (part, Words::zero()),
        };
        match part {
            Expr::Layer(layer) => {
                Test::Layer(LayerTest { layer: *layer as u8, mask, value, equal: false })
            }
            _ => Test::Occupies(points),
        }
    }

    fn effects(&self, effects: &[Effect]) -> Vec<Op<S>> {
        let set = |field, value: &Number, low, high| Op::SetField {
            field,
            value: self.sum(&[(1, value)]),
            low,
            high,
        };
        let lower = |effect: &Effect| match effect {
            Effect::Capture(points) => Op::Capture(self.points(points)),
            Effect::Put(piece, points) => Op::Put(*piece, self.points(points)),
            Effect::Become(piece) => Op::Become(*piece),
            Effect::SetCounter(id, value) => {
                set(self.slots.counter(*id), value, self.rules[*id].low, self.rules[*id].high)
            }
            Effect::SetReserve(piece, value) => {
                set(Slots::reserve(*piece), value, 0, u8::MAX.into())
            }
            Effect::SetMark(mark, points) => {
                Op::SetLayer(self.slots.mark(*mark), self.points(points))
            }
            Effect::If(condition, yes, no) => {
                Op::If(self.test(condition), self.effects(yes), self.effects(no))
            }
        };
        effects.iter().map(lower).collect()
    }

    pub(super) fn generator(&self, rule: &MoveRule, routes: &Routes) -> Generator<S> {
        let points = |row: &Vec<u64>| S::Points::from_fn(|i| row[i]);
        let rays = |row: &Vec<u64>| {
            let rays = [0, 1].map(|way| S::Edges::from_fn(|i| row[2 * i + way]));
            (!rays[0].or(rays[1]).is_zero()).then_some(rays)
        };
        let line = |over| Travel::Line { lengths: routes.0.iter().map(rays).collect(), over };
        let changing = |limit: &Option<Points>| {
            limit
                .as_ref()
                .map(|limit| self.points(limit))
                .filter(|limit| !matches!(limit, Expr::Fixed(_)))
        };
        Generator {
            travel: match &rule.kind {
                MoveKind::Place => Travel::Place(points(&routes.0[0])),
                MoveKind::Slide { .. } => line(Expr::Layer(VACANT)),
                MoveKind::Jump { over, .. } => line(self.points(over)),
                MoveKind::Fly => Travel::Fly(routes.0.iter().map(points).collect()),
                MoveKind::Remove => Travel::Remove(points(&routes.0[0])),
                MoveKind::Pass => Travel::Pass,
            },
            fill: None,
            piece: rule.piece.unwrap_or(PieceId(0)),
            from: changing(&rule.from),
            to: changing(&rule.to),
            onto: rule.onto.as_ref().map(|onto| self.points(onto)),
            when: rule.when.iter().map(|condition| self.test(condition)).collect(),
            effects: self.effects(&rule.effects),
            looks_back: Part::Move(rule)
                .contains(|part| matches!(part, Part::Points(Points::Before(_)))),
        }
    }
}

/// Joins `parts`, with all the fixed ones folded into one that comes last.
fn join<S: Shape>(
    mut parts: Vec<Expr<S>>,
    unit: Set<S>,
    operation: fn(Set<S>, Set<S>) -> Set<S>,
    whole: fn(Vec<Expr<S>>) -> Expr<S>,
) -> Expr<S> {
    let mut fixed = unit;
    parts.retain(|part| match part {
        Expr::Fixed(set) => {
            fixed = operation(fixed, *set);
            false
        }
        _ => true,
    });
    if fixed != unit || parts.is_empty() {
        parts.push(Expr::Fixed(fixed));
    }
    if parts.len() == 1 { parts.remove(0) } else { whole(parts) }
}

/// The test that `difference` compares so with zero.
fn compare<S: Shape>(comparison: Comparison, difference: Sum<S>) -> Test<S> {
    let (low, high) = match comparison {
        Comparison::Unequal => return negate(compare(Comparison::Equal, difference)),
        Comparison::Equal => (0, 0),
        Comparison::Less => (i32::MIN, -1),
        Comparison::AtMost => (i32::MIN, 0),
        Comparison::Greater => (1, i32::MAX),
        Comparison::AtLeast => (0, i32::MAX),
    };
    match (&difference.fields[..], &difference.counts[..]) {
        ([], []) => Test::Fixed((low..=high).contains(&difference.constant)),
        (&[(sign, field)], []) => {
            let solve =
                |bound| i64::from(sign) * (i64::from(bound) - i64::from(difference.constant));
            let (a, b) = (solve(low), solve(high));
            let (low, high) = (a.min(b).max(i16::MIN.into()), a.max(b).min(i16::MAX.into()));
            match u16::try_from(high - low) {
                Ok(u16::MAX) => Test::Fixed(true),
                Ok(span) => Test::Field(FieldTest { field: field as u8, low: low as i16, span }),
                Err(_) => Test::Fixed(false),
            }
        }
        _ => Test::Between(difference, low, high),
    }
}

fn negate<S: Shape>(test: Test<S>) -> Test<S> {
    match test {
        Test::Fixed(value) => Test::Fixed(!value),
        Test::Field(FieldTest { field, low, span }) => {
            let low = low.wrapping_add_unsigned(span).wrapping_add(1);
            Test::Field(FieldTest { field, low, span: u16::MAX - 1 - span })
        }
        Test::Layer(test) => Test::Layer(LayerTest { equal: !test.equal, ..test }),
        Test::Not(inner) => *inner,
        test => Test::Not(Box::new(test)),
    }
}
