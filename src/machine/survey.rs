//! Walks checked rules, to learn which features a game uses and so must pay for.

use crate::rules::{
    Condition, Effect, MAX_NUMBER, MoveKind, MoveRule, Number, Pattern, PieceId, Points, Rules,
};

use super::extent::{Content, Extent};

/// Any piece of the rules.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Part<'a> {
    Pattern(&'a Pattern),
    Move(&'a MoveRule),
    Effect(&'a Effect),
    Condition(&'a Condition),
    Number(&'a Number),
    Points(&'a Points),
}

impl<'a> Part<'a> {
    /// Every turn, phase change, forbid and ending of a game.
    pub(crate) fn roots(rules: &'a Rules) -> impl Iterator<Item = Self> {
        let turns = rules.phases.iter().flat_map(|phase| &phase.turns).map(Self::Pattern);
        let ends = rules.phases.iter().filter_map(|phase| Some(&phase.end.as_ref()?.0));
        let forbids = rules.forbids.iter().map(|forbid| &forbid.condition);
        let endings = rules.endings.iter().map(|ending| &ending.condition);
        turns.chain(ends.chain(forbids).chain(endings).map(Self::Condition))
    }

    /// Calls `visit` on this part and everything inside it.
    pub(crate) fn walk(self, visit: &mut dyn FnMut(Part<'a>)) {
        visit(self);
        self.children(&mut |child| child.walk(visit));
    }

    pub(crate) fn contains(self, wanted: impl Fn(Part<'a>) -> bool) -> bool {
        let mut found = false;
        self.walk(&mut |part| found |= wanted(part));
        found
    }

    fn children(self, visit: &mut dyn FnMut(Part<'a>)) {
        match self {
            Self::Pattern(pattern) => match pattern {
                Pattern::Move(rule) => visit(Self::Move(rule)),
                Pattern::Or(parts) | Pattern::Prefer(parts) | Pattern::Then(parts) => {
                    parts.iter().map(Self::Pattern).for_each(visit);
                }
                Pattern::Times(_, body) | Pattern::Optional(body) | Pattern::Chain { body, .. } => {
                    visit(Self::Pattern(body));
                }
                Pattern::If(condition, yes, no) => {
                    visit(Self::Condition(condition));
                    [yes, no].into_iter().for_each(|branch| visit(Self::Pattern(branch)));
                }
                Pattern::While(condition, body) => {
                    visit(Self::Condition(condition));
                    visit(Self::Pattern(body));
                }
            },
            Self::Move(rule) => {
                if let MoveKind::Jump { over, .. } = &rule.kind {
                    visit(Self::Points(over));
                }
                let limits = [&rule.from, &rule.to, &rule.onto].into_iter().flatten();
                limits
                    .map(Self::Points)
                    .chain(rule.when.iter().map(Self::Condition))
                    .chain(rule.effects.iter().map(Self::Effect))
                    .for_each(visit);
            }
            Self::Effect(effect) => match effect {
                Effect::Capture(points) | Effect::Put(_, points) | Effect::SetMark(_, points) => {
                    visit(Self::Points(points));
                }
                Effect::SetCounter(_, number) | Effect::SetReserve(_, number) => {
                    visit(Self::Number(number));
                }
                Effect::If(condition, yes, no) => {
                    visit(Self::Condition(condition));
                    yes.iter().chain(no).map(Self::Effect).for_each(visit);
                }
                Effect::Become(_) => {}
            },
            Self::Condition(condition) => match condition {
                Condition::Compare(_, left, right) => {
                    [left, right].into_iter().map(Self::Number).for_each(visit);
                }
                Condition::And(parts) | Condition::Or(parts) => {
                    parts.iter().map(Self::Condition).for_each(visit);
                }
                Condition::Not(inner) => visit(Self::Condition(inner)),
                Condition::Any(points) | Condition::InLine(points) => visit(Self::Points(points)),
                Condition::At(a, b) | Condition::Within(a, b) => {
                    [a, b].into_iter().map(Self::Points).for_each(visit);
                }
                _ => {}
            },
            Self::Number(number) => match number {
                Number::Count(points) => visit(Self::Points(points)),
                Number::Sum(terms) => terms.iter().map(Self::Number).for_each(visit),
                Number::Difference(a, b) => {
                    [a, b].into_iter().for_each(|term| visit(Self::Number(term)));
                }
                _ => {}
            },
            Self::Points(points) => match points {
                Points::And(parts) | Points::Or(parts) => {
                    parts.iter().map(Self::Points).for_each(visit);
                }
                Points::Not(inner)
                | Points::Adjacent(inner)
                | Points::Beyond(inner, _)
                | Points::Before(inner) => visit(Self::Points(inner)),
                Points::Flanking { middle, victims } => {
                    [middle, victims].into_iter().for_each(|set| visit(Self::Points(set)));
                }
                Points::Flanked { hammers, victims, anvils } => {
                    [hammers, victims, anvils].into_iter().for_each(|set| visit(Self::Points(set)));
                }
                Points::Can(moves) => moves.iter().map(Self::Move).for_each(visit),
                _ => {}
            },
        }
    }
}

/// The state that a game needs beyond its pieces.
#[derive(Clone, Debug, Default)]
pub(crate) struct Features {
    /// Whether a point can hold more than one piece.
    pub(crate) piles: bool,
    /// Whether some rule asks how often a position has stood.
    pub(crate) history: bool,
    /// For each player, the run of back-and-forth moves past which no rule counts; 0 if none asks.
    pub(crate) shuttle_caps: [u16; 2],
    /// For each player, the number of turns past which no rule counts; 0 if none asks.
    pub(crate) turn_caps: [i16; 2],
    /// For each piece, how many the game starts with.
    pub(crate) totals: Vec<i32>,
    /// For each piece, whether those left and those captured always add up to its total.
    pub(crate) conserved: Vec<bool>,
}

impl Features {
    pub(crate) fn of(rules: &Rules) -> Self {
        let total = |id: PieceId| {
            let on_board: i32 = rules[id].start.iter().map(|&(_, height)| i32::from(height)).sum();
            on_board + i32::from(rules[id].reserve)
        };
        let mut features = Self {
            piles: rules.pieces.iter().flat_map(|piece| &piece.start).any(|start| start.1 > 1),
            totals: rules.piece_ids().map(total).collect(),
            conserved: vec![true; rules.pieces.len()],
            ..Self::default()
        };
        for root in Part::roots(rules) {
            root.walk(&mut |part| features.note(rules, part));
        }
        features
    }

    fn note(&mut self, rules: &Rules, part: Part) {
        match part {
            Part::Move(MoveRule { piece: Some(piece), onto: Some(onto), .. }) => {
                self.piles |= !Extent::of(onto, rules).may(Content::Piece(*piece)).is_empty();
            }
            Part::Effect(Effect::Put(piece, _)) => self.conserved[piece.index()] = false,
            Part::Effect(Effect::SetReserve(piece, number)) => {
                self.conserved[piece.index()] = false;
                self.note_turns(&[number], MAX_NUMBER);
            }
            Part::Effect(Effect::SetCounter(_, number)) => self.note_turns(&[number], MAX_NUMBER),
            Part::Effect(Effect::Become(_)) => self.conserved.fill(false),
            Part::Condition(Condition::Repeated(_)) => self.history = true,
            Part::Condition(Condition::Shuttled(side, trips)) => {
                let cap = &mut self.shuttle_caps[side.index()];
                *cap = (*cap).max(2 * trips + 1);
            }
            Part::Condition(Condition::Compare(_, left, right)) => match (left, right) {
                (turns @ Number::Turns(_), Number::Fixed(bound))
                | (Number::Fixed(bound), turns @ Number::Turns(_)) => {
                    self.note_turns(&[turns], (bound + 1).clamp(1, MAX_NUMBER + 1));
                }
                _ => self.note_turns(&[left, right], MAX_NUMBER),
            },
            _ => {}
        }
    }

    fn note_turns(&mut self, numbers: &[&Number], cap: i32) {
        for number in numbers {
            Part::Number(number).walk(&mut |part| {
                if let Part::Number(Number::Turns(side)) = part {
                    let known = &mut self.turn_caps[side.index()];
                    *known = (*known).max(cap as i16);
                }
            });
        }
    }
}
