//! Why a draw holds: best play, until one side can follow up or no line is left.

use connect4_core::{Board, Cell, Column, Side};

use super::reason::{Shares, Theme, Why};
use crate::basis::{Limits, Score, SolveError};
use crate::engine::exact::Strategist;
use crate::solve::Solver;

pub(super) fn explain(
    start: &Board,
    first: Option<Column>,
    solver: &mut Solver,
    limits: &Limits,
) -> Result<Why, SolveError> {
    let strategist = Strategist::new(start);
    let has_room = |board: &Board, side| {
        strategist.as_ref().is_none_or(|strategist| strategist.has_room(board, side))
    };
    // A strategy says nothing against a side that has no line to make.
    let pairing = |board: &Board| {
        strategist.as_ref()?.pairing(board).filter(|_| has_room(board, board.to_move()))
    };
    let mut moves = Vec::from_iter(first);
    let mut board = first.and_then(|column| start.after(column).ok()).unwrap_or(*start);
    while !board.is_over() && Side::BOTH.iter().any(|&side| has_room(&board, side)) {
        if let Some(pairing) = pairing(&board) {
            let shares = Some(Shares::new(board.to_move().opponent(), pairing));
            return Ok(Why { shares, ..Why::bare(start, Theme::FollowUp, moves) });
        }
        let mut next = None;
        for (column, child) in board.children().filter(|(_, child)| pairing(child).is_some()) {
            if next.is_none() && solver.achieves(&child, Score(0), limits)? {
                next = Some((column, child));
            }
        }
        if next.is_none() {
            next = solver.move_achieving(&board, Score(0), limits)?;
        }
        let Some((column, child)) = next else { break };
        moves.push(column);
        board = child;
    }
    Ok(Why::bare(start, Theme::NoLineLeft, moves))
}

/// The first of these drawing moves after which follow-up is proved at once, with its reason.
pub(super) fn at_once(board: &Board, moves: &[Cell]) -> Option<Why> {
    let strategist = Strategist::new(board)?;
    moves.iter().find_map(|cell| {
        let pairing = strategist.pairing(&board.after(cell.column).ok()?)?;
        let shares = Some(Shares::new(board.to_move(), pairing));
        Some(Why { shares, ..Why::bare(board, Theme::FollowUp, vec![cell.column]) })
    })
}
