//! Points, numbers, conditions and routes, each by its definition in docs/language.md.

use super::{Route, Set, World};
use crate::board::{Heading, Line, Point};
use crate::rules::{Condition, Course, MoveKind, MoveRule, Number, Points, Side};

#[derive(Clone, Copy, Default)]
pub(super) struct Context<'a> {
    pub(super) route: Option<&'a Route>,
    pub(super) before: Option<&'a World<'a>>,
    pub(super) blocked: bool,
    pub(super) kept: Option<&'a Set>,
}

impl World<'_> {
    /// Each way in which a line leads away from `from`, as the points on it in order.
    fn ways(&self, from: Point) -> Vec<(&Line, Vec<Point>)> {
        let mut ways = Vec::new();
        for line in &self.rules.board.lines {
            if let Some(at) = line.points.iter().position(|&point| point == from) {
                let (behind, ahead) = (&line.points[..at], &line.points[at + 1..]);
                if line.ring {
                    ways.push((line, [ahead, behind].concat()));
                    ways.push((line, [ahead, behind].concat().into_iter().rev().collect()));
                } else {
                    ways.push((line, ahead.to_vec()));
                    ways.push((line, behind.iter().rev().copied().collect()));
                }
            }
        }
        ways
    }

    /// Each three points in a row that begin in `first`.
    fn rows(&self, first: &Set) -> Vec<[Point; 3]> {
        let rows = |&a: &Point| {
            let long = self.ways(a).into_iter().filter(|(_, way)| way.len() >= 2);
            long.map(move |(_, way)| [a, way[0], way[1]])
        };
        first.iter().flat_map(rows).collect()
    }

    /// The points that follow a slide or jump on its line, or with `back` those that precede it.
    fn onward(&self, route: &Route, back: bool) -> Vec<Point> {
        let mut path: Vec<_> =
            route.from.iter().chain(&route.over).chain(&route.to).copied().collect();
        if !matches!(route.kind, "slide" | "jump") {
            return Vec::new();
        } else if back {
            path.reverse();
        }
        let ways = self.ways(path[0]);
        ways.iter().find_map(|(_, way)| way.strip_prefix(&path[1..])).unwrap().to_vec()
    }

    /// The length of the unbroken run of `set` through `point` on `line`.
    fn run_length(&self, set: &Set, point: Point, line: &Line) -> usize {
        let ways = self.ways(point).into_iter().filter(|(other, _)| std::ptr::eq(*other, line));
        let runs =
            ways.flat_map(|(_, way)| way.into_iter().take_while(|point| set.contains(point)));
        1 + runs.collect::<Set>().len()
    }

    pub(super) fn shuttle_run(&self, side: Side) -> usize {
        let travels = |route: &Route| route.from.is_some() && route.to.is_some();
        let undone = |pair: &&[Route]| {
            travels(&pair[1]) && (pair[0].from, pair[0].to) == (pair[1].to, pair[1].from)
        };
        1 + self.routes[side.index()].windows(2).rev().take_while(undone).count()
    }

    pub(super) fn points(&self, points: &Points, context: Context) -> Set {
        let board = &self.rules.board;
        let of = |points: &Points| self.points(points, context);
        let all =
            |keep: &dyn Fn(Point) -> bool| board.points().filter(|&point| keep(point)).collect();
        let route = context.route.cloned().unwrap_or_default();
        match points {
            Points::Fixed(set) => set.iter().collect(),
            Points::Piece(piece) => all(&|point| self.top(point) == Some(*piece)),
            Points::Player(side) => all(&|point| {
                self.top(point).is_some_and(|piece| self.rules[piece].owner == Some(*side))
            }),
            Points::Empty => all(&|point| self.top(point).is_none()),
            Points::Mark(mark) => self.table.marks[mark.index()].clone(),
            Points::From => route.from.into_iter().collect(),
            Points::To => route.to.into_iter().collect(),
            Points::Over => route.over.into_iter().collect(),
            Points::Moved => self.moved.into_iter().collect(),
            Points::And(parts) => parts.iter().map(of).fold(all(&|_| true), |a, b| &a & &b),
            Points::Or(parts) => parts.iter().flat_map(of).collect(),
            Points::Not(inner) => &all(&|_| true) - &of(inner),
            Points::Adjacent(inner) => {
                of(inner).into_iter().flat_map(|point| board.neighbours(point)).collect()
            }
            Points::Beyond(inner, compass) => {
                let inner = of(inner);
                all(&|to| {
                    inner.iter().all(|&from| board.heads(from, to, Heading::Towards(*compass)))
                })
            }
            Points::Flanking { middle, victims } => {
                let (middle, victims) = (of(middle), of(victims));
                let rows = self.rows(&victims).into_iter();
                rows.filter(|[_, b, c]| middle.contains(b) && victims.contains(c))
                    .map(|row| row[0])
                    .collect()
            }
            Points::Flanked { hammers, victims, anvils } => {
                let (victims, anvils) = (of(victims), of(anvils));
                let rows = self.rows(&of(hammers)).into_iter();
                rows.filter(|[_, b, c]| victims.contains(b) && anvils.contains(c))
                    .map(|row| row[1])
                    .collect()
            }
            Points::Enclosed { hammers, victims, anvils, row } => {
                let (victims, anvils, mut found) = (of(victims), of(anvils), Set::new());
                for (_, way) in of(hammers).into_iter().flat_map(|point| self.ways(point)) {
                    for length in (1..way.len()).filter(|&length| row.allows(length)) {
                        let (run, end) = (&way[..length], &way[length]);
                        if run.iter().all(|point| victims.contains(point)) && anvils.contains(end) {
                            found.extend(run);
                        }
                    }
                }
                found
            }
            Points::Ahead(inner) | Points::Behind(inner) => {
                let (way, inner) =
                    (self.onward(&route, matches!(points, Points::Behind(_))), of(inner));
                way.into_iter().take_while(|point| inner.contains(point)).collect()
            }
            Points::InARow { points, shortest, longest } => {
                let set = of(points);
                let fits = |length: usize| {
                    (usize::from(*shortest)..=usize::from(*longest)).contains(&length.min(255))
                };
                all(&|point| {
                    set.contains(&point)
                        && board.lines.iter().any(|line| fits(self.run_length(&set, point, line)))
                })
            }
            Points::Rays { origins, through, backing, headings } => {
                let (through, mut found) = (of(through), Set::new());
                for origin in of(origins) {
                    for (_, way) in self.ways(origin) {
                        let leads_on =
                            |row: &[Point; 3]| Some(&row[2]) == way.first() && row[1] == origin;
                        if backing
                            .as_ref()
                            .is_some_and(|it| !self.rows(&of(it)).iter().any(leads_on))
                        {
                            continue;
                        }
                        let mut last = origin;
                        for point in way {
                            let fits = headings.iter().any(|&way| board.heads(last, point, way));
                            if !(fits || headings.is_empty())
                                || last != origin && !through.contains(&last)
                            {
                                break;
                            }
                            found.insert(point);
                            last = point;
                        }
                    }
                }
                found
            }
            Points::Region { seeds, through } => {
                let (mut region, through) = (of(seeds), of(through));
                let mut pending = Vec::from_iter(region.clone());
                while let Some(point) = pending.pop() {
                    pending.extend(
                        board
                            .neighbours(point)
                            .filter(|next| through.contains(next) && region.insert(*next)),
                    );
                }
                region
            }
            Points::Keep { start, test } => {
                let mut kept = of(start);
                loop {
                    let next = &kept & &self.points(test, Context { kept: Some(&kept), ..context });
                    if next == kept {
                        break kept;
                    }
                    kept = next;
                }
            }
            Points::Kept => context.kept.unwrap().clone(),
            Points::Can(moves) => {
                let routes = moves.iter().flat_map(|rule| self.routes(rule));
                routes.filter_map(|route| route.from.or(route.to)).collect()
            }
            Points::Before(inner) => {
                let follow = |point| {
                    if route.from == Some(point) { route.to.unwrap_or(point) } else { point }
                };
                context.before.unwrap().points(inner, context).into_iter().map(follow).collect()
            }
        }
    }

    pub(super) fn number(&self, number: &Number, context: Context) -> i32 {
        let of = |number: &Number| self.number(number, context);
        match number {
            Number::Fixed(value) => *value,
            Number::Counter(counter) => self.table.counters[counter.index()],
            Number::Count(points) => self
                .points(points, context)
                .into_iter()
                .map(|point| self.height(point).max(1) as i32)
                .sum(),
            Number::Reserve(piece) => self.table.reserves[piece.index()],
            Number::Left(piece) => {
                of(&Number::Count(Points::Piece(*piece))) + of(&Number::Reserve(*piece))
            }
            Number::Captured(piece) => self.captured[piece.index()],
            Number::Turns(side) => self.turns[side.index()],
            Number::Sum(terms) => terms.iter().map(of).sum(),
            Number::Difference(left, right) => of(left) - of(right),
            Number::Product(left, right) => of(left) * of(right),
        }
    }

    pub(super) fn holds(&self, condition: &Condition, context: Context) -> bool {
        let points = |points| self.points(points, context);
        match condition {
            Condition::Fixed(value) => *value,
            Condition::Compare(comparison, left, right) => {
                comparison.holds(self.number(left, context), self.number(right, context))
            }
            Condition::And(parts) => parts.iter().all(|part| self.holds(part, context)),
            Condition::Or(parts) => parts.iter().any(|part| self.holds(part, context)),
            Condition::Not(inner) => !self.holds(inner, context),
            Condition::Any(set) => !points(set).is_empty(),
            Condition::At(a, b) => !points(a).is_disjoint(&points(b)),
            Condition::Within(a, b) => points(a).is_subset(&points(b)),
            Condition::InLine(set) => {
                let set = points(set);
                let holds_all = |line: &Line| set.iter().all(|point| line.points.contains(point));
                !set.is_empty() && self.rules.board.lines.iter().any(holds_all)
            }
            Condition::StopsAt(set) => {
                let (route, stops, empty) =
                    (context.route.unwrap(), points(set), points(&Points::Empty));
                let passed = route.over.iter().rev().take_while(|it| empty.contains(it));
                let passed = passed.filter(|_| route.over.iter().any(|it| !empty.contains(it)));
                let ahead =
                    self.onward(route, false).into_iter().take_while(|it| empty.contains(it));
                stops.contains(&route.to.unwrap())
                    || !passed.copied().chain(ahead).any(|it| stops.contains(&it))
            }
            Condition::ToMove(side) => self.table.side == *side,
            Condition::InPhase(phase) => self.table.phase == *phase,
            Condition::Blocked(side) => context.blocked && self.table.side == *side,
            Condition::Repeated(times) => {
                self.stood.iter().filter(|table| ***table == self.table).count()
                    >= usize::from(*times)
            }
            Condition::Shuttled(side, trips) => self.shuttle_run(*side) > 2 * usize::from(*trips),
        }
    }

    /// The moves that `rule` allows here, `forbid` aside.
    pub(super) fn routes(&self, rule: &MoveRule) -> Vec<Route> {
        let board = &self.rules.board;
        let set = |points: &Points| self.points(points, Context::default());
        let limit =
            |limit: &Option<Points>| limit.as_ref().map_or_else(|| board.points().collect(), set);
        let onto = rule.onto.as_ref().map(set).unwrap_or_default();
        let has_room = |&point: &Point| match self.top(point) {
            None => true,
            Some(piece) if Some(piece) == rule.piece => {
                onto.contains(&point) && self.height(point) < 255
            }
            Some(_) => onto.contains(&point) && self.height(point) == 1,
        };
        let landings: Set = limit(&rule.to).into_iter().filter(has_room).collect();
        let starts = limit(&rule.from)
            .into_iter()
            .filter(|&point| self.top(point).is_some() && self.top(point) == rule.piece);
        let route = |kind, from, to, over: &[Point]| Route {
            kind,
            name: rule.name.clone(),
            piece: rule.piece,
            from,
            to,
            over: over.to_vec(),
        };
        let mut routes = Vec::new();
        match &rule.kind {
            MoveKind::Pass => routes.push(route("pass", None, None, &[])),
            MoveKind::Place if self.table.reserves[rule.piece.unwrap().index()] == 0 => {}
            MoveKind::Place => {
                routes.extend(landings.iter().map(|&to| route("place", None, Some(to), &[])))
            }
            MoveKind::Remove => {
                routes.extend(starts.map(|from| route("remove", Some(from), None, &[])))
            }
            MoveKind::Fly => {
                for from in starts {
                    let others = landings.iter().filter(|&&to| to != from);
                    routes.extend(others.map(|&to| route("fly", Some(from), Some(to), &[])));
                }
            }
            MoveKind::Slide { .. } | MoveKind::Jump { .. } => {
                let (kind, passable) = match &rule.kind {
                    MoveKind::Jump { over, .. } => ("jump", set(over)),
                    _ => ("slide", Set::new()),
                };
                let empty = set(&Points::Empty);
                let within = |points: &[Point], set: &Set| points.iter().all(|it| set.contains(it));
                let is_gap = |points: &[Point], (least, most): (u8, u8)| {
                    (least.into()..=most.into()).contains(&points.len()) && within(points, &empty)
                };
                let fits = |over: &[Point]| match rule.kind {
                    MoveKind::Jump { row, gaps, .. } => {
                        let starts =
                            (0..over.len()).filter(|&start| is_gap(&over[..start], gaps.before));
                        starts
                            .flat_map(|start| (start + 1..=over.len()).map(move |end| start..end))
                            .any(|run| {
                                row.allows(run.len())
                                    && is_gap(&over[run.end..], gaps.after)
                                    && within(&over[run], &passable)
                            })
                    }
                    MoveKind::Slide { shortest, longest } => {
                        (shortest.into()..=longest.into()).contains(&(over.len() + 1))
                            && within(over, &empty)
                    }
                    _ => unreachable!(),
                };
                for from in starts {
                    for (line, way) in self.ways(from) {
                        let labelled = |labels: &[String]| {
                            labels.iter().any(|label| line.labels.contains(label))
                        };
                        if rule.along.iter().any(|along| labelled(&along.labels) == along.avoid) {
                            continue;
                        }
                        for (passed, to) in way.iter().enumerate() {
                            let over = &way[..passed];
                            if landings.contains(to) && fits(over) {
                                routes.push(route(kind, Some(from), Some(*to), over));
                            }
                        }
                    }
                }
            }
        }
        routes.retain(|route| {
            let heads = |way: &Heading| {
                route.from.zip(route.to).is_none_or(|(from, to)| board.heads(from, to, *way))
            };
            let context = Context { route: Some(route), ..Context::default() };
            let on_course = rule.course.is_none_or(|(course, _)| {
                let previous =
                    self.routes[self.table.side.index()].last().filter(|_| self.moved.is_some());
                previous.is_none_or(|previous| {
                    self.onward(previous, false).contains(&route.to.unwrap())
                        == (course == Course::Straight)
                })
            });
            on_course
                && rule.directions.iter().all(|ways| ways.iter().any(heads))
                && rule.when.iter().all(|condition| self.holds(condition, context))
        });
        routes
    }
}
