//! Numbers a board's edges along its lines, so that one shift of a word follows every line at once.
//!
//! A *ray* is an edge with a direction. The first half of the rays run up their lines, and the second
//! half run down the same edges. Lines are packed whole into words where they fit. Where a line is
//! split, or a ring closes, there is a *seam*, across which a shift does not reach.

use crate::board::{Board, Point};
use crate::sort::Order;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Ray {
    pub(crate) from: Point,
    pub(crate) to: Point,
    /// The ray that carries on along the same line.
    pub(crate) next: Option<u16>,
    /// Where its path lies among the table's `ways`. It is empty if no ray has this number.
    path: (u16, u16),
}

#[derive(Clone, Debug)]
pub(crate) struct RayTable {
    pub(crate) rays: Vec<Ray>,
    /// By point, the rays that leave it.
    leaving: Vec<Vec<u16>>,
    /// Each line's points up and then down, a ring's twice round.
    ways: Vec<Point>,
    /// Each ray whose next lies across a seam, with that next.
    pub(crate) seams: Vec<(usize, usize)>,
}

impl RayTable {
    /// Lays `board` out in `words` words each way, which must hold its edges.
    pub(crate) fn new(board: &Board, words: usize) -> Self {
        let reverse = 64 * words;
        let mut rays = vec![Ray::default(); 2 * reverse];
        let (mut used, mut ways) = (vec![0; words], Vec::new());
        let mut longest_first: Vec<_> = board.lines.iter().collect();
        longest_first.order_by_key(|line| std::cmp::Reverse(line.edges().count()));
        for line in longest_first {
            let length = line.edges().count();
            let whole = used.iter().position(|used| used + length <= 64);
            let next_slot = |_| {
                let word = whole.or_else(|| used.iter().position(|&used| used < 64));
                let word = word.expect("the words hold every edge");
                used[word] += 1;
                64 * word + used[word] - 1
            };
            let slots: Vec<usize> = (0..length).map(next_slot).collect();
            let lap = line.points.len();
            let way = line.points.repeat(1 + usize::from(line.ring));
            let (up, down) = (ways.len(), ways.len() + way.len());
            ways.extend(way.iter().chain(way.iter().rev()));
            // The points past the one at `from` on a way that begins at `start`.
            let path = |start: usize, from: usize| {
                let end = if line.ring { from + lap } else { lap };
                ((start + from + 1) as u16, (start + end) as u16)
            };
            for (i, (low, high)) in line.edges().enumerate() {
                let after = (line.ring || i + 1 < length).then(|| slots[(i + 1) % length] as u16);
                let before = (line.ring || i > 0)
                    .then(|| (slots[(i + length - 1) % length] + reverse) as u16);
                let (up, down) = (path(up, i), path(down, lap - 1 - (i + 1) % lap));
                rays[slots[i]] = Ray { from: low, to: high, next: after, path: up };
                rays[slots[i] + reverse] = Ray { from: high, to: low, next: before, path: down };
            }
        }
        let (mut leaving, mut seams) = (vec![Vec::new(); board.size()], Vec::new());
        for (index, ray) in rays.iter().enumerate().filter(|(_, ray)| ray.path.1 > 0) {
            leaving[ray.from.index()].push(index as u16);
            let shifted = if index < reverse { index + 1 } else { index - 1 };
            let is_seam = |&next: &usize| next != shifted || next / 64 != index / 64;
            seams.extend(ray.next.map(usize::from).filter(is_seam).map(|next| (index, next)));
        }
        Self { rays, leaving, ways, seams }
    }

    /// The words that hold a bit for each ray.
    pub(crate) fn words(&self) -> usize {
        self.rays.len() / 64
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = (usize, Ray)> + '_ {
        self.rays.iter().copied().enumerate().filter(|(_, ray)| ray.path.1 > 0)
    }

    pub(crate) fn leaving(&self, point: Point) -> impl Iterator<Item = usize> + '_ {
        self.leaving[point.index()].iter().map(|&ray| usize::from(ray))
    }

    pub(crate) fn between(&self, from: Point, to: Point) -> Option<usize> {
        self.leaving(from).find(|&ray| self.rays[ray].to == to)
    }

    /// The ray that leaves the same point along the same line, the other way.
    #[inline]
    pub(crate) fn opposite(&self, ray: usize) -> Option<usize> {
        self.rays[ray ^ (self.rays.len() / 2)].next.map(usize::from)
    }

    /// The points that a piece passes when it sets out along `ray`, short of coming full circle.
    #[inline]
    pub(crate) fn path(&self, ray: usize) -> &[Point] {
        let (start, end) = self.rays[ray].path;
        &self.ways[start.into()..end.into()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::{Line, Site};

    fn board(length: usize, ring: bool) -> Board {
        let site = |i| Site { name: format!("p{i}"), x: i as f64, y: 0.0, drawn_at: None };
        let points = (0..length).map(Point::new).collect();
        let line = Line { points, ring, labels: Vec::new(), span: Default::default() };
        Board::new((0..length).map(site).collect(), vec![line], false)
    }

    fn path_lengths(board: &Board) -> Vec<usize> {
        let table = RayTable::new(board, 2);
        table.iter().map(|(index, _)| table.path(index).len()).collect()
    }

    #[test]
    fn a_line_longer_than_a_word_is_followed_to_its_end() {
        assert_eq!(path_lengths(&board(100, false)).into_iter().max(), Some(99));
    }

    #[test]
    fn a_ring_is_followed_once_round_from_every_ray() {
        assert_eq!(path_lengths(&board(5, true)), [4; 10]);
    }
}
