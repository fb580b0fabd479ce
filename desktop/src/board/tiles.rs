//! The verdicts above the columns. What is proved is a filled tile, and an estimate is a dashed outline.

use connect4_app::capitalised;
use connect4_core::Column;
use connect4_solver::{Bounds, Verdict};
use eframe::egui::{Align2, Color32, Rect, Shape, Stroke, StrokeKind, vec2};

use super::paint::Painting;
use crate::design::{BOARD, Type, palette};

/// A cell narrower than this, in points, has room for one letter and not a word.
const WIDE_ENOUGH: f32 = 36.0;

impl Painting<'_> {
    pub(super) fn tiles(&self) {
        let Some(verdicts) = &self.scene.verdicts else { return };
        let painter = self.ui.painter();
        let unit = self.geometry.cell;
        let best = verdicts.analysis.best();
        for (column, bounds) in verdicts.analysis.columns() {
            let tile = self.geometry.tile(column);
            let Some(verdict) = bounds.verdict() else {
                self.estimate(tile, column, bounds, verdicts.likely_best() == Some(column));
                continue;
            };
            painter.rect_filled(tile, 0.12 * unit, BOARD.verdict(verdict));
            if best.contains(&column) {
                let rim = ((0.035 * unit).max(1.0), palette(self.ui).ink);
                painter.rect_stroke(tile, 0.12 * unit, rim, StrokeKind::Outside);
            }
            let word = capitalised(verdict);
            let word = if unit < WIDE_ENOUGH { &word[..1] } else { &word[..] };
            let score = bounds.exact().filter(|_| verdict != Verdict::Draw);
            let moves = score.map(|score| score.moves(&self.scene.board).to_string());
            self.two_lines(tile, word, &moves.unwrap_or_default(), Color32::WHITE, 1.0);
            self.dots(tile, self.scene.answers(column).unwrap_or(0));
        }
    }

    fn estimate(&self, tile: Rect, column: Column, bounds: Bounds, looks_best: bool) {
        let ink = palette(self.ui).ink;
        let outline = [tile.min, tile.right_top(), tile.max, tile.left_bottom(), tile.min];
        let stroke = if looks_best {
            Stroke::new(2.5, ink)
        } else {
            Stroke::new(1.0, ink.gamma_multiply(0.6))
        };
        self.ui.painter().extend(Shape::dashed_line(&outline, stroke, 4.0, 3.0));
        let word = match (bounds.lower.verdict(), bounds.upper.verdict()) {
            _ if self.geometry.cell < WIDE_ENOUGH => "",
            (Verdict::Draw, _) => "no loss",
            (_, Verdict::Draw) => "no win",
            _ => "about",
        };
        let chance = self.scene.chance(column).map(|chance| chance.to_string());
        self.two_lines(tile, word, chance.as_deref().unwrap_or("?"), ink, 0.8);
    }

    /// A dot under the tile for each right answer.
    fn dots(&self, tile: Rect, count: usize) {
        let step = (0.16 * self.geometry.cell).min(tile.width() / count.max(1) as f32);
        for place in 0..count {
            let across = (place as f32 - (count - 1) as f32 / 2.0) * step;
            let centre = tile.center_bottom() + vec2(across, 0.0);
            let rim = Stroke::new(1.0, Color32::BLACK);
            self.ui.painter().circle(centre, 0.36 * step, Color32::WHITE, rim);
        }
    }

    /// A word over a number, or either alone in the middle.
    fn two_lines(&self, tile: Rect, word: &str, number: &str, ink: Color32, number_scale: f32) {
        let unit = self.geometry.cell;
        let word_size = if word.len() == 1 { 0.36 * unit } else { (0.24 * unit).min(16.0) };
        let heights = if word.is_empty() || number.is_empty() { [0.5, 0.5] } else { [0.27, 0.68] };
        let write = |text, height, size| {
            let centre = tile.lerp_inside(vec2(0.5, height));
            let font = Type::Strong.sized(size);
            self.ui.painter().text(centre, Align2::CENTER_CENTER, text, font, ink);
        };
        write(word, heights[0], word_size);
        write(number, heights[1], (0.34 * unit).min(25.0) * number_scale);
    }
}
