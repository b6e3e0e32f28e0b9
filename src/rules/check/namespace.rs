//! The file's own names: declaring them, finding them, and reporting those that are unknown.

use std::collections::HashMap;

use super::Checker;
use crate::diagnostic::{Diagnostic, Span, nearest};
use crate::rules::assemble::Assembly;
use crate::rules::findings::{UNKNOWN_NAME, WRONG_SHAPE, choose_from, head, head_span};
use crate::rules::misfit::{WRONG_TYPE, elsewhere, respell, wrong_type};
use crate::rules::names::{Name, NameKind, written};
use crate::rules::vocabulary::{self, Place};
use crate::rules::{PhaseId, PieceId, SettingValue, Side};
use crate::syntax::{Form, FormKind};

/// The most unknown names that are reported, and the most uses shown for each.
const MAX_UNKNOWN: usize = 50;
const MAX_USES_SHOWN: usize = 4;

pub(super) struct Namespace<'a> {
    /// Each name with its index among those of its kind.
    entries: Vec<(Name, usize)>,
    index: HashMap<String, usize>,
    gone: &'a [(String, Span)],
    unknown: Vec<Unknown>,
}

/// A word that names nothing. It is reported last, when every use of every name is known.
struct Unknown {
    word: String,
    uses: Vec<Span>,
    /// What was needed, as a noun.
    noun: &'static str,
    near: Option<String>,
    help: String,
}

impl<'a> Namespace<'a> {
    pub(super) fn new(assembly: &'a Assembly) -> Self {
        let (entries, index, unknown) = Default::default();
        let mut names = Self { entries, index, gone: &assembly.gone, unknown };
        assembly.defines.iter().for_each(|define| names.insert(define.clone(), 0));
        names
    }

    pub(super) fn insert(&mut self, name: Name, number: usize) {
        self.index.insert(name.name.clone(), self.entries.len());
        self.entries.push((name, number));
    }

    pub(super) fn get(&self, word: &str) -> Option<&Name> {
        self.index.get(word).map(|&index| &self.entries[index].0)
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Name> {
        self.entries.iter().map(|(name, _)| name)
    }

    /// What `form` names, noting the reference.
    pub(super) fn resolve(&mut self, form: &Form) -> Option<(NameKind, usize)> {
        let (name, number) = &mut self.entries[*self.index.get(form.word()?)?];
        name.refer(form.span);
        Some((name.kind, *number))
    }

    pub(super) fn renumber(&mut self, word: &str, number: usize) {
        self.entries[self.index[word]].1 = number;
    }

    fn of_kinds(&self, kinds: &[NameKind]) -> Vec<&str> {
        self.iter().filter(|name| kinds.contains(&name.kind)).map(|name| &*name.name).collect()
    }
}

impl<'a> Checker<'a> {
    pub(super) fn declare<'f>(
        &mut self,
        form: &'f Form,
        kind: NameKind,
        number: usize,
    ) -> Option<&'f str> {
        let name = self.findings.name(form)?;
        self.declare_word(name, form.span, kind, number).map(|()| name)
    }

    pub(super) fn declare_word(
        &mut self,
        name: &str,
        span: Span,
        kind: NameKind,
        number: usize,
    ) -> Option<()> {
        let Some(taken) = self.names.get(name) else {
            self.names.insert(Name::new(name, kind, span), number);
            return Some(());
        };
        self.findings.duplicate(name, span, taken.definition, &taken.kind.one());
        self.findings.doubt(&Form { kind: FormKind::Word(name.to_owned()), span });
        None
    }

    /// The kind and number of what `form` names, which must be one of `kinds`.
    pub(super) fn named(&mut self, form: &Form, kinds: &[NameKind]) -> Option<(NameKind, usize)> {
        let found = self.names.resolve(form);
        if let Some(found) = found.filter(|(kind, _)| kinds.contains(kind)) {
            return Some(found);
        }
        if self.findings.stopped() {
            return None;
        }
        let wanted = kinds.iter().map(|kind| kind.one()).collect::<Vec<_>>();
        let (wanted, known) = (wanted.join(" or "), self.names.of_kinds(kinds));
        let plural = kinds.iter().map(|kind| format!("{}s", kind.noun())).collect::<Vec<_>>();
        let advice = |word| choose_from(word, &known, &plural.join(" and "));
        let Some(word) = form.word() else {
            return self.findings.expected(form, &format!("the name of {wanted}"), &advice(""));
        };
        if self.findings.is_doubtful(word) && (found.is_none() || self.is_duplicated(word)) {
            return None;
        }
        let near = nearest(word, known.iter().copied());
        match self.names.get(word) {
            Some(name) => {
                let message =
                    format!("{wanted} is needed here, but `{word}` is {}", name.kind.one());
                self.findings.fail(
                    Diagnostic::new(WRONG_TYPE, message)
                        .label(form.span, format!("not {wanted}"))
                        .label(name.definition, format!("`{word}` is named here"))
                        .help(advice(word))
                        .suggest(form.span, near),
                )
            }
            // Where none exists, their absence has been reported.
            None if known.is_empty() && matches!(kinds[0], NameKind::Player | NameKind::Piece) => {
                None
            }
            None => {
                let (near, help) = (near.map(str::to_owned), advice(word));
                self.unknown(form, kinds[0].noun(), near, help)
            }
        }
    }

    fn is_duplicated(&self, word: &str) -> bool {
        let definition = self.names.get(word).map(|name| name.definition);
        self.findings.diagnostics.iter().any(|found| {
            found.code == crate::rules::findings::DUPLICATE_NAME
                && found.labels.get(1).map(|&(span, _)| span) == definition
        })
    }

    pub(super) fn player(&mut self, form: &Form) -> Option<Side> {
        self.named(form, &[NameKind::Player]).map(|(_, number)| Side::BOTH[number])
    }

    pub(super) fn piece(&mut self, form: &Form) -> Option<PieceId> {
        self.named(form, &[NameKind::Piece]).map(|(_, number)| PieceId(number as u8))
    }

    pub(super) fn phase(&mut self, form: &Form) -> Option<PhaseId> {
        self.named(form, &[NameKind::Phase]).map(|(_, number)| PhaseId(number as u8))
    }

    /// Reports a form that cannot stand at any of `places`.
    pub(super) fn misfit<T>(&mut self, form: &Form, places: &[Place]) -> Option<T> {
        if self.findings.stopped() {
            return None;
        }
        if let Some(word) = head(form)
            && let Some(name) = self.names.get(word)
            && vocabulary::lookup(word).next().is_none()
        {
            let message = format!("`{word}` is {}, and cannot open a form", name.kind.one());
            let diagnostic = Diagnostic::new(WRONG_SHAPE, message)
                .label(head_span(form), format!("{} is needed here", places[0].wanted()))
                .help(format!("a name stands without brackets: `{word}`"));
            self.findings.doubt(form);
            return self.findings.fail(diagnostic);
        }
        // Looking for a near word takes a pass over all the words.
        self.charge(form.span, 200)?;
        self.findings.misfit(form, places, &self.names.of_kinds(&[NameKind::Define]))
    }

    /// Reports a form that is no value of the type `wanted`.
    pub(super) fn not_a_value<T>(&mut self, form: &Form, wanted: Place) -> Option<T> {
        let Some(word) = form.word() else { return self.misfit(form, &[wanted]) };
        if self.findings.stopped() || self.is_duplicated(word) {
            return None;
        }
        let subject = format!("`{word}`");
        if let Some((kind, number)) = self.names.resolve(form) {
            let definition = self.names.get(word)?.definition;
            let diagnostic = match self.type_of(kind, number) {
                Some(found) if found == wanted => return None,
                Some(found) => wrong_type(form.span, wanted, found, &subject),
                None if kind == NameKind::Option => return None,
                None => {
                    let message = format!(
                        "{} is needed here, but {subject} is {}",
                        wanted.wanted(),
                        kind.one()
                    );
                    Diagnostic::new(WRONG_TYPE, message).label(form.span, "not a value").help(
                        match kind {
                            NameKind::Phase => format!("`(in-phase {word})` is a condition"),
                            _ => format!("give it its parts: `({word} …)`"),
                        },
                    )
                }
            };
            return self
                .findings
                .fail(diagnostic.label(definition, format!("{subject} is {}", kind.one())));
        }
        if self.findings.is_doubtful(word) {
            return None;
        }
        if self.points.contains_key(word) {
            return self.findings.fail(wrong_type(form.span, wanted, Place::Points, &subject));
        }
        if vocabulary::find(word, wanted).is_some() {
            return self.findings.misfit(form, &[wanted], &[]);
        }
        let homes: Vec<_> = vocabulary::lookup(word).filter(|entry| !entry.opens_form()).collect();
        if !homes.is_empty() {
            return self.findings.fail(elsewhere(form, &homes, &[wanted]));
        }
        let own = self.names.entries.iter().filter(|&&(ref name, number)| {
            name.kind == NameKind::Define || self.type_of(name.kind, number) == Some(wanted)
        });
        let built_in = vocabulary::at(wanted).filter(|it| !it.opens_form()).map(|it| it.word);
        let foreign = vocabulary::translate(word).map(|(ours, _)| ours);
        let near = foreign
            .filter(|ours| vocabulary::find(ours, wanted).is_some())
            .or_else(|| nearest(word, own.map(|(name, _)| &*name.name).chain(built_in)));
        if wanted == Place::Points && (near.is_none() || word.ends_with(char::is_numeric)) {
            let board = self.board.as_ref()?;
            let named = nearest(word, self.points.keys().map(String::as_str)).is_some();
            if named || word.ends_with(char::is_numeric) {
                return self.findings.fail(board.unknown_point(word, form.span, self.board_span));
            }
        }
        let help = match wanted {
            Place::Points => "a point, zone, piece, player or mark can stand here",
            Place::Number => "a number, counter or option can stand here",
            _ => "a condition such as `(blocked Tigers)`, or a yes/no option, can stand here",
        };
        self.unknown(form, "name", near.map(str::to_owned), help.to_owned())
    }

    fn type_of(&self, kind: NameKind, number: usize) -> Option<Place> {
        match kind {
            NameKind::Player | NameKind::Piece | NameKind::Zone | NameKind::Mark => {
                Some(Place::Points)
            }
            NameKind::Counter => Some(Place::Number),
            NameKind::Option => self.options.get(number)?.map(|value| match value {
                SettingValue::Number(_) => Place::Number,
                SettingValue::Switch(_) => Place::Condition,
            }),
            NameKind::Phase | NameKind::Define => None,
        }
    }

    fn unknown<T>(
        &mut self,
        form: &Form,
        noun: &'static str,
        near: Option<String>,
        help: String,
    ) -> Option<T> {
        // Looking for a near name took a pass over all the names.
        self.charge(form.span, self.names.entries.len().min(1000))?;
        let (word, unknown) = (form.word()?, &mut self.names.unknown);
        match unknown.iter_mut().find(|known| known.word == word) {
            Some(known) if known.uses.iter().any(|&it| written(it) == written(form.span)) => {}
            Some(known) if known.uses.len() >= MAX_UNKNOWN => {}
            Some(known) => known.uses.push(form.span),
            None => {
                unknown.push(Unknown {
                    word: word.to_owned(),
                    uses: vec![form.span],
                    noun,
                    near,
                    help,
                });
                if unknown.len() == MAX_UNKNOWN {
                    self.report_unknown_names();
                    self.findings.halt();
                }
            }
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
        uses.sort_unstable();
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
