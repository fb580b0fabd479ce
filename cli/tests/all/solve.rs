//! `connect4 solve`, and the conventions that every command shares.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::json;

use crate::common::*;

#[test]
fn answers_have_the_documented_form() {
    assert_eq!(
        piped("solve -a", "4453\n\n").ok(),
        "4453 -5 -5 -2 -3 -4 -2 -2\n -2 -1 0 1 0 -1 -2\n"
    );
    assert_eq!(feed(command("solve 4453").arg(""), "").ok(), "4453 -2\n 1\n");
    assert_eq!(run("solve -w 4453 3 1").ok(), "4453 -1\n3 0\n1 1\n");
    assert_eq!(piped("solve -w -a", "\n").ok(), " -1 -1 0 1 0 -1 -1\n");
    assert_eq!(run("solve -a 444444").ok().split(' ').nth(4), Some("-1000"));
    assert_eq!(run("solve --base 0 3342").ok(), "3342 -2\n");
    assert_eq!(run("solve --line 121212").ok(), "121212 18 1\n");
    assert_eq!(run(&format!("solve {LAST_CELL}")).ok(), format!("{LAST_CELL} -1\n"));
    assert_eq!(piped("solve --rows 4 --cols 6", "\n").ok(), " -1\n");
}

#[test]
fn json_gives_the_outcome_its_distance_and_the_best_columns() {
    let answer = run("solve --json 4453").json();
    let expected = json!({ "number": 1, "moves": "4453", "score": -2, "outcome": "loss", "plies": 36, "best": [3, 6, 7], "to_move": "x", "rows": 6, "cols": 7, "connect": 4 });
    assert_eq!(answer, expected);
}

#[test]
fn a_refused_position_is_named_and_the_rest_are_solved() {
    let ran = piped("solve", "4444444\n4453\n403\n12121212\n\u{1b}[2J\n")
        .fails(1, "line 1: move 7 (`4`) of `4444444`: column 4 is full");
    let answers =
        ran.out.lines().map(|line| if line.starts_with("error: ") { "error" } else { line });
    assert_eq!(Vec::from_iter(answers), ["error", "4453 -2", "error", "error", "error"]);
    assert!(!ran.err.contains('\u{1b}') && !ran.out.contains('\u{1b}'));
    ran.fails(1, "--base 0").fails(1, "line 4: move 8").fails(1, "already over");
}

#[test]
fn each_line_of_a_pipe_is_answered_before_the_next_arrives() {
    let mut child = command("solve").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut stdin, mut lines) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (moves, score) in [("", 1), ("4453", -2), ("", 1), ("4", -1)] {
        writeln!(stdin, "{moves}").unwrap();
        assert_eq!(lines.next().unwrap().unwrap(), format!("{moves} {score}"));
    }
    drop(stdin);
    assert!(child.wait().unwrap().success());
}

#[test]
fn a_file_may_mix_formats_and_is_answered_in_order_on_any_threads() {
    let kaggle = format!("{{\"board\": [{}1, 0, 0, 0]}}", "0, ".repeat(38));
    let uci = format!("{}x{},win", "b,".repeat(18), ",b".repeat(23));
    let many = "4453 -2\n121212 18\n".repeat(1500);
    let folder = Folder::new()
        .with("f", format!("\u{feff}My positions\r\n# a comment\r\n\r\n{kaggle}\n{uci}\n{many}"));
    for threads in [1, 3] {
        let ran = folder
            .run(&format!("solve --file f --threads {threads}"))
            .fails(0, "took `My positions` for a title");
        assert_eq!(ran.out, format!("4 -1\n5 -1\n{many}"));
    }
    folder.run("solve --file missing").fails(1, "missing: ");
    folder.run("solve f.txt").fails(1, "use --file");
    folder.with("f", "\n").run("solve --file f").fails(1, "holds no positions");
}

#[test]
fn running_out_of_time_gives_bounds_and_no_score() {
    for flags in ["", "-a", "-w", "--json"] {
        let ran = run(&format!("solve --rows 8 --cols 9 --time-limit 0.05 --memory 8 {flags} 5"))
            .fails(1, "out of time");
        assert!(ran.out.is_empty() && ran.err.contains("between"), "{ran:?}");
    }
}

#[test]
fn stats_name_the_code_path() {
    run("solve --no-book --memory 8 --stats --code-path portable 4455")
        .fails(0, "portable path")
        .fails(0, " nodes, ");
}

#[test]
fn limits_are_refused_with_their_cause() {
    run("solve --rows 12 --cols 12 1").fails(1, "at most 128");
    run("solve --memory 1000000000 1").fails(1, "MB that are free");
    piped("solve", "4".repeat(3 << 20)).fails(1, "1 MiB");
    for wrong in [
        "solve --rows 27",
        "solve --threads 0",
        "solve --base 2",
        "solve --memory 0",
        "solve --time-limit 0",
        "solve --time-limit inf",
        "count --max 0",
        "puzzle --count 0",
        "puzzle --win-in 1",
        "match easy easy --games 0",
        "tournament easy hard",
        "--x easy solve",
        "--o nobody",
    ] {
        run(wrong).fails(2, "error:");
    }
}

#[test]
fn a_closed_pipe_ends_every_command_quietly() {
    for arguments in [
        "solve 4",
        "count 1212121",
        "puzzle",
        "review 44",
        "match easy easy",
        "play",
        "man",
        "completions bash",
    ] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let output = command(arguments).stdin(Stdio::null()).stdout(writer).output().unwrap();
        assert_eq!((output.status.code(), &output.stderr[..]), (Some(0), &b""[..]), "{arguments}");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_is_an_error() {
    for arguments in ["solve 4", "play", "completions zsh"] {
        let output = command(arguments)
            .stdin(Stdio::null())
            .stdout(std::fs::File::create("/dev/full").unwrap())
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert!(String::from_utf8_lossy(&output.stderr).contains("No space left"), "{arguments}");
    }
}

#[test]
fn json_says_what_was_solved_and_a_link_brings_its_own_size() {
    let answer =
        run("solve --json https://example.org/?pos=O%3A333&rows=4&cols=6&connect=3").json();
    let said = ["to_move", "rows", "cols", "connect", "score"].map(|name| answer[name].to_string());
    assert_eq!(said, ["\"x\"", "4", "6", "3", "-9"]);
    run("solve --rows 6 ?pos=333&rows=4").fails(1, "--rows 4");
    assert_eq!(piped("solve --field so_far", "game,so_far\n1,4453\n").out, "4453 -2\n");
}

#[test]
fn a_proved_score_is_given_when_time_runs_out_on_the_rest() {
    // X has a double threat coming, but the other columns of so large a board cannot be settled.
    let ran = run("solve --rows 9 --cols 12 --memory 8 --weak --json --time-limit 0.3 6,6,7,7")
        .fails(1, "out of time");
    let answer: serde_json::Value = serde_json::from_str(&ran.out).unwrap();
    assert!(answer["score"] == 1 && answer["best"].is_null(), "{answer}");
}

#[test]
fn labelled_rows_of_cells_need_no_header() {
    // Column by column from the bottom, as in the UCI data set: the moves 4453 and 4444.
    let row = |columns: [&str; 7], label: &str| {
        let cells = columns.map(|discs| format!("{discs:b<6}")).concat();
        cells.chars().map(|cell| format!("{cell},")).collect::<String>() + label + "\n"
    };
    let rows = row(["", "", "o", "xo", "x", "", ""], "loss")
        + &row(["", "", "", "xoxo", "", "", ""], "win");
    let scores = |out: String| {
        let score = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["score"].take();
        Vec::from_iter(out.lines().map(score))
    };
    assert_eq!(scores(piped("solve --json", rows).ok()), [-2, 1]);
}

#[test]
fn a_table_gets_no_note_and_a_bad_row_an_error_of_its_own() {
    let folder = Folder::new().with("f", "moves,note\n4453,\"try\n3\n# 6\"\n44,\n");
    assert_eq!(folder.run("solve --file f").ok(), "4453 -2\n44 1\n");
    let folder = folder.with("f", "moves,score\n4453,-2\n#REF!,0\n44,1\n");
    assert_eq!(folder.run("solve --file f").fails(1, "line 3: `#REF!`").out, "4453 -2\n44 1\n");
}

#[test]
fn the_flag_that_a_refused_table_names_reads_it() {
    let row = |bottom: &str| format!("{}{bottom}\n", "0,".repeat(35));
    for (table, flag, answers) in [
        ("id,moves\n1,3342\n2,0\n".to_owned(), "--base 0", "3342 -2\n0 2\n"),
        (row("0,1,0,0,0,0,0").repeat(2), "--layout kaggle", "1 1\n2 1\n"),
    ] {
        let folder = Folder::new().with("f", table);
        assert_eq!(folder.run("solve --file f").fails(1, flag).out, "");
        assert_eq!(folder.run(&format!("solve --file f {flag}")).ok(), answers);
    }
}

#[test]
fn our_own_data_sets_are_solved_in_every_form() {
    let folder = Folder::new();
    let scores = |lines: &str| {
        let score = |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["score"].take();
        Vec::from_iter(lines.lines().map(score))
    };
    for form in ["jsonl", "csv", "npz"] {
        folder
            .run(&format!("dataset --count 20 --plies 0..8 --seed 1 --output d.{form}"))
            .fails(0, "");
        let solved = folder.run(&format!("solve --json --threads 2 --file d.{form}")).ok();
        assert_eq!(scores(&solved), scores(&String::from_utf8(folder.read("d.jsonl")).unwrap()));
    }
    folder.run("solve --cols 6 --memory 8 --file d.npz").fails(1, "d.npz: ");
}

#[test]
fn traps_count_the_right_answers_and_a_reason_is_short_unless_asked_for_in_full() {
    let answers =
        |moves: &str| run(&format!("solve --json --traps {moves}")).json()["answers"].to_string();
    assert_eq!(answers("44444"), "[2,1,2,2,2,1,2]");
    assert!(answers("121212").starts_with("[null,") && answers("111111").starts_with("[null,"));
    let why = &run("solve --json --why 224344455552456224").json()["why"];
    assert_eq!(why["idea"], "turned-count");
    for (flags, field) in [("", "short"), ("--full", "text")] {
        let out = run(&format!("solve --why {flags} 224344455552456224")).ok();
        assert_eq!(out.trim_end().split_once(" # ").map(|(_, words)| words), why[field].as_str());
    }
}

#[test]
fn the_repertoire_lists_the_first_players_cards() {
    let out = run("repertoire --json --plies 2").ok();
    assert_eq!(out.lines().next(), Some(r#"{"moves":"","answer":4}"#));
    assert_eq!(out.lines().count(), 5);
    run("repertoire --rows 5").fails(2, "6 rows");
}
