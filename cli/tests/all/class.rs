//! A class's tournament, from its submissions to its report, and a student's own check.

#![cfg(unix)]

use std::process::Stdio;

use serde_json::Value;

use crate::common::*;

/// Only a test that is failing waits this long for a move.
const CLASS: &str = "tournament --entries class --report report --time-limit 60";
/// The body of a script that plays the first column with room.
const LEFTMOST: &str = "awk 'length($0) < 6 && !found { found = NR } END { print found }'";

fn class(entries: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, text) in entries {
        let path = folder.path().join("class").join(name);
        std::fs::create_dir_all(path.parent().expect("a folder")).expect("a folder");
        std::fs::write(path, text).expect("a file");
    }
    folder
}

fn script(body: &str) -> String {
    format!("#!/bin/sh\n{body}\n")
}

fn text(folder: &Folder, name: &str) -> String {
    String::from_utf8(folder.read(name)).expect("UTF-8")
}

fn names(list: &Value) -> Vec<&str> {
    let names = list.as_array().expect("a list").iter().flat_map(|own| own["name"].as_str());
    let mut names = Vec::from_iter(names);
    names.sort_unstable();
    names
}

#[test]
fn a_bad_entry_is_listed_with_its_cause_and_the_rest_play() {
    let folder = class(&[
        ("good", &script(LEFTMOST)),
        ("=1+1 <b>.sh", &script("echo '<i>\x1b[2J' >&2; echo sorry")),
        ("broken.c", "int main() { return undeclared; }"),
        ("endless/bot.toml", "build = 'sleep 600'\nrun = 'bot'"),
        ("essay.pdf", "%PDF"),
        ("packed.zip", "PK"),
        ("lost", "#!/no/such/shell\n"),
        (".DS_Store", ""),
    ]);
    let result = folder.run(&format!("{CLASS} --json --build-limit 5 Benchmark=level:4")).json();
    assert_eq!(names(&result["players"]), ["=1+1 <b>", "Benchmark", "good"]);
    assert_eq!(names(&result["excluded"]), ["broken", "endless", "essay", "lost", "packed"]);
    let causes = ["undeclared", "over 5 s", "no source file", "/no/such/shell", "unpack"];
    for (excluded, cause) in result["excluded"].as_array().unwrap().iter().zip(causes) {
        assert!(excluded["reason"].as_str().unwrap().contains(cause), "{excluded}");
    }
    assert!(text(&folder, "report/entry-broken.html").contains("undeclared"));
    let page = text(&folder, "report/entry-1-1-b.html");
    assert!(page.contains("sorry") && page.contains("connect4 try"));
    assert!(!page.contains("<b>") && !page.contains("<i>") && !page.contains('\x1b'));
    let standings = text(&folder, "report/standings.csv");
    assert!(standings.contains("\n3,\"'=1+1 <b>\",0,4,0,0,0,4,4,"), "{standings}");
    assert_eq!(standings.lines().count(), 9);
}

#[test]
fn a_place_in_the_alphabet_changes_nothing() {
    let only_as_x =
        script(&format!("board=$(cat); case $board in *X) echo \"$board\" | {LEFTMOST}; esac"));
    let folder =
        class(&[("adams", &only_as_x), ("middle", &script(LEFTMOST)), ("zhang", &only_as_x)]);
    let result =
        folder.run("tournament --entries class --time-limit 60 --games 4 --seed 1 --json").json();
    let [_, adams, zhang] = &result["players"].as_array().unwrap()[..] else { panic!("{result}") };
    assert_eq!((&adams["name"], &adams["forfeits"]), (&"adams".into(), &zhang["forfeits"]));
    assert_eq!(adams["points"], zhang["points"]);
    let games = result["games"].as_array().unwrap();
    assert_eq!(games.iter().filter(|game| game["first"] == "o").count(), 6);
}

#[test]
fn a_killed_run_carries_on_and_a_changed_entry_plays_again() {
    let folder = class(&[("a", ""), ("b", "")]);
    let [calls, gate] =
        ["calls", "gate"].map(|name| folder.path().join(name).display().to_string());
    let counted = script(&format!("echo >> '{calls}'; {LEFTMOST}"));
    // With no gate it waits on every board but an empty one, until the referee has gone.
    let waits = format!(
        "board=$(cat); case $board in *X*O*|*O*X*) while [ ! -f '{gate}' ]; do sleep 0.05; done; esac; echo 9"
    );
    let folder =
        folder.with("class/a", &counted).with("class/b", &counted).with("class/c", script(&waits));
    let mut run = command(&format!("{CLASS} --jobs 1"));
    let mut child =
        run.current_dir(folder.path()).stderr(Stdio::null()).stdout(Stdio::null()).spawn().unwrap();
    let log = folder.path().join("report/games.log");
    eventually(|| std::fs::read_to_string(&log).is_ok_and(|text| text.lines().count() > 1));
    child.kill().unwrap();
    child.wait().unwrap();
    let folder = folder.with("gate", "");
    let before = text(&folder, "report/games.log");

    let first = folder.run(&format!("{CLASS} --json")).json();
    let after = text(&folder, "report/games.log");
    assert!(after.starts_with(&before) && after.lines().count() == 7, "{after}");
    assert_eq!(folder.run(&format!("{CLASS} --json")).json(), first);
    assert_eq!(text(&folder, "report/games.log"), after);

    let folder = folder.with("class/c", script(LEFTMOST));
    let mended = folder.run(&format!("{CLASS} --json")).json();
    assert!(mended["games"].as_array().unwrap().iter().all(|game| game["detail"].is_null()));
    assert_eq!(text(&folder, "report/games.log").lines().count(), 7 + 4);
    folder.run(&CLASS.replace("60", "61")).fails(1, "other settings");
}

#[test]
fn version_1_of_the_log_is_read_and_damage_to_it_is_named() {
    let sample = include_str!("../samples/v1.games.log");
    let with_log = |log: &str| {
        let folder = class(&[("a", &script("echo 9"))]);
        std::fs::create_dir(folder.path().join("report")).unwrap();
        folder.with("report/games.log", log)
    };
    let folder = with_log(&format!("{sample}123 [{{\"cut off"));
    let result = folder.run(&format!("{CLASS} --json easy")).json();
    assert_eq!(result["games"].as_array().unwrap().len(), 2);
    assert_eq!(text(&folder, "report/games.log"), sample);
    let damaged = with_log(&sample.replacen("round", "rounb", 1));
    damaged.run(&format!("{CLASS} easy")).fails(1, "line 2 is damaged");
}

#[test]
fn a_report_replaces_nothing_that_is_not_its_own() {
    let folder = class(&[("a", &script(LEFTMOST)), ("../report/standings.csv", "name,mark\n")]);
    folder.run(&format!("{CLASS} easy")).fails(1, "standings.csv");
    assert_eq!(text(&folder, "report/standings.csv"), "name,mark\n");
    folder.run("tournament --entries class --report class/out easy").fails(1, "outside");
    folder.run("tournament --entries nowhere").fails(1, "nowhere");
}

#[test]
fn a_time_out_under_our_own_load_is_asked_again_alone() {
    let folder = class(&[("a", &script(LEFTMOST))]);
    let mark = folder.path().join("was slow").display().to_string();
    // It is slow at the first real position that it is asked, and never again.
    let body = format!(
        "board=$(cat; echo .); case $board in *X*O*) mkdir '{mark}' 2>/dev/null && sleep 600; esac\necho \"$board\" | {LEFTMOST}"
    );
    let folder = folder.with("class/b", script(&body));
    let result = folder.run("tournament --entries class --jobs 2 --time-limit 3 --json").json();
    assert!(folder.path().join("was slow").exists());
    assert!(result["games"].as_array().unwrap().iter().all(|game| game["detail"].is_null()));
}

#[test]
fn try_finds_what_the_referee_would() {
    let folder = class(&[
        ("good", &script(LEFTMOST)),
        ("stubborn", &script("echo thinking >&2; echo 4")),
        ("slow", &script("sleep 600")),
        ("broken.rs", "fn main() { undeclared }"),
    ]);
    let printed = folder.run("try class/good --games 2 --time-limit 60").ok();
    for words in ["one cell left", "a full column", "O to move", "Plays like level", "no fault"] {
        assert!(printed.contains(words), "{printed}");
    }
    let ran = folder.run("try class/stubborn --time-limit 60").fails(1, "faults");
    assert!(ran.out.contains("is full") && ran.out.contains("| thinking"), "{}", ran.out);
    let ran = folder.run("try class/slow --time-limit 0.1 --position 4").fails(1, "1 fault");
    assert!(ran.out.contains("still running"), "{}", ran.out);
    folder.run("try class/broken.rs").fails(1, "undeclared");
    folder.run("try class/nobody").fails(1, "no file or folder");
}
