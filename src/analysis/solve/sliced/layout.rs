//! The index of the sliced method: from a position to its block, row and lane.

use std::sync::Arc;

use hashbrown::HashMap;
use rayon::prelude::*;

use super::cost::ballast;
use super::frame::{Frame, Sheet, points_of, word_of};
use super::lanes::{LANE_POINTS, Lanes};
use super::shape::{Band, Ranker, Shape};
use crate::analysis::solve::bytes::{Reader, Writer};
use crate::analysis::solve::cells::Cells;
use crate::analysis::solve::counting::subsets;
use crate::analysis::solve::material::{Material, Tallied};
use crate::analysis::solve::symmetry::Symmetry;
use crate::analysis::solve::table::Tally;
use crate::board::Point;
use crate::machine::{Bits, Machine, Position};

/// Where the few stand, and which of them has just moved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Arrangement {
    pub(super) few: u64,
    pub(super) moved: Option<Point>,
}

impl Arrangement {
    fn under(self, symmetry: &Symmetry) -> Self {
        let point = |point| symmetry.point(point);
        Self { few: word_of(points_of(self.few).map(point)), moved: self.moved.map(point) }
    }
}

pub(super) struct Block {
    pub(super) sheet: usize,
    pub(super) arrangement: Arrangement,
    pub(super) shape: Arc<Shape>,
    /// The high points that the few take up, which a row's number skips.
    holes: u64,
}

/// A row of a block.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) number: usize,
    /// Which high points are full, and how many.
    pub(super) high: u64,
    pub(super) ones: usize,
}

impl Block {
    /// The row with this filling, which means nothing if its band has no rows.
    #[inline(always)]
    pub(super) fn row(&self, ranker: &Ranker, high: u64) -> Row {
        let (mut packed, mut holes) = (high, self.holes);
        while holes != 0 {
            let below = (holes - 1) & !holes;
            packed = packed & below | packed >> 1 & !below;
            holes = (holes & (holes - 1)) >> 1;
        }
        let (ones, rank) = ranker.rank(packed);
        Row { number: self.shape.bands[ones].rows.start + rank, high, ones }
    }

    #[inline(always)]
    pub(super) fn row_numbered(&self, number: usize) -> Row {
        let spread = |high: u64, hole: usize| high & ((1 << hole) - 1) | high >> hole << (hole + 1);
        let high = Bits(self.holes).fold(self.shape.fillings()[number], spread);
        Row { number, high, ones: high.count_ones() as usize }
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = Row> {
        (0..self.shape.rows).map(|number| self.row_numbered(number))
    }

    #[inline(always)]
    pub(super) fn band(&self, row: Row) -> &Band {
        &self.shape.bands[row.ones]
    }
}

/// A symmetry, as it acts on fillings.
pub(super) struct Turn {
    /// For each byte of the high points, where its bits go. Empty for the identity.
    high: Vec<[u64; 256]>,
    lane: [u8; 256],
    swaps: Vec<(u8, u8)>,
    pub(super) inverse: usize,
}

impl Turn {
    fn new(frame: &Frame, bits: &[u64], symmetry: &Symmetry) -> Self {
        let image = |points: &[Point], byte: usize| -> u64 {
            let full = points.iter().enumerate().filter(|(bit, _)| byte >> bit & 1 == 1);
            full.map(|(_, &point)| bits[symmetry.point(point).index()]).sum()
        };
        let identity = &frame.symmetries[0];
        let bytes = frame.high.chunks(8).filter(|_| symmetry != identity);
        let high =
            bytes.map(|points| std::array::from_fn(|byte| image(points, byte) >> LANE_POINTS));
        let lane = std::array::from_fn(|lane| image(&frame.lanes, lane) as u8);
        let mut goes: Vec<_> =
            (0..frame.lanes.len()).map(|bit| lane[1 << bit].ilog2() as u8).collect();
        let mut swaps = Vec::new();
        for low in 0..goes.len() as u8 {
            let high = goes[usize::from(low)];
            if let Some(source) = goes.iter().position(|&to| to == low).filter(|_| high != low) {
                goes.swap(source, low.into());
                swaps.push((low, high));
            }
        }
        let inverse = frame.symmetries.iter().position(|other| symmetry.then(other) == *identity);
        Self {
            high: high.collect(),
            lane,
            swaps,
            inverse: inverse.expect("symmetries form a group"),
        }
    }

    #[inline(always)]
    pub(super) fn high(&self, high: u64) -> u64 {
        if self.high.is_empty() {
            return high;
        }
        self.high
            .iter()
            .zip(high.to_le_bytes())
            .fold(0, |image, (table, byte)| image | table[usize::from(byte)])
    }

    /// The lanes that it takes into `lanes`.
    #[inline(always)]
    pub(super) fn lanes_before(&self, lanes: Lanes) -> Lanes {
        self.swaps.iter().fold(lanes, |lanes, &(low, high)| lanes.swap(low, high))
    }
}

/// For every arrangement, which block of a sheet stands for it, and the symmetry that leads there.
type Families = HashMap<Arrangement, (u32, u8)>;

pub(in crate::analysis::solve) struct Layout {
    pub(super) frame: Frame,
    pub(super) sheets: Vec<Sheet>,
    pub(super) blocks: Vec<Block>,
    pub(super) turns: Vec<Turn>,
    pub(super) ranker: Ranker,
    pub(super) tallied: Tallied,
    materials: Vec<Material>,
    first_blocks: HashMap<Material, usize>,
    families: Families,
    bits: Vec<u64>,
}

impl Layout {
    pub(in crate::analysis::solve) fn new(
        machine: &Machine,
        frame: Frame,
        materials: &[Material],
    ) -> Self {
        let (bits, sheets) = (frame.bits(), frame.sheets(materials));
        let ranker = Ranker::new(frame.high.len());
        let (mut blocks, mut first_blocks, mut families) =
            (Vec::new(), HashMap::new(), Families::new());
        let (mut least, mut shapes) = (HashMap::new(), HashMap::new());
        for (index, sheet) in sheets.iter().enumerate() {
            first_blocks.extend(sheet.materials.iter().map(|&material| (material, blocks.len())));
            let arrange = || arrangements(&frame, sheet, &mut families);
            for &arrangement in least.entry((sheet.few, sheet.moved)).or_insert_with(arrange).iter()
            {
                let taken: u64 = Bits(arrangement.few).map(|point| bits[point]).sum();
                let barred = taken as u8 | (0xff00_u16 >> (LANE_POINTS - frame.lanes.len())) as u8;
                let holes = taken >> LANE_POINTS;
                let width = frame.high.len() - holes.count_ones() as usize;
                let new = || Arc::new(Shape::new(&ranker, width, barred, sheet.counts));
                let shape = shapes.entry((width, barred, sheet.counts)).or_insert_with(new).clone();
                blocks.push(Block { sheet: index, arrangement, shape, holes });
            }
        }
        let turns = frame.symmetries.iter().map(|it| Turn::new(&frame, &bits, it)).collect();
        let (materials, tallied) = (materials.to_vec(), Tallied::of(&machine.rules));
        Self {
            frame,
            sheets,
            blocks,
            turns,
            ranker,
            tallied,
            materials,
            first_blocks,
            families,
            bits,
        }
    }

    pub(in crate::analysis::solve) fn symmetries(&self) -> &[Symmetry] {
        &self.frame.symmetries
    }

    pub(in crate::analysis::solve) fn block_sizes(&self) -> impl Iterator<Item = usize> {
        self.blocks.iter().map(|block| block.shape.cells)
    }

    /// A set of points as a filling, without those on which the many cannot stand.
    pub(super) fn filling(&self, points: u64) -> (u8, u64) {
        let filling: u64 = Bits(points).map(|point| self.bits[point]).sum();
        (filling as u8, filling >> LANE_POINTS)
    }

    /// The block that stands for this material and arrangement, and the symmetry that leads there.
    pub(super) fn block_of(
        &self,
        material: &Material,
        arrangement: Arrangement,
    ) -> Option<(usize, usize)> {
        let &(offset, symmetry) = self.families.get(&arrangement)?;
        let moved = arrangement.moved.is_some() == self.frame.asking.contains(&material.stage);
        moved.then_some((self.first_blocks.get(material)? + offset as usize, symmetry.into()))
    }

    pub(in crate::analysis::solve) fn find(&self, position: &Position) -> Option<(usize, usize)> {
        let points = |piece| word_of(position.piles(piece).map(|(point, _)| point));
        let few = self.frame.few.map_or(0, points);
        let arrangement = Arrangement { few, moved: self.frame.moved_in(position) };
        let (index, symmetry) =
            self.block_of(&Material::of(position, self.tallied), arrangement)?;
        let many = points(self.frame.many);
        if Bits(many).any(|point| self.bits[point] == 0) {
            return None;
        }
        let ((lane, high), turn, block) =
            (self.filling(many), &self.turns[symmetry], &self.blocks[index]);
        let (lane, row) = (turn.lane[usize::from(lane)], block.row(&self.ranker, turn.high(high)));
        let band = block.band(row);
        Some((
            index,
            band.cells(row.number, band.valid.contains(lane).then_some(lane).into_iter()).next()?,
        ))
    }

    /// The symmetries that leave the block's arrangement as it is. Where there are several, the
    /// block holds some positions more than once.
    fn stabiliser(&self, block: &Block) -> Vec<usize> {
        let keeps = |&index: &usize| {
            block.arrangement.under(&self.symmetries()[index]) == block.arrangement
        };
        (0..self.turns.len()).filter(keeps).collect()
    }

    pub(in crate::analysis::solve) fn positions(&self) -> u64 {
        let families = |block: &Block| {
            let reach = self.frame.lanes.iter().chain(&self.frame.high).copied();
            let free =
                reach.filter(|point| block.arrangement.few >> point.index() & 1 == 0).collect();
            let stabiliser = self.stabiliser(block);
            let fixed = |&index: &usize| {
                let counts = Bits(self.sheets[block.sheet].counts);
                counts
                    .map(|count| self.symmetries()[index].fixed_subsets(free, count) as u64)
                    .sum::<u64>()
            };
            (block.shape.cells as u64 + stabiliser[1..].iter().map(fixed).sum::<u64>())
                / stabiliser.len() as u64
        };
        self.blocks.iter().map(families).sum()
    }

    pub(in crate::analysis::solve) fn census(
        &self,
        cells: &[Cells],
        wanted: &(dyn Fn(&Material) -> bool + Sync),
    ) -> Vec<(Material, Tally)> {
        let count = |(block, cells): (&Block, &Cells)| {
            let materials = &self.sheets[block.sheet].materials;
            let stabiliser = self.stabiliser(block);
            let mut tallies = [Tally::default(); 64];
            for row in block.rows().take_while(|_| wanted(&materials[0])) {
                let band = block.band(row);
                let images: Vec<_> = stabiliser[1..]
                    .iter()
                    .map(|&it| &self.turns[it])
                    .map(|it| (it.high(row.high), &it.lane))
                    .collect();
                for (lane, cell) in band.valid.iter().zip(band.cells(row.number, band.valid.iter()))
                {
                    if images
                        .iter()
                        .all(|&(high, lanes)| (high, lanes[usize::from(lane)]) >= (row.high, lane))
                    {
                        tallies[row.ones + lane.count_ones() as usize].add(cells.get(cell));
                    }
                }
            }
            let tally = |material: &Material| (*material, tallies[material.count(self.frame.many)]);
            materials.iter().filter(|it| wanted(it)).map(tally).collect::<Vec<_>>()
        };
        self.blocks.par_iter().zip(cells).flat_map_iter(count).collect()
    }

    pub(in crate::analysis::solve) fn write(&self, out: &mut Writer) {
        self.frame.write(out);
        out.list(&self.materials, |out, material| material.write(out));
        out.bytes(&vec![0; ballast(&self.frame, &self.materials)]);
    }

    pub(in crate::analysis::solve) fn read(input: &mut Reader, machine: &Machine) -> Option<Self> {
        let frame = Frame::read(input, machine)?;
        let fits = |it: &Material| {
            it.on_board.iter().all(|&count| count >= 0) && it.total() <= frame.board.len()
        };
        let materials = input.list(|input| Material::read(input, machine).filter(fits))?;
        let paid_for = input.bytes()?.len() == ballast(&frame, &materials);
        paid_for.then(|| Self::new(machine, frame, &materials))
    }
}

/// The least arrangement of each family on a sheet, in order. Notes every arrangement's family.
fn arrangements(frame: &Frame, sheet: &Sheet, families: &mut Families) -> Vec<Arrangement> {
    let mut least = Vec::new();
    for few in subsets(frame.board.len(), sheet.few) {
        let movers = points_of(few).map(Some).filter(|_| sheet.moved);
        for moved in movers.chain((!sheet.moved).then_some(None)) {
            let arrangement = Arrangement { few, moved };
            let images = frame.symmetries.iter().map(|symmetry| arrangement.under(symmetry));
            let (image, symmetry) = images.zip(0..).min().expect("there is the identity");
            least.extend((image == arrangement).then_some(image));
            families
                .insert(arrangement, (least.partition_point(|it| *it < image) as u32, symmetry));
        }
    }
    least
}
