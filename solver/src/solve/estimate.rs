//! Guesses at columns that are too early to prove.

use std::fmt;

use connect4_core::{Board, Column};
use serde::{Deserialize, Serialize};

use crate::Limits;
use crate::engine::exact::{self, DepthSearch};
use crate::engine::plain::AlphaBeta;

/// The most positions that one estimate looks at, whatever the limits.
const MOST_NODES: u64 = 1_000_000;
/// The value, in each search's units, that counts as half way to certainty.
const HALF_WAY: f64 = 120.0;
const PLAIN_HALF_WAY: f64 = 500.0;

/// A guess at how good a move is. It proves nothing, unlike a [`Score`](crate::Score).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Estimate(i8);

impl Estimate {
    /// A guess for each legal column, from the left, from as deep a search as `limits` allow. It is
    /// empty if they allow none at all.
    pub fn columns(board: &Board, limits: &Limits) -> Vec<(Column, Self)> {
        let limits = limits.clone().nodes(MOST_NODES);
        let mut depth_search =
            exact::fits_bitboards(board.size()).then(|| DepthSearch::new(board, &limits));
        let mut estimates = Vec::new();
        for depth in 0..board.size().cells() - board.ply() {
            let estimate = |(column, child): (Column, Board)| {
                let value = match &mut depth_search {
                    Some(depth_search) => f64::from(depth_search.value(&child, depth)?) / HALF_WAY,
                    None => AlphaBeta::judge(&child, depth, &limits)? as f64 / PLAIN_HALF_WAY,
                };
                let lean = -100.0 * value / (1.0 + value.abs());
                Some((column, Self(lean.clamp(-99.0, 99.0) as i8)))
            };
            match board.children().map(estimate).collect() {
                Some(deeper) => estimates = deeper,
                None => break,
            }
        }
        estimates
    }

    /// From -99, which looks lost for the side that makes the move, to 99, which looks won.
    pub fn lean(self) -> i32 {
        self.0.into()
    }
}

/// Shows `looks good`, `looks even` or `looks bad`.
impl fmt::Display for Estimate {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self.0 {
            25.. => "looks good",
            -24..25 => "looks even",
            _ => "looks bad",
        })
    }
}
