//! The bot, books, counting, review, puzzles and the generated manuals, as programs.

use std::process::Command;

use serde_json::json;

use crate::common::*;

const EXAMPLE: &str = "\nOXOXO\nXX\nOO\nOXO\n\nXXX\nO\n";

fn bot(input: &str) -> Ran {
    feed(&mut Command::new(BOT), input)
}

#[test]
fn the_bot_prints_its_move_and_nothing_else() {
    assert_eq!(bot(EXAMPLE).ok(), "7\n");
    assert_eq!(bot(EXAMPLE.to_lowercase().replace('\n', " \r\n").trim_end()).ok(), "7\n");
    assert_eq!(piped("bot --player easy", EXAMPLE).ok(), "7\n");
    for side in ["X", "O"] {
        assert_eq!(bot(&format!("\n\n\n\n\n\n\n{side}\n")).ok(), "4\n");
    }
    piped("bot --verbose", "\n\n\n\n\n\n\nO\n").fails(0, "proved: O wins in 21 moves");
}

#[test]
fn the_bot_names_what_is_wrong_with_its_input() {
    for (input, cause) in [
        ("X.O\n\n\n\n\n\n\nX\n", "floating"),
        ("XOXOXOX\n\n\n\n\n\n\nO\n", "column 1"),
        ("XX\n\n\n\n\n\n\nO\n", "X has 2 and O has 0"),
        ("XXXX\nOOO\n\n\n\n\n\nO\n", "already over"),
        ("X\n\n\n\n\n\nO\n", "missing"),
        ("", "empty"),
    ] {
        assert_eq!(bot(input).fails(1, cause).out, "");
    }
}

#[test]
fn books_are_built_in_shards_merged_verified_and_used() {
    let (folder, small) = (Folder::new(), "--rows 4 --cols 5 --memory 8");
    folder.run(&format!("book build {small} --depth 4 -o whole")).ok();
    assert!(!folder.path().join("whole.part").exists());
    for shard in 1..=2 {
        folder.run(&format!("book build {small} --depth 4 --shard {shard}/2 -o {shard}.part")).ok();
    }
    folder
        .run(&format!("book build {small} --depth 4 --shard 1/2 -o 1.part"))
        .fails(0, "Carrying on");
    folder.run("book merge 1.part -o merged").fails(1, "unsolved");
    folder.run("book merge 1.part 2.part -o merged").ok();
    let bytes = folder.read("whole");
    assert_eq!(folder.read("merged"), bytes);
    assert!(folder.run("book verify merged --memory 8").ok().contains("sound"));
    let ran = folder.run(&format!("solve {small} --book merged --stats 33")).fails(0, " 0 nodes");
    assert_eq!(ran.out, folder.run(&format!("solve {small} 33")).ok());

    let mut damaged = bytes.clone();
    damaged[bytes.len() - 9] ^= 1;
    let folder = folder.with("cut", &bytes[..bytes.len() / 2]).with("damaged", damaged);
    for (flags, cause) in [
        ("--book whole", "is for 4 rows by 5 columns"),
        ("--book cut", "cut off"),
        ("--book damaged", "damaged:"),
        ("--book 1.part", "not a"),
    ] {
        assert_eq!(folder.run(&format!("solve {flags} 33")).fails(1, cause).out, "");
    }
}

#[test]
fn count_prints_digits_or_a_proved_bound() {
    assert_eq!(run("count --rows 3 --cols 4").ok(), "356232\n");
    assert_eq!(run("count 1212121").ok(), "1\n");
    assert_eq!(run("count --max 1000").ok(), "more than 1000\n");
    assert_eq!(run("count --rows 2 --cols 3 --json").json(), json!({ "count": 90, "exact": true }));
}

#[test]
fn review_grades_a_move_string_or_a_saved_game() {
    let review = run("review 141414 --json").json();
    let last = &review["moves"][5];
    assert_eq!(
        [&last["ply"], &last["column"], &last["score"], &last["best"], &last["grade"]],
        [&json!(6), &json!(4), &json!(-18), &json!([1]), &json!("blunder")]
    );
    let folder = Folder::new();
    folder.piped("--o human", "position 141414\nsave game.c4\n").ok();
    let mut named = review.clone();
    named["players"] = json!({ "x": "human", "o": "human" });
    assert_eq!(folder.run("review game.c4 --json").json(), named);
    assert!(folder.run("review game.c4").ok().contains("lets X win at a4"));
    let analysed = piped("review - --json", EXAMPLE).json();
    assert_eq!((&analysed["moves"], &analysed["best"]), (&json!([]), &json!([7])));
    assert!(piped("review -", EXAMPLE).ok().contains("a1 loses in 1 move"));
    let titled = Folder::new().with("game.txt", "My best game\r\n141414\r\n");
    assert_eq!(
        titled.run("review game.txt --json").fails(0, "title").out,
        run("review 141414 --json").ok()
    );
    assert_eq!(piped("review - --json", "141414\n4453\n").json()["games"], 2);
    // No machine looks at each of these moves in a thousandth of a second.
    let long_game = format!(
        "review --rows 26 --cols 26 --connect 26 --time-limit 0.001 --json {}",
        "abcdefghijklm".repeat(20)
    );
    assert!(run(&long_game).fails(1, "not graded").out.contains("\"unknown\""));
}

#[test]
fn review_marks_no_move_of_a_card_but_its_json_has_the_grade() {
    for moves in ["44437", "415"] {
        let text = run(&format!("review {moves}")).ok();
        assert!(text.contains("no error"), "{text}");
        assert!(
            ["?", "inaccuracy", "oversight", ", not "].iter().all(|mark| !text.contains(mark)),
            "{text}"
        );
        let review = run(&format!("review {moves} --json")).json();
        let last = &review["moves"][moves.len() - 1];
        assert_eq!([&last["grade"], &last["reason"]], ["inaccuracy", "wins in 18 moves, not 17"]);
    }
}

#[test]
fn exported_puzzles_repeat_by_seed_and_solve_as_stated() {
    let puzzles = run("puzzle --count 5 --win-in 4 --seed 3 --json").ok();
    assert_eq!(run("puzzle --count 5 --win-in 4 --seed 3 --json").ok(), puzzles);
    assert_eq!(puzzles.lines().count(), 5);
    for line in puzzles.lines() {
        let puzzle: serde_json::Value = serde_json::from_str(line).unwrap();
        let answer = run(&format!("solve --json {}", puzzle["moves"].as_str().unwrap())).json();
        assert_eq!(
            (&answer["best"], &answer["plies"], &puzzle["win_in"]),
            (&json!([puzzle["solution"]]), &json!(7), &json!(4))
        );
    }
}

#[test]
fn completions_and_man_pages_come_from_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(run(&format!("completions {shell}")).ok().contains("to-move"));
    }
    assert!(run("man").ok().contains(".TH connect4 1"));
    let folder = Folder::new();
    folder.run("man --output pages").ok();
    assert!(String::from_utf8_lossy(&folder.read("pages/connect4-book-build.1")).contains("shard"));
}

/// X blunders at move 3, and O then runs out of time. `comments` end the file.
fn forfeited(comments: &str) -> String {
    "connect4 game 1\nrows: 6\ncols: 7\nconnect: 4\nfirst: X\nmoves: 4 4 5\nx: level:3\no: ./bot\n"
        .to_owned()
        + comments
}

#[test]
fn a_review_names_the_players_the_result_and_the_cause_of_a_forfeit() {
    const CAUSE: &str = "# Result: O (./bot) forfeits: it was still running after 1 s\n";
    const STORY: &str = "X (level:3) against O (./bot): X won, since O forfeited at move 2";

    // Each release has written its own comments.
    for comments in
        [CAUSE.to_owned(), format!("# forfeit: O\n{CAUSE}"), "# forfeit: O\n".to_owned()]
    {
        let folder = Folder::new().with("a.c4", forfeited(&comments));
        for out in [folder.run("review a.c4").ok(), folder.piped("", "load a.c4\nreview\n").out] {
            let (_, review) = out.split_once("played  grade").unwrap();
            assert!(review.contains(STORY) && !review.contains("decided"), "{out}");
            assert_eq!(
                review.contains("(it was still running after 1 s)."),
                comments.contains(CAUSE)
            );
        }
    }
    let object = Folder::new().with("a.c4", forfeited(CAUSE)).run("review a.c4 --json").json();
    assert_eq!(
        ["players", "winner", "forfeit", "deciding_ply"].map(|field| &object[field]),
        [
            &json!({ "x": "level:3", "o": "./bot" }),
            &json!("x"),
            &json!({ "side": "o", "cause": "it was still running after 1 s" }),
            &json!(null)
        ]
    );
    assert!(run("review 1212121").ok().contains("Result: X won.\nO's move "));
}

#[test]
fn a_review_of_many_games_counts_forfeits_first_and_no_move_of_an_opening() {
    let crash = "# Result: O (./bot) forfeits: it crashed\n";
    let folder = Folder::new()
        .with("a.c4", forfeited(crash))
        .with("b.c4", forfeited(&format!("{crash}# Opening: 2 moves\n")));
    let out = folder.run("review .").ok();
    assert!(out.starts_with("2 forfeits in 2 games."), "{out}");
    assert!(
        out.contains("./bot: 2 forfeits, and won 0 of 2 games")
            && out.contains("2 times: it crashed")
    );
    let object = folder.run("review . --json").json();
    let figures = |at: usize| {
        ["forfeits", "wins", "moves"].map(|field| object["players"][at][field].as_u64().unwrap())
    };
    assert_eq!([figures(0), figures(1)], [[0, 2, 3], [2, 0, 3]]);
}

#[test]
fn a_log_with_one_move_to_a_line_is_not_reviewed_as_many_games() {
    let refused = piped("review -", "4\n4\n5\n3\n").fails(1, "put each game's moves on one line");
    assert_eq!(refused.out, "");
    assert_eq!(piped("review - --json", "4 4 5 3\n").json()["moves"].as_array().unwrap().len(), 4);
}

#[test]
fn a_name_that_also_reads_as_moves_is_not_reviewed_as_either() {
    let folder = Folder::new().with("bad", forfeited("# forfeit: O\n"));
    assert_eq!(folder.run("review bad").fails(1, "write `./bad`").out, "");
    assert!(folder.run("review ./bad").ok().contains("O forfeited"));
    assert!(folder.piped("review -", "bad").ok().contains("Result: not finished"));
}

fn assert_examples(command: &clap::Command) {
    let help = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    assert!(help.contains("Example"), "{} has no example", command.get_name());
    command.get_subcommands().for_each(assert_examples);
}

#[test]
fn every_command_is_well_formed_and_has_an_example() {
    for command in connect4_cli::command_lines() {
        assert_examples(&command);
        command.debug_assert();
    }
}

#[test]
fn only_windows_hands_a_python_script_to_python() {
    use connect4_cli::command_on;

    let on_windows = command_on(true, "bots/sample.py");
    assert!(on_windows.get_program().to_string_lossy().starts_with("py"));
    assert_eq!(on_windows.get_args().collect::<Vec<_>>(), ["bots/sample.py"]);
    assert_eq!(command_on(true, "./bot.exe").get_program(), "./bot.exe");
    assert_eq!(command_on(false, "bots/sample.py").get_program(), "bots/sample.py");
}
