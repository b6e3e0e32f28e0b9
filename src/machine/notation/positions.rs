//! A position as one line of text, such as `Tigers placement goat=b1,c2*3+16 tiger=a1,e5`.

use std::collections::HashSet;

use super::find_name;
use crate::board::{Point, PointSet};
use crate::machine::{Machine, Place, Position, Shuttle, Stage, with_engine};
use crate::rules::{MarkRole, PhaseId, PieceId, Side};

/// The most that `captured:` and `turns:` may say, which leaves room to play on.
const MAX_COUNT: i32 = 1_000_000_000;

impl Machine {
    pub(crate) fn write_position(&self, position: &Position) -> String {
        let rules = &self.rules;
        let name = |point| rules.board.name(point);
        let Stage { phase, side, place } = position.stage;
        let mut words = vec![rules[side].name.clone(), rules[phase].name.clone()];
        for piece in rules.piece_ids().filter(|&piece| position.left(piece) > 0) {
            let pile = |(point, height)| match height {
                1 => name(point).to_owned(),
                _ => format!("{}*{height}", name(point)),
            };
            let piles = position.piles(piece).map(pile).collect::<Vec<_>>().join(",");
            words.push(match position.reserves[piece.index()] {
                0 => format!("{}={piles}", rules[piece].name),
                reserve => format!("{}={piles}+{reserve}", rules[piece].name),
            });
        }
        for (counter, value) in rules.counters.iter().zip(&position.counters) {
            words.push(format!("{}={value}", counter.name));
        }
        for (mark, points) in rules.marks.iter().zip(&position.marks) {
            if mark.role != MarkRole::Own && points.is_empty() {
                continue;
            }
            words.push(format!(
                "{}={}",
                mark.name,
                points.iter().map(name).collect::<Vec<_>>().join(",")
            ));
        }
        for piece in rules.piece_ids() {
            let captured = position.captured[piece.index()];
            if captured != self.missing(position, piece) {
                words.push(format!("captured:{}={captured}", rules[piece].name));
            }
        }
        for side in Side::BOTH {
            let (player, turns) = (&rules[side].name, position.turns[side.index()]);
            if turns > 0 {
                words.push(format!("turns:{player}={turns}"));
            }
            let Shuttle { from, to, run } = position.shuttles[side.index()];
            if run > 0 {
                words.push(format!("shuttled:{player}={}-{}*{run}", name(from), name(to)));
            }
        }
        match place {
            Place::AfterPass => words.push("turn:after=pass".to_owned()),
            Place::Step(step) => words.push(format!("turn:step={step}")),
            Place::Start | Place::End { .. } => {}
        }
        words.extend(position.moved.map(|point| format!("turn:moved={}", name(point))));
        words.join(" ")
    }

    /// How many of the `piece`s with which the game starts are gone.
    pub(crate) fn missing(&self, position: &Position, piece: PieceId) -> i32 {
        (self.core.features.totals[piece.index()] - position.left(piece)).max(0)
    }

    /// Reads what `write_position` writes, or says what is wrong with it.
    pub(crate) fn read_position(&self, text: &str) -> Result<Position, String> {
        let mut position = self.start();
        position.pieces.fill(None);
        position.reserves.fill(0);
        let mut reader =
            Reader { machine: self, position, side: None, phase: None, captured: Vec::new() };
        let mut keys = HashSet::new();
        // Spaces typed around its signs do not split a word. An empty mark ends in `=`, so that
        // sign closes up only when there is a space before it too.
        let text = text.replace(" = ", "=");
        let text = [",", "+", "*"].into_iter().fold(text, |text, sign| {
            text.split(sign).map(str::trim).collect::<Vec<_>>().join(sign)
        });
        for word in text.split_whitespace() {
            match word.split_once('=') {
                None => reader.stage(word)?,
                Some((key, _)) if !keys.insert(key) => {
                    return Err(format!("`{key}` is given twice"));
                }
                Some((key, value)) => match key.split_once(':') {
                    None => reader.named(key, value)?,
                    Some((topic, subject)) => reader.detail(topic, subject, value)?,
                },
            }
        }
        reader.finish()
    }

    /// A position that was put together by hand, ready to play, or what is wrong with it.
    pub(crate) fn settled(&self, mut position: Position) -> Result<Position, String> {
        let features = &self.core.features;
        for piece in self.rules.piece_ids().filter(|piece| features.conserved[piece.index()]) {
            let (name, total) = (&self.rules[piece].name, features.totals[piece.index()]);
            let found = position.left(piece) + position.captured[piece.index()];
            if found != total {
                return Err(format!("it counts {found} of `{name}`, and the game has {total}"));
            }
        }
        let node = self.automaton.node(position.stage).map(|node| self.automaton.graph[node].stage);
        let stage = node.filter(|stage| !matches!(stage.place, Place::End { .. }));
        position.stage = stage.ok_or("this player's turn has no such place")?;
        position.history = Default::default();
        Ok(with_engine!(self, |engine| {
            let (mut state, mut workspace) = engine.pack(&position);
            engine.settle(&mut state, &mut workspace);
            engine.unpack(&state, &workspace)
        }))
    }
}

struct Reader<'a> {
    machine: &'a Machine,
    position: Position,
    side: Option<Side>,
    phase: Option<PhaseId>,
    captured: Vec<(PieceId, i32)>,
}

fn number<T: TryFrom<i64>>(
    text: &str,
    what: &str,
    low: impl Into<i64>,
    high: impl Into<i64>,
) -> Result<T, String> {
    let (low, high) = (low.into(), high.into());
    let value = text.parse().ok().filter(|value| (low..=high).contains(value));
    let value = value.and_then(|value: i64| value.try_into().ok());
    value.ok_or_else(|| format!("{what} must be a number from {low} to {high}, not `{text}`"))
}

impl Reader<'_> {
    fn point(&self, name: &str) -> Result<Point, String> {
        self.machine.find_point(name)
    }

    fn player(&self, name: &str) -> Result<usize, String> {
        find_name(name, "a player", self.machine.rules.players.iter().map(|player| &player.name))
    }

    fn stage(&mut self, word: &str) -> Result<(), String> {
        let rules = &self.machine.rules;
        let players = rules.players.iter().map(|player| &player.name);
        let names = players.chain(rules.phases.iter().map(|phase| &phase.name));
        let mut found = find_name(word, "a player or a phase", names)?;
        // The phase that a game has by default may share its name with a player.
        if found < 2 && self.side.is_some() {
            found = rules.phases.iter().position(|it| it.name == word).map_or(found, |at| at + 2);
        }
        let repeated = match found {
            player @ 0..2 => self.side.replace(Side::BOTH[player]).map(|_| "player to move"),
            phase => self.phase.replace(PhaseId(phase as u8 - 2)).map(|_| "phase"),
        };
        repeated.map_or(Ok(()), |what| Err(format!("`{word}` is a second {what}")))
    }

    fn named(&mut self, name: &str, value: &str) -> Result<(), String> {
        let rules = &self.machine.rules;
        let pieces = rules.pieces.iter().map(|piece| &piece.name);
        let counters = rules.counters.iter().map(|counter| &counter.name);
        let names = pieces.chain(counters).chain(rules.marks.iter().map(|mark| &mark.name));
        let index = find_name(name, "a piece, counter or mark", names)?;
        let Some(index) = index.checked_sub(rules.pieces.len()) else {
            return self.piece(PieceId(index as u8), value);
        };
        match rules.counters.get(index) {
            Some(counter) => {
                self.position.counters[index] =
                    number(value, &format!("`{name}`"), counter.low, counter.high)?;
            }
            None => {
                let points = value.split_terminator(',').map(|point| self.point(point));
                self.position.marks[index - rules.counters.len()] =
                    points.collect::<Result<PointSet, _>>()?;
            }
        }
        Ok(())
    }

    fn piece(&mut self, piece: PieceId, value: &str) -> Result<(), String> {
        let (piles, reserve) = value.split_once('+').unwrap_or((value, "0"));
        self.position.reserves[piece.index()] = number(reserve, "a reserve", 0, u8::MAX)?;
        let features = &self.machine.core.features;
        if reserve != "0" && features.conserved[piece.index()] {
            number::<u8>(reserve, "this reserve", 0, self.machine.rules[piece].reserve)?;
        }
        for pile in piles.split_terminator(',') {
            let (name, height) = pile.split_once('*').unwrap_or((pile, "1"));
            let height: u8 = number(height, "a pile's height", 1, u8::MAX)?;
            if height > 1 && !features.piles {
                return Err(format!("`{pile}` is a pile, and this game has none"));
            }
            let point = self.point(name)?;
            if self.position.pieces[point.index()].replace((piece, height)).is_some() {
                return Err(format!("`{name}` is given twice"));
            }
        }
        Ok(())
    }

    fn detail(&mut self, topic: &str, subject: &str, value: &str) -> Result<(), String> {
        let (rules, features) = (&self.machine.rules, &self.machine.core.features);
        match (topic, subject) {
            ("captured", _) => {
                let piece =
                    find_name(subject, "a piece", rules.pieces.iter().map(|piece| &piece.name))?;
                self.captured
                    .push((PieceId(piece as u8), number(value, "`captured`", 0, MAX_COUNT)?));
            }
            // What no rule of the game reads is dropped, so that a position also serves its variants.
            ("turns", _) => {
                let side = self.player(subject)?;
                self.position.turns[side] =
                    features.turn_caps[side].min(number(value, "`turns`", 0, MAX_COUNT)?);
            }
            ("shuttled", _) => {
                let side = self.player(subject)?;
                let (route, run) = value.split_once('*').unwrap_or((value, "1"));
                let (from, to) = route
                    .split_once('-')
                    .ok_or(format!("`{route}` is not a move such as `a1-a2`"))?;
                let run =
                    features.shuttle_caps[side].min(number(run, "a run of moves", 1, u16::MAX)?);
                let shuttle = Shuttle { from: self.point(from)?, to: self.point(to)?, run };
                self.position.shuttles[side] = if run > 0 { shuttle } else { Shuttle::default() };
            }
            ("turn", "after") if value == "pass" => self.position.stage.place = Place::AfterPass,
            ("turn", "step") => {
                self.position.stage.place = Place::Step(number(value, "a step", 1, u16::MAX)?);
            }
            ("turn", "moved") => self.position.moved = Some(self.point(value)?),
            _ => return Err(format!("`{topic}:{subject}={value}` is not part of a position")),
        }
        Ok(())
    }

    fn finish(self) -> Result<Position, String> {
        let Self { machine, mut position, side, phase, captured } = self;
        let rules = &machine.rules;
        let example = || machine.write_position(&machine.start());
        let lacks = |what| format!("it does not name {what}; the start is written `{}`", example());
        position.stage.side = side.ok_or_else(|| lacks("the player to move"))?;
        let only_phase = (rules.phases.len() == 1).then_some(position.stage.phase);
        position.stage.phase = phase.or(only_phase).ok_or_else(|| lacks("the phase"))?;
        for piece in rules.piece_ids() {
            let given = captured.iter().find(|given| given.0 == piece).map(|given| given.1);
            position.captured[piece.index()] = given.unwrap_or(machine.missing(&position, piece));
        }
        machine.settled(position)
    }
}
