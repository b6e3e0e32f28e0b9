//! The tree that the formatter lays out. Unlike a form, it keeps comments and blank lines.

use unicode_width::UnicodeWidthStr;

use crate::syntax::grammar::{Pairs, Rule, bytes};

pub(super) struct Node<'a> {
    pub(super) kind: Kind<'a>,
    /// How many line breaks the author put before it.
    breaks_before: usize,
    /// Its width with no line breaks but those inside its last text, up to the first of them.
    /// `None` when it needs others.
    pub(super) width: Option<usize>,
    /// Whether it holds text of several lines.
    pub(super) is_tall: bool,
}

pub(super) enum Kind<'a> {
    Atom(&'a str),
    Comment(&'a str),
    List(Vec<Node<'a>>),
}

pub(super) fn read<'a>(text: &'a str, pairs: Pairs<'a>) -> Vec<Node<'a>> {
    let mut nodes = Vec::with_capacity(pairs.len().saturating_sub(2));
    let mut previous_end = None;
    for pair in pairs {
        let at = bytes(&pair);
        let gap = previous_end.map_or("", |end| &text[end..at.start]);
        let breaks_before = gap.matches('\n').count();
        let (kind, width, is_tall) = match pair.as_rule() {
            Rule::open | Rule::close | Rule::EOI => continue,
            Rule::comment => (Kind::Comment(pair.as_str().trim_end()), None, false),
            Rule::list => {
                let items = read(text, pair.into_inner());
                let (width, is_tall) = (flat_width(&items), items.iter().any(|item| item.is_tall));
                (Kind::List(items), width, is_tall)
            }
            _ => {
                let first_line = pair.as_str().lines().next().unwrap_or_default();
                (Kind::Atom(pair.as_str()), Some(first_line.width()), first_line.len() < at.len())
            }
        };
        nodes.push(Node { kind, breaks_before, width, is_tall });
        previous_end = Some(at.end);
    }
    nodes
}

fn flat_width(items: &[Node]) -> Option<usize> {
    let Some((last, others)) = items.split_last() else { return Some(2) };
    if always_breaks(items)
        || others.iter().any(|item| item.is_tall)
        || items.iter().any(Node::starts_paragraph)
    {
        return None;
    }
    let widths: Option<usize> = items.iter().map(|item| item.width).sum();
    Some(widths? + items.len() + usize::from(!last.is_tall))
}

/// Some clauses read as a small table of rules, even where one line could hold them.
fn always_breaks(items: &[Node]) -> bool {
    let clauses = || items.iter().filter(|item| item.is_list());
    match items[0].atom() {
        Some("game" | "variant") => clauses().any(|clause| clause.head() != Some("extends")),
        Some("board") => clauses().count() > 2,
        Some("phase") => clauses().count() > 1,
        Some("piece") => {
            clauses().count() > 1 && clauses().any(|clause| clause.head() == Some("moves"))
        }
        _ => false,
    }
}

impl<'a> Node<'a> {
    pub(super) fn atom(&self) -> Option<&'a str> {
        match self.kind {
            Kind::Atom(atom) => Some(atom),
            _ => None,
        }
    }

    pub(super) fn head(&self) -> Option<&'a str> {
        match &self.kind {
            Kind::List(items) => items.first()?.atom(),
            _ => None,
        }
    }

    pub(super) fn is_text(&self) -> bool {
        self.atom().is_some_and(|atom| atom.starts_with('"'))
    }

    pub(super) fn is_list(&self) -> bool {
        matches!(self.kind, Kind::List(_))
    }

    pub(super) fn is_comment(&self) -> bool {
        matches!(self.kind, Kind::Comment(_))
    }

    /// Whether it is a comment on the line of what comes before.
    pub(super) fn trails(&self) -> bool {
        self.is_comment() && self.breaks_before == 0
    }

    pub(super) fn starts_paragraph(&self) -> bool {
        self.breaks_before > 1
    }
}
