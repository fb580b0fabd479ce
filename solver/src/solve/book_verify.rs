//! Checking a book against itself, and against the search.

use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IndexedRandom;

use super::Solver;
use crate::Score;
use crate::books::{Book, BookError};
use crate::engine::exact::Position;

impl Book {
    /// Checks the checksum, that no position is missing, and that each score is its best child's.
    /// Then it solves `samples` of the deepest positions again, chosen by `seed`, calling
    /// `progress` after each; `solver`'s own book is not used. Returns how many scores the book holds.
    pub fn verify(
        &self,
        solver: &mut Solver,
        samples: usize,
        seed: u64,
        mut progress: impl FnMut(),
    ) -> Result<usize, BookError> {
        self.0.check_sum()?;
        let slots = &self.0.slots;
        let stored = |place| self.0.get(place);
        let mut total = 0;
        for ply in slots.plies() {
            let positions = slots.reachable(ply);
            total += positions.len();
            let board = |position: Position| position.board(slots.size, &slots.masks);
            let agree = |position: Position, expected: Option<Score>, judge| {
                let found = stored(slots.place(position));
                let found = found.ok_or(BookError::Damaged("a position has no score"))?;
                let Some(expected) = expected.filter(|&score| score != found) else {
                    return Ok(());
                };
                Err(BookError::WrongScore { board: board(position).into(), found, expected, judge })
            };
            for &position in &positions {
                agree(position, slots.best_child(position, &stored), "its best child")?;
            }
            if ply == self.depth() {
                for &position in positions.sample(&mut ChaCha8Rng::seed_from_u64(seed), samples) {
                    let score = solver.solve_without_book(&board(position))?;
                    agree(position, Some(score), "the solver")?;
                    progress();
                }
            }
        }
        Ok(total)
    }
}
