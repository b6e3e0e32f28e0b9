//! Picks the version nearest to even.
//!
//! The best of many small samples is mostly the luckiest. So the leaders play again, the better half
//! going on each time, and the last one left is measured on games that had no part in choosing it.

use std::cmp::Reverse;

use super::statistics::{Tally, Verdict};
use super::{Report, VersionReport};
use crate::host::{Cancelled, Job};
use crate::sort::Order;

/// One version in so many is played again.
const SHARE_REPLAYED: usize = 3;

impl Report {
    /// The index of the fairest. `replay` gives a version the figures of a numbered, fresh sample.
    pub(super) async fn run_off(
        &mut self,
        job: &Job,
        replay: impl AsyncFn(usize, &mut VersionReport, u32),
    ) -> Result<Option<usize>, Cancelled> {
        let is_open = |row: &VersionReport| row.is_contested() || row.is_proven_draw();
        let rows = self.versions.iter().cloned().enumerate();
        // Each with all its games so far.
        let mut leaders: Vec<_> = rows.filter(|(_, row)| is_open(row)).collect();
        let (mut places, mut sample) = (self.versions.len().div_ceil(SHARE_REPLAYED), 0);
        loop {
            job.check()?;
            leaders.order_by_key(|(_, row)| rank(row));
            leaders.truncate(places);
            sample += 1;
            for (index, pooled) in &mut leaders {
                let mut row = self.versions[*index].clone();
                replay(*index, &mut row, sample).await;
                job.check()?;
                pooled.tally.pool(&row.tally);
                self.versions[*index] = VersionReport { is_replayed: true, ..row };
            }
            if leaders.len() <= 1 {
                return Ok(leaders.first().map(|&(index, _)| index));
            }
            places = leaders.len().div_ceil(2);
        }
    }
}

/// The least is the fairest.
fn rank(row: &VersionReport) -> impl Ord + use<> {
    let tally: &Tally = &row.tally;
    let tilt = tally.share_of_wins(tally.leader()).fraction().max(0.5);
    let is_drawish = matches!(tally.verdict(), Verdict::Drawish(_) | Verdict::SeldomWon);
    let flaws =
        [!row.is_contested(), row.forced_winner().is_some(), row.is_one_sided(), is_drawish];
    (flaws, Reverse(row.proof().and_then(|proof| proof.plies)), (1e6 * tilt) as u32)
}
