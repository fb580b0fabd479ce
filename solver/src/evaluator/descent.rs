//! Moving the network's weights toward a target, one position at a time.

use std::array;
use std::sync::Arc;

use bytemuck::Zeroable;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use super::counted_board::CountedBoard;
use super::inputs::{self, INPUTS, Listener, Topic};
use super::network::{CLIP, Head, Network, ONE, Row, Sums, WIDTH, dot, on_pages, share};
use crate::pages::Pages;

/// A step is far smaller than a row can hold, so each weight is kept with this many more bits.
const EXTRA_BITS: u32 = 16;
/// The full step of a head, for an error of 1.
const HEAD_STEP: f32 = 0.002;
/// An input that comes at most once in 2 to this power of positions is rare.
const RARE: u32 = 10;
/// Stands after each group of an [`Example`].
const END_OF_GROUP: u16 = u16::MAX;

/// A position, and what the network should make of it, from 0 to 1.
pub(crate) struct Example {
    inputs: Vec<u16>,
    head: usize,
    pub(super) target: f32,
}

impl Example {
    pub(super) fn new(board: &CountedBoard, topic: impl Topic, target: f32) -> Self {
        let mut example = Self { inputs: Vec::with_capacity(200), head: topic.head(board), target };
        inputs::describe(board, topic, &mut example);
        example
    }

    fn groups(&self) -> impl Iterator<Item = &[u16]> {
        self.inputs[..self.inputs.len() - 1].split(|&input| input == END_OF_GROUP)
    }
}

impl Listener for Example {
    fn input(&mut self, input: usize) {
        self.inputs.push(input as u16);
    }

    fn end_group(&mut self) {
        self.inputs.push(END_OF_GROUP);
    }
}

/// A network that knows nothing. Rows start alike, so that one which is never learnt does no harm.
pub(super) fn untaught(random: &mut ChaCha8Rng) -> Network {
    let mut head = Head::zeroed();
    for weight in head.weights.as_flattened_mut().iter_mut().chain(&mut head.output_weights) {
        *weight = random.random_range(-0.2..0.2);
    }
    // Above 0, since a unit that is clipped learns nothing.
    Network::new(INPUTS, std::iter::repeat(Row([ONE / 64; WIDTH])), vec![head; 2])
}

/// How a network is taught.
#[derive(Clone, Copy)]
pub(super) struct Method {
    /// The full step of the row of a rare input, for an error of 1.
    pub row_step: f32,
    /// The positions of one game are alike, so examples are mixed in a pool of this size.
    pub pool: usize,
}

/// A network that is being taught.
pub(super) struct Descent {
    /// Others may read it as it was, while the teaching goes on with a copy.
    pub network: Arc<Network>,
    method: Method,
    pool: Vec<Example>,
    fine_rows: Pages<[i32; WIDTH]>,
    /// How often each input has come, in so many `examples`.
    visits: Vec<u64>,
    examples: u64,
    group_sums: Vec<[i16; WIDTH]>,
}

impl Descent {
    pub(super) fn new(network: Network, method: Method) -> Self {
        let half = 1 << (EXTRA_BITS - 1);
        let refine = |row: &Row| row.0.map(|weight| (i32::from(weight) << EXTRA_BITS) + half);
        let fine_rows = on_pages(network.rows.len(), network.rows.iter().map(refine));
        let visits = vec![0; network.rows.len()];
        Self {
            network: network.into(),
            method,
            pool: Vec::new(),
            fine_rows,
            visits,
            examples: 0,
            group_sums: Vec::new(),
        }
    }

    /// Puts `example` in the pool, and learns from the one whose place it takes.
    pub(super) fn offer(&mut self, example: Example, pace: f32, random: &mut ChaCha8Rng) {
        if self.pool.len() < self.method.pool {
            return self.pool.push(example);
        }
        let place = &mut self.pool[random.random_range(0..self.method.pool)];
        let older = std::mem::replace(place, example);
        self.learn(&older, pace);
    }

    /// Learns from all that is left in the pool.
    pub(super) fn empty_pool(&mut self, pace: f32, random: &mut ChaCha8Rng) {
        let mut pool = std::mem::take(&mut self.pool);
        pool.shuffle(random);
        pool.iter().for_each(|example| self.learn(example, pace));
    }

    /// Lessens the cross-entropy on one example, by `pace` times a full step.
    fn learn(&mut self, example: &Example, pace: f32) {
        self.examples += 1;
        self.group_sums.clear();
        let network = Arc::make_mut(&mut self.network);
        let mut sums = Sums::new(network);
        for group in example.groups() {
            group.iter().for_each(|&input| sums.input(input.into()));
            self.group_sums.push(sums.group);
            sums.end_group();
        }
        let total = sums.total();
        let pulls = teach_head(&mut network.heads[example.head], &total, example.target, pace);

        let fine_one = f32::from(ONE) * (1 << EXTRA_BITS) as f32;
        let steps = pulls.map(|pull| (pull * pace * self.method.row_step * fine_one) as i32);
        for (group, sum) in example.groups().zip(&self.group_sums) {
            let is_clipped = |unit: usize| !(0..CLIP).contains(&sum[unit]);
            let steps: [i32; WIDTH] =
                array::from_fn(|unit| if is_clipped(unit) { 0 } else { steps[unit] });
            for input in group.iter().map(|&input| usize::from(input)) {
                self.visits[input] += 1;
                // A step shrinks with the square root of how common the input is, as in AdaGrad.
                let commonness =
                    (self.visits[input].ilog2() + RARE).saturating_sub(self.examples.ilog2());
                let fine = &mut self.fine_rows[input];
                *fine =
                    array::from_fn(|unit| fine[unit].wrapping_add(steps[unit] >> (commonness / 2)));
                network.rows[input] = Row(fine.map(|weight| (weight >> EXTRA_BITS) as i16));
            }
        }
    }
}

/// Gives the way in which each unit of `total` should move.
fn teach_head(head: &mut Head, total: &[f32; WIDTH], target: f32, pace: f32) -> [f32; WIDTH] {
    let hidden = head.hidden(total);
    let error = target - share(head.output(&hidden));
    let hidden_pulls =
        array::from_fn(
            |unit| if hidden[unit] > 0.0 { error * head.output_weights[unit] } else { 0.0 },
        );
    let total_pulls = array::from_fn(|unit| dot(&head.weights[unit], &hidden_pulls));

    let step = pace * HEAD_STEP;
    let add = |weights: &mut [f32], pulls: &[f32], times: f32| {
        weights.iter_mut().zip(pulls).for_each(|(weight, pull)| *weight += times * pull);
    };
    for (weights, input) in head.weights.iter_mut().zip(total) {
        add(weights, &hidden_pulls, step * input);
    }
    add(&mut head.biases, &hidden_pulls, step);
    add(&mut head.output_weights, &hidden, step * error);
    head.output_bias += step * error;
    total_pulls
}
