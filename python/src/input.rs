//! Turning what Python passes into positions, sizes and limits. Whatever is wrong is a `ValueError`.

use std::fmt::Display;
use std::time::Duration;

use connect4_core::format::{self, Layout, Options};
use connect4_core::{Column, Game, Size};
use numpy::{AllowTypeChange, PyArrayLikeDyn, PyUntypedArrayMethods};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyMapping, PyString};

use crate::board::Board;

/// The keys under which PettingZoo and Kaggle put the board of an observation.
const BOARD_KEYS: [&str; 2] = ["observation", "board"];

pub(crate) fn invalid(cause: impl Display) -> PyErr {
    // The reader's advice names a flag, which here is an argument.
    PyValueError::new_err(
        cause
            .to_string()
            .replace("--layout ", "layout=")
            .replace("--rows ", "rows=")
            .replace("--cols ", "cols="),
    )
}

/// A whole number that must not be negative.
pub(crate) fn natural(name: &str, number: i128) -> PyResult<usize> {
    number.try_into().map_err(|_| invalid(format!("{name} cannot be {number}")))
}

pub(crate) fn size(rows: i128, cols: i128, connect: i128) -> PyResult<Size> {
    Size::new(natural("rows", rows)?, natural("cols", cols)?, natural("connect", connect)?)
        .map_err(invalid)
}

/// A legal column of `board`, counted from 0.
pub(crate) fn column(board: &connect4_core::Board, index: i128) -> PyResult<Column> {
    let column = board.size().columns().find(|column| column.index() as i128 == index);
    let column = column.ok_or_else(|| {
        invalid(format!("there is no column {index}: they are 0 to {}", board.size().cols() - 1))
    })?;
    match board.landing(column) {
        Ok(_) => Ok(column),
        Err(_) if board.is_over() => Err(invalid("the game is already over")),
        Err(_) => Err(invalid(format!("column {index} is full"))),
    }
}

pub(crate) fn seconds(time_limit: Option<f64>) -> PyResult<Option<Duration>> {
    let read = |seconds| {
        Duration::try_from_secs_f64(seconds)
            .map_err(|_| invalid(format!("time_limit cannot be {seconds}")))
    };
    time_limit.filter(|&seconds| seconds != f64::INFINITY).map(read).transpose()
}

pub(crate) fn layout(name: &str) -> PyResult<Layout> {
    name.parse().map_err(invalid)
}

pub(crate) fn options(size: Size, name: Option<&str>) -> PyResult<Options> {
    Ok(Options::new(size).layout(name.map(layout).transpose()?))
}

/// A position that has been copied out of Python, and can be read without the interpreter.
pub(crate) enum Given {
    Board(Py<Board>),
    Text(String),
    Array(Vec<usize>, Vec<i8>),
}

impl Given {
    pub(crate) fn of(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(board) = value.cast::<Board>() {
            return Ok(Self::Board(board.clone().unbind()));
        } else if let Ok(text) = value.cast::<PyString>() {
            return Ok(Self::Text(text.to_string_lossy().into_owned()));
        } else if let Ok(bytes) = value.cast::<PyBytes>() {
            return Ok(Self::Text(String::from_utf8_lossy(bytes.as_bytes()).into_owned()));
        }
        let inner = value.cast::<PyMapping>().ok().and_then(|observation| {
            BOARD_KEYS.iter().find_map(|key| observation.get_item(key).ok())
        });
        let array =
            inner.as_ref().unwrap_or(value).extract::<PyArrayLikeDyn<'_, f64, AllowTypeChange>>();
        let array = array.ok().filter(|array| (1..=3).contains(&array.ndim()));
        let Some(array) = array else {
            let kind = value.get_type().name()?;
            return Err(invalid(format!(
                "a position is a move string, a Board or an array of 1 to 3 axes; this {kind} is none"
            )));
        };
        let array = array.as_array();
        let small = |&number: &f64| match number as i8 {
            whole if f64::from(whole) == number => Ok(whole),
            _ => Err(invalid(format!("a cell holds {number}, which is no disc"))),
        };
        Ok(Self::Array(array.shape().to_vec(), array.iter().map(small).collect::<PyResult<_>>()?))
    }

    pub(crate) fn board(
        &self,
        options: Options,
    ) -> Result<connect4_core::Board, format::ReadError> {
        match self {
            Self::Board(board) => Ok(*board.get().0.board()),
            Self::Text(text) => Ok(*format::parse(text, options)?.board()),
            Self::Array(shape, numbers) => format::read_array(shape, numbers, options),
        }
    }

    pub(crate) fn game(&self, options: Options) -> PyResult<Game> {
        match self {
            Self::Board(board) => Ok(board.get().0.clone()),
            Self::Text(text) => Ok(format::parse(text, options).map_err(invalid)?.game()),
            Self::Array(..) => self.board(options).map(Game::new).map_err(invalid),
        }
    }
}

/// Each position of a list, or of an array along its first axis.
pub(crate) fn batch(values: &Bound<'_, PyAny>) -> PyResult<Vec<Given>> {
    let items = values.try_iter().ok().filter(|_| !values.is_instance_of::<PyString>());
    let items =
        items.ok_or_else(|| invalid("a batch is a list of positions, or an array of them"))?;
    let one = |(index, item): (usize, PyResult<Bound<'_, PyAny>>)| {
        values.py().check_signals()?;
        Given::of(&item?)
            .map_err(|error| invalid(format!("at index {index}: {}", error.value(values.py()))))
    };
    items.enumerate().map(one).collect()
}
