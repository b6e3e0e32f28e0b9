//! The computer opponent, for programs.

use std::time::Duration;

use super::{Match, Move};
use crate::analysis::opponent::{Limits, Opponent};

/// Chooses moves in any game. At a level, the same seed and the same match give the same move.
///
/// ```
/// let mut play = hunt::Game::open("bagh-chal")?.start();
/// play.play("b1")?;
///
/// let reply = hunt::Computer::level(3).seed(7).choose(&play).unwrap();
/// assert_eq!(reply.as_str(), "a1xc1");
/// # Ok::<(), hunt::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Computer {
    limits: Limits,
    seed: u64,
}

impl Computer {
    /// Plays at a level from 1, which a child can beat, to 5. Any other number means the nearest.
    pub fn level(level: u8) -> Self {
        Self { limits: Limits::level(level), seed: 0 }
    }

    /// Plays at full strength, and thinks for this long about each move.
    pub fn thinking_for(time: Duration) -> Self {
        Self { limits: Limits::time(time), seed: 0 }
    }

    /// Varies its choice among moves that look alike. The default is 0.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// A move for the player whose turn it is, or `None` when the game is over.
    pub fn choose(&self, play: &Match) -> Option<Move> {
        let machine = play.game().machine();
        let earlier = play.turns().into_iter().map(|turn| turn.before);
        let moves = play.played().len();
        let mut opponent = Opponent::new(machine, self.seed.rotate_left(32) ^ moves as u64);
        opponent.recall(machine, earlier.filter(|stood| stood.stage.starts_turn()));
        let thought = opponent.choose(machine, play.now(), &self.limits)?;
        Some(Move::new(play.game(), play.now(), &machine.describe(play.now(), thought.mv)))
    }
}
