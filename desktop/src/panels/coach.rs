//! What the coach says, and stepping through a reason's line.

use connect4_solver::why::Why;
use eframe::egui::{Button, Frame, Label, Ui};

use crate::theme;
use crate::view::View;
use crate::words::coloured;

/// The reason on show, and how many of its moves are drawn.
#[derive(Default)]
pub(crate) struct Coach(Option<(Why, usize)>);

impl Coach {
    /// Draws the view's reason on its scene. A new one starts with its whole line.
    pub(crate) fn follow(&mut self, view: &mut View) {
        if self.0.as_ref().map(|(why, _)| why) != view.why.as_ref() {
            self.0 = view.why.clone().map(|why| (why.clone(), why.moves.len()));
        }
        if let Some((why, step)) = &self.0 {
            view.scene.explain(why, *step);
        }
    }

    pub(crate) fn can_step(&self, by: isize) -> bool {
        self.0.as_ref().is_some_and(|(why, step)| {
            step.checked_add_signed(by).is_some_and(|step| step <= why.moves.len())
        })
    }

    pub(crate) fn step(&mut self, by: isize) {
        if let Some((why, step)) = &mut self.0 {
            *step = step.saturating_add_signed(by).min(why.moves.len());
        }
    }

    pub(crate) fn show(&mut self, ui: &mut Ui, view: &View) {
        if view.remark.is_none() && view.why.is_none() {
            return;
        }
        Frame::new().fill(theme::backdrop(ui)).corner_radius(7).inner_margin(9).show(ui, |ui| {
            ui.set_width(ui.available_width());
            let reason = view.why.as_ref().map(coloured);
            for text in view.remark.iter().chain(&reason) {
                ui.add(Label::new(text).wrap());
            }
            let Some((why, step)) = self.0.clone() else { return };
            if why.shares.is_some() {
                ui.small("Small discs mark the cells that each side will get.");
            }
            if !why.moves.is_empty() {
                ui.horizontal(|ui| {
                    for (label, by) in [("Fewer", -1), ("More", 1)] {
                        if ui.add_enabled(self.can_step(by), Button::new(label)).clicked() {
                            self.step(by);
                        }
                    }
                    ui.weak(format!("{step} of {} shown", why.moves.len()));
                });
            }
        });
    }
}
