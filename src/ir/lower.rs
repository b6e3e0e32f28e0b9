//! Checked rules to the core. This is the one place that says what each written form means.

use std::collections::HashMap;
use std::sync::Arc;

use super::{
    Action, ActionKind, Content, Contents, Core, Features, Formula, Guard, Linear, Offer,
    PhaseRules, Relation, SetExpr, Status, Term, TurnEnd, TurnExpr, Update, routes,
};
use crate::board::{Compass, Heading, PointSet};
use crate::rules::{
    Condition, Course, Effect, MoveKind, MoveRule, Number, Pattern, Points, RowLength, Rules, Side,
};

impl Core {
    pub(crate) fn lower(rules: &Rules) -> Self {
        let board = &rules.board;
        let pieces = rules.piece_ids().map(Content::Piece);
        let bare = Self {
            board: board.clone(),
            all: board.all(),
            contents: pieces.chain([Content::Empty]).collect(),
            phases: Vec::new(),
            forbids: Vec::new(),
            endings: Vec::new(),
            turn_ends: Default::default(),
            features: Features::default(),
            adjacency: Relation::new(board, |point| board.neighbours(point).collect()),
            paths: routes::paths(board),
        };
        let mut it = Lowerer::new(&bare, rules);
        let phases = rules.phases.iter().map(|phase| PhaseRules {
            turns: phase.turns.each_ref().map(|turn| it.turn(turn)),
            until: phase.end.as_ref().map(|(until, _)| it.formula(until)),
        });
        let phases = phases.collect();
        let forbids = rules.forbids.iter().map(|rule| (rule.player, it.formula(&rule.condition)));
        let forbids = forbids.collect();
        let endings = rules.endings.iter().map(|rule| (rule.winner, it.formula(&rule.condition)));
        let endings = endings.collect();
        let turn_ends = Side::BOTH.map(|side| it.turn_end(side));
        let features = it.features;
        Self { phases, forbids, endings, turn_ends, features, ..bare }
    }

    /// Lowers one condition of the rules by itself, for those who explain them.
    pub(crate) fn lower_condition(&self, rules: &Rules, condition: &Condition) -> Formula {
        Lowerer::new(self, rules).formula(condition)
    }

    /// The same for a pattern.
    pub(crate) fn lower_pattern(&self, rules: &Rules, pattern: &Pattern) -> TurnExpr {
        Lowerer::new(self, rules).turn(pattern)
    }
}

impl Offer {
    /// The same move as a further link of a chain, which only the piece that has just moved may make.
    pub(crate) fn linked(&self, core: &Core) -> Self {
        let Self { mut action, mut written, .. } = self.clone();
        action.from = core.intersection([action.from, SetExpr::Moved]);
        let narrowed = |from| Points::And(vec![from, Points::Moved]);
        written.from = Some(written.from.map_or(Points::Moved, narrowed));
        Self { action, written, asks_moved: true }
    }
}

/// It visits every written form, also those that it then folds away, to note their `Features`.
struct Lowerer<'a> {
    core: &'a Core,
    rules: &'a Rules,
    features: Features,
    /// Whether `moved` has been met since this was last cleared.
    asks_moved: bool,
    /// The points of each line.
    lines: Arc<[PointSet]>,
    /// By direction, the relation from each point to those that are no further that way.
    no_further: HashMap<Compass, Relation>,
    edges: HashMap<Vec<Heading>, Relation>,
}

impl<'a> Lowerer<'a> {
    fn new(core: &'a Core, rules: &'a Rules) -> Self {
        let lines = rules.board.lines.iter().map(|line| line.points.iter().copied().collect());
        Self {
            core,
            rules,
            features: Features::declared(rules),
            asks_moved: false,
            lines: lines.collect(),
            no_further: HashMap::new(),
            edges: HashMap::new(),
        }
    }

    fn turn(&mut self, pattern: &Pattern) -> TurnExpr {
        let mut each = |parts: &[Pattern]| parts.iter().map(|part| self.turn(part)).collect();
        match pattern {
            Pattern::Or(parts) => TurnExpr::Or(each(parts)),
            Pattern::Prefer(parts) => TurnExpr::Prefer(each(parts)),
            Pattern::Then(parts) => TurnExpr::Then(each(parts)),
            Pattern::Move(rule) => TurnExpr::Move(self.offer(rule)),
            Pattern::Times(times, body) => TurnExpr::Times(*times, self.turn(body).into()),
            Pattern::Optional(body) => TurnExpr::Optional(self.turn(body).into()),
            Pattern::If(condition, yes, no) => {
                TurnExpr::If(self.guard(condition), self.turn(yes).into(), self.turn(no).into())
            }
            Pattern::While(condition, body) => {
                TurnExpr::While(self.guard(condition), self.turn(body).into())
            }
            Pattern::Chain { body, forced } => {
                TurnExpr::Chain { body: self.turn(body).into(), forced: *forced }
            }
        }
    }

    fn turn_end(&mut self, side: Side) -> TurnEnd {
        let rules = self.rules;
        let own = rules.must_end.iter().enumerate().filter(|(_, rule)| rule.player == side);
        TurnEnd {
            updates: self.updates(&rules.after_turn[side.index()]),
            requirements: own.map(|(index, rule)| (index, self.formula(&rule.condition))).collect(),
            scores: rules.most[side.index()].iter().map(|score| self.linear(score)).collect(),
        }
    }

    fn offer(&mut self, rule: &MoveRule) -> Box<Offer> {
        self.asks_moved = false;
        let mut action = self.action(rule);
        action.updates.extend(self.updates(&self.rules.after_move));
        Box::new(Offer { action, written: rule.clone(), asks_moved: self.asks_moved })
    }

    fn guard(&mut self, condition: &Condition) -> Box<Guard> {
        self.asks_moved = false;
        let formula = self.formula(condition);
        Box::new(Guard { formula, written: condition.clone(), asks_moved: self.asks_moved })
    }

    fn action(&mut self, rule: &MoveRule) -> Action {
        let MoveRule {
            kind,
            piece,
            name,
            from,
            to,
            onto,
            directions,
            along,
            course,
            when,
            effects,
            span,
        } = rule;
        let core = self.core;
        let mut limit = |limit: &Option<Points>, absent| {
            limit.as_ref().map_or(SetExpr::Fixed(absent), |points| self.set(points))
        };
        let mut action = Action {
            kind: ActionKind::Pass,
            piece: *piece,
            name: name.clone(),
            from: limit(from, core.all),
            to: limit(to, core.all),
            onto: limit(onto, PointSet::EMPTY),
            over: core.holding(Contents::EMPTY),
            row: RowLength::Between(0, 0),
            run_up: (0, 0),
            run_on: (0, 0),
            when: when.iter().map(|condition| self.formula(condition)).collect(),
            updates: self.updates(effects),
            span: *span,
            directions: directions.clone(),
            along: along.clone(),
        };
        action.kind = match kind {
            MoveKind::Slide { shortest, longest } => {
                action.row = RowLength::Between(shortest - 1, longest - 1);
                ActionKind::Slide
            }
            MoveKind::Jump { over, row, gaps } => {
                (action.run_up, action.run_on) = (gaps.before, gaps.after);
                (action.over, action.row) = (self.set(over), *row);
                ActionKind::Jump
            }
            MoveKind::Place => ActionKind::Place,
            MoveKind::Fly => ActionKind::Fly,
            MoveKind::Remove => ActionKind::Remove,
            MoveKind::Pass => ActionKind::Pass,
        };
        match *course {
            Some((Course::Turning, onward)) => {
                action.to = core.intersection([action.to, core.complement(SetExpr::Mark(onward))]);
            }
            Some((Course::Straight, onward)) => {
                let first = Formula::any(self.set(&Points::Moved)).negated();
                let straight = core.intersection([SetExpr::To, SetExpr::Mark(onward)]);
                action.when.push(Formula::disjunction([first, Formula::any(straight)]));
            }
            None => {}
        }
        self.features.piles |=
            onto.is_some() && !core.bounds(&action.onto).may(action.mover()).is_empty();
        action
    }

    fn updates(&mut self, effects: &[Effect]) -> Vec<Update> {
        let mut updates = Vec::new();
        for effect in effects {
            updates.push(match effect {
                Effect::Capture(points) => Update::Capture(self.set(points)),
                Effect::CaptureLater(taken, points) => {
                    let occupied = self.core.complement(self.core.holding(Contents::EMPTY));
                    let victims = self.core.intersection([self.set(points), occupied]);
                    Update::SetMark(*taken, self.core.union([SetExpr::Mark(*taken), victims]))
                }
                Effect::Convert(piece, points) => {
                    self.features.conserved.fill(false);
                    Update::Convert(*piece, self.set(points))
                }
                Effect::Put(piece, points) => {
                    self.features.conserved[piece.index()] = false;
                    Update::Put(*piece, self.set(points))
                }
                Effect::Become(piece) => {
                    self.features.conserved.fill(false);
                    Update::Convert(*piece, SetExpr::To)
                }
                Effect::SetCounter(counter, value) => {
                    let read = self.features.read_counters[counter.index()];
                    let value = self.linear(value);
                    self.features.read_counters[counter.index()] = read;
                    Update::SetCounter(*counter, value)
                }
                Effect::SetReserve(piece, value) => {
                    self.features.conserved[piece.index()] = false;
                    Update::SetReserve(*piece, self.linear(value))
                }
                Effect::SetMark(mark, points) => {
                    let read = self.features.read_marks[mark.index()];
                    let set = self.set(points);
                    self.features.read_marks[mark.index()] = read;
                    Update::SetMark(*mark, set)
                }
                Effect::If(condition, yes, no) => {
                    match (self.formula(condition), self.updates(yes), self.updates(no)) {
                        (Formula::Fixed(true), taken, _) | (Formula::Fixed(false), _, taken) => {
                            updates.extend(taken);
                            continue;
                        }
                        (formula, yes, no) => Update::If(formula, yes, no),
                    }
                }
            });
        }
        updates
    }

    fn formula(&mut self, condition: &Condition) -> Formula {
        let core = self.core;
        match condition {
            Condition::Fixed(value) => Formula::Fixed(*value),
            Condition::Compare(comparison, left, right) => {
                let (left, right) = (self.operand(left, right), self.operand(right, left));
                Formula::compare(*comparison, left, right)
            }
            Condition::And(parts) => Formula::conjunction(parts.iter().map(|it| self.formula(it))),
            Condition::Or(parts) => Formula::disjunction(parts.iter().map(|it| self.formula(it))),
            Condition::Not(inner) => self.formula(inner).negated(),
            Condition::Any(points) => Formula::any(self.set(points)),
            Condition::At(a, b) => Formula::any(core.intersection([self.set(a), self.set(b)])),
            Condition::Within(inner, outer) => {
                let strays = [self.set(inner), core.complement(self.set(outer))];
                Formula::any(core.intersection(strays)).negated()
            }
            Condition::InLine(points) => Formula::Covered(self.set(points), self.lines.clone()),
            Condition::StopsAt(points) => self.stops_at(points),
            Condition::ToMove(side) => Formula::Status(Status::ToMove(*side)),
            Condition::InPhase(phase) => Formula::Status(Status::InPhase(*phase)),
            Condition::Blocked(side) => Formula::Status(Status::Blocked(*side)),
            Condition::Repeated(times) => {
                self.features.history = true;
                Formula::Status(Status::Repeated(*times))
            }
            Condition::Shuttled(side, trips) => {
                let cap = &mut self.features.shuttle_caps[side.index()];
                *cap = (*cap).max(2 * trips + 1);
                Formula::Status(Status::Shuttled(*side, *trips))
            }
        }
    }

    fn stops_at(&mut self, points: &Points) -> Formula {
        let (core, stops) = (self.core, self.set(points));
        let empty = core.holding(Contents::EMPTY);
        let passed = |set| Box::new(core.intersection([SetExpr::Over, set]));
        let overshot = SetExpr::Flanked {
            hammers: SetExpr::To.into(),
            victims: passed(empty.clone()),
            anvils: passed(core.complement(empty.clone())),
            row: RowLength::Between(1, u8::MAX),
        };
        let others = core.union([overshot, SetExpr::Ahead(empty.into())]);
        let meets = |set| Formula::any(core.intersection([set, stops.clone()]));
        Formula::disjunction([meets(SetExpr::To), meets(others).negated()])
    }

    /// One side of a comparison. Turns that are compared with a constant need no counting past it.
    fn operand(&mut self, number: &Number, other: &Number) -> Linear {
        match (number, other) {
            (Number::Turns(side), Number::Fixed(bound)) => self.turns(*side, (bound + 1).max(1)),
            _ => self.linear(number),
        }
    }

    fn turns(&mut self, side: Side, cap: i32) -> Linear {
        let known = &mut self.features.turn_caps[side.index()];
        *known = cap.max(*known);
        Term::Turns(side).into()
    }

    fn linear(&mut self, number: &Number) -> Linear {
        match number {
            Number::Fixed(value) => (*value).into(),
            Number::Counter(counter) => {
                self.features.read_counters[counter.index()] = true;
                Term::Counter(*counter).into()
            }
            Number::Count(points) => Linear::count(self.set(points)),
            Number::Reserve(piece) => Term::Reserve(*piece).into(),
            Number::Left(piece) => {
                Linear::from(Term::OnBoard(*piece)).plus(Term::Reserve(*piece).into())
            }
            Number::Captured(piece) => {
                self.features.tallied[piece.index()] = true;
                Term::Captured(*piece).into()
            }
            Number::Turns(side) => self.turns(*side, i32::MAX),
            Number::Sum(terms) => {
                terms.iter().map(|term| self.linear(term)).fold(Linear::default(), Linear::plus)
            }
            Number::Difference(left, right) => self.linear(left).minus(self.linear(right)),
            Number::Product(left, right) => self.linear(left).times(self.linear(right)),
        }
    }

    fn set(&mut self, points: &Points) -> SetExpr {
        let (core, rules) = (self.core, self.rules);
        match points {
            Points::Fixed(set) => SetExpr::Fixed(*set),
            Points::Piece(piece) => core.holding(Contents::piece(*piece)),
            Points::Player(side) => {
                let owned = rules.piece_ids().filter(|&piece| rules[piece].owner == Some(*side));
                core.holding(owned.map(Content::Piece).collect())
            }
            Points::Empty => core.holding(Contents::EMPTY),
            Points::Mark(mark) => {
                self.features.read_marks[mark.index()] = true;
                SetExpr::Mark(*mark)
            }
            Points::From => SetExpr::From,
            Points::To => SetExpr::To,
            Points::Over => SetExpr::Over,
            Points::Moved => {
                self.asks_moved = true;
                SetExpr::Moved
            }
            Points::And(parts) => core.intersection(parts.iter().map(|part| self.set(part))),
            Points::Or(parts) => core.union(parts.iter().map(|part| self.set(part))),
            Points::Not(inner) => core.complement(self.set(inner)),
            Points::Adjacent(inner) => Core::image(core.adjacency.clone(), self.set(inner)),
            Points::Beyond(inner, compass) => {
                core.complement(Core::image(self.no_further(*compass), self.set(inner)))
            }
            Points::Flanking { middle, victims } => SetExpr::Flanking {
                middle: self.set(middle).into(),
                victims: self.set(victims).into(),
            },
            Points::Flanked { hammers, victims, anvils } => SetExpr::Flanked {
                hammers: self.set(hammers).into(),
                victims: self.set(victims).into(),
                anvils: self.set(anvils).into(),
                row: RowLength::Between(1, 1),
            },
            Points::Enclosed { hammers, victims, anvils, row } => SetExpr::Flanked {
                hammers: self.set(hammers).into(),
                victims: self.set(victims).into(),
                anvils: self.set(anvils).into(),
                row: *row,
            },
            Points::Ahead(inner) => SetExpr::Ahead(self.set(inner).into()),
            Points::Behind(inner) => SetExpr::Behind(self.set(inner).into()),
            &Points::InARow { ref points, shortest, longest } => {
                SetExpr::InARow { points: self.set(points).into(), shortest, longest }
            }
            Points::Rays { origins, through, backing, headings } => {
                let edges = self.edges(headings);
                match (
                    self.set(origins),
                    self.set(through),
                    backing.as_ref().map(|it| self.set(it)),
                ) {
                    (origins, SetExpr::NOWHERE, None) => Core::image(edges, origins),
                    (origins, through, backing) => SetExpr::Rays {
                        origins: origins.into(),
                        through: through.into(),
                        backing: backing.map(Box::new),
                        edges,
                    },
                }
            }
            Points::Region { seeds, through } => {
                SetExpr::Region { seeds: self.set(seeds).into(), through: self.set(through).into() }
            }
            Points::Keep { start, test } => {
                SetExpr::Keep { start: self.set(start).into(), test: self.set(test).into() }
            }
            Points::Kept => SetExpr::Kept,
            Points::Can(moves) => SetExpr::Can(moves.iter().map(|it| self.action(it)).collect()),
            Points::Before(inner) => SetExpr::Before(self.set(inner).into()),
        }
    }

    /// The edges that fit one of `headings`, or all of them if there are none.
    fn edges(&mut self, headings: &[Heading]) -> Relation {
        if headings.is_empty() {
            return self.core.adjacency.clone();
        }
        let board = &self.rules.board;
        let targets = |from| {
            let fits = |&to: &_| headings.iter().any(|&way| board.heads(from, to, way));
            board.neighbours(from).filter(fits).collect()
        };
        self.edges.entry(headings.to_vec()).or_insert_with(|| Relation::new(board, targets)).clone()
    }

    fn no_further(&mut self, compass: Compass) -> Relation {
        let board = &self.rules.board;
        let targets = |from| {
            let further = |to| board.heads(from, to, Heading::Towards(compass));
            board.points().filter(|&to| !further(to)).collect()
        };
        self.no_further.entry(compass).or_insert_with(|| Relation::new(board, targets)).clone()
    }
}
