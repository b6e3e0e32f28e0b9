//! Puts a proof into words.

use super::Lints;
use crate::machine::Part;
use crate::render::english::{self, count};
use crate::rules::{Condition, Number, PieceId, Points};

impl Lints<'_> {
    /// Why a condition never holds, in the game's own numbers where they show it.
    pub(super) fn why_never(&self, condition: &Condition) -> String {
        let rules = self.rules;
        let fails = |part: &&Condition| {
            self.prospect.as_ref().is_some_and(|it| it.truth(part) == Some(false))
        };
        if let Condition::And(parts) = condition
            && let Some(culprit) = parts.iter().find(fails)
        {
            return self.why_never(culprit);
        }
        let mut facts = Vec::new();
        if let Some(prospect) = self.prospect.as_ref().filter(|_| fails(&condition)) {
            let losses = |piece: PieceId| {
                let (name, total) =
                    (&rules[piece].name, self.machine.features.totals[piece.index()]);
                let all = count(total as usize, name);
                match prospect.fate(piece).batch {
                    0 => format!("nothing captures {}", english::article(&english::singular(name))),
                    _ if !self.machine.features.conserved[piece.index()] => String::new(),
                    1 => format!("the game has only {all}"),
                    batch => format!("the game has {all}, and they are captured {batch} at a time"),
                }
            };
            Part::Condition(condition).walk(&mut |part| {
                facts.push(match part {
                    Part::Number(
                        Number::Captured(piece)
                        | Number::Left(piece)
                        | Number::Count(Points::Piece(piece)),
                    )
                    | Part::Condition(Condition::Any(Points::Piece(piece))) => losses(*piece),
                    Part::Number(Number::Reserve(piece)) => {
                        let most = prospect.stock(*piece).on_board.high as usize;
                        format!(
                            "the board never holds more than {}",
                            count(most, &rules[*piece].name)
                        )
                    }
                    Part::Number(Number::Counter(id)) => match prospect.counter(*id) {
                        range if range.stride == 0 => {
                            format!("`{}` is always {}", rules[*id].name, range.low)
                        }
                        range => format!(
                            "`{}` stays from {} to {}",
                            rules[*id].name, range.low, range.high
                        ),
                    },
                    _ => String::new(),
                })
            });
        }
        let never = format!("it never comes about that {}", english::condition(rules, condition));
        match facts.into_iter().find(|fact| !fact.is_empty()) {
            Some(fact) => format!("{never}: {fact}"),
            None => never,
        }
    }
}
