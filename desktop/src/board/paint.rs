//! Drawing the board. Every measure is a share of one cell's width, so it suits any size.

use std::f32::consts::TAU;

use connect4_core::{Cell, Column, Outcome, Side, Size};
use connect4_solver::{Analysis, Verdict};
use eframe::egui::{
    Align2, Color32, FontId, Mesh, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, pos2, vec2,
};

use super::Scene;
use crate::theme;

const HOLE: f32 = 0.41;
const MARGIN: f32 = 0.16;
/// How many moves of a line are drawn.
const LINE_LENGTH: usize = 8;

#[derive(Clone, Copy)]
pub(super) struct Geometry {
    /// The cells, without the frame's margin.
    grid: Rect,
    cell: f32,
    badge_height: f32,
}

impl Geometry {
    pub(super) fn fit(room: Rect, size: Size, with_badges: bool) -> Self {
        let (cols, rows) = (size.cols() as f32, size.rows() as f32);
        let (above, below) = (1.0 + MARGIN + if with_badges { 0.85 } else { 0.0 }, MARGIN + 0.1);
        // The column numbers, and a floor under the badges' height, take fixed room.
        let fixed = vec2(0.0, if with_badges { 34.0 } else { 22.0 });
        let cell = ((room.size() - fixed) / vec2(cols + 2.0 * MARGIN, rows + above + below))
            .min_elem()
            .clamp(1.0, 150.0);
        let top = room.center().y - ((rows + above + below) * cell + fixed.y) / 2.0
            + above * cell
            + fixed.y
            - 22.0;
        let grid = Rect::from_min_size(
            pos2(room.center().x - cols * cell / 2.0, top),
            vec2(cols, rows) * cell,
        );
        Self { grid, cell, badge_height: 0.7 * cell + 10.0 }
    }

    fn x(&self, column: Column) -> f32 {
        self.grid.left() + (column.index() as f32 + 0.5) * self.cell
    }

    fn centre(&self, cell: Cell) -> Pos2 {
        pos2(self.x(cell.column), self.grid.bottom() - (cell.row as f32 + 0.5) * self.cell)
    }

    /// Where a disc waits above its column.
    fn perch(&self, column: Column) -> Pos2 {
        pos2(self.x(column), self.grid.top() - (0.5 + MARGIN) * self.cell)
    }

    pub(super) fn column(&self, column: Column) -> Rect {
        let top = self.perch(column) - Vec2::splat(self.cell / 2.0);
        Rect::from_min_max(top, pos2(top.x + self.cell, self.grid.bottom() + MARGIN * self.cell))
    }

    pub(super) fn badge(&self, column: Column) -> Rect {
        let centre = self.perch(column) - vec2(0.0, self.cell / 2.0 + self.badge_height / 2.0);
        Rect::from_center_size(centre, vec2(0.9 * self.cell, self.badge_height))
    }
}

/// A disc. X's bear a cross and O's a ring, so that they differ by more than colour.
pub(crate) fn disc(painter: &Painter, centre: Pos2, radius: f32, side: Side) {
    let [face, shade] = theme::disc(side);
    painter.circle_filled(centre, radius, shade);
    painter.circle_filled(centre - vec2(0.0, 0.03 * radius), 0.9 * radius, face);
    let stroke = Stroke::new(0.17 * radius, shade);
    match side {
        Side::O => _ = painter.circle_stroke(centre, 0.36 * radius, stroke),
        Side::X => {
            for arm in [vec2(0.33, 0.33), vec2(0.33, -0.33)] {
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

impl Painting<'_> {
    pub(super) fn paint(&self, cursor: Option<Column>) {
        let (painter, board, Geometry { grid, cell: unit, .. }) =
            (self.ui.painter(), &self.scene.board, self.geometry);
        let frame = grid.expand(MARGIN * unit);
        painter.rect_filled(
            frame.translate(vec2(0.0, 0.09 * unit)),
            0.3 * unit,
            theme::FRAME_SHADE,
        );
        painter.rect_filled(frame, 0.3 * unit, theme::FRAME);
        let winning = match board.outcome() {
            Some(Outcome::Win { cells, .. }) if self.falling.is_empty() => cells,
            _ => Vec::new(),
        };
        for column in board.size().columns() {
            self.column(column, &winning);
            let colour = if cursor == Some(column) {
                self.ui.visuals().strong_text_color()
            } else {
                self.ui.visuals().weak_text_color()
            };
            let font = FontId::proportional((0.6 * unit).min(16.0));
            painter.text(
                pos2(self.geometry.x(column), frame.bottom() + 0.1 * unit + 3.0),
                Align2::CENTER_TOP,
                column,
                font,
                colour,
            );
        }
        if let Some(landing) = cursor.and_then(|column| board.landing(column).ok()) {
            disc(painter, self.geometry.perch(landing.column), HOLE * unit, board.to_move());
            let ring = Stroke::new(0.04 * unit, theme::disc(board.to_move())[0]);
            painter.circle_stroke(self.geometry.centre(landing), (HOLE - 0.09) * unit, ring);
        }
        self.annotations();
        if let Some(Some(analysis)) = &self.scene.analysis {
            self.verdicts(analysis);
        }
    }

    fn column(&self, column: Column, winning: &[Cell]) {
        let (painter, board, unit) = (self.ui.painter(), &self.scene.board, self.geometry.cell);
        let cells = (0..board.size().rows()).map(|row| Cell { column, row });
        for cell in cells.clone() {
            painter.circle_filled(
                self.geometry.centre(cell),
                HOLE * unit,
                theme::backdrop(self.ui),
            );
        }
        for (cell, side) in cells.clone().zip(board.discs(column)) {
            let rest = self.geometry.centre(cell);
            match self.falling.iter().find(|(falling, _)| *falling == cell) {
                Some((_, ..0.0)) => {}
                Some((_, time)) => {
                    disc(
                        painter,
                        self.geometry.perch(column).lerp(rest, time * time),
                        HOLE * unit,
                        side,
                    );
                    self.cover(cells.clone());
                }
                None => disc(painter, rest, HOLE * unit, side),
            }
        }
        for cell in cells {
            let centre = self.geometry.centre(cell);
            painter.circle_stroke(
                centre,
                (HOLE - 0.01) * unit,
                Stroke::new(0.035 * unit, theme::FRAME_SHADE),
            );
            if winning.contains(&cell) {
                painter.circle_stroke(
                    centre,
                    (HOLE - 0.02) * unit,
                    Stroke::new(0.09 * unit, Color32::WHITE),
                );
            } else if !winning.is_empty() && cell.row < board.height(column) {
                painter.circle_filled(centre, HOLE * unit, theme::FRAME_SHADE.gamma_multiply(0.4));
            }
            if self.scene.last == Some(cell) && self.falling.is_empty() {
                painter.circle(
                    centre,
                    0.075 * unit,
                    Color32::WHITE,
                    Stroke::new(0.02 * unit, Color32::from_black_alpha(170)),
                );
            }
        }
    }

    /// Paints the frame around these cells' holes again, so that a falling disc passes behind it.
    fn cover(&self, cells: impl Iterator<Item = Cell>) {
        const STEPS: u32 = 32;
        let (mut mesh, Geometry { grid, cell: unit, .. }) = (Mesh::default(), self.geometry);
        for cell in cells {
            let (centre, first) = (self.geometry.centre(cell), mesh.vertices.len() as u32);
            for step in 0..STEPS {
                let direction = Vec2::angled(TAU * step as f32 / STEPS as f32);
                mesh.colored_vertex(centre + direction * HOLE * unit, theme::FRAME);
                mesh.colored_vertex(
                    centre + direction / direction.abs().max_elem() * unit / 2.0,
                    theme::FRAME,
                );
                let (here, next) = (first + 2 * step, first + 2 * ((step + 1) % STEPS));
                mesh.add_triangle(here, here + 1, next);
                mesh.add_triangle(here + 1, next + 1, next);
            }
            if cell.row == 0 {
                let lip = Rect::from_x_y_ranges(
                    centre.x - HOLE * unit..=centre.x + HOLE * unit,
                    grid.top() - MARGIN * unit..=grid.top(),
                );
                mesh.add_colored_rect(lip, theme::FRAME);
            }
        }
        self.ui.painter().add(mesh);
    }

    fn annotations(&self) {
        let (painter, unit, mut board) = (self.ui.painter(), self.geometry.cell, self.scene.board);
        for &cell in &self.scene.suggested {
            let centre = self.geometry.centre(cell);
            painter.circle(
                centre,
                0.28 * unit,
                theme::GOOD,
                Stroke::new(0.03 * unit, Color32::WHITE),
            );
            let tick = [vec2(-0.13, 0.01), vec2(-0.04, 0.11), vec2(0.14, -0.1)]
                .map(|point| centre + point * unit);
            painter.line(tick.into(), Stroke::new(0.06 * unit, Color32::WHITE));
        }
        for (number, &column) in (1..=LINE_LENGTH).zip(&self.scene.line) {
            let side = board.to_move();
            let Ok(cell) = board.play(column) else { break };
            let (centre, face) = (self.geometry.centre(cell), theme::disc(side)[0]);
            painter.circle(
                centre,
                0.3 * unit,
                face.gamma_multiply(0.3),
                Stroke::new(0.04 * unit, face),
            );
            let font = FontId::proportional(0.34 * unit);
            painter.text(
                centre,
                Align2::CENTER_CENTER,
                number,
                font,
                self.ui.visuals().strong_text_color(),
            );
        }
    }

    fn verdicts(&self, analysis: &Analysis) {
        let (painter, unit, best) = (self.ui.painter(), self.geometry.cell, analysis.best());
        for (column, bounds) in analysis.columns() {
            let (badge, verdict) = (self.geometry.badge(column), bounds.verdict());
            painter.rect_filled(badge, 0.12 * unit, theme::verdict(verdict));
            if best.contains(&column) {
                painter.rect_stroke(
                    badge,
                    0.12 * unit,
                    Stroke::new((0.035 * unit).max(1.0), self.ui.visuals().strong_text_color()),
                    StrokeKind::Outside,
                );
            }
            let word = verdict.map_or("?".to_owned(), |verdict| verdict.to_string().to_uppercase());
            let (word, word_size) =
                if unit < 44.0 { (&word[..1], 0.55 * unit) } else { (&word[..], 0.24 * unit) };
            let colour = if verdict.is_some() {
                Color32::WHITE
            } else {
                self.ui.visuals().weak_text_color()
            };
            let write = |text: &str, height: f32, size: f32| {
                painter.text(
                    badge.lerp_inside(vec2(0.5, height)),
                    Align2::CENTER_CENTER,
                    text,
                    FontId::proportional(size),
                    colour,
                );
            };
            match bounds.exact().filter(|score| score.verdict() != Verdict::Draw) {
                Some(score) => {
                    write(word, 0.24, word_size.min(0.42 * badge.height()));
                    write(&score.moves(&self.scene.board).to_string(), 0.68, 0.5 * badge.height());
                }
                None => write(word, 0.5, word_size),
            }
        }
    }
}
