#![allow(dead_code, reason = "each crate that includes this uses some of these")]

use std::collections::HashMap;
use std::ops::RangeInclusive;

use connect4_core::{Board, Column, Game, Side, Size};
use connect4_solver::{Config, Solver};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

pub fn config(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(4);
    ProptestConfig {
        cases,
        rng_seed,
        failure_persistence: None,
        max_shrink_iters: 64,
        ..ProptestConfig::default()
    }
}

pub fn size(rows: usize, cols: usize, connect: usize) -> Size {
    Size::new(rows, cols, connect).expect("a size")
}

pub fn column(number: usize) -> Column {
    Column::from_number(number).expect("a column")
}

pub fn game(moves: &str) -> Game {
    Game::from_moves(Size::STANDARD, moves).expect("legal moves")
}

pub fn board(moves: &str) -> Board {
    *game(moves).board()
}

/// The least memory and no book, so that everything is searched and entries get replaced.
pub fn bare() -> Config {
    Config::default().book(None).memory(0)
}

pub fn bare_solver() -> Solver {
    Solver::new(bare())
}

/// Plays on until `empty` cells remain, putting off the end for as long as it can.
pub fn play_down_to(size: Size, empty: usize, seed: u64) -> Game {
    use rand::seq::IndexedRandom;

    let mut random = <rand::rngs::ChaCha8Rng as rand::SeedableRng>::seed_from_u64(seed);
    let mut game = Game::new(Board::new(size, Side::BOTH[seed as usize % 2]));
    while size.cells() - game.board().ply() > empty {
        let going: Vec<_> = game.board().children().filter(|(_, child)| !child.is_over()).collect();
        let threats = |child: &Board| Side::BOTH.map(|side| child.winning_moves(side).count());
        let quiet: Vec<_> =
            going.iter().copied().filter(|(_, child)| threats(child) == [0, 0]).collect();
        let safe: Vec<_> = going
            .iter()
            .copied()
            .filter(|(_, child)| threats(child)[child.to_move().index()] == 0)
            .collect();
        // On a large board, threats pile up unless most moves avoid making one.
        let pools =
            if size.cells() > 50 { [&quiet, &safe, &going] } else { [&safe, &safe, &going] };
        let Some((column, _)) = pools.into_iter().find_map(|pool| pool.choose(&mut random)) else {
            break;
        };
        game.play(*column).expect("a legal move");
    }
    game
}

/// Unfinished games on these boards, as near as they get to having `empty` cells left.
pub fn games(
    sizes: impl Strategy<Value = Size>,
    empty: RangeInclusive<usize>,
) -> impl Strategy<Value = Game> {
    (sizes, empty, any::<u64>()).prop_map(|(size, empty, seed)| play_down_to(size, empty, seed))
}

/// Plain minimax over the rules, with no pruning and nothing from the solver.
#[derive(Default)]
pub struct Minimax(HashMap<Board, i32>);

impl Minimax {
    pub fn score(&mut self, board: &Board) -> i32 {
        let empty = (board.size().cells() - board.ply()) as i32;
        if board.is_over() {
            return if board.winner().is_some() { -(empty / 2 + 1) } else { 0 };
        } else if board.winning_moves(board.to_move()).next().is_some() {
            return (empty - 1) / 2 + 1;
        } else if let Some(&score) = self.0.get(board) {
            return score;
        }
        let score = board.children().map(|(_, child)| -self.score(&child)).max().expect("a move");
        self.0.insert(*board, score);
        score
    }

    /// Every position that needed a search, with its score.
    pub fn searched(&self) -> impl Iterator<Item = (&Board, i32)> {
        self.0.iter().map(|(board, &score)| (board, score))
    }
}
