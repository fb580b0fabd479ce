//! `connect4.Player`.

use std::hash::{BuildHasher, RandomState};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError};

use connect4_core::Size;
use connect4_solver::{Adaptive, Computer, Config, Evaluator, Strategy};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::given::Given;
use crate::input::{self, invalid};
use crate::pickle;
use crate::work::{failure, interruptibly};

/// Spreads the numbers of successive moves over the seeds, so that nearby seeds share no moves.
const STRIDE: u64 = 0x9e37_79b9_7f4a_7c15;

/// A built-in player: "random", "easy", "medium", "hard", "perfect", "level:7" or "search:depth=6".
///
/// The same `seed` gives the same moves.
#[pyclass(frozen, module = "connect4")]
pub(crate) struct Player {
    strategy: Strategy,
    size: Size,
    /// The seed of its next move, which is all the state that a pickle needs.
    seed: AtomicU64,
    /// Taken out while a call uses it, so that no thread waits for another.
    computer: Mutex<Option<Computer>>,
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
        Ok(Self { strategy, size, seed: seed.into(), computer: Mutex::default() })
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
        let kept = || self.computer.lock().unwrap_or_else(PoisonError::into_inner);
        let new_computer =
            || Computer::with_config(0, Config::default().learnt_in(Evaluator::user_folder()));
        let mut computer = kept().take().unwrap_or_else(new_computer);
        computer.prepare(self.strategy, board.size()).map_err(failure)?;
        computer.reseed(self.seed.fetch_add(STRIDE, Relaxed));
        let choice = interruptibly(position.py(), time_limit, |limits| {
            Ok(computer.choose(self.strategy, &board, limits))
        });
        *kept() = Some(computer);
        Ok(choice?.ok_or_else(|| invalid("the game is already over"))?.column.index())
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
