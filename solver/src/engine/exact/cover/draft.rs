//! A cover in the making, and the rules that add to it. In the diagrams the prover is `O`, and `X` is to move.
//!
//! No cell is in two pairs, or in a pair and a claim, so no move calls for two answers.

use super::columns_of;
use super::compass::Compass;
use crate::engine::Step;
use crate::engine::exact::lines::{above, bits, over, starts_holding};
use crate::engine::exact::masks::Masks;
use crate::engine::exact::word::{Bits, Word};

/// What a proof must state of a cover. Its claims follow from this.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Cover<B> {
    /// The cells of the column whose top cell is not counted, if there is one.
    pub short_column: B,
    /// The lower cell of each vertical pair.
    pub lowers: B,
    /// Up to eight base pairs and links, each as the numbers of its two bits, with a byte for each.
    across: u128,
}

impl<B: Bits> Cover<B> {
    /// The numbers of the two bits of each base pair and link.
    pub(super) fn across(&self) -> impl Iterator<Item = [u32; 2]> {
        let pairs: [[u8; 2]; 8] = bytemuck::cast(self.across);
        pairs.into_iter().filter(|&pair| pair != [0, 0]).map(|pair| pair.map(u32::from))
    }

    /// As a proof states it.
    pub(crate) fn bytes(&self, masks: &Masks<B>) -> Vec<u8> {
        let byte = |bit: u32| (bit / masks.stride * (masks.rows + 1) + bit % masks.stride) as u8;
        let singles = bits(self.short_column & masks.top | self.lowers);
        let mut bytes = Vec::from_iter(singles.map(|cell| byte(number(cell))));
        for [one, other] in self.across() {
            bytes.extend([byte(one) + Step::ACROSS, byte(other)]);
        }
        bytes
    }
}

#[inline(always)]
fn number(cell: impl Bits) -> u32 {
    cell.widen().trailing_zeros()
}

/// `W` has a lane for each slope.
#[derive(Clone, Copy)]
pub(super) struct Draft<W: Word> {
    pub cover: Cover<W::Lane>,
    pub claims: W::Lane,
    /// The cells that no new pair may take.
    pub taken: W::Lane,
    /// The even cells if the prover has the parity, and otherwise none.
    pub linkable: W::Lane,
    /// The columns of all the links, and those of the latest.
    linked: W::Lane,
    last_linked: W::Lane,
    /// The first cells of the lines that hold both cells of a base pair or a link.
    pub spoilt: W,
}

impl<B: Bits, W: Word<Lane = B>> Draft<W> {
    /// The start for a prover without the parity.
    #[inline(always)]
    pub(super) fn empty() -> Self {
        Self {
            cover: Cover { short_column: B::ZERO, lowers: B::ZERO, across: 0 },
            claims: B::ZERO,
            taken: B::ZERO,
            linkable: B::ZERO,
            linked: B::ZERO,
            last_linked: B::ZERO,
            spoilt: W::splat(B::ZERO),
        }
    }

    /// The start for a prover with the parity, which claims every `even` cell that is `buried`.
    #[inline(always)]
    pub(super) fn with_parity(even: B, buried: B) -> Self {
        Self { claims: even & buried, linkable: even, ..Self::empty() }
    }

    /// The start from a threat that gives the prover the parity. It must stay claimed, so no pair may
    /// take it or the cell beneath, and no link may stand above it.
    #[inline(always)]
    pub(super) fn with_odd_threat(masks: &Masks<B>, threat: B, buried: B) -> Self {
        let column = columns_of(masks, threat);
        let mut draft = Self::with_parity(masks.even ^ column, buried);
        draft.cover.short_column = column;
        draft.taken = threat >> 1 | threat | above(masks, threat);
        draft
    }

    /// Claims what is `claimable` in the column of `cell`, for a prover that has no parity and no claims.
    #[inline(always)]
    pub(super) fn with_one_column(mut self, masks: &Masks<B>, claimable: B, cell: B) -> Self {
        self.cover.short_column = columns_of(masks, cell);
        self.claims = claimable & self.cover.short_column;
        self
    }

    /// A *vertical pair* is an empty cell and the one over it. The prover answers the lower with the upper,
    /// though it may have to play the lower itself. So the opponent gets the upper only once the prover has the lower.
    ///
    /// ```text
    /// | u  u  X  X |    X needs both cells `u`. By then O has both cells `l`, and has won.
    /// | l  l  O  O |    This is Allis's *before*.
    /// ```
    #[inline(always)]
    pub(super) fn with_verticals(mut self, masks: &Masks<B>, lowers: B) -> Self {
        self.cover.lowers = self.cover.lowers | lowers;
        self.taking(masks, lowers | lowers << 1)
    }

    /// A *base pair* is two playable cells. The prover answers either with the other.
    ///
    /// ```text
    /// | b  X  X  b |    X needs both cells `b`, and gets at most one. This is Allis's *baseinverse*.
    /// ```
    #[inline(always)]
    pub(super) fn with_base_pair(
        self,
        masks: &Masks<B>,
        compass: Compass<W>,
        cells: [B; 2],
    ) -> Option<Self> {
        self.taking(masks, cells[0] | cells[1]).spoiling(masks, compass, cells)
    }

    /// A *link* is two vertical pairs in different columns, whose `lowers` are even cells. The prover leaves
    /// both of those alone, so the opponent must be first to play one, and the prover gets the cell over it.
    ///
    /// ```text
    /// | u  X  X  u |    X needs both cells `u`, and gets at most one. This is Allis's *lowinverse*.
    /// | l  O  X  l |
    /// ```
    ///
    /// The prover can always wait. If every column with an odd count has such a cell playable, there is an odd
    /// number of those columns. Each has one partner, so some partner has not come to its link yet, and the
    /// prover plays there. That is why a column is linked to only one other, and has no claims beneath a link.
    #[inline(always)]
    pub(super) fn with_link(
        mut self,
        masks: &Masks<B>,
        compass: Compass<W>,
        lowers: [B; 2],
    ) -> Option<Self> {
        let both = lowers[0] | lowers[1];
        let columns = columns_of(masks, both);
        // Any two partners could be linked again, but only the latest are known.
        if columns & self.linked != B::ZERO && columns != self.last_linked {
            return None;
        }
        self.linked = self.linked | columns;
        self.last_linked = columns;
        self.claims = self.claims & (!columns | above(masks, both));
        self.with_verticals(masks, both).spoiling(masks, compass, [lowers[0] << 1, lowers[1] << 1])
    }

    /// A claim needs its own cell and the one beneath.
    #[inline(always)]
    fn taking(mut self, masks: &Masks<B>, cells: B) -> Self {
        self.taken = self.taken | cells;
        self.claims = self.claims & !(cells | over(masks, cells));
        self
    }

    /// Notes that the prover gets one of two cells, if the cover has room for that.
    #[inline(always)]
    fn spoiling(
        mut self,
        masks: &Masks<B>,
        compass: Compass<W>,
        [one, other]: [B; 2],
    ) -> Option<Self> {
        if self.cover.across.leading_zeros() < 16 {
            return None;
        }
        self.cover.across = self.cover.across << 16 | u128::from(number(one) << 8 | number(other));
        let with_one = starts_holding(masks, W::splat(one), compass);
        let with_other = starts_holding(masks, W::splat(other), compass);
        self.spoilt = self.spoilt | with_one & with_other;
        Some(self)
    }
}
