//! Programs with arguments, programs that are kept running, and a match's verdict.

#![cfg(unix)]

use crate::common::*;
use serde_json::{Value, json};

/// Plays the first column that has room. `$1` is a command to run before each answer.
const KEPT: &str = r#"echo $$ >> starts; echo thinking >&2
while :; do move=; for c in 1 2 3 4 5 6 7; do read discs || exit; [ -z "$move" ] && [ ${#discs} -lt 6 ] && move=$c; done
read side; eval "$1"; echo $move; done"#;

fn matched(folder: &Folder, player: &str, flags: &str) -> Value {
    let mut command = command("match --json --quiet --seed 1 --jobs 1");
    feed(
        command.args([player, "easy"]).args(flags.split_whitespace()).current_dir(folder.path()),
        "",
    )
    .json()
}

fn reasons(result: &Value) -> Vec<&str> {
    result["games"]
        .as_array()
        .expect("games")
        .iter()
        .flat_map(|game| game["reason"].as_str())
        .collect()
}

fn starts(folder: &Folder) -> Vec<String> {
    String::from_utf8_lossy(&folder.read("starts")).lines().map(str::to_owned).collect()
}

#[test]
fn run_passes_arguments_as_a_shell_would_split_them() {
    let folder =
        Folder::new().with_script("bot", r#"[ "$1" = "a b" ] && [ "$3" = '$HOME' ] && echo $2"#);
    let result = matched(&folder, "run:./bot 'a b' 4 $HOME", "--games 1");
    assert!(result["games"][0]["moves"].as_str().unwrap().starts_with('4'));
    for (player, cause) in
        [("run:", "no command"), ("run:'x", "quote"), ("keep:no-such-thing", "not installed")]
    {
        feed(command("match easy").arg(player), "").fails(1, cause);
    }
}

#[test]
fn a_kept_bot_starts_once_with_its_own_allowance_and_is_ended() {
    let folder = Folder::new()
        .with_script("bot", &format!("sleep 1.2; sleep 600 & echo $! > child\n{KEPT}"));
    let result = matched(&folder, "keep:./bot", "--games 4");
    assert_eq!((reasons(&result), starts(&folder).len()), (vec!["line"; 4], 1));
    let child = String::from_utf8(folder.read("child")).unwrap();
    for process in [starts(&folder)[0].as_str(), child.trim()] {
        let state =
            || feed(std::process::Command::new("ps").args(["-o", "stat=", "-p", process]), "").out;
        eventually(|| state().trim().is_empty() || state().contains('Z'));
    }
}

#[test]
fn a_kept_bot_forfeits_one_game_and_is_started_again() {
    for (fault, reason) in
        [("exit 3", "illegal"), ("sleep 600", "timeout"), ("echo oops", "illegal")]
    {
        let folder = Folder::new().with_script("bot", KEPT);
        let player = format!("keep:./bot '[ -e failed ] || {{ touch failed; {fault}; }}'");
        let result = matched(&folder, &player, "--games 2 --start-up 1 --save games");
        assert_eq!((reasons(&result), starts(&folder).len()), (vec![reason, "line"], 2));
        let players = &folder.run("review games --json").json()["players"];
        assert_eq!((&players[0]["name"], &players[1]["wins"]), (&json!(player), &json!(2)));
    }
}

#[test]
fn our_bot_can_be_kept() {
    let result =
        matched(&Folder::new(), &format!("keep:'{BOT}' --keep --player hard"), "--time-limit 30");
    assert_eq!(reasons(&result), ["line"; 2]);
}

#[test]
fn programs_with_no_chance_in_them_get_openings_after_their_first_two_games() {
    let folder = Folder::new().with_script("bot", KEPT);
    let players = "match keep:./bot keep:./bot --games 20 --seed 1 --time-limit 30";
    let result = folder.run(&format!("{players} --json --save games")).json();
    let games = result["games"].as_array().unwrap();
    let openings = Vec::from_iter(games.iter().map(|game| game["opening"].as_u64().unwrap()));
    assert_eq!(openings, [&[0; 2][..], &[6; 18]].concat());
    assert_eq!(result["repeats"], 0);
    let start = |game: &Value| game["moves"].as_str().unwrap()[..6].to_owned();
    for pair in games.chunks(2) {
        assert!(start(&pair[0]) == start(&pair[1]) && pair[0]["first"] != pair[1]["first"]);
    }
    assert_eq!(folder.path().join("games").read_dir().unwrap().count(), 20);
    let saved = String::from_utf8(folder.read("games/game-0003.c4")).unwrap();
    assert!(saved.contains("\n# Opening: 6 moves\n# Result: "), "{saved}");
    assert!(folder.run(players).ok().contains("18 games started from a random opening"));
}

#[test]
fn repeated_games_count_once_in_the_points_and_the_ratings() {
    let folder = Folder::new().with_script("bot", KEPT);
    let players = "match keep:./bot keep:./bot --openings 0 --time-limit 30";
    let play = |games| folder.run(&format!("{players} --json --games {games}")).json();
    let (many, two) = (play(40), play(2));
    assert_eq!((&many["repeats"], &many["lead"]), (&json!(38), &two["lead"]));
    for key in ["points", "wins", "losses"] {
        assert_eq!(many["players"][0][key], two["players"][0][key]);
    }
    let table = folder.run(&format!("{players} -q --games 6")).ok();
    assert!(table.contains("4 of the 6 games repeated"));
}

#[test]
fn a_sequential_test_stops_by_itself_either_way() {
    for (players, accepted) in [("medium random", "H1"), ("random medium", "H0")] {
        let result =
            run(&format!("match {players} --sprt 0,50 --games 2000 --seed 1 --json")).json();
        assert_eq!(result["sprt"]["accepted"], accepted);
        assert!(reasons(&result).len() < 2000);
    }
}

#[test]
fn a_sequential_test_counts_no_game_after_its_decision() {
    let with_jobs = |jobs: usize| {
        let flags = format!("--sprt 0,50 --games 400 --seed 1 --json --jobs {jobs}");
        run(&format!("match medium random {flags}")).json()
    };
    let (alone, crowded) = (with_jobs(1), with_jobs(16));
    let by_score = crowded["sprt"]["pairs"].as_array().unwrap();
    let pairs: u64 = by_score.iter().map(|pairs| pairs.as_u64().unwrap()).sum();
    assert_eq!(reasons(&crowded).len() as u64, 2 * pairs);
    assert_eq!(crowded["games"], alone["games"]);
    assert_eq!(crowded["lead"], alone["lead"]);
}

#[test]
fn a_kept_program_that_falls_one_answer_behind_is_named_and_gets_no_grade() {
    let read = "for line in 1 2 3 4 5 6 7 8; do read discs || exit; done";
    // Its extra line comes before it has read anything, or after the next question has been put.
    let early = format!("echo 4; sleep 1; while :; do {read}; echo 4; done");
    let late =
        format!("{read}; echo 4; {read}; echo 4; while :; do sleep 0.02; echo 4; {read}; done");
    for script in [early, late] {
        let folder = Folder::new().with_script("bot", &script).with("p.txt", "1\n3\n55\n");
        let ran =
            folder.run("grade keep:./bot -f p.txt --time-limit 30").fails(1, "answers no question");
        assert_eq!(ran.out, "");
    }
}

#[test]
fn sprt_takes_only_a_figure_for_its_value() {
    let elo0 = |flags: &str| {
        run(&format!("match {flags} --games 2 --json")).json()["sprt"]["elo0"].clone()
    };
    assert_eq!(elo0("easy random --sprt --seed 1"), 0.0);
    assert_eq!(elo0("--sprt easy random"), 0.0);
    assert_eq!(elo0("easy random --sprt -5,5"), -5.0);
}
