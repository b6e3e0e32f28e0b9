//! The rules, played on a board where the few are known and the many only in part.

use petgraph::stable_graph::NodeIndex;

use super::index::{Arrangement, DenseIndex};
use super::slicing::points_of;
use crate::analysis::solve::material::{
    Doubt, Known, Material, View, all, any, both, not, timeless_forbids,
};
use crate::analysis::solve::routes::{Route, routes};
use crate::board::{Heading, Line, Point};
use crate::machine::automaton::Choice;
use crate::machine::{Machine, Place};
use crate::rules::{Condition, Effect, MoveKind, MoveRule, PieceId, Points, Side};

/// What all symbolic positions of a game share.
pub(super) struct Compiler<'a> {
    pub(super) machine: &'a Machine,
    pub(super) dense: &'a DenseIndex,
    /// For each move of the automaton.
    routes: Vec<Vec<Route>>,
    /// Three points in a row, each way.
    triples: Vec<[Point; 3]>,
}

impl<'a> Compiler<'a> {
    pub(super) fn new(machine: &'a Machine, dense: &'a DenseIndex) -> Self {
        let board = &machine.rules.board;
        let routes = machine.automaton.moves.iter().map(|rule| routes(rule, board)).collect();
        let triples =
            board.lines.iter().flat_map(Line::paths).filter_map(|path| path.first_chunk().copied());
        Self { machine, dense, routes, triples: triples.collect() }
    }

    pub(super) fn routes(&self, choice: &Choice) -> &[Route] {
        choice.rule.map_or(&[Route::NONE], |rule| &self.routes[rule])
    }
}

/// The points that are known to hold one of the many, and those known not to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Assignment {
    pub(super) full: u64,
    pub(super) empty: u64,
}

#[derive(Clone, Copy)]
pub(super) struct SymbolicPosition<'a> {
    pub(super) compiler: &'a Compiler<'a>,
    pub(super) material: Material,
    pub(super) arrangement: Arrangement,
    pub(super) known: Assignment,
    /// The move being judged or made.
    pub(super) route: &'a Route,
}

fn bit(point: Point) -> u64 {
    1 << point.index()
}

impl View for SymbolicPosition<'_> {
    fn machine(&self) -> &Machine {
        self.compiler.machine
    }

    fn material(&self) -> &Material {
        &self.material
    }

    fn has(&self, points: &Points, point: Point) -> Known<bool> {
        let rules = &self.machine().rules;
        let in_rows = |place: usize, sets: [&Points; 3]| {
            let rows = self.compiler.triples.iter().filter(|row| row[place] == point);
            any(rows.map(|row| all((0..3).map(|i| self.has(sets[i], row[i])))))
        };
        match points {
            Points::Fixed(set) => Ok(set.contains(point)),
            Points::Piece(piece) => self.stands(*piece, point),
            Points::Player(side) => {
                let theirs = rules.piece_ids().filter(|&piece| rules[piece].owner == Some(*side));
                any(theirs.map(|piece| self.stands(piece, point)))
            }
            Points::Empty => not(self.is_taken(point)),
            Points::From => Ok(self.route.from == Some(point)),
            Points::To => Ok(self.route.to == Some(point)),
            Points::Over => Ok(self.route.over.contains(point)),
            Points::Moved => Ok(self.arrangement.moved == Some(point)),
            Points::And(parts) => all(parts.iter().map(|part| self.has(part, point))),
            Points::Or(parts) => any(parts.iter().map(|part| self.has(part, point))),
            Points::Not(inner) => not(self.has(inner, point)),
            Points::Adjacent(inner) => {
                any(rules.board.neighbours(point).map(|it| self.has(inner, it)))
            }
            Points::Beyond(inner, compass) => {
                let level =
                    |&other: &Point| !rules.board.heads(other, point, Heading::Towards(*compass));
                not(any(rules.board.points().filter(level).map(|other| self.has(inner, other))))
            }
            Points::Flanking { middle, victims } => in_rows(0, [victims, middle, victims]),
            Points::Flanked { hammers, victims, anvils } => in_rows(1, [hammers, victims, anvils]),
            Points::Mark(_) | Points::Can(_) | Points::Before(_) => Err(Doubt::Hopeless),
        }
    }
}

impl<'a> SymbolicPosition<'a> {
    fn is_many(&self, piece: PieceId) -> bool {
        piece == self.compiler.dense.slicing.many
    }

    fn stands(&self, piece: PieceId, point: Point) -> Known<bool> {
        match (self.is_many(piece), bit(point)) {
            (false, bit) => Ok(self.arrangement.few & bit != 0),
            (true, bit) if (self.known.full | self.known.empty) & bit == 0 => {
                Err(Doubt::Point(point))
            }
            (true, bit) => Ok(self.known.full & bit != 0),
        }
    }

    fn is_taken(&self, point: Point) -> Known<bool> {
        Ok(self.arrangement.few & bit(point) != 0
            || self.stands(self.compiler.dense.slicing.many, point)?)
    }

    pub(super) fn choices(&self) -> Vec<(&'a Choice, NodeIndex)> {
        let machine = self.compiler.machine;
        machine.automaton.choices(self.material.node(machine))
    }

    fn rule(&self, choice: &Choice) -> Option<&'a MoveRule> {
        choice.rule.map(|rule| &self.compiler.machine.automaton.moves[rule])
    }

    /// Whether `choice` offers a move along `route`.
    pub(super) fn offers(&self, choice: &Choice, route: &'a Route) -> Known<bool> {
        both(self.allows(choice, route), || {
            if choice.unless == 0 {
                return Ok(true);
            }
            let possible = self.possible(choice.rank);
            not(any(possible
                .into_iter()
                .filter(|it| choice.unless >> it.0.rank & 1 == 1)
                .map(|it| it.1)))
        })
    }

    /// Whether each of the choices that rank before `end` offers any move.
    fn possible(&self, end: u8) -> Vec<(&'a Choice, Known<bool>)> {
        let mut possible: Vec<(&Choice, Known<bool>)> = Vec::new();
        for (choice, _) in self.choices().into_iter().filter(|it| it.0.rank < end) {
            let betters = possible.iter().filter(|it| choice.unless >> it.0.rank & 1 == 1);
            let routes = self.compiler.routes(choice).iter();
            let answer = both(not(any(betters.map(|it| it.1))), || {
                any(routes.map(|it| self.allows(choice, it)))
            });
            possible.push((choice, answer));
        }
        possible
    }

    pub(super) fn can_move(&self) -> Known<bool> {
        any(self.possible(u8::MAX).into_iter().filter(|it| it.0.rule.is_some()).map(|it| it.1))
    }

    /// As `offers`, but heedless of the choices that are preferred.
    fn allows(&self, choice: &Choice, route: &'a Route) -> Known<bool> {
        let machine = self.compiler.machine;
        let guard = |&(guard, wanted): &(usize, bool)| {
            Ok(self.holds(&machine.automaton.guards[guard])? == wanted)
        };
        let guarded = || all(choice.guards.iter().map(guard));
        let Some(rule) = self.rule(choice) else { return guarded() };
        let open = both(self.is_open(rule, route), || {
            let along = Self { route, ..*self };
            both(guarded(), || all(rule.when.iter().map(|it| along.holds(it))))
        });
        let mut forbids = timeless_forbids(&machine.rules, self.material.stage.side).peekable();
        if open != Ok(true) || forbids.peek().is_none() {
            return open;
        }
        let after = self.after_move(rule, route)?.handed_over(None)?;
        not(any(forbids.map(|forbid| after.holds(forbid))))
    }

    fn is_open(&self, rule: &MoveRule, route: &Route) -> Known<bool> {
        let Some(piece) = rule.piece else { return Ok(true) };
        let within = |limit: &Option<Points>, point, default| {
            limit.as_ref().map_or(Ok(default), |it| self.has(it, point))
        };
        let starts = match route.from {
            Some(from) => both(self.stands(piece, from), || within(&rule.from, from, true)),
            None => Ok(self.material.reserves[piece.index()] > 0),
        };
        let Some(to) = route.to else { return starts };
        both(starts, || {
            let over =
                if let MoveKind::Jump { over, .. } = &rule.kind { over } else { &Points::Empty };
            let passes = all(points_of(route.over.0[0]).map(|point| self.has(over, point)));
            let lands = any([not(self.is_taken(to)), within(&rule.onto, to, false)]);
            all([passes, lands, within(&rule.to, to, true)])
        })
    }

    /// The position after a legal move, which leads to the node `target`.
    pub(super) fn after(
        &self,
        choice: &Choice,
        target: NodeIndex,
        route: &'a Route,
    ) -> Known<Self> {
        let mut after = self.rule(choice).map_or(Ok(*self), |rule| self.after_move(rule, route))?;
        let stage = self.machine().automaton.graph[target].stage;
        if let Place::Step(_) = stage.place {
            after.material.stage = stage;
            after.arrangement.moved =
                route.to.filter(|_| self.compiler.dense.slicing.asking.contains(&stage));
            if after.can_move()? {
                return Ok(after);
            }
        }
        after.handed_over(None)
    }

    pub(super) fn handed_over(mut self, end: Option<NodeIndex>) -> Known<Self> {
        self.arrangement.moved = None;
        if let Some((until, stage)) = self.material.hand_over(self.compiler.machine, end)
            && self.holds(until)?
        {
            self.material.stage = stage;
        }
        Ok(self)
    }

    fn after_move(&self, rule: &MoveRule, route: &'a Route) -> Known<Self> {
        let mut after = Self { route, ..*self };
        match (rule.piece, route.from, route.to) {
            (Some(piece), from, Some(to)) => {
                match from {
                    Some(from) => after.toggle(piece, from),
                    None => {
                        after.material.reserves[piece.index()] -= 1;
                        after.material.on_board[piece.index()] += 1;
                    }
                }
                after.capture(to)?;
                after.toggle(piece, to);
            }
            (_, Some(from), None) => after.capture(from)?,
            _ => {}
        }
        after.run(&rule.effects)?;
        Ok(Self { route: &Route::NONE, ..after })
    }

    /// Lifts or sets down a piece, on a point whose content is known.
    fn toggle(&mut self, piece: PieceId, point: Point) {
        if self.is_many(piece) {
            self.known.full ^= bit(point);
            self.known.empty ^= bit(point);
        } else {
            self.arrangement.few ^= bit(point);
        }
    }

    fn capture(&mut self, point: Point) -> Known<()> {
        for piece in self.compiler.machine.rules.piece_ids() {
            if self.stands(piece, point)? {
                self.toggle(piece, point);
                self.material.capture(piece, 1, self.compiler.dense.counted);
            }
        }
        Ok(())
    }

    fn run(&mut self, effects: &[Effect]) -> Known<()> {
        let rules = &self.compiler.machine.rules;
        for effect in effects {
            match effect {
                Effect::Capture(points) => {
                    let before = *self;
                    for point in rules.board.points() {
                        if both(before.has(points, point), || before.is_taken(point))? {
                            self.capture(point)?;
                        }
                    }
                }
                Effect::SetCounter(counter, number) => {
                    let (low, high) = (rules[*counter].low, rules[*counter].high);
                    self.material.counters[counter.index()] =
                        self.number(number)?.clamp(low.into(), high.into()) as i16;
                }
                Effect::SetReserve(piece, number) => {
                    self.material.reserves[piece.index()] =
                        self.number(number)?.clamp(0, u8::MAX.into()) as i16;
                }
                Effect::If(condition, yes, no) => {
                    self.run(if self.holds(condition)? { yes } else { no })?
                }
                Effect::Put(..) | Effect::Become(_) | Effect::SetMark(..) => {
                    return Err(Doubt::Hopeless);
                }
            }
        }
        Ok(())
    }

    /// The winner, or `None` for a draw, by the first of these endings that holds.
    pub(super) fn ending(&self, endings: &[(usize, Condition)]) -> Known<Option<Option<Side>>> {
        for (index, condition) in endings {
            if self.holds(condition)? {
                return Ok(Some(self.machine().rules.endings[*index].winner));
            }
        }
        Ok(None)
    }
}
