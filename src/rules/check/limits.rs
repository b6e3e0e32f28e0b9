//! The limits and effects written inside a move, and how they narrow it.

use super::moves::Route;
use super::patterns::either;
use super::points::{intersection, union};
use super::{Checker, Scope};
use crate::board::{Compass, Heading};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::rules::findings::{every, head, head_span};
use crate::rules::misfit::MISPLACED;
use crate::rules::names::NameKind;
use crate::rules::vocabulary::{self, Place};
use crate::rules::{Along, Condition, Effect, MoveKind, MoveRule, Pattern, Points, RowLength};
use crate::syntax::{Form, FormKind};

const UNUSABLE_LIMIT: Code = Code::error("unusable_limit");
const NO_FORWARD: Code = Code::error("no_forward");

const PLACE: Place = Place::Limit;

/// A limit, or some effects.
#[derive(Clone)]
pub(super) enum Clause {
    /// With whether the points depend on the move's own route.
    From(Points, bool),
    To(Points, bool),
    Onto(Points),
    Over(Option<Points>, Option<RowLength>),
    Length(u8, u8),
    Direction(Vec<Heading>),
    Along(Along),
    When(Condition),
    Effects(Vec<Effect>),
}

/// The moves that the limit `word` can narrow, and their names; `None` when it suits all.
fn suited(word: &str) -> Option<(&'static [Route], &'static str)> {
    use Route::{Fly, Jump, Place, Remove, Slide, Step};
    Some(match word {
        "from" => (&[Step, Slide, Jump, Fly, Remove], "a move that starts on the board"),
        "to" | "onto" | "become" => (&[Place, Step, Slide, Jump, Fly], "a move that lands"),
        "over" => (&[Jump], "a `jump`"),
        "length" => (&[Slide], "a `slide`"),
        "direction" => (&[Step, Slide, Jump, Fly], "a move from one point to another"),
        "along" => (&[Step, Slide, Jump], "a move that follows a line"),
        _ => return None,
    })
}

impl Clause {
    fn suits(&self, kind: &MoveKind) -> bool {
        let word = match self {
            Self::From(..) => "from",
            Self::To(..) => "to",
            Self::Onto(_) => "onto",
            Self::Over(..) => "over",
            Self::Length(..) => "length",
            Self::Direction(_) => "direction",
            Self::Along(_) => "along",
            Self::Effects(effects) if effects.iter().any(needs_landing) => "become",
            Self::When(_) | Self::Effects(_) => return true,
        };
        let route = match kind {
            MoveKind::Place => Route::Place,
            MoveKind::Slide { .. } => Route::Slide,
            MoveKind::Jump { .. } => Route::Jump,
            MoveKind::Fly => Route::Fly,
            MoveKind::Remove => Route::Remove,
            MoveKind::Pass => Route::Pass,
        };
        suited(word).is_some_and(|(routes, _)| routes.contains(&route))
    }

    /// Narrows or extends a rule that it suits. A slide may be left with no length that fits, and
    /// the row of `over` is left to `narrow_rule`.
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
            (Self::Over(..) | Self::Length(..), _) => {}
            (Self::Direction(headings), _) => rule.directions.push(headings),
            (Self::Along(along), _) => rule.along.push(along),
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
    pub(super) fn move_clauses(
        &mut self,
        forms: &[Form],
        route: Route,
        scope: Scope,
    ) -> Option<Vec<(Clause, Span)>> {
        let scope = Scope { route: Some(route), ..scope };
        let mut once: Vec<&Form> = Vec::new();
        every(forms.iter().map(|form| {
            let word = head(form).unwrap_or_default();
            self.suits(form, route)?;
            if matches!(word, "from" | "to" | "onto" | "over" | "length") {
                if let Some(first) = once.iter().find(|first| head(first) == Some(word)) {
                    self.findings.repeated(&format!("`{word}`"), head_span(form), head_span(first));
                    return None;
                }
                once.push(form);
            }
            Some((self.nested(form, |this| this.clause(form, word, scope))?, form.span))
        }))
    }

    /// Refuses a limit or effect that means nothing for such a move.
    pub(super) fn suits(&mut self, form: &Form, route: Route) -> Option<()> {
        let word = head(form).unwrap_or_default();
        let Some((_, wanted)) =
            suited(word).filter(|(it, _)| route != Route::Own && !it.contains(&route))
        else {
            return Some(());
        };
        let help = match (word, route) {
            ("length", Route::Jump) => "say how many points a jump passes with `(over POINTS N)`",
            ("length", Route::Step) => "a step goes one point; write `slide` to go further",
            ("to", Route::Remove) => "say which pieces may be removed with `(from POINTS…)`",
            ("from", Route::Place) => "say where it may be placed with `(to POINTS…)`",
            _ => "leave it out, or choose another kind of move",
        };
        let kind = format!("{route:?}").to_lowercase();
        self.findings.fail(
            Diagnostic::new(UNUSABLE_LIMIT, format!("`{word}` means nothing for a `{kind}`"))
                .label(form.span, format!("this needs {wanted}"))
                .help(help),
        )
    }

    pub(super) fn fits_no_move(&mut self, span: Span) {
        self.findings.report(
            Diagnostic::new(UNUSABLE_LIMIT, "this applies to none of the pieces' moves")
                .label(span, "it would change nothing")
                .help("leave it out, or give a piece a move of the kind that it needs"),
        );
    }

    fn clause(&mut self, form: &Form, word: &str, scope: Scope) -> Option<Clause> {
        self.route_used = None;
        Some(match word {
            "from" => Clause::From(self.all_points(form, PLACE, scope)?, self.route_used.is_some()),
            "to" => Clause::To(self.all_points(form, PLACE, scope)?, self.route_used.is_some()),
            "onto" => {
                let points = self.all_points(form, PLACE, scope)?;
                self.off_route(word)?;
                Clause::Onto(points)
            }
            "over" => self.over(form, scope)?,
            "length" => {
                let [length] = self.findings.exactly(form, PLACE)?;
                let (low, high) = self.number_range(length, 1..=255, "a length")?;
                Clause::Length(low as u8, high as u8)
            }
            "direction" => {
                let words = self.findings.at_least(form, PLACE, 1)?;
                self.charge(form.span, words.len())?;
                Clause::Direction(every(words.iter().map(|it| self.headings(it, scope)))?.concat())
            }
            "along" => Clause::Along(self.along(form)?),
            "when" => {
                let [condition] = self.findings.exactly(form, PLACE)?;
                Clause::When(self.condition(condition, scope)?)
            }
            _ if vocabulary::find(word, Place::Effect).is_none() => {
                return self.misfit(form, &[PLACE, Place::Effect]);
            }
            _ if scope.without_effects => Clause::Effects(Vec::new()),
            _ => Clause::Effects(self.effects(form, Scope { in_effect: true, ..scope })?),
        })
    }

    /// Refuses a limit whose points, just checked, depend on the move's own route.
    fn off_route(&mut self, word: &str) -> Option<()> {
        let Some(span) = self.route_used else { return Some(()) };
        self.findings.fail(
            Diagnostic::new(MISPLACED, format!("`{word}` cannot depend on the move's own route"))
                .label(span, "this is not known yet")
                .help("ask it afterwards, as in `(when (within over (adjacent from)))`"),
        )
    }

    fn over(&mut self, form: &Form, scope: Scope) -> Option<Clause> {
        let parts = self.findings.at_least(form, PLACE, 1)?;
        let (last, rest) = parts.split_last()?;
        let row = self.row_length(last, !rest.is_empty());
        let parts = if row.is_some() { rest } else { parts };
        let points = (!parts.is_empty()).then(|| self.union(parts, scope));
        self.off_route("over")?;
        Some(Clause::Over(
            points.map_or(Some(None), |it| it.map(Some))?,
            row.map_or(Some(None), |it| it.map(Some))?,
        ))
    }

    /// `None` when `form` is not meant as the length of a row.
    fn row_length(&mut self, form: &Form, follows_points: bool) -> Option<Option<RowLength>> {
        let start = match &form.kind {
            FormKind::Range(low, _) => low,
            _ => form,
        };
        let named = start.word().and_then(|word| self.names.get(word)).map(|name| name.kind);
        let words = || vocabulary::at(Place::Row).map(|entry| entry.word);
        match (&start.kind, named) {
            (FormKind::Number(_), _) | (_, Some(NameKind::Option | NameKind::Counter)) => {}
            (FormKind::List(_), _) if matches!(head(form), Some("+" | "-")) => {}
            (FormKind::Word(word), None) if !self.points.contains_key(word) => {
                return match word.as_str() {
                    "odd" => Some(Some(RowLength::Odd)),
                    "any" => Some(Some(RowLength::Between(1, u8::MAX))),
                    _ if follows_points && crate::diagnostic::nearest(word, words()).is_some() => {
                        Some(self.not_one_of(form, "length of a row", words()))
                    }
                    _ => None,
                };
            }
            _ => return None,
        }
        let range = self.number_range(form, 1..=255, "the row that a jump passes");
        Some(range.map(|(low, high)| RowLength::Between(low as u8, high as u8)))
    }

    fn headings(&mut self, form: &Form, scope: Scope) -> Option<Vec<Heading>> {
        let every_other =
            |first| Compass::ALL.into_iter().skip(first).step_by(2).map(Heading::Exact);
        Some(match form.word().unwrap_or_default() {
            "orthogonal" => every_other(0).collect(),
            "diagonal" => every_other(1).collect(),
            "forward" | "backward" => vec![Heading::Towards(self.way(form, scope)?)],
            "sideways" => vec![Heading::Across(self.forward(form, scope)?)],
            word => match Compass::from_word(word) {
                Some(compass) => vec![Heading::Exact(compass)],
                None => {
                    let words = vocabulary::at(Place::Direction).map(|entry| entry.word);
                    return self.not_one_of(form, "direction", words);
                }
            },
        })
    }

    /// A compass direction, `forward` or `backward`.
    pub(super) fn way(&mut self, form: &Form, scope: Scope) -> Option<Compass> {
        match form.word() {
            Some("forward") => self.forward(form, scope),
            Some("backward") => self.forward(form, scope).map(Compass::opposite),
            _ => self.compass(form),
        }
    }

    fn forward(&mut self, form: &Form, scope: Scope) -> Option<Compass> {
        let side = self.viewer(form, scope, form.word()?)?;
        let player = self.players.get(side.index())?;
        let piece_is_faulty = scope.piece.is_some_and(|piece| self.pieces[piece.index()].faulty);
        if player.forward.is_some() || player.faulty || piece_is_faulty {
            return player.forward;
        }
        let name = player.name;
        self.findings.fail(
            Diagnostic::new(
                NO_FORWARD,
                format!("the file does not say which way is forward for {name}"),
            )
            .label(form.span, "this needs a forward direction")
            .label(player.span, "none is given here")
            .help(format!("in `players`, write `({name} (forward north))`")),
        )
    }

    fn along(&mut self, form: &Form) -> Option<Along> {
        let mut parts = self.findings.at_least(form, PLACE, 1)?;
        let avoid = matches!(parts, [only] if head(only) == Some("not"));
        if avoid {
            parts = self.findings.at_least(&parts[0], PLACE, 1)?;
        }
        let lines = &self.board.as_ref()?.lines;
        let mut known: Vec<_> = lines.iter().flat_map(|line| line.labels.clone()).collect();
        self.charge(form.span, parts.len() * (1 + known.len() / 8))?;
        known.sort_unstable();
        known.dedup();
        let labels = every(parts.iter().map(|part| {
            let label = known.iter().find(|label| part.word() == Some(label)).cloned();
            label.or_else(|| {
                self.not_one_of(part, "label of a line", known.iter().map(String::as_str))
            })
        }));
        Some(Along { labels: labels?, avoid })
    }

    /// Attaches `clauses` to every move of `pattern` that they suit, and strikes those that found
    /// one from `idle`. Each copy of them counts as `weight` forms.
    pub(super) fn narrow(
        &mut self,
        pattern: &mut Pattern,
        clauses: &[(Clause, Span)],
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
                    if let (Clause::Over(_, Some(wanted)), MoveKind::Jump { row, .. }) =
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
