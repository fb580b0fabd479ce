//! Boards as drawn, by this project or by hand.

use super::{Position, fields, stack};
use crate::text::{count, quote};
use crate::{Board, Side, Size};

const EMPTY: [char; 4] = ['.', '_', '-', '\u{b7}'];
const WALLS: [char; 2] = ['|', '\u{2502}'];
/// What may stand around a disc, such as the marks on the last move and the winning line.
const TRIMMINGS: [char; 8] = ['(', ')', '[', ']', '*', ',', ';', '"'];

pub(super) fn write(board: &Board) -> String {
    format!("{board}{}\n", if board.is_over() { game_over(board) } else { board.status() })
}

/// A full board does not show who started, so its caption says.
fn game_over(board: &Board) -> String {
    match board.winner() {
        None if board.first() == Side::O => format!("{}, O started", board.status()),
        _ => board.status(),
    }
}

/// Whether the line can only be part of a drawing.
pub(super) fn is_drawn(line: &str, size: Size) -> bool {
    let ink = |c| EMPTY.contains(&c) || WALLS.contains(&c);
    let digits = line.chars().filter(char::is_ascii_digit).count();
    let walled = line.matches(WALLS).count() >= 2;
    match row(line) {
        _ if walled || is_border(line, size) => true,
        // A full row with no ink could be a bot's column, unless it is spaced out.
        Ok(cells) if !line.contains(ink) => {
            cells.len() == size.cols() && size.cols() < 15 && line.trim().contains(' ')
        }
        Ok(_) => digits == 0,
        Err(_) => {
            digits == 0
                && line.matches(ink).count() * 2 >= size.cols().max(4)
                && line.len() <= 4 * size.cols()
        }
    }
}

/// A rule above, below or between the rows.
pub(super) fn is_border(line: &str, size: Size) -> bool {
    let line = line.trim();
    let is_rule = |c| matches!(c, '-' | '+' | '=' | '|' | '_' | '\u{2500}'..='\u{257f}');
    let empty_row = row(line).is_ok_and(|cells| cells.len() == size.cols());
    !line.is_empty() && line.chars().all(is_rule) && !empty_row
}

/// The row of column numbers or letters.
pub(super) fn is_labels(line: &str, size: Size) -> bool {
    let text: String = line.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect();
    let numbers =
        |from: usize| (from..from + size.cols()).map(|n| n.to_string()).collect::<String>();
    let letters: String = ('a'..='z').take(size.cols()).collect();
    [numbers(1), numbers(0), letters].contains(&text)
}

/// Reads a caption such as `O to move` or `X wins`, and gives the side to move if it names one.
pub(super) fn caption(line: &str, size: Size) -> Option<Option<Side>> {
    let line = line.to_lowercase();
    let words = fields::split(line.trim_end().trim_end_matches(['.', '!']));
    match words[..] {
        [side, "to", "move" | "play"] => Side::from_name(side).map(Some),
        [side, "wins"] => Side::from_name(side).map(|winner| Some(winner.opponent())),
        ["draw"] => Some(None),
        ["draw", "o", "started"] => {
            Some(Some(if size.cells().is_multiple_of(2) { Side::O } else { Side::X }))
        }
        _ => None,
    }
}

/// The cells of one drawn row, from the left.
pub(super) fn row(line: &str) -> Result<Vec<Option<Side>>, String> {
    // A row number may stand outside the walls.
    let line = if line.contains(WALLS) {
        line.trim_matches(|c: char| c.is_whitespace() || c.is_ascii_digit())
    } else {
        line
    };
    let inner = line.strip_prefix(WALLS).unwrap_or(line);
    let inner = inner.strip_suffix(WALLS).unwrap_or(inner);
    let boxed = inner.contains(WALLS);
    let mut cells = Vec::new();
    for part in inner.split(WALLS) {
        if boxed && part.trim().is_empty() {
            cells.push(None);
        }
        for c in part.chars().filter(|c| !c.is_whitespace() && !TRIMMINGS.contains(c)) {
            let text = c.to_string();
            match Side::from_name(&text) {
                None if !EMPTY.contains(&c) => {
                    return Err(format!(
                        "{} is not a cell: draw X, O, or . for empty",
                        quote(&text)
                    ));
                }
                disc => cells.push(disc),
            }
        }
    }
    Ok(cells)
}

/// Checks that a row is as wide as the board.
pub(super) fn whole_row(line: &str, size: Size) -> Result<Vec<Option<Side>>, String> {
    let cells = row(line)?;
    if cells.len() != size.cols() {
        let found = count(cells.len(), "cell");
        return Err(format!("this row has {found}, but the board is {size}"));
    }
    Ok(cells)
}

/// Builds the position from whole rows, top first.
pub(super) fn read(
    rows: &[Vec<Option<Side>>],
    to_move: Option<Side>,
    size: Size,
) -> Result<Position, String> {
    if rows.len() != size.rows() {
        return Err(format!(
            "the drawing has {}, but the board is {size}",
            count(rows.len(), "row")
        ));
    }
    let board = stack(size, to_move, |column, row| rows[rows.len() - 1 - row][column])?;
    Ok(Position::set_up(board, None))
}
