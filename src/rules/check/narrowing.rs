//! How limits and effects narrow and extend a move.

use super::Checker;
use super::moves::MoveWord;
use super::patterns::either;
use super::points::{intersection, union};
use crate::board::Heading;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::rules::{
    Along, Condition, Course, Effect, MarkId, MoveKind, MoveRule, Pattern, Points, RowLength,
};

pub(super) const UNUSABLE_LIMIT: Code = Code::error("unusable_limit");

/// A limit, or some effects.
#[derive(Clone)]
pub(super) enum Modifier {
    /// With whether the points depend on the move's own route.
    From(Points, bool),
    To(Points, bool),
    Onto(Points),
    Over(Option<Points>, Option<RowLength>),
    RunUp((u8, u8)),
    RunOn((u8, u8)),
    StopAt(Points),
    Length(u8, u8),
    Course(Course, MarkId),
    Name(String),
    Direction(Vec<Heading>),
    Along(Along),
    When(Condition),
    Effects(Vec<Effect>),
}

/// The moves that the limit `word` can narrow, and their names; `None` when it suits all.
pub(super) fn suited(word: &str) -> Option<(&'static [MoveWord], &'static str)> {
    use MoveWord::{Fly, Jump, Leap, Place, Remove, Slide, Step};
    Some(match word {
        "from" => (&[Step, Slide, Jump, Leap, Fly, Remove], "a move that starts on the board"),
        "to" | "onto" | "become" => (&[Place, Step, Slide, Jump, Leap, Fly], "a move that lands"),
        "over" | "run-up" | "run-on" | "stop-at" => (&[Jump], "a `jump`"),
        "length" => (&[Slide], "a `slide`"),
        "direction" => (&[Step, Slide, Jump, Leap, Fly], "a move from one point to another"),
        "along" | "straight" | "turning" => (&[Step, Slide, Jump], "a move that follows a line"),
        _ => return None,
    })
}

impl Modifier {
    fn suits(&self, kind: &MoveKind) -> bool {
        let word = match self {
            Self::From(..) => "from",
            Self::To(..) => "to",
            Self::Onto(_) => "onto",
            Self::Over(..) => "over",
            Self::RunUp(_) | Self::RunOn(_) | Self::StopAt(_) => "run-up",
            Self::Course(..) => "straight",
            Self::Length(..) => "length",
            Self::Direction(_) => "direction",
            Self::Along(_) => "along",
            Self::Effects(effects) if effects.iter().any(needs_landing) => "become",
            Self::Name(_) | Self::When(_) | Self::Effects(_) => return true,
        };
        let route = match kind {
            MoveKind::Place => MoveWord::Place,
            MoveKind::Slide { .. } => MoveWord::Slide,
            MoveKind::Jump { .. } => MoveWord::Jump,
            MoveKind::Fly => MoveWord::Fly,
            MoveKind::Remove => MoveWord::Remove,
            MoveKind::Pass => MoveWord::Pass,
        };
        suited(word).is_some_and(|(routes, _)| routes.contains(&route))
    }

    /// Narrows or extends a rule that it suits. A slide may be left with no length that fits, and
    /// the row of `over` is left to `Checker::narrow`.
    pub(super) fn attach(self, rule: &mut MoveRule) {
        let narrow =
            |old: Option<Points>, new| Some(intersection(old.into_iter().chain([new]).collect()));
        match (self, &mut rule.kind) {
            (Self::From(points, true), _) => rule.when.push(Condition::At(Points::From, points)),
            (Self::To(points, true), _) => rule.when.push(Condition::At(Points::To, points)),
            (Self::From(points, false), _) => rule.from = narrow(rule.from.take(), points),
            (Self::To(points, false), _) => rule.to = narrow(rule.to.take(), points),
            (Self::Onto(points), _) => {
                rule.onto = Some(union(rule.onto.take().into_iter().chain([points]).collect()));
            }
            (Self::Over(Some(points), _), MoveKind::Jump { over, .. }) => {
                *over = intersection(vec![std::mem::replace(over, Points::Empty), points]);
            }
            (Self::Length(low, high), MoveKind::Slide { shortest, longest }) => {
                (*shortest, *longest) = (low.max(*shortest), high.min(*longest));
            }
            (Self::RunUp(range), MoveKind::Jump { gaps, .. }) => gaps.before = range,
            (Self::RunOn(range), MoveKind::Jump { gaps, .. }) => gaps.after = range,
            (Self::Over(..) | Self::RunUp(_) | Self::RunOn(_) | Self::Length(..), _) => {}
            (Self::Course(course, onward), _) => rule.course = Some((course, onward)),
            (Self::Name(name), _) => rule.name = Some(name),
            (Self::Direction(headings), _) => rule.directions.push(headings),
            (Self::Along(along), _) => rule.along.push(along),
            (Self::StopAt(points), _) => rule.when.push(Condition::StopsAt(points)),
            (Self::When(condition), _) => rule.when.push(condition),
            (Self::Effects(effects), _) => rule.effects.extend(effects),
        }
    }
}

fn needs_landing(effect: &Effect) -> bool {
    match effect {
        Effect::Become(_) => true,
        Effect::If(_, yes, no) => yes.iter().chain(no).any(needs_landing),
        _ => false,
    }
}

/// The rows that both allow.
fn common_rows(a: RowLength, b: RowLength) -> Vec<RowLength> {
    use RowLength::{Between, Odd};
    match (a, b) {
        (Odd, Odd | Between(1, u8::MAX)) | (Between(1, u8::MAX), Odd) => vec![Odd],
        (Odd, Between(low, high)) | (Between(low, high), Odd) => {
            (low..=high).filter(|n| n % 2 == 1).map(|n| Between(n, n)).collect()
        }
        (Between(a, b), Between(c, d)) if a.max(c) <= b.min(d) => vec![Between(a.max(c), b.min(d))],
        (Between(..), Between(..)) => Vec::new(),
    }
}

impl Checker<'_> {
    pub(super) fn fits_no_move(&mut self, span: Span) {
        self.findings.report(
            Diagnostic::new(UNUSABLE_LIMIT, "this applies to none of the pieces' moves")
                .label(span, "it would change nothing")
                .help("leave it out, or give a piece a move of the kind that it needs"),
        );
    }

    /// Attaches `clauses` to every move of `pattern` that they suit, and strikes those that found
    /// one from `idle`. Each copy of them counts as `weight` forms.
    pub(super) fn narrow(
        &mut self,
        pattern: &mut Pattern,
        clauses: &[(Modifier, Span)],
        weight: usize,
        idle: &mut Vec<Span>,
    ) -> Option<()> {
        match pattern {
            _ if clauses.is_empty() => {}
            Pattern::Move(rule) => {
                self.charge(rule.span, weight)?;
                let mut rows = None;
                for (clause, span) in clauses {
                    if !clause.suits(&rule.kind) {
                        continue;
                    }
                    idle.retain(|other| other != span);
                    if let (Modifier::Over(_, Some(wanted)), MoveKind::Jump { row, .. }) =
                        (clause, &rule.kind)
                    {
                        rows = Some(common_rows(*row, *wanted));
                    }
                    clause.clone().attach(rule);
                }
                if matches!(rule.kind, MoveKind::Slide { shortest, longest } if shortest > longest)
                {
                    *pattern = Pattern::Or(Vec::new());
                } else if let Some(rows) = rows {
                    // The whole rule is copied, and it is no larger than all the work so far.
                    self.charge(rule.span, rows.len().saturating_sub(1) * self.work)?;
                    *pattern = either(rows.into_iter().map(|row| with_row(rule, row)).collect());
                }
            }
            Pattern::Or(parts) | Pattern::Prefer(parts) | Pattern::Then(parts) => {
                parts.iter_mut().try_for_each(|part| self.narrow(part, clauses, weight, idle))?;
            }
            Pattern::If(_, yes, no) => {
                self.narrow(yes, clauses, weight, idle)?;
                self.narrow(no, clauses, weight, idle)?;
            }
            Pattern::Times(_, body)
            | Pattern::Optional(body)
            | Pattern::While(_, body)
            | Pattern::Chain { body, .. } => self.narrow(body, clauses, weight, idle)?,
        }
        Some(())
    }
}

fn with_row(jump: &MoveRule, length: RowLength) -> Pattern {
    let mut rule = jump.clone();
    if let MoveKind::Jump { row, .. } = &mut rule.kind {
        *row = length;
    }
    Pattern::Move(Box::new(rule))
}
