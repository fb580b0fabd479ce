//! `estimate`, `learn`, and estimated grades.

use serde_json::{Value, json};

use crate::common::*;

/// Runs `connect4` with its data folder inside `folder`.
#[cfg(target_os = "linux")]
fn run_at_home(folder: &Folder, arguments: &str) -> Ran {
    feed(command(arguments).env("XDG_DATA_HOME", folder.path()), "")
}

#[test]
fn proved_columns_are_round_and_listed_and_a_full_one_is_null() {
    let solved = run("estimate 444444 --json --time-limit 60").json();
    let scores = run("solve 444444 --analyze --weak --json").json();
    let chance = |score: &Value| {
        score.as_f64().filter(|&score| score > -2.0).map(|score| (score + 1.0) / 2.0)
    };
    assert_eq!(
        solved["chances"],
        json!(Vec::from_iter(scores["columns"].as_array().unwrap().iter().map(chance)))
    );
    assert_eq!(solved["proved"], json!([1, 2, 3, 5, 6, 7]));
    assert!(scores["best"].as_array().unwrap().contains(&solved["best"]));
    assert_eq!(run("estimate 44 --time-limit 60").ok(), "44 0 0 0 1 0 0 0\n");
}

#[test]
fn an_estimate_reads_as_one_on_any_board() {
    let open = run("estimate --rows 12 --cols 12 --base 0 5,5 --json").json();
    assert_eq!((&open["moves"], &open["proved"]), (&json!("5,5"), &json!([])));
    let chances =
        Vec::from_iter(open["chances"].as_array().unwrap().iter().flat_map(Value::as_f64));
    let best = chances[open["best"].as_u64().unwrap() as usize];
    assert!(
        chances.len() == 12
            && chances.iter().all(|&chance| 0.0 < chance && chance <= best && best < 1.0)
    );
    let lines = piped("estimate --rows 9 --cols 9", "55\n50\n").fails(1, "line 2").out;
    assert_eq!(lines.lines().next().unwrap().matches('?').count(), 9);
}

#[test]
fn a_review_grades_by_estimate_what_it_cannot_solve() {
    let review = run("review --rows 9 --cols 9 --time-limit 2 --memory 8 --json 551").json();
    for played in review["moves"].as_array().unwrap() {
        assert_eq!(
            (&played["grade"], &played["score"], &played["best"]),
            (&json!("unknown"), &json!(null), &json!([]))
        );
        let looks_best = played["estimated_best"].as_array().unwrap().contains(&played["column"]);
        assert_eq!(looks_best, played["estimated_grade"] == "best");
        assert!((0.01..=0.99).contains(&played["chance"].as_f64().unwrap()));
    }
    assert_ne!(review["moves"][2]["estimated_grade"], "best");
    let solved = &run("review 4 --json").json()["moves"][0];
    assert!(solved["chance"].is_null() && solved["estimated_grade"].is_null());
}

#[cfg(target_os = "linux")]
#[test]
fn what_is_learnt_is_kept_and_a_damaged_file_stops_whatever_would_use_it() {
    let folder = Folder::new();
    let size = "--rows 5 --cols 11 --connect 5";
    let learnt =
        run_at_home(&folder, &format!("learn {size} --time-limit 0.2 --json")).fails(0, "saved");
    let report: Value = serde_json::from_str(&learnt.out).unwrap();
    assert_eq!(report["before"], 0.5);
    run_at_home(&folder, &format!("estimate {size} 6")).ok();

    let name = "connect4/learnt/5x11x5.evaluator";
    let cut = folder.read(name)[..1000].to_vec();
    let folder = folder.with(name, &cut);
    for command in
        ["estimate 6", "review 6 --time-limit 0.2 --memory 8", "learn", "bot", "match perfect easy"]
    {
        run_at_home(&folder, &format!("{command} {size}"))
            .fails(1, "5x11x5.evaluator: the evaluator is damaged");
    }
    assert_eq!(folder.read(name), cut);
    run_at_home(&folder, "estimate --rows 5 --cols 11 6").ok();
}
