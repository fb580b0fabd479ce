//! Levels, exercises, and the progress that is kept.

use std::path::Path;

use connect4_core::{Board, Column, Side, Size};
use connect4_solver::session::progress::{Folder, Progress, now};
use connect4_solver::training::{Exercise, Practice, Task, Trainer};
use connect4_solver::{Computer, Level, Limits, Solver, Strategy};

mod common;
use common::*;

const DAY: u64 = 24 * 3600;

struct Gym(Trainer, Solver);

impl Gym {
    fn new(seed: u64) -> Self {
        Self(Trainer::new(seed), Solver::default())
    }

    fn run(&mut self, task: Task) -> Practice {
        self.0.carry_out(task, &mut self.1, &Limits::none()).expect("a practice")
    }

    fn play(&mut self, practice: &Practice, column: Column) -> Practice {
        self.run(Task::Play(Box::new(practice.clone()), column))
    }

    fn scores(&mut self, practice: &Practice) -> Vec<(i32, Column)> {
        let analysis = self.1.analyze(practice.game().board(), &Limits::none()).expect("scores");
        let mut scores: Vec<_> =
            analysis.columns().map(|(column, bounds)| (bounds.lower.value(), column)).collect();
        scores.sort();
        scores
    }

    fn play_best(&mut self, practice: &Practice) -> Practice {
        let (_, best) = self.scores(practice).pop().expect("a move");
        self.play(practice, best)
    }
}

fn opened(folder: &Path) -> Progress {
    let mut progress = Progress::on(Folder::new(folder));
    assert_eq!(progress.refresh(), [""; 0]);
    progress
}

#[test]
fn every_level_plays_on_any_board_and_from_4_up_never_misses_a_win_in_one() {
    let mut computer = Computer::new(1);
    for level in Level::all() {
        let strategy: Strategy = format!("level:{level}").parse().unwrap();
        let mut choose = |board: &Board| {
            computer.choose(strategy, board, &Limits::none().nodes(5000)).unwrap().column
        };
        for size in [size(1, 1, 4), size(3, 3, 1), size(7, 9, 5), size(20, 20, 6)] {
            assert!(choose(&Board::new(size, Side::O)).index() < size.cols());
        }
        let misses = (0..100).filter(|_| choose(&board("121212")) != column(1)).count();
        assert_eq!(misses == 0, level.number() >= 4, "level {level}");
    }
    assert!(
        ["level:0", "level:13", "level:x"].iter().all(|text| text.parse::<Strategy>().is_err())
    );
}

#[test]
fn a_defence_has_one_column_that_holds_and_hints_come_in_steps() {
    for seed in 0..4 {
        let mut gym = Gym::new(seed);
        let mut practice = gym.run(Task::Defence);
        let [.., (second, _), (best, solution)] = gym.scores(&practice)[..] else { panic!() };
        assert!(second < 0 && best >= 0 && practice.exercise().rating.is_some());
        assert_eq!(gym.play(&practice, solution).result(), Some(true));
        for expected in ["the danger is", "it turns on", &format!("play column {solution}")] {
            practice = gym.run(Task::Hint(Box::new(practice)));
            assert!(practice.remark().unwrap().contains(expected));
        }
        assert_eq!(gym.play(&practice, solution).result(), Some(false));
    }
}

#[test]
fn the_drill_varies_and_ends_in_a_win_or_at_the_first_slip() {
    let mut openings = std::collections::HashSet::new();
    for seed in 0..3 {
        let mut gym = Gym::new(seed);
        let mut drill = gym.run(Task::Drill);
        let slipped = gym.play(&drill, column(3));
        assert!(!slipped.awaits_move() && slipped.why().unwrap().side == Some(Side::X));
        while drill.awaits_move() {
            drill = gym.play_best(&drill);
        }
        assert_eq!(drill.game().board().winner(), Some(Side::X));
        openings.insert(drill.game().notation()[..6].to_owned());
    }
    assert!(openings.len() > 1);
}

#[test]
fn a_drill_that_is_lost_is_told_as_finished_and_earns_nothing() {
    let mut gym = Gym::new(1);
    let drill = |game| Box::new(Exercise::drill(game));
    let at_once = gym.run(Task::DrillAfterReply(drill(game("121212"))));
    assert_eq!((at_once.task().as_str(), at_once.result()), ("X wins", None));

    let late_games = (0..40).map(|seed| play_down_to(Size::STANDARD, 2 + seed as usize % 20, seed));
    let mut endings = std::collections::HashSet::new();
    for start in late_games.chain([game("44335")]) {
        let opponent = start.board().to_move().opponent();
        let mut practice = gym.run(Task::Begin(drill(start)));
        while practice.awaits_move() {
            let (score, best) = gym.scores(&practice).pop().unwrap();
            practice = gym.play(&practice, best);
            let remark = practice.remark().unwrap_or_default();
            assert!(score >= 0 || !remark.contains("Right"), "{remark}");
        }
        let winner = practice.game().board().winner();
        let ending = match winner {
            Some(side) if side == opponent => (format!("{side} wins"), None),
            Some(_) => ("Solved!".to_owned(), Some(true)),
            None => ("A draw. Solved!".to_owned(), Some(true)),
        };
        assert_eq!((practice.task(), practice.result()), ending);
        endings.insert(winner.map(|side| side == opponent));
    }
    assert_eq!(endings.len(), 3);
}

/// Makes every entry in `folder` older.
fn let_time_pass(folder: &Path, seconds: u64) {
    for file in folder.read_dir().expect("a folder").flatten() {
        let text = std::fs::read_to_string(file.path()).expect("an entry");
        let mut entry: serde_json::Value = serde_json::from_str(&text).expect("JSON");
        entry["time"] = (entry["time"].as_u64().expect("a time") - seconds).into();
        std::fs::write(file.path(), entry.to_string()).expect("a file");
    }
}

#[test]
fn a_failed_exercise_comes_back_at_growing_intervals() {
    let mut gym = Gym::new(1);
    let folder = tempfile::tempdir().unwrap();
    let mut progress = opened(folder.path());
    let fresh = gym.run(Task::Defence);
    let (_, worst) = gym.scores(&fresh)[0];
    progress.note_practice(Some(&fresh), &gym.play(&fresh, worst)).unwrap();
    assert!(progress.summary().puzzle_rating.value() < 900);
    for wait in [600, DAY, 3 * DAY] {
        // Repeats that come before their time change nothing.
        for _ in 0..6 {
            progress.note_practice(Some(&fresh), &gym.play_best(&fresh)).unwrap();
        }
        let due = |time| progress.summary().due(time).len();
        assert_eq!([due(now() + wait - 300), due(now() + wait)], [0, 1]);
        let_time_pass(folder.path(), wait);
        progress = opened(folder.path());
        progress.note_practice(Some(&fresh), &gym.play_best(&fresh)).unwrap();
    }
    assert_eq!(progress.summary().puzzle_rating.history().len(), 1);
}

#[test]
fn two_programs_share_a_folder_and_damage_costs_one_entry() {
    let folder = tempfile::tempdir().unwrap();
    let [mut window, mut terminal] = [(); 2].map(|()| opened(folder.path()));
    let mut gym = Gym::new(1);
    for progress in [&mut window, &mut terminal] {
        let fresh = gym.run(Task::Defence);
        progress.note_practice(Some(&fresh), &gym.play_best(&fresh)).unwrap();
    }
    assert!(window.refresh().is_empty());
    assert_eq!(window.summary().exercises, [2, 2]);

    let files = Vec::from_iter(folder.path().read_dir().unwrap().map(|file| file.unwrap().path()));
    std::fs::write(&files[0], "{\"version\": 1, \"ti").unwrap();
    let mut later = Progress::on(Folder::new(folder.path()));
    let damaged = files[0].file_stem().unwrap().to_str().unwrap();
    assert!(matches!(&later.refresh()[..], [fault] if fault.contains(damaged)));
    assert_eq!(later.summary().exercises, [1, 1]);
    files.iter().for_each(|file| std::fs::remove_file(file).unwrap());
    terminal.refresh();
    assert_eq!(terminal.summary().exercises, [0, 0]);
}

#[test]
fn version_2_progress_still_opens_whole() {
    let progress = opened(Path::new("tests/samples/v2-progress"));
    let summary = progress.summary();
    assert_eq!(summary.exercises, [2, 1]);
    assert_eq!(summary.due(u64::MAX).len(), 2);
    assert_eq!(summary.weakest_idea(), Some((connect4_solver::why::Idea::OddThreat, 1)));
}
