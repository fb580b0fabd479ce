//! Answering a batch of positions on all threads, within one time limit, so that a hard one costs only
//! its own answer.

use std::time::Instant;

use connect4_core::text::count;
use connect4_core::{Board, Size};
use connect4_solver::{Cancel, Limits, SolveError, Solver as Engine, parallel};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;

use crate::given::{self, Given};
use crate::input::{self, invalid};
use crate::solver::Solver;
use crate::work::{Solved, failure_at, interruptibly};

/// The nodes that each position gets in the first pass, and by how much each later pass multiplies
/// them. The table keeps most of what an earlier pass found.
const FIRST_NODES: u64 = 20_000;
const GROWTH: u64 = 8;

/// Reads a whole batch before any of it is solved, so that a bad position costs no waiting.
pub(crate) fn boards(
    size: Size,
    batch: &Bound<'_, PyAny>,
    layout: Option<&str>,
) -> PyResult<Vec<Board>> {
    let options = input::options(size, layout)?;
    let given = given::batch(batch)?;
    let read = |(index, given): (usize, &Given)| {
        let cause = match given.board(options) {
            Ok(board) if board.size() == size => return Ok(board),
            Ok(board) => format!("the board is {}, but the solver is for {size}", board.size()),
            Err(cause) => cause,
        };
        Err(invalid(format!("at index {index}: {cause}")))
    };
    interruptibly(batch.py(), None, |limits| {
        given.iter().take_while(|_| !limits.reached()).enumerate().map(read).collect()
    })
}

impl Solver {
    /// Answers for each of `items`, on all threads. The first failure stops the rest.
    fn spread<Item: Sync, T: Send>(
        &self,
        py: Python<'_>,
        items: &[Item],
        question: impl Fn(&mut Engine, &Item, &Limits) -> Solved<T> + Sync,
    ) -> PyResult<Vec<T>> {
        self.with_engines(self.size, self.threads.min(items.len()), |engines| {
            interruptibly(py, None, |limits| {
                let failed = Cancel::default();
                let work = |engine: &mut &mut Engine, (index, item): (usize, &Item)| {
                    if failed.is_cancelled() || limits.reached() {
                        // The caller gets the failure or the interrupt that came before this.
                        return Err(invalid("the batch was stopped"));
                    }
                    let failure = |error| failure_at(&format!("at index {index}: "), error);
                    question(engine, item, limits).map_err(failure)
                };
                let mut answers = Vec::with_capacity(items.len());
                let engines = engines.iter_mut().collect();
                parallel::in_batches(items.iter().enumerate(), engines, &failed, work, |batch| {
                    batch.into_iter().try_for_each(|answer| answer.map(|own| answers.push(own)))
                })?;
                Ok(answers)
            })
        })
    }

    /// An answer for each position, or a `TimeoutError` whose `results` has None for the unsolved.
    pub(crate) fn answer_all<'py, T: Send + IntoPyObject<'py>>(
        &self,
        positions: &Bound<'py, PyAny>,
        layout: Option<&str>,
        time_limit: Option<f64>,
        question: impl Fn(&mut Engine, &Board, &Limits) -> Solved<T> + Sync,
    ) -> PyResult<Vec<T>> {
        let py = positions.py();
        let boards = boards(self.size, positions, layout)?;
        let Some(time_limit) = input::seconds(time_limit)? else {
            return self.spread(py, &boards, question);
        };
        let started = Instant::now();
        let time_left = || time_limit.saturating_sub(started.elapsed());
        let mut answers = Vec::from_iter(boards.iter().map(|_| None));
        let mut unsolved = Vec::from_iter(0..boards.len());
        let mut nodes = FIRST_NODES;
        while !unsolved.is_empty() && !time_left().is_zero() {
            // The last keeps no other waiting.
            if unsolved.len() == 1 {
                nodes = u64::MAX;
            }
            let found = self.spread(py, &unsolved, |engine, &index, limits| {
                let limits = limits.clone().within(time_left()).nodes(nodes);
                if limits.reached() {
                    return Ok(None);
                }
                match question(engine, &boards[index], &limits) {
                    Err(SolveError::OutOfTime(_) | SolveError::OutOfNodes(_)) => Ok(None),
                    answer => answer.map(Some),
                }
            })?;
            for (&index, answer) in unsolved.iter().zip(found) {
                answers[index] = answer;
            }
            unsolved.retain(|&index| answers[index].is_none());
            nodes = nodes.saturating_mul(GROWTH);
        }
        let Some(first) = unsolved.first() else {
            return Ok(answers.into_iter().flatten().collect());
        };
        let share = format!("{} of {}", unsolved.len(), count(boards.len(), "position"));
        let error = PyTimeoutError::new_err(format!(
            "out of time for {share}, the first at index {first}; this error's `results` has the rest"
        ));
        error.value(py).setattr("results", answers)?;
        Err(error)
    }
}
