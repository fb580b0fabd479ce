//! Counting the complete games that continue from a position.

use std::fmt;
use std::hash::Hash;

use connect4_core::Board;
use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::plain::Grid;
use crate::Limits;

/// The most memory that remembered counts may take, in bytes.
const MEMORY: usize = 256 << 20;
/// The positions of each ply that [`lower_bound`] follows.
const BEAM: usize = 1000;
/// The positions between looks at the limits.
const CHECK_EVERY: u32 = 1024;

/// How many complete games continue from a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Count {
    /// Just this many. A finished game counts as one.
    Exactly(u128),
    /// Counting stopped at the cap or at a limit, having proved this much.
    MoreThan(u128),
}

impl Count {
    /// The cap that the front ends use unless told otherwise.
    pub const DEFAULT_CAP: u128 = 1_000_000_000_000;

    /// Counts up to `cap`, within `limits` and 256 MB of memory.
    ///
    /// ```
    /// use connect4_core::{Board, Side, Size};
    /// use connect4_solver::{Count, Limits};
    ///
    /// let board = Board::new(Size::new(2, 3, 4)?, Side::X);
    /// assert_eq!(Count::games(&board, 1000, &Limits::none()), Count::Exactly(90));
    /// assert_eq!(Count::games(&board, 50, &Limits::none()), Count::MoreThan(50));
    /// # Ok::<(), connect4_core::SizeError>(())
    /// ```
    pub fn games(board: &Board, cap: u128, limits: &Limits) -> Self {
        let at_least = lower_bound(board, cap, limits);
        if at_least > cap {
            return Self::MoreThan(cap);
        }
        match Self::exhaustively(board, cap, limits) {
            Self::MoreThan(games) => Self::MoreThan(games.max(at_least - 1)),
            exactly => exactly,
        }
    }

    fn exhaustively(board: &Board, cap: u128, limits: &Limits) -> Self {
        let size = board.size();
        let width = size.rows() + 1;
        if width * size.cols() <= 128 {
            let key = |columns: &[u32], mirror: bool| {
                let pack = |key: u128, column: &u32| key << width | u128::from(*column);
                if mirror { columns.iter().rfold(0, pack) } else { columns.iter().fold(0, pack) }
            };
            Counter::run(board, cap, limits, key, 0)
        } else {
            let key = |columns: &[u32], mirror: bool| -> Box<[u32]> {
                if mirror { columns.iter().rev().copied().collect() } else { columns.into() }
            };
            Counter::run(board, cap, limits, key, 4 * size.cols() + 16)
        }
    }
}

/// A number of games that there are at least, which soon passes `cap` if there are far more.
///
/// Different move orders of one length all go on to different games. This follows, ply by ply, only
/// the positions that the most orders lead to.
fn lower_bound(board: &Board, cap: u128, limits: &Limits) -> u128 {
    let mut beam = vec![(*board, 1_u128)];
    let mut most = 1;
    while !beam.is_empty() && most <= cap && !limits.reached() {
        // A list beside the map keeps ties, and so the result, from depending on the hash's seed.
        let mut next = Vec::<(Board, u128)>::new();
        let mut places = HashMap::default();
        for (board, orders) in &beam {
            for (_, child) in board.children() {
                let place = *places.entry(child).or_insert_with(|| {
                    next.push((child, 0));
                    next.len() - 1
                });
                next[place].1 = next[place].1.saturating_add(*orders);
            }
        }
        most = most.max(next.iter().fold(0_u128, |sum, (_, orders)| sum.saturating_add(*orders)));
        next.sort_by_cached_key(|&(_, orders)| std::cmp::Reverse(orders));
        next.truncate(BEAM);
        beam = next;
    }
    most
}

/// Shows plain digits, or `more than N`.
/// `{:#}` puts commas between the thousands, for people.
impl fmt::Display for Count {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (preface, games) = match self {
            Self::Exactly(games) => ("", games),
            Self::MoreThan(games) => ("more than ", games),
        };
        let mut digits = games.to_string();
        if f.alternate() {
            let gaps = (0..digits.len()).rev().skip(2).step_by(3).filter(|&gap| gap > 0);
            gaps.for_each(|gap| digits.insert(gap, ','));
        }
        write!(f, "{preface}{digits}")
    }
}

struct Counter<'a, K, F> {
    grid: Grid,
    /// Each column as a 1 followed by a bit per disc, which identifies the position.
    columns: Vec<u32>,
    key: F,
    known: HashMap<K, u128>,
    most_known: usize,
    /// The games counted so far. No game is counted twice, so this is a proved lower bound.
    found: u128,
    cap: u128,
    limits: &'a Limits,
    visits: u32,
}

impl<'a, K: Hash + Eq, F: Fn(&[u32], bool) -> K> Counter<'a, K, F> {
    fn run(board: &Board, cap: u128, limits: &'a Limits, key: F, key_heap: usize) -> Count {
        let code = |column| {
            board.discs(column).fold(1, |code, side| code << 1 | u32::from(side != board.first()))
        };
        let mut counter = Self {
            grid: Grid::new(board),
            columns: board.size().columns().map(code).collect(),
            key,
            known: HashMap::default(),
            // A hash map may be half empty, and holds its old table while it grows.
            most_known: MEMORY / (2 * (size_of::<(K, u128)>() + 2) + key_heap) / 2,
            found: 0,
            cap,
            limits,
            visits: 0,
        };
        let counted = if board.is_over() { counter.add(1) } else { counter.count() };
        counted.map_or_else(Count::MoreThan, |()| Count::Exactly(counter.found))
    }

    /// An error holds a number that the whole count is proved to exceed.
    fn add(&mut self, games: u128) -> Result<(), u128> {
        self.found =
            self.found.checked_add(games).filter(|&found| found <= self.cap).ok_or(self.cap)?;
        Ok(())
    }

    /// Adds the games that continue from the grid's unfinished position.
    fn count(&mut self) -> Result<(), u128> {
        self.visits = self.visits.wrapping_add(1);
        // This position has at least one game, and it is not among those found.
        if self.known.len() >= self.most_known
            || self.visits.is_multiple_of(CHECK_EVERY)
                && self.limits.reached_after(CHECK_EVERY.into())
        {
            return Err(self.found);
        }
        let mover = self.grid.mover();
        for column in 0..self.grid.cols() {
            if !self.grid.is_open(column) {
                continue;
            } else if self.grid.wins(mover, column) || self.grid.empty() == 1 {
                self.add(1)?;
                continue;
            }
            self.columns[column] = self.columns[column] << 1 | mover as u32;
            let key = (self.key)(&self.columns, self.columns.iter().rev().lt(&self.columns));
            // Playing on the grid costs more than a look-up, so it waits for a miss.
            if let Some(&games) = self.known.get(&key) {
                self.add(games)?;
            } else {
                let before = self.found;
                self.grid.play(column);
                self.count()?;
                self.grid.undo(column);
                self.known.insert(key, self.found - before);
            }
            self.columns[column] >>= 1;
        }
        Ok(())
    }
}
