//! The page on which a game is played, by mouse, arrow keys and typing at once.

mod commands;
mod draw;

use ratatui::crossterm::event::KeyCode;
use ratatui::style::Style;

use super::canvas::Canvas;
use super::scene::Views;
use super::sheet::Sheet;
use super::terminal::{Flow, Input, Page};
use super::theme;
use super::thinker::Thinker;
use crate::board::Point;
use crate::cli::play::client::Client;
use crate::cli::play::command::Command;
use crate::cli::play::computer::{Answer, Purpose};
use crate::cli::play::words;
use crate::game::{Move, Picked, Picker};

/// Longer than any turn or file name.
const MOST_TYPED: usize = 4096;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Leave {
    ForLibrary,
    ForSetup,
    /// To look at the game as it stood after so many moves.
    ForReplay(usize),
}

/// Moves that the same points could mean.
struct Menu {
    moves: Vec<Move>,
    current: usize,
}

pub(super) struct GamePage<'a> {
    client: &'a mut Client,
    has_library: bool,
    views: Views,
    /// Empty while it is the computer's turn.
    picker: Picker,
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
    pub(super) fn new(client: &'a mut Client, has_library: bool) -> Self {
        let mut page = Self {
            has_library,
            views: Views::default(),
            picker: Picker::idle(client.play().game()),
            cursor: None,
            dragged: None,
            typed: String::new(),
            message: None,
            menu: None,
            sheet: None,
            thinker: None,
            client,
        };
        page.refresh();
        if page.client.play().played().is_empty() {
            page.tell("Click a point, steer with the arrow keys and Enter, or type a move.");
        }
        page
    }

    /// Forgets all that belonged to the previous position.
    fn refresh(&mut self) {
        let (is_theirs, play) = (self.client.is_computers_turn(), self.client.play());
        self.picker = if is_theirs { Picker::idle(play.game()) } else { Picker::new(play) };
        (self.menu, self.thinker, self.dragged, self.message) = (None, None, None, None);
        self.cursor = self.cursor.filter(|_| self.client.play().outcome().is_none());
    }

    pub(super) fn tell(&mut self, text: impl Into<String>) {
        self.message = Some((text.into(), theme::PLAIN));
    }

    fn refuse(&mut self, reason: impl ToString) {
        self.message = Some((words::sentence(reason), theme::ALARM));
    }

    fn play(&mut self, text: &str) {
        match self.client.enter(text) {
            Ok(()) => self.refresh(),
            Err(refusal) => self.refuse(refusal),
        }
    }

    fn offer(&mut self, picked: Picked) {
        match picked {
            Picked::Piece => self.message = None,
            Picked::Move(one) => self.play(one.as_str()),
            Picked::Choice(moves) => self.menu = Some(Menu { moves, current: 0 }),
        }
    }

    /// Says so if it is not the person's turn.
    fn may_move(&mut self) -> bool {
        let is_theirs = self.client.is_computers_turn();
        if is_theirs {
            self.refuse("it is the computer's turn");
        }
        !is_theirs
    }

    fn pick(&mut self, point: Point) {
        if self.may_move() {
            match self.picker.pick_point(self.client.play(), point) {
                Ok(picked) => self.offer(picked),
                Err(refusal) => self.refuse(refusal),
            }
        }
    }

    /// The point that the typed text names, and nothing else.
    fn typed_point(&self) -> Option<Point> {
        self.client.play().game().point(self.typed.trim().trim_end_matches('-')).ok()
    }

    /// Enter: obeys what was typed, or else picks the point under the cursor.
    fn enter(&mut self) -> Flow<Leave> {
        let text = self.typed.clone();
        if let Some((command, argument)) = Command::read(&text, self.client.play()) {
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
            _ if !text.trim().is_empty() => self.play(&text),
            _ if self.picker.candidates().is_empty() => self.end_turn(),
            (None, Some(cursor)) => self.pick(cursor),
            (None, None) => self.cycle(1),
        }
        Flow::Stay
    }

    fn end_turn(&mut self) {
        match self.picker.endings() {
            endings if !endings.is_empty() => self.offer(Picked::of(endings)),
            _ if self.may_move() => {
                let word =
                    if self.client.play().now().stage.starts_turn() { "pass" } else { "done" };
                self.client.play().read(word).err().into_iter().for_each(|why| self.refuse(why));
            }
            _ => {}
        }
    }

    /// Moves the cursor to the next point worth picking, or with -1 to the one before.
    fn cycle(&mut self, step: isize) {
        let points = self.picker.candidates();
        let at = points.iter().position(|&point| Some(point) == self.cursor);
        let next = at.map_or(0, |at| (at + points.len()).wrapping_add_signed(step) % points.len());
        self.cursor = points.get(next).copied().or(self.cursor);
    }

    /// The first arrow key only brings the cursor out.
    fn steer(&mut self, way: (i32, i32)) {
        let board = &self.client.rules().board;
        let first = || self.picker.candidates().first().copied().or(board.points().next());
        self.cursor = match self.cursor {
            Some(cursor) => self.views.board.towards(board, cursor, way).or(self.cursor),
            None => self.picker.held.or_else(first),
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
            Some(index) => self.play(menu.moves[index].as_str()),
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
                self.picker.put_down();
                self.message = None;
                self.thinker.take_if(|thinker| thinker.purpose == Purpose::Hint);
            }
            KeyCode::Tab => self.cycle(1),
            KeyCode::BackTab => self.cycle(-1),
            _ => Input::Key(key).arrow().into_iter().for_each(|way| self.steer(way)),
        }
        Flow::Stay
    }

    fn think(&mut self, purpose: Purpose) {
        match self.client.question(purpose) {
            Ok(question) => self.thinker = Some(Thinker::start(question, purpose)),
            Err(refusal) => self.refuse(refusal),
        }
    }

    /// Sets the hinted move up, so that Enter plays it.
    fn suggest(&mut self, answer: &Answer) {
        let target = self.picker.prepare(&answer.choice);
        self.cursor = target.or(self.cursor);
        let key = if target.is_some() { "Enter" } else { "^D" };
        self.tell(format!("{} {key} plays it.", words::hint(self.client.play(), answer)));
    }
}

impl Page for GamePage<'_> {
    type Exit = Leave;

    fn draw(&mut self, canvas: &mut Canvas) {
        match &mut self.sheet {
            Some(sheet) => sheet.draw(canvas),
            None => self.draw_game(canvas),
        }
    }

    fn handle(&mut self, input: Input) -> Flow<Leave> {
        if Sheet::intercept(&mut self.sheet, input)
            || (self.menu.is_none() && self.views.scroll(input))
        {
            return Flow::Stay;
        }
        let point_at = |place| self.views.board.point_at(&self.client.rules().board, place);
        match input {
            Input::Control(letter) => return self.control(letter),
            _ if let Some(menu) = self.menu.take() => self.choose(menu, input),
            Input::Key(key) => return self.press(key),
            Input::Press(place) if let Some(point) = point_at(place) => {
                self.cursor = None;
                self.typed.clear();
                self.pick(point);
                self.dragged = self.picker.held.filter(|&held| held == point);
            }
            Input::Release(place) => {
                if let Some((from, to)) = self.dragged.take().zip(point_at(place))
                    && from != to
                {
                    self.pick(to);
                }
            }
            Input::AfterMoves(moves) => return Flow::Leave(Leave::ForReplay(moves)),
            _ => {}
        }
        Flow::Stay
    }

    fn tick(&mut self) -> bool {
        let was_thinking = self.thinker.is_some();
        if let Some(thinker) = self.thinker.take_if(|thinker| thinker.is_ready()) {
            match (thinker.purpose, thinker.answer()) {
                (Purpose::Hint, Some(answer)) => self.suggest(&answer),
                (Purpose::Move, Some(answer)) => {
                    let played = self.client.enter_for_computer(&answer.choice);
                    self.refresh();
                    if let Err(refusal) = played {
                        self.client.pause();
                        self.refuse(refusal);
                    }
                }
                (_, None) => self.client.pause(),
            }
        }
        if self.thinker.is_none() && self.client.computer_is_due() {
            self.think(Purpose::Move);
        }
        was_thinking || self.thinker.is_some()
    }
}
