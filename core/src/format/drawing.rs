//! Reading the rows of a drawing, once it is known which lines they are.

use super::cells::{Array, Order, OrderHint, row};
use super::{Claims, Mark, Options, Position, ReadError, Result};
use crate::Size;
use crate::text::count;

/// A row of a drawing, with any labels still on it.
#[derive(Clone)]
pub(super) struct DrawnRow {
    pub line: usize,
    pub marks: Vec<Mark>,
}

pub(super) fn read(mut rows: Vec<DrawnRow>, claims: &Claims, options: Options) -> Result<Position> {
    let size = options.size;
    let counts_down = strip_labels(&mut rows, size);
    let width = rows.first().map_or(0, |row| row.marks.len());
    let is_ragged = rows.iter().any(|row| row.marks.len() != width);
    if let Some(odd) = rows.iter().find(|row| is_ragged && row.marks.len() != size.cols()) {
        let cause =
            format!("this row has {}, but the board is {size}", count(odd.marks.len(), "cell"));
        return Err(ReadError::invalid(cause).at(odd.line));
    }
    let marks: Vec<_> = rows.iter().flat_map(|row| row.marks.iter().copied()).collect();
    // People draw boards upright. Programs print numbers in whatever order they keep them.
    let hint = if counts_down {
        OrderHint::Insist(Order::RowsFromTop)
    } else if marks.iter().all(|mark| mark.is_number()) {
        OrderHint::Any
    } else {
        OrderHint::Prefer(Order::RowsFromTop)
    };
    let array = Array { shape: vec![rows.len(), width], marks };
    array.read(hint, claims, options).map_err(|error| match error.culprit {
        // Lines of this sign were taken for borders, so what is left says nothing of the cause.
        _ if array.marks.contains(&Mark::Glyph('=')) => {
            let drawn: String = rows[rows.len() - 1].marks.iter().map(Mark::to_string).collect();
            ReadError::unknown_form(&drawn)
        }
        Some(cell) => error.at(rows[cell / width].line),
        None => error,
    })
}

/// Takes the row labels off either end, and says whether they counted down to the last row.
fn strip_labels(rows: &mut [DrawnRow], size: Size) -> bool {
    let mut counts_down = false;
    for is_left in [true, false] {
        let end = |marks: &[Mark]| if is_left { marks.first() } else { marks.last() }.copied();
        let labels: Vec<_> = rows.iter().filter_map(|row| end(&row.marks)).collect();
        let is_down = row::counts_up(labels.iter().rev().copied());
        // On a board of two or three rows, discs can count up too.
        let is_spare = rows.iter().all(|row| row.marks.len() > size.cols()) || rows.len() > 3;
        let is_counting = is_down || row::counts_up(labels.iter().copied());
        if labels.len() == rows.len() && is_spare && is_counting {
            counts_down |= is_down && rows.len() > 1;
            for row in rows.iter_mut() {
                row.marks.remove(if is_left { 0 } else { row.marks.len() - 1 });
            }
        }
    }
    counts_down
}
