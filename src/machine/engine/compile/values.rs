//! Numbers, conditions and effects to sums, tests and operations.

use super::Compiler;
use super::sets::is_pointwise;
use crate::ir::{Contents, Formula, Linear, Part, SetExpr, Status, Term, Update};
use crate::machine::engine::passes::Pass;
use crate::machine::engine::program::{
    Assignment, Expr, FieldTest, LayerTest, Op, Selection, Sum, Test, Trace,
};
use crate::machine::engine::state::Slots;
use crate::rules::MarkId;

impl Compiler<'_> {
    pub(super) fn sum(&mut self, linear: &Linear) -> Sum {
        let mut sum = Sum { constant: linear.constant.into(), ..Sum::default() };
        for (factor, term) in &linear.terms {
            let factor = i64::from(*factor);
            match *term {
                Term::Reserve(piece) => sum.add_field(factor, Slots::reserve(piece)),
                Term::Captured(piece) => sum.add_field(factor, Slots::captured(piece)),
                Term::Counter(counter) => sum.add_field(factor, self.slots.counter(counter)),
                Term::Turns(side) => sum.add_field(factor, self.slots.turns(side)),
                // Where no piece is ever added, a look at the others replaces a count.
                Term::OnBoard(piece) if self.core.features.conserved[piece.index()] => {
                    sum.constant += factor * i64::from(self.core.features.totals[piece.index()]);
                    sum.add_field(-factor, Slots::captured(piece));
                    if self.rules[piece].reserve > 0 {
                        sum.add_field(-factor, Slots::reserve(piece));
                    }
                }
                Term::OnBoard(piece) => {
                    sum.counts.push((factor, self.set(&SetExpr::Holding(Contents::piece(piece)))));
                }
                Term::Count(ref set) => sum.counts.push((factor, self.set(set))),
                Term::Product(ref parts) => {
                    sum.products.push((factor, [self.sum(&parts[0]), self.sum(&parts[1])]));
                }
            }
        }
        sum.fields.retain(|&(factor, _)| factor != 0);
        sum
    }

    pub(in crate::machine::engine) fn test(&mut self, formula: &Formula) -> Test {
        match formula {
            Formula::Fixed(value) => Test::Fixed(*value),
            Formula::And(parts) => Test::All(self.tests(parts)),
            Formula::Or(parts) => Test::Any(self.tests(parts)),
            Formula::Not(inner) => self.test(inner).negated(),
            Formula::Zero(linear) => self.sum(linear).between(0, 0),
            Formula::NonNegative(linear) => self.sum(linear).between(0, i64::MAX),
            Formula::Any(set) => {
                // A `can` would be compiled twice, and one within it four times.
                let has_can =
                    || Part::Set(set).contains(|it| matches!(it, Part::Set(SetExpr::Can(_))));
                match self
                    .bound_without_keep(set, false)
                    .filter(|it| !it.is_nowhere() && !has_can())
                {
                    Some(subset) if self.applies(Pass::EarlyExits) => {
                        Test::Any(vec![self.occupies(&subset), self.occupies(set)])
                    }
                    _ => self.occupies(set),
                }
            }
            Formula::Covered(set, covers) => Test::Covered(self.set(set), covers.clone()),
            Formula::Status(status) => match *status {
                Status::ToMove(side) => Test::ToMove(side),
                Status::InPhase(phase) => Test::InPhase(phase),
                Status::Blocked(_) => unreachable!("`blocked` is folded into each node's endings"),
                Status::Repeated(times) => Test::Repeated(times.into()),
                Status::Shuttled(side, trips) => {
                    Test::at_least(self.slots.shuttle(side), 2 * i32::from(trips) + 1)
                }
            },
        }
    }

    /// The quick tests come first, as no test has side effects.
    pub(super) fn tests(&mut self, formulas: &[Formula]) -> Vec<Test> {
        let (mut quick, mut others) = (Vec::new(), Vec::new());
        for formula in formulas {
            let test = self.test(formula);
            if test.is_quick() { &mut quick } else { &mut others }.push(test);
        }
        quick.append(&mut others);
        quick
    }

    /// A superset or a subset of `set` that spares the rounds of a `keep` in it, if it has one.
    fn bound_without_keep(&self, set: &SetExpr, upper: bool) -> Option<SetExpr> {
        let each = |parts: &[SetExpr]| {
            let bounds: Vec<_> =
                parts.iter().map(|it| self.bound_without_keep(it, upper)).collect();
            let changes = bounds.iter().any(Option::is_some);
            let parts = bounds
                .into_iter()
                .zip(parts)
                .map(|(bound, part)| bound.unwrap_or_else(|| part.clone()));
            changes.then(|| parts.collect::<Vec<_>>())
        };
        match set {
            SetExpr::Keep { start, .. } => {
                Some(if upper { (**start).clone() } else { SetExpr::NOWHERE })
            }
            SetExpr::And(parts) => Some(self.core.intersection(each(parts)?)),
            SetExpr::Or(parts) => Some(self.core.union(each(parts)?)),
            SetExpr::Not(inner) => {
                Some(self.core.complement(self.bound_without_keep(inner, !upper)?))
            }
            _ => None,
        }
    }

    /// The test that a set has some point.
    fn occupies(&mut self, set: &SetExpr) -> Test {
        match self.set(set) {
            Expr::Select(it) if let Some(test) = it.as_layer_test() => Test::Layer(test),
            Expr::Can(generators) if self.applies(Pass::EarlyExits) => Test::CanMove(generators),
            Expr::And(mut parts)
                if let Some(index) = parts.iter().position(|it| matches!(it, Expr::Region(_)))
                    && self.applies(Pass::EarlyExits) =>
            {
                let Expr::Region(sets) = parts.remove(index) else {
                    unreachable!("it was just found")
                };
                let goals = if parts.len() == 1 { parts.remove(0) } else { Expr::And(parts) };
                let [seeds, through] = *sets;
                Test::Reaches([seeds, through, goals].into())
            }
            set => Test::Occupies(set),
        }
    }

    pub(super) fn set_mark(&mut self, mark: MarkId, set: &SetExpr) -> Op {
        let parts = if let SetExpr::Or(parts) = set { parts } else { std::slice::from_ref(set) };
        let [from, to] = [SetExpr::From, SetExpr::To].map(|end| parts.contains(&end));
        let passed = parts.iter().find_map(|part| Some((part, self.among_over(part)?)));
        let rest = parts.iter().filter(|&part| {
            !matches!(part, SetExpr::From | SetExpr::To)
                && passed.as_ref().is_none_or(|it| it.0 != part)
        });
        let (layer, rest) = (self.slots.mark(mark), self.core.union(rest.cloned()));
        match (is_pointwise(&rest) || matches!(rest, SetExpr::Mark(_))).then(|| self.set(&rest)) {
            Some(Expr::Select(points)) => {
                let over = passed.map(|it| it.1.into());
                Op::Trace(Trace { layer: layer as u8, points, from, to, over })
            }
            _ => Op::SetLayer(layer, self.set(set)),
        }
    }

    /// The selection whose points among `over` make up `set`, if there is one.
    fn among_over(&self, set: &SetExpr) -> Option<Selection> {
        let parts = if let SetExpr::And(parts) = set { parts } else { std::slice::from_ref(set) };
        let rest = self.core.intersection(parts.iter().filter(|it| **it != SetExpr::Over).cloned());
        (parts.contains(&SetExpr::Over) && is_pointwise(&rest)).then(|| self.selection(&rest))
    }

    pub(super) fn effects(&mut self, updates: &[Update]) -> Vec<Op> {
        let compile = |update: &Update| match update {
            Update::Capture(set) => Op::Capture(self.set(set)),
            Update::Put(piece, set) => Op::Put(*piece, self.set(set)),
            Update::Convert(piece, set) => Op::Convert(*piece, self.set(set)),
            Update::SetCounter(counter, value) => {
                let bounds = (self.rules[*counter].low.into(), self.rules[*counter].high.into());
                self.sum(value).assigned_to(self.slots.counter(*counter), bounds)
            }
            Update::SetReserve(piece, value) => {
                self.sum(value).assigned_to(Slots::reserve(*piece), (0, u8::MAX.into()))
            }
            Update::SetMark(mark, set) => self.set_mark(*mark, set),
            Update::If(formula, yes, no) => {
                Op::If(self.test(formula), self.effects(yes), self.effects(no))
            }
        };
        updates.iter().map(compile).collect()
    }
}

impl Sum {
    pub(super) fn add_field(&mut self, factor: i64, field: usize) {
        match self.fields.iter_mut().find(|(_, known)| *known == field) {
            Some((known, _)) => *known += factor,
            None => self.fields.push((factor, field)),
        }
    }

    /// Its one multiple of a field, if it has no other term. A constant has the factor 0.
    fn single_field(&self) -> Option<(i64, usize)> {
        let is_simple =
            self.fields.len() <= 1 && self.counts.is_empty() && self.products.is_empty();
        let (factor, field) = self.fields.first().copied().unwrap_or((0, 0));
        (is_simple && factor.abs() <= i32::MAX.into()).then_some((factor, field))
    }

    /// The test that it lies between two bounds.
    pub(super) fn between(self, low: i64, high: i64) -> Test {
        let (factor, field) = match self.single_field() {
            None => return Test::Between(self, low, high),
            Some((0, _)) => return Test::Fixed((low..=high).contains(&self.constant)),
            Some((factor, field)) => (i128::from(factor), field as u8),
        };
        let [a, b] =
            [low, high].map(|it| (i128::from(it) - i128::from(self.constant)) * factor.signum());
        let low = (-(-a.min(b)).div_euclid(factor.abs())).max(i32::MIN.into());
        let high = a.max(b).div_euclid(factor.abs()).min(i32::MAX.into());
        match u32::try_from(high - low) {
            Ok(u32::MAX) => Test::Fixed(true),
            Ok(span) => Test::Field(FieldTest { field, low: low as i32, span }),
            Err(_) => Test::Fixed(false),
        }
    }

    pub(super) fn assigned_to(self, field: usize, bounds: (i32, i32)) -> Op {
        match self.single_field() {
            Some((factor, source)) => {
                let (field, source, constant) = (field as u8, source as u8, self.constant);
                Op::Assign(Assignment { field, source, factor, constant, bounds })
            }
            None => Op::SetField { field, value: self, bounds },
        }
    }
}

impl Op {
    pub(super) fn reset(field: usize, value: i32) -> Self {
        Sum { constant: value.into(), ..Sum::default() }.assigned_to(field, (value, value))
    }
}

impl FieldTest {
    /// It must not pass every number.
    pub(super) fn negated(self) -> Self {
        let low = self.low.wrapping_add_unsigned(self.span).wrapping_add(1);
        Self { low, span: u32::MAX - 1 - self.span, ..self }
    }
}

impl Test {
    pub(super) fn at_least(field: usize, low: i32) -> Self {
        Self::Field(FieldTest { field: field as u8, low, span: i32::MAX.abs_diff(low) })
    }

    pub(super) fn is_quick(&self) -> bool {
        matches!(self, Self::Field(_) | Self::Layer(_))
    }

    pub(super) fn negated(self) -> Self {
        match self {
            Self::Fixed(value) => Self::Fixed(!value),
            Self::Field(test) => Self::Field(test.negated()),
            Self::Layer(test) => Self::Layer(LayerTest { equal: !test.equal, ..test }),
            Self::Not(inner) => *inner,
            test => Self::Not(test.into()),
        }
    }

    /// Joins tests of which one with the value `decisive` settles the whole.
    pub(super) fn join(mut parts: Vec<Self>, decisive: bool) -> Self {
        parts.retain(|part| !matches!(part, Self::Fixed(value) if *value != decisive));
        match parts.len() {
            _ if parts.iter().any(|part| matches!(part, Self::Fixed(_))) => Self::Fixed(decisive),
            0 => Self::Fixed(!decisive),
            1 => parts.remove(0),
            _ if decisive => Self::Any(parts),
            _ => Self::All(parts),
        }
    }
}
