//! Tests of the checker. Most are small changes to Bagh Chal.

mod docs;
mod files;
mod hints;
mod limits;
mod meaning;
mod mistakes;
mod mutation;
mod reuse;

use super::{Checked, Choices, Rulebook, Rules};

fn extending(clauses: &str) -> String {
    format!("(game (extends \"bagh-chal\")\n  {clauses})\n")
}

fn check(text: &str, variants: &[&str]) -> Checked {
    let variants = variants.iter().map(|&name| name.to_owned()).collect();
    Rulebook::from_text("test.hunt", text, None).check(&Choices { variants, ..Choices::default() })
}

#[track_caller]
fn rules(text: &str, variants: &[&str]) -> Rules {
    let Checked { rules, report, .. } = check(text, variants);
    assert!(report.diagnostics.is_empty(), "{}", report.render(80, false));
    rules.unwrap()
}

/// Bagh Chal with these changes.
#[track_caller]
fn changed(clauses: &str) -> Rules {
    rules(&extending(clauses), &[])
}

fn codes(checked: &Checked) -> Vec<&'static str> {
    checked.report.diagnostics.iter().map(|diagnostic| diagnostic.code.name).collect()
}
