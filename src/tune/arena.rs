//! Plays the games of a version, and counts them by the players of the unchanged game.

use std::ops::Range;

use super::space::Version;
use crate::balance::Balance;
use crate::balance::design::Rung;
use crate::balance::self_play::{Played, Series};
use crate::game::Game;
use crate::host::{Cancelled, Job};

/// Each purpose has games of its own, so that no figure is reported from games that chose it.
#[derive(Clone, Copy)]
pub(super) enum Sample {
    Search = 1,
    Confirmation,
    LastResort,
}

pub(super) struct Arena<'a> {
    pub(super) game: &'a Game,
    /// Gives the seed, the openings and the length at which a game is left unfinished.
    pub(super) settings: Balance,
}

impl Arena<'_> {
    /// `levels`, and the winners given, are by the sides of the unchanged game.
    pub(super) async fn play(
        &self,
        version: &Version,
        [first, second]: [u8; 2],
        sample: Sample,
        numbers: Range<u32>,
        job: &Job,
    ) -> Result<Vec<Played>, Cancelled> {
        let is_swapped = version.game.players() != self.game.players();
        let levels = if is_swapped { [second, first] } else { [first, second] };
        let play = async |series: &Series| {
            series.play(numbers.clone(), numbers.end, &|_| levels, None).await
        };
        let mut games = self.with_series(version, sample, job, play).await?;
        for result in games.iter_mut().filter_map(|it| it.result.as_mut()).filter(|_| is_swapped) {
            result.winner = result.winner.map(|side| side.other());
        }
        Ok(games)
    }

    /// How the first of `levels` does against the second, on each side in turn.
    pub(super) async fn skill(
        &self,
        version: &Version,
        levels: [u8; 2],
        games: u32,
        job: &Job,
    ) -> Result<Rung, Cancelled> {
        self.with_series(version, Sample::Confirmation, job, async |series| {
            Rung::play(series, levels, games, None).await
        })
        .await
    }

    async fn with_series<T>(
        &self,
        version: &Version,
        sample: Sample,
        job: &Job,
        play: impl AsyncFnOnce(&Series) -> T,
    ) -> Result<T, Cancelled> {
        let (settings, start) = (&self.settings, &version.game.start());
        let played =
            play(&Series { settings, start, label: &version.name, sample: sample as u32, job })
                .await;
        job.check().map(|()| played)
    }
}
