//! Data sets, grades, and reviews of many games.

use std::collections::{BTreeMap, HashSet};

use connect4_arena::dataset::{PositionSet, Sampler};
use connect4_arena::grading::exam_positions;
use connect4_core::{Game, Size};
use connect4_solver::Strategy;
use serde_json::{Value, json};

use crate::common::*;

fn lines(folder: &Folder, name: &str) -> Vec<String> {
    String::from_utf8_lossy(&folder.read(name)).lines().map(str::to_owned).collect()
}

fn games(folder: &Folder, name: &str, size: Size) -> Vec<Game> {
    let game = |line: &String| {
        let row: Value = serde_json::from_str(line).expect("JSON");
        Game::from_moves(size, row["moves"].as_str().expect("moves")).expect("a game")
    };
    lines(folder, name).iter().map(game).collect()
}

#[test]
fn a_data_set_is_varied_and_has_no_position_of_an_exam() {
    let folder = Folder::new();
    folder.run("dataset --count 3000 --weak --output set.jsonl").ok();
    let set = games(&folder, "set.jsonl", Size::STANDARD);
    let mut taught = PositionSet::default();
    assert!(set.iter().all(|game| taught.insert(game.board())));
    for seed in [0, 1] {
        let exam = Vec::from_iter(exam_positions(Size::STANDARD, seed).take(1000));
        assert_eq!(exam.iter().filter(|game| !taught.contains(game.board())).count(), 1000);
    }

    let late = Vec::from_iter(set.iter().map(Game::moves).filter(|moves| moves.len() >= 20));
    let mut by_opening = BTreeMap::<_, usize>::new();
    late.iter().for_each(|moves| *by_opening.entry(&moves[..8]).or_default() += 1);
    let commonest = by_opening.into_values().max().unwrap();
    assert!(40 * commonest < late.len(), "{commonest} of {}", late.len());
}

/// If the split changed, a new exam would ask what an old data set teaches.
#[test]
fn the_same_positions_are_always_kept_for_exams() {
    let mut taught = PositionSet::default();
    let sampler = Sampler::new(Size::STANDARD, 4..=4, Strategy::Random, 0).for_training();
    // There are 568 positions of four discs, if a mirror image is no other.
    assert_eq!(sampler.filter(|game| taught.insert(game.board())).count(), 568 - 76);
    for moves in ["1112", "7776", "1125", "1132", "1154", "1156", "1173", "1177", "1234"] {
        assert!(!taught.contains(Game::from_moves(Size::STANDARD, moves).unwrap().board()));
    }
}

#[test]
fn a_set_of_every_position_still_leaves_the_exams() {
    let folder = Folder::new();
    let size = Size::new(3, 3, 3).unwrap();
    folder
        .run("dataset --rows 3 --cols 3 --connect 3 --plies 0..4 --count 999 -o set.jsonl")
        .fails(1, "kept for exams");
    let mut seen = PositionSet::default();
    assert!(games(&folder, "set.jsonl", size).iter().all(|game| seen.insert(game.board())));
    let exam = Vec::from_iter(exam_positions(size, 0));
    assert!(!exam.is_empty() && exam.iter().all(|game| seen.insert(game.board())));
}

#[test]
fn a_data_set_on_a_large_board_tells_its_plies() {
    Folder::new()
        .run("dataset --rows 7 --cols 9 --count 2 --weak --memory 16 -o large.csv")
        .fails(0, "plies 33 to 57");
}

const V1_PARTIAL: &[u8] = include_bytes!("../samples/v1.csv.partial");
const V1_COMMAND: &str = "dataset --count 240 --shard 2/2 --output set.csv";

#[test]
fn a_version_1_run_carries_on_to_the_file_that_its_release_wrote() {
    let folder = Folder::new().with("set.csv.partial", V1_PARTIAL);
    folder.run(V1_COMMAND).fails(0, "Carrying on").fails(0, "may hold positions of the exam");
    assert_eq!(lines(&folder, "set.csv").len(), 121);
    assert_eq!(crc32fast::hash(&folder.read("set.csv")), 3_792_829_941);
}

#[test]
fn damage_in_the_middle_of_a_run_is_reported_and_left_as_it_is() {
    let mut zeroed = V1_PARTIAL.to_vec();
    zeroed[600..1112].fill(0);
    let mut flipped = V1_PARTIAL.to_vec();
    flipped[600] ^= 1;
    let line = V1_PARTIAL[..600].split(|&byte| byte == b'\n').count();
    for damaged in [zeroed, flipped] {
        let folder = Folder::new().with("set.csv.partial", &damaged);
        folder.run(V1_COMMAND).fails(1, &format!("line {line} is damaged"));
        assert_eq!(folder.read("set.csv.partial"), damaged);
        assert!(!folder.path().join("set.csv").exists());
    }
}

#[test]
fn a_data_set_is_distinct_even_and_rightly_labelled() {
    let folder = Folder::new();
    folder.run("dataset --count 300 --plies 0..11 --output set.jsonl").ok();
    let rows: Vec<Value> = lines(&folder, "set.jsonl")
        .iter()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let mut seen = HashSet::new();
    let mut by_ply = BTreeMap::<usize, usize>::new();
    for row in &rows {
        let board =
            *Game::from_moves(Size::STANDARD, row["moves"].as_str().unwrap()).unwrap().board();
        assert!(!seen.contains(&board.mirrored()) && seen.insert(board));
        *by_ply.entry(board.ply()).or_default() += 1;
    }
    let counts: Vec<_> = by_ply.into_values().collect();
    assert_eq!(counts, [1, 4, 25, 30, 30, 30, 30, 30, 30, 30, 30, 30]);

    let boards: String =
        rows.iter().map(|row| format!("{}\n", json!({ "board": row["board"] }))).collect();
    for (answer, row) in piped("solve -a --json", boards).ok().lines().zip(&rows) {
        let answer: Value = serde_json::from_str(answer).unwrap();
        assert_eq!((&answer["score"], &answer["columns"]), (&row["score"], &row["columns"]));
    }
}

#[test]
fn shards_make_up_the_whole_set_and_too_few_positions_are_an_error() {
    let folder = Folder::new();
    let make =
        |more: &str| folder.run(&format!("dataset --count 51 --plies 20..30 --seed 2 {more}")).ok();
    make("-o all.csv");
    make("-o 1.csv --shard 1/2");
    make("-o 2.csv --shard 2/2");
    let rows =
        |names: &[&str]| names.iter().flat_map(|name| lines(&folder, name)).collect::<HashSet<_>>();
    assert_eq!((rows(&["1.csv", "2.csv"]), rows(&["all.csv"]).len()), (rows(&["all.csv"]), 52));
    folder.run("dataset --count 9 --plies 0..1 -o few.npz").fails(1, "wrote 5 of 9");
    folder.run("dataset --count 9 -o set.txt").fails(2, "must end in");
}

#[test]
fn a_killed_run_carries_on_to_the_same_file() {
    let folder = Folder::new();
    let arguments = |name| format!("dataset --count 1500 --plies 16..30 --output {name}");
    let mut child = command(&arguments("killed.jsonl")).current_dir(folder.path()).spawn().unwrap();
    let partial = folder.path().join("killed.jsonl.partial");
    eventually(|| partial.metadata().is_ok_and(|file| file.len() > 2000));
    child.kill().unwrap();
    child.wait().unwrap();
    let bytes = folder.read("killed.jsonl.partial");
    std::fs::write(&partial, &bytes[..bytes.len() - 3]).unwrap();
    folder.run(&format!("{} --seed 5", arguments("killed.jsonl"))).fails(1, "other settings");
    folder.run(&arguments("killed.jsonl")).fails(0, "Carrying on");
    folder.run(&arguments("whole.jsonl")).ok();
    assert_eq!(folder.read("killed.jsonl"), folder.read("whole.jsonl"));
    assert!(!partial.exists());
}

#[test]
fn grades_tell_perfect_from_random_and_name_the_worst_moves() {
    let perfect = run("grade perfect --count 60 --time-limit 60 --json").json();
    assert_eq!(
        (&perfect["positions"], &perfect["perfect"], &perfect["kept"]),
        (&json!(60), &json!(1.0), &json!(1.0))
    );
    let random = run("grade random --count 60 --json").json();
    assert!(random["kept_interval"][1].as_f64().unwrap() < 0.7);
    assert!(random["worst"][0]["why"].is_string() && random["themes"]["missed-block"].is_object());
    let from_file = Folder::new()
        .with("p.txt", "121212\n4455667\n12121\n")
        .run("grade easy -f p.txt --json")
        .json();
    assert_eq!((&from_file["positions"], &from_file["perfect"]), (&json!(2), &json!(1.0)));
}

#[test]
fn many_games_are_reviewed_for_each_player() {
    let folder = Folder::new().with("two.txt", "1414141\n4455667\n");
    folder.run("match hard random --games 2 --seed 1 -q --save games").ok();
    let players = folder.run("review games --json").json()["players"].clone();
    assert_eq!((&players[0]["name"], &players[1]["name"]), (&json!("hard"), &json!("random")));
    assert!(players[0]["perfect"].as_f64() > players[1]["perfect"].as_f64());
    let from_file = folder.run("review two.txt --json").json();
    assert_eq!(from_file["players"][0]["moves"], 8);
    assert_eq!(from_file, folder.run("review 1414141 4455667 --json").json());
    assert!(
        folder.run("review 1414141 99").fails(1, "no such column").out.contains("won 1 of 1 game")
    );
}

#[test]
fn an_exam_has_positions_of_its_own_and_can_exclude_a_data_set_in_any_form() {
    let folder = Folder::new();
    for form in ["csv", "jsonl", "npz"] {
        folder.run(&format!("dataset --count 200 --output set.{form}")).ok();
        folder
            .run(&format!("grade easy -f set.csv --exclude set.{form}"))
            .fails(1, "no unfinished positions");
    }
    let exam = exam_positions(Size::STANDARD, 0).take(200);
    let exam = exam.map(|game| format!("{}\n", json!({ "moves": game.notation() })));
    let folder = folder
        .with("exam.jsonl", exam.collect::<String>())
        .with("mirror.txt", "4435\n")
        .with("one.txt", "4453\n");
    let unseen = folder.run("grade easy -f exam.jsonl --exclude set.npz --json").json();
    assert_eq!(unseen["positions"], 200);
    folder.run("grade easy -f one.txt --exclude mirror.txt").fails(1, "no unfinished positions");
}

#[test]
fn a_weak_set_has_the_signs_and_hard_positions_are_passed_over() {
    let folder = Folder::new();
    let labels = |name| -> Vec<Vec<i64>> {
        let columns =
            |line: &String| serde_json::from_str::<Value>(line).unwrap()["columns"].take();
        lines(&folder, name)
            .iter()
            .map(|line| serde_json::from_value(columns(line)).unwrap())
            .collect()
    };
    folder.run("dataset --count 60 --plies 14..30 -o exact.jsonl").ok();
    folder.run("dataset --count 60 --plies 14..30 --weak -o weak.jsonl").ok();
    let sign = |&score: &i64| if score == -1000 { score } else { score.signum() };
    let signs = Vec::from_iter(
        labels("exact.jsonl").iter().map(|row| Vec::from_iter(row.iter().map(sign))),
    );
    assert_eq!(labels("weak.jsonl"), signs);

    let large = "dataset --rows 7 --cols 9 --count 5 --weak --memory 16 -o large.jsonl";
    folder.run(&format!("{large} --plies 4..50 --nodes 20000")).fails(0, "Passed over");
    assert_eq!(labels("large.jsonl").len(), 5);
    folder
        .run(&format!("{large} --plies 3..4 --nodes 1 --player random"))
        .fails(1, "Passed over 1001 positions");
}

#[test]
fn a_grade_places_each_level_within_one_of_itself() {
    for level in [1, 3, 6, 9, 12] {
        let report = run(&format!("grade level:{level} --count 10 --json")).json();
        let found = report["level"].as_i64().unwrap();
        assert!((found - level).abs() <= 1, "{level}: {report}");
        assert!(report["level_interval"][0].as_i64() <= Some(found) && report["games"] == 60);
    }
    assert!(run("grade easy --count 10 --rows 4 --cols 5 --json").json()["level"].is_null());
    run("grade easy --games 10 --rows 4").fails(2, "6 by 7");
}

#[test]
fn each_form_of_a_data_set_gives_the_same_grade_and_the_same_openings() {
    let folder = Folder::new();
    let results = ["jsonl", "csv", "npz"].map(|form| {
        folder.run(&format!("dataset --count 12 --plies 0..30 --output set.{form}"));
        let grade = folder.run(&format!("grade level:4 --file set.{form} --json")).json();
        let played = folder
            .run(&format!("match easy easy --openings-file set.{form} --seed 1 --json"))
            .json();
        let games = played["games"].as_array().unwrap().iter();
        (grade, Vec::from_iter(games.map(|game| game["winner"].clone())))
    });
    let (grade, winners) = &results[0];
    assert!(grade["phases"]["opening"]["positions"] == 12 && winners.len() == 24);
    assert!(grade["worst"][0].is_object());
    assert!(results.iter().all(|result| *result == results[0]));
    folder.run("grade easy --file set.npz --rows 7").fails(1, "not those of");
}

#[test]
fn each_opening_of_a_file_is_played_from_both_sides() {
    // In the first two, the side to move wins at once.
    let folder = Folder::new().with("moves", "121212\n").with("over", "44\n1212121\n");
    let folder = folder.with(
        "drawn",
        format!("{}X O . . . . .\nX O . . . . .\nX O . . . . .\n", ". . . . . . .\n".repeat(3)),
    );
    for file in ["moves", "drawn --to-move x"] {
        let played = folder.run(&format!("match easy easy --json --openings-file {file}")).json();
        let winners = Vec::from_iter(
            played["games"].as_array().unwrap().iter().map(|game| game["winner"].as_str()),
        );
        assert_eq!(winners, [Some("x"), Some("o")]);
    }
    folder.run("match easy easy --openings-file over").fails(1, "opening 2 is a finished game");
}
