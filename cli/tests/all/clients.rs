//! `connect4 solve` as other programs use it: through pipes, in step, and counting from 0.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use serde_json::{Value, json};

use crate::common::*;

fn grid(bottom: &str) -> String {
    format!("{}{bottom}\n", ".......\n".repeat(5))
}

#[test]
fn stdin_and_a_file_give_the_same_answers() {
    let text = format!("Positions to try\n{}", (grid("...XO..") + "O to move\n").repeat(5000));
    let from_file = Folder::new().with("f", &text).run("solve -f f").fails(0, "title").out;
    assert!(
        from_file.lines().count() == 5000 && from_file.lines().all(|line| line.ends_with(" 0"))
    );
    assert_eq!(piped("solve", &text).fails(0, "title").out, from_file);
}

#[test]
fn a_client_gets_one_line_for_whatever_it_sends() {
    let mut child =
        command("solve --json").stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    for (query, number, score) in [
        ("hello there\n", 1, None),
        ("4453\n", 2, Some(-2)),
        ("448\n", 3, None),
        (&grid("...X..."), 4, Some(-1)),
        ("{\"board\": [0,\n", 10, None),
        ("4\n", 11, Some(-1)),
        ("# a note\n", 12, None),
        ("id,moves\n", 13, None),
        ("1,44\n", 14, Some(1)),
        ("2,8\n", 15, None),
        ("\n", 16, None),
    ] {
        stdin.write_all(query.as_bytes()).unwrap();
        let answer: Value = serde_json::from_str(&lines.next().unwrap().unwrap()).unwrap();
        assert_eq!((&answer["number"], answer["score"].as_i64()), (&json!(number), score));
        assert_eq!(answer["error"].is_string(), score.is_none());
    }
    drop(stdin);
    assert_eq!((lines.count(), child.wait().unwrap().code()), (0, Some(1)));
}

#[test]
fn a_client_that_does_not_wait_gets_one_line_for_each_too() {
    let out = piped("solve", "My games\n4453\n#N/A\n\n48\n44\n").fails(1, "line 5").out;
    let answers = out.lines().map(|line| line.split(':').next().unwrap());
    assert_eq!(Vec::from_iter(answers), ["error", "4453 -2", "error", " 1", "error", "44 1"]);
    assert!(out.lines().next().unwrap().contains("--file -"), "{out}");
}

#[test]
fn a_piped_file_may_have_comments_and_a_table_its_title() {
    assert_eq!(piped("solve", "```\n# mine\n4453\n# more\n44\n```\n").ok(), "4453 -2\n44 1\n");
    let titled = piped("solve", "My games\nid,moves\n1,4453\n").fails(0, "for a title");
    assert_eq!(titled.out, "4453 -2\n");
}

#[cfg(unix)]
#[test]
fn a_regular_file_on_stdin_may_have_a_title_above_move_strings() {
    let folder = Folder::new().with("f", "My games\n# mine\n4453\n\n48\n44\n");
    let file = std::fs::File::open(folder.path().join("f")).unwrap();
    let output = command("solve").stdin(file).output().unwrap();
    let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    let answers = out.lines().map(|line| line.split(':').next().unwrap());
    assert_eq!(Vec::from_iter(answers), ["4453 -2", " 1", "error", "44 1"]);
    assert!(err.contains("took `My games` for a title"), "{err}");
}

#[test]
fn base_0_holds_for_what_is_read_and_what_is_written() {
    assert_eq!(run("solve --base 0 --json 3342").json()["best"], json!([2, 5, 6]));
    assert_eq!(run("solve --base 0 --line 010101").ok(), "010101 18 0\n");
    let last = run("review --base 0 --json 030303").json()["moves"][5].take();
    assert_eq!(
        [&last["column"], &last["best"], &last["reason"]],
        [&json!(3), &json!([0]), &json!("lets X win in column 0")]
    );
    assert!(run("review --base 0 030303").ok().contains("\n  0  1  2  3  4  5  6\n"));
}

#[test]
fn flags_settle_what_a_board_does_not_say_also_in_the_repl() {
    let colours = grid("...RY..");
    assert_eq!(piped("solve -f -", &colours).fails(1, "--to-move").out, "");
    assert_eq!(piped("solve --to-move yellow", &colours).ok(), "1 0\n");
    let flat = format!("[{}1,0,0,0,0,0]", "0,".repeat(36));
    assert_eq!(piped("solve -f -", &flat).fails(1, "--layout").out, "");
    assert_eq!(piped("solve --layout kaggle", &flat).ok(), "1 1\n");
    let script = "position --to-move yellow board\nposition --base 0 [3, 3]\nmoves\nhttps://example.org/?pos=123\nmoves\n";
    let out = Folder::new().with("board", colours).piped("--o human", script).ok();
    assert!(
        out.contains("O to move") && out.contains("moves: 44\n") && out.ends_with("moves: 123\n"),
        "{out}"
    );
}

#[test]
fn a_matchs_position_keeps_its_starter() {
    let games = run("match random easy --seed 1 --json").json()["games"].take();
    let review =
        feed(command("review --json").arg(games[1]["position"].as_str().unwrap()), "").json();
    assert_eq!(review["moves"][0]["side"], "o");
}

#[test]
fn endless_refusals_end_when_nobody_reads_them() {
    for arguments in ["solve", "solve -f -", "play", "match human easy --quiet"] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let mut child = command(arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(writer)
            .spawn()
            .unwrap();
        let mut stdin = child.stdin.take().unwrap();
        eventually(|| stdin.write_all("9\n".repeat(1000).as_bytes()).is_err());
        assert_eq!(child.wait().unwrap().code(), Some(1), "{arguments}");
    }
}

#[test]
fn advice_and_echoes_are_fit_to_use() {
    assert_eq!(piped("solve", "4\u{c}4\n").ok(), "4 4 1\n");
    assert!(!run("bot --player human").fails(2, "try random").err.contains("try human"));
}
