//! Which sheet is open, and the presses that open one before they take effect.

use connect4_app::{Command, Mode};
use connect4_core::Side;
use eframe::egui::{Context, Ui};

use super::menu;
use super::state::Window;
use crate::design::sheet;
use crate::design::{Button, FINGER, Type, VOICE, palette};
use crate::panels::new_game::NewGame;

pub(super) enum Sheet {
    NewGame(NewGame),
    Menu,
    Shortcuts,
    /// Asks whether a command is meant.
    Question(Question),
}

pub(super) struct Question {
    title: &'static str,
    text: String,
    yes: &'static str,
    command: Command,
}

impl Window {
    /// Does what a control stands for.
    pub(super) fn press(&mut self, command: Command) {
        match command {
            Command::NewGame(_) => {
                self.sheet = Some(Sheet::NewGame(NewGame::new(&self.app)));
                self.run(Command::Hold(true));
            }
            Command::Resign => {
                self.sheet = Some(Sheet::Question(Question::resigning(self.app.resigner())))
            }
            Command::Show(Mode::Review) if self.app.is_rated_game_under_way() => {
                self.sheet = Some(Sheet::Question(Question::reviewing_early()));
            }
            command => self.run(command),
        }
    }

    pub(super) fn close_sheet(&mut self) {
        if let Some(Sheet::NewGame(_)) = self.sheet.take() {
            self.run(Command::Hold(false));
        }
        self.context.request_repaint();
    }

    /// How many times Back can be pressed within the app.
    #[cfg(target_arch = "wasm32")]
    pub(crate) fn depth(&self) -> usize {
        self.app.screens_behind() + usize::from(self.sheet.is_some())
    }

    pub(crate) fn go_back(&mut self) {
        if self.sheet.is_some() { self.close_sheet() } else { self.run(Command::PreviousScreen) }
    }

    pub(super) fn show_sheet(&mut self, context: &Context) {
        let chosen = match &mut self.sheet {
            None => return,
            Some(Sheet::Menu) => return self.menu(context),
            Some(Sheet::Shortcuts) => menu::shortcuts(context).map(|_| Vec::new()),
            Some(Sheet::NewGame(form)) => form.show(context),
            Some(Sheet::Question(question)) => question.ask(context),
        };
        if let Some(commands) = chosen {
            commands.into_iter().for_each(|command| self.run(command));
            self.close_sheet();
        }
    }
}

impl Question {
    fn resigning(side: Side) -> Self {
        let [loser, winner] = [side, side.opponent()].map(|side| VOICE.side(side));
        let text = format!("{loser} gives up, and {winner} wins.");
        Self { title: "Resign this game?", text, yes: "Resign", command: Command::Resign }
    }

    fn reviewing_early() -> Self {
        Self {
            title: "Review it now?",
            text: "This game is not over. If you review it now, it will not be rated.".to_owned(),
            yes: "Review it anyway",
            command: Command::Show(Mode::Review),
        }
    }

    /// Once it is answered, gives its command if that was meant.
    fn ask(&self, context: &Context) -> Option<Vec<Command>> {
        let mut is_meant = false;
        let contents = |ui: &mut Ui| {
            let rect = ui.max_rect().with_min_y(ui.max_rect().bottom() - FINGER);
            Type::Body.paragraph(ui, &self.text, palette(ui).ink);
            is_meant = Button::plain(self.yes).show(ui, rect);
        };
        let sheet = sheet::Sheet {
            title: self.title,
            height: 2.0 * FINGER + 4.0,
            main: Some("Keep playing"),
        };
        let reply = sheet.show(context, contents);
        is_meant.then(|| vec![self.command.clone()]).or(reply.map(|_| Vec::new()))
    }
}
