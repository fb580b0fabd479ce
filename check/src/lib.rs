//! Checks a proof of a Connect Four position's outcome. It shares no code with the solver, and does no
//! searching. `docs/proof-format.md` gives the format, and the argument for each rule.
//!
//! `file` reads a proof, `board` has the rules of the game, `strategy` plays the proof's moves against
//! every reply, and `cover` judges the positions at which it may stop early.

mod board;
mod cover;
mod file;
mod strategy;

use std::io::Read;

use board::{Board, Goal, Position};
use file::File;
use strategy::Referee;

pub use file::{Claim, Disc, Outcome, Side};
pub use strategy::Flaw;

/// Checking takes at most this much memory for each marked step of a proof. The others take none.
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
    #[error("the proof says that it has {steps} steps to remember, which take {} MB to check", megabytes(*.steps))]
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

/// Checks a proof that has at most `most_marked` marked steps, and gives what it has proved.
pub fn check(input: impl Read, most_marked: u64) -> Result<Claim, Error> {
    let mut file = File::open(input)?;
    if file.marked_steps > most_marked {
        return Err(Error::TooLarge { steps: file.marked_steps });
    }
    let judged = judge(&mut file);
    // Damage would explain any flaw, so it is reported first.
    file.finish()?;
    judged
}

fn judge(file: &mut File<impl Read>) -> Result<Claim, Error> {
    let claim = file.claim()?;
    let board = Board::new(claim.rows, claim.cols, claim.connect);
    let (mover, waiter) = set_up(&board, &claim)?;
    let for_mover = Position { prover: mover, opponent: waiter };
    let for_waiter = Position { prover: waiter, opponent: mover };
    let too_large = Error::TooLarge { steps: file.marked_steps };
    let mut referee = Referee::new(&board, file).ok_or(too_large)?;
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
        Ok(steps) => Ok(Claim { steps, ..claim }),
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
