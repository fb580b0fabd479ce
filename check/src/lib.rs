//! Checks a proof of a Connect Four position's outcome. It shares no code with the solver, and does no
//! searching. `docs/proof-format.md` gives the format, and the argument for each rule.
//!
//! `file` reads a proof, `board` has the rules of the game, `strategy` plays the proof's moves against
//! every reply, and `pairing` judges the positions at which it may stop early.

mod board;
mod file;
mod pairing;
mod strategy;

use std::io::Read;

use board::{Board, Goal, Position};
use strategy::Referee;

pub use file::{Claim, Disc, Outcome, Side};
pub use strategy::Flaw;

/// Checking takes at most this much memory for each step of a proof.
pub const BYTES_A_STEP: u64 = 40;

/// Why a file proves nothing.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each case is")]
pub enum Error {
    #[error("{0}")]
    Io(#[from] std::io::Error),
    #[error("this is not a proof")]
    WrongKind,
    #[error("this proof has format version {0}, which this release does not read")]
    Version(u16),
    #[error("the proof is damaged: {0}")]
    Damaged(&'static str),
    #[error("the proof says that it has {steps} steps, which take {} MB to check", megabytes(*.steps))]
    TooLarge { steps: u64 },
    /// `moves` lead from the proof's position to the flaw. Columns count from 1.
    #[error("the proof does not hold: {}{flaw}", after(.moves))]
    False { moves: Vec<usize>, flaw: Flaw },
}

fn megabytes(steps: u64) -> u64 {
    steps.saturating_mul(BYTES_A_STEP).div_ceil(1 << 20)
}

fn after(moves: &[usize]) -> String {
    if moves.is_empty() { String::new() } else { format!("after the moves {moves:?}, ") }
}

/// Checks a proof of at most `most_steps` steps, and gives what it has proved.
pub fn check(input: impl Read, most_steps: u64) -> Result<Claim, Error> {
    let (claim, steps) = file::read(input, most_steps)?;
    let board = Board::new(claim.rows, claim.cols, claim.connect);
    let (mover, waiter) = set_up(&board, &claim)?;
    let for_mover = Position { prover: mover, opponent: waiter };
    let for_waiter = Position { prover: waiter, opponent: mover };
    let too_large = Error::TooLarge { steps: claim.steps };
    let mut referee = Referee::new(&board, &steps).ok_or(too_large)?;
    let played = match claim.outcome {
        Outcome::Loss if board.has_line(waiter) => Ok(()),
        _ if board.has_line(waiter) => Err(Flaw::Lost),
        Outcome::Win => referee.prover_moves(for_mover, Goal::Win),
        Outcome::Loss => referee.opponent_moves(for_waiter, Goal::Win),
        Outcome::Draw => referee.prover_moves(for_mover, Goal::NotLose).and_then(|()| {
            referee.change_sides();
            referee.opponent_moves(for_waiter, Goal::NotLose)
        }),
    };
    match played.and_then(|()| referee.finish()) {
        Ok(()) => Ok(claim),
        Err(flaw) => Err(Error::False { moves: referee.moves(), flaw }),
    }
}

/// The discs of the side to move, and those of the other.
fn set_up(board: &Board, claim: &Claim) -> Result<(u128, u128), Error> {
    let mut mover = 0;
    let mut waiter = 0;
    for disc in &claim.discs {
        let cell = board.landing(mover | waiter, disc.column);
        let cell = cell.ok_or(Error::Damaged("its position has a disc off the board"))?;
        if disc.side == claim.to_move {
            mover |= cell;
        } else {
            waiter |= cell;
        }
    }
    if board.has_line(mover) {
        return Err(Error::Damaged("in its position, the side to move already has a line"));
    }
    Ok((mover, waiter))
}
