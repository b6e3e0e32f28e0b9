//! The ways that a move may go: directions, and the labels of lines.

use super::{Checker, Environment};
use crate::board::{Compass, Heading};
use crate::diagnostic::{Code, Diagnostic};
use crate::rules::Along;
use crate::rules::findings::{every, head};
use crate::rules::vocabulary::{self, Place};
use crate::sort::Order;
use crate::syntax::Form;

const NO_FORWARD: Code = Code::error("no_forward");

impl Checker<'_> {
    pub(super) fn headings(&mut self, form: &Form, env: Environment) -> Option<Vec<Heading>> {
        let every_other =
            |first| Compass::ALL.into_iter().skip(first).step_by(2).map(Heading::Exact);
        Some(match form.word().unwrap_or_default() {
            "orthogonal" => every_other(0).collect(),
            "diagonal" => every_other(1).collect(),
            "forward" | "backward" => vec![Heading::Towards(self.way(form, env)?)],
            "sideways" => vec![Heading::Across(self.forward(form, env)?)],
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
    pub(super) fn way(&mut self, form: &Form, env: Environment) -> Option<Compass> {
        match form.word() {
            Some("forward") => self.forward(form, env),
            Some("backward") => self.forward(form, env).map(Compass::opposite),
            _ => self.compass(form),
        }
    }

    fn forward(&mut self, form: &Form, env: Environment) -> Option<Compass> {
        let side = self.viewer(form, env, form.word()?)?;
        let player = self.players.get_mut(side.index())?;
        let piece_is_faulty = env.piece.is_some_and(|piece| self.pieces[piece.index()].faulty);
        if player.forward.is_some() || player.faulty || piece_is_faulty {
            return player.forward;
        }
        // One line mends every use, so only the first is reported.
        player.faulty = true;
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

    pub(super) fn along(&mut self, form: &Form) -> Option<Along> {
        let mut parts = self.findings.parts(form, Place::Limit)?;
        let avoid = matches!(parts, [only] if head(only) == Some("not"));
        if avoid {
            parts = self.findings.parts(&parts[0], Place::Points)?;
        }
        let lines = &self.board.as_ref()?.lines;
        let mut known: Vec<_> = lines.iter().flat_map(|line| line.labels.clone()).collect();
        self.charge(form.span, parts.len() * (1 + known.len() / 8))?;
        known.order();
        known.dedup();
        let labels = every(parts.iter().map(|part| {
            let label = known.iter().find(|label| part.word() == Some(label)).cloned();
            label.or_else(|| {
                self.not_one_of(part, "label of a line", known.iter().map(String::as_str))
            })
        }));
        Some(Along { labels: labels?, avoid })
    }

    pub(super) fn compass(&mut self, form: &Form) -> Option<Compass> {
        form.word().and_then(Compass::from_word).or_else(|| {
            self.not_one_of(form, "compass direction", Compass::ALL.into_iter().map(Compass::word))
        })
    }
}
