//! Matches, tournaments and tuning, with built-in players and with mock programs.

use serde_json::{Value, json};

use crate::common::*;

fn column<'a>(list: &'a Value, key: &str) -> Vec<&'a Value> {
    list.as_array().expect("a list").iter().map(|item| &item[key]).collect()
}

#[test]
fn a_match_alternates_the_start_and_scores_by_the_rules() {
    let result = run("match random medium --games 4 --seed 1 --json").json();
    assert_eq!(column(&result["games"], "first"), ["x", "o", "x", "o"]);
    assert_eq!(column(&result["games"], "x"), ["random"; 4]);
    assert_eq!(column(&result["games"], "reason"), ["line"; 4]);
    assert_eq!(column(&result["players"], "name"), ["medium", "random"]);
    assert_eq!(column(&result["players"], "points"), [16, 4]);
    let drawn = run("match easy easy --rows 2 --cols 2 --json").json();
    assert_eq!(
        (column(&drawn["players"], "points"), &drawn["games"][0]["winner"]),
        (vec![&json!(4); 2], &Value::Null)
    );
}

#[test]
fn a_match_shows_boards_unless_it_is_quiet() {
    assert!(run("match easy medium").ok().contains("+---"));
    let quiet = run("match easy medium --quiet").ok();
    assert!(quiet.lines().count() == 3 && quiet.contains("slowest"), "{quiet}");
}

#[test]
fn a_human_plays_from_stdin_and_may_leave() {
    let ran = piped("match human human --games 2 --json", "1\n2\nnine\n1\n2\n1\n2\n1\nquit\n")
        .fails(1, "`nine` is not a column")
        .fails(1, "stopped after 1 of 2");
    assert!(ran.out.contains(r#""moves":"1212121""#));
}

#[test]
fn openings_are_played_from_both_sides() {
    let result =
        run("match search:depth=1 search:depth=2 --games 6 --openings 4 --seed 1 --json").json();
    let openings: Vec<_> = column(&result["games"], "moves")
        .iter()
        .map(|moves| &moves.as_str().unwrap()[..4])
        .collect();
    assert!(openings.chunks(2).all(|pair| pair[0] == pair[1]));
    assert!(openings[0] != openings[2] && openings[2] != openings[4]);
    run("match easy easy --openings 50").fails(1, "no playable opening");
}

#[test]
fn players_that_repeat_themselves_get_openings_on_any_number_of_jobs() {
    let players = "tournament search:depth=2 search:depth=3 random --games 30 --seed 1 --json";
    let result = run(&format!("{players} --jobs 1")).json();
    assert_eq!(run(&format!("{players} --jobs 7")).json()["games"], result["games"]);
    assert_eq!(result["repeats"], 0);
    for player in result["players"].as_array().unwrap() {
        let games = ["wins", "draws", "losses"].map(|key| player[key].as_u64().unwrap());
        assert_eq!(games.iter().sum::<u64>(), 60);
    }
    let games = result["games"].as_array().unwrap();
    let with_openings =
        |o: &str| games.iter().filter(|game| game["o"] == o && game["opening"] == 6).count();
    assert!(with_openings("search:depth=3") > 15);
    assert_eq!(with_openings("random"), 0);
}

#[test]
fn a_board_with_no_long_opening_gets_shorter_ones() {
    for size in ["--connect 2", "--rows 1 --cols 1"] {
        let result = run(&format!("match hard hard --games 40 --seed 1 --json {size}")).json();
        assert_eq!(result["games"].as_array().unwrap().len(), 40);
    }
}

#[test]
fn adaptive_is_refused_where_it_would_be_told_no_result() {
    for command in ["grade adaptive", "bot --player adaptive"] {
        run(command).fails(2, "choose a level");
    }
}

#[test]
fn a_tournament_repeats_by_seed_on_any_number_of_jobs_and_saves_its_games() {
    let (folder, players) =
        (Folder::new(), "tournament random easy search:depth=3 --games 4 --seed 5");
    let result = folder.run(&format!("{players} --json --jobs 1 --save games")).json();
    assert_eq!(
        folder.run(&format!("{players} --json --jobs 3 --save games")).json()["games"],
        result["games"]
    );
    assert_eq!(result["players"][0]["name"], "search:depth=3");
    assert_eq!(folder.path().join("games").read_dir().unwrap().count(), 24);
    let moves = format!("moves: {}\n", result["games"][0]["moves"].as_str().unwrap());
    assert!(folder.piped("", "load games/game-0001.c4\nmoves\n").ok().ends_with(&moves));
    let table = run(players).ok();
    assert!(table.contains("Elo (95%)") && table.contains("v 3"), "{table}");
}

#[test]
fn tuning_improves_bad_weights_and_prints_a_player() {
    let result = run("tune --depth 1 --games 1500 --test-games 200 --from search:attack=0,block=0,centre=-3,threat=0,parity=0 --seed 1 --json").json();
    assert!(result["elo"].as_i64() > result["elo_margin"].as_i64(), "{result}");
    run(&format!("match easy {} --quiet", result["player"].as_str().unwrap())).ok();
}

#[test]
fn our_bot_plays_as_an_outside_program_on_any_size() {
    for size in ["", "--rows 4 --cols 5 --connect 3"] {
        let result = feed(
            command(&format!("match --time-limit 30 --seed 1 --json {size}")).args([BOT, "random"]),
            "",
        )
        .json();
        assert_eq!(
            (&result["games"][0]["winner"], column(&result["players"], "forfeits")),
            (&json!("x"), vec![&json!(0); 2])
        );
    }
}

#[cfg(unix)]
mod programs {
    use std::process::{Command, Stdio};

    use super::*;

    /// Starts a child that outlives the script, and notes its number.
    const LEAVE_CHILD: &str = "sleep 300 & echo $! > child.new; mv child.new child";

    fn first_game(script: &str, flags: &str) -> Value {
        let folder = Folder::new().with_script("bot", script);
        folder.run(&format!("match ./bot ./bot --games 1 --quiet --json {flags}")).json()["games"]
            [0]
        .take()
    }

    fn assert_child_ends(folder: &Folder) {
        let child = String::from_utf8_lossy(&folder.read("child")).trim().to_owned();
        // Gone, or dead and waiting for the system to notice.
        eventually(|| {
            let state = feed(Command::new("ps").args(["-o", "stat=", "-p", &child]), "").out;
            state.trim().is_empty() || state.contains('Z')
        });
    }

    #[test]
    fn a_program_gets_the_board_and_no_arguments_and_its_last_line_counts() {
        let folder = Folder::new().with_script(
            "bot",
            "cat >> seen; echo $# arguments; echo 9; printf ' 2 \\r\\n\\n'; echo 3 >&2",
        );
        let ran = folder.run(
            "match ./bot ./bot --rows 2 --cols 3 --json --show-output --time-limit 30 --jobs 1",
        );
        assert!(ran.err.contains("./bot: 0 arguments\n./bot: 9\n./bot: 3\n"), "{ran:?}");
        assert!(ran.out.contains(r#""moves":"22""#), "{ran:?}");
        assert!(
            String::from_utf8_lossy(&folder.read("seen"))
                .starts_with("\n\n\nX\n\nX\n\nO\n\nXO\n\nX\n\n\n\nO\n")
        );
    }

    #[test]
    fn a_saved_game_gives_the_cause_of_a_forfeit() {
        let folder = Folder::new().with_script("bot", "echo 4");
        folder.run("match ./bot ./bot --games 1 --quiet --time-limit 30 --save .").ok();
        let saved = String::from_utf8_lossy(&folder.read("game-0001.c4")).into_owned();
        assert!(saved.ends_with("# Result: X (./bot) forfeits: column 4 is full\n"), "{saved}");
        let story =
            "X (./bot) against O (./bot): O won, since X forfeited at move 4 (column 4 is full).";
        let bare = run("review 444444").ok();
        assert_eq!(
            folder.run("review game-0001.c4").ok(),
            bare.replace("Result: not finished.\nNo move changed the result.", story)
        );
    }

    #[test]
    fn a_forfeit_keeps_the_end_of_stderr_as_plain_text() {
        let crash = "{ seq 100000; echo 'forfeit: O'; printf '%0900d\\n' 0; \
            printf 'KeyError: \\033[2J\\n'; } >&2; exit 1";
        for player in ["./bot", "keep:./bot"] {
            let folder = Folder::new().with_script("bot", crash);
            let flags = "--games 1 --quiet --json --time-limit 30 --save .";
            let game = &folder.run(&format!("match {player} easy {flags}")).json()["games"][0];
            let last = r"KeyError: \u{1b}[2J";
            let detail = game["detail"].as_str().unwrap();
            assert!(detail.ends_with(&format!("its stderr ends with `{last}`")), "{detail}");

            let mut lines = Vec::from_iter((99_984..=100_000).map(|line| line.to_string()));
            lines.extend(["forfeit: O".to_owned(), "0".repeat(200) + "...", last.to_owned()]);
            assert_eq!(game["stderr"], lines.join("\n"));

            let mut ending = format!("# forfeit: X\n# Result: X ({player}) forfeits: {detail}\n");
            ending.extend(lines.iter().map(|line| format!("# stderr: {line}\n")));
            let saved = String::from_utf8(folder.read("game-0001.c4")).unwrap();
            assert!(saved.ends_with(&ending), "{saved}");
        }
    }

    #[test]
    fn a_time_out_keeps_stderr_too() {
        let folder = Folder::new()
            .with_script("bot", "read column; echo loading >&2; echo 4; exec sleep 300");
        // The first answer has all the time that it needs, so only the second is late.
        let flags = "--games 1 --quiet --json --time-limit 0.3 --start-up 60";
        let game = &folder.run(&format!("match keep:./bot easy {flags}")).json()["games"][0];
        assert_eq!([&game["reason"], &game["stderr"]], ["timeout", "loading"]);
    }

    #[test]
    fn stderr_is_no_move_in_a_grade_or_the_terminal_either() {
        let folder = Folder::new()
            .with_script("talker", "echo 1; echo 'debug: searched 7 nodes' >&2")
            .with_script("crasher", "echo Traceback >&2; echo KeyError >&2; exit 1")
            .with("p.txt", "121212\n");
        let grade = |player| folder.run(&format!("grade {player} -f p.txt --json --time-limit 30"));
        assert_eq!(grade("./talker").json()["perfect"], 1.0);
        grade("./crasher").fails(0, "stderr: Traceback\nstderr: KeyError\n");
        let played = folder.piped("--x human --o ./talker", "4\nmoves\n");
        assert!(played.out.ends_with("moves: 41\n"), "{played:?}");
        let crashed = folder.piped("--x human --o ./crasher", "4\n");
        assert!(crashed.err.contains("its stderr ends with `KeyError`"), "{crashed:?}");
    }

    #[test]
    fn a_wrong_answer_is_illegal() {
        for (script, moves, detail) in [
            ("printf 'four\\033[2J\\377'", "", "not a column"),
            ("true", "", "printed nothing"),
            ("echo oops; exit 3", "", "crashed"),
            ("kill -SEGV $$", "", "crashed"),
            ("echo 8", "", "no column 8"),
            ("echo 0", "", "not a column"),
            ("echo 4 >&2", "", "nothing on stdout; its stderr ends with `4`"),
            ("echo 4; echo 5 >&2", "444444", "column 4 is full"),
            ("echo 4", "444444", "column 4 is full"),
        ] {
            let game = first_game(script, "--time-limit 30");
            assert_eq!(
                [&game["reason"], &game["winner"], &game["moves"]],
                ["illegal", "o", moves],
                "{script}"
            );
            let found = game["detail"].as_str().unwrap();
            assert!(found.contains(detail) && !found.contains('\u{1b}'), "{found}");
        }
    }

    #[test]
    fn the_deadline_is_absolute() {
        for script in [
            "sleep 300",
            "echo 4; sleep 300",
            "while echo 4; do sleep 0.05; done",
            "yes 4",
            "cat /dev/zero",
            "trap '' TERM INT; exec >&- 2>&-; sleep 300",
        ] {
            assert_eq!(first_game(script, "--time-limit 0.3")["reason"], "timeout", "{script}");
        }
    }

    #[test]
    fn a_long_output_still_ends_in_a_move() {
        let game = first_game(
            "yes thinking | head -n 300000; echo 1; yes '' | head -n 100000",
            "--time-limit 30 --rows 1 --cols 1",
        );
        assert_eq!(game["reason"], "full");
    }

    #[test]
    fn a_forfeit_scores_nothing_and_one_for_the_opponent() {
        let result = Folder::new()
            .with_script("bot", "true")
            .run("match ./bot easy --json --quiet --time-limit 30")
            .json();
        assert_eq!(column(&result["players"], "points"), [2, 0]);
        assert_eq!(column(&result["players"], "forfeits"), [0, 2]);
    }

    #[test]
    fn the_last_cell_can_be_won_or_forfeited() {
        for (moves, reason, winner) in
            [(LAST_CELL, "line", "o"), (&LAST_CELL[..41], "illegal", "x")]
        {
            // The input has a letter for each disc, and one for the side to move.
            let script = format!("ply=$(tr -cd XO | wc -c); echo {moves} | cut -c $ply");
            let game = first_game(&script, "--time-limit 30");
            assert_eq!([&game["reason"], &game["winner"], &game["moves"]], [reason, winner, moves]);
        }
    }

    #[test]
    fn children_that_hold_the_pipe_are_ended_and_cost_nothing() {
        let folder = Folder::new().with_script("bot", &format!("{LEAVE_CHILD}; echo 1"));
        let result = folder
            .run("match ./bot easy --rows 1 --cols 1 --games 1 --json --time-limit 30")
            .json();
        assert_eq!(result["games"][0]["reason"], "full");
        assert_child_ends(&folder);
    }

    #[test]
    fn a_signal_to_the_referee_ends_the_programs_whole_group() {
        for signal in ["INT", "TERM"] {
            let folder = Folder::new().with_script("bot", &format!("{LEAVE_CHILD}; wait"));
            let mut referee = command("match ./bot easy --quiet --time-limit 300 --jobs 1")
                .current_dir(folder.path())
                .stderr(Stdio::null())
                .spawn()
                .unwrap();
            eventually(|| folder.path().join("child").exists());
            feed(Command::new("sh").args(["-c", &format!("kill -{signal} {}", referee.id())]), "")
                .ok();
            assert!(!referee.wait().unwrap().success());
            assert_child_ends(&folder);
        }
    }

    #[test]
    fn a_program_that_cannot_run_is_an_error_before_any_game() {
        let folder = Folder::new().with("plain", "echo 4");
        for (path, cause) in [
            ("./missing", "cannot run ./missing"),
            ("./plain", "not executable"),
            ("./", "not a file"),
        ] {
            assert_eq!(
                folder
                    .run(&format!("tournament easy medium {path} --save games"))
                    .fails(1, cause)
                    .out,
                ""
            );
            assert!(!folder.path().join("games").exists());
        }
    }
}
