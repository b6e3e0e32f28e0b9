//! Words that name nothing. They are reported last, when every use of every name is known.

use super::Checker;
use super::namespace::Namespace;
use crate::diagnostic::{Diagnostic, Span};
use crate::rules::findings::UNKNOWN_NAME;
use crate::rules::names::{Name, written};
use crate::rules::unexpected::respell;
use crate::sort::Order;
use crate::syntax::Form;

/// Checking stops at so many unknown names, or uses of them, since each costs a search.
const MAX_UNKNOWN: usize = 50;
const MAX_UNKNOWN_USES: usize = 200;
const MAX_USES_SHOWN: usize = 4;

pub(super) struct Unknown {
    word: String,
    uses: Vec<Span>,
    /// What was needed, as a noun.
    noun: &'static str,
    near: Option<String>,
    help: String,
}

impl Checker<'_> {
    pub(super) fn unknown<T>(
        &mut self,
        form: &Form,
        noun: &'static str,
        near: Option<String>,
        help: String,
    ) -> Option<T> {
        let (word, unknown) = (form.word()?, &mut self.names.unknown);
        match unknown.iter_mut().find(|known| known.word == word) {
            Some(known) if known.uses.iter().any(|&it| written(it) == written(form.span)) => {}
            Some(known) => known.uses.push(form.span),
            None => {
                unknown.push(Unknown {
                    word: word.to_owned(),
                    uses: vec![form.span],
                    noun,
                    near,
                    help,
                });
            }
        }
        self.names.unknown_uses += 1;
        if self.names.unknown.len() == MAX_UNKNOWN || self.names.unknown_uses == MAX_UNKNOWN_USES {
            self.report_unknown_names();
            self.findings.halt();
        }
        None
    }

    fn report_unknown_names(&mut self) {
        for unknown in std::mem::take(&mut self.names.unknown) {
            let diagnostic = self.names.explain(unknown);
            self.findings.report(diagnostic);
        }
    }

    pub(super) fn into_names(mut self) -> Vec<Name> {
        self.names.entries.iter_mut().for_each(|(name, _)| name.tidy());
        self.report_unknown_names();
        self.names.entries.into_iter().map(|(name, _)| name).collect()
    }
}

impl Namespace<'_> {
    fn explain(&self, Unknown { word, mut uses, noun, near, help }: Unknown) -> Diagnostic {
        uses.order();
        let message = match noun {
            "name" => format!("nothing is called `{word}`"),
            _ => format!("there is no {noun} `{word}`"),
        };
        let mut diagnostic = Diagnostic::new(UNKNOWN_NAME, message).help(help);
        let gone = self.gone.iter().find(|(name, _)| *name == word);
        let like = near.as_deref().and_then(|near| self.get(near));
        // When every use agrees on another spelling, the slip is in the declaration.
        let slip = like.filter(|name| {
            let same_file = name.definition.file == uses[0].file;
            name.references.is_empty() && uses.len() > 1 && same_file && gone.is_none()
        });
        if let Some(name) = slip {
            let label = format!("this {} is called `{}`", name.kind.noun(), name.name);
            diagnostic = diagnostic.label(name.definition, label);
            diagnostic = respell(diagnostic, name.definition, &name.name, &word);
        }
        for (index, &span) in uses.iter().enumerate().take(MAX_USES_SHOWN) {
            let label = match (index, slip) {
                (0, None) => format!("no such {noun}"),
                (0, Some(_)) => format!("but it is used as `{word}`"),
                _ => "also used here".to_owned(),
            };
            diagnostic = diagnostic.label(span, label);
        }
        if let Some(&(_, span)) = gone {
            return diagnostic.label(span, format!("`{word}` is taken away here"));
        }
        if let Some(near) = near.as_deref().filter(|_| slip.is_none()) {
            diagnostic = respell(diagnostic, uses[0], &word, near);
            if let Some(name) = like.filter(|name| name.references.is_empty()) {
                diagnostic = diagnostic.label(name.definition, format!("`{near}` is never used"));
            }
        }
        diagnostic
    }
}
