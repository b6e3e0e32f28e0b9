//! The full-screen game, its library and its replay.
//!
//! Each of the three is a `Page`, which draws itself on a `Canvas` and is handed `Input`. Only
//! `terminal` talks to the terminal.

mod board;
mod canvas;
mod game;
mod library;
mod moves;
mod panel;
mod picking;
mod replay;
mod scene;
mod sheet;
mod terminal;
mod theme;
mod thinker;

use std::io::{self, IsTerminal};

use super::lines::Printer;
use super::session::Session;
use super::{Args, words};
use crate::cli::Result;
use crate::cli::output::say;
use crate::diagnostic::printable;
use crate::game::Match;
use crate::game::record::{Record, RecordFile};
use game::{GamePage, Leave};
use library::LibraryPage;
use replay::ReplayPage;
use terminal::Screen;

pub(in crate::cli) fn is_available() -> bool {
    let is_dumb = std::env::var_os("TERM").is_some_and(|name| name == "dumb");
    io::stdin().is_terminal() && io::stdout().is_terminal() && !is_dumb
}

pub(super) fn play(mut session: Session) -> Result {
    Screen::with(
        &mut session,
        |screen, session| Ok(screen.run(&mut GamePage::new(session, false)).map(drop)?),
        take_leave,
    )
}

/// Offers the library, and returns to it when asked.
pub(super) fn choose_and_play(args: &Args) -> Result {
    let mut file = args.save.as_deref().map(RecordFile::claim).transpose()?;
    let mut library = LibraryPage::new(args)?;
    let games = |screen: &mut Screen, last: &mut Option<Session>| {
        while let Some(record) = screen.run(&mut library)? {
            let session = last.insert(args.session(record)?);
            file.take().map(|file| session.save_to(file)).transpose()?;
            if screen.run(&mut GamePage::new(session, true))? != Some(Leave::ForLibrary) {
                break;
            }
            file = session.path().map(RecordFile::claim_like);
        }
        Ok(())
    };
    Screen::with(&mut None, games, |last| last.as_mut().map_or(Ok(()), take_leave))
}

pub(in crate::cli) fn replay(start: Match, record: &Record, is_damaged: bool) -> Result {
    let mut page = ReplayPage::new(start, record, is_damaged);
    Screen::with(&mut page, |screen, page| Ok(screen.run(page).map(drop)?), |_| Ok(()))
}

/// Leaves the game on the ordinary screen, where it can still be read and copied.
fn take_leave(session: &mut Session) -> Result {
    let saved = session.close();
    let play = session.play();
    let tell = || {
        say!("{}", words::title(play.game()))?;
        say!("{}", words::wrapped(&play.rounds().join(" ")))?;
        Printer::new(play).board(play)?;
        let Some(path) = session.path().filter(|_| saved.is_ok()) else { return Ok(()) };
        let command = if play.outcome().is_some() { "replay" } else { "play --resume" };
        say!("\nSaved; `hunt {command} {}` opens it.", printable(&path.to_string_lossy()))
    };
    let told = if play.played().is_empty() { Ok(()) } else { tell() };
    saved.and(told.map_err(Into::into))
}
