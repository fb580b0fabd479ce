//! No action loses a game, and none records one twice.

mod faults;
mod model;
mod stored;

use connect4_app::view::Block;
use connect4_app::{
    Answer, App, Brain, Command, Effect, GameKey, Job, Message, Mode, Question, Report, Shelves,
};
use connect4_core::{Board, Column, Game, Side, Size, Voice};
use connect4_solver::{Config, Limits};

fn column(number: usize) -> Column {
    Column::from_number(number).expect("a column")
}

/// A front end: a window, or a tab of a browser.
struct Tab {
    app: App,
    shelves: Shelves,
    /// Every job that was asked for, wanted or not.
    jobs: Vec<Job>,
    told: Vec<Message>,
    copied: Option<String>,
}

impl Tab {
    fn open(shelves: &Shelves, visit: Option<&str>, address: &str) -> Self {
        thread_local!(static RUNS: std::cell::Cell<u64> = const { std::cell::Cell::new(0) });
        let mut app = App::new(shelves.clone(), RUNS.replace(RUNS.get() + 1));
        app.open(visit, Some(address));
        let mut tab = Self {
            app,
            shelves: shelves.clone(),
            jobs: Vec::new(),
            told: Vec::new(),
            copied: None,
        };
        tab.carry_out_effects();
        tab
    }

    fn new() -> Self {
        Self::open(&Shelves::default(), None, "")
    }

    fn go_to(&mut self, address: &str) {
        *self = Self::open(&self.shelves, Some(&self.app.visit()), address);
    }

    fn reload(&mut self) {
        self.go_to(&self.app.address());
    }

    fn carry_out_effects(&mut self) {
        for effect in self.app.take_effects() {
            match effect {
                Effect::Think(job) => self.jobs.push(job),
                Effect::Store => self.app.store(),
                Effect::Tell(message) => self.told.push(message),
                Effect::Copy(text) => self.copied = Some(text),
                Effect::Cancel(_) | Effect::Export(_) => {}
            }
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
        let mut brain = Brain::new(1, &Config::default());
        while let Some(at) =
            self.jobs.iter().position(|job| !matches!(job.question, Question::Move(..)))
        {
            let job = self.jobs.remove(at);
            let mut reports = Vec::new();
            brain.think(job.question, &Limits::none(), &mut |answer| {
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

    /// The stored games other than the one in play: those that were left, and then the results.
    fn keys(&mut self) -> Vec<GameKey> {
        self.app.summary();
        self.app
            .game_rows(Voice::default(), usize::MAX)
            .into_iter()
            .flatten()
            .map(|row| row.key)
            .collect()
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
            seats: Side::BOTH.map(|side| format!("{:#}", session.seat(side))),
            standing: self.app.standing_in_words(),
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
    standing: String,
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
