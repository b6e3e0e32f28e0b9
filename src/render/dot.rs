//! The board graph in Graphviz's language.

use petgraph::dot::{Config, Dot};

use super::paper;
use crate::board::Board;

/// The points are pinned to their places, with the closest two an inch apart.
pub(crate) fn board_dot(board: &Board) -> String {
    let unit = paper::spacings(board)[0];
    let names = board.graph.map(|_, site| site.name.as_str(), |_, line| *line);
    let dot = Dot::with_attr_getters(
        &names,
        &[Config::EdgeNoLabel, Config::GraphContentOnly],
        &|_, _| String::new(),
        &|_, (node, _)| {
            let site = &board.graph[node];
            format!("pos = \"{:.3},{:.3}!\" ", site.x / unit, site.y / unit)
        },
    )
    .to_string();
    let shape = if board.cells { "square" } else { "circle" };
    format!("graph board {{\n    layout = neato\n    node [ shape = {shape} ]\n{dot}}}\n")
}
