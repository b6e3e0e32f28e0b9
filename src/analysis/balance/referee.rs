//! Plays one game between any two choosers of moves.

use crate::machine::{Machine, Move, Outcome, Position};

/// A game is also cut when its turns average more moves than this, for a turn may never end.
const MOVES_PER_TURN: u32 = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Played {
    /// `None` if the game was cut short.
    pub(crate) outcome: Option<Outcome>,
    /// The turns finished, counting both players'.
    pub(crate) turns: u32,
}

/// Plays from `start` until the game ends or `max_turns` have been played. `choose` is given each
/// position, its legal moves and the number of turns played so far.
pub(crate) fn play(
    machine: &Machine,
    start: &Position,
    max_turns: u32,
    choose: &mut dyn FnMut(&Position, &[Move], u32) -> Move,
) -> Played {
    let (mut position, mut turns) = (start.clone(), 0);
    let mut moves_left = max_turns.saturating_mul(MOVES_PER_TURN).saturating_add(1_000);
    loop {
        let moves = match machine.moves(&position) {
            Ok(moves) if turns < max_turns && moves_left > 0 => moves,
            ended => return Played { outcome: ended.err(), turns },
        };
        position = machine.after(&position, choose(&position, &moves, turns));
        turns += u32::from(position.stage.starts_turn());
        moves_left -= 1;
    }
}
