//! One move as a verb phrase.

use super::points::{Noun, conjuncts, is_pieces};
use super::{Writer, list};
use crate::board::{Compass, Heading};
use crate::rules::{Along, Condition, MoveKind, MoveRule, Points, RowLength};

/// Who a phrase is said of: a piece may "step north", and a player may "move a goat one step north".
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Voice {
    Piece,
    Player,
}

impl Writer<'_> {
    /// A move in full, with its effects.
    pub(super) fn action(&self, rule: &MoveRule, voice: Voice) -> String {
        self.route(rule, voice, false)
            + &self.outcome(rule)
            + &self.proviso(rule, ", provided that")
    }

    /// A move without its effects, and without what goes without saying.
    pub(super) fn brief_action(&self, rule: &MoveRule, voice: Voice) -> String {
        self.route(rule, voice, true) + &self.proviso(rule, " such that")
    }

    fn proviso(&self, rule: &MoveRule, lead: &str) -> String {
        let open = rule.when.iter().filter(|when| **when != Condition::Fixed(true));
        let clauses: Vec<_> = open.map(|when| self.clause(when, true)).collect();
        if clauses.is_empty() { String::new() } else { format!("{lead} {}", list(clauses, "and")) }
    }

    fn route(&self, rule: &MoveRule, voice: Voice, brief: bool) -> String {
        let Some(piece) = rule.piece else { return "pass".to_owned() };
        let same = rule.from == Some(Points::Moved);
        let object = match same {
            true => format!("the same {}", self.piece(piece).bare(false)),
            false => self.piece(piece).one(),
        };
        let verb = |own: &str, players: String| match voice {
            Voice::Piece if same => format!("{own} again"),
            Voice::Piece => own.to_owned(),
            Voice::Player => players,
        };
        let point = self.point_word();
        let (mut words, landing) = match &rule.kind {
            MoveKind::Pass => return "pass".to_owned(),
            MoveKind::Remove => {
                let limit = rule.from.iter().map(|from| format!(" {}", self.standing(from)));
                return format!("remove {object}{}", limit.collect::<String>());
            }
            MoveKind::Place => {
                (vec![format!("place {object}")], self.landing(rule, "on", "any", ""))
            }
            MoveKind::Fly => {
                (vec![verb("fly", format!("move {object}"))], self.landing(rule, "to", "any", ""))
            }
            MoveKind::Slide { longest: 1, .. } => (
                vec![verb("step", format!("move {object} one step"))],
                self.landing(rule, "to", "an", "neighbouring "),
            ),
            MoveKind::Slide { shortest, longest } => {
                let distance = match (usize::from(*shortest), usize::from(*longest)) {
                    (low, high) if low == high => format!("exactly {low} {point}s"),
                    (1, high) if high + 1 >= self.rules.board.size() => "any distance".to_owned(),
                    (low, high) if high + 1 >= self.rules.board.size() => {
                        format!("{low} or more {point}s")
                    }
                    (1, high) => format!("up to {high} {point}s"),
                    (low, high) => format!("{low} to {high} {point}s"),
                };
                let mut landing = match rule.along.is_empty() {
                    true => "along a clear line".to_owned(),
                    false => format!("over empty {point}s"),
                };
                if rule.to.is_some() || rule.onto.is_some() {
                    landing = format!("{landing} {}", self.landing(rule, "to", "an", ""));
                }
                (vec![verb("slide", format!("slide {object}")), distance], landing)
            }
            MoveKind::Jump { .. } => {
                (vec![verb("jump", format!("jump {object}"))], self.landing(rule, "to", "the", ""))
            }
        };
        words.extend(self.directions(rule));
        words.extend(rule.along.iter().map(along));
        if let Some(from) = rule.from.as_ref().filter(|_| !same) {
            words.push(format!("from {}", self.spot(from)));
        }
        if let MoveKind::Jump { over, row } = &rule.kind {
            words.push(format!("over {}", self.hurdle(over, *row)));
        }
        if !brief || rule.to.is_some() || rule.onto.is_some() {
            words.push(landing);
        }
        words.join(" ")
    }

    fn standing(&self, points: &Points) -> String {
        format!("that is {}", self.qualifier(points, true))
    }

    /// One point of a set, as a place even when the set is one of pieces.
    fn spot(&self, points: &Points) -> String {
        match is_pieces(points) {
            true => format!("the {} of {}", self.point_word(), self.noun(points).one()),
            false => self.noun(points).one(),
        }
    }

    fn landing(&self, rule: &MoveRule, preposition: &str, determiner: &str, kind: &str) -> String {
        let point = self.point_word();
        let behind = if determiner == "the" { " just beyond" } else { "" };
        let empty = format!("{preposition} {determiner} empty {kind}{point}{behind}");
        let limits: Vec<_> = rule.to.iter().flat_map(conjuncts).collect();
        let only_onto = rule.onto.is_some() && limits.iter().any(|limit| is_pieces(limit));
        let limits: Vec<_> = (limits.into_iter())
            .filter(|&limit| rule.onto.is_some() || *limit != Points::Empty)
            .filter(|&limit| Some(limit) != rule.onto.as_ref())
            .collect();
        let limit = list(limits.iter().map(|limit| self.qualifier(limit, true)), "and");
        let Some(onto) = &rule.onto else {
            return match limits.as_slice() {
                [] => empty,
                _ if !behind.is_empty() => format!("{empty}, if that is {limit}"),
                [only @ Points::Fixed(set)]
                    if set.len() <= 4 && matches!(self.noun(only), Noun::Named(_)) =>
                {
                    let state = if kind.is_empty() { "empty" } else { "empty and next to it" };
                    format!("{preposition} {}, if that is {state}", self.noun(only).one())
                }
                _ => format!("{empty} {limit}"),
            };
        };
        let own = rule.piece.is_some_and(|piece| {
            conjuncts(onto).iter().any(|part| match part {
                Points::Piece(other) => *other == piece,
                Points::Player(side) => self.pieces_of(*side) == [piece],
                _ => false,
            })
        });
        let foreign = conjuncts(onto).iter().any(|part| match part {
            Points::Piece(other) => Some(*other) != rule.piece,
            Points::Player(side) => rule.piece.is_some_and(|p| self.rules[p].owner != Some(*side)),
            _ => false,
        });
        let result = match (own, foreign) {
            (true, _) => "to make a pile",
            (_, true) => "capturing it",
            _ => "joining its own kind in a pile or capturing a lone piece of another",
        };
        let host = if kind.is_empty() {
            self.noun(onto)
        } else {
            self.noun(onto).described(kind.trim_end())
        };
        let mut text = format!("onto {}{behind} ({result})", host.one());
        if !only_onto {
            text = format!("{empty} or {text}");
        }
        if limits.is_empty() { text } else { format!("{text}, if that {point} is {limit}") }
    }

    fn hurdle(&self, over: &Points, row: RowLength) -> String {
        let noun = self.noun(over);
        let many = noun.bare(true);
        match row {
            RowLength::Between(1, 1) => noun.one(),
            RowLength::Odd => format!("an unbroken row of an odd number of {many}"),
            RowLength::Between(1, u8::MAX) => format!("an unbroken row of any number of {many}"),
            RowLength::Between(low, u8::MAX) => format!("an unbroken row of {low} or more {many}"),
            RowLength::Between(low, high) if low == high => {
                format!("a row of exactly {low} {many}")
            }
            RowLength::Between(low, high) => format!("an unbroken row of {low} to {high} {many}"),
        }
    }

    fn directions(&self, rule: &MoveRule) -> Option<String> {
        let owner = rule.piece.and_then(|piece| self.rules[piece].owner);
        let forward = owner.and_then(|side| self.rules[side].forward);
        let lists: Vec<_> = rule.directions.iter().map(|list| headings(list, forward)).collect();
        (!lists.is_empty()).then(|| lists.join(" and also "))
    }
}

fn headings(headings: &[Heading], forward: Option<Compass>) -> String {
    let mut rest = headings.to_vec();
    let mut words = Vec::new();
    for (first, word) in [(0, "orthogonally"), (1, "diagonally")] {
        let four: Vec<_> =
            Compass::ALL[first..].iter().step_by(2).map(|c| Heading::Exact(*c)).collect();
        if four.iter().all(|heading| rest.contains(heading)) {
            rest.retain(|heading| !four.contains(heading));
            words.push(word.to_owned());
        }
    }
    words.extend(rest.into_iter().map(|heading| match heading {
        Heading::Exact(compass) if (compass as usize).is_multiple_of(2) => {
            format!("due {}", compass.word())
        }
        Heading::Exact(compass) => compass.word().to_owned(),
        Heading::Towards(compass) if Some(compass) == forward => "forward".to_owned(),
        Heading::Towards(compass) if Some(compass.opposite()) == forward => "backward".to_owned(),
        Heading::Towards(compass) => format!("towards the {}", compass.word()),
        Heading::Across(_) => "sideways".to_owned(),
    }));
    list(words, "or")
}

fn along(along: &Along) -> String {
    let labels = list(along.labels.iter().map(|label| format!("\"{label}\"")), "or");
    format!("along a line {}labelled {labels}", if along.avoid { "not " } else { "" })
}
