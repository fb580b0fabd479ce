//! Learning as a player meets it: the course, the cards, the explorer and the drill.

mod coach;
mod estimates;
mod material;
mod mistakes;

use std::time::Duration;

use connect4_app::learning::{COURSE, Page, Repertoire, Series};
use connect4_app::progress::now;
use connect4_app::session::Seat;
use connect4_app::view::{Block, View};
use connect4_app::{
    App, Command, Effect, Mode, Question, Report, Request, Stores, TextStore, Thinker,
};
use connect4_core::{Column, Game, Side, Size, Voice};
use connect4_solver::{Config, Limits, Solver};

const DAY: u64 = 24 * 3600;

struct Player {
    app: App,
    stores: Stores,
    thinker: Thinker,
    solver: Solver,
}

fn game(moves: &str) -> Box<Game> {
    Box::new(Game::from_moves(Size::STANDARD, moves).expect("a game"))
}

fn column(number: usize) -> Column {
    Column::from_number(number).expect("a column")
}

fn words(blocks: &[Block]) -> String {
    let words = blocks.iter().map(|block| match block {
        Block::Heading(text) | Block::Text(text) | Block::Note(text) => text.clone(),
        Block::Item(item) => format!("{}: {}", item.control.label, item.detail),
        Block::Path(items) => {
            Vec::from_iter(items.iter().map(|item| item.control.label.as_str())).join("\n")
        }
        _ => String::new(),
    });
    Vec::from_iter(words).join("\n")
}

impl Player {
    fn new() -> Self {
        let stores = Stores::default();
        let app = App::new(stores.clone(), 1);
        Self {
            app,
            stores,
            thinker: Thinker::new(1, &Config::default()),
            solver: Solver::default(),
        }
    }

    /// Runs `command`, and does all the thinking that follows from it.
    #[track_caller]
    fn run(&mut self, command: Command) {
        self.app.run(command).expect("a command that is allowed");
        let mut effects = self.app.take_effects();
        while let Some(effect) = effects.pop() {
            let Effect::Think(mut job) = effect else { continue };
            // What a review finds must not depend on how busy the machine is.
            if let Question::Review { passes, .. } = &mut job.question {
                passes.fill(Duration::from_secs(DAY));
            }
            let mut reports = Vec::new();
            self.thinker.think(job.question, &Limits::none(), &mut |answer| {
                reports.push(Report::Answer(answer))
            });
            for report in reports.into_iter().chain([Report::Done]) {
                self.app.run(Command::Report(job.id, Box::new(report))).expect("a report");
            }
            effects.extend(self.app.take_effects());
        }
    }

    fn view(&self) -> View {
        self.app.view(Voice::default())
    }

    #[track_caller]
    fn sees(&self, text: &str) {
        let view = self.view();
        let all = [view.headline, words(&view.coach), words(&view.panel)].join("\n");
        assert!(all.contains(text), "{all}");
    }

    /// Presses the one thing that leads on, and gives its label.
    fn go_on(&mut self) -> String {
        let control = self.app.onward().expect("a way on");
        self.run(control.command);
        control.label
    }

    /// Plays the repertoire's move, or else a best one, until the exercise is solved.
    fn solve(&mut self) {
        while !self.app.practice().expect("an exercise").is_solved() {
            let board = *self.app.game().board();
            let best = self.solver.best_moves(&board, &Limits::none()).expect("best moves")[0];
            let card = Repertoire::standard().find(&board);
            self.run(Command::Drop(card.map_or(best, |(_, answer)| answer)));
        }
    }

    /// Opens the application anew, with all that is stored made older by `seconds`.
    fn wait(&mut self, seconds: u64) {
        let mut older = Stores::default();
        for name in self.stores.progress.names().expect("names") {
            let text = self.stores.progress.read(&name).expect("an entry");
            let mut entry: serde_json::Value = serde_json::from_str(&text).expect("JSON");
            entry["time"] = (entry["time"].as_u64().expect("a time") - seconds).into();
            let (_, rest) = name.split_once('-').expect("a name that starts with a time");
            let name = format!("{:012}-{rest}", entry["time"].as_u64().expect("a time"));
            older.progress.add(&name, &entry.to_string()).expect("room");
        }
        self.app = App::new(older.clone(), seconds);
        self.stores = older;
    }

    fn due(&mut self) -> usize {
        self.app.summary().due(now()).len()
    }

    fn answer_all_that_is_due(&mut self) -> usize {
        let due = self.due();
        for _ in 0..due {
            self.run(Command::Practise(Series::Due));
            self.solve();
        }
        assert_eq!(self.due(), 0);
        due
    }
}

#[test]
fn one_button_leads_through_the_whole_course() {
    let mut player = Player::new();
    player.run(Command::Show(Mode::Learn));
    player.sees("Lesson 1");
    player.run(Command::Turn(Page::Lesson(0)));
    for lesson in COURSE.iter() {
        player.sees(lesson.text);
        assert_eq!(player.go_on(), "Show the example");
        assert!(!player.view().scene.line.is_empty(), "{}", lesson.title);
        assert_eq!(player.go_on(), "Start the exercises");
        for _ in &lesson.exercises {
            player.solve();
            player.go_on();
        }
    }
    player.run(Command::Turn(Page::Today));
    player.sees(&format!("{0} of {0} done", COURSE.len()));
    let exercises: usize = COURSE.iter().map(|lesson| lesson.exercises.len()).sum();
    player.wait(0);
    assert_eq!(player.app.summary().streak.current, exercises);
}

#[test]
fn cards_come_back_at_growing_intervals_and_a_forgotten_one_starts_again() {
    let mut player = Player::new();
    player.run(Command::Practise(Series::NewCards(Side::X)));
    player.sees("A new card: play d1");
    loop {
        player.solve();
        if player.go_on() != "Next card" {
            break;
        }
    }
    player.run(Command::Turn(Page::Today));
    player.sees("Done for today. You have met 10 of");
    let is_used_up = |block: &Block| matches!(block, Block::Item(item) if item.detail.starts_with("Done") && !item.control.is_enabled);
    assert!(player.view().panel.iter().any(is_used_up));
    player.wait(3600);
    assert_eq!(player.answer_all_that_is_due(), 10);
    let week = [(); 7].map(|()| {
        player.wait(DAY);
        player.answer_all_that_is_due()
    });
    assert_eq!(week, [10, 0, 0, 10, 0, 0, 0]);

    player.wait(7 * DAY);
    player.run(Command::Practise(Series::Due));
    player.run(Command::Ask(Request::Hint));
    player.solve();
    assert_eq!(player.answer_all_that_is_due(), 9);
    player.wait(3600);
    assert_eq!(player.due(), 1);
}

#[test]
fn a_lost_side_is_shown_its_traps() {
    let mut player = Player::new();
    player.run(Command::Explore(game("44444")));
    let scene = player.view().scene;
    let answers = Vec::from_iter(Size::STANDARD.columns().map(|column| scene.answers(column)));
    assert_eq!(answers, [2, 1, 2, 2, 2, 1, 2].map(Some));
    player.run(Command::Ask(Request::Hint));
    player.sees("It leaves X");
}

#[test]
fn a_drill_starts_anywhere_for_either_side_and_its_hint_is_the_cards_move() {
    let mut player = Player::new();
    player.run(Command::Drill(game("43"), Side::X));
    player.run(Command::Ask(Request::Hint));
    player.sees("Hint: play f1.");
    assert!(player.app.summary().due(u64::MAX - 1).is_empty(), "a hint makes no drill due");
    player.run(Command::Drill(game("43"), Side::O));
    assert_eq!(player.app.game().board().ply(), 3);
    player.sees("O to play");
}

#[test]
fn a_game_says_where_it_left_the_repertoire_and_counts_in_the_explorer() {
    let mut player = Player::new();
    player.run(Command::Seat(Side::O, "perfect".parse::<Seat>().unwrap()));
    player.run(Command::Drop(column(1)));
    while !player.app.game().board().is_over() {
        let leftmost = player.app.game().board().legal_moves().next().unwrap();
        player.run(Command::Drop(leftmost));
    }
    player.run(Command::Show(Mode::Review));
    player.run(Command::Reveal);
    player.sees("In place of X's move 1 (a1), one good move to remember is d1");
    player.run(Command::Turn(Page::Openings));
    player.sees("Playing it, you won 0, drew 0 and lost 1");
    player.run(Command::Show(Mode::Progress));
    player.sees("Your weakest idea");
}

#[test]
fn a_look_at_ones_own_board_in_the_explorer_costs_the_game_its_rating() {
    let mut player = Player::new();
    player.run(Command::Seat(Side::O, "level:3".parse::<Seat>().unwrap()));
    player.run(Command::Drop(column(4)));
    player.run(Command::Turn(Page::Openings));
    assert!(player.app.why_unrated().is_none());
    player.run(Command::Explore(Box::new(player.app.session().game().clone())));
    assert!(player.app.why_unrated().is_some());
}

#[test]
fn a_reload_comes_back_to_the_exercise() {
    let mut player = Player::new();
    player.run(Command::Practise(Series::Lesson { lesson: 2, step: 1 }));
    let visit = player.app.visit();
    player.app = App::new(player.stores.clone(), 2);
    player.app.open(Some(&visit), None);
    player.sees("exercise 2 of 4");
    player.solve();
    assert_eq!(player.go_on(), "Next exercise");
}

#[test]
fn an_answer_that_is_known_adds_nothing_to_the_streak_until_it_is_due() {
    let mut player = Player::new();
    let streak = |player: &mut Player| {
        let summary = player.app.summary();
        (summary.streak.current, summary.streak.best, summary.exercises)
    };
    for _ in 0..3 {
        player.run(Command::Practise(Series::Daily));
        player.solve();
        assert_eq!(streak(&mut player), (1, 1, [1, 1]));
    }
    let first = Command::Practise(Series::Lesson { lesson: 0, step: 0 });
    player.run(first.clone());
    player.run(Command::Ask(Request::Hint));
    player.solve();
    player.run(first);
    player.solve();
    assert_eq!(streak(&mut player), (0, 1, [2, 1]));
    player.wait(3600);
    assert_eq!(player.answer_all_that_is_due(), 1);
    assert_eq!(streak(&mut player), (1, 1, [3, 2]));
}

#[test]
fn hints_alone_finish_no_lesson_and_no_day() {
    let mut player = Player::new();
    let lesson = (0..COURSE[0].exercises.len()).map(|step| Series::Lesson { lesson: 0, step });
    for plays in [false, true] {
        for series in lesson.clone().chain([Series::Daily]) {
            player.run(Command::Practise(series));
            player.run(Command::Ask(Request::Hint));
            if plays {
                player.solve();
            }
        }
        player.wait(0);
        player.run(Command::Turn(Page::Today));
        player.sees(&format!("{} of {} done", usize::from(plays), COURSE.len()));
        player.sees(if plays { "Solved with help" } else { "new each day" });
        player.sees(if plays { "Today (1 day in a row)" } else { "Today\n" });
    }
}
