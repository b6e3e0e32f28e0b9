//! Reads a file once if its brackets balance, and otherwise mends them and reads it again.

use super::brackets::{self, Mended};
use super::grammar::pairs;
use super::read::{Balance, Reading, read};
use super::slips::UNCLOSED_TEXT;
use super::{Form, FormKind};
use crate::diagnostic::{Diagnostic, FileId, Lines, Span};
use crate::sort::Order;

/// The forms of a file, mended where it has slips, which go to `diagnostics`.
///
/// What cannot be mended is a [`FormKind::Broken`]; when that is the whole file, it is the only
/// form. Lists nest at most 128 deep.
pub(crate) fn parse(text: &str, file: FileId, diagnostics: &mut Vec<Diagnostic>) -> Vec<Form> {
    let tree = pairs(text);
    let mut reading = read(text, tree.clone(), file);
    if let (Balance::Unbalanced, Some(tree)) = (reading.balance, tree) {
        match brackets::mend(text, tree, file) {
            Ok(mended) => reading = read_mended(text, mended, file),
            Err(slip) => reading.slips.push(slip),
        }
    }
    reading.slips.order_by_key(start);
    diagnostics.append(&mut reading.slips);
    match reading.balance {
        Balance::Balanced => reading.forms,
        _ => vec![Form { kind: FormKind::Broken, span: Span::new(file, 0..text.len()) }],
    }
}

fn read_mended(text: &str, mut mended: Mended, file: FileId) -> Reading {
    let mut reading = read(&mended.text, pairs(&mended.text), file);
    reading.forms.iter_mut().for_each(|form| restore(form, &mended));
    for slip in &mut reading.slips {
        let labels = slip.labels.iter_mut().map(|(span, _)| span);
        let fix = slip.fix.iter_mut().map(|fix| &mut fix.span);
        labels.chain(fix).for_each(|span| mended.restore(span));
    }

    // A lost quote turns the brackets after it into text, and that is no second slip.
    let lines = Lines::new(text);
    let unclosed = reading.slips.iter().filter(|slip| slip.code == UNCLOSED_TEXT);
    let unclosed: Vec<_> = unclosed.map(|slip| lines.line_of(start(slip))).collect();
    mended.slips.retain(|slip| !unclosed.contains(&lines.line_of(start(slip))));
    reading.slips.append(&mut mended.slips);
    reading
}

fn restore(form: &mut Form, mended: &Mended) {
    mended.restore(&mut form.span);
    match &mut form.kind {
        FormKind::List(items) => items.iter_mut().for_each(|item| restore(item, mended)),
        FormKind::Range(low, high) => [low, high].into_iter().for_each(|end| restore(end, mended)),
        _ => {}
    }
}

fn start(slip: &Diagnostic) -> usize {
    slip.labels.first().map_or(0, |(span, _)| span.range().start)
}
