//! The whole rule sheet, section by section.

use unicode_width::UnicodeWidthStr;

use super::budget::MOST_CHARACTERS;
use super::passage::{Passage, paragraph};
use super::{Describer, Lexicon, Usage, list, spaced, terms};
use crate::rules::{
    CounterId, MarkId, MarkRole, Meaning, Points, Rules, SettingValue, Side, Term, Zone,
};
use crate::text::grouped;

/// How a rule sheet is worded.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Wording {
    /// For players: with the file's own names and sentences, and without what no rule uses.
    #[default]
    Plain,
    /// For authors: every clause is spelled out, whatever the file calls it or says of it.
    Exact,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Topic {
    Aim,
    Board,
    Pieces,
    Movement,
    Play,
    Forbidden,
    End,
    Words,
    Options,
    Variants,
    Sources,
    Notes,
}

impl Topic {
    pub(crate) fn heading(self) -> &'static str {
        match self {
            Self::Aim => "The aim",
            Self::Board => "The board",
            Self::Pieces => "The pieces",
            Self::Movement => "How the pieces move",
            Self::Play => "Play",
            Self::Forbidden => "Forbidden moves",
            Self::End => "The end",
            Self::Words => "Words used here",
            Self::Options => "Options",
            Self::Variants => "Variants",
            Self::Sources => "Sources",
            Self::Notes => "Notes",
        }
    }

    /// Whether its paragraphs are the entries of a list.
    pub(crate) fn is_list(self) -> bool {
        matches!(self, Self::Options | Self::Variants | Self::Sources | Self::Notes)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Section {
    pub(crate) topic: Topic,
    pub(crate) paragraphs: Vec<Passage>,
}

/// The rules in English, ready to be laid out in any format.
#[derive(Clone, Debug)]
pub(crate) struct Sheet {
    pub(crate) title: String,
    /// None is empty.
    pub(crate) sections: Vec<Section>,
    /// The named sets of points that it speaks of.
    pub(crate) zones: Vec<Zone>,
}

impl Sheet {
    pub(crate) fn new(rules: &Rules, wording: Wording) -> Self {
        let lexicon = Lexicon::new(rules);
        let exact = Describer { on_sheet: true, ..lexicon.describer() };
        let (mut sections, zones) = match wording {
            Wording::Exact => exact.sections(&everything(rules)),
            Wording::Plain => exact.plain_sections(),
        };
        if lexicon.budget.is_spent() {
            let paragraphs = vec![Passage::phrase(format!(
                "these rules are too long to tell: with their defines written out, they pass the \
                 limit of {} characters of wording",
                grouped(MOST_CHARACTERS as u64)
            ))];
            sections = vec![Section { topic: Topic::Play, paragraphs }];
        }
        let entries = [
            (Topic::Options, options(rules)),
            (Topic::Variants, variants(rules)),
            (Topic::Sources, rules.about.sources.clone()),
            (Topic::Notes, notes(rules)),
        ];
        sections.extend(entries.map(|(topic, entries)| Section {
            topic,
            paragraphs: entries.iter().map(|entry| Passage::quote(entry)).collect(),
        }));
        sections.retain(|section| !section.paragraphs.is_empty());
        Self { title: crate::english::title(rules), sections, zones }
    }

    /// Wrapped at 80 columns.
    pub(crate) fn text(&self) -> String {
        let mut page = String::new();
        paragraph(&mut page, 0, "", &self.title);
        let width = page.lines().map(UnicodeWidthStr::width).max().unwrap_or(0);
        page += &format!("{}\n", "=".repeat(width));
        self.text_sections()
            .iter()
            .fold(page, |page, (heading, text)| format!("{page}\n{heading}\n{text}"))
    }

    /// Each heading with the lines under it.
    pub(crate) fn text_sections(&self) -> Vec<(&'static str, String)> {
        let section = |Section { topic, paragraphs }: &Section| {
            let (mut text, bullet) = (String::new(), if topic.is_list() { "- " } else { "" });
            paragraphs.iter().for_each(|passage| passage.write(&mut text, 2, bullet));
            (topic.heading(), text)
        };
        self.sections.iter().map(section).collect()
    }
}

/// As if every part of the rules had been spoken of.
fn everything(rules: &Rules) -> Usage {
    Usage {
        moves: rules.piece_ids().collect(),
        marks: (0..rules.marks.len() as u8)
            .map(MarkId)
            .filter(|&id| rules[id].role == MarkRole::Own)
            .collect(),
        counters: (0..rules.counters.len() as u8).map(CounterId).collect(),
        forward: Side::BOTH.into(),
        ..Usage::default()
    }
}

impl Describer<'_> {
    /// Telling one thing can bring in another, as a mark's limit does the effects that move the
    /// mark. So the sheet is written again until it explains all that it speaks of.
    fn plain_sections(&self) -> (Vec<Section>, Vec<Zone>) {
        let terms = terms::usable(self.rules);
        let named = terms.iter().filter_map(|term| match term.meaning {
            Meaning::Points(Points::Fixed(points)) => {
                Some(Zone { name: term.name.clone(), points })
            }
            _ => None,
        });
        let zones: Vec<_> = self.zones.iter().cloned().chain(named).collect();
        let (mut read, mut shared) = (Usage::default(), Vec::new());
        loop {
            let describer = Describer {
                zones: &zones,
                terms: &terms,
                shared: &shared,
                read: Some(&read),
                ..*self
            };
            let sheet = describer.sections(&read);
            let mut usage = self.usage.take();
            let repeated = std::mem::take(&mut usage.effects).into_iter();
            let repeated = repeated.filter(|(name, uses)| *uses > 1 && !shared.contains(name));
            let repeated: Vec<_> = repeated.map(|(name, _)| name).collect();
            usage.moves.extend(&read.moves);
            usage.marks.extend(&read.marks);
            usage.counters.extend(&read.counters);
            usage.forward.extend(&read.forward);
            usage.labels.extend(read.labels.iter().cloned());
            usage.compass |= read.compass;
            if usage == read && repeated.is_empty() || self.budget.is_spent() {
                return sheet;
            }
            read = usage;
            shared.extend(repeated);
        }
    }

    /// The rules proper, explaining what is in `usage`, and the zones that they speak of.
    fn sections(&self, usage: &Usage) -> (Vec<Section>, Vec<Zone>) {
        let mut movement = self.movement(&usage.moves);
        movement.extend(usage.forward.iter().filter_map(|&side| self.forward(side)));
        let mut sections = vec![
            (Topic::Aim, self.aims()),
            (Topic::Pieces, self.pieces(usage)),
            (Topic::Movement, movement),
            (
                Topic::Play,
                [self.play(), Vec::from_iter(self.optional_capture()), self.whole_turns()].concat(),
            ),
            (Topic::Forbidden, self.forbids()),
            (Topic::End, self.endings()),
        ];
        let told = sections.iter().flat_map(|(_, paragraphs)| paragraphs);
        let mut page: String = told.map(|passage| passage.inline() + "\n").collect();
        let (mut words, mut undefined) = (Vec::new(), self.terms.to_vec());
        while let Some((index, definition)) = (undefined.iter().enumerate())
            .find_map(|(index, term)| Some((index, self.definition(term, &page)?)))
        {
            let Term { name, meaning, .. } = undefined[index];
            undefined.retain(|term| term.name != *name);
            page += &(definition.inline() + "\n");
            match meaning {
                // A rule that moves apply is told with the moves.
                Meaning::Effects(_) => sections[2].1.push(definition),
                _ => words.push(definition),
            }
        }
        let spoken_of = |zone: &&Zone| self.read.is_none() || page.contains(&spaced(&zone.name));
        let zones: Vec<_> = self.zones.iter().filter(spoken_of).cloned().collect();
        sections.insert(1, (Topic::Board, self.board(&zones, self.usage.borrow().compass)));
        sections.push((Topic::Words, words));
        let sections =
            sections.into_iter().map(|(topic, paragraphs)| Section { topic, paragraphs });
        (sections.collect(), zones)
    }
}

fn options(rules: &Rules) -> Vec<String> {
    let entries = rules.options.iter().map(|option| {
        let value = match option.value {
            SettingValue::Number(number) => number.to_string(),
            SettingValue::Switch(on) => if on { "yes" } else { "no" }.to_owned(),
        };
        entry(&format!("{} = {value}", option.name), &option.help)
    });
    entries.collect()
}

fn variants(rules: &Rules) -> Vec<String> {
    let entries = rules.about.variants.iter().map(|variant| {
        let chosen = if variant.chosen { " (in force)" } else { "" };
        entry(&format!("{}{chosen}", variant.name), &variant.help)
    });
    entries.collect()
}

fn entry(name: &str, help: &str) -> String {
    if help.is_empty() { name.to_owned() } else { format!("{name}: {help}") }
}

/// What the game is called and where it is from, and then the file's notes and readings.
fn notes(rules: &Rules) -> Vec<String> {
    let about = &rules.about;
    let names = (!about.also_called.is_empty()).then(|| list(&about.also_called, "or"));
    let names = names.map(|names| format!("Also called {names}"));
    let origin = about.origin.iter().map(|origin| format!("Origin: {origin}"));
    let notes = about.notes.iter().flat_map(|note| note.split("\n\n"));
    let notes = notes.filter(|note| !note.trim().is_empty()).map(str::to_owned);
    names.into_iter().chain(origin).chain(notes).collect()
}
