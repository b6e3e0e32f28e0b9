//! Holds the moves that a ZRF offers against all that the board leaves open, as rows to learn from.

use super::{Group, Key, Moment, Observations, Observer, Route, Shape, landing};
use crate::board::{Compass, Heading, Point, PointSet};
use crate::import::survey::Scene;
use crate::import::translate::cover::{self, Row};
use crate::import::zrf::Sequel;

impl<'a> Observer<'a> {
    /// Every route of the group's kind that the board leaves open.
    fn candidates(&'a self, scene: &Scene, key: Key) -> Vec<Route<'a>> {
        let points = || self.writer.layout.board.points();
        let mover = self.point(scene.state.last_to).filter(|_| scene.is_sequel);
        let is_mover = |&point: &Point| {
            self.man(scene, point) == Some(key.man) && mover.is_none_or(|it| it == point)
        };
        let movers = points().filter(is_mover);
        let plain = |from, to| Route { from, to: Some(to), ..Route::default() };
        let landings = || points().filter(|&to| self.man(scene, to) != Some(key.man));
        match key.shape {
            Shape::Place if scene.state.reserve(key.man) == 0 => Vec::new(),
            Shape::Place => landings().map(|to| plain(None, to)).collect(),
            Shape::Fly => {
                movers.flat_map(|from| landings().map(move |to| plain(Some(from), to))).collect()
            }
            Shape::Slide | Shape::Jump => {
                let routes = movers.flat_map(|from| self.along_lines(scene, from));
                routes.filter(|it| it.victim.is_some() == (key.shape == Shape::Jump)).collect()
            }
            Shape::Stay => {
                let flanks =
                    |&it: &Point| !self.flanking(scene, Some(it), key.man.owner).is_empty();
                movers.filter(flanks).map(|it| plain(Some(it), it)).collect()
            }
            Shape::Remove if points().any(|it| is_mover(&it)) => {
                let victims = points().filter(|&it| self.man(scene, it).is_some());
                victims.map(|it| Route { victim: Some(it), ..plain(None, it) }).collect()
            }
            Shape::Pass if !self.writer.is_piece(key.man) => vec![Route::default()],
            Shape::Remove | Shape::Pass => movers.take(1).map(|_| Route::default()).collect(),
        }
    }

    fn row(&self, scene: &Scene, key: Key, route: Route, group: &Group, trail: &[Point]) -> Row {
        let (writer, board, mut row) = (self.writer, &self.writer.layout.board, Row::default());
        let value = |point: Option<Point>| writer.value(point.and_then(|it| self.man(scene, it)));
        row[cover::FROM] = route.from.unwrap_or_default().0;
        row[cover::TO] = route.to.unwrap_or_default().0;
        row[cover::LINE] = route.line;
        row[cover::MEMORY] = writer.names.memory.value(&scene.state, &[]);
        row[cover::VICTIM] = value(route.victim);
        let run_up = route.over.iter().position(|&it| Some(it) == route.victim);
        row[cover::RUN_UP] = run_up.unwrap_or(route.over.len()) as u8;
        row[cover::RUN_ON] = run_up.map_or(0, |run_up| route.over.len() - run_up - 1) as u8;
        row[cover::BACK] = route.over.iter().any(|it| trail.contains(it)).into();
        if let Some((from, to)) = route.from.zip(route.to) {
            let heads = |way: &Compass| board.heads(from, to, Heading::Exact(*way));
            row[cover::HEADING] = Compass::ALL.iter().position(heads).unwrap_or(0) as u8;
        }
        match (key.shape, route.to) {
            (Shape::Remove, _) | (_, None) => {}
            (Shape::Stay, Some(to)) => {
                row[cover::BOXED] =
                    board.neighbours(to).all(|it| self.man(scene, it).is_some()).into();
            }
            (_, Some(to)) => {
                row[cover::TARGET] = value(route.to);
                row[cover::FLANKS] = (group.captures_aside
                    && !self.flanking(scene, route.to, key.man.owner).is_empty())
                .into();
                let tests = &writer.tests[&key.man];
                row[cover::LAST] = (tests.reads_last
                    && route.victim.is_some()
                    && route.victim == self.point(scene.answered))
                .into();
                for (cell, test) in row[cover::TESTS..].iter_mut().zip(&tests.named) {
                    *cell = writer
                        .script
                        .holds(test, &scene.state, writer.layout.positions[to.index()])
                        .into();
                }
            }
        }
        row
    }

    pub(super) fn sample(
        &'a self,
        scene: &Scene,
        sorted: &[(Key, Route, bool)],
        seen: &mut Observations,
    ) {
        let slot = self.writer.script.order[scene.state.slot];
        let last = self.point(scene.state.last_from).zip(self.point(scene.state.last_to));
        let trails = last.iter().filter(|_| scene.is_sequel).flat_map(|(from, to)| {
            let rays = self.rays[from.index()].iter();
            rays.filter_map(move |(_, ray)| Some(&ray[..ray.iter().position(|it| it == to)?]))
        });
        let trail = trails.min_by_key(|trail| trail.len()).unwrap_or_default();
        for (&key, group) in &mut seen.groups {
            let applies = match key.moment {
                Moment::Sequel => scene.is_sequel,
                Moment::Opening { move_type, .. } => {
                    !scene.is_sequel && move_type == slot.move_type
                }
            };
            if !applies || usize::from(key.man.owner) != slot.side {
                continue;
            }
            let offered: Vec<_> = sorted.iter().filter(|it| it.0 == key).map(|it| it.1).collect();
            // Two lines may lead to one move.
            let is_offered = |route: &Route| {
                offered
                    .iter()
                    .any(|it| (it.from, it.to, it.victim) == (route.from, route.to, route.victim))
            };
            for route in self.candidates(scene, key).into_iter().filter(|it| !is_offered(it)) {
                let row = self.row(scene, key, route, group, trail);
                let is_sibling = |it: &Route| (it.from, it.victim) == (route.from, route.victim);
                match key.shape == Shape::Jump && offered.iter().any(is_sibling) {
                    true => group.spare.insert(row),
                    false => group.routes.no.insert(row),
                };
            }
        }
        for (offer, &(key, route, is_hidden)) in scene.offers.iter().zip(sorted) {
            let Some(group) = seen.groups.get_mut(&key).filter(|_| !is_hidden) else { continue };
            let (row, changes) = (self.row(scene, key, route, group, trail), self.changes(offer));
            let change =
                |point: Option<Point>| changes.iter().find(|it| Some(it.0) == point).map(|it| it.1);
            let lands = change(route.to).flatten().unwrap_or(key.man);
            group.routes.yes.insert(row);
            group.programs.entry(row).or_insert(offer.mv.block.span);
            group.sequels.extend(offer.goes_on.then_some(lands));
            let blocks = &self.writer.script.kinds[usize::from(key.man.kind)].moves;
            let may_go_on = blocks
                .iter()
                .any(|it| [Sequel::Any, Sequel::Typed(it.move_type)].contains(&offer.mv.sequel));
            group.stops |= lands == key.man && !may_go_on;
            if key.shape == Shape::Jump {
                group.landings.insert((landing(&row), offer.goes_on));
                group.jumped.insert((row[cover::VICTIM], change(route.victim).is_some()));
                seen.deferring.extend(change(route.victim).flatten().map(|_| key.man));
            }
            for &(point, man) in
                changes.iter().filter(|it| ![route.to, route.victim].contains(&Some(it.0)))
            {
                group.puts.extend(
                    man.map(|man| (man, Some(point).filter(|_| route.from != Some(point)))),
                );
            }
            if route.from.is_some() && route.from != route.to && change(route.from).is_none() {
                group.puts.insert((key.man, None));
            }
            if group.captures_aside {
                self.sample_captures(
                    scene,
                    key,
                    route,
                    self.captured_aside(scene, &changes, route),
                    group,
                );
            }
            let mut place = Row::default();
            place[..=cover::TO].copy_from_slice(&row[..=cover::TO]);
            place[cover::MEMORY] = row[cover::MEMORY];
            group
                .memories
                .insert((place, self.writer.names.memory.value(&scene.state, &offer.changes)));
            place[cover::TESTS..].copy_from_slice(&row[cover::TESTS..]);
            seen.arrivals.entry((key.man, key.shape)).or_default().insert((
                place,
                lands,
                offer.goes_on,
            ));
        }
    }

    fn sample_captures(
        &self,
        scene: &Scene,
        key: Key,
        route: Route,
        captured: PointSet,
        group: &mut Group,
    ) {
        let side = key.man.owner;
        for (unlike, middle) in group.unlike_pairs.iter_mut().zip([route.to, route.from]) {
            *unlike |= captured != self.flanking(scene, middle, side);
        }
        let after = |point: Point| match Some(point) {
            point if point == route.to => Some(key.man),
            point if point == route.from => None,
            _ => self.man(scene, point),
        };
        for (_, ray) in route.to.iter().flat_map(|to| &self.rays[to.index()]) {
            let [victim, anvil, ..] = ray[..] else { continue };
            let mut row = Row::default();
            (row[cover::FROM], row[cover::VICTIM]) = (victim.0, self.writer.value(after(victim)));
            (row[cover::TO], row[cover::TARGET]) = (anvil.0, self.writer.value(after(anvil)));
            for (cell, zone) in row[cover::TESTS..].iter_mut().zip(&self.zones[usize::from(side)]) {
                let is_wall =
                    |it| zone.contains(it) || after(it).is_some_and(|man| man.owner == side);
                *cell = self.writer.layout.board.neighbours(victim).all(is_wall).into();
            }
            if after(victim).is_some() {
                group.custody.add(row, captured.contains(victim));
            }
        }
    }
}
