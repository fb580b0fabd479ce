use std::fmt;

use connect4_core::{Board, Column, Size};

use super::config::KeptEngine;
use super::{Analysis, Config};
use crate::engine::{Engine, PlainEngine, Prover, exact};
use crate::error::Result;
use crate::{Bounds, CodePath, Evaluator, Limits, Score, SolveError, Verdict};

/// The nodes of each column's first turn in an analysis under a limit.
const FIRST_TURN: u64 = 40_000;

/// The exact solver. It remembers what it has searched, so keep one for related positions.
///
/// Its tables are made for the size of the first board it is given, and anew if the size changes.
#[derive(Debug, Default)]
pub struct Solver {
    config: Config,
    engine: KeptEngine,
    /// What was found when a size's file was last looked for.
    learnt: Option<(Size, Option<Evaluator>)>,
}

impl fmt::Debug for dyn Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Engine")
    }
}

impl Solver {
    /// A solver that has not yet taken any memory.
    pub fn new(config: Config) -> Self {
        Self { config, engine: None, learnt: None }
    }

    /// Gets ready for boards of `size`, and says which code path will search them.
    pub fn prepare(&mut self, size: Size) -> Result<CodePath> {
        Ok(self.engine(size)?.path())
    }

    /// A single-threaded solver that shares this one's memory, for working through many positions
    /// of `size` in parallel.
    pub fn fork(&mut self, size: Size) -> Result<Self> {
        let config = self.config.clone().threads(1);
        let engine =
            self.engine(size)?.fork(1).map_err(|_| SolveError::Memory(config.megabytes))?;
        Ok(Self { config, engine: Some((size, engine)), learnt: self.learnt.clone() })
    }

    /// The positions searched since the size last changed.
    pub fn nodes(&self) -> u64 {
        self.engine.as_ref().map_or(0, |(_, engine)| engine.nodes())
    }

    /// Forgets what has been searched, and gives the memory back. Forks keep theirs.
    pub fn clear(&mut self) {
        self.engine = None;
        if let Some(mut parent) = self.config.shared_table() {
            *parent = None;
        }
    }

    /// The exact score. A finished game has one too: the side to move has lost, or it is a draw.
    pub fn solve(&mut self, board: &Board, limits: &Limits) -> Result<Score> {
        let window = Bounds::widest(board);
        Ok(self.settle(board, window, limits)?.lower.max(window.lower))
    }

    /// Only whether the side to move wins, draws or loses, which is quicker to find.
    pub fn solve_weak(&mut self, board: &Board, limits: &Limits) -> Result<Verdict> {
        let bounds = self.settle(board, Bounds::OUTCOME, limits)?;
        Ok(if bounds.upper.0 < 0 { Verdict::Loss } else { bounds.lower.verdict() })
    }

    /// Every column's score. If a limit is reached, it holds the bounds proved by then; the outcomes
    /// come before any distance.
    pub fn analyze(&mut self, board: &Board, limits: &Limits) -> Result<Analysis> {
        self.analyze_within(board, Bounds::ANY, limits)
    }

    /// Only whether each column wins, draws or loses: see [`Bounds::verdict`]. If a limit is
    /// reached, some have no verdict.
    pub fn analyze_weak(&mut self, board: &Board, limits: &Limits) -> Result<Analysis> {
        self.analyze_within(board, Bounds::OUTCOME, limits)
    }

    fn analyze_within(
        &mut self,
        board: &Board,
        window: Bounds,
        limits: &Limits,
    ) -> Result<Analysis> {
        if let Some(columns) = self.config.book.as_ref().and_then(|book| book.columns(board)) {
            return Ok(Analysis(columns));
        }
        let mut columns: Vec<_> =
            board.children().map(|(column, child)| (column, -Bounds::widest(&child))).collect();
        // Who wins is far cheaper to find than how soon, and matters more if the limit comes first.
        if limits.is_bounded() && window != Bounds::OUTCOME {
            self.settle_columns(board, &mut columns, Bounds::OUTCOME, limits)?;
        }
        self.settle_columns(board, &mut columns, window, limits)?;
        Ok(Analysis(columns))
    }

    /// Under a limit, columns take ever longer turns, so that a hard one cannot starve the rest.
    fn settle_columns(
        &mut self,
        board: &Board,
        columns: &mut [(Column, Bounds)],
        window: Bounds,
        limits: &Limits,
    ) -> Result<()> {
        let mut turn = FIRST_TURN;
        loop {
            for ((_, known), (_, child)) in columns.iter_mut().zip(board.children()) {
                if !known.settle(window) {
                    let limits =
                        if limits.is_bounded() { &limits.clone().nodes(turn) } else { limits };
                    let open = -known.within(window);
                    *known = known.within(-self.narrow(&child, open, limits)?);
                }
            }
            if limits.reached() || columns.iter().all(|(_, known)| known.settle(window)) {
                return Ok(());
            }
            turn = turn.saturating_mul(4);
        }
    }

    /// The columns that keep the score, from the left. Quicker than scoring every column.
    pub fn best_moves(&mut self, board: &Board, limits: &Limits) -> Result<Vec<Column>> {
        let score = self.solve(board, limits)?;
        let stopped = |_| SolveError::stopped(Bounds::exactly(score), limits);
        self.moves_achieving(board, score, limits).map_err(stopped)
    }

    /// How many of the opponent's replies to `column` keep the outcome that it leaves them. `None` if
    /// it cannot be played, or ends the game.
    pub fn right_answers(
        &mut self,
        board: &Board,
        column: Column,
        limits: &Limits,
    ) -> Result<Option<usize>> {
        let Some(after) = board.after(column).ok().filter(|after| !after.is_over()) else {
            return Ok(None);
        };
        match self.solve_weak(&after, limits)? {
            Verdict::Loss => Ok(Some(after.legal_moves().count())),
            verdict => Ok(Some(self.moves_achieving(&after, verdict.into(), limits)?.len())),
        }
    }

    /// The columns that are worth at least `score`, from the left.
    pub(crate) fn moves_achieving(
        &mut self,
        board: &Board,
        score: Score,
        limits: &Limits,
    ) -> Result<Vec<Column>> {
        let mut moves = Vec::new();
        for (column, child) in board.children() {
            if self.achieves(&child, score, limits)? {
                moves.push(column);
            }
        }
        Ok(moves)
    }

    /// A game of best moves from here to the end.
    pub fn principal_line(&mut self, board: &Board, limits: &Limits) -> Result<Vec<Column>> {
        let root = self.solve(board, limits)?;
        let stopped = |_| SolveError::stopped(Bounds::exactly(root), limits);
        let mut board = *board;
        let mut score = root;
        let mut line = Vec::new();
        while let Some((column, child)) =
            self.move_achieving(&board, score, limits).map_err(stopped)?
        {
            line.push(column);
            board = child;
            score = -score;
        }
        Ok(line)
    }

    /// The score by search alone, whatever the book says.
    pub(super) fn solve_without_book(&mut self, board: &Board) -> Result<Score> {
        let book = self.config.book.take();
        let score = self.solve(board, &Limits::none());
        self.config.book = book;
        score
    }

    /// A move worth at least `score`: a block if that will do, else the nearest to the centre.
    pub fn move_achieving(
        &mut self,
        board: &Board,
        score: Score,
        limits: &Limits,
    ) -> Result<Option<(Column, Board)>> {
        let blocks: Vec<_> = board.winning_moves(board.to_move().opponent()).collect();
        let mut children: Vec<_> = board.children().collect();
        children.sort_by_key(|&(column, _)| {
            (!blocks.contains(&column), board.size().off_centre(column))
        });
        for (column, child) in children {
            if self.achieves(&child, score, limits)? {
                return Ok(Some((column, child)));
            }
        }
        Ok(None)
    }

    /// Whether the move that led to `child` is worth at least `score` to the side that made it.
    pub fn achieves(&mut self, child: &Board, score: Score, limits: &Limits) -> Result<bool> {
        Ok(!self.at_least(child, Score(1 - score.0), limits)?)
    }

    /// Whether the side to move gets at least `score`. One such question is quicker than a solve.
    pub fn at_least(&mut self, board: &Board, score: Score, limits: &Limits) -> Result<bool> {
        Ok(self.settle(board, Bounds::new(score.0 - 1, score.0), limits)?.lower >= score)
    }

    fn settle(&mut self, board: &Board, window: Bounds, limits: &Limits) -> Result<Bounds> {
        let bounds = self.narrow(board, window, limits)?;
        if bounds.settle(window) { Ok(bounds) } else { Err(SolveError::stopped(bounds, limits)) }
    }

    fn narrow(&mut self, board: &Board, window: Bounds, limits: &Limits) -> Result<Bounds> {
        let book = self.config.book.as_ref();
        if let Some(score) = Score::of_finished(board).or_else(|| book?.score(board)) {
            return Ok(Bounds::exactly(score));
        }
        let given = book.map_or(Bounds::ANY, |book| book.bounds_past_depth(board));
        if given.settle(window) {
            return Ok(given.within(Bounds::widest(board)));
        }
        Ok(self.engine(board.size())?.prove(board, window.within(given), limits).within(given))
    }

    /// What has been learnt of boards of `size`. Its file is looked for once.
    pub(crate) fn learnt(&mut self, size: Size) -> Result<Option<Evaluator>> {
        self.learnt.take_if(|(made_for, _)| *made_for != size);
        if let (None, Some(folder)) = (&self.learnt, &self.config.learnt_folder) {
            self.learnt = Some((size, Evaluator::open(folder, size)?));
        }
        Ok(self.learnt.clone().and_then(|(_, evaluator)| evaluator))
    }

    pub(crate) fn prover(&mut self, size: Size) -> Result<&mut dyn Prover> {
        self.engine(size)?.prover().ok_or(SolveError::Unsupported(size))
    }

    pub(super) fn engine(&mut self, size: Size) -> Result<&mut Box<dyn Engine>> {
        let kept = self.engine.take().filter(|(made_for, _)| *made_for == size);
        let engine = match kept {
            Some((_, engine)) => engine,
            None if exact::fits_bitboards(size) => {
                self.config.engine(size).map_err(|_| SolveError::Memory(self.config.megabytes))?
            }
            None if self.config.any_board => Box::new(PlainEngine::default()),
            None => return Err(SolveError::Unsupported(size)),
        };
        Ok(&mut self.engine.insert((size, engine)).1)
    }
}
