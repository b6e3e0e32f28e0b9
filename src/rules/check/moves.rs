//! Single moves, and `(move)`, which stands for the pieces' own.

use super::narrowing::Clause;
use super::patterns::either;
use super::{Checker, Scope};
use crate::diagnostic::{Code, Diagnostic, Span};
use crate::rules::findings::{MISSING_CLAUSE, WRONG_SHAPE, every, head_span};
use crate::rules::misfit::MISPLACED;
use crate::rules::vocabulary::{self, Place};
use crate::rules::{MoveKind, MoveRule, Pattern, PieceId, Points, RowLength, Side};
use crate::syntax::Form;

const CAN_CYCLE: Code = Code::error("can_cycle");

/// What one move counts as, in forms, for the memory that it takes.
const MOVE_WEIGHT: usize = 4;

/// A move's opening word, which decides the limits and points that it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Route {
    Place,
    Step,
    Slide,
    Jump,
    Fly,
    Remove,
    Pass,
    /// `(move)`, which may stand for any of the others.
    Own,
}

impl Route {
    fn from_word(word: &str) -> Option<Self> {
        Some(match word {
            "place" => Self::Place,
            "step" => Self::Step,
            "slide" => Self::Slide,
            "jump" => Self::Jump,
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
            (Self::Place, Points::From | Points::Over) => Some("the piece comes from the reserve"),
            (Self::Remove, Points::To | Points::Over) => Some("the piece leaves the board"),
            (Self::Step | Self::Fly, Points::Over) => Some("only a jump or slide passes points"),
            _ => None,
        }
    }
}

impl Checker<'_> {
    pub(super) fn one_move(&mut self, form: &Form, scope: Scope) -> Option<Pattern> {
        let Some((word, parts, route)) =
            form.clause().and_then(|(word, parts)| Some((word, parts, Route::from_word(word)?)))
        else {
            return self.misfit(form, &[Place::Move, Place::Pattern]);
        };
        let is_name = |part: &&Form| {
            part.word().is_some_and(|word| self.names.get(word).is_some() || !is_clause_word(word))
        };
        let (names, clauses) = parts.split_at(parts.iter().take_while(is_name).count());
        if route == Route::Pass {
            if let Some(name) = names.first() {
                return self.findings.expected(
                    name,
                    "a limit or an effect",
                    "a pass names no piece",
                );
            }
            return self.rule(form, route, None, clauses, scope);
        }
        if route == Route::Own && scope.piece.is_some() && !scope.in_can {
            return self.findings.fail(
                Diagnostic::new(MISPLACED, "`move` cannot stand among a piece's own moves")
                    .label(head_span(form), "it stands for those very moves")
                    .help("write `(step)`, `(slide)`, `(jump)` or `(fly)`; to share moves between pieces, use a `define`"),
            );
        }
        let pieces = match (names, scope.piece) {
            ([], _) if route == Route::Own => {
                self.viewer(form, scope, "(move)").map(|it| self.owned_by(it))
            }
            ([], Some(piece)) => Some(vec![piece]),
            ([], None) => self.unnamed(form, word, scope),
            _ => self.piece_list(names, scope),
        };
        let Some(pieces) = pieces else {
            // Its limits may hold mistakes of their own.
            let viewer = scope.viewer.or(Some(Side::First));
            self.move_clauses(clauses, route, Scope { viewer, ..scope });
            return None;
        };
        if route == Route::Own {
            return self.narrowed(form, names, &pieces, clauses, scope);
        }
        let rules = pieces.iter().map(|&piece| self.rule(form, route, Some(piece), clauses, scope));
        every(rules).map(either)
    }

    fn unnamed<T>(&mut self, form: &Form, word: &str, scope: Scope) -> Option<T> {
        let own = scope.viewer.and_then(|side| self.owned_by(side).first().copied());
        let example = own.map_or("goat", |piece| self.pieces[piece.index()].name);
        self.findings.fail(
            Diagnostic::new(WRONG_SHAPE, format!("this `{word}` does not say which piece"))
                .label(head_span(form), "outside a `piece` clause, a move names its piece")
                .help(format!("write `({word} {example} …)`")),
        )
    }

    /// Inside `can`, a piece is moved by its owner.
    fn scope_for(&self, piece: Option<PieceId>, scope: Scope) -> Scope {
        let owner = piece.and_then(|piece| self.pieces[piece.index()].owner);
        Scope { viewer: owner.filter(|_| scope.in_can).or(scope.viewer), ..scope }
    }

    fn rule(
        &mut self,
        form: &Form,
        route: Route,
        piece: Option<PieceId>,
        clauses: &[Form],
        scope: Scope,
    ) -> Option<Pattern> {
        self.charge(form.span, MOVE_WEIGHT)?;
        let scope = self.scope_for(piece, scope);
        let mut clauses = self.move_clauses(clauses, route, scope)?;
        let kind = match route {
            Route::Place => MoveKind::Place,
            Route::Step => MoveKind::Slide { shortest: 1, longest: 1 },
            Route::Slide => MoveKind::Slide { shortest: 1, longest: u8::MAX },
            Route::Jump => {
                let given =
                    clauses.iter().position(|(clause, _)| matches!(clause, Clause::Over(..)));
                let (over, row) = match given.map(|index| clauses.remove(index).0) {
                    Some(Clause::Over(over, row)) => (over, row),
                    _ => (None, None),
                };
                let enemy =
                    || self.viewer(form, scope, "enemy").map(|it| Points::Player(it.other()));
                MoveKind::Jump {
                    over: over.or_else(enemy)?,
                    row: row.unwrap_or(RowLength::Between(1, 1)),
                }
            }
            Route::Fly => MoveKind::Fly,
            Route::Remove => MoveKind::Remove,
            Route::Pass | Route::Own => MoveKind::Pass,
        };
        let mut rule = MoveRule {
            kind,
            piece,
            from: None,
            to: None,
            onto: None,
            directions: Vec::new(),
            along: Vec::new(),
            when: Vec::new(),
            effects: Vec::new(),
            span: form.span,
        };
        clauses.into_iter().for_each(|(clause, _)| clause.attach(&mut rule));
        Some(Pattern::Move(Box::new(rule)))
    }

    /// The turn of a player for whom none is written.
    pub(super) fn all_moves(&mut self, side: Side, scope: Scope, span: Span) -> Option<Pattern> {
        let mut pieces = self.owned_by(side);
        pieces.retain(|piece| self.pieces[piece.index()].moves.is_some());
        every(pieces.into_iter().map(|piece| self.own_moves(piece, scope, span))).map(either)
    }

    /// `(move …)`, written out.
    fn narrowed(
        &mut self,
        form: &Form,
        names: &[Form],
        pieces: &[PieceId],
        clauses: &[Form],
        scope: Scope,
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
            let scope = self.scope_for(Some(piece), scope);
            let before = self.work;
            let limits = self.move_clauses(clauses, Route::Own, scope);
            let weight = self.work - before;
            let moves = self.own_moves(piece, scope, form.span);
            choices.push(moves.zip(limits).and_then(|(mut moves, limits)| {
                let idle =
                    idle.get_or_insert_with(|| limits.iter().map(|&(_, span)| span).collect());
                self.narrow(&mut moves, &limits, weight, idle).map(|()| moves)
            }));
        }
        if choices.is_empty() {
            self.move_clauses(clauses, Route::Own, scope)?;
        }
        let choices = every(choices)?;
        if !self.findings.incomplete && self.pieces.iter().all(|piece| !piece.faulty) {
            idle.into_iter().flatten().for_each(|span| self.fits_no_move(span));
        }
        Some(either(choices))
    }

    /// The `moves` clause of `piece`, as the viewer of `scope` plays it, for the form at `span`.
    pub(super) fn own_moves(
        &mut self,
        piece: PieceId,
        scope: Scope,
        span: Span,
    ) -> Option<Pattern> {
        let draft = &mut self.pieces[piece.index()];
        let clause = draft.moves.filter(|_| !draft.refused)?;
        if !scope.in_can {
            draft.mover = draft.mover.or(scope.viewer);
        }
        if self.writing.contains(&(piece, scope.in_can)) {
            let message = format!("whether `{}` can move depends on itself", draft.name);
            return self.findings.fail(
                Diagnostic::new(CAN_CYCLE, message)
                    .label(span, "this asks about its moves")
                    .label(head_span(clause), "which need the answer")
                    .help("name the kind of move instead, as in `(can (jump (over goat)))`"),
            );
        }
        let parts = self.findings.at_least(clause, Place::Piece, 1)?;
        self.writing.push((piece, scope.in_can));
        let scope = Scope { piece: Some(piece), without_effects: scope.in_can, ..scope };
        let pattern = self.choice(parts, scope);
        self.writing.pop();
        self.pieces[piece.index()].refused |= pattern.is_none() && !scope.in_can;
        pattern
    }
}

/// Whether `word` opens a limit or an effect.
fn is_clause_word(word: &str) -> bool {
    vocabulary::lookup(word).any(|entry| matches!(entry.place, Place::Limit | Place::Effect))
}
