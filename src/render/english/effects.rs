//! What a move brings about, with the usual ways of capturing by their names.

use super::points::{conjuncts, is_pieces};
use super::{Writer, article, list, singular};
use crate::rules::{Condition, Effect, MoveKind, MoveRule, Number, Points, RowLength};

impl Writer<'_> {
    /// The effects, to follow the move: ", capturing the goat".
    pub(super) fn outcome(&self, rule: &MoveRule) -> String {
        if rule.effects.is_empty() {
            return String::new();
        }
        format!(", {}", self.effects(&rule.effects, rule))
    }

    fn effects(&self, effects: &[Effect], rule: &MoveRule) -> String {
        if effects.is_empty() {
            return "doing nothing more".to_owned();
        }
        list(effects.iter().map(|effect| self.effect(effect, rule)), "and then")
    }

    fn effect(&self, effect: &Effect, rule: &MoveRule) -> String {
        let rules = self.rules;
        match effect {
            Effect::Capture(points) => self.capture(points, rule),
            Effect::Put(piece, points) => {
                let piece = singular(&rules[*piece].name);
                match points {
                    Points::From => format!("leaving a new {piece} behind"),
                    _ => format!("putting a new {piece} on {} if empty", self.noun(points).every()),
                }
            }
            Effect::Become(piece) => {
                format!("turning into {}", article(&singular(&rules[*piece].name)))
            }
            Effect::SetCounter(id, value) => self.change(&Number::Counter(*id), value),
            Effect::SetReserve(id, value) => self.change(&Number::Reserve(*id), value),
            Effect::SetMark(id, points) => {
                let name = &rules[*id].name;
                match points {
                    Points::Fixed(set) if set.is_empty() => format!("clearing the mark \"{name}\""),
                    Points::Or(parts) if parts.len() > 1 && parts.contains(&Points::Mark(*id)) => {
                        let added = parts.iter().filter(|part| **part != Points::Mark(*id));
                        let added = list(added.map(|part| self.noun(part).every()), "and");
                        format!("adding the mark \"{name}\" to {added}")
                    }
                    Points::And(parts)
                        if let [Points::Mark(mark), Points::Not(rest)] = &parts[..]
                            && mark == id =>
                    {
                        format!("taking the mark \"{name}\" off {}", self.noun(rest).every())
                    }
                    Points::Over
                        if matches!(
                            rule.kind,
                            MoveKind::Jump { row: RowLength::Between(1, 1), .. }
                        ) =>
                    {
                        format!("moving the mark \"{name}\" to the {} jumped", self.point_word())
                    }
                    _ => format!("moving the mark \"{name}\" to {}", self.noun(points).every()),
                }
            }
            Effect::If(Condition::Fixed(holds), yes, no) => {
                self.effects(if *holds { yes } else { no }, rule)
            }
            Effect::If(condition, yes, no) => {
                let text =
                    format!("{} if {}", self.effects(yes, rule), self.clause(condition, true));
                match no.as_slice() {
                    [] => text,
                    _ => format!("{text} (otherwise {})", self.effects(no, rule)),
                }
            }
        }
    }

    fn change(&self, target: &Number, value: &Number) -> String {
        let name = self.number(target);
        match value {
            Number::Sum(terms) if terms.len() == 2 && terms.contains(target) => {
                let amount = &terms[usize::from(terms[0] == *target)];
                format!("raising {name} by {}", self.number(amount))
            }
            Number::Difference(left, amount) if **left == *target => {
                format!("lowering {name} by {}", self.number(amount))
            }
            _ => format!("setting {name} to {}", self.number(value)),
        }
    }

    fn capture(&self, points: &Points, rule: &MoveRule) -> String {
        match (points, &rule.kind) {
            (Points::Over, MoveKind::Jump { over, row: RowLength::Between(1, 1) }) => {
                let kind = conjuncts(over).into_iter().find_map(|part| match part {
                    Points::Piece(id) => Some(*id),
                    Points::Player(side) if let [only] = self.pieces_of(*side)[..] => Some(only),
                    _ => None,
                });
                format!(
                    "capturing the {}",
                    kind.map_or("piece jumped".to_owned(), |id| singular(&self.rules[id].name))
                )
            }
            (Points::Over, MoveKind::Jump { .. }) => "capturing the whole row".to_owned(),
            (Points::Flanking { middle, victims }, _) if **middle == Points::To => format!(
                "capturing each pair of {} that it lands between on a line (intervention)",
                self.noun(victims).bare(true)
            ),
            (Points::Flanked { hammers, victims, anvils }, _) if **hammers == Points::To => {
                format!(
                    "capturing {} that it traps on a line between itself and {} (custody)",
                    self.noun(victims).every(),
                    self.noun(anvils).one()
                )
            }
            (Points::Before(inner), _) => match &**inner {
                Points::Can(moves) if is_pieces(inner) && moves[0].piece == rule.piece => {
                    let name = moves[0].piece.map_or("piece", |id| &self.rules[id].name);
                    format!(
                        "forfeiting every {} that was able to {} instead (huffing)",
                        singular(name),
                        self.abilities(moves)
                    )
                }
                _ => self.plain_capture(points),
            },
            _ => self.plain_capture(points),
        }
    }

    fn plain_capture(&self, points: &Points) -> String {
        let noun = self.noun(points);
        if is_pieces(points) || conjuncts(points).contains(&&Points::Moved) {
            format!("capturing {}", noun.every())
        } else {
            format!("capturing what stands on {}", noun.every())
        }
    }
}
