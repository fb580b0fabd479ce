//! Reading a proof's file. Nothing here judges what it says.

use std::io::Read;

use crate::Error;

const MAGIC: &[u8; 8] = b"C4PROOF\n";
const VERSION: u16 = 1;
const HEADER_BYTES: usize = 24;
const CHECKSUM_BYTES: usize = 4;
/// Added to a disc's column if the disc is O's.
const OF_O: u8 = 128;
/// A step has five bits for its column.
const MOST_COLS: usize = 32;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Side {
    X,
    O,
}

/// What the side to move gets with perfect play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub enum Outcome {
    Loss,
    Draw,
    Win,
}

/// A disc that was dropped into a column, which counts from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Disc {
    pub side: Side,
    pub column: usize,
}

/// What a proof says: a position, and its outcome.
#[derive(Clone, Debug, PartialEq, Eq)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Claim {
    pub rows: usize,
    pub cols: usize,
    pub connect: usize,
    /// Dropping these in order makes the position.
    pub discs: Vec<Disc>,
    pub to_move: Side,
    pub outcome: Outcome,
    /// The length of the proof.
    pub steps: u64,
}

/// The claim and the steps. It never reads more than a byte past what the header announces.
pub(crate) fn read(mut input: impl Read, most_steps: u64) -> Result<(Claim, Vec<u8>), Error> {
    let mut bytes = Vec::new();
    input.by_ref().take(HEADER_BYTES as u64).read_to_end(&mut bytes)?;
    let Some(header) = bytes.strip_prefix(MAGIC) else { return Err(Error::WrongKind) };
    let header: [u8; 16] = header.try_into().map_err(|_| Error::Damaged("it is cut off"))?;
    let [low, high, rows, cols, connect, outcome, to_move, discs, steps @ ..] = header;
    let version = u16::from_le_bytes([low, high]);
    if version != VERSION {
        return Err(Error::Version(version));
    }
    let steps = u64::from_le_bytes(steps);
    if steps > most_steps {
        return Err(Error::TooLarge { steps });
    }

    let announced = steps.saturating_add(u64::from(discs) + CHECKSUM_BYTES as u64);
    let found = input.take(announced.saturating_add(1)).read_to_end(&mut bytes)? as u64;
    if found < announced {
        return Err(Error::Damaged("it is cut off"));
    } else if found > announced {
        return Err(Error::Damaged("it is longer than it says"));
    }
    let checksum = bytes.split_off(bytes.len() - CHECKSUM_BYTES);
    if checksum != crc32fast::hash(&bytes).to_le_bytes() {
        return Err(Error::Damaged("its checksum is wrong"));
    }

    let [rows, cols, connect] = [rows, cols, connect].map(usize::from);
    let fits = (1..=MOST_COLS).contains(&cols) && rows >= 1 && cols * (rows + 1) <= 128;
    if !fits || connect < 2 {
        return Err(Error::Damaged("no proof has a board of its size"));
    }
    let outcome = match outcome {
        0 => Outcome::Loss,
        1 => Outcome::Draw,
        2 => Outcome::Win,
        _ => return Err(Error::Damaged("it claims no outcome")),
    };
    let to_move = match to_move {
        0 => Side::X,
        1 => Side::O,
        _ => return Err(Error::Damaged("it names no side to move")),
    };
    let disc = |byte: u8| Disc {
        side: if byte >= OF_O { Side::O } else { Side::X },
        column: usize::from(byte % OF_O),
    };
    let discs =
        bytes.drain(..HEADER_BYTES + usize::from(discs)).skip(HEADER_BYTES).map(disc).collect();
    Ok((Claim { rows, cols, connect, discs, to_move, outcome, steps }, bytes))
}
