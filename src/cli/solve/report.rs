//! The answers of `hunt solve`, as text and as JSON.

use std::time::Instant;

use serde_json::{Map, Value as Json, json};
use unicode_width::UnicodeWidthStr;

use super::{Failure, Format, Result, grouped, size};
use crate::analysis::solve::{self, Class, Estimate, Method, Table, Value};
use crate::cli::output::columns;
use crate::machine::{Machine, Position};
use crate::rules::PhaseId;

const WIDTH: usize = 80;

fn method(method: Method) -> &'static str {
    match method {
        Method::Sliced => "sliced",
        Method::Listed => "listed",
    }
}

pub(super) fn estimate(estimate: Option<Estimate>, memory: u64, format: Format) -> String {
    match (format, estimate) {
        (Format::Json, _) => json!({
            "positions": estimate.map(|it| it.positions.round()),
            "bytes": estimate.map(|it| it.bytes.round()),
            "seconds": estimate.map(|it| it.seconds),
            "method": estimate.map(|it| method(it.method)),
            "fits": estimate.is_some_and(|it| it.bytes <= memory as f64),
        })
        .to_string(),
        (Format::Text, Some(Estimate { positions, bytes, seconds, .. })) => {
            format!(
                "About {} positions: {}, {}.",
                size::count(positions),
                size::words(bytes),
                size::time(seconds)
            )
        }
        (Format::Text, None) => "Too many positions to estimate.".to_owned(),
    }
}

pub(super) struct Solved<'a> {
    pub(super) machine: &'a Machine,
    pub(super) table: &'a Table,
    pub(super) began: Instant,
}

impl Solved<'_> {
    pub(super) fn position(
        &self,
        position: &Position,
        verified: Option<u64>,
        format: Format,
    ) -> Result<String> {
        let Self { machine, table, .. } = *self;
        let answers = table.value(machine, position).zip(table.ranked(machine, position));
        let (value, ranked) =
            answers.ok_or_else(|| Failure::input("the table lacks this position"))?;
        let moves =
            ranked.into_iter().map(|(mv, value)| (machine.describe(position, mv).word, value));
        let moves: Vec<_> = moves.collect();
        let line = table.best_line(machine, position);
        let winner = |value: Value| value.winner.map(|side| &machine.rules[side].name);
        if format == Format::Json {
            let moves = moves.iter().map(
                |(word, it)| json!({ "move": word, "winner": winner(*it), "plies": it.plies }),
            );
            let answer = json!({ "winner": winner(value), "plies": value.plies, "line": line, "moves": Json::from_iter(moves), "verified": verified });
            return Ok(self.json(answer, table.positions()));
        }

        let verdict = |value: Value| match (winner(value), value.plies) {
            (Some(name), Some(0)) => format!("already won by {name}"),
            (Some(name), Some(1)) => format!("a win for {name} in 1 ply"),
            (Some(name), Some(plies)) => format!("a win for {name} in {plies} plies"),
            _ => "a draw".to_owned(),
        };
        let wrapped = |first: &str, words: &[&str]| {
            let indent = " ".repeat(first.width());
            let options =
                textwrap::Options::new(WIDTH).initial_indent(first).subsequent_indent(&indent);
            textwrap::fill(
                &words.join(" "),
                options
                    .word_splitter(textwrap::WordSplitter::NoHyphenation)
                    .word_separator(textwrap::WordSeparator::AsciiSpace),
            )
        };
        let mut lines = vec![format!("With perfect play this is {}.", verdict(value))];
        if !moves.is_empty() {
            let label =
                if value.winner.is_some() { "A best line: " } else { "A best line begins: " };
            lines.push(wrapped(label, &line.iter().map(String::as_str).collect::<Vec<_>>()));
            lines.push(format!("\nThe moves of {}:", machine.rules[position.side()].name));
        }
        let width = moves.iter().map(|(_, value)| verdict(*value).width()).max().unwrap_or(0);
        for alike in moves.chunk_by(|a, b| a.1 == b.1) {
            let verdict = verdict(alike[0].1);
            let label = format!("  {verdict}{}  ", " ".repeat(width - verdict.width()));
            lines.push(wrapped(&label, &alike.iter().map(|it| it.0.as_str()).collect::<Vec<_>>()));
        }
        if let Some(positions) = verified {
            lines.push(format!(
                "\nVerified against every defence, in {} positions.",
                grouped(positions)
            ));
        }
        Ok(self.text(&lines, table.positions()))
    }

    pub(super) fn phase(&self, phase: PhaseId, format: Format) -> Result<String> {
        let rules = &self.machine.rules;
        let classes = self.table.census(self.machine, phase);
        if classes.is_empty() {
            return Err(Failure::input(format!(
                "no turn is ever played in the phase `{}`",
                rules[phase].name
            )));
        }
        let positions = classes.iter().map(|it| it.wins + it.draws + it.losses).sum();
        let names = || rules.pieces.iter().map(|piece| piece.name.clone());
        if format == Format::Json {
            let by_piece = |counts: &[i16]| {
                names().zip(counts.iter().map(|&it| it.into())).collect::<Map<_, _>>()
            };
            let class = |class: &Class| {
                json!({
                    "pieces": by_piece(&class.on_board),
                    "reserves": by_piece(&class.reserves),
                    "turn": rules[class.turn].name,
                    "win": class.wins,
                    "draw": class.draws,
                    "loss": class.losses,
                    "longest": class.longest,
                })
            };
            let answer = json!({ "classes": Json::from_iter(classes.iter().map(class)) });
            return Ok(self.json(answer, positions));
        }

        let mut rows = vec![
            names()
                .chain(["to move", "win", "draw", "loss", "longest"].map(String::from))
                .collect::<Vec<_>>(),
        ];
        for class in &classes {
            let pieces = class.on_board.iter().zip(&class.reserves).map(|counts| match counts {
                (on_board, 0) => on_board.to_string(),
                (on_board, reserve) => format!("{on_board}+{reserve}"),
            });
            let longest = class.longest.map_or("-".to_owned(), |plies| plies.to_string());
            let counts = [class.wins, class.draws, class.losses].map(grouped);
            rows.push(
                pieces
                    .chain([rules[class.turn].name.clone()])
                    .chain(counts)
                    .chain([longest])
                    .collect(),
            );
        }
        Ok(self.text(&[columns(&">".repeat(rows[0].len()), &rows)], positions))
    }

    fn json(&self, mut answer: Json, positions: u64) -> String {
        answer["positions"] = positions.into();
        answer["seconds"] = self.began.elapsed().as_secs_f64().into();
        answer["symmetries"] = self.table.symmetries().into();
        answer["method"] = method(self.table.method()).into();
        answer["repetition_ignored"] = solve::ignores_repetition(self.machine).into();
        answer.to_string()
    }

    fn text(&self, lines: &[String], positions: u64) -> String {
        let symmetries = match self.table.symmetries() {
            1 => String::new(),
            count => format!(" ({count} symmetries factored out)"),
        };
        let caveat = match solve::ignores_repetition(self.machine) {
            true => "The game's repetition rule is left out: here, endless play is a draw.\n",
            false => "",
        };
        let seconds = self.began.elapsed().as_secs_f64();
        format!(
            "{}\n\n{caveat}{} positions{symmetries}, in {seconds:.2} s",
            lines.join("\n"),
            grouped(positions)
        )
    }
}
