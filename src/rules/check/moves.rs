//! Single moves, and `(move)`, which stands for the pieces' own.

use super::narrowing::Modifier;
use super::patterns::either;
use super::{Checker, Environment};
use crate::board::Heading;
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::rules::findings::{MISSING_CLAUSE, WRONG_SHAPE, every, head, head_span};
use crate::rules::names::NameKind;
use crate::rules::unexpected::MISPLACED;
use crate::rules::vocabulary::{self, Place};
use crate::rules::{Gaps, MarkRole, MoveKind, MoveRule, Pattern, PieceId, Points, RowLength, Side};
use crate::syntax::Form;

const CAN_CYCLE: Code = Code::error("can_cycle");

/// What one move counts as, in forms, for the memory that it takes.
const MOVE_WEIGHT: usize = 4;

/// A move's opening word, which decides the limits and points that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum MoveWord {
    Place,
    Step,
    Slide,
    Jump,
    Leap,
    Fly,
    Remove,
    Pass,
    /// `(move)`, which may stand for any of the others.
    Own,
}

impl MoveWord {
    fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "place" => Self::Place,
            "step" => Self::Step,
            "slide" => Self::Slide,
            "jump" => Self::Jump,
            "leap" => Self::Leap,
            "fly" => Self::Fly,
            "remove" => Self::Remove,
            "pass" => Self::Pass,
            "move" => Self::Own,
            _ => return None,
        })
    }

    /// Why such a move has no `From`, `To` or `Over`, if it has none.
    pub(super) fn lacks(self, points: &Points) -> Option<&'static str> {
        match (self, points) {
            (Self::Pass, _) => Some("nothing moves in a pass"),
            (
                Self::Place | Self::Remove | Self::Leap | Self::Fly,
                Points::Ahead(_) | Points::Behind(_),
            ) => Some("only a step, slide or jump follows a line"),
            (Self::Place, Points::From | Points::Over) => Some("the piece comes from the reserve"),
            (Self::Remove, Points::To | Points::Over) => Some("the piece leaves the board"),
            (Self::Step | Self::Leap | Self::Fly, Points::Over) => {
                Some("only a jump or slide passes points")
            }
            _ => None,
        }
    }
}

impl Checker<'_> {
    pub(super) fn one_move(&mut self, form: &Form, env: Environment) -> Option<Pattern> {
        let Some((word, parts, route)) =
            form.clause().and_then(|(word, parts)| Some((word, parts, MoveWord::from_word(word)?)))
        else {
            return self.unexpected(form, &[Place::Move, Place::Pattern]);
        };
        let is_name = |part: &&Form| {
            part.word().is_some_and(|word| match self.names.get(word) {
                Some(name) => route != MoveWord::Leap || name.kind != NameKind::Option,
                None => !is_clause_word(word),
            })
        };
        let (names, clauses) = parts.split_at(parts.iter().take_while(is_name).count());
        let (leap, clauses) = match route {
            MoveWord::Leap => (Some(self.leap(form, clauses)?), &clauses[2..]),
            _ => (None, clauses),
        };
        if route == MoveWord::Pass {
            if let Some(name) = names.first() {
                return self.findings.expected(
                    name,
                    "a limit or an effect",
                    "a pass names no piece",
                );
            }
            return self.rule(form, (route, None), None, clauses, env);
        }
        if route == MoveWord::Own && env.piece.is_some() && !env.in_can() {
            return self.findings.fail(
                Diagnostic::new(MISPLACED, "`move` cannot stand among a piece's own moves")
                    .label(head_span(form), "it stands for those very moves")
                    .help("write `(step)`, `(slide)`, `(jump)` or `(fly)`; to share moves between pieces, use a `define`"),
            );
        }
        let pieces = match (names, env.piece) {
            ([], _) if route == MoveWord::Own => {
                self.viewer(form, env, "(move)").map(|it| self.owned_by(it))
            }
            ([], Some(piece)) => Some(vec![piece]),
            ([], None) => self.unnamed(form, word, env),
            _ => self.piece_list(names, env),
        };
        let Some(pieces) = pieces else {
            // Its limits may hold mistakes of their own.
            let viewer = env.viewer.or(Some(Side::First));
            self.move_clauses(clauses, route, Environment { viewer, ..env });
            return None;
        };
        if route == MoveWord::Own {
            return self.narrowed(form, names, &pieces, clauses, env);
        }
        let rules =
            pieces.iter().map(|&piece| self.rule(form, (route, leap), Some(piece), clauses, env));
        every(rules).map(either)
    }

    /// The two numbers with which the `parts` of a leap begin.
    fn leap(&mut self, form: &Form, parts: &[Form]) -> Option<Heading> {
        let is_number = |part: &Form| !head(part).is_some_and(is_clause_word);
        let Some(lengths) = parts.first_chunk::<2>().filter(|it| it.iter().all(is_number)) else {
            return self.findings.fail(
                Diagnostic::new(WRONG_SHAPE, "a leap must say how far it goes")
                    .label(head_span(form), "two numbers must follow")
                    .help("a knight's is `(leap 1 2)`; to pass over a piece, write `(jump)`"),
            );
        };
        let first = self.bounded(&lengths[0], 0..=255, "a leap");
        let second = self.bounded(&lengths[1], i32::from(first == Some(0))..=255, "a leap");
        let (first, second) = (first? as u8, second? as u8);
        Some(Heading::Leap(first.min(second), first.max(second)))
    }

    fn unnamed<T>(&mut self, form: &Form, word: &str, env: Environment) -> Option<T> {
        let own = env.viewer.and_then(|side| self.owned_by(side).first().copied());
        let example = own.map_or("goat", |piece| self.pieces[piece.index()].name);
        self.findings.fail(
            Diagnostic::new(WRONG_SHAPE, format!("this `{word}` does not say which piece"))
                .label(head_span(form), "outside a `piece` clause, a move names its piece")
                .help(format!("write `({word} {example} …)`")),
        )
    }

    /// Inside `can`, a piece is moved by its owner.
    fn environment_for(&self, piece: Option<PieceId>, env: Environment) -> Environment {
        let owner = piece.and_then(|piece| self.pieces[piece.index()].owner);
        Environment { viewer: owner.filter(|_| env.in_can()).or(env.viewer), ..env }
    }

    fn rule(
        &mut self,
        form: &Form,
        (route, leap): (MoveWord, Option<Heading>),
        piece: Option<PieceId>,
        clauses: &[Form],
        env: Environment,
    ) -> Option<Pattern> {
        self.charge(form.span, MOVE_WEIGHT)?;
        let env = self.environment_for(piece, env);
        let mut clauses = self.move_clauses(clauses, route, env)?;
        let kind = match route {
            MoveWord::Place => MoveKind::Place,
            MoveWord::Step => MoveKind::Slide { shortest: 1, longest: 1 },
            MoveWord::Slide => MoveKind::Slide { shortest: 1, longest: u8::MAX },
            MoveWord::Jump => {
                let given =
                    clauses.iter().position(|(clause, _)| matches!(clause, Modifier::Over(..)));
                let (over, row) = match given.map(|index| clauses.remove(index).0) {
                    Some(Modifier::Over(over, row)) => (over, row),
                    _ => (None, None),
                };
                let enemy = || self.viewer(form, env, "enemy").map(|it| Points::Player(it.other()));
                let mut over = over.or_else(enemy)?;
                if let Some(taken) = self.remembered(MarkRole::Taken) {
                    over = Points::And(vec![over, Points::Not(Points::Mark(taken).into())]);
                }
                MoveKind::Jump {
                    over,
                    row: row.unwrap_or(RowLength::Between(1, 1)),
                    gaps: Gaps::NONE,
                }
            }
            MoveWord::Leap | MoveWord::Fly => MoveKind::Fly,
            MoveWord::Remove => MoveKind::Remove,
            MoveWord::Pass | MoveWord::Own => MoveKind::Pass,
        };
        let mut rule = MoveRule {
            kind,
            piece,
            name: None,
            from: None,
            to: None,
            onto: None,
            directions: leap.into_iter().map(|leap| vec![leap]).collect(),
            along: Vec::new(),
            course: None,
            when: Vec::new(),
            effects: Vec::new(),
            span: form.span,
        };
        clauses.into_iter().for_each(|(clause, _)| clause.attach(&mut rule));
        Some(Pattern::Move(Box::new(rule)))
    }

    /// The turn of a player for whom none is written.
    pub(super) fn all_moves(
        &mut self,
        side: Side,
        env: Environment,
        span: Span,
    ) -> Option<Pattern> {
        let mut pieces = self.owned_by(side);
        pieces.retain(|piece| self.pieces[piece.index()].moves.is_some());
        every(pieces.into_iter().map(|piece| self.own_moves(piece, env, span))).map(either)
    }

    /// `(move …)`, written out.
    fn narrowed(
        &mut self,
        form: &Form,
        names: &[Form],
        pieces: &[PieceId],
        clauses: &[Form],
        env: Environment,
    ) -> Option<Pattern> {
        let mut choices = Vec::new();
        let mut idle: Option<Vec<Span>> = None;
        for &piece in pieces {
            let draft = &self.pieces[piece.index()];
            if draft.moves.is_none() {
                let named = names.iter().find(|name| name.word() == Some(draft.name));
                if let Some(name) = named.filter(|_| !draft.faulty) {
                    self.findings.report(
                        Diagnostic::new(MISSING_CLAUSE, format!("`{}` has no moves", draft.name))
                            .label(name.span, "this stands for its moves")
                            .label(draft.name_span, "it has no `moves` clause")
                            .help("give it one, such as `(moves (step))`"),
                    );
                }
                continue;
            }
            let env = self.environment_for(Some(piece), env);
            let before = self.work;
            let limits = self.move_clauses(clauses, MoveWord::Own, env);
            let weight = self.work - before;
            let moves = self.own_moves(piece, env, form.span);
            choices.push(moves.zip(limits).and_then(|(mut moves, limits)| {
                let idle =
                    idle.get_or_insert_with(|| limits.iter().map(|&(_, span)| span).collect());
                self.narrow(&mut moves, &limits, weight, idle).map(|()| moves)
            }));
        }
        if choices.is_empty() {
            self.move_clauses(clauses, MoveWord::Own, env)?;
        }
        let choices = every(choices)?;
        if !self.findings.incomplete && self.pieces.iter().all(|piece| !piece.faulty) {
            idle.into_iter().flatten().for_each(|span| self.fits_no_move(span));
        }
        Some(either(choices))
    }

    /// The `moves` clause of `piece`, as the viewer of `env` plays it, for the form at `span`.
    pub(super) fn own_moves(
        &mut self,
        piece: PieceId,
        env: Environment,
        span: Span,
    ) -> Option<Pattern> {
        let draft = &mut self.pieces[piece.index()];
        let clause = draft.moves.filter(|_| !draft.refused)?;
        if !env.in_can() {
            draft.mover = draft.mover.or(env.viewer);
        }
        if self.writing.contains(&(piece, env.in_can())) {
            let message = format!("whether `{}` can move depends on itself", draft.name);
            return self.findings.fail(
                Diagnostic::new(CAN_CYCLE, message)
                    .label(span, "this asks about its moves")
                    .label(head_span(clause), "which need the answer")
                    .help("name the kind of move instead, as in `(can (jump (over goat)))`"),
            );
        }
        let parts = self.findings.parts(clause, Place::Piece)?;
        self.writing.push((piece, env.in_can()));
        let env = Environment { piece: Some(piece), without_effects: env.in_can(), ..env };
        let pattern = self.choice(parts, env);
        self.writing.pop();
        self.pieces[piece.index()].refused |= pattern.is_none() && !env.in_can();
        pattern
    }
}

/// Whether `word` opens a limit or an effect.
fn is_clause_word(word: &str) -> bool {
    vocabulary::lookup(word).any(|entry| matches!(entry.place, Place::Limit | Place::Effect))
}
