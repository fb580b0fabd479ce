//! Playing a proof's moves against every reply.
//!
//! The *prover* is the side whose strategy it is. In every position here, nobody has a line yet.

use std::collections::HashSet;
use std::io::Read;

use crate::board::{Board, Goal, Position};
use crate::cover;
use crate::file::File;

/// A step's first byte is its column, plus this many times its kind, plus its mark.
const KIND: u8 = 32;
const MARK: u8 = 128;
const GO_ON: u8 = 0;
const STATED_COVER: u8 = 3;

/// Where a strategy goes wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each case is")]
pub enum Flaw {
    #[error("it has no move left to give")]
    TooFewSteps,
    #[error("it has steps left over")]
    TooManySteps,
    #[error("it marks more steps than it says")]
    TooManyMarks,
    #[error("its next move cannot be played")]
    IllegalMove,
    #[error("the other side has a line")]
    Lost,
    #[error("the board is full, and a win was claimed")]
    OnlyDraws,
    #[error("its cover is cut off, or has a cell that is off the board, filled or used twice")]
    GarbledCover,
    #[error("the cover that it claims is not enough")]
    FalseCover,
}

pub(crate) struct Referee<'a, R> {
    board: &'a Board,
    file: &'a mut File<R>,
    steps: u64,
    marks_left: u64,
    /// The positions that have had a marked step. A game never comes back to a position, so one that is met
    /// again has been checked to the end.
    seen: HashSet<u128>,
    /// The columns played since the start. After a flaw, they lead to it.
    played: Vec<usize>,
}

impl<'a, R: Read> Referee<'a, R> {
    /// `None` if there is no memory for so many marked steps.
    pub(crate) fn new(board: &'a Board, file: &'a mut File<R>) -> Option<Self> {
        let marks_left = file.marked_steps;
        let mut seen = HashSet::new();
        seen.try_reserve(marks_left.try_into().ok()?).ok()?;
        Some(Self { board, file, steps: 0, marks_left, seen, played: Vec::new() })
    }

    pub(crate) fn prover_moves(&mut self, position: Position, goal: Goal) -> Result<(), Flaw> {
        let board = self.board;
        let filled = position.filled();
        let mut cells = (0..board.cols).filter_map(|column| board.landing(filled, column));
        if cells.any(|cell| board.completes(position.prover, cell)) {
            return Ok(());
        } else if board.empty_cells(filled) == 0 {
            return drawn(goal);
        }
        let name = board.name(position.prover, filled);
        if self.seen.contains(&name) {
            return Ok(());
        }

        let step = self.next_byte()?;
        self.steps += 1;
        if step >= MARK || self.file.is_all_marked {
            self.marks_left = self.marks_left.checked_sub(1).ok_or(Flaw::TooManyMarks)?;
            self.seen.insert(name);
        }
        let column = usize::from(step % KIND);
        let cell = board.landing(filled, column).ok_or(Flaw::IllegalMove)?;
        let after = Position { prover: position.prover | cell, ..position };
        self.played.push(column);
        let holds = match step % MARK / KIND {
            GO_ON => self.opponent_moves(after, goal).map(|()| true)?,
            STATED_COVER => {
                cover::holds(board, after, goal, &self.next_cover()?).ok_or(Flaw::GarbledCover)?
            }
            _ => cover::holds_bare(board, after, goal),
        };
        if !holds {
            return Err(Flaw::FalseCover);
        }
        self.played.pop();
        Ok(())
    }

    fn next_byte(&mut self) -> Result<u8, Flaw> {
        self.file.steps().next().ok_or(Flaw::TooFewSteps)
    }

    fn next_cover(&mut self) -> Result<Vec<u8>, Flaw> {
        let len = self.next_byte()?;
        (0..len).map(|_| self.next_byte()).collect()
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

    /// The number of steps, if all have been used.
    pub(crate) fn finish(&mut self) -> Result<u64, Flaw> {
        if self.next_byte().is_ok() { Err(Flaw::TooManySteps) } else { Ok(self.steps) }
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
