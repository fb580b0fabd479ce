//! Numbering the positions of a ply, so that a book needs no keys.
//!
//! A position is a *shape* (its column heights) and a *colouring* (which of its discs, counted up
//! each column from the left, belong to the side to move). Its slot is
//! `shape number * colourings + colouring number`, for whichever of it and its mirror image is the
//! lesser.

use connect4_core::Size;

use super::BookError;
use crate::basis::{Score, SolveError};
use crate::engine::exact::{self, Masks, Position, bits};

/// The most slots that one ply may have. The builder keeps a byte for each.
const SLOT_LIMIT: u64 = 1 << 28;
/// Past this many discs, the colourings of one shape are already over the limit.
const DEPTH_LIMIT: usize = 30;

/// Looks up the stored score at a ply and slot.
pub(crate) type Stored<'a> = dyn Fn(usize, usize) -> Option<Score> + 'a;

#[derive(Clone)]
pub(crate) struct Slots {
    size: Size,
    depth: usize,
    masks: Masks<u128>,
    /// `shapes[c][n]`: the ways to stack `n` discs in `c` columns.
    shapes: Vec<[u64; DEPTH_LIMIT + 1]>,
    /// `choose[n][k]`: binomial coefficients.
    choose: Vec<[u64; DEPTH_LIMIT + 2]>,
}

impl Slots {
    pub(crate) fn new(size: Size, depth: usize) -> Result<Self, BookError> {
        if !exact::fits(size) {
            return Err(SolveError::Unsupported(size).into());
        }
        let mut shapes = vec![std::array::from_fn(|n| u64::from(n == 0))];
        for c in 0..size.cols() {
            let fewer: [u64; DEPTH_LIMIT + 1] = shapes[c];
            shapes.push(std::array::from_fn(|n| {
                fewer[n.saturating_sub(size.rows())..=n].iter().sum()
            }));
        }
        let mut choose = vec![std::array::from_fn(|k| u64::from(k == 0))];
        for n in 0..DEPTH_LIMIT {
            let row: [u64; DEPTH_LIMIT + 2] = choose[n];
            choose.push(std::array::from_fn(|k| row[k] + if k > 0 { row[k - 1] } else { 0 }));
        }
        let fits = |&ply: &usize| {
            shapes[size.cols()][ply].saturating_mul(choose[ply][ply / 2]) <= SLOT_LIMIT
        };
        let most = (0..=size.cells().min(DEPTH_LIMIT)).take_while(fits).last().unwrap_or(0);
        if depth > most {
            return Err(BookError::TooDeep { size, depth, most });
        }
        let masks = Masks::<u128>::of(size);
        Ok(Self { size, depth, masks, shapes, choose })
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    pub(crate) fn depth(&self) -> usize {
        self.depth
    }

    pub(crate) fn masks(&self) -> &Masks<u128> {
        &self.masks
    }

    /// The plies that are stored, deepest first. The others are one move away from these.
    pub(crate) fn plies(&self) -> impl Iterator<Item = usize> + use<> {
        (0..=self.depth).rev().step_by(2)
    }

    pub(crate) fn shapes(&self, ply: usize) -> usize {
        self.shapes[self.size.cols()][ply] as usize
    }

    pub(crate) fn colourings(&self, ply: usize) -> usize {
        self.choose[ply][ply / 2] as usize
    }

    pub(crate) fn len(&self, ply: usize) -> usize {
        self.shapes(ply) * self.colourings(ply)
    }

    pub(crate) fn slot(&self, position: Position) -> usize {
        let mirrored = position.mirrored(&self.masks);
        let Position { mine, filled } =
            std::cmp::min_by_key(position, mirrored, |p| (p.filled, p.mine));
        let (mut shape, mut rest) = (0, position.ply());
        for c in 0..self.size.cols() {
            let height = (filled & self.masks.column(c)).count_ones() as usize;
            shape += (0..height)
                .map(|lower| self.shapes[self.size.cols() - 1 - c][rest - lower])
                .sum::<u64>();
            rest -= height;
        }
        let my_discs = bits(filled).enumerate().filter(|(_, bit)| mine & bit != 0);
        let colouring: u64 = my_discs.enumerate().map(|(k, (n, _))| self.choose[n][k + 1]).sum();
        shape as usize * self.colourings(position.ply()) + colouring as usize
    }

    /// The arrangements in the slots from `first` to the end of its shape, whether games can reach
    /// them or not.
    pub(crate) fn positions_from(
        &self,
        ply: usize,
        first: usize,
    ) -> impl Iterator<Item = Position> + use<> {
        let colourings = self.colourings(ply);
        let (mut shape, mut rest, mut filled) = ((first / colourings) as u64, ply, 0);
        for c in 0..self.size.cols() {
            for cell in bits(self.masks.column(c)) {
                let ending_here = self.shapes[self.size.cols() - 1 - c][rest];
                if shape < ending_here {
                    break;
                }
                (shape, rest, filled) = (shape - ending_here, rest - 1, filled | cell);
            }
        }
        let (mut number, mut colouring) = ((first % colourings) as u64, 0_u64);
        for k in (1..=ply / 2).rev() {
            let n = (0..ply).rfind(|&n| self.choose[n][k] <= number).unwrap_or(0);
            (number, colouring) = (number - self.choose[n][k], colouring | 1 << n);
        }
        let cells: Vec<_> = bits(filled).collect();
        let next = |&set: &u64| {
            // The next larger number with as many set bits.
            let carried = set + (set & set.wrapping_neg());
            (set != 0).then(|| carried | (set ^ carried) >> (2 + set.trailing_zeros()))
        };
        std::iter::successors(Some(colouring), next).take(colourings - first % colourings).map(
            move |set| {
                let mine = bits(set.into())
                    .fold(0, |mine, bit| mine | cells[bit.trailing_zeros() as usize]);
                Position { mine, filled }
            },
        )
    }

    /// The positions of a ply that need a stored score, one of each mirror pair.
    ///
    /// They come in the order of a depth-first walk, so neighbours share most of their discs, and
    /// with those much of their search.
    pub(crate) fn reachable(&self, ply: usize) -> Vec<Position> {
        let mut seen: Vec<_> = (0..=ply).map(|ply| vec![false; self.len(ply)]).collect();
        let (mut stack, mut found) = (vec![Position::default()], Vec::new());
        while let Some(position) = stack.pop() {
            if std::mem::replace(&mut seen[position.ply()][self.slot(position)], true) {
                continue;
            }
            if position.ply() == ply {
                found.extend(position.obvious(&self.masks).is_none().then_some(position));
            } else if !position.has_line(&self.masks) {
                stack.extend(position.children(&self.masks));
            }
        }
        found
    }

    /// The score of a position within the book's depth.
    pub(crate) fn score(&self, position: Position, stored: &Stored<'_>) -> Option<Score> {
        position.obvious(&self.masks).or_else(|| {
            match self.depth.checked_sub(position.ply())? % 2 {
                0 => stored(position.ply(), self.slot(position)),
                _ => self.best_child(position, stored),
            }
        })
    }

    /// The score of an unfinished position, if all its children have one.
    pub(crate) fn best_child(&self, position: Position, stored: &Stored<'_>) -> Option<Score> {
        let mut children = position.children(&self.masks);
        children
            .try_fold(Score(i32::MIN), |best, child| Some(best.max(-self.score(child, stored)?)))
    }
}
