//! Numbering the positions of a ply, so that a book needs no keys.
//!
//! A position is a *shape* (its column heights) and a *colouring* (which of its discs, counted up
//! each column from the left, belong to the side to move). Its slot is
//! `shape number * colourings + colouring number`, for whichever of it and its mirror image is the
//! lesser.

use connect4_core::Size;

use super::BookError;
use crate::engine::exact::{self, Masks, Position, bits};
use crate::{Score, SolveError};

/// The most slots that one ply may have. The builder keeps a byte for each.
const SLOT_LIMIT: u64 = 1 << 28;
/// Past this many discs, the colourings of one shape are already over the limit.
const DEPTH_LIMIT: usize = 30;

/// Where a position's score is kept: its ply, shape number and colouring number.
pub(crate) type Place = (usize, usize, usize);

/// Looks up a stored score.
pub(crate) type Stored<'a> = dyn Fn(Place) -> Option<Score> + 'a;

pub(crate) struct Slots {
    pub size: Size,
    pub depth: usize,
    pub masks: Masks<u128>,
    /// `shapes[c][n]`: the ways to stack `n` discs in `c` columns.
    shapes: Vec<[u64; DEPTH_LIMIT + 1]>,
    /// `shapes_up_to[c][n]`: the ways to stack at most `n` discs in `c` columns.
    shapes_up_to: Vec<[u64; DEPTH_LIMIT + 1]>,
    /// `choose[n][k]`: binomial coefficients.
    choose: Vec<[u64; DEPTH_LIMIT + 2]>,
}

impl Slots {
    pub(crate) fn new(size: Size, depth: usize) -> Result<Self, BookError> {
        if !exact::fits_bitboards(size) {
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
        let running_totals =
            |row: &[u64; DEPTH_LIMIT + 1]| std::array::from_fn(|n| row[..=n].iter().sum());
        let shapes_up_to = shapes.iter().map(running_totals).collect();
        Ok(Self { size, depth, masks, shapes, shapes_up_to, choose })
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
        self.slot_at(self.place(position))
    }

    pub(super) fn slot_at(&self, (ply, shape, colouring): Place) -> usize {
        shape * self.colourings(ply) + colouring
    }

    /// A position's ply, shape number and colouring number.
    pub(crate) fn place(&self, position: Position) -> Place {
        let mirrored = position.mirrored(&self.masks);
        let Position { mut mine, mut filled } =
            std::cmp::min_by_key(position, mirrored, |p| (p.filled, p.mine));
        let ply = position.ply();
        let mut shape = 0;
        let mut counted = 0;
        let mut set = 0_u32;
        for columns_after in (0..self.size.cols()).rev() {
            let height = (filled as u32).trailing_ones() as usize;
            // The shapes that agree so far but are lower here come first.
            let at_most = &self.shapes_up_to[columns_after];
            shape += at_most[ply - counted] - at_most[ply - counted - height];
            set |= (mine as u32 & ((1 << height) - 1)) << counted;
            counted += height;
            mine >>= self.masks.stride % 64;
            filled >>= self.masks.stride % 64;
        }
        let mut colouring = 0;
        for k in 1..=ply / 2 {
            colouring += self.choose[set.trailing_zeros() as usize][k];
            set &= set - 1;
        }
        (ply, shape as usize, colouring as usize)
    }

    /// The filled cells of the shape with this number.
    pub(super) fn shape(&self, ply: usize, number: usize) -> u128 {
        let mut number = number as u64;
        let mut rest = ply;
        let mut filled = 0;
        for c in 0..self.size.cols() {
            for cell in bits(self.masks.column(c)) {
                let ending_here = self.shapes[self.size.cols() - 1 - c][rest];
                if number < ending_here {
                    break;
                }
                number -= ending_here;
                rest -= 1;
                filled |= cell;
            }
        }
        filled
    }

    /// The colourings from number `first` on, whether games can reach them or not. Each has a bit
    /// for each disc of the side to move.
    pub(super) fn colourings_from(&self, ply: usize, first: usize) -> impl Iterator<Item = u64> {
        let mut number = first as u64;
        let mut colouring = 0_u64;
        for k in (1..=ply / 2).rev() {
            let n = (0..ply).rfind(|&n| self.choose[n][k] <= number).unwrap_or(0);
            number -= self.choose[n][k];
            colouring |= 1 << n;
        }
        let next = |&set: &u64| {
            // The next larger number with as many set bits.
            let carried = set + (set & set.wrapping_neg());
            (set != 0).then(|| carried | (set ^ carried) >> (2 + set.trailing_zeros()))
        };
        std::iter::successors(Some(colouring), next).take(self.colourings(ply) - first)
    }

    /// The positions of a ply that need a stored score, one of each mirror pair.
    ///
    /// They come in the order of a depth-first walk, so neighbours share most of their discs, and
    /// with those much of their search.
    pub(crate) fn reachable(&self, ply: usize) -> Vec<Position> {
        let mut seen: Vec<_> = (0..=ply).map(|ply| vec![false; self.len(ply)]).collect();
        let mut stack = vec![Position::default()];
        let mut found = Vec::new();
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
        let obvious = || position.obvious(&self.masks);
        match self.depth.checked_sub(position.ply())? % 2 {
            0 => stored(self.place(position)).or_else(obvious),
            _ => obvious().or_else(|| self.best_child(position, stored)),
        }
    }

    /// The score of an unfinished position, if all its children have one.
    pub(crate) fn best_child(&self, position: Position, stored: &Stored<'_>) -> Option<Score> {
        let mut best = Score(i32::MIN);
        self.for_each_child(position, stored, |score| best = best.max(score))?;
        Some(best)
    }

    /// Visits what each move is worth, from the left, unless one has no score.
    pub(crate) fn for_each_child(
        &self,
        position: Position,
        stored: &Stored<'_>,
        mut visit: impl FnMut(Score),
    ) -> Option<()> {
        let mut found = [None; Size::MAX];
        if self.depth.checked_sub(position.ply() + 1)? % 2 == 0 {
            // With every place known first, the look-ups wait for memory together.
            let mut places = [(0, 0, 0); Size::MAX];
            let children = places.iter_mut().zip(position.children(&self.masks));
            let count = children.map(|(place, child)| *place = self.place(child)).count();
            for (score, &place) in found.iter_mut().zip(&places[..count]) {
                *score = stored(place);
            }
        }
        for (score, child) in found.into_iter().zip(position.children(&self.masks)) {
            visit(-score.or_else(|| self.score(child, stored))?);
        }
        Some(())
    }
}
