//! Reads moves as people type them: in either case, with any separator or none, and a whole turn
//! at once.

use super::LegalMove;
use crate::board::{Board, Point};
use crate::machine::{Machine, Position};

/// Bounds the search among readings, each step of which lists a position's moves.
const MAX_STEPS: usize = 512;

/// Why some text is not a move.
#[derive(Clone, Debug)]
pub(crate) enum Misread {
    /// These moves could be read and leave the turn open, but the rest of the text is no move.
    Illegal { read: Vec<LegalMove>, rest: String },
    /// The text could mean any of these.
    Ambiguous(Vec<String>),
}

struct Reader<'a> {
    machine: &'a Machine,
    line: Vec<LegalMove>,
    readings: Vec<Vec<LegalMove>>,
    furthest: (Vec<LegalMove>, &'a str),
    steps: usize,
}

impl Machine {
    /// The legal moves of one turn that `text` spells.
    pub(crate) fn read_moves(
        &self,
        position: &Position,
        text: &str,
    ) -> Result<Vec<LegalMove>, Misread> {
        let text = text.to_lowercase();
        let text = text.trim_matches(is_separator);
        let mut reader = Reader {
            machine: self,
            line: Vec::new(),
            readings: Vec::new(),
            furthest: (Vec::new(), text),
            steps: 0,
        };
        reader.read(position, text);
        let Reader { mut readings, furthest: (read, rest), .. } = reader;
        let shortest = readings.iter().map(Vec::len).min();
        readings.retain(|reading| Some(reading.len()) == shortest);
        let spell = |reading: &Vec<LegalMove>| {
            reading.iter().map(|one| one.word.as_str()).collect::<Vec<_>>().join(",")
        };
        readings.dedup_by_key(|reading| spell(reading));
        match readings.len() {
            0 => Err(Misread::Illegal { read, rest: rest.to_owned() }),
            1 => Ok(readings.remove(0)),
            _ => Err(Misread::Ambiguous(readings.iter().map(spell).collect())),
        }
    }
}

impl<'a> Reader<'a> {
    fn read(&mut self, position: &Position, text: &'a str) {
        self.steps += 1;
        if self.steps > MAX_STEPS {
            return;
        }
        if text.len() < self.furthest.1.len() {
            self.furthest = (self.line.clone(), text);
        }
        let legal = self.machine.legal(position);
        let first_word = text.split(|c: char| c == ',' || c.is_whitespace()).next().unwrap_or(text);
        let exact = legal.iter().find(|one| one.word.to_lowercase() == first_word);
        if let Some(one) = exact {
            let known = self.readings.len();
            self.follow(one, &text[first_word.len()..]);
            if self.readings.len() > known {
                return;
            }
        }
        for one in &legal {
            for rest in self.after_spelling(one, text) {
                if exact.is_none_or(|exact| exact.mv != one.mv)
                    || rest.len() + first_word.len() != text.len()
                {
                    self.follow(one, rest);
                }
            }
        }
    }

    fn follow(&mut self, one: &LegalMove, rest: &'a str) {
        let rest = rest.trim_start_matches(is_separator);
        self.line.push(one.clone());
        if rest.is_empty() || (rest == "done" && one.ends_turn()) {
            self.readings.push(self.line.clone());
        } else if !one.ends_turn() {
            self.read(&one.after, rest);
        }
        self.line.pop();
    }

    /// What is left of `text` after each way in which it can begin with `one`.
    fn after_spelling(&self, one: &LegalMove, text: &'a str) -> Vec<&'a str> {
        let name = |point| self.machine.rules.board.name(point);
        let mut parts = one.word.split('/');
        let plain = parts.next().unwrap_or_default();
        let mut rests: Vec<_> = match (one.act.from, one.act.to) {
            (Some(from), Some(to)) => {
                let goes_on = self
                    .line
                    .last()
                    .is_some_and(|last| last.act.from.is_some() && last.act.to == Some(from));
                let starts =
                    after_name(text, name(from)).into_iter().chain(goes_on.then_some(text));
                starts.filter_map(|rest| after_link(rest, name(to))).collect()
            }
            (Some(cleared), None) => after_link(text, name(cleared)).into_iter().collect(),
            (None, _) => after_name(text, plain).into_iter().collect(),
        };
        for tag in parts {
            let tagged: Vec<_> = rests.iter().filter_map(|rest| after_name(rest, tag)).collect();
            rests.extend(tagged);
        }
        rests
    }
}

fn is_separator(c: char) -> bool {
    !c.is_alphanumeric()
}

/// What follows `name` at the start of `text`, unless the name stops in the middle of a number.
fn after_name<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let rest = text.trim_start_matches(is_separator).strip_prefix(&name.to_lowercase())?;
    (!rest.starts_with(char::is_numeric)).then_some(rest)
}

/// As `after_name`, past an `x` or a `to` if need be.
fn after_link<'a>(text: &'a str, name: &str) -> Option<&'a str> {
    let past = |link| after_name(text.trim_start_matches(is_separator).strip_prefix(link)?, name);
    after_name(text, name).or_else(|| past("x")).or_else(|| past("to"))
}

/// The points with whose names `text` begins, and the first word of it that names none.
pub(crate) fn points_named(board: &Board, text: &str) -> (Vec<Point>, Option<String>) {
    let text = text.to_lowercase();
    let (mut points, mut rest) = (Vec::new(), text.as_str());
    loop {
        let named =
            board.points().filter_map(|point| Some((point, after_link(rest, board.name(point))?)));
        let Some((point, after)) = named.min_by_key(|(_, after)| after.len()) else {
            let stray = rest.split(is_separator).find(|word| !word.is_empty());
            let stray = stray
                .map(|word| word.strip_prefix('x').filter(|_| !points.is_empty()).unwrap_or(word));
            return (points, stray.map(str::to_owned));
        };
        points.push(point);
        rest = after;
    }
}
