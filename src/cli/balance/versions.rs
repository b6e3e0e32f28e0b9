//! The versions of a game that `--compare` and `--sweep` ask for.

use super::Args;
use crate::cli::{Failure, Result};
use crate::game::{Game, Match};
use crate::render::one_line;
use crate::rules::{Choices, Rulebook};

const MAX_VALUES: i64 = 100;

#[derive(Clone, Debug)]
pub(super) struct Sweep {
    option: String,
    values: Vec<String>,
}

impl Sweep {
    pub(super) fn read(text: &str) -> std::result::Result<Self, String> {
        const EXPECTED: &str = "expected OPTION=A..B, such as goats=16..22";
        let (option, values) = text.split_once('=').ok_or(EXPECTED)?;
        let values = match values.split_once("..") {
            Some((first, last)) => {
                let bound = |text: &str| text.trim().parse::<i32>().map_err(|_| EXPECTED);
                let (first, last) = (bound(first)?, bound(last)?);
                if i64::from(first.abs_diff(last)) >= MAX_VALUES {
                    return Err(format!(
                        "a range holds at most {MAX_VALUES} values; list some, as in {option}={first},{last}"
                    ));
                }
                (first.min(last)..=first.max(last)).map(|value| value.to_string()).collect()
            }
            None => values.split(',').map(|value| value.trim().to_owned()).collect(),
        };
        Ok(Self { option: option.trim().to_owned(), values })
    }
}

/// Each version's label and starting position. `--variant` and `--set` apply to them all.
pub(super) fn load(args: &Args) -> Result<Vec<(String, Match)>> {
    let (book, shared) = (Rulebook::open(&args.game.name), args.game.choices.choices());
    let mut versions = vec![(shared.variants.join("+"), shared.clone())];
    if let Some(named) = &args.compare {
        let mut others = if named.is_empty() { book.variants() } else { named.clone() };
        others.retain(|name| !shared.variants.contains(name));
        if others.is_empty() {
            Game::compile(&book, &shared)?;
            return Err(Failure::input("there is no other variant to compare the game with"));
        }
        for name in others {
            let mut choices = shared.clone();
            choices.variants.extend(name.split('+').map(|name| name.trim().to_owned()));
            versions.push((choices.variants.join("+"), choices));
        }
    }
    if let Some(Sweep { option, values }) = &args.sweep {
        if shared.settings.iter().any(|(name, _)| name == option) {
            return Err(Failure::Usage(format!(
                "`{option}` cannot be given to both --set and --sweep"
            )));
        }
        let with_values = |(label, choices): (String, Choices)| {
            values.iter().map(move |value| {
                let mut choices = choices.clone();
                choices.settings.push((option.clone(), value.clone()));
                (format!("{label} {option}={value}"), choices)
            })
        };
        versions = versions.into_iter().flat_map(with_values).collect();
    }
    let several = versions.len() > 1;
    let start = |(label, choices): (String, Choices)| {
        let label = if label.is_empty() { "main version".to_owned() } else { one_line(&label) };
        let start = Game::compile(&book, &choices).map_err(Failure::from);
        let start = start.and_then(|game| args.position.start(&game));
        if several && start.is_err() {
            crate::cli::output::note!("Cannot play {label}:");
        }
        Ok((label, start?))
    };
    versions.into_iter().map(start).collect()
}
