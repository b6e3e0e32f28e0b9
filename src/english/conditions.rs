//! Conditions as clauses.

use super::moves::row_of;
use super::nouns::{Determiner, Noun};
use super::numbers::negation;
use super::phrase::{Phrase, Tail};
use super::points::{is_pieces, mover};
use super::words::{possessive, times};
use super::{Describer, player, player_does};
use crate::rules::{Condition, PieceId, Points, RowLength};

impl Describer<'_> {
    /// Says that a condition holds, or that it does not.
    pub(super) fn clause(&self, condition: &Condition, holds: bool) -> String {
        self.clause_phrase(condition, holds).text
    }

    /// Says that all of these hold.
    pub(super) fn clauses(&self, conditions: &[&Condition]) -> String {
        self.compound(conditions, true, true).text
    }

    pub(super) fn clause_phrase(&self, condition: &Condition, holds: bool) -> Phrase {
        let write = || self.write_clause(condition, holds);
        self.budget.spend(write, |it| it.text.len(), |it| Phrase::closed(it))
    }

    fn write_clause(&self, condition: &Condition, holds: bool) -> Phrase {
        if let Some(named) = self.named_condition(condition, holds) {
            return named;
        }
        let rules = self.rules;
        let not = if holds { "" } else { "not " };
        let text = match condition {
            Condition::Not(inner) => return self.clause_phrase(inner, !holds),
            Condition::And(parts) | Condition::Or(parts) => {
                let all = matches!(condition, Condition::And(_)) == holds;
                return self.compound(&Vec::from_iter(parts), all, holds);
            }
            Condition::Fixed(value) => {
                let how_often = if *value == holds { "always" } else { "never" };
                format!("a condition holds that {how_often} does")
            }
            Condition::Compare(comparison, left, right) => {
                let comparison = if holds { *comparison } else { negation(*comparison) };
                self.comparison(comparison, left, right)
            }
            Condition::Any(points) => self.existence(self.factors(points), holds),
            Condition::At(some, of) => {
                self.existence([self.factors(some), self.factors(of)].concat(), holds)
            }
            Condition::Within(inner, outer) => self.containment(inner, outer, holds),
            Condition::InLine(points) => {
                format!("{} are {not}all on one line", self.noun(points).all())
            }
            Condition::StopsAt(points) => {
                let (point, stop) =
                    (self.point_word(), self.qualifier(points, true, None).sealed());
                let verb = if holds { "lands" } else { "does not land" };
                format!("it {verb} on a {point} that is {} whenever it could", stop.text)
            }
            Condition::ToMove(side) => {
                let side = if holds { *side } else { side.other() };
                format!("it is {} turn", possessive(&player(rules, side)))
            }
            Condition::InPhase(id) => format!("the game is {not}in the {} phase", rules[*id].name),
            Condition::Blocked(side) if holds => super::blocked(rules, *side),
            Condition::Blocked(side) => player_does(rules, *side, "are not blocked"),
            Condition::Repeated(count) => {
                format!("the same position has {not}occurred {}", times(usize::from(*count)))
            }
            Condition::Shuttled(side, count) => format!(
                "{} {not}moved one piece back and forth more than {} in a row",
                player_does(rules, *side, "have"),
                times(usize::from(*count))
            ),
        };
        Phrase::new(text, Tail::Verb)
    }

    /// That all of `parts`, or some, hold or fail.
    fn compound(&self, parts: &[&Condition], all: bool, holds: bool) -> Phrase {
        // A part that an option has settled says nothing, or else says everything.
        let settled = |value: bool| Condition::Fixed(value == holds);
        let parts: Vec<_> = parts.iter().copied().filter(|part| **part != settled(all)).collect();
        if parts.is_empty() || parts.contains(&&settled(!all)) {
            return self.clause_phrase(&Condition::Fixed(all == parts.is_empty()), true);
        }
        let clauses = parts.iter().map(|part| self.clause_phrase(part, holds));
        Phrase::join_clauses(clauses.collect(), if all { "and" } else { "or" })
    }

    /// That some point lies in all of `factors`, or that none does.
    pub(super) fn existence(&self, mut factors: Vec<&Points>, holds: bool) -> String {
        let rank = |part: &Points| match part {
            Points::From | Points::To => Some(0),
            Points::Moved => Some(1),
            Points::Piece(_) | Points::Player(_) => Some(2),
            _ if self.set_name(part).is_some() => Some(if is_pieces(part) { 3 } else { 5 }),
            Points::Fixed(_) => Some(4),
            Points::Or(_) => Some(6),
            _ => None,
        };
        let ranked = (0..factors.len()).filter_map(|index| Some((rank(factors[index])?, index)));
        let (Some((_, index)), 2..) = (ranked.min(), factors.len()) else {
            return self.presence(&factors, holds);
        };
        let subject = factors.remove(index);
        let (noun, kind) = (self.noun(subject), self.subject_kind(subject, &factors));
        let rest = |inside| predicate(&self.joint_qualifier(&factors, inside, kind));
        match holds {
            true => format!("{} {}", some(&noun), rest(true)),
            false if noun.is_definite() => format!("{} {}", if_any(subject, &noun), rest(false)),
            false => match self.split_negatives(&factors, kind) {
                (_, negative) if negative.is_empty() => {
                    format!("no {} {}", noun.bare(false), rest(true))
                }
                (positive, negative) => {
                    let narrowing =
                        positive.iter().flat_map(|it| self.own_qualifiers(it, true, kind));
                    let noun = noun.qualified(narrowing.collect());
                    universal(&noun, &self.joint_qualifier(&negative, false, kind))
                }
            },
        }
    }

    /// The factors that are said without a "not", and those that are said with one. To deny one of
    /// the latter would make a double negative.
    pub(super) fn split_negatives<'p>(
        &self,
        factors: &[&'p Points],
        kind: Option<PieceId>,
    ) -> (Vec<&'p Points>, Vec<&'p Points>) {
        factors.iter().partition(|part| {
            !self.own_qualifiers(part, true, kind).iter().all(|it| it.is_negative())
        })
    }

    /// The kind that qualifiers may leave unsaid. One that looks back may not: it may have changed.
    fn subject_kind(&self, subject: &Points, rest: &[&Points]) -> Option<PieceId> {
        self.kind(subject).filter(|_| !rest.iter().any(|part| matches!(part, Points::Before(_))))
    }

    /// As `existence`, when no factor makes a subject for the others.
    fn presence(&self, factors: &[&Points], holds: bool) -> String {
        let noun = match factors {
            [only] => self.noun(only),
            _ => self.intersection(factors),
        };
        match (factors, holds) {
            ([only], _) if self.set_name(only).is_some() => there_is(&noun, holds),
            ([Points::Can(rules)], _) if let Some(piece) = mover(rules) => {
                self.who_can(piece, "can", &self.abilities(rules, piece), holds)
            }
            ([Points::Can(rules)], _) => {
                let not = if holds { "" } else { "im" };
                format!("it is {not}possible to {}", self.possibilities(rules))
            }
            ([Points::Before(inner)], _)
                if let Points::Can(rules) = &**inner
                    && let Some(piece) = mover(rules) =>
            {
                let ability = format!("{} before the move", self.abilities(rules, piece));
                self.who_can(piece, "could", &ability, holds)
            }
            ([Points::InARow { points, shortest, longest }], _) => {
                let row = row_of(RowLength::Between(*shortest, *longest));
                let row = self.noun(points).embedded(Determiner::Plural).after(&row).text;
                format!("there is {}{row}", if holds { "" } else { "nowhere " })
            }
            ([Points::Moved], true) => "a piece has moved in this turn".to_owned(),
            ([Points::Moved], false) => "no piece has moved in this turn".to_owned(),
            ([Points::Piece(_) | Points::Player(_)], true) => {
                format!("{} is on the board", noun.one())
            }
            ([Points::Piece(_) | Points::Player(_)], false) if noun.is_definite() => {
                format!("{} is not on the board", noun.one())
            }
            ([Points::Piece(_) | Points::Player(_)], false) => {
                format!("there are no {} on the board", noun.bare(true))
            }
            (_, false)
                if let (positive, negative) = self.split_negatives(factors, None)
                    && !negative.is_empty() =>
            {
                universal(
                    &self.intersection(&positive),
                    &self.joint_qualifier(&negative, false, None),
                )
            }
            _ => there_is(&noun, holds),
        }
    }

    fn who_can(&self, id: PieceId, verb: &str, deed: &str, holds: bool) -> String {
        let piece = self.piece(id);
        match holds {
            true => format!("{} {verb} {deed}", piece.one()),
            false => format!("no {} {verb} {deed}", piece.bare(false)),
        }
    }

    fn containment(&self, inner: &Points, outer: &Points, holds: bool) -> String {
        let noun = self.noun(inner);
        let kind = self.subject_kind(inner, &self.factors(outer));
        let place = |inside| self.qualifier(outer, inside, kind);
        match (inner, &noun) {
            _ if !holds => format!("{} {}", some(&noun), predicate(&place(false))),
            (Points::Fixed(set), _) if is_pieces(outer) && set.len() > 1 => {
                let place = self.each_point(*set);
                let all = if place.starts_with("the ") { "all " } else { "" };
                let pieces = self.noun(outer).embedded(Determiner::Plural).text;
                format!("{pieces} stand on {all}{place}")
            }
            _ if noun.is_definite() => {
                format!("{} {}", if_any(inner, &noun), predicate(&place(true)))
            }
            // "Every goat is not there" could mean that only some are.
            _ if place(true).is_negative() => {
                format!("no {} {}", noun.bare(false), predicate(&place(false)))
            }
            _ => universal(&noun, &place(true)),
        }
    }
}

fn universal(noun: &Noun, qualifier: &Phrase) -> String {
    match noun {
        Noun::Common { .. } => format!("{} {}", noun.every(), predicate(qualifier)),
        _ => format!("{} are all {}", noun.all(), qualifier.text),
    }
}

/// A qualifier as what a sentence says of its subject: "is empty", "can step".
pub(super) fn predicate(qualifier: &Phrase) -> String {
    let text = &qualifier.text;
    match (text.strip_prefix("able to "), text.strip_prefix("unable to ")) {
        (Some(deed), _) if !qualifier.is_list => format!("can {deed}"),
        (_, Some(deed)) if !qualifier.is_list => format!("cannot {deed}"),
        _ => format!("is {text}"),
    }
}

/// A subject that cannot be read as the end of the clause before it.
fn some(noun: &Noun) -> String {
    match noun {
        Noun::Union(_) => format!("either {}", noun.one()),
        Noun::Named { any, .. } if any.contains(" or ") => format!("either {any}"),
        _ => noun.one(),
    }
}

/// A definite subject, in a clause that also holds when there is no such thing.
fn if_any(points: &Points, noun: &Noun) -> String {
    match points {
        Points::Fixed(_) | Points::From | Points::To => noun.one(),
        Points::Piece(_) | Points::Player(_) => format!("{} (if on the board)", noun.one()),
        _ => format!("{} (if any)", noun.one()),
    }
}

fn there_is(noun: &Noun, holds: bool) -> String {
    match holds {
        true => format!("there is {}", noun.one()),
        false => format!("there is no {}", noun.bare(false)),
    }
}
