//! Rows of the UCI data set: a field per cell, column by column from the bottom, then a label.

use super::{Label, Position, fields, stack};
use crate::text::quote;
use crate::{Board, Side, Size};

pub(super) fn write(board: &Board) -> String {
    let column = |column| {
        let discs = board.discs(column).map(|side| ["x", "o"][side.index()]);
        discs.chain(std::iter::repeat("b")).take(board.size().rows())
    };
    board.size().columns().flat_map(column).collect::<Vec<_>>().join(",") + "\n"
}

fn is_cell(field: &str) -> bool {
    matches!(field, "x" | "o" | "b" | "X" | "O" | "B")
}

/// Whether the line is such a row, or a damaged one: too many cells to be moves or a drawn row.
pub(super) fn resembles(line: &str, size: Size) -> bool {
    let fields = fields::split(line);
    let cells = fields.iter().filter(|field| is_cell(field)).count();
    cells > size.rows().max(size.cols()) && cells * 4 >= fields.len() * 3
}

pub(super) fn read(line: &str, size: Size) -> Result<Position, String> {
    let fields = fields::split(line);
    let cells = size.cells();
    let short =
        fields.len() < cells || fields.len() == cells && fields.last().is_some_and(|f| f.len() > 2);
    if short || fields.len() > cells + 1 || fields::has_gap(line) {
        let found = fields.iter().filter(|field| field.len() == 1).count();
        return Err(format!(
            "expected {cells} cells for {size} and at most a label, but found {found} cells in {} fields",
            fields.len()
        ));
    }
    if let Some(index) = fields[..cells].iter().position(|field| !is_cell(field)) {
        return Err(format!(
            "field {} is {}, but cells are x, o or b",
            index + 1,
            quote(fields[index])
        ));
    }
    let board =
        stack(size, None, |column, row| Side::from_name(fields[column * size.rows() + row]))?;
    let label = match fields.get(cells).map(|label| label.to_lowercase()).as_deref() {
        Some("win") => Some(Label::Winner(Some(board.first()))),
        Some("loss") => Some(Label::Winner(Some(board.first().opponent()))),
        Some("draw") => Some(Label::Winner(None)),
        Some(extra) if is_cell(extra) => {
            return Err(format!("found {} cells, but {size} has {cells}", cells + 1));
        }
        _ => None,
    };
    Ok(Position::set_up(board, label))
}
