//! A play session, and all that the page draws of it.

use hunt::draw::Drawing;
use hunt::game::{
    GameInfo, ListedTurn, Picked, Picker, PositionView, Record, Seat, Session, Strength,
};
use hunt::{Match, Move};
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::rules::read_record;

/// A stranger's game may be very long, and the page must not have to lay all of it out.
const MOST_MOVES_LISTED: usize = 2_000;
const MOST_MOVES_SAID: usize = 6;

#[derive(Deserialize)]
pub struct Seating {
    seats: [Player; 2],
    level: u8,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Player {
    Person,
    Computer,
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Action {
    Open,
    /// With `from`, a piece was dragged from there.
    Pick {
        point: String,
        from: Option<String>,
    },
    PutDown,
    Enter(String),
    Computer(String),
    Undo,
    Redo,
    Restart,
    Resign,
    Draw,
    Pause,
    Unpause,
    Seat(Seating),
}

/// A session with the piece in hand. It is kept while requests go on from its record.
pub struct Table {
    record: String,
    session: Session,
    picker: Picker,
}

#[derive(Serialize)]
pub struct Scene<'a> {
    record: &'a str,
    title: String,
    info: GameInfo,
    drawing: Drawing,
    frame: Frame,
    picking: Option<Picking<'a>>,
    turns: Vec<ListedTurn>,
    move_count: usize,
    can_redo: bool,
    seats: [Seat; 2],
    level: Option<u8>,
    computer_is_due: bool,
    computer_learns: bool,
    learning_key: String,
}

#[derive(Serialize)]
struct Frame {
    position: PositionView,
    last_turn: Vec<Move>,
    said: Option<String>,
    result: Option<String>,
}

#[derive(Serialize)]
pub struct Past {
    frame: Frame,
    next: Option<Move>,
}

#[derive(Serialize)]
struct Picking<'a> {
    task: String,
    selected: Option<&'a str>,
    movable: Vec<String>,
    targets: Vec<String>,
    endings: Vec<Move>,
    choices: Vec<Choice>,
}

#[derive(Serialize)]
struct Choice {
    r#move: String,
    text: String,
}

impl Seating {
    /// The saved game in which these play on from `play`.
    pub fn record(&self, play: Match) -> String {
        Record::new(play, self.seats(), Strength::Level(self.level)).to_string()
    }

    fn seats(&self) -> [Seat; 2] {
        self.seats.map(|player| match player {
            Player::Person => Seat::Person,
            Player::Computer => Seat::Computer,
        })
    }
}

impl Table {
    pub fn of<'a>(kept: &'a mut Option<Self>, record: &str) -> Result<&'a mut Self> {
        let table = match kept.take() {
            Some(table) if table.record == record => table,
            _ => {
                let session = Session::new(read_record(record)?);
                Self { record: record.to_owned(), picker: Picker::new(session.play()), session }
            }
        };
        Ok(kept.insert(table))
    }

    pub fn act(&mut self, action: Action) -> Result<Scene<'_>> {
        let session = &mut self.session;
        match action {
            Action::Pick { point, from } => return self.pick(&point, from.as_deref()),
            Action::Open | Action::PutDown => {}
            Action::Enter(text) => drop(session.enter(&text)?),
            Action::Computer(word) => {
                let choice = legal(session.play(), &word).ok_or("the computer's move is stale")?;
                session.enter_for_computer(&choice)?;
            }
            Action::Undo => drop(session.undo()?),
            Action::Redo => drop(session.redo()?),
            Action::Restart => session.restart(),
            Action::Resign => session.resign()?,
            Action::Draw => session.agree_draw()?,
            Action::Pause => session.pause(),
            Action::Unpause => session.unpause(),
            Action::Seat(seating) => {
                session.set_seats(seating.seats());
                session.set_strength(Strength::Level(seating.level));
            }
        }
        self.record = session.record().to_string();
        self.picker = Picker::new(session.play());
        Ok(self.scene(&[]))
    }

    /// The game as it was saved after so many moves.
    pub fn branch(&self, moves: usize) -> String {
        let record = self.session.record();
        Record::new(record.play().after(moves), record.seats(), record.strength()).to_string()
    }

    /// The position after so many moves, and the move that `next` names in it.
    pub fn look(&self, moves: usize, next: Option<&str>) -> Past {
        let play = self.session.play().after(moves);
        Past { frame: Frame::of(&play), next: next.and_then(|word| legal(&play, word)) }
    }

    fn pick(&mut self, point: &str, from: Option<&str>) -> Result<Scene<'_>> {
        let play = self.session.play();
        if self.session.is_computers_turn() {
            return Ok(self.scene(&[]));
        }
        if let Some(from) = from.filter(|&from| self.picker.selected() != Some(from)) {
            self.picker.put_down();
            self.picker.pick(play, from)?;
        }
        if from == Some(point) {
            return Ok(self.scene(&[]));
        }
        match self.picker.pick(play, point)? {
            Picked::Move(chosen) => self.act(Action::Enter(chosen.to_string())),
            Picked::Choice(moves) => Ok(self.scene(&moves)),
            _ => Ok(self.scene(&[])),
        }
    }

    fn scene(&self, choices: &[Move]) -> Scene<'_> {
        let Self { record, session, picker } = self;
        let (play, game) = (session.play(), session.play().game());
        let choice = |one: &Move| Choice { r#move: one.to_string(), text: one.in_english() };
        let is_persons_turn = play.outcome().is_none() && !session.is_computers_turn();
        let picking = is_persons_turn.then(|| Picking {
            task: play.choices_in_english(),
            selected: picker.selected(),
            movable: picker.movable(),
            targets: picker.targets(),
            endings: picker.endings(),
            choices: choices.iter().map(choice).collect(),
        });
        let seats = session.record().seats();
        Scene {
            record,
            title: game.full_title(),
            info: game.info(),
            drawing: game.drawing(),
            frame: Frame::of(play),
            picking,
            turns: latest_turns(play),
            move_count: play.move_count(),
            can_redo: session.can_redo(),
            seats,
            level: match session.record().strength() {
                Strength::Level(level) => Some(level),
                _ => None,
            },
            computer_is_due: session.computer_is_due(),
            computer_learns: seats.contains(&Seat::Computer) && session.computer().learns(),
            learning_key: game.learning_key(),
        }
    }
}

impl Frame {
    fn of(play: &Match) -> Self {
        let length = play.move_list().last().map_or(0, |turn| turn.moves.len().min(64));
        Self {
            position: play.view(),
            last_turn: play.history_from(play.move_count() - length),
            said: play.last_turn_in_english(MOST_MOVES_SAID),
            result: play.result_in_english(),
        }
    }
}

fn latest_turns(play: &Match) -> Vec<ListedTurn> {
    let first = play.move_count().saturating_sub(MOST_MOVES_LISTED);
    let mut turns = play.move_list();
    turns.retain(|turn| turn.first >= first);
    turns
}

fn legal(play: &Match, word: &str) -> Option<Move> {
    play.moves().into_iter().find(|one| one.as_str() == word)
}
