//! Entropy coding of a block of scores (range asymmetric numeral systems).
//!
//! Each symbol is coded with fixed frequencies that depend on the symbol before it, since
//! neighbouring slots hold similar positions.

/// The frequencies in one context add up to `1 << PRECISION`.
const PRECISION: u32 = 14;
/// The coder's state stays in `FLOOR..FLOOR << 8`.
const FLOOR: u32 = 1 << 23;

/// A decoder finds a point's symbol by starting from that of its stretch of points.
const STRETCHES: usize = 512;
const STRETCH: u32 = (1 << PRECISION) / STRETCHES as u32;

/// How often each symbol follows each other. Symbols here are indexes into the book's alphabet.
pub(super) struct Model {
    symbols: usize,
    /// Each symbol's share of `0..1 << PRECISION`, as a start and an end, after each previous symbol.
    spans: Vec<(u32, u32)>,
    /// For each previous symbol and each stretch of points, the first symbol that ends within or
    /// after it.
    guesses: Vec<[u8; STRETCHES]>,
}

impl Model {
    /// `totals` has, for each previous symbol, the running totals of the frequencies of each next
    /// one, as little-endian `u16`s.
    pub(super) fn new(symbols: usize, totals: &[u8]) -> Self {
        let mut spans = Vec::new();
        let mut guesses = Vec::new();
        for row in totals.chunks(2 * symbols) {
            let ends = row.as_chunks().0.iter().map(|&pair| u32::from(u16::from_le_bytes(pair)));
            let starts = std::iter::once(0).chain(ends.clone());
            let row: Vec<_> = starts.zip(ends).collect();
            let mut symbol = 0;
            guesses.push(std::array::from_fn(|stretch| {
                let point = stretch as u32 * STRETCH;
                while symbol + 1 < row.len() && row[symbol].1 <= point {
                    symbol += 1;
                }
                symbol as u8
            }));
            spans.extend(row);
        }
        Self { symbols, spans, guesses }
    }

    /// The totals that suit these blocks.
    pub(super) fn fit(symbols: usize, blocks: &[Vec<u8>]) -> Vec<u8> {
        let mut counts = vec![vec![0_u64; symbols]; symbols];
        for (before, symbol) in blocks.iter().flat_map(|block| with_contexts(block)) {
            counts[before][symbol] += 1;
        }
        let mut totals = Vec::new();
        for row in counts {
            // Every symbol that occurs gets 1, and they share the rest by their counts.
            let spare = (1 << PRECISION) - row.iter().filter(|&&count| count > 0).count() as u64;
            let sum = row.iter().sum::<u64>().max(1);
            let mut seen = 0;
            let mut counted = 0;
            for count in row {
                seen += u64::from(count > 0);
                counted += count;
                totals.extend(((seen + counted * spare / sum) as u16).to_le_bytes());
            }
        }
        totals
    }

    pub(super) fn encode(&self, block: &[u8]) -> Vec<u8> {
        let mut state = FLOOR;
        let mut bytes = Vec::new();
        // The decoder unwinds what is done here, so both the symbols and the bytes go backward.
        for (before, symbol) in with_contexts(block).rev() {
            let (start, end) = self.spans[before * self.symbols + symbol];
            let frequency = end - start;
            while state >= (FLOOR >> PRECISION << 8) * frequency {
                bytes.push(state as u8);
                state >>= 8;
            }
            state = ((state / frequency) << PRECISION) + state % frequency + start;
        }
        bytes.extend(state.to_le_bytes());
        bytes.reverse();
        bytes
    }

    /// The symbols of a block. The caller knows how many; bytes that make no sense end them early.
    pub(super) fn decode(&self, bytes: &[u8]) -> impl Iterator<Item = usize> {
        let mut bytes = bytes.iter();
        let mut state = 0_u32;
        let mut before = 0;
        std::iter::from_fn(move || {
            while state < FLOOR {
                state = state << 8 | u32::from(*bytes.next()?);
            }
            let point = state % (1 << PRECISION);
            let row = &self.spans[before * self.symbols..][..self.symbols];
            let mut symbol = usize::from(self.guesses[before][(point / STRETCH) as usize]);
            while row.get(symbol)?.1 <= point {
                symbol += 1;
            }
            let (start, end) = row[symbol];
            let scaled = end.checked_sub(start)?.checked_mul(state >> PRECISION)?;
            state = scaled.checked_add(point.checked_sub(start)?)?;
            before = symbol;
            Some(symbol)
        })
    }
}

/// Each symbol after the one before it. The first comes after symbol 0.
fn with_contexts(block: &[u8]) -> impl DoubleEndedIterator<Item = (usize, usize)> {
    (0..block.len()).map(|i| (if i == 0 { 0 } else { block[i - 1].into() }, block[i].into()))
}
