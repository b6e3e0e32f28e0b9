//! Pieces as lettered discs: dark for the few and light for the many, so they print in grey too.

use ::svg::node::element::Group;

use super::{INK, disc, text, tidy};
use crate::render::english::strength;
use crate::render::paper::Vector;
use crate::rules::{PieceId, Rules, Side};

const IVORY: &str = "#fffdf6";
const RUST: &str = "#9c3418";
const SLATE: &str = "#b4bcc0";
/// The most discs that are drawn for a pile; a badge gives its true height.
const TALLEST: u8 = 3;

pub(super) fn pile(
    rules: &Rules,
    piece: PieceId,
    height: u8,
    centre: Vector,
    radius: f64,
) -> Group {
    let (fill, letter) = colours(rules, piece);
    let layers = height.min(TALLEST);
    let level =
        |layer: u8| centre.1 + (f64::from(layers - 1) / 2.0 - f64::from(layer)) * radius / 5.0;
    let mut group = Group::new();
    for layer in 0..layers {
        group = group.add(
            disc((centre.0, level(layer)), radius, fill)
                .set("stroke", INK)
                .set("stroke-width", 1.5),
        );
    }
    let top = (centre.0, level(layers - 1));
    let rim = disc(top, 0.8 * radius, "none").set("stroke", letter).set("stroke-opacity", 0.35);
    let symbol = text(&rules[piece].symbol.to_string(), top, radius);
    group = group.add(rim).add(symbol.set("fill", letter).set("font-weight", "bold"));
    if height > 1 {
        let badge = (centre.0 + 0.85 * radius, centre.1 + 0.75 * radius);
        let size = radius * if height < 100 { 0.56 } else { 0.42 };
        group = group
            .add(
                disc(badge, 0.48 * radius, INK)
                    .set("stroke", IVORY)
                    .set("stroke-width", tidy(radius / 16.0)),
            )
            .add(
                text(&height.to_string(), badge, size)
                    .set("fill", IVORY)
                    .set("font-family", "sans-serif"),
            );
    }
    group
}

/// The colours of a disc and of its letter.
fn colours(rules: &Rules, piece: PieceId) -> (&'static str, &'static str) {
    let strength = |side| strength(rules, side);
    let named = |name: &str| {
        Side::BOTH.into_iter().find(|&side| rules[side].name.eq_ignore_ascii_case(name))
    };
    let few =
        if strength(Side::First) < strength(Side::Second) { Side::First } else { Side::Second };
    let dark = named("black").or(named("white").map(Side::other)).unwrap_or(few);
    match rules[piece].owner {
        Some(side) if side == dark => (RUST, IVORY),
        Some(_) => (IVORY, INK),
        None => (SLATE, INK),
    }
}
