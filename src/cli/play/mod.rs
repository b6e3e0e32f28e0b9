//! `hunt play`: sets up a `Session`, and hands it to the screen, the line mode or the JSON dialogue.

mod client;
mod command;
mod dialogue;
mod file;
pub(super) mod lines;
pub(super) mod prompt;
pub(super) mod screen;
#[cfg(unix)]
mod signals;
mod task;
mod words;

use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};

use clap::ValueHint;
use hunt::game::{Opened, Record, RecordFormat, Seat, Session, Strength};
use hunt::words::list;
use hunt::{Computer, Game, Match, Side};
use rand::{RngExt, SeedableRng};
use rand_pcg::Pcg64;

use super::arguments::{ChoiceArgs, Format, PositionArgs};
use super::output::note;
use super::records::ReadingArgs;
use super::{Failure, Result, output};
use client::Client;
pub(super) use file::RecordFile;

const EVERYBODY: [Seat; 2] = [Seat::Person; 2];
const NOBODY: [Seat; 2] = [Seat::Computer; 2];

/// Play a game, against the computer or another person
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("setup")
    .args(["variants", "settings", "text"])
    .multiple(true)
    .requires("named"))]
#[command(group = clap::ArgGroup::new("named").args(["game", "rules"]))]
#[command(group = clap::ArgGroup::new("record")
    .args(["rules", "number"])
    .multiple(true)
    .requires("resume")
    .conflicts_with("game"))]
#[command(group = clap::ArgGroup::new("source").args(["game", "resume"]))]
#[command(after_help = "\
Examples:
  hunt play
  hunt play bagh-chal --as Tigers --level 5 --save first.game
  hunt play --resume first.game")]
pub(super) struct Args {
    /// A rule file, or the name of a shipped game; without one, choose from the library
    #[arg(value_hint = ValueHint::FilePath)]
    game: Option<String>,

    #[command(flatten)]
    choices: ChoiceArgs,

    #[command(flatten)]
    position: PositionArgs,

    /// Whom you play: a player's name, `random`, `both` or `none` [default: the player who starts]
    #[arg(long = "as", value_name = "PLAYER")]
    side: Option<String>,

    /// The computer's strength: from 1 to 5, or `perfect` where the game can be solved [default: 3]
    #[arg(long, value_name = "N", value_parser = Strength::level)]
    level: Option<Strength>,

    /// Let the computer think for this many milliseconds a move, at full strength
    #[arg(long, value_name = "MS", value_parser = Strength::time, conflicts_with = "level")]
    time: Option<Strength>,

    /// With `--time`, think on this many threads; a level keeps to one, so that its games repeat
    #[arg(long, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=Computer::MAX_THREADS as i64))]
    threads: u16,

    /// Make the computer's moves at a level, and `--as random`, the same every time
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// Play perfectly and give exact hints, from a table that `hunt solve --save` wrote
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    #[arg(requires = "source")]
    table: Option<PathBuf>,

    /// Save the game in this new file after every move
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save: Option<PathBuf>,

    /// Go on with a recorded game or a link. A saved game is kept up to date, unless `--save` names
    /// another file
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    resume: Option<PathBuf>,

    #[command(flatten)]
    reading: ReadingArgs,

    /// Stop the computer after this many moves in a row, as with `--as none` [default: 500]
    #[arg(long, value_name = "N")]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    max_moves: Option<u32>,

    /// Print boards and read lines, even on a terminal
    #[arg(long)]
    plain: bool,

    /// With `json`, answer each line of input with one line of JSON
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args) -> Result {
    args.warn_of_idle_flags();
    let on_screen = args.format == Format::Text && !args.plain && screen::is_available();
    let mut client = match (&args.game, &args.resume) {
        (Some(game), _) => args.begin(args.position.start(&args.choices.load(game)?)?)?,
        (None, Some(path)) => args.resume(path)?,
        (None, None) if on_screen => return screen::choose_and_play(args),
        (None, None) => {
            let advice = "name a game, as in `hunt play bagh-chal`; `hunt list` shows them all";
            return Err(Failure::Usage(advice.to_owned()));
        }
    };
    let played = match args.format {
        Format::Text if on_screen => return screen::play(client),
        Format::Text => lines::run(&mut client),
        Format::Json => dialogue::run(&mut client),
    };
    client.close().and(played)
}

pub(super) fn warn_of_idle_flag(flag: &str, why: &str) {
    note!("warning: {flag} does nothing with --format json, {why}");
}

impl Args {
    fn warn_of_idle_flags(&self) {
        let is_saved = self.save.is_some() || self.resume.is_some();
        let flags = [
            (self.plain, "--plain", "which draws no board"),
            (self.max_moves.is_some(), "--max-moves", "where the computer moves only for `go`"),
            (self.side.is_some() && !is_saved, "--as", "but to say who may resign or agree a draw"),
        ];
        for (_, flag, why) in flags.into_iter().filter(|it| it.0 && self.format == Format::Json) {
            warn_of_idle_flag(flag, why);
        }
    }

    fn strength(&self) -> Option<Strength> {
        self.level.or(self.time)
    }

    fn seed(&self) -> u64 {
        self.seed.unwrap_or_else(any_seed)
    }

    fn begin(&self, play: Match) -> Result<Client> {
        let (seats, strength) = (self.chosen_seats(&play)?, self.strength().unwrap_or_default());
        let client = self.client(Session::new(Record::new(play, seats, strength)))?;
        client.prepare()?;
        self.saving(client)
    }

    fn resume(&self, path: &Path) -> Result<Client> {
        let (file, games) = RecordFile::open(path)?;
        let Opened { record, damage, .. } =
            self.reading.open(path, &games, &self.choices, &self.position)?;
        let is_saved = games.format() == RecordFormat::Saved;
        let file = file.filter(|file| self.save.as_ref().is_none_or(|other| file.is_at(other)));
        match damage {
            // Saving there would destroy the moves after the damage.
            Some(damage) if file.is_some() || self.save.is_none() => return Err(damage.into()),
            Some(damage) => output::diagnose(&damage),
            None => {}
        }
        let seats = (self.side.is_some() || !is_saved).then(|| self.chosen_seats(record.play()));
        let mut session = Session::new(record);
        seats.transpose()?.into_iter().for_each(|seats| session.set_seats(seats));
        self.strength().into_iter().for_each(|strength| session.set_strength(strength));
        let client = self.client(session)?;
        client.prepare()?;
        match file {
            Some(file) => Ok(client.saved_in(file)),
            None => self.saving(client),
        }
    }

    fn client(&self, session: Session) -> Result<Client> {
        let max_moves = self.max_moves.unwrap_or(Session::DEFAULT_MAX_MOVES);
        let mut session =
            session.seed(self.seed()).max_moves(max_moves).threads(self.threads.into());
        if self.threads > 1 && !matches!(session.record().strength(), Strength::Milliseconds(_)) {
            note!(
                "warning: --threads does nothing without --time, since a level keeps to one thread"
            );
        }
        if let Some(path) = &self.table {
            let table = super::solve::open_table(session.play().game(), path)?;
            session = session.with_table(table);
        }
        Ok(Client::new(session))
    }

    /// Saves at once, so that a file that cannot be written is known before the first move.
    fn saving(&self, mut client: Client) -> Result<Client> {
        if let Some(path) = &self.save {
            client.save_to(RecordFile::claim(path)?)?;
        }
        Ok(client)
    }

    fn chosen_seats(&self, play: &Match) -> Result<[Seat; 2]> {
        match (&self.side, self.format) {
            (Some(side), _) => self.seats(side, play.game()),
            (None, Format::Text) => Ok(against_computer(play.side())),
            (None, Format::Json) => Ok(EVERYBODY),
        }
    }

    fn seats(&self, wanted: &str, game: &Game) -> Result<[Seat; 2]> {
        let named = |same: &dyn Fn(&str) -> bool| {
            Side::BOTH.into_iter().find(|&side| same(game.player(side))).map(against_computer)
        };
        let lower = wanted.to_lowercase();
        let keyword = || match lower.as_str() {
            "both" => Some(EVERYBODY),
            "none" => Some(NOBODY),
            "random" => Some(self.by_lot()),
            _ => None,
        };
        let seats = named(&|name| name == wanted).or_else(keyword);
        seats.or_else(|| named(&|name| name.to_lowercase() == lower)).ok_or_else(|| {
            let choices = list(game.players().into_iter().chain(["random", "both", "none"]), "or");
            Failure::input(format!("`{wanted}` is not a player of this game; --as takes {choices}"))
        })
    }

    fn by_lot(&self) -> [Seat; 2] {
        let second: bool = Pcg64::seed_from_u64(self.seed()).random();
        against_computer(Side::BOTH[usize::from(second)])
    }
}

fn any_seed() -> u64 {
    RandomState::new().hash_one(())
}

fn against_computer(person: Side) -> [Seat; 2] {
    Side::BOTH.map(|side| if side == person { Seat::Person } else { Seat::Computer })
}
