//! The lint on names that nothing uses, which takes all versions of a file together.

use std::collections::HashMap;

use super::warning::{Basis, UNUSED_NAME, warning};
use crate::diagnostic::{Diagnostic, FileId, Span};
use crate::rules::{Name, NameKind, Rules};

#[derive(Default)]
pub(in crate::check) struct Usage(HashMap<String, Use>);

struct Use {
    kind: NameKind,
    /// Where the file itself first declares it.
    declared: Option<Span>,
    excused: bool,
}

impl Usage {
    pub(in crate::check) fn note(&mut self, names: &[Name], rules: &Rules) {
        let allowed = super::allows(rules, UNUSED_NAME);
        for Name { name, kind, definition, references } in names {
            let excused = allowed || !references.is_empty() || serves_unnamed(name, *kind, rules);
            let known =
                self.0.entry(name.clone()).or_insert(Use { kind: *kind, declared: None, excused });
            known.declared =
                known.declared.or((definition.file == FileId(0)).then_some(*definition));
            known.excused |= excused;
        }
    }

    pub(in crate::check) fn unused(self) -> impl Iterator<Item = Diagnostic> {
        self.0.into_iter().filter(|(_, known)| !known.excused).filter_map(|(name, known)| {
            let message = format!("the {} `{name}` is never used", known.kind.noun());
            let advice = match known.kind {
                NameKind::Piece => "give it a `start` or a `reserve`, or take it out",
                _ => "use it in a rule, or take it out",
            };
            let found = warning(UNUSED_NAME, Basis::Rules, message, advice);
            Some(found.label(known.declared?, "no rule mentions this"))
        })
    }
}

/// Whether a thing plays its part without being mentioned again.
fn serves_unnamed(name: &str, kind: NameKind, rules: &Rules) -> bool {
    match kind {
        NameKind::Player | NameKind::Phase => true,
        NameKind::Piece => rules
            .pieces
            .iter()
            .any(|it| it.name == name && (it.reserve > 0 || !it.start.is_empty())),
        // A triangle's points may be named after its zone.
        NameKind::Zone => rules.board.find(&format!("{name}1")).is_some(),
        NameKind::Counter | NameKind::Mark | NameKind::Option | NameKind::Define => false,
    }
}
