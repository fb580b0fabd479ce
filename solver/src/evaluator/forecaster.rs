//! A copy of the evaluator that learns, during one long solve, how much work a proof will take.
//!
//! A move that wins is not enough for a proof, which must go on to meet every reply. So the search
//! gains far more from the move with the smallest proof than from the likeliest win.

use std::sync::Arc;

use rand::rngs::ChaCha8Rng;

use super::Evaluator;
use super::counted_board::CountedBoard;
use super::descent::{Descent, Example, Method};
use super::inputs::{INPUTS, Listener, Topic};
use super::network::{Network, share};

/// It has seconds to learn in, and so takes long steps and forgets soon.
const METHOD: Method = Method { row_step: 3.2, pool: 256 };
/// The [cost](Forecaster::cost) of a task that cannot be done, for each cell of the board.
const FAILURE_COST_A_CELL: f32 = 0.5;

/// Deadlines that leave more moves unused than this are not told apart.
const MOST_SPARE_MOVES: usize = 7;
const SHAPE_BITS: u32 = 15;
const TASK_INPUTS: usize = INPUTS;
const SHAPE_INPUTS: usize = TASK_INPUTS + 4 * (MOST_SPARE_MOVES + 1);
const ALL_INPUTS: usize = SHAPE_INPUTS + (1 << SHAPE_BITS);

/// One side of a question that the exact search asks. Sides have the numbers of a [`CountedBoard`].
#[derive(Clone, Copy)]
pub(crate) struct Task {
    /// The side whose success is to be proved.
    pub prover: usize,
    /// The side that must win by the deadline. The other only has to last past it.
    pub attacker: usize,
    /// The attacker's moves that come after the deadline.
    pub spare_moves: usize,
}

impl Topic for Task {
    fn head(self, board: &CountedBoard) -> usize {
        4 * self.attacker + 2 * self.prover + board.mover()
    }

    /// Unlike the evaluator's own inputs, *shapes* name the very discs of a column and of its neighbour.
    /// With those it can learn this board's openings by heart.
    #[inline]
    fn describe_column(self, board: &CountedBoard, column: usize, listener: &mut impl Listener) {
        let spare_moves = self.spare_moves.min(MOST_SPARE_MOVES);
        listener.input(TASK_INPUTS + 4 * spare_moves + 2 * self.attacker + self.prover);

        // A column is known by its distance from the edge, so a mirror image has the same shapes.
        let code = |column: usize| {
            u64::from(board.stacks[column]) << 4 | column.min(board.cols() - 1 - column) as u64
        };
        listener.input(shape_input(code(column)));
        for neighbour in [column.wrapping_sub(1), column + 1] {
            if neighbour < board.cols() {
                listener.input(shape_input(code(column) << 32 | code(neighbour)));
            }
        }
    }
}

/// Shapes share rows by their hash.
fn shape_input(shape: u64) -> usize {
    SHAPE_INPUTS + (shape.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (u64::BITS - SHAPE_BITS)) as usize
}

/// What a [`Student`] knew at some moment.
pub(crate) struct Forecaster {
    network: Arc<Network>,
    /// The cost of a task that cannot be done.
    pub failure_cost: f32,
}

impl Forecaster {
    /// About the logarithm of the nodes that `task` will take, or more if it may fail.
    pub(crate) fn cost(&self, board: &CountedBoard, task: Task) -> f32 {
        self.failure_cost * share(-self.network.log_odds(board, task))
    }
}

pub(crate) struct Student {
    descent: Descent,
    pub failure_cost: f32,
}

impl Student {
    /// One for a board of so many `cells`. At first it takes a task to be as easy as its prover is likely to win.
    pub(crate) fn new(start: &Evaluator, cells: usize) -> Self {
        let head = |number: usize| {
            let (prover, mover) = (number / 2 % 2, number % 2);
            let movers = start.0.heads[mover];
            if prover == mover { movers } else { movers.reversed() }
        };
        let network =
            Network::new(ALL_INPUTS, start.0.rows.iter().copied(), (0..8).map(head).collect());
        Self {
            descent: Descent::new(network, METHOD),
            failure_cost: FAILURE_COST_A_CELL * cells as f32,
        }
    }

    /// While one is kept, the next lesson has to copy the weights.
    pub(crate) fn forecaster(&self) -> Forecaster {
        Forecaster { network: Arc::clone(&self.descent.network), failure_cost: self.failure_cost }
    }

    /// An example whose cost is still to be found.
    pub(crate) fn example(board: &CountedBoard, task: Task) -> Example {
        Example::new(board, task, 0.0)
    }

    pub(crate) fn learn(
        &mut self,
        mut example: Example,
        cost: f32,
        pace: f32,
        random: &mut ChaCha8Rng,
    ) {
        example.target = 1.0 - cost / self.failure_cost;
        self.descent.offer(example, pace, random);
    }
}
