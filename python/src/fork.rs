//! Making it safe to fork while another thread is in this module.
//!
//! PyO3 and its NumPy half set up names and types on first use, each under a lock that is held while
//! other threads run. The child of a fork at that moment would wait for the lock for ever. So each set-up
//! runs at import, and `tests/conftest.py` fails if any test finds one left to run.

use std::path::Path;

use numpy::PyArray1;
use pyo3::panic::PanicException;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PySequence};

use crate::given::{self, Given};
use crate::{arena, cluster, grade};

pub(crate) fn prepare(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    positions(py)?;
    conversions(py)?;
    errors(module)
}

fn positions(py: Python<'_>) -> PyResult<()> {
    Given::of(&PyArray1::from_vec(py, vec![0_i16]))?;
    Given::of(&PyDict::new(py))?;
    given::batch(PyList::new(py, ["4", "44"])?.as_any())?;
    Ok(())
}

/// A derived conversion sets up the name of each field.
fn conversions(py: Python<'_>) -> PyResult<()> {
    let terms =
        c"dict(names=['', ''], size=[0, 0, 0], seed=0, count=0, games=None, openings=None, \
        sprt=None, layout=None, positions=None, exclude=None, time_limit=None)";
    let terms = py.eval(terms, Some(&PyDict::new(py)), None)?;
    terms.extract::<arena::Arguments>()?;
    terms.extract::<grade::Arguments<'_>>()?;
    cluster::Standing::default().into_pyobject(py)?;
    Path::new(".").into_pyobject(py)?;
    py.import("numpy")?.getattr("True_")?.extract::<bool>()?;
    Ok(())
}

/// What PyO3 needs to fetch an error, or to word one about an argument.
fn errors(module: &Bound<'_, PyModule>) -> PyResult<()> {
    let py = module.py();
    py.get_type::<PanicException>();
    let kind = py.get_type::<PySequence>();
    kind.name()?;
    kind.qualname()?;
    kind.module()?;
    let _refusal = module.getattr("answer_turn")?.call1((py.None(), py.None(), py.None()));
    Ok(())
}
