//! The statistics, on samples whose answers are known.

use super::referee::Played;
use super::statistics::Bin;
use super::{Share, Tally, Verdict};
use crate::machine::{Cause, Outcome};
use crate::rules::Side::{First, Second};

fn verdict(wins: [u32; 2], unfinished: u32) -> Verdict {
    Tally { games: wins[0] + wins[1] + unfinished, wins, unfinished, ..Tally::default() }.verdict()
}

#[test]
fn intervals_are_wilsons() {
    let interval = |count, of| format!("{:.4?}", Share { count, of }.interval());
    assert_eq!(interval(81, 263), "(0.2553, 0.3662)");
    assert_eq!(interval(0, 20), "(0.0000, 0.1611)");
    assert_eq!(interval(20, 20), "(0.8389, 1.0000)");
}

#[test]
fn a_verdict_claims_no_more_than_the_sample_shows() {
    assert_eq!(verdict([3, 0], 0), Verdict::Unclear);
    assert_eq!(verdict([5, 5], 0), Verdict::Unclear);
    assert_eq!(verdict([0, 0], 2), Verdict::Unclear);
    assert_eq!(verdict([96, 104], 0), Verdict::Fair);
    assert_eq!(verdict([580, 420], 0), Verdict::SlightlyFavours(First));
    assert_eq!(verdict([60, 140], 0), Verdict::Favours(Second));
    assert_eq!(verdict([190, 10], 0), Verdict::StronglyFavours(First));
    assert_eq!(verdict([20, 0], 180), Verdict::Drawish);
}

#[test]
fn unfinished_games_have_no_length() {
    let draw = Outcome { winner: None, cause: Cause::Deadlock };
    let games = [(Some(draw), 3), (None, 200), (Some(draw), 2), (Some(draw), 7)];
    let tally = Tally::of(&games.map(|(outcome, turns)| Played { outcome, turns }));
    assert_eq!((tally.draws, tally.unfinished, tally.median_length()), (3, 1, Some(3)));
    assert_eq!(tally.endings, [(draw, 3)]);
    let bins = [(2, 2), (4, 0), (6, 1)].map(|(from, games)| Bin { from, to: from + 1, games });
    assert_eq!(tally.histogram(), bins);
}
