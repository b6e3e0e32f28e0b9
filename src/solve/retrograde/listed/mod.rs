//! The method for any game: list the positions that the engine reaches, and then their moves.
//!
//! A position takes 14 to 20 bytes while the [`list`] grows. Once that is in order it takes 9, and each
//! of its moves one or two more in the [`graph`].

mod explore;
mod graph;
mod halves;
mod keys;
mod list;
mod sorted;

pub(super) use explore::explore;
pub(super) use graph::Graph;
pub(super) use list::List;
pub(super) use sorted::SortedList;

use std::collections::HashMap;

use super::classes::open_choices;
use super::counting::binomial;
use super::material::Material;
use super::table::Tally;
use super::{Cost, Method, Value};
use crate::ir::{ActionKind, Core};
use crate::machine::{Machine, Position};
use crate::rules::Side;

/// With about fifteen moves.
const BYTES_A_POSITION: f64 = 25.0;
const SECONDS_A_POSITION: f64 = 6e-6;
/// The share of the arrangements in which the piece that has just jumped can jump again.
const SHARE_IN_A_CHAIN: f64 = 0.1;

/// Counts every arrangement of the material, reachable or not, but neither marks nor piles.
pub(super) fn cost(
    machine: &Machine,
    symmetries: usize,
    materials: &[Material],
    shuttling: bool,
) -> Cost {
    let Machine { rules, core, automaton, .. } = machine;
    let size = rules.board.size() as f64;
    let arrangements = |material: &Material| {
        let mut free = rules.board.size();
        let ways = rules.piece_ids().map(|piece| {
            let room = if core.features.piles { free / 2 } else { free };
            let count = material.count(piece).min(room);
            free -= count;
            binomial(free + count, count)
        });
        ways.product::<f64>()
    };
    // By piece, the ends of its moves.
    let routes = |piece| {
        let actions = automaton.actions.iter().filter(|it| it.piece == Some(piece) && it.travels());
        let routes = actions.flat_map(|it| core.routes(it)).map(|it| (it.from, it.to));
        routes.collect::<hashbrown::HashSet<_>>().len() as f64
    };
    let routes: Vec<_> = rules.piece_ids().map(routes).collect();
    // The last move may be any from an empty point to one of the player's pieces.
    let runs = |material: &Material, side: Side| {
        let empty = (1.0 - material.total() as f64 / size).max(1.0 / size);
        let theirs = rules.piece_ids().filter(|&it| rules[it].owner != Some(side.other()));
        let moves =
            theirs.map(|it| routes[it.index()] * (material.count(it) as f64 / size).min(1.0));
        let longest = if shuttling { core.features.shuttle_caps[side.index()] } else { 0 };
        1.0 + moves.sum::<f64>() * empty * f64::from(longest)
    };
    let share = |material: &Material| {
        let mut actions = open_choices(machine, material).filter_map(|it| it.rule);
        let only_jumps = actions.all(|it| automaton.actions[it].kind == ActionKind::Jump);
        if only_jumps && !material.stage.starts_turn() { SHARE_IN_A_CHAIN } else { 1.0 }
    };
    let positions =
        |it| arrangements(it) * share(it) * runs(it, Side::First) * runs(it, Side::Second);
    let positions = materials.iter().map(positions).sum::<f64>() / symmetries as f64;
    let (bytes, seconds) = (positions * BYTES_A_POSITION, positions * SECONDS_A_POSITION);
    Cost { method: Method::Listed, positions, bytes, seconds }
}

/// Tallies the wanted classes of material, given each position with its value, unless one is unreadable.
fn census(
    positions: &mut dyn Iterator<Item = Option<(Position, Value)>>,
    core: &Core,
    wanted: &dyn Fn(&Material) -> bool,
) -> Option<Vec<(Material, Tally)>> {
    let mut tallies = HashMap::<_, Tally>::new();
    for entry in positions {
        let (position, value) = entry?;
        tallies.entry(Material::of(&position, core)).or_default().add(value);
    }
    Some(tallies.into_iter().filter(|(material, _)| wanted(material)).collect())
}
