//! A puzzle, and the judging of an attempt at it.

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::PuzzleSearch;
use super::prover::{Prover, Unsettled};
use crate::computer::Work;
use crate::draw::Worksheet;
use crate::english::{self, capitalise, count};
use crate::game::{Game, Match, Move};
use crate::machine::Unit;
use crate::text::one_line;

/// Many times the work in which a puzzle must be proved.
const WORK_TO_JUDGE: Work = Work(2_000_000_000);

/// A position in which the player to move wins in exactly so many turns of their own, and by one
/// first move only. It serialises as `{"position", "solution", "player", "turns"}`.
#[derive(Clone, Debug)]
pub struct Puzzle {
    pub(super) start: Match,
    pub(super) turns: u32,
    pub(super) solution: Vec<String>,
}

/// What a [`PuzzleSearch`] found. It serialises to the JSON of `hunt puzzles`.
#[derive(Clone, Debug, serde::Serialize)]
#[non_exhaustive]
pub struct Puzzles {
    /// No two are mirror images.
    pub puzzles: Vec<Puzzle>,
    #[serde(skip)]
    pub(super) game: Game,
    #[serde(skip)]
    pub(super) turns: u32,
}

/// How an attempt at a puzzle stands.
#[derive(Clone, Debug, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Attempt {
    /// Whether the win is made, still to be had, or gone.
    pub state: AttemptState,
    /// The turns that the solver may still begin.
    pub turns_left: u32,
    /// The best move for whoever is to move: the quickest win, the defence that holds out longest,
    /// or one that escapes. `None` when the game is over, or the solver is to move and has no win.
    pub next: Option<Move>,
}

/// Whether a puzzle's win is made, still to be had, or gone. It serialises in snake case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AttemptState {
    /// The game is won, within the puzzle's turns.
    Solved,
    /// It can still be won within them, against any defence, or a long search found no defence.
    OnTrack,
    /// It cannot.
    Failed,
}

impl Puzzle {
    /// A match that begins from its position.
    pub fn start(&self) -> Match {
        self.start.clone()
    }

    /// The solver's own turns.
    pub fn turns(&self) -> u32 {
        self.turns
    }

    /// The name of the player who is to move and win.
    pub fn player(&self) -> &str {
        self.start.turn()
    }

    /// "The Tigers to move and win in 2 turns."
    pub fn question(&self) -> String {
        let player = english::player(self.start.game().rules(), self.start.now().side());
        one_line(&capitalise(&format!(
            "{player} to move and win in {}.",
            count(self.turns as usize, "turn")
        )))
    }

    /// Both players' moves to the end of the game, against the defence that holds out longest.
    pub fn solution(&self) -> &[String] {
        &self.solution
    }

    /// Judges a match that began as [`start`](Self::start).
    pub fn judge(&self, play: &Match) -> Attempt {
        Attempt::of(play, self.turns)
    }

    /// The solution, round by round, and how the game ends.
    fn answer(&self) -> String {
        let mut play = self.start();
        for word in &self.solution {
            play.play(word).expect("a solution is made of legal moves");
        }
        let words = |round| play.turns_of_round(round).map(|turn| turn.words()).collect::<Vec<_>>();
        let rounds: Vec<_> = (1..=play.round()).map(|round| words(round).join(" ")).collect();
        one_line(&format!(
            "{}. {}",
            rounds.join("; "),
            play.result_in_english().unwrap_or_default()
        ))
    }
}

impl Attempt {
    /// Judges a match whose first mover is to win within so many turns of their own.
    pub fn of(play: &Match, turns: u32) -> Self {
        let (solver, now) = (play.start().side(), play.now());
        let begun = play.turns().iter().filter(|turn| turn.before.side() == solver).count();
        let left = turns
            .min(PuzzleSearch::MAX_TURNS)
            .checked_sub(u32::try_from(begun).unwrap_or(u32::MAX));
        let (turns_left, is_in_time) = (left.unwrap_or(0), left.is_some());
        let attempt = |state, next| Self { state, turns_left, next };
        match play.winner() {
            Some(winner) if is_in_time && winner == Some(solver) => {
                return attempt(AttemptState::Solved, None);
            }
            None if is_in_time => {}
            _ => return attempt(AttemptState::Failed, None),
        }
        let (machine, mut prover) = (play.game().machine(), Prover::new(play.game(), Unit::Turn));
        prover.attacker = solver;
        prover.allow(WORK_TO_JUDGE);
        // A move that cannot be refuted in the time gets the benefit of the doubt.
        let is_on_track = prover.wins(now, turns_left).unwrap_or(true);
        let next = prover
            .best_move(now, turns_left)
            .unwrap_or_else(|Unsettled| Some(play.legal().first()?.mv));
        let next = next.map(|mv| Move::new(play.game(), now, &machine.describe(now, mv)));
        attempt(if is_on_track { AttemptState::OnTrack } else { AttemptState::Failed }, next)
    }
}

impl Serialize for Puzzle {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Puzzle", 4)?;
        fields.serialize_field("position", &self.start.position())?;
        fields.serialize_field("solution", &self.solution)?;
        fields.serialize_field("player", self.player())?;
        fields.serialize_field("turns", &self.turns)?;
        fields.end()
    }
}

impl Puzzles {
    /// The puzzles to print, with the answers apart.
    pub fn worksheet(&self) -> Worksheet {
        let turns = count(self.turns as usize, "turn");
        let mut sheet =
            Worksheet::new(&self.game, &format!("{}: win in {turns}", self.game.full_title()));
        sheet.introduce(&format!(
            "In each position, just one move wins within {turns} against every defence. Only the \
             winner's own turns are counted."
        ));
        for puzzle in &self.puzzles {
            sheet.add(&puzzle.start, &puzzle.question(), &puzzle.answer());
        }
        sheet
    }
}
