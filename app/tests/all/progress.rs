//! The progress that is kept.

use std::path::Path;

use connect4_app::progress::{Progress, now};
use connect4_app::{Folder, Store};
use connect4_coach::training::Task;

use crate::gym::Gym;

const DAY: u64 = 24 * 3600;

fn opened(folder: &Path) -> Progress {
    let mut progress = Progress::on(Store::on(Folder::new(folder)));
    assert_eq!(progress.refresh(), [""; 0]);
    progress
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
    progress.note_practice(&fresh, &gym.play(&fresh, worst)).unwrap();
    assert!(progress.summary().puzzle_rating.value() < 900);
    assert_eq!(progress.summary().streak.to_string(), "Streak: 0 (best 0)");
    for wait in [600, DAY, 3 * DAY] {
        // Repeats that come before their time change nothing.
        for _ in 0..6 {
            progress.note_practice(&fresh, &gym.play_best(&fresh)).unwrap();
        }
        let due = |time| progress.summary().due(time).len();
        assert_eq!([due(now() + wait - 300), due(now() + wait)], [0, 1]);
        let_time_pass(folder.path(), wait);
        progress = opened(folder.path());
        progress.note_practice(&fresh, &gym.play_best(&fresh)).unwrap();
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
        progress.note_practice(&fresh, &gym.play_best(&fresh)).unwrap();
    }
    assert!(window.refresh().is_empty());
    assert_eq!(window.summary().exercises, [2, 2]);
    assert_eq!(window.summary().streak.to_string(), "Streak: 2 (best 2)");

    let files = Vec::from_iter(folder.path().read_dir().unwrap().map(|file| file.unwrap().path()));
    std::fs::write(&files[0], "{\"version\": 1, \"ti").unwrap();
    let mut later = Progress::on(Store::on(Folder::new(folder.path())));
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
    assert_eq!(summary.weakest_idea(), Some((connect4_coach::why::Idea::OddThreat, 1)));
}
