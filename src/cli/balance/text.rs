//! The report for a terminal. Its charts are told apart by shading, and need no colour.

use super::wording::{fairest, interval, method, percent, skill, title};
use super::{Args, Row};
use crate::analysis::balance::{Share, Verdict};
use crate::cli::output::columns;
use crate::game::Outcome;
use crate::render::one_line;
use crate::rules::Side;

const PAGE: usize = 80;
const BAR: u32 = 30;
const STACK: u32 = 20;

pub(super) fn single(row: &Row, args: &Args) -> String {
    let tally = &row.tally;
    let variants = &row.game.choices().variants;
    let version = if variants.is_empty() { String::new() } else { format!(" ({})", row.label) };
    let mut parts = vec![format!("{}{version}: {}", title(row, args), method(args, 1))];

    let results = row.results().map(|(name, share)| {
        vec![name, share.count.to_string(), percent(share.fraction()), interval(share), bar(share)]
    });
    let heading = ["", "Games", "Share", "95% interval"].map(String::from).to_vec();
    parts.push(table("<>>><", [heading].into_iter().chain(results)));

    if let (Some(median), [shortest, .., longest] | [shortest @ longest]) =
        (tally.median_length(), &tally.lengths[..])
    {
        let endings = tally.endings.iter().map(|&(outcome, count)| {
            let winner = outcome.winner.map_or_else(|| "Drawn".to_owned(), |side| row.name(side));
            vec![
                count.to_string(),
                winner,
                one_line(Outcome::new(row.game.rules(), outcome).reason()),
            ]
        });
        parts.push(format!("What decided\n{}", table("><<", endings)));
        let bins = tally.histogram();
        let tallest = bins.iter().map(|bin| bin.games).max().unwrap_or(0);
        let bins = bins.iter().map(|bin| {
            let bar = bar(Share { count: bin.games, of: tallest });
            vec![format!("{}–{}", bin.from, bin.to), bin.games.to_string(), bar]
        });
        let heading = format!("Turns in a finished game: {shortest} to {longest}, median {median}");
        parts.push(format!("{heading}\n{}", table(">><", bins)));
    }
    parts.push(textwrap::fill(&format!("Verdict: {}. {}", row.verdict(), row.evidence()), PAGE));
    parts.push(caveats(std::slice::from_ref(row), args));
    parts.join("\n\n")
}

pub(super) fn comparison(rows: &[Row], args: &Args) -> String {
    let [first, second] = Side::BOTH.map(|side| rows[0].name(side));
    let heading = ["", &first, &second, "Drawn", "Unfinished", "Turns"];
    let figures = rows.iter().map(|row| {
        let [first, second, drawn, unfinished] = row.results().map(|(_, share)| share);
        let wins = |share: Share| {
            format!("{:>4} {:<9}", percent(share.fraction()), format!("({})", interval(share)))
        };
        let turns = row.tally.median_length().map_or_else(|| "-".to_owned(), |n| n.to_string());
        let [drawn, unfinished] = [drawn, unfinished].map(|share| percent(share.fraction()));
        vec![row.label.clone(), wins(first), wins(second), drawn, unfinished, turns]
    });
    let chart = rows.iter().map(|row| vec![row.label.clone(), stack(row), row.verdict()]);
    [
        format!("{}: {}, with 95% intervals", title(&rows[0], args), method(args, rows.len())),
        table("<<<>>>", [heading.map(String::from).to_vec()].into_iter().chain(figures)),
        format!("{}\n  █ {first}  · drawn or unfinished  ░ {second}", table("<<<", chart)),
        textwrap::fill(&conclusion(rows, args), PAGE),
        caveats(rows, args),
    ]
    .join("\n\n")
}

fn conclusion(rows: &[Row], args: &Args) -> String {
    let is_unfair = |row: &Row| {
        matches!(row.tally.verdict(), Verdict::Favours(_) | Verdict::StronglyFavours(_))
    };
    match fairest(rows) {
        Some(row) => {
            let lead = if is_unfair(row) { "None of these is fair. Nearest" } else { "Nearest" };
            format!("{lead} to even: {}. {}", row.label, row.evidence())
        }
        None if args.levels.len() > 1 => {
            "The highest level is the best guide to expert play.".into()
        }
        None => "None of these is near even: each is won by one side only, or seldom won.".into(),
    }
}

/// What the figures do not show, and what to try next.
fn caveats(rows: &[Row], args: &Args) -> String {
    let mut notes = vec![format!(
        "These are games {}, not a proof: skill can change the answer. Try another --level, \
         or `hunt solve` for a small game.",
        skill(args)
    )];
    if rows.iter().any(|row| row.tally.verdict() == Verdict::Unclear) {
        notes.push("More --games would narrow the intervals.".to_owned());
    }
    if rows.iter().any(|row| 4 * row.tally.unfinished > row.tally.games) {
        notes.push(format!(
            "Many games were still going after {} turns: --max-turns lets them run on, or the \
             rules may need an ending for endless play.",
            args.max_turns
        ));
    }
    textwrap::fill(&notes.join(" "), PAGE)
}

/// Anything above none shows as at least a sliver.
fn bar(share: Share) -> String {
    let halves = (share.fraction() * f64::from(2 * BAR)).ceil() as usize;
    "█".repeat(halves / 2) + &"▌".repeat(halves % 2)
}

/// One side's wins from the left and the other's from the right.
fn stack(row: &Row) -> String {
    let cells = |wins| (row.tally.share(wins).fraction() * f64::from(STACK)).round() as usize;
    let left = cells(row.tally.wins[0]);
    let right = STACK as usize - cells(row.tally.games - row.tally.wins[1]);
    "█".repeat(left) + &"·".repeat(STACK as usize - left - right) + &"░".repeat(right)
}

fn table(alignment: &str, rows: impl Iterator<Item = Vec<String>>) -> String {
    textwrap::indent(&columns(alignment, &rows.collect::<Vec<_>>()), "  ")
}
