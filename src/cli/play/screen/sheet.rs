//! A page of text over the whole screen: the rules, or the help.

use hunt::Game;
use hunt::draw::Wording;
use ratatui::crossterm::event::KeyCode;
use ratatui::layout::Rect;

use super::canvas::{Canvas, wrap};
use super::terminal::Input;
use super::theme;

pub(super) struct Sheet {
    title: String,
    /// Each heading, with the lines under it.
    sections: Vec<(&'static str, String)>,
    top: usize,
    /// How many rows were last shown.
    rows: isize,
}

impl Sheet {
    pub(super) fn new(title: &str, sections: Vec<(&'static str, String)>) -> Self {
        Self { title: title.to_owned(), sections, top: 0, rows: 1 }
    }

    pub(super) fn rules(game: &Game) -> Self {
        let sections = game.rule_sheet(Wording::Plain).sections();
        Self::new(&format!("Rules of {}", game.full_title()), sections)
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas) {
        let all = canvas.area();
        let page = all.width.min(80);
        let body = Rect::new((all.width - page) / 2, 1, page, all.height.saturating_sub(2));
        let mut lines = Vec::new();
        for (heading, text) in &self.sections {
            lines.extend((!lines.is_empty()).then(|| (String::new(), theme::PLAIN)));
            lines.push(((*heading).to_owned(), theme::STRONG));
            lines.extend(
                text.lines().flat_map(|line| wrap(line, page)).map(|line| (line, theme::PLAIN)),
            );
        }
        let last_top = lines.len().saturating_sub(body.height.into());
        (self.top, self.rows) = (self.top.min(last_top), body.height as isize);
        for (mut line, (text, style)) in body.rows().zip(&lines[self.top..]) {
            canvas.write(&mut line, text, *style);
        }
        canvas.title(&self.title, if self.top < last_top { "more ↓" } else { "" });
        canvas.keys(&[
            (Input::Key(KeyCode::Up), "Up"),
            (Input::Key(KeyCode::Down), "Down"),
            (Input::Key(KeyCode::Char(' ')), "Next page"),
            (Input::Key(KeyCode::Esc), "Back"),
        ]);
    }

    /// Gives `input` to the sheet, if one is open, and says whether that used it up.
    pub(super) fn intercept(open: &mut Option<Self>, input: Input) -> bool {
        let Some(sheet) = open.as_mut().filter(|_| input != Input::Control('c')) else {
            return false;
        };
        let rows = match input {
            Input::Key(KeyCode::Up) => -1,
            Input::Key(KeyCode::Down) => 1,
            Input::Key(KeyCode::PageUp) => 1 - sheet.rows,
            Input::Key(KeyCode::PageDown | KeyCode::Char(' ')) => sheet.rows - 1,
            Input::Key(KeyCode::Home) => isize::MIN,
            Input::Key(KeyCode::End) => isize::MAX,
            Input::Scroll(rows) => 3 * rows,
            Input::Press(_) | Input::Release(_) => 0,
            _ => return open.take().is_some(),
        };
        sheet.top = sheet.top.saturating_add_signed(rows);
        true
    }
}
