//! The learnt evaluator, from which every estimate comes. It may choose moves, and never decides a score.

mod built_in;
mod counted_board;
mod descent;
mod estimate;
mod file;
mod forecaster;
mod inputs;
mod learner;
mod network;
mod search;

use std::fmt;
use std::sync::Arc;

use connect4_core::{Board, Column};

use crate::Limits;
use network::Network;
use search::GameSearch;

pub(crate) use counted_board::CountedBoard;
pub(crate) use descent::Example;
pub use estimate::{Chance, Estimate};
pub use file::EvaluatorError;
pub(crate) use forecaster::{Forecaster, Student, Task};
pub use learner::Learner;
pub(crate) use network::share;

/// Finding the best move gets this share of an estimate's limits. The rest is for the other columns.
const BEST_MOVE_SHARE: f64 = 0.6;

/// A small network that judges a position on a board of any size, and a game search on top of it.
///
/// ```
/// use connect4_core::{Game, Size};
/// use connect4_solver::{Evaluator, Limits};
///
/// // Only columns 3 and 6 stop three in a row with both ends open.
/// let game = Game::from_moves(Size::new(9, 9, 4)?, "445")?;
/// let estimate = Evaluator::built_in().estimate(game.board(), &Limits::none().nodes(10_000));
/// let (column, _chance) = estimate.best().unwrap();
/// assert!([3, 6].contains(&column.number()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone)]
pub struct Evaluator(Arc<Network>);

impl Evaluator {
    /// Each column's chance, from as deep a search as `limits` allow. Under a limit of nodes alone, it repeats.
    pub fn estimate(&self, board: &Board, limits: &Limits) -> Estimate {
        let mut moves = Vec::from_iter(board.legal_moves());
        if moves.is_empty() {
            return Estimate::default();
        }
        moves.sort_by_key(|&column| board.size().off_centre(column));
        let mut search = GameSearch::new(&self.0, board, &moves, &limits.share(BEST_MOVE_SHARE));
        search.find_best();
        let chance = |(column, value)| (column, Chance::estimated(search::share(value)));
        Estimate(search.value_all(limits).into_iter().map(chance).collect())
    }

    /// The best of some legal `moves`, of which there must be one. Of equals, it is the earliest.
    pub fn choose(&self, board: &Board, moves: &[Column], limits: &Limits) -> Column {
        GameSearch::new(&self.0, board, moves, limits).find_best()
    }

    /// The logarithm of the odds for the side to move, with no search but for forced moves.
    pub(crate) fn glance(&self, board: &mut CountedBoard) -> f32 {
        search::glance(&self.0, board) as f32 / search::UNIT
    }
}

impl fmt::Debug for Evaluator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Evaluator")
    }
}
