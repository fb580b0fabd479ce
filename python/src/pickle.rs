//! Pickling an object as a call of its constructor.

use pyo3::PyTypeInfo;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

/// What `__reduce__` returns. `__getnewargs_ex__` would say the same, but only from protocol 2 on.
pub(crate) fn by_constructor<'py, Class: PyTypeInfo>(
    arguments: Bound<'py, PyTuple>,
    keywords: Bound<'py, PyDict>,
) -> PyResult<Bound<'py, PyTuple>> {
    let py = arguments.py();
    let construct = py.import("copyreg")?.getattr("__newobj_ex__")?;
    (construct, (py.get_type::<Class>(), arguments, keywords)).into_pyobject(py)
}
