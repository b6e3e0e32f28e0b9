//! Whether there are enough pieces to block a player.
//!
//! A blocked piece has every neighbour taken, and behind each neighbour that it could jump, the
//! landing too. The search gives each such point to the blocked pieces or to the others, until
//! nothing more is needed or one of them runs out.

use petgraph::stable_graph::NodeIndex;

use super::Reachable;
use crate::board::{Point, PointSet};
use crate::ir::{Action, ActionKind, Content, Corridor, SetExpr};
use crate::machine::Machine;
use crate::rules::PieceId;

/// The arrangements that are tried before a block is taken to be possible.
const MOST_TRIES: u32 = 8_000;

struct Blockade {
    /// By point: where a piece can surely step, if that is empty.
    steps: Vec<PointSet>,
    /// By point: what it can surely jump if another kind stands there, and the landing.
    jumps: Vec<Vec<(Point, Point)>>,
    /// Where the blocked pieces, and the others, may stand.
    room: [PointSet; 2],
    /// The most points that each of them may take.
    most: [usize; 2],
    least_blocked: usize,
    tries: u32,
}

impl Reachable<'_> {
    /// Whether the player who starts a turn at `node` may have no move.
    pub(super) fn may_be_blocked(&self, node: NodeIndex) -> bool {
        let Machine { rules, core, automaton, .. } = self.machine;
        let side = automaton.graph[node].stage.side;
        if core.forbids.iter().any(|(player, _)| *player == side)
            || core.turn_ends[side.index()].looks_ahead()
        {
            return true;
        }
        let choices = automaton.choices(node).into_iter().map(|(choice, _)| choice);
        let sure =
            choices.filter(|choice| choice.guards.is_empty()).filter_map(|choice| choice.rule);
        let sure = sure.map(|rule| &automaton.actions[rule]).filter(|it| it.is_unconditional());
        let sure: Vec<_> = sure.collect();
        !sure.iter().any(|rule| rule.kind == ActionKind::Pass)
            && rules.piece_ids().all(|piece| self.may_hem_in(piece, &sure))
    }

    fn may_hem_in(&self, piece: PieceId, sure: &[&Action]) -> bool {
        let (Machine { rules, core, .. }, analysis) = (self.machine, &self.analysis);
        let own: Vec<_> = sure.iter().copied().filter(|rule| rule.piece == Some(piece)).collect();
        let stock = analysis.stock(piece);
        // While a piece waits in reserve and some point is empty, placing it is a move.
        let places =
            |rule: &&Action| rule.kind == ActionKind::Place && rule.to == SetExpr::Fixed(core.all);
        let all_placed = own.iter().any(places) && analysis.vacancies().low > 0;
        let least = if all_placed { stock.left.low } else { stock.on_board.low };
        if least == 0 || own.is_empty() || analysis.is_spent() {
            return true;
        }
        let others = || rules.piece_ids().filter(|&other| other != piece);
        let (board, ground) = (&core.board, |piece| analysis.ground(Content::Piece(piece)));
        let mut search = Blockade {
            steps: vec![PointSet::EMPTY; board.size()],
            jumps: vec![Vec::new(); board.size()],
            room: [
                ground(piece),
                others().fold(PointSet::EMPTY, |room, other| room | ground(other)),
            ],
            most: [
                stock.on_board.high,
                others().map(|other| analysis.stock(other).on_board.high).sum(),
            ]
            .map(|most| most.min(board.size() as i64) as usize),
            least_blocked: if core.features.piles { 1 } else { least as usize },
            tries: 0,
        };
        for action in own.into_iter().filter(|action| action.follows_lines()) {
            let limits = analysis.limits(action);
            let spared = |other| ground(other) - limits.over.must(Content::Piece(other));
            let prey = others().fold(core.all, |prey, other| prey - spared(other));
            let passed = usize::from(action.kind == ActionKind::Jump);
            let corridor = Corridor {
                from: limits.from.must(Content::Piece(piece)),
                over: if passed == 1 { prey } else { PointSet::EMPTY },
                to: limits.to.must(Content::Empty),
            };
            if !analysis.spend(2 * board.graph.edge_count() as u64) {
                return true;
            }
            for route in core.routes_within(action, corridor) {
                match (route.from, route.first, route.to) {
                    _ if route.over.len() != passed => {}
                    (Some(from), _, Some(to)) if passed == 0 => {
                        search.steps[from.index()].insert(to)
                    }
                    (Some(from), Some(over), Some(to)) => {
                        search.jumps[from.index()].push((over, to))
                    }
                    _ => {}
                }
            }
        }
        let possible = search.extend([PointSet::EMPTY; 2], 0);
        analysis.spend(u64::from(search.tries) * 4);
        possible
    }
}

impl Blockade {
    /// Whether the points `taken` by the blocked pieces and by the others can grow into a block.
    /// A new group of blocked pieces begins at `next` or later.
    fn extend(&mut self, taken: [PointSet; 2], next: usize) -> bool {
        self.tries += 1;
        if self.tries > MOST_TRIES {
            return true;
        }
        let mut needed = PointSet::EMPTY;
        for point in taken[0].iter() {
            let open =
                self.jumps[point.index()].iter().filter(|(over, _)| taken[1].contains(*over));
            needed = needed | self.steps[point.index()] | open.map(|&(_, to)| to).collect();
        }
        needed = needed - taken[0] - taken[1];
        let spare = [0, 1].map(|side| self.most[side] - taken[side].len());
        let with = |side: usize, point| {
            let mut taken = taken;
            taken[side].insert(point);
            taken
        };
        match needed.iter().next() {
            Some(_) if needed.len() > spare[0] + spare[1] => false,
            Some(point) => [1, 0].into_iter().any(|side| {
                spare[side] > 0
                    && self.room[side].contains(point)
                    && self.extend(with(side, point), next)
            }),
            None if taken[0].len() >= self.least_blocked => true,
            None => {
                let free = self.room[0] - taken[0] - taken[1];
                let mut free = free.iter().filter(|point| spare[0] > 0 && point.index() >= next);
                free.any(|point| self.extend(with(0, point), point.index() + 1))
            }
        }
    }
}
