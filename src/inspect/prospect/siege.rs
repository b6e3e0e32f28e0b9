//! Whether there are enough pieces to block a player.
//!
//! A blocked piece has every neighbour taken, and behind each neighbour that it could jump, the
//! landing too. The search gives each such point to the blocked pieces or to the others, until
//! nothing more is needed or one of them runs out.

use petgraph::stable_graph::NodeIndex;

use super::{EMPTY, Prospect, content};
use crate::board::{Point, PointSet};
use crate::rules::{MoveKind, MoveRule, PieceId};

/// The arrangements that are tried before a block is taken to be possible.
const MOST_TRIES: u32 = 8_000;

struct Siege {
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

impl Prospect<'_> {
    /// Whether the player who starts a turn at `node` may have no move.
    pub(in crate::inspect) fn may_be_blocked(&self, node: NodeIndex) -> bool {
        let automaton = &self.machine.automaton;
        let side = automaton.graph[node].stage.side;
        if self.rules.forbids.iter().any(|forbid| forbid.player == side) {
            return true;
        }
        let choices = automaton.choices(node).into_iter().map(|(choice, _)| choice);
        let sure =
            choices.filter(|choice| choice.guards.is_empty()).filter_map(|choice| choice.rule);
        let sure = sure.map(|rule| &automaton.moves[rule]).filter(|rule| rule.when.is_empty());
        let sure: Vec<_> = sure.collect();
        !sure.iter().any(|rule| rule.kind == MoveKind::Pass)
            && self.rules.piece_ids().all(|piece| self.may_hem_in(piece, &sure))
    }

    fn may_hem_in(&self, piece: PieceId, sure: &[&MoveRule]) -> bool {
        let own: Vec<_> = sure.iter().copied().filter(|rule| rule.piece == Some(piece)).collect();
        let stock = self.stock(piece);
        // While a piece waits in reserve and some point is empty, placing it is a move.
        let places = |rule: &&MoveRule| rule.kind == MoveKind::Place && rule.to.is_none();
        let all_placed = own.iter().any(places) && self.vacancies().low > 0;
        let least = if all_placed { stock.left.low } else { stock.on_board.low };
        if least == 0 || own.is_empty() || self.is_spent() {
            return true;
        }
        let others = || self.rules.piece_ids().filter(|&other| other != piece);
        let (board, holds) = (&self.rules.board, &self.facts.holds);
        let mut siege = Siege {
            steps: vec![PointSet::EMPTY; board.size()],
            jumps: vec![Vec::new(); board.size()],
            room: [
                holds[content(piece)],
                others().fold(PointSet::EMPTY, |room, other| room | holds[content(other)]),
            ],
            most: [
                stock.on_board.high,
                others().map(|other| self.stock(other).on_board.high).sum(),
            ]
            .map(|most| most.min(board.size() as i64) as usize),
            least_blocked: if self.piles { 1 } else { least as usize },
            tries: 0,
        };
        for rule in own {
            let starts = self.limit(rule.from.as_ref()).must[content(piece)];
            let landings = self.limit(rule.to.as_ref()).must[EMPTY];
            let (passed, prey) = match &rule.kind {
                MoveKind::Jump { over, .. } => {
                    let must = self.limit(Some(over)).must;
                    let spared = |other| holds[content(other)] - must[content(other)];
                    (1, others().fold(self.all, |prey, other| prey - spared(other)))
                }
                _ => (0, PointSet::EMPTY),
            };
            self.spend(self.courses.len() as u64);
            for course in self.courses.iter().filter(|_| rule.kind.may_pass(passed)) {
                let (from, Some(&to)) = (course.points[0], course.points.get(passed + 1)) else {
                    continue;
                };
                let labels = &board.lines[course.line].labels;
                if !(starts.contains(from)
                    && landings.contains(to)
                    && rule.may_follow(labels)
                    && rule.may_head(board, from, to))
                {
                    continue;
                }
                if passed == 0 {
                    siege.steps[from.index()].insert(to);
                } else if prey.contains(course.points[1]) {
                    siege.jumps[from.index()].push((course.points[1], to));
                }
            }
        }
        let possible = siege.extend([PointSet::EMPTY; 2], 0);
        self.spend(u64::from(siege.tries) * 4);
        possible
    }
}

impl Siege {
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
