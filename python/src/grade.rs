//! An agent's grade, as JSON for the dataclasses of `source/connect4/coach.py`.

use connect4_arena::dataset::PositionSet;
use connect4_arena::grading::{Exam, Grader};
use connect4_core::Base;
use pyo3::prelude::*;

use crate::arena::ask;
use crate::given::BoardObject;
use crate::input::{self, invalid, natural};
use crate::solver::Solver;
use crate::work::interruptibly;

/// The arguments of `connect4.grade`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Arguments<'py> {
    layout: Option<String>,
    count: i128,
    games: Option<i128>,
    seed: i128,
    positions: Option<Vec<Py<BoardObject>>>,
    exclude: Bound<'py, PyAny>,
    /// The solver's, for each position.
    time_limit: Option<f64>,
}

/// The report's JSON and its text. `after_positions` is called before the games, and may raise.
#[pyfunction]
pub(crate) fn grade_json(
    solver: &Solver,
    mover: &Bound<'_, PyAny>,
    arguments: Arguments<'_>,
    after_positions: &Bound<'_, PyAny>,
) -> PyResult<(String, String)> {
    let time_limit = input::seconds(arguments.time_limit)?;
    let mut excluded = PositionSet::default();
    for board in crate::batch::boards(solver.size, &arguments.exclude, arguments.layout.as_deref())?
    {
        excluded.insert(&board);
    }
    let exam = Exam {
        size: solver.size,
        seed: arguments.seed as u64,
        given: arguments.positions.as_deref().map(BoardObject::games),
        count: natural("count", arguments.count)?,
        games: arguments.games.map(|games| natural("games", games)).transpose()?,
        excluded,
    };
    let mut grader = interruptibly(mover.py(), None, |limits| {
        Grader::new(exam, limits).map_err(|error| invalid(format!("{error}, so leave out games")))
    })?;
    grader.ask_positions(|game| ask(mover, game))?;
    after_positions.call0()?;
    grader.play_games(|game| ask(mover, game), || {})?;
    let report = solver.with_engines(solver.size, solver.threads, |engines| {
        interruptibly(mover.py(), None, |limits| {
            grader.finish(engines, limits, time_limit, || {}).map_err(invalid)
        })
    })?;
    Ok((report.to_json(Base::Zero).to_string(), report.to_string()))
}
