//! The line mode, for pipes and `--plain`: a board after each turn, and a prompt.

use std::io;

use hunt::draw::TextBoard;
use hunt::game::Session;
use hunt::words::{count, printable};
use hunt::{Error, Match, Side};

use super::client::{Client, Reply};
use super::command::{self, Command};
use super::prompt::Prompt;
use super::{task, words};
use crate::Result;
use crate::output::{note, say};

/// Prints the positions of one game.
pub(crate) struct Printer(TextBoard);

impl Printer {
    pub(crate) fn new(play: &Match) -> Self {
        Self(TextBoard::new(play.game(), 78, 19))
    }

    pub(crate) fn title(play: &Match) -> io::Result<()> {
        say!("{}", play.game().full_title())
    }

    /// The board, what stands beside it, and any result.
    pub(crate) fn board(&self, play: &Match) -> io::Result<()> {
        say!("\n{}", self.0.text(play))?;
        for fact in play.facts() {
            say!("{fact}")?;
        }
        play.result_in_english().map_or(Ok(()), |result| say!("\n{result}"))
    }

    pub(crate) fn last_turn(play: &Match) -> io::Result<()> {
        let turn = play.last_turn_in_english(usize::MAX);
        turn.map_or(Ok(()), |turn| say!("{}. {turn}", play.round()))
    }
}

struct Lines<'a> {
    client: &'a mut Client,
    printer: Printer,
    /// The failure to save that was last reported.
    warned: Option<String>,
}

pub(super) fn run(client: &mut Client) -> Result {
    Printer::title(client.play())?;
    let game = client.play().game();
    let seats = Side::BOTH.map(|side| format!("{}: {}.", game.player(side), client.occupant(side)));
    let advice = if client.is_watched() { "" } else { " Type a move, or `help`." };
    say!("{}{advice}", seats.join(" "))?;
    let mut lines = Lines { printer: Printer::new(client.play()), client, warned: None };
    let (mut prompt, mut shown) = (Prompt::new(), None);
    loop {
        lines.warn();
        while lines.client.computer_is_due() {
            match lines.client.go() {
                Ok(()) => lines.announce()?,
                Err(refusal) => {
                    lines.client.pause();
                    tell(Err(refusal))?;
                }
            }
        }
        let play = lines.client.play();
        let seen = Some((play.position(), play.move_count(), play.agreement()));
        if shown != seen {
            shown = seen;
            lines.show()?;
        }
        let may_go_on = prompt.is_at_terminal() && lines.client.is_computers_turn();
        if lines.client.is_watched() && !may_go_on {
            return Ok(());
        }
        let name = if play.outcome().is_some() { "Game over" } else { play.turn() };
        let name = format!("{name}> ");
        lines.client.learn_meanwhile();
        let Some(text) = prompt.read(&name)? else { return Ok(()) };
        match Command::read(&text, lines.client.play()) {
            Some((Command::Quit, _)) => return Ok(()),
            Some((command, argument)) => lines.obey(command, argument)?,
            None if text.trim().is_empty() => {}
            None => lines.enter(&text)?,
        }
    }
}

impl Lines<'_> {
    fn show(&self) -> io::Result<()> {
        let play = self.client.play();
        self.printer.board(play)?;
        if self.client.is_computers_turn() {
            let moves = count(play.move_count(), "move");
            say!("\nThe computer has stopped after {moves}, with the game unfinished.")
        } else if play.outcome().is_none() {
            say!("\n{} to play: {}.", play.turn(), play.choices_in_english())
        } else {
            Ok(())
        }
    }

    /// Says what the turn was, once it is over.
    fn announce(&mut self) -> io::Result<()> {
        self.warn();
        let play = self.client.play();
        if play.is_mid_turn() { Ok(()) } else { Printer::last_turn(play) }
    }

    fn warn(&mut self) {
        let failure = self.client.unsaved().map(Error::to_string);
        match &failure {
            _ if failure == self.warned => {}
            Some(why) => note!("warning: {why}; the game goes on, and `save FILE` saves elsewhere"),
            None => note!("The game is saved again."),
        }
        self.warned = failure;
    }

    fn enter(&mut self, text: &str) -> io::Result<()> {
        match self.client.enter(text) {
            Ok(()) => self.announce(),
            Err(refusal) => tell(Err(refusal)),
        }
    }

    fn obey(&mut self, command: Command, argument: &str) -> io::Result<()> {
        let client = &mut *self.client;
        tell(match command {
            Command::Help => {
                let sections = command::help().map(|(heading, text)| format!("{heading}\n{text}"));
                return say!("{}", sections.join("\n"));
            }
            Command::Rules => return say!("{}", client.play().game().rules_in_english()),
            Command::Position => return say!("{}", client.play().position()),
            Command::Board => return self.show(),
            Command::Quit => return Ok(()),
            Command::Go => match client.go() {
                Ok(()) => {
                    client.unpause();
                    return self.announce();
                }
                Err(refusal) => Err(refusal),
            },
            Command::Hint => client.hint().map(|work| {
                task::wait_for(work).map(|it| words::wrapped(&words::hint(&it))).unwrap_or_default()
            }),
            Command::Analyse => client.play().require_unfinished().and_then(|()| {
                client.study(&|analyst, play, job| analyst.analyse(play, job).to_string())
            }),
            Command::Review => {
                client.study(&|analyst, play, job| match analyst.review(play, job) {
                    Ok(review) => review.to_string(),
                    Err(cancelled) => words::sentence(cancelled),
                })
            }
            Command::Moves => Ok(words::wrapped(&words::legal(client.play()))),
            Command::Resign => return client.change(Session::resign).or_else(|why| tell(Err(why))),
            Command::Draw => return client.offer_draw().or_else(|why| tell(Err(why))),
            Command::Setup => client.set_up(argument),
            Command::Replay => Ok(words::wrapped(&client.play().rounds().join(" "))),
            Command::Undo => client.undo(),
            Command::Redo => client.redo(),
            Command::Swap => client.swap(),
            Command::New => client.restart(),
            Command::Level => client.set_level(argument),
            Command::Save => client.save_as(argument),
        })
    }
}

fn tell(reply: Reply) -> io::Result<()> {
    match reply {
        Ok(text) => say!("{}", printable(&text)),
        Err(refusal) => say!("{}", words::sentence(refusal)),
    }
}
