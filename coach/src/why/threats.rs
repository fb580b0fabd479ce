//! Recognising, with no search, a position whose threats decide it.

use connect4_core::{Board, Cell, Column, Side};
use connect4_solver::Patterns;

use super::reason::{Shares, Theme, Why};

pub(super) fn above(cell: Cell) -> Cell {
    Cell { row: cell.row + 1, ..cell }
}

pub(super) fn below(cell: Cell) -> Cell {
    Cell { row: cell.row - 1, ..cell }
}

/// Whether `side` gets `cell` when its column is the last to fill up.
pub(super) fn is_own_row(board: &Board, side: Side, cell: Cell) -> bool {
    let size = board.size();
    let discs_before = size.cells() - (size.rows() - cell.row);
    discs_before.is_multiple_of(2) == (side == board.first())
}

/// The cells that stay empty while nobody plays under `threat`: that one, and all above it.
pub(super) fn kept_empty(board: &Board, threat: Cell) -> usize {
    board.size().rows() - threat.row + 1
}

pub(super) fn has_threat(board: &Board, side: Side, cell: Cell) -> bool {
    board.threats(side).any(|threat| threat == cell)
}

pub(super) fn threats_among(board: &Board, side: Side, cells: &[Cell]) -> Vec<Cell> {
    board.threats(side).filter(|cell| cells.contains(cell)).collect()
}

pub(super) fn has_stacked_threats(board: &Board, side: Side) -> bool {
    let threats = Vec::from_iter(board.threats(side));
    threats.iter().any(|&cell| threats.contains(&above(cell)))
}

pub(super) fn playable_threats(board: &Board, side: Side) -> Vec<Cell> {
    board.winning_moves(side).flat_map(|column| board.landing(column)).collect()
}

/// How the side to move loses on the move after, if it has no safe move.
pub(super) fn immediate(board: &Board) -> Option<Why> {
    let winner = board.to_move().opponent();
    let threats: Vec<_> = board.threats(winner).collect();
    let (theme, cells) = match playable_threats(board, winner)[..] {
        _ if board.is_over() || board.winning_moves(board.to_move()).next().is_some() => {
            return None;
        }
        [] => {
            let landings = board.legal_moves().flat_map(|column| board.landing(column));
            let cells = landings.map(above).map(|cell| threats.contains(&cell).then_some(cell));
            (Theme::Zugzwang, cells.collect::<Option<_>>()?)
        }
        [only] if threats.contains(&above(only)) => {
            (Theme::StackedThreats, vec![only, above(only)])
        }
        [_] => return None,
        ref several => (Theme::DoubleThreat, several.to_vec()),
    };
    Some(Why { side: Some(winner), cells, ..Why::bare(board, theme, Vec::new()) })
}

/// How the side to move loses to an opponent who answers in the same column, up to a standing threat.
pub(super) fn by_follow_up(board: &Board, patterns: &Patterns) -> Option<Why> {
    let winner = board.to_move().opponent();
    let pairing = patterns.follow_up(board).filter(|pairing| pairing.wins)?;
    let cells = threats_among(board, winner, &pairing.uppers);
    let shares = Some(Shares::new(winner, pairing));
    let bare = Why::bare(board, Theme::Zugzwang, Vec::new());
    (!cells.is_empty()).then_some(Why { side: Some(winner), cells, shares, ..bare })
}

/// The mover's threat that `column` makes playable for the opponent to block, with nothing to follow.
pub(super) fn spoiled(board: &Board, column: Column) -> Option<Cell> {
    let mover = board.to_move();
    let cell = above(board.landing(column).ok()?);
    let after = board.after(column).ok()?;
    let is_blocked = !after.is_over() && after.winning_moves(mover.opponent()).next().is_none();
    (has_threat(board, mover, cell) && is_blocked && immediate(&after).is_none()).then_some(cell)
}
