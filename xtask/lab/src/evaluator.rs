//! Making the built-in evaluator, by self-play on boards of many sizes.

use std::io::{Write, stderr};

use anyhow::Result;
use connect4_core::Size;
use connect4_solver::Learner;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../solver/built-in.evaluator");
/// The rows, columns and line lengths that people play most.
const POPULAR: [(usize, usize, usize); 9] = [
    (6, 7, 4),
    (7, 8, 4),
    (7, 9, 4),
    (8, 8, 4),
    (6, 10, 4),
    (8, 9, 4),
    (9, 9, 4),
    (6, 9, 5),
    (8, 9, 5),
];
/// The shares of games on other boards. Those on the largest take far longer than the rest.
const OTHER_SHARE: f64 = 0.06;
const LARGE_SHARE: f64 = 0.003;
const REPORTS: u64 = 20;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[arg(long, default_value = "1300000")]
    games: u64,
    #[arg(long, default_value = "1")]
    seed: u64,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let mut learner = Learner::new(None, self.seed);
        let mut random = ChaCha8Rng::seed_from_u64(!self.seed);
        for game in 1..=self.games {
            let left = 1.0 - game as f32 / self.games as f32;
            learner.play(any_size(&mut random)?, left * left);
            if game.is_multiple_of(self.games.div_ceil(REPORTS)) {
                writeln!(stderr(), "{game} games")?;
            }
        }
        Ok(std::fs::write(FILE, learner.evaluator().to_bytes(Size::STANDARD))?)
    }
}

fn any_size(random: &mut ChaCha8Rng) -> Result<Size> {
    let (rows, cols, connect) = if random.random_bool(LARGE_SHARE) {
        let measures = 8..=Size::MAX;
        (
            random.random_range(measures.clone()),
            random.random_range(measures),
            random.random_range(4..=6),
        )
    } else if random.random_bool(OTHER_SHARE) {
        (random.random_range(4..=13), random.random_range(5..=13), random.random_range(4..=6))
    } else {
        *POPULAR.choose(random).expect("there are some")
    };
    Ok(Size::new(rows, cols, connect)?)
}
