//! Doing jobs.

use connect4_core::{Board, Column, Size};

use super::job::{Branch, Finding, Job, Part, Question, Report, Task};
use crate::engine::exact::Masks;
use crate::engine::{Goal, Prover};
use crate::{Bounds, Config, Limits, SolveError, Solver};

/// A fact is passed on to the other workers if it took at least a job's budget divided by this.
const NOTABLE_SHARE: u64 = 2000;

/// A solver that keeps its table from job to job.
#[derive(Debug)]
pub struct Worker {
    solver: Solver,
    /// The last job that wrote strategies, if the solver still knows which positions it has written.
    last_writing: Option<u64>,
}

impl Worker {
    /// It takes its memory at the first job.
    pub fn new(config: Config) -> Self {
        Self { solver: Solver::new(config), last_writing: None }
    }

    /// Does a job. If `limits` stop it, the report says that it was cancelled.
    pub fn run(&mut self, job: &Job, limits: &Limits) -> Result<Report, SolveError> {
        let engine = self.solver.prover(job.size)?;
        let nodes_before = engine.nodes();
        engine.note_facts(job.budget / NOTABLE_SHARE);
        for &fact in &job.facts {
            engine.import(fact);
        }
        let finding = match &job.task {
            Task::Answer(question) => answer(engine, job, *question, limits),
            Task::Write { parts, follows } => {
                if self.last_writing.take() != *follows || follows.is_none() {
                    engine.forget_strategies();
                }
                let write = |&part| Some((part, steps_of(engine, job.size, part, limits)?));
                let written: Option<Vec<_>> = parts.iter().map(write).collect();
                self.last_writing = written.is_some().then_some(job.id);
                written.map_or(Finding::Cancelled, Finding::Written)
            }
        };
        Ok(Report { nodes: engine.nodes() - nodes_before, facts: engine.take_noted(), finding })
    }
}

fn answer(engine: &mut dyn Prover, job: &Job, question: Question, limits: &Limits) -> Finding {
    let board = question.position.board(job.size, &Masks::<u128>::of(job.size));
    let target = question.goal.target();
    let window = Bounds::new(target - 1, target);
    let bounds = engine.prove(&board, window, &limits.clone().nodes(job.budget));
    if let Some(is_reached) = reaches(bounds, question.goal) {
        return Finding::Answer(question, is_reached);
    } else if limits.reached() {
        return Finding::Cancelled;
    }
    let moves = engine.order(&board, question.goal);
    let branch = |(column, chance): (Column, f32)| {
        let child: Board = board.after(column).expect("the search's moves are legal");
        let succeeds = reaches(-engine.known(&child), question.goal);
        Branch { column: column.index() as u8, succeeds, chance }
    };
    Finding::Split(question, moves.into_iter().map(branch).collect())
}

/// Whether a score within `bounds` reaches the goal, if they tell.
fn reaches(bounds: Bounds, goal: Goal) -> Option<bool> {
    if bounds.lower.0 >= goal.target() {
        Some(true)
    } else {
        (bounds.upper.0 < goal.target()).then_some(false)
    }
}

/// A part's steps, unless `limits` come first.
fn steps_of(engine: &mut dyn Prover, size: Size, part: Part, limits: &Limits) -> Option<Vec<u8>> {
    let board = part.position.board(size, &Masks::<u128>::of(size));
    engine.write_strategy(&board, part.turn, part.goal, limits)
}
