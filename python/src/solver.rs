//! `connect4.Solver`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use connect4_core::{Board, Column, Size};
use connect4_solver::book::Book;
use connect4_solver::{Chance, Config, Evaluator, Limits, SolveError, Solver as Engine, parallel};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::given::Given;
use crate::input::{self, invalid, natural};
use crate::pickle;
use crate::work::{Solved, failure, interruptibly};

/// Stands for the score of a column that cannot be played.
const FULL: i16 = -1000;
/// A question that takes no more nodes than this is answered on the caller's thread.
const QUICK_NODES: u64 = 100_000;
const MOST_THREADS: usize = 1024;

/// The exact solver. Threads may share one, and then share what it has learnt.
///
/// A score is for the side to move: 0 is a draw, above 0 a win, and the higher the sooner. `memory` is
/// in megabytes. `threads` is for batches, and one per core unless given. `book` is True for the
/// built-in opening book, False for none, or a path. With `weak`, a score is only 1, 0 or -1.
#[pyclass(frozen, module = "connect4")]
pub(crate) struct Solver {
    pub size: Size,
    config: Config,
    pub threads: usize,
    /// Engines that no call is using. They share one table. The lock is taken only while the
    /// interpreter's is held, so a fork never finds it taken.
    idle: Mutex<Vec<Engine>>,
    arguments: Py<PyDict>,
}

#[derive(FromPyObject, IntoPyObject)]
enum BookChoice {
    BuiltIn(bool),
    File(PathBuf),
}

/// The score, or if `weak` only its sign.
fn score(engine: &mut Engine, board: &Board, weak: bool, limits: &Limits) -> Solved<i16> {
    match weak {
        true => Ok(engine.solve_weak(board, limits)? as i16),
        false => Ok(engine.solve(board, limits)?.value() as i16),
    }
}

fn columns(engine: &mut Engine, board: &Board, weak: bool, limits: &Limits) -> Solved<Vec<i16>> {
    let analysis =
        if weak { engine.analyze_weak(board, limits) } else { engine.analyze(board, limits) }?;
    let label = |column| {
        let Some(bounds) = analysis.get(column) else { return Ok(FULL) };
        let known = bounds.label(weak).map(|label| label as i16);
        known.ok_or_else(|| SolveError::OutOfTime(analysis.bounds().unwrap_or(bounds)))
    };
    board.size().columns().map(label).collect()
}

impl Solver {
    /// Lends `work` `count` engines for boards of `size`.
    pub(crate) fn with_engines<T>(
        &self,
        size: Size,
        count: usize,
        work: impl FnOnce(&mut [Engine]) -> PyResult<T>,
    ) -> PyResult<T> {
        let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
        let take = |_| idle().pop().unwrap_or_else(|| Engine::new(self.config.clone()));
        let mut engines: Vec<_> = (0..count).map(take).collect();
        // Getting ready takes the shared table's lock, so that too is done under the interpreter's.
        for engine in &mut engines {
            engine.prepare(size).map_err(failure)?;
        }
        let result = work(&mut engines);
        idle().append(&mut engines);
        result
    }

    fn ask<T: Send>(
        &self,
        position: &Bound<'_, PyAny>,
        layout: Option<&str>,
        time_limit: Option<f64>,
        question: impl Fn(&mut Engine, &Board, &Limits) -> Solved<T> + Sync,
    ) -> PyResult<T> {
        let py = position.py();
        input::seconds(time_limit)?;
        let board =
            Given::of(position)?.board(input::options(self.size, layout)?).map_err(invalid)?;
        self.with_engines(board.size(), 1, |engines| {
            let mut answer = |limits: &Limits| question(&mut engines[0], &board, limits);
            let quick = py.detach(|| answer(&Limits::none().nodes(QUICK_NODES)));
            quick.or_else(|_| {
                interruptibly(py, time_limit, |limits| answer(limits).map_err(failure))
            })
        })
    }
}

#[pymethods]
impl Solver {
    #[new]
    #[pyo3(signature = (*, rows=6, cols=7, connect=4, memory=256, threads=None, book=BookChoice::BuiltIn(true)))]
    fn new(
        py: Python<'_>,
        rows: i128,
        cols: i128,
        connect: i128,
        memory: i128,
        threads: Option<i128>,
        book: BookChoice,
    ) -> PyResult<Self> {
        let size = input::size([rows, cols, connect])?;
        let config = Config::default().memory(natural("memory", memory)?).any_board().share_table();
        let config = config.learnt_in(Evaluator::user_folder());
        let config = match &book {
            BookChoice::BuiltIn(true) => config,
            BookChoice::BuiltIn(false) => config.book(None),
            BookChoice::File(path) => {
                let book = Book::open(path).map_err(invalid)?;
                if book.size() != size {
                    return Err(invalid(format!("that book is for {}, not {size}", book.size())));
                }
                config.book(Some(book))
            }
        };
        let arguments = PyDict::new(py);
        arguments.set_item("rows", rows)?;
        arguments.set_item("cols", cols)?;
        arguments.set_item("connect", connect)?;
        arguments.set_item("memory", memory)?;
        arguments.set_item("threads", threads)?;
        arguments.set_item("book", book)?;
        let threads = match threads.map(|threads| natural("threads", threads)).transpose()? {
            None => parallel::cores(),
            Some(threads @ 1..=MOST_THREADS) => threads,
            Some(_) => return Err(invalid(format!("threads must be from 1 to {MOST_THREADS}"))),
        };
        let mut first = Engine::new(config.clone());
        first.prepare(size).map_err(failure)?;
        let idle = Mutex::new(vec![first]);
        Ok(Self { size, config, threads, idle, arguments: arguments.unbind() })
    }

    /// The position's exact score. Raises TimeoutError after `time_limit` seconds.
    #[pyo3(signature = (position, *, layout=None, time_limit=None, weak=false))]
    fn solve(
        &self,
        position: &Bound<'_, PyAny>,
        layout: Option<&str>,
        time_limit: Option<f64>,
        weak: bool,
    ) -> PyResult<i16> {
        self.ask(position, layout, time_limit, |engine, board, limits| {
            score(engine, board, weak, limits)
        })
    }

    /// The score of each column, or None for one that cannot be played.
    #[pyo3(signature = (position, *, layout=None, time_limit=None, weak=false))]
    fn analyze(
        &self,
        position: &Bound<'_, PyAny>,
        layout: Option<&str>,
        time_limit: Option<f64>,
        weak: bool,
    ) -> PyResult<Vec<Option<i16>>> {
        let scores = self.ask(position, layout, time_limit, |engine, board, limits| {
            columns(engine, board, weak, limits)
        })?;
        Ok(scores.into_iter().map(|score| (score != FULL).then_some(score)).collect())
    }

    /// Each column's chance, from 0 to 1, or None for one that cannot be played.
    ///
    /// A chance of exactly 0, 0.5 or 1 is proved. Any other is an estimate.
    #[pyo3(signature = (position, *, layout=None, time_limit=0.1))]
    fn estimate(
        &self,
        position: &Bound<'_, PyAny>,
        layout: Option<&str>,
        time_limit: f64,
    ) -> PyResult<Vec<Option<f64>>> {
        let board =
            Given::of(position)?.board(input::options(self.size, layout)?).map_err(invalid)?;
        let (estimate, _) = self.with_engines(board.size(), 1, |engines| {
            interruptibly(position.py(), Some(time_limit), |limits| {
                engines[0].estimate(&board, limits).map_err(failure)
            })
        })?;
        Ok(board.size().columns().map(|column| estimate.get(column).map(Chance::share)).collect())
    }

    /// The columns with the best score.
    #[pyo3(signature = (position, *, layout=None, time_limit=None))]
    fn best_moves(
        &self,
        position: &Bound<'_, PyAny>,
        layout: Option<&str>,
        time_limit: Option<f64>,
    ) -> PyResult<Vec<usize>> {
        let best = self.ask(position, layout, time_limit, Engine::best_moves)?;
        Ok(best.into_iter().map(Column::index).collect())
    }

    /// An int16 array of scores, found on all threads. `time_limit` is for the whole batch.
    ///
    /// Its TimeoutError has `results`: a list of the scores, with None for the unsolved.
    #[pyo3(signature = (positions, *, layout=None, time_limit=None, weak=false))]
    fn solve_many<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
        layout: Option<&str>,
        time_limit: Option<f64>,
        weak: bool,
    ) -> PyResult<Bound<'py, PyArray1<i16>>> {
        let scores = self.answer_all(positions, layout, time_limit, |engine, board, limits| {
            score(engine, board, weak, limits)
        })?;
        Ok(PyArray1::from_vec(positions.py(), scores))
    }

    /// An int16 array with a row of column scores for each position; -1000 for a full column.
    ///
    /// Its TimeoutError has `results`: a list of the rows, with None for the unsolved.
    #[pyo3(signature = (positions, *, layout=None, time_limit=None, weak=false))]
    fn analyze_many<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
        layout: Option<&str>,
        time_limit: Option<f64>,
        weak: bool,
    ) -> PyResult<Bound<'py, PyArray2<i16>>> {
        let rows = self.answer_all(positions, layout, time_limit, |engine, board, limits| {
            columns(engine, board, weak, limits)
        })?;
        PyArray1::from_vec(positions.py(), rows.concat()).reshape([rows.len(), self.size.cols()])
    }

    /// Rows, columns, and the length of line that wins.
    #[getter(size)]
    fn measures(&self) -> (usize, usize, usize) {
        (self.size.rows(), self.size.cols(), self.size.connect())
    }

    /// A copy has the same settings, and an empty memory.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        pickle::by_constructor::<Self>(PyTuple::empty(py), self.arguments.bind(py).copy()?)
    }
}
