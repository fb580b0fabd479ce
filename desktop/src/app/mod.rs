//! The window: its state, and how its parts are laid out.

use std::time::Duration;

use connect4_core::{Board, Column, Game};
use connect4_solver::session::SavedGame;
use connect4_solver::{Analysis, Config, SolveError, Solver};
use eframe::Storage;
use eframe::egui::{
    self, CentralPanel, Context, Frame, Label, Panel, RichText, ScrollArea, Sense, Spinner, Ui,
    Vec2, vec2,
};

use crate::board::{self, BoardView, Scene};
use crate::files::Dialog;
use crate::new_game::NewGame;
use crate::play::Play;
use crate::puzzle::Puzzling;
use crate::review::Reviewing;
use crate::settings::{self, Settings};
use crate::worker::Worker;
use crate::{moves, seats, theme};

/// The seconds that each pass of the analysis may take. Each shows what it has proved.
const ANALYSIS_PASSES: [f64; 4] = [0.25, 1.0, 4.0, 15.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    Play,
    Review,
    Puzzles,
}

pub(crate) struct App {
    pub mode: Mode,
    pub settings: Settings,
    pub play: Play,
    pub reviewing: Reviewing,
    pub puzzling: Puzzling,
    pub new_game: Option<NewGame>,
    pub dialog: Option<Dialog>,
    /// What went wrong, or what was just done. It stays until it is dismissed or play goes on.
    pub message: Option<Result<String, String>>,
    /// A stored game that could not be read, such as a later release's. It is set aside, not lost.
    unreadable: Option<String>,
    pub analyst: Worker<Solver, Board, Result<Analysis, SolveError>>,
    view: BoardView,
}

pub(crate) fn solver() -> Solver {
    Solver::new(Config::default().any_board())
}

impl App {
    pub(crate) fn new(context: &Context, storage: Option<&dyn Storage>, seed: u64) -> Self {
        theme::install(context);
        let mut app = Self {
            mode: Mode::Play,
            settings: Settings::load(storage),
            play: Play::new(seed),
            reviewing: Reviewing::new(),
            puzzling: Puzzling::new(seed),
            new_game: None,
            dialog: None,
            message: None,
            unreadable: None,
            analyst: Worker::new(solver()),
            view: BoardView::default(),
        };
        let stored = settings::read::<String>(storage, "game");
        match stored.as_ref().map(|text| SavedGame::read(text.as_bytes())) {
            Some(Ok(saved)) => {
                app.play.restore(&saved);
                app.play.go_to(settings::read(storage, "ply").unwrap_or(usize::MAX));
            }
            Some(Err(error)) => {
                app.message = Some(Err(format!("The last game could not be restored: {error}")));
                app.unreadable = stored;
            }
            None => {}
        }
        app
    }

    pub(crate) fn start(&mut self, game: Game) {
        self.play.start(game);
        (self.mode, self.message) = (Mode::Play, None);
    }

    pub(crate) fn is_busy(&self) -> bool {
        self.play.is_busy()
            || self.analyst.is_busy()
            || self.reviewing.is_busy()
            || self.puzzling.is_busy()
    }

    fn think(&mut self, context: &Context) {
        self.play.think(
            context,
            self.mode == Mode::Play && self.new_game.is_none(),
            self.settings.animation,
        );
        self.reviewing.think(context, (self.mode == Mode::Review).then(|| self.play.whole_game()));
        self.puzzling.think(context, self.mode == Mode::Puzzles, self.settings.puzzle_length);
        let shown = (self.shows_analysis() && !self.play.session().board().is_over())
            .then(|| *self.play.session().board());
        self.analyst.want(
            context,
            self.reviewing.retry_board().or(shown),
            |solver, board, limits, answer| {
                for seconds in ANALYSIS_PASSES {
                    let pass = limits.clone().within(Duration::from_secs_f64(seconds));
                    let analysis = solver.analyze(&board, &pass);
                    let has_gaps = analysis.as_ref().is_ok_and(|analysis| !analysis.is_complete());
                    let is_last = !has_gaps || limits.reached();
                    answer(analysis);
                    if is_last {
                        break;
                    }
                }
            },
        );
        let has_failed = self.play.take_failure()
            | self.reviewing.take_failure()
            | self.puzzling.take_failure()
            | self.analyst.take_failure();
        if has_failed {
            self.message = Some(Err("The computer's thinking failed. This is a bug.".to_owned()));
        }
    }

    fn analysis(&self, board: &Board) -> Option<&Analysis> {
        self.analyst.answer(board)?.as_ref().ok()
    }

    /// Verdicts would give a puzzle or a second try away.
    fn shows_analysis(&self) -> bool {
        let game = self.play.session().game();
        // A board with no moves has only its columns to review.
        let is_bare_board = game.board().ply() > 0 && !game.can_undo() && !game.can_redo();
        (self.settings.analysis || self.mode == Mode::Review && is_bare_board)
            && self.mode != Mode::Puzzles
            && self.reviewing.retry_board().is_none()
    }

    /// The board, the headline above it, and the remark beneath that.
    fn view(&self) -> (Scene, String, Option<String>) {
        let (mut scene, headline, remark) = match self.mode {
            Mode::Play => (self.play.scene(), self.play.headline(), self.play.remark()),
            Mode::Puzzles => self.puzzling.view(),
            Mode::Review => {
                let analysis = self.reviewing.retry_board().and_then(|board| self.analysis(&board));
                self.reviewing.view(self.play.session().game(), analysis)
            }
        };
        scene.analysis = self.shows_analysis().then(|| self.analysis(&scene.board).cloned());
        let error = self.analyst.answer(&scene.board).and_then(|answer| answer.as_ref().err());
        let remark = error.map(|error| format!("No analysis: {error}.")).or(remark);
        (scene, headline, remark)
    }

    fn pick(&mut self, column: Column) {
        self.message = None;
        match self.mode {
            Mode::Play => self.play.play(column),
            Mode::Review => self.reviewing.guess(column),
            Mode::Puzzles => self.puzzling.play(column),
        }
    }

    fn side_panel(&mut self, ui: &mut Ui) {
        ui.add_space(4.0);
        ui.columns(3, |columns| {
            for (ui, mode) in columns.iter_mut().zip([Mode::Play, Mode::Review, Mode::Puzzles]) {
                ui.vertical_centered_justified(|ui| {
                    ui.selectable_value(&mut self.mode, mode, format!("{mode:?}"))
                });
            }
        });
        ui.separator();
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| match self.mode {
            Mode::Play => {
                seats::show(ui, &mut self.play);
                ui.separator();
                moves::show(ui, &mut self.play, None);
            }
            Mode::Review => self.reviewing.panel(ui, &mut self.play),
            Mode::Puzzles => self.puzzling.panel(ui, &mut self.settings.puzzle_length),
        });
    }

    fn centre(&mut self, ui: &mut Ui) {
        let (scene, headline, remark) = self.view();
        ui.horizontal(|ui| {
            let (rect, _) = ui.allocate_exact_size(Vec2::splat(28.0), Sense::hover());
            // A review's headline is about the move just played.
            let side = match scene.last {
                Some(_) if self.mode == Mode::Review => Some(scene.board.to_move().opponent()),
                _ => {
                    scene.board.winner().or((!scene.board.is_over()).then(|| scene.board.to_move()))
                }
            };
            if let Some(side) = side {
                board::disc(ui.painter(), rect.center(), 13.0, side);
            }
            ui.label(RichText::new(headline).heading().strong());
            if self.is_busy() {
                ui.add(Spinner::new()).widget_info(|| {
                    egui::WidgetInfo::labeled(egui::Role::ProgressIndicator, true, "Thinking")
                });
            }
            if self.mode == Mode::Play
                && scene.board.is_over()
                && self.play.session().game().can_undo()
            {
                if ui.button("Play again").clicked() {
                    self.start(Game::new(Board::new(scene.board.size(), scene.board.first())));
                }
                if ui.button("Review this game").clicked() {
                    self.mode = Mode::Review;
                }
            }
        });
        // The room is kept even when empty, so that the board does not jump.
        ui.allocate_ui(vec2(ui.available_width(), 24.0), |ui| {
            ui.set_min_height(24.0);
            ui.horizontal_top(|ui| match self.message.clone() {
                Some(message) => {
                    if ui.button("OK").clicked() {
                        self.message = None;
                    }
                    let text = message.map_or_else(
                        |error| RichText::new(error).color(ui.visuals().error_fg_color),
                        RichText::new,
                    );
                    ui.add(Label::new(text).wrap());
                }
                None => _ = remark.map(|remark| ui.add(Label::new(remark).wrap())),
            });
        });
        let keys = self.has_keyboard(ui.ctx());
        if let Some(column) = self.view.show(ui, &scene, self.settings.animation, keys) {
            self.pick(column);
        }
    }

    /// Whether keys are meant for the game, and not for a dialog, a menu or a text field.
    pub(crate) fn has_keyboard(&self, context: &Context) -> bool {
        self.new_game.is_none() && !context.text_edit_focused() && !context.any_popup_open()
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        context.set_theme(self.settings.theme);
        self.read_shortcuts(&context);
        self.attend_to_files(&context);
        self.think(&context);
        Panel::top("menus").show(ui, |ui| self.menus(ui));
        let width = (0.3 * ui.available_width()).clamp(250.0, 300.0);
        Panel::right("side").resizable(false).exact_size(width).show(ui, |ui| self.side_panel(ui));
        let backdrop = Frame::new().fill(theme::backdrop(ui)).inner_margin(10);
        Panel::bottom("tools")
            .frame(backdrop)
            .show_separator_line(false)
            .show(ui, |ui| self.toolbar(ui));
        CentralPanel::default().frame(backdrop).show(ui, |ui| self.centre(ui));
        if let Some(game) = NewGame::show(&mut self.new_game, &context) {
            self.start(game);
        }
        // What a click changed is drawn, and thought about, in the frame after it.
        if context.input(|input| !input.events.is_empty()) {
            context.request_repaint();
        }
    }

    fn save(&mut self, storage: &mut dyn Storage) {
        self.settings.save(storage);
        if let Some(text) = self.unreadable.take() {
            storage.set_string("unreadable_game", text);
        }
        storage.set_string("game", self.play.standing().to_saved().to_string());
        storage.set_string("ply", self.play.session().board().ply().to_string());
    }

    fn auto_save_interval(&self) -> Duration {
        Duration::from_secs(5)
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
