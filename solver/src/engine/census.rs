//! Counting the distinct positions that some more plies can lead to.

use std::hash::Hash;

use connect4_core::Board;
use foldhash::HashSet;

use super::exact::{self, Masks, Position};
use crate::Limits;

/// The positions between looks at the limits.
const CHECK_EVERY: usize = 4096;
/// A hash set may be half empty, and holds its old table while it grows.
const OVERHEAD: usize = 4;

/// Why positions were not counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each case is")]
pub enum CensusError {
    #[error("the positions after {plies} plies do not fit in {megabytes} MB of memory")]
    Memory { plies: usize, megabytes: usize },
    #[error("a limit was reached while counting the positions after {plies} plies")]
    Stopped { plies: usize },
}

/// The number of distinct positions after exactly `plies` more plies. A game that has ended goes no
/// further, and mirror images count apart, as in sequence A212693 of the OEIS.
///
/// ```
/// use connect4_core::{Board, Side, Size};
/// use connect4_solver::{Limits, count_positions};
///
/// let empty = Board::new(Size::STANDARD, Side::X);
/// assert_eq!(count_positions(&empty, 3, 64, &Limits::none()), Ok(238));
/// ```
pub fn count_positions(
    board: &Board,
    plies: usize,
    megabytes: usize,
    limits: &Limits,
) -> Result<u64, CensusError> {
    if !exact::fits_bitboards(board.size()) {
        let last = last_ply(*board, plies, megabytes, limits, |board, next| {
            next.extend(board.children().map(|(_, child)| child));
        });
        return Ok(last?.len() as u64);
    }
    let masks = &Masks::<u128>::of(board.size());
    let root = Position::of(board, masks);
    // From a symmetrical position, one of each pair of mirror images can stand for both.
    let is_symmetrical = root == root.mirrored(masks);
    let key = |child: Position| if is_symmetrical { child.canonical(masks) } else { child }.key();
    let last = last_ply(root.key(), plies, megabytes, limits, |&parent, next| {
        let parent = Position::of_key(parent, masks.stride, masks);
        if !parent.has_line(masks) {
            next.extend(parent.children(masks).map(key));
        }
    })?;
    let stands_for = |key: u128| 1 + u64::from(is_symmetrical && masks.mirror(key) != key);
    Ok(last.into_iter().map(stands_for).sum())
}

fn last_ply<P: Hash + Eq>(
    root: P,
    plies: usize,
    megabytes: usize,
    limits: &Limits,
    add_children: impl Fn(&P, &mut HashSet<P>),
) -> Result<HashSet<P>, CensusError> {
    let most = megabytes.saturating_mul(1 << 20) / (OVERHEAD * size_of::<P>());
    let mut positions = HashSet::from_iter([root]);
    for plies in 1..=plies {
        let mut next = HashSet::default();
        for (done, position) in positions.iter().enumerate() {
            if positions.len() + next.len() > most {
                return Err(CensusError::Memory { plies, megabytes });
            } else if done.is_multiple_of(CHECK_EVERY) && limits.reached() {
                return Err(CensusError::Stopped { plies });
            }
            add_children(position, &mut next);
        }
        positions = next;
        if positions.is_empty() {
            break;
        }
    }
    Ok(positions)
}
