//! Handing out jobs, and taking in what they find.

use std::collections::VecDeque;
use std::fmt;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;

use connect4_core::Game;
use connect4_core::text::{count, joined};
use foldhash::HashSet;

use super::ClusterError;
use super::assembly::Assembly;
use super::job::{Finding, Job, Part, Question, Report, Task};
use super::journal::Journal;
use super::plan::{OpenQuestion, Plan, WorkerId};
use crate::engine::exact::{self, Masks, Position, Strategies};
use crate::engine::{Fact, Goal};
use crate::{Bounds, FirstMove, Proof, Score, SolveError};

/// A worker stays idle rather than take a question that is less likely than this to be needed.
const LEAST_NEED: f32 = 0.02;
/// While there are fewer questions this likely to be needed than workers at work, more are wanted soon.
const LIKELY_NEED: f32 = 0.3;
/// Jobs are then split this many times sooner.
const HASTE: u64 = 4;
/// A worker takes a question of its own over another's that is up to this many times as likely to be
/// needed. Its table already holds much of the answer.
const HOME_ADVANTAGE: f32 = 1.5;
/// How many of the latest facts are kept, which is also the most that one job carries.
const MOST_FACTS: usize = 1_000_000;
/// Most parts are written in a moment, so a job has several.
const PARTS_A_JOB: usize = 16;

/// What the coordinator knows of one worker.
#[derive(Default)]
struct WorkerState {
    name: String,
    /// Its job's number and task.
    busy_with: Option<(u64, Task)>,
    /// How many of all the facts so far it has been sent.
    facts_sent: u64,
    /// Its last job that wrote strategies.
    last_writing: Option<u64>,
}

/// How far a shared proof has come.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the names say it")]
pub struct Standing {
    pub first_moves: Vec<FirstMove>,
    /// Whether the outcome is known, and the proof is being written.
    pub is_writing: bool,
    /// Those that are running or waiting, and still matter.
    pub jobs_open: usize,
    pub jobs_done: usize,
    pub nodes: u64,
}

impl fmt::Display for Standing {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let moves = joined(&self.first_moves, ", ");
        let stage = if self.is_writing { "writing the proof" } else { "searching" };
        let Self { jobs_open, jobs_done, nodes, .. } = *self;
        let open = count(jobs_open, "job");
        write!(f, "{stage}: {open} open, {jobs_done} done, {nodes} nodes; first moves: {moves}")
    }
}

/// Decides what each worker does next. A worker is known by a name, and has one job at a time.
pub struct Coordinator {
    game: Game,
    masks: Masks<u128>,
    root: Position,
    budget: u64,
    plan: Plan,
    assembly: Assembly,
    /// The parts that have still to be written, once the outcome is known.
    unwritten: Option<Vec<(Part, Option<WorkerId>)>>,
    journal: Option<Journal>,
    workers: Vec<WorkerState>,
    /// The latest facts, each with its finder.
    facts: VecDeque<(Fact, Option<WorkerId>)>,
    facts_found: u64,
    next_job: u64,
    jobs_done: usize,
    nodes: u64,
}

impl Coordinator {
    /// Starts on the game's present position, with `budget` nodes for each job. With a journal, it carries
    /// on from what that holds, and adds every report to it.
    pub fn new(game: &Game, budget: u64, journal: Option<&Path>) -> Result<Self, ClusterError> {
        let size = game.board().size();
        if !exact::fits_bitboards(size) {
            return Err(SolveError::Unsupported(size).into());
        }
        let masks = Masks::<u128>::of(size);
        let root = Position::of(game.board(), &masks);
        let mut coordinator = Self {
            game: game.clone(),
            plan: Plan::new(masks.clone(), root),
            assembly: Assembly::new(masks.clone()),
            masks,
            root,
            budget,
            unwritten: game.board().is_over().then(Vec::new),
            journal: None,
            workers: Vec::new(),
            facts: VecDeque::new(),
            facts_found: 0,
            // Workers outlive coordinators, and must not take one's jobs for another's.
            next_job: RandomState::new().hash_one(0) / 2,
            jobs_done: 0,
            nodes: 0,
        };
        if let Some(path) = journal {
            let replay = |report| coordinator.learn(report, None);
            coordinator.journal = Some(Journal::open(path, size, root, replay)?);
        }
        Ok(coordinator)
    }

    /// A job for this worker, unless it has one or nothing is worth starting yet.
    pub fn job_for(&mut self, worker: &str) -> Option<Job> {
        let home = self.id_of(worker);
        if self.workers[home].busy_with.is_some() {
            return None;
        }
        let follows = self.workers[home].last_writing;
        let open = self.plan.open();
        let likely = open.iter().filter(|open| open.need >= LIKELY_NEED).count();
        let budget =
            if likely <= self.running().count() { self.budget / HASTE } else { self.budget };
        let task = match self.unwritten {
            None => Task::Answer(self.question_for(home, open)?),
            Some(_) => Task::Write { parts: self.parts_for(home)?, follows },
        };
        self.next_job += 1;
        let state = &mut self.workers[home];
        state.busy_with = Some((self.next_job, task.clone()));
        let unsent = (self.facts_found - state.facts_sent).min(self.facts.len() as u64) as usize;
        state.facts_sent = self.facts_found;
        let latest = self.facts.range(self.facts.len() - unsent..);
        let facts =
            latest.filter(|(_, finder)| *finder != Some(home)).map(|&(fact, _)| fact).collect();
        let size = self.game.board().size();
        Some(Job { id: self.next_job, size, budget, facts, task })
    }

    fn id_of(&mut self, worker: &str) -> WorkerId {
        self.workers.iter().position(|state| state.name == worker).unwrap_or_else(|| {
            self.workers.push(WorkerState { name: worker.to_owned(), ..WorkerState::default() });
            self.workers.len() - 1
        })
    }

    fn running(&self) -> impl Iterator<Item = &Task> {
        self.workers.iter().filter_map(|state| Some(&state.busy_with.as_ref()?.1))
    }

    fn question_for(&self, home: WorkerId, open: Vec<OpenQuestion>) -> Option<Question> {
        let mut taken = HashSet::default();
        for task in self.running() {
            if let Task::Answer(question) = task {
                taken.insert(*question);
            }
        }
        let worth = |open: &OpenQuestion| {
            if open.home == Some(home) { open.need * HOME_ADVANTAGE } else { open.need }
        };
        let is_free =
            |open: &OpenQuestion| open.need >= LEAST_NEED && !taken.contains(&open.question);
        let free = open.into_iter().filter(is_free);
        free.max_by(|a, b| worth(a).total_cmp(&worth(b))).map(|open| open.question)
    }

    /// The worker's own parts, or when it has none left, the last of the others'.
    fn parts_for(&self, home: WorkerId) -> Option<Vec<Part>> {
        let unwritten = self.unwritten.as_ref()?;
        let mut taken = HashSet::<Part>::default();
        for task in self.running() {
            if let Task::Write { parts, .. } = task {
                taken.extend(parts);
            }
        }
        let free = || unwritten.iter().filter(|(part, _)| !taken.contains(part));
        let own = free().filter(|(_, finder)| *finder == Some(home));
        let mut parts = Vec::from_iter(own.take(PARTS_A_JOB).map(|&(part, _)| part));
        if parts.is_empty() {
            parts.extend(free().rev().take(PARTS_A_JOB).map(|&(part, _)| part));
        }
        (!parts.is_empty()).then_some(parts)
    }

    /// Takes the report of a worker's job.
    pub fn take(&mut self, worker: &str, report: Report) -> Result<(), ClusterError> {
        if let Some(journal) = &mut self.journal {
            journal.add(&report)?;
        }
        let home = self.id_of(worker);
        let state = &mut self.workers[home];
        let job = state.busy_with.take().map(|(job, _)| job);
        if let Finding::Written(_) = report.finding {
            state.last_writing = job;
        }
        self.learn(report, Some(home))
    }

    fn learn(&mut self, report: Report, home: Option<WorkerId>) -> Result<(), ClusterError> {
        self.jobs_done += 1;
        self.nodes += report.nodes;
        self.facts_found += report.facts.len() as u64;
        self.facts.extend(report.facts.into_iter().map(|fact| (fact, home)));
        self.facts.drain(..self.facts.len().saturating_sub(MOST_FACTS));
        match report.finding {
            Finding::Answer(question, answer) => self.plan.answer(question, answer, home),
            Finding::Split(question, branches) => self.plan.split(question, &branches, home),
            Finding::Cancelled => {}
            Finding::Written(written) => {
                for (part, steps) in written {
                    self.assembly.add_part(part, &steps)?;
                    if let Some(parts) = &mut self.unwritten {
                        parts.retain(|&(left, _)| left != part);
                    }
                }
            }
        }
        if self.unwritten.is_none()
            && let Some(verdict) = self.plan.verdict()
        {
            let outline = self.plan.outline(verdict);
            for (position, step) in outline.steps {
                self.assembly.add_step(position, step);
            }
            self.unwritten = Some(outline.parts);
        }
        Ok(())
    }

    /// Says that a worker's job will never be reported, so that it is handed out again.
    pub fn lose_job(&mut self, worker: &str) {
        let home = self.id_of(worker);
        self.workers[home].busy_with = None;
    }

    /// The workers whose jobs no longer matter, and the numbers of those jobs.
    pub fn unwanted(&self) -> Vec<(String, u64)> {
        let open = HashSet::from_iter(self.plan.open().into_iter().map(|open| open.question));
        let unwanted = |state: &WorkerState| match &state.busy_with {
            Some((job, Task::Answer(asked))) if !open.contains(asked) => {
                Some((state.name.clone(), *job))
            }
            _ => None,
        };
        self.workers.iter().filter_map(unwanted).collect()
    }

    /// Lets go of the journal, for another run to open or for removal.
    pub fn close_journal(&mut self) {
        self.journal = None;
    }

    /// Whether all the work has been done.
    pub fn is_finished(&self) -> bool {
        self.unwritten.as_ref().is_some_and(Vec::is_empty)
    }

    /// The proof, which is an error until the work [is finished](Self::is_finished).
    pub fn proof(&self) -> Result<Proof, ClusterError> {
        if let Some(score) = Score::of_finished(self.game.board()) {
            return Ok(Proof::new(&self.game, score.verdict(), Strategies::default()));
        }
        let verdict = self.plan.verdict().ok_or(ClusterError::Incomplete)?;
        Ok(Proof::new(&self.game, verdict, self.assembly.finish(self.root, verdict)?))
    }

    /// How far the work has come.
    pub fn standing(&self) -> Standing {
        let first_moves = self.game.board().legal_moves().map(|column| {
            let bounds = -self.bounds(self.root.after(column.index() as u8, &self.masks));
            FirstMove { column, bounds, settled_lines: 0 }
        });
        let jobs_open = match &self.unwritten {
            None => self.plan.open().len(),
            Some(parts) => parts.len().div_ceil(PARTS_A_JOB),
        };
        Standing {
            first_moves: first_moves.collect(),
            is_writing: self.unwritten.is_some(),
            jobs_open,
            jobs_done: self.jobs_done,
            nodes: self.nodes,
        }
    }

    /// What the plan shows of a position's score.
    fn bounds(&self, position: Position) -> Bounds {
        let mut bounds = position.obvious(&self.masks).map_or(Bounds::ANY, Bounds::exactly);
        for goal in [Goal::Win, Goal::NotLose] {
            match self.plan.answer_to(position, goal) {
                Some(true) => bounds.lower = bounds.lower.max(Score(goal.target())),
                Some(false) => bounds.upper = bounds.upper.min(Score(goal.target() - 1)),
                None => {}
            }
        }
        bounds
    }
}

impl fmt::Debug for Coordinator {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Coordinator").field(&self.standing()).finish()
    }
}
