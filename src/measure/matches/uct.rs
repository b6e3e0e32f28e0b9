//! Plain UCT with uniformly random playouts (Kocsis and Szepesvári, 2006), as a yardstick.

use std::time::Duration;

use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::player::thread_time;
use crate::machine::{Engine, Move, Position, Shape};
use crate::rules::Side;

const EXPLORATION: f32 = std::f32::consts::SQRT_2;
/// A playout this long counts as a draw.
const PLAYOUT_MOVES: u32 = 200;
const PLAYOUTS_BETWEEN_CHECKS: u32 = 32;

struct Node {
    mv: Move,
    /// Who played `mv`, and whose `reward` it is.
    mover: Side,
    visits: u32,
    reward: f32,
    children: std::ops::Range<usize>,
}

/// The move most visited in `time`, and how many moves were played in the tree and in playouts.
pub(super) fn choose<S: Shape>(
    engine: &Engine<S>,
    position: &Position,
    random: &mut Pcg64Mcg,
    time: Duration,
) -> (Move, u64) {
    let deadline = thread_time() + time;
    let (root, mut trail) = engine.pack(position);
    let leaf = |mv, mover| Node { mv, mover, visits: 0, reward: 0.0, children: 0..0 };
    let mut tree = vec![Node { visits: 1, ..leaf(Move::default(), position.side()) }];
    let (mut path, mut moves, mut work, mark) = (Vec::new(), Vec::new(), 0, trail.depth());
    while !tree[0].visits.is_multiple_of(PLAYOUTS_BETWEEN_CHECKS) || thread_time() < deadline {
        let (mut state, mut at) = (root, 0);
        while tree[at].visits > 0 {
            if tree[at].children.is_empty() {
                if engine.moves(&state, &mut trail, &mut moves).is_err() {
                    break;
                }
                moves.shuffle(random);
                tree[at].children = tree.len()..tree.len() + moves.len();
                tree.extend(moves.drain(..).map(|mv| leaf(mv, engine.stage(&state).side)));
            }
            at = most_urgent(&tree, at);
            engine.play(&mut state, tree[at].mv, &mut trail);
            path.push(at);
        }
        let playout = engine.playout(&mut state, &mut trail, random, PLAYOUT_MOVES);
        let winner = playout.outcome.and_then(|outcome| outcome.winner);
        work += path.len() as u64 + u64::from(playout.moves);
        for at in path.drain(..).chain([0]) {
            let node = &mut tree[at];
            node.visits += 1;
            node.reward += winner.map_or(0.5, |winner| f32::from(winner == node.mover));
        }
        trail.rewind(mark);
    }
    let best = tree[tree[0].children.clone()].iter().max_by_key(|child| child.visits);
    (best.expect("the root was expanded").mv, work)
}

/// The first child that is yet to be tried, or else the one with the highest upper bound.
fn most_urgent(tree: &[Node], parent: usize) -> usize {
    let pull = EXPLORATION * (tree[parent].visits as f32).ln().sqrt();
    let mut best = (0, f32::MIN);
    for index in tree[parent].children.clone() {
        let Node { visits, reward, .. } = tree[index];
        if visits == 0 {
            return index;
        }
        let bound = reward / visits as f32 + pull / (visits as f32).sqrt();
        if bound > best.1 {
            best = (index, bound);
        }
    }
    best.0
}
