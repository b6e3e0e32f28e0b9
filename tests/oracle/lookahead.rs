//! `must-end` and `most`, by trying every way to finish a turn.

use std::collections::BTreeSet;

use super::World;
use super::turns::Offer;
use super::values::Context;

impl<'a> World<'a> {
    /// The offers that lead to the best of the turn's valid ends.
    pub(super) fn best_offers(&self) -> Vec<Offer<'a>> {
        let (offers, side) = (self.offers(), self.table.side);
        let required = self.rules.must_end.iter().any(|rule| rule.player == side);
        if !required && self.rules.most[side.index()].is_empty() {
            return offers;
        }
        let values: Vec<_> = offers.iter().map(|offer| self.value(offer)).collect();
        let best = values.iter().flatten().max();
        let offers = offers.into_iter().zip(&values);
        offers
            .filter(|(_, value)| best.is_some() && value.as_ref() == best)
            .map(|it| it.0)
            .collect()
    }

    /// The best score of a valid end that `first` can lead to.
    fn value(&self, first: &Offer<'a>) -> Option<Vec<i32>> {
        let mut best = None;
        let mut seen = BTreeSet::new();
        let mut pending = vec![(self.clone(), first.clone())];
        while let Some((world, offer)) = pending.pop() {
            let Some(next) = world.mid_turn(&offer) else {
                best = best.max(world.score());
                continue;
            };
            let offers = next.offers();
            if offers.is_empty() {
                best = best.max(next.score());
            } else if seen.insert(next.identity()) {
                pending.extend(offers.into_iter().map(|offer| (next.clone(), offer)));
            }
        }
        best
    }

    /// All that the rest of the turn can depend on.
    fn identity(&self) -> impl Ord + use<> {
        let tasks: Vec<_> = self.rest.iter().flatten().map(|task| task.identity()).collect();
        // No generated game asks about more than two trips back and forth.
        let routes = &self.routes[self.table.side.index()];
        let shuttle = (routes.last().cloned(), self.shuttle_run(self.table.side).min(5));
        (self.table.clone(), self.captured.clone(), self.moved, tasks, shuttle)
    }

    /// What ending the turn here scores, if it may end here.
    fn score(&self) -> Option<Vec<i32>> {
        let (end, side) = (self.clone().after_turn_effects(), self.table.side);
        let mut required = self.rules.must_end.iter().filter(|rule| rule.player == side);
        let valid = required.all(|rule| end.holds(&rule.condition, Context::default()));
        let numbers = self.rules.most[side.index()].iter();
        valid.then(|| numbers.map(|number| end.number(number, Context::default())).collect())
    }
}
