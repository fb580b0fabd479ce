//! Where the parts go: the panel beside the board, or on a narrow screen below it.

use connect4_core::{Board, Game};
use eframe::egui::{
    Align2, Area, CentralPanel, Context, Frame, Id, Label, Order, Panel, RichText, Role,
    ScrollArea, Sense, Spinner, Ui, UiBuilder, Vec2, WidgetInfo, vec2,
};

use super::{App, Mode};
use crate::modes::history;
use crate::modes::puzzle::Exit;
use crate::panels::{moves, seats};
use crate::view::View;
use crate::words::colour;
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
const MESSAGE_WIDTH: f32 = 300.0;
const CAPTION_HEIGHT: f32 = 16.0;

/// Gives the controls in `contents` ids that do not depend on what stands above them. Otherwise a
/// click is lost when an answer arrives between the press and the release.
fn section(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    ui.scope_builder(UiBuilder::new().scope_id(Id::unique(name)), contents);
}

impl App {
    pub(super) fn lay_out(&mut self, ui: &mut Ui) {
        self.scale_with_window(ui.ctx());
        let room = ui.available_size();
        let is_narrow = room.x < NARROW && room.y > room.x;
        let is_low = room.y < LOW && !is_narrow;
        theme::size_controls(
            ui.ctx(),
            is_narrow || is_low || ui.input(|input| input.has_touch_screen()),
        );
        let view = self.view();
        let backdrop = Frame::new()
            .fill(theme::backdrop(ui))
            .inner_margin(if is_narrow || is_low { 4 } else { 10 });
        if !is_low {
            Panel::top("menus").show(ui, |ui| self.menus(ui));
        }
        if is_narrow {
            let size = view.scene.board.size();
            let board_height =
                room.x * (size.rows() as f32 + 1.2) / (size.cols() as f32 + 0.9) + 90.0;
            let height = board_height.min(0.6 * room.y);
            Panel::top("board")
                .resizable(false)
                .exact_size(height)
                .frame(backdrop)
                .show(ui, |ui| self.centre(ui, &view));
            CentralPanel::default().show(ui, |ui| self.panel(ui, &view, true));
        } else {
            let width = (0.36 * room.x).clamp(265.0, 350.0) + if is_low { 50.0 } else { 0.0 };
            Panel::right("side").resizable(false).exact_size(width).show(ui, |ui| {
                if is_low {
                    self.menus(ui);
                }
                self.panel(ui, &view, is_low);
            });
            if !is_low {
                Panel::bottom("tools")
                    .frame(backdrop)
                    .show_separator_line(false)
                    .show(ui, |ui| self.toolbar(ui));
            }
            CentralPanel::default().frame(backdrop).show(ui, |ui| self.centre(ui, &view));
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

    fn panel(&mut self, ui: &mut Ui, view: &View, with_tools: bool) {
        ui.add_space(2.0);
        ui.scope(|ui| {
            ui.spacing_mut().button_padding.x = 2.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.columns(4, |columns| {
                for (ui, mode) in columns.iter_mut().zip([
                    Mode::Play,
                    Mode::Review,
                    Mode::Puzzles,
                    Mode::Progress,
                ]) {
                    if ui
                        .vertical_centered_justified(|ui| {
                            ui.selectable_label(self.is_in(mode), format!("{mode:?}"))
                        })
                        .inner
                        .clicked()
                    {
                        self.switch_to(mode);
                    }
                }
            });
        });
        ui.separator();
        if self.is_on_game() {
            moves::steps(ui, &mut self.play.session);
        }
        ScrollArea::vertical().id_salt(self.mode as u8).auto_shrink(false).show(ui, |ui| {
            if !self.is_in(Mode::Progress) {
                if with_tools && self.set_up.is_none() {
                    section(ui, "tools in the panel", |ui| self.toolbar(ui));
                }
                section(ui, "next steps", |ui| self.next_steps(ui));
                section(ui, "coach", |ui| self.coach.show(ui, view));
            }
            section(ui, "mode", |ui| self.mode_panel(ui));
        });
    }

    /// The buttons that lead on from a variation or from the end of a game.
    fn next_steps(&mut self, ui: &mut Ui) {
        let session = &self.play.session;
        let board = *session.board();
        if self.is_on_game()
            && session.is_away()
            && (self.mode == Mode::Play || session.line_number() > 0)
        {
            if ui.button("Back to the game").clicked() {
                self.play.session.back_to_game();
            }
        } else if self.is_in(Mode::Play) && board.is_over() && session.game().can_undo() {
            ui.horizontal_wrapped(|ui| {
                if ui.button("Play again").clicked() {
                    self.start(Game::new(Board::new(board.size(), board.first())));
                }
                if ui.button("Review this game").clicked() {
                    self.switch_to(Mode::Review);
                }
            });
        }
    }

    fn mode_panel(&mut self, ui: &mut Ui) {
        let session = &mut self.play.session;
        match (&mut self.set_up, self.mode) {
            (Some(set_up), _) => match set_up.panel(ui) {
                Some(Some(board)) => self.study(Game::new(board)),
                Some(None) => self.set_up = None,
                None => {}
            },
            (None, Mode::Play) => {
                seats::show(ui, session, self.progress.summary().adaptive.level());
                ui.separator();
                moves::show(ui, session, None);
            }
            (None, Mode::Review) => {
                if let Some(mistakes) = self.reviewing.panel(ui, session) {
                    self.puzzling.retry(mistakes, 0);
                    self.switch_to(Mode::Puzzles);
                }
            }
            (None, Mode::Puzzles) => {
                match self.puzzling.panel(ui, &self.progress, &mut self.settings.puzzle_length) {
                    Some(Exit::Review) => self.switch_to(Mode::Review),
                    Some(Exit::Study(game)) => {
                        self.study(*game);
                        self.switch_to(Mode::Review);
                    }
                    None => {}
                }
            }
            (None, Mode::Progress) => match self.history.panel(ui, &mut self.progress) {
                Ok(Some(saved)) => {
                    self.restore(&saved, None);
                    if saved.game().board().is_over() {
                        self.switch_to(Mode::Review);
                    }
                }
                Ok(None) => {}
                Err(error) => self.tell(Err(format!("Cannot delete that game: {error}"))),
            },
        }
    }

    fn centre(&mut self, ui: &mut Ui, view: &View) {
        if self.is_in(Mode::Progress) {
            ui.label(RichText::new("Your progress").heading().strong());
            return history::chart(ui, self.progress.summary());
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
            if self.is_busy() && ui.available_width() > 16.0 {
                ui.add(Spinner::new().size(16.0))
                    .widget_info(|| WidgetInfo::labeled(Role::ProgressIndicator, true, "Thinking"));
            }
        });
        // The room is kept even when empty, so that the board does not jump.
        let (caption, _) =
            ui.allocate_exact_size(vec2(ui.available_width(), CAPTION_HEIGHT), Sense::hover());
        if let Some(verdicts) = &view.scene.verdicts {
            let has_guesses =
                verdicts.analysis.columns().any(|(_, bounds)| bounds.verdict().is_none());
            let key = if has_guesses {
                "dashed tiles are guesses, from -99 to +99"
            } else {
                "the result, in so many moves"
            };
            let text = format!("{}'s options: {key}", colour(view.scene.board.to_move()));
            ui.place(caption, Label::new(RichText::new(text).size(12.5)).truncate());
        }
        let keys = self.has_keyboard(ui.ctx());
        if let Some(pick) = self.board.show(ui, &view.scene, self.settings.animation, keys) {
            self.pick(pick, &view.scene.board);
        }
    }

    /// The message floats over the foot of the panel, so that it displaces nothing.
    fn toast(&mut self, context: &Context) {
        let Some(message) = self.message.clone() else { return };
        let now = context.input(|input| input.time);
        let left = *self.message_since.get_or_insert(now) + MESSAGE_TIME - now;
        if message.is_ok() {
            self.message.take_if(|_| left <= 0.0);
            context.request_repaint_after_secs(left.max(0.0) as f32);
        }
        Area::new(Id::unique("message"))
            .anchor(Align2::RIGHT_BOTTOM, [-8.0, -8.0])
            .order(Order::Foreground)
            .show(context, |ui| {
                Frame::popup(ui.style()).inner_margin(10).show(ui, |ui| {
                    ui.set_max_width(MESSAGE_WIDTH);
                    ui.horizontal(|ui| {
                        self.message.take_if(|_| ui.button("OK").clicked());
                        let text = message.map_or_else(
                            |error| RichText::new(error).color(ui.visuals().error_fg_color),
                            RichText::new,
                        );
                        ui.add(Label::new(text).wrap());
                    });
                });
            });
    }
}
