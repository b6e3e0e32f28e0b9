//! Beside the board: the players, their pieces, the phase and the list of moves.

use ratatui::layout::{Margin, Rect};

use super::canvas::{Canvas, row, width, wrap};
use super::theme;
use crate::cli::play::words;
use crate::game::Match;
use crate::render::english::count;
use crate::rules::{PieceId, Side};

pub(super) const WIDTH: u16 = 30;

/// `occupants` says who plays each side.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, play: &Match, occupants: &[String; 2]) {
    let (rules, now) = (play.game().rules(), play.now());
    let inside = canvas.frame(area, "Players").inner(Margin::new(1, 0));
    let mut rows = inside.rows();
    let mut next = || rows.next().unwrap_or_default();
    for owner in [Some(Side::First), Some(Side::Second), None] {
        if let Some(side) = owner {
            let mut line = next();
            let is_to_move = side == now.side() && play.outcome().is_none();
            canvas.write(&mut line, if is_to_move { "▶ " } else { "  " }, theme::OPEN);
            canvas.write(&mut line, &rules[side].name, theme::STRONG);
            canvas.write_right(line, &occupants[side.index()], theme::FAINT);
        }
        for piece in rules.piece_ids().filter(|&piece| rules[piece].owner == owner) {
            let mut line = next();
            canvas.write(&mut line, "  ", theme::PLAIN);
            canvas.write(
                &mut line,
                &format!(" {} ", rules[piece].symbol),
                theme::side(rules, owner),
            );
            for (index, text) in stock(play, piece).into_iter().enumerate() {
                let mut line = if index == 0 { line } else { Rect { y: next().y, ..line } };
                if line.y >= inside.y {
                    canvas.write(&mut line, &format!(" {text}"), theme::PLAIN);
                }
            }
        }
    }
    for (name, value) in words::state(rules, now) {
        let mut line = next();
        canvas.write(&mut line, &format!("{name}: "), theme::FAINT);
        canvas.write(&mut line, &value, theme::PLAIN);
    }
    let divider = next();
    if !divider.is_empty() {
        let mut line = Rect { x: area.x, width: area.width, ..divider };
        canvas.write(&mut line, "├", theme::FAINT);
        canvas.write(&mut line, " Moves ", theme::STRONG.fg(ratatui::style::Color::Reset));
        let rule = "─".repeat(usize::from(line.width).saturating_sub(1));
        canvas.write(&mut line, &format!("{rule}┤"), theme::FAINT);
        let top = divider.bottom();
        moves(canvas, Rect { y: top, height: inside.bottom() - top, ..inside }, play);
    }
}

fn stock(play: &Match, piece: PieceId) -> Vec<String> {
    let (rules, now) = (play.game().rules(), play.now());
    let on_board = now.piles(piece).map(|(_, height)| usize::from(height)).sum();
    let (reserve, captured) = (now.reserves[piece.index()], now.captured[piece.index()]);
    let mut lines = vec![count(on_board, &rules[piece].name)];
    lines.extend((reserve > 0).then(|| format!("{reserve} in reserve")));
    lines.extend((captured > 0).then(|| format!("{captured} captured")));
    lines
}

/// The latest rounds that fit, in two columns where the turns are short enough.
fn moves(canvas: &mut Canvas, area: Rect, play: &Match) {
    const NUMBER: u16 = 5;
    let room = area.width.saturating_sub(NUMBER);
    let turns = play.turns();
    let mut lines = Vec::new();
    let rounds: Vec<_> = turns.chunk_by(|a, b| a.round == b.round).collect();
    for round in &rounds[rounds.len().saturating_sub(area.height.into())..] {
        let words: Vec<_> = round.iter().map(|turn| turn.words()).collect();
        let texts = match &words[..] {
            [first, second] if width(first) < room / 2 && width(second) <= room / 2 => {
                vec![format!("{first}{}{second}", " ".repeat((room / 2 - width(first)).into()))]
            }
            _ => words.iter().flat_map(|turn| wrap(&turn.replace(',', ", "), room)).collect(),
        };
        let numbers = [format!("{}.", round[0].round)].into_iter();
        lines.extend(numbers.chain(std::iter::repeat(String::new())).zip(texts));
    }
    let shown = &lines[lines.len().saturating_sub(area.height.into())..];
    for (index, (number, text)) in shown.iter().enumerate() {
        let mut line = row(area, index);
        canvas.write(&mut line, &format!("{number:>4} "), theme::FAINT);
        canvas.write(&mut line, text, theme::PLAIN);
    }
}
