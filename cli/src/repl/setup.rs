//! Starting games, seating players, and saving and loading.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail, ensure};
use clap::Parser;
use connect4_core::format::read_link;
use connect4_core::text::{printable, quote};
use connect4_core::{Board, Game, Side, Size};
use connect4_solver::session::{LoadError, SavedGame, Seat};

use super::editor::player_names;
use super::{Repl, commands, split};
use crate::options::Reading;
use crate::output::{self, note, say};
use crate::referee::Program;
use crate::{draw, input};

const READING_FLAGS: [&str; 6] =
    ["--base", "--field", "--to-move", "--layout", "--format", "--zero-based"];

/// A file's name as a person types it or Tab completes it: perhaps quoted, escaped, or under `~`.
fn path(text: &str) -> PathBuf {
    let unquoted = ['"', '\'']
        .iter()
        .find_map(|&quote| text.strip_prefix(quote).map(|rest| rest.trim_end_matches(quote)));
    let name = unquoted.map_or_else(
        || rustyline::completion::unescape(text, cfg!(unix).then_some('\\')),
        Into::into,
    );
    match (name.strip_prefix("~/"), std::env::home_dir()) {
        (Some(rest), Some(home)) => home.join(rest),
        _ => name.as_ref().into(),
    }
}

/// The flags for reading that `text` starts with, as `connect4 solve` takes them, and the rest.
fn reading_flags(mut text: &str) -> Result<(Reading, &str)> {
    #[derive(Parser)]
    #[command(no_binary_name = true, disable_help_flag = true)]
    struct Flags {
        #[command(flatten)]
        reading: Reading,
    }

    let mut words = Vec::new();
    while let (word, rest) = split(text)
        && READING_FLAGS.iter().any(|flag| word.starts_with(flag))
    {
        words.push(word);
        text = rest;
        if word != "--zero-based" && !word.contains('=') {
            let (value, rest) = split(text);
            words.push(value);
            text = rest;
        }
    }
    let flags = Flags::try_parse_from(words).map_err(|error| {
        let message = error.to_string();
        anyhow!(
            "{}",
            printable(message.lines().next().unwrap_or_default().trim_start_matches("error: "))
        )
    })?;
    Ok((flags.reading, text))
}

impl Repl {
    pub(super) fn start(&mut self, game: Game) -> Result<()> {
        self.session.start(game);
        self.introduce()?;
        self.show_and_carry_on()
    }

    fn introduce(&mut self) -> Result<()> {
        self.practice = None;
        let [x, o] =
            Side::BOTH.map(|side| format!("{} ({})", draw::side(side), self.session.seat(side)));
        say!("{x} against {o}, on {}.", self.session.board().size())
    }

    pub(super) fn new_game(&mut self, text: &str) -> Result<()> {
        let mut words: Vec<_> = text.split_whitespace().collect();
        let first = words.last().and_then(|word| Side::from_name(word));
        words.truncate(words.len() - usize::from(first.is_some()));
        // `6x7` is two measures.
        let measures = words.iter().flat_map(|word| word.split('x'));
        let number = |word: &str| {
            word.parse()
                .map_err(|_| anyhow!("{} is not a number from 1 to {}", quote(text), Size::MAX))
        };
        let size = match measures.map(number).collect::<Result<Vec<usize>>>()?[..] {
            [] => self.session.board().size(),
            [rows, cols] => Size::new(rows, cols, Size::STANDARD.connect())?,
            [rows, cols, connect] => Size::new(rows, cols, connect)?,
            _ => bail!("give rows and columns, as in `new 6 7`, or `new 8 9 5` for five in a line"),
        };
        self.start(Game::new(Board::new(size, first.unwrap_or(Side::X))))
    }

    pub(super) fn seat(&mut self, side: Side, seat: Seat) -> Result<()> {
        if let Seat::Program(path) = &seat {
            Program(path).check()?;
        }
        self.movers.dismiss();
        self.session.set_seat(side, seat);
        Ok(())
    }

    pub(super) fn player(&mut self, text: &str) -> Result<()> {
        let (side, name) = split(text);
        let name = name.trim();
        let side = Side::from_name(side).filter(|_| !name.is_empty());
        let side = side.context("give a side and a player, as in `player o hard`")?;
        let seat = match name.parse() {
            Ok(Seat::Program(_)) if !name.starts_with("run:") && !name.starts_with("keep:") => {
                Seat::Program(path(name).to_string_lossy().into_owned())
            }
            Ok(seat) => seat,
            Err(error) => match commands::nearest(name, player_names())
                .filter(|_| !name.contains(':'))
            {
                Some(meant) => bail!("there is no player {}; did you mean `{meant}`?", quote(name)),
                None => return Err(error.into()),
            },
        };
        self.seat(side, seat)?;
        say!("{} is now played by {}.", draw::side(side), self.session.seat(side))?;
        if self.computer_acts() && self.practice.is_none() {
            self.show_and_carry_on()
        } else {
            Ok(())
        }
    }

    pub(super) fn position(&mut self, text: &str) -> Result<()> {
        let (reading, text) = reading_flags(text)?;
        let options = reading.options(self.session.board().size()).links_choose_size(true);
        let file = path(text);
        let file = file.to_string_lossy();
        let text = match text {
            "-" => bail!("usage: position POSITION"),
            _ if text.contains('\n') || read_link(text).is_some() => text.to_owned(),
            // Folders are ruled out, as `///` would be one.
            _ if input::names_file(&file) && !path(text).is_dir() => file.into_owned(),
            _ => text.replace('/', "\n"),
        };
        let game = input::game(&text, options)?;
        self.start(game)
    }

    pub(super) fn save(&mut self, text: &str) -> Result<()> {
        self.ensure_no_puzzle()?;
        let forced = text.strip_prefix("--replace ").map(str::trim);
        let path = path(forced.unwrap_or(text));
        let has_contents = path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
        let is_other =
            || matches!(SavedGame::load(&path), Err(LoadError::NotASavedGame | LoadError::Io(_)));
        let name = output::path(&path);
        ensure!(
            forced.is_some() || !has_contents || !is_other(),
            "{name} exists and is not a saved game; to replace it, type `save --replace {name}`"
        );
        self.session.to_saved().save(&path).with_context(|| format!("cannot save {name}"))?;
        say!("Saved {name}.")
    }

    pub(super) fn load(&mut self, text: &str) -> Result<()> {
        let path = path(text);
        let saved = SavedGame::load(&path)
            .with_context(|| format!("cannot load {}", output::path(&path)))?;
        for (side, seat) in self.session.restore(&saved) {
            note(format_args!(
                "note: a file cannot start a program; `player {side} {seat}` gives it back its seat"
            ));
        }
        self.introduce()?;
        self.show_and_carry_on()
    }
}
