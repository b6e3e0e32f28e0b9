//! The board: a graph of points, made of lines.
//!
//! Every edge lies on exactly one line. Jumps and slides keep to a line, however it bends on
//! paper; coordinates serve only drawing and directions.

mod heading;
mod point;

use petgraph::graph::{NodeIndex, UnGraph};

pub(crate) use heading::{Compass, Heading};
pub(crate) use point::{Point, PointSet};

use crate::diagnostic::Span;

pub(crate) const MAX_POINTS: usize = 256;
pub(crate) const MAX_EDGES: usize = 1024;

/// A point's name and its place on paper, with `y` growing northwards.
#[derive(Clone, Debug)]
pub(crate) struct Site {
    pub(crate) name: String,
    pub(crate) x: f64,
    pub(crate) y: f64,
}

/// Two or more distinct points in order.
#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) points: Vec<Point>,
    /// Whether the last point joins the first.
    pub(crate) ring: bool,
    pub(crate) labels: Vec<String>,
    pub(crate) span: Span,
}

impl Line {
    /// Its edges in order, a ring's closing edge last.
    pub(crate) fn edges(&self) -> impl Iterator<Item = (Point, Point)> + '_ {
        let count = self.points.len() - usize::from(!self.ring);
        (0..count).map(|i| (self.points[i], self.points[(i + 1) % self.points.len()]))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Board {
    /// Node `i` is `Point(i)`; an edge holds the index of its line.
    pub(crate) graph: UnGraph<Site, usize>,
    pub(crate) lines: Vec<Line>,
    /// Whether the points are drawn as cells.
    pub(crate) cells: bool,
}

impl Board {
    pub(crate) fn new(sites: Vec<Site>, lines: Vec<Line>, cells: bool) -> Self {
        let mut graph = UnGraph::default();
        for site in sites {
            graph.add_node(site);
        }
        for (index, line) in lines.iter().enumerate() {
            for (a, b) in line.edges() {
                graph.add_edge(NodeIndex::new(a.index()), NodeIndex::new(b.index()), index);
            }
        }
        Self { graph, lines, cells }
    }

    pub(crate) fn size(&self) -> usize {
        self.graph.node_count()
    }

    pub(crate) fn points(&self) -> impl Iterator<Item = Point> + use<> {
        (0..self.size()).map(Point::new)
    }

    pub(crate) fn all(&self) -> PointSet {
        self.points().collect()
    }

    pub(crate) fn site(&self, point: Point) -> &Site {
        &self.graph[NodeIndex::new(point.index())]
    }

    pub(crate) fn name(&self, point: Point) -> &str {
        &self.site(point).name
    }

    pub(crate) fn find(&self, name: &str) -> Option<Point> {
        self.points().find(|&point| self.name(point) == name)
    }

    pub(crate) fn neighbours(&self, point: Point) -> impl Iterator<Item = Point> + '_ {
        self.graph.neighbors(NodeIndex::new(point.index())).map(|node| Point::new(node.index()))
    }

    /// Whether the way from `from` to `to`, as the crow flies, fits `heading`.
    pub(crate) fn heads(&self, from: Point, to: Point, heading: Heading) -> bool {
        let (from, to) = (self.site(from), self.site(to));
        heading.fits(to.x - from.x, to.y - from.y)
    }
}
