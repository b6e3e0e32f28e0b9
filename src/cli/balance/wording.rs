//! The sentences and labels that every format shares.

use super::{Args, Row};
use crate::analysis::balance::{Share, Tally, Verdict};
use crate::cli::output::grouped;
use crate::render::one_line;
use crate::rules::Side;

pub(super) fn percent(fraction: f64) -> String {
    format!("{:.0}%", 100.0 * fraction)
}

pub(super) fn interval(share: Share) -> String {
    let (low, high) = share.interval();
    format!("{:.0}–{}", 100.0 * low, percent(high))
}

/// The game's title, with the options that the command line sets.
pub(super) fn title(row: &Row, args: &Args) -> String {
    let settings = args.game.choices.choices().settings;
    let settings = settings.iter().map(|(option, value)| format!(", {option}={value}"));
    one_line(&format!("{}{}", row.game.title(), settings.collect::<String>()))
}

pub(super) fn method(args: &Args, versions: usize) -> String {
    let plural = if args.games == 1 { "" } else { "s" };
    let each = if versions > 1 { " each" } else { "" };
    format!("{} game{plural}{each} {}, seed {}", grouped(args.games.into()), skill(args), args.seed)
}

pub(super) fn skill(args: &Args) -> String {
    match args.levels[..] {
        [0] => "of random moves".to_owned(),
        [level] => format!("at level {level}"),
        _ => "at several levels".to_owned(),
    }
}

/// The version nearest to an even split of the wins, among those that both sides can win and that
/// are won often enough. Levels are no choice of the inventor's, so none is picked among them.
pub(super) fn fairest(rows: &[Row]) -> Option<&Row> {
    if rows.iter().any(|row| row.level != rows[0].level) {
        return None;
    }
    let tilt = |row: &Row| row.tally.share_of_wins(row.tally.leader()).fraction();
    rows.iter()
        .filter(|row| row.tally.verdict() != Verdict::Drawish && !row.tally.wins.contains(&0))
        .min_by(|a, b| tilt(a).total_cmp(&tilt(b)))
}

impl Row {
    pub(super) fn name(&self, side: Side) -> String {
        one_line(&self.game.rules()[side].name)
    }

    /// The four ways in which a game can turn out, each with its share.
    pub(super) fn results(&self) -> [(String, Share); 4] {
        let Tally { wins, draws, unfinished, .. } = self.tally;
        [
            (self.name(Side::First), wins[0]),
            (self.name(Side::Second), wins[1]),
            ("Drawn".to_owned(), draws),
            ("Unfinished".to_owned(), unfinished),
        ]
        .map(|(name, count)| (name, self.tally.share(count)))
    }

    pub(super) fn verdict(&self) -> String {
        match self.tally.verdict() {
            Verdict::StronglyFavours(side) => format!("strongly favours {}", self.name(side)),
            Verdict::Favours(side) => format!("favours {}", self.name(side)),
            Verdict::SlightlyFavours(side) => format!("slightly favours {}", self.name(side)),
            Verdict::Fair => "fair".to_owned(),
            Verdict::Drawish => "seldom won".to_owned(),
            Verdict::Unclear => "too few games to tell".to_owned(),
        }
    }

    /// The figure on which the verdict rests.
    pub(super) fn evidence(&self) -> String {
        let leader = self.tally.leader();
        match self.tally.share_of_wins(leader) {
            Share { of: 0, .. } => "Nobody won a game.".to_owned(),
            share => format!(
                "{} took {} of the {} {}: {} (95% interval {}).",
                self.name(leader),
                share.count,
                share.of,
                if share.of == 1 { "game that was won" } else { "games that were won" },
                percent(share.fraction()),
                interval(share)
            ),
        }
    }
}
