//! Material: all of a position but where its pieces and marks stand.
//!
//! Conditions are worked out here in three-valued logic, for a board that is known in part or not
//! at all. An answer is given only if it holds however the rest of the board is filled.

use petgraph::stable_graph::NodeIndex;
use petgraph::visit::EdgeRef;

use super::bytes::{Reader, Writer};
use crate::board::Point;
use crate::machine::automaton::{Edge, Node};
use crate::machine::{Machine, Part, Place, Position, Stage};
use crate::rules::{
    Condition, MAX_COUNTERS, MAX_PIECES, Number, PhaseId, PieceId, Points, Rules, Side,
};

/// The most turns of one player in a game whose rules can tell all numbers of turns apart.
const MAX_TURNS: i16 = 9_999;

/// A count in 16 bits; see [`Material::limit_reached`].
pub(super) fn narrow(count: impl Into<i32>) -> i16 {
    count.into().try_into().unwrap_or(i16::MAX)
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Material {
    pub(super) stage: Stage,
    pub(super) on_board: [i16; MAX_PIECES],
    pub(super) reserves: [i16; MAX_PIECES],
    /// 0 for a piece whose captures no rule counts.
    pub(super) captured: [i16; MAX_PIECES],
    pub(super) counters: [i16; MAX_COUNTERS],
    pub(super) turns: [i16; 2],
}

/// For each piece, whether some rule counts its captures.
#[derive(Clone, Copy)]
pub(super) struct CountedCaptures([bool; MAX_PIECES]);

impl CountedCaptures {
    pub(super) fn of(machine: &Machine) -> Self {
        let rules = &machine.rules;
        let mut counted = [false; MAX_PIECES];
        for root in Part::roots(rules) {
            root.walk(&mut |part| {
                if let Part::Number(Number::Captured(piece)) = part {
                    counted[piece.index()] = true;
                }
            });
        }
        Self(counted)
    }

    pub(super) fn has(self, piece: PieceId) -> bool {
        self.0[piece.index()]
    }
}

impl Material {
    fn bare(stage: Stage) -> Self {
        let none = [0; MAX_PIECES];
        let counters = [0; MAX_COUNTERS];
        Self { stage, on_board: none, reserves: none, captured: none, counters, turns: [0; 2] }
    }

    pub(super) fn of(position: &Position, counted: CountedCaptures) -> Self {
        let mut material = Self { turns: position.turns.map(narrow), ..Self::bare(position.stage) };
        for (piece, height) in position.pieces.iter().flatten() {
            let count = &mut material.on_board[piece.index()];
            *count = count.saturating_add((*height).into());
        }
        for (piece, &reserve) in position.reserves.iter().enumerate() {
            material.reserves[piece] = reserve.into();
            material.captured[piece] =
                if counted.0[piece] { narrow(position.captured[piece]) } else { 0 };
        }
        material.counters[..position.counters.len()].copy_from_slice(&position.counters);
        material
    }

    /// A position with this material, but for its board, which is empty.
    pub(super) fn unplaced(&self, rules: &Rules) -> Position {
        let kinds = rules.pieces.len();
        Position {
            stage: self.stage,
            pieces: vec![None; rules.board.size()],
            reserves: self.reserves[..kinds].iter().map(|&reserve| reserve as u8).collect(),
            captured: self.captured[..kinds].iter().map(|&it| it.into()).collect(),
            counters: self.counters[..rules.counters.len()].to_vec(),
            turns: self.turns.map(Into::into),
            ..Position::start(rules)
        }
    }

    /// The limit that one of its counts has reached, if any, past which the true count is not known.
    pub(super) fn limit_reached(&self, machine: &Machine) -> Option<&'static str> {
        let caps = machine.core.features.turn_caps;
        if (0..2).any(|side| caps[side] == i32::MAX && self.turns[side] >= MAX_TURNS) {
            return Some("9,999 turns");
        }
        [self.captured, self.on_board]
            .iter()
            .any(|it| it.contains(&i16::MAX))
            .then_some("32,767 pieces")
    }

    pub(super) fn count(&self, piece: PieceId) -> usize {
        self.on_board[piece.index()] as usize
    }

    pub(super) fn total(&self) -> usize {
        self.on_board.iter().map(|&count| count as usize).sum()
    }

    pub(super) fn node(&self, machine: &Machine) -> NodeIndex {
        machine.automaton.node(self.stage).expect("a position stands at a node")
    }

    pub(super) fn capture(&mut self, piece: PieceId, count: i16, counted: CountedCaptures) {
        self.on_board[piece.index()] -= count;
        if counted.has(piece) {
            self.captured[piece.index()] = self.captured[piece.index()].saturating_add(count);
        }
    }

    /// Ends the turn, at the node `end` or else in the usual way. Returns the change of phase that
    /// is then to be tried, if there is one.
    pub(super) fn hand_over<'a>(
        &mut self,
        machine: &'a Machine,
        end: Option<NodeIndex>,
    ) -> Option<(&'a Condition, Stage)> {
        let Machine { rules, features, automaton, .. } = machine;
        let Stage { phase, side, .. } = self.stage;
        let end = end
            .or_else(|| automaton.node(Stage { phase, side, place: Place::End { passed: false } }));
        self.turns[side.index()] = narrow(features.turn_caps[side.index()])
            .min(self.turns[side.index()].saturating_add(1));
        for (value, counter) in self.counters.iter_mut().zip(&rules.counters) {
            *value = if counter.each_turn { counter.start } else { *value };
        }
        self.stage = Stage::start(phase, side.other());
        let mut change = None;
        for edge in automaton.graph.edges(end?) {
            let stage = automaton.graph[edge.target()].stage;
            match edge.weight() {
                Edge::Change(until) => change = Some((until, stage)),
                _ => self.stage = stage,
            }
        }
        change
    }

    /// The end of the turn to which a forced pass leads, if the player may have to make one.
    pub(super) fn forced_pass(&self, machine: &Machine) -> Option<NodeIndex> {
        let mut edges = machine.automaton.graph.edges(self.node(machine));
        edges.find(|edge| matches!(edge.weight(), Edge::ForcedPass)).map(|edge| edge.target())
    }

    /// Whether the game is over with this material, wherever it stands.
    pub(super) fn is_over(&self, machine: &Machine) -> bool {
        let Node { endings, blocked_endings, .. } = &machine.automaton.graph[self.node(machine)];
        let blind = Blind(machine, self);
        [endings, blocked_endings]
            .iter()
            .all(|endings| endings.iter().any(|(_, ending)| blind.holds(ending) == Ok(true)))
    }

    pub(super) fn write(&self, out: &mut Writer) {
        out.number(self.stage.phase.index());
        out.number(self.stage.side.index());
        out.number(place_code(self.stage.place).into());
        for numbers in
            [&self.on_board[..], &self.reserves, &self.captured, &self.counters, &self.turns]
        {
            let used = numbers.iter().rposition(|&number| number != 0).map_or(0, |last| last + 1);
            out.list(&numbers[..used], |out, &number| out.signed(number.into()));
        }
    }

    pub(super) fn read(input: &mut Reader, machine: &Machine) -> Option<Self> {
        let phase = PhaseId(input.below(machine.rules.phases.len())? as u8);
        let side = Side::BOTH[input.below(2)?];
        let place = place_of(input.below(1 << 16)? as u16);
        let mut it = Self::bare(Stage { phase, side, place });
        machine.automaton.node(it.stage)?;
        for numbers in [
            &mut it.on_board[..],
            &mut it.reserves,
            &mut it.captured,
            &mut it.counters,
            &mut it.turns,
        ] {
            let read = input.list(|input| i16::try_from(input.signed()?).ok())?;
            numbers.get_mut(..read.len())?.copy_from_slice(&read);
        }
        Some(it)
    }
}

pub(super) fn place_code(place: Place) -> u16 {
    match place {
        Place::Start | Place::End { .. } => 0,
        Place::AfterPass => 1,
        Place::Step(step) => step + 1,
    }
}

pub(super) fn place_of(code: u16) -> Place {
    match code {
        0 => Place::Start,
        1 => Place::AfterPass,
        code => Place::Step(code - 1),
    }
}

/// The conditions of a player's forbids, but for those that only bar repetition.
pub(super) fn timeless_forbids(rules: &Rules, side: Side) -> impl Iterator<Item = &Condition> {
    let theirs = rules.forbids.iter().filter(move |forbid| forbid.player == side);
    let conditions = theirs.map(|forbid| &forbid.condition);
    conditions.filter(|it| !matches!(it, Condition::Repeated(_) | Condition::Shuttled(..)))
}

/// Why there is no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Doubt {
    /// It depends on what stands here.
    Point(Point),
    /// Learning more of the board would not help.
    Hopeless,
}

pub(super) type Known<T> = Result<T, Doubt>;

/// True if one is, whatever the doubts about the others.
pub(super) fn any(parts: impl IntoIterator<Item = Known<bool>>) -> Known<bool> {
    let mut answer = Ok(false);
    for part in parts {
        match part {
            Ok(true) => return part,
            Err(_) if answer.is_ok() => answer = part,
            _ => {}
        }
    }
    answer
}

pub(super) fn all(parts: impl IntoIterator<Item = Known<bool>>) -> Known<bool> {
    not(any(parts.into_iter().map(not)))
}

pub(super) fn not(known: Known<bool>) -> Known<bool> {
    known.map(|value| !value)
}

/// Both, without asking the second when the first fails.
pub(super) fn both(first: Known<bool>, second: impl FnOnce() -> Known<bool>) -> Known<bool> {
    if first == Ok(false) { first } else { all([first, second()]) }
}

/// Material, with more or less knowledge of the board.
pub(super) trait View {
    fn machine(&self) -> &Machine;
    fn material(&self) -> &Material;
    fn has(&self, points: &Points, point: Point) -> Known<bool>;

    /// The pieces on `points`, where the material alone tells.
    fn tally(&self, points: &Points) -> Option<i32> {
        let (Machine { rules, features, .. }, material) = (self.machine(), self.material());
        let count = match points {
            Points::Piece(piece) => material.count(*piece),
            Points::Player(side) => {
                let theirs = rules.piece_ids().filter(|&piece| rules[piece].owner == Some(*side));
                theirs.map(|piece| material.count(piece)).sum()
            }
            Points::Empty if !features.piles => rules.board.size().saturating_sub(material.total()),
            _ => return None,
        };
        Some(count as i32)
    }

    fn number(&self, number: &Number) -> Known<i32> {
        let material = self.material();
        Ok(match number {
            Number::Fixed(value) => *value,
            Number::Counter(counter) => material.counters[counter.index()].into(),
            Number::Count(points) => match self.tally(points) {
                Some(count) => count,
                None => {
                    let board = self.machine().rules.board.points();
                    board.map(|point| self.has(points, point).map(i32::from)).sum::<Known<_>>()?
                }
            },
            Number::Reserve(piece) => material.reserves[piece.index()].into(),
            Number::Left(piece) => {
                material.count(*piece) as i32 + i32::from(material.reserves[piece.index()])
            }
            Number::Captured(piece) => material.captured[piece.index()].into(),
            Number::Turns(side) => material.turns[side.index()].into(),
            Number::Sum(terms) => terms
                .iter()
                .try_fold(0i32, |sum, term| Ok(sum.saturating_add(self.number(term)?)))?,
            Number::Difference(a, b) => self.number(a)?.saturating_sub(self.number(b)?),
        })
    }

    fn holds(&self, condition: &Condition) -> Known<bool> {
        let board = &self.machine().rules.board;
        let somewhere = |test: &dyn Fn(Point) -> Known<bool>| any(board.points().map(test));
        match condition {
            Condition::Fixed(value) => Ok(*value),
            Condition::Compare(how, a, b) => Ok(how.holds(self.number(a)?, self.number(b)?)),
            Condition::And(parts) => all(parts.iter().map(|part| self.holds(part))),
            Condition::Or(parts) => any(parts.iter().map(|part| self.holds(part))),
            Condition::Not(inner) => not(self.holds(inner)),
            Condition::Any(points) => match self.tally(points) {
                Some(count) => Ok(count > 0),
                None => somewhere(&|point| self.has(points, point)),
            },
            Condition::At(a, b) => {
                somewhere(&|point| both(self.has(a, point), || self.has(b, point)))
            }
            Condition::Within(a, b) => {
                not(somewhere(&|point| both(self.has(a, point), || not(self.has(b, point)))))
            }
            Condition::InLine(points) => both(somewhere(&|point| self.has(points, point)), || {
                any(board.lines.iter().map(|line| {
                    let off = board.points().filter(|point| !line.points.contains(point));
                    not(any(off.map(|point| self.has(points, point))))
                }))
            }),
            Condition::ToMove(side) => Ok(self.material().stage.side == *side),
            Condition::InPhase(phase) => Ok(self.material().stage.phase == *phase),
            // The automaton has folded it out of every ending.
            Condition::Blocked(_) => Err(Doubt::Hopeless),
            Condition::Repeated(_) | Condition::Shuttled(..) => Ok(false),
        }
    }
}

/// Material on a board of which nothing is known.
pub(super) struct Blind<'a>(pub(super) &'a Machine, pub(super) &'a Material);

impl View for Blind<'_> {
    fn machine(&self) -> &Machine {
        self.0
    }

    fn material(&self) -> &Material {
        self.1
    }

    fn has(&self, _: &Points, _: Point) -> Known<bool> {
        Err(Doubt::Hopeless)
    }
}
