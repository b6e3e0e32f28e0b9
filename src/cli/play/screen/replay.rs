//! The page that steps through a saved game.

use ratatui::crossterm::event::KeyCode;

use super::board::{BoardView, Marks};
use super::canvas::{Canvas, row};
use super::scene::{self, Scene};
use super::sheet::Sheet;
use super::terminal::{Flow, Input, Page};
use super::theme;
use crate::game::Match;
use crate::game::record::Record;

pub(super) struct ReplayPage<'a> {
    record: &'a Record,
    is_damaged: bool,
    /// The part of the record that has been stepped through.
    play: Match,
    view: BoardView,
    sheet: Option<Sheet>,
}

impl<'a> ReplayPage<'a> {
    pub(super) fn new(start: Match, record: &'a Record, is_damaged: bool) -> Self {
        Self { record, is_damaged, play: start, view: BoardView::default(), sheet: None }
    }

    fn step(&mut self, moves: isize) {
        let (all, at) = (self.record.play.played(), self.play.played().len());
        let wanted = at.saturating_add_signed(moves).min(all.len());
        all.iter().take(wanted).skip(at).for_each(|one| self.play.push(one.clone()));
        (wanted..at).for_each(|_| drop(self.play.pop()));
    }
}

impl Page for ReplayPage<'_> {
    type Outcome = std::convert::Infallible;

    fn draw(&mut self, canvas: &mut Canvas) {
        if let Some(sheet) = &mut self.sheet {
            return sheet.draw(canvas);
        }
        let (at, length) = (self.play.played().len(), self.record.play.played().len());
        let scene = Scene {
            play: &self.play,
            whole: &self.record.play,
            occupants: self.record.seats.map(|seat| seat.word().to_owned()),
            marks: Marks::default(),
            aside: format!("move {at} of {length}"),
            message: None,
        };
        let mut line = row(scene.draw(canvas, &mut self.view, 1), 0);
        if !scene::result(canvas, &mut line, &self.play) {
            let (text, style) = match at {
                _ if at == length && self.is_damaged => {
                    ("The rest of the saved game is damaged; quit to see where.", theme::ALARM)
                }
                _ if at == length => ("The saved game stops here, unfinished.", theme::STRONG),
                0 => ("This is the start. Step with the arrow keys.", theme::STRONG),
                _ => ("", theme::PLAIN),
            };
            canvas.write(&mut line, text, style);
        }
        canvas.keys(&[
            (Input::Key(KeyCode::Home), "Start"),
            (Input::Key(KeyCode::End), "Finish"),
            (Input::Key(KeyCode::Left), "Back"),
            (Input::Key(KeyCode::Right), "Next"),
            (Input::Control('r'), "Rules"),
            (Input::Key(KeyCode::Char('q')), "Quit"),
        ]);
    }

    fn handle(&mut self, input: Input) -> Flow<Self::Outcome> {
        match input {
            _ if Sheet::intercept(&mut self.sheet, input) => {}
            Input::Control('c') | Input::Key(KeyCode::Char('q') | KeyCode::Esc) => {
                return Flow::Quit;
            }
            Input::Control('r') => self.sheet = Some(Sheet::rules(self.play.game())),
            Input::Key(KeyCode::Right | KeyCode::Down | KeyCode::Enter | KeyCode::Char(' ')) => {
                self.step(1)
            }
            Input::Key(KeyCode::Left | KeyCode::Up | KeyCode::Backspace) => self.step(-1),
            Input::Key(KeyCode::PageDown) => self.step(10),
            Input::Key(KeyCode::PageUp) => self.step(-10),
            Input::Key(KeyCode::End) => self.step(isize::MAX),
            Input::Key(KeyCode::Home) => self.step(isize::MIN),
            Input::Scroll(rows) => self.view.scroll_by(rows),
            _ => {}
        }
        Flow::Stay
    }
}
