//! What the coach draws on the board: numbered discs, threats, shares, ticks and a fault.

use connect4_core::Cell;
use eframe::egui::{Align2, Color32, FontId, Pos2, Rect, Shape, Stroke, vec2};

use super::paint::{Painting, mark};
use crate::theme;

/// In points.
const SMALLEST_NAME: f32 = 10.5;

impl Painting<'_> {
    pub(super) fn marks(&self) {
        let painter = self.ui.painter();
        let unit = self.geometry.cell;
        let is_threat = |cell: Cell| self.scene.threats.iter().any(|&(other, _)| other == cell);
        for &(cell, side) in self.scene.shares.iter().filter(|(cell, _)| !is_threat(*cell)) {
            let [face, shade] = theme::disc(side);
            let centre = self.geometry.centre(cell);
            self.dot(centre, 0.13, face);
            mark(painter, centre, 0.2 * unit, side, shade);
        }
        self.numbered_discs();
        self.threats();
        self.scene.named.iter().filter(|&&cell| !is_threat(cell)).for_each(|&cell| self.name(cell));
        for &cell in &self.scene.suggested {
            // An estimate is hollow, as in the tiles and the graph.
            if self.scene.is_suggestion_estimated {
                let centre = self.badge(cell, Color32::WHITE);
                self.circle(centre, 0.11, Color32::WHITE, (0.06, theme::GOOD));
                continue;
            }
            let centre = self.badge(cell, theme::GOOD);
            let tick = [vec2(-0.08, 0.0), vec2(-0.025, 0.06), vec2(0.085, -0.06)]
                .map(|point| centre + point * unit);
            painter.line(tick.into(), Stroke::new(0.045 * unit, Color32::WHITE));
        }
        if let Some(cell) = self.scene.faulted {
            self.write(self.badge(cell, theme::FAULT), "?", 0.27, Color32::WHITE);
        }
    }

    fn write(&self, centre: Pos2, text: impl ToString, size: f32, colour: Color32) {
        let font = FontId::proportional(size * self.geometry.cell);
        self.ui.painter().text(centre, Align2::CENTER_CENTER, text, font, colour);
    }

    /// A cell's name, on a tag. Where it would hide a disc or a number, it stands at the cell's foot.
    fn name(&self, cell: Cell) {
        let unit = self.geometry.cell;
        let size = (0.24 * unit).max(SMALLEST_NAME);
        let in_line = self.scene.line.iter().filter(|&&column| column == cell.column).count();
        let is_taken = cell.row < self.scene.board.height(cell.column) + in_line;
        let centre =
            self.geometry.centre(cell) + vec2(0.0, if is_taken { 0.33 * unit } else { 0.0 });
        let tag = Rect::from_center_size(centre, vec2(1.7, 1.15) * size);
        self.ui.painter().rect_filled(tag, 0.3 * size, Color32::from_black_alpha(215));
        self.write(centre, cell, size / unit, Color32::WHITE);
    }

    /// A small round sign at a cell's corner, so that it hides nothing. Gives its centre.
    fn badge(&self, cell: Cell, colour: Color32) -> Pos2 {
        let centre = self.geometry.centre(cell) + vec2(0.28, -0.28) * self.geometry.cell;
        self.circle(centre, 0.17, colour, (0.03, Color32::WHITE));
        centre
    }

    /// Red's are filled and Yellow's are rings, so that they differ by more than colour.
    fn numbered_discs(&self) {
        let mut board = self.scene.board;
        for (number, &column) in (1..).zip(&self.scene.line) {
            let side = board.to_move();
            let Ok(cell) = board.play(column) else { break };
            let centre = self.geometry.centre(cell);
            let face = theme::disc(side)[0];
            let fill = theme::backdrop(self.ui).lerp_to_gamma(face, [0.5, 0.18][side.index()]);
            self.circle(centre, 0.28, fill, ([0.03, 0.07][side.index()], face));
            self.write(centre, number, 0.32, self.ui.visuals().strong_text_color());
        }
    }

    /// A diamond with the cell's name and its row's kind. One that is both sides' is half of each.
    fn threats(&self) {
        let unit = self.geometry.cell;
        for (at, &(cell, side)) in self.scene.threats.iter().enumerate() {
            let centre = self.geometry.centre(cell);
            let [face, shade] = side.map_or([Color32::LIGHT_GRAY, Color32::GRAY], theme::disc);
            let is_second = self.scene.threats[..at].iter().any(|&(other, _)| other == cell);
            let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)];
            let corners = &corners[..4 - usize::from(is_second)];
            let corners = corners.iter().map(|corner| centre + *corner * 0.42 * unit).collect();
            let fill = face.lerp_to_gamma(Color32::WHITE, 0.35);
            self.ui.painter().add(Shape::convex_polygon(corners, fill, (0.03 * unit, shade)));
            let parity = if cell.row % 2 == 0 { "odd" } else { "even" };
            self.write(centre - vec2(0.0, 0.07 * unit), cell, 0.25, Color32::BLACK);
            self.write(centre + vec2(0.0, 0.12 * unit), parity, 0.16, Color32::BLACK);
        }
    }
}
