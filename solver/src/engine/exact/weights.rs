//! The weights of the move order, and how a rank is laid out.

/// The most columns that a bitboard can have, rounded up to whole vectors.
pub(crate) const SLOTS: usize = 32;
/// A rank's low five bits are its column, and the next five break ties toward the centre.
const COLUMN_BITS: u32 = 5;
pub(super) const WEIGHT_SHIFT: u32 = 2 * COLUMN_BITS;
/// Keeps ranks positive.
const BIAS: i64 = 1 << 40;

/// The weight of each feature in `order::rank`, and last that of nearness to the centre. They only affect
/// speed. `cargo xtask fit` finds them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Weights(pub [i32; 13]);

impl Weights {
    /// Fitted on 6 by 7, for boards of up to 64 bits.
    const SMALL: Self = Self([290, 330, 245, -100, -84, -104, -50, -10, 41, 62, 89, 89, 0]);
    /// From `cargo xtask fit 8x8 7x9 6x10 --empty 34 --positions 250 --most-nodes 25000
    /// --generations 30`.
    const LARGE: Self = Self([336, 433, 309, -210, -144, -231, -69, -9, 38, 85, 91, 76, 11]);

    /// For lines of five or more, where leaving the opponent no room counts for much more. Fitted
    /// on connect 5, where they take under half the nodes of [`SMALL`](Self::SMALL).
    const LONG: Self = Self([260, 362, 252, -127, -107, -109, -43, -21, 41, 21, 38, 82, 0]);

    pub(crate) const fn fitted(rows: u32, cols: u32, connect: u32) -> Self {
        if connect > 4 {
            Self::LONG
        } else if cols * (rows + 1) <= 64 {
            Self::SMALL
        } else {
            Self::LARGE
        }
    }

    /// The part of each column's rank that does not depend on the position.
    pub(crate) const fn base_ranks(self, cols: u32) -> [u64; SLOTS] {
        let [.., centre] = self.0;
        let mut ranks = [0; SLOTS];
        let mut c = 0;
        while c < cols {
            let nearness = cols - (2 * c + 1).abs_diff(cols);
            let tie_break = nearness + (2 * c < cols) as u32;
            let weighted = (centre as i64 * nearness as i64) << WEIGHT_SHIFT;
            ranks[c as usize] = (BIAS + weighted) as u64 | (tie_break << COLUMN_BITS | c) as u64;
            c += 1;
        }
        ranks
    }
}
