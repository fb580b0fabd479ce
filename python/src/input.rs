//! Turning what Python passes into sizes, columns and limits. Whatever is wrong is a `ValueError`.

use std::fmt::Display;
use std::time::Duration;

use connect4_core::format::{Layout, Options, ReadError, Remedy};
use connect4_core::text::joined;
use connect4_core::{Board, Column, Size};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;

pub(crate) fn invalid(cause: impl Display) -> PyErr {
    PyValueError::new_err(cause.to_string())
}

/// The reader's error, with its remedy in Python's terms.
pub(crate) fn refusal(error: &ReadError) -> String {
    let advice = match error.remedy() {
        Some(Remedy::Mover([a, b])) => {
            format!("give a dict with `board`, and `to_move` as \"{a}\" or \"{b}\"")
        }
        Some(Remedy::Size { rows, cols, connect }) => {
            let measures = [("rows", rows), ("cols", cols), ("connect", connect)];
            let given = measures.map(|(name, value)| Some(format!("{name}={}", (*value)?)));
            format!("use {}", joined(given.iter().flatten(), ", "))
        }
        Some(Remedy::Layout(layouts)) => {
            let given = layouts.iter().map(|layout| format!("layout=\"{}\"", layout.name()));
            format!("use {}", joined(given, " or "))
        }
        Some(Remedy::Base) => "give a move string that counts from 1, or use Board.play".to_owned(),
        Some(_) => "give the position by itself".to_owned(),
        None => return error.cause().to_owned(),
    };
    format!("{}; {advice}", error.cause())
}

/// A whole number that must not be negative.
pub(crate) fn natural(name: &str, number: i128) -> PyResult<usize> {
    number.try_into().map_err(|_| invalid(format!("{name} cannot be {number}")))
}

pub(crate) fn size([rows, cols, connect]: [i128; 3]) -> PyResult<Size> {
    Size::new(natural("rows", rows)?, natural("cols", cols)?, natural("connect", connect)?)
        .map_err(invalid)
}

pub(crate) fn column(board: &Board, index: i128) -> PyResult<Column> {
    legal_column(board, index).map_err(invalid)
}

/// A legal column of `board`, counted from 0, or why `index` is none.
pub(crate) fn legal_column(board: &Board, index: i128) -> Result<Column, String> {
    let column = board.size().columns().find(|column| column.index() as i128 == index);
    let last = board.size().cols() - 1;
    let column =
        column.ok_or_else(|| format!("there is no column {index}: they are 0 to {last}"))?;
    match board.landing(column) {
        Ok(_) => Ok(column),
        Err(_) if board.is_over() => Err("the game is already over".to_owned()),
        Err(_) => Err(format!("column {index} is full")),
    }
}

pub(crate) fn seconds(time_limit: Option<f64>) -> PyResult<Option<Duration>> {
    let refusal = |seconds| invalid(format!("time_limit cannot be {seconds}"));
    let read = |seconds| Duration::try_from_secs_f64(seconds).map_err(|_| refusal(seconds));
    time_limit.filter(|&seconds| seconds != f64::INFINITY).map(read).transpose()
}

pub(crate) fn layout(name: &str) -> PyResult<Layout> {
    name.parse().map_err(invalid)
}

pub(crate) fn options(size: Size, name: Option<&str>) -> PyResult<Options> {
    Ok(Options::new(size).layout(name.map(layout).transpose()?))
}
