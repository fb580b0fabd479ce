#![allow(dead_code, reason = "each test program uses some of these")]

use connect4_core::{Board, Game, Side, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// Games of any shape and length, started by either side.
pub fn games() -> impl Strategy<Value = Game> {
    let measure = || prop_oneof![3 => 1..=8_usize, 1 => 1..=26_usize];
    let connect = prop_oneof![4 => 1..=6_usize, 1 => 1..=26_usize];
    let picks = prop_oneof![0..30_usize, 0..700_usize]
        .prop_flat_map(|n| prop::collection::vec(any::<usize>(), n));
    (measure(), measure(), connect, 0..2_usize, picks).prop_map(
        |(rows, cols, connect, first, picks)| {
            let size = Size::new(rows, cols, connect).expect("a size");
            let mut game = Game::new(Board::new(size, Side::BOTH[first]));
            for pick in picks {
                let legal: Vec<_> = game.board().legal_moves().collect();
                if !legal.is_empty() {
                    game.play(legal[pick % legal.len()]).expect("a legal move");
                }
            }
            game
        },
    )
}
