//! Learning a game, and keeping what was learned.

use std::fmt;

use serde::Serialize;

use super::learn::standard_work;
use super::{Knowledge, Model, Work};
use crate::game::Game;
use crate::host::Job;

/// What came of learning a game. It displays as a short report.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Learned {
    /// The plies of self-play.
    pub plies: u64,
    /// The games that it won in a short match against its own play by the rules alone.
    pub won: u32,
    /// The games that it drew.
    pub drawn: u32,
    /// The games that it lost.
    pub lost: u32,
    /// Whether what was learned helps. If not, the computer goes by the rules alone.
    pub in_use: bool,
    /// Whether learning was given up, because the game's moves take too long to work out.
    pub too_costly: bool,
}

impl Learned {
    fn of(model: &Model) -> Self {
        let [won, drawn, lost] = model.trial;
        Self {
            plies: model.plies,
            won,
            drawn,
            lost,
            too_costly: model.is_too_costly,
            in_use: model.in_use().is_some(),
        }
    }
}

impl fmt::Display for Learned {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { plies, won, drawn, lost, in_use, too_costly } = *self;
        if won + drawn + lost == 0 {
            let why = if too_costly {
                "This game's moves cost too much to learn from"
            } else {
                "Nothing was learned"
            };
            return write!(f, "{why}, so the computer goes by the rules alone.");
        }
        writeln!(f, "Learned from {} plies of self-play.", crate::text::grouped(plies))?;
        writeln!(
            f,
            "Against play by the rules alone, it won {won} games, drew {drawn} and lost {lost}."
        )?;
        f.write_str(match in_use {
            true => "The computer plays by what it learned.",
            false => "The computer goes by the rules alone.",
        })
    }
}

impl Game {
    pub(crate) fn knowledge(&self) -> &Knowledge {
        self.attachment().get_or_default()
    }

    /// Learns the game by self-play, unless that is done. Clones of a game share the result, which
    /// is the same on any machine and any number of threads.
    ///
    /// It gives `None` if the job is cancelled, and a later call goes on from there. A call made
    /// while another thread is learning waits for it. Called from a thread of a rayon pool, it
    /// works on that thread alone.
    pub fn learn(&self, job: &Job) -> Option<Learned> {
        self.knowledge().learn(self.machine(), job).as_deref().map(Learned::of)
    }

    /// Learns on for `times` as long as [`learn`](Self::learn) takes, or until cancelled. Only
    /// [`Computer::thinking_for`](super::Computer::thinking_for) uses the result.
    pub fn learn_more(&self, times: u32, job: &Job) -> Option<Learned> {
        self.knowledge().learn_more(self.machine(), times, job).as_deref().map(Learned::of)
    }

    /// The longest study so far, if one is finished.
    pub fn learned(&self) -> Option<Learned> {
        self.knowledge().best().as_deref().map(Learned::of)
    }

    /// The work that [`learn`](Self::learn) would take now.
    pub(crate) fn learning_left(&self) -> Work {
        Work(if self.learned().is_some() { 0 } else { standard_work(self.machine()) })
    }

    /// Has every level start at once and go by the rules alone, unless the game is learned already.
    pub fn skip_learning(&self) {
        self.knowledge().skip();
    }
}
