//! Answering a batch of positions within one time limit, so that a hard one costs only its own answer.

use std::time::Instant;

use connect4_core::Board;
use connect4_core::text::count;
use connect4_solver::{Limits, SolveError, Solver as Engine};
use pyo3::exceptions::PyTimeoutError;
use pyo3::prelude::*;

use crate::input;
use crate::solver::Solver;

/// The nodes that each position gets in the first pass, and by how much each later pass multiplies
/// them. The table keeps most of what an earlier pass found.
const FIRST_NODES: u64 = 20_000;
const GROWTH: u64 = 8;

/// An answer for each board, or a `TimeoutError` whose `results` has None for the unsolved.
pub(crate) fn answers<'py, T: Send + IntoPyObject<'py>>(
    py: Python<'py>,
    solver: &Solver,
    boards: &[Board],
    time_limit: Option<f64>,
    question: impl Fn(&mut Engine, &Board, &Limits) -> Result<T, SolveError> + Sync,
) -> PyResult<Vec<T>> {
    let Some(time_limit) = input::seconds(time_limit)? else {
        return solver.spread(py, boards, question);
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
        let found = solver.spread(py, &unsolved, |engine, &index, limits| {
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
    let Some(first) = unsolved.first() else { return Ok(answers.into_iter().flatten().collect()) };
    let error = PyTimeoutError::new_err(format!(
        "out of time for {} of {}, the first at index {first}; this error's `results` has the rest",
        unsolved.len(),
        count(boards.len(), "position"),
    ));
    error.value(py).setattr("results", answers)?;
    Err(error)
}
