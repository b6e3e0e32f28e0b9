//! The figures for other programs: JSON and CSV.

use serde_json::{Map, Value, json};

use super::wording::fairest;
use super::{Args, Row};
use crate::game::Outcome;
use crate::rules::Side;

pub(super) fn json(row: &Row, args: &Args) -> Value {
    let (tally, rules) = (&row.tally, row.game.rules());
    let by_player = |value: &dyn Fn(u32) -> Value| -> Map<_, _> {
        Side::BOTH
            .map(|side| (rules[side].name.clone(), value(tally.wins[side.index()])))
            .into_iter()
            .collect()
    };
    let endings = tally.endings.iter().map(|&(outcome, games)| {
        let outcome = Outcome::new(rules, outcome);
        json!({ "winner": outcome.winner(), "reason": outcome.reason(), "games": games })
    });
    let lengths = tally
        .histogram()
        .into_iter()
        .map(|bin| json!({ "from": bin.from, "to": bin.to, "games": bin.games }));
    json!({
        "games": tally.games,
        "wins": by_player(&|wins| wins.into()),
        "draws": tally.draws,
        "unfinished": tally.unfinished,
        "intervals": by_player(&|wins| json!(tally.share(wins).interval())),
        "endings": endings.collect::<Value>(),
        "lengths": lengths.collect::<Value>(),
        "median_turns": tally.median_length(),
        "verdict": row.verdict(),
        "version": row.label,
        "level": row.level,
        "seed": args.seed,
    })
}

pub(super) fn json_comparison(rows: &[Row], args: &Args) -> Value {
    let versions: Value = rows.iter().map(|row| json(row, args)).collect();
    json!({ "versions": versions, "fairest": fairest(rows).map(|row| &row.label) })
}

/// Labels are made of names, numbers, `+` and `=`, so no field needs quoting.
pub(super) fn csv(rows: &[Row]) -> String {
    let sides = Side::BOTH.map(|side| rows[0].name(side));
    let sides = sides.map(|name| format!("{name} wins,{name} low,{name} high")).join(",");
    let line = |row: &Row| {
        let tally = &row.tally;
        let wins = tally.wins.map(|wins| {
            let (low, high) = tally.share(wins).interval();
            format!("{wins},{low:.4},{high:.4}")
        });
        let median = tally.median_length().map(|turns| turns.to_string()).unwrap_or_default();
        let (label, wins, verdict) = (&row.label, wins.join(","), row.verdict());
        format!(
            "{label},{},{wins},{},{},{median},{verdict}\n",
            tally.games, tally.draws, tally.unfinished
        )
    };
    let lines: String = rows.iter().map(line).collect();
    format!("version,games,{sides},draws,unfinished,median turns,verdict\n{lines}")
}
