//! The bot protocol's input: one line of discs per column, then the side to move.

use super::claims::Claims;
use super::error::ReadError;
use super::position::Position;
use crate::text::{count, quote};
use crate::{Board, Side, Size};

/// Whether the line could be a column: nothing but discs, or nothing at all.
pub(super) fn is_column(line: &str) -> bool {
    line.trim().chars().all(|c| matches!(c, 'X' | 'O' | 'x' | 'o'))
}

pub(super) fn side(line: &str) -> Option<Side> {
    Side::from_name(line.trim())
}

/// Reads the lines of one position. An error comes with the index of the line at fault.
pub(super) fn read(
    lines: &[&str],
    claims: &Claims,
    size: Size,
) -> Result<Position, (usize, ReadError)> {
    let refuse = |index: usize, cause: String| (index, ReadError::invalid(cause));
    let cols = size.cols();
    let mut columns = Vec::new();
    for (index, line) in lines.iter().take(cols).enumerate() {
        let column =
            discs(line).map_err(|cause| refuse(index, format!("column {} {cause}", index + 1)));
        columns.push(column?);
    }
    let last = match lines[columns.len()..] {
        [last] => last,
        [] => {
            let cause = format!(
                "a line is missing: found {}, but expected one for each of the {cols} columns \
                 (empty for an empty column) and one for the side to move",
                count(lines.len(), "line"),
            );
            return Err(refuse(0, cause));
        }
        _ => {
            return Err(refuse(
                0,
                format!("found {} columns, but the board is {size}", lines.len() - 1),
            ));
        }
    };
    let to_move = side(last).ok_or_else(|| {
        let found = if last.trim().is_empty() {
            "it is missing".to_owned()
        } else {
            format!("found {}", quote(last))
        };
        refuse(cols, format!("after {cols} columns comes the side to move, X or O, but {found}"))
    })?;
    let board = Board::from_columns(size, &columns, Some(to_move));
    let board = board.map_err(|error| refuse(0, error.to_string()))?;
    if claims.movers_by_letter(&board).contains(&to_move.opponent()) {
        let caption = claims.about_sides.as_deref().unwrap_or_default();
        return Err(refuse(0, format!("the last line and {caption} disagree")));
    }
    Ok(Position::set_up(board))
}

fn discs(line: &str) -> Result<Vec<Side>, String> {
    let gap = |c: char| c.is_whitespace() || matches!(c, '.' | '_' | '-');
    let disc = |c: char| {
        let text = c.to_string();
        match Side::from_name(&text) {
            Some(side) => Ok(side),
            None if gap(c) => Err("has a floating disc, with a gap beneath it".to_owned()),
            None => Err(format!("holds {}, but discs are X and O", quote(&text))),
        }
    };
    line.trim_end_matches(gap).chars().map(disc).collect()
}
