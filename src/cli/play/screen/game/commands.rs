//! Typed commands, and the Ctrl keys that stand for them.

use hunt::game::Session;

use super::{GamePage, Leave};
use crate::play::client::{Client, Reply};
use crate::play::command::{self, Command};
use crate::play::screen::analysis::AnalysisPane;
use crate::play::screen::sheet::Sheet;
use crate::play::screen::terminal::Flow;
use crate::play::screen::theme;
use crate::play::task::Task;
use crate::play::words;

const HELP: [(&str, &str); 3] = [
    (
        "Making a move",
        "  Mouse        Click a point to place or remove a piece. To move one, click it
               and then its target, or drag it there.
  Arrow keys   Steer the cursor; Enter or Space picks, and Esc puts back.
  Tab          Go to the next point worth picking.
  Typing       Type a move or a command, and press Enter.
  Ctrl-D       End the turn (done), or pass, where the rules allow it.
",
    ),
    (
        "On the board",
        "  [ ]  the cursor             < >  the piece in hand     ●  where it may go
  ( )  the last move's end     ◌   where it began        ×  what it captured
  • •  a piece to take         •   a point to place on
  Pieces that can move are underlined.
",
    ),
    (
        "Keys (^ is Ctrl)",
        "  ^T hint   ^Z undo   ^Y redo   ^G go, or move now   ^P pause the computer
  ^R rules  ^S save   ^N new    ^E set up a position ^B look back at the game
  ^C quit   ^A analysis, on or off   ^W review: where did it go wrong?
  PgUp, PgDn and the wheel scroll the moves, or a large board.
",
    ),
];

impl GamePage<'_> {
    pub(super) fn control(&mut self, letter: char) -> Flow<Leave> {
        let command = match letter {
            'a' => Command::Analyse,
            'b' => Command::Replay,
            'c' => Command::Quit,
            'e' => Command::Setup,
            'g' => Command::Go,
            'n' => Command::New,
            'r' => Command::Rules,
            's' => Command::Save,
            't' => Command::Hint,
            'w' => Command::Review,
            'y' => Command::Redo,
            'z' => Command::Undo,
            'l' if self.has_library && self.is_sure('l', "leave it") => {
                return Flow::Leave(Leave::Library);
            }
            'p' => {
                self.client.pause();
                self.reply = None;
                return Flow::Stay;
            }
            _ => return Flow::Stay,
        };
        self.obey(command, "")
    }

    pub(super) fn obey(&mut self, command: Command, argument: &str) -> Flow<Leave> {
        match command {
            Command::Quit => return Flow::Quit,
            Command::Help => {
                let own = HELP.map(|(heading, text)| (heading, text.to_owned()));
                self.sheet = Some(Sheet::new("Help", [&own[..], &command::help()].concat()));
            }
            Command::Rules => self.sheet = Some(Sheet::rules(self.client.play().game())),
            Command::Moves => self.tell(words::legal(self.client.play())),
            Command::Position => self.tell(self.client.play().position()),
            Command::Board => self.message = None,
            Command::Hint => match self.entry.require_open().and_then(|()| self.client.hint()) {
                Ok(work) => self.hint = Some(Task::start(work)),
                Err(refusal) => self.refuse(refusal),
            },
            Command::Go => match (&self.reply, &self.hint) {
                (Some(reply), _) => reply.hurry(),
                (_, Some(hint)) => hint.hurry(),
                (None, None) => {
                    self.client.unpause();
                    self.think();
                }
            },
            Command::Save => {
                let reply = self.client.save_as(argument);
                self.pass_on(reply);
            }
            Command::Undo => self.change(|page| page.client.undo()),
            Command::Redo => self.change(|page| page.client.redo()),
            Command::Resign => self.end(|client| client.change(Session::resign)),
            Command::Draw => self.end(Client::offer_draw),
            Command::Swap => self.change(|page| page.client.swap()),
            Command::Level => self.change(|page| page.client.set_level(argument)),
            Command::New if self.is_sure('n', "start another") => {
                self.change(|page| page.client.restart());
            }
            Command::Analyse => {
                AnalysisPane::toggle(&mut self.views.analysis, &self.client.analyst())
            }
            Command::Review => return Flow::Leave(Leave::Review),
            Command::Replay => {
                return Flow::Leave(Leave::Replay(self.client.play().move_count()));
            }
            Command::Setup if !argument.is_empty() => {
                self.change(|page| page.client.set_up(argument))
            }
            Command::Setup if self.is_sure('e', "set up another") => {
                return Flow::Leave(Leave::Setup);
            }
            Command::New | Command::Setup => {}
        }
        Flow::Stay
    }

    fn change(&mut self, act: impl FnOnce(&mut Self) -> Reply) {
        let reply = act(self);
        if reply.is_ok() {
            self.refresh();
        }
        self.pass_on(reply);
    }

    fn end(&mut self, how: fn(&mut Client) -> Reply<()>) {
        let ended = how(self.client);
        self.change(|_| ended.map(|()| String::new()));
    }

    fn pass_on(&mut self, reply: Reply) {
        match reply {
            Ok(text) => self.tell(text),
            Err(refusal) => self.refuse(refusal),
        }
    }

    /// Whether the game may be given up: it is safe, or the warning is on the screen already.
    fn is_sure(&mut self, key: char, deed: &str) -> bool {
        let key = key.to_ascii_uppercase();
        let warning = format!("This game is not saved. ^S saves it; ^{key} again to {deed}.");
        let warning = Some((warning, theme::ALARM));
        let is_sure = !self.client.is_at_risk() || self.message == warning;
        if !is_sure {
            self.message = warning;
        }
        is_sure
    }
}
