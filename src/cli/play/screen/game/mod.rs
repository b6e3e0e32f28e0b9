//! The page on which a game is played, by mouse, arrow keys and typing at once.

mod commands;
mod draw;

use ratatui::crossterm::event::KeyCode;
use ratatui::style::Style;

use super::board::BoardView;
use super::canvas::Canvas;
use super::picking::{Picked, Picking};
use super::sheet::Sheet;
use super::terminal::{Flow, Input, Page};
use super::theme;
use super::thinker::Thinker;
use crate::board::Point;
use crate::cli::play::command::Command;
use crate::cli::play::computer::{Answer, Purpose};
use crate::cli::play::session::Session;
use crate::cli::play::words;
use crate::machine::LegalMove;

/// Longer than any turn or file name.
const MOST_TYPED: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leave {
    ForLibrary,
}

/// Moves that the same points could mean.
struct Menu {
    moves: Vec<LegalMove>,
    current: usize,
}

pub(super) struct GamePage<'a> {
    session: &'a mut Session,
    has_library: bool,
    view: BoardView,
    /// Empty while it is the computer's turn.
    picking: Picking,
    cursor: Option<Point>,
    /// The piece under a mouse button that is still down.
    dragged: Option<Point>,
    typed: String,
    message: Option<(String, Style)>,
    menu: Option<Menu>,
    sheet: Option<Sheet>,
    thinker: Option<Thinker>,
}

impl<'a> GamePage<'a> {
    pub(super) fn new(session: &'a mut Session, has_library: bool) -> Self {
        let mut page = Self {
            session,
            has_library,
            view: BoardView::default(),
            picking: Picking::default(),
            cursor: None,
            dragged: None,
            typed: String::new(),
            message: None,
            menu: None,
            sheet: None,
            thinker: None,
        };
        page.refresh();
        if page.session.play().played().is_empty() {
            page.tell("Click a point, steer with the arrow keys and Enter, or type a move.");
        }
        page
    }

    /// Forgets all that belonged to the previous position.
    fn refresh(&mut self) {
        let is_theirs = self.session.is_computers_turn();
        self.picking =
            Picking::new(if is_theirs { Vec::new() } else { self.session.play().legal() });
        (self.menu, self.thinker, self.dragged, self.message) = (None, None, None, None);
        self.cursor = self.cursor.filter(|_| self.session.play().outcome().is_none());
    }

    fn tell(&mut self, text: impl Into<String>) {
        self.message = Some((text.into(), theme::PLAIN));
    }

    fn refuse(&mut self, reason: impl ToString) {
        self.message = Some((words::sentence(reason), theme::ALARM));
    }

    fn play(&mut self, moves: Vec<LegalMove>) {
        self.session.push(moves);
        self.refresh();
    }

    fn offer(&mut self, moves: Vec<LegalMove>) {
        match moves.len() {
            1 => self.play(moves),
            _ => self.menu = Some(Menu { moves, current: 0 }),
        }
    }

    /// Says so if it is not the person's turn.
    fn may_move(&mut self) -> bool {
        let is_theirs = self.session.is_computers_turn();
        if is_theirs {
            self.refuse("it is the computer's turn");
        }
        !is_theirs
    }

    fn pick(&mut self, point: Point) {
        if self.may_move() {
            match self.picking.pick(point, self.session.play()) {
                Picked::Piece => self.message = None,
                Picked::Moves(moves) => self.offer(moves),
                Picked::Refused(reason) => self.refuse(reason),
            }
        }
    }

    /// The point that the typed text names, and nothing else.
    fn typed_point(&self) -> Option<Point> {
        let (board, text) = (&self.session.rules().board, self.typed.trim().to_lowercase());
        let text = text.trim_end_matches('-');
        board.points().find(|&point| board.name(point).to_lowercase() == text)
    }

    /// Enter: obeys what was typed, or else picks the point under the cursor.
    fn enter(&mut self) -> Flow<Leave> {
        let text = self.typed.clone();
        if let Some((command, argument)) = Command::read(&text, self.session.play()) {
            self.typed.clear();
            return self.obey(command, argument);
        }
        if !self.may_move() {
            return Flow::Stay;
        }
        let point = self.typed_point();
        self.typed.clear();
        match (point, self.cursor) {
            (Some(point), _) => self.pick(point),
            _ if !text.trim().is_empty() => match self.session.play().read(&text) {
                Ok(moves) => self.play(moves),
                Err(refusal) => self.refuse(refusal),
            },
            _ if self.picking.candidates().is_empty() => self.end_turn(),
            (None, Some(cursor)) => self.pick(cursor),
            (None, None) => self.cycle(1),
        }
        Flow::Stay
    }

    fn end_turn(&mut self) {
        match self.picking.endings() {
            endings if !endings.is_empty() => self.offer(endings),
            _ if self.may_move() => {
                let word =
                    if self.session.play().now().stage.starts_turn() { "pass" } else { "done" };
                self.session.play().read(word).err().into_iter().for_each(|why| self.refuse(why));
            }
            _ => {}
        }
    }

    /// Moves the cursor to the next point worth picking, or with -1 to the one before.
    fn cycle(&mut self, step: isize) {
        let points = self.picking.candidates();
        let at = points.iter().position(|&point| Some(point) == self.cursor);
        let next = at.map_or(0, |at| (at + points.len()).wrapping_add_signed(step) % points.len());
        self.cursor = points.get(next).copied().or(self.cursor);
    }

    /// The first arrow key only brings the cursor out.
    fn steer(&mut self, way: (i32, i32)) {
        let board = &self.session.rules().board;
        let first = || self.picking.candidates().first().copied().or(board.points().next());
        self.cursor = match self.cursor {
            Some(cursor) => self.view.towards(board, cursor, way).or(self.cursor),
            None => self.picking.selected.or_else(first),
        };
    }

    fn choose(&mut self, mut menu: Menu, input: Input) {
        let count = menu.moves.len();
        let chosen = match input {
            Input::Key(KeyCode::Esc) | Input::Press(_) => return,
            Input::Key(KeyCode::Enter | KeyCode::Char(' ')) => Some(menu.current),
            Input::Key(KeyCode::Char(digit @ '1'..='9')) => Some(digit as usize - '1' as usize),
            Input::Item(index) => Some(index),
            Input::Key(KeyCode::Up | KeyCode::BackTab) | Input::Scroll(..0) => {
                menu.current = (menu.current + count - 1) % count;
                None
            }
            Input::Key(KeyCode::Down | KeyCode::Tab) | Input::Scroll(_) => {
                menu.current = (menu.current + 1) % count;
                None
            }
            _ => None,
        };
        match chosen.filter(|&index| index < count) {
            Some(index) => self.play(vec![menu.moves.remove(index)]),
            None => self.menu = Some(menu),
        }
    }

    fn press(&mut self, key: KeyCode) -> Flow<Leave> {
        match key {
            KeyCode::Enter => return self.enter(),
            KeyCode::Char(' ') if self.typed.is_empty() => return self.enter(),
            KeyCode::Char('?') if self.typed.is_empty() => return self.obey(Command::Help, ""),
            KeyCode::F(1) => return self.obey(Command::Help, ""),
            KeyCode::Char(letter) if self.typed.len() < MOST_TYPED => self.typed.push(letter),
            KeyCode::Backspace => drop(self.typed.pop()),
            KeyCode::Esc => {
                self.typed.clear();
                self.picking.put_down();
                self.message = None;
                self.thinker.take_if(|thinker| thinker.purpose == Purpose::Hint);
            }
            KeyCode::Tab => self.cycle(1),
            KeyCode::BackTab => self.cycle(-1),
            KeyCode::Left => self.steer((-1, 0)),
            KeyCode::Right => self.steer((1, 0)),
            KeyCode::Up => self.steer((0, -1)),
            KeyCode::Down => self.steer((0, 1)),
            KeyCode::PageUp => self.view.scroll_by(-4),
            KeyCode::PageDown => self.view.scroll_by(4),
            _ => {}
        }
        Flow::Stay
    }

    fn think(&mut self, purpose: Purpose) {
        match self.session.question(purpose) {
            Ok(question) => self.thinker = Some(Thinker::start(question, purpose)),
            Err(refusal) => self.refuse(refusal),
        }
    }

    /// Sets the hinted move up, so that Enter plays it.
    fn suggest(&mut self, answer: &Answer) {
        let target = self.picking.prepare(&answer.choice);
        self.cursor = target.or(self.cursor);
        let key = if target.is_some() { "Enter" } else { "^D" };
        self.tell(format!("{} {key} plays it.", words::hint(self.session.play(), answer)));
    }
}

impl Page for GamePage<'_> {
    type Outcome = Leave;

    fn draw(&mut self, canvas: &mut Canvas) {
        match &mut self.sheet {
            Some(sheet) => sheet.draw(canvas),
            None => self.draw_game(canvas),
        }
    }

    fn handle(&mut self, input: Input) -> Flow<Leave> {
        if Sheet::intercept(&mut self.sheet, input) {
            return Flow::Stay;
        }
        let point_at = |place| self.view.point_at(&self.session.rules().board, place);
        match input {
            Input::Control(letter) => return self.control(letter),
            _ if let Some(menu) = self.menu.take() => self.choose(menu, input),
            Input::Key(key) => return self.press(key),
            Input::Press(place) if let Some(point) = point_at(place) => {
                self.cursor = None;
                self.typed.clear();
                self.pick(point);
                self.dragged = self.picking.selected.filter(|&held| held == point);
            }
            Input::Release(place) => {
                if let Some((from, to)) = self.dragged.take().zip(point_at(place))
                    && from != to
                {
                    self.pick(to);
                }
            }
            Input::Scroll(rows) => self.view.scroll_by(rows),
            Input::Press(_) | Input::Item(_) => {}
        }
        Flow::Stay
    }

    fn tick(&mut self) -> bool {
        let was_thinking = self.thinker.is_some();
        if let Some(thinker) = self.thinker.take_if(|thinker| thinker.is_ready()) {
            match (thinker.purpose, thinker.answer()) {
                (Purpose::Hint, Some(answer)) => self.suggest(&answer),
                (Purpose::Move, Some(answer)) => {
                    self.session.push_computers(answer.choice);
                    self.refresh();
                }
                (_, None) => self.session.pause(),
            }
        }
        if self.thinker.is_none() && self.session.computer_is_due() {
            self.think(Purpose::Move);
        }
        was_thinking || self.thinker.is_some()
    }
}
