//! The REPL, driven through a pseudo-terminal.

#![cfg(unix)]

use rexpect::session::PtySession;

use crate::common::*;

struct Terminal(PtySession);

impl Terminal {
    /// Starts with `home` as the home and working folder.
    fn start(arguments: &str, home: &Folder) -> Self {
        let mut command = command(arguments);
        command
            .current_dir(home.path())
            .env("HOME", home.path())
            .env("TERM", "xterm")
            .env("NO_COLOR", "1")
            .env_remove("XDG_DATA_HOME");
        Self(rexpect::session::spawn_command(command, Some(60_000)).expect("a terminal"))
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        self.0.exp_string(text).expect("the text");
        self
    }

    /// Waits until the editor is reading keys, which it shows by asking for pastes to be marked.
    #[track_caller]
    fn types(&mut self, keys: &str) -> &mut Self {
        self.sees("\x1b[?2004h").sees("> ").presses(keys)
    }

    fn presses(&mut self, keys: &str) -> &mut Self {
        self.0.send(keys).and_then(|_| self.0.flush()).expect("a terminal");
        self
    }

    fn leaves(&mut self) {
        self.types("\x04").0.exp_eof().expect("an exit");
    }
}

#[test]
fn tab_completes_commands_players_columns_and_files() {
    let home = Folder::new();
    home.piped("--o human --rows 1 --cols 3", "1\n2\nsave tuesday.c4\n").ok();
    let mut terminal = Terminal::start("", &home);
    terminal.types("playe\to ha\t\r").sees("O is now played by hard");
    terminal.types("lo\ttue\t\r").sees("1 row by 3 columns");
    terminal.types("play \t\r").sees("Draw");
    terminal.leaves();
}

#[test]
fn hints_show_what_may_follow() {
    Terminal::start("", &Folder::new()).types("new").sees("[ROWS COLS [CONNECT]]");
}

#[test]
fn history_lasts_between_runs() {
    let home = Folder::new();
    Terminal::start("", &home).types("new 3 5\r").leaves();
    Terminal::start("", &home).types("\x1b[A\r").sees("3 rows by 5 columns").leaves();
}

#[test]
fn a_home_that_cannot_be_written_costs_only_the_history() {
    let home = Folder::new().with(".local", "").with("Library", "");
    Terminal::start("", &home)
        .types("moves\r")
        .sees("history will not be kept")
        .sees("moves: ")
        .leaves();
}

#[test]
fn ctrl_c_stops_a_search_or_a_computer_game_and_returns_to_the_prompt() {
    let home = Folder::new();
    let mut terminal = Terminal::start("--rows 8 --cols 9", &home);
    terminal.types("solve 3600\r").sees("positions searched").presses("\x03").sees("Stopped");
    terminal.types("player x easy\r").sees("O (medium) plays").presses("\x03").sees("Stopped");
    terminal.types("step\r").sees("plays");
    terminal.types("half a line\x03").sees("To leave");
    terminal.leaves();
}

#[test]
fn a_person_sees_a_count_in_thousands_and_their_clock_in_the_prompt() {
    let folder = Folder::new();
    let mut terminal = Terminal::start("--o human --rows 3 --cols 4", &folder);
    terminal.types("count\r").sees("356,232");
    terminal.types("clock 3\r").sees("X 3:00> ").presses("\r").leaves();
}

#[test]
fn a_pasted_board_is_one_position() {
    let paste = "\x1b[200~\rOXOXO\rXX\rOO\rOXO\r\rXXX\rO\r\x1b[201~\r";
    Terminal::start("", &Folder::new()).types(paste).sees("O (medium) plays g4").leaves();
}

#[test]
fn solve_draws_the_board_for_a_person() {
    Terminal::start("solve 4453", &Folder::new()).sees("(O) X  X").sees("O wins in 18 moves");
}
