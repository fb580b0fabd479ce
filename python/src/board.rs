//! The methods of `connect4.Board`.

use std::hash::{DefaultHasher, Hash, Hasher};

use connect4_core::format::Format;
use connect4_core::{Column, Side};
use numpy::{PyArray1, PyArrayDyn, PyArrayMethods};
use pyo3::prelude::*;

use crate::given::{BoardObject, Given};
use crate::input::{self, invalid};
use crate::picture;

fn letter(side: Side) -> &'static str {
    ["x", "o"][side.index()]
}

#[pymethods]
impl BoardObject {
    #[new]
    #[pyo3(signature = (position=None, *, layout=None, rows=6, cols=7, connect=4))]
    fn new(
        position: Option<&Bound<'_, PyAny>>,
        layout: Option<&str>,
        rows: i128,
        cols: i128,
        connect: i128,
    ) -> PyResult<Self> {
        let given = position.map_or(Ok(Given::Text(String::new())), Given::of)?;
        let options = input::options(input::size([rows, cols, connect])?, layout)?;
        given.game(options).map(Self).map_err(invalid)
    }

    /// The move string, or None for a board that was given without its moves.
    #[getter]
    fn moves(&self) -> Option<String> {
        self.0.move_string()
    }

    /// Rows, columns, and the length of line that wins.
    #[getter]
    fn size(&self) -> (usize, usize, usize) {
        let size = self.0.board().size();
        (size.rows(), size.cols(), size.connect())
    }

    /// The number of discs.
    #[getter]
    fn ply(&self) -> usize {
        self.0.board().ply()
    }

    /// "x" or "o".
    #[getter]
    fn to_move(&self) -> &'static str {
        letter(self.0.board().to_move())
    }

    /// "x", "o", or None if nobody has a line.
    #[getter]
    fn winner(&self) -> Option<&'static str> {
        self.0.board().winner().map(letter)
    }

    /// Whether a side has won or the board is full.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.board().is_over()
    }

    /// The columns that can be played.
    fn legal_moves(&self) -> Vec<usize> {
        self.0.board().legal_moves().map(Column::index).collect()
    }

    /// The board after a disc is dropped in `column`.
    fn play(&self, column: i128) -> PyResult<Self> {
        let mut game = self.0.clone();
        game.play(input::column(game.board(), column)?).map_err(invalid)?;
        Ok(Self(game))
    }

    /// The board as an int8 array: "kaggle", "signed", "pettingzoo", "pgx" or "openspiel".
    #[pyo3(signature = (layout="kaggle"))]
    fn to_array<'py>(&self, py: Python<'py>, layout: &str) -> PyResult<Bound<'py, PyArrayDyn<i8>>> {
        let (shape, numbers) = input::layout(layout)?.write(self.0.board());
        PyArray1::from_vec(py, numbers).reshape(shape)
    }

    fn __eq__(&self, other: &Self) -> bool {
        self.0.board() == other.0.board()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.board().hash(&mut hasher);
        hasher.finish()
    }

    fn __str__(&self) -> String {
        self.0.board().to_string()
    }

    fn __repr__(&self) -> String {
        let size = match self.size() {
            (6, 7, 4) => String::new(),
            (rows, cols, connect) => format!(", rows={rows}, cols={cols}, connect={connect}"),
        };
        format!("Board({:?}{size})", self.moves().unwrap_or_else(|| Format::Columns.write(&self.0)))
    }

    fn _repr_svg_(&self) -> String {
        picture::svg(&self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let restore = py.get_type::<Self>().getattr("_restore")?;
        Ok((restore, (serde_json::to_string(&self.0).map_err(invalid)?,)))
    }

    #[staticmethod]
    fn _restore(state: &str) -> PyResult<Self> {
        serde_json::from_str(state).map(Self).map_err(invalid)
    }
}
