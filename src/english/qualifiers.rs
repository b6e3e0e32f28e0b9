//! What is so of the points in a set, in words that follow a noun or "is": "next to a tiger".

use super::Describer;
use super::moves::row_of;
use super::nouns::Determiner::{All, Every, One, Plural};
use super::phrase::{Phrase, Tail};
use super::points::{is_pieces, mover};
use crate::rules::{MoveRule, PieceId, Points, RowLength};

impl Describer<'_> {
    /// What is so of the points in a set, or of those outside it. `subject` is the kind of piece
    /// of which this is said, if that is known.
    pub(super) fn qualifier(
        &self,
        points: &Points,
        inside: bool,
        subject: Option<PieceId>,
    ) -> Phrase {
        self.joint_qualifier(&self.factors(points), inside, subject)
    }

    /// As `qualifier`, for the intersection of `factors`.
    pub(super) fn joint_qualifier(
        &self,
        factors: &[&Points],
        inside: bool,
        subject: Option<PieceId>,
    ) -> Phrase {
        let own = |part: &&Points| self.own_qualifiers(part, inside, subject);
        match inside {
            _ if factors.is_empty() => self.anywhere(inside),
            true => Phrase::join(factors.iter().flat_map(own).collect(), "and"),
            false => either(factors.iter().map(|part| Phrase::join(own(part), "and")).collect()),
        }
    }

    fn anywhere(&self, inside: bool) -> Phrase {
        Phrase::closed(if inside { "on the board" } else { "off the board" })
    }

    /// The things that are all so of one factor, leaving out the set that it narrows.
    pub(super) fn own_qualifiers(
        &self,
        points: &Points,
        inside: bool,
        subject: Option<PieceId>,
    ) -> Vec<Phrase> {
        self.budget.spend(
            || self.write_qualifiers(points, inside, subject),
            |all| all.iter().map(|it| it.text.len()).sum(),
            |it| vec![Phrase::closed(it)],
        )
    }

    fn write_qualifiers(
        &self,
        points: &Points,
        inside: bool,
        subject: Option<PieceId>,
    ) -> Vec<Phrase> {
        let whole = |part: &Points, inside| self.qualifier(part, inside, subject);
        let phrase = match points {
            _ if let Some(name) = self.set_name(points) => negated(Phrase::closed(name), inside),
            Points::Fixed(set) => Phrase::closed(self.location(*set, inside)),
            Points::Not(inner) if let [only] = self.factors(inner)[..] => {
                return self.own_qualifiers(only, !inside, subject);
            }
            Points::Not(inner) => whole(inner, !inside),
            Points::And(_) => whole(points, inside),
            Points::Or(parts) if parts.is_empty() => self.anywhere(!inside),
            Points::Or(parts) if inside => either(parts.iter().map(|it| whole(it, true)).collect()),
            Points::Or(parts) => return parts.iter().map(|part| whole(part, false)).collect(),
            Points::Empty => Phrase::closed(if inside { "empty" } else { "occupied" }),
            Points::Before(inner) => self.formerly(inner, inside, subject),
            Points::Can(rules) => self.ability(rules, inside, subject, ""),
            Points::Adjacent(inner)
                if let Points::Not(wall) = &**inner
                    && is_pieces(wall) =>
            {
                negated(self.noun(wall).embedded(Plural).after("surrounded by"), !inside)
            }
            _ => negated(self.relation(points), inside),
        };
        vec![phrase]
    }

    /// The qualifier of a form whose opposite is said with a plain "not".
    fn relation(&self, points: &Points) -> Phrase {
        let one = |points: &Points| self.landmark(points).embedded(One);
        match points {
            Points::Piece(_) | Points::Player(_) => one(points).after("held by"),
            Points::Mark(id) => Phrase::closed(self.marked(*id)),
            Points::From => Phrase::closed("where the move starts"),
            Points::To => Phrase::closed("where the move lands"),
            Points::Over => Phrase::closed("passed over"),
            Points::Moved => Phrase::closed("where the turn's previous move landed"),
            Points::Adjacent(inner) => one(inner).after("next to"),
            Points::Beyond(inner, compass) => {
                let lead = format!("further {} than", self.compass(*compass));
                self.landmark(inner).embedded(Every).after(&lead)
            }
            Points::Flanking { middle, victims } => Phrase::closed(format!(
                "in a pair of {} on both sides of {} along a line",
                self.noun(victims).embedded(Plural).text,
                one(middle).text
            )),
            Points::Flanked { hammers, anvils, .. } => {
                one(anvils).after(&format!("caught on a line between {} and", one(hammers).text))
            }
            Points::Enclosed { hammers, victims, anvils, row } => {
                let row = self.noun(victims).embedded(Plural).sealed().after(&row_of(*row)).text;
                one(anvils).after(&format!("in {row} caught between {} and", one(hammers).text))
            }
            Points::Ahead(_) | Points::Behind(_) => {
                Phrase::closed(format!("in {}", self.run(points)))
            }
            Points::InARow { points, shortest, longest } => {
                let row = row_of(RowLength::Between(*shortest, *longest));
                self.noun(points).embedded(Plural).after(&format!("in {row}"))
            }
            Points::Rays { origins, through, backing, headings } => {
                let mut origin = one(origins).sealed().text;
                if let Some(backing) = backing {
                    origin += &format!(" (with {} at its back)", one(backing).text);
                }
                let way = match &headings[..] {
                    [] => String::new(),
                    _ => format!(" (going {} from it)", self.headings(headings, self.mover)),
                };
                match &**through {
                    Points::Fixed(set) if set.is_empty() => {
                        Phrase::closed(format!("next to {origin}{way}"))
                    }
                    Points::Empty => Phrase::closed(format!("on a clear line from {origin}{way}")),
                    _ => self
                        .noun(through)
                        .embedded(Plural)
                        .after(&format!("on a line from {origin}{way} that passes only")),
                }
            }
            Points::Region { seeds, through } => {
                let lead = format!("within reach of {}", one(seeds).sealed().text);
                match &**through {
                    Points::Not(wall) if is_pieces(wall) => {
                        one(wall).after(&format!("{lead} without crossing"))
                    }
                    _ => self.noun(through).embedded(Plural).after(&format!("{lead} by way of")),
                }
            }
            Points::Keep { start, test } => {
                let failing = self.qualifier(test, false, None).sealed().text;
                let from = self.noun(start).embedded(All).sealed().text;
                Phrase::closed(format!(
                    "among what remains of {from} after striking out, again and again, each that is {failing}"
                ))
            }
            Points::Kept => Phrase::closed("among what remains so far"),
            Points::Fixed(_)
            | Points::Empty
            | Points::And(_)
            | Points::Or(_)
            | Points::Not(_)
            | Points::Can(_)
            | Points::Before(_) => self.qualifier(points, true, None),
        }
    }

    /// The run of an `ahead` or a `behind`: "the unbroken row of goats straight ahead of …".
    pub(super) fn run(&self, points: &Points) -> String {
        let (members, side) = match points {
            Points::Ahead(members) => (&**members, "ahead of where the move lands"),
            Points::Behind(members) => (&**members, "behind where the move starts"),
            _ => return self.noun(points).every(),
        };
        let members = self.noun(members).embedded(Plural).sealed().text;
        format!("the unbroken row of {members} straight {side}")
    }

    fn formerly(&self, points: &Points, inside: bool, subject: Option<PieceId>) -> Phrase {
        match points {
            Points::Can(rules) if mover(rules).is_some() => {
                self.ability(rules, inside, subject, ", before the move,")
            }
            _ => {
                let then = self.qualifier(points, true, None).sealed().text;
                match inside {
                    true => Phrase::new(format!("{then} before the move"), Tail::Qualifier),
                    false => Phrase::closed(format!("not ({then} before the move)")),
                }
            }
        }
    }

    fn ability(
        &self,
        rules: &[MoveRule],
        inside: bool,
        subject: Option<PieceId>,
        when: &str,
    ) -> Phrase {
        let Some(piece) = mover(rules) else {
            let lead = format!("where it is {}possible to", if inside { "" } else { "im" });
            return Phrase::new(format!("{lead} {}", self.possibilities(rules)), Tail::Verb);
        };
        let able = format!("able{when} to {}", self.abilities(rules, piece));
        match subject == Some(piece) {
            true => Phrase::new(if inside { able } else { format!("un{able}") }, Tail::Verb),
            false => {
                let holder = format!("held by ({} {able})", self.piece(piece).one());
                negated(Phrase::closed(holder), inside)
            }
        }
    }
}

fn negated(phrase: Phrase, holds: bool) -> Phrase {
    if holds { phrase } else { phrase.grouped().after("not") }
}

fn either(parts: Vec<Phrase>) -> Phrase {
    match parts.len() {
        0 | 1 => Phrase::join(parts, "or"),
        _ => Phrase { is_list: true, ..Phrase::join(parts, "or").after("either") },
    }
}
