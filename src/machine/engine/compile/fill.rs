//! The pass that finds the slides of every length at once, by filling along the lines.
//!
//! A slide is known by its last ray, so all lengths fit in one set of rays. That needs routes which
//! limit the start and the landing apart, and lines that no seam cuts.

use super::Compiler;
use crate::machine::engine::passes::Pass;
use crate::machine::engine::program::{Generator, Operand, Travel};
use crate::machine::engine::set::RAY_WORDS;
use crate::machine::engine::state::VACANT;

impl Compiler<'_> {
    pub(super) fn plan_fill(&mut self, generator: &mut Generator) {
        let (table, rows) = (self.rays, &generator.rows);
        let Operand { layers, limit } = &generator.over;
        let slides = matches!(generator.travel, Travel::Line)
            && layers[..] == [VACANT as u8]
            && limit.is_none();
        let longest = rows.len() / table.words();
        if !slides || longest < 2 || !table.seams.is_empty() {
            return;
        }
        let has = |words: &[u64], bit: usize| {
            words.get(bit / 64).is_some_and(|it| it >> (bit % 64) & 1 == 1)
        };
        // Each route on the board: its first and last rays, and whether it is allowed.
        let routes = table.iter().flat_map(|(first, _)| {
            let upwards = first < table.rays.len() / 2;
            (0..table.path(first).len()).map(move |passed| {
                let last = if upwards { first + passed } else { first - passed };
                (first, last, has(rows, passed * table.rays.len() + first))
            })
        });
        let routes: Vec<_> = routes.collect();
        let (mut firsts, mut lasts) = ([0; RAY_WORDS], [0; RAY_WORDS]);
        for &(first, last, allowed) in &routes {
            firsts[first / 64] |= u64::from(allowed) << (first % 64);
            lasts[last / 64] |= u64::from(allowed) << (last % 64);
        }
        let apart = |&(first, last, allowed): &(_, _, bool)| {
            allowed == (has(&firsts, first) && has(&lasts, last))
        };
        if routes.iter().all(apart) && self.applies(Pass::FilledSlides) {
            (generator.firsts, generator.lasts) = (firsts, lasts);
            generator.fills = true;
        }
    }
}
