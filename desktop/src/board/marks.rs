//! What the coach draws on the board: numbered discs, threats, shares, ticks and a fault.

use connect4_core::Cell;
use eframe::egui::{Align2, Color32, Pos2, Shape, Vec2, vec2};

use super::paint::{Painting, mark};
use crate::design::{BOARD, Icon, Type, disc_colours, palette};

impl Painting<'_> {
    pub(super) fn marks(&self) {
        let painter = self.ui.painter();
        let unit = self.geometry.cell;
        let is_threat = |cell: Cell| self.scene.threats.iter().any(|&(other, _)| other == cell);
        for &(cell, side) in self.scene.shares.iter().filter(|(cell, _)| !is_threat(*cell)) {
            let [face, shade] = disc_colours(side);
            let centre = self.geometry.centre(cell);
            self.dot(centre, 0.13, face);
            mark(painter, centre, 0.2 * unit, side, shade);
        }
        self.numbered_discs();
        self.threats();
        for &cell in &self.scene.suggested {
            // An estimate is hollow, as in the tiles and the graph.
            let is_estimated = self.scene.is_suggestion_estimated;
            let (fill, ink) = if is_estimated {
                (Color32::WHITE, BOARD.good)
            } else {
                (BOARD.good, Color32::WHITE)
            };
            let (centre, radius) = self.badge(cell, fill, ink);
            Icon::Check.paint(painter, centre, 1.4 * radius * unit, ink);
        }
        if let Some(cell) = self.scene.faulted.or(self.scene.deciding) {
            let (centre, radius) = self.badge(cell, BOARD.fault, Color32::WHITE);
            self.write(centre, "?", 1.4 * radius, Color32::WHITE);
        }
    }

    fn write(&self, centre: Pos2, text: impl ToString, size: f32, colour: Color32) {
        let font = Type::Strong.sized(size * self.geometry.cell);
        self.ui.painter().text(centre, Align2::CENTER_CENTER, text, font, colour);
    }

    /// A round sign in a cell. It is small and to one side if it would hide something. Gives its centre and radius.
    fn badge(&self, cell: Cell, fill: Color32, rim: Color32) -> (Pos2, f32) {
        let in_line = self.scene.line.iter().filter(|&&column| column == cell.column).count();
        let is_taken = cell.row < self.scene.board.height(cell.column) + in_line
            || self.scene.threats.iter().any(|&(threat, _)| threat == cell);
        let (offset, radius) =
            if is_taken { (vec2(0.23, -0.23), 0.17) } else { (Vec2::ZERO, 0.27) };
        let centre = self.geometry.centre(cell) + offset * self.geometry.cell;
        self.circle(centre, radius, fill, (0.03, rim));
        (centre, radius)
    }

    /// Red's are filled and Yellow's are rings, so that they differ by more than colour.
    fn numbered_discs(&self) {
        let mut board = self.scene.board;
        for (number, &column) in (1..).zip(&self.scene.line) {
            let side = board.to_move();
            let Ok(cell) = board.play(column) else { break };
            let centre = self.geometry.centre(cell);
            let face = disc_colours(side)[0];
            let fill = palette(self.ui).page.lerp_to_gamma(face, [0.5, 0.18][side.index()]);
            self.circle(centre, 0.28, fill, ([0.03, 0.07][side.index()], face));
            self.write(centre, number, 0.32, palette(self.ui).ink);
        }
    }

    /// A diamond with the cell's name. One that is both sides' is half of each.
    fn threats(&self) {
        let unit = self.geometry.cell;
        for (at, &(cell, side)) in self.scene.threats.iter().enumerate() {
            let centre = self.geometry.centre(cell);
            let [face, shade] = side.map_or([Color32::LIGHT_GRAY, Color32::GRAY], disc_colours);
            let is_second = self.scene.threats[..at].iter().any(|&(other, _)| other == cell);
            let corners = [vec2(0.0, -1.0), vec2(1.0, 0.0), vec2(0.0, 1.0), vec2(-1.0, 0.0)];
            let corners = &corners[..4 - usize::from(is_second)];
            let corners = corners.iter().map(|corner| centre + *corner * 0.42 * unit).collect();
            let fill = face.lerp_to_gamma(Color32::WHITE, 0.35);
            self.ui.painter().add(Shape::convex_polygon(corners, fill, (0.03 * unit, shade)));
            self.write(centre, cell, 0.27, Color32::BLACK);
        }
    }
}
