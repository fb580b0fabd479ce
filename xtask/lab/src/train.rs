//! Training the network that orders moves far from the deadline, on the solver's own searches.

use std::io::Write;

use anyhow::Result;
use candle_core::{Device, Tensor, Var};
use candle_nn::{AdamW, Optimizer, ParamsAdamW};
use connect4_core::Size;
use connect4_solver::move_order::{Example, FEATURES, HIDDEN, examples};
use connect4_solver::{Cancel, parallel};
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const FILE: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../solver/src/engine/exact/network.bin");
const BATCH: usize = 512;
const PEAK_RATE: f64 = 0.005;
/// How much an error in the nodes counts, beside one in the odds.
const COST_SHARE: f64 = 0.15;
/// Taken from the logarithm of the nodes, which then averages near 0. Only differences matter.
const USUAL_LOG_NODES: f32 = 4.0;
/// One opening in this many is kept out of the training, to measure it by.
const HELD_OUT: usize = 50;
const REPORTS: usize = 5;

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The boards to train on together, as ROWSxCOLS
    #[arg(default_values = ["6x7", "5x8", "7x7", "8x6"], value_parser = crate::size)]
    sizes: Vec<Size>,
    /// Random openings for each board
    #[arg(long, default_value = "2000")]
    openings: u64,
    #[arg(long, default_value = "50000")]
    steps: usize,
    #[arg(long, default_value = "1")]
    seed: u64,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let (training, held_out) = self.examples()?;
        writeln!(std::io::stdout(), "{} examples", training.len())?;
        let held_out = Batch::of(&Vec::from_iter(&held_out))?;
        let mut random = ChaCha8Rng::seed_from_u64(self.seed);
        let network = Network::new(&mut random)?;
        let mut optimiser = AdamW::new(network.0.to_vec(), ParamsAdamW::default())?;
        for step in 1..=self.steps {
            optimiser.set_learning_rate(PEAK_RATE * (1.0 - step as f64 / self.steps as f64));
            let chosen = (0..BATCH).filter_map(|_| training.choose(&mut random));
            optimiser.backward_step(&network.loss(&Batch::of(&Vec::from_iter(chosen))?)?)?;
            if step % self.steps.div_ceil(REPORTS) == 0 {
                let loss: f32 = network.loss(&held_out)?.to_scalar()?;
                writeln!(std::io::stdout(), "{step}: a loss of {loss:.4} on held-out openings")?;
            }
        }
        Ok(std::fs::write(FILE, network.bytes()?)?)
    }

    /// Those to train on, and those that are held out.
    fn examples(&self) -> Result<(Vec<Example>, Vec<Example>)> {
        let seeds = (0..self.openings).map(|number| self.seed << 32 | number);
        let openings = seeds.flat_map(|seed| self.sizes.iter().map(move |&size| (size, seed)));
        let threads = vec![(); parallel::cores()];
        let mut training = Vec::new();
        let mut held_out = Vec::new();
        let mut done = 0;
        let work = |_: &mut (), (size, seed)| examples(size, seed);
        parallel::in_order(openings, threads, &Cancel::default(), work, |found| {
            let is_held_out = (done / self.sizes.len()).is_multiple_of(HELD_OUT);
            let set = if is_held_out { &mut held_out } else { &mut training };
            set.extend(found?);
            done += 1;
            anyhow::Ok(())
        })?;
        Ok((training, held_out))
    }
}

/// The features and a 1 for the bias, in the first half for an even number of empty cells and in the
/// second for an odd one. So one matrix is both of the solver's first layers.
const INPUTS: usize = 2 * (FEATURES + 1);

struct Batch {
    inputs: Tensor,
    reached: Tensor,
    log_nodes: Tensor,
}

impl Batch {
    fn of(examples: &[&Example]) -> Result<Self> {
        let mut inputs = vec![0.0; examples.len() * INPUTS];
        for (example, row) in examples.iter().zip(inputs.chunks_mut(INPUTS)) {
            let half = &mut row[example.empty_cells % 2 * (FEATURES + 1)..];
            half[..FEATURES].copy_from_slice(&example.features);
            half[FEATURES] = 1.0;
        }
        let column =
            |of: fn(&&Example) -> f32| Tensor::from_iter(examples.iter().map(of), &Device::Cpu);
        Ok(Self {
            inputs: Tensor::from_vec(inputs, (examples.len(), INPUTS), &Device::Cpu)?,
            reached: column(|example| example.reached_target.into())?,
            log_nodes: column(|example| (example.nodes as f32).ln() - USUAL_LOG_NODES)?,
        })
    }
}

/// The first layer, and the weights and biases of the other two, in the order of the solver's file.
struct Network([Var; 5]);

impl Network {
    fn new(random: &mut ChaCha8Rng) -> Result<Self> {
        let mut matrix = |rows: usize, columns: usize| {
            let reach = (3.0 / (rows + columns) as f32).sqrt();
            let weights = (0..rows * columns).map(|_| random.random_range(-reach..reach));
            Var::from_vec(weights.collect(), (rows, columns), &Device::Cpu)
        };
        let [first, second] = HIDDEN;
        Ok(Self([
            matrix(INPUTS, first)?,
            matrix(first, second)?,
            matrix(1, second)?,
            matrix(second, 2)?,
            matrix(1, 2)?,
        ]))
    }

    fn loss(&self, batch: &Batch) -> Result<Tensor> {
        let [first, second, second_bias, last, last_bias] = &self.0;
        let hidden = batch.inputs.matmul(first)?.relu()?;
        let hidden = hidden.matmul(second)?.broadcast_add(second_bias)?.relu()?;
        let outputs = hidden.matmul(last)?.broadcast_add(last_bias)?.t()?;
        let log_odds = outputs.get(0)?;
        // The cross-entropy, in the form that cannot overflow.
        let soft_part = (log_odds.abs()?.neg()?.exp()? + 1.0)?.log()?;
        let odds_error = ((log_odds.relu()? + soft_part)? - (&log_odds * &batch.reached)?)?;
        // Only a move that reaches its target has a proof whose cost matters.
        let cost_error = ((outputs.get(1)? - &batch.log_nodes)?.sqr()? * &batch.reached)?;
        Ok((odds_error + (cost_error * COST_SHARE)?)?.mean_all()?)
    }

    fn bytes(&self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        for matrix in &self.0 {
            let weights = matrix.flatten_all()?.to_vec1::<f32>()?;
            bytes.extend(weights.into_iter().flat_map(f32::to_le_bytes));
        }
        Ok(bytes)
    }
}
