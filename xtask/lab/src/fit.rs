//! Fitting the move order's weights with CMA-ES, to the nodes that random positions take.

use std::io::Write;

use anyhow::{Context, Result, anyhow};
use cmaes::{CMAESOptions, DVector};
use connect4_core::{Board, Side, Size};
use connect4_solver::{Config, Limits, Solver};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;

const WEIGHTS: usize = 13;
/// About how far each weight may usefully move, which is the optimiser's unit for it.
const SCALES: [f64; WEIGHTS] = [90., 100., 90., 50., 30., 40., 12., 3., 12., 20., 30., 30., 6.];
/// An easier position is mostly the look for quick wins, whatever the order.
const FEWEST_NODES: u64 = 5_000;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The boards to fit on together, as ROWSxCOLS or ROWSxCOLSxCONNECT
    #[arg(default_value = "6x7", value_parser = crate::size)]
    sizes: Vec<Size>,
    /// The empty cells in each position
    #[arg(long, default_value = "32")]
    empty: usize,
    /// Positions for each board
    #[arg(long, default_value = "100")]
    positions: usize,
    /// Leave out positions that take more nodes than this at the start
    #[arg(long, default_value = "100000")]
    most_nodes: u64,
    #[arg(long, default_value = "60")]
    generations: usize,
    /// The weights to start from, in the order of solver/src/engine/exact/order.rs
    #[arg(long, value_delimiter = ',', allow_hyphen_values = true)]
    #[arg(default_value = "290,330,245,-100,-84,-104,-50,-10,41,62,89,89,0")]
    from: Vec<i32>,
    #[arg(long, default_value = "1")]
    seed: u64,
}

fn solver(weights: [i32; WEIGHTS]) -> Solver {
    Solver::new(Config::default().book(None).memory(8).trial_order(weights))
}

/// A random position with this many `empty` cells, in which nobody has allowed a win at once.
fn random_position(size: Size, empty: usize, random: &mut ChaCha8Rng) -> Option<Board> {
    let is_safe = |child: &Board| child.winning_moves(child.to_move()).next().is_none();
    (empty..size.cells()).try_fold(Board::new(size, Side::X), |board, _| {
        board.children().map(|(_, child)| child).filter(is_safe).choose(random)
    })
}

/// The nodes that `board` takes, or about `most`.
fn nodes(solver: &mut Solver, board: &Board, most: u64) -> u64 {
    let _ = solver.prepare(board.size());
    let before = solver.nodes();
    let _ = solver.solve(board, &Limits::none().nodes(most));
    solver.nodes() - before
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let start: [i32; WEIGHTS] = self.from[..].try_into().context("give 13 weights")?;
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let training = self.sample(start, &mut random);
        let held_out = self.sample(start, &mut random);
        let weights = |point: &DVector<f64>| {
            std::array::from_fn(|at| start[at] + (point[at] * SCALES[at]).round() as i32)
        };
        // Square roots keep a few hard positions from deciding everything.
        let cost = |boards: &[Board], weights| {
            let mut solver = solver(weights);
            let root = |board| (nodes(&mut solver, board, 3 * self.most_nodes) as f64).sqrt();
            (boards.iter().map(root).sum::<f64>() / boards.len() as f64).powi(2)
        };
        let mut search = CMAESOptions::new(vec![0.0; WEIGHTS], 0.6)
            .seed(self.seed)
            .build(|point: &DVector<f64>| cost(&training, weights(point)))
            .map_err(|error| anyhow!("{error:?}"))?;
        let baseline = cost(&held_out, start);
        for generation in 1..=self.generations {
            let has_ended = search.next().is_some();
            if generation % 5 == 0 || generation == self.generations || has_ended {
                let mean = weights(search.mean());
                let ratio = cost(&held_out, mean) / baseline;
                let result = format!("{ratio:.3} of the nodes on held-out positions");
                writeln!(std::io::stdout(), "{generation}: {result}, with {mean:?}")?;
            }
            if has_ended {
                break;
            }
        }
        Ok(())
    }

    fn sample(&self, weights: [i32; WEIGHTS], random: &mut ChaCha8Rng) -> Vec<Board> {
        let mut solver = solver(weights);
        let wanted = FEWEST_NODES..self.most_nodes;
        let mut boards = Vec::new();
        for &size in &self.sizes {
            let tries = (0..1000 * self.positions)
                .filter_map(|_| random_position(size, self.empty, random));
            let suits = |board: &Board| wanted.contains(&nodes(&mut solver, board, wanted.end));
            boards.extend(tries.filter(suits).take(self.positions));
        }
        boards
    }
}
