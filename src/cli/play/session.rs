//! A game being played: who moves, what can be taken back, and where it is saved. The screen, the
//! line mode and the JSON dialogue only show it and pass on what they are told.

use std::path::Path;

use super::computer::{Computer, Purpose, Question};
use super::words;
use crate::cli::{Failure, Result};
use crate::game::record::{Record, RecordFile, Seat, Strength};
use crate::game::{Error, Match};
use crate::machine::LegalMove;
use crate::rules::{Rules, Side};

/// What to tell the person, who was either obeyed or refused.
pub(super) type Reply = std::result::Result<String, Error>;

pub(super) struct Session {
    record: Record,
    /// The moves taken back, the next to redo last.
    undone: Vec<LegalMove>,
    computer: Computer,
    /// How many moves in a row the computer may make unasked.
    max_moves: u32,
    /// How many of those are left.
    allowance: u32,
    file: Option<RecordFile>,
    /// Why the file is behind the game, if it is.
    unsaved: Option<Error>,
}

impl Session {
    pub(super) fn new(record: Record, computer: Computer, max_moves: u32) -> Self {
        let (undone, allowance) = (Vec::new(), max_moves);
        Self { record, undone, computer, max_moves, allowance, file: None, unsaved: None }
    }

    pub(super) fn play(&self) -> &Match {
        &self.record.play
    }

    pub(super) fn rules(&self) -> &Rules {
        self.play().game().rules()
    }

    pub(super) fn seat(&self, side: Side) -> Seat {
        self.record.seats[side.index()]
    }

    /// Who plays `side`: "you", or "computer, level 3".
    pub(super) fn occupant(&self, side: Side) -> String {
        match (self.seat(side), self.seat(side.other())) {
            (Seat::Person, Seat::Person) => "person".to_owned(),
            (Seat::Person, Seat::Computer) => "you".to_owned(),
            (Seat::Computer, _) if self.computer.has_table() => "computer, with table".to_owned(),
            (Seat::Computer, _) => format!("computer, {}", self.record.strength),
        }
    }

    /// Whether the computer plays both sides.
    pub(super) fn is_watched(&self) -> bool {
        !self.record.seats.contains(&Seat::Person)
    }

    /// Whether the game goes on, and the next move is the computer's.
    pub(super) fn is_computers_turn(&self) -> bool {
        self.seat(self.play().now().side()) == Seat::Computer && self.play().outcome().is_none()
    }

    /// Whether the computer should now move without being asked.
    pub(super) fn computer_is_due(&self) -> bool {
        self.allowance > 0 && self.is_computers_turn()
    }

    pub(super) fn pause(&mut self) {
        self.allowance = 0;
    }

    pub(super) fn unpause(&mut self) {
        self.allowance = self.max_moves;
    }

    pub(super) fn question(&self, purpose: Purpose) -> std::result::Result<Question, Error> {
        match self.play().outcome() {
            Some(outcome) => Err(Error::new(format!("the game is over: {}", outcome.reason()))),
            None => Ok(self.computer.question(self.play(), self.record.strength, purpose)),
        }
    }

    /// Plays legal moves that a person chose.
    pub(super) fn push(&mut self, moves: Vec<LegalMove>) {
        self.unpause();
        self.extend(moves);
    }

    pub(super) fn push_computers(&mut self, choice: LegalMove) {
        self.allowance = self.allowance.saturating_sub(1);
        self.extend(vec![choice]);
    }

    /// Waits for the computer to make one move, whoever's turn it is.
    pub(super) fn go(&mut self) -> std::result::Result<(), Error> {
        let answer = self.question(Purpose::Move)?.answer();
        self.push_computers(answer.ok_or_else(|| Error::new("no move was found"))?.choice);
        Ok(())
    }

    fn extend(&mut self, moves: Vec<LegalMove>) {
        self.undone.clear();
        moves.into_iter().for_each(|one| self.record.play.push(one));
        self.keep();
    }

    /// Takes back a person's last move, with the computer's answers to it.
    pub(super) fn undo(&mut self) -> Reply {
        if self.is_watched() {
            return self.take_back(1);
        }
        let (turns, mut count) = (self.play().turns(), 1);
        for turn in turns.iter().rev() {
            if self.seat(turn.before.side()) == Seat::Person {
                return self.take_back(count);
            }
            count += turn.moves.len();
        }
        Err(Error::new("there is no move of yours to take back"))
    }

    /// The computer then waits, or it would play the same moves again.
    pub(super) fn take_back(&mut self, count: usize) -> Reply {
        let kept = self.play().played().len().checked_sub(count);
        let kept = kept.ok_or_else(|| Error::new("there is no move to take back"))?;
        let reply = format!("Took back {}.", words::moves(&self.play().played()[kept..]));
        self.undone.extend((0..count).filter_map(|_| self.record.play.pop()));
        self.pause();
        self.keep();
        Ok(reply)
    }

    pub(super) fn redo(&mut self) -> Reply {
        let kept = self.play().played().len();
        let first = self.undone.pop().ok_or_else(|| Error::new("there is no move to redo"))?;
        self.record.play.push(first);
        if !self.is_watched() {
            while self.is_computers_turn()
                && let Some(answer) = self.undone.pop()
            {
                self.record.play.push(answer);
            }
            self.unpause();
        }
        self.keep();
        Ok(format!("Played {} again.", words::moves(&self.play().played()[kept..])))
    }

    /// The new game gets a file of its own, as the old one is another game's record.
    pub(super) fn restart(&mut self) -> Reply {
        if !self.play().played().is_empty() {
            self.file = self.path().map(RecordFile::claim_like);
        }
        self.record.play = Match::new(self.play().game().clone(), self.play().start().clone());
        self.push(Vec::new());
        Ok(match self.path() {
            Some(path) => format!("A new game, to be saved in {}.", path.display()),
            None => "A new game.".to_owned(),
        })
    }

    pub(super) fn swap(&mut self) -> Reply {
        let side = Side::BOTH.into_iter().find(|&side| self.seat(side) == Seat::Computer);
        let side = side.filter(|side| self.seat(side.other()) == Seat::Person);
        let side = side.ok_or_else(|| Error::new("you are not playing against the computer"))?;
        self.record.seats.reverse();
        self.unpause();
        self.keep();
        Ok(format!("You now play {}.", crate::render::english::player(self.rules(), side)))
    }

    pub(super) fn set_level(&mut self, level: &str) -> Reply {
        self.record.strength = Strength::level(level).map_err(Error::new)?;
        self.keep();
        Ok(format!("The computer now plays at {}.", self.record.strength))
    }

    pub(super) fn path(&self) -> Option<&Path> {
        self.file.as_ref().map(RecordFile::path)
    }

    pub(super) fn unsaved(&self) -> Option<&Error> {
        self.unsaved.as_ref()
    }

    /// Whether leaving now would lose moves.
    pub(super) fn is_at_risk(&self) -> bool {
        let in_progress = !self.play().played().is_empty() && self.play().outcome().is_none();
        self.unsaved.is_some() || (self.file.is_none() && in_progress)
    }

    /// Goes on saving to the file that the game came from.
    pub(super) fn saved_in(self, file: RecordFile) -> Self {
        Self { file: Some(file), ..self }
    }

    /// Saves to `file` from now on, provided that it can be written.
    pub(super) fn save_to(&mut self, mut file: RecordFile) -> Reply {
        file.save(&self.record)?;
        let reply = words::saved(file.path());
        (self.file, self.unsaved) = (Some(file), None);
        Ok(reply)
    }

    /// Without a name, the file is the present one, or else is called after the game.
    pub(super) fn save_as(&mut self, name: &str) -> Reply {
        let path = Path::new(name.trim_matches(['"', '\'']));
        match &mut self.file {
            Some(file) if name.is_empty() || file.is_at(path) => {
                self.unsaved = file.save(&self.record).err();
                self.unsaved.clone().map_or_else(|| Ok(words::saved(file.path())), Err)
            }
            None if name.is_empty() => {
                let rule_file = Path::new(&self.play().game().files()[0].name);
                let name = Path::new(rule_file.file_name().unwrap_or("saved".as_ref()));
                self.save_to(RecordFile::claim_like(&name.with_extension("game")))
            }
            _ => self.save_to(RecordFile::claim(path)?),
        }
    }

    fn keep(&mut self) {
        self.unsaved = self.file.as_mut().and_then(|file| file.save(&self.record).err());
    }

    /// Tries a failed save once more. If it fails again, the failure carries the moves.
    pub(super) fn close(&mut self) -> Result {
        if self.unsaved.is_some() {
            self.keep();
        }
        self.unsaved.as_ref().map_or(Ok(()), |error| {
            let moves = self.play().rounds().join("\n");
            Err(Failure::input(format!("{error}\nThe moves of the game were:\n{moves}")))
        })
    }
}
