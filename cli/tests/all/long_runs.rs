//! Nothing is lost to a signal, a kill, a second run or a faulty program.

#![cfg(unix)]

use std::io::{Read, Write};
use std::process::{Child, Command, Stdio};

use crate::common::*;

fn signal(child: &Child, name: &str) {
    feed(Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]), "").ok();
}

fn start(mut command: Command, folder: &Folder) -> Child {
    let piped = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    piped.current_dir(folder.path()).spawn().expect("a program")
}

/// `connect4` with `arguments`, in a shell that has run `setting`.
fn in_shell(setting: &str, arguments: &str) -> Command {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("{setting}; exec \"$0\" {arguments}"), CONNECT4]);
    shell
}

fn files(folder: &Folder, name: &str) -> usize {
    folder.path().join(name).read_dir().map_or(0, Iterator::count)
}

#[test]
fn two_runs_share_a_folder() {
    let folder = Folder::new();
    let mut first =
        start(command("match human human --rows 1 --cols 1 --games 20 -q --save games"), &folder);
    let mut moves = first.stdin.take().unwrap();
    moves.write_all(b"1\n").unwrap();
    eventually(|| files(&folder, "games") == 1);
    folder.run("match random random --games 20 -q --save games").ok();
    moves.write_all("1\n".repeat(19).as_bytes()).unwrap();
    assert!(first.wait().unwrap().success());
    assert_eq!(files(&folder, "games"), 40);
}

#[test]
fn a_signal_at_a_humans_prompt_gives_the_results_so_far() {
    for name in ["INT", "TERM"] {
        let folder = Folder::new();
        let mut referee =
            start(command("match human human --rows 1 --cols 1 --json --save games"), &folder);
        let mut moves = referee.stdin.take().unwrap();
        moves.write_all(b"1\n").unwrap();
        eventually(|| files(&folder, "games") == 1);
        signal(&referee, name);
        let output = referee.wait_with_output().unwrap();
        assert!(String::from_utf8_lossy(&output.stdout).contains(r#""draws":1"#), "{output:?}");
        assert!(!output.status.success());
    }
}

#[test]
fn a_hang_up_is_ignored_under_nohup() {
    let folder = Folder::new();
    let arguments = "match human human --rows 1 --cols 1 -q --save games";
    let mut referee = start(in_shell("trap '' HUP", arguments), &folder);
    let mut moves = referee.stdin.take().unwrap();
    moves.write_all(b"1\n").unwrap();
    eventually(|| files(&folder, "games") == 1);
    signal(&referee, "HUP");
    moves.write_all(b"1\n").unwrap();
    assert!(referee.wait().unwrap().success());
}

#[test]
fn a_script_that_cannot_start_is_found_before_the_first_game() {
    for (script, cause) in [
        ("#!/bin/sh\r\necho 4\r\n", "CRLF"),
        ("#!/usr/bin/env sh\r\necho 4\r\n", "CRLF"),
        ("echo 4\n", "no #! line"),
        ("#!/no/such/shell\n", "not installed"),
    ] {
        let folder = Folder::new().with("bot", script);
        feed(Command::new("chmod").arg("+x").arg(folder.path().join("bot")), "").ok();
        assert_eq!(folder.run("tournament easy medium ./bot").fails(1, cause).out, "");
    }
}

#[test]
fn a_later_failure_to_start_is_a_forfeit_that_quiet_still_names() {
    let folder = Folder::new().with_script("bot", "rm bot; echo 4");
    let out = folder.run("match ./bot easy --quiet --jobs 1 --time-limit 30").ok();
    assert!(out.contains("./bot forfeited 2 games: it could not be started"), "{out}");
}

#[test]
fn a_move_stands_after_a_lone_carriage_return_or_with_a_failing_status() {
    for script in ["printf 'thinking\\r1\\r'", "echo 1; exit 3"] {
        let folder = Folder::new().with_script("bot", script);
        let result = folder
            .run("match ./bot easy --rows 1 --cols 1 --games 1 --json --time-limit 30")
            .json();
        assert_eq!(result["games"][0]["reason"], "full", "{script}");
    }
}

#[test]
fn a_save_that_fails_or_is_killed_leaves_the_earlier_file_and_no_other() {
    // With no room for files, a write ends the program, or fails if that signal is ignored.
    let killed = cfg!(target_os = "linux").then_some("ulimit -c 0; ulimit -f 0");
    for setting in killed.into_iter().chain(["trap '' XFSZ; ulimit -f 0"]) {
        let folder = Folder::new();
        folder.piped("--o human", "4\nsave game.c4\n").ok();
        let earlier = folder.read("game.c4");
        let ran = feed(in_shell(setting, "--o human").current_dir(folder.path()), "save game.c4\n");
        assert!(ran.code.is_none() || ran.err.contains("cannot save"), "{ran:?}");
        assert_eq!((folder.read("game.c4"), files(&folder, ".")), (earlier, 1));
    }
}

#[test]
fn save_replaces_another_kind_of_file_only_when_told_to() {
    let folder = Folder::new().with("notes.txt", "my notes");
    folder.piped("", "save notes.txt\n").fails(0, "not a saved game");
    assert_eq!(folder.read("notes.txt"), b"my notes");
    folder.piped("", "save --replace notes.txt\nsave notes.txt\nload notes.txt\n").ok();
}

#[test]
fn a_flipped_bit_in_a_part_costs_only_its_record_and_is_reported() {
    let folder = Folder::new();
    let build = |shard| {
        folder
            .run(&format!("book build --rows 4 --cols 5 --memory 8 --depth 4 --shard {shard} -o p"))
    };
    build("1/2").ok();
    build("2/2").ok();
    let mut bytes = folder.read("p");
    bytes[20] ^= 1;
    std::fs::write(folder.path().join("p"), &bytes).unwrap();
    let err = build("2/2").fails(0, "damaged or cut off at byte 14").err;
    assert!(err.contains("Carrying on"), "{err}");
    assert_eq!(folder.read("p"), bytes);
    build("1/2").fails(0, "lost");
    folder.run("book merge p -o book").fails(0, "lost");
    folder.run("book verify book --memory 8").ok();
}

#[test]
fn two_builds_of_one_book_finish_or_name_each_other() {
    for _ in 0..10 {
        let folder = Folder::new();
        let build =
            || start(command("book build --rows 4 --cols 4 --memory 8 --depth 2 -o book"), &folder);
        for output in [build(), build()].map(|child| child.wait_with_output().unwrap()) {
            let err = String::from_utf8_lossy(&output.stderr);
            assert!(output.status.success() || err.contains("another build"), "{err}");
        }
        folder.run("book verify book --memory 8").ok();
    }
}

#[test]
fn a_stopped_solve_carries_on_from_its_checkpoint_with_other_memory() {
    let folder = Folder::new().with("notes.txt", "mine");
    let solve =
        |more: &str| folder.piped(&format!("solve --rows 6 --cols 6 --threads 1 {more}"), "\n");
    solve("--checkpoint kept --memory 64 --time-limit 0.001").fails(1, "out of time");
    assert_eq!(solve("--checkpoint kept --memory 32").fails(0, "Carrying on from").out, " -1\n");
    folder.run("solve --checkpoint kept 4453").fails(1, "is for 6 rows by 6 columns");
    solve("--checkpoint notes.txt").fails(1, "not a checkpoint");
    assert_eq!(folder.read("notes.txt"), b"mine");
}

#[test]
fn a_checkpoint_is_locked_and_a_run_that_searches_nothing_loses_nothing() {
    let folder = Folder::new();
    let solve = "solve --rows 6 --cols 6 --threads 1 --checkpoint kept";
    folder.piped(&format!("{solve} --memory 64"), "\n").ok();
    let whole = folder.read("kept");
    folder.run(&format!("{solve} --memory 1 99")).fails(1, "no such column");
    assert!(folder.read("kept") == whole && whole.len() > 100_000);

    let mut waiting = start(command(solve), &folder);
    // It says that it carries on once it has the lock.
    waiting.stderr.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    folder.run(&format!("{solve} 44")).fails(1, "another run");
    drop(waiting.stdin.take());
    assert!(waiting.wait().unwrap().success());
    assert_eq!(files(&folder, "."), 1);
}
