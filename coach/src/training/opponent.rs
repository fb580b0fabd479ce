//! The other side in a drill.

use connect4_core::{Board, Column};
use connect4_solver::{Computer, Level, Strategy, Verdict};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

use crate::oracle::{Oracle, Result};

/// A defence is among this many random ones that lose at most [`SLACK`] points sooner than the best.
const DEFENCES: usize = 2;
const SLACK: i32 = 3;
/// With a win in hand it plays as this level, which sees short tactics but slips in long play. Against
/// perfect play, the lost side would have nothing to practise.
const FALLIBLE_LEVEL: usize = 7;

#[derive(Debug)]
pub(super) struct Opponent {
    random: ChaCha8Rng,
    computer: Computer,
}

impl Opponent {
    pub(super) fn new(seed: u64) -> Self {
        Self { random: ChaCha8Rng::seed_from_u64(!seed), computer: Computer::new(seed) }
    }

    /// Its move, unless the game is over. With no win in hand, that is whichever of a few sound
    /// defences leaves the fewest right answers.
    pub(super) fn reply(&mut self, board: &Board, oracle: &mut Oracle) -> Result<Option<Column>> {
        let score = oracle.solve(board)?;
        if score.verdict() == Verdict::Win {
            let strategy = Level::new(FALLIBLE_LEVEL).map_or(Strategy::Hard, Strategy::Level);
            let choice = self.computer.choose(strategy, board, oracle.limits);
            return Ok(choice.map(|choice| choice.column));
        }
        // Near the end, a few points sooner would be a loss at once.
        let is_far_off =
            score.verdict() == Verdict::Loss && score.moves(board) > 2 * SLACK as usize;
        let least = if is_far_off { score.plus(-SLACK) } else { score };
        let mut children: Vec<_> = board.children().collect();
        children.shuffle(&mut self.random);
        let mut sound = Vec::new();
        for (column, child) in children {
            if sound.len() < DEFENCES && oracle.achieves(&child, least)? {
                sound.push((oracle.right_answers(board, column)?, column));
            }
        }
        Ok(sound.into_iter().min_by_key(|&(answers, _)| answers).map(|(_, column)| column))
    }
}
