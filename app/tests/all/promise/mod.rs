//! No action loses a game, and none records one twice.

mod browser;
mod faults;
mod files;
mod flow;
mod model;
mod records;
mod screens;
mod stored;

use browser::Browser;
use connect4_app::view::{Block, GameRow, Group};
use connect4_app::{
    Answer, App, Command, Effect, GameId, Job, Message, Mode, Question, Report, Thinker,
};
use connect4_core::{Board, Column, Game, Side, Size, Voice};
use connect4_solver::{Config, Limits};

fn column(number: usize) -> Column {
    Column::from_number(number).expect("a column")
}

/// A front end: a window, or a tab of a browser.
struct Tab {
    app: App,
    browser: Browser,
    /// Every job that was asked for, wanted or not.
    jobs: Vec<Job>,
    told: Vec<Message>,
    copied: Option<String>,
}

impl Tab {
    fn open(browser: &Browser, visit: Option<&str>, address: Option<&str>) -> Self {
        thread_local!(static RUNS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
        let mut app = App::new(browser.stores(), RUNS.replace(RUNS.get() + 1));
        app.open(visit, address);
        let mut tab = Self {
            app,
            browser: browser.clone(),
            jobs: Vec::new(),
            told: Vec::new(),
            copied: None,
        };
        tab.carry_out_effects();
        tab
    }

    /// A page that is reached by its address.
    fn at(browser: &Browser, address: &str) -> Self {
        let visit = browser.latest_visit.borrow().clone();
        Self::open(browser, visit.as_deref(), Some(address))
    }

    fn new() -> Self {
        Self::at(&Browser::default(), "")
    }

    fn go_to(&mut self, address: &str) {
        *self = Self::at(&self.browser, address);
    }

    /// The browser's Back, to the page that had `visit`.
    fn go_back(&mut self, visit: &str) {
        *self = Self::open(&self.browser, Some(visit), None);
    }

    fn reload(&mut self) {
        self.go_back(&self.app.visit());
    }

    fn carry_out_effects(&mut self) {
        let mut effects = self.app.take_effects();
        while !effects.is_empty() {
            for effect in effects {
                match effect {
                    Effect::Think(job) => self.jobs.push(job),
                    Effect::Store => self.app.store(),
                    Effect::Tell(message) => self.told.push(message),
                    Effect::Copy(text) => self.copied = Some(text),
                    Effect::Cancel(_) | Effect::Export(_) | Effect::ChooseFile => {}
                }
            }
            effects = self.app.take_effects();
        }
        if !self.app.is_on_link() {
            self.browser.latest_visit.replace(Some(self.app.visit()));
        }
    }

    fn attempt(&mut self, command: Command) -> bool {
        let is_done = self.app.run(command).is_ok();
        self.carry_out_effects();
        is_done
    }

    #[track_caller]
    fn run(&mut self, command: Command) {
        assert!(self.attempt(command.clone()), "{command:?} was refused");
    }

    fn seat(&mut self, side: Side, seat: &str) {
        self.run(Command::Seat(side, seat.parse().expect("a seat")));
    }

    /// Plays the moves, for people and computers alike.
    #[track_caller]
    fn play(&mut self, moves: &str) {
        for number in moves.chars().filter_map(|digit| digit.to_digit(10)) {
            let column = column(number as usize);
            let asked = self.jobs.iter().rfind(|job| matches!(job.question, Question::Move(..)));
            match asked.filter(|_| self.app.is_computer_due()) {
                Some(job) => self.run(Command::Report(
                    job.id,
                    Box::new(Report::Answer(Answer::Move { column, is_proved: false })),
                )),
                None => self.run(Command::Pick(column, None)),
            }
        }
    }

    /// Really thinks about everything but the computer's moves.
    fn think(&mut self) {
        let mut thinker = Thinker::new(1, &Config::default());
        while let Some(at) =
            self.jobs.iter().position(|job| !matches!(job.question, Question::Move(..)))
        {
            let job = self.jobs.remove(at);
            let mut reports = Vec::new();
            thinker.think(job.question, &Limits::none(), &mut |answer| {
                reports.push(Report::Answer(answer))
            });
            reports
                .into_iter()
                .chain([Report::Done])
                .for_each(|report| self.run(Command::Report(job.id, Box::new(report))));
        }
    }

    fn paste(&mut self, text: &str) {
        self.run(Command::Receive { name: None, bytes: text.into() });
    }

    fn export(&mut self) -> String {
        let text = self.app.export().expect("an export").text();
        self.carry_out_effects();
        text
    }

    /// Gives the number of records that it added.
    fn import(&mut self, file: &str) -> usize {
        let reply = self.app.run(Command::Receive { name: None, bytes: file.into() });
        self.carry_out_effects();
        let Ok(Some(Message::Imported { added, .. })) = reply else { panic!("{reply:?}") };
        added
    }

    fn delete(&mut self, game: &GameId) {
        self.run(Command::Delete(game.clone()));
    }

    /// The rows that can be opened: the games that were left, the finished ones, and the one in play.
    fn rows(&mut self) -> Vec<GameRow> {
        self.app.summary();
        let groups = [Group::Left, Group::Finished, Group::InPlay].into_iter();
        let rows = groups.flat_map(|group| self.app.game_rows(group, Voice::default()));
        rows.filter(|row| row.open.is_some()).collect()
    }

    fn games(&mut self) -> Vec<GameId> {
        self.rows().into_iter().map(|row| row.game).collect()
    }

    fn open_row(&mut self, place: usize) {
        let game = self.games().swap_remove(place);
        self.run(Command::Open(game));
    }

    /// What each row says, without its time.
    fn list(&mut self) -> Vec<String> {
        let without_time =
            |row: GameRow| format!("{}: {}, {}", row.opponent, row.result, row.extent);
        self.rows().into_iter().map(without_time).collect()
    }

    /// Whether the game will be rated when it ends.
    fn counts(&self) -> bool {
        self.own_card().ends_with(|last: char| last.is_ascii_digit())
    }

    fn own_card(&self) -> String {
        let [_, near] = self.app.view(Voice::default()).cards.expect("cards");
        near.detail
    }

    fn faults(&self) -> Vec<String> {
        let faults = self.told.iter().filter(|message| message.is_fault());
        faults.map(|fault| fault.words(Voice::default())).collect()
    }

    /// Every sentence on show.
    fn text(&self) -> String {
        let view = self.app.view(Voice::default());
        let sentence = |block: &Block| match block {
            Block::Text(text) | Block::Note(text) | Block::Heading(text) => text.clone(),
            _ => String::new(),
        };
        [view.headline.clone()]
            .into_iter()
            .chain(view.coach.iter().chain(&view.panel).map(sentence))
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn state(&self) -> State {
        let session = self.app.session();
        let mut redone = session.own_game().clone();
        while redone.redo() {}
        State {
            start: *redone.start(),
            lines: session.line_moves(),
            redone: redone.moves(),
            seats: Side::BOTH.map(|side| format!("{:#}", self.app.saved().seat(side))),
            standing: self.app.why_unrated(),
        }
    }
}

/// All that the promise keeps of a game.
#[derive(Clone, Debug, PartialEq)]
struct State {
    start: Board,
    lines: Vec<Vec<Column>>,
    redone: Vec<Column>,
    seats: [String; 2],
    standing: Option<String>,
}

#[test]
fn a_position_that_is_half_set_up_outlasts_a_reload() {
    let mut tab = Tab::new();
    tab.run(Command::SetUp);
    tab.run(Command::Brush(connect4_app::Brush::Disc(Side::O)));
    tab.play("22");
    tab.reload();
    assert_eq!(tab.app.view(Voice::default()).scene.discs(column(2)), [Side::O; 2]);
}

#[test]
fn the_discs_of_a_set_up_outlast_another_mode_and_can_be_undone() {
    let discs = |tab: &Tab| tab.app.view(Voice::default()).scene.discs(column(2)).len();
    let mut tab = Tab::new();
    tab.run(Command::SetUp);
    tab.play("222");
    for way_back in [Command::Show(Mode::Play), Command::SetUp] {
        tab.run(Command::Show(Mode::Progress));
        assert_eq!(discs(&tab), 0);
        tab.run(way_back);
        assert_eq!(discs(&tab), 3);
    }
    tab.run(Command::Show(Mode::Play));
    tab.reload();
    assert_eq!(discs(&tab), 0);
    tab.run(Command::SetUp);
    for loss in [&[Command::ClearSetUp][..], &[Command::Back, Command::SetUp]] {
        loss.iter().for_each(|command| tab.run(command.clone()));
        assert_eq!(discs(&tab), 0);
        tab.run(Command::Undo);
        assert_eq!(discs(&tab), 3);
    }
}
