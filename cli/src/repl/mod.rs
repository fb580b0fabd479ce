//! The REPL: reading lines, and finding the command that each one is.

mod commands;
mod console;
mod editor;
mod learning;
mod printing;
mod setup;
mod typed;

use std::io::IsTerminal;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use connect4_app::learning::Page;
use connect4_app::session::Seat;
use connect4_app::{App, Command, Request, Stores, Thinker, clock_face};
use connect4_core::format::{self, Options};
use connect4_core::{Board, Column, Side, Voice};
use connect4_solver::{Cancel, Computer};

use crate::options::{Common, user_config};
use crate::output::{self, BOLD, CannotWrite, say, styled};
use crate::referee::Players;
use crate::why::Length;
use crate::{interrupt, review, stats, why};
use commands::{Verb, split};
use console::{Console, refused};
use editor::Input;

#[derive(clap::Args)]
#[group(id = "seats")]
pub(crate) struct Args {
    /// Who plays X: human, random, easy, medium, hard, perfect, level:N, adaptive, search:depth=6, or a program [default: human]
    #[arg(long, value_name = "PLAYER")]
    x: Option<Seat>,
    /// Who plays O [default: medium]
    #[arg(long, value_name = "PLAYER")]
    o: Option<Seat>,
    /// Whether to keep games and puzzles in your progress [default: only when typing at a terminal]
    #[arg(long, value_name = "true|false", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    record: Option<bool>,
}

/// A line of no more bytes than this was typed, and is not taken for a position.
const SHORTEST_PASTE: usize = 8;
/// The extra time that a kept program gets for its first answer.
const START_UP: Duration = Duration::from_secs(30);

impl Args {
    pub(crate) fn is_given(&self) -> bool {
        self.x.is_some() || self.o.is_some() || self.record.is_some()
    }

    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let seed = common.seed();
        let config = user_config().threads(0).any_board().share_table();
        let is_typed = std::io::stdin().is_terminal();
        let is_recorded = self.record.unwrap_or(is_typed);
        let stores = if is_recorded { Stores::usual() } else { Stores::usual().read_only() };
        output::wrap_to_terminal();
        let mut console = Console {
            app: App::new(stores, rand::random()),
            thinker: Thinker::new(seed, &config),
            players: Players::new(Computer::with_config(seed, config), START_UP),
            cancel: Cancel::default(),
            is_recorded,
            is_typed,
            detail: review::Detail::default(),
            last_reason: None,
            has_given_reason: false,
            clock: None,
            has_quit: false,
        };
        for (side, seat) in Side::BOTH.into_iter().zip([self.x, self.o]) {
            seat.map(|seat| console.seat(side, seat)).transpose()?;
        }
        let outcome = console.converse(Board::new(common.size()?, Side::X));
        console.app.leave();
        outcome.and(console.carry_on())
    }
}

impl Console {
    fn converse(&mut self, board: Board) -> Result<()> {
        let mut input = Input::new()?;
        let title = styled(BOLD, "Connect Four");
        let more = "`level` picks an opponent, `today` teaches, and `help` lists the rest.";
        say!("{title}: type a column's letter to drop a disc. {more}")?;
        self.guarded(|console| console.start(Command::new_game(board)))?;
        while !self.has_quit
            && let Some(text) = input.read(&self.prompt(), self.app.game().board())?
        {
            self.execute_all(&text)?;
        }
        Ok(())
    }

    fn prompt(&self) -> String {
        let session = self.app.session();
        match session.to_act() {
            _ if self.app.practice().is_some() => "puzzle> ".to_owned(),
            _ if self.app.page() == Some(Page::Openings) => "explore> ".to_owned(),
            _ if self.app.page().is_some() => "lesson> ".to_owned(),
            Some(Seat::Human) => {
                let mover = session.board().to_move();
                let time = self.app.time_left(mover).map(|left| format!(" {}", clock_face(left)));
                format!("{mover}{}> ", time.unwrap_or_default())
            }
            _ => "> ".to_owned(),
        }
    }

    /// Runs `work` so that Ctrl-C stops it, and so that only a failed output ends the REPL.
    fn guarded(&mut self, work: impl FnOnce(&mut Self) -> Result<()>) -> Result<()> {
        let result = interrupt::catching(|cancel| {
            self.cancel = cancel.clone();
            work(self)
        });
        if self.cancel.is_cancelled() {
            self.players.dismiss();
        }
        interrupt::end_if_asked();
        match result {
            Err(error) if !error.is::<CannotWrite>() => output::error(&error),
            result => result,
        }
    }

    /// Pasted lines are commands, or else one position, which is read whole or refused whole.
    fn execute_all(&mut self, text: &str) -> Result<()> {
        let (word, rest) = split(text);
        if text.trim().contains('\n') {
            let verb = commands::exactly(word).map(|command| command.verb);
            let position = if verb == Some(Verb::Position) { rest } else { text };
            let is_command = |line: &str| commands::exactly(split(line).0).is_some();
            let is_column = |line: &str| {
                let line = line.trim();
                line.len() <= 1 || line.parse::<u8>().is_ok() || typed::cell(line).is_some()
            };
            let is_script = position.lines().any(is_command) || text.lines().all(is_column);
            if !is_script || format::parse(position, self.reading()).is_ok() {
                return self.guarded(|console| console.position(position));
            }
        }
        for line in text.lines() {
            self.guarded(|console| console.execute(line))?;
            if self.has_quit {
                break;
            }
        }
        Ok(())
    }

    fn reading(&self) -> Options {
        Options::new(self.app.session().board().size()).links_choose_size(true)
    }

    /// Whether a line is a list, a link or a whole board, none of which is a command or a column.
    fn is_pasted_position(&self, line: &str) -> bool {
        let is_more_than_moves =
            |position: format::Position| position.moves_text() != Some(line.trim());
        line.trim_start().starts_with(['[', '{'])
            || format::read_link(line).is_some()
            || commands::exactly(split(line).0).is_none()
                && line.trim().len() > SHORTEST_PASTE
                && format::parse(line, self.reading()).is_ok_and(is_more_than_moves)
    }

    fn execute(&mut self, line: &str) -> Result<()> {
        ensure!(!line.contains(char::REPLACEMENT_CHARACTER), "that line is not valid UTF-8 text");
        let (word, rest) = split(line);
        let rest = rest.trim();
        if word.is_empty() || word.starts_with('#') {
            return Ok(());
        } else if self.is_pasted_position(line) {
            return self.position(line.trim());
        } else if word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) {
            return self.carry_out(Verb::Play, line.trim());
        }
        let lettered = word.parse().ok().and_then(Column::from_letter);
        let cols = self.app.game().board().size().cols();
        if lettered.is_some_and(|column| column.index() < cols) || typed::cell(word).is_some() {
            return self.carry_out(Verb::Play, line.trim());
        }
        let command = commands::find(word)?;
        let is_optional = command.arguments.starts_with('[');
        let is_well_formed = is_optional || rest.is_empty() == command.arguments.is_empty();
        ensure!(is_well_formed, "usage: {}", command.usage());
        self.has_quit = command.verb == Verb::Quit;
        if self.has_quit { Ok(()) } else { self.carry_out(command.verb, rest) }
    }

    fn carry_out(&mut self, verb: Verb, text: &str) -> Result<()> {
        if let Some(command) = typed::command(verb, text, self.app.game())? {
            return self.run(command);
        }
        let size = self.app.session().board().size();
        match verb {
            Verb::New => self.new_game(typed::new_board(text, size)?),
            Verb::Level => self.level(text),
            Verb::Clock => self.set_clock(text),
            Verb::Retry => self.retry(),
            Verb::Player => self.player(text),
            Verb::Position => self.position(text),
            Verb::Save => self.save(text),
            Verb::Load => self.load(text),
            Verb::Games => self.games(text),
            Verb::Resume => self.resume(text),
            Verb::Export => stats::export(&mut self.app, &setup::path(text)),
            Verb::Import => self.import(text),
            Verb::Board => self.show(),
            Verb::Moves => self.moves(),
            Verb::Lines => {
                self.app.check(&Command::Browse(0)).map_err(|refusal| refused(&refusal))?;
                let lines = self.app.session().lines();
                lines.iter().try_for_each(|line| say!("line: {}", line.notation()))
            }
            Verb::Review => self.review(text),
            Verb::More => {
                let none = "there is no reason on show; `why` gives one, and `review full` all of a game's";
                say!("{}", why::drawn(self.last_reason.as_ref().context(none)?, Length::Full))
            }
            Verb::Today => self.list(Page::Today),
            Verb::Lesson => self.list(Page::Course),
            Verb::Ideas => self.list(Page::Ideas),
            Verb::Next => self.next(),
            Verb::Stats => stats::show(&mut self.app),
            _ if text.is_empty() => say!("{}", commands::overview()),
            _ => say!("{}", commands::find(text)?.help()),
        }?;
        self.carry_on()
    }

    fn review(&mut self, text: &str) -> Result<()> {
        let (flags, rest): (Vec<_>, Vec<_>) =
            text.split_whitespace().partition(|word| ["full", "proofs"].contains(word));
        self.detail =
            review::Detail { full: flags.contains(&"full"), proofs: flags.contains(&"proofs") };
        let time = typed::time(&rest.join(" "))?;
        let game = self.app.game();
        if game.can_undo() || self.app.practice().is_some() || self.app.page().is_some() {
            return self.run(Command::Ask(Request::Review(time)));
        }
        say!("{}", review::NO_MOVES)?;
        if self.app.session().forfeit().is_some() {
            say!("{}", self.app.saved().describe(Voice::default()))?;
        }
        if game.board().is_over() { Ok(()) } else { self.run(Command::Ask(Request::Analyze(time))) }
    }

    fn moves(&self) -> Result<()> {
        let game = self.app.game();
        say!("moves: {}", game.move_string().unwrap_or_else(|| game.notation()))?;
        if game.start().ply() > 0 {
            output::note("note: these follow a position that was set up without its moves");
        }
        Ok(())
    }
}
