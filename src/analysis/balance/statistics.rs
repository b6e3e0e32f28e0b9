//! What a sample of games says, and how surely.

use std::collections::BTreeMap;

use super::referee::Played;
use crate::machine::Outcome;
use crate::rules::Side;

/// The normal quantile for a two-sided 95% interval.
const Z: f64 = 1.96;
/// A game counts as fair when each side takes this share of the decided games, or more.
const FAIR: f64 = 0.35;
/// One side is strongly favoured when it takes this share of the decided games, or more.
const LOPSIDED: f64 = 0.75;

/// So many out of so many.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Share {
    pub(crate) count: u32,
    pub(crate) of: u32,
}

impl Share {
    pub(crate) fn fraction(self) -> f64 {
        f64::from(self.count) / f64::from(self.of.max(1))
    }

    /// Wilson's 95% score interval, which stays honest at none and at all.
    pub(crate) fn interval(self) -> (f64, f64) {
        if self.of == 0 {
            return (0.0, 1.0);
        }
        let (n, p) = (f64::from(self.of), self.fraction());
        let centre = p + Z * Z / (2.0 * n);
        let spread = Z * (p * (1.0 - p) / n + Z * Z / (4.0 * n * n)).sqrt();
        let bound = |bound: f64| (bound / (1.0 + Z * Z / n)).clamp(0.0, 1.0);
        (bound(centre - spread).min(p), bound(centre + spread).max(p))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    StronglyFavours(Side),
    Favours(Side),
    /// The edge is real, but both sides win often.
    SlightlyFavours(Side),
    Fair,
    /// Nobody wins three games in four.
    Drawish,
    /// The sample fits both a fair game and an unfair one.
    Unclear,
}

/// The finished games that lasted from `from` to `to` turns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Bin {
    pub(crate) from: u32,
    pub(crate) to: u32,
    pub(crate) games: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Tally {
    pub(crate) games: u32,
    pub(crate) wins: [u32; 2],
    pub(crate) draws: u32,
    pub(crate) unfinished: u32,
    /// How often each ending decided, the commonest first.
    pub(crate) endings: Vec<(Outcome, u32)>,
    /// The turns that each finished game took, in rising order.
    pub(crate) lengths: Vec<u32>,
}

impl Tally {
    pub(crate) fn of(games: &[Played]) -> Self {
        let mut tally = Self { games: games.len() as u32, ..Self::default() };
        let mut endings = BTreeMap::new();
        for &Played { outcome, turns } in games {
            let Some(outcome) = outcome else {
                tally.unfinished += 1;
                continue;
            };
            *outcome.winner.map_or(&mut tally.draws, |side| &mut tally.wins[side.index()]) += 1;
            endings.entry(outcome.cause).or_insert((outcome, 0)).1 += 1;
            tally.lengths.push(turns);
        }
        tally.lengths.sort_unstable();
        tally.endings = endings.into_values().collect();
        tally.endings.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        tally
    }

    pub(crate) fn share(&self, count: u32) -> Share {
        Share { count, of: self.games }
    }

    /// `side`'s share of the games that somebody won.
    pub(crate) fn share_of_wins(&self, side: Side) -> Share {
        Share { count: self.wins[side.index()], of: self.wins[0] + self.wins[1] }
    }

    /// The side that won more often, or else the first.
    pub(crate) fn leader(&self) -> Side {
        if self.wins[1] > self.wins[0] { Side::Second } else { Side::First }
    }

    /// Claims no more than the 95% intervals bear out.
    pub(crate) fn verdict(&self) -> Verdict {
        let leader = self.leader();
        let lead = self.share_of_wins(leader);
        let (low, high) = lead.interval();
        if self.share(self.draws + self.unfinished).interval().0 >= LOPSIDED {
            Verdict::Drawish
        } else if low >= LOPSIDED {
            Verdict::StronglyFavours(leader)
        } else if low > 0.5 && lead.fraction() > 1.0 - FAIR {
            Verdict::Favours(leader)
        } else if low > 0.5 {
            Verdict::SlightlyFavours(leader)
        } else if high <= 1.0 - FAIR {
            Verdict::Fair
        } else {
            Verdict::Unclear
        }
    }

    pub(crate) fn median_length(&self) -> Option<u32> {
        self.lengths.get(self.lengths.len() / 2).copied()
    }

    /// The lengths in about ten bins of one round width.
    pub(crate) fn histogram(&self) -> Vec<Bin> {
        let (Some(&shortest), Some(&longest)) = (self.lengths.first(), self.lengths.last()) else {
            return Vec::new();
        };
        // Most games can be won only on one's own turn, so odd widths would make a comb.
        let widths = [2, 4]
            .into_iter()
            .chain((1..9).flat_map(|zeros| [1, 2, 4].map(|digit| digit * 10_u32.pow(zeros))));
        let fits = |width: &u32| longest / width - shortest / width < 12;
        let width = widths.into_iter().find(fits).unwrap_or(u32::MAX);
        let bin = |index| {
            let games = self.lengths.iter().filter(|&&length| length / width == index).count();
            Bin { from: index * width, to: index * width + (width - 1), games: games as u32 }
        };
        (shortest / width..=longest / width).map(bin).collect()
    }
}
