//! Sets of points that follow lines: runs, rows and lines of sight.

use super::{Checker, Environment};
use crate::board::{Board, Heading, Point, PointSet};
use crate::rules::findings::{every, head};
use crate::rules::vocabulary::Place;
use crate::rules::{Points, RowLength};
use crate::syntax::{Form, FormKind};

const PLACE: Place = Place::Points;

impl Checker<'_> {
    /// `(ahead …)` or `(behind …)`.
    pub(super) fn run_on_route(
        &mut self,
        form: &Form,
        env: Environment,
        run: fn(Box<Points>) -> Points,
    ) -> Option<Points> {
        let points = self.all_points(form, PLACE, env)?;
        self.on_route(&form.list()?[0], env, run(Box::new(points)))
    }

    pub(super) fn flanked(&mut self, form: &Form, env: Environment) -> Option<Points> {
        let parts = self.findings.parts(form, PLACE)?;
        let [hammers, victims, anvils] =
            [0, 1, 2].map(|index| self.points(&parts[index], env).map(Box::new));
        let row = match parts.get(3) {
            None => RowLength::Between(1, 1),
            Some(last) => self.row_length(last, true).unwrap_or_else(|| {
                let help = "write a number, a range, `odd` or `any`; join sets with `(or …)`";
                self.findings.expected(last, "the length of a row", help)
            })?,
        };
        let (hammers, victims, anvils) = (hammers?, victims?, anvils?);
        Some(match row {
            RowLength::Between(1, 1) => Points::Flanked { hammers, victims, anvils },
            row => Points::Enclosed { hammers, victims, anvils, row },
        })
    }

    pub(super) fn in_a_row(&mut self, form: &Form, env: Environment) -> Option<Points> {
        let (length, parts) = self.findings.parts(form, PLACE)?.split_first()?;
        let bounds = self.number_range(length, 2..=255, "the length of a row");
        let points = Box::new(self.union(parts, env)?);
        let (shortest, longest) = bounds?;
        let longest =
            if matches!(length.kind, FormKind::Range(..)) { longest as u8 } else { u8::MAX };
        Some(Points::InARow { points, shortest: shortest as u8, longest })
    }

    /// `(in-sight …)`, or an `(adjacent …)` with a direction, which sees through nothing.
    pub(super) fn rays(&mut self, form: &Form, env: Environment) -> Option<Points> {
        let in_sight = head(form) == Some("in-sight");
        let mut rest = self.findings.parts(form, PLACE)?;
        let (mut through, mut backing, mut direction) = (None, None, None);
        while let [earlier @ .., last] = rest {
            let slot = match head(last) {
                Some("through") if in_sight => &mut through,
                Some("backed-by") if in_sight => &mut backing,
                Some("direction") => &mut direction,
                _ => break,
            };
            if earlier.is_empty() || slot.is_some() {
                break;
            }
            (*slot, rest) = (Some(last), earlier);
        }
        let origins = self.union(rest, env);
        let through = match through {
            Some(clause) => self.all_points(clause, Place::Sight, env),
            None if in_sight => Some(Points::Empty),
            None => Some(Points::Fixed(PointSet::EMPTY)),
        };
        let backing = backing.map(|clause| self.all_points(clause, Place::Sight, env));
        let words = direction.map_or(Some(&[][..]), |it| self.findings.parts(it, Place::Sight))?;
        let headings = every(words.iter().map(|word| self.headings(word, env)))?.concat();
        let backing = backing.map_or(Some(None), |points| points.map(|it| Some(Box::new(it))))?;
        Some(match (origins?, through?) {
            (Points::Fixed(origins), Points::Fixed(through)) if backing.is_none() => {
                self.charge(form.span, self.everywhere?.len() * 4)?;
                Points::Fixed(seen(self.board.as_ref()?, origins, through, &headings))
            }
            (origins, through) => {
                Points::Rays { origins: origins.into(), through: through.into(), backing, headings }
            }
        })
    }
}

fn seen(board: &Board, origins: PointSet, through: PointSet, headings: &[Heading]) -> PointSet {
    let fits = |step: &[Point]| {
        headings.is_empty() || headings.iter().any(|&way| board.heads(step[0], step[1], way))
    };
    let mut seen = PointSet::EMPTY;
    let paths = board.lines.iter().flat_map(|line| line.paths());
    for path in paths.filter(|path| origins.contains(path[0])) {
        for step in path.windows(2).take_while(|step| fits(step)) {
            seen.insert(step[1]);
            if !through.contains(step[1]) {
                break;
            }
        }
    }
    seen
}
