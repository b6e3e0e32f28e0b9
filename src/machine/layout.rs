//! Numbers a board's edges along its lines, so that one shift of a word follows every line at once.
//!
//! A *ray* is an edge with a direction. Ray `128 * word + bit` runs up its line and the ray 64 past
//! it runs down. Lines are packed whole into words where they fit. Where a line is split, or a ring
//! closes, a *seam* carries the bit that the shift would lose.

use crate::board::{Board, Point};

#[derive(Clone, Copy, Debug)]
pub(super) struct Ray {
    pub(super) from: Point,
    pub(super) to: Point,
    /// The ray that carries on along the same line.
    pub(super) next: Option<u16>,
    pub(super) line: u16,
    /// Where its path lies among the layout's `ways`.
    path: (u16, u16),
}

#[derive(Clone, Debug)]
pub(super) struct Layout {
    pub(super) rays: Vec<Option<Ray>>,
    /// Each line's points up and then down, a ring's twice round.
    ways: Vec<Point>,
}

impl Layout {
    /// Lays `board` out in `words` words, which must hold its edges.
    pub(super) fn new(board: &Board, words: usize) -> Self {
        let mut rays = vec![None; 128 * words];
        let mut used = vec![0; words];
        let mut ways = Vec::new();
        let mut longest_first: Vec<_> = board.lines.iter().enumerate().collect();
        longest_first.sort_by_key(|(_, line)| std::cmp::Reverse(line.edges().count()));
        for (index, line) in longest_first {
            let length = line.edges().count();
            let whole = used.iter().position(|used| used + length <= 64);
            let mut next_slot = |_| {
                let word = whole.or_else(|| used.iter().position(|&used| used < 64));
                let word = word.expect("the words hold every edge");
                used[word] += 1;
                (128 * word + used[word] - 1) as u16
            };
            let slots: Vec<u16> = (0..length).map(&mut next_slot).collect();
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
                let after = (line.ring || i + 1 < length).then(|| slots[(i + 1) % length]);
                let before = (line.ring || i > 0).then(|| slots[(i + length - 1) % length] + 64);
                let (slot, line) = (usize::from(slots[i]), index as u16);
                let (up, down) = (path(up, i), path(down, lap - 1 - (i + 1) % lap));
                rays[slot] = Some(Ray { from: low, to: high, next: after, line, path: up });
                rays[slot + 64] = Some(Ray { from: high, to: low, next: before, line, path: down });
            }
        }
        Self { rays, ways }
    }

    pub(super) fn words(&self) -> usize {
        self.rays.len() / 128
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (usize, Ray)> + '_ {
        self.rays.iter().enumerate().filter_map(|(index, ray)| Some((index, (*ray)?)))
    }

    /// The points that a piece passes when it sets out along `ray`, short of coming full circle.
    #[inline]
    pub(super) fn path(&self, ray: Ray) -> &[Point] {
        &self.ways[ray.path.0.into()..ray.path.1.into()]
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
        let layout = Layout::new(board, 2);
        layout.iter().map(|(_, ray)| layout.path(ray).len()).collect()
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
