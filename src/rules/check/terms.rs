//! Remembers what each use of a define came to mean, so that the rules can be told in its name.

use std::collections::HashMap;

use super::Checker;
use super::patterns::either;
use super::points::union;
use crate::diagnostic::Span;
use crate::rules::assemble::Assembly;
use crate::rules::{Meaning, Term};
use crate::syntax::Form;

/// Terms only serve wording, so past these sizes the rules are simply spelled out.
const MAX_USES: usize = 2_048;
const MAX_FORMS_IN_TERM: usize = 4_096;

pub(super) struct Terms<'a> {
    assembly: &'a Assembly,
    /// For a form at the top of a define's body: each such use, and the form's place in that body.
    origins: HashMap<Span, Vec<(usize, usize)>>,
    /// One entry for each time that a use was checked.
    uses: Vec<Use>,
}

struct Use {
    expansion: usize,
    /// The place in the body of the latest of `parts`.
    reached: usize,
    parts: Vec<Meaning>,
}

impl<'a> Terms<'a> {
    pub(super) fn new(assembly: &'a Assembly) -> Self {
        let mut origins: HashMap<_, Vec<_>> = HashMap::new();
        for (index, expansion) in assembly.expansions.iter().enumerate().take(MAX_USES) {
            for (position, &span) in expansion.body.iter().enumerate() {
                origins.entry(span).or_default().push((index, position));
            }
        }
        Self { assembly, origins, uses: Vec::new() }
    }

    fn note(&mut self, span: Span, meaning: &dyn Fn() -> Meaning) {
        for &(expansion, reached) in self.origins.get(&span).into_iter().flatten() {
            let full = self.uses.len() == MAX_USES;
            let latest = self.uses.iter_mut().rfind(|it| it.expansion == expansion);
            match latest.filter(|it| it.reached < reached) {
                Some(open) => {
                    open.reached = reached;
                    open.parts.push(meaning());
                }
                None if full => {}
                None => self.uses.push(Use { expansion, reached, parts: vec![meaning()] }),
            }
        }
    }

    pub(super) fn finish(&mut self) -> Vec<Term> {
        let mut terms = Vec::new();
        for Use { expansion, parts, .. } in std::mem::take(&mut self.uses) {
            let expansion = &self.assembly.expansions[expansion];
            let Some(meaning) = join(parts, expansion.body.len()) else { continue };
            let term = Term {
                name: self.assembly.defines[expansion.define].name.clone(),
                has_parameters: expansion.has_parameters,
                says: expansion.says.clone(),
                meaning,
            };
            if !terms.contains(&term) {
                terms.push(term);
            }
        }
        terms
    }
}

/// The meaning of a body of `length` forms. Limits that stand among effects are left out.
fn join(mut parts: Vec<Meaning>, length: usize) -> Option<Meaning> {
    if length == 1 {
        return parts.pop();
    }
    let (mut points, mut moves, mut effects) = (Vec::new(), Vec::new(), Vec::new());
    for part in parts {
        match part {
            Meaning::Points(part) => points.push(part),
            Meaning::Moves(part) => moves.push(part),
            Meaning::Effects(part) => effects.extend(part),
            Meaning::Number(_) | Meaning::Condition(_) => {}
        }
    }
    if points.len() == length {
        Some(Meaning::Points(union(points)))
    } else if moves.len() == length {
        Some(Meaning::Moves(either(moves)))
    } else {
        (!effects.is_empty()).then_some(Meaning::Effects(effects))
    }
}

impl Checker<'_> {
    /// Checks `form` one level further in, and notes the result if a define stands for it.
    pub(super) fn term<T: Clone>(
        &mut self,
        form: &Form,
        meaning: fn(T) -> Meaning,
        check: impl FnOnce(&mut Self) -> Option<T>,
    ) -> Option<T> {
        let before = self.work;
        let value = self.nested(form, check)?;
        if self.work - before <= MAX_FORMS_IN_TERM {
            self.terms.note(form.span, &|| meaning(value.clone()));
        }
        Some(value)
    }
}
