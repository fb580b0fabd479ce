//! Starting games, seating players, and saving and loading.

use std::io::ErrorKind;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use clap::Parser;
use connect4_app::session::{SavedGame, Seat};
use connect4_app::view::{GameRow, Group};
use connect4_app::{Command, Refusal, clock_face};
use connect4_core::format::read_link;
use connect4_core::text::{printable, quote};
use connect4_core::{Board, Side, Voice};

use super::commands::{self, split};
use super::console::{Console, refused};
use super::editor::player_names;
use super::typed;
use crate::options::Reading;
use crate::output::{self, note, say};
use crate::referee::ProgramCommand;
use crate::{draw, input, stats};

const READING_FLAGS: [&str; 5] = ["--base", "--field", "--to-move", "--layout", "--format"];

/// A file's name as a person types it or Tab completes it: perhaps quoted, escaped, or under `~`.
pub(super) fn path(text: &str) -> PathBuf {
    let inside = |quote: char| Some(text.strip_prefix(quote)?.trim_end_matches(quote));
    let unescaped = || rustyline::completion::unescape(text, cfg!(unix).then_some('\\'));
    let name = inside('"').or(inside('\'')).map_or_else(unescaped, Into::into);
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
        if !word.contains('=') {
            let (value, rest) = split(text);
            words.push(value);
            text = rest;
        }
    }
    let flags = Flags::try_parse_from(words).map_err(|error| {
        let message = error.to_string();
        let first_line = message.lines().next().unwrap_or_default();
        anyhow!(printable(first_line.trim_start_matches("error: ")))
    })?;
    Ok((flags.reading, text))
}

impl Console {
    /// Runs a command that moves on to another game, and introduces that.
    pub(super) fn start(&mut self, command: Command) -> Result<()> {
        self.send(command)?;
        self.introduce()
    }

    fn name_players(&self) -> Result<()> {
        let session = self.app.session();
        let [x, o] =
            Side::BOTH.map(|side| format!("{} ({})", draw::side(side), session.seat(side)));
        say!("{x} against {o}, on {}.", session.board().size())
    }

    fn introduce(&mut self) -> Result<()> {
        self.name_players()?;
        if self.app.session().forfeit().is_some() {
            say!("{}", self.app.saved().describe(Voice::default()))?;
        }
        self.show_and_carry_on()
    }

    pub(super) fn new_game(&mut self, board: Board) -> Result<()> {
        self.send(Command::new_game(board))?;
        self.send(Command::SetClock(self.clock))?;
        self.introduce()
    }

    pub(super) fn set_clock(&mut self, text: &str) -> Result<()> {
        self.clock = typed::clock(text)?;
        // A game that is over needs none.
        if self.app.can(&Command::SetClock(self.clock)) {
            self.send(Command::SetClock(self.clock))?;
        }
        match self.clock {
            Some(time) => say!("Each person has {} for a game.", clock_face(time)),
            None => say!("There is no clock."),
        }
    }

    /// The computer keeps its side. Between two people, it takes O.
    pub(super) fn level(&mut self, text: &str) -> Result<()> {
        if text.is_empty() {
            return say!("{}", commands::levels());
        }
        let is_person = |side| *self.app.session().seat(side) == Seat::Human;
        let side = if is_person(Side::O) && !is_person(Side::X) { Side::X } else { Side::O };
        let prefix = if text.starts_with(|c: char| c.is_ascii_digit()) { "level:" } else { "" };
        self.player(&format!("{side} {prefix}{text}"))
    }

    pub(super) fn seat(&mut self, side: Side, seat: Seat) -> Result<()> {
        if let Seat::Program(path) = &seat {
            ProgramCommand::check(path)?;
        }
        self.players.dismiss();
        self.send(Command::Seat(side, seat))
    }

    pub(super) fn player(&mut self, text: &str) -> Result<()> {
        if text.is_empty() {
            return self.name_players();
        }
        let (side, name) = split(text);
        let name = name.trim();
        let side = Side::from_name(side).filter(|_| !name.is_empty());
        let side = side.context("give a side and a player, as in `player o hard`")?;
        let seat = match name.parse() {
            Ok(Seat::Program(_)) if Seat::command_in(name).is_none() => {
                Seat::Program(path(name).to_string_lossy().into_owned())
            }
            Ok(seat) => seat,
            Err(error) => {
                let meant = commands::nearest(name, player_names()).filter(|_| !name.contains(':'));
                let meant = meant.ok_or(error)?;
                bail!("there is no player {}; did you mean `{meant}`?", quote(name))
            }
        };
        self.seat(side, seat)?;
        say!("{} is now played by {}.", draw::side(side), self.app.session().seat(side))?;
        let computer_acts = self.app.session().to_act().is_some_and(|seat| *seat != Seat::Human);
        let goes_on = computer_acts && self.app.practice().is_none();
        if goes_on { self.show_and_carry_on() } else { Ok(()) }
    }

    pub(super) fn position(&mut self, text: &str) -> Result<()> {
        let (reading, text) = reading_flags(text)?;
        let options = reading.options(self.app.session().board().size()).links_choose_size(true);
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
        self.start(Command::Start(Box::new(game)))
    }

    pub(super) fn save(&mut self, text: &str) -> Result<()> {
        self.app.check(&Command::Browse(0)).map_err(|refusal| refused(&refusal))?;
        let forced = text.strip_prefix("--replace ").map(str::trim);
        let path = path(forced.unwrap_or(text));
        let name = output::path(&path);
        let saved = self.app.saved();
        match if forced.is_some() { saved.save_over(&path) } else { saved.save(&path) } {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => bail!(
                "{name} exists and is not a saved game; to replace it, type `save --replace {name}`"
            ),
            written => written.with_context(|| format!("cannot save {name}"))?,
        }
        say!("Saved {name}.")
    }

    pub(super) fn load(&mut self, text: &str) -> Result<()> {
        let path = path(text);
        let saved = SavedGame::load(&path)
            .with_context(|| format!("cannot load {}", output::path(&path)))?;
        self.start(Command::Load(Box::new(saved)))
    }

    /// The games that were left, and those that are finished.
    fn stored_games(&mut self) -> [Vec<GameRow>; 2] {
        self.app.store();
        self.app.summary();
        [Group::Left, Group::Finished].map(|group| self.app.game_rows(group, Voice::default()))
    }

    pub(super) fn games(&mut self, text: &str) -> Result<()> {
        const MOST_LISTED: usize = 30;

        let most = match text {
            "" => MOST_LISTED,
            "all" => usize::MAX,
            _ => bail!("usage: games [all]"),
        };
        let lists = self.stored_games();
        for row in self.app.game_rows(Group::InPlay, Voice::default()) {
            say!("now  {}", row.text())?;
        }
        if lists.iter().all(Vec::is_empty) {
            return say!("There are no other games yet.");
        }
        let mut first = 1;
        for rows in lists {
            for (number, row) in (first..).zip(&rows).take(most) {
                say!("{number:>3}  {}", row.text())?;
            }
            if rows.len() > most {
                say!("     and {} more, which `games all` lists", rows.len() - most)?;
            }
            first += rows.len();
        }
        Ok(())
    }

    pub(super) fn import(&mut self, text: &str) -> Result<()> {
        stats::import(&mut self.app, &path(text))?;
        if !self.is_recorded {
            note("note: that lasts only for this run; with --record it is kept");
        }
        Ok(())
    }

    pub(super) fn resume(&mut self, text: &str) -> Result<()> {
        let mut games = self.stored_games().into_iter().flatten().map(|row| row.game);
        let game = match text {
            "" => self.app.last_game(),
            _ => text.parse::<usize>().ok().and_then(|number| games.nth(number.checked_sub(1)?)),
        };
        self.start(Command::Open(game.ok_or_else(|| refused(&Refusal::NoSuchGame))?))
    }
}
