//! Boards that are given cell by cell, whatever holds them: a drawing, an array or a table's row.
//!
//! The text becomes marks, and those an [`Array`]. That could be several lists of cells, and
//! each could run in several directions. Gravity and the disc counts rule readings out, and one
//! must remain. Last, `mover` settles whose turn it is. In a table, its convention does all this.

mod array;
mod mover;
pub(super) mod row;

pub(super) use array::{Array, Order};

use super::legend::Legend;
use super::{Claims, Fault, Layout, Mark, Options, Position, ReadError, Remedy, Result};
use crate::text::count;
use crate::{Board, Side, Size};
use array::{CellList, Encoding};
use mover::Reading;

/// What the kind of record says about the order of its cells.
#[derive(Clone, Copy)]
pub(super) enum OrderHint {
    Any,
    /// This order if it is legal, and otherwise whichever is.
    Prefer(Order),
    Insist(Order),
}

impl Array {
    pub fn read(&self, hint: OrderHint, claims: &Claims, options: Options) -> Result<Position> {
        let hint = options.layout.map_or(hint, |layout| OrderHint::Insist(Order::of(layout)));
        let legend = claims.convention.and_then(|convention| convention.legend);
        let mut readings = legal_readings(self, hint, legend, options)?;
        if let OrderHint::Prefer(order) = hint
            && readings.iter().any(|reading| reading.order == order)
        {
            readings.retain(|reading| reading.order == order);
        }
        let reading = &readings[0];
        if let Some(other) = readings.iter().find(|other| other.board != reading.board) {
            return Err(ambiguity(reading, other));
        }
        let board = mover::settle(reading, claims, options)?;
        Ok(Position { legend: Some(Box::new(reading.legend)), ..Position::set_up(board) })
    }
}

/// At least one reading, or the fault in the likeliest.
fn legal_readings(
    array: &Array,
    hint: OrderHint,
    legend: Option<Legend>,
    options: Options,
) -> Result<Vec<Reading>> {
    let size = options.size;
    if !array.fits(size) {
        return Err(wrong_shape(&array.shape, size));
    }
    let mut readings = Vec::new();
    let mut first_fault = None;
    for CellList { marks, mut orders, encoding } in array::cell_lists(array, size, options.layout) {
        if let OrderHint::Insist(order) = hint {
            orders.retain(|&other| other == order);
        }
        if orders.is_empty() {
            let cause = format!("{} does not suit that layout", describe(&array.shape));
            first_fault.get_or_insert(cause);
        }
        for legends in Legend::candidates(&marks, legend)? {
            let before = readings.len();
            for legend in legends {
                for &order in &orders {
                    match stack(&marks, legend, order, size) {
                        Ok(board) => readings.push(Reading { board, legend, encoding, order }),
                        Err(fault) => _ = first_fault.get_or_insert(fault),
                    }
                }
            }
            if readings.len() > before {
                break;
            }
        }
    }
    if readings.is_empty() {
        let clash = || "these planes do not give each cell to at most one side".to_owned();
        return Err(ReadError::invalid(first_fault.unwrap_or_else(clash)));
    }
    Ok(readings)
}

/// The board that `marks` make, or why they make none.
fn stack(marks: &[Mark], legend: Legend, order: Order, size: Size) -> Result<Board, String> {
    let mut columns = Vec::with_capacity(size.cols());
    for column in size.columns() {
        let disc = |row| {
            let mark = marks[order.place(size, column.index(), row)];
            Side::BOTH.into_iter().find(|side| legend.discs[side.index()] == Some(mark))
        };
        let discs: Vec<_> = (0..size.rows()).map_while(disc).collect();
        if let Some(row) = (discs.len()..size.rows()).find(|&row| disc(row).is_some()) {
            let row = row + 1;
            return Err(format!(
                "column {column} has a floating disc in row {row} from the bottom"
            ));
        }
        columns.push(discs);
    }
    Board::from_columns(size, &columns, None).map_err(|error| error.to_string())
}

fn describe(shape: &[usize]) -> String {
    match *shape {
        [cells] => format!("a list of {}", count(cells, "cell")),
        [rows, cols] => format!("{} of {}", count(rows, "row"), count(cols, "cell")),
        _ => format!("an array of shape {shape:?}"),
    }
}

fn wrong_shape(shape: &[usize], size: Size) -> ReadError {
    let cause =
        format!("expected {} cells for {size}, but found {}", size.cells(), describe(shape));
    match *shape {
        [rows, cols] if rows.min(cols) >= size.connect() && rows.max(cols) <= Size::MAX => {
            let remedy = Remedy::Size { rows: Some(rows), cols: Some(cols), connect: None };
            ReadError::new(Fault::OtherSize, cause).with(remedy)
        }
        _ => ReadError::invalid(cause),
    }
}

fn ambiguity(first: &Reading, second: &Reading) -> ReadError {
    let mut layouts = Vec::from([first, second].map(|reading| match reading.order {
        Order::RowsFromTop if reading.encoding == Encoding::OrderedPlanes => Layout::PettingZoo,
        Order::RowsFromTop => Layout::Kaggle,
        Order::RowsFromBottom => Layout::BottomFirst,
        Order::ColumnsFromBottom => Layout::Columns,
        Order::ColumnsFromTop => Layout::Transposed,
    }));
    layouts.dedup();
    ReadError::ambiguous("these cells make two different legal boards", Remedy::Layout(layouts))
}
