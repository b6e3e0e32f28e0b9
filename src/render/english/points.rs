//! Sets of points as noun phrases.
//!
//! An intersection becomes a head and its qualifiers: "an empty point next to a tiger". Qualifiers
//! read the same after one thing or many, so a phrase can take any determiner.

use std::collections::HashSet;

use super::moves::Voice;

use super::{Writer, article, list, player, plural, singular};
use crate::rules::{MoveKind, MoveRule, PieceId, Points};

/// The most points that are named one by one as a noun.
const LONGEST_LIST: usize = 12;

pub(super) enum Noun {
    /// Things of a kind; `unique` when there is only one to speak of.
    Common {
        one: String,
        many: String,
        qualifiers: String,
        unique: bool,
    },
    /// Points by their names.
    Named(Vec<String>),
    /// Points by a plural name: "one of the corners", "the corners".
    Zone {
        any: String,
        whole: String,
    },
    Union(Vec<Noun>),
}

impl Noun {
    pub(super) fn common(word: &str, unique: bool) -> Self {
        Self::Common { one: singular(word), many: plural(word), qualifiers: String::new(), unique }
    }

    fn qualified(self, qualifier: &str) -> Self {
        match self {
            Self::Common { one, many, qualifiers, .. } => {
                let joint = if qualifiers.is_empty() { " " } else { " and " };
                Self::Common {
                    one,
                    many,
                    qualifiers: qualifiers + joint + qualifier,
                    unique: false,
                }
            }
            Self::Union(parts) => {
                Self::Union(parts.into_iter().map(|part| part.qualified(qualifier)).collect())
            }
            named => Self::common("point", false)
                .qualified(&format!("among {}", named.all()))
                .qualified(qualifier),
        }
    }

    /// With an adjective before its head.
    pub(super) fn described(mut self, adjective: &str) -> Self {
        match &mut self {
            Self::Common { one, many, unique, .. } => {
                (*one, *many, *unique) =
                    (format!("{adjective} {one}"), format!("{adjective} {many}"), false);
                self
            }
            _ => self.qualified(&format!("that is {adjective}")),
        }
    }

    /// Whether it is one particular thing: "the tiger", "c3".
    pub(super) fn is_definite(&self) -> bool {
        match self {
            Self::Common { unique, .. } => *unique,
            Self::Named(names) => names.len() == 1,
            Self::Zone { .. } | Self::Union(_) => false,
        }
    }

    fn determined(&self, determine: &dyn Fn(&str, &str) -> String, conjunction: &str) -> String {
        match self {
            Self::Common { one, qualifiers, unique: true, .. } => format!("the {one}{qualifiers}"),
            Self::Common { one, many, qualifiers, .. } => determine(one, many) + qualifiers,
            Self::Named(names) => list(names, conjunction),
            Self::Zone { any, whole } => if conjunction == "or" { any } else { whole }.clone(),
            Self::Union(parts) => {
                list(parts.iter().map(|part| part.determined(determine, conjunction)), conjunction)
            }
        }
    }

    /// "a goat", "a1 or e1".
    pub(super) fn one(&self) -> String {
        self.determined(&|one, _| article(one), "or")
    }

    /// "every goat", "a1 and e1".
    pub(super) fn every(&self) -> String {
        self.determined(&|one, _| format!("every {one}"), "and")
    }

    /// "the goats", "a1 and e1".
    pub(super) fn all(&self) -> String {
        self.determined(&|_, many| format!("the {many}"), "and")
    }

    /// Without a determiner, to follow "no" or a number: "goat" or "goats".
    pub(super) fn bare(&self, several: bool) -> String {
        match self {
            Self::Common { one, many, qualifiers, .. } => {
                format!("{}{qualifiers}", if several { many } else { one })
            }
            Self::Named(_) | Self::Zone { .. } => {
                format!("point{} among {}", if several { "s" } else { "" }, self.all())
            }
            Self::Union(parts) => list(parts.iter().map(|part| part.bare(several)), "or"),
        }
    }
}

/// The sets that an intersection is made of.
pub(super) fn conjuncts(points: &Points) -> Vec<&Points> {
    match points {
        Points::And(parts) => parts.iter().flat_map(conjuncts).collect(),
        _ => vec![points],
    }
}

fn disjuncts(points: &Points) -> Vec<&Points> {
    match points {
        Points::Or(parts) if !parts.is_empty() => parts.iter().flat_map(disjuncts).collect(),
        _ => vec![points],
    }
}

/// Whether a set is one of pieces, rather than of the points under them.
pub(super) fn is_pieces(points: &Points) -> bool {
    match points {
        Points::Piece(_) | Points::Player(_) => true,
        Points::And(parts) => parts.iter().any(is_pieces),
        Points::Or(parts) => parts.iter().all(is_pieces),
        Points::Before(inner) => is_pieces(inner),
        Points::Flanking { victims, .. } | Points::Flanked { victims, .. } => is_pieces(victims),
        Points::Can(rules) => mover(rules).is_some(),
        _ => false,
    }
}

/// The one kind of piece that makes all these moves from where it stands.
fn mover(rules: &[MoveRule]) -> Option<PieceId> {
    let piece = rules.first()?.piece;
    rules.iter().all(|rule| rule.piece == piece && rule.kind != MoveKind::Place).then_some(piece)?
}

impl Writer<'_> {
    pub(super) fn piece(&self, id: PieceId) -> Noun {
        Noun::common(&self.rules[id].name, self.unique[id.index()])
    }

    pub(super) fn noun(&self, points: &Points) -> Noun {
        let point = self.point_word();
        match points {
            Points::Fixed(set) => match self.region(*set) {
                _ if *set == self.rules.board.all() => Noun::common(point, false),
                Some(region) if region.is_point && set.len() == 1 => {
                    Noun::Named(vec![region.whole])
                }
                Some(region) if region.is_point => {
                    Noun::Zone { any: region.any, whole: region.whole }
                }
                None if (1..=LONGEST_LIST).contains(&set.len()) => Noun::Named(self.names(*set)),
                _ => self.intersection(&[points]),
            },
            Points::Piece(id) => self.piece(*id),
            Points::Player(side) => match self.pieces_of(*side).as_slice() {
                [only] => self.piece(*only),
                _ => Noun::Common {
                    one: format!("piece of {}", player(self.rules, *side)),
                    many: format!("pieces of {}", player(self.rules, *side)),
                    qualifiers: String::new(),
                    unique: false,
                },
            },
            Points::Empty => Noun::common(&format!("empty {point}"), false),
            Points::From => Noun::common(&format!("starting {point}"), true),
            Points::To => Noun::common(&format!("landing {point}"), true),
            Points::Moved => Noun::common("piece just moved", true),
            Points::Not(inner) if **inner == Points::Empty => Noun::common("piece", false),
            Points::Or(parts) if !parts.is_empty() => {
                let mut nouns: Vec<_> =
                    disjuncts(points).into_iter().map(|part| self.noun(part)).collect();
                let mut said = HashSet::new();
                nouns.retain(|noun| said.insert(noun.one()));
                if nouns.len() == 1 { nouns.remove(0) } else { Noun::Union(nouns) }
            }
            _ => self.intersection(&conjuncts(points)),
        }
    }

    /// The things in all of `parts`.
    pub(super) fn intersection(&self, parts: &[&Points]) -> Noun {
        let is_head = |part: &Points| matches!(part, Points::Piece(_) | Points::Player(_));
        let head = parts.iter().position(|part| is_head(part));
        let head = head.or_else(|| parts.iter().position(|part| **part == Points::Empty));
        if let [Points::Fixed(set), Points::Empty] | [Points::Empty, Points::Fixed(set)] = parts
            && set.len() == 1
        {
            return Noun::Named(vec![format!("{} when empty", self.each_point(*set))]);
        }
        let mut noun = match head {
            Some(index) => self.noun(parts[index]),
            None => (parts.iter().find_map(|part| self.implied_head(part)))
                .unwrap_or_else(|| Noun::common(self.point_word(), false)),
        };
        for (_, part) in parts.iter().enumerate().filter(|(index, _)| Some(*index) != head) {
            noun = noun.qualified(&self.qualifier(part, true));
        }
        noun
    }

    /// The pieces of which a set picks some.
    fn implied_head(&self, points: &Points) -> Option<Noun> {
        match points {
            Points::Can(rules) => mover(rules).map(|piece| self.piece(piece)),
            Points::Before(inner) => self.implied_head(inner),
            Points::Flanking { victims, .. } | Points::Flanked { victims, .. } => {
                Some(self.noun(victims)).filter(|noun| !matches!(noun, Noun::Named(_)))
            }
            _ => None,
        }
    }

    /// What is so of the points in a set, or of those outside it. It follows a noun, or "is".
    pub(super) fn qualifier(&self, points: &Points, inside: bool) -> String {
        let phrase = match points {
            Points::Fixed(set) => return self.location(*set, inside),
            Points::Not(inner) => return self.qualifier(inner, !inside),
            Points::And(parts) | Points::Or(parts) if !parts.is_empty() => {
                let all = matches!(points, Points::And(_)) == inside;
                let parts = parts.iter().map(|part| self.qualifier(part, inside));
                return if all {
                    list(parts, "and")
                } else {
                    format!("either {}", list(parts, "or"))
                };
            }
            Points::And(_) => "on the board".to_owned(),
            Points::Or(_) => "off the board".to_owned(),
            Points::Empty => return if inside { "empty" } else { "occupied" }.to_owned(),
            Points::Before(inner) => return self.formerly(inner, inside),
            Points::Piece(_) | Points::Player(_) => format!("held by {}", self.noun(points).one()),
            Points::Mark(id) => format!("marked \"{}\"", self.rules[*id].name),
            Points::From => "where the move starts".to_owned(),
            Points::To => "where the move lands".to_owned(),
            Points::Over => "passed over".to_owned(),
            Points::Moved => "where the turn's previous move landed".to_owned(),
            Points::Adjacent(inner)
                if let Points::Not(wall) = &**inner
                    && is_pieces(wall) =>
            {
                let not = if inside { "not " } else { "" };
                return format!("{not}surrounded by {}", self.noun(wall).bare(true));
            }
            Points::Adjacent(inner) => format!("next to {}", self.noun(inner).one()),
            Points::Beyond(inner, compass) => {
                format!("further {} than {}", compass.word(), self.noun(inner).every())
            }
            Points::Flanking { middle, victims } => format!(
                "in a pair of {} on both sides of {} along a line",
                self.noun(victims).bare(true),
                self.noun(middle).one()
            ),
            Points::Flanked { hammers, anvils, .. } => format!(
                "caught on a line between {} and {}",
                self.noun(hammers).one(),
                self.noun(anvils).one()
            ),
            Points::Can(rules) if mover(rules).is_some() => {
                return format!(
                    "{}able to {}",
                    if inside { "" } else { "un" },
                    self.abilities(rules)
                );
            }
            Points::Can(rules) => format!("open to a move to {}", self.possibilities(rules)),
        };
        if inside { phrase } else { format!("not {phrase}") }
    }

    fn formerly(&self, points: &Points, inside: bool) -> String {
        match points {
            Points::Can(rules) if mover(rules).is_some() => {
                let not = if inside { "" } else { "un" };
                format!("{not}able, before the move, to {}", self.abilities(rules))
            }
            _ => format!("{} before the move", self.qualifier(points, inside)),
        }
    }

    /// What a piece can do, in brief: "jump over a soldier".
    pub(super) fn abilities(&self, rules: &[MoveRule]) -> String {
        self.briefly(rules, Voice::Piece)
    }

    /// What a player can do, in brief: "jump an officer over a soldier".
    pub(super) fn possibilities(&self, rules: &[MoveRule]) -> String {
        self.briefly(rules, Voice::Player)
    }

    fn briefly(&self, rules: &[MoveRule], voice: Voice) -> String {
        if rules.is_empty() {
            return "move".to_owned();
        }
        list(rules.iter().map(|rule| self.brief_action(rule, voice)), "or")
    }
}
