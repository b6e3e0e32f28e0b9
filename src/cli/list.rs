//! `hunt list`: the shipped games, as a table or as JSON.

use rayon::prelude::*;
use serde_json::{Value, json};

use textwrap::Options;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_width::UnicodeWidthStr;

use super::arguments::Format;
use super::output::say;
use super::{Failure, Result};
use crate::render::english::{count, paragraph, strength};
use crate::rules::{Choices, Rulebook, Rules, Side, library};

/// The columns at which the name, the title, the region and the figures start.
const TABS: [usize; 4] = [0, 22, 44, 58];

/// List the games that are built in
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  hunt list\n  hunt list india\n  hunt list fox")]
pub(super) struct Args {
    /// Only the games with all these words in a name, region, piece or variant
    #[arg(value_name = "WORD")]
    words: Vec<String>,

    /// How to print the list
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(args: &Args) -> Result {
    let games = library::names().into_par_iter().map(|name| Ok((name, check(name)?)));
    let mut games = games.collect::<Result<Vec<_>>>()?;
    games.retain(|(name, rules)| mentions(name, rules, &args.words));
    match args.format {
        Format::Json => {
            say!("{}", games.iter().map(|(name, rules)| data(name, rules)).collect::<Value>())?
        }
        Format::Text if games.is_empty() => {
            let words = args.words.join(" ");
            return Err(Failure::input(format!(
                "no game mentions `{words}`; `hunt list` shows them all"
            )));
        }
        Format::Text => say!("{}", table(&games, !args.words.is_empty()))?,
    }
    Ok(())
}

/// The shipped game, even when a file in the working folder has its name.
fn check(name: &str) -> Result<Rules> {
    let book = Rulebook::from_text(name, library::source(name).unwrap_or_default(), None);
    let checked = book.check(&Choices::default());
    Ok(checked.rules.ok_or(checked.report)?)
}

fn variants(rules: &Rules) -> Vec<&str> {
    rules.about.variants.iter().map(|variant| variant.name.as_str()).collect()
}

pub(super) fn mentions(name: &str, rules: &Rules, words: &[String]) -> bool {
    let about = &rules.about;
    let mut names = vec![name, &about.title];
    names.extend(about.also_called.iter().chain(&about.origin).map(String::as_str));
    names.extend(rules.players.iter().map(|player| player.name.as_str()));
    names.extend(rules.pieces.iter().map(|piece| piece.name.as_str()));
    names.extend(variants(rules));
    let text = fold(&names.join("\n"));
    words.iter().all(|word| text.contains(&fold(word)))
}

/// Without capitals or accents, so that `refskak` finds `Refskák`.
fn fold(text: &str) -> String {
    text.to_lowercase().nfd().filter(|&letter| !is_combining_mark(letter)).collect()
}

fn data(name: &str, rules: &Rules) -> Value {
    json!({
        "name": name,
        "title": rules.about.title,
        "variants": variants(rules),
        "origin": rules.about.origin,
        "points": rules.board.size(),
    })
}

fn table(games: &[(&str, Rules)], name_variants: bool) -> String {
    let mut page = row(["NAME", "TITLE", "REGION"], "PIECES POINTS VARIANTS");
    for (name, rules) in games {
        let mut sides = Side::BOTH.map(|side| strength(rules, side));
        sides.sort_unstable();
        let variants = variants(rules);
        let offered = if variants.is_empty() { "-".to_owned() } else { variants.len().to_string() };
        let figures =
            format!("{:>2} v {:<2}{:>6} {offered:>8}", sides[0], sides[1], rules.board.size());
        page += &row([name, &rules.about.title, region(rules)], &figures);
        if name_variants && !variants.is_empty() {
            paragraph(&mut page, 2, "variants: ", &variants.join(", "));
        }
    }
    let games = count(games.len(), "game");
    format!("{page}\n{games}. Try `hunt show NAME`, `hunt rules NAME` or `hunt play NAME`.")
}

/// The widest place that the origin names: "Italy" of "Piedmont, Italy".
fn region(rules: &Rules) -> &str {
    let origin = rules.about.origin.as_deref().unwrap_or_default();
    origin.split(" (").next().and_then(|places| places.rsplit(", ").next()).unwrap_or(origin)
}

/// Long titles and regions wrap. A name must stay whole, so a long one gets a line of its own.
fn row([name, title, region]: [&str; 3], figures: &str) -> String {
    let room = |column: usize| TABS[column + 1] - TABS[column] - 1;
    let wrap = |text, column| textwrap::wrap(text, Options::new(room(column)).break_words(false));
    let (mut page, name) =
        if name.width() > room(0) { (format!("{name}\n"), "") } else { (String::new(), name) };
    let columns = [vec![name.into()], wrap(title, 1), wrap(region, 2), vec![figures.into()]];
    for index in 0..columns.iter().map(Vec::len).max().unwrap_or(0) {
        let mut line = String::new();
        for (column, tab) in columns.iter().zip(TABS) {
            line += &" ".repeat(tab.saturating_sub(line.width()).max(tab.min(1)));
            line += column.get(index).map_or("", |text| text);
        }
        page += line.trim_end();
        page.push('\n');
    }
    page
}
