//! What makes a game worth playing, apart from fairness.

use serde::Serialize;

use super::PREVIEW_LEVEL;
use super::self_play::Series;
use super::statistics::Tally;
use super::usage::{Unused, Usage};
use crate::computer::Computer;
use crate::game::Match;
use crate::host::{Cancelled, Job};
use crate::rules::Side;
use crate::solve::Solution;

/// At most so many games are played at each lower level, and half as many between two levels.
pub(super) const LOWER_LEVEL_GAMES: u32 = 40;
/// A first move looks sound when it costs less than this share of a win.
const SOUND: f32 = 0.1;
const SKILL_PAYS: f64 = 0.6;

#[derive(Clone, Debug)]
pub(super) struct Design {
    /// Self-play at each level below the one that was asked for, from 1.
    pub(super) lower_levels: Vec<Tally>,
    pub(super) skill: Vec<Rung>,
    pub(super) first_moves: Option<FirstMoves>,
    pub(super) unused: Unused,
}

/// A level's games against a lower one, on each side in turn.
#[derive(Clone, Copy, Debug, Serialize)]
pub(crate) struct Rung {
    pub(crate) level: u8,
    pub(crate) games: u32,
    pub(crate) won: u32,
    pub(crate) lost: u32,
}

impl Rung {
    pub(crate) async fn play(
        series: &Series<'_>,
        [level, lower]: [u8; 2],
        games: u32,
        usage: Option<&mut Usage>,
    ) -> Self {
        let stronger = |number: u32| Side::BOTH[number as usize % 2];
        let levels =
            |number| Side::BOTH.map(|side| if side == stronger(number) { level } else { lower });
        let mut rung = Self { level, games, won: 0, lost: 0 };
        for (played, number) in series.play(0..games, games, &levels, usage).await.iter().zip(0..) {
            let winner = played.result.and_then(|result| result.winner);
            rung.won += u32::from(winner == Some(stronger(number)));
            rung.lost += u32::from(winner == Some(stronger(number).other()));
        }
        rung
    }

    /// A game that nobody won counts half.
    pub(crate) fn score(self) -> f64 {
        f64::from(self.games + self.won - self.lost) / f64::from(2 * self.games)
    }

    /// Whether the higher level is clearly the stronger.
    pub(crate) fn pays(self) -> bool {
        self.score() >= SKILL_PAYS
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub(super) struct FirstMoves {
    /// Those that are as good as the best in their result.
    pub(super) keeping: usize,
    pub(super) of: usize,
    pub(super) exact: bool,
}

impl Design {
    /// `tally` holds the games at `level`. Those of a `preview` are not played again.
    pub(super) async fn of(
        series: &Series<'_>,
        level: u8,
        tally: &Tally,
        solution: Option<&Solution>,
        mut usage: Usage,
        mut preview: Option<(Tally, Usage)>,
    ) -> Result<Self, Cancelled> {
        series.job.check()?;
        let games = tally.games.min(LOWER_LEVEL_GAMES);
        let (mut lower_levels, mut skill) = (Vec::new(), Vec::new());
        // Games that could not be played out once are not tried again.
        let top = if 2 * tally.too_costly > tally.games { 0 } else { level };
        for lower in 1..top {
            let mut tally = Tally::default();
            if let Some((first, seen)) =
                preview.take_if(|(first, _)| lower == PREVIEW_LEVEL && first.games <= games)
            {
                tally = first;
                usage.add(&seen);
            }
            let rest = tally.games..games;
            tally.add(&series.play(rest, games, &|_| [lower; 2], Some(&mut usage)).await);
            lower_levels.push(tally);
        }
        let games = 2 * games.div_ceil(4);
        for level in 1..=top {
            skill.push(Rung::play(series, [level, level - 1], games, Some(&mut usage)).await);
        }
        series.job.check()?;
        let first_moves =
            match solution.filter(|it| it.proven && it.moves.iter().all(|mv| !mv.unproved)) {
                Some(Solution { moves, verdict, .. }) => {
                    let keeping = moves.iter().filter(|it| it.verdict.side == verdict.side).count();
                    Some(FirstMoves { keeping, of: moves.len(), exact: true })
                }
                None => (top > 0).then(|| searched_first_moves(series.start, level, series.job)),
            };
        series.job.check()?;
        let first_moves = first_moves.filter(|it| it.of > 0);
        Ok(Self { lower_levels, skill, first_moves, unused: usage.unused(series.start.game()) })
    }
}

fn searched_first_moves(start: &Match, level: u8, job: &Job) -> FirstMoves {
    let has_learned = Computer::level(level).learns();
    let computer = if has_learned { Computer::level(5) } else { Computer::level(3) };
    let values: Vec<_> =
        computer.rank(start, job).iter().map(|it| it.score().expectation()).collect();
    let keeping = values.iter().filter(|&value| values[0] - value < SOUND).count();
    FirstMoves { keeping, of: values.len(), exact: false }
}
