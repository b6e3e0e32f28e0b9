//! The page that steps through a saved game.

use ratatui::crossterm::event::KeyCode;

use super::board::Marks;
use super::canvas::{Canvas, row};
use super::scene::{self, Scene, Views};
use super::sheet::Sheet;
use super::terminal::{Flow, Input, Page};
use super::theme;
use crate::game::{Match, Record};

pub(super) struct ReplayPage<'a> {
    record: &'a Record,
    is_damaged: bool,
    /// The part of the record that has been stepped through.
    play: Match,
    views: Views,
    sheet: Option<Sheet>,
}

impl<'a> ReplayPage<'a> {
    /// Opens after so many moves.
    pub(super) fn new(record: &'a Record, moves: usize, is_damaged: bool) -> Self {
        Self {
            record,
            is_damaged,
            play: record.play.after(moves),
            views: Views::default(),
            sheet: None,
        }
    }

    fn step(&mut self, moves: isize) {
        let wanted = self.play.move_count().saturating_add_signed(moves);
        self.play.seek(&self.record.play, wanted);
    }
}

impl Page for ReplayPage<'_> {
    /// How many moves to play on from, unless the page was merely closed.
    type Exit = Option<usize>;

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
        let mut line = row(scene.draw(canvas, &mut self.views, 1), 0);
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
            (Input::Key(KeyCode::Char('p')), "Play on"),
            (Input::Control('r'), "Rules"),
            (Input::Key(KeyCode::Char('q')), "Close"),
        ]);
    }

    fn handle(&mut self, input: Input) -> Flow<Self::Exit> {
        match input {
            _ if Sheet::intercept(&mut self.sheet, input) => {}
            Input::Control('c') => return Flow::Quit,
            Input::Key(KeyCode::Char('q') | KeyCode::Esc) => return Flow::Leave(None),
            Input::Key(KeyCode::Char('p'))
                if self.play.game().machine().outcome(self.play.now()).is_none() =>
            {
                return Flow::Leave(Some(self.play.move_count()));
            }
            Input::AfterMoves(moves) => self.play.seek(&self.record.play, moves),
            Input::Control('r') => self.sheet = Some(Sheet::rules(self.play.game())),
            Input::Key(KeyCode::Right | KeyCode::Down | KeyCode::Enter | KeyCode::Char(' ')) => {
                self.step(1)
            }
            Input::Key(KeyCode::Left | KeyCode::Up | KeyCode::Backspace) => self.step(-1),
            Input::Key(KeyCode::PageDown) => self.step(10),
            Input::Key(KeyCode::PageUp) => self.step(-10),
            Input::Key(KeyCode::End) => self.step(isize::MAX),
            Input::Key(KeyCode::Home) => self.step(isize::MIN),
            _ => drop(self.views.scroll(input)),
        }
        Flow::Stay
    }
}
