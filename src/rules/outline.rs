//! The top level of one file: its game, variants, defines and examples.

use std::collections::HashMap;

use super::MAX_LISTED;
use super::findings::{Findings, MISSING_CLAUSE, head, head_span};
use super::unexpected::MISPLACED;
use super::vocabulary::Place;
use crate::diagnostic::{Diagnostic, FileId, Span, nearest};
use crate::syntax::{Form, FormKind};

#[derive(Clone, Debug, Default)]
pub(super) struct Outline {
    /// The word `game`, if the file has one.
    pub(super) game: Option<Span>,
    pub(super) extends: Option<Extends>,
    pub(super) renames: Vec<Rename>,
    /// The rest of the game, with the defines and examples that stand outside it.
    pub(super) clauses: Vec<Form>,
    pub(super) variants: Vec<VariantText>,
}

#[derive(Clone, Debug)]
pub(super) struct Extends {
    pub(super) target: String,
    pub(super) span: Span,
    pub(super) variants: Vec<(String, Span)>,
}

#[derive(Clone, Debug)]
pub(super) struct Rename {
    pub(super) old: String,
    pub(super) new: String,
    pub(super) old_span: Span,
}

#[derive(Clone, Debug)]
pub(super) struct VariantText {
    pub(super) name: String,
    pub(super) name_span: Span,
    pub(super) help: String,
    pub(super) clauses: Vec<Form>,
}

impl Outline {
    pub(super) fn read(forms: Vec<Form>, file: FileId, findings: &mut Findings) -> Self {
        let mut outline = Self::default();
        let mut variant_names = HashMap::new();
        let start = forms.first().map_or(Span::new(file, 0..0), head_span);
        for form in forms {
            match (head(&form), outline.game) {
                (Some("game"), Some(first)) => findings.repeated("`game`", head_span(&form), first),
                (Some("game"), None) => outline.read_game(form, findings),
                (Some("define" | "example"), _) => outline.clauses.push(form),
                (Some("variant"), _) => {
                    let Some(variant) = read_variant(form, findings) else { continue };
                    match variant_names.insert(variant.name.clone(), variant.name_span) {
                        Some(first) => {
                            findings.duplicate(&variant.name, variant.name_span, first, "a variant")
                        }
                        None if outline.variants.len() == MAX_LISTED => {
                            findings.too_many(variant.name_span, MAX_LISTED, "variants")
                        }
                        None => outline.variants.push(variant),
                    }
                }
                _ => drop(findings.unexpected::<()>(&form, &[Place::File], &[])),
            }
        }
        if outline.game.is_none() && !findings.has_errors() {
            findings.report(
                Diagnostic::new(MISSING_CLAUSE, "this file holds no game")
                    .label(start, "`(game …)` is missing")
                    .help("to vary a shipped game, begin with `(game (extends \"bagh-chal\"))`"),
            );
        }
        outline
    }

    fn read_game(&mut self, game: Form, findings: &mut Findings) {
        self.game = Some(head_span(&game));
        let mut extends = None;
        let mut renames = Vec::new();
        for clause in into_items(game).skip(1) {
            match (head(&clause), extends) {
                (Some("extends"), Some(first)) => {
                    findings.repeated("`extends`", clause.span, first)
                }
                (Some("extends"), None) => {
                    extends = Some(clause.span);
                    self.extends = read_extends(&clause, findings);
                    if self.extends.is_none() {
                        self.game = None;
                    }
                }
                (Some("rename"), _) => renames.push(clause),
                // Without the rules that it was meant to inherit, the rest would only echo.
                (Some(word), _)
                    if nearest(word, ["extends"]).is_some() && names_a_game(&clause) =>
                {
                    findings.unexpected::<()>(&clause, &[Place::Game], &[]);
                    self.game = None;
                }
                _ => self.clauses.push(clause),
            }
        }
        for clause in renames {
            if extends.is_none() && !findings.incomplete {
                findings.report(
                    Diagnostic::new(MISPLACED, "this game inherits nothing to rename")
                        .label(clause.span, "`rename` needs an `extends`")
                        .help("change the name where it is written"),
                );
                continue;
            }
            for rename in read_renames(&clause, findings) {
                match self.renames.iter().find(|earlier| earlier.old == rename.old) {
                    Some(earlier) => {
                        let what = format!("a new name for `{}`", rename.old);
                        findings.repeated(&what, rename.old_span, earlier.old_span);
                    }
                    None if self.renames.len() == MAX_LISTED => {
                        findings.too_many(rename.old_span, MAX_LISTED, "renames")
                    }
                    None => self.renames.push(rename),
                }
            }
        }
    }
}

fn names_a_game(clause: &Form) -> bool {
    matches!(clause.list(), Some([_, Form { kind: FormKind::Text(_), .. }, ..]))
}

fn into_items(form: Form) -> std::vec::IntoIter<Form> {
    match form.kind {
        FormKind::List(items) => items.into_iter(),
        _ => Vec::new().into_iter(),
    }
}

fn read_variant(form: Form, findings: &mut Findings) -> Option<VariantText> {
    let parts = findings.parts(&form, Place::File)?;
    let (name, name_span) = (findings.name(&parts[0])?.to_owned(), parts[0].span);
    let help = match parts[1].list() {
        Some(_) => findings.expected(
            &parts[1],
            "a line of help",
            &format!("say what changes: `(variant {name} \"…\" CLAUSE…)`"),
        ),
        None => findings.text(&parts[1]),
    }?;
    Some(VariantText { name, name_span, help, clauses: into_items(form).skip(3).collect() })
}

fn read_extends(clause: &Form, findings: &mut Findings) -> Option<Extends> {
    let (target, variants) = findings.parts(clause, Place::Game)?.split_first()?;
    let variants = variants
        .iter()
        .filter_map(|variant| Some((findings.name(variant)?.to_owned(), variant.span)))
        .collect();
    Some(Extends { target: findings.text(target)?, span: target.span, variants })
}

/// `(rename old new)`, or `(rename (old new)…)`.
fn read_renames(clause: &Form, findings: &mut Findings) -> Vec<Rename> {
    let parts = findings.parts(clause, Place::Game).unwrap_or_default();
    match parts.first().map(Form::list) {
        None => Vec::new(),
        Some(None) => read_rename(clause, parts, findings).into_iter().collect(),
        Some(Some(_)) => {
            let read = |pair: &Form| read_rename(pair, pair.list().unwrap_or_default(), findings);
            parts.iter().filter_map(read).collect()
        }
    }
}

fn read_rename(form: &Form, names: &[Form], findings: &mut Findings) -> Option<Rename> {
    let [old, new] = names else {
        let help = "write `(rename goat lamb)`, or `(rename (goat lamb) (Goats Lambs))`";
        return findings.expected(form, "an old name with a new one", help);
    };
    let (old_name, new_name) = (findings.name(old), findings.name(new));
    Some(Rename { old: old_name?.to_owned(), new: new_name?.to_owned(), old_span: old.span })
}
