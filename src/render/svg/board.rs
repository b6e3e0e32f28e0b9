//! The empty board: its panel, lines or squares, zones and names.

use std::f64::consts::TAU;

use ::svg::node::element::path::Data;
use ::svg::node::element::{Group, Path};

use super::{FAINT_INK, INK, disc, rectangle, text, text_width, tidy};
use crate::board::{Board, Point};
use crate::render::paper::{
    self, Course, Margins, Shape, Squares, Vector, along, clearance, distance,
};
use crate::rules::{Rules, Zone};

const PANEL: &str = "#f6e9cc";
const DARK_SQUARE: &str = "#d9bb86";
const TINTS: [&str; 4] = ["#c9d8a8", "#b9d3de", "#ecc3ae", "#d8c4e0"];
/// The usual distance between neighbours, and the least that is aimed for.
const PITCH: (f64, f64) = (96.0, 54.0);
/// Bounds on the longer side of a board, without its border.
const SPAN: (f64, f64) = (420.0, 900.0);
const NAME_SIZE: f64 = 14.0;

pub(super) struct Drawing<'a> {
    rules: &'a Rules,
    board: &'a Board,
    squares: Option<Squares>,
    courses: Vec<Course>,
    /// The top left of the points on paper.
    origin: Vector,
    scale: f64,
    border: f64,
    pub(super) size: Vector,
    /// That of a piece.
    pub(super) radius: f64,
}

/// The zones that are worth a colour: those that cover a small part of the board.
pub(super) fn tinted_zones(rules: &Rules) -> impl Iterator<Item = (&Zone, &'static str)> {
    let small = |zone: &&Zone| (1..=rules.board.size() / 2).contains(&zone.points.len());
    rules.zones.iter().filter(small).zip(TINTS)
}

impl<'a> Drawing<'a> {
    pub(super) fn new(rules: &'a Rules) -> Self {
        let board = &rules.board;
        let (left, right) = paper::extent(board.points().map(|point| board.site(point).x));
        let (bottom, top) = paper::extent(board.points().map(|point| board.site(point).y));
        let spacings = paper::spacings(board);
        let span = (right - left).max(top - bottom).max(spacings[0]);
        let wished = (PITCH.0 / spacings[spacings.len() / 2]).max(PITCH.1 / spacings[0]);
        let scale = wished.clamp(SPAN.0 / span, SPAN.1 / span).min(2.0 * PITCH.0 / spacings[0]);
        let squares = Squares::of(board);
        let radius = match squares {
            Some(_) => 0.38 * scale,
            None => (0.42 * scale * spacings[0]).clamp(6.0, 26.0),
        };
        let border = if squares.is_some() { scale / 2.0 + 36.0 } else { radius + 44.0 };
        Self {
            rules,
            board,
            squares,
            courses: paper::courses(board),
            origin: (left, top),
            scale,
            border,
            size: ((right - left) * scale + 2.0 * border, (top - bottom) * scale + 2.0 * border),
            radius,
        }
    }

    pub(super) fn at(&self, point: Point) -> Vector {
        let (x, y) = paper::place(self.board, point);
        (
            self.border + (x - self.origin.0) * self.scale,
            self.border + (self.origin.1 - y) * self.scale,
        )
    }

    pub(super) fn empty_board(&self) -> Group {
        let panel = rectangle((0.0, 0.0), self.size, PANEL).set("rx", 14).set("stroke", FAINT_INK);
        let figure =
            self.squares.as_ref().map_or_else(|| self.lines(), |squares| self.cells(squares));
        Group::new().add(panel).add(figure).add(self.names())
    }

    fn tint(&self, point: Point) -> Option<&'static str> {
        let zones = tinted_zones(self.rules).filter(|(zone, _)| zone.points.contains(point));
        zones.min_by_key(|(zone, _)| zone.points.len()).map(|(_, tint)| tint)
    }

    fn lines(&self) -> Group {
        let mut group = Group::new();
        for point in self.board.points() {
            if let Some(tint) = self.tint(point) {
                group = group.add(disc(self.at(point), 1.25 * self.radius, tint));
            }
        }
        let mut data = Data::new();
        for course in &self.courses {
            let [a, b] = [course.from, course.to].map(|point| self.at(point));
            data = data.move_to((tidy(a.0), tidy(a.1)));
            data = match course.shape {
                Shape::Straight => data.line_to((tidy(b.0), tidy(b.1))),
                Shape::Arc(bulge) | Shape::Detour(bulge) => {
                    let rise = bulge.0.hypot(bulge.1) * self.scale;
                    let radius = tidy(rise / 2.0 + distance(a, b).powi(2) / (8.0 * rise));
                    let clockwise = (b.0 - a.0) * bulge.1 + (b.1 - a.1) * bulge.0 > 0.0;
                    data.elliptical_arc_to((
                        radius,
                        radius,
                        0,
                        0,
                        u8::from(clockwise),
                        tidy(b.0),
                        tidy(b.1),
                    ))
                }
            };
        }
        let path = Path::new().set("d", data).set("fill", "none").set("stroke", INK);
        group = group.add(path.set("stroke-width", 2).set("stroke-linecap", "round"));
        let dot = (self.radius / 2.0).min(5.5);
        self.board.points().fold(group, |group, point| group.add(disc(self.at(point), dot, INK)))
    }

    fn cells(&self, squares: &Squares) -> Group {
        let mut group = Group::new().set("stroke", INK).set("stroke-width", 1.2);
        for (square, is_point) in squares.drawn() {
            let point = squares.at.iter().position(|&at| at == square).map(Point::new);
            let plain = if is_point && squares.chequered { DARK_SQUARE } else { "#fcf5e4" };
            let fill = point.and_then(|point| self.tint(point)).unwrap_or(plain);
            let edge = |index: i32| self.border + (f64::from(index) - 0.5) * self.scale;
            group = group.add(rectangle(
                (edge(square.0), edge(square.1)),
                (self.scale, self.scale),
                fill,
            ));
        }
        group
    }

    fn names(&self) -> Group {
        let margins = Margins::of(self.board);
        let columns = margins
            .columns
            .iter()
            .map(|(label, point)| (label.as_str(), (self.at(*point).0, self.size.1 - 18.0)));
        let rows =
            margins.rows.iter().map(|(label, point)| (label.as_str(), (18.0, self.at(*point).1)));
        let mut labels: Vec<_> = columns.chain(rows).collect();
        for &point in &margins.beside {
            labels.push((self.board.name(point), self.beside(point, &labels)));
        }
        let group = Group::new().set("fill", FAINT_INK);
        labels.into_iter().fold(group, |group, (label, at)| group.add(text(label, at, NAME_SIZE)))
    }

    /// The place for a point's name, just outside its piece, that is clearest of all else.
    fn beside(&self, point: Point, labels: &[(&str, Vector)]) -> Vector {
        let centre = self.at(point);
        let half = NAME_SIZE * text_width(self.board.name(point)) / 2.0;
        let room = |at: Vector| {
            let strokes = self.courses.iter().map(|course| {
                let (a, b) = (self.at(course.from), self.at(course.to));
                let middle = match course.shape {
                    Shape::Straight => return clearance(at, a, b),
                    Shape::Arc(bulge) | Shape::Detour(bulge) => {
                        along(a, b, (bulge.0 * self.scale, -bulge.1 * self.scale), 0.5)
                    }
                };
                clearance(at, a, middle).min(clearance(at, middle, b))
            });
            let others = self.board.points().filter(|&other| other != point);
            let pieces =
                others.map(|other| distance(at, self.at(other)) - self.radius - NAME_SIZE / 2.0);
            let names = labels.iter().map(|&(_, label)| distance(at, label) - NAME_SIZE);
            strokes.chain(pieces).chain(names).fold(NAME_SIZE, f64::min)
        };
        // Of the places that are clear enough, the last wins: up and to the right.
        let places = (0..16).map(|step| {
            let (sin, cos) = (TAU * (f64::from(step) + 3.0) / 16.0).sin_cos();
            (centre.0 + cos * (self.radius + half + 4.0), centre.1 - sin * (self.radius + 11.0))
        });
        let places = places.map(|at| (room(at), at));
        places.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(centre, |(_, at)| at)
    }
}
