//! The bytes of a book, read in place. `docs/book.md` gives the layout.

use std::borrow::Cow;

use connect4_core::Size;

use super::BookError;
use super::coder::Model;
use super::layers::{Layers, Symbol};
use super::slots::Slots;
use crate::basis::Score;

pub(crate) const MAGIC: &[u8; 8] = b"C4BOOK\r\n";
pub(crate) const KIND: &str = "a Connect Four book";
const VERSION: u16 = 1;

/// The length of what books and parts both start with: magic, version, size and depth.
pub(crate) const PREAMBLE: usize = 14;
const LENGTH_AT: usize = PREAMBLE;
const SYMBOLS_AT: usize = LENGTH_AT + 4;
const ALPHABET_AT: usize = SYMBOLS_AT + 1;
/// The most slots in a block. A look-up decodes one block.
const BLOCK: usize = 1024;

pub(crate) fn preamble(magic: &[u8; 8], slots: &Slots) -> Vec<u8> {
    let size = slots.size();
    let measures = [size.rows(), size.cols(), size.connect(), slots.depth()].map(|n| n as u8);
    [&magic[..], &VERSION.to_le_bytes(), &measures].concat()
}

pub(crate) fn read_preamble(
    bytes: &[u8],
    magic: &[u8; 8],
    kind: &'static str,
) -> Result<Slots, BookError> {
    let rest = bytes.strip_prefix(magic).ok_or(BookError::WrongKind(kind))?;
    let &[low, high, rows, cols, connect, depth, ..] = rest else {
        return Err(BookError::Damaged("it is cut off within its header"));
    };
    let version = u16::from_le_bytes([low, high]);
    if version != VERSION {
        return Err(BookError::Version(version));
    }
    let size = Size::new(rows.into(), cols.into(), connect.into()).ok();
    let slots = size.and_then(|size| Slots::new(size, depth.into()).ok());
    slots.ok_or(BookError::Damaged("its board size or depth is impossible"))
}

pub(crate) fn u32_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

/// The first slot of each of a ply's blocks. No block spans two shapes.
fn block_starts(slots: &Slots, ply: usize) -> impl Iterator<Item = usize> + use<> {
    let colourings = slots.colourings(ply);
    (0..slots.shapes(ply))
        .flat_map(move |shape| (shape * colourings..(shape + 1) * colourings).step_by(BLOCK))
}

fn blocks_per_shape(slots: &Slots, ply: usize) -> usize {
    slots.colourings(ply).div_ceil(BLOCK)
}

/// The number of blocks in the plies deeper than `ply`, which come before it in the file.
fn blocks_before(slots: &Slots, ply: Option<usize>) -> usize {
    let deeper = slots.plies().filter(|&other| Some(other) > ply);
    deeper.map(|ply| slots.shapes(ply) * blocks_per_shape(slots, ply)).sum()
}

/// The slots of the block that starts at `first`, without those whose scores are obvious.
fn coded_slots(slots: &Slots, ply: usize, first: usize) -> impl Iterator<Item = usize> {
    let positions = (first..).zip(slots.positions_from(ply, first).take(BLOCK));
    positions
        .filter(|(_, position)| position.obvious(slots.masks()).is_none())
        .map(|(slot, _)| slot)
}

pub(crate) struct File {
    bytes: Cow<'static, [u8]>,
    slots: Slots,
    symbols: usize,
    index_at: usize,
    data_at: usize,
}

impl File {
    /// Checks all but the checksum.
    pub(crate) fn parse(bytes: Cow<'static, [u8]>) -> Result<Self, BookError> {
        let slots = read_preamble(&bytes, MAGIC, KIND)?;
        let (found, expected) = (bytes.len(), u32_at(&bytes, LENGTH_AT).unwrap_or(ALPHABET_AT));
        if found < expected {
            return Err(BookError::CutOff { found, expected });
        }
        let symbols = bytes.get(SYMBOLS_AT).map_or(0, |&symbols| symbols.into());
        let index_at = ALPHABET_AT + symbols + Model::byte_len(symbols);
        let data_at = index_at + 4 * (blocks_before(&slots, None) + 1);
        if found > expected || symbols == 0 || data_at + 4 > found {
            return Err(BookError::Damaged("its length does not match its header"));
        }
        let alphabet = &bytes[ALPHABET_AT..ALPHABET_AT + symbols];
        if !alphabet.iter().all(|&symbol| symbol == 0 || Symbol(symbol).is_possible(slots.size())) {
            return Err(BookError::Damaged("it holds a score that its board cannot have"));
        }
        Ok(Self { bytes, slots, symbols, index_at, data_at })
    }

    pub(crate) fn check_sum(&self) -> Result<(), BookError> {
        let end = self.bytes.len() - 4;
        match u32_at(&self.bytes, end) == Some(crc32fast::hash(&self.bytes[..end]) as usize) {
            true => Ok(()),
            false => Err(BookError::Damaged("its checksum does not match")),
        }
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    pub(crate) fn slots(&self) -> &Slots {
        &self.slots
    }

    pub(crate) fn get(&self, ply: usize, slot: usize) -> Option<Score> {
        let first = slot - slot % self.slots.colourings(ply) % BLOCK;
        self.block(ply, first).find(|&(at, _)| at == slot)?.1.score()
    }

    /// Every slot of a ply.
    pub(crate) fn layer(&self, ply: usize) -> Vec<Symbol> {
        let mut layer = vec![Symbol::default(); self.slots.len(ply)];
        for (slot, symbol) in
            block_starts(&self.slots, ply).flat_map(|first| self.block(ply, first))
        {
            layer[slot] = symbol;
        }
        layer
    }

    /// The slots and symbols of the block that starts at slot `first`.
    fn block(&self, ply: usize, first: usize) -> impl Iterator<Item = (usize, Symbol)> {
        let (slots, colourings) = (&self.slots, self.slots.colourings(ply));
        let within_ply =
            first / colourings * blocks_per_shape(slots, ply) + first % colourings / BLOCK;
        let entry = self.index_at + 4 * (blocks_before(slots, Some(ply)) + within_ply);
        let span = u32_at(&self.bytes, entry).zip(u32_at(&self.bytes, entry + 4));
        let coded = span.and_then(|(start, end)| self.bytes[self.data_at..].get(start..end));
        let (alphabet, totals) = self.bytes[ALPHABET_AT..self.index_at].split_at(self.symbols);
        let symbols = Model { totals, symbols: self.symbols }.decode(coded.unwrap_or_default());
        symbols
            .zip(coded_slots(slots, ply, first))
            .map(|(symbol, slot)| (slot, Symbol(alphabet[symbol])))
    }
}

/// The bytes of the book that holds `layers`.
pub(crate) fn write(slots: &Slots, layers: &Layers<'_>) -> Vec<u8> {
    let mut alphabet = vec![0];
    let mut blocks = Vec::new();
    for ply in slots.plies() {
        for first in block_starts(slots, ply) {
            let mut index = |Symbol(symbol)| {
                alphabet.iter().position(|&known| known == symbol).unwrap_or_else(|| {
                    alphabet.push(symbol);
                    alphabet.len() - 1
                }) as u8
            };
            let mut block: Vec<_> =
                coded_slots(slots, ply, first).map(|slot| index(layers.layer(ply)[slot])).collect();
            // The mirror images of other shapes hold nothing, and take no room.
            if block.iter().all(|&symbol| symbol == 0) {
                block.clear();
            }
            blocks.push(block);
        }
    }
    let totals = Model::fit(alphabet.len(), &blocks);
    let model = Model { totals: &totals, symbols: alphabet.len() };
    let (mut index, mut data) = (vec![0; 4], Vec::new());
    for block in &blocks {
        if !block.is_empty() {
            data.extend(model.encode(block));
        }
        index.extend((data.len() as u32).to_le_bytes());
    }
    let body = [&[alphabet.len() as u8][..], &alphabet, &totals, &index, &data].concat();
    let length = (SYMBOLS_AT + body.len() + 4) as u32;
    let mut bytes = [&preamble(MAGIC, slots)[..], &length.to_le_bytes(), &body].concat();
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}
