//! A game being played: who moves, and what can be taken back. A screen only shows it, and passes
//! on what it is told.

use super::play::Agreement;
use super::record::{MAX_MOVES, Record, Seat, Strength};
use super::{Attachment, Error, ErrorKind, Match, Move};
use crate::machine::LegalMove;
use crate::rules::Side;

/// A match with its seats, undo and redo.
///
/// The session never thinks. When [`computer_is_due`](Self::computer_is_due), ask
/// [`computer`](Self::computer) for a move, on any thread, and hand it in.
///
/// ```
/// use hunt::game::{Record, Seat, Session, Strength};
///
/// let play = hunt::Game::open("bagh-chal")?.start();
/// let record = Record::new(play, [Seat::Person, Seat::Computer], Strength::Level(3));
/// let mut session = Session::new(record);
/// session.enter("b1")?;
/// while session.computer_is_due() {
///     let reply = session.computer().choose(session.play()).unwrap();
///     session.enter_for_computer(&reply)?;
/// }
/// assert_eq!(session.undo()?.len(), 2);
/// # Ok::<(), hunt::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Session {
    record: Record,
    /// What was taken back, the next to redo last.
    undone: Vec<Undone>,
    pub(crate) seed: u64,
    pub(crate) threads: usize,
    /// The solution table by which the computer plays.
    pub(crate) table: Attachment,
    /// What the computer carries from one move to the next.
    pub(crate) memory: Attachment,
    /// How many moves in a row the computer may make unasked.
    max_moves: u32,
    /// How many of those are left.
    allowance: u32,
}

#[derive(Clone, Debug)]
enum Undone {
    Move(Box<LegalMove>),
    Agreement(Agreement),
}

impl Session {
    /// How many moves in a row the computer makes unasked, unless [`max_moves`](Self::max_moves)
    /// says otherwise.
    pub const DEFAULT_MAX_MOVES: u32 = 500;

    /// Begins a new game, or goes on with a saved one.
    pub fn new(record: Record) -> Self {
        let (max_moves, table) = (Self::DEFAULT_MAX_MOVES, Attachment::default());
        Self {
            record,
            undone: Vec::new(),
            seed: 0,
            threads: 1,
            table,
            memory: Attachment::default(),
            max_moves,
            allowance: max_moves,
        }
    }

    /// Sets the [seed](crate::Computer::seed) of the computer's moves.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Pauses the computer after so many moves in a row, since a game may never end.
    #[must_use]
    pub fn max_moves(self, max_moves: u32) -> Self {
        Self { max_moves, allowance: max_moves, ..self }
    }

    /// The game as it is saved.
    pub fn record(&self) -> &Record {
        &self.record
    }

    /// The match so far.
    pub fn play(&self) -> &Match {
        &self.record.play
    }

    /// Whether the computer plays both sides.
    pub fn is_watched(&self) -> bool {
        !self.record.seats.contains(&Seat::Person)
    }

    /// Whether the game goes on, and the next move is the computer's.
    pub fn is_computers_turn(&self) -> bool {
        self.seat(self.play().side()) == Seat::Computer && self.play().outcome().is_none()
    }

    /// Whether the computer should now move without being asked.
    pub fn computer_is_due(&self) -> bool {
        self.allowance > 0 && self.is_computers_turn()
    }

    /// Keeps the computer from being due, until a person moves or [`unpause`](Self::unpause).
    pub fn pause(&mut self) {
        self.allowance = 0;
    }

    /// Lets the computer go on.
    pub fn unpause(&mut self) {
        self.allowance = self.max_moves;
    }

    /// Plays a move or a whole turn that a person chose, as [`Match::play`] reads it.
    pub fn enter(&mut self, text: &str) -> Result<Vec<Move>, Error> {
        let first = self.play().move_count();
        self.extend(self.play().read(text)?)?;
        self.unpause();
        Ok(self.play().history_from(first))
    }

    /// Plays a listed move that a person chose, as [`Match::try_play`] does.
    pub fn enter_move(&mut self, chosen: &Move) -> Result<(), Error> {
        self.extend(vec![self.play().find(chosen)?])?;
        self.unpause();
        Ok(())
    }

    /// Plays a move that the computer chose, whoever's turn it is.
    pub fn enter_for_computer(&mut self, choice: &Move) -> Result<(), Error> {
        self.extend(vec![self.play().find(choice)?])?;
        self.allowance = self.allowance.saturating_sub(1);
        Ok(())
    }

    /// Takes back a person's last move with the computer's answers to it, and gives them in the
    /// order of play. A resignation or an agreed draw is taken back by itself, and gives none.
    pub fn undo(&mut self) -> Result<Vec<Move>, Error> {
        let play = self.play();
        if self.is_watched() || play.agreement().is_some() {
            return self.undo_one();
        }
        let by_person = |&at: &usize| self.seat(play.position_after(at).side()) == Seat::Person;
        let kept = (0..play.move_count()).rfind(by_person);
        Ok(self
            .take_back(kept.ok_or_else(|| not_allowed("there is no move of yours to take back"))?))
    }

    /// As [`undo`](Self::undo), for one move of either player.
    pub fn undo_one(&mut self) -> Result<Vec<Move>, Error> {
        if let Some(agreement) = self.record.play.withdraw_agreement() {
            self.undone.push(Undone::Agreement(agreement));
            return Ok(Vec::new());
        }
        let kept = self.play().move_count().checked_sub(1);
        Ok(self.take_back(kept.ok_or_else(|| not_allowed("there is no move to take back"))?))
    }

    /// Plays again what [`undo`](Self::undo) took back last, and gives the moves.
    pub fn redo(&mut self) -> Result<Vec<Move>, Error> {
        let first = self.play().move_count();
        match self.undone.pop().ok_or_else(|| not_allowed("there is no move to redo"))? {
            Undone::Move(one) => self.record.play.push(*one),
            Undone::Agreement(agreement) => self.record.play.agree(agreement)?,
        }
        if !self.is_watched() {
            while self.is_computers_turn()
                && let Some(Undone::Move(answer)) =
                    self.undone.pop_if(|next| matches!(next, Undone::Move(_)))
            {
                self.record.play.push(*answer);
            }
            self.unpause();
        }
        Ok(self.play().history_from(first))
    }

    /// Whether [`redo`](Self::redo) has anything to play.
    pub fn can_redo(&self) -> bool {
        !self.undone.is_empty()
    }

    /// The person gives up; of two people, the one to move.
    pub fn resign(&mut self) -> Result<(), Error> {
        self.agree(Agreement::Resigned(self.person()?))
    }

    /// The side that a person plays; of two, the one to move.
    pub(crate) fn person(&self) -> Result<Side, Error> {
        let mover = self.play().side();
        let side = [mover, mover.other()].into_iter().find(|&it| self.seat(it) == Seat::Person);
        side.ok_or_else(|| not_allowed("you are not playing"))
    }

    /// Two people end their game as a draw.
    pub fn agree_draw(&mut self) -> Result<(), Error> {
        if self.record.seats.contains(&Seat::Computer) {
            return Err(not_allowed("only two people can agree to a draw; offer the computer one"));
        }
        self.agree(Agreement::Drawn)
    }

    /// Starts again from where this game began.
    pub fn restart(&mut self) {
        self.replace(Match::new(self.play().game().clone(), self.play().start().clone()));
    }

    /// Goes on with another match, such as one that was set up, in the same seats.
    pub fn replace(&mut self, play: Match) {
        self.record.play = play;
        self.undone.clear();
        self.unpause();
    }

    /// Changes sides with the computer, and gives the player that the person now is.
    pub fn swap(&mut self) -> Result<Side, Error> {
        let side = Side::BOTH.into_iter().find(|&side| self.seat(side) == Seat::Computer);
        let side = side.filter(|side| self.seat(side.other()) == Seat::Person);
        let side = side.ok_or_else(|| not_allowed("you are not playing against the computer"))?;
        self.set_seats([self.record.seats[1], self.record.seats[0]]);
        Ok(side)
    }

    /// Changes who plays each side, in the order of [`Game::players`](super::Game::players).
    pub fn set_seats(&mut self, seats: [Seat; 2]) {
        self.record.seats = seats;
        self.unpause();
    }

    /// Changes how hard the computer tries.
    pub fn set_strength(&mut self, strength: Strength) {
        self.record.strength = strength.within_range();
    }

    /// Who plays `side`.
    pub fn seat(&self, side: Side) -> Seat {
        self.record.seats[side.index()]
    }

    fn extend(&mut self, moves: Vec<LegalMove>) -> Result<(), Error> {
        if self.play().move_count() + moves.len() > MAX_MOVES {
            return Err(Error::new(
                ErrorKind::TooLarge,
                "a game holds at most a million moves; begin another from this position",
            ));
        }
        self.undone.clear();
        moves.into_iter().for_each(|one| self.record.play.push(one));
        Ok(())
    }

    /// Ends the game in this way, without asking either seat.
    pub fn agree(&mut self, agreement: Agreement) -> Result<(), Error> {
        self.record.play.agree(agreement)?;
        self.undone.clear();
        Ok(())
    }

    /// The computer then waits, or it would play the same moves again.
    fn take_back(&mut self, kept: usize) -> Vec<Move> {
        let moves = self.play().history_from(kept);
        let popped = moves.iter().filter_map(|_| self.record.play.pop());
        self.undone.extend(popped.map(|one| Undone::Move(Box::new(one))));
        self.pause();
        moves
    }
}

fn not_allowed(why: &str) -> Error {
    Error::new(ErrorKind::NotAllowed, why)
}
