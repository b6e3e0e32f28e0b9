//! What a turn remembers of its own moves: `visited`, `taken` and their like.
//!
//! Each is a mark that is cleared after every turn. A game gets one only if a rule asks for it.

use super::{Checker, Enclosure, Environment};
use crate::board::PointSet;
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::findings::TOO_MANY;
use crate::rules::names::NameKind;
use crate::rules::unexpected::MISPLACED;
use crate::rules::{Effect, MAX_MARKS, Mark, MarkId, MarkRole, Points};
use crate::syntax::Form;

impl Checker<'_> {
    /// The built-in mark with this role, which the form at `span` needs.
    pub(super) fn memory(&mut self, role: MarkRole, span: Span) -> Option<MarkId> {
        if let Some(mark) = self.remembered(role) {
            return Some(mark);
        }
        if self.mark_roles.len() == MAX_MARKS {
            return self.findings.fail(
                Diagnostic::new(TOO_MANY, format!("a game has at most {MAX_MARKS} marks"))
                    .label(span, "this needs a mark of its own to remember the turn's moves")
                    .help("leave a mark out, or let one do the work of two"),
            );
        }
        self.mark_roles.push(role);
        self.remembered(role)
    }

    pub(super) fn remembered(&self, role: MarkRole) -> Option<MarkId> {
        self.mark_roles.iter().position(|&known| known == role).map(|index| MarkId(index as u8))
    }

    /// `moved`, `visited` or `taken`.
    pub(super) fn turn_word(&mut self, form: &Form, env: Environment) -> Option<Points> {
        let word = form.word()?;
        if env.enclosure != Enclosure::Turn {
            return self.findings.fail(
                Diagnostic::new(MISPLACED, format!("`{word}` means something only during a turn"))
                    .label(form.span, "no turn is under way here")
                    .help("to remember a point, set a mark: `(step (set last to))`"),
            );
        }
        let mark = match word {
            "moved" if !env.ends_turn => return Some(Points::Moved),
            "moved" => self.memory(MarkRole::Landed, form.span),
            "visited" => self.memory(MarkRole::Visited, form.span),
            _ => self.remembered(MarkRole::Taken).or_else(|| {
                self.findings.fail(
                    Diagnostic::new(super::points::EMPTY_SET, "this set of points is always empty")
                        .label(form.span, "no move has a `capture-later`")
                        .help("`(captured Player)` counts the pieces that have left the board"),
                )
            }),
        };
        mark.map(Points::Mark)
    }

    /// The marks that follow the file's own. Positions name them, so they dodge the file's names.
    pub(super) fn built_in_marks(&self) -> Vec<Mark> {
        let declared = self.names.of_kinds(&[NameKind::Mark]).len();
        let mark = |&role: &MarkRole| {
            let mut name = role.word().to_owned();
            while self.names.iter().any(|own| own.name.eq_ignore_ascii_case(&name)) {
                name.push('\'');
            }
            Mark { name, role, start: PointSet::EMPTY, each_turn: true, says: None }
        };
        self.mark_roles.iter().skip(declared).map(mark).collect()
    }

    /// The effects that keep those marks up to date.
    pub(super) fn after_move(&self) -> Vec<Effect> {
        let marks = (0..).map(MarkId).zip(&self.mark_roles);
        let update = |(mark, role): (MarkId, &MarkRole)| {
            let points = match role {
                MarkRole::Own | MarkRole::Taken => return None,
                MarkRole::Visited => Points::Or(vec![Points::Mark(mark), Points::From, Points::To]),
                MarkRole::Onward => Points::Ahead(Points::Fixed(self.everywhere?).into()),
                MarkRole::Landed => Points::To,
            };
            Some(Effect::SetMark(mark, points))
        };
        marks.filter_map(update).collect()
    }
}

/// The first form among `forms`, at any depth, that opens with `word`.
pub(super) fn find_form(forms: &[Form], word: &str) -> Option<Span> {
    forms.iter().find_map(|form| match form.clause() {
        Some((opening, _)) if opening == word => Some(form.span),
        _ => find_form(form.list()?, word),
    })
}
