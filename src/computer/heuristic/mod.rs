//! The evaluation that needs no learning: terms derived from the rules, with fixed weights.
//!
//! It plays the lower levels, it is what the network starts from, and it steers learning towards endings
//! that random play would never meet.

mod distance;
mod evaluate;
mod goal;
mod progress;

use distance::DistanceTable;
pub(super) use evaluate::{Counts, Evaluation, HeuristicEvaluator};
use goal::{Goal, Shortfall};

use super::Quantity;
use crate::ir::{ActionKind, Content, Formula, Part, SetExpr, Status, Update};
use crate::machine::{Machine, with_engine};
use crate::rules::{PieceId, Side, Stalemate};

/// The worth of one of the commonest kind of piece.
pub(super) const PIECE: i32 = 100;
/// The work of an evaluation, of each goal that depends on where the pieces stand, and of testing
/// whether a move captures.
const BASE_WORK: u64 = 12;
const GOAL_WORK: u64 = 8;
const CAPTURE_TEST_WORK: u64 = 4;

/// One player's pieces, and how they can be captured.
#[derive(Debug, Default)]
struct Army {
    /// Its kinds of piece, each with its worth.
    pieces: Vec<(PieceId, i32)>,
    /// How many pieces it starts with, and at least 1.
    size: i32,
    /// Whether it is far outnumbered, so that the other player's pieces can fence it in.
    is_hunted: bool,
    /// How much it wants moves: 2 if it loses without one, -2 if it wins, and otherwise 1.
    mobility_weight: i32,
    can_capture: bool,
    /// Whether it takes more than the route of a move to tell if it captures.
    tests_captures: bool,
    /// Its kinds of piece that can be captured by a jump, or by a step between two of them.
    jumpable: Vec<PieceId>,
    interceptable: Vec<PieceId>,
}

/// A way to win that depends on where the pieces stand.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Aim {
    pub(crate) winner: Side,
    target: Target,
}

#[derive(Clone, Copy, Debug)]
enum Target {
    /// An index into the goals.
    Goal(usize),
    /// To leave this player without a move.
    Blockade(Side),
}

/// The parameters of the evaluation for one game.
#[derive(Debug)]
pub(crate) struct Heuristic {
    distances: DistanceTable,
    armies: [Army; 2],
    /// The ways to win, each with its winner.
    goals: Vec<(Side, Goal)>,
    /// What the start is worth to the first player. It is taken off, so that 0 is as good as a draw.
    /// The first is for an evaluation that is not thorough.
    offsets: [i32; 2],
    goal_work: u64,
}

impl Heuristic {
    pub(super) fn of(machine: &Machine) -> Self {
        let endings = machine.core.endings.iter();
        let goals =
            endings.filter_map(|(winner, formula)| Some(((*winner)?, Goal::of(machine, formula)?)));
        let mut goals: Vec<_> = goals.collect();
        let positional = goals.iter().filter(|(_, goal)| goal.is_positional()).count() as u64;
        let mut heuristic = Self {
            goal_work: GOAL_WORK * positional,
            distances: DistanceTable::of(&machine.core.board),
            armies: Side::BOTH.map(|side| Army::of(machine, side)),
            goals: Vec::new(),
            offsets: [0; 2],
        };
        for side in Side::BOTH {
            let rivals = heuristic.armies[side.other().index()].size;
            let army = &mut heuristic.armies[side.index()];
            army.is_hunted = 2 * army.size <= rivals && army.mobility_weight > 0;
        }
        let start = machine.start();
        let shortfall = |sum: &Shortfall| {
            with_engine!(machine, |engine| {
                HeuristicEvaluator { engine, heuristic: &heuristic }
                    .shortfall(sum, &engine.state_of(&start))
            })
        };
        for (_, goal) in &mut goals {
            goal.for_each_count(&mut |sum| sum.span = shortfall(sum).clamp(1, 1 << 16));
        }
        heuristic.adopt(goals);
        heuristic.offsets = [false, true].map(|is_thorough| {
            let value = with_engine!(machine, |engine| {
                let (state, mut workspace) = engine.pack(&start);
                HeuristicEvaluator { engine, heuristic: &heuristic }
                    .evaluate(&state, is_thorough, &mut workspace)
                    .value
            });
            if start.side() == Side::First { value } else { -value }
        });
        heuristic
    }

    /// The work of an evaluation, over what the engine counts.
    #[inline]
    pub(super) fn work(&self, evaluation: &Evaluation, is_thorough: bool) -> u64 {
        let work = |side: usize| {
            let (army, moves) = (&self.armies[side], evaluation.counts.moves[side]);
            let is_tested = army.tests_captures && (is_thorough || army.shows_captures());
            if is_tested { CAPTURE_TEST_WORK * u64::from(moves) } else { 0 }
        };
        BASE_WORK + self.goal_work * u64::from(is_thorough) + work(0) + work(1)
    }

    pub(super) fn aims(&self) -> Vec<Aim> {
        let goals = self.goals.iter().enumerate().filter(|(_, (_, goal))| goal.is_positional());
        let goals = goals.map(|(index, &(winner, _))| Aim { winner, target: Target::Goal(index) });
        let blockade = |side: Side| {
            let winner = match self.armies[side.index()].mobility_weight {
                2 => side.other(),
                -2 => side,
                _ => return None,
            };
            Some(Aim { winner, target: Target::Blockade(side) })
        };
        goals.chain(Side::BOTH.into_iter().filter_map(blockade)).collect()
    }

    /// Takes on `goals`. A piece that its owner wins by losing is worth nothing for its own sake.
    fn adopt(&mut self, mut goals: Vec<(Side, Goal)>) {
        for (winner, goal) in &mut goals {
            let Goal::Count(sum) = goal else { continue };
            for (piece, worth) in &mut self.armies[winner.index()].pieces {
                let shed = [(1, Quantity::OnBoard(*piece)), (-1, Quantity::Captured(*piece))];
                if shed.iter().any(|term| sum.quantities.contains(term)) {
                    *worth = 0;
                }
            }
        }
        // To a player who wins by running out of moves, and never by counting, captures are no gain.
        for side in Side::BOTH {
            let counts =
                |(winner, goal): &(Side, Goal)| *winner == side && matches!(goal, Goal::Count(_));
            if self.armies[side.index()].mobility_weight < 0 && !goals.iter().any(counts) {
                self.armies[side.index()].can_capture = false;
                let victims = &mut self.armies[side.other().index()];
                victims.pieces.iter_mut().for_each(|(_, worth)| *worth = 0);
                victims.jumpable.clear();
                victims.interceptable.clear();
            }
        }
        self.goals = goals;
    }
}

impl Army {
    /// Whether its captures are cheap enough to count for the network.
    #[inline]
    fn shows_captures(&self) -> bool {
        !self.tests_captures || self.size <= 2
    }

    fn of(machine: &Machine, side: Side) -> Self {
        let (rules, core, totals) = (&machine.rules, &machine.core, &machine.core.features.totals);
        let owned: Vec<_> =
            rules.piece_ids().filter(|&piece| rules[piece].owner == Some(side)).collect();
        let commonest = totals.iter().copied().max().unwrap_or(0).max(1);
        // Rules give the scarcer piece the greater powers.
        let worth = |piece: PieceId| {
            let scarcity = commonest * PIECE * PIECE / totals[piece.index()].max(1);
            (piece, scarcity.min(25 * PIECE * PIECE).isqrt())
        };
        let mut army = Self {
            pieces: owned.iter().copied().map(worth).collect(),
            size: owned.iter().map(|piece| totals[piece.index()]).sum::<i32>().max(1),
            mobility_weight: mobility_weight(machine, side),
            ..Self::default()
        };
        let captures = |part| match part {
            Part::Action(action) => !action.onto.is_nowhere() || action.kind == ActionKind::Remove,
            part => matches!(part, Part::Update(Update::Capture(_))),
        };
        let last_updates = &core.turn_ends[side.index()].updates;
        army.can_capture =
            last_updates.iter().any(|update| Part::Update(update).contains(captures));
        let is_tested = |part| match part {
            Part::Action(action) => !action.onto.is_nowhere(),
            part => matches!(part, Part::Update(Update::Capture(set)) if *set != SetExpr::Over),
        };
        for phase in &core.phases {
            army.tests_captures |= Part::Turn(&phase.turns[side.index()]).contains(is_tested);
            army.can_capture |= Part::Turn(&phase.turns[side.index()]).contains(captures);
            Part::Turn(&phase.turns[side.other().index()]).walk(&mut |part| {
                let (victims, list) = match part {
                    Part::Action(action)
                        if action.updates.contains(&Update::Capture(SetExpr::Over)) =>
                    {
                        (&action.over, &mut army.jumpable)
                    }
                    Part::Update(Update::Capture(SetExpr::Flanking { victims, .. })) => {
                        (&**victims, &mut army.interceptable)
                    }
                    _ => return,
                };
                let victims = core.bounds(victims);
                for &piece in &owned {
                    if !victims.may(Content::Piece(piece)).is_empty() && !list.contains(&piece) {
                        list.push(piece);
                    }
                }
            });
        }
        army
    }
}

fn mobility_weight(machine: &Machine, side: Side) -> i32 {
    let is_blocked =
        |part| matches!(part, Part::Formula(&Formula::Status(Status::Blocked(who))) if who == side);
    let mut endings = machine.core.endings.iter();
    let winner = match endings.find(|(_, formula)| Part::Formula(formula).contains(is_blocked)) {
        Some(&(winner, _)) => winner,
        None => match machine.rules[side].stalemate {
            Stalemate::Lose => Some(side.other()),
            Stalemate::Win => Some(side),
            Stalemate::Draw | Stalemate::Pass => None,
        },
    };
    winner.map_or(1, |winner| if winner == side { -2 } else { 2 })
}
