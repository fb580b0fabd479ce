//! The bot protocol's input: one line of discs per column, then the side to move.

use super::{Claims, Position, ReadError, Result};
use crate::text::{count, quote};
use crate::{Board, Side, Size};

/// Whether the line could be a column: nothing but discs, or nothing at all.
pub(super) fn is_column(line: &str) -> bool {
    line.trim().chars().all(|c| matches!(c, 'X' | 'O' | 'x' | 'o'))
}

pub(super) fn side(line: &str) -> Option<Side> {
    Side::from_name(line.trim())
}

/// Reads the lines of one position.
pub(super) fn read(lines: &[&str], claims: &Claims, size: Size) -> Result<Position> {
    let cols = size.cols();
    let mut columns = Vec::new();
    for (index, line) in lines.iter().take(cols).enumerate() {
        let refuse = |cause| ReadError::invalid(format!("column {} {cause}", index + 1));
        columns.push(discs(line).map_err(|cause| refuse(cause).blaming(Some(index)))?);
    }
    let last = lines.last().copied().unwrap_or_default();
    let Some(to_move) = side(last).filter(|_| lines.len() == cols + 1) else {
        return Err(ReadError::invalid(format!(
            "a line is missing or out of place: found {} ending in {}, but expected one for each \
             of the {cols} columns (empty for an empty column) and then the side to move, X or O",
            count(lines.len(), "line"),
            quote(last),
        )));
    };
    let board = Board::from_columns(size, &columns, Some(to_move)).map_err(ReadError::invalid)?;
    if claims.movers_by_letter(&board).contains(&to_move.opponent()) {
        let caption = claims.about_sides.as_deref().unwrap_or_default();
        return Err(ReadError::invalid(format!("the last line and {caption} disagree")));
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
