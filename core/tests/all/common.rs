//! What several files of tests use.

use std::io::{self, Read};
use std::time::Duration;

use connect4_core::format::{Conversation, Options};
use connect4_core::{Board, Game, Side, Size};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub struct Sender<R> {
    pub input: R,
    /// Whether a reader that would wait is told to read on, or hears only silence.
    pub has_more: bool,
}

impl<R: Read> Read for Sender<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.input.read(buffer)
    }
}

impl<R: Read> Conversation for Sender<R> {
    fn wait(&mut self, _: Duration) -> bool {
        self.has_more
    }
}

pub fn standard() -> Options {
    Options::new(Size::STANDARD)
}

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
