//! The rules as the engine runs them: flat tables of nodes, and small trees of bit operations.

use super::fill::Fill;
use super::quick::Quick;
use super::set::Set;
use super::shape::Shape;
use crate::machine::automaton::Stage;
use crate::machine::position::Outcome;
use crate::rules::{PhaseId, PieceId, Side};

/// In place of a node: the turn is over.
pub(super) const END: u16 = u16::MAX;

#[derive(Clone, Debug)]
pub(super) enum Expr<S: Shape> {
    Fixed(Set<S>),
    Layer(usize),
    /// The part of a layer that lies in a fixed set.
    Masked(usize, Set<S>),
    From,
    To,
    Over,
    Moved,
    And(Vec<Expr<S>>),
    Or(Vec<Expr<S>>),
    Not(Box<Expr<S>>),
    Adjacent(Box<Expr<S>>),
    /// With the points that lie beyond each point.
    Beyond(Box<Expr<S>>, Vec<S::Points>),
    /// The middle and the victims.
    Flanking(Box<[Expr<S>; 2]>),
    /// The hammers, the victims and the anvils.
    Flanked(Box<[Expr<S>; 3]>),
    Can(Vec<Generator<S>>),
    Before(Box<Expr<S>>),
}

/// A number, as a constant plus signed terms.
#[derive(Clone, Debug)]
pub(super) struct Sum<S: Shape> {
    pub(super) constant: i32,
    pub(super) fields: Vec<(i32, usize)>,
    pub(super) counts: Vec<(i32, Expr<S>)>,
}

/// A test that takes a few instructions and no branch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct FieldTest {
    pub(super) field: u8,
    /// The field passes when it lies from `low` to `low + span`, counting round from the largest
    /// number to the smallest.
    pub(super) low: i16,
    pub(super) span: u16,
}

/// Whether the points of a layer within `mask` are exactly `value`, or are not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct LayerTest<S: Shape> {
    pub(super) layer: u8,
    pub(super) mask: S::Points,
    pub(super) value: S::Points,
    pub(super) equal: bool,
}

#[derive(Clone, Debug)]
#[repr(u8)]
pub(super) enum Test<S: Shape> {
    Field(FieldTest),
    Layer(LayerTest<S>),
    Fixed(bool),
    /// The sum lies between the bounds.
    Between(Sum<S>, i32, i32),
    All(Vec<Test<S>>),
    Any(Vec<Test<S>>),
    Not(Box<Test<S>>),
    Occupies(Expr<S>),
    InLine(Expr<S>),
    ToMove(Side),
    InPhase(PhaseId),
    Repeated(u16),
    /// The player's run of back-and-forth moves is longer than this.
    Shuttled(Side, u16),
}

#[derive(Clone, Debug)]
pub(super) enum Op<S: Shape> {
    Capture(Expr<S>),
    Put(PieceId, Expr<S>),
    Become(PieceId),
    SetField { field: usize, value: Sum<S>, low: i16, high: i16 },
    SetLayer(usize, Expr<S>),
    If(Test<S>, Vec<Op<S>>, Vec<Op<S>>),
}

/// The routes that a generator may take, before the position is known.
#[derive(Clone, Debug)]
pub(super) enum Travel<S: Shape> {
    Place(S::Points),
    /// For each length from 1, the first rays each way, if any. A slide passes over the empty points.
    Line {
        lengths: Vec<Option<[S::Edges; 2]>>,
        over: Expr<S>,
    },
    /// For each start, the landings.
    Fly(Vec<S::Points>),
    Remove(S::Points),
    Pass,
}

/// One move rule. Limits that its routes already express are left out.
#[derive(Clone, Debug)]
pub(super) struct Generator<S: Shape> {
    pub(super) travel: Travel<S>,
    /// A faster way to the same moves, for listing them.
    pub(super) fill: Option<Fill<S>>,
    pub(super) piece: PieceId,
    pub(super) from: Option<Expr<S>>,
    pub(super) to: Option<Expr<S>>,
    pub(super) onto: Option<Expr<S>>,
    pub(super) when: Vec<Test<S>>,
    pub(super) effects: Vec<Op<S>>,
    /// Whether an effect needs the position before the move.
    pub(super) looks_back: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Choice {
    /// An index into the engine's generators, or `None` for `done`.
    pub(super) generator: Option<usize>,
    pub(super) guards: Vec<(usize, bool)>,
    /// Sets of this node's choices, by index.
    pub(super) unless: u64,
    pub(super) shadowed_by: u64,
    /// A node, or `END`.
    pub(super) next: u16,
}

/// Where play goes when a turn ends.
#[derive(Clone, Debug)]
pub(super) struct HandOver<S: Shape> {
    pub(super) stay: u16,
    pub(super) change: Option<(Test<S>, u16)>,
}

/// What becomes of a blocked player when no ending holds.
#[derive(Clone, Debug)]
pub(super) enum Stuck<S: Shape> {
    Ends(Outcome),
    Passes(HandOver<S>),
    /// In mid-turn: the turn is over.
    Stops,
}

#[derive(Clone, Debug)]
pub(super) struct Node<S: Shape> {
    pub(super) quick: Quick<S>,
    pub(super) endings: Vec<(Test<S>, Outcome)>,
    pub(super) hand_over: HandOver<S>,
    /// The cap on this player's run of back-and-forth moves; 0 if no rule asks.
    pub(super) shuttle_cap: u16,
    /// No forbid can bar a move while this player's run is shorter.
    pub(super) forbids_wake_at: u16,
    pub(super) asks_moved: bool,
    pub(super) stage: Stage,
    pub(super) choices: Vec<Choice>,
    pub(super) blocked_endings: Vec<(Test<S>, Outcome)>,
    pub(super) stuck: Stuck<S>,
}
