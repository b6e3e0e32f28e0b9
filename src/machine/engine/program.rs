//! The rules as the engine runs them: a table of nodes, and small trees of bit operations.
//!
//! Nothing here depends on the shape, so the compiler exists once. Masks are held at their widest,
//! and play reads only the words that its shape has.

use std::collections::HashMap;
use std::sync::Arc;

use super::batch::Move;
use super::fused::Fused;
use super::geometry::ByteTable;
use super::passes::Passes;
use super::set::RAY_WORDS;
use crate::board::PointSet;
use crate::ir::Relation;
use crate::machine::automaton::Stage;
use crate::machine::position::GameResult;
use crate::rules::{PhaseId, PieceId, RowLength, Side};

/// In place of a node: the turn is over.
pub(super) const END: u16 = u16::MAX;

/// A set that depends only on what each point holds: `base`, flipped within each mask wherever that
/// mask's layer has a point.
#[derive(Debug)]
pub(super) struct Selection {
    pub(super) base: PointSet,
    /// Most need no more than two, which are read without a loop. One that is unused is empty.
    pub(super) flips: [(u8, PointSet); 2],
    pub(super) more_flips: Vec<(u8, PointSet)>,
}

/// Sets that are worked out into locals ahead of a loop in which they cannot change.
pub(super) type Hoisted = Vec<(usize, Expr)>;

/// A set of points. `ir::SetExpr` defines those that it shares.
#[derive(Debug)]
#[repr(u8)]
pub(super) enum Expr {
    Select(Selection),
    To,
    From,
    Over,
    Moved,
    Local(usize),
    And(Vec<Expr>),
    Or(Vec<Expr>),
    Not(Box<Expr>),
    Adjacent(Box<Expr>),
    /// With the relation as a table, on a board that fits a word.
    Image(Relation, Arc<ByteTable<u64>>, Box<Expr>),
    /// The middle and the victims.
    Flanking(Box<[Expr; 2]>),
    /// The hammers, the victims and the anvils.
    Flanked(Box<[Expr; 3]>, RowLength),
    Ahead(Box<Expr>),
    Behind(Box<Expr>),
    InARow(Box<Expr>, u8, u8),
    /// The origins and what may lie between; what must be at an origin's back; and the rays that
    /// may be followed.
    InSight(Box<[Expr; 2]>, Option<Box<Expr>>, Box<[u64; RAY_WORDS]>),
    /// The seeds, and what they flood.
    Region(Box<[Expr; 2]>),
    /// The start and the test, which reads what is kept from a local.
    Keep {
        sets: Box<[Expr; 2]>,
        kept: usize,
        hoisted: Hoisted,
    },
    Can(Vec<Generator>),
    Before(Box<Expr>),
}

/// A number, as a constant plus multiples of terms.
#[derive(Debug, Default)]
pub(super) struct Sum {
    pub(super) constant: i64,
    pub(super) fields: Vec<(i64, usize)>,
    pub(super) counts: Vec<(i64, Expr)>,
    pub(super) products: Vec<(i64, [Sum; 2])>,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct FieldTest {
    pub(super) field: u8,
    /// The field passes when it lies from `low` to `low + span`, counting round from the largest
    /// number to the smallest.
    pub(super) low: i32,
    pub(super) span: u32,
}

/// Whether the points of a layer within `mask` are exactly `value`, or are not.
#[derive(Clone, Copy, Debug)]
pub(super) struct LayerTest {
    pub(super) layer: u8,
    pub(super) equal: bool,
    pub(super) mask: PointSet,
    pub(super) value: PointSet,
}

/// A condition. The first two kinds take a few instructions and no call.
#[derive(Debug)]
#[repr(u8)]
pub(super) enum Test {
    Field(FieldTest),
    Layer(LayerTest),
    Fixed(bool),
    /// The sum lies between the bounds.
    Between(Sum, i64, i64),
    All(Vec<Test>),
    Any(Vec<Test>),
    Not(Box<Test>),
    Occupies(Expr),
    /// The set has no more points than this.
    AtMost(Expr, u32),
    Covered(Expr, Arc<[PointSet]>),
    /// A flood from the first set through the second reaches the third.
    Reaches(Box<[Expr; 3]>),
    CanMove(Vec<Generator>),
    ToMove(Side),
    InPhase(PhaseId),
    Repeated(u32),
    /// Some position that could come back, with this player to move, has stood this often.
    AnyRepeated(Side, u32),
}

/// Gives a field the value `source * factor + constant`, within bounds.
#[derive(Clone, Copy, Debug)]
pub(super) struct Assignment {
    pub(super) field: u8,
    pub(super) source: u8,
    pub(super) factor: i64,
    pub(super) constant: i64,
    pub(super) bounds: (i32, i32),
}

/// A move passes if it lands beside one of `near`, or beside a victim with an anvil right behind it.
#[derive(Debug)]
pub(super) struct Screen {
    pub(super) near: Option<Selection>,
    /// The victims and the anvils.
    pub(super) custody: Option<[Selection; 2]>,
}

/// Gives a mark's layer the points of a selection, with the start and the landing of the move if
/// asked, and those of `over` that it passes.
#[derive(Debug)]
pub(super) struct Trace {
    pub(super) layer: u8,
    pub(super) points: Selection,
    pub(super) from: bool,
    pub(super) to: bool,
    pub(super) over: Option<Box<Selection>>,
}

/// A change to the state. The first five kinds take a few instructions and no call.
#[derive(Debug)]
#[repr(u8)]
pub(super) enum Op {
    /// Captures this piece, which stands alone at the end of the move's first ray.
    CaptureHopped(PieceId),
    Assign(Assignment),
    Trace(Trace),
    /// Notes the move in the two fields from this one on, and counts its run up to the cap.
    NoteShuttle {
        field: u8,
        cap: i32,
    },
    /// Skips the effects that follow, unless the move passes.
    Screen(Screen),
    Capture(Expr),
    Put(PieceId, Expr),
    Convert(PieceId, Expr),
    SetField {
        field: usize,
        value: Sum,
        bounds: (i32, i32),
    },
    SetLayer(usize, Expr),
    If(Test, Vec<Op>, Vec<Op>),
}

/// The points on which a move may start, or pass, or land, beyond what its routes say.
#[derive(Debug)]
pub(super) struct Operand {
    /// The layers, among those of the empty points and the pieces, in which they lie.
    pub(super) layers: Vec<u8>,
    pub(super) limit: Option<Expr>,
}

/// The parts of a jump that may pass empty points before and after its row.
#[derive(Clone, Copy, Debug)]
pub(super) struct GappedRow {
    pub(super) run_up: (u8, u8),
    pub(super) row: RowLength,
    pub(super) run_on: (u8, u8),
}

/// The kind of a generator's routes, and what its `rows` hold.
#[derive(Clone, Copy, Debug)]
pub(super) enum Travel {
    /// For each number of points passed, the first rays.
    Line,
    /// As `Line`.
    Gapped(GappedRow),
    /// For each start, the landings.
    Fly,
    /// The points.
    Place,
    Remove,
    Pass,
}

/// The code that finds a generator's moves. All but the last read only layers and two masks, and leave
/// any limit that can change to be applied afterwards.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kernel {
    Step,
    /// A jump over one point.
    Hop,
    /// Slides of every length at once.
    Fill,
    Place,
    General,
}

/// Finds the moves of one action.
#[derive(Debug)]
pub(super) struct Generator {
    pub(super) travel: Travel,
    pub(super) piece: PieceId,
    pub(super) rows: Vec<u64>,
    /// For a kernel: the first rays, or the points.
    pub(super) firsts: [u64; RAY_WORDS],
    /// For a fill: the last rays.
    pub(super) lasts: [u64; RAY_WORDS],
    pub(super) fills: bool,
    pub(super) movers: Operand,
    pub(super) over: Operand,
    pub(super) landings: Operand,
    /// For a step: what the next point on its line must be, ahead of it and behind it.
    pub(super) beyond: [Option<Operand>; 2],
    /// The conditions that are the same for all its moves.
    pub(super) guard: Option<Arc<Test>>,
    /// The conditions that are asked of each move.
    pub(super) when: Vec<Test>,
    pub(super) hoisted: Hoisted,
}

/// The code that takes a piece to its landing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Motion {
    /// A step, or any move along a line without a seam.
    Line,
    Place,
    /// The only one that moves the top of a pile, captures by landing, or keeps the state before the move.
    General,
}

/// What a rule says of its captures, wherever it is played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Captures {
    Never,
    Always,
    Maybe,
}

/// One action, or `done`, as one player plays it.
#[derive(Debug)]
pub(super) struct CompiledAction {
    /// An index into the automaton's actions, or `None` for `done`.
    pub(super) index: Option<usize>,
    pub(super) generator: Generator,
    pub(super) effects: Vec<Op>,
    pub(super) kernel: Kernel,
    pub(super) motion: Motion,
    pub(super) looks_back: bool,
    pub(super) captures: Captures,
    /// Whether it leaves the numbers of `most` as they stand, if it ends a turn while the layers of
    /// `TurnRules::quiet_while_empty` are empty.
    pub(super) is_quiet: bool,
}

#[derive(Debug)]
pub(super) struct CompiledChoice {
    pub(super) action: Arc<CompiledAction>,
    /// Copied from the action, to be at hand.
    pub(super) kernel: Kernel,
    pub(super) motion: Motion,
    pub(super) mover: u8,
    /// Whether it takes a piece from one point to another.
    pub(super) travels: bool,
    /// The layers that a hop passes, which may be one twice.
    pub(super) over: [u8; 2],
    /// Whether limits that can change narrow its kernel's moves.
    pub(super) is_limited: bool,
    pub(super) firsts: [u64; RAY_WORDS],
    /// What its kernel's batch has as its `first`.
    pub(super) first: Move,
    /// Whether a pile may stand where it starts, or on a point that it hops.
    pub(super) heeds_piles: bool,
    /// Its place among its node's choices.
    pub(super) index: u8,
    /// Whether it has `guards` or `unless`.
    pub(super) gated: bool,
    pub(super) guards: Vec<(Arc<Test>, bool)>,
    /// Sets of this node's choices, by index.
    pub(super) unless: u64,
    pub(super) shadowed_by: u64,
    /// A node, or `END`.
    pub(super) next: u16,
    /// Whether it has no effects.
    pub(super) is_bare: bool,
}

/// Where play goes when a turn ends.
#[derive(Clone, Debug)]
pub(super) struct HandOver {
    pub(super) stay: u16,
    pub(super) change: Option<(Arc<Test>, u16)>,
}

/// What becomes of a blocked player when no ending holds.
#[derive(Debug)]
pub(super) enum Stuck {
    Ends(GameResult),
    Passes(HandOver),
    /// In mid-turn: the turn is over.
    Stops,
}

#[derive(Debug)]
pub(super) struct CompiledEnding {
    /// Both must hold. The first is the cheapest part of the condition.
    pub(super) screen: Test,
    pub(super) rest: Option<Test>,
    pub(super) result: GameResult,
}

/// Why some of a node's moves must be tried one by one.
#[derive(Debug)]
pub(super) struct Trials {
    /// Whether they must be tried in every state, and not just while the forbids are awake.
    pub(super) always: bool,
    /// Whether some choice has a `when`.
    pub(super) has_conditions: bool,
    /// No forbid can bar a move unless this holds.
    pub(super) forbids_awake: Test,
    /// Whether the legal moves all lie among the untried ones whenever any of those is legal, and
    /// each can be tried alone.
    pub(super) can_sample: bool,
}

#[derive(Debug)]
pub(super) struct CompiledNode {
    pub(super) choices: Vec<CompiledChoice>,
    pub(super) trials: Option<Trials>,
    pub(super) endings: Vec<CompiledEnding>,
    pub(super) hand_over: HandOver,
    /// Whether the end of this player's turn has effects.
    pub(super) has_upkeep: bool,
    /// The choices that are `done`, by index.
    pub(super) stops: u64,
    /// Those that end the turn with a quiet action.
    pub(super) quiet: u64,
    /// Whether its kernels find just its candidates.
    pub(super) is_plain: bool,
    /// Whether two choices may offer one move.
    pub(super) has_shadows: bool,
    pub(super) asks_moved: bool,
    pub(super) is_fused: bool,
    /// A number for its phase and player.
    pub(super) turn_number: u8,
    pub(super) stage: Stage,
    pub(super) blocked_endings: Vec<CompiledEnding>,
    pub(super) stuck: Stuck,
}

/// What holds for all of one player's turns.
#[derive(Debug)]
pub(super) struct TurnRules {
    /// Each with its index in the rules.
    pub(super) forbids: Vec<(usize, Test)>,
    /// The effects at the end of a turn: first the game's own, then the counting and the resets.
    pub(super) upkeep: Vec<Op>,
    pub(super) own_effects: usize,
    /// Each with its index in the rules.
    pub(super) requirements: Vec<(usize, Test)>,
    pub(super) scores: Vec<Sum>,
    /// The marks whose pieces the end of a turn captures.
    pub(super) quiet_while_empty: Vec<usize>,
}

impl TurnRules {
    #[inline]
    pub(super) fn looks_ahead(&self) -> bool {
        !self.requirements.is_empty() || !self.scores.is_empty()
    }
}

#[derive(Debug)]
pub(super) struct Program {
    pub(super) nodes: Vec<CompiledNode>,
    /// By node.
    pub(super) fused: Vec<Option<Fused>>,
    /// By phase and player, the node that starts a turn.
    pub(super) turn_starts: Vec<[u16; 2]>,
    pub(super) turns: [TurnRules; 2],
    /// How many locals its expressions use.
    pub(super) locals: usize,
    /// The passes that changed it.
    #[cfg_attr(not(any(test, feature = "measure")), expect(dead_code))]
    pub(super) applied: Passes,
}

impl Program {
    pub(super) fn node_ids(&self) -> HashMap<Stage, u16> {
        self.nodes.iter().map(|node| node.stage).zip(0..).collect()
    }
}
