//! Where the parts go: in a window, on an upright phone, and on a phone on its side.

use connect4_app::{Command, Mode};
use eframe::egui::{
    CentralPanel, Context, Frame, Margin, Panel, ScrollArea, Ui, UiBuilder, Vec2, vec2,
};

use super::notice::Notice;
use super::state::{Shape, Window};
use crate::panels::blocks::{self, steady};
use crate::panels::{chart, moves};
use crate::{board, platform, theme};

/// The window's size at which text has its usual size. In a larger one, everything grows.
const USUAL_SIZE: Vec2 = vec2(1050.0, 760.0);
const MOST_SCALE: f32 = 2.0;
/// A window narrower than this, or lower than the next, is laid out as a phone is.
const NARROW: f32 = 620.0;
const LOW: f32 = 450.0;
/// On an upright phone, the board leaves this much height: enough for a verdict and a short reason.
const COACH_HEIGHT: f32 = 164.0;
const HEADLINE_HEIGHT: f32 = 42.0;
const RAIL_WIDTH: f32 = 72.0;
/// On a phone on its side, the board leaves this much width.
const COACH_WIDTH: f32 = 230.0;
/// Lines of text that are longer than this are hard to read.
const PAGE_WIDTH: f32 = 620.0;

fn fixed(panel: Panel, frame: Frame) -> Panel {
    panel.resizable(false).show_separator_line(false).frame(frame)
}

fn backdrop(ui: &Ui, margin: impl Into<Margin>) -> Frame {
    Frame::new().fill(theme::backdrop(ui)).inner_margin(margin)
}

fn plain(ui: &Ui, margin: impl Into<Margin>) -> Frame {
    Frame::new().fill(ui.visuals().panel_fill).inner_margin(margin)
}

impl Window {
    pub(super) fn lay_out(&mut self, ui: &mut Ui) {
        self.scale_with_window(ui.ctx());
        self.shape = match ui.available_size() {
            room if room.x >= NARROW && room.y >= LOW => Shape::Wide,
            room if room.y > room.x => Shape::Upright,
            _ => Shape::Sideways,
        };
        let has_fingers = self.shape != Shape::Wide || ui.input(|input| input.has_touch_screen());
        theme::size_controls(ui.ctx(), has_fingers);
        self.board.area = None;
        match self.shape {
            Shape::Wide => self.wide(ui),
            Shape::Upright => self.upright(ui),
            Shape::Sideways => self.sideways(ui),
        }
    }

    fn wide(&mut self, ui: &mut Ui) {
        Panel::top("top").frame(plain(ui, Margin::symmetric(10, 6))).show(ui, |ui| {
            ui.horizontal(|ui| {
                self.modes(ui, vec2(0.0, ui.spacing().interact_size.y.max(28.0)));
                self.menus(ui);
            });
        });
        if self.view.is_page {
            CentralPanel::default().frame(plain(ui, 10)).show(ui, |ui| self.wide_page(ui));
        } else {
            let width = (0.36 * ui.available_width()).clamp(265.0, 370.0);
            let side = Panel::right("side").resizable(false).exact_size(width);
            side.frame(plain(ui, 10)).show(ui, |ui| {
                let pressed = steady(ui, "steps", |ui| moves::steps(ui, &self.view.bars.steps));
                self.run_all(pressed);
                self.words(ui);
            });
            fixed(Panel::bottom("tools"), backdrop(ui, 10)).show(ui, |ui| self.toolbar(ui));
            CentralPanel::default().frame(backdrop(ui, 10)).show(ui, |ui| {
                self.headline(ui);
                self.caption(ui);
                self.board(ui);
            });
        }
        self.show_notice(ui);
    }

    fn show_notice(&mut self, ui: &mut Ui) {
        let pressed = Notice::show(&mut self.notice, ui, self.shape == Shape::Wide);
        self.run_all(pressed);
    }

    fn wide_page(&mut self, ui: &mut Ui) {
        let room = ui.available_rect_before_wrap();
        let column = room.shrink2(vec2((room.width() - PAGE_WIDTH).max(0.0) / 2.0, 0.0));
        ui.scope_builder(UiBuilder::new().max_rect(column), |ui| {
            self.headline(ui);
            self.toolbar(ui);
            self.words(ui);
        });
    }

    fn upright(&mut self, ui: &mut Ui) {
        fixed(Panel::bottom("modes"), backdrop(ui, 2)).show(ui, |ui| self.modes_across(ui));
        fixed(Panel::bottom("actions"), plain(ui, 4)).show(ui, |ui| self.action_bar(ui));
        let headline = fixed(Panel::top("headline"), backdrop(ui, Margin::symmetric(6, 0)));
        headline.exact_size(HEADLINE_HEIGHT).show(ui, |ui| self.headline(ui));
        if !self.view.is_page {
            let room = ui.available_size();
            let whole = board::height_for(self.view.scene.board.size(), room.x);
            let height = whole.min(room.y - COACH_HEIGHT).max(room.y / 2.0);
            let panel = fixed(Panel::top("board"), backdrop(ui, 0));
            panel.exact_size(height).show(ui, |ui| self.board(ui));
        }
        let panel = CentralPanel::default().frame(plain(ui, Margin::symmetric(8, 4)));
        panel.show(ui, |ui| self.words(ui));
    }

    fn sideways(&mut self, ui: &mut Ui) {
        let rail = fixed(Panel::left("modes"), backdrop(ui, 2));
        rail.exact_size(RAIL_WIDTH).show(ui, |ui| self.modes_down(ui));
        fixed(Panel::bottom("actions"), plain(ui, 4)).show(ui, |ui| self.action_bar(ui));
        if !self.view.is_page {
            let room = ui.available_size();
            let whole = board::width_for(self.view.scene.board.size(), room.y);
            let width = whole.min(room.x - COACH_WIDTH).max(room.x / 2.0);
            let panel = fixed(Panel::left("board"), backdrop(ui, 0));
            panel.exact_size(width).show(ui, |ui| self.board(ui));
        }
        CentralPanel::default().frame(plain(ui, Margin::symmetric(8, 2))).show(ui, |ui| {
            self.headline(ui);
            self.words(ui);
        });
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

    /// What the coach says, and under it the mode's panel.
    fn words(&mut self, ui: &mut Ui) {
        let mut pressed = Vec::new();
        let mut area = ScrollArea::vertical().id_salt("words").auto_shrink(false);
        // What the coach has just said must be in view, wherever the player had scrolled to.
        if std::mem::take(&mut self.has_news) {
            area = area.vertical_scroll_offset(0.0);
        }
        area.show(ui, |ui| {
            if self.shape != Shape::Wide {
                steady(ui, "notice", |ui| self.show_notice(ui));
            }
            steady(ui, "coach", |ui| self.coach(ui, &mut pressed));
            if self.view.mode == Some(Mode::Progress) {
                steady(ui, "chart", |ui| chart::show(ui, self.app.progress()));
            }
            blocks::show(ui, "panel", &self.view.panel, &mut pressed);
            if self.view.mode == Some(Mode::Progress) {
                platform::STORAGE_WARNING.map(|warning| ui.weak(warning));
            }
        });
        self.run_all(pressed);
    }

    fn coach(&self, ui: &mut Ui, pressed: &mut Vec<Command>) {
        if self.shape != Shape::Wide {
            ui.spacing_mut().item_spacing.y = 3.0;
            blocks::show(ui, "coach", &self.view.coach, pressed);
            self.view.caption.as_ref().map(|caption| ui.weak(caption));
        } else if !self.view.coach.is_empty() {
            backdrop(ui, 9).corner_radius(7).show(ui, |ui| {
                ui.set_width(ui.available_width());
                blocks::show(ui, "coach", &self.view.coach, pressed);
            });
        }
    }

    fn board(&mut self, ui: &mut Ui) {
        let (keys, animate) = (self.has_keyboard(), self.settings.animation);
        let pick = steady(ui, "board", |ui| self.board.show(ui, &self.view.scene, animate, keys));
        // A tap that closes a menu does nothing else.
        self.run_all(pick.filter(|_| !self.presses.closes_menu(ui.ctx())));
    }
}
