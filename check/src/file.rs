//! Reading a proof's file, from start to end and only once. Nothing here judges what it says.

use std::io::{self, BufRead, BufReader, Read, Take};

use crate::Error;

const MAGIC: &[u8; 8] = b"C4PROOF\n";
const CUT_OFF: Error = Error::Damaged("it is cut off");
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

/// A reader that keeps the checksum of what has passed through it.
struct Summed<R> {
    input: Take<R>,
    sum: crc32fast::Hasher,
}

impl<R: Read> Read for Summed<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let len = self.input.read(buffer)?;
        self.sum.update(&buffer[..len]);
        Ok(len)
    }
}

impl<R: Read> Summed<R> {
    fn array<const LEN: usize>(&mut self) -> Result<[u8; LEN], Error> {
        let mut bytes = Vec::new();
        self.take(LEN as u64).read_to_end(&mut bytes)?;
        bytes.try_into().map_err(|_| CUT_OFF)
    }
}

/// A proof whose header has been read.
pub(crate) struct File<R> {
    /// The discs and the steps.
    body: BufReader<Summed<R>>,
    subject: [u8; 6],
    /// Version 1 has no marks, and every step counts as marked.
    pub is_all_marked: bool,
    pub marked_steps: u64,
}

impl<R: Read> File<R> {
    pub(crate) fn open(input: R) -> Result<Self, Error> {
        let mut input = Summed { input: input.take(u64::MAX), sum: crc32fast::Hasher::new() };
        match input.array() {
            Ok(magic) if magic == *MAGIC => {}
            Err(Error::Io(error)) => return Err(error.into()),
            _ => return Err(Error::WrongKind),
        }
        let version = u16::from_le_bytes(input.array()?);
        let subject @ [_, _, _, _, _, discs] = input.array()?;
        let step_bytes = u64::from_le_bytes(input.array()?);
        let marked_steps = match version {
            1 => step_bytes,
            2 => u64::from_le_bytes(input.array()?),
            _ => return Err(Error::Version(version)),
        };
        input.input.set_limit(step_bytes.saturating_add(discs.into()));
        Ok(Self { body: BufReader::new(input), subject, is_all_marked: version == 1, marked_steps })
    }

    /// Reads on to the first step. The claim's steps are still to be counted.
    pub(crate) fn claim(&mut self) -> Result<Claim, Error> {
        let [rows, cols, connect, outcome, to_move, discs] = self.subject.map(usize::from);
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
        let discs = self.steps().take(discs).map(disc).collect();
        Ok(Claim { rows, cols, connect, discs, to_move, outcome, steps: 0 })
    }

    /// The bytes that are left. They end early if the file does or fails, which `finish` then reports.
    pub(crate) fn steps(&mut self) -> impl Iterator<Item = u8> {
        std::iter::from_fn(|| {
            let byte = *self.body.fill_buf().ok()?.first()?;
            self.body.consume(1);
            Some(byte)
        })
    }

    /// Reads the rest, and checks the length and the checksum. It never reads more than a byte past what
    /// the header announces.
    pub(crate) fn finish(mut self) -> Result<(), Error> {
        io::copy(&mut self.body, &mut io::sink())?;
        let mut rest = self.body.into_inner();
        if rest.input.limit() > 0 {
            return Err(CUT_OFF);
        }
        let expected = rest.sum.clone().finalize();
        rest.input.set_limit(u64::MAX);
        let checksum = u32::from_le_bytes(rest.array()?);
        if rest.read(&mut [0])? > 0 {
            Err(Error::Damaged("it is longer than it says"))
        } else if checksum != expected {
            Err(Error::Damaged("its checksum is wrong"))
        } else {
            Ok(())
        }
    }
}
