//! The versions of a game that its knobs can make.
//!
//! Each is compiled from the very text that would be suggested, appended to the rule file.

use std::collections::HashSet;

use super::change::{Change, Draft, yes_or_no};
use super::finder;
use super::knob::{Kind, Knob, Setting};
use crate::check;
use crate::game::Game;
use crate::rules::{Choices, Flattened, Rulebook};
use crate::syntax::{self, Form, FormKind};
use crate::text::one_line;

/// A version, as the index of each knob's setting.
pub(super) type Settings = Vec<usize>;

pub(super) struct Space {
    pub(super) game: Game,
    pub(super) knobs: Vec<Knob>,
    /// The file's main version, to which a suggestion is a variant.
    main: Flattened,
    /// The game under its chosen variants and options.
    clauses: Vec<Form>,
}

#[derive(Clone, Debug)]
pub(super) struct Version {
    pub(super) name: String,
    pub(super) changes: Vec<String>,
    /// Its `variant` clause.
    pub(super) text: String,
    pub(super) game: Game,
}

impl Version {
    pub(super) fn unchanged(game: &Game) -> Self {
        Self { name: String::new(), changes: Vec::new(), text: String::new(), game: game.clone() }
    }
}

impl Space {
    /// `None` if the file's main version is faulty.
    pub(super) fn new(game: &Game) -> Option<Self> {
        let (book, rules) = (Rulebook::from_chain(game.files().to_vec()), game.rules());
        let mut draft = Draft::new(rules, &book.flatten(game.choices())?.clauses);
        for (index, option) in rules.options.iter().enumerate() {
            if game
                .choices()
                .settings
                .iter()
                .any(|(name, _)| name.eq_ignore_ascii_case(&option.name))
            {
                draft.apply(&Change::Option { index, value: option.value })?;
            }
        }
        let (main, clauses) = (book.flatten(&Choices::default())?, draft.clauses);
        let mut space =
            Self { game: game.clone(), knobs: finder::find(game, &clauses), main, clauses };
        space.drop_idle_settings();
        Some(space)
    }

    /// Drops each way to capture or retreat that leaves the moves as another does, as leave to go
    /// sideways does on a board that has only diagonals.
    fn drop_idle_settings(&mut self) {
        for index in 0..self.knobs.len() {
            let (knob, mut settings) = (&self.knobs[index], self.origin());
            if !matches!(knob.kind, Kind::Captures | Kind::Retreat) {
                continue;
            }
            let mut known = HashSet::from([self.game.learning_key()]);
            let mut kept = knob.settings.clone();
            let mut numbers = 0..;
            kept.retain(|setting| {
                settings[index] = numbers.next().unwrap_or_default();
                let is_new = |version: Version| known.insert(version.game.learning_key());
                setting.change.is_none() || self.version(&settings).is_some_and(is_new)
            });
            let present = kept.iter().position(|it| it.change.is_none()).unwrap_or(0);
            (self.knobs[index].settings, self.knobs[index].present) = (kept, present);
        }
        self.knobs.retain(|knob| knob.settings.len() > 1);
    }

    pub(super) fn origin(&self) -> Settings {
        self.knobs.iter().map(|knob| knob.present).collect()
    }

    /// The knobs that are not as the game has them.
    pub(super) fn changed<'a>(
        &'a self,
        settings: &'a [usize],
    ) -> impl Iterator<Item = (&'a Knob, &'a Setting)> + Clone {
        let knobs = self.knobs.iter().zip(settings).filter(|&(knob, &index)| index != knob.present);
        knobs.map(|(knob, &index)| (knob, &knob.settings[index]))
    }

    pub(super) fn size(&self, settings: &[usize]) -> f64 {
        self.changed(settings).map(|(_, setting)| setting.size).sum()
    }

    /// That of its largest change.
    pub(super) fn kind(&self, settings: &[usize]) -> Option<Kind> {
        self.changed(settings)
            .max_by(|a, b| a.1.size.total_cmp(&b.1.size))
            .map(|(knob, _)| knob.kind)
    }

    /// `None` if the changes do not make a game.
    pub(super) fn version(&self, settings: &[usize]) -> Option<Version> {
        let rules = self.game.rules();
        let changes = self.changed(settings).filter_map(|(_, setting)| setting.change.as_ref());
        let mut draft = Draft::new(rules, &self.clauses);
        changes.clone().try_for_each(|change| draft.apply(change))?;
        let (name, clauses) = (self.name(settings), self.main.changes_to(&draft.clauses));
        let text = |help: String| {
            let heading = [Form::of_word(&name), Form::of(FormKind::Text(help))];
            Form::of_clause("variant", heading.into_iter().chain(clauses.iter().cloned()))
                .to_string()
        };
        let choices = Choices { variants: vec![name.clone()], ..Choices::default() };
        let game = Game::compile(&self.book_with(&text("tuned".to_owned())), &choices).ok()?;
        if self.game.knowledge().is_skipped() {
            game.skip_learning();
        }
        let changes: Vec<_> = changes.map(|it| one_line(&it.words(rules, game.rules()))).collect();
        let text = syntax::format(&text(changes.join(". "))).ok()?.trim_end().to_owned();
        Some(Version { name, changes, text, game })
    }

    /// Whether `hunt check` finds nothing more in the file once the version is appended.
    pub(super) fn passes_check(&self, version: &Version) -> bool {
        let findings = |text| check::report(&self.book_with(text)).diagnostics.len();
        let found = findings(&version.text);
        found == 0 || found <= findings("")
    }

    fn book_with(&self, variant: &str) -> Rulebook {
        let mut files = self.game.files().to_vec();
        files[0].text = append(&files[0].text, variant);
        Rulebook::from_chain(files)
    }

    /// A name that no variant of the file has.
    fn name(&self, settings: &[usize]) -> String {
        let changes = self.changed(settings).map(|(knob, setting)| match knob.kind {
            Kind::First => format!("{}-first", setting.label.to_lowercase()),
            _ if setting.label == yes_or_no(true) => knob.name.clone(),
            _ => format!("{}-{}", knob.name, setting.label),
        });
        let name = self
            .game
            .choices()
            .variants
            .iter()
            .cloned()
            .chain(changes)
            .collect::<Vec<_>>()
            .join("-");
        let numbered = (2..).map(|number| format!("{name}-v{number}"));
        let mut names = [name.clone()].into_iter().chain(numbered);
        names.find(|name| !self.game.variants().contains(&name.as_str())).unwrap_or_default()
    }
}

/// A rule file with one more clause, after a blank line and with the file's line endings.
pub(super) fn append(file: &str, clause: &str) -> String {
    let gap = if file.ends_with('\n') { "\n" } else { "\n\n" };
    let ending = if file.contains("\r\n") { "\r\n" } else { "\n" };
    file.to_owned() + &format!("{gap}{clause}\n").replace('\n', ending)
}
