//! Patterns of moves as phrases and lists, to follow "may" or "must".

use super::moves::Voice;
use super::outline::Outline;
use super::words::times;
use super::{Writer, list, moves_of};
use crate::rules::{Condition, Effect, MoveKind, Pattern, PieceId};

/// A choice of phrases longer than this is easier to read as a list.
const LONGEST_INLINE: usize = 60;

/// The alternatives of a free choice.
fn alternatives(pattern: &Pattern) -> Vec<&Pattern> {
    match pattern {
        Pattern::Or(parts) => parts.iter().flat_map(alternatives).collect(),
        Pattern::Then(parts) | Pattern::Prefer(parts) if parts.len() == 1 => {
            alternatives(&parts[0])
        }
        Pattern::If(Condition::Fixed(holds), yes, no) => {
            alternatives(if *holds { yes } else { no })
        }
        _ => vec![pattern],
    }
}

fn is_nothing(pattern: &Pattern) -> bool {
    moves_of(pattern).iter().all(|rule| rule.when.contains(&Condition::Fixed(false)))
}

fn only_places(pattern: &Pattern) -> bool {
    moves_of(pattern).iter().all(|rule| rule.kind == MoveKind::Place)
}

fn always_captures(pattern: &Pattern) -> bool {
    moves_of(pattern).iter().all(|rule| {
        matches!(rule.kind, MoveKind::Jump { .. })
            && rule.effects.iter().any(|effect| matches!(effect, Effect::Capture(_)))
    })
}

impl Writer<'_> {
    pub(super) fn pattern(&self, pattern: &Pattern, voice: Voice) -> Outline {
        let mut rest = alternatives(pattern);
        rest.retain(|part| !is_nothing(part));
        let mut choices = Vec::new();
        if voice == Voice::Player {
            let movers = self.take_own_moves(&mut rest);
            if !movers.is_empty() {
                let movers = list(movers.iter().map(|&piece| self.piece(piece).one()), "or");
                choices.push(Outline::phrase(format!("move {movers}")));
            }
        }
        choices.extend(rest.iter().map(|part| self.single(part, voice)));
        let length: usize = choices.iter().map(|choice| choice.text.len()).sum();
        match choices.len() {
            0 => Outline::phrase("do nothing"),
            1 => choices.remove(0),
            _ if length <= LONGEST_INLINE && choices.iter().all(Outline::is_phrase) => {
                Outline::phrase(list(choices.iter().map(|choice| &choice.text), "or"))
            }
            _ => Outline::list("do one of these", choices),
        }
    }

    /// Takes out the whole `moves` of each piece that has them here, as the sheet has told them.
    fn take_own_moves(&self, choices: &mut Vec<&Pattern>) -> Vec<PieceId> {
        let mut movers = Vec::new();
        for piece in self.rules.piece_ids() {
            let own: Vec<_> = self.rules[piece].moves.iter().flat_map(alternatives).collect();
            if !own.is_empty() && own.iter().all(|part| choices.contains(part)) {
                choices.retain(|part| !own.contains(part));
                movers.push(piece);
            }
        }
        movers
    }

    fn single(&self, pattern: &Pattern, voice: Voice) -> Outline {
        let part = |pattern: &Pattern| self.pattern(pattern, voice);
        match pattern {
            Pattern::Move(rule) => Outline::phrase(self.action(rule, voice)),
            Pattern::Or(_) => part(pattern),
            Pattern::Prefer(parts) => self.preference(parts, voice),
            Pattern::Then(parts) => {
                let steps = parts.iter().filter(|step| !is_nothing(step)).map(part).collect();
                Outline { ordered: true, ..Outline::list("do these in order", steps) }
            }
            Pattern::Times(count, body) => self.several(usize::from(*count), body, voice),
            Pattern::Optional(body) => part(body).after("optionally"),
            Pattern::If(condition, yes, no) if is_nothing(no) => {
                self.only_if(condition, true, part(yes))
            }
            Pattern::If(condition, yes, no) if is_nothing(yes) => {
                self.only_if(condition, false, part(no))
            }
            Pattern::If(condition, yes, no) => Outline::list(
                "do whichever applies",
                vec![
                    part(yes).after(&format!("if {},", self.clause(condition, true))),
                    part(no).after("otherwise,"),
                ],
            ),
            Pattern::While(Condition::Fixed(true), body) => {
                repeat(part(body), "again and again for as long as possible")
            }
            Pattern::While(condition, body) => {
                let clause = self.clause(condition, true);
                repeat(part(body), &format!("again and again while that is possible and {clause}"))
            }
            Pattern::Chain { body, forced } => {
                let jumps =
                    moves_of(body).iter().all(|rule| matches!(rule.kind, MoveKind::Jump { .. }));
                let going = if jumps { "jumping" } else { "like this" };
                let who = if voice == Voice::Player { " with the same piece" } else { "" };
                let until = if *forced { "for as long as it can" } else { "as often as wished" };
                let mut outline = part(body);
                outline.text += &format!(", and go on {going}{who} in the same turn {until}");
                outline
            }
        }
    }

    /// "remove 3 men", or else "3 times over," and the body.
    fn several(&self, count: usize, body: &Pattern, voice: Voice) -> Outline {
        let mut outline = self.pattern(body, voice);
        match alternatives(body).as_slice() {
            [Pattern::Move(rule)]
                if count > 1 && matches!(rule.kind, MoveKind::Place | MoveKind::Remove) =>
            {
                let Some(piece) = rule.piece else { return outline };
                let pieces = super::count(count, &self.rules[piece].name);
                let each =
                    if outline.text.ends_with(&self.piece(piece).one()) { "" } else { ", each" };
                outline.text = outline.text.replacen(&self.piece(piece).one(), &(pieces + each), 1);
                outline
            }
            _ if count == 1 => outline,
            _ => repeat(outline, &format!("and do so {} in all", times(count))),
        }
    }

    fn preference(&self, parts: &[Pattern], voice: Voice) -> Outline {
        let mut items: Vec<_> = parts.iter().map(|part| self.pattern(part, voice)).collect();
        match parts {
            [first, second] if items.iter().all(Outline::is_phrase) && only_places(first) => {
                let joint =
                    if only_places(second) { "failing that" } else { "once none can be placed" };
                Outline::phrase(format!("{}; {joint}, {}", items[0].text, items[1].text))
            }
            [first, _] if always_captures(first) => {
                let fallback = items.remove(1);
                items.push(fallback.after("only when there is no such capture,"));
                Outline::list("do one of these (capturing is compulsory)", items)
            }
            _ => Outline {
                ordered: true,
                ..Outline::list("do the first of these that is possible", items)
            },
        }
    }

    fn only_if(&self, condition: &Condition, holds: bool, mut body: Outline) -> Outline {
        body.text += &format!(", but only if {}", self.clause(condition, holds));
        body
    }
}

fn repeat(mut body: Outline, how_often: &str) -> Outline {
    body.text += &format!(", {how_often}");
    body
}
