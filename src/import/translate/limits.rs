//! A cube as the limits of a move.

use super::cover::{self, Cube, Limit};
use super::observe::{Key, Shape};
use super::text::{areas, form, not, several, signed, slug};
use super::{Writer, helpers};
use crate::board::{Compass, Point, PointSet};

impl Writer<'_> {
    /// The points from `least` to `most`, as parts of a union.
    pub(super) fn points(&self, least: PointSet, most: PointSet) -> Vec<String> {
        let board = &self.layout.board;
        let list = |least: PointSet, most| match self.layout.is_lattice {
            true => areas(board, least, most),
            false => least.iter().map(|point| board.name(point).to_owned()).collect(),
        };
        let (inside, outside) = (list(least, most), list(board.all() - most, board.all() - least));
        match outside.concat().len() {
            0 => vec!["all".to_owned()],
            length if length + 6 < inside.concat().len() => vec![form("not", outside)],
            _ => inside,
        }
    }

    /// As [`points`](Self::points) in one form, which is a zone of the ZRF if one fits.
    pub(super) fn region(&mut self, limit: Limit, side: usize) -> String {
        let (script, all) = (self.script, self.layout.board.all());
        let written = several("or", self.points(limit.least, limit.most & all));
        for (index, zone) in script.board.zones.iter().enumerate() {
            let [own, other] = [side, 1 - side].map(|side| self.set_of(&zone[side]));
            let is_inside = limit.fits(own);
            if own.is_empty()
                || written.starts_with("(row") && written.len() < 9
                || !is_inside && !limit.fits(all - own)
            {
                continue;
            }
            let name = match slug(&script.board.zone_names[index]) {
                name if own == other || other.is_empty() => name,
                name => format!("{}-{name}", slug(&script.players[side])),
            };
            if !self.zones.iter().any(|it| it.1 == own) {
                self.zones.push((self.namespace.claim(&name, "zone"), own));
            }
            let name = self.zones.iter().find(|it| it.1 == own).map(|it| it.0.clone());
            return signed(is_inside, name.unwrap_or_default());
        }
        written
    }

    /// The pieces that a limit allows, with 0 for an empty point.
    pub(super) fn occupants(&self, limit: Limit, side: usize) -> String {
        let men = || (1..).map(Point).zip(&self.names.men);
        let mut left = limit.least;
        let mut words = Vec::from_iter(limit.needs(0).then(|| "empty".to_owned()));
        for (word, owner) in [("enemy", 1 - side), ("friend", side)] {
            let army: PointSet =
                men().filter(|it| usize::from(it.1.0.owner) == owner).map(|it| it.0).collect();
            if army.len() > 1 && (army - limit.most).is_empty() && !(army & left).is_empty() {
                words.push(word.to_owned());
                left = left - army;
            }
        }
        words.extend(men().filter(|it| left.contains(it.0)).map(|it| it.1.1.clone()));
        several("or", words)
    }

    pub(super) fn directions(&mut self, limit: Limit, side: usize) -> Vec<String> {
        let forward = self.forward[side].vector();
        let set = |fits: &dyn Fn((i8, i8), i8) -> bool| -> PointSet {
            let gain = |(x, y): (i8, i8)| x * forward.0 + y * forward.1;
            let ways = (0..).map(Point).zip(Compass::ALL.map(Compass::vector));
            ways.filter(|it| fits(it.1, gain(it.1))).map(|it| it.0).collect()
        };
        let kinds = [
            ("", set(&|_, _| true)),
            ("orthogonal", set(&|(x, y), _| x * y == 0)),
            ("diagonal", set(&|(x, y), _| x * y != 0)),
        ];
        let gains = [
            ("", kinds[0].1),
            ("forward", set(&|_, gain| gain > 0)),
            ("forward sideways", set(&|_, gain| gain >= 0)),
            ("sideways", set(&|_, gain| gain == 0)),
            ("backward", set(&|_, gain| gain < 0)),
        ];
        let pairs = kinds.iter().flat_map(|kind| gains.iter().map(move |gain| (gain, kind)));
        let fitting = pairs.filter(|(gain, kind)| limit.fits(gain.1 & kind.1));
        match fitting.min_by_key(|(gain, kind)| {
            usize::from(!gain.0.is_empty()) + usize::from(!kind.0.is_empty())
        }) {
            Some((gain, kind)) => {
                self.uses_forward[side] |= !gain.0.is_empty();
                [gain.0, kind.0]
                    .iter()
                    .filter(|it| !it.is_empty())
                    .map(|it| form("direction", [it]))
                    .collect()
            }
            None => vec![form(
                "direction",
                limit.least.iter().map(|it| Compass::ALL[it.index()].word()),
            )],
        }
    }

    /// Names the lines allowed, or those avoided if they are fewer.
    fn along(&mut self, limit: Limit) -> String {
        let lines = self.layout.directions.iter().copied();
        let allowed: Vec<u8> = lines.clone().filter(|&it| limit.needs(it)).collect();
        let avoided: Vec<u8> = lines.filter(|&it| !limit.allows(it)).collect();
        let avoids = avoided.len() < allowed.len();
        let mut labels = Vec::new();
        for direction in
            std::collections::BTreeSet::from_iter(if avoids { avoided } else { allowed })
        {
            let name = slug(&self.script.board.directions[usize::from(direction)]) + "-line";
            let label =
                self.labels.entry(direction).or_insert_with(|| self.namespace.claim(&name, "line"));
            labels.push(label.clone());
        }
        form("along", if avoids { vec![form("not", labels)] } else { labels })
    }

    /// `(head RANGE)`, unless that is the default. Each value of the limit is `less` than its number.
    fn count(&self, head: &str, limit: Option<Limit>, less: usize) -> Option<String> {
        let longest = self.layout.board.lines.iter().map(|line| line.points.len() - 1).max()?;
        let (low, high) = limit.map_or(Some((0, longest)), |limit| {
            let (low, high) =
                (limit.least.iter().next()?.index(), limit.least.iter().last()?.index());
            let is_open = high > low && (high..=longest).all(|it| limit.allows(it as u8));
            Some((low, if is_open { longest } else { high }))
        })?;
        match (low + less, high + less) {
            (0, 0) => None,
            (1, _) if less == 1 && high == longest => None,
            (0, _) if high == longest => Some(format!("({head} any)")),
            (low, high) if low == high => Some(format!("({head} {low})")),
            (low, high) => Some(format!("({head} {low}..{})", high.min(longest))),
        }
    }

    /// The conditions among a cube's limits.
    pub(super) fn conditions(&mut self, cube: &Cube, key: Key, in_effect: bool) -> Vec<String> {
        let mut conditions = Vec::new();
        for &(column, limit) in cube.0.iter().rev() {
            let text = match column {
                cover::FROM | cover::TO if in_effect => {
                    let end = if column == cover::TO { "to" } else { "from" };
                    conditions
                        .push(format!("(at {end} {})", self.region(limit, key.man.owner.into())));
                    continue;
                }
                cover::MEMORY => {
                    conditions.push(self.remembers(limit));
                    continue;
                }
                ..cover::BACK => continue,
                cover::BACK => format!("(at over {})", self.helper(&helpers::PASSED, "")),
                cover::LAST => format!("(at over {})", self.helper(&helpers::LAST_MOVED, "")),
                cover::FLANKS => "(any (flanking to enemy))".to_owned(),
                cover::BOXED => not(&format!("(at empty (adjacent {}))", self.name(key.man))),
                _ => self
                    .test(self.tests[&key.man].named[column - cover::TESTS], in_effect)
                    .unwrap_or_default(),
            };
            conditions.push(signed(limit.needs(1), text));
        }
        conditions
    }

    /// The word for a move and its limits. With `linked`, only the piece that has just moved goes.
    pub(super) fn limits(
        &mut self,
        cube: &Cube,
        key: Key,
        linked: bool,
    ) -> (&'static str, Vec<String>) {
        let (side, mut limits) = (usize::from(key.man.owner), Vec::new());
        let is_step =
            cube.limit(cover::RUN_UP).is_some_and(|it| it.least.len() == 1 && it.needs(0));
        let mut from =
            Vec::from_iter((linked && key.shape != Shape::Remove).then(|| "moved".to_owned()));
        from.extend(cube.limit(cover::FROM).map(|limit| self.region(limit, side)));
        let mut to = Vec::from_iter(cube.limit(cover::TO).map(|limit| self.region(limit, side)));
        if key.shape == Shape::Remove {
            from.append(&mut to);
        }
        if let Some(limit) =
            cube.limit(cover::TARGET).filter(|it| it.least.iter().any(|it| it.0 > 0))
        {
            let least = limit.least - PointSet::from_iter([Point(0)]);
            let targets = self.occupants(Limit { least, ..limit }, side);
            limits.push(format!("(onto {targets})"));
            to.extend((!limit.needs(0)).then_some(targets));
        }
        for (head, sets) in [("from", from), ("to", to)] {
            limits.extend((!sets.is_empty()).then(|| form(head, [several("and", sets)])));
        }
        if key.shape == Shape::Jump {
            let over =
                cube.limit(cover::VICTIM).map_or(not("empty"), |it| self.occupants(it, side));
            limits.extend((over != "enemy").then(|| format!("(over {over})")));
            limits.extend(self.count("run-up", cube.limit(cover::RUN_UP), 0));
            limits.extend(self.count("run-on", cube.limit(cover::RUN_ON), 0));
        } else if key.shape == Shape::Slide && !is_step {
            limits.extend(self.count("length", cube.limit(cover::RUN_UP), 1));
        }
        limits.extend(
            cube.limit(cover::HEADING).into_iter().flat_map(|it| self.directions(it, side)),
        );
        limits.extend(cube.limit(cover::LINE).map(|limit| self.along(limit)));
        limits.extend(self.conditions(cube, key, false).iter().map(|it| format!("(when {it})")));
        let word = match key.shape {
            Shape::Place => "place",
            Shape::Slide if is_step => "step",
            Shape::Slide => "slide",
            Shape::Jump => "jump",
            Shape::Fly => "fly",
            Shape::Remove | Shape::Stay => "remove",
            Shape::Pass => "pass",
        };
        (word, limits)
    }
}
