//! The other side in a drill.

use connect4_core::{Board, Column};
use connect4_solver::{Computer, Level, Limits, Score, SolveError, Solver, Strategy, Verdict};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::SliceRandom;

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

    /// Its move, unless the game is over.
    pub(super) fn in_drill(
        &mut self,
        board: &Board,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Option<Column>, SolveError> {
        let score = solver.solve(board, limits)?;
        if score.verdict() != Verdict::Win {
            return self.testing_defence(board, score, solver, limits);
        }
        let strategy = Level::new(FALLIBLE_LEVEL).map_or(Strategy::Hard, Strategy::Level);
        Ok(self.computer.choose(strategy, board, limits).map(|choice| choice.column))
    }

    /// Of a few sound defences, the one that leaves the fewest right answers.
    fn testing_defence(
        &mut self,
        board: &Board,
        score: Score,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<Option<Column>, SolveError> {
        // Near the end, a few points sooner would be a loss at once.
        let is_far_off =
            score.verdict() == Verdict::Loss && score.moves(board) > 2 * SLACK as usize;
        let least = if is_far_off { score.plus(-SLACK) } else { score };
        let mut children: Vec<_> = board.children().collect();
        children.shuffle(&mut self.random);
        let mut sound = Vec::new();
        for (column, child) in children {
            if sound.len() < DEFENCES && solver.achieves(&child, least, limits)? {
                sound.push((solver.right_answers(board, column, limits)?, column));
            }
        }
        Ok(sound.into_iter().min_by_key(|&(answers, _)| answers).map(|(_, column)| column))
    }
}
