//! The app: its state, and what happens in each frame.

mod commands;
mod files;
mod layout;
mod menus;
mod picture;
mod view;

use std::collections::VecDeque;
use std::time::Duration;

use connect4_core::Game;
use connect4_solver::session::SavedGame;
use connect4_solver::session::progress::Progress;
use eframe::Storage;
use eframe::egui::{Context, Event, Ui};

use crate::board::BoardView;
use crate::brain::Question;
use crate::modes::history::History;
use crate::modes::play::Play;
use crate::modes::puzzle::Puzzling;
use crate::modes::review::Reviewing;
use crate::modes::set_up::SetUp;
use crate::panels::coach::Coach;
use crate::panels::new_game::NewGame;
use crate::platform::{Files, Lane, Thinkers};
use crate::settings::{self, Settings};
use crate::theme;
use crate::worker::Worker;
use picture::Camera;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Mode {
    Play,
    Review,
    Puzzles,
    Progress,
}

pub(crate) struct App {
    mode: Mode,
    pub settings: Settings,
    pub play: Play,
    reviewing: Reviewing,
    pub puzzling: Puzzling,
    history: History,
    /// While there is one, it is on show in place of the mode.
    set_up: Option<SetUp>,
    pub progress: Progress,
    pub analyst: Worker,
    shows_threats: bool,
    coach: Coach,
    pub board: BoardView,
    new_game: Option<NewGame>,
    shows_help: bool,
    files: Files,
    camera: Camera,
    /// The file that the game came from or went to.
    file_name: Option<String>,
    pub title: String,
    /// What went wrong, which stays until it is dismissed or play goes on, or what was just done.
    pub message: Option<Result<String, String>>,
    /// When the message was first drawn.
    message_since: Option<f64>,
    /// The zoom that the window's size last called for.
    scale: f32,
    /// A stored game that could not be read, such as a later release's. It is set aside, not lost.
    unreadable: Option<String>,
    /// Presses that came in one frame with an earlier one, and get a frame each.
    waiting_keys: VecDeque<Event>,
}

impl App {
    pub(crate) fn new(
        context: &Context,
        storage: Option<&dyn Storage>,
        progress: Progress,
        seed: u64,
    ) -> Self {
        theme::install(context);
        let thinkers = Thinkers::new(seed);
        let mut app = Self {
            mode: Mode::Play,
            settings: Settings::load(storage),
            play: Play::new(&thinkers),
            reviewing: Reviewing::new(&thinkers),
            puzzling: Puzzling::new(&thinkers),
            history: History::new(&thinkers),
            set_up: None,
            progress,
            analyst: Worker::new(thinkers.thinker(Lane::Long)),
            shows_threats: false,
            coach: Coach::default(),
            board: BoardView::default(),
            new_game: None,
            shows_help: false,
            files: Files::default(),
            camera: Camera::default(),
            file_name: None,
            title: String::new(),
            message: None,
            message_since: None,
            scale: 1.0,
            unreadable: None,
            waiting_keys: VecDeque::new(),
        };
        app.refresh_progress();
        let stored = settings::read::<String>(storage, "game");
        match stored.as_ref().map(|text| SavedGame::read(text.as_bytes())) {
            Some(Ok(saved)) => {
                let session = &mut app.play.session;
                session.restore(&saved);
                session.browse(settings::read(storage, "ply").unwrap_or(usize::MAX));
                if settings::read(storage, "paused") == Some(true) {
                    session.pause();
                }
            }
            Some(Err(error)) => {
                app.tell(Err(format!("The last game could not be restored: {error}")));
                app.unreadable = stored;
            }
            None => {}
        }
        app
    }

    pub(crate) fn tell(&mut self, message: Result<String, String>) {
        self.message = Some(message);
        self.message_since = None;
    }

    fn start(&mut self, game: Game) {
        self.play.session.start(game);
        self.play.session.resume();
        self.show_new_game(None);
    }

    /// Starts from a position that came from outside. No computer moves into it until it is told to.
    pub(crate) fn study(&mut self, game: Game) {
        self.start(game);
        self.play.session.pause();
        self.play.session.note_help();
    }

    fn show_new_game(&mut self, file_name: Option<String>) {
        self.mode = Mode::Play;
        self.set_up = None;
        self.message = None;
        self.file_name = file_name;
    }

    fn switch_to(&mut self, mode: Mode) {
        self.mode = mode;
        self.set_up = None;
        if matches!(mode, Mode::Puzzles | Mode::Progress) {
            self.refresh_progress();
            self.history.look_for_other_games();
        }
    }

    /// Takes in what a terminal or another tab has added.
    fn refresh_progress(&mut self) {
        if let Some(fault) = self.progress.refresh().pop() {
            self.tell(Err(format!("Note: {fault}")));
        }
    }

    /// Whether `mode` is what the player sees.
    fn is_in(&self, mode: Mode) -> bool {
        self.mode == mode && self.set_up.is_none()
    }

    fn is_on_game(&self) -> bool {
        self.is_in(Mode::Play) || self.is_in(Mode::Review)
    }

    fn is_busy(&self) -> bool {
        self.play.is_busy()
            || self.analyst.is_busy()
            || self.reviewing.is_busy()
            || self.puzzling.is_busy()
    }

    fn think(&mut self, context: &Context) {
        let is_playing = self.is_in(Mode::Play) && self.new_game.is_none();
        self.play.think(context, &self.progress, is_playing, self.settings.animation);
        self.reviewing.think(context, self.is_in(Mode::Review).then_some(&self.play.session));
        if self.is_in(Mode::Review)
            || self.is_on_game() && (self.settings.analysis || self.shows_threats)
        {
            self.play.session.note_help();
        }
        let is_puzzling = self.is_in(Mode::Puzzles);
        let stored = [
            self.progress.note_game(&mut self.play.session).map(drop),
            self.puzzling.think(
                context,
                &mut self.progress,
                is_puzzling,
                self.settings.puzzle_length,
            ),
            self.history.think(context, &mut self.progress),
        ];
        if let Some(error) = stored.into_iter().find_map(Result::err) {
            self.tell(Err(format!(
                "Your progress cannot be stored, so it will last only until you leave: {error}"
            )));
        }
        let board = self.mode_view().scene.board;
        self.analyst.want(
            context,
            (self.shows_analysis() && !board.is_over()).then_some(Question::Analyze(board)),
        );
        let has_failed = self.play.take_failure()
            | self.reviewing.take_failure()
            | self.puzzling.take_failure()
            | self.analyst.take_failure();
        if has_failed {
            self.tell(Err("The computer's thinking failed. This is a bug.".to_owned()));
        }
    }

    /// Whether keys are meant for the game, and not for a dialog, a menu or a text field.
    fn has_keyboard(&self, context: &Context) -> bool {
        self.new_game.is_none()
            && !self.shows_help
            && !context.text_edit_focused()
            && !context.any_popup_open()
    }
}

impl eframe::App for App {
    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let context = ui.ctx().clone();
        context.set_theme(self.settings.theme);
        self.take_one_key(&context);
        self.read_shortcuts(&context);
        self.attend_to_files(&context);
        self.think(&context);
        self.lay_out(ui);
        if let Some(game) = NewGame::show(&mut self.new_game, &context) {
            self.start(game);
        }
        self.help(&context);
        // What a click changed is drawn, and thought about, in the frame after it.
        if context.input(|input| !input.events.is_empty()) {
            context.request_repaint();
        }
    }

    fn save(&mut self, storage: &mut dyn Storage) {
        let session = &self.play.session;
        self.settings.save(storage);
        if let Some(text) = self.unreadable.take() {
            storage.set_string("unreadable_game", text);
        }
        let ply = if session.line_number() == 0 { session.board().ply() } else { usize::MAX };
        storage.set_string("game", session.to_saved().to_string());
        storage.set_string("ply", ply.to_string());
        storage.set_string("paused", session.is_paused().to_string());
    }

    fn auto_save_interval(&self) -> Duration {
        Duration::from_secs(5)
    }

    fn persist_egui_memory(&self) -> bool {
        false
    }
}
