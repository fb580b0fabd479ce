//! `prove`, `check` and `count --positions`.

use serde_json::json;

use crate::common::*;

#[test]
fn a_proof_is_written_and_checked() {
    let folder = Folder::new();
    assert!(folder.run("prove 4444435 -o a.proof").ok().contains("The proof is in a.proof"));
    let score: i32 = run("solve 4444435").ok().split(' ').nth(1).unwrap().trim().parse().unwrap();
    let mut checked = folder.run("check a.proof --json").json();
    assert!(checked.as_object_mut().unwrap().remove("steps").unwrap().as_u64() > Some(10));
    let outcome = ["loss", "draw", "win"][(score.signum() + 1) as usize];
    let expected = json!({
        "valid": true, "moves": "4444435", "to_move": "o", "outcome": outcome,
        "rows": 6, "cols": 7, "connect": 4,
    });
    assert_eq!(checked, expected);
    assert!(folder.piped("check -", folder.read("a.proof")).ok().contains("The proof holds"));
    folder.run("check a.proof --rows 7").fails(1, "this proof is for");
}

#[test]
fn a_board_with_no_moves_is_proved_and_named_by_its_columns() {
    let folder = Folder::new().with("board.txt", ". . . .\n. . . .\n. . . .\nO O X X\n");
    let proved = folder.run("prove board.txt --rows 4 --cols 4 -o a.proof --json").json();
    let checked = folder.run("check a.proof --json").json();
    assert_eq!((&checked["moves"], &checked["position"]), (&json!(null), &proved["position"]));
    let solved =
        piped("solve --rows 4 --cols 4 -w --json", checked["position"].as_str().unwrap()).json();
    assert_eq!(solved["outcome"], checked["outcome"]);
}

#[test]
fn a_proof_that_does_not_hold_exits_1() {
    let folder = Folder::new();
    folder.run("prove --rows 4 --cols 5 -o a.proof").ok();
    let mut bytes = folder.read("a.proof");
    bytes.truncate(bytes.len() - 4);
    let folder = folder.with("cut.proof", &bytes);
    folder.run("check cut.proof").fails(1, "cut off");
    // The draw becomes a win, under a good checksum.
    bytes[13] = 2;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let folder = folder.with("false.proof", bytes).with("notes.txt", "hello");
    let refused = folder.run("check false.proof --json").fails(1, "the proof does not hold");
    assert!(refused.out.starts_with(r#"{"valid":false,"error":"#));
    folder.run("check notes.txt").fails(1, "this is not a proof");
    folder.run("check .").fails(1, "this is a folder");
}

#[test]
fn a_bad_output_is_refused_before_any_search() {
    let folder = Folder::new();
    let prove = |flags: &str| folder.run(&format!("prove --rows 9 --cols 9 {flags}"));
    prove("-o missing/a.proof").fails(1, "no such folder");
    prove("-o .").fails(1, "this is a folder");
    prove("-o a --checkpoint ./a").fails(1, "the checkpoint's file");
    prove("-o a.lock --checkpoint a").fails(1, "the checkpoint's file");
    prove("-o -").fails(1, "not to stdout");
    let folder = Folder::new().with("44.txt", "44").with("long", "C4CHKP\r\n");
    folder.run("prove 44.txt -o ./44.txt").fails(1, "it exists and is not a proof");
    folder.run("prove -o long").fails(1, "it exists and is not a proof");
    folder.run("prove --rows 20 --cols 20 -o a.proof").fails(1, "at most 128");
}

#[test]
fn a_proof_carries_on_from_a_checkpoint() {
    let folder = Folder::new();
    let flags = "--rows 6 --cols 6 --threads 1 --memory 64 --stats --checkpoint c";
    let nodes = |ran: Ran| -> u64 {
        let line = ran.err.lines().find(|line| line.contains(" nodes")).expect("the figures");
        let words = Vec::from_iter(line.split(' '));
        words.windows(2).find(|pair| pair[1] == "nodes,").expect("a count")[0]
            .parse()
            .expect("a count")
    };
    let searched = nodes(folder.run(&format!("solve -w 3 {flags}")));
    assert!(nodes(folder.run(&format!("prove 3 -o a.proof {flags}"))) < searched);
    folder.run("check a.proof").ok();
}

#[test]
fn a_stopped_search_says_how_each_first_move_stands() {
    let folder = Folder::new();
    let flags = "--rows 9 --cols 9 --memory 16 --time-limit 0.05";
    folder.run(&format!("prove -o a.proof {flags}")).fails(1, "First moves: 1 open, 2 open");
    assert!(!folder.path().join("a.proof").exists());
    folder.run(&format!("solve 5 --checkpoint c {flags}")).fails(1, "First moves: 1 open");
}

#[test]
fn positions_are_counted() {
    assert_eq!(run("count --positions --plies 7").ok(), "54859\n");
    assert_eq!(
        run("count 444444 --positions --plies 1 --json").json(),
        json!({"count": 6, "exact": true})
    );
    run("count --positions").fails(2, "--plies");
    run("count --positions --plies 30 --time-limit 0.05").fails(1, "--time-limit");
}
