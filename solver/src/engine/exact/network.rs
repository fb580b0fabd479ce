//! A small network that foresees how a search will go. It only ever orders moves.
//!
//! It reads a position's [`features`](super::features), so one network serves every size.
//! `cargo xtask train` makes `network.bin` from this solver's own searches.

use super::features::FEATURES;

/// The units of the two hidden layers.
pub const HIDDEN: [usize; 2] = [64, 16];
const OUTPUTS: usize = 2;

/// A layer has a row of weights for each input, and then one of biases.
const FIRST_LAYER: usize = (FEATURES + 1) * HIDDEN[0];
const SECOND_LAYER: usize = (HIDDEN[0] + 1) * HIDDEN[1];
const LAST_LAYER: usize = (HIDDEN[1] + 1) * OUTPUTS;
const LEN: usize = 2 * FIRST_LAYER + SECOND_LAYER + LAST_LAYER;

/// The first layer comes twice: for an even number of empty cells, and then for an odd one. Who gets
/// the last cell changes what every feature is worth.
static WEIGHTS: [f32; LEN] = {
    let bytes: &[u8; 4 * LEN] = include_bytes!("network.bin");
    let (words, _) = bytes.as_chunks();
    let mut weights = [0.0; LEN];
    let mut at = 0;
    while at < LEN {
        weights[at] = f32::from_le_bytes(words[at]);
        at += 1;
    }
    weights
};

/// What the network expects of a move.
#[derive(Clone, Copy)]
pub(crate) struct Forecast {
    /// The logarithm of the odds that it reaches its target.
    pub log_odds: f32,
    /// The logarithm of the nodes that proving so will take.
    pub log_nodes: f32,
}

/// The forecast for the move that led to a position with these features and `free` empty cells.
pub(crate) fn forecast(features: &[f32; FEATURES], free: i32) -> Forecast {
    let (first_layers, rest) = WEIGHTS.split_at(2 * FIRST_LAYER);
    let (second_layer, last_layer) = rest.split_at(SECOND_LAYER);
    let first_layer = &first_layers[free as usize % 2 * FIRST_LAYER..][..FIRST_LAYER];
    let first: [f32; HIDDEN[0]] = layer(first_layer, features);
    let second: [f32; HIDDEN[1]] = layer(second_layer, &first);
    let [log_odds, log_nodes] = layer(last_layer, &second);
    Forecast { log_odds, log_nodes }
}

/// Inputs below zero count as zero, which is the rectifier of the layer before. No feature is negative.
///
/// Each sum is made in one order, so that node counts are the same on every processor.
#[inline(always)]
fn layer<const INPUTS: usize, const UNITS: usize>(
    weights: &[f32],
    inputs: &[f32; INPUTS],
) -> [f32; UNITS] {
    // Listing the inputs that count, with no branch, is quicker than testing each in the loop below.
    let mut active = [0; INPUTS];
    let mut count = 0;
    for (at, &input) in inputs.iter().enumerate() {
        active[count] = at;
        count += usize::from(input > 0.0);
    }
    let (rows, _) = weights.as_chunks::<UNITS>();
    let mut sums = rows[INPUTS];
    for &at in &active[..count] {
        for (sum, weight) in sums.iter_mut().zip(&rows[at]) {
            *sum += inputs[at] * weight;
        }
    }
    sums
}
