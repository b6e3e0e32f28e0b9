//! Names fixed sets of points: by a zone, by rows or columns, or one by one.

use super::{Writer, list};
use crate::board::{Point, PointSet};

/// Shorter lists are clearer written out than described.
const SHORT_LIST: usize = 4;

pub(super) enum Place {
    Everywhere,
    /// "in" and "the fortress"; "on" and "row 5".
    Region(&'static str, String),
    Outside(String),
    Listed(Vec<String>),
}

impl Writer<'_> {
    pub(super) fn place(&self, set: PointSet) -> Place {
        let all = self.rules.board.all();
        if set == all {
            return Place::Everywhere;
        }
        if let Some((preposition, name)) = self.region(set) {
            return Place::Region(preposition, name);
        }
        match self.region(all - set) {
            Some((_, name)) if set.len() > SHORT_LIST => Place::Outside(name),
            _ => Place::Listed(self.names(set)),
        }
    }

    fn region(&self, set: PointSet) -> Option<(&'static str, String)> {
        if let Some(zone) = self.rules.zones.iter().find(|zone| zone.points == set) {
            let name = format!("the {}", zone.name.replace(['-', '_'], " "));
            return Some(match self.names(set).as_slice() {
                [only] => ("on", format!("{name} ({only})")),
                _ => (if name.ends_with('s') { "on" } else { "in" }, name),
            });
        }
        if set.len() < 3 {
            return None;
        }
        [("row", true), ("column", false)].into_iter().find_map(|(word, rows)| {
            let (labels, rest) = self.whole_ranks(set, rows);
            rest.is_empty().then(|| ("on", ranks(word, &labels)))
        })
    }

    /// The rows, or columns, of several points that lie wholly in `set`, and what remains of it.
    fn whole_ranks(&self, set: PointSet, rows: bool) -> (Vec<&str>, PointSet) {
        let board = &self.rules.board;
        let label = |point: Point| {
            crate::render::split_name(board.name(point))
                .map(|(column, row)| if rows { row } else { column })
        };
        let mut labels: Vec<_> = set.iter().filter_map(label).collect();
        labels.sort_by_key(|label| (label.len(), *label));
        labels.dedup();
        let mut rest = set;
        labels.retain(|&wanted| {
            let rank: PointSet = board.points().filter(|&p| label(p) == Some(wanted)).collect();
            let whole = rank.len() > 2 && (rank - set).is_empty();
            if whole {
                rest = rest - rank;
            }
            whole
        });
        (labels, rest)
    }

    pub(super) fn names(&self, set: PointSet) -> Vec<String> {
        let mut names: Vec<_> = set.iter().map(|p| self.rules.board.name(p).to_owned()).collect();
        names.sort_by_cached_key(|name| match crate::render::split_name(name) {
            Some((column, row)) => (row.len(), row.to_owned(), column.len(), column.to_owned()),
            None => (usize::MAX, String::new(), 0, name.clone()),
        });
        names
    }

    /// Every point of a set, to follow "on": "rows 1 and 2, and on a3 and e3".
    pub(super) fn each_point(&self, set: PointSet) -> String {
        let point = self.point_word();
        let (rows, rest) = self.whole_ranks(set, true);
        match self.place(set) {
            Place::Everywhere => format!("every {point}"),
            Place::Region(_, name) if set.len() == 1 => name,
            Place::Region(_, name) if set.len() > SHORT_LIST => format!("every {point} of {name}"),
            Place::Outside(name) => format!("every {point} outside {name}"),
            _ if set.len() > 2 * SHORT_LIST && !rows.is_empty() => {
                let rest = list(self.names(rest), "and");
                format!("every {point} of {}, and on {rest}", ranks("row", &rows))
            }
            _ => list(self.names(set), "and"),
        }
    }

    /// Where something stands: "in the fortress", "outside the fortress", "on a1 or e1".
    pub(super) fn location(&self, set: PointSet, inside: bool) -> String {
        match (self.place(set), inside) {
            (Place::Everywhere, true) => "on the board".to_owned(),
            (Place::Everywhere, false) => "off the board".to_owned(),
            (Place::Region(preposition, name), true) => format!("{preposition} {name}"),
            (Place::Region("on", name), false) => format!("not on {name}"),
            (Place::Region(_, name), false) | (Place::Outside(name), true) => {
                format!("outside {name}")
            }
            (Place::Outside(_), false) => self.location(self.rules.board.all() - set, true),
            (Place::Listed(names), _) if names.is_empty() => self.location(self.all(), !inside),
            (Place::Listed(names), _) if 2 * names.len() > self.rules.board.size() + SHORT_LIST => {
                self.location(self.all() - set, !inside)
            }
            (Place::Listed(names), true) => format!("on {}", list(names, "or")),
            (Place::Listed(names), false) => format!("anywhere but on {}", list(names, "or")),
        }
    }

    fn all(&self) -> PointSet {
        self.rules.board.all()
    }
}

fn ranks(word: &str, labels: &[&str]) -> String {
    format!("{word}{} {}", if labels.len() == 1 { "" } else { "s" }, list(labels, "and"))
}
