//! Finds where a bracket is missing or one too many, in a file whose brackets do not balance.
//!
//! Counting only shows that something is wrong, and at the end of the file. So each plausible
//! one-bracket edit is tried, and the one that leaves the file looking most natural wins: lines
//! indented under the clause that holds them, and clauses where such clauses usually stand.
//!
//! None of this runs when the brackets balance. Then indentation means nothing.

mod cost;
mod signature;
mod token;
mod wording;

use cost::{RepairCost, measure};
use token::{Kind, Token};

use super::grammar::Pairs;
use crate::diagnostic::{Diagnostic, FileId, Span};

/// How many tokens the search may visit in all, which bounds its time on any file.
const EFFORT: usize = 12_000_000;
/// How many tokens before a sign of trouble the slip may be.
const REACH: usize = 48;
const MOST_EDITS: usize = 16;

/// A file with balanced brackets, and what was done to get it.
pub(super) struct Mended {
    pub(super) text: String,
    pub(super) slips: Vec<Diagnostic>,
    /// Where brackets were added to `text`, in order. Those taken away left spaces.
    added: Vec<u32>,
}

impl Mended {
    /// Moves a span from the mended text to the text as written.
    pub(super) fn restore(&self, span: &mut Span) {
        for offset in [&mut span.start, &mut span.end] {
            *offset -= self.added.partition_point(|added| added < offset) as u32;
        }
    }
}

/// A change of one bracket, at the token with this index.
#[derive(Clone, Copy)]
enum Edit {
    OpenBefore(usize),
    CloseAfter(usize),
    Remove(usize),
}

/// Fails, with the first sign of trouble, when there is too much to mend.
pub(super) fn mend(text: &str, pairs: Pairs, file: FileId) -> Result<Mended, Diagnostic> {
    let mut tokens = token::read(text, pairs);
    let first = measure(&tokens, |_| {});
    let trials = EFFORT / (tokens.len() * first.unmatched()).max(1);
    if first.unmatched() > MOST_EDITS || trials < 2 * REACH {
        return Err(wording::unmended(&tokens, first, file));
    }

    let mut removed = Vec::new();
    for _ in 0..first.unmatched() {
        let edit = best_edit(&tokens, trials);
        if let Edit::Remove(at) = edit {
            removed.push(tokens[at].clone());
        }
        tokens = edited(&tokens, edit, Vec::new());
    }

    let mut mended = text.to_owned();
    for token in &removed {
        mended.replace_range(token.bytes(), &" ".repeat(token.bytes().len()));
    }
    let mut added = Vec::new();
    for token in tokens.iter().filter(|token| token.is_added()) {
        let at = token.bytes().start + added.len();
        mended.insert(at, if token.kind == Kind::Open { '(' } else { ')' });
        added.push(at as u32);
    }
    Ok(Mended { text: mended, slips: wording::mended(text, &tokens, removed, file), added })
}

fn best_edit(tokens: &[Token], trials: usize) -> Edit {
    let mut suspects: Vec<usize> = Vec::new();
    let now = measure(tokens, |sign| {
        let unseen = suspects.last().map_or(0, |last| last + 1);
        suspects.extend(unseen.max(sign.saturating_sub(REACH))..=sign);
    });
    let edits = suspects.into_iter().flat_map(|at| edits_at(tokens, at, now)).flatten();
    let surely_helps = now.first_stray.map_or(Edit::CloseAfter(tokens.len() - 1), Edit::Remove);

    // Of equally good edits the last is best: brackets are mostly miscounted where a line ends.
    let mut best = ((usize::MAX, 0), surely_helps);
    let mut scratch = Vec::new();
    for edit in edits.take(trials).chain([surely_helps]) {
        scratch = edited(tokens, edit, scratch);
        let after = measure(&scratch, |_| {});
        let score = (after.unmatched(), after.cost + edit.rarity(tokens));
        if score <= best.0 {
            best = (score, edit);
        }
    }
    best.1
}

fn edits_at(tokens: &[Token], at: usize, now: RepairCost) -> [Option<Edit>; 2] {
    let kind = tokens[at].kind;
    let closing = if kind == Kind::Open { Edit::Remove(at) } else { Edit::CloseAfter(at) };
    let opening = match kind {
        Kind::Close => Some(Edit::Remove(at)),
        Kind::Word(_) => Some(Edit::OpenBefore(at)),
        Kind::Open | Kind::Text | Kind::Number => None,
    };
    [Some(closing).filter(|_| now.unclosed > 0), opening.filter(|_| now.strays > 0)]
}

impl Edit {
    /// People get closing brackets wrong more often than opening ones.
    fn rarity(self, tokens: &[Token]) -> usize {
        match self {
            Edit::OpenBefore(_) => 1,
            Edit::CloseAfter(_) => 0,
            Edit::Remove(at) => usize::from(tokens[at].kind == Kind::Open),
        }
    }
}

/// `tokens` after `edit`, in the memory of `reused`.
fn edited(tokens: &[Token], edit: Edit, mut reused: Vec<Token>) -> Vec<Token> {
    reused.clear();
    reused.extend_from_slice(tokens);
    match edit {
        Edit::OpenBefore(at) => {
            reused[at].leads = false;
            reused.insert(at, tokens[at].open_before());
        }
        Edit::CloseAfter(at) => reused.insert(at + 1, tokens[at].close_after()),
        Edit::Remove(at) => {
            let gone = reused.remove(at);
            if let Some(next) = reused.get_mut(at) {
                next.leads |= gone.leads;
            }
        }
    }
    reused
}
