//! How the game's page looks.

use ratatui::crossterm::event::KeyCode;
use ratatui::layout::{Margin, Rect};

use super::{GamePage, Menu};
use crate::cli::play::computer::Purpose;
use crate::cli::play::screen::board::Marks;
use crate::cli::play::screen::canvas::{Canvas, row, width};
use crate::cli::play::screen::scene::{self, Scene};
use crate::cli::play::screen::terminal::Input;
use crate::cli::play::screen::theme;
use crate::cli::play::words;
use crate::render::english::{capitalise, player_move, singular};
use crate::rules::Side;

impl GamePage<'_> {
    pub(super) fn draw_game(&mut self, canvas: &mut Canvas) {
        let marks = self.marks();
        let client = &*self.client;
        let aside = match (client.path(), client.unsaved()) {
            (Some(path), None) => format!("saved in {}", path.display()),
            (_, Some(_)) => "NOT SAVED".to_owned(),
            (None, None) => "hunt".to_owned(),
        };
        let unsaved = client.unsaved().map(|why| {
            let why = words::sentence(why);
            (format!("{why} Type `save FILE` to save elsewhere."), theme::ALARM)
        });
        let scene = Scene {
            play: client.play(),
            whole: client.play(),
            occupants: Side::BOTH.map(|side| client.occupant(side)),
            marks,
            aside,
            message: self.message.clone().or(unsaved),
        };
        let own = scene.draw(canvas, &mut self.views, 2);
        self.draw_status(canvas, row(own, 0));
        self.draw_keys(canvas);
        match &self.menu {
            Some(menu) => self.draw_menu(canvas, menu, own.y),
            None => self.draw_typing(canvas, row(own, 1)),
        }
    }

    /// A piece whose point has been typed shows its moves at once.
    fn marks(&mut self) -> Marks {
        let held = self.picker.held;
        let typed = self.typed_point();
        let is_piece = |&point: &_| {
            self.picker.movable_set().contains(point) && !self.picker.target_set().contains(point)
        };
        self.picker.held = typed.filter(is_piece).or(held);
        let marks = Marks {
            cursor: typed.or(self.cursor),
            selected: self.picker.held,
            targets: self.picker.target_set(),
            movable: self.picker.movable_set(),
            ..Marks::default()
        };
        self.picker.held = held;
        marks
    }

    fn draw_status(&self, canvas: &mut Canvas, mut line: Rect) {
        let (play, rules) = (self.client.play(), self.client.rules());
        if scene::result(canvas, &mut line, play) {
            return;
        }
        canvas.write(
            &mut line,
            &format!(" {} ", play.turn()),
            theme::side(rules, Some(play.now().side())),
        );
        let held = self.picker.held.and_then(|at| Some((at, play.now().pieces[at.index()]?)));
        let task = match (&self.thinker, held) {
            (Some(thinker), _) => match thinker.purpose {
                Purpose::Move => format!("The computer is thinking {}", thinker.spinner()),
                Purpose::Hint => format!("Looking for a hint {}", thinker.spinner()),
            },
            _ if self.client.is_computers_turn() => "Paused; ^G goes on.".to_owned(),
            (_, Some((point, (piece, _)))) => {
                let (piece, point) = (singular(&rules[piece].name), rules.board.name(point));
                let again = self
                    .picker
                    .in_place()
                    .first()
                    .map(|one| format!(", or pick it again to {}", one.task()));
                format!(
                    "Move the {piece} on {point} to a marked point{}.",
                    again.unwrap_or_default()
                )
            }
            _ => capitalise(&play.choices_in_english()) + ".",
        };
        let ending =
            self.picker.endings().pop().map(|one| format!(" ^D {} ", capitalise(&one.task())));
        // The button keeps its room, however long the words before it.
        let kept = ending.as_deref().map_or(0, |label| width(label) + 2).min(line.width);
        line.width -= kept;
        canvas.write(&mut line, &format!(" {task}"), theme::STRONG);
        line.width += kept;
        if let Some(label) = ending {
            canvas.write(&mut line, "  ", theme::PLAIN);
            let button = canvas.write(&mut line, &label, theme::CHOSEN);
            canvas.button(button, Input::Control('d'));
        }
    }

    fn draw_typing(&self, canvas: &mut Canvas, mut line: Rect) {
        canvas.write(&mut line, "> ", theme::KEY);
        let mut tail = self.typed.char_indices().map(|(at, _)| &self.typed[at..]);
        let tail = tail.find(|tail| width(tail) < line.width).unwrap_or_default();
        canvas.write(&mut line, tail, theme::PLAIN);
        canvas.caret = (!line.is_empty()).then_some(line.as_position());
        let play = self.client.play();
        if play.outcome().is_some() && self.typed.is_empty() {
            canvas.write(&mut line, " ^N plays again, and ^Z takes a move back", theme::FAINT);
        }
        let moves = play.legal().into_iter();
        // A move of the piece in hand makes the best example.
        let example =
            moves.min_by_key(|one| self.picker.held.map(|held| one.act.from != Some(held)));
        if let Some(example) =
            example.filter(|_| self.typed.is_empty() && !self.client.is_computers_turn())
        {
            canvas.write(
                &mut line,
                &format!(" or type a move, such as {}", example.word),
                theme::FAINT,
            );
            if let Some(cursor) = self.cursor {
                let name = self.client.rules().board.name(cursor);
                canvas.write_right(line, &format!("Enter picks {name}"), theme::FAINT);
            }
        }
    }

    fn draw_keys(&self, canvas: &mut Canvas) {
        let first = match &self.thinker {
            _ if self.client.is_watched() && self.client.computer_is_due() => ('p', "Pause"),
            Some(_) => ('g', "Hurry"),
            None if self.client.is_computers_turn() => ('g', "Go"),
            None => ('t', "Hint"),
        };
        let another = if self.has_library { ('l', "Games") } else { ('n', "New") };
        let keys = [first, ('z', "Undo"), ('y', "Redo"), ('s', "Save"), another, ('r', "Rules")];
        let mut keys = keys.map(|(letter, what)| (Input::Control(letter), what)).to_vec();
        keys.extend([(Input::Key(KeyCode::F(1)), "Help"), (Input::Control('c'), "Quit")]);
        canvas.keys(&keys);
    }

    /// A box that ends just below the row `status`.
    fn draw_menu(&self, canvas: &mut Canvas, menu: &Menu, status: u16) {
        let (play, rules) = (self.client.play(), self.client.rules());
        let bottom = status + 2;
        let height = bottom.min(menu.moves.len() as u16 + 2);
        let area = Rect { y: bottom - height, height, ..canvas.area() };
        let inside = canvas.frame(area, "Which move?").inner(Margin::new(1, 0));
        let hidden = (menu.current + 1).saturating_sub(inside.height.into());
        for (mut line, (index, one)) in
            inside.rows().zip(menu.moves.iter().enumerate().skip(hidden))
        {
            let rule = play.game().machine().rule_of(&one.act);
            let deed = rule.map_or_else(|| one.task(), |rule| player_move(rules, rule));
            let captures = one.capturing();
            let (pointer, style) =
                if index == menu.current { ('▶', theme::CHOSEN) } else { (' ', theme::PLAIN) };
            canvas.button(line, Input::Item(index));
            canvas.write(&mut line, &format!("{pointer} {}  {}{captures} ", index + 1, one), style);
            canvas.write(&mut line, &format!(" {deed}"), theme::FAINT);
        }
        canvas.keys(&[
            (Input::Key(KeyCode::Up), "Up"),
            (Input::Key(KeyCode::Down), "Down"),
            (Input::Key(KeyCode::Enter), "Play it"),
            (Input::Key(KeyCode::Esc), "Cancel"),
        ]);
    }
}
