//! What moves: a disc that falls and settles, and the celebration of a win.

use std::f32::consts::{PI, TAU};

use connect4_app::view::Scene;
use connect4_core::{Board, Cell, Outcome};
use eframe::egui::{Color32, Stroke, Vec2, vec2};

use super::geometry::HOLE;
use super::paint::Painting;
use crate::design::{BOARD, disc_colours};

/// In seconds.
const DROP_TIME: f64 = 0.42;
const CELEBRATION_TIME: f64 = 1.1;
/// The share of a drop's time after which the disc first lands, and the share of its way that it bounces back.
const LANDING: f32 = 0.68;
const BOUNCE: f32 = 0.05;
const SPARKS_PER_DISC: usize = 7;

#[derive(Default)]
pub(super) struct Motion {
    shown: Option<Board>,
    /// The discs that are on their way down, and when each starts.
    falling: Vec<(Cell, f64)>,
    /// When the celebration starts.
    celebration: Option<f64>,
}

impl Motion {
    /// Sets discs falling when the board has gained a move, or a move and its reply.
    pub(super) fn follow(&mut self, scene: &Scene, animate: bool, now: f64) {
        let board = scene.board;
        self.falling.retain(|&(cell, start)| {
            animate && now < start + DROP_TIME && matches!(board.get(cell), Ok(Some(_)))
        });
        self.celebration
            .take_if(|start| now > *start + CELEBRATION_TIME || board.winner().is_none());
        let before = self.shown.replace(board);
        let Some(before) = before.filter(|before| animate && *before != board) else { return };
        let Some(last) = scene.last else { return self.falling.clear() };
        let leads_here = |earlier: &Board| earlier.after(last.column) == Ok(board);
        let start = if leads_here(&before) {
            now
        } else if let Some((column, _)) = before.children().find(|(_, child)| leads_here(child)) {
            self.falling.push((Cell { column, row: before.height(column) }, now));
            now + DROP_TIME
        } else {
            return self.falling.clear();
        };
        self.falling.push((last, start));
        self.celebration = board.winner().map(|_| start + DROP_TIME);
    }

    pub(super) fn is_moving(&self) -> bool {
        !self.falling.is_empty() || self.celebration.is_some()
    }

    /// Each disc in the air, and how much of its time has passed.
    pub(super) fn falling(&self, now: f64) -> Vec<(Cell, f32)> {
        self.falling
            .iter()
            .map(|&(cell, start)| (cell, ((now - start) / DROP_TIME) as f32))
            .collect()
    }

    pub(super) fn celebration(&self, now: f64) -> Option<f32> {
        Some((((now - self.celebration?) / CELEBRATION_TIME) as f32).clamp(0.0, 1.0))
    }
}

/// The share of its way that a disc has fallen, after this share of its time.
pub(super) fn fallen(time: f32) -> f32 {
    if time < LANDING {
        return (time / LANDING).powi(2);
    }
    let since_landing = (time - LANDING) / (1.0 - LANDING);
    1.0 - BOUNCE * (PI * since_landing).sin()
}

impl Painting<'_> {
    /// Rings the winning line. In a celebration each ring swells in turn, and a win of the player's throws sparks.
    pub(super) fn win(&self) {
        let Some(Outcome::Win { cells, winner }) = self.scene.board.outcome() else { return };
        let time = self.celebration.unwrap_or(1.0);
        for (place, &cell) in cells.iter().enumerate() {
            let own_time = (2.0 * time - place as f32 / cells.len() as f32).clamp(0.0, 1.0);
            let swell = 0.1 * (PI * own_time).sin();
            self.ring(cell, HOLE + swell, 0.1, Color32::from_white_alpha(70));
            self.ring(cell, HOLE - 0.02 + swell, 0.075, Color32::WHITE);
        }
        // In the light colours, white rings alone are lost among the holes.
        let stroke = Stroke::new(0.09 * self.geometry.cell, BOARD.frame_shade);
        // Every line runs through the last disc.
        for ends in cells.iter().filter_map(|&cell| Some([self.scene.last?, cell])) {
            self.ui.painter().line_segment(ends.map(|end| self.geometry.centre(end)), stroke);
        }
        if self.celebration.is_none() || !self.scene.is_players_win {
            return;
        }
        let colours = [disc_colours(winner)[0], Color32::WHITE, BOARD.frame_light];
        for spark in 0..cells.len() * SPARKS_PER_DISC {
            // The golden ratio spreads them evenly, with no pattern to see.
            let scatter = (spark as f32 * 0.618).fract();
            let flight =
                Vec2::angled(TAU * scatter) * (1.2 + (3.0 * scatter).fract()) * time.sqrt();
            let offset = (flight + vec2(0.0, time * time)) * self.geometry.cell;
            let centre = self.geometry.centre(cells[spark % cells.len()]) + offset;
            self.dot(centre, 0.09 * (1.0 - time), colours[spark % colours.len()]);
        }
    }
}
