//! Reads moves as people type them: in either case, with any separator or none, with the piece and
//! its victims as tafl records give them, by the points' numbers, and a whole turn at once.
//!
//! Words that `hunt` wrote are simply looked up. Other text can often be split in several ways, so
//! its readings advance through it side by side, and those that reach one position at one place in
//! the text are merged. Either way the work grows in step with the text.

use std::collections::BTreeMap;

use super::LegalMove;
use super::names::{
    PointNames, after_cross, after_link, after_name, fold, is_separator, points_named,
    skip_separators, without_numbers,
};
use crate::board::Point;
use crate::machine::{Machine, Position};
use crate::rules::PieceId;

/// The most readings that go on from one place in the text.
const MAX_READINGS: usize = 16;

/// Why some text is not a move.
#[derive(Clone, Debug)]
pub(crate) enum Misread {
    /// These moves could be read and leave the turn open, but the rest of the text is no move.
    Illegal { read: Vec<LegalMove>, rest: String, claim: Option<Box<FalseClaim>> },
    /// The text could mean any of these.
    Ambiguous(Vec<String>),
}

/// Something untrue that the text says of a move.
#[derive(Clone, Debug)]
pub(crate) enum FalseClaim {
    /// It has an `x`, and this move captures nothing.
    Capture(LegalMove),
    /// This move captures nothing on this point.
    Victim(LegalMove, Point),
    /// The piece on this point is not of this kind.
    Piece(Point, PieceId),
    /// This move's rule is not called so.
    Name(LegalMove, String),
}

/// Of several readings, the cheapest is meant.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    /// Moves with a piece or victims beside them. Where `a1xa3xc3` can be two jumps, it is.
    annotated: usize,
    /// Moves that are not spelled as their words.
    loose: usize,
    moves: usize,
}

/// The last move of a reading.
struct Step {
    /// An index into `Reader::steps`.
    previous: Option<usize>,
    one: LegalMove,
    cost: Cost,
}

struct Reader<'a> {
    machine: &'a Machine,
    start: &'a Position,
    names: PointNames,
    steps: Vec<Step>,
    /// The readings that have yet to go on, by the length of the text that they leave.
    open: BTreeMap<usize, Vec<usize>>,
    /// The first untruth in a move from the reading that went on last.
    claim: Option<FalseClaim>,
}

impl Machine {
    /// The legal moves of one turn that `text` spells.
    pub(crate) fn read_moves(
        &self,
        position: &Position,
        text: &str,
    ) -> Result<Vec<LegalMove>, Misread> {
        if let Some(moves) = self.read_words(position, text) {
            return Ok(moves);
        }
        let names = PointNames::of(&self.rules.board);
        let text = without_numbers(&self.rules.board, &names, &fold(text));
        let (steps, open) = Default::default();
        let reader = Reader { machine: self, start: position, names, steps, open, claim: None };
        reader.read(&text).or_else(|misread| {
            match (&misread, points_named(&self.rules.board, &text)) {
                (Misread::Illegal { .. }, (points, None)) => {
                    self.read_route(position, &points).unwrap_or(Err(misread))
                }
                _ => Err(misread),
            }
        })
    }

    /// The moves of one turn, if `text` is exactly their words.
    fn read_words(&self, position: &Position, text: &str) -> Option<Vec<LegalMove>> {
        let mut moves: Vec<LegalMove> = Vec::new();
        for word in text.split(ends_word).filter(|word| !word.is_empty()) {
            let now = match moves.last() {
                Some(last) if last.ends_turn() => return None,
                Some(last) => &last.after,
                None => position,
            };
            moves.push(self.legal(now).into_iter().find(|one| one.word == word)?);
        }
        (!moves.is_empty()).then_some(moves)
    }
}

fn ends_word(c: char) -> bool {
    c == ',' || c.is_whitespace()
}

impl Reader<'_> {
    fn read(mut self, text: &str) -> Result<Vec<LegalMove>, Misread> {
        let (mut last, mut rest) = (None, skip_separators(text));
        self.extend(None, rest);
        while let Some((length, readings)) = self.open.pop_last() {
            if length == 0 {
                return self.choose(readings);
            }
            rest = &text[text.len() - length..];
            for &reading in readings.iter().rev() {
                (last, self.claim) = (Some(reading), None);
                self.extend(last, rest);
            }
        }
        let position = last.map_or(self.start, |last| &self.steps[last].one.after);
        let mut claim = self.claim.take();
        // The refusal is about the points, once the piece before them has been found right.
        for piece in self.machine.rules.piece_ids() {
            let Some(bare) = self.after_piece(rest, piece) else { continue };
            let Some((point, _)) = self.names.first(bare) else { continue };
            let standing = position.pieces[point.index()].map(|(piece, _)| piece);
            if standing.is_some_and(|standing| self.after_piece(rest, standing).is_none()) {
                claim = Some(FalseClaim::Piece(point, piece));
            }
            rest = bare;
            break;
        }
        let (read, rest) = (self.moves(last), rest.trim_end_matches(is_separator).to_owned());
        Err(Misread::Illegal { read, rest, claim: claim.map(Box::new) })
    }

    /// `readings` are whole, cheapest first, and lead to different positions.
    fn choose(&self, mut readings: Vec<usize>) -> Result<Vec<LegalMove>, Misread> {
        let cheapest = self.steps[readings[0]].cost;
        readings.retain(|&reading| self.steps[reading].cost == cheapest);
        let spell = |reading| {
            let words: Vec<_> = self.moves(Some(reading)).into_iter().map(|one| one.word).collect();
            words.join(",")
        };
        match readings[..] {
            [only] => Ok(self.moves(Some(only))),
            _ => Err(Misread::Ambiguous(readings.into_iter().map(spell).collect())),
        }
    }

    fn moves(&self, last: Option<usize>) -> Vec<LegalMove> {
        let steps = std::iter::successors(last, |&step| self.steps[step].previous);
        let mut moves: Vec<_> = steps.map(|step| self.steps[step].one.clone()).collect();
        moves.reverse();
        moves
    }

    /// Adds each move with which `text` can go on from the reading that ends in `previous`.
    fn extend(&mut self, previous: Option<usize>, text: &str) {
        let last = previous.map(|step| &self.steps[step]);
        let position = last.map_or(self.start, |last| &last.one.after).clone();
        let landed = last.and_then(|last| last.one.act.from.and(last.one.act.to));
        let so_far = last.map_or_else(Cost::default, |last| last.cost);
        for one in self.machine.legal(&position) {
            let exact = text.strip_prefix(&fold(&one.word));
            let exact = exact.filter(|rest| rest.is_empty() || rest.starts_with(ends_word));
            let mut spellings = self.spellings(&position, &one, text, landed);
            spellings.extend(exact.map(|rest| (rest, false)));
            for (rest, is_annotated) in spellings {
                let cost = Cost {
                    annotated: so_far.annotated + usize::from(is_annotated),
                    loose: so_far.loose + usize::from(Some(rest) != exact),
                    moves: so_far.moves + 1,
                };
                let left = match skip_separators(rest) {
                    "" => 0,
                    rest if one.ends_turn() && rest.trim_end_matches(is_separator) == "done" => 0,
                    _ if one.ends_turn() => continue,
                    // Keeps a `×`, which says that the next move captures.
                    _ => rest.trim_start_matches(|c| is_separator(c) && c != '×').len(),
                };
                self.add(left, Step { previous, one: one.clone(), cost });
            }
        }
    }

    /// Of two readings that do the same, only the cheaper or else the first is kept.
    fn add(&mut self, left: usize, step: Step) {
        let readings = self.open.entry(left).or_default();
        let same = readings.iter().position(|&it| self.steps[it].one.after == step.one.after);
        match same {
            Some(same) if self.steps[readings[same]].cost <= step.cost => return,
            Some(same) => drop(readings.remove(same)),
            None => {}
        }
        let place = readings.partition_point(|&it| self.steps[it].cost <= step.cost);
        readings.insert(place, self.steps.len());
        readings.truncate(MAX_READINGS);
        self.steps.push(step);
    }

    /// What is left of `text` after each way in which it can begin with `one`, and whether that way
    /// names the piece or its victims. `landed` is where the same text has just moved a piece.
    fn spellings<'t>(
        &mut self,
        position: &Position,
        one: &LegalMove,
        text: &'t str,
        landed: Option<Point>,
    ) -> Vec<(&'t str, bool)> {
        let piece = self.machine.piece_of(position, &one.act);
        let past_piece = piece.and_then(|piece| self.after_piece(text, piece));
        let mut found = Vec::new();
        for (text, names_piece) in [(Some(text), false), (past_piece, true)] {
            for (rest, says_capture) in text.map_or(Vec::new(), |it| self.routes(one, it, landed)) {
                if says_capture && !self.machine.is_capture(position, one) {
                    self.claim.get_or_insert_with(|| FalseClaim::Capture(one.clone()));
                } else {
                    found.push((rest, names_piece));
                }
            }
        }
        for (rest, is_annotated) in std::mem::take(&mut found) {
            let rests = self.after_rule_name(one, rest);
            found.extend(rests.into_iter().map(|rest| (rest, is_annotated)));
        }
        for tag in one.word.split('/').skip(1).map(fold) {
            let tagged = found.iter().filter_map(|&(rest, it)| Some((after_name(rest, &tag)?, it)));
            found.extend(tagged.collect::<Vec<_>>());
        }
        for (rest, _) in found.clone() {
            found.extend(self.after_victims(position, one, rest).into_iter().map(|it| (it, true)));
        }
        found
    }

    /// What may follow `one`, when `text` follows its points and may begin with what its rule is
    /// called, or the initial of that: the `A` of `e3-e4A`. Nothing, if that is another rule's.
    fn after_rule_name<'t>(&mut self, one: &LegalMove, text: &'t str) -> Vec<&'t str> {
        let after = |name: &str| {
            let name = fold(name);
            let initial = name.chars().take(1).collect();
            let is_whole = |rest: &&str| {
                !rest.starts_with(char::is_alphanumeric)
                    || self.names.first(rest).is_some()
                    || after_cross(rest).is_some()
            };
            let rest =
                [name, initial].into_iter().filter_map(|it| after_name(text, &it)).find(is_whole);
            rest.filter(|_| self.names.first(text).is_none())
        };
        let own = self.machine.rule_of(&one.act).and_then(|rule| rule.name.as_deref());
        if let Some(rest) = own.and_then(after) {
            return vec![text, rest];
        }
        let mut names = self.machine.automaton.moves.iter().filter_map(|rule| rule.name.as_ref());
        let Some(other) = names
            .find(|name| after(name).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric)))
        else {
            return vec![text];
        };
        self.claim.get_or_insert_with(|| FalseClaim::Name(one.clone(), other.clone()));
        Vec::new()
    }

    /// What follows the points of `one` in `text`, and whether an `x` came before the last.
    fn routes<'t>(
        &self,
        one: &LegalMove,
        text: &'t str,
        landed: Option<Point>,
    ) -> Vec<(&'t str, bool)> {
        let name = |point| self.names.name(point);
        let plain = |name| after_name(text, name).map(|rest| (rest, false)).into_iter().collect();
        match (one.act.from, one.act.to) {
            (Some(from), Some(to)) => {
                let goes_on = (landed == Some(from)).then_some(text);
                let starts = after_name(text, name(from)).into_iter().chain(goes_on);
                starts.flat_map(|rest| after_link(rest, name(to))).collect()
            }
            (Some(cleared), None) => after_link(text, name(cleared)).collect(),
            (None, Some(to)) => plain(name(to)),
            (None, None) => plain(one.word.split('/').next().unwrap_or_default()),
        }
    }

    /// What follows each of the victims that `text` lists, as in `xc2xb1` or `xc2/b1`.
    fn after_victims<'t>(
        &mut self,
        position: &Position,
        one: &LegalMove,
        mut text: &'t str,
    ) -> Vec<&'t str> {
        let mut rests = Vec::new();
        let mut victims = self.machine.captures(position, &one.act, &one.after);
        let link = |text: &'t str, is_first| match is_first {
            true => after_cross(text),
            false => after_cross(text).or(text.strip_prefix('/')),
        };
        while let Some(named) = link(text, rests.is_empty()) {
            let found = victims.iter().enumerate().find_map(|(index, &(point, piece))| {
                let named = self.after_piece(named, piece).unwrap_or(named);
                Some((index, after_name(named, self.names.name(point))?))
            });
            let Some((index, rest)) = found else {
                if let Some((point, _)) = self.names.first(named).filter(|_| one.ends_turn()) {
                    self.claim.get_or_insert_with(|| FalseClaim::Victim(one.clone(), point));
                }
                break;
            };
            victims.remove(index);
            rests.push(rest);
            text = rest;
        }
        rests
    }

    /// What follows the name, symbol or initial of `piece`, unless that is the start of a point.
    fn after_piece<'t>(&self, text: &'t str, piece: PieceId) -> Option<&'t str> {
        let piece = &self.machine.rules[piece];
        let initial = piece.name.chars().take(1).collect();
        let rest = [piece.name.clone(), piece.symbol.to_string(), initial]
            .into_iter()
            .filter_map(|name| skip_separators(text).strip_prefix(&fold(&name)))
            .find(|rest| self.names.first(rest).is_some());
        rest.filter(|_| self.names.first(text).is_none())
    }
}
