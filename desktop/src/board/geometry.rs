//! Where the board's parts lie. Every measure is a share of one cell's width, so it suits any size.

use connect4_core::{Cell, Column, Size};
use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};

pub(super) const HOLE: f32 = 0.41;
pub(super) const MARGIN: f32 = 0.12;
/// The strip above the frame, which holds a waiting disc or the verdicts. It is always there, so that
/// the board keeps its size.
const PERCH: f32 = 0.84;
/// The points below the frame for the columns' letters, and beside it for the rows' numbers.
const FOOT: f32 = 21.0;
pub(super) const SIDE: f32 = 17.0;

const LABELS: Vec2 = vec2(2.0 * SIDE, FOOT);

/// The frame and the strip above it, in cells' widths.
fn in_cells(size: Size) -> Vec2 {
    vec2(size.cols() as f32 + 2.0 * MARGIN, size.rows() as f32 + PERCH + 2.0 * MARGIN)
}

/// The height at which a board fills `width`.
pub(crate) fn height_for(size: Size, width: f32) -> f32 {
    (width - LABELS.x) * in_cells(size).y / in_cells(size).x + LABELS.y
}

/// The width at which a board fills `height`.
pub(crate) fn width_for(size: Size, height: f32) -> f32 {
    (height - LABELS.y) * in_cells(size).x / in_cells(size).y + LABELS.x
}

#[derive(Clone, Copy)]
pub(super) struct Geometry {
    /// The cells, without the frame's margin.
    pub grid: Rect,
    pub cell: f32,
}

impl Geometry {
    pub(super) fn fit(room: Rect, size: Size) -> Self {
        let cells = vec2(size.cols() as f32, size.rows() as f32);
        let whole = in_cells(size);
        let cell = ((room.size() - LABELS) / whole).min_elem().clamp(1.0, 130.0);
        let top = room.center().y - (whole.y * cell + FOOT) / 2.0 + (PERCH + MARGIN) * cell;
        let grid =
            Rect::from_min_size(pos2(room.center().x - cells.x * cell / 2.0, top), cells * cell);
        Self { grid, cell }
    }

    pub(super) fn frame(&self) -> Rect {
        self.grid.expand(MARGIN * self.cell)
    }

    pub(super) fn whole(&self) -> Rect {
        let frame = self.frame();
        Rect::from_min_max(frame.min - vec2(SIDE, PERCH * self.cell), frame.max + vec2(SIDE, FOOT))
    }

    pub(super) fn x(&self, column: Column) -> f32 {
        self.grid.left() + (column.index() as f32 + 0.5) * self.cell
    }

    pub(super) fn y(&self, row: usize) -> f32 {
        self.grid.bottom() - (row as f32 + 0.5) * self.cell
    }

    pub(super) fn centre(&self, cell: Cell) -> Pos2 {
        pos2(self.x(cell.column), self.y(cell.row))
    }

    pub(super) fn row_at(&self, point: Pos2) -> Option<usize> {
        self.grid.contains(point).then(|| ((self.grid.bottom() - point.y) / self.cell) as usize)
    }

    /// Where a disc waits above its column.
    pub(super) fn perch(&self, column: Column) -> Pos2 {
        pos2(self.x(column), self.frame().top() - PERCH * self.cell / 2.0)
    }

    /// The strip above the frame.
    pub(super) fn strip(&self) -> Rect {
        let frame = self.frame();
        Rect::from_x_y_ranges(frame.x_range(), frame.top() - PERCH * self.cell..=frame.top())
    }

    pub(super) fn column(&self, column: Column) -> Rect {
        let half = self.cell / 2.0;
        Rect::from_x_y_ranges(self.x(column) - half..=self.x(column) + half, self.whole().y_range())
    }

    pub(super) fn tile(&self, column: Column) -> Rect {
        Rect::from_center_size(self.perch(column), vec2(0.9, 0.7) * self.cell)
    }
}
