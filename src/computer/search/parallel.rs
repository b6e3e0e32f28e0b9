//! One search on several threads.
//!
//! Every thread deepens the same position, and they share only the transposition table. A thread puts
//! off a move that another is searching, and then usually finds its value there (simplified ABDADA).

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::alpha_beta::Search;
use super::budget::Budget;
use super::root::RootMove;
use super::{Query, SearchResult};
use crate::computer::Limits;
use crate::host::Job;

/// What every thread starts from.
pub(super) struct Root<'a> {
    pub(super) moves: &'a [RootMove],
    pub(super) limits: &'a Limits,
    pub(super) estimate: i32,
}

impl Query<'_> {
    /// As `Search::deepen`. The answer is that of `search`, with the nodes of all.
    pub(super) fn deepen_together(
        &self,
        search: &mut Search<'_>,
        budget: Budget<'_>,
        Root { moves, limits, estimate }: Root<'_>,
        job: &Job,
        on_depth: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        if let Some(table) = Arc::get_mut(&mut search.tables.transpositions) {
            table.share(limits.expected_nodes());
        }
        let tables = search.tables.clone();
        let (recall, nodes, tablebase) =
            (AtomicBool::new(false), AtomicU64::new(0), search.tablebase);
        let help = |_| {
            let mut budget = budget.clone();
            budget.recall = Some(&recall);
            if let Some((own, ..)) = self.begin(budget, tables.clone()) {
                let mut own = Search { is_shared: true, tablebase, ..own };
                let found = own.deepen(&mut moves.to_vec(), limits, estimate, &mut |_| {});
                nodes.fetch_add(found.nodes, Relaxed);
            }
        };
        search.is_shared = true;
        let result = job.with_helpers(limits.helpers(), &help, || {
            let result = search.deepen(&mut moves.to_vec(), limits, estimate, on_depth);
            recall.store(true, Relaxed);
            result
        });
        SearchResult { nodes: result.nodes + nodes.into_inner(), ..result }
    }
}
