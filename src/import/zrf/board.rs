//! A ZRF's `board`: positions, the directions that link them, and zones.

use super::read::{Node, clauses};
use crate::import::problem::{Result, malformed};

const MAX_POSITIONS: usize = 2048;
const MAX_DIRECTIONS: usize = 256;

#[derive(Default)]
pub(crate) struct Board {
    pub(crate) names: Vec<String>,
    /// In pixels, with `y` growing downwards. A dummy or killed position has none.
    pub(crate) centres: Vec<Option<(f64, f64)>>,
    /// How many positions the first grid has, and which is its first.
    pub(crate) grid: std::ops::Range<usize>,
    pub(crate) directions: Vec<String>,
    /// By direction, then by position.
    links: Vec<Vec<Option<usize>>>,
    pub(crate) opposites: Vec<Option<usize>>,
    /// By player: the direction that each one means to them.
    symmetries: Vec<Vec<usize>>,
    pub(crate) zone_names: Vec<String>,
    /// By zone, then by player.
    pub(crate) zones: Vec<Vec<Vec<usize>>>,
}

impl Board {
    pub(super) fn read(node: &Node, players: &[String]) -> Result<Self> {
        let (mut board, parts) = (Self::default(), node.arguments());
        let mut links = Vec::new();
        for part in parts {
            match part.keyword().as_str() {
                "grid" => board.add_grid(part, &mut links)?,
                "positions" => {
                    for position in part.arguments() {
                        let name = position.items().first().unwrap_or(position).name()?;
                        board.add(name, Some(centre(position)?), position)?;
                    }
                }
                "dummy" => {
                    for name in part.arguments() {
                        board.add(name.name()?, None, name)?;
                    }
                }
                _ => {}
            }
        }
        for part in clauses(parts, "links") {
            board.add_direction(part.argument(0)?)?;
        }
        board.links = vec![vec![None; board.names.len()]; board.directions.len()];
        for (direction, from, to) in links {
            board.links[direction][from] = Some(to);
        }
        board.symmetries = vec![(0..board.directions.len()).collect(); players.len()];
        for part in parts {
            board.amend(part, players)?;
        }
        for name in clauses(parts, "kill-positions").flat_map(Node::arguments) {
            let Some(killed) = name.among(&board.names) else { continue };
            board.centres[killed] = None;
            board.unlink(|from, to| from == killed || to == killed);
        }
        board.opposites = (0..board.directions.len()).map(|it| board.opposite(it)).collect();
        Ok(board)
    }

    #[inline]
    pub(crate) fn link(&self, direction: usize, from: usize) -> Option<usize> {
        self.links[direction][from]
    }

    /// The direction that `direction` is in the mouth of `player`.
    #[inline]
    pub(crate) fn turned(&self, direction: usize, player: usize) -> usize {
        self.symmetries[player][direction]
    }

    pub(super) fn position(&self, name: &Node) -> Result<usize> {
        name.one_of(&self.names, "position")
    }

    fn add(&mut self, name: &str, centre: Option<(f64, f64)>, node: &Node) -> Result<usize> {
        if let Some(known) = self.names.iter().position(|it| it == name) {
            return Ok(known);
        } else if self.names.len() == MAX_POSITIONS {
            return Err(too_many_positions(node));
        }
        self.names.push(name.to_owned());
        self.centres.push(centre);
        Ok(self.names.len() - 1)
    }

    fn add_direction(&mut self, name: &Node) -> Result<usize> {
        if let Some(known) = self.directions.iter().position(|it| Some(&**it) == name.word()) {
            return Ok(known);
        } else if self.directions.len() == MAX_DIRECTIONS {
            let message = format!("a board may have at most {MAX_DIRECTIONS} directions");
            return Err(malformed(name.span, message));
        }
        self.directions.push(name.name()?.to_owned());
        Ok(self.directions.len() - 1)
    }

    fn add_grid(&mut self, grid: &Node, links: &mut Vec<(usize, usize, usize)>) -> Result<()> {
        let part = |keyword| clauses(grid.arguments(), keyword);
        let origin = part("start-rectangle").next().map_or(Ok((0.0, 0.0)), centre)?;
        // Each cell has a name, a centre and an index along each dimension.
        let mut cells = vec![(String::new(), origin, Vec::new())];
        for dimension in part("dimensions").flat_map(Node::arguments) {
            let labels = dimension.items().first().and_then(Node::text);
            let labels = labels.ok_or_else(|| malformed(dimension.span, "expected labels"))?;
            let [x, y] = match dimension.argument(0)?.items() {
                [x, y] => [x.number()?, y.number()?].map(f64::from),
                _ => return Err(malformed(dimension.span, "expected two offsets")),
            };
            if cells.len() * labels.split('/').count() > MAX_POSITIONS || cells[0].2.len() > 4 {
                return Err(too_many_positions(grid));
            }
            let mut wider = Vec::new();
            for (name, centre, indices) in &cells {
                for (index, label) in (0..).zip(labels.split('/')) {
                    let centre = (centre.0 + x * f64::from(index), centre.1 + y * f64::from(index));
                    wider.push((
                        format!("{name}{label}"),
                        centre,
                        [indices, &[index][..]].concat(),
                    ));
                }
            }
            cells = wider;
        }
        let (first, mut ids) = (self.names.len(), std::collections::BTreeMap::new());
        for (name, centre, indices) in cells {
            ids.insert(indices, self.add(&name, Some(centre), grid)?);
        }
        if self.grid.is_empty() {
            self.grid = first..self.names.len();
        }
        for direction in part("directions").flat_map(Node::arguments) {
            let id = self.add_direction(direction.items().first().unwrap_or(direction))?;
            let offsets = direction.arguments().iter().map(Node::number);
            let offsets = offsets.collect::<Result<Vec<_>>>()?;
            for (indices, &from) in &ids {
                let moved = indices.iter().zip(offsets.iter().chain(std::iter::repeat(&0)));
                let moved: Vec<i32> = moved.map(|(index, offset)| index + offset).collect();
                links.extend(ids.get(&moved).map(|&to| (id, from, to)));
            }
            if links.len() > MAX_POSITIONS * MAX_DIRECTIONS {
                return Err(malformed(direction.span, "this board has too many links"));
            }
        }
        Ok(())
    }

    fn amend(&mut self, part: &Node, players: &[String]) -> Result<()> {
        match part.keyword().as_str() {
            "links" => {
                let direction = self.add_direction(part.argument(0)?)?;
                for pair in &part.arguments()[1..] {
                    let [from, to] = pair_of(pair, &self.names, "position")?;
                    self.links[direction][from] = Some(to);
                }
            }
            "unlink" => {
                for cut in part.arguments() {
                    self.cut(cut);
                }
            }
            "symmetry" => {
                let player = part.argument(0)?.one_of(players, "player")?;
                for pair in &part.arguments()[1..] {
                    let [said, meant] = pair_of(pair, &self.directions, "direction")?;
                    self.symmetries[player][said] = meant;
                }
            }
            "zone" => {
                let list = |keyword| clauses(part.arguments(), keyword).flat_map(Node::arguments);
                let name = list("name").next().unwrap_or(part);
                let positions = list("positions").map(|name| self.position(name));
                let positions = positions.collect::<Result<Vec<_>>>()?;
                let zone = name.among(&self.zone_names).unwrap_or(self.zones.len());
                if zone == self.zones.len() {
                    self.zone_names.push(name.name()?.to_owned());
                    self.zones.push(vec![Vec::new(); players.len()]);
                }
                for player in list("players") {
                    let zone = &mut self.zones[zone][player.one_of(players, "player")?];
                    zone.extend(&positions);
                    zone.sort_unstable();
                    zone.dedup();
                }
            }
            _ => {}
        }
        Ok(())
    }

    /// Cuts a position loose, two positions apart, or one position's link in a direction.
    fn cut(&mut self, cut: &Node) {
        let (first, second) = (cut.items().first().unwrap_or(cut), cut.arguments().first());
        let Some(a) = first.among(&self.names) else { return };
        let Some(second) = second else { return self.unlink(|from, to| from == a || to == a) };
        if let Some(b) = second.among(&self.names) {
            for links in &mut self.links {
                links[a].take_if(|to| *to == b);
                links[b].take_if(|to| *to == a);
            }
        } else if let Some(direction) = second.among(&self.directions) {
            self.links[direction][a] = None;
        }
    }

    fn unlink(&mut self, cut: impl Fn(usize, usize) -> bool) {
        for (from, link) in self.links.iter_mut().flat_map(|links| links.iter_mut().enumerate()) {
            link.take_if(|to| cut(from, *to));
        }
    }

    /// The direction that most often leads back.
    fn opposite(&self, direction: usize) -> Option<usize> {
        let returns = |back: usize| {
            let links = self.links[direction].iter().enumerate();
            links
                .filter(|&(from, to)| to.is_some_and(|to| self.link(back, to) == Some(from)))
                .count()
        };
        (0..self.directions.len())
            .rev()
            .max_by_key(|&back| returns(back))
            .filter(|&it| returns(it) > 0)
    }
}

fn too_many_positions(node: &Node) -> crate::diagnostic::Diagnostic {
    malformed(node.span, "a board may have at most 2,048 positions, in 5 dimensions")
}

fn pair_of(pair: &Node, names: &[String], what: &str) -> Result<[usize; 2]> {
    match pair.items() {
        [a, b] => Ok([a.one_of(names, what)?, b.one_of(names, what)?]),
        _ => Err(malformed(pair.span, format!("expected two {what}s in brackets"))),
    }
}

/// The middle of `(name left top right bottom)`.
fn centre(rectangle: &Node) -> Result<(f64, f64)> {
    let side = |index| rectangle.argument(index)?.number().map(f64::from);
    Ok(((side(0)? + side(2)?) / 2.0, (side(1)? + side(3)?) / 2.0))
}
