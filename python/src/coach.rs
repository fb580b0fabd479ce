//! Reviews and reasons, as JSON for the dataclasses of `source/connect4/coach.py`.

use connect4_coach::review::{Move, Review};
use connect4_coach::why::Why;
use connect4_core::{Base, Column, Side, Size};
use connect4_solver::{Limits, Solver as Engine};
use pyo3::prelude::*;
use serde_json::json;

use crate::given::BoardObject;
use crate::input;
use crate::solver::Solver;
use crate::work::{Solved, failure, interruptibly};

fn indexes(columns: &[Column]) -> Vec<usize> {
    columns.iter().map(|column| column.index()).collect()
}

fn ask<T: Send>(
    py: Python<'_>,
    solver: &Solver,
    size: Size,
    time_limit: Option<f64>,
    question: impl FnOnce(&mut Engine, &Limits) -> Solved<T> + Send,
) -> PyResult<T> {
    solver.with_engines(size, 1, |engines| {
        interruptibly(py, time_limit, |limits| question(&mut engines[0], limits).map_err(failure))
    })
}

#[pyfunction]
pub(crate) fn why_json(
    py: Python<'_>,
    solver: &Solver,
    board: &BoardObject,
    column: Option<i128>,
    time_limit: Option<f64>,
) -> PyResult<String> {
    let board = board.0.board();
    let column = column.map(|index| input::column(board, index)).transpose()?;
    let why = ask(py, solver, board.size(), time_limit, |engine, limits| match column {
        Some(column) => Why::column(board, column, engine, limits),
        None => Why::position(board, engine, limits),
    })?;
    let why = why.ok_or_else(|| input::invalid("the game is already over"))?;
    Ok(why.to_json(Base::Zero).to_string())
}

#[pyfunction]
pub(crate) fn review_json(
    py: Python<'_>,
    solver: &Solver,
    game: &BoardObject,
    time_limit: Option<f64>,
) -> PyResult<String> {
    let review = ask(py, solver, game.0.board().size(), time_limit, |engine, limits| {
        Review::of(&game.0, engine, limits)
    })?;
    let one = |played: &Move| {
        let judgement = played.judgement.as_ref();
        let estimated = played.estimated.as_ref();
        json!({
            "ply": played.ply(),
            "side": played.board.to_move(),
            "column": played.column.index(),
            "grade": played.grade(),
            "score": judgement.map(|judgement| judgement.score),
            "best": judgement.map_or(Vec::new(), |judgement| indexes(&judgement.best)),
            "chance": estimated.map(|estimated| estimated.chance.share()),
            "estimated_grade": estimated.map(|estimated| estimated.grade),
            "estimated_best": estimated.map(|estimated| indexes(&estimated.best)),
            "why": played.why.as_ref().map(|why| why.to_json(Base::Zero)),
        })
    };
    let [x, o] = Side::BOTH.map(|side| review.marks(side).unwrap_or_default());
    let object = json!({
        "moves": review.moves().iter().map(one).collect::<Vec<_>>(),
        "summary": review.summary(Base::Zero.into()),
        "perfect": { "x": x.perfect_share(), "o": o.perfect_share() },
        "kept": { "x": x.kept_share(), "o": o.kept_share() },
    });
    Ok(object.to_string())
}
