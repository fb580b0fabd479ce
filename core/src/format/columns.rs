//! The bot protocol's input: one line of discs per column, then the side to move.

use std::sync::Arc;

use super::Position;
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
pub(super) fn read(lines: &[Arc<str>], size: Size) -> Result<Position, (usize, String)> {
    let cols = size.cols();
    let mut columns = Vec::new();
    for (index, line) in lines.iter().take(cols).enumerate() {
        columns
            .push(discs(line).map_err(|cause| (index, format!("column {} {cause}", index + 1)))?);
    }
    let Some(last) = lines.get(cols) else {
        let cause = format!(
            "a line is missing: found {}, but expected one for each of the {cols} columns \
             (empty for an empty column) and one for the side to move",
            count(lines.len(), "line"),
        );
        return Err((0, cause));
    };
    let to_move = side(last).ok_or_else(|| {
        let found = if last.trim().is_empty() {
            "it is missing".to_owned()
        } else {
            format!("found {}", quote(last))
        };
        (cols, format!("after {cols} columns comes the side to move, X or O, but {found}"))
    })?;
    let board = Board::from_columns(size, &columns, Some(to_move));
    Ok(Position::set_up(board.map_err(|error| (0, error.to_string()))?))
}

fn discs(line: &str) -> Result<Vec<Side>, String> {
    let gap = |c: char| c.is_whitespace() || matches!(c, '.' | '_' | '-');
    let disc = |c: char| {
        let text = c.to_string();
        Side::from_name(&text).ok_or_else(|| match gap(c) {
            true => "has a floating disc, with a gap beneath it".to_owned(),
            false => format!("holds {}, but discs are X and O", quote(&text)),
        })
    };
    line.trim_end_matches(gap).chars().map(disc).collect()
}
