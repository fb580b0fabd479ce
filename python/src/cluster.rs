//! The native half of `connect4.cluster`: the coordinator and the worker, with bytes between them.

use std::collections::BTreeMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use connect4_core::Size;
use connect4_solver::cluster::{self, ClusterError, Job, Report};
use connect4_solver::{Cancel, Config, Limits, Proof};
use pyo3::prelude::*;

use crate::given::Given;
use crate::input::{self, invalid};
use crate::work::failure;

/// `file` is the one that the error is about, if any.
fn exception(file: Option<&Path>, error: ClusterError) -> PyErr {
    let place = file.map(|file| format!("{}: ", file.display())).unwrap_or_default();
    match error {
        ClusterError::Io(error) => io::Error::new(error.kind(), format!("{place}{error}")).into(),
        ClusterError::Solver(error) => failure(error),
        _ => invalid(format!("{place}{error}")),
    }
}

/// The fields of `connect4.cluster.Progress`, as a dict.
#[derive(Default, IntoPyObject)]
pub(crate) struct Standing {
    first_moves: BTreeMap<usize, &'static str>,
    jobs_open: usize,
    jobs_done: usize,
    nodes: u64,
    text: String,
}

#[pyclass(module = "connect4._native")]
pub(crate) struct Coordinator {
    /// It needs a stricter alignment than Python gives an object.
    inner: Box<cluster::Coordinator>,
    output: PathBuf,
    journal: PathBuf,
}

#[pymethods]
impl Coordinator {
    #[new]
    fn new(position: &Bound<'_, PyAny>, nodes: u64, output: PathBuf) -> PyResult<Self> {
        let options = input::options(Size::STANDARD, None)?;
        let game = Given::of(position)?.game(options).map_err(invalid)?;
        Proof::check_path(&output).map_err(|error| exception(Some(&output), error.into()))?;
        let journal = output.with_added_extension("journal");
        let opened =
            position.py().detach(|| cluster::Coordinator::new(&game, nodes, Some(&journal)));
        let coordinator = opened.map_err(|error| exception(Some(&journal), error))?;
        Ok(Self { inner: Box::new(coordinator), output, journal })
    }

    fn job_for(&mut self, worker: &str) -> Option<(u64, Vec<u8>)> {
        self.inner.job_for(worker).map(|job| (job.id(), job.to_bytes()))
    }

    fn take(&mut self, py: Python<'_>, worker: &str, report: &[u8]) -> PyResult<()> {
        let taken = py.detach(|| self.inner.take(worker, Report::from_bytes(report)?));
        taken.map_err(|error| exception(Some(&self.journal), error))
    }

    fn lose_job(&mut self, worker: &str) {
        self.inner.lose_job(worker);
    }

    fn unwanted(&self) -> Vec<(String, u64)> {
        self.inner.unwanted()
    }

    fn is_finished(&self) -> bool {
        self.inner.is_finished()
    }

    fn standing(&self) -> Standing {
        let standing = self.inner.standing();
        let moves = standing.first_moves.iter().map(|first| (first.column.index(), first.status()));
        Standing {
            first_moves: moves.collect(),
            jobs_open: standing.jobs_open,
            jobs_done: standing.jobs_done,
            nodes: standing.nodes,
            text: standing.to_string(),
        }
    }

    /// Writes the proof, removes the journal, and gives the outcome.
    fn finish(&mut self, py: Python<'_>) -> PyResult<i32> {
        let written = py.detach(|| {
            let proof = self.inner.proof()?;
            proof.save(&self.output)?;
            Ok(proof.verdict() as i32)
        });
        let outcome = written.map_err(|error| exception(Some(&self.output), error))?;
        self.close();
        std::fs::remove_file(&self.journal)
            .map_err(|error| exception(Some(&self.journal), error.into()))?;
        Ok(outcome)
    }

    fn close(&mut self) {
        self.inner.close_journal();
    }
}

#[pyclass(frozen, module = "connect4._native")]
pub(crate) struct Worker {
    inner: Mutex<cluster::Worker>,
    /// The switch of the latest job to be started or cancelled. Either may come first.
    latest: Mutex<(u64, Cancel)>,
}

impl Worker {
    fn switch(&self, job: u64) -> Cancel {
        let mut latest = self.latest.lock().unwrap_or_else(PoisonError::into_inner);
        if latest.0 != job {
            *latest = (job, Cancel::default());
        }
        latest.1.clone()
    }
}

#[pymethods]
impl Worker {
    #[new]
    fn new(megabytes: usize, threads: usize) -> Self {
        let config = Config::default().book(None).memory(megabytes).threads(threads);
        Self { inner: Mutex::new(cluster::Worker::new(config)), latest: Mutex::default() }
    }

    fn run(&self, py: Python<'_>, job: &[u8]) -> PyResult<Vec<u8>> {
        let report = py.detach(|| {
            let job = Job::from_bytes(job)?;
            let limits = Limits::none().cancelled_by(&self.switch(job.id()));
            let mut worker = self.inner.lock().unwrap_or_else(PoisonError::into_inner);
            Ok(worker.run(&job, &limits)?.to_bytes())
        });
        report.map_err(|error| exception(None, error))
    }

    fn cancel(&self, job: u64) {
        self.switch(job).cancel();
    }
}
