//! The index of the listed method: keys in the order in which they were found.

use std::collections::HashMap;

use super::keys::Keys;
use crate::analysis::solve::bytes::{Reader, Writer};
use crate::analysis::solve::cells::Cells;
use crate::analysis::solve::material::{Material, Tallied};
use crate::analysis::solve::symmetry::Symmetry;
use crate::analysis::solve::table::Tally;
use crate::machine::{Machine, Position};

const VACANT: u32 = u32::MAX;

pub(in crate::analysis::solve) struct List {
    pub(super) keys: Keys,
    /// How many of the first positions are the scope itself.
    pub(super) roots: usize,
    packed: Vec<u8>,
    /// An open-addressed hash table of the positions' numbers, at most half full.
    slots: Vec<u32>,
}

impl List {
    pub(super) fn new(machine: &Machine, symmetries: Vec<Symmetry>) -> Self {
        Self {
            keys: Keys::new(machine, symmetries),
            roots: 0,
            packed: Vec::new(),
            slots: vec![VACANT; 64],
        }
    }

    pub(in crate::analysis::solve) fn len(&self) -> usize {
        self.packed.len() / self.keys.width
    }

    pub(in crate::analysis::solve) fn symmetries(&self) -> &[Symmetry] {
        &self.keys.symmetries
    }

    pub(super) fn bytes(&self) -> usize {
        self.packed.len() + size_of_val(&self.slots[..])
    }

    pub(super) fn key(&self, number: usize) -> &[u8] {
        &self.packed[number * self.keys.width..][..self.keys.width]
    }

    /// The number of the position with this key, or else the slot that it would take.
    pub(super) fn search(&self, key: &[u8]) -> Result<u32, usize> {
        let mix = |hash: u64, &byte: &u8| {
            (hash.rotate_left(23) ^ u64::from(byte)).wrapping_mul(0x9e37_79b9_7f4a_7c15)
        };
        let mut slot = (key.iter().fold(0, mix) >> (64 - self.slots.len().ilog2())) as usize;
        loop {
            match self.slots[slot] {
                VACANT => return Err(slot),
                number if self.key(number as usize) == key => return Ok(number),
                _ => slot = (slot + 1) & (self.slots.len() - 1),
            }
        }
    }

    /// The number of the position with this key, which is added if it is new.
    pub(super) fn insert(&mut self, key: &[u8]) -> u32 {
        if 2 * self.len() >= self.slots.len() {
            self.slots = vec![VACANT; 2 * self.slots.len()];
            for number in 0..self.len() {
                if let Err(slot) = self.search(self.key(number)) {
                    self.slots[slot] = number as u32;
                }
            }
        }
        self.search(key).unwrap_or_else(|slot| {
            self.slots[slot] = self.len() as u32;
            self.packed.extend_from_slice(key);
            self.slots[slot]
        })
    }

    pub(super) fn key_of(&self, position: &Position) -> Vec<u8> {
        let mut key = Vec::with_capacity(self.keys.width);
        self.keys.pack(position, &mut key);
        key
    }

    pub(in crate::analysis::solve) fn find(&self, position: &Position) -> Option<usize> {
        self.search(&self.key_of(position)).ok().map(|number| number as usize)
    }

    pub(in crate::analysis::solve) fn census(
        &self,
        machine: &Machine,
        cells: &Cells,
        wanted: &dyn Fn(&Material) -> bool,
    ) -> Vec<(Material, Tally)> {
        let tallied = Tallied::of(&machine.rules);
        let mut tallies = HashMap::<_, Tally>::new();
        for number in 0..self.roots {
            let material = Material::of(&self.keys.unpack(self.key(number)), tallied);
            tallies.entry(material).or_default().add(cells.get(number));
        }
        tallies.into_iter().filter(|(material, _)| wanted(material)).collect()
    }

    pub(in crate::analysis::solve) fn write(&self, out: &mut Writer) {
        Symmetry::write(self.symmetries(), out);
        out.number(self.keys.width);
        out.number(self.roots);
        out.bytes(&self.packed);
    }

    pub(in crate::analysis::solve) fn read(input: &mut Reader, machine: &Machine) -> Option<Self> {
        let mut list = Self::new(machine, Symmetry::read(input, &machine.rules.board)?);
        let width = input.number().filter(|&width| width == list.keys.width)?;
        list.roots = input.number()?;
        for key in input.bytes()?.chunks_exact(width) {
            list.insert(key);
        }
        (list.roots <= list.len()).then_some(list)
    }
}
