//! The ways in which an array's shape can stand for a board: one value per cell, or planes.

use Order::*;

use crate::format::{Layout, Mark};
use crate::{Cell, Size};

/// Marks in nested lists of equal lengths.
pub(in crate::format) struct Array {
    /// The length along each axis, outermost first.
    pub shape: Vec<usize>,
    pub marks: Vec<Mark>,
}

impl Array {
    pub fn flat(marks: Vec<Mark>) -> Self {
        Self { shape: vec![marks.len()], marks }
    }

    /// Whether it could be one board.
    pub fn fits(&self, size: Size) -> bool {
        !orders(&self.shape, size).is_empty() || !plane_shapes(self, size).is_empty()
    }
}

/// The direction in which cells are listed. Columns always run from the left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::format) enum Order {
    RowsFromTop,
    RowsFromBottom,
    ColumnsFromBottom,
    ColumnsFromTop,
}

impl Order {
    pub fn of(layout: Layout) -> Self {
        match layout {
            Layout::Kaggle | Layout::Signed | Layout::PettingZoo | Layout::Pgx => RowsFromTop,
            Layout::OpenSpiel | Layout::BottomFirst => RowsFromBottom,
            Layout::Columns => ColumnsFromBottom,
            Layout::Transposed => ColumnsFromTop,
        }
    }

    /// The board's cells in this order.
    pub fn cells(self, size: Size) -> Vec<Cell> {
        let cells_of = |column| (0..size.rows()).map(move |row| Cell { column, row });
        let mut cells = Vec::from_iter(size.columns().flat_map(cells_of));
        cells.sort_by_key(|cell| self.place(size, cell.column.index(), cell.row));
        cells
    }

    /// The place in the list of the cell at a column index and a row from the bottom.
    pub fn place(self, size: Size, column: usize, row: usize) -> usize {
        let from_top = size.rows() - 1 - row;
        match self {
            RowsFromTop => from_top * size.cols() + column,
            RowsFromBottom => row * size.cols() + column,
            ColumnsFromBottom => column * size.rows() + row,
            ColumnsFromTop => column * size.rows() + from_top,
        }
    }
}

/// What a list's marks were made from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Encoding {
    Values,
    /// Planes whose first is the mover's or the starter's. With as many discs each, those agree.
    OrderedPlanes,
    /// Three planes, which programs give in every order.
    UnorderedPlanes,
}

/// One mark for each cell of the board.
pub(super) struct CellList {
    pub marks: Vec<Mark>,
    pub orders: Vec<Order>,
    pub encoding: Encoding,
}

/// Planes that lie one after another, or are woven together cell by cell.
#[derive(Clone, Copy, PartialEq)]
enum Weave {
    Stacked,
    Woven,
}

/// The orders in which an array of this shape could list one value per cell.
fn orders(shape: &[usize], size: Size) -> Vec<Order> {
    let is_flat = shape == [size.cells()];
    let by_rows = is_flat || shape == [size.rows(), size.cols()];
    let by_columns = is_flat || shape == [size.cols(), size.rows()];
    let rows = [RowsFromTop, RowsFromBottom].into_iter().filter(|_| by_rows);
    rows.chain([ColumnsFromBottom, ColumnsFromTop].into_iter().filter(|_| by_columns)).collect()
}

/// Each number of planes and weave that suits the array, with the orders that a plane could have.
fn plane_shapes(array: &Array, size: Size) -> Vec<(usize, Weave, Vec<Order>)> {
    let planes = array.marks.len() / size.cells();
    let is_flags = array.marks.iter().all(|&mark| mark == Mark::ZERO || mark == Mark::ONE);
    if !is_flags || !(2..=3).contains(&planes) || array.marks.len() != planes * size.cells() {
        return Vec::new();
    }
    let flat = [size.cells()];
    let plane_shape = |weave| match weave {
        _ if array.shape.len() == 1 => Some(&flat[..]),
        Weave::Stacked => array.shape.strip_prefix(&[planes]),
        Weave::Woven => array.shape.strip_suffix(&[planes]),
    };
    let shapes = [Weave::Stacked, Weave::Woven].into_iter();
    let shapes =
        shapes.filter_map(|weave| Some((planes, weave, orders(plane_shape(weave)?, size))));
    shapes.filter(|(.., orders)| !orders.is_empty()).collect()
}

/// Every list of cells that the array could be.
pub(super) fn cell_lists(array: &Array, size: Size, layout: Option<Layout>) -> Vec<CellList> {
    let orders = orders(&array.shape, size);
    if !orders.is_empty() {
        return vec![CellList { marks: array.marks.clone(), orders, encoding: Encoding::Values }];
    }
    let mut shapes = plane_shapes(array, size);
    if shapes.len() > 1 && layout.is_some() {
        let is_woven = matches!(layout, Some(Layout::PettingZoo | Layout::Pgx));
        shapes.retain(|&(_, weave, _)| (weave == Weave::Woven) == is_woven);
    }
    let mut lists = Vec::new();
    for (count, weave, orders) in shapes {
        let plane = |number: usize| -> Vec<bool> {
            let place = |cell: usize| match weave {
                Weave::Stacked => number * size.cells() + cell,
                Weave::Woven => cell * count + number,
            };
            (0..size.cells()).map(|cell| array.marks[place(cell)] == Mark::ONE).collect()
        };
        let planes: Vec<_> = (0..count).map(plane).collect();
        for (first, second, encoding) in sides_planes(&planes, layout) {
            let Some(marks) = merged(&planes[first], &planes[second]) else { continue };
            lists.push(CellList { marks, orders: orders.clone(), encoding });
        }
    }
    lists
}

/// The pairs of planes that could be the two sides'. A third holds the empty cells, or one flag
/// throughout.
fn sides_planes(planes: &[Vec<bool>], layout: Option<Layout>) -> Vec<(usize, usize, Encoding)> {
    if planes.len() == 2 {
        return vec![(0, 1, Encoding::OrderedPlanes)];
    }
    let is_third = |&(first, second, third): &(usize, usize, usize)| {
        let is_empty = |cell: usize| !planes[first][cell] && !planes[second][cell];
        let flags = &planes[third];
        flags.iter().enumerate().all(|(cell, &flag)| flag == is_empty(cell))
            || flags.iter().all(|&flag| flag == flags[0])
    };
    let pair = |(first, second, third)| match layout {
        Some(Layout::OpenSpiel) if third == 2 => (first, second, Encoding::OrderedPlanes),
        _ => (first, second, Encoding::UnorderedPlanes),
    };
    [(0, 1, 2), (1, 2, 0), (0, 2, 1)].into_iter().filter(is_third).map(pair).collect()
}

/// The two sides' planes as 1 and 2, unless both claim a cell.
fn merged(first: &[bool], second: &[bool]) -> Option<Vec<Mark>> {
    let mark = |flags: (&bool, &bool)| match flags {
        (false, false) => Some(Mark::Empty),
        (true, false) => Some(Mark::ONE),
        (false, true) => Some(Mark::Number(2)),
        (true, true) => None,
    };
    first.iter().zip(second).map(mark).collect()
}
