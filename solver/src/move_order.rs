//! Positions and examples for fitting the order in which the search tries its moves.

use std::ops::RangeInclusive;

use connect4_core::{Board, Side, Size};
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use rand::{RngExt, SeedableRng};

use crate::engine::Engine;
use crate::engine::exact::{self, Masks, Position, Setup};
use crate::{Bounds, Limits, Score};

pub use crate::engine::exact::{FEATURES, HIDDEN};

/// An opening is searched for this many nodes, and the examples come from the positions that this meets.
const OPENING_NODES: u64 = 60_000;
/// The fewest and the most empty cells of an opening.
const OPENING_CELLS: RangeInclusive<usize> = 28..=41;
/// The scores that an opening is asked about. A solve starts from a draw, and mostly stays near.
const TARGETS: [i32; 12] = [0, 0, 0, 1, 1, 1, -1, 2, -2, 3, -4, 5];
/// The positions to take from each opening.
const POSITIONS: usize = 60;
/// In a position that took fewer nodes than this, the order hardly matters.
const FEWEST_NODES: u64 = 12;
/// A move that takes more nodes than this to judge gives no example.
const MOST_NODES: u64 = 20_000;

/// A move, as the network sees it, and how its search went.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Example {
    pub features: [f32; FEATURES],
    pub empty_cells: usize,
    pub reached_target: bool,
    pub nodes: u64,
}

/// Every move of some positions that a real search meets, from one random opening.
pub fn examples(size: Size, seed: u64) -> std::io::Result<Vec<Example>> {
    let setup = Setup { megabytes: 4, threads: 1, path: None, weights: None };
    let mut random = ChaCha8Rng::seed_from_u64(seed);
    let empty = random.random_range(OPENING_CELLS);
    let Some(opening) = random_position(size, empty, &mut random) else { return Ok(Vec::new()) };
    let target = TARGETS[random.random_range(0..TARGETS.len())];
    let mut explorer = exact::engine(size, setup)?;
    let explorer = explorer.prover().expect("the exact engine makes proofs");
    explorer.note_facts(FEWEST_NODES);
    explorer.prove(&opening, Bounds::new(target - 1, target), &Limits::none().nodes(OPENING_NODES));

    // The explorer's table would make the moves that it tried look cheap.
    let mut judge = exact::engine(size, setup)?;
    let masks = Masks::<u128>::of(size);
    let mut examples = Vec::new();
    for fact in explorer.take_noted().sample(&mut random, POSITIONS) {
        let board = Position::of_fact(fact, &masks).board(size, &masks);
        for (_, child) in board.children() {
            let is_same_side = (child.ply() - opening.ply()).is_multiple_of(2);
            let target = if is_same_side { target } else { 1 - target };
            examples.extend(example(&mut *judge, &child, target));
        }
    }
    Ok(examples)
}

/// The example of the move that led to `child`, whose own side to move needs `target`.
fn example(judge: &mut dyn Engine, child: &Board, target: i32) -> Option<Example> {
    let features = exact::features_of(child, Score(target))?;
    let window = Bounds::new(target - 1, target);
    let before = judge.nodes();
    let bounds = judge.prove(child, window, &Limits::none().nodes(MOST_NODES));
    let nodes = judge.nodes() - before;
    (bounds.settle(window) && nodes > 0).then(|| Example {
        features,
        empty_cells: child.size().cells() - child.ply(),
        reached_target: bounds.lower.0 < target,
        nodes,
    })
}

/// A random position with this many `empty` cells, in which nobody has allowed a win at once.
pub fn random_position(size: Size, empty: usize, random: &mut ChaCha8Rng) -> Option<Board> {
    let is_safe = |child: &Board| child.winning_moves(child.to_move()).next().is_none();
    (empty..size.cells()).try_fold(Board::new(size, Side::X), |board, _| {
        board.children().map(|(_, child)| child).filter(is_safe).choose(random)
    })
}
