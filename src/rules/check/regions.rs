//! Sets of points that are found by repeating a step: `region` grows one, and `keep` shrinks one.

use super::{Checker, Environment};
use crate::board::PointSet;
use crate::diagnostic::Diagnostic;
use crate::rules::Points;
use crate::rules::findings::{RULES_TOO_LARGE, head_span};
use crate::rules::unexpected::MISPLACED;
use crate::rules::vocabulary::Place;
use crate::syntax::Form;

/// Each level may run its test once for every point of the board.
const MAX_KEEPS: u8 = 2;

impl Checker<'_> {
    pub(super) fn region(&mut self, form: &Form, env: Environment) -> Option<Points> {
        let (seeds, through) = self.findings.parts(form, Place::Points)?.split_first()?;
        let (seeds, through) = (self.points(seeds, env), self.union(through, env));
        Some(match (seeds?, through?) {
            (Points::Fixed(mut region), Points::Fixed(through)) => {
                self.charge(form.span, self.everywhere?.len())?;
                let (board, mut frontier) = (self.board.as_ref()?, region);
                while !frontier.is_empty() {
                    let next: PointSet =
                        frontier.iter().flat_map(|it| board.neighbours(it)).collect();
                    frontier = (next & through) - region;
                    region = region | frontier;
                }
                Points::Fixed(region)
            }
            (seeds, through) => Points::Region { seeds: seeds.into(), through: through.into() },
        })
    }

    pub(super) fn keep(&mut self, form: &Form, env: Environment) -> Option<Points> {
        let [start, test] = self.findings.exactly(form, Place::Points)?;
        if env.keeps == MAX_KEEPS {
            let message = format!("`keep` nests at most {MAX_KEEPS} deep");
            return self.findings.fail(
                Diagnostic::new(RULES_TOO_LARGE, message)
                    .label(head_span(form), "this is one too many")
                    .help("join the tests with `(and …)` in one `keep`"),
            );
        }
        let start = self.points(start, env);
        let test = self.points(test, Environment { keeps: env.keeps + 1, sees_kept: true, ..env });
        Some(Points::Keep { start: start?.into(), test: test?.into() })
    }

    pub(super) fn kept(&mut self, form: &Form, env: Environment) -> Option<Points> {
        if env.sees_kept {
            return Some(Points::Kept);
        }
        let label = match env.keeps {
            0 => "this is in no such test",
            _ => "it cannot be seen from inside `can` or `before`",
        };
        self.findings.fail(
            Diagnostic::new(MISPLACED, "`kept` means something only in the test of a `keep`")
                .label(form.span, label)
                .help("write it as in `(keep goat (adjacent kept))`"),
        )
    }
}
