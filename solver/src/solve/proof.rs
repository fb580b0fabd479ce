//! Proofs of outcomes, in the form that `connect4-check` reads. `docs/proof-format.md` gives the format.

use std::fmt;

use connect4_core::{Game, Side};
use connect4_files::FileKind;

use super::Solver;
use crate::engine::exact::{Masks, Position, Strategies};
use crate::engine::{Goal, Turn};
use crate::{Bounds, Limits, Score, SolveError, Verdict, file_format};

const MAGIC: &[u8; 8] = b"C4PROOF\n";
const FILE: FileKind =
    FileKind { name: "a proof", includes: |file| FileKind::starts_with(file, MAGIC) };
const VERSION: u16 = 2;
/// Added to a disc's column if the disc is O's.
const OF_O: u8 = 128;

/// A certificate of a position's outcome: a strategy for the winner, or one for each side in a draw.
#[derive(Clone)]
pub struct Proof {
    verdict: Verdict,
    steps: usize,
    bytes: Vec<u8>,
}

impl Proof {
    pub(crate) fn new(game: &Game, verdict: Verdict, strategies: Strategies) -> Self {
        let Strategies { mut bytes, steps, marked_steps } = strategies;
        let discs = discs(game);
        let outcome = match verdict {
            Verdict::Loss => 0,
            Verdict::Draw => 1,
            Verdict::Win => 2,
        };
        let mut head = file_format::header(MAGIC, VERSION, game.board().size());
        head.extend([outcome, u8::from(game.board().to_move() == Side::O), discs.len() as u8]);
        head.extend((bytes.len() as u64).to_le_bytes());
        head.extend((marked_steps as u64).to_le_bytes());
        head.extend(discs);
        bytes.splice(..0, head);
        Self { verdict, steps, bytes: file_format::with_checksum(bytes) }
    }

    /// What it proves, for the side to move.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The number of positions in which it gives a move.
    pub fn steps(&self) -> usize {
        self.steps
    }

    /// The contents of its file.
    pub fn as_bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Why [`save`](Self::save) would fail at `path`, to be asked before hours of work.
    pub fn check_path(path: &std::path::Path) -> std::io::Result<()> {
        FILE.check_writable(path)
    }

    /// Writes its file, which replaces only another proof. A failure leaves that as it was.
    pub fn save(&self, path: &std::path::Path) -> std::io::Result<()> {
        FILE.write(path, &self.bytes)
    }
}

impl fmt::Debug for Proof {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Proof").field("verdict", &self.verdict).field("steps", &self.steps).finish()
    }
}

/// The discs that were set up, column by column, and then those that were played.
fn discs(game: &Game) -> Vec<u8> {
    let start = game.start();
    let set_up = start.size().columns().flat_map(|at| start.discs(at).map(move |side| (at, side)));
    let movers = game.boards().into_iter().map(|board| board.to_move());
    let played = game.moves().into_iter().zip(movers);
    let offset = |side| if side == Side::O { OF_O } else { 0 };
    set_up.chain(played).map(|(column, side)| column.index() as u8 + offset(side)).collect()
}

/// The strategies that prove a verdict, in the order of the file: who moves first in each, and its goal.
pub(crate) fn strategies(verdict: Verdict) -> &'static [(Turn, Goal)] {
    match verdict {
        Verdict::Win => &[(Turn::Prover, Goal::Win)],
        Verdict::Loss => &[(Turn::Opponent, Goal::Win)],
        Verdict::Draw => &[(Turn::Prover, Goal::NotLose), (Turn::Opponent, Goal::NotLose)],
    }
}

impl Solver {
    /// Proves the outcome of the game's present position. No book is used.
    ///
    /// ```
    /// use connect4_core::{Game, Size};
    /// use connect4_solver::{Limits, Solver, Verdict};
    ///
    /// let game = Game::from_moves(Size::new(4, 6, 4)?, "")?;
    /// let proof = Solver::default().prove(&game, &Limits::none())?;
    /// assert_eq!(proof.verdict(), Verdict::Loss);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn prove(&mut self, game: &Game, limits: &Limits) -> Result<Proof, SolveError> {
        let board = game.board();
        let engine = self.prover(board.size())?;
        if let Some(score) = Score::of_finished(board) {
            return Ok(Proof::new(game, score.verdict(), Strategies::default()));
        }
        let bounds = engine.prove(board, Bounds::OUTCOME, limits);
        let stopped = || SolveError::stopped(bounds, limits);
        let verdict = bounds.verdict().ok_or_else(stopped)?;
        let masks = Masks::<u128>::of(board.size());
        let mut whole = Strategies::default();
        for &(turn, goal) in strategies(verdict) {
            let written = engine.write_strategy(board, turn, goal, limits);
            engine.forget_strategies();
            whole.add(&masks, Position::of(board, &masks), turn, &written.ok_or_else(stopped)?);
        }
        Ok(Proof::new(game, verdict, whole))
    }
}
