//! Where the parts go: the panel beside the board, or on a narrow screen below it.

use connect4_app::{Command, Mode};
use eframe::egui::{
    Align2, Area, CentralPanel, Context, Frame, Id, Label, Order, Panel, RichText, Role,
    ScrollArea, Sense, Spinner, Ui, Vec2, WidgetInfo, vec2,
};

use super::state::Window;
use crate::panels::blocks::{self, steady};
use crate::panels::{chart, moves};
use crate::{board, theme};

/// The window's size at which text has its usual size. In a larger one, everything grows.
const USUAL_SIZE: Vec2 = vec2(1050.0, 760.0);
const MOST_SCALE: f32 = 2.0;
/// An upright window narrower than this has its panel below the board.
const NARROW: f32 = 600.0;
/// A window lower than this keeps its menus and tools in the panel, to leave the board room.
const LOW: f32 = 430.0;
/// The seconds for which word of something done stays.
const MESSAGE_TIME: f64 = 4.0;
/// The same, if it offers a way back.
const OFFER_TIME: f64 = 12.0;
const MESSAGE_WIDTH: f32 = 300.0;
const CAPTION_HEIGHT: f32 = 16.0;

impl Window {
    pub(super) fn lay_out(&mut self, ui: &mut Ui) {
        self.scale_with_window(ui.ctx());
        let room = ui.available_size();
        let is_narrow = room.x < NARROW && room.y > room.x;
        let is_low = room.y < LOW && !is_narrow;
        theme::size_controls(
            ui.ctx(),
            is_narrow || is_low || ui.input(|input| input.has_touch_screen()),
        );
        let backdrop = Frame::new()
            .fill(theme::backdrop(ui))
            .inner_margin(if is_narrow || is_low { 4 } else { 10 });
        if !is_low {
            Panel::top("menus").show(ui, |ui| self.menus(ui));
        }
        if is_narrow {
            let size = self.view.scene.board.size();
            let board_height =
                room.x * (size.rows() as f32 + 1.2) / (size.cols() as f32 + 0.9) + 90.0;
            let height = board_height.min(0.6 * room.y);
            Panel::top("board")
                .resizable(false)
                .exact_size(height)
                .frame(backdrop)
                .show(ui, |ui| self.centre(ui));
            CentralPanel::default().show(ui, |ui| self.panel(ui, true));
        } else {
            let width = (0.36 * room.x).clamp(265.0, 350.0) + if is_low { 50.0 } else { 0.0 };
            Panel::right("side").resizable(false).exact_size(width).show(ui, |ui| {
                if is_low {
                    self.menus(ui);
                }
                self.panel(ui, is_low);
            });
            if !is_low {
                Panel::bottom("tools")
                    .frame(backdrop)
                    .show_separator_line(false)
                    .show(ui, |ui| self.toolbar(ui));
            }
            CentralPanel::default().frame(backdrop).show(ui, |ui| self.centre(ui));
        }
        self.toast(ui.ctx());
    }

    /// Multiplies the zoom, so that the user's own zoom stays on top of it.
    fn scale_with_window(&mut self, context: &Context) {
        let zoom = context.zoom_factor();
        let fit = (context.content_rect().size() * zoom / USUAL_SIZE).min_elem();
        let scale = ((10.0 * fit).floor() / 10.0).clamp(1.0, MOST_SCALE);
        // The margin keeps rounding from sending it back and forth.
        if scale != self.scale && (fit - self.scale - 0.05).abs() > 0.06 {
            context.set_zoom_factor(zoom * scale / self.scale);
            self.scale = scale;
        }
    }

    fn panel(&mut self, ui: &mut Ui, with_tools: bool) {
        let mut pressed = Vec::new();
        ui.add_space(2.0);
        ui.scope(|ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.columns(5, |columns| {
                for (ui, mode) in columns.iter_mut().zip([
                    Mode::Play,
                    Mode::Review,
                    Mode::Learn,
                    Mode::Puzzles,
                    Mode::Progress,
                ]) {
                    let tab = |ui: &mut Ui| {
                        ui.selectable_label(self.view.mode == Some(mode), format!("{mode:?}"))
                    };
                    if ui.vertical_centered_justified(tab).inner.clicked() {
                        pressed.push(Command::Show(mode));
                    }
                }
            });
        });
        ui.separator();
        if !self.view.steps.is_empty() {
            steady(ui, "steps", |ui| moves::steps(ui, &self.view.steps, &mut pressed));
        }
        ScrollArea::vertical()
            .id_salt(self.view.mode.map(|mode| mode as u8))
            .auto_shrink(false)
            .show(ui, |ui| {
                if self.view.mode != Some(Mode::Progress) {
                    if with_tools && self.view.mode.is_some() {
                        steady(ui, "tools in the panel", |ui| self.toolbar(ui));
                    }
                    self.coach(ui, &mut pressed);
                }
                blocks::show(ui, "panel", &self.view.panel, &mut pressed);
            });
        pressed.into_iter().for_each(|command| self.run(command));
    }

    fn coach(&self, ui: &mut Ui, pressed: &mut Vec<Command>) {
        if !self.view.next.is_empty() {
            steady(ui, "next", |ui| blocks::row(ui, &self.view.next, pressed));
        }
        if !self.view.coach.is_empty() {
            Frame::new().fill(theme::backdrop(ui)).corner_radius(7).inner_margin(9).show(
                ui,
                |ui| {
                    ui.set_width(ui.available_width());
                    blocks::show(ui, "coach", &self.view.coach, pressed);
                },
            );
        }
    }

    fn centre(&mut self, ui: &mut Ui) {
        let view = &self.view;
        if view.is_page {
            ui.label(RichText::new(&view.headline).heading().strong());
            return chart::show(ui, self.app.progress().summary());
        }
        let is_cramped = ui.available_width() < 440.0;
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(28.0), Sense::hover());
            if let Some(side) = view.side {
                board::disc(ui.painter(), rect.center(), 13.0, side);
            }
            let headline =
                RichText::new(&view.headline).strong().size(if is_cramped { 16.5 } else { 21.0 });
            ui.add(Label::new(headline).truncate());
            if view.is_busy && ui.available_width() > 16.0 {
                ui.add(Spinner::new().size(16.0))
                    .widget_info(|| WidgetInfo::labeled(Role::ProgressIndicator, true, "Thinking"));
            }
        });
        // The room is kept even when empty, so that the board does not jump.
        let (room, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), CAPTION_HEIGHT), Sense::hover());
        if let Some(caption) = &view.caption {
            ui.place(room, Label::new(RichText::new(caption).size(12.5)).truncate());
        }
        let keys = self.has_keyboard(ui.ctx());
        let pick = self.board.show(ui, &view.scene, self.settings.animation, keys);
        // A tap that closes a menu does nothing else.
        let closes_menu = self.is_press_for_menu && ui.input(|input| input.pointer.any_released());
        if let Some(pick) = pick.filter(|_| !closes_menu) {
            self.run(Command::Pick(pick.column, pick.row));
        }
    }

    /// The message floats over the foot of the panel, so that it displaces nothing.
    fn toast(&mut self, context: &Context) {
        let now = context.input(|input| input.time);
        let Some(toast) = &mut self.toast else { return };
        let time = if toast.undo.is_some() { OFFER_TIME } else { MESSAGE_TIME };
        let left = *toast.since.get_or_insert(now) + time - now;
        let toast = toast.clone();
        if !toast.is_fault {
            self.toast.take_if(|_| left <= 0.0);
            context.request_repaint_after_secs(left.max(0.0) as f32);
        }
        let area = Area::new(Id::unique("message"))
            .anchor(Align2::RIGHT_BOTTOM, [-8.0, -8.0])
            .order(Order::Foreground);
        area.show(context, |ui| {
            Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
                ui.set_max_width(MESSAGE_WIDTH);
                let text = RichText::new(toast.text);
                ui.add(
                    Label::new(if toast.is_fault {
                        text.color(ui.visuals().error_fg_color)
                    } else {
                        text
                    })
                    .wrap(),
                );
                ui.horizontal(|ui| {
                    if ui.button("OK").clicked() {
                        self.toast = None;
                    }
                    if let Some(undo) = toast.undo
                        && ui.button("Go back to it").clicked()
                    {
                        self.run(undo);
                    }
                });
            });
        });
    }
}
