//! Effects, turns, phases and endings, each by its definition in docs/language.md.

use super::values::Context;
use super::{Route, World};
use crate::board::Point;
use crate::machine::{Cause, GameResult};
use crate::rules::{Effect, MoveRule, Pattern, Stalemate};

#[derive(Clone, Copy)]
pub(super) enum Task<'a> {
    Play(&'a Pattern),
    Link(&'a Pattern, bool),
}

impl Task<'_> {
    pub(super) fn identity(self) -> (usize, bool) {
        match self {
            Self::Play(pattern) => (std::ptr::from_ref(pattern).addr(), false),
            Self::Link(body, _) => (std::ptr::from_ref(body).addr(), true),
        }
    }
}

#[derive(Clone)]
pub(super) struct Offer<'a> {
    pub(super) route: Route,
    rule: Option<&'a MoveRule>,
    rest: Vec<Task<'a>>,
}

impl Offer<'_> {
    fn bare(kind: &'static str) -> Self {
        Self { route: Route { kind, ..Route::default() }, rule: None, rest: Vec::new() }
    }
}

impl<'a> World<'a> {
    fn capture(&mut self, point: Point) {
        if let Some(piece) = self.table.piles[point.index()].pop() {
            self.captured[piece.index()] += 1;
        }
    }

    fn run(&mut self, effects: &[Effect], context: Context) {
        for effect in effects {
            match effect {
                Effect::Capture(points) => {
                    self.points(points, context).into_iter().for_each(|point| self.capture(point))
                }
                Effect::CaptureLater(taken, points) => {
                    let mut points = self.points(points, context);
                    points.retain(|&point| self.top(point).is_some());
                    self.table.marks[taken.index()].extend(points);
                }
                Effect::Convert(piece, points) => {
                    for point in self.points(points, context) {
                        self.table.piles[point.index()].fill(*piece);
                    }
                }
                Effect::Put(piece, points) => {
                    for point in self.points(points, context) {
                        if self.top(point).is_none() {
                            self.table.piles[point.index()].push(*piece);
                        }
                    }
                }
                Effect::Become(piece) => {
                    if let Some(to) = context.route.unwrap().to {
                        self.table.piles[to.index()].fill(*piece);
                    }
                }
                Effect::SetCounter(counter, value) => {
                    let bounds = &self.rules[*counter];
                    self.table.counters[counter.index()] =
                        self.number(value, context).clamp(bounds.low.into(), bounds.high.into());
                }
                Effect::SetReserve(piece, value) => {
                    self.table.reserves[piece.index()] = self.number(value, context).clamp(0, 255);
                }
                Effect::SetMark(mark, points) => {
                    self.table.marks[mark.index()] = self.points(points, context)
                }
                Effect::If(condition, yes, no) => {
                    self.run(if self.holds(condition, context) { yes } else { no }, context)
                }
            }
        }
    }

    fn after_move(&self, rule: &MoveRule, route: &Route) -> Self {
        let mut next = self.clone();
        match (route.from, route.to, route.piece) {
            (Some(point), None, _) => next.capture(point),
            (from, Some(to), Some(piece)) => {
                match from {
                    Some(from) => drop(next.table.piles[from.index()].pop()),
                    None => next.table.reserves[piece.index()] -= 1,
                }
                if next.top(to) != Some(piece) {
                    next.capture(to);
                }
                next.table.piles[to.index()].push(piece);
            }
            _ => {}
        }
        next.routes[self.table.side.index()].push(route.clone());
        let context = Context { route: Some(route), before: Some(self), ..Context::default() };
        next.run(&rule.effects, context);
        next.run(&self.rules.after_move, context);
        next.moved = route.to;
        next
    }

    pub(super) fn after_turn_effects(mut self) -> Self {
        let rules = self.rules;
        self.run(&rules.after_turn[self.table.side.index()], Context::default());
        self
    }

    fn end_turn(mut self) -> Self {
        self = self.after_turn_effects();
        let rules = self.rules;
        self.turns[self.table.side.index()] += 1;
        (self.moved, self.rest, self.after_pass) = (None, None, false);
        for (value, counter) in self.table.counters.iter_mut().zip(&rules.counters) {
            if counter.each_turn {
                *value = counter.start.into();
            }
        }
        for (points, mark) in self.table.marks.iter_mut().zip(&rules.marks) {
            if mark.each_turn {
                *points = mark.start.iter().collect();
            }
        }
        self.table.side = self.table.side.other();
        if let Some((until, next)) = &rules[self.table.phase].end
            && self.holds(until, Context::default())
        {
            self.table.phase = *next;
            self.table.side = rules[*next].first.unwrap_or(self.table.side);
        }
        self.stood.push(self.table.clone().into());
        self
    }

    fn forbidden(&self, rule: &MoveRule, route: &Route) -> bool {
        let mut own = self.rules.forbids.iter().filter(|forbid| forbid.player == self.table.side);
        own.any(|forbid| {
            self.after_move(rule, route).end_turn().holds(&forbid.condition, Context::default())
        })
    }

    /// The moves with which `tasks`, the last first, can begin.
    fn begin(&self, mut tasks: Vec<Task<'a>>, declined: bool, linked: bool) -> Vec<Offer<'a>> {
        let Some(task) = tasks.pop() else {
            return declined.then(|| Offer::bare("done")).into_iter().collect();
        };
        let then = |more: &[Task<'a>]| [&tasks[..], more].concat();
        let play = |pattern| self.begin(then(&[Task::Play(pattern)]), declined, linked);
        let skip = |declining: bool| self.begin(tasks.clone(), declined || declining, linked);
        let holds = |condition| self.holds(condition, Context::default());
        match task {
            Task::Link(body, forced) => {
                match self.begin(then(&[task, Task::Play(body)]), declined, true) {
                    links if !forced => [links, skip(true)].concat(),
                    links if links.is_empty() => skip(false),
                    links => links,
                }
            }
            Task::Play(Pattern::Move(rule)) => {
                let legal = |route: &Route| {
                    (!linked || route.from == self.moved) && !self.forbidden(rule, route)
                };
                let offer = |route| Offer { route, rule: Some(&**rule), rest: tasks.clone() };
                self.routes(rule).into_iter().filter(legal).map(offer).collect()
            }
            Task::Play(Pattern::Or(options)) => options.iter().flat_map(play).collect(),
            Task::Play(Pattern::Prefer(options)) => {
                options.iter().map(play).find(|offers| !offers.is_empty()).unwrap_or_default()
            }
            Task::Play(Pattern::Then(parts)) => self.begin(
                then(&parts.iter().rev().map(Task::Play).collect::<Vec<_>>()),
                declined,
                linked,
            ),
            Task::Play(Pattern::Times(times, body)) => {
                self.begin(then(&vec![Task::Play(body); (*times).into()]), declined, linked)
            }
            Task::Play(Pattern::Optional(body)) => [play(body), skip(true)].concat(),
            Task::Play(Pattern::If(condition, yes, no)) => {
                play(if holds(condition) { yes } else { no })
            }
            Task::Play(Pattern::While(condition, body)) => {
                let again = holds(condition)
                    .then(|| self.begin(then(&[task, Task::Play(body)]), declined, linked));
                again.filter(|offers| !offers.is_empty()).unwrap_or_else(|| skip(false))
            }
            Task::Play(Pattern::Chain { body, forced }) => {
                self.begin(then(&[Task::Link(body, *forced), Task::Play(body)]), declined, linked)
            }
        }
    }

    pub(super) fn offers(&self) -> Vec<Offer<'a>> {
        let whole =
            || vec![Task::Play(&self.rules[self.table.phase].turns[self.table.side.index()])];
        let mut offers = self.begin(self.rest.clone().unwrap_or_else(whole), false, false);
        let mut seen = std::collections::BTreeSet::new();
        offers.retain(|offer| seen.insert(offer.route.clone()));
        offers
    }

    pub(super) fn legal(&self) -> Result<Vec<Offer<'a>>, GameResult> {
        let offers = self.best_offers();
        if self.rest.is_some() {
            return Ok(offers);
        }
        let context = Context { blocked: offers.is_empty(), ..Context::default() };
        for (index, ending) in (0..).zip(&self.rules.endings) {
            if self.holds(&ending.condition, context) {
                return Err(GameResult { winner: ending.winner, cause: Cause::Ending(index) });
            }
        }
        let side = self.table.side;
        let ends = |winner| Err(GameResult { winner, cause: Cause::Stalemate(side) });
        match self.rules[side].stalemate {
            _ if !offers.is_empty() => Ok(offers),
            Stalemate::Lose => ends(Some(side.other())),
            Stalemate::Win => ends(Some(side)),
            Stalemate::Draw => ends(None),
            Stalemate::Pass if self.after_pass => {
                Err(GameResult { winner: None, cause: Cause::Deadlock })
            }
            Stalemate::Pass => Ok(vec![Offer::bare("forced pass")]),
        }
    }

    /// The world after `offer` with its turn still open, unless no piece's move is offered.
    pub(super) fn mid_turn(&self, offer: &Offer<'a>) -> Option<Self> {
        Some(Self { rest: Some(offer.rest.clone()), ..self.after_move(offer.rule?, &offer.route) })
    }

    pub(super) fn after(&self, offer: &Offer<'a>) -> Self {
        let Some(next) = self.mid_turn(offer) else {
            let mut next = self.clone();
            let passed = offer.route.kind == "forced pass";
            next.routes[self.table.side.index()].extend(passed.then(|| offer.route.clone()));
            let next = next.end_turn();
            return Self { after_pass: passed && next.table.side != self.table.side, ..next };
        };
        if next.best_offers().iter().any(|offer| offer.rule.is_some()) {
            next
        } else {
            next.end_turn()
        }
    }
}
