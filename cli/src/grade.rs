//! `connect4 grade`: a player's moves against perfect play.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use connect4_app::session::Seat;
use connect4_arena::Reply;
use connect4_arena::dataset::PositionSet;
use connect4_arena::grading::{Exam, Grader};
use connect4_core::format::Options;
use connect4_core::{Game, Size};
use connect4_solver::{Cancel, Computer, Limits, Solver};

use crate::options::{Common, Reading, Solving, between, seconds, user_config};
use crate::output::{note, say, usage};
use crate::progress::Progress;
use crate::referee::{Fault, Players, ProgramCommand, Turn};
use crate::{input, interrupt};

const USUAL_COUNT: usize = 1000;
const NO_GRADE: &str = "the player's moves cannot be matched to its positions, so it gets no grade";

fn note_fault(game: &Game, fault: &connect4_arena::Fault) {
    note(format_args!("note: no move after `{}`: {}", game.notation(), fault.cause));
    fault.stderr.iter().for_each(|line| note(format_args!("stderr: {line}")));
}

#[derive(clap::Args)]
pub(crate) struct Args {
    /// A built-in player, a program's path, run:COMMAND or keep:COMMAND
    player: Seat,
    /// How many positions [default: 1000, or all of a file's]
    #[arg(long, value_name = "N", value_parser = between(1, 10_000_000))]
    count: Option<usize>,
    /// Ask about this file's positions, and not seeded ones
    #[arg(short, long, value_name = "F")]
    file: Option<PathBuf>,
    /// Ask about no position of this training set, nor a mirror image of one
    #[arg(long, value_name = "FILE")]
    exclude: Vec<PathBuf>,
    /// Games against the levels, to find the one that it plays like [default: 60 to 200, by --count; 0 with --file]
    #[arg(long, value_name = "N", value_parser = between(0, 100_000))]
    games: Option<usize>,
    /// The player's time for each move
    #[arg(long, value_name = "SECONDS", default_value = "1", value_parser = seconds)]
    time_limit: Duration,
    /// The extra time that a keep: program gets for its first answer
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    start_up: Duration,
    /// Leave out a position that takes the solver longer than this
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    solve_limit: Duration,
    /// Print a JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    reading: Reading,
    #[command(flatten)]
    solving: Solving,
}

impl Args {
    pub(crate) fn run(self, common: &Common) -> Result<()> {
        match &self.player {
            Seat::Human => bail!(usage("a person is graded by `connect4 review`, on their games")),
            Seat::Program(text) => ProgramCommand::check(text)?,
            Seat::Computer(strategy) => _ = strategy.without_results().map_err(usage)?,
        }
        let size = common.size()?;
        // The same positions every time, so that two grades can be compared.
        let seed = common.seed_or(0);
        let excluded = self.excluded(size)?;
        let given =
            self.file.as_deref().map(|path| self.positions(path, size, &excluded)).transpose()?;
        let count = self.count.unwrap_or(USUAL_COUNT);
        let exam = Exam { size, seed, given, count, games: self.games, excluded };
        let mut grader = Grader::new(exam, &Limits::none())
            .map_err(|error| usage(format_args!("{error}, so leave out --games")))?;
        let (positions, games) = grader.extent();
        let outside =
            if self.exclude.is_empty() { "" } else { ", outside those that are excluded" };
        ensure!(positions > 0, "there are no unfinished positions to ask about{outside}");

        let mut solver = Solver::new(self.solving.config(size)?.any_board());
        let mut forks = self.solving.resources.forks(&mut solver, size)?;
        let progress = Progress::bar("moves, games and grades");
        progress.set(0, 2 * positions + games);
        let (report, is_stopped) = interrupt::catching(|cancel| {
            let mut players =
                Players::new(Computer::with_config(seed, user_config()), self.start_up);
            let asked =
                ask_all(&mut grader, &progress, |game| self.ask(&mut players, game, cancel));
            if !cancel.is_cancelled() {
                asked?;
            }
            if let Some((_, fault)) = players.dismiss_checked().pop() {
                bail!("{NO_GRADE}: {fault}");
            }
            let limits = Limits::none().cancelled_by(cancel);
            let report = grader
                .finish(&mut forks, &limits, Some(self.solve_limit), || progress.advance())?;
            Ok((report, cancel.is_cancelled()))
        })?;
        drop(progress);
        if self.json { say!("{}", report.to_json(self.reading.base())) } else { say!("{report}") }?;
        ensure!(!is_stopped, "stopped before every position was graded");
        ensure!(report.unknown == 0, "some positions were not solved; try a longer --solve-limit");
        Ok(())
    }

    fn ask(&self, players: &mut Players, game: &Game, cancel: &Cancel) -> Result<Reply> {
        let answer = players.ask(0, &self.player, Turn { game, limit: self.time_limit, cancel })?;
        ensure!(!cancel.is_cancelled(), "stopped");
        if let Err(fault @ Fault::Stray(_)) = answer.column {
            bail!("{NO_GRADE}: {fault}");
        }
        Ok(answer.into())
    }

    fn excluded(&self, size: Size) -> Result<PositionSet> {
        // The flags for reading describe --file, if there is one.
        let options =
            if self.file.is_some() { Options::new(size) } else { self.reading.options(size) };
        let mut excluded = PositionSet::default();
        for path in &self.exclude {
            input::each_game(path, size, options, &mut |game| {
                excluded.insert(game.board());
                true
            })?;
        }
        Ok(excluded)
    }

    fn positions(&self, path: &Path, size: Size, excluded: &PositionSet) -> Result<Vec<Game>> {
        let is_fit = |game: &Game| !game.board().is_over() && !excluded.contains(game.board());
        let mut games = Vec::new();
        input::each_game(path, size, self.reading.options(size), &mut |game| {
            games.extend(is_fit(&game).then_some(game));
            self.count.is_none_or(|count| games.len() < count)
        })?;
        Ok(games)
    }
}

/// Gets the player's moves, in the positions and then in the games.
fn ask_all(
    grader: &mut Grader,
    progress: &Progress,
    mut ask: impl FnMut(&Game) -> Result<Reply>,
) -> Result<()> {
    let mut is_first_fault = true;
    grader.ask_positions(|game| {
        let reply = ask(game)?;
        if let Err(fault) = &reply.column
            && std::mem::take(&mut is_first_fault)
        {
            progress.aside(|| note_fault(game, fault));
        }
        progress.advance();
        anyhow::Ok(reply)
    })?;
    grader.play_games(ask, || progress.advance())
}
