//! The index of a listed table in a file: its keys in order, which are searched by halving.
//!
//! A page holds the first bytes of all its keys, then the second bytes, and so on. Neighbouring keys
//! begin alike, so most of it compresses to nothing.

use std::sync::Arc;

use super::List;
use super::keys::Keys;
use crate::ir::Core;
use crate::machine::{Machine, Position};
use crate::solve::retrograde::bytes::{Reader, Writer};
use crate::solve::retrograde::cells::Cells;
use crate::solve::retrograde::file::{Compressed, PAGE, Pages, Plane, compress_distances};
use crate::solve::retrograde::material::Material;
use crate::solve::retrograde::symmetry::Symmetry;
use crate::solve::retrograde::table::Tally;

pub(in crate::solve::retrograde) struct SortedList {
    keys: Keys,
    length: usize,
    pages: Arc<Pages>,
    packed: Plane,
    /// A byte for each position: 1 if it is in the domain itself.
    roots: Plane,
}

impl SortedList {
    /// Describes the list in `out`, and returns the planes of its values and those of its keys.
    pub(in crate::solve::retrograde) fn write(
        list: &List,
        cells: &Cells,
        out: &mut Writer,
    ) -> [Vec<Compressed>; 2] {
        let (length, width) = (list.len(), list.keys.width);
        Symmetry::write(list.symmetries(), out);
        out.number(width);
        out.number(length);
        let keys_a_page = PAGE / width;
        let packed = Compressed::new(0, length.div_ceil(keys_a_page) * PAGE, &|bytes| {
            let mut page = vec![0; PAGE];
            let first = bytes.start / PAGE * keys_a_page;
            for place in first..length.min(first + keys_a_page) {
                let column = page[place - first..].iter_mut().step_by(keys_a_page);
                column.zip(list.key(place)).for_each(|(to, byte)| *to = byte);
            }
            page
        });
        let is_root = |place| u8::from(list.is_root(place));
        let roots = Compressed::new(1, length, &|places| places.map(is_root).collect());
        let value = |place| cells.distance(list.cell(place));
        [compress_distances(length, cells.longest(), value), vec![packed, roots]]
    }

    pub(in crate::solve::retrograde) fn read(
        input: &mut Reader,
        machine: &Machine,
        shuttling: bool,
        pages: &Arc<Pages>,
        planes: Vec<Plane>,
    ) -> Option<Self> {
        let keys = Keys::new(machine, Symmetry::read(input, &machine.rules.board)?, shuttling);
        input.number().filter(|&width| width == keys.width)?;
        let [packed, roots] = planes.try_into().ok()?;
        Some(Self { keys, length: input.number()?, pages: Arc::clone(pages), packed, roots })
    }

    pub(in crate::solve::retrograde) fn len(&self) -> usize {
        self.length
    }

    pub(in crate::solve::retrograde) fn symmetries(&self) -> &[Symmetry] {
        &self.keys.symmetries
    }

    fn key(&self, place: usize) -> Option<Vec<u8>> {
        let keys_a_page = PAGE / self.keys.width;
        self.pages.with(&self.packed, place / keys_a_page, |page| {
            let column = page[place % keys_a_page..].iter().step_by(keys_a_page);
            column.take(self.keys.width).copied().collect()
        })
    }

    pub(in crate::solve::retrograde) fn find(&self, position: &Position) -> Option<usize> {
        let (mut key, mut places) = (Vec::new(), 0..self.length);
        self.keys.pack(position, &mut key);
        while !places.is_empty() {
            let middle = places.start.midpoint(places.end);
            match self.key(middle)?.cmp(&key) {
                std::cmp::Ordering::Less => places.start = middle + 1,
                std::cmp::Ordering::Equal => return Some(middle),
                std::cmp::Ordering::Greater => places.end = middle,
            }
        }
        None
    }

    pub(in crate::solve::retrograde) fn census(
        &self,
        core: &Core,
        cells: &Cells,
        wanted: &dyn Fn(&Material) -> bool,
    ) -> Option<Vec<(Material, Tally)>> {
        let entry =
            |place| Some((self.keys.unpack(self.key(place)?.into_iter()), cells.get(place)?));
        let mut roots =
            (0..self.length).filter_map(|place| match self.pages.byte(&self.roots, place) {
                Some(1) => Some(entry(place)),
                Some(_) => None,
                None => Some(None),
            });
        super::census(&mut roots, core, wanted)
    }
}
