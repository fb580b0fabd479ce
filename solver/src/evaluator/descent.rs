//! Moving the network's weights toward a target, one position at a time.

use std::array;

use bytemuck::Zeroable;
use rand::RngExt;
use rand::rngs::ChaCha8Rng;

use super::counted_board::CountedBoard;
use super::inputs::{self, INPUTS, Listener};
use super::network::{CLIP, Head, Network, ONE, Row, Sums, WIDTH, dot, share};

/// A step is far smaller than a row can hold, so each weight is kept with this many more bits.
const EXTRA_BITS: u32 = 16;
/// The full steps of a head, and of the row of a rare input, for an error of 1.
const HEAD_STEP: f32 = 0.002;
const ROW_STEP: f32 = 0.4;
/// An input that comes at most once in 2 to this power of positions is rare.
const RARE: u32 = 10;
/// Stands after each group of an [`Example`].
const END_OF_GROUP: u16 = u16::MAX;

/// A position, and the share of the point that its side to move should expect.
#[derive(Clone)]
pub(super) struct Example {
    inputs: Vec<u16>,
    mover: usize,
    pub target: f32,
}

impl Example {
    pub(super) fn new(board: &CountedBoard, target: f32) -> Self {
        let mut example = Self { inputs: Vec::with_capacity(200), mover: board.mover(), target };
        inputs::describe(board, &mut example);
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
    Network::new(|| Row([ONE / 64; WIDTH]), [head; 2])
}

/// A network that is being taught.
pub(super) struct Descent {
    pub network: Network,
    fine_rows: Vec<[i32; WIDTH]>,
    /// How often each input has come, in so many `examples`.
    visits: Vec<u64>,
    examples: u64,
    group_sums: Vec<[i16; WIDTH]>,
}

impl Descent {
    pub(super) fn new(network: Network) -> Self {
        let half = 1 << (EXTRA_BITS - 1);
        let refine = |row: &Row| row.0.map(|weight| (i32::from(weight) << EXTRA_BITS) + half);
        let fine_rows = network.rows.iter().map(refine).collect();
        Self { network, fine_rows, visits: vec![0; INPUTS], examples: 0, group_sums: Vec::new() }
    }

    /// Lessens the cross-entropy on one example, by `pace` times a full step.
    pub(super) fn learn(&mut self, example: &Example, pace: f32) {
        self.examples += 1;
        self.group_sums.clear();
        let mut sums = Sums::new(&self.network);
        for group in example.groups() {
            group.iter().for_each(|&input| sums.input(input.into()));
            self.group_sums.push(sums.group);
            sums.end_group();
        }
        let total = sums.total();
        let pulls =
            teach_head(&mut self.network.heads[example.mover], &total, example.target, pace);

        let fine_one = f32::from(ONE) * (1 << EXTRA_BITS) as f32;
        let steps = pulls.map(|pull| (pull * pace * ROW_STEP * fine_one) as i32);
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
                self.network.rows[input] = Row(fine.map(|weight| (weight >> EXTRA_BITS) as i16));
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
