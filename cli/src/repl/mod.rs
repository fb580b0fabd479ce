//! The REPL: reading commands, and handing each to the module that carries it out.

mod commands;
mod editor;
mod lines;
mod play;
mod puzzle;
mod setup;
mod study;

use std::io::IsTerminal;
use std::ops::ControlFlow;

use anyhow::{Result, bail, ensure};
use connect4_core::format::{self, Options};
use connect4_core::{Board, Column, Game, Side};
use connect4_solver::session::progress::Progress;
use connect4_solver::session::{Seat, Session};
use connect4_solver::training::{Practice, Task, Trainer};
use connect4_solver::{Cancel, Computer, Config, Solver};

use crate::options::Common;
use crate::output::{self, BOLD, CannotWrite, say, styled};
use crate::referee::Movers;
use crate::{draw, interrupt, stats};
use commands::Verb;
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

struct Repl {
    session: Session,
    movers: Movers,
    solver: Solver,
    trainer: Trainer,
    /// The exercise on show.
    practice: Option<Practice>,
    /// What a bare `puzzle` asks for.
    last_puzzle: Task,
    progress: Progress,
    /// Whether progress is stored, and not just counted for this run.
    is_recorded: bool,
    /// Thrown by Ctrl-C.
    cancel: Cancel,
}

impl Args {
    pub(crate) fn is_given(&self) -> bool {
        self.x.is_some() || self.o.is_some() || self.record.is_some()
    }

    pub(crate) fn run(self, common: &Common) -> Result<()> {
        let seed = common.seed();
        let config = Config::default().threads(0).any_board().share_table();
        let is_recorded = self.record.unwrap_or_else(|| std::io::stdin().is_terminal());
        output::wrap_to_terminal();
        let mut repl = Repl {
            session: Session::default(),
            movers: Movers::new(Computer::with_config(seed, config.clone())),
            solver: Solver::new(config),
            trainer: Trainer::new(seed),
            practice: None,
            last_puzzle: Task::Puzzle(3),
            is_recorded,
            progress: if is_recorded { stats::open() } else { stats::open().read_only() },
            cancel: Cancel::default(),
        };
        for (side, seat) in Side::BOTH.into_iter().zip([self.x, self.o]) {
            seat.map(|seat| repl.seat(side, seat)).transpose()?;
        }
        if is_recorded {
            stats::refresh(&mut repl.progress);
        }
        let mut input = Input::new()?;
        say!(
            "{}: type a column's number to drop a disc. `help` lists the rest.",
            styled(BOLD, "Connect Four")
        )?;
        let game = Game::new(Board::new(common.size()?, Side::X));
        let mut flow = repl.guarded(|repl| repl.start(game).map(ControlFlow::Continue))?;
        while flow.is_continue()
            && let Some(text) = input.read(&repl.prompt(), repl.game().board())?
        {
            flow = repl.execute_all(&text)?;
        }
        Ok(())
    }
}

/// A line's first word, and what follows the one character after it.
fn split(line: &str) -> (&str, &str) {
    let line = line.trim_start();
    line.split_once(char::is_whitespace).unwrap_or((line, ""))
}

impl Repl {
    /// The game on show: the puzzle if there is one.
    fn game(&self) -> &Game {
        self.practice.as_ref().map_or(self.session.game(), Practice::game)
    }

    fn prompt(&self) -> String {
        match self.session.to_act() {
            _ if self.practice.is_some() => "puzzle> ".to_owned(),
            Some(Seat::Human) => format!("{}> ", self.session.board().to_move()),
            _ => "> ".to_owned(),
        }
    }

    /// Runs `work` so that Ctrl-C stops it, and so that only a failed output ends the REPL.
    fn guarded(
        &mut self,
        work: impl FnOnce(&mut Self) -> Result<ControlFlow<()>>,
    ) -> Result<ControlFlow<()>> {
        let result = interrupt::catching(|cancel| {
            self.cancel = cancel.clone();
            work(self)
        });
        if self.cancel.is_cancelled() {
            self.movers.dismiss();
        }
        interrupt::end_if_asked();
        result.or_else(|error| {
            if error.is::<CannotWrite>() {
                return Err(error);
            }
            output::error(&error)?;
            Ok(ControlFlow::Continue(()))
        })
    }

    /// Pasted lines are commands, or else one position, which is read whole or refused whole.
    fn execute_all(&mut self, text: &str) -> Result<ControlFlow<()>> {
        let (word, rest) = split(text);
        if text.trim().contains('\n') {
            let verb = commands::exactly(word).map(|command| command.verb);
            let position = if verb == Some(Verb::Position) { rest } else { text };
            let is_command = |line: &str| commands::exactly(split(line).0).is_some();
            let is_column =
                |line: &str| line.trim().is_empty() || line.trim().parse::<u8>().is_ok();
            let is_script = position.lines().any(is_command) || text.lines().all(is_column);
            if !is_script || format::parse(position, self.reading()).is_ok() {
                return self.guarded(|repl| repl.position(position).map(ControlFlow::Continue));
            }
        }
        for line in text.lines() {
            if self.guarded(|repl| repl.execute(line))?.is_break() {
                return Ok(ControlFlow::Break(()));
            }
        }
        Ok(ControlFlow::Continue(()))
    }

    fn reading(&self) -> Options {
        Options::new(self.session.board().size()).links_choose_size(true)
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

    fn execute(&mut self, line: &str) -> Result<ControlFlow<()>> {
        ensure!(!line.contains(char::REPLACEMENT_CHARACTER), "that line is not valid UTF-8 text");
        let (word, rest) = split(line);
        let rest = rest.trim();
        if word.is_empty() || word.starts_with('#') {
            return Ok(ControlFlow::Continue(()));
        } else if self.is_pasted_position(line) {
            return self.position(line.trim()).map(ControlFlow::Continue);
        } else if word.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit()) {
            return self.play(line.trim()).map(ControlFlow::Continue);
        }
        let lettered = word.parse().ok().and_then(Column::from_letter);
        if let Some(column) = lettered.filter(|c| c.index() < self.session.board().size().cols()) {
            bail!("there is no command `{word}`; for that column, type {column}");
        }
        let command = commands::find(word)?;
        let is_optional = command.arguments.starts_with('[');
        ensure!(
            is_optional || rest.is_empty() == command.arguments.is_empty(),
            "usage: {}",
            command.usage()
        );
        match command.verb {
            Verb::Play => self.play(rest),
            Verb::Undo => self.undo(),
            Verb::Redo => self.redo(),
            Verb::Go => self.resume(false),
            Verb::Step => self.resume(true),
            Verb::New => self.new_game(rest),
            Verb::Player => self.player(rest),
            Verb::Position => self.position(rest),
            Verb::Save => self.save(rest),
            Verb::Load => self.load(rest),
            Verb::Board => self.show(),
            Verb::Moves => self.moves(),
            Verb::Hint => self.hint(),
            Verb::Solve => self.solve(rest),
            Verb::Analyze => self.analyze(rest),
            Verb::Count => self.count(rest),
            Verb::Review => self.review(rest),
            Verb::Puzzle => self.puzzle(rest),
            Verb::Back => self.back(),
            Verb::Why => self.why(rest),
            Verb::Drill => self.begin(Task::Drill),
            Verb::Recall => self.recall(),
            Verb::Stats => stats::show(&mut self.progress),
            Verb::Levels => say!("{}", commands::levels()),
            Verb::GoTo => self.go_to(rest),
            Verb::Lines => self.lines(),
            Verb::Line => self.with_line(rest, Session::show_line),
            Verb::Promote => self.with_line(rest, Session::promote),
            Verb::Delete => self.with_line(rest, Session::delete_line),
            Verb::Help if rest.is_empty() => say!("{}", commands::overview()),
            Verb::Help => say!("{}", commands::find(rest)?.help()),
            Verb::Quit => return Ok(ControlFlow::Break(())),
        }
        .map(ControlFlow::Continue)
    }

    /// Says why progress could not be stored, if it could not.
    fn mention<T>(stored: std::io::Result<T>) -> Option<T> {
        stored
            .map_err(|error| {
                output::note(format_args!("note: your progress cannot be kept: {error}"))
            })
            .ok()
    }

    /// Draws the board, and says where the game stands.
    fn show(&self) -> Result<()> {
        say!("{}\n{}", draw::board(self.game()), self.task().unwrap_or_else(|| self.status()))
    }

    fn status(&self) -> String {
        let board = self.session.board();
        if self.session.is_away() {
            let number = self.session.line_number() + 1;
            return format!(
                "{}, on line {number}. You play both sides; `back` returns to the game.",
                board.status()
            );
        } else if !board.is_over() {
            return format!(
                "{} to move ({})",
                draw::side(board.to_move()),
                self.session.seat(board.to_move())
            );
        }
        let result = styled(BOLD, board.status());
        let tally = self.session.tally();
        format!(
            "{result}. Games so far: {tally}.\nType `new` to play again, `review` to go over the game, or `undo`."
        )
    }

    fn moves(&self) -> Result<()> {
        let game = self.game();
        say!(
            "moves: {}{}",
            if game.start().to_move() == Side::O && game.start().ply() == 0 { "O: " } else { "" },
            game.notation()
        )?;
        if game.start().ply() > 0 {
            output::note("note: these follow a position that was set up without its moves");
        }
        Ok(())
    }
}
