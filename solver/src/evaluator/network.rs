//! The network: from a position's [inputs] to the odds of a [`Topic`].
//!
//! The rows of each group are summed and clipped, so that what stands in one column acts together.
//! The groups are then added up, and one of several small heads reads the total. The rows are
//! integers, which makes each a single cache line.

use std::array;

use super::counted_board::CountedBoard;
use super::inputs::{self, Listener, Topic};
use crate::pages::{self, Pages};

pub(super) const WIDTH: usize = 32;
pub(super) const HIDDEN: usize = 32;
/// What stands for 1.0 in a row.
pub(super) const ONE: i16 = 1024;
/// The most that one group adds to the total. A 16-bit total has room for 32 groups.
pub(super) const CLIP: i16 = 2 * ONE - 1;

#[derive(Clone, Copy, bytemuck::Zeroable)]
#[repr(align(64))]
pub(super) struct Row(pub [i16; WIDTH]);

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(super) struct Head {
    pub weights: [[f32; HIDDEN]; WIDTH],
    pub biases: [f32; HIDDEN],
    pub output_weights: [f32; HIDDEN],
    pub output_bias: f32,
}

pub(super) struct Network {
    pub rows: Pages<Row>,
    pub heads: Vec<Head>,
}

impl Network {
    /// A network for so many `inputs`. Those that `rows` does not reach get a row of zeros.
    pub(super) fn new(inputs: usize, rows: impl Iterator<Item = Row>, heads: Vec<Head>) -> Self {
        Self { rows: on_pages(inputs, rows), heads }
    }

    #[inline]
    pub(super) fn log_odds(&self, board: &CountedBoard, topic: impl Topic) -> f32 {
        let mut sums = Sums::new(self);
        inputs::describe(board, topic, &mut sums);
        let head = &self.heads[topic.head(board)];
        head.output(&head.hidden(&sums.total()))
    }
}

impl Clone for Network {
    fn clone(&self) -> Self {
        Self::new(self.rows.len(), self.rows.iter().copied(), self.heads.clone())
    }
}

/// Weights are read from all over their table, so they gain from huge pages.
pub(super) fn on_pages<T: bytemuck::Zeroable>(
    len: usize,
    first: impl Iterator<Item = T>,
) -> Pages<T> {
    let mut table = pages::zeroed(len).expect("there are a few megabytes to spare");
    table.iter_mut().zip(first).for_each(|(place, item)| *place = item);
    table
}

/// The first layer, at work.
pub(super) struct Sums<'a> {
    rows: &'a [Row],
    /// The sum of the group that is being read.
    pub group: [i16; WIDTH],
    total: [u16; WIDTH],
}

impl<'a> Sums<'a> {
    pub(super) fn new(network: &'a Network) -> Self {
        Self { rows: &network.rows, group: [0; WIDTH], total: [0; WIDTH] }
    }

    pub(super) fn total(&self) -> [f32; WIDTH] {
        self.total.map(|total| f32::from(total) / f32::from(ONE))
    }
}

impl Listener for Sums<'_> {
    #[inline(always)]
    fn input(&mut self, input: usize) {
        let Row(row) = &self.rows[input];
        self.group = array::from_fn(|unit| self.group[unit].saturating_add(row[unit]));
    }

    #[inline(always)]
    fn end_group(&mut self) {
        self.total =
            array::from_fn(|unit| self.total[unit] + self.group[unit].clamp(0, CLIP) as u16);
        self.group = [0; WIDTH];
    }
}

impl Head {
    /// The head that gives the odds against.
    pub(super) fn reversed(self) -> Self {
        let output_weights = self.output_weights.map(|weight| -weight);
        Self { output_weights, output_bias: -self.output_bias, ..self }
    }

    #[inline]
    pub(super) fn hidden(&self, total: &[f32; WIDTH]) -> [f32; HIDDEN] {
        let mut sums = self.biases;
        for (input, weights) in total.iter().zip(&self.weights) {
            sums = array::from_fn(|unit| sums[unit] + input * weights[unit]);
        }
        sums.map(|sum| if sum > 0.0 { sum } else { 0.0 })
    }

    #[inline]
    pub(super) fn output(&self, hidden: &[f32; HIDDEN]) -> f32 {
        self.output_bias + dot(hidden, &self.output_weights)
    }
}

/// The compiler may not reorder a sum of floats, so it is split into lanes by hand.
#[inline]
pub(super) fn dot(left: &[f32; HIDDEN], right: &[f32; HIDDEN]) -> f32 {
    let mut lanes = [0.0; 4];
    for (left, right) in left.as_chunks::<4>().0.iter().zip(right.as_chunks::<4>().0) {
        lanes = array::from_fn(|lane| lanes[lane] + left[lane] * right[lane]);
    }
    lanes.iter().sum()
}

/// The share of the point that these odds stand for.
pub(crate) fn share(log_odds: f32) -> f32 {
    1.0 / (1.0 + (-log_odds).exp())
}
