//! Copying a position out of Python, so that it can be read without the interpreter.

use connect4_core::format::{self, Options};
use connect4_core::{Board, Game};
use numpy::{PyReadonlyArrayDyn, PyUntypedArray, PyUntypedArrayMethods};
use pyo3::exceptions::{PyOverflowError, PyTypeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::{IntoPyDict, PyBytes, PyDict, PyString, PyType};

use crate::input::{invalid, refusal};

/// A position, with the moves that led to it if they are known. It never changes.
///
/// `position` is a move string, which counts columns from 1, or an array. Columns as integers count
/// from 0.
#[pyclass(frozen, module = "connect4", name = "Board")]
pub(crate) struct BoardObject(pub Game);

impl BoardObject {
    pub(crate) fn games(boards: &[Py<Self>]) -> Vec<Game> {
        boards.iter().map(|board| board.get().0.clone()).collect()
    }
}

pub(crate) enum Given {
    Board(Py<BoardObject>),
    Text(String),
    Array(Vec<usize>, Vec<i8>),
}

/// Whether an error says that a value is unfit. Any other, such as Ctrl-C, must be passed on.
fn is_about_value(py: Python<'_>, error: &PyErr) -> bool {
    error.is_instance_of::<PyValueError>(py)
        || error.is_instance_of::<PyTypeError>(py)
        || error.is_instance_of::<PyOverflowError>(py)
}

/// PyO3's own test would swallow a Ctrl-C that comes while it runs.
fn is_mapping(value: &Bound<'_, PyAny>) -> PyResult<bool> {
    static MAPPING: PyOnceLock<Py<PyType>> = PyOnceLock::new();
    Ok(!value.is_instance_of::<PyUntypedArray>()
        && value.is_instance(MAPPING.import(value.py(), "collections.abc", "Mapping")?)?)
}

/// What JSON can hold in place of an array, a mapping or any other object.
#[pyfunction]
fn plain<'py>(value: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    if value.hasattr("tolist")? {
        value.call_method0("tolist")
    } else if is_mapping(value)? {
        value.py().get_type::<PyDict>().call1((value,))
    } else {
        Ok(value.str()?.into_any())
    }
}

/// A mapping is read as the same object in JSON is.
fn json(mapping: &Bound<'_, PyAny>) -> PyResult<String> {
    let py = mapping.py();
    let settings = [("default", wrap_pyfunction!(plain, py)?)].into_py_dict(py)?;
    py.import("json")?.call_method("dumps", (mapping,), Some(&settings))?.extract()
}

fn array(value: &Bound<'_, PyAny>) -> PyResult<Given> {
    static NUMPY_ARRAY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();

    let py = value.py();
    // This always copies. A view, such as a field of a packed record array, may not be aligned.
    let copy = match NUMPY_ARRAY.import(py, "numpy", "array")?.call1((value, "float64")) {
        Ok(copy) => Some(copy.extract::<PyReadonlyArrayDyn<'_, f64>>()?),
        Err(error) if is_about_value(py, &error) => None,
        Err(error) => return Err(error),
    };
    let Some(copy) = copy.filter(|copy| (1..=3).contains(&copy.ndim())) else {
        let kind = value.get_type().name()?;
        return Err(invalid(format!(
            "a position is a move string, a Board, a dict or an array of 1 to 3 axes; this {kind} is none"
        )));
    };
    let numbers = copy.as_array();
    let small = |&number: &f64| match number as i8 {
        whole if f64::from(whole) == number => Ok(whole),
        _ => Err(invalid(format!("a cell holds {number}, which is no disc"))),
    };
    Ok(Given::Array(numbers.shape().to_vec(), numbers.iter().map(small).collect::<PyResult<_>>()?))
}

/// An error about a value as a `ValueError`, with `place` before its message.
fn placed(py: Python<'_>, place: &str, error: PyErr) -> PyErr {
    if !is_about_value(py, &error) {
        return error;
    }
    match error.value(py).str() {
        Ok(cause) => invalid(format!("{place}{}", cause.to_string_lossy())),
        Err(interruption) => interruption,
    }
}

impl Given {
    pub(crate) fn of(value: &Bound<'_, PyAny>) -> PyResult<Self> {
        if let Ok(board) = value.cast::<BoardObject>() {
            Ok(Self::Board(board.clone().unbind()))
        } else if let Ok(text) = value.cast::<PyString>() {
            Ok(Self::Text(text.to_string_lossy().into_owned()))
        } else if let Ok(bytes) = value.cast::<PyBytes>() {
            Ok(Self::Text(String::from_utf8_lossy(bytes.as_bytes()).into_owned()))
        } else if is_mapping(value)? {
            let unreadable = |error| placed(value.py(), "this dict cannot be read: ", error);
            json(value).map(Self::Text).map_err(unreadable)
        } else {
            array(value)
        }
    }

    /// The position, or why there is none.
    pub(crate) fn board(&self, options: Options) -> Result<Board, String> {
        let read = match self {
            Self::Board(board) => Ok(*board.get().0.board()),
            Self::Text(text) => format::parse(text, options).map(|position| *position.board()),
            Self::Array(shape, numbers) => format::read_array(shape, numbers, options),
        };
        read.map_err(|error| refusal(&error))
    }

    pub(crate) fn game(&self, options: Options) -> Result<Game, String> {
        let read = match self {
            Self::Board(board) => Ok(board.get().0.clone()),
            Self::Text(text) => format::parse(text, options).map(|position| position.game()),
            Self::Array(..) => return self.board(options).map(Game::new),
        };
        read.map_err(|error| refusal(&error))
    }
}

/// Each position of a list, or of an array along its first axis.
pub(crate) fn batch(values: &Bound<'_, PyAny>) -> PyResult<Vec<Given>> {
    const NO_BATCH: &str = "a batch is a list of positions, or an array of them";

    let py = values.py();
    if values.is_instance_of::<PyString>() || is_mapping(values)? {
        return Err(invalid(NO_BATCH));
    }
    let items = values.try_iter().map_err(|error| placed(py, &format!("{NO_BATCH}: "), error))?;
    let one = |(index, item): (usize, PyResult<Bound<'_, PyAny>>)| {
        py.check_signals()?;
        Given::of(&item?).map_err(|error| placed(py, &format!("at index {index}: "), error))
    };
    items.enumerate().map(one).collect()
}
