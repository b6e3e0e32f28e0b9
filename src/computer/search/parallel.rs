//! One search on several threads.
//!
//! Every thread deepens the same position, and they share only the transposition table. A thread puts
//! off a move that another is searching, and then usually finds its value there (simplified ABDADA).

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, mpsc};

use super::alpha_beta::Search;
use super::budget::Budget;
use super::root::RootMove;
use super::{Query, SearchResult};
use crate::computer::Limits;
use crate::host::Job;
use crate::machine::{Engine, Shape};

/// What every thread starts from.
pub(super) struct Root<'a> {
    pub(super) moves: &'a [RootMove],
    pub(super) limits: &'a Limits,
    pub(super) estimate: i32,
}

impl<'a> Query<'a> {
    /// As `Search::deepen`. The answer is the best that any thread has, with the nodes of all.
    pub(super) fn deepen_together<S: Shape>(
        &self,
        engine: &'a Engine<S>,
        search: &mut Search<'_, S>,
        budget: Budget<'_>,
        Root { moves, limits, estimate }: Root<'_>,
        job: &Job,
        on_depth: &mut dyn FnMut(&SearchResult),
    ) -> SearchResult {
        if let Some(table) = Arc::get_mut(&mut search.tables.transpositions) {
            table.share(limits.expected_nodes());
        }
        let tables = search.tables.clone();
        let (recall, tablebase) = (AtomicBool::new(false), search.tablebase);
        let (sender, answers) = mpsc::channel();
        let help = |_| {
            let mut budget = budget.clone();
            budget.recall = Some(&recall);
            if let Some((own, ..)) = self.begin(engine, budget, tables.clone()) {
                let mut own = Search { is_shared: true, tablebase, ..own };
                let _ = sender.send(own.deepen(&mut moves.to_vec(), limits, estimate, &mut |_| {}));
            }
        };
        search.is_shared = true;
        let mut best = job.with_helpers(limits.helpers(), &help, || {
            let answer = search.deepen(&mut moves.to_vec(), limits, estimate, on_depth);
            recall.store(true, Relaxed);
            answer
        });
        // A helper may have found a better move that the first thread had put off.
        let mut nodes = best.0.nodes;
        for answer in answers.try_iter() {
            nodes += answer.0.nodes;
            best = std::cmp::max_by_key(answer, best, |it| it.1);
        }
        SearchResult { nodes, ..best.0 }
    }
}
