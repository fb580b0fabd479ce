//! Why a draw holds: best play, until one side can follow up or no line is left.

use connect4_core::{Board, Cell, Column, Side};
use connect4_solver::{Patterns, Verdict};

use super::reason::{Shares, Theme, Why};
use crate::oracle::{Oracle, Result};

pub(super) fn explain(start: &Board, first: Option<Column>, oracle: &mut Oracle) -> Result<Why> {
    let patterns = Patterns::new(start.size());
    let has_room = |board: &Board, side| {
        patterns.as_ref().is_none_or(|patterns| patterns.has_room(board, side))
    };
    // A strategy says nothing against a side that has no line to make.
    let pairing = |board: &Board| {
        patterns.as_ref()?.follow_up(board).filter(|_| has_room(board, board.to_move()))
    };
    let mut moves = Vec::from_iter(first);
    let mut board = first.and_then(|column| start.after(column).ok()).unwrap_or(*start);
    while !board.is_over() && Side::BOTH.iter().any(|&side| has_room(&board, side)) {
        if let Some(pairing) = pairing(&board) {
            let shares = Some(Shares::new(board.to_move().opponent(), pairing));
            return Ok(Why { shares, ..Why::bare(start, Theme::FollowUp, moves) });
        }
        let paired = board.children().filter(|(_, child)| pairing(child).is_some());
        let mut next = oracle.achieving(paired, Verdict::Draw.into(), 1)?.pop();
        if next.is_none() {
            next = oracle.solver.move_achieving(&board, Verdict::Draw.into(), oracle.limits)?;
        }
        let Some((column, child)) = next else { break };
        moves.push(column);
        board = child;
    }
    Ok(Why::bare(start, Theme::NoLineLeft, moves))
}

/// The first of these drawing moves after which follow-up is proved at once, with its reason.
pub(super) fn at_once(board: &Board, moves: &[Cell]) -> Option<Why> {
    let patterns = Patterns::new(board.size())?;
    moves.iter().find_map(|cell| {
        let pairing = patterns.follow_up(&board.after(cell.column).ok()?)?;
        let shares = Some(Shares::new(board.to_move(), pairing));
        Some(Why { shares, ..Why::bare(board, Theme::FollowUp, vec![cell.column]) })
    })
}
