//! Playing a proof's moves against every reply.
//!
//! The *prover* is the side whose strategy it is. In every position here, nobody has a line yet.

use std::collections::HashSet;

use crate::board::{Board, Goal, Position};
use crate::pairing::follows_up;

/// A step is its column, plus this many times its kind.
const KIND: u8 = 32;
const GO_ON: u8 = 0;
const PAIRING: u8 = 1;
const NO_ROOM: u8 = 2;

/// Where a strategy goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each case is")]
pub enum Flaw {
    #[error("it has no move left to give")]
    TooFewSteps,
    #[error("it has steps left over")]
    TooManySteps,
    #[error("its next step is of an unknown kind")]
    UnknownStep,
    #[error("its next move cannot be played")]
    IllegalMove,
    #[error("the other side has a line")]
    Lost,
    #[error("the board is full, and a win was claimed")]
    OnlyDraws,
    #[error("the pairing that it claims is not enough")]
    FalsePairing,
    #[error("it stops, though the other side has room for a line or a win was claimed")]
    StopsTooSoon,
}

pub(crate) struct Referee<'a> {
    board: &'a Board,
    steps: std::slice::Iter<'a, u8>,
    /// The positions that have had their step. A game never comes back to a position, so one that is met
    /// again has been checked to the end.
    seen: HashSet<u128>,
    /// The columns played since the start. After a flaw, they lead to it.
    played: Vec<usize>,
}

impl<'a> Referee<'a> {
    /// `None` if there is no memory for so many steps.
    pub(crate) fn new(board: &'a Board, steps: &'a [u8]) -> Option<Self> {
        let mut seen = HashSet::new();
        seen.try_reserve(steps.len()).ok()?;
        Some(Self { board, steps: steps.iter(), seen, played: Vec::new() })
    }

    pub(crate) fn prover_moves(&mut self, position: Position, goal: Goal) -> Result<(), Flaw> {
        let board = self.board;
        let filled = position.filled();
        let mut cells = (0..board.cols).filter_map(|column| board.landing(filled, column));
        if cells.any(|cell| board.completes(position.prover, cell)) {
            return Ok(());
        } else if board.empty_cells(filled) == 0 {
            return drawn(goal);
        } else if !self.seen.insert(board.name(position.prover, filled)) {
            return Ok(());
        }

        let step = self.steps.next().ok_or(Flaw::TooFewSteps)?;
        let column = usize::from(step % KIND);
        let cell = board.landing(filled, column).ok_or(Flaw::IllegalMove)?;
        let after = Position { prover: position.prover | cell, ..position };
        self.played.push(column);
        match step / KIND {
            GO_ON => self.opponent_moves(after, goal)?,
            PAIRING if follows_up(board, after, goal) => {}
            PAIRING => return Err(Flaw::FalsePairing),
            // Even with every cell that is not the prover's, the opponent would have no line.
            NO_ROOM if goal == Goal::NotLose && !board.has_line(!after.prover) => {}
            NO_ROOM => return Err(Flaw::StopsTooSoon),
            _ => return Err(Flaw::UnknownStep),
        }
        self.played.pop();
        Ok(())
    }

    pub(crate) fn opponent_moves(&mut self, position: Position, goal: Goal) -> Result<(), Flaw> {
        let filled = position.filled();
        if self.board.empty_cells(filled) == 0 {
            return drawn(goal);
        }
        for column in 0..self.board.cols {
            let Some(cell) = self.board.landing(filled, column) else { continue };
            self.played.push(column);
            if self.board.completes(position.opponent, cell) {
                return Err(Flaw::Lost);
            }
            self.prover_moves(Position { opponent: position.opponent | cell, ..position }, goal)?;
            self.played.pop();
        }
        Ok(())
    }

    /// What one side's strategy has shown is nothing to the other's.
    pub(crate) fn change_sides(&mut self) {
        self.seen.clear();
    }

    pub(crate) fn finish(&self) -> Result<(), Flaw> {
        if self.steps.len() == 0 { Ok(()) } else { Err(Flaw::TooManySteps) }
    }

    /// The columns that were played, counted from 1.
    pub(crate) fn moves(&self) -> Vec<usize> {
        self.played.iter().map(|column| column + 1).collect()
    }
}

fn drawn(goal: Goal) -> Result<(), Flaw> {
    match goal {
        Goal::Win => Err(Flaw::OnlyDraws),
        Goal::NotLose => Ok(()),
    }
}
