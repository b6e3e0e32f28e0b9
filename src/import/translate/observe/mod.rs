//! Sorts the moves of a survey into groups, and notes for each what was offered and what was not.

mod sample;

use std::collections::{BTreeMap, BTreeSet};

use hashbrown::{HashMap, HashSet};

use super::Writer;
use super::cover::{self, Row};
use crate::board::{Point, PointSet};
use crate::diagnostic::Span;
use crate::import::problem::{Result, unsupported};
use crate::import::survey::{Offer, Scene};
use crate::import::zrf::Man;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Shape {
    Place,
    Slide,
    Jump,
    Fly,
    Remove,
    /// The piece stays, and captures.
    Stay,
    Pass,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Moment {
    /// The start of a turn that the turn order keeps to `move_type`, at this priority.
    Opening {
        move_type: Option<usize>,
        rank: usize,
    },
    Sequel,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Key {
    pub(super) moment: Moment,
    pub(super) man: Man,
    pub(super) shape: Shape,
}

#[derive(Default)]
pub(super) struct Samples {
    pub(super) yes: HashSet<Row>,
    pub(super) no: HashSet<Row>,
}

impl Samples {
    fn add(&mut self, row: Row, is_yes: bool) {
        if is_yes { &mut self.yes } else { &mut self.no }.insert(row);
    }

    pub(super) fn joined(&self, other: &Self) -> Self {
        Self { yes: &self.yes | &other.yes, no: &self.no | &other.no }
    }

    pub(super) fn cover(&self) -> Option<Vec<cover::Cube>> {
        let mut yes = Vec::from_iter(self.yes.iter().copied());
        yes.sort_unstable();
        cover::cover(&yes, &Vec::from_iter(self.no.iter().copied()))
    }
}

/// A jump's victim, and whether it lands further off than right behind.
pub(super) type Landing = (u8, bool);

#[derive(Default)]
pub(super) struct Group {
    pub(super) span: Span,
    pub(super) routes: Samples,
    /// The first program that offered each route.
    pub(super) programs: HashMap<Row, Span>,
    /// The pieces with which the turn has gone on.
    pub(super) sequels: BTreeSet<Man>,
    /// Whether the program has ended the turn of a piece that kept its kind.
    pub(super) stops: bool,
    /// The landings that were refused while another behind the same victim was offered.
    pub(super) passed_over: BTreeSet<Landing>,
    /// Each landing offered, with whether the turn then went on.
    pub(super) landings: BTreeSet<(Landing, bool)>,
    /// Each piece jumped, with whether that captured it.
    pub(super) jumped: BTreeSet<(u8, bool)>,
    pub(super) puts: BTreeSet<(Man, Option<Point>)>,
    /// Whether it captures pieces that it neither jumps nor lands on.
    pub(super) captures_aside: bool,
    /// Whether those were ever other than the pairs around its landing, and around its start.
    pub(super) unlike_pairs: [bool; 2],
    /// The neighbours of its landing: which were captured, by what stood behind them.
    pub(super) custody: Samples,
    /// Each move, with the value that it leaves in the memory.
    pub(super) memories: HashSet<(Row, u8)>,
    spare: HashSet<Row>,
}

#[derive(Default)]
pub(super) struct Observations {
    pub(super) groups: BTreeMap<Key, Group>,
    /// The pieces whose victims stay until the turn ends.
    pub(super) deferring: BTreeSet<Man>,
    pub(super) arrivals: BTreeMap<(Man, Shape), HashSet<Arrival>>,
}

/// A move that lands, with what the piece then is and whether the turn goes on.
pub(super) type Arrival = (Row, Man, bool);

#[derive(Clone, Copy, Default)]
struct Route<'a> {
    from: Option<Point>,
    to: Option<Point>,
    over: &'a [Point],
    victim: Option<Point>,
    line: u8,
}

struct Observer<'a> {
    writer: &'a Writer<'a>,
    /// By point: each way along a line, with that line's direction.
    rays: Vec<Vec<(u8, Vec<Point>)>>,
    /// By point: the pairs of neighbours that it stands between.
    pairs: Vec<Vec<[Point; 2]>>,
    /// By side: no zone, then each of the first few.
    zones: [Vec<PointSet>; 2],
}

pub(super) fn observe(writer: &Writer) -> Result<Observations> {
    let board = &writer.layout.board;
    let (mut rays, mut pairs) = (vec![Vec::new(); board.size()], vec![Vec::new(); board.size()]);
    for (line, &direction) in board.lines.iter().zip(&writer.layout.directions) {
        for path in line.paths() {
            rays[path[0].index()].push((direction, path[1..].to_vec()));
            if let [a, b, c, ..] = path[..] {
                pairs[b.index()].push([a, c]);
            }
        }
    }
    let observer = Observer { writer, rays, pairs, zones: [0, 1].map(|side| writer.walls(side)) };
    let (mut seen, mut sorted) = (Observations::default(), Vec::new());
    for scene in &writer.survey.scenes {
        let offers = scene.offers.iter().map(|offer| observer.sort(scene, offer, &mut seen));
        sorted.push(offers.collect::<Result<Vec<_>>>()?);
    }
    for (scene, offers) in writer.survey.scenes.iter().zip(&sorted) {
        observer.sample(scene, offers, &mut seen);
    }
    // Which of several landings is allowed depends on what could follow, which no row tells.
    for group in seen.groups.values_mut() {
        for row in std::mem::take(&mut group.spare) {
            if group.landings.iter().any(|it| it.0 == landing(&row)) {
                group.passed_over.insert(landing(&row));
            } else {
                group.routes.no.insert(row);
            }
        }
    }
    Ok(seen)
}

fn landing(row: &Row) -> Landing {
    (row[cover::VICTIM], row[cover::RUN_ON] > 0)
}

impl<'a> Observer<'a> {
    fn man(&self, scene: &Scene, point: Point) -> Option<Man> {
        scene.state.man(self.writer.layout.positions[point.index()])
    }

    fn is_taken(&self, scene: &Scene, point: Point) -> bool {
        scene.taken.contains(&self.writer.layout.positions[point.index()])
    }

    fn point(&self, position: Option<usize>) -> Option<Point> {
        self.writer.layout.points[position?]
    }

    fn changes(&self, offer: &Offer) -> Vec<(Point, Option<Man>)> {
        offer.changes.iter().filter_map(|it| Some((self.point(Some(it.0))?, it.1))).collect()
    }

    /// The slides and jumps that the board leaves open to the piece on `from`.
    fn along_lines(&'a self, scene: &Scene, from: Point) -> Vec<Route<'a>> {
        let mut routes = Vec::new();
        for (line, ray) in &self.rays[from.index()] {
            let mut victim = None;
            for (index, &to) in ray.iter().enumerate() {
                let stands = self.man(scene, to);
                if stands.is_none() || victim.is_none() && stands != self.man(scene, from) {
                    let (from, to, over) = (Some(from), Some(to), &ray[..index]);
                    routes.push(Route { from, to, over, victim, line: *line });
                }
                if stands.is_some() && (victim.replace(to).is_some() || self.is_taken(scene, to)) {
                    break;
                }
            }
        }
        routes
    }

    /// The enemies that stand in pairs around `middle`.
    fn flanking(&self, scene: &Scene, middle: Option<Point>, side: u8) -> PointSet {
        let is_enemy =
            |&point: &Point| self.man(scene, point).is_some_and(|it| it.owner == 1 - side);
        let pairs = middle.iter().flat_map(|middle| &self.pairs[middle.index()]);
        pairs.filter(|pair| pair.iter().all(is_enemy)).flatten().copied().collect()
    }

    /// Gives an offer its group and route, and whether a move of higher priority hides it.
    fn sort(
        &'a self,
        scene: &Scene,
        offer: &Offer,
        seen: &mut Observations,
    ) -> Result<(Key, Route<'a>, bool)> {
        let (script, mv, changes) = (self.writer.script, &offer.mv, self.changes(offer));
        let strange = |what: &str| unsupported(mv.block.span, what);
        let (from, to) = (self.point(mv.from), self.point(Some(mv.to)));
        let is_changed = |point: Option<Point>| changes.iter().any(|it| Some(it.0) == point);
        let plain = Route { from, to, ..Route::default() };
        let (shape, route) = match from {
            _ if mv.from.is_none() => (Shape::Place, plain),
            None if mv.from == Some(mv.to) && changes.is_empty() => (Shape::Pass, Route::default()),
            None => return Err(strange("a piece that is off the board has a move")),
            Some(_)
                if from == to && changes.iter().any(|it| Some(it.0) == to && it.1.is_none()) =>
            {
                (Shape::Remove, Route { to, victim: to, ..Route::default() })
            }
            Some(_) if from == to && changes.is_empty() => (Shape::Pass, Route::default()),
            Some(_) if from == to => (Shape::Stay, plain),
            Some(from) if self.man(scene, from) != Some(mv.man) => {
                return Err(strange("one piece's move moves another piece"));
            }
            Some(_) if mv.block.directions.is_empty() => (Shape::Fly, plain),
            Some(from) => {
                let routes = self.along_lines(scene, from).into_iter().filter(|it| it.to == to);
                let route = routes.min_by_key(|it| (!is_changed(it.victim), it.over.len()));
                let route = route.ok_or_else(|| {
                    strange("a move is no step, slide or single jump along a line")
                })?;
                (if route.victim.is_some() { Shape::Jump } else { Shape::Slide }, route)
            }
        };
        let rank = script.rank(mv.block);
        let moment = match script.order[scene.state.slot].move_type {
            _ if scene.is_sequel => Moment::Sequel,
            move_type => Moment::Opening { move_type, rank },
        };
        let key = Key { moment, man: mv.man, shape };
        let hides = |it: &Offer| {
            (it.mv.from, it.mv.to) == (mv.from, mv.to) && script.rank(it.mv.block) < rank
        };
        let is_hidden = scene.offers.iter().any(hides);
        if !is_hidden {
            let group = seen.groups.entry(key);
            let group = group.or_insert_with(|| Group { span: mv.block.span, ..Group::default() });
            group.captures_aside |= !self.captured_aside(scene, &changes, route).is_empty();
        }
        Ok((key, route, is_hidden))
    }

    fn captured_aside(
        &self,
        scene: &Scene,
        changes: &[(Point, Option<Man>)],
        route: Route,
    ) -> PointSet {
        let gone = changes.iter().filter(|it| it.1.is_none()).map(|it| it.0);
        let on_route = |point| [route.from, route.to, route.victim].contains(&Some(point));
        gone.filter(|&point| !on_route(point) && !self.is_taken(scene, point)).collect()
    }
}
