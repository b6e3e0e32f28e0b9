//! A group of observed moves as a pattern: its limits, its effects and what may follow it.

use std::collections::BTreeSet;

use super::cover::{self, Cube, Limit, Row};
use super::observe::{Group, Key, Moment, Observations, Samples, Shape};
use super::text::{all, any, form, not, several, signed};
use super::{Writer, helpers};
use crate::board::{Compass, Heading, Point, PointSet};
use crate::import::problem::{Result, unsupported};
use crate::import::zrf::{Man, Maximal};

/// Stands where a move names its piece, which inside a `piece` clause it does not.
pub(super) const PIECE: &str = "\0";

pub(super) struct Pattern {
    pub(super) key: Key,
    /// A free choice.
    pub(super) texts: Vec<String>,
    /// Whether it moves only its own piece, and so can stand in that piece's `moves`.
    pub(super) is_own: bool,
}

fn cubes(samples: &Samples, group: &Group, what: &str) -> Result<Vec<Cube>> {
    samples.cover().ok_or_else(|| {
        let puzzling =
            samples.yes.intersection(&samples.no).filter_map(|it| group.programs.get(it));
        let message = format!("{what} depends on something that the importer cannot express");
        unsupported(*puzzling.min().unwrap_or(&group.span), message)
    })
}

fn routes(group: &Group) -> Result<Vec<Cube>> {
    cubes(&group.routes, group, "whether a move is allowed")
}

fn exactly(values: impl Iterator<Item = u8>) -> Limit {
    let set = values.map(Point).collect();
    Limit { least: set, most: set }
}

impl Observations {
    fn sequels(&self, man: Man) -> impl Iterator<Item = (Key, &Group)> {
        let groups = self.groups.iter().map(|(key, group)| (*key, group));
        groups.filter(move |(key, _)| {
            (key.moment, key.man) == (Moment::Sequel, man) && key.shape != Shape::Pass
        })
    }

    /// The groups of the same piece and shape, at any moment.
    fn like(&self, key: Key) -> impl Iterator<Item = &Group> {
        self.groups
            .iter()
            .filter(move |it| (it.0.man, it.0.shape) == (key.man, key.shape))
            .map(|it| it.1)
    }

    /// Where a move could never have gone further or jumped other pieces, it is not said to.
    fn narrowed(&self, cube: &Cube, key: Key) -> Cube {
        let mut cube = cube.clone();
        for column in [cover::VICTIM, cover::RUN_UP, cover::RUN_ON] {
            let seen = exactly(self.like(key).flat_map(|it| &it.routes.yes).map(|row| row[column]));
            let is_plain = column == cover::VICTIM || seen.least.len() == 1 && seen.needs(0);
            if is_plain && cube.limit(column).is_none() {
                cube.0.push((column, Limit { most: (0..=u8::MAX).map(Point).collect(), ..seen }));
            }
        }
        cube
    }

    fn next_jump(&self, man: Man) -> Option<&Group> {
        self.groups.get(&Key { moment: Moment::Sequel, man, shape: Shape::Jump })
    }

    /// For a piece that is promoted only where its turn ends: what it becomes, and where.
    pub(super) fn late_promotion(&self, man: Man) -> Option<(Man, PointSet)> {
        let arrivals = || self.arrivals.iter().filter(|it| it.0.0 == man).flat_map(|it| it.1);
        let promoted = || arrivals().filter(|it| it.1 != man);
        let zone: PointSet = promoted().map(|it| Point(it.0[cover::TO])).collect();
        let passes =
            arrivals().any(|it| it.1 == man && it.2 && zone.contains(Point(it.0[cover::TO])));
        promoted().map(|it| it.1).min().filter(|_| passes).map(|king| (king, zone))
    }
}

impl Writer<'_> {
    pub(super) fn pattern(&mut self, key: Key, seen: &Observations) -> Result<Pattern> {
        let group = &seen.groups[&key];
        let (own, next): (_, Vec<_>) = (routes(group)?, seen.sequels(key.man).collect());
        let mut parts = Vec::new();
        let mut followers = group.sequels.clone();
        if group.sequels.contains(&key.man) {
            followers.extend(next.iter().flat_map(|it| &it.1.sequels));
            // One chain serves if later moves are like the first.
            if let [(later_key, later)] = next[..]
                && later_key.shape == key.shape
                && later.sequels.contains(&key.man)
                && self.effects(key, seen)? == self.effects(later_key, seen)?
            {
                let most = own.len().max(routes(later)?.len());
                let shared = group.routes.joined(&later.routes).cover();
                if let Some(cubes) = shared.filter(|it| it.len() <= most) {
                    let moves = self.moves(&cubes, later_key, seen, false)?;
                    parts.push(self.chain(moves, key.man, seen));
                    followers.remove(&key.man);
                }
            }
        }
        let mut texts = Vec::new();
        if parts.is_empty() {
            texts = self.moves(&own, key, seen, false)?;
            parts.push(several("or", texts.clone()));
        }
        let is_own = followers.iter().all(|&man| man == key.man)
            && (Shape::Slide..=Shape::Fly).contains(&key.shape);
        let mut followers = Vec::from_iter(followers);
        followers.sort_by_key(|&man| man != key.man);
        for man in followers {
            let (mut moves, mut repeats) = (Vec::new(), false);
            for (key, group) in seen.sequels(man) {
                moves.extend(self.moves(&routes(group)?, key, seen, true)?);
                repeats |= group.sequels.contains(&man);
            }
            if moves.is_empty() {
                continue;
            }
            let mut part =
                if repeats { self.chain(moves, man, seen) } else { several("or", moves) };
            if man != key.man {
                part = part.replace(PIECE, &format!(" {}", self.name(man)));
            }
            parts.push(if self.may_stop(man, seen) { format!("(optional {part})") } else { part });
        }
        if parts.len() > 1 || texts.is_empty() {
            texts = vec![several("then", parts)];
        }
        Ok(Pattern { key, texts, is_own })
    }

    fn may_stop(&self, man: Man, seen: &Observations) -> bool {
        let stop = Key { moment: Moment::Sequel, man, shape: Shape::Pass };
        self.script.may_stop || seen.groups.contains_key(&stop)
    }

    fn chain(&self, moves: Vec<String>, man: Man, seen: &Observations) -> String {
        let forced = if self.may_stop(man, seen) { "" } else { " (forced)" };
        format!("(chain {}{forced})", several("or", moves))
    }

    fn moves(
        &mut self,
        cubes: &[Cube],
        key: Key,
        seen: &Observations,
        linked: bool,
    ) -> Result<Vec<String>> {
        let (name, side) = (self.name(key.man).to_owned(), usize::from(key.man.owner));
        let effects = self.effects(key, seen)?;
        let mut moves = Vec::new();
        for cube in cubes {
            let cube = &seen.narrowed(cube, key);
            let (word, mut parts) = self.limits(cube, key, linked);
            let head = match key.shape {
                Shape::Pass => {
                    parts.extend(self.is_piece(key.man).then(|| format!("(when (any {name}))")));
                    word.to_owned()
                }
                Shape::Remove => {
                    let limit = cube.limit(cover::VICTIM);
                    let victims = (1..)
                        .zip(&self.names.men)
                        .filter(|it| limit.is_none_or(|limit| limit.needs(it.0)));
                    victims.fold(word.to_owned(), |head, it| head + " " + &it.1.1)
                }
                // Either of a pair is removed, and takes with it the one that it leaves unpaired.
                Shape::Stay => {
                    parts.push(format!("(from (flanking {name} enemy))"));
                    parts.push(format!("(capture (and (flanking {name} (or from enemy)) enemy (not (flanking {name} enemy))))"));
                    format!("{word} {}", self.names.players[1 - side])
                }
                _ => format!("{word}{PIECE}"),
            };
            if key.shape == Shape::Jump
                && key.moment == Moment::Sequel
                && Self::turns_back_late(key.man, seen)
            {
                let back = format!("(at over {})", self.helper(&helpers::PASSED, ""));
                let others = self
                    .limits(cube, key, false)
                    .1
                    .into_iter()
                    .chain([format!("(when {})", not(&back))]);
                parts.push(format!(
                    "(when (or {} (at from (can {}))))",
                    not(&back),
                    form(&format!("jump {name}"), others)
                ));
            }
            moves.push(form(&head, parts.iter().chain(&effects)));
        }
        Ok(moves)
    }

    /// Whether the program ends the turn when the only jump left would turn straight back.
    fn turns_back_late(man: Man, seen: &Observations) -> bool {
        seen.next_jump(man)
            .is_some_and(|it| it.stops && it.routes.yes.iter().any(|row| row[cover::BACK] == 1))
    }

    fn effects(&mut self, key: Key, seen: &Observations) -> Result<Vec<String>> {
        let (group, side) = (&seen.groups[&key], usize::from(key.man.owner));
        let mut effects = Vec::new();
        if key.shape == Shape::Jump {
            effects = self.landing_rules(key, seen)?;
            let word = if seen.deferring.contains(&key.man) { "capture-later" } else { "capture" };
            let captured = exactly(group.jumped.iter().filter(|it| it.1).map(|it| it.0));
            if group.jumped.iter().all(|it| it.1) {
                effects.push(format!("({word} over)"));
            } else if !captured.least.is_empty() {
                effects.push(format!("({word} (and over {}))", self.occupants(captured, side)));
            }
        }
        if group.captures_aside && key.shape != Shape::Stay {
            effects.push(match group.unlike_pairs {
                [false, _] => "(capture (flanking to enemy))".to_owned(),
                [_, false] => "(capture (flanking from enemy))".to_owned(),
                _ => {
                    let cubes = cubes(&group.custody, group, "what a move captures")?;
                    if cubes.is_empty() {
                        return Err(unsupported(
                            group.span,
                            "a move captures in a way that the importer cannot express",
                        ));
                    }
                    form("capture", cubes.iter().map(|cube| self.custody(cube, side)))
                }
            });
        }
        for &(man, point) in &group.puts {
            let point = point.map_or("from", |point| self.layout.board.name(point));
            effects.push(format!("(put {} {point})", self.name(man)));
        }
        if seen.late_promotion(key.man).is_none() {
            let arrivals = &seen.arrivals[&(key.man, key.shape)];
            for &(_, king) in self.survey.promotions.iter().filter(|it| it.0 == key.man) {
                let rows = |wanted| {
                    arrivals.iter().filter(|it| (it.1 == king) == wanted).map(|it| it.0).collect()
                };
                let cubes = cubes(
                    &Samples { yes: rows(true), no: rows(false) },
                    group,
                    "what a piece becomes",
                )?;
                let change = format!("(become {})", self.name(king));
                match self.either(&cubes, key).as_str() {
                    "no" => {}
                    "yes" => effects.push(change),
                    condition => effects.push(format!("(if {condition} {change})")),
                }
            }
        }
        let memories = Vec::from_iter(seen.like(key).flat_map(|it| &it.memories));
        let shared = self.memory_effect(key, group, &memories);
        effects.extend(
            shared.or_else(|_| self.memory_effect(key, group, &Vec::from_iter(&group.memories)))?,
        );
        Ok(effects)
    }

    /// Sets the counter. Each test is of its old value, so they nest.
    fn memory_effect(
        &mut self,
        key: Key,
        group: &Group,
        memories: &[&(Row, u8)],
    ) -> Result<Option<String>> {
        let changes = || memories.iter().filter(|it| it.0[cover::MEMORY] != it.1);
        let mut effect = None;
        for value in BTreeSet::from_iter(changes().map(|it| it.1)).into_iter().rev() {
            let yes = changes().filter(|it| it.1 == value).map(|it| it.0).collect();
            let no = memories.iter().filter(|it| it.1 != value).map(|it| it.0).collect();
            let cubes = cubes(&Samples { yes, no }, group, "what a move does beside the board")?;
            let set = format!("(set {} {value})", self.counter());
            effect = Some(match self.either(&cubes, key) {
                condition if condition == "yes" => set,
                condition => form("if", [condition, set].into_iter().chain(effect)),
            });
        }
        Ok(effect)
    }

    /// In an effect: that one of `cubes` holds.
    fn either(&mut self, cubes: &[Cube], key: Key) -> String {
        any(cubes.iter().map(|cube| all(self.conditions(cube, key, true))).collect())
    }

    fn has_edges(&self, way: Compass) -> bool {
        let board = &self.layout.board;
        let heads =
            |from| board.neighbours(from).any(|to| board.heads(from, to, Heading::Exact(way)));
        board.points().any(heads)
    }

    /// What a long jump's landing has to do with the jumps that could follow it.
    fn landing_rules(&mut self, key: Key, seen: &Observations) -> Result<Vec<String>> {
        let (group, side) = (&seen.groups[&key], usize::from(key.man.owner));
        let Some(next) = seen.next_jump(key.man) else { return Ok(Vec::new()) };
        let mut rules = Vec::new();
        // Where the greatest capture is forced, that sees to it.
        if self.script.maximal == Maximal::Off && group.passed_over.iter().any(|it| !it.1) {
            let gone = if seen.deferring.contains(&key.man) { "over taken" } else { "over" };
            let ways = exactly(next.routes.yes.iter().map(|row| row[cover::HEADING])).least;
            let has_edges = |way: &Point| self.has_edges(Compass::ALL[way.index()]);
            let absent: PointSet = (0..8).map(Point).filter(|way| !has_edges(way)).collect();
            let ways = self.directions(Limit { least: ways, most: ways | absent }, side);
            let sight =
                [format!("(and enemy (not {gone})) (backed-by empty)")].into_iter().chain(ways);
            rules.push(format!("(stop-at {})", form("in-sight", sight)));
        }
        let far = || group.passed_over.iter().filter(|it| it.1);
        let overshot =
            exactly(far().filter(|it| !group.landings.contains(&(**it, false))).map(|it| it.0));
        if !overshot.least.is_empty() {
            let (mark, victims) =
                (self.helper(&helpers::OVERSHOT, ""), self.occupants(overshot, side));
            rules.push(format!("(set {mark} (and over {victims} (not (adjacent to))))"));
        } else if far().next().is_some() && !group.landings.iter().any(|it| it.0.1 && it.1) {
            let mark = self.helper(&helpers::FLOWN, "");
            rules.push(format!(
                "(when (none {mark})) (set {mark} (and over enemy (not (adjacent to))))"
            ));
        }
        if Self::turns_back_late(key.man, seen)
            || routes(next)?.iter().any(|it| it.limit(cover::BACK).is_some())
        {
            rules.push(format!("(set {} over)", self.helper(&helpers::PASSED, "")));
        }
        Ok(rules)
    }

    fn custody(&mut self, cube: &Cube, side: usize) -> String {
        let mut sets =
            [(cover::VICTIM, cover::FROM), (cover::TARGET, cover::TO)].map(|(what, place)| {
                let what = cube.limit(what).map(|limit| self.occupants(limit, side));
                Vec::from_iter(
                    what.into_iter().chain(cube.limit(place).map(|limit| self.region(limit, side))),
                )
            });
        for (column, wall) in (cover::TESTS..).zip(self.walls(side)) {
            let Some(limit) = cube.limit(column) else { continue };
            let zone =
                (!wall.is_empty()).then(|| self.region(Limit { least: wall, most: wall }, side));
            let open = format!(
                "(adjacent {})",
                form("not", ["friend".to_owned()].into_iter().chain(zone))
            );
            sets[0].push(signed(!limit.needs(1), open));
        }
        let [victims, anvils] =
            sets.map(|sets| if sets.is_empty() { "all".to_owned() } else { several("and", sets) });
        format!("(flanked to {victims} {anvils})")
    }
}
