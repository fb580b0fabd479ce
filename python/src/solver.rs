//! `connect4.Solver`.

use std::path::PathBuf;
use std::sync::{Mutex, PoisonError};

use connect4_core::format::Options;
use connect4_core::{Board, Column, Size};
use connect4_solver::book::Book;
use connect4_solver::{Cancel, Config, Limits, SolveError, Solver as Engine, parallel};
use numpy::{PyArray1, PyArray2, PyArrayMethods};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::given::{self, Given};
use crate::input::{self, invalid, natural};
use crate::work::{failure, interruptibly};
use crate::{batch, pickle};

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
fn score(
    engine: &mut Engine,
    board: &Board,
    weak: bool,
    limits: &Limits,
) -> Result<i16, SolveError> {
    Ok(if weak {
        engine.solve_weak(board, limits)? as i16
    } else {
        engine.solve(board, limits)?.value() as i16
    })
}

fn columns(
    engine: &mut Engine,
    board: &Board,
    weak: bool,
    limits: &Limits,
) -> Result<Vec<i16>, SolveError> {
    let analysis =
        if weak { engine.analyze_weak(board, limits) } else { engine.analyze(board, limits) }?;
    let label = |column| match analysis.get(column) {
        None => Ok(FULL),
        Some(bounds) => {
            let known = bounds.label(weak).map(|label| label as i16);
            known.ok_or_else(|| SolveError::OutOfTime(analysis.bounds().unwrap_or(bounds)))
        }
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
        let mut engines: Vec<_> = (0..count)
            .map(|_| idle().pop().unwrap_or_else(|| Engine::new(self.config.clone())))
            .collect();
        // Getting ready takes the shared table's lock, so that too is done under the interpreter's.
        for engine in &mut engines {
            engine.prepare(size).map_err(|error| failure("", &error))?;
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
        question: impl Fn(&mut Engine, &Board, &Limits) -> Result<T, SolveError> + Sync,
    ) -> PyResult<T> {
        let py = position.py();
        input::seconds(time_limit)?;
        let board =
            Given::of(position)?.board(input::options(self.size, layout)?).map_err(invalid)?;
        self.with_engines(board.size(), 1, |engines| {
            let engine = &mut engines[0];
            py.detach(|| question(engine, &board, &Limits::none().nodes(QUICK_NODES))).or_else(
                |_| {
                    interruptibly(py, time_limit, |limits| {
                        question(engine, &board, limits).map_err(|error| failure("", &error))
                    })
                },
            )
        })
    }

    /// Answers for each of `items`, on all threads. The first failure stops the rest.
    pub(crate) fn spread<Item: Sync, T: Send>(
        &self,
        py: Python<'_>,
        items: &[Item],
        question: impl Fn(&mut Engine, &Item, &Limits) -> Result<T, SolveError> + Sync,
    ) -> PyResult<Vec<T>> {
        self.with_engines(self.size, self.threads.min(items.len()), |engines| {
            interruptibly(py, None, |limits| {
                let failed = Cancel::default();
                let work = |engine: &mut &mut Engine, (index, item): (usize, &Item)| {
                    if failed.is_cancelled() || limits.reached() {
                        // The caller gets the failure or the interrupt that came before this.
                        return Err(invalid("the batch was stopped"));
                    }
                    question(engine, item, limits)
                        .map_err(|error| failure(&format!("at index {index}: "), &error))
                };
                let mut answers = Vec::with_capacity(items.len());
                let keep = |batch: Vec<PyResult<T>>| {
                    batch
                        .into_iter()
                        .try_for_each(|answer| answer.map(|answer| answers.push(answer)))
                };
                parallel::in_batches(
                    items.iter().enumerate(),
                    engines.iter_mut().collect(),
                    &failed,
                    work,
                    keep,
                )?;
                Ok(answers)
            })
        })
    }

    /// Reads a whole batch before any of it is solved, so that a bad position costs no waiting.
    pub(crate) fn boards(
        &self,
        positions: &Bound<'_, PyAny>,
        options: Options,
    ) -> PyResult<Vec<Board>> {
        let given = given::batch(positions)?;
        let read = |(index, given): (usize, &Given)| {
            let board = given
                .board(options)
                .map_err(|error| invalid(format!("at index {index}: {error}")))?;
            if board.size() != self.size {
                let sizes =
                    format!("the board is {}, but the solver is for {}", board.size(), self.size);
                return Err(invalid(format!("at index {index}: {sizes}")));
            }
            Ok(board)
        };
        interruptibly(positions.py(), None, |limits| {
            given.iter().take_while(|_| !limits.reached()).enumerate().map(read).collect()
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
        let size = input::size(rows, cols, connect)?;
        let config = Config::default().memory(natural("memory", memory)?).any_board().share_table();
        let config = match &book {
            BookChoice::BuiltIn(true) => config,
            BookChoice::BuiltIn(false) => config.book(None),
            BookChoice::File(path) => match Book::open(path).map_err(invalid)? {
                book if book.size() == size => config.book(Some(book)),
                book => {
                    return Err(invalid(format!("that book is for {}, not {size}", book.size())));
                }
            },
        };
        let arguments = PyDict::new(py);
        for (name, value) in [
            ("rows", Some(rows)),
            ("cols", Some(cols)),
            ("connect", Some(connect)),
            ("memory", Some(memory)),
            ("threads", threads),
        ] {
            arguments.set_item(name, value)?;
        }
        arguments.set_item("book", book)?;
        let threads = match threads.map(|threads| natural("threads", threads)).transpose()? {
            None => parallel::cores(),
            Some(threads @ 1..=MOST_THREADS) => threads,
            Some(_) => return Err(invalid(format!("threads must be from 1 to {MOST_THREADS}"))),
        };
        let mut first = Engine::new(config.clone());
        first.prepare(size).map_err(|error| failure("", &error))?;
        Ok(Self {
            size,
            config,
            threads,
            idle: Mutex::new(vec![first]),
            arguments: arguments.unbind(),
        })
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

    /// The columns with the best score.
    #[pyo3(signature = (position, *, layout=None, time_limit=None))]
    fn best_moves(
        &self,
        position: &Bound<'_, PyAny>,
        layout: Option<&str>,
        time_limit: Option<f64>,
    ) -> PyResult<Vec<usize>> {
        Ok(self
            .ask(position, layout, time_limit, Engine::best_moves)?
            .into_iter()
            .map(Column::index)
            .collect())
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
        let boards = self.boards(positions, input::options(self.size, layout)?)?;
        let scores =
            batch::answers(positions.py(), self, &boards, time_limit, |engine, board, limits| {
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
        let boards = self.boards(positions, input::options(self.size, layout)?)?;
        let rows =
            batch::answers(positions.py(), self, &boards, time_limit, |engine, board, limits| {
                columns(engine, board, weak, limits)
            })?;
        PyArray1::from_vec(positions.py(), rows.concat()).reshape([boards.len(), self.size.cols()])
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
