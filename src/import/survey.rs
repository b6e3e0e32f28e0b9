//! Runs a ZRF to see what it does: where its pieces go, and what each move changes.
//!
//! This is also what tells the game from its scaffolding. A position that no move starts or ends
//! on is no part of the board, and a piece that never stands there between turns is no piece.

use std::collections::{BTreeMap, BTreeSet};

use rand::seq::SliceRandom;
use rand_pcg::Pcg64Mcg;

use super::problem::{Result, unsupported};
use super::walk::Walk;
use super::zrf::{Man, Maximal, Move, Script, State};

/// The most scenes to keep from the middle of one turn.
const SEQUELS_KEPT: usize = 8;

#[derive(Default)]
pub(super) struct Survey<'a> {
    /// The positions on which moves start or end.
    pub(super) playing: BTreeSet<usize>,
    /// Where each piece can stand between turns.
    pub(super) reach: BTreeMap<Man, BTreeSet<usize>>,
    pub(super) promotions: BTreeSet<(Man, Man)>,
    /// The pieces that can be captured.
    pub(super) mortal: BTreeSet<Man>,
    pub(super) scenes: Vec<Scene<'a>>,
}

/// A position at the start of a turn, or in its middle, with the moves on offer.
pub(super) struct Scene<'a> {
    pub(super) state: State,
    pub(super) is_sequel: bool,
    /// Where the other player's turn ended.
    pub(super) answered: Option<usize>,
    /// The pieces that this turn has marked, to be captured at its end.
    pub(super) taken: Vec<usize>,
    /// At the start of a turn, also those that others outrank.
    pub(super) offers: Vec<Offer<'a>>,
}

pub(super) struct Offer<'a> {
    pub(super) mv: Move<'a>,
    /// Each position that it changes, with what then stands there.
    pub(super) changes: Vec<(usize, Option<Man>)>,
    pub(super) goes_on: bool,
}

impl<'a> Survey<'a> {
    /// Plays until `work` steps have passed since a piece last reached somewhere new.
    pub(super) fn watch(&mut self, script: &'a Script, seed: u64, work: u64) -> Result<()> {
        let mut walk = Walk::new(script, seed);
        for (at, piece) in script.start.cells.iter().enumerate() {
            piece.iter().for_each(|piece| self.see(piece.man, at));
        }
        let (start, mut known) = (script.work(), 0);
        let mut end = start + work;
        while script.work() < end.min(start + 3 * work) {
            let visit = walk.next(self)?;
            if visit.result.is_none() || visit.openings.is_empty() {
                self.add_turn(script, visit.state, visit.openings, SEQUELS_KEPT, &mut walk.random)?;
            }
            let reached = self.reached();
            if std::mem::replace(&mut known, reached) < reached {
                end = end.max(script.work() + work / 2);
            }
        }
        Ok(())
    }

    /// Takes in a position that the rules found so far got wrong.
    pub(super) fn study(&mut self, script: &'a Script, state: State) -> Result<()> {
        let openings = script.openings(&state)?;
        self.add_turn(script, state, openings, 100 * SEQUELS_KEPT, &mut Pcg64Mcg::new(0))
    }

    /// The size of `reach`, which only grows.
    pub(super) fn reached(&self) -> usize {
        self.reach.values().map(BTreeSet::len).sum()
    }

    fn see(&mut self, man: Man, at: usize) {
        self.reach.entry(man).or_default().insert(at);
    }

    fn add_turn(
        &mut self,
        script: &'a Script,
        start: State,
        openings: Vec<Move<'a>>,
        sequels_kept: usize,
        random: &mut Pcg64Mcg,
    ) -> Result<()> {
        let mut pending = vec![(State { lost: Vec::new(), ..start.clone() }, Vec::new(), openings)];
        for index in 0..=sequels_kept {
            pending.shuffle(random);
            let Some((state, taken, moves)) = pending.pop() else { break };
            let mut offers = Vec::new();
            for mv in moves {
                let after = script.after(&state, &mv);
                let sequels = script.sequels(&after, &mv)?;
                let changed =
                    (0..state.cells.len()).filter(|&at| state.cells[at] != after.cells[at]);
                let changes: Vec<_> = changed.map(|at| (at, after.man(at))).collect();
                let goes_on = !sequels.is_empty();
                self.add_move(&mv, &state, &after);
                if !goes_on || script.may_stop {
                    self.add_end(script, &mv, &start, &after)?;
                }
                if goes_on {
                    let marked = changes.iter().filter(|it| it.0 != mv.to && it.1.is_some());
                    let taken = taken.iter().copied().chain(marked.map(|it| it.0)).collect();
                    pending.push((after, taken, sequels));
                }
                offers.push(Offer { mv, changes, goes_on });
            }
            let (is_sequel, answered) = (index > 0, start.last_to);
            self.scenes.push(Scene { state, is_sequel, answered, taken, offers });
        }
        Ok(())
    }

    fn add_move(&mut self, mv: &Move, before: &State, after: &State) {
        if mv.from != Some(mv.to) || after.cells[mv.to].is_none() {
            self.playing.extend(mv.from.into_iter().chain([mv.to]));
        }
        let ranks = mv.from.and_then(|from| before.man(from)).zip(after.man(mv.to));
        self.promotions.extend(ranks.filter(|(old, new)| old != new));
    }

    fn add_end(&mut self, script: &Script, mv: &Move, start: &State, end: &State) -> Result<()> {
        for at in (0..end.cells.len()).filter(|&at| start.cells[at] != end.cells[at]) {
            let Some(piece) = end.cells[at] else { continue };
            self.see(piece.man, at);
            if self.playing.contains(&at) && piece != script.fresh(piece.man) {
                let message = "a piece keeps an attribute from one turn to the next";
                return Err(unsupported(mv.block.span, message));
            }
        }
        self.mortal.extend(&end.lost);
        let is_dummy = |man: &Man| script.kinds[usize::from(man.kind)].dummy;
        if script.maximal != Maximal::Off && end.lost.iter().any(is_dummy) {
            let message = "the greatest capture depends on what Zillions thinks a dummy is worth";
            return Err(unsupported(mv.block.span, message));
        }
        Ok(())
    }
}
