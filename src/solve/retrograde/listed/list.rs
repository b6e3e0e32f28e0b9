//! The index of the listed method: the keys as they are found, and then in order.

use rayon::prelude::*;

use super::halves::{Halves, Interner, Pair};
use super::keys::Keys;
use crate::ir::Core;
use crate::machine::{Machine, Position};
use crate::solve::retrograde::bytes::{Reader, Writer};
use crate::solve::retrograde::cells::Cells;
use crate::solve::retrograde::material::Material;
use crate::solve::retrograde::symmetry::Symmetry;
use crate::solve::retrograde::table::Tally;

/// A growing set of keys, numbered in the order in which they were found.
pub(super) struct Found {
    pub(super) keys: Keys,
    halves: Halves,
    pairs: Interner,
}

fn to_bytes([first, second]: Pair) -> [u8; 8] {
    (u64::from(first) << 32 | u64::from(second)).to_ne_bytes()
}

fn to_pair(bytes: [u8; 8]) -> Pair {
    let both = u64::from_ne_bytes(bytes);
    [(both >> 32) as u32, both as u32]
}

impl Found {
    pub(super) fn new(keys: Keys) -> Self {
        Self { halves: Halves::new(keys.width, keys.middle()), keys, pairs: Interner::new(8) }
    }

    pub(super) fn len(&self) -> usize {
        self.pairs.len()
    }

    /// The memory that it takes now, and that the list will.
    pub(super) fn bytes(&self) -> [usize; 2] {
        let list = size_of::<u32>() * (self.len() + self.halves.firsts());
        [self.pairs.bytes(), list].map(|it| it + self.halves.bytes())
    }

    pub(super) fn position(&self, number: usize) -> Position {
        let pair = self.pairs.get(number as u32).first_chunk().expect("a pair has eight bytes");
        self.keys.unpack(self.halves.key(to_pair(*pair)))
    }

    #[inline]
    pub(super) fn contains(&self, key: &[u8]) -> bool {
        self.halves.find(key).is_some_and(|pair| self.pairs.find(&to_bytes(pair)).is_some())
    }

    pub(super) fn insert(&mut self, key: &[u8]) {
        self.pairs.insert(&to_bytes(self.halves.insert(key)));
    }

    /// The list, of which the first `roots` that were found are the domain itself.
    pub(super) fn sorted(self, roots: usize) -> List {
        let Self { keys, mut halves, pairs } = self;
        let (mut packed, renumber) = (pairs.into_packed(), halves.sort());
        let pairs = packed.as_chunks_mut::<8>().0;
        pairs.iter_mut().for_each(|it| *it = to_bytes(renumber(to_pair(*it))));
        let root_pairs = pairs[..roots].to_vec();
        pairs.par_sort_unstable_by_key(|&it| u64::from_ne_bytes(it));
        let mut starts = vec![0; halves.firsts() + 1];
        pairs.iter().for_each(|&it| starts[to_pair(it)[0] as usize + 1] += 1);
        (1..starts.len()).for_each(|first| starts[first] += starts[first - 1]);
        let seconds: Vec<_> = pairs.iter().map(|&it| to_pair(it)[1]).collect();
        let roots = vec![0; seconds.len().div_ceil(8)];
        let mut list = List { keys, halves, starts, seconds, roots, cells: None };
        for pair in root_pairs {
            let place = list.place_of(to_pair(pair)).expect("a root is listed");
            list.roots[place / 8] |= 1 << (place % 8);
        }
        list
    }
}

/// Keys in order. A position's number is its key's place.
pub(in crate::solve::retrograde) struct List {
    pub(super) keys: Keys,
    halves: Halves,
    /// For each first half, the place of its first key; then the length.
    starts: Vec<u32>,
    seconds: Vec<u32>,
    /// A bit for each position that is in the domain itself.
    roots: Vec<u8>,
    /// The cell of each place, in a table of version 1, whose keys are in no order.
    cells: Option<Vec<u32>>,
}

impl List {
    pub(in crate::solve::retrograde) fn len(&self) -> usize {
        self.seconds.len()
    }

    pub(in crate::solve::retrograde) fn symmetries(&self) -> &[Symmetry] {
        &self.keys.symmetries
    }

    pub(super) fn bytes(&self) -> usize {
        self.halves.bytes() + size_of_val(&self.starts[..]) + size_of_val(&self.seconds[..])
    }

    pub(super) fn key(&self, place: usize) -> impl Iterator<Item = u8> {
        let first = self.starts.partition_point(|&start| start as usize <= place) - 1;
        self.halves.key([first as u32, self.seconds[place]])
    }

    pub(super) fn position(&self, place: usize) -> Position {
        self.keys.unpack(self.key(place))
    }

    pub(super) fn is_root(&self, place: usize) -> bool {
        self.roots[place / 8] >> (place % 8) & 1 == 1
    }

    pub(super) fn cell(&self, place: usize) -> usize {
        self.cells.as_ref().map_or(place, |cells| cells[place] as usize)
    }

    /// The place of this key.
    #[inline]
    pub(super) fn search(&self, key: &[u8]) -> Option<usize> {
        self.place_of(self.halves.find(key)?)
    }

    #[inline]
    fn place_of(&self, [first, second]: Pair) -> Option<usize> {
        let [start, end] = [first, first + 1].map(|it| self.starts[it as usize] as usize);
        Some(start + self.seconds[start..end].binary_search(&second).ok()?)
    }

    /// The position's cell.
    pub(in crate::solve::retrograde) fn find(&self, position: &Position) -> Option<usize> {
        let mut key = Vec::with_capacity(self.keys.width);
        self.keys.pack(position, &mut key);
        self.search(&key).map(|place| self.cell(place))
    }

    /// The material of each position, in order.
    pub(in crate::solve::retrograde) fn materials(
        &self,
        core: &Core,
    ) -> impl Iterator<Item = Material> {
        (0..self.len()).map(|place| Material::of(&self.position(place), core))
    }

    pub(in crate::solve::retrograde) fn census(
        &self,
        core: &Core,
        cells: &Cells,
        wanted: &dyn Fn(&Material) -> bool,
    ) -> Option<Vec<(Material, Tally)>> {
        let roots = (0..self.len()).filter(|&place| self.is_root(place));
        let entry = |place| Some((self.position(place), cells.get(self.cell(place))?));
        super::census(&mut roots.map(entry), core, wanted)
    }

    /// Enough to tell it from another list of the same game.
    pub(in crate::solve::retrograde) fn write_digest(&self, out: &mut Writer) {
        let mut hasher = crc32fast::Hasher::new();
        for first in (0..self.len()).step_by(1 << 10) {
            let places = first..self.len().min(first + (1 << 10));
            hasher.update(&places.flat_map(|place| self.key(place)).collect::<Vec<_>>());
        }
        Symmetry::write(self.symmetries(), out);
        out.number(self.len());
        out.number(hasher.finalize() as usize);
    }

    /// Reads the list of a table of version 1.
    pub(in crate::solve::retrograde) fn read(
        input: &mut Reader,
        machine: &Machine,
    ) -> Option<Self> {
        let keys = Keys::new(machine, Symmetry::read(input, &machine.rules.board)?, false);
        let width = input.number().filter(|&width| width == keys.width)?;
        let (roots, packed, mut found) = (input.number()?, input.bytes()?, Found::new(keys));
        packed.chunks_exact(width).for_each(|key| found.insert(key));
        (roots <= found.len() && found.len() == packed.len() / width).then_some(())?;
        let (list, mut cells) = (found.sorted(roots), vec![0; packed.len() / width]);
        for (cell, key) in (0..).zip(packed.chunks_exact(width)) {
            cells[list.search(key)?] = cell;
        }
        Some(Self { cells: Some(cells), ..list })
    }
}
