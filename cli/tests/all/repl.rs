//! The REPL, driven through a pipe.

use crate::common::*;

/// Two humans type `script`, with `;` between commands.
fn typed(script: &str) -> Ran {
    piped("--o human --seed 1", script.replace(';', "\n"))
}

fn move_lists(output: &str) -> Vec<&str> {
    output.lines().filter_map(|line| line.strip_prefix("moves: ")).collect()
}

#[track_caller]
fn assert_says(output: &str, texts: &[&str]) {
    for text in texts {
        assert!(output.contains(text), "no `{text}` in:\n{output}");
    }
}

#[test]
fn moves_undo_and_redo_between_two_humans() {
    let out = typed("4;play 4;PLAY e;3;moves;undo;moves;redo;redo;moves;quit;1;moves").ok();
    assert_eq!(move_lists(&out), ["4453", "445", "4453"]);
    assert_says(&out, &["(O) X  X", "nothing to redo"]);
    assert!(!out.contains('\u{1b}'));
}

#[test]
fn undo_takes_back_the_computers_reply_too() {
    let out = piped("--seed 1", "4\nmoves\nundo\nmoves\nredo\nmoves\n").ok();
    let lists = move_lists(&out);
    assert_eq!((lists[0].len(), lists[1], lists[2]), (2, "", lists[0]));
    let out = piped("play --x perfect --o human", "undo\nmoves\n").ok();
    assert_says(&out, &["proved best", "nothing to take back", "moves: 4\n"]);
}

#[test]
fn games_follow_one_another_with_a_tally() {
    let out = typed("1;2;1;2;1;2;1;undo;1;new 1 1;1;new 2 2 2 o;1;2;1;moves").ok();
    assert_says(&out, &["[X]", "X wins", "X 1, O 0, 1 draw", "X 1, O 1, 1 draw", "moves: O: 121"]);
}

#[test]
fn seats_change_in_mid_game() {
    let out = typed("new 3 4 3;position 313;player o easy;moves").ok();
    assert_eq!(move_lists(&out), ["3133"]);
    let out =
        piped("--x easy --o search:depth=2 --seed 1", "moves\nundo\nundo\nstep\nmoves\ngo\n").ok();
    let lists = move_lists(&out);
    assert_eq!(lists[1].len() + 1, lists[0].len());
    assert_eq!(out.matches("Games so far").count(), 2);
}

#[test]
fn the_solver_answers_in_words() {
    let out = typed("hint;solve;analyze;position 1414141;review;count;new 2 3;count;board").ok();
    assert_says(
        &out,
        &["Hint: d1 wins in 21 moves", "X wins in 21 moves", "  L  L  D  W  D  L  L", "c1 draws"],
    );
    assert_says(&out, &["O's move 3 (d3) decided the game", "from here: 1\n", "from here: 90\n"]);
    assert_says(
        &typed("new 26 26;solve 0.05;analyze 0.05").ok(),
        &[
            "The result is not known",
            "columns a to z are not solved",
            "\nWin, Draw or Loss for X, in",
        ],
    );
}

#[test]
fn positions_come_in_any_format() {
    let folder = Folder::new().with("board.txt", ".......\r\n".repeat(5) + "...X...\r\n");
    let out = folder
        .piped(
            "--o human",
            "position 1. d1 d2\nmoves\nposition ///XO/X///O\nsolve\nposition board.txt\nsolve\n",
        )
        .ok();
    assert_says(&out, &["moves: 44\n", "X  X  .  . |", "X wins in 20 moves"]);
}

#[test]
fn a_saved_game_loads_with_its_seats_and_history() {
    let folder = Folder::new();
    folder.piped("--o human --rows 5 --cols 12", "12\n3\nplayer o hard\nsave my game.c4\n").ok();
    let out = folder.piped("", "load \"my game.c4\"\nmoves\nundo\nmoves\n").ok();
    assert_eq!(move_lists(&out), ["12,3", ""]);
    assert_says(&out, &["O (hard), on 5 rows by 12 columns"]);
}

#[test]
fn a_puzzle_is_played_out_while_the_game_waits() {
    let puzzle = run("puzzle --win-in 2 --seed 1 --json").json();
    let solution = puzzle["solution"].as_u64().unwrap();
    let out = typed(&format!("4;puzzle 2;{solution};hint;back;moves")).ok();
    assert_says(&out, &["to play and win in 2 moves", "Right.", "moves: 4\n"]);
    let finish = &out.split_once("Hint: play ").unwrap().1[..2];
    assert_says(&typed(&format!("puzzle 2;{solution};{finish}")).ok(), &["Solved! Streak: 1"]);
    assert_says(
        &typed(&format!("puzzle 2;{};{};more", solution % 7 + 1, (solution + 1) % 7 + 1)).out,
        &["No: ", "Best play"],
    );
}

#[test]
fn next_leads_from_todays_work_into_a_lesson_and_back_to_the_game() {
    let out = typed("4;today;next;next;5;next;back;moves").ok();
    assert_says(
        &out,
        &[
            "lesson 1 ",
            "An example, in which O plays b1",
            "exercise 1 of 5",
            "Solved!",
            "exercise 2 of 5",
            "moves: 4\n",
        ],
    );
}

#[test]
fn the_explorer_and_a_hint_tell_a_lost_side_its_traps() {
    let out = typed("explore 44444;back;position 44444;analyze;hint").ok();
    assert_says(
        &out,
        &[
            "b1: Loses in 18 moves, and leaves 1 right answer.",
            "X: 1 after b1 or f1; 2 after the rest.",
            "It leaves X 1 right answer.",
        ],
    );
}

#[test]
fn an_open_exercise_is_not_given_away_but_can_be_skipped() {
    let ran = typed("4;why;daily;more;explore here;drill here");
    assert_says(&ran.err, &["no reason on show", "not during a puzzle"]);
    assert_eq!(ran.err.lines().count(), 3);
    assert_says(&typed("cards;next;next;next;next;next").ok(), &["play d1", "play b1"]);
    assert_says(&typed("puzzle own-threat;hint").ok(), &["Hint: avoid"]);
    assert_says(&typed("lesson 11;next;next;next;next;2").ok(), &["Another right move was d1"]);
}

#[test]
fn a_short_form_keeps_its_meaning_beside_the_commands_for_learning() {
    assert_eq!(move_lists(&typed("4;mo;n;m").ok()), ["4", ""]);
    assert_says(&typed("le").ok(), &["level 12"]);
}

#[test]
fn help_lists_the_commands_and_explains_each() {
    assert_says(
        &typed("help;help player").ok(),
        &["load FILE", "player o hard", "search takes depth"],
    );
}

#[test]
fn bad_input_gets_one_line_and_changes_nothing() {
    let folder = Folder::new().with("bad.c4", "connect4 game 1\nrows: 6\n");
    let cases: &[(&[u8], &str)] = &[
        (b"4", "column d is full"),
        (b"8", "a to g, or 1 to 7"),
        (b"0", "1 to 7"),
        (b"99999999999999999999999", "not a column"),
        (b"play", "usage: play COLUMN"),
        (b"undo 3", "usage: undo"),
        (b"udno", "did you mean `undo`"),
        (b"c2", "a disc there lands on c1"),
        (b"goto c1", "c1 was not played"),
        (b"level 13", "1 to 12"),
        (b"clock soon", "minutes"),
        (b"\x1b[2J", "\\u{1b}"),
        (b"\xff\xfd4", "not valid UTF-8"),
        (b"new 0 7", "rows must be from 1 to 26"),
        (b"new 6", "rows and columns"),
        (b"player z easy", "a side and a player"),
        (b"player o hrad", "did you mean `hard`"),
        (b"player o ./nobody", "cannot run"),
        (b"position 4444444", "column 4 is full"),
        (b"solve -1", "seconds"),
        (b"puzzle 99", "2 to 12"),
        (b"load bad.c4", "missing"),
        (b"load nothing.c4", "cannot load"),
        (b"save no/such/folder.c4", "cannot save"),
        (b"go", "human's turn"),
    ];
    for (line, cause) in cases {
        let ran = folder
            .piped("--o human", [b"position 444444\n", *line, b"\nmoves\n"].concat())
            .fails(0, cause);
        assert_eq!((ran.err.lines().count(), move_lists(&ran.out)), (1, vec!["444444"]), "{ran:?}");
    }
}

#[cfg(unix)]
#[test]
fn a_program_takes_a_seat_but_not_from_a_file() {
    let folder = Folder::new().with_script("bot", "echo 1");
    assert_eq!(move_lists(&folder.piped("--o ./bot", "4\nmoves\nsave g.c4\n").ok()), ["41"]);
    let ran = folder.piped("", "load g.c4\n4\nmoves\n").fails(0, "a file cannot start a program");
    assert_eq!(move_lists(&ran.out), ["414"]);
}

#[test]
fn why_explains_a_position_and_a_column() {
    let out = typed("player o human;position 445;why 1;position 121212;why").ok();
    assert_says(&out, &["can block only one", "X wins at once at a4"]);
}

#[test]
fn lines_lists_the_game_and_its_variations_and_prefixes_will_do() {
    let out = typed("player o human;position 4455667;goto 3;3;6;back;lines;u;q;lines").ok();
    let lines: Vec<_> = out.lines().filter(|line| line.starts_with("line: ")).collect();
    assert_eq!(lines, ["line: 4455667", "line: 44536"]);
    assert_says(&out, &["Took back g1"]);
    typed("re").fails(0, "could be `redo` or `resign` or `review`");
}

#[cfg(target_os = "linux")]
#[test]
fn a_piped_game_is_kept_only_if_asked() {
    let folder = Folder::new();
    let run =
        |arguments, input| feed(command(arguments).env("XDG_DATA_HOME", folder.path()), input).ok();
    let game = "position 445566\n7\n";
    run("--o level:2", game);
    assert_eq!(folder.path().read_dir().unwrap().count(), 0);
    run("--o level:2 --record", game);
    assert_says(&run("stats", ""), &["1 won, 0 drawn, 0 lost"]);
}

#[cfg(target_os = "linux")]
#[test]
fn that_a_game_is_not_rated_is_said_once() {
    let folder = Folder::new();
    let out =
        feed(command("--record").env("XDG_DATA_HOME", folder.path()), "4\nhint\nundo\nnew\n").ok();
    assert_eq!(out.matches("not rated").count(), 1, "{out}");
}

#[cfg(target_os = "linux")]
#[test]
fn a_game_that_was_left_is_resumed_in_another_run_and_on_another_machine() {
    let (home, away) = (Folder::new(), Folder::new());
    let run = |folder: &Folder, script: &str| {
        let mut repl = command("--o human --record");
        repl.env("XDG_DATA_HOME", folder.path()).current_dir(home.path());
        feed(&mut repl, script.replace(';', "\n")).ok()
    };
    let out = run(&home, "4;4;5;undo;new;resume;redo;moves;undo");
    assert_eq!(move_lists(&out), ["445"]);
    run(&home, "export all.json");
    let out = run(&away, "import all.json;games;resume 1;moves;redo;moves");
    assert_eq!(move_lists(&out), ["44", "445"]);
}

#[test]
fn every_kept_game_can_be_reached() {
    let out = typed(&format!("7;new;{}games;resume 41;moves", "1;new;".repeat(40))).ok();
    assert_says(&out, &["and 11 more", "moves: 7\n"]);
}

#[test]
fn a_computer_waits_while_the_player_looks_around() {
    let out = piped("--o easy --seed 1", "4\nundo\ngoto 1\nboard\nmoves\nback\nmoves\n").ok();
    assert_eq!(move_lists(&out), ["4", ""]);
}

#[test]
fn a_seeded_game_with_a_hint_stays_the_same() {
    let out = piped("--o easy --seed 1", "4\nhint\n4\n4\nmoves\n").ok();
    assert_eq!(move_lists(&out), ["434443"]);
    let by_level = piped("--seed 1", "level 4\n4\nhint\n4\n4\nmoves\n").ok();
    assert_eq!(move_lists(&by_level), move_lists(&out));
}

#[test]
fn a_deleted_line_comes_back() {
    let out = typed("position 4453;goto 2;1;promote;delete 2;undelete;lines").ok();
    assert_says(&out, &["`undelete` brings it back", "line: 441\nline: 4453\n"]);
    typed("undelete").fails(0, "no variation of this game has been deleted");
}

#[cfg(target_os = "linux")]
#[test]
fn the_first_game_counts() {
    let folder = Folder::new();
    let leftmost = "1\n2\n3\n4\n5\n6\n7\n".repeat(6);
    let out = feed(command("--record --seed 1").env("XDG_DATA_HOME", folder.path()), leftmost).out;
    assert_says(&out, &["O (medium)", "Your rating is now", " (-"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_file_that_is_not_text_is_named_and_the_rest_is_exported_but_never_over_more() {
    let (home, fresh) = (Folder::new(), Folder::new());
    let run = |data: &Folder, arguments: &str, script: &str| {
        let mut program = command(arguments);
        feed(program.env("XDG_DATA_HOME", data.path()).current_dir(home.path()), script)
    };
    run(&home, "--o human --record", "4\nnew\n5\n").ok();
    std::fs::create_dir(home.path().join("connect4/progress")).unwrap();
    for name in ["games/._x.json", "progress/._y.json"] {
        std::fs::write(home.path().join("connect4").join(name), b"\0\x05\x16\x07\xff").unwrap();
    }
    run(&home, "--record", "games\n").fails(0, "`._x` is left out: it is damaged");
    run(&home, "stats --export backup.json", "").fails(0, "`._x`").fails(0, "`._y`");
    let backup = home.read("backup.json");
    run(&fresh, "stats --export backup.json", "").fails(1, "it has 2 records that your progress");
    assert_eq!(home.read("backup.json"), backup);
    assert_says(&run(&fresh, "stats --import backup.json", "").ok(), &["Added 2 records"]);
    run(&fresh, "stats --export backup.json", "").ok();
}

#[test]
fn whatever_the_coach_names_is_on_the_boards_edge_and_can_be_typed() {
    let out = typed("d;D2;play e1;3;why f1;moves;goto d2;moves;player").ok();
    assert_eq!(move_lists(&out), ["4453", "44"]);
    assert_says(&out, &["| 1\n+---------------------+\n  a  b  c  d  e  f  g\n", "After f1"]);
    assert!(!out.contains("  1  2  3"), "{out}");
    assert_eq!(out.matches("X (human) against O (human)").count(), 2);
}

#[test]
fn a_board_that_the_repl_drew_is_read_back() {
    let out = typed("position 4453").ok();
    let board = Vec::from_iter(out.lines().rev().skip(1).take(8));
    let board = Vec::from_iter(board.into_iter().rev()).join("\n");
    assert_eq!(piped("solve --json", board).json()["score"], -2);
}

#[test]
fn a_player_resigns_and_then_mends_each_mistake() {
    let out = typed("a;d;a;resign;retry;d;next;moves").ok();
    assert_says(
        &out,
        &[
            "X wins by resignation",
            "move 1 was a1",
            "Find the better move for X",
            "Solved!",
            "last mistake",
        ],
    );
    assert_eq!(move_lists(&out), ["141"]);
}

#[test]
fn a_count_is_plain_for_a_script() {
    assert_says(&typed("new 3 4;count").ok(), &["from here: 356232\n"]);
}
