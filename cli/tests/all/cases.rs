//! The table of answers that every interface must give. Here it is the libraries' turn, and the server's.

use connect4_coach::review::Review;
use connect4_coach::why::Why;
use connect4_core::{Base, Game, Size, Voice};
use connect4_solver::{Computer, Level, Limits, Solver, Strategy};
use serde::Deserialize;
use serde_json::Value;

use crate::serve::Server;

#[derive(Deserialize)]
struct Table {
    seed: u64,
    levels: Vec<usize>,
    cases: Vec<Case>,
}

#[derive(Deserialize)]
struct Case {
    size: [usize; 3],
    moves: String,
    score: i32,
    columns: Vec<Option<i32>>,
    idea: String,
    grades: String,
    plays: Vec<usize>,
}

fn table() -> Table {
    serde_json::from_str(include_str!("../../../tests/cases.json")).expect("the table")
}

fn grades(review: &Value) -> String {
    let grades = review["moves"].as_array().expect("a list").iter().map(|own| &own["grade"]);
    let sign = |grade: &Value| match grade.as_str().expect("a grade") {
        "best" => ".".to_owned(),
        other => other[..1].to_owned(),
    };
    grades.map(sign).collect()
}

#[test]
fn the_libraries_give_the_answers_of_the_table() -> anyhow::Result<()> {
    let (table, none) = (table(), Limits::none());
    let mut solver = Solver::default();
    for case in &table.cases {
        let [rows, cols, connect] = case.size;
        let game = Game::from_moves(Size::new(rows, cols, connect)?, &case.moves)?;
        let board = game.board();
        assert_eq!(solver.solve(board, &none)?.value(), case.score);
        let analysis = solver.analyze(board, &none)?;
        let score = |column| Some(analysis.get(column)?.exact()?.value());
        assert_eq!(Vec::from_iter(board.size().columns().map(score)), case.columns);
        let why = Why::position(board, &mut solver, &none)?.expect("a reason");
        assert_eq!(why.to_json(Base::Zero)["idea"], case.idea);
        let review = Review::of(&game, &mut solver, &none)?;
        assert_eq!(grades(&review.to_json(Base::Zero, Voice::default())), case.grades);
        for (&level, &column) in table.levels.iter().zip(&case.plays) {
            let strategy = Strategy::Level(Level::new(level).expect("a level"));
            let choice = Computer::new(table.seed).choose(strategy, board, &none);
            assert_eq!(choice.map(|choice| choice.column.index()), Some(column), "{}", case.moves);
        }
    }
    Ok(())
}

#[test]
fn the_server_gives_the_answers_of_the_table() {
    let Table { seed, levels, cases } = table();
    for Case { size: [rows, cols, connect], moves, columns, grades: wanted, plays, .. } in cases {
        let server = Server::start(&format!(
            "--rows {rows} --cols {cols} --connect {connect} --time-limit 100"
        ));
        let scores = Vec::from_iter(columns.iter().map(|score| score.unwrap_or(100)));
        assert_eq!(server.json(&format!("/solve?pos={moves}"))["score"], Value::from(scores));
        assert_eq!(grades(&server.json(&format!("/review?pos={moves}"))), wanted);
        for (level, column) in levels.iter().zip(plays) {
            let answer = server.json(&format!("/move?pos={moves}&level={level}&seed={seed}"));
            assert_eq!(answer["column"], column + 1, "{moves}");
        }
    }
}
