//! Distinct positions from seeded play, spread evenly over plies.

use std::ops::RangeInclusive;

use connect4_core::{Board, Column, Game, Side, Size};
use connect4_solver::{Computer, Limits, Strategy};
use rand::rngs::ChaCha8Rng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::position_set::{self, PositionSet};

/// The chance of a random move in place of the player's. It starts here, and rises to 1 as games stop
/// finding anything new.
const FIRST_WANDER: f64 = 0.1;
/// How many random moves start a game for a data set or an exam. Left to itself, a player would lead
/// most games through a few favourite openings.
const OPENING_PLIES: RangeInclusive<usize> = 2..=8;
/// A ply has no more positions once this many games in a row found none, and [`PATIENCE_EACH`] more
/// for each that it has had.
const PATIENCE: usize = 2_000;
const PATIENCE_EACH: usize = 8;
/// The restlessness at which every move is random.
const RESTLESS: usize = 40;
/// Play grows more random until a new position takes about this many games, so that the time for each
/// does not grow with the count.
const GAMES_EACH: usize = 2;
/// The nodes for a move. With no clock, the same seed gives the same positions on any machine.
const MOVE_NODES: u64 = 200_000;
/// The most positions that one ply holds in reserve, from games played for other plies.
const RESERVE: usize = 256;
/// One position in this many is kept for exams.
const EXAM_ONE_IN: u32 = 8;
/// Positions with fewer discs are so few that a data set should have them all.
const FIRST_EXAM_PLY: usize = 4;

/// Whether a position is for data sets or for exams. None is for both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Purpose {
    Training,
    Exam,
}

impl Purpose {
    /// The same for a mirror image, and whoever started. This must never change, or a new exam would
    /// ask what an old data set teaches.
    fn of(board: &Board) -> Self {
        let is_drawn = crc32fast::hash(&position_set::key(board)).is_multiple_of(EXAM_ONE_IN);
        let is_late_enough = board.ply() >= first_exam_ply(board.size());
        if is_drawn && is_late_enough { Self::Exam } else { Self::Training }
    }
}

/// A small board must keep most of its game for the exam.
pub(crate) fn first_exam_ply(size: Size) -> usize {
    FIRST_EXAM_PLY.min(size.cells() / 5)
}

#[derive(Debug, Default)]
struct Stratum {
    ply: usize,
    /// Found, and not yet given out.
    reserve: Vec<Vec<Column>>,
    given: usize,
    /// Rises with each game that is played for it, and falls with each position that it gives.
    restlessness: usize,
}

/// An iterator over unfinished positions, no two of which are the same or mirror images. It takes the
/// plies in turn, and leaves a ply out once it has no more.
///
/// ```
/// use connect4_core::Size;
/// use connect4_solver::Strategy;
/// use connect4_arena::dataset::Sampler;
///
/// // The empty board, and four first moves that are not mirror images.
/// assert_eq!(Sampler::new(Size::STANDARD, 0..=1, Strategy::Easy, 1).count(), 5);
/// ```
#[derive(Debug)]
pub struct Sampler {
    size: Size,
    player: Strategy,
    computer: Computer,
    random: ChaCha8Rng,
    strata: Vec<Stratum>,
    turn: usize,
    seen: PositionSet,
    /// With one, games start at random and only its positions are given.
    purpose: Option<Purpose>,
}

impl Sampler {
    /// Positions with a number of discs within `plies`, from games of `player` against itself.
    pub fn new(size: Size, plies: RangeInclusive<usize>, player: Strategy, seed: u64) -> Self {
        let plies = *plies.start()..=(size.cells() - 1).min(*plies.end());
        Self {
            size,
            player,
            computer: Computer::new(seed),
            random: ChaCha8Rng::seed_from_u64(!seed),
            strata: plies.map(|ply| Stratum { ply, ..Stratum::default() }).collect(),
            turn: 0,
            seen: PositionSet::default(),
            purpose: None,
        }
    }

    /// Makes it fit for a data set: each game starts with a few random moves, and no position is one
    /// that [`exam_positions`](crate::grading::exam_positions) could ask, with any seed.
    #[must_use]
    pub fn for_training(self) -> Self {
        Self { purpose: Some(Purpose::Training), ..self }
    }

    pub(crate) fn for_exam(self) -> Self {
        Self { purpose: Some(Purpose::Exam), ..self }
    }

    /// Plays a game as far as `last_ply`, and puts its new positions in reserve.
    fn play(&mut self, last_ply: usize, wander: f64) {
        let mut board = Board::new(self.size, Side::X);
        let mut moves = Vec::new();
        let opening = self.purpose.map_or(0, |_| self.random.random_range(OPENING_PLIES));
        loop {
            if let Some(stratum) = self.strata.iter_mut().find(|stratum| stratum.ply == moves.len())
                && stratum.reserve.len() < RESERVE
                && self.seen.insert(&board)
            {
                stratum.reserve.push(moves.clone());
            }
            let is_random = moves.len() < opening || self.random.random_bool(wander);
            let step = self.step(&board, is_random, wander);
            let Some((column, child)) = step.filter(|_| moves.len() < last_ply) else { return };
            moves.push(column);
            board = child;
        }
    }

    /// The player's move, or a random one. One that would end the game is passed over, so that late
    /// plies are reached at any strength.
    fn step(&mut self, board: &Board, is_random: bool, wander: f64) -> Option<(Column, Board)> {
        if !is_random {
            let choice =
                self.computer.choose(self.player, board, &Limits::none().nodes(MOVE_NODES))?;
            let child = board.after(choice.column).ok()?;
            if !child.is_over() {
                return Some((choice.column, child));
            }
        }
        let mut open: Vec<_> = board.children().filter(|(_, child)| !child.is_over()).collect();
        open.shuffle(&mut self.random);
        // Mostly it gives no win away, or late positions would all be decided at a glance.
        let safe =
            open.iter().find(|(_, child)| child.winning_moves(child.to_move()).next().is_none());
        safe.filter(|_| wander < 1.0 || self.random.random_bool(0.5))
            .or_else(|| open.choose(&mut self.random))
            .copied()
    }
}

impl Iterator for Sampler {
    type Item = Game;

    fn next(&mut self) -> Option<Game> {
        let mut fruitless = 0;
        loop {
            self.turn = self.turn.checked_rem(self.strata.len())?;
            let stratum = &mut self.strata[self.turn];
            if let Some(moves) = stratum.reserve.pop() {
                stratum.given += 1;
                stratum.restlessness =
                    stratum.restlessness.min(RESTLESS).saturating_sub(GAMES_EACH);
                let game = Game::replay(Board::new(self.size, Side::X), &moves).ok()?;
                // A position is dropped only here, so that it does not make play more restless, and
                // data sets and exams come from games of the same kind.
                if self.purpose.is_none_or(|purpose| purpose == Purpose::of(game.board())) {
                    self.turn += 1;
                    return Some(game);
                }
                fruitless = 0;
            } else if fruitless > PATIENCE + PATIENCE_EACH * stratum.given {
                self.strata.remove(self.turn);
                fruitless = 0;
            } else {
                let ply = stratum.ply;
                let wander = FIRST_WANDER + stratum.restlessness as f64 / RESTLESS as f64;
                stratum.restlessness += 1;
                self.play(ply, wander.min(1.0));
                fruitless += 1;
            }
        }
    }
}
