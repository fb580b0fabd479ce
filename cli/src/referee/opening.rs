//! Seeded openings, and the pairs of games that are played from them.

use std::collections::HashSet;

use anyhow::{Result, anyhow};
use connect4_core::{Board, Column, Game, Side, Size};
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

use super::Random;
use super::game::Fixture;

/// How many random openings are drawn in search of a new one, before an old one will do.
const TRIES: usize = 200;
/// Past this many openings, a repeat is too rare to be worth remembering them for.
const REMEMBERED: usize = 10_000;

pub(super) struct Openings {
    size: Size,
    plies: usize,
    random: Random,
    seen: HashSet<Board>,
}

/// The moves of an opening, for either side to start with.
#[derive(Clone)]
pub(super) struct Opening {
    size: Size,
    moves: Vec<Column>,
    seed: u64,
}

impl Openings {
    pub(super) fn new(size: Size, plies: usize, seed: u64) -> Self {
        Self { size, plies, random: Random::seed_from_u64(seed), seen: HashSet::new() }
    }

    /// Random moves after which the game goes on and the side to move cannot win at once.
    pub(super) fn next(&mut self) -> Result<Opening> {
        let mut found = None;
        for _ in 0..TRIES {
            let Some((moves, board)) = self.draw() else { continue };
            found = Some(moves);
            if self.plies == 0
                || !self.seen.contains(&board) && !self.seen.contains(&board.mirrored())
            {
                self.seen.extend((self.seen.len() < REMEMBERED).then_some(board));
                break;
            }
        }
        let moves = found.ok_or_else(|| {
            anyhow!("found no playable opening of {} plies on {}", self.plies, self.size)
        })?;
        Ok(Opening { size: self.size, moves, seed: self.random.random() })
    }

    fn draw(&mut self) -> Option<(Vec<Column>, Board)> {
        let mut board = Board::new(self.size, Side::X);
        let mut moves = Vec::new();
        for _ in 0..self.plies {
            let quiet = |(_, child): &(Column, Board)| {
                !child.is_over() && child.winning_moves(child.to_move()).next().is_none()
            };
            let (column, child) = board.children().filter(quiet).choose(&mut self.random)?;
            moves.push(column);
            board = child;
        }
        Some((moves, board))
    }
}

impl Opening {
    pub(super) fn fixture(&self, players: [usize; 2], first: Side) -> Fixture {
        let mut game = Game::new(Board::new(self.size, first));
        for &column in &self.moves {
            game.play(column).expect("the moves were played when they were drawn");
        }
        let variant = (players[0] << 16 | players[1] << 1 | first.index()) as u64;
        Fixture { players, game, seed: self.seed ^ variant }
    }
}
