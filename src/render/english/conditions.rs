//! Conditions as clauses, and numbers as noun phrases.

use super::points::{Noun, conjuncts, is_pieces};
use super::words::{agree, possessive, times};
use super::{Writer, list, player, player_does, plural, total};
use crate::rules::{Comparison, Condition, Number, PieceId, Points};

const IN_RESERVE: &str = "are in reserve";

impl Writer<'_> {
    /// Says that a condition holds, or that it does not.
    pub(super) fn clause(&self, condition: &Condition, holds: bool) -> String {
        let rules = self.rules;
        let not = if holds { "" } else { "not " };
        match condition {
            Condition::Fixed(value) => {
                format!(
                    "a condition holds that {} does",
                    if *value == holds { "always" } else { "never" }
                )
            }
            Condition::Not(inner) => self.clause(inner, !holds),
            Condition::And(parts) | Condition::Or(parts) => {
                self.compound(parts, matches!(condition, Condition::And(_)) == holds, holds)
            }
            Condition::Compare(comparison, left, right) => {
                let comparison = if holds { *comparison } else { negation(*comparison) };
                self.comparison(comparison, left, right)
            }
            Condition::Any(points) => self.existence(&conjuncts(points), holds),
            Condition::At(some, of) => {
                self.existence(&[conjuncts(some), conjuncts(of)].concat(), holds)
            }
            Condition::Within(inner, outer) => self.containment(inner, outer, holds),
            Condition::InLine(points) => {
                format!("{} are {not}all on one line", self.noun(points).all())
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
        }
    }

    fn compound(&self, parts: &[Condition], all: bool, holds: bool) -> String {
        // A part that an option has settled says nothing, or else says everything.
        let settled = |value: bool| Condition::Fixed(value == holds);
        let parts: Vec<_> = parts.iter().filter(|part| **part != settled(all)).collect();
        if parts.is_empty() || parts.contains(&&settled(!all)) {
            return self.clause(&Condition::Fixed(all == parts.is_empty()), true);
        }
        let clauses = parts.iter().map(|part| {
            let nested =
                matches!(part, Condition::And(inner) | Condition::Or(inner) if inner.len() > 1);
            let clause = self.clause(part, holds);
            if nested && all && parts.len() > 1 { format!("({clause})") } else { clause }
        });
        list(clauses, if all { "and" } else { "or" })
    }

    /// That some point lies in all of `parts`, or that none does.
    fn existence(&self, parts: &[&Points], holds: bool) -> String {
        let rank = |part: &Points| match part {
            Points::From | Points::To => 0,
            Points::Moved => 1,
            Points::Piece(_) | Points::Player(_) => 2,
            Points::Fixed(_) => 3,
            _ => 4,
        };
        let mut parts = parts.to_vec();
        parts.sort_by_key(|part| rank(part));
        let Some((&subject, rest)) = parts.split_first() else {
            return self.clause(&Condition::Fixed(holds), true);
        };
        let noun = self.noun(subject);
        if rest.is_empty() {
            return self.presence(subject, &noun, holds);
        }
        let rest = Points::And(rest.iter().copied().cloned().collect());
        match noun {
            _ if noun.is_definite() => {
                format!("{} is {}", noun.one(), self.qualifier(&rest, holds))
            }
            _ if holds => format!("{} is {}", noun.one(), self.qualifier(&rest, true)),
            _ => format!("no {} is {}", noun.bare(false), self.qualifier(&rest, true)),
        }
        .replace(" is able to ", " can ")
        .replace(" is unable to ", " cannot ")
    }

    fn presence(&self, points: &Points, noun: &Noun, holds: bool) -> String {
        match (points, holds) {
            (Points::Can(rules), _) if is_pieces(points) => {
                let piece = rules[0].piece.map(Points::Piece).unwrap_or(Points::Moved);
                self.existence(&[&piece, points], holds)
            }
            (Points::Can(rules), _) => {
                format!(
                    "it is {}possible to {}",
                    if holds { "" } else { "im" },
                    self.possibilities(rules)
                )
            }
            (Points::Before(inner), _) if matches!(**inner, Points::Can(_)) => {
                let now = self.presence(inner, noun, holds);
                let then = now.replace(" can ", " could ").replace(" cannot ", " could not ");
                format!("{} before the move", then.replace(" is ", " was "))
            }
            (Points::Moved, true) => "a piece has moved in this turn".to_owned(),
            (Points::Moved, false) => "no piece has moved in this turn".to_owned(),
            (Points::Piece(_) | Points::Player(_), true) => {
                format!("{} is on the board", noun.one())
            }
            (Points::Piece(_) | Points::Player(_), false) if noun.is_definite() => {
                format!("{} is not on the board", noun.one())
            }
            (Points::Piece(_) | Points::Player(_), false) => {
                format!("there are no {} on the board", noun.bare(true))
            }
            (_, true) => format!("there is {}", noun.one()),
            (_, false) => format!("there is no {}", noun.bare(false)),
        }
    }

    fn containment(&self, inner: &Points, outer: &Points, holds: bool) -> String {
        let noun = self.noun(inner);
        match (inner, holds) {
            (Points::Fixed(set), _) if is_pieces(outer) && set.len() > 1 => {
                let not = if holds { "" } else { "do not " };
                let place = self.each_point(*set);
                let all = if place.starts_with("the ") { "all " } else { "" };
                format!("{} {not}stand on {all}{place}", self.noun(outer).bare(true))
            }
            _ if noun.is_definite() => {
                format!("{} is {}", noun.one(), self.qualifier(outer, holds))
            }
            (_, true) if matches!(noun, Noun::Common { .. }) => {
                format!("{} is {}", noun.every(), self.qualifier(outer, true))
            }
            (_, true) => format!("{} are all {}", noun.all(), self.qualifier(outer, true)),
            (_, false) => format!("{} is {}", noun.one(), self.qualifier(outer, false)),
        }
    }

    fn comparison(&self, comparison: Comparison, left: &Number, right: &Number) -> String {
        let tally = match (left, right) {
            (_, Number::Fixed(bound)) => self.tally(left, comparison, *bound),
            (Number::Fixed(bound), _) => self.tally(right, mirror(comparison), *bound),
            _ => None,
        };
        tally.unwrap_or_else(|| {
            let relation = match comparison {
                Comparison::Equal => "",
                Comparison::Unequal => "not ",
                Comparison::Less => "less than ",
                Comparison::AtMost => "at most ",
                Comparison::Greater => "more than ",
                Comparison::AtLeast => "at least ",
            };
            format!("{} is {relation}{}", self.number(left), self.number(right))
        })
    }

    /// A count of things against a bound: "5 goats have been captured", "no goats are left".
    fn tally(&self, number: &Number, comparison: Comparison, bound: i32) -> Option<String> {
        use Comparison::*;
        let (comparison, bound) = match (comparison, usize::try_from(bound).ok()?) {
            (AtMost, 0) | (Less, 1) => (Equal, 0),
            (Greater | Unequal, 0) => (AtLeast, 1),
            other => other,
        };
        let grows = matches!(number, Number::Captured(_));
        let amount = |noun: &Noun| {
            let things = noun.bare(bound != 1);
            match comparison {
                Equal if bound == 0 => format!("no {things}"),
                Equal => format!("exactly {bound} {things}"),
                Unequal => format!("more or fewer than {bound} {things}"),
                Less => format!("fewer than {bound} {things}"),
                AtMost => format!("at most {bound} {things}"),
                Greater => format!("more than {bound} {things}"),
                AtLeast if grows => format!("{bound} {things}"),
                AtLeast => format!("at least {bound} {things}"),
            }
        };
        let say = |noun: &Noun, verb: &str| format!("{} {}", amount(noun), agree(verb, bound != 1));
        let all = |id: PieceId, verb: &str| match self.piece(id) {
            noun if noun.is_definite() => format!("{} {}", noun.one(), agree(verb, false)),
            noun => format!("all {} {verb}", noun.all()),
        };
        let none = (comparison, bound) == (Equal, 0);
        if let Number::Sum(terms) = number {
            let (kinds, verbs): (Vec<_>, Vec<_>) =
                terms.iter().map(stock).collect::<Option<_>>()?;
            let noun = Noun::Union(kinds.into_iter().map(|id| self.piece(id)).collect());
            return match verbs.first().filter(|&first| verbs.iter().all(|verb| verb == first))? {
                &IN_RESERVE if none => Some(format!("all {} have been placed", noun.all())),
                verb => Some(say(&noun, verb)),
            };
        }
        Some(match number {
            Number::Captured(id) => {
                if matches!(comparison, Equal | AtLeast) && bound == total(self.rules, *id) {
                    let verb = "have been captured";
                    if bound == 1 {
                        all(*id, verb)
                    } else {
                        format!(
                            "all {}",
                            say(&self.piece(*id), verb).trim_start_matches("exactly ")
                        )
                    }
                } else {
                    say(&self.piece(*id), "have been captured")
                }
            }
            Number::Reserve(id) if none => all(*id, "have been placed"),
            Number::Reserve(id) => say(&self.piece(*id), IN_RESERVE),
            Number::Left(id) if none && self.unique[id.index()] => all(*id, "have been captured"),
            Number::Left(id) => {
                say(&self.piece(*id), "are left") + self.counting_reserve(*id, none)
            }
            Number::Count(points @ (Points::Piece(_) | Points::Player(_))) => {
                say(&self.noun(points), "are on the board")
            }
            Number::Count(points) => {
                format!("there {} {}", agree("are", bound != 1), amount(&self.noun(points)))
            }
            Number::Turns(side) => {
                let turns = amount(&Noun::common("turn", false));
                format!("{} played {turns}", player_does(self.rules, *side, "have"))
            }
            _ => return None,
        })
    }

    fn counting_reserve(&self, id: PieceId, none: bool) -> &'static str {
        if self.rules[id].reserve > 0 && !none { " (counting the reserve)" } else { "" }
    }

    pub(super) fn number(&self, number: &Number) -> String {
        let pieces = |id: &PieceId| plural(&self.rules[*id].name);
        let term = |number: &Number| match number {
            Number::Sum(_) | Number::Difference(..) => format!("({})", self.number(number)),
            _ => self.number(number),
        };
        match number {
            Number::Fixed(value) => value.to_string(),
            Number::Counter(id) => format!("the counter \"{}\"", self.rules[*id].name),
            Number::Count(points @ (Points::Piece(_) | Points::Player(_))) => {
                format!("the number of {} on the board", self.noun(points).bare(true))
            }
            Number::Count(points) => format!("the number of {}", self.noun(points).bare(true)),
            Number::Reserve(id) => format!("the number of {} in reserve", pieces(id)),
            Number::Left(id) => format!("the number of {} left", pieces(id)),
            Number::Captured(id) => format!("the number of {} captured", pieces(id)),
            Number::Turns(side) => {
                format!(
                    "the number of turns that {} played",
                    player_does(self.rules, *side, "have")
                )
            }
            Number::Sum(terms) if terms.is_empty() => "0".to_owned(),
            Number::Sum(terms) => terms.iter().map(term).collect::<Vec<_>>().join(" plus "),
            Number::Difference(left, right) => format!("{} minus {}", term(left), term(right)),
        }
    }
}

/// The kind of piece that a number counts, and what is so of those pieces.
fn stock(number: &Number) -> Option<(PieceId, &'static str)> {
    match *number {
        Number::Reserve(id) => Some((id, IN_RESERVE)),
        Number::Left(id) => Some((id, "are left")),
        Number::Captured(id) => Some((id, "have been captured")),
        _ => None,
    }
}

fn negation(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Equal => Comparison::Unequal,
        Comparison::Unequal => Comparison::Equal,
        Comparison::Less => Comparison::AtLeast,
        Comparison::AtMost => Comparison::Greater,
        Comparison::Greater => Comparison::AtMost,
        Comparison::AtLeast => Comparison::Less,
    }
}

/// The comparison that says the same with its sides exchanged.
fn mirror(comparison: Comparison) -> Comparison {
    match comparison {
        Comparison::Less => Comparison::Greater,
        Comparison::AtMost => Comparison::AtLeast,
        Comparison::Greater => Comparison::Less,
        Comparison::AtLeast => Comparison::AtMost,
        symmetric => symmetric,
    }
}
