//! Drawing the frame and the discs.

use std::f32::consts::{PI, TAU};

use connect4_app::view::Scene;
use connect4_core::{Cell, Column, Outcome, Side};
use eframe::egui::epaint::Shadow;
use eframe::egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Sense, Stroke, Ui, Vec2, pos2, vec2,
};

use super::geometry::{Geometry, HOLE, MARGIN};
use crate::theme;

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

/// A disc that stands in a line of text.
pub(crate) fn small_disc(ui: &mut Ui, side: Side) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(24.0), Sense::hover());
    disc(ui.painter(), rect.center(), 11.0, side);
}

/// A disc, lit from the upper left. Red's bear a cross and Yellow's a ring, so that they differ by
/// more than colour.
fn disc(painter: &Painter, centre: Pos2, radius: f32, side: Side) {
    let [face, shade] = theme::disc(side);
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

    fn ring(&self, cell: Cell, radius: f32, width: f32, colour: Color32) {
        self.circle(self.geometry.centre(cell), radius, Color32::TRANSPARENT, (width, colour));
    }

    pub(super) fn paint(&self, cursor: Option<Column>) {
        let board = &self.scene.board;
        self.frame();
        board.size().columns().for_each(|column| self.column(column));
        self.labels(cursor);
        let outcome = board.outcome().filter(|_| self.falling.is_empty());
        if let Some(Outcome::Win { cells, .. }) = outcome {
            for cell in cells {
                self.ring(cell, HOLE, 0.1, Color32::from_white_alpha(70));
                self.ring(cell, HOLE - 0.02, 0.075, Color32::WHITE);
            }
        }
        if let Some(column) = cursor {
            let side = board.to_move();
            if self.scene.verdicts.is_none() {
                self.disc(self.geometry.perch(column), side);
            }
            let row = self.scene.discs(column).len();
            if row < board.size().rows() {
                self.ring(Cell { column, row }, HOLE - 0.08, 0.04, theme::disc(side)[0]);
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
        let layers =
            [(0.08, theme::FRAME_SHADE), (-0.025, theme::FRAME_LIGHT), (0.0, theme::FRAME)];
        for (drop, colour) in layers {
            painter.rect_filled(frame.translate(vec2(0.0, drop * unit)), 0.3 * unit, colour);
        }
    }

    /// The columns' numbers. A cell that a reason names gets its own label.
    fn labels(&self, cursor: Option<Column>) {
        let visuals = self.ui.visuals();
        let unit = self.geometry.cell;
        let top = self.geometry.frame().bottom() + 0.05 * unit + 3.0;
        let font = FontId::proportional((0.55 * unit).min(14.0));
        let (strong, weak) = (visuals.strong_text_color(), visuals.weak_text_color());
        for column in self.scene.board.size().columns() {
            let ink = if cursor == Some(column) { strong } else { weak };
            let place = pos2(self.geometry.x(column), top);
            self.ui.painter().text(place, Align2::CENTER_TOP, column, font.clone(), ink);
        }
    }

    fn column(&self, column: Column) {
        let unit = self.geometry.cell;
        let cells = (0..self.scene.board.size().rows()).map(|row| Cell { column, row });
        let hole = theme::backdrop(self.ui);
        for centre in cells.clone().map(|cell| self.geometry.centre(cell)) {
            self.dot(centre + vec2(0.0, 0.03 * unit), HOLE + 0.015, theme::FRAME_LIGHT);
            self.dot(centre, HOLE, hole.lerp_to_gamma(Color32::BLACK, 0.3));
            self.dot(centre + vec2(0.0, 0.035 * unit), HOLE - 0.035, hole);
        }
        for (cell, side) in cells.clone().zip(self.scene.discs(column)) {
            let rest = self.geometry.centre(cell);
            match self.falling.iter().find(|(falling, _)| *falling == cell) {
                Some((_, ..0.0)) => {}
                Some((_, time)) => {
                    self.disc(self.geometry.perch(column).lerp(rest, time * time), side);
                    self.cover(cells.clone());
                }
                None => self.disc(rest, side),
            }
        }
        for cell in cells {
            self.ring(cell, HOLE - 0.01, 0.025, theme::FRAME_SHADE);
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
                mesh.colored_vertex(centre + direction * HOLE * unit, theme::FRAME);
                let to_edge = direction / direction.abs().max_elem() * unit / 2.0;
                mesh.colored_vertex(centre + to_edge, theme::FRAME);
                let here = first + 2 * step;
                let next = first + 2 * ((step + 1) % STEPS);
                mesh.add_triangle(here, here + 1, next);
                mesh.add_triangle(here + 1, next + 1, next);
            }
            if cell.row == 0 {
                let across = centre.x - HOLE * unit..=centre.x + HOLE * unit;
                let lip = Rect::from_x_y_ranges(across, grid.top() - MARGIN * unit..=grid.top());
                mesh.add_colored_rect(lip, theme::FRAME);
            }
        }
        self.ui.painter().add(mesh);
    }
}
