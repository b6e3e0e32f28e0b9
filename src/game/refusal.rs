//! Says why some text is not a legal move, by naming the rule in its way.

use super::{Error, ErrorKind, Match};
use crate::board::Point;
use crate::english::{self, LONGEST_IN_MESSAGE};
use crate::machine::notation::FalseClaim;
use crate::machine::{
    Act, LegalMove, Machine, Misread, Objection, Position, TurnObjection, points_named,
};
use crate::rules::{Condition, MoveKind, MoveRule, PieceId, Requirement, Rules};
use crate::text::shortened;

/// How many legal moves a refusal offers.
const OFFERED: usize = 6;

pub(super) fn explain(play: &Match, misread: Misread) -> Error {
    if let Err(over) = play.require_unfinished() {
        return over;
    }
    let (read, rest, claim) = match misread {
        Misread::Ambiguous(readings) => {
            let readings = english::list(readings.iter().take(OFFERED), "or");
            return Error::new(ErrorKind::AmbiguousMove, format!("that could mean {readings}"));
        }
        Misread::Illegal { read, rest, claim } => (read, rest, claim),
    };
    let machine = play.game().machine();
    let position = read.last().map_or(play.now(), |last| &last.after);
    let explainer = Explainer {
        play,
        machine,
        rules: &machine.rules,
        position,
        legal: machine.legal(position),
    };
    let reason = match claim {
        Some(claim) => explainer.correct(&claim),
        None => {
            explainer.refuse(&rest, read.last().and_then(|last| last.act.from.and(last.act.to)))
        }
    };
    let after = read.last().map(|last| format!("after {}, ", last.word)).unwrap_or_default();
    Error::new(ErrorKind::IllegalMove, after + &reason)
}

struct Explainer<'a> {
    play: &'a Match,
    machine: &'a Machine,
    rules: &'a Rules,
    position: &'a Position,
    legal: Vec<LegalMove>,
}

impl Explainer<'_> {
    /// `landed` is where the piece stands that the same text has just moved.
    fn refuse(&self, text: &str, landed: Option<Point>) -> String {
        let (points, stray) = points_named(&self.rules.board, text);
        match (&points[..], stray.as_deref(), landed) {
            ([], Some("pass"), _) => {
                format!("{} may not pass here; {}", self.player(), self.offer())
            }
            ([], Some("done"), _) => format!("the turn may not stop here; {}", self.offer()),
            (_, Some(word), _) if word.ends_with(char::is_numeric) && word.len() < 8 => {
                format!("`{word}` is not a point of this board")
            }
            (_, Some(word), _) => {
                format!(
                    "`{}` is not a move; {}",
                    word.chars().take(24).collect::<String>(),
                    self.offer()
                )
            }
            ([], None, _) => format!("no move was given; {}", self.offer()),
            (&[to], None, Some(from)) => self.travel(from, to),
            (&[point], None, None) => self.single(point),
            (&[from, to, ..], None, _) => self.travel(from, to),
        }
    }

    fn correct(&self, claim: &FalseClaim) -> String {
        match claim {
            FalseClaim::Capture(one) => {
                format!("{} captures nothing, so it is written without an x", one.word)
            }
            FalseClaim::Victim(one, point) => {
                let captures = self.machine.captures(self.position, &one.act, &one.after);
                if captures.iter().any(|it| it.0 == *point) {
                    return format!("{} is named twice as a victim", self.name(*point));
                }
                let taken = match english::list(captures.iter().map(|it| self.name(it.0)), "and") {
                    points if points.is_empty() => "nothing".to_owned(),
                    points => format!("only on {points}"),
                };
                let wrong = self.name(*point);
                format!(
                    "there is no capture on {wrong}: {} captures {taken}, and ends the turn",
                    one.word
                )
            }
            FalseClaim::Name(one, name) => {
                format!("{} is not {}", one.word, english::article(&english::singular(name)))
            }
            FalseClaim::Piece(point, piece) => {
                let piece = english::article(&self.noun(*piece));
                format!("the piece on {} is not {piece}", self.name(*point))
            }
        }
    }

    fn name(&self, point: Point) -> String {
        let (name, number) = (self.rules.board.name(point), self.rules.board.number(point));
        number.map_or_else(|| name.to_owned(), |number| format!("{name} ({number})"))
    }

    fn player(&self) -> String {
        english::player(self.rules, self.position.side())
    }

    fn piece_on(&self, point: Point) -> Option<PieceId> {
        self.position.pieces[point.index()].map(|(piece, _)| piece)
    }

    fn noun(&self, piece: PieceId) -> String {
        english::singular(&self.rules[piece].name)
    }

    fn sample<'a>(moves: impl Iterator<Item = &'a LegalMove>) -> String {
        english::list(moves.take(OFFERED).map(|one| &one.word), "or")
    }

    fn offer(&self) -> String {
        format!("try {}", Self::sample(self.legal.iter()))
    }

    /// The rules that this place in the turn offers, whether or not they have a move.
    fn in_force(&self) -> impl Iterator<Item = &MoveRule> {
        let automaton = &self.machine.automaton;
        let choices = automaton
            .node(self.position.stage)
            .into_iter()
            .flat_map(|node| automaton.choices(node));
        choices.filter_map(|(choice, _)| Some(&automaton.moves[choice.rule?]))
    }

    fn phrases<'a>(&self, moves: impl Iterator<Item = &'a MoveRule>) -> String {
        // Where a piece may go is the question, not what it does there.
        let bare = moves.map(|rule| MoveRule { effects: Vec::new(), ..rule.clone() });
        let mut phrases: Vec<_> = bare.map(|rule| english::move_rule(self.rules, &rule)).collect();
        phrases.dedup();
        phrases.join(", or ")
    }

    /// What the player has to do instead.
    fn duty(&self) -> String {
        let mut duties: Vec<String> = Vec::new();
        for rule in self.legal.iter().filter_map(|one| self.machine.rule_of(&one.act)) {
            let piece =
                rule.piece.map(|piece| english::article(&self.noun(piece))).unwrap_or_default();
            let duty = match rule.kind {
                MoveKind::Place | MoveKind::Remove => english::move_rule(self.rules, rule),
                MoveKind::Jump { .. } => format!("jump with {piece}"),
                MoveKind::Slide { .. } | MoveKind::Fly => format!("move {piece}"),
                MoveKind::Pass => "pass".to_owned(),
            };
            if !duties.contains(&duty) {
                duties.push(duty);
            }
        }
        if duties.is_empty() {
            return format!(
                "{}, and must pass",
                english::blocked(self.rules, self.position.side())
            );
        }
        let duties = shortened(&english::list(duties, "or"), LONGEST_IN_MESSAGE);
        format!("{} must {duties} now; {}", self.player(), self.offer())
    }

    fn single(&self, point: Point) -> String {
        let alone = |act: &Act| act.from.xor(act.to) == Some(point);
        if let Some(reason) = self.objection(alone) {
            return reason;
        }
        let mut from_here = self.legal.iter().filter(|one| one.act.from == Some(point)).peekable();
        let placing = self.legal.iter().any(|one| one.act.from.is_none() && one.act.to.is_some());
        match self.piece_on(point) {
            _ if from_here.peek().is_some() => format!("say where to: {}", Self::sample(from_here)),
            Some(piece) if placing => self.taken(point, piece),
            None if !placing => {
                format!("there is no piece on {}; {}", self.name(point), self.offer())
            }
            _ => self.duty(),
        }
    }

    fn taken(&self, point: Point, piece: PieceId) -> String {
        format!("{} is taken by {}", self.name(point), english::article(&self.noun(piece)))
    }

    fn travel(&self, from: Point, to: Point) -> String {
        let between = |act: &Act| (act.from, act.to) == (Some(from), Some(to));
        if let Some(one) = self.legal.iter().find(|one| between(&one.act)) {
            return format!("the turn ends after {}", one.word);
        }
        if let Some(reason) = self.objection(between) {
            return reason;
        }
        if !self.legal.iter().any(|one| one.act.from.and(one.act.to).is_some()) {
            return self.duty();
        }
        let Some(piece) = self.piece_on(from) else {
            return format!("there is no piece on {}", self.name(from));
        };
        let travels = |rule: &&MoveRule| !matches!(rule.kind, MoveKind::Place | MoveKind::Remove);
        let ways: Vec<_> =
            self.in_force().filter(travels).filter(|rule| rule.piece == Some(piece)).collect();
        let noun = self.noun(piece);
        let only_from =
            |moved| self.legal.iter().all(|one| one.act.from.is_none_or(|from| from == moved));
        match (self.rules[piece].owner, self.position.moved, self.piece_on(to)) {
            (Some(owner), ..) if ways.is_empty() && owner != self.position.side() => {
                format!(
                    "the {noun} on {} belongs to {}",
                    self.name(from),
                    english::player(self.rules, owner)
                )
            }
            _ if ways.is_empty() => self.duty(),
            (_, Some(moved), _) if moved != from && only_from(moved) => {
                format!("only the piece on {} may go on; {}", self.name(moved), self.offer())
            }
            (.., Some(other)) if ways.iter().all(|rule| rule.onto.is_none()) => {
                self.taken(to, other)
            }
            _ if self.legal.iter().all(|one| self.machine.is_capture(self.position, one)) => {
                let (player, from, to) = (self.player(), self.name(from), self.name(to));
                format!(
                    "{player} must capture, and no legal capture goes from {from} to {to}; {}",
                    self.offer()
                )
            }
            _ => format!(
                "the {noun} on {} cannot reach {}: {}",
                self.name(from),
                self.name(to),
                self.reach(from, ways)
            ),
        }
    }

    /// How a piece moves or, if that takes long to say, where it can go.
    fn reach(&self, from: Point, ways: Vec<&MoveRule>) -> String {
        let phrases = self.phrases(ways.into_iter());
        let mut moves = self.legal.iter().filter(|one| one.act.from == Some(from)).peekable();
        match moves.peek() {
            _ if phrases.len() < LONGEST_IN_MESSAGE => format!("it may {phrases}"),
            Some(_) => format!("try {}", Self::sample(moves)),
            None => format!("it has no move; {}", self.offer()),
        }
    }

    /// The reason against a move that the board itself would allow.
    fn objection(&self, wanted: impl Fn(&Act) -> bool) -> Option<String> {
        if self.legal.iter().any(|one| wanted(&one.act)) {
            return Some("the turn ends there; give one turn at a time".to_owned());
        }
        let objections = self.machine.objections(self.position);
        let (act, objection) = objections.into_iter().find(|(act, _)| wanted(act))?;
        let only_when = |condition: &Condition| {
            format!("that is allowed only when {}", english::condition(self.rules, condition))
        };
        Some(match objection {
            Objection::Guard(guard, true) => only_when(&self.machine.automaton.guards[guard]),
            Objection::When(index) => only_when(&self.machine.rule_of(&act)?.when[index]),
            Objection::Forbidden(index) => {
                let forbid = &self.rules.forbids[index];
                let rule = match &forbid.reason {
                    Some(reason) => format!("that is forbidden: {}", quoted(reason)),
                    None => format!(
                        "no move is allowed after which {}",
                        english::condition(self.rules, &forbid.condition)
                    ),
                };
                match self.earlier_times(&act).filter(|_| asks_repetition(&forbid.condition)) {
                    Some(times) => format!("{rule}. It repeats {times}"),
                    None => rule,
                }
            }
            Objection::Guard(_, false) => self.duty(),
            Objection::Outranked => self.whole_turn_objection(&act).unwrap_or_else(|| self.duty()),
        })
    }

    /// Why `must-end` or `most` bars a move that the turn's pattern offers.
    fn whole_turn_objection(&self, act: &Act) -> Option<String> {
        let reason = match self.machine.turn_objection(self.position, act)? {
            TurnObjection::Unmet(index) => {
                let Requirement { condition, reason, .. } = &self.rules.must_end[index];
                match reason {
                    Some(reason) => {
                        format!("that leaves no way to end the turn: {}", quoted(reason))
                    }
                    None => format!(
                        "the turn may end only when {}",
                        english::condition(self.rules, condition)
                    ),
                }
            }
            TurnObjection::Outscored => format!(
                "{} must choose {}",
                self.player(),
                english::greatest(self.rules, self.position.side())?
            ),
        };
        Some(format!("{reason}; {}", self.offer()))
    }

    /// What `act` would repeat: "the position after move 6 (3. c5-b5)".
    fn earlier_times(&self, act: &Act) -> Option<String> {
        let (play, turns) = (self.play, self.machine.stood_after(self.position, act));
        let starts_turn = |&moves: &usize| play.position_after(moves).stage.starts_turn();
        let starts: Vec<_> = (0..=play.move_count()).filter(starts_turn).collect();
        let time = |&moves: &usize| match moves.checked_sub(1) {
            None => "the start".to_owned(),
            Some(last) => {
                let (round, word) = (play.stamps()[last].round, &play.played()[last].word);
                format!("the position after move {moves} ({round}. {word})")
            }
        };
        let latest = &turns[turns.len().saturating_sub(OFFERED)..];
        let times = english::list(latest.iter().filter_map(|&it| starts.get(it)).map(time), "and");
        (!times.is_empty()).then_some(times)
    }
}

/// A file's own reason, to end a message.
fn quoted(reason: &str) -> String {
    shortened(reason.trim_end_matches('.'), LONGEST_IN_MESSAGE)
}

fn asks_repetition(condition: &Condition) -> bool {
    match condition {
        Condition::And(parts) | Condition::Or(parts) => parts.iter().any(asks_repetition),
        Condition::Not(part) => asks_repetition(part),
        _ => matches!(condition, Condition::Repeated(_)),
    }
}
