//! How unnatural a row of tokens looks, as a number to compare guesses by.

use super::MOST_EDITS;
use super::signature::Signature;
use super::token::{Kind, Token};

/// A line is indented as if it were in another list.
const MISPLACED_LINE: usize = 12;
/// A line goes on with a list that opened further right on an earlier line. Some people write so.
const HANGING_LINE: usize = 3;
/// A list does not start with a word, or something other than a list stands outside all lists.
const SHAPELESS: usize = 10;
/// A list stands where its sort does not, or has a wrong number of items.
const UNUSUAL: usize = 5;
/// A keyword does not start a list, or a name does.
const SLIGHT: usize = 2;

#[derive(Clone, Copy, Default)]
pub(super) struct RepairCost {
    pub(super) cost: usize,
    pub(super) unclosed: usize,
    pub(super) strays: usize,
    pub(super) first_stray: Option<usize>,
    /// The first line that is indented as if a list around it had ended.
    pub(super) first_outdent: Option<usize>,
}

impl RepairCost {
    pub(super) fn unmatched(self) -> usize {
        self.unclosed + self.strays
    }
}

/// A list that is open at the token being measured.
struct List<'a> {
    open: &'a Token,
    signature: Signature,
    items: usize,
    /// Whether it is inside a clause that names others by their first words.
    is_abbreviated: bool,
    /// The indentation of the first of its items to start a line.
    inner_indent: Option<u32>,
}

/// Calls `sign` with each token that looks wrong, in order, and with the last one.
pub(super) fn measure(tokens: &[Token], mut sign: impl FnMut(usize)) -> RepairCost {
    let mut total = RepairCost::default();
    let mut lists: Vec<List> = Vec::new();
    for (at, token) in tokens.iter().enumerate() {
        let mut cost = 0;
        if token.kind == Kind::Close {
            if let Some(list) = lists.pop() {
                cost += list.closing_cost();
            } else {
                cost += SHAPELESS;
                total.strays += 1;
                total.first_stray.get_or_insert(at);
            }
        } else {
            if token.leads {
                let ended = lists.iter().rev().take(MOST_EDITS);
                let ended = ended.take_while(|list| list.open.indent >= token.indent).count();
                if ended > 0 {
                    total.first_outdent.get_or_insert(at);
                }
                // Counting strays here makes the earliest the best one to remove.
                cost += total.strays + MISPLACED_LINE * ended;
                cost += match lists.last_mut() {
                    Some(_) if ended > 0 => 0,
                    Some(list) => list.line_cost(token),
                    None => overindent_cost(token.indent, tokens[0].indent),
                };
            }
            cost += item_cost(&mut lists, token);
            if token.kind == Kind::Open {
                lists.push(List::new(token, lists.last()));
            }
        }
        if cost > SLIGHT || at + 1 == tokens.len() {
            sign(at);
        }
        total.cost += cost;
    }
    total.unclosed = lists.len();
    total
}

fn item_cost(lists: &mut [List], token: &Token) -> usize {
    let Some((list, outer)) = lists.split_last_mut() else {
        return SHAPELESS * usize::from(token.kind != Kind::Open || !token.leads);
    };
    list.items += 1;
    match (list.items, token.kind) {
        (1, Kind::Word(signature)) => {
            list.signature = signature;
            let outer = outer.last().map_or(Signature::FILE, |outer| outer.signature);
            UNUSUAL * usize::from(!outer.holds(signature))
                + SLIGHT * usize::from(signature == Signature::NAME)
        }
        (1, _) => SHAPELESS,
        (_, Kind::Open) => 0,
        (_, Kind::Word(signature)) if token.leads && signature != Signature::NAME => SHAPELESS,
        (item, _) if !list.signature.takes_atom(item - 2) => UNUSUAL,
        (_, Kind::Text) if !list.signature.takes_text => UNUSUAL,
        (_, Kind::Word(Signature::NAME)) => 0,
        (_, Kind::Word(_)) => SLIGHT,
        _ => 0,
    }
}

/// Grows with the distance, so that mending one of two slips is already an improvement.
fn overindent_cost(indent: u32, expected: u32) -> usize {
    match indent.abs_diff(expected) as usize {
        0 => 0,
        distance => MISPLACED_LINE + distance.min(8),
    }
}

impl<'a> List<'a> {
    fn new(open: &'a Token, outer: Option<&List>) -> Self {
        let is_abbreviated = outer.is_some_and(|it| it.is_abbreviated || it.signature.abbreviates);
        Self { open, signature: Signature::NAME, items: 0, is_abbreviated, inner_indent: None }
    }

    fn line_cost(&mut self, token: &Token) -> usize {
        let hangs = !self.open.leads && token.indent <= self.open.column;
        let expected = *self.inner_indent.get_or_insert(token.indent);
        HANGING_LINE * usize::from(hangs) + overindent_cost(token.indent, expected)
    }

    fn closing_cost(&self) -> usize {
        match self.items {
            0 => SHAPELESS,
            _ if self.is_abbreviated => 0,
            items => UNUSUAL * self.signature.miscount(items - 1).min(3),
        }
    }
}
