//! How a book's slots are cut into blocks, each of which is decoded as a whole.

use std::ops::Range;

use once_cell::race::OnceBox;

use super::sieve::Sieve;
use super::slots::Slots;

/// The most slots in a block. No block spans two shapes.
pub(super) const BLOCK: usize = 1024;
/// The colourings that a [`Sieve`] takes at once.
const BATCH: usize = 64;

#[derive(Clone, Copy)]
pub(super) struct Block {
    pub ply: usize,
    pub shape: usize,
    /// Its place among the shape's blocks.
    pub part: usize,
}

impl Block {
    pub(super) fn slots(self, slots: &Slots) -> Range<usize> {
        let colourings = slots.colourings(self.ply);
        let shape_start = self.shape * colourings;
        shape_start + self.part * BLOCK..shape_start + colourings.min((self.part + 1) * BLOCK)
    }
}

#[derive(Default)]
struct Ply {
    /// The number of its first block in the file.
    first: usize,
    shapes: usize,
    /// For each part of a shape, its colourings in batches, as a [`Sieve`] takes them.
    parts: Vec<OnceBox<Vec<Vec<u64>>>>,
}

pub(super) struct Blocks {
    by_ply: Vec<Ply>,
    pub len: usize,
}

impl Blocks {
    pub(super) fn new(slots: &Slots) -> Self {
        let mut by_ply: Vec<_> = (0..=slots.depth).map(|_| Ply::default()).collect();
        let mut len = 0;
        for ply in slots.plies() {
            let shapes = slots.shapes(ply);
            let parts = slots.colourings(ply).div_ceil(BLOCK);
            by_ply[ply] =
                Ply { first: len, shapes, parts: (0..parts).map(|_| OnceBox::new()).collect() };
            len += shapes * parts;
        }
        Self { by_ply, len }
    }

    /// The block's place in the file.
    pub(super) fn number(&self, block: Block) -> usize {
        let ply = &self.by_ply[block.ply];
        ply.first + block.shape * ply.parts.len() + block.part
    }

    pub(super) fn of_ply(&self, ply: usize) -> impl Iterator<Item = Block> {
        let Ply { shapes, parts, .. } = &self.by_ply[ply];
        (0..*shapes)
            .flat_map(move |shape| (0..parts.len()).map(move |part| Block { ply, shape, part }))
    }

    /// Visits the places in `block` that the file has a symbol for: those with no obvious score.
    pub(super) fn for_each_coded(&self, slots: &Slots, block: Block, mut visit: impl FnMut(usize)) {
        let len = block.slots(slots).len();
        let batches = self.by_ply[block.ply].parts[block.part].get_or_init(|| {
            let mut batches = vec![vec![0; block.ply]; len.div_ceil(BATCH)];
            let colourings = slots.colourings_from(block.ply, block.part * BLOCK);
            for (at, set) in colourings.take(len).enumerate() {
                for (n, disc) in batches[at / BATCH].iter_mut().enumerate() {
                    *disc |= (set >> n & 1) << (at % BATCH);
                }
            }
            Box::new(batches)
        });
        let sieve = Sieve::new(&slots.masks, slots.shape(block.ply, block.shape));
        for (first, discs) in (0..).step_by(BATCH).zip(batches) {
            let in_block = u64::MAX >> BATCH.saturating_sub(len - first);
            let mut coded = sieve.sift(discs) & in_block;
            while coded != 0 {
                visit(first + coded.trailing_zeros() as usize);
                coded &= coded - 1;
            }
        }
    }
}
