//! The sheet for a new game.

use std::time::Duration;

use connect4_app::{App, Command, GameChoice, capitalised};
use connect4_core::text::count;
use connect4_core::{Side, Size};
use connect4_solver::{Level, SearchSettings, Strategy};
use eframe::egui::{Align, Context, Ui};

use super::controls::{self, Choice, ROW, choices, choose, heading};
use super::search;
use crate::design::sheet::{Reply, Sheet};
use crate::design::{
    self, Button, FINGER, Icon, TIGHT, Type, VOICE, across, palette, steady, strip,
};

const HEIGHT: f32 = 348.0;
const LEVELS_ACROSS: usize = 6;
/// The room for two lines on the opponent.
const ABOUT_HEIGHT: f32 = 36.0;
const NO_LINE_FITS: &str = "No line that long fits, so every game is a draw.";

pub(crate) struct NewGame {
    choice: GameChoice,
    /// The level that is chosen, or that was before another kind of opponent.
    level: Level,
    /// Where `adaptive` stands.
    adaptive: Level,
    shows_board: bool,
    shows_advanced: bool,
}

impl NewGame {
    pub(crate) fn new(app: &App) -> Self {
        let mut choice = app.last_choice();
        // Here the person is always Red.
        if let [Some(computer), None] = choice.computers {
            choice.computers = [None, Some(computer)];
            choice.first = choice.first.opponent();
        }
        let adaptive = app.progress().adaptive.level();
        let level = choice.computers[1].and_then(Strategy::level).unwrap_or(adaptive);
        Self { choice, level, adaptive, shows_board: false, shows_advanced: false }
    }

    /// Once it is closed, gives the commands that the player has chosen.
    pub(crate) fn show(&mut self, context: &Context) -> Option<Vec<Command>> {
        let mut changes_players = false;
        let sheet = Sheet { title: "New game", height: HEIGHT, main: Some("Start") };
        let reply = sheet.show(context, |ui| {
            self.opponent(ui);
            self.starter(ui);
            let (size, clock) = (self.choice.size, self.choice.clock);
            let clock =
                clock.map_or("no clock".to_owned(), |time| format!("{} min", time.as_secs() / 60));
            let summary = format!("Board and clock: {} by {}, {clock}", size.rows(), size.cols());
            if fold(ui, "board", &summary, &mut self.shows_board) {
                self.board(ui);
            }
            if fold(ui, "advanced", "Advanced", &mut self.shows_advanced) {
                changes_players = self.advanced(ui);
            }
        });
        match reply {
            Some(Reply::Main) => Some(vec![Command::NewGame(self.choice)]),
            Some(Reply::Close) => Some(Vec::new()),
            None => changes_players
                .then(|| Side::BOTH.map(|side| Command::Seat(side, self.choice.seat(side))).into()),
        }
    }

    fn opponent(&mut self, ui: &mut Ui) {
        let opponent = &mut self.choice.computers[1];
        if let Some(level) = opponent.and_then(Strategy::level) {
            *opponent = Some(Strategy::Level(level));
        }
        let kinds = [
            ("Computer", Some(Strategy::Level(self.level))),
            ("Adapts to me", Some(Strategy::Adaptive)),
            ("Two people", None),
        ];
        choose(ui, "opponent", opponent, &kinds);
        if let Some(level) = ladder(ui, opponent.and_then(Strategy::level)) {
            self.level = level;
            *opponent = Some(Strategy::Level(level));
        }
        let about = match *opponent {
            None => "Two people take turns on this screen.".to_owned(),
            Some(Strategy::Adaptive) => {
                format!(
                    "A level up when you win, and one down when you lose. Now level {}.",
                    self.adaptive
                )
            }
            Some(Strategy::Level(level)) => {
                format!("Level {level}, rating {}. {}.", level.elo(), level.description())
            }
            Some(_) => "The opponent is set under Advanced.".to_owned(),
        };
        let room = strip(ui, ABOUT_HEIGHT);
        Type::Small.paragraph(&mut design::region(ui, "about", room), &about, palette(ui).muted);
    }

    fn starter(&mut self, ui: &mut Ui) {
        let [x, o] = match self.choice.computers {
            [None, Some(_)] => ["I start", "The computer starts"],
            _ => ["Red starts", "Yellow starts"],
        };
        choose(ui, "starter", &mut self.choice.first, &[(x, Side::X), (o, Side::O)]);
    }

    fn board(&mut self, ui: &mut Ui) {
        let size = self.choice.size;
        let [mut rows, mut cols, mut connect] = [size.rows(), size.cols(), size.connect()];
        let mut step =
            |words: String, names, value| controls::step(ui, &words, names, value, 1..=Size::MAX);
        step(count(size.rows(), "row"), ["Fewer rows", "More rows"], &mut rows);
        step(count(size.cols(), "column"), ["Fewer columns", "More columns"], &mut cols);
        step(
            format!("{} in a line wins", size.connect()),
            ["Shorter line", "Longer line"],
            &mut connect,
        );
        self.choice.size = Size::new(rows, cols, connect).unwrap_or(size);
        let reset = strip(ui, ROW);
        if Button::plain("Standard board").enabled(size != Size::STANDARD).show(ui, reset) {
            self.choice.size = Size::STANDARD;
        }
        let minutes = |minutes: u64| Some(Duration::from_secs(60 * minutes));
        let clocks = [
            ("No clock", None),
            ("1 min", minutes(1)),
            ("3 min", minutes(3)),
            ("10 min", minutes(10)),
        ];
        choose(ui, "clock", &mut self.choice.clock, &clocks);
        if connect > rows.max(cols) {
            Type::Small.paragraph(ui, NO_LINE_FITS, palette(ui).doubtful);
        }
    }

    /// Says whether the players are to take over the game on the board.
    fn advanced(&mut self, ui: &mut Ui) -> bool {
        for side in Side::BOTH {
            let level = self.level;
            steady(ui, side, |ui| {
                player(ui, side, &mut self.choice.computers[side.index()], level)
            });
        }
        let rect = strip(ui, ROW);
        Button::plain("Use these players in the present game").show(ui, rect)
    }
}

/// The twelve levels. Gives the one that is pressed.
fn ladder(ui: &mut Ui, chosen: Option<Level>) -> Option<Level> {
    let levels = Vec::from_iter(Level::all());
    let both_rows = strip(ui, 2.0 * FINGER + TIGHT);
    let rows = [
        both_rows.with_max_y(both_rows.top() + FINGER),
        both_rows.with_min_y(both_rows.bottom() - FINGER),
    ];
    let places = rows.into_iter().flat_map(|row| across(row, LEVELS_ACROSS, TIGHT));
    design::list(ui, "ladder", |ui, list| {
        let mut pressed = None;
        for (level, rect) in levels.into_iter().zip(places) {
            let (number, note) = (level.to_string(), level.name().map(capitalised));
            let name = format!("Level {level}: {}", level.description());
            let button = Button::plain(&number).with_note(note.as_deref()).named(&name);
            if button.selected(chosen == Some(level)).in_list(list).show(ui, rect) {
                pressed = Some(level);
            }
        }
        pressed
    })
}

/// A heading that opens and closes what follows it. Says whether that is open.
fn fold(ui: &mut Ui, key: &str, label: &str, is_open: &mut bool) -> bool {
    let rect = strip(ui, ROW);
    let icon = if *is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    if Button::plain(label).with_icon(icon).keyed(key).selected(*is_open).show(ui, rect) {
        *is_open ^= true;
        // What it opens would otherwise be out of sight.
        ui.scroll_to_rect(rect, is_open.then_some(Align::Min));
    }
    *is_open
}

/// Any player for one side, with its settings. `level` is the one to offer.
fn player(ui: &mut Ui, side: Side, computer: &mut Option<Strategy>, level: Level) {
    let name = VOICE.side(side);
    heading(ui, &format!("{name}'s player"));
    let kinds = [
        ("Person", None),
        ("Level", Some(Strategy::Level(level))),
        ("Random", Some(Strategy::Random)),
        ("Search", Some(Strategy::Search(SearchSettings::default()))),
    ];
    let kind_of = |computer: Option<Strategy>| computer.map(|strategy| strategy.name());
    let is_chosen = |value| kind_of(value) == kind_of(*computer);
    let options = kinds.map(|(label, value)| Choice {
        label,
        value,
        is_chosen: is_chosen(value),
        is_enabled: true,
    });
    *computer = choices(ui, name, &options).filter(|&value| !is_chosen(value)).unwrap_or(*computer);
    match computer {
        Some(Strategy::Search(settings)) => search::edit(ui, settings),
        Some(Strategy::Level(level)) => {
            let mut number = level.number();
            let range = 1..=Level::all().count();
            controls::step(
                ui,
                &format!("Level {level}"),
                ["Weaker", "Stronger"],
                &mut number,
                range,
            );
            *level = Level::new(number).unwrap_or(*level);
        }
        _ => {}
    }
}
