//! Simulating a cluster on one core.
//!
//! The real coordinator hands out the jobs, and each worker has a real table of its own. A job is run at
//! once and its cost in nodes recorded, but it is reported only when a clock that counts nodes has moved
//! on that far. Messages take no time.

use std::io::Write;

use anyhow::{Context, Result};
use connect4_core::{Board, Game, Side, Size};
use connect4_solver::cluster::{Coordinator, Report, Worker};
use connect4_solver::{Config, Limits, Solver};

#[derive(clap::Args)]
pub(crate) struct Args {
    /// The empty board to prove, as ROWSxCOLS
    #[arg(default_value = "7x7", value_parser = crate::size)]
    size: Size,
    /// The numbers of workers to simulate. 0 is one thread with no jobs, to compare with
    #[arg(long, value_delimiter = ',', default_value = "0,8,64,1000")]
    workers: Vec<usize>,
    /// Each job's budget
    #[arg(long, default_value = "1000000")]
    nodes: u64,
    /// The memory that the workers have between them. None gets over 512
    #[arg(long, value_name = "MB", default_value = "8000")]
    memory: usize,
}

const MOST_MEGABYTES: usize = 512;

struct Running {
    started: u64,
    report: Report,
}

impl Args {
    pub(crate) fn run(self) -> Result<()> {
        let game = Game::new(Board::new(self.size, Side::X));
        for &workers in &self.workers {
            let megabytes = (self.memory / workers.max(1)).min(MOST_MEGABYTES);
            let config = Config::default().book(None).memory(megabytes);
            let line = match workers {
                0 => alone(&game, config)?,
                _ => self.simulate(&game, &config, workers)?,
            };
            writeln!(std::io::stdout(), "{line}")?;
        }
        Ok(())
    }

    fn simulate(&self, game: &Game, config: &Config, count: usize) -> Result<String> {
        let mut coordinator = Coordinator::new(game, self.nodes, None)?;
        let names = Vec::from_iter((0..count).map(|number| number.to_string()));
        let mut workers = Vec::from_iter(names.iter().map(|_| Worker::new(config.clone())));
        let mut running: Vec<Option<Running>> = names.iter().map(|_| None).collect();
        let mut clock = 0;
        let mut nodes = 0;
        let mut searched = None;
        while !coordinator.is_finished() {
            for at in (0..count).filter(|&at| running[at].is_none()).collect::<Vec<_>>() {
                let Some(job) = coordinator.job_for(&names[at]) else { break };
                let report = workers[at].run(&job, &Limits::none())?;
                running[at] = Some(Running { started: clock, report });
            }
            let end = |job: &Running| job.started + job.report.nodes();
            let ends = (0..count).filter_map(|at| Some((end(running[at].as_ref()?), at)));
            let (end, first) = ends.min().context("no job is running")?;
            clock = end;
            let report = running[first].take().context("it has a job")?.report;
            nodes += report.nodes();
            coordinator.take(&names[first], report)?;
            for (name, _) in coordinator.unwanted() {
                let cancelled = running[name.parse::<usize>()?].take().context("it has a job")?;
                nodes += clock - cancelled.started;
                coordinator.lose_job(&name);
            }
            if searched.is_none() && coordinator.standing().is_writing {
                searched = Some(nodes);
            }
        }
        let proof = coordinator.proof()?;
        connect4_check::check(proof.as_bytes(), u64::MAX)?;
        Ok(format!(
            "{count} workers: {} jobs, {nodes} nodes ({} to find the outcome), the time of {clock} nodes, {} steps",
            coordinator.standing().jobs_done,
            searched.unwrap_or(nodes),
            proof.steps(),
        ))
    }
}

fn alone(game: &Game, config: Config) -> Result<String> {
    let mut solver = Solver::new(config);
    solver.solve_weak(game.board(), &Limits::none())?;
    let searched = solver.nodes();
    let steps = solver.prove(game, &Limits::none())?.steps();
    let nodes = solver.nodes();
    Ok(format!("one thread: {nodes} nodes ({searched} to find the outcome), {steps} steps"))
}
