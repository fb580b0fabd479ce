//! The bytes of a book, read in place. `docs/formats.md` gives the layout.

use std::borrow::Cow;
use std::path::Path;

use connect4_core::Size;
use once_cell::race::OnceBox;

use super::blocks::{BLOCK, Block, Blocks};
use super::coder::Model;
use super::error::{BookError, Result};
use super::slots::{Place, Slots};
use super::symbol::Symbol;
use crate::engine::exact::Position;
use crate::{Score, file_format};

pub(crate) const MAGIC: &[u8; 8] = b"C4BOOK\r\n";
pub(crate) const KIND: &str = "a Connect Four book";
/// The largest book file that is opened.
pub(super) const FILE_LIMIT: u64 = 1 << 30;
const VERSION: u16 = 1;

/// The length of what books and parts both start with: magic, version, size and depth.
pub(crate) const PREAMBLE: usize = 14;
const LENGTH_AT: usize = PREAMBLE;
const SYMBOLS_AT: usize = LENGTH_AT + 4;
const ALPHABET_AT: usize = SYMBOLS_AT + 1;

pub(crate) fn preamble(magic: &[u8; 8], slots: &Slots) -> Vec<u8> {
    [file_format::header(magic, VERSION, slots.size), vec![slots.depth as u8]].concat()
}

pub(crate) fn read_preamble(bytes: &[u8], magic: &[u8; 8], kind: &'static str) -> Result<Slots> {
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

/// Reads a file whole, but only once its first bytes show that it is the right kind.
pub(super) fn read(path: &Path, magic: &[u8; 8], kind: &'static str) -> Result<Vec<u8>> {
    file_format::read(path, magic, FILE_LIMIT)?.ok_or(BookError::WrongKind(kind))
}

pub(crate) fn u32_at(bytes: &[u8], at: usize) -> Option<usize> {
    Some(u32::from_le_bytes(*bytes.get(at..)?.first_chunk()?) as usize)
}

pub(crate) struct File {
    pub bytes: Cow<'static, [u8]>,
    pub slots: Slots,
    symbols: usize,
    index_at: usize,
    data_at: usize,
    blocks: Blocks,
    model: OnceBox<Model>,
    /// Each block's slots, from the first time that one of them is wanted. Threads race to
    /// fill these and never wait, since a process may fork while one of them is at work.
    decoded: Vec<OnceBox<Box<[Symbol]>>>,
}

impl File {
    /// Checks all but the checksum.
    pub(crate) fn parse(bytes: Cow<'static, [u8]>) -> Result<Self> {
        let slots = read_preamble(&bytes, MAGIC, KIND)?;
        let found = bytes.len();
        let expected = u32_at(&bytes, LENGTH_AT).unwrap_or(ALPHABET_AT);
        if found < expected {
            return Err(BookError::CutOff { found, expected });
        }
        let symbols = bytes.get(SYMBOLS_AT).map_or(0, |&symbols| symbols.into());
        let index_at = ALPHABET_AT + symbols + 2 * symbols * symbols;
        let blocks = Blocks::new(&slots);
        let data_at = index_at + 4 * (blocks.len + 1);
        if found > expected || symbols == 0 || data_at + 4 > found {
            return Err(BookError::Damaged("its length does not match its header"));
        }
        let alphabet = &bytes[ALPHABET_AT..ALPHABET_AT + symbols];
        if !alphabet.iter().all(|&symbol| symbol == 0 || Symbol(symbol).is_possible(slots.size)) {
            return Err(BookError::Damaged("it holds a score that its board cannot have"));
        }
        let decoded = (0..blocks.len).map(|_| OnceBox::new()).collect();
        let model = OnceBox::new();
        Ok(Self { bytes, slots, symbols, index_at, data_at, blocks, model, decoded })
    }

    pub(crate) fn check_sum(&self) -> Result<()> {
        let body = file_format::checked(&self.bytes);
        body.map(drop).ok_or(BookError::Damaged("its checksum does not match"))
    }

    pub(crate) fn get(&self, (ply, shape, colouring): Place) -> Option<Score> {
        let block = Block { ply, shape, part: colouring / BLOCK };
        let symbols =
            self.decoded[self.blocks.number(block)].get_or_init(|| self.decode(block).into());
        symbols[colouring % BLOCK].score()
    }

    /// The score of a position within the book's depth.
    pub(super) fn score(&self, position: Position) -> Option<Score> {
        self.slots.score(position, &|place| self.get(place))
    }

    fn decode(&self, block: Block) -> Box<[Symbol]> {
        let entry = self.index_at + 4 * self.blocks.number(block);
        let span = u32_at(&self.bytes, entry).zip(u32_at(&self.bytes, entry + 4));
        let coded = span.and_then(|(start, end)| self.bytes[self.data_at..].get(start..end));
        let (alphabet, totals) = self.bytes[ALPHABET_AT..self.index_at].split_at(self.symbols);
        let model = self.model.get_or_init(|| Model::new(self.symbols, totals).into());
        let mut symbols = vec![Symbol::default(); block.slots(&self.slots).len()];
        if let Some(coded @ [_, ..]) = coded {
            let mut decoded = model.decode(coded);
            self.blocks.for_each_coded(&self.slots, block, |at| {
                symbols[at] =
                    decoded.next().map_or_else(Symbol::default, |symbol| Symbol(alphabet[symbol]));
            });
        }
        symbols.into()
    }
}

/// Every slot of each stored ply, worked out from the deepest ply's. The other plies are empty.
fn layers(slots: &Slots, deepest: Vec<Symbol>) -> Vec<Vec<Symbol>> {
    let mut layers = vec![Vec::new(); slots.depth];
    layers.push(deepest);
    for ply in slots.plies().skip(1) {
        let deeper = |place: Place| layers[place.0][slots.slot_at(place)].score();
        let mut layer = vec![Symbol::default(); slots.len(ply)];
        for position in slots.reachable(ply) {
            layer[slots.slot(position)] = Symbol::of(slots.best_child(position, &deeper));
        }
        layers[ply] = layer;
    }
    layers
}

/// The bytes of the book whose deepest ply has these slots.
pub(crate) fn write(slots: &Slots, deepest: Vec<Symbol>) -> Vec<u8> {
    let layers = layers(slots, deepest);
    let mut alphabet = vec![0];
    let mut blocks = Vec::new();
    let plan = Blocks::new(slots);
    for ply in slots.plies() {
        for place in plan.of_ply(ply) {
            let mut index = |Symbol(symbol)| {
                alphabet.iter().position(|&known| known == symbol).unwrap_or_else(|| {
                    alphabet.push(symbol);
                    alphabet.len() - 1
                }) as u8
            };
            let symbols = &layers[ply][place.slots(slots)];
            let mut block = Vec::new();
            plan.for_each_coded(slots, place, |at| block.push(index(symbols[at])));
            // The mirror images of other shapes hold nothing, and take no room.
            if block.iter().all(|&symbol| symbol == 0) {
                block.clear();
            }
            blocks.push(block);
        }
    }
    let totals = Model::fit(alphabet.len(), &blocks);
    let model = Model::new(alphabet.len(), &totals);
    let mut index = vec![0; 4];
    let mut data = Vec::new();
    for block in &blocks {
        if !block.is_empty() {
            data.extend(model.encode(block));
        }
        index.extend((data.len() as u32).to_le_bytes());
    }
    let body = [&[alphabet.len() as u8][..], &alphabet, &totals, &index, &data].concat();
    let length = (SYMBOLS_AT + body.len() + 4) as u32;
    file_format::with_checksum([&preamble(MAGIC, slots)[..], &length.to_le_bytes(), &body].concat())
}
