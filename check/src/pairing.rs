//! Positions in which the prover need only follow the opponent.
//!
//! The opponent is to move. Pair each column's empty cells from the top down. A column with an odd number
//! leaves its lowest single. The prover answers the lower cell of a pair with the upper one, and a single
//! with another single. That always works if the singles are even in number, and so the prover gets every
//! upper cell that is ever played.

use crate::board::{Board, Goal, Position};

/// Whether following reaches the goal.
pub(crate) fn follows_up(board: &Board, position: Position, goal: Goal) -> bool {
    if board.empty_cells(position.filled()).is_multiple_of(2) {
        return holds(board, position, goal, None);
    }
    // The singles are odd in number. Pairing one column from its second row down makes them even. That
    // leaves its top cell over, so the game must end below it, on an upper cell that wins for the prover.
    (0..board.cols).any(|column| holds(board, position, goal, Some(column)))
}

fn holds(board: &Board, position: Position, goal: Goal, shortened: Option<usize>) -> bool {
    // The cells that the prover is sure of, and those that the opponent may ever have.
    let mut sure = position.prover;
    let mut possible = position.opponent;
    for column in 0..board.cols {
        let is_shortened = shortened == Some(column);
        let paired_rows = if is_shortened { board.rows - 1 } else { board.rows };
        let lowest = board.height(position.filled(), column);
        let mut ends_the_game = false;
        for row in lowest..paired_rows {
            let cell = board.cell(column, row);
            let cells_over = paired_rows - 1 - row;
            let is_upper = row > lowest && cells_over.is_multiple_of(2);
            if !is_upper {
                possible |= cell;
                continue;
            }
            sure |= cell;
            if board.completes(position.prover, cell) {
                // Nobody gets the cells over this one.
                ends_the_game = true;
                break;
            }
        }
        if is_shortened && !ends_the_game {
            return false;
        }
    }

    // A line of the opponent's is harmless if it lies straight over one of the prover's, whose cells must
    // all be filled first.
    let is_safe =
        board.lines.iter().filter(|line| line.cells & !possible == 0).all(|line| {
            (1..=line.lowest_row).any(|rows_down| (line.cells >> rows_down) & !sure == 0)
        });
    // The opponent never wins, and the cells cannot run out before the prover has all that it is sure of.
    is_safe && (goal == Goal::NotLose || board.has_line(sure))
}
