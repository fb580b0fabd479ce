//! What the network sees of a position.
//!
//! An input is the number of a row of weights. Each open column gives a group of inputs, and the game as
//! a whole gives one more. None names a cell or tells left from right, so one set of weights serves
//! every size, and a mirror image needs no learning.

use super::counted_board::{CountedBoard, Counts, LineKind, Run};

/// Only this many of a column's empty cells are looked at.
const MOST_CELLS: usize = 8;
/// A cell further than this above the highest disc is in no line that has two discs.
const REACH: usize = 2;

const SITES: usize = 20;
const PROSPECTS: usize = 244;
const DANGERS: usize = 4;
const MOST_ROOM: usize = 10;
const RUNS: usize = 7;
const EDGE_DISTANCES: usize = 4;
const LINE_LENGTHS: usize = 4;
const STAGES: usize = 24;

/// Where the inputs of each kind start.
const PROSPECT_INPUTS: usize = 0;
const DANGER_INPUTS: usize = PROSPECT_INPUTS + SITES * 2 * PROSPECTS;
const COLUMN_INPUTS: usize = DANGER_INPUTS + SITES * DANGERS.pow(4);
const GAME_INPUTS: usize = COLUMN_INPUTS + MOST_ROOM * RUNS * EDGE_DISTANCES * 2;
pub(super) const INPUTS: usize = GAME_INPUTS + LINE_LENGTHS * STAGES;

/// Takes a position's inputs, group by group.
pub(super) trait Listener {
    fn input(&mut self, input: usize);
    fn end_group(&mut self);
}

/// What a network is asked about a position. That chooses its head, and may give each column more inputs.
pub(super) trait Topic: Copy {
    fn head(self, board: &CountedBoard) -> usize;
    fn describe_column(self, board: &CountedBoard, column: usize, listener: &mut impl Listener);
}

/// The share of the point that the side to move should expect.
#[derive(Clone, Copy)]
pub(super) struct MoversShare;

impl Topic for MoversShare {
    fn head(self, board: &CountedBoard) -> usize {
        board.mover()
    }

    fn describe_column(self, _: &CountedBoard, _: usize, _: &mut impl Listener) {}
}

#[inline]
pub(super) fn describe(board: &CountedBoard, topic: impl Topic, listener: &mut impl Listener) {
    let ceiling = board.heights.iter().max().unwrap_or(&0) + REACH;
    for column in (0..board.cols()).filter(|&column| board.heights[column] < board.rows) {
        listener.input(column_input(board, column));
        topic.describe_column(board, column, listener);
        describe_cells(board, column, MOST_CELLS.min(ceiling - board.heights[column]), listener);
        listener.end_group();
    }
    let line_length = board.connect.saturating_sub(3).min(LINE_LENGTHS - 1);
    listener.input(GAME_INPUTS + line_length * STAGES + (board.empty / 4).min(STAGES - 1));
    listener.end_group();
}

/// A column's room, the upright line that may still be made in it, and how near the edge it is.
#[inline]
fn column_input(board: &CountedBoard, column: usize) -> usize {
    let room = board.rows - board.heights[column];
    let Run { side, length } = board.top_run(column);
    let gaps = board.connect - usize::from(length);
    let is_open = length > 0 && gaps <= room;
    let run = if is_open { 1 + 3 * usize::from(side) + gaps.clamp(2, 4) - 2 } else { 0 };
    // More room is cut down by an even number, since whether it is odd matters most.
    let room = room.min(MOST_ROOM - room % 2);
    let edge_distance = column.min(board.cols() - 1 - column).min(EDGE_DISTANCES - 1);
    COLUMN_INPUTS + (((room - 1) * RUNS + run) * EDGE_DISTANCES + edge_distance) * 2 + board.mover()
}

/// Each cell gives both sides' prospects in it, and the dangers in it and in the cell beneath.
/// All three depend on its *site*: whose row it is on, and how soon it can be played.
#[inline]
fn describe_cells(board: &CountedBoard, column: usize, most: usize, listener: &mut impl Listener) {
    let cells = board.empty_cells(column);
    let mover = board.mover();
    // A threat may keep the cells over it out of play, so whose it is replaces their height.
    let mut lowest_threat = None;
    let mut dangers_beneath = 0;
    for (height, &counts) in cells.iter().take(most).enumerate() {
        let row_owner = (cells.len() - 1 - height) % 2;
        let nearness = [mover, 2 + mover, 4, 5][height.min(3)];
        let site = 2 * lowest_threat.map_or(nearness, |threat| 6 + threat) + row_owner;
        for side in [0, 1] {
            listener
                .input(PROSPECT_INPUTS + (2 * site + side) * PROSPECTS + prospect(counts[side]));
        }
        let dangers = danger(counts[0], height) * DANGERS + danger(counts[1], height);
        listener.input(
            DANGER_INPUTS + (site * DANGERS.pow(2) + dangers) * DANGERS.pow(2) + dangers_beneath,
        );
        dangers_beneath = dangers;
        match counts.map(|own| LineKind::OneGap.is_in(own)) {
            [false, false] => {}
            // Whoever gets this cell wins.
            [true, true] => return,
            [_, is_side_1] => {
                _ = lowest_threat.get_or_insert(2 * usize::from(is_side_1) + row_owner)
            }
        }
    }
}

/// A threat, or else a number in base 3 whose digits say none, few or many for five kinds of line.
#[inline]
fn prospect(counts: Counts) -> usize {
    /// Added to a count, these carry into its top bit from one line on, and from many on.
    const TO_FEW: u64 = u64::from_le_bytes([127, 127, 127, 127, 127, 0, 0, 0]);
    const TO_MANY: u64 = u64::from_le_bytes([126, 126, 126, 126, 124, 0, 0, 0]);
    const TOP_BITS: u64 = u64::from_le_bytes([128, 128, 128, 128, 128, 0, 0, 0]);
    /// A product with this has each digit times its place value, summed, in its top byte.
    const PLACE_VALUES: u64 = u64::from_be_bytes([81, 27, 9, 3, 1, 0, 0, 0]);

    let digits = (((counts + TO_FEW) & TOP_BITS) >> 7) + (((counts + TO_MANY) & TOP_BITS) >> 7);
    let number = (digits.wrapping_mul(PLACE_VALUES) >> 56) as usize;
    if LineKind::OneGap.is_in(counts) { PROSPECTS - 1 } else { number }
}

/// 3 for a threat, 2 if one move can make the cell a threat, 1 if a later move can, and otherwise 0.
#[inline]
fn danger(counts: Counts, height: usize) -> usize {
    let other_gap_playable = match height {
        0 => LineKind::TwoGapsBothPlayable,
        _ => LineKind::TwoGapsOneOrBothPlayable,
    };
    let has_two_gaps = LineKind::TwoGapsAlike.is_in(counts) | LineKind::TwoGapsUnlike.is_in(counts);
    let nearness = usize::from(has_two_gaps) + usize::from(other_gap_playable.is_in(counts));
    if LineKind::OneGap.is_in(counts) { 3 } else { nearness }
}
