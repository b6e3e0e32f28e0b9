//! A printable page with a title, a board and a legend.

mod board;
mod pieces;

use ::svg::Document;
use ::svg::node::element::{Circle, Group, Rectangle, Text, Title};
use unicode_width::UnicodeWidthStr;

use super::paper::Vector;
use super::{legend, one_line};
use crate::rules::{PieceId, Rules};
use board::Drawing;

const INK: &str = "#3b2a1a";
const FAINT_INK: &str = "#7d6547";
const MARGIN: f64 = 40.0;
const NARROWEST_PAGE: f64 = 560.0;
const LEGEND_PITCH: f64 = 38.0;
const LEGEND_RADIUS: f64 = 14.0;

/// `pieces` is indexed by point, and `reserves` by kind.
pub(crate) fn svg(rules: &Rules, pieces: &[Option<(PieceId, u8)>], reserves: &[u8]) -> String {
    let drawing = Drawing::new(rules);
    let width = NARROWEST_PAGE.max(drawing.size.0 + 2.0 * MARGIN);
    let room = width - 2.0 * MARGIN;
    let title = one_line(&rules.about.title);
    let mut page = Group::new().set("fill", INK).set("text-anchor", "middle");
    let mut top = MARGIN + 16.0;
    page = page.add(fitted(&title, (width / 2.0, top), 34.0, room));
    if let Some(origin) = &rules.about.origin {
        top += 36.0;
        let origin = fitted(&one_line(origin), (width / 2.0, top), 17.0, room);
        page = page.add(origin.set("font-style", "italic").set("fill", FAINT_INK));
    }
    top += 34.0;

    let mut board = drawing.empty_board();
    for (point, pile) in rules.board.points().zip(pieces) {
        if let &Some((piece, height)) = pile {
            board =
                board.add(pieces::pile(rules, piece, height, drawing.at(point), drawing.radius));
        }
    }
    let left = (width - drawing.size.0) / 2.0;
    page = page.add(board.set("transform", format!("translate({} {})", tidy(left), tidy(top))));
    top += drawing.size.1;

    let kinds = legend(rules, pieces, reserves).into_iter().map(|(piece, caption)| {
        (pieces::pile(rules, piece, 1, (0.0, 0.0), LEGEND_RADIUS), caption)
    });
    let zones = board::tinted_zones(rules).map(|(zone, tint)| {
        (Group::new().add(disc((0.0, 0.0), LEGEND_RADIUS, tint)), zone.name.clone())
    });
    let left = left.min(width / 4.0) + LEGEND_RADIUS;
    for (sample, caption) in kinds.chain(zones) {
        top += LEGEND_PITCH;
        let caption =
            fitted(&caption, (2.0 * LEGEND_RADIUS, 0.0), 17.0, width - left - 2.0 * MARGIN);
        let entry = Group::new().add(sample).add(caption.set("text-anchor", "start"));
        page = page.add(entry.set("transform", format!("translate({} {})", tidy(left), tidy(top))));
    }

    let (width, height) = (width.ceil(), (top + MARGIN).ceil());
    let document = Document::new()
        .set("viewBox", (0, 0, width, height))
        .set("width", width)
        .set("height", height)
        .set("font-family", "Georgia, 'DejaVu Serif', serif")
        .add(Title::new(title))
        .add(rectangle((0.0, 0.0), (width, height), "white"))
        .add(page);
    format!("{document}\n")
}

/// Rounded to a tenth, which is finer than print and keeps the file short.
fn tidy(length: f64) -> f64 {
    (length * 10.0).round() / 10.0 + 0.0
}

/// Text whose middle is level with `at`.
fn text(content: &str, at: Vector, size: f64) -> Text {
    Text::new(content)
        .set("x", tidy(at.0))
        .set("y", tidy(at.1 + 0.35 * size))
        .set("font-size", tidy(size))
}

/// About how wide text is, in units of its size.
fn text_width(content: &str) -> f64 {
    0.6 * content.width() as f64
}

/// Text that shrinks to fit the room for it.
fn fitted(content: &str, at: Vector, size: f64, room: f64) -> Text {
    text(content, at, size.min(room / text_width(content)))
}

fn disc(centre: Vector, radius: f64, fill: &str) -> Circle {
    Circle::new()
        .set("cx", tidy(centre.0))
        .set("cy", tidy(centre.1))
        .set("r", tidy(radius))
        .set("fill", fill)
}

fn rectangle(corner: Vector, size: Vector, fill: &str) -> Rectangle {
    Rectangle::new()
        .set("x", tidy(corner.0))
        .set("y", tidy(corner.1))
        .set("width", tidy(size.0))
        .set("height", tidy(size.1))
        .set("fill", fill)
}
