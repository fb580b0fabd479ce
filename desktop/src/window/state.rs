//! The window's own state, and how it hands commands to the application.

use std::time::Duration;

use connect4_app::progress::now;
use connect4_app::{App, Command, Effect, Message, View};
use connect4_core::Column;
use eframe::Storage;
use eframe::egui::{Context, Event, ViewportCommand};

use super::camera::Camera;
use super::keys::Keys;
use super::notice::Notice;
use super::sheets::Sheet;
use crate::board::BoardView;
use crate::design::{self, VOICE};
use crate::platform::{self, Arrival, Files, Sound};
use crate::settings::{self, Settings, VISIT};
use crate::thinking::Thinking;

/// The least seconds before the computer answers a person, so that their disc lands first.
const REPLY_PACE: f64 = 0.5;
/// The same between two computers.
const WATCHING_PACE: f64 = 0.8;

/// A frame for the clock comes this many milliseconds after its second has turned, since egui draws early.
const CLOCK_SLACK: u64 = 30;

pub(crate) struct Window {
    pub app: App,
    /// It is made anew only after a command.
    pub view: View,
    pub settings: Settings,
    pub thinking: Thinking,
    pub board: BoardView,
    pub(super) sheet: Option<Sheet>,
    /// Whether there is room for the tools beside the board, so that the menu need not have them.
    pub(super) shows_tools: bool,
    /// Whether the coach has said something that has not been scrolled into view yet.
    pub(super) has_news: bool,
    pub(super) files: Files,
    pub(super) camera: Camera,
    pub title: String,
    /// If the board on show came by a move, and not by a jump to another, the sound of that.
    pub last_sound: Option<Sound>,
    /// In a set-up, the column whose discs were last changed.
    pub last_set_up: Option<Column>,
    pub notice: Option<Notice>,
    /// The zoom that the window's size last called for.
    pub(super) scale: f32,
    pub(super) keys: Keys,
    /// Whether there has been a command since the flag was last cleared.
    pub has_changed: bool,
    /// When the application was last refreshed, in seconds since 1970.
    pub refreshed: u64,
    pub(super) context: Context,
}

impl Window {
    /// `address` is a page's, unless the visit is that page's own.
    pub(crate) fn new(
        context: &Context,
        mut app: App,
        storage: Option<&dyn Storage>,
        address: Option<&str>,
        seed: u64,
    ) -> Self {
        design::install(context);
        let settings = Settings::load(storage);
        app.settings = settings.app;
        let visit = App::visit_of_version_1(|key| settings::read(storage, key))
            .or_else(|| settings::read(storage, VISIT));
        app.open(visit.as_deref(), address);
        let mut window = Self {
            view: app.view(VOICE),
            app,
            settings,
            thinking: Thinking::new(seed),
            board: BoardView::default(),
            sheet: None,
            shows_tools: false,
            has_news: false,
            files: Files::new(context),
            camera: Camera::default(),
            title: String::new(),
            last_sound: None,
            last_set_up: None,
            notice: None,
            scale: 1.0,
            keys: Keys::default(),
            has_changed: true,
            refreshed: now(),
            context: context.clone(),
        };
        window.carry_out_effects();
        window
    }

    /// Runs a command that the application may refuse, and that is then simply not done.
    pub(crate) fn run(&mut self, command: Command) {
        let _ = self.try_to_run(command);
    }

    pub(super) fn try_to_run(&mut self, command: Command) -> Result<(), String> {
        if matches!(
            command,
            Command::Pick(..)
                | Command::Open(_)
                | Command::Review(_)
                | Command::NewGame(_)
                | Command::Rematch
                | Command::RestoreLine
                | Command::Receive { .. }
        ) {
            self.notice = None;
        }
        // Word of one screen would be taken for word of the next.
        if matches!(command, Command::Show(_) | Command::PreviousScreen) {
            self.notice.take_if(|notice| !notice.is_fault);
        }
        let reply = self.app.run(command).map_err(|refusal| refusal.words(VOICE));
        reply.iter().flatten().for_each(|reply| self.give_notice_of(reply));
        self.carry_out_effects();
        reply.map(drop)
    }

    pub(super) fn animates(&self) -> bool {
        self.settings.animation && !platform::prefers_less_motion()
    }

    /// The least seconds before a computer moves.
    fn pace(&self) -> f64 {
        let reply_pace = if self.settings.animation { REPLY_PACE } else { 0.0 };
        if self.app.session().has_human() { reply_pace } else { WATCHING_PACE }
    }

    fn carry_out_effects(&mut self) {
        for effect in self.app.take_effects() {
            match effect {
                Effect::Think(job) => self.thinking.start(&self.context, job, self.pace()),
                Effect::Cancel(id) => self.thinking.cancel(id),
                Effect::Store => {
                    self.app.store();
                    // That may have failed, and have something to say.
                    self.carry_out_effects();
                }
                Effect::Copy(text) => self.files.copy(text),
                Effect::Export(export) => self.files.save_export("connect4-progress.json", export),
                Effect::ChooseFile => self.files.open(),
                Effect::Tell(message) => self.give_notice_of(&message),
            }
        }
        self.settings.app = self.app.settings;
        let before = std::mem::replace(&mut self.view, self.app.view(VOICE));
        self.has_news |= is_news(&before, &self.view);
        let [old, new] = [&before, &self.view].map(|view| view.scene.board);
        if old != new {
            self.last_sound =
                Sound::between(&old, &new).filter(|_| before.screen == self.view.screen);
            if let Some(sound) = self.last_sound.filter(|_| self.settings.sound) {
                platform::play(sound);
            }
        }
        if before.scene.loose != self.view.scene.loose {
            self.last_set_up = self.view.scene.column_set_up_since(&before.scene);
        }
        self.has_changed = true;
        self.context.request_repaint();
    }

    fn give_notice_of(&mut self, message: &Message) {
        let is_fault = message.is_fault();
        let hides_fault = !is_fault && self.notice.as_ref().is_some_and(|notice| notice.is_fault);
        if message.is_notice() && !hides_fault {
            let (text, undo) = (message.words(VOICE), message.way_back());
            self.notice = Some(Notice { text, is_fault, undo, since: None });
        }
    }

    pub(crate) fn tell(&mut self, message: Result<String, String>) {
        let is_fault = message.is_err();
        let (Ok(text) | Err(text)) = message;
        self.notice = Some(Notice { text, is_fault, undo: None, since: None });
    }

    pub(crate) fn receive(&mut self, arrival: Arrival) {
        let (failure, name, bytes) = match arrival {
            Arrival::File { name, bytes } => (format!("Cannot open {name}"), Some(name), bytes),
            Arrival::Pasted(text) => ("Cannot paste that".to_owned(), None, text.into_bytes()),
            Arrival::SavedGame(name) => {
                self.tell(Ok(format!("Saved {name}.")));
                return self.app.name_file(name);
            }
            Arrival::Message(message) => return self.tell(message),
        };
        if let Err(cause) = self.try_to_run(Command::Receive { name, bytes }) {
            self.tell(Err(format!("{failure}: {cause}")));
        }
    }

    /// Takes in what has come from other programs, threads, dialogs and the clipboard.
    pub(super) fn attend(&mut self, context: &Context) {
        let is_back = context.input(|input| input.events.contains(&Event::WindowFocused(true)));
        // The board must be up to date before a click lands on it.
        let is_approached =
            now() != self.refreshed && context.input(|input| input.pointer.is_moving());
        let news = self.refreshed + self.app.progress().seconds_until_news(self.refreshed);
        if is_back || is_approached || now() >= news || self.app.side_out_of_time().is_some() {
            self.refreshed = now();
            self.run(Command::Refresh);
        }
        // These are the only frames that are drawn unasked.
        context.request_repaint_after(Duration::from_secs(news.saturating_sub(now())));
        if let Some(left) = self.app.side_on_the_clock().and_then(|side| self.app.time_left(side)) {
            context.request_repaint_after(Duration::from_millis(
                u64::from(left.subsec_millis()) + CLOCK_SLACK,
            ));
        }
        while let Some(report) = self.thinking.poll(context) {
            self.run(report);
        }
        while let Some(arrival) = self.files.poll() {
            self.receive(arrival);
        }
        let file = self.app.file_name();
        let title = file.map_or("Connect Four".to_owned(), |name| format!("{name} - Connect Four"));
        if title != self.title {
            context.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

fn is_news(before: &View, after: &View) -> bool {
    let is_other_page = before.screen != after.screen;
    is_other_page || after.said().next().is_some() && !before.said().eq(after.said())
}
