//! The bytes of a book, read in place. `docs/formats.md` gives the layout.

use std::borrow::Cow;
use std::path::Path;

use connect4_core::Size;
use once_cell::race::OnceBox;

use super::blocks::{BLOCK, Block, Blocks};
use super::coder::{Decoder, Model};
use super::error::{BookError, Result};
use super::layers::{Layers, Symbol};
use super::slots::{Place, Slots};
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
    decoder: OnceBox<Decoder>,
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
        let index_at = ALPHABET_AT + symbols + Model::byte_len(symbols);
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
        let decoder = OnceBox::new();
        Ok(Self { bytes, slots, symbols, index_at, data_at, blocks, decoder, decoded })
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

    /// Every slot of a ply.
    pub(crate) fn layer(&self, ply: usize) -> Vec<Symbol> {
        self.blocks.of_ply(ply).flat_map(|block| self.decode(block)).collect()
    }

    fn decode(&self, block: Block) -> Box<[Symbol]> {
        let entry = self.index_at + 4 * self.blocks.number(block);
        let span = u32_at(&self.bytes, entry).zip(u32_at(&self.bytes, entry + 4));
        let coded = span.and_then(|(start, end)| self.bytes[self.data_at..].get(start..end));
        let (alphabet, totals) = self.bytes[ALPHABET_AT..self.index_at].split_at(self.symbols);
        let model = Model { totals, symbols: self.symbols };
        let decoder = self.decoder.get_or_init(|| Decoder::new(model).into());
        let mut symbols = vec![Symbol::default(); block.slots(&self.slots).len()];
        if let Some(coded @ [_, ..]) = coded {
            let mut decoded = decoder.decode(coded);
            self.blocks.for_each_coded(&self.slots, block, |at| {
                symbols[at] =
                    decoded.next().map_or_else(Symbol::default, |symbol| Symbol(alphabet[symbol]));
            });
        }
        symbols.into()
    }
}

/// The bytes of the book that holds `layers`.
pub(crate) fn write(slots: &Slots, layers: &Layers<'_>) -> Vec<u8> {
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
            let symbols = &layers.by_ply[ply][place.slots(slots)];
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
    file_format::with_checksum([&preamble(MAGIC, slots)[..], &length.to_le_bytes(), &body].concat())
}
