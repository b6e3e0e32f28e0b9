//! The computer's part in a [`Session`].

use super::{Computer, Memory};
use crate::game::{Agreement, Attachment, Error, Seat, Session, Strength};
use crate::host::Job;
use crate::solve::Table;

/// Advice is good even when the opponent is set to be weak.
const ADVISERS_LEVEL: u8 = 4;

impl Session {
    /// Has the computer play perfectly wherever `table` holds the position.
    #[must_use]
    pub fn with_table(mut self, table: Table) -> Self {
        self.table = Attachment::new(table);
        self
    }

    /// Sets the [threads](Computer::threads) on which the computer thinks, when it is given a time.
    #[must_use]
    pub fn threads(mut self, threads: usize) -> Self {
        self.threads = threads;
        self
    }

    /// The solution table by which the computer plays, if it was given one.
    pub fn table(&self) -> Option<&Table> {
        self.table.get()
    }

    /// Whether the strength is [`Perfect`](Strength::Perfect), and the session has no table that
    /// holds the position. [`Solver::for_play`](crate::solve::Solver::for_play) makes one. Until
    /// then, the computer only searches.
    pub fn needs_table(&self) -> bool {
        self.record().strength() == Strength::Perfect
            && !self.table().is_some_and(|table| table.holds(self.play()))
    }

    /// A person offers a draw, which ends the game if it is accepted. Another person at the same
    /// board always accepts; for the computer's seat, `computer` [decides](Computer::accepts_draw).
    pub fn offer_draw(&mut self, computer: &Computer, job: &Job) -> Result<bool, Error> {
        self.play().require_unfinished()?;
        let asked = self.person()?.other();
        let accepts =
            self.seat(asked) == Seat::Person || computer.accepts_draw(self.play(), asked, job);
        if accepts {
            self.agree(Agreement::Drawn)?;
        }
        Ok(accepts)
    }

    /// The opponent, at this session's strength and seed.
    pub fn computer(&self) -> Computer {
        self.computer_from(1)
    }

    /// The computer to ask for hints: as the opponent, but at level 4 or more.
    pub fn adviser(&self) -> Computer {
        self.computer_from(ADVISERS_LEVEL)
    }

    fn computer_from(&self, lowest_level: u8) -> Computer {
        let computer = match self.record().strength() {
            Strength::Level(level) => Computer::level(level.max(lowest_level)),
            other => Computer::at(other),
        };
        let (table, memory) =
            (self.table().cloned(), self.memory.get_or_default::<Memory>().clone());
        Computer { seed: self.seed, table, memory, ..computer.threads(self.threads) }
    }
}
