//! The list of moves, by rounds.

use ratatui::layout::Rect;

use super::canvas::{Canvas, row, width, wrap};
use super::theme;
use crate::game::Match;

/// The columns of a round's number.
const NUMBER: u16 = 5;

/// A turn, or one row of a long one.
struct Entry {
    /// From 1.
    turn: usize,
    row: usize,
    column: u16,
    text: String,
}

/// Shows the rounds about turn number `current`, which stands out. The later ones are faint.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, whole: &Match, current: usize) {
    let (numbers, entries) = lay_out(whole, area.width.saturating_sub(NUMBER));
    let height = usize::from(area.height);
    let focus = entries.iter().rfind(|entry| entry.turn == current).map_or(0, |entry| entry.row);
    let top = (focus + 1 + height / 3).min(numbers.len()).saturating_sub(height);
    for (mut line, number) in area.rows().zip(&numbers[top..]) {
        canvas.write(&mut line, &format!("{number:>4}"), theme::FAINT);
    }
    for entry in entries.iter().filter(|entry| (top..top + height).contains(&entry.row)) {
        let style = match entry.turn.cmp(&current) {
            std::cmp::Ordering::Less => theme::PLAIN,
            std::cmp::Ordering::Equal => theme::KEY,
            std::cmp::Ordering::Greater => theme::FAINT,
        };
        let line = row(area, entry.row - top);
        let mut line = Rect { x: line.x + NUMBER + entry.column, ..line }.intersection(line);
        canvas.write(&mut line, &entry.text, style);
    }
}

/// The number at the left of each row, and the turns: two to a row where they are short enough.
fn lay_out(play: &Match, room: u16) -> (Vec<String>, Vec<Entry>) {
    let (mut numbers, mut entries, mut turn) = (Vec::new(), Vec::new(), 0);
    for round in play.turns().chunk_by(|a, b| a.round == b.round) {
        let words: Vec<_> = round.iter().map(|turn| turn.words().replace(',', ", ")).collect();
        let is_short = words.iter().all(|words| width(words) < room / 2);
        let first = numbers.len();
        let mut place = 0;
        for words in words {
            turn += 1;
            for text in wrap(&words, room) {
                let (row, column) =
                    if is_short { (0, place as u16 * room / 2) } else { (place, 0) };
                entries.push(Entry { turn, row: first + row, column, text });
                place += 1;
            }
        }
        numbers.push(format!("{}.", round[0].round));
        numbers.resize(first + if is_short { 1 } else { place }, String::new());
    }
    (numbers, entries)
}
