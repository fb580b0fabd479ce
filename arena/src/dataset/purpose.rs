//! Which positions are for data sets and which for exams. None is for both.

use connect4_core::{Board, Size};

use super::position_set;

/// One position in this many is kept for exams.
const EXAM_ONE_IN: u32 = 8;
/// Positions with fewer discs are so few that a data set should have them all.
const FIRST_EXAM_PLY: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Purpose {
    Training,
    Exam,
}

impl Purpose {
    /// The same for a mirror image, and whoever started. This must never change, or a new exam would
    /// ask what an old data set teaches.
    pub(super) fn of(board: &Board) -> Self {
        let is_drawn = crc32fast::hash(&position_set::key(board)).is_multiple_of(EXAM_ONE_IN);
        let is_late_enough = board.ply() >= first_exam_ply(board.size());
        if is_drawn && is_late_enough { Self::Exam } else { Self::Training }
    }
}

/// A small board must keep most of its game for the exam.
pub(crate) fn first_exam_ply(size: Size) -> usize {
    FIRST_EXAM_PLY.min(size.cells() / 5)
}
