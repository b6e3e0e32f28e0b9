//! The tuner's requests.

use hunt::tune::{Knob, Suggestion, Tuner, Tuning};
use hunt::words::sentence;
use serde::Serialize;
use ts_rs::TS;

use crate::api::Result;
use crate::opponent::MEMORY;
use crate::rules::Rules;
use crate::shared::{Run, Stepped};

#[derive(Serialize, TS)]
pub struct ListedKnob {
    name: String,
    kind: &'static str,
    range: String,
}

#[derive(Serialize, TS)]
pub struct Tuned {
    verdict: String,
    suggestions: Vec<Suggested>,
    /// As SVG. It is absent if no knob was turned.
    chart: Option<String>,
    text: String,
}

#[derive(Serialize, TS)]
struct Suggested {
    /// The name of its variant.
    name: String,
    changes: String,
    findings: String,
    clause: String,
}

pub fn knobs(rules: &Rules) -> Result<Vec<ListedKnob>> {
    let listed = |knob: &Knob| ListedKnob {
        name: knob.name().to_owned(),
        kind: knob.kind().word(),
        range: knob.range(),
    };
    Ok(Tuner::new(&rules.game()?).knobs()?.iter().map(listed).collect())
}

/// `kept` names the knobs to leave alone, among which may be some that the text has since lost.
pub fn tune(rules: &Rules, level: u8, kept: &[String], helpers: usize) -> Result<Run> {
    let tuner = Tuner::new(&rules.game()?).level(level).memory(MEMORY).quick();
    let knobs = tuner.knobs()?;
    let kept = kept.iter().filter(|name| knobs.iter().any(|knob| knob.name() == *name));
    let tuner = kept.fold(tuner, |tuner, name| tuner.keep(name));
    Ok(Run::new(|job| tuner.shared(job, helpers), |tuning| Ok(Stepped::Tuned(tuned(&tuning?)))))
}

fn tuned(tuning: &Tuning) -> Tuned {
    let suggested = |it: &Suggestion| Suggested {
        name: it.name.clone(),
        changes: Vec::from_iter(it.changes.iter().map(sentence)).join(" "),
        findings: it.findings().join(" "),
        clause: it.text.clone(),
    };
    Tuned {
        verdict: sentence(tuning.headline()),
        suggestions: tuning.suggestions.iter().map(suggested).collect(),
        chart: (!tuning.knobs.is_empty()).then(|| tuning.to_svg()),
        text: tuning.to_string(),
    }
}
