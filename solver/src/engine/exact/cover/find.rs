//! The search for a cover: take a line that the opponent can still make, and try each way of spoiling it.
//!
//! A new pair may cost claims, and so bring lines back to life. They are worked out again for each draft.
//!
//! These saved less than a tenth of the nodes, and no time: letting the prover's line beneath be shifted
//! along the opponent's, ranking a move by how near it comes to a cover, and trying covers before the table.

use arrayvec::ArrayVec;

use super::compass::{Compass, in_lane, occupied};
use super::draft::{Cover, Draft};
use super::{Aim, columns_of, wins_within};
use crate::engine::exact::children::Node;
use crate::engine::exact::lines::{
    UP, above, bits, cells_of_lines, line_starts, lowest, over, playable, slopes, starts_holding,
    starts_holding_two, under,
};
use crate::engine::exact::masks::Masks;
use crate::engine::exact::word::{Bits, Word};

/// Most searches end within three drafts, and four times this many find hardly any more covers.
const MOST_DRAFTS: usize = 32;
/// So few that a list of them fits in a page of the stack.
const MOST_WAITING: usize = 24;

/// A cover for the side whose move led to `child`, if a short search finds one. `W` needs three or four lanes.
#[inline(always)]
pub(crate) fn find<B: Bits, W: Word<Lane = B>>(
    masks: &Masks<B>,
    child: &Node<B>,
    aim: Aim,
) -> Option<Cover<B>> {
    let finder = Finder::<W> {
        masks,
        compass: Compass::new(masks),
        mine: child.mine ^ child.filled,
        theirs: child.mine,
        threats: child.their_threats,
        empty: masks.board ^ child.filled,
        playable: playable(masks, child.filled),
        is_odd: child.free % 2 == 1,
    };
    let mut waiting = Waiting(ArrayVec::new());
    finder.start(aim, &mut waiting);
    for _ in 0..MOST_DRAFTS {
        let draft = waiting.0.pop()?;
        if finder.is_cover(&draft, aim, &mut waiting) {
            return Some(draft.cover);
        }
    }
    None
}

/// The drafts that have still to be tried, the likeliest last.
struct Waiting<W: Word>(ArrayVec<Draft<W>, MOST_WAITING>);

impl<W: Word> Waiting<W> {
    /// A draft that finds no room is only a chance missed.
    #[inline(always)]
    fn offer(&mut self, draft: impl Into<Option<Draft<W>>>) {
        if let Some(draft) = draft.into() {
            let _ = self.0.try_push(draft);
        }
    }
}

/// A position, as the prover sees it.
struct Finder<'a, W: Word> {
    masks: &'a Masks<W::Lane>,
    compass: Compass<W>,
    mine: W::Lane,
    theirs: W::Lane,
    threats: W::Lane,
    empty: W::Lane,
    playable: W::Lane,
    /// Whether the empty cells are odd in number.
    is_odd: bool,
}

/// The cells that a draft leaves for each rule.
struct Spare<B> {
    /// For the lower cell of a vertical pair. Those that it has already are among them.
    lowers: B,
    /// The same, in a link.
    linkable: B,
    /// For a base pair.
    playable: B,
    /// For the claims of one column.
    claimable: B,
}

impl<B: Bits, W: Word<Lane = B>> Finder<'_, W> {
    #[inline(always)]
    fn start(&self, aim: Aim, waiting: &mut Waiting<W>) {
        let masks = self.masks;
        let buried = self.empty & !self.playable;
        if !self.is_odd {
            return waiting.offer(Draft::with_parity(masks.even, buried));
        }
        if aim == Aim::NotLose {
            waiting.offer(Draft::empty());
        }
        let mut odd_threats = self.threats & buried & !masks.even;
        while odd_threats != B::ZERO {
            let threat = lowest(odd_threats);
            odd_threats = odd_threats & !columns_of(masks, threat);
            waiting.offer(Draft::with_odd_threat(masks, threat, buried));
        }
    }

    /// Whether `draft` is a cover. If it could become one, this offers each way of spoiling one more line.
    #[inline(always)]
    fn is_cover(&self, draft: &Draft<W>, aim: Aim, waiting: &mut Waiting<W>) -> bool {
        let &Self { masks, compass, threats, empty, .. } = self;
        let lowers = draft.cover.lowers;
        let sure = self.mine | draft.claims;
        let sure_lines = self.lines_in(sure);
        let stops = threats & draft.claims;
        // Claims are only ever given up, so a draft that would not win now never will.
        match aim {
            Aim::Win if occupied(sure_lines) == 0 => return false,
            Aim::WinWithin(plies) if wins_within(masks, empty, stops, plies) == 0 => return false,
            _ => {}
        }

        // The opponent gets no claim, and no cell that it could reach only once the prover has won.
        let room = self.theirs
            | empty & !draft.claims & !above(masks, stops) & !over(masks, threats & lowers);
        let too_late = above(masks, sure_lines) | over(masks, self.lines_in(sure | lowers));
        let live = self.lines_in(room) & !too_late & !draft.spoilt;
        let upright = line_starts(masks, room, UP) & !self.upright_holding(lowers);

        let spare = self.spare(draft);
        let by_before = over(masks, self.lines_in(sure | spare.lowers));
        let by_one_cell = over(masks, threats & spare.lowers) | spare.claimable;
        let by_one_cell = starts_holding(masks, W::splat(by_one_cell), compass);
        let by_two_cells = starts_holding_two(masks, W::splat(spare.playable), compass)
            | starts_holding_two(masks, W::splat(spare.linkable << 1), compass);
        let stubborn = live & !(by_before | by_one_cell | by_two_cells);
        if occupied(stubborn) != 0 || upright & !self.upright_holding(spare.lowers) != B::ZERO {
            return false;
        }

        if occupied(live) != 0 {
            // The fewer the ways of spoiling a line, the sooner a failure shows. Each of these is a better guess than the last.
            let with_few_gaps = starts_holding_two(masks, W::splat(self.theirs), compass);
            let mut lines = live;
            for likely in [!by_before, with_few_gaps, !(by_before | by_two_cells)] {
                lines = if occupied(live & likely) == 0 { lines } else { live & likely };
            }
            let lane = occupied(lines).trailing_zeros() as usize;
            let start = lowest(in_lane(lines, lane));
            let cells = cells_of_lines(masks, start, slopes(masks)[lane.min(2)]);
            let has_line_beneath = in_lane(by_before, lane) & start != B::ZERO;
            self.spoil(draft, &spare, cells, has_line_beneath, waiting);
            return false;
        }
        let cells = cells_of_lines(masks, lowest(upright), UP);
        for lower in bits(cells & cells >> 1 & spare.lowers) {
            waiting.offer(draft.with_verticals(masks, lower));
        }
        upright == B::ZERO
    }

    #[inline(always)]
    fn spare(&self, draft: &Draft<W>) -> Spare<B> {
        let masks = self.masks;
        let free = self.empty & !draft.taken;
        let lowers = draft.cover.lowers | free & under(masks, free);
        let may_claim = self.is_odd && draft.cover.short_column == B::ZERO;
        let claimable = if may_claim { free & over(masks, free) & !masks.even } else { B::ZERO };
        Spare {
            lowers,
            linkable: lowers & draft.linkable,
            playable: self.playable & free,
            claimable,
        }
    }

    /// Offers each way of spoiling the sloping line that has these cells.
    #[inline(always)]
    fn spoil(
        &self,
        draft: &Draft<W>,
        spare: &Spare<B>,
        cells: B,
        has_line_beneath: bool,
        waiting: &mut Waiting<W>,
    ) {
        let &Self { masks, compass, .. } = self;
        let beneath = under(masks, cells) & self.empty;
        let mut others = beneath & spare.linkable;
        for one in bits(others) {
            others = others ^ one;
            for other in bits(others) {
                waiting.offer(draft.with_link(masks, compass, [one, other]));
            }
        }
        for cell in bits(cells & spare.claimable) {
            waiting.offer(draft.with_one_column(masks, spare.claimable, cell));
        }
        // A threat beneath takes one of the pairs that the whole line beneath would take.
        let threats = beneath & self.threats & spare.lowers;
        if has_line_beneath && threats == B::ZERO {
            waiting.offer(draft.with_verticals(masks, beneath & !draft.claims));
        }
        for threat in bits(threats) {
            waiting.offer(draft.with_verticals(masks, threat));
        }
        let mut others = cells & spare.playable;
        for one in bits(others) {
            others = others ^ one;
            for other in bits(others) {
                waiting.offer(draft.with_base_pair(masks, compass, [one, other]));
            }
        }
    }

    /// The first cells of the sloping lines within `cells`.
    #[inline(always)]
    fn lines_in(&self, cells: B) -> W {
        line_starts(self.masks, W::splat(cells), self.compass)
    }

    /// The first cells of the upright lines that hold one of `lowers`, and the cell over it.
    #[inline(always)]
    fn upright_holding(&self, lowers: B) -> B {
        let mut starts = lowers;
        for _ in 2..self.masks.connect {
            starts = lowers | starts >> 1;
        }
        starts
    }
}
