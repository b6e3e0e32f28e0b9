//! The whole rule sheet, section by section.

use std::collections::BTreeMap;

use unicode_width::UnicodeWidthStr;

use super::moves::Voice;
use super::outline::{Outline, paragraph};
use super::places::zone_name;
use super::words::{looks_plural, possessive, times};
use super::{Writer, capitalise, count, list, player, player_does, total};
use crate::board::PointSet;
use crate::render::one_line;
use crate::rules::{Condition, Phase, PieceId, Rules, SettingValue, Side, Stalemate};

/// The rule sheet, wrapped at 80 columns.
pub(crate) fn rules(rules: &Rules) -> String {
    let writer = Writer::new(rules);
    let mut page = String::new();
    paragraph(&mut page, 0, "", &rules.about.title);
    let width = page.lines().map(UnicodeWidthStr::width).max().unwrap_or(0);
    page += &format!("{}\n", "=".repeat(width));
    writer.description(&mut page);
    for (heading, sentences) in [
        ("The board", writer.board()),
        ("The pieces", writer.pieces()),
        ("How the pieces move", writer.movement()),
        ("Play", writer.play()),
        ("Forbidden moves", writer.forbids()),
        ("The end", writer.endings()),
    ] {
        if !sentences.is_empty() {
            page += &format!("\n{heading}\n");
            sentences.iter().for_each(|sentence| sentence.write(&mut page));
        }
    }
    for (heading, entries) in [
        ("Options", options(rules)),
        ("Variants", variants(rules)),
        ("Sources", rules.about.sources.clone()),
    ] {
        if !entries.is_empty() {
            page += &format!("\n{heading}\n");
            entries.iter().for_each(|entry| paragraph(&mut page, 2, "- ", entry));
        }
    }
    page
}

fn sentence(text: impl AsRef<str>) -> Outline {
    Outline::phrase(capitalise(text.as_ref()))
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

/// A rule in our words, and in the author's when those add something.
fn glossed(ours: String, reason: Option<&String>) -> Outline {
    let fresh = reason.filter(|reason| !ours.to_lowercase().contains(&reason.to_lowercase()));
    sentence(
        fresh.map_or_else(|| ours.clone(), |reason| format!("{ours} (\"{}\")", one_line(reason))),
    )
}

impl Writer<'_> {
    fn description(&self, page: &mut String) {
        let about = &self.rules.about;
        let mut facts = Vec::new();
        if !about.also_called.is_empty() {
            facts.push(format!("Also called {}.", list(&about.also_called, "or")));
        }
        facts.extend(
            about.origin.iter().map(|origin| format!("Origin: {}.", origin.trim_end_matches('.'))),
        );
        let chosen: Vec<_> = about.variants.iter().filter(|v| v.chosen).map(|v| &v.name).collect();
        if !chosen.is_empty() {
            facts.push(format!("These are the rules with {}.", list(chosen, "and")));
        }
        let facts = facts.join(" ");
        let notes = about.notes.iter().flat_map(|note| note.split("\n\n"));
        for text in [facts.as_str()].into_iter().chain(notes).filter(|text| !text.trim().is_empty())
        {
            page.push('\n');
            paragraph(page, 0, "", text);
        }
    }

    fn board(&self) -> Vec<Outline> {
        let board = &self.rules.board;
        let points = count(board.size(), self.point_word());
        let mut sentences = vec![sentence(match board.cells {
            true => format!("the board has {points}, each joined to {}", self.cell_neighbours()),
            false => format!(
                "the board has {points}, joined by {}. Pieces stand on the points, and go from one \
                 to another along the lines",
                count(board.lines.len(), "line")
            ),
        })];
        for zone in &self.rules.zones {
            let name = zone_name(zone);
            let is = if looks_plural(&zone.name) && zone.points.len() > 1 { "are" } else { "is" };
            let points = if zone.points.is_empty() {
                "empty".to_owned()
            } else {
                list(self.names(zone.points), "and")
            };
            sentences.push(sentence(format!("{name} {is} {points}")));
        }
        sentences
    }

    fn cell_neighbours(&self) -> &'static str {
        let board = &self.rules.board;
        let edges = board.lines.iter().flat_map(|line| line.edges());
        let (straight, slanting): (Vec<_>, Vec<_>) = edges
            .map(|(a, b)| (board.site(a), board.site(b)))
            .partition(|(a, b)| a.x == b.x || a.y == b.y);
        match (straight.is_empty(), slanting.is_empty()) {
            (false, true) => "its neighbours in its row and its column",
            (true, false) => "its diagonal neighbours",
            _ => "neighbours along rows, columns and diagonals",
        }
    }

    fn pieces(&self) -> Vec<Outline> {
        let rules = self.rules;
        let mut sentences: Vec<_> = rules.piece_ids().map(|id| self.material(id)).collect();
        if rules.pieces.iter().flat_map(|piece| &piece.start).any(|&(_, height)| height > 1) {
            sentences.push(sentence("a move or a capture takes only the top piece of a pile"));
        }
        let reset = |each_turn| if each_turn { " of each turn" } else { "" };
        for counter in &rules.counters {
            sentences.push(sentence(format!(
                "the counter \"{}\" is {} at the start{}, and stays between {} and {}",
                counter.name,
                counter.start,
                reset(counter.each_turn),
                counter.low,
                counter.high
            )));
        }
        for mark in &rules.marks {
            let start = match mark.start.is_empty() {
                true => format!("no {} has the mark \"{}\"", self.point_word(), mark.name),
                false => {
                    format!("the mark \"{}\" is on {}", mark.name, self.each_point(mark.start))
                }
            };
            sentences.push(sentence(format!("at the start{}, {start}", reset(mark.each_turn))));
        }
        sentences
    }

    /// Whose the pieces of a kind are, and where they start.
    fn material(&self, id: PieceId) -> Outline {
        let (rules, piece) = (self.rules, &self.rules[id]);
        let mut piles = BTreeMap::<u8, PointSet>::new();
        for &(point, height) in &piece.start {
            piles.entry(height).or_default().insert(point);
        }
        let mut places: Vec<_> = (piles.iter())
            .map(|(&height, &points)| {
                let on = self.each_point(points);
                match (height, points.len()) {
                    (1, 1) => (format!("on {on}"), format!("one on {on}")),
                    (1, _) if on.starts_with("every") => {
                        (format!("on {on}"), format!("one on {on}"))
                    }
                    (1, _) => (format!("on {on}"), format!("one on each of {on}")),
                    (_, 1) => (format!("in a pile on {on}"), format!("a pile of {height} on {on}")),
                    _ => (
                        format!("in piles of {height} on {on}"),
                        format!("piles of {height} on {on}"),
                    ),
                }
            })
            .collect();
        if piece.reserve > 0 {
            places.push(("in reserve".to_owned(), format!("{} more in reserve", piece.reserve)));
        }
        let start = match places.as_slice() {
            [] => " at the start".to_owned(),
            [(place, _)] => format!(", starting {place}"),
            _ => format!(", starting with {}", list(places.iter().map(|(_, share)| share), "and")),
        };
        let number = total(rules, id);
        let pieces = match number {
            0 => format!("no {}", super::plural(&piece.name)),
            _ => count(number, &piece.name),
        };
        let holder = match piece.owner {
            Some(side) => player_does(rules, side, "have"),
            None => format!(
                "belonging to neither player, there {}",
                if number == 1 { "is" } else { "are" }
            ),
        };
        sentence(format!("{holder} {pieces} ({}){start}", piece.symbol))
    }

    fn movement(&self) -> Vec<Outline> {
        let rules = self.rules;
        let mut sentences = Vec::new();
        for id in rules.piece_ids() {
            if let Some(moves) = &rules[id].moves {
                let subject = capitalise(&self.piece(id).one());
                sentences.push(self.pattern(moves, Voice::Piece).after(&format!("{subject} may")));
            }
        }
        for side in Side::BOTH {
            if let Some(forward) = rules[side].forward {
                let (player, way) = (player(rules, side), forward.word());
                sentences.push(sentence(format!(
                    "for {player}, forward is towards the {way}, straight or slanting"
                )));
            }
        }
        sentences
    }

    fn play(&self) -> Vec<Outline> {
        let rules = self.rules;
        let starter = rules.phases[0].first.unwrap_or(Side::First);
        let opening =
            format!("{} first, and the players take turns", player_does(rules, starter, "play"));
        let mut sentences = vec![sentence(opening)];
        let turn = |phase: &Phase, side: Side| {
            self.pattern(&phase.turns[side.index()], Voice::Player)
                .after(&player_does(rules, side, "must"))
        };
        if let [only @ Phase { end: None, .. }] = rules.phases.as_slice() {
            sentences.extend(
                [starter, starter.other()].map(|side| turn(only, side).after("In a turn,")),
            );
            return sentences;
        }
        for (index, phase) in rules.phases.iter().enumerate() {
            let first = if index == 0 { Some(starter) } else { phase.first };
            let once = matches!(phase.end, Some((Condition::Fixed(true), _)));
            let returns =
                rules.phases.iter().any(|p| p.end.as_ref().is_some_and(|end| end.1.index() == 0));
            let sides = match first {
                Some(side) if once && (phase.first.is_some() || !returns) => vec![side],
                _ => vec![first.unwrap_or(starter), first.unwrap_or(starter).other()],
            };
            let turns = sides.into_iter().map(|side| turn(phase, side)).collect();
            sentences.push(Outline::list(self.phase_heading(index, phase), turns));
        }
        sentences
    }

    fn phase_heading(&self, index: usize, phase: &Phase) -> String {
        let rules = self.rules;
        let mut text = format!("The {} phase ", phase.name);
        if let Some(side) = phase.first.filter(|_| index > 0) {
            text += &format!("opens with {} turn and ", possessive(&player(rules, side)));
        }
        text += &match &phase.end {
            None => "lasts to the end of the game".to_owned(),
            Some((Condition::Fixed(true), _)) => "lasts one turn".to_owned(),
            Some((condition, _)) => format!("lasts until {}", self.clause(condition, true)),
        };
        if let Some((_, next)) = phase.end.as_ref().filter(|(_, next)| next.index() != index + 1) {
            text += &format!(", and leads to the {} phase", rules[*next].name);
        }
        text + ". In it"
    }

    fn forbids(&self) -> Vec<Outline> {
        let live =
            self.rules.forbids.iter().filter(|rule| rule.condition != Condition::Fixed(false));
        let sentences = live.map(|forbid| {
            let deed = match &forbid.condition {
                Condition::Shuttled(side, limit) if *side == forbid.player => format!(
                    "move one piece back and forth more than {} in a row",
                    times(usize::from(*limit))
                ),
                Condition::Repeated(2) => {
                    "bring about a position that has occurred before".to_owned()
                }
                condition => format!("make a move after which {}", self.clause(condition, true)),
            };
            let player = player(self.rules, forbid.player);
            glossed(format!("{player} may not {deed}"), forbid.reason.as_ref())
        });
        sentences.collect()
    }

    fn endings(&self) -> Vec<Outline> {
        let rules = self.rules;
        let live =
            rules.endings.iter().filter(|ending| ending.condition != Condition::Fixed(false));
        let mut sentences: Vec<_> = live
            .map(|ending| {
                let result = super::result(rules, ending.winner);
                let clause = self.clause(&ending.condition, true);
                glossed(format!("{result} when {clause}"), ending.reason.as_ref())
            })
            .collect();
        let settled = |side| {
            rules.endings.iter().any(|ending| match &ending.condition {
                Condition::Or(parts) => parts.contains(&Condition::Blocked(side)),
                condition => *condition == Condition::Blocked(side),
            })
        };
        let open: Vec<_> = Side::BOTH.into_iter().filter(|&side| !settled(side)).collect();
        for &side in &open {
            let they = |action| player_does(rules, side, action);
            let blocked = super::blocked(rules, side);
            sentences.push(sentence(match rules[side].stalemate {
                Stalemate::Lose => {
                    format!("{} when {blocked}", player_does(rules, side.other(), "win"))
                }
                Stalemate::Win => format!("{} when unable to move", they("win")),
                Stalemate::Draw => format!("the game is drawn when {blocked}"),
                Stalemate::Pass => format!("{} when unable to move", they("pass")),
            }));
        }
        if open.len() == 2 && open.iter().all(|&side| rules[side].stalemate == Stalemate::Pass) {
            sentences.push(sentence("the game is drawn when neither player can move"));
        }
        if sentences.len() > 3 {
            sentences.push(sentence("when several of these apply at once, the first counts"));
        }
        sentences
    }
}
