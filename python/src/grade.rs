//! An agent's grade, as JSON for the dataclasses of `source/connect4/coach.py`.

use connect4_core::{Column, Game, Size};
use connect4_solver::Limits;
use connect4_solver::internal::arena::Placement;
use connect4_solver::lab::{Exam, PositionSet, Report};
use pyo3::prelude::*;

use crate::arena::ask;
use crate::given::BoardObject;
use crate::input::{self, invalid, natural};
use crate::solver::Solver;
use crate::work::interruptibly;

/// The arguments of `connect4.grade`.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Terms<'py> {
    layout: Option<String>,
    count: i128,
    games: Option<i128>,
    seed: i128,
    positions: Option<Vec<Py<BoardObject>>>,
    exclude: Bound<'py, PyAny>,
    /// The solver's, for each position.
    time_limit: Option<f64>,
}

impl Terms<'_> {
    fn positions(&self, size: Size, excluded: &PositionSet) -> PyResult<Vec<Game>> {
        if let Some(given) = &self.positions {
            let games = given.iter().map(|board| board.get().0.clone());
            return Ok(games.filter(|game| !excluded.contains(game.board())).collect());
        }
        let count = natural("count", self.count)?;
        let seed = self.seed as u64;
        interruptibly(self.exclude.py(), None, |limits| {
            let fit = Exam::positions(size, seed).filter(|game| !excluded.contains(game.board()));
            Ok(fit.take(count).take_while(|_| !limits.reached()).collect())
        })
    }

    fn games(&self, size: Size, positions: usize) -> PyResult<usize> {
        match self.games {
            None if self.positions.is_some() => Ok(0),
            None => Ok(Placement::usual_games(size, positions)),
            Some(1..) if size != Size::STANDARD => {
                Err(invalid("the levels are rated only on 6 by 7, so leave out games"))
            }
            Some(games) => natural("games", games),
        }
    }
}

/// The report's JSON and its text. `after_positions` is called before the games, and may raise.
#[pyfunction]
pub(crate) fn grade_json(
    solver: &Solver,
    mover: &Bound<'_, PyAny>,
    terms: Terms<'_>,
    after_positions: &Bound<'_, PyAny>,
) -> PyResult<(String, String)> {
    let time_limit = input::seconds(terms.time_limit)?;
    let mut excluded = PositionSet::default();
    for board in
        solver.boards(&terms.exclude, input::options(solver.size, terms.layout.as_deref())?)?
    {
        excluded.insert(&board);
    }
    let positions = terms.positions(solver.size, &excluded)?;
    let games = terms.games(solver.size, positions.len())?;

    let mut report = Report::default();
    let mut legal: Vec<(&Game, Column)> = Vec::new();
    for game in &positions {
        match ask(mover, game)? {
            Ok(column) => legal.push((game, column)),
            Err(cause) => {
                report.add_illegal(game.board());
                report.add_fault(cause);
            }
        }
    }
    after_positions.call0()?;
    let mut placement = Placement::new(terms.seed as u64, &excluded);
    for _ in 0..games {
        let played = placement.play(|game| ask(mover, game))?;
        played.forfeit.into_iter().for_each(|cause| report.add_fault(cause));
    }
    report.strength = placement.strength();
    let exams = solver.spread(mover.py(), &legal, |engine, &(game, column), limits| {
        Exam::of(game, column, engine, &time_limit.into_iter().fold(limits.clone(), Limits::within))
    })?;
    exams.into_iter().for_each(|exam| report.add(exam));
    Ok((report.to_json(0).to_string(), report.to_string()))
}
