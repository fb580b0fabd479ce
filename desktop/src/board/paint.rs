//! Drawing the frame and the discs.

use std::f32::consts::{PI, TAU};

use connect4_app::view::Scene;
use connect4_core::{Board, Cell, Column, Side};
use eframe::egui::epaint::Shadow;
use eframe::egui::{Align2, Color32, Mesh, Painter, Pos2, Rect, Stroke, Ui, Vec2, pos2, vec2};

use super::geometry::{Geometry, HOLE, MARGIN, SIDE};
use super::motion::fallen;
use crate::design::{BOARD, Type, disc_colours, palette};

/// A disc of a smaller radius than this, in points, is drawn flat.
const SMALLEST_SHADED: f32 = 8.0;

/// Part of a circle, between two angles that run clockwise from the right.
fn arc(painter: &Painter, centre: Pos2, radius: f32, [from, to]: [f32; 2], stroke: Stroke) {
    const STEPS: u8 = 16;
    let point = |step| {
        centre + radius * Vec2::angled(from + (to - from) * f32::from(step) / f32::from(STEPS))
    };
    painter.line((0..=STEPS).map(point).collect(), stroke);
}

/// A picture of a board that is too small for more than its colours.
pub(crate) fn thumbnail(ui: &Ui, room: Rect, board: &Board) {
    let size = board.size();
    let cells = vec2(size.cols() as f32, size.rows() as f32);
    let unit = (room.shrink(2.0).size() / cells).min_elem();
    let grid = Rect::from_center_size(room.center(), cells * unit);
    ui.painter().rect_filled(grid.expand(2.0), 4.0, BOARD.frame);
    for column in size.columns() {
        let mut discs = board.discs(column);
        for row in 0..size.rows() {
            let colour = discs.next().map_or(BOARD.frame_shade, |side| disc_colours(side)[0]);
            let offset = vec2(column.index() as f32 + 0.5, -(row as f32) - 0.5) * unit;
            ui.painter().circle_filled(grid.left_bottom() + offset, HOLE * unit, colour);
        }
    }
}

/// A disc, lit from the upper left. Red's bear a cross and Yellow's a ring, so that they differ by
/// more than colour.
pub(crate) fn disc(painter: &Painter, centre: Pos2, radius: f32, side: Side) {
    let [face, shade] = disc_colours(side);
    let layer = |offset: Vec2, share: f32, colour| {
        painter.circle_filled(centre + offset * radius, share * radius, colour);
    };
    layer(Vec2::ZERO, 1.0, shade);
    layer(vec2(-0.015, -0.04), 0.92, face);
    if radius >= SMALLEST_SHADED {
        // The middle is sunken: shadow on its upper wall, and light on its lower one.
        layer(Vec2::ZERO, 0.68, face.lerp_to_gamma(Color32::WHITE, 0.3));
        layer(vec2(-0.015, -0.03), 0.67, face.lerp_to_gamma(shade, 0.5));
        layer(vec2(0.005, 0.015), 0.63, face.lerp_to_gamma(shade, 0.08));
        let gleam = Stroke::new(0.07 * radius, face.lerp_to_gamma(Color32::WHITE, 0.5));
        arc(painter, centre, 0.81 * radius, [1.1 * PI, 1.48 * PI], gleam);
    }
    mark(painter, centre, radius, side, shade);
}

pub(super) fn mark(painter: &Painter, centre: Pos2, radius: f32, side: Side, colour: Color32) {
    let stroke = Stroke::new(0.15 * radius, colour);
    match side {
        Side::O => _ = painter.circle_stroke(centre, 0.26 * radius, stroke),
        Side::X => {
            for arm in [vec2(0.28, 0.28), vec2(0.28, -0.28)] {
                painter.line_segment([centre - arm * radius, centre + arm * radius], stroke);
            }
        }
    }
}

pub(super) struct Painting<'a> {
    pub ui: &'a Ui,
    pub geometry: Geometry,
    pub scene: &'a Scene,
    /// Discs in the air, and how much of their time has passed; below 0 they have not set off.
    pub falling: &'a [(Cell, f32)],
    /// How much of a win's celebration has passed, while there is one.
    pub celebration: Option<f32>,
}

/// Radii, widths and sizes are in cells' widths.
impl Painting<'_> {
    pub(super) fn dot(&self, centre: Pos2, radius: f32, colour: Color32) {
        self.ui.painter().circle_filled(centre, radius * self.geometry.cell, colour);
    }

    /// A dot with a `rim` of some width and colour.
    pub(super) fn circle(&self, centre: Pos2, radius: f32, fill: Color32, rim: (f32, Color32)) {
        let unit = self.geometry.cell;
        self.ui.painter().circle(centre, radius * unit, fill, (rim.0 * unit, rim.1));
    }

    pub(super) fn ring(&self, cell: Cell, radius: f32, width: f32, colour: Color32) {
        self.circle(self.geometry.centre(cell), radius, Color32::TRANSPARENT, (width, colour));
    }

    pub(super) fn paint(&self, cursor: Option<Column>) {
        let board = &self.scene.board;
        self.frame();
        board.size().columns().for_each(|column| self.column(column));
        self.labels(cursor);
        if self.falling.is_empty() {
            self.win();
        }
        if let Some(column) = cursor {
            let side = board.to_move();
            if self.scene.verdicts.is_none() {
                disc(
                    self.ui.painter(),
                    self.geometry.perch(column),
                    0.34 * self.geometry.cell,
                    side,
                );
            }
            let row = self.scene.discs(column).len();
            if row < board.size().rows() {
                self.ring(Cell { column, row }, HOLE - 0.08, 0.04, disc_colours(side)[0]);
            }
        }
        self.marks();
        self.tiles();
    }

    fn disc(&self, centre: Pos2, side: Side) {
        disc(self.ui.painter(), centre, HOLE * self.geometry.cell, side);
    }

    fn frame(&self) {
        let painter = self.ui.painter();
        let unit = self.geometry.cell;
        let frame = self.geometry.frame();
        let shadow = Shadow {
            offset: [0, (0.1 * unit) as i8],
            blur: (0.35 * unit) as u8,
            spread: 0,
            color: Color32::from_black_alpha(70),
        };
        painter.add(shadow.as_shape(frame, 0.3 * unit));
        let layers = [(0.08, BOARD.frame_shade), (-0.025, BOARD.frame_light), (0.0, BOARD.frame)];
        for (drop, colour) in layers {
            painter.rect_filled(frame.translate(vec2(0.0, drop * unit)), 0.3 * unit, colour);
        }
    }

    /// The columns' letters and the rows' numbers, by which every cell is named.
    fn labels(&self, cursor: Option<Column>) {
        let colours = palette(self.ui);
        let unit = self.geometry.cell;
        let frame = self.geometry.frame();
        let font = Type::Small.sized((0.7 * unit).min(Type::Small.font().size));
        let write = |place, label: String, ink| {
            self.ui.painter().text(place, Align2::CENTER_CENTER, label, font.clone(), ink);
        };
        let size = self.scene.board.size();
        for column in size.columns() {
            let ink = if cursor == Some(column) { colours.ink } else { colours.muted };
            let place = pos2(self.geometry.x(column), frame.bottom() + 0.05 * unit + 10.0);
            write(place, column.letter().to_string(), ink);
        }
        for row in 0..size.rows() {
            let place = pos2(frame.left() - SIDE / 2.0, self.geometry.y(row));
            write(place, (row + 1).to_string(), colours.muted);
        }
    }

    fn column(&self, column: Column) {
        let unit = self.geometry.cell;
        let cells = (0..self.scene.board.size().rows()).map(|row| Cell { column, row });
        let hole = palette(self.ui).page;
        for centre in cells.clone().map(|cell| self.geometry.centre(cell)) {
            self.dot(centre + vec2(0.0, 0.03 * unit), HOLE + 0.015, BOARD.frame_light);
            self.dot(centre, HOLE, hole.lerp_to_gamma(Color32::BLACK, 0.3));
            self.dot(centre + vec2(0.0, 0.035 * unit), HOLE - 0.035, hole);
        }
        for (cell, side) in cells.clone().zip(self.scene.discs(column)) {
            let rest = self.geometry.centre(cell);
            match self.falling.iter().find(|(falling, _)| *falling == cell) {
                Some((_, ..0.0)) => {}
                Some((_, time)) => {
                    self.disc(self.geometry.perch(column).lerp(rest, fallen(*time)), side);
                    self.cover(cells.clone());
                }
                None => self.disc(rest, side),
            }
        }
        for cell in cells {
            self.ring(cell, HOLE - 0.01, 0.025, BOARD.frame_shade);
            if self.scene.last == Some(cell) && self.falling.is_empty() {
                let rim = (0.02, Color32::from_black_alpha(170));
                self.circle(self.geometry.centre(cell), 0.07, Color32::WHITE, rim);
            }
        }
    }

    /// Paints the frame around these cells' holes again, so that a falling disc passes behind it.
    fn cover(&self, cells: impl Iterator<Item = Cell>) {
        const STEPS: u32 = 32;
        let Geometry { grid, cell: unit } = self.geometry;
        let mut mesh = Mesh::default();
        for cell in cells {
            let centre = self.geometry.centre(cell);
            let first = mesh.vertices.len() as u32;
            for step in 0..STEPS {
                let direction = Vec2::angled(TAU * step as f32 / STEPS as f32);
                mesh.colored_vertex(centre + direction * HOLE * unit, BOARD.frame);
                let to_edge = direction / direction.abs().max_elem() * unit / 2.0;
                mesh.colored_vertex(centre + to_edge, BOARD.frame);
                let here = first + 2 * step;
                let next = first + 2 * ((step + 1) % STEPS);
                mesh.add_triangle(here, here + 1, next);
                mesh.add_triangle(here + 1, next + 1, next);
            }
            if cell.row == 0 {
                let across = centre.x - HOLE * unit..=centre.x + HOLE * unit;
                let lip = Rect::from_x_y_ranges(across, grid.top() - MARGIN * unit..=grid.top());
                mesh.add_colored_rect(lip, BOARD.frame);
            }
        }
        self.ui.painter().add(mesh);
    }
}
