//! Choosing among exactly scored moves.

use connect4_core::{Board, Column, Size};

use crate::{Bounds, Limits, Score, SolveError, Solver};

/// The share of a move's time to spend on trying for a proof.
pub(super) fn share_for_proof(board: &Board) -> f64 {
    /// On a board larger than the usual one, a proof is likely in time with this many empty cells,
    /// and out of the question with that many, unless a win is near.
    const WITHIN_REACH: usize = 30;
    const OUT_OF_REACH: usize = 50;

    let cells = board.size().cells();
    match cells - board.ply() {
        _ if cells <= Size::STANDARD.cells() => 0.75,
        ..=WITHIN_REACH => 0.75,
        OUT_OF_REACH.. => 0.05,
        _ => 0.35,
    }
}

/// Chooses among `moves`, which hold a best move and come in a random order, and says what the move is worth. If time runs out, it
/// may only keep the win or the draw that was proved.
pub(super) fn find(
    solver: &mut Solver,
    board: &Board,
    moves: &[Column],
    limits: &Limits,
) -> Option<(Column, Bounds)> {
    let score = match solver.solve(board, &limits.share(0.9)) {
        Ok(score) => score,
        Err(SolveError::OutOfTime(bounds) | SolveError::OutOfNodes(bounds))
            if bounds.lower >= Score(0) =>
        {
            let keeping = achieving(solver, board, moves, bounds.lower, true, limits);
            return keeping.first().map(|&(column, _)| (column, bounds));
        }
        Err(_) => return None,
    };
    let mut best = achieving(solver, board, moves, score, score > Score(0), limits);
    if best.len() > 1 {
        best.sort_by_cached_key(|(_, child)| {
            solver.moves_achieving(child, -score, limits).map_or(usize::MAX, |moves| moves.len())
        });
    }
    best.first().map(|&(column, _)| (column, Bounds::exactly(score)))
}

/// Those of `moves` that are proved in time to be worth `score`, each with its board.
///
/// Moves take ever longer turns, so that the one that the search has just proved is not kept waiting
/// behind one that is hard to settle.
fn achieving(
    solver: &mut Solver,
    board: &Board,
    moves: &[Column],
    score: Score,
    is_one_enough: bool,
    limits: &Limits,
) -> Vec<(Column, Board)> {
    let mut open: Vec<_> =
        moves.iter().filter_map(|&column| Some((column, board.after(column).ok()?))).collect();
    let mut proved = Vec::new();
    for share in [0.05, 0.3, 1.0] {
        open.retain(|&(column, child)| {
            if is_one_enough && !proved.is_empty() {
                return false;
            }
            let achieves = solver.achieves(&child, score, &limits.share(share));
            proved.extend((achieves == Ok(true)).then_some((column, child)));
            achieves.is_err()
        });
    }
    proved
}

/// Keeps those of `moves` that win soonest within `plies`, or else those that last longest within it.
pub(super) fn keep_soundest(
    solver: &mut Solver,
    board: &Board,
    moves: &mut Vec<Column>,
    plies: usize,
    limits: &Limits,
) {
    let empty = board.size().cells() - board.ply();
    // The highest score that no win within sight has.
    let beyond = Score::win(empty.saturating_sub(plies)).0 - 1;
    let mut seen = |column: &Column| {
        let child = board.after(*column).ok()?;
        let wins = solver.achieves(&child, Score(beyond + 1), limits).ok()?;
        let is_clear = wins || !solver.achieves(&child, Score(-beyond), limits).ok()?;
        if is_clear { Some(-solver.solve(&child, limits).ok()?.0) } else { Some(0) }
    };
    let Some(values) = moves.iter().map(&mut seen).collect::<Option<Vec<_>>>() else { return };
    let best = values.iter().copied().max();
    let mut values = values.into_iter();
    moves.retain(|_| values.next() == best);
}
