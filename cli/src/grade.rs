//! `connect4 grade`: a player's moves against perfect play.

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use connect4_core::format::Options;
use connect4_core::{Game, Size};
use connect4_solver::internal::arena::{Answer, Placement};
use connect4_solver::internal::parallel;
use connect4_solver::lab::{Exam, PositionSet, Report};
use connect4_solver::session::Seat;
use connect4_solver::{Cancel, Computer, Limits, Solver};

use crate::options::{Common, Reading, Solving, between, seconds};
use crate::output::{self, note, say, usage};
use crate::progress::Progress;
use crate::referee::{Fault, Movers, Program};
use crate::{dataset, interrupt};

const USUAL_COUNT: usize = 1000;
const NO_GRADE: &str = "the player's moves cannot be matched to its positions, so it gets no grade";

fn note_fault(game: &Game, fault: &Fault, stderr: &[String]) {
    note(format_args!("note: no move after `{}`: {fault}", game.notation()));
    stderr.iter().for_each(|line| note(format_args!("stderr: {line}")));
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
            Seat::Human => {
                return Err(usage("a person is graded by `connect4 review`, on their games"));
            }
            Seat::Program(text) => Program(text).check()?,
            Seat::Computer(strategy) => {
                strategy.without_results().map_err(usage)?;
            }
        }
        let size = common.size()?;
        // The same positions every time, so that two grades can be compared.
        let seed = common.seed_or(0);
        let excluded = self.excluded(size)?;
        let positions = self.positions(size, seed, &excluded)?;
        let outside =
            if self.exclude.is_empty() { "" } else { ", outside those that are excluded" };
        ensure!(!positions.is_empty(), "there are no unfinished positions to ask about{outside}");

        let usual_games =
            if self.file.is_some() { 0 } else { Placement::usual_games(size, positions.len()) };
        let games = self.games.unwrap_or(usual_games);
        ensure!(
            games == 0 || size == Size::STANDARD,
            usage("the levels are rated only on 6 by 7, so leave out --games")
        );

        let mut solver = Solver::new(self.solving.config(size)?.any_board());
        let forks = (0..self.solving.resources.threads())
            .map(|_| solver.fork(size))
            .collect::<Result<_, _>>()?;
        let mut movers = Movers::new(Computer::new(seed));
        movers.start_up = self.start_up;
        let mut report = Report::default();
        let progress = Progress::bar("moves, games and grades");
        let mut done = 0;
        let mut advance = || {
            done += 1;
            progress.set(done, 2 * positions.len() + games);
        };
        let is_stopped = interrupt::catching(|cancel| -> Result<_> {
            // All the moves come first, so that the player never competes with the solver for a core.
            let mut answers = Vec::new();
            for game in positions.iter().take_while(|_| !cancel.is_cancelled()) {
                let reply = movers.ask(0, &self.player, game, self.time_limit, cancel)?;
                match reply.column {
                    Ok(column) => answers.push((game, column)),
                    Err(_) if cancel.is_cancelled() => {}
                    Err(fault @ Fault::Stray(_)) => bail!("{NO_GRADE}: {fault}"),
                    Err(fault) => {
                        if report.illegal == 0 {
                            progress.aside(|| note_fault(game, &fault, &reply.stderr));
                        }
                        report.add_illegal(game.board());
                        report.add_fault(fault.to_string());
                    }
                }
                advance();
            }
            let mut placement = Placement::new(seed, &excluded);
            for _ in (0..games).take_while(|_| !cancel.is_cancelled()) {
                let played = placement.play(|game| self.move_in_game(&mut movers, game, cancel));
                match played {
                    Ok(played) => {
                        played.forfeit.into_iter().for_each(|cause| report.add_fault(cause))
                    }
                    Err(_) if cancel.is_cancelled() => {}
                    Err(error) => return Err(error),
                }
                advance();
            }
            report.strength = placement.strength();
            if let Some((_, fault)) = movers.dismiss_checked().pop() {
                bail!("{NO_GRADE}: {fault}");
            }
            let limits = || Limits::none().within(self.solve_limit).cancelled_by(cancel);
            let work =
                |solver: &mut Solver, (game, column)| Exam::of(game, column, solver, &limits());
            parallel::in_order(
                answers.into_iter().take_while(|_| !cancel.is_cancelled()),
                forks,
                cancel,
                work,
                |exam| {
                    advance();
                    report.add(exam?);
                    anyhow::Ok(())
                },
            )?;
            Ok(cancel.is_cancelled())
        })?;
        drop(progress);
        if self.json {
            say!("{}", report.to_json(self.reading.first_column()))
        } else {
            say!("{report}")
        }?;
        ensure!(!is_stopped, "stopped before every position was graded");
        ensure!(report.unknown == 0, "some positions were not solved; try a longer --solve-limit");
        Ok(())
    }

    fn move_in_game(&self, movers: &mut Movers, game: &Game, cancel: &Cancel) -> Result<Answer> {
        match movers.ask(0, &self.player, game, self.time_limit, cancel)?.column {
            Err(fault @ (Fault::Stray(_) | Fault::Stopped)) => bail!("{NO_GRADE}: {fault}"),
            column => Ok(column.map_err(|fault| fault.to_string())),
        }
    }

    fn excluded(&self, size: Size) -> Result<PositionSet> {
        let options = self.reading.options(size);
        let mut excluded = PositionSet::default();
        for path in &self.exclude {
            let exclude = |game: Game| {
                excluded.insert(game.board());
                true
            };
            // The flags for reading describe --file, if there is one.
            let options = if self.file.is_some() { Options::new(size) } else { options };
            dataset::each_game(path, size, options, exclude).with_context(|| output::path(path))?;
        }
        Ok(excluded)
    }

    fn positions(&self, size: Size, seed: u64, excluded: &PositionSet) -> Result<Vec<Game>> {
        let options = self.reading.options(size);
        let is_fit = |game: &Game| !game.board().is_over() && !excluded.contains(game.board());
        let Some(path) = &self.file else {
            let seeded = Exam::positions(size, seed).filter(is_fit);
            return Ok(seeded.take(self.count.unwrap_or(USUAL_COUNT)).collect());
        };
        let mut games = Vec::new();
        let keep = |game| {
            games.extend(is_fit(&game).then_some(game));
            self.count.is_none_or(|count| games.len() < count)
        };
        dataset::each_game(path, size, options, keep).with_context(|| output::path(path))?;
        Ok(games)
    }
}
