//! A record to text.

use std::fmt;
use std::path::Path;

use super::escape::{escape, is_plain};
use super::{Record, SIGNATURE, Strength, VERSION};
use crate::diagnostic::SourceFile;
use crate::render::one_line;

impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (play, game) = (&self.play, self.play.game());
        writeln!(f, "{SIGNATURE} {VERSION}\n; {}\n", one_line(game.title()))?;
        for variant in &game.choices().variants {
            writeln!(f, "variant {}", escape(variant))?;
        }
        for (option, value) in &game.choices().settings {
            writeln!(f, "set {}={}", escape(option), escape(value))?;
        }
        if *play.start() != game.machine().start() {
            writeln!(f, "position {}", escape(&game.machine().write_position(play.start())))?;
        }
        for (seat, player) in self.seats.iter().zip(game.players()) {
            writeln!(f, "{} {}", seat.word(), escape(player))?;
        }
        match self.strength {
            Strength::Level(level) => writeln!(f, "level {level}")?,
            Strength::Milliseconds(time) => writeln!(f, "time {time}")?,
        }
        game.files().iter().try_for_each(|file| quote(f, file))?;
        writeln!(f, "\nmoves")?;
        play.rounds().iter().try_for_each(|round| writeln!(f, "{round}"))?;
        if let Some(outcome) = play.outcome() {
            let result = outcome.winner().map_or("Drawn".to_owned(), |it| format!("Won by {it}"));
            writeln!(f, "; {result}: {}", one_line(outcome.reason()))?;
        }
        writeln!(f, "end")
    }
}

/// Every line gets a mark in front, so that nothing in a rule file can pass for part of the record.
fn quote(f: &mut fmt::Formatter<'_>, file: &SourceFile) -> fmt::Result {
    // Records are passed around, and the folder is nobody else's business.
    let name = Path::new(&file.name).file_name().unwrap_or_default().to_string_lossy();
    writeln!(f, "\nrules {}", escape(&name))?;
    let unix = file.text.replace("\r\n", "\n");
    let text = if unix.contains('\r') { &file.text } else { &unix };
    text.split('\n').try_for_each(|line| match line {
        "" => writeln!(f, "|"),
        _ if line.chars().all(is_plain) => writeln!(f, "| {line}"),
        _ => writeln!(f, "! {}", escape(line)),
    })
}
