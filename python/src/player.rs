//! `connect4.Player`.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use connect4_core::{Board, Size};
use connect4_solver::{Adaptive, Cancel, Computer, Config, Evaluator, Limits, Strategy, parallel};
use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::given::Given;
use crate::input::{self, invalid};
use crate::work::{failure, interruptibly};
use crate::{batch, pickle};

/// Spreads the numbers of successive moves over the seeds, so that nearby seeds share no moves.
const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// The table of each computer but the first. A move's search is short, and a machine may have many cores.
const EXTRA_MEGABYTES: usize = 16;

/// A built-in player: "random", "easy", "medium", "hard", "perfect", "level:7" or "search:depth=6".
///
/// The same `seed` gives the same moves.
#[pyclass(frozen, module = "connect4")]
pub(crate) struct Player {
    strategy: Strategy,
    size: Size,
    /// The seed of its next move, which is all the state that a pickle needs.
    seed: AtomicU64,
    /// One for each core. They are taken out while a call uses them, so that no thread waits for another.
    computers: Mutex<Vec<Computer>>,
}

#[pymethods]
impl Player {
    #[new]
    #[pyo3(signature = (name="perfect", *, seed=None, rows=6, cols=7, connect=4))]
    fn new(
        name: &str,
        seed: Option<i128>,
        rows: i128,
        cols: i128,
        connect: i128,
    ) -> PyResult<Self> {
        let seed = seed.map_or_else(|| RandomState::new().hash_one(name), |seed| seed as u64);
        let size = input::size([rows, cols, connect])?;
        let strategy = match name.parse().map_err(invalid)? {
            // Only a pickle gets past `__init__` with this, and its player never left the first level.
            Strategy::Adaptive => Strategy::Level(Adaptive::default().level()),
            other => other,
        };
        Ok(Self { strategy, size, seed: seed.into(), computers: Mutex::default() })
    }

    #[pyo3(signature = (name="perfect", **_settings))]
    fn __init__(&self, name: &str, _settings: Option<&Bound<'_, PyDict>>) -> PyResult<()> {
        name.parse().and_then(Strategy::without_results).map(drop).map_err(invalid)
    }

    /// Its column, counted from 0. After `time_limit` seconds it gives the best found so far.
    #[pyo3(signature = (position, *, layout=None, time_limit=None))]
    fn choose(
        &self,
        position: &Bound<'_, PyAny>,
        layout: Option<&str>,
        time_limit: Option<f64>,
    ) -> PyResult<usize> {
        let board =
            Given::of(position)?.board(input::options(self.size, layout)?).map_err(invalid)?;
        let columns = self.columns(position.py(), &[board], time_limit, |_| String::new())?;
        Ok(columns[0])
    }

    /// An int64 array with its column for each position, found on all cores. `time_limit` is for each.
    ///
    /// With one seed, it gives the moves that `choose` would give, one position after another.
    #[pyo3(signature = (positions, *, layout=None, time_limit=None))]
    fn choose_many<'py>(
        &self,
        positions: &Bound<'py, PyAny>,
        layout: Option<&str>,
        time_limit: Option<f64>,
    ) -> PyResult<Bound<'py, PyArray1<i64>>> {
        let py = positions.py();
        let boards = batch::boards(self.size, positions, layout)?;
        let columns =
            self.columns(py, &boards, time_limit, |index| format!("at index {index}: "))?;
        Ok(PyArray1::from_iter(py, columns.into_iter().map(|column| column as i64)))
    }

    fn __repr__(&self) -> String {
        format!("Player(\"{}\")", self.strategy)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let keywords = PyDict::new(py);
        keywords.set_item("seed", self.seed.load(Relaxed))?;
        keywords.set_item("rows", self.size.rows())?;
        keywords.set_item("cols", self.size.cols())?;
        keywords.set_item("connect", self.size.connect())?;
        let name = format!("{:#}", self.strategy);
        pickle::by_constructor::<Self>(PyTuple::new(py, [name])?, keywords)
    }
}

impl Player {
    /// Its move on each of `boards`. `place` says in an error which of them is meant.
    fn columns(
        &self,
        py: Python<'_>,
        boards: &[Board],
        time_limit: Option<f64>,
        place: impl Fn(usize) -> String,
    ) -> PyResult<Vec<usize>> {
        let time_limit = input::seconds(time_limit)?;
        if let Some(index) = boards.iter().position(Board::is_over) {
            return Err(invalid(format!("{}the game is already over", place(index))));
        }
        let Some(size) = boards.first().map(Board::size) else { return Ok(Vec::new()) };
        let kept = || self.computers.lock().unwrap_or_else(PoisonError::into_inner);
        let mut computers = std::mem::take(&mut *kept());
        let threads = if boards.len() > 1 { parallel::cores().min(boards.len()) } else { 1 };
        while computers.len() < threads {
            let config = Config::default().learnt_in(Evaluator::user_folder());
            let config = if computers.is_empty() { config } else { config.memory(EXTRA_MEGABYTES) };
            computers.push(Computer::with_config(0, config));
        }
        let working = &mut computers[..threads];
        working.iter_mut().try_for_each(|own| own.prepare(self.strategy, size)).map_err(failure)?;
        let first_seed = self.seed.fetch_add(STRIDE.wrapping_mul(boards.len() as u64), Relaxed);
        let columns = interruptibly(py, None, |limits| {
            let choose = |computer: &mut &mut Computer, (index, board): (u64, &Board)| {
                computer.reseed(first_seed.wrapping_add(STRIDE.wrapping_mul(index)));
                let limits = time_limit.into_iter().fold(limits.clone(), Limits::within);
                computer.choose(self.strategy, board, &limits)
            };
            let boards = (0..).zip(boards).take_while(|_| !limits.reached());
            let mut columns = Vec::new();
            parallel::in_batches(
                boards,
                working.iter_mut().collect(),
                &Cancel::default(),
                choose,
                |choices| {
                    columns
                        .extend(choices.into_iter().flatten().map(|choice| choice.column.index()));
                    PyResult::Ok(())
                },
            )?;
            Ok(columns)
        });
        *kept() = computers;
        columns
    }
}
