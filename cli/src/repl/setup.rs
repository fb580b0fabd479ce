//! Starting games, seating players, and saving and loading.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use connect4_core::text::quote;
use connect4_core::{Board, Game, Side, Size};
use connect4_solver::session::{SavedGame, Seat};

use super::editor::player_names;
use super::{Repl, commands, split};
use crate::output::{self, note, say};
use crate::referee::Program;
use crate::{draw, input};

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

impl Repl {
    pub(super) fn start(&mut self, game: Game) -> Result<()> {
        self.session.start(game);
        self.introduce()?;
        self.show_and_carry_on()
    }

    fn introduce(&mut self) -> Result<()> {
        self.puzzling.leave();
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
        self.session.set_seat(side, seat);
        Ok(())
    }

    pub(super) fn player(&mut self, text: &str) -> Result<()> {
        let (side, name) = split(text);
        let name = name.trim();
        let side = Side::from_name(side).filter(|_| !name.is_empty());
        let side = side.context("give a side and a player, as in `player o hard`")?;
        let seat = match name.parse() {
            Ok(Seat::Program(_)) => Seat::Program(path(name).to_string_lossy().into_owned()),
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
        if self.computer_acts() && self.puzzling.game().is_none() {
            self.show_and_carry_on()
        } else {
            Ok(())
        }
    }

    pub(super) fn position(&mut self, text: &str) -> Result<()> {
        let file = path(text);
        let file = file.to_string_lossy();
        let text = match text {
            "-" => bail!("usage: position POSITION"),
            _ if text.contains('\n') => text.to_owned(),
            // Folders are ruled out, as `///` would be one.
            _ if input::names_file(&file) && !path(text).is_dir() => file.into_owned(),
            _ => text.replace('/', "\n"),
        };
        let game = input::game(&text, self.reading())?;
        self.start(game)
    }

    pub(super) fn save(&mut self, text: &str) -> Result<()> {
        self.ensure_no_puzzle()?;
        let path = path(text);
        self.session
            .to_saved()
            .save(&path)
            .with_context(|| format!("cannot save {}", output::path(&path)))?;
        say!("Saved {}.", output::path(&path))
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
        if self.session.has_human() { self.show_and_carry_on() } else { self.show() }
    }
}
