//! The library as its users meet it.

use std::error::Error;

use connect4_core::{Board, Game, Side};
use connect4_solver::book::{Book, Shard};
use connect4_solver::{CodePath, Config, Limits, Score, SolveError, Solver};

use crate::common::*;

/// A refactoring leaves this as it is. A change that moves it must be meant to.
#[test]
fn the_node_count_is_the_searchs_fingerprint() {
    let mut solver = Solver::new(bare().memory(8).code_path(CodePath::Portable));
    assert_eq!(solver.solve(&board("444443"), &Limits::none()).unwrap().value(), 1);
    assert_eq!(solver.nodes(), 246_996);
    solver.clear();
    assert_eq!(solver.nodes(), 0);
    solver.solve(&board("444443"), &Limits::none()).unwrap();
    assert_eq!(solver.nodes(), 246_996);
}

/// The same past 64 bits: with no spare bits in one word, and in two words.
#[test]
fn wide_boards_have_fingerprints_too() {
    for (rows, moves, score, fingerprint) in [
        (7, "21199525448965988119836344", -3, 408_484),
        (8, "6341149763215549262256727273883367", -2, 139_613),
    ] {
        let game = Game::from_moves(size(rows, 9, 4), moves).unwrap();
        let mut solver = Solver::new(bare().memory(8).code_path(CodePath::Portable));
        assert_eq!(solver.solve(game.board(), &Limits::none()).unwrap().value(), score);
        assert_eq!(solver.nodes(), fingerprint, "{rows} rows");
    }
}

/// The first player wins on ply 41 by the middle column, draws beside it, and otherwise loses (John
/// Tromp, after James Allen and Victor Allis).
#[test]
fn the_search_finds_the_published_result_of_the_standard_board() {
    let mut solver = Solver::new(bare().memory(128).threads(2));
    let score = solver.solve(&board("4"), &Limits::none()).unwrap();
    assert_eq!((score.value(), 1 + score.plies(&board("4"))), (-1, 41));
}

#[test]
fn a_node_budget_stops_the_search_at_the_same_place_each_time() {
    let run = || {
        let mut solver = bare_solver();
        let error = solver.solve(&board(""), &Limits::none().nodes(100_000)).unwrap_err();
        assert!(matches!(error, SolveError::OutOfNodes(_)), "{error}");
        solver.nodes()
    };
    assert!((100_000..110_000).contains(&run()));
    assert_eq!(run(), run());
    let huge = Board::new(size(20, 20, 4), Side::X);
    let analysis = Solver::new(bare().any_board()).analyze(&huge, &Limits::none().nodes(50_000));
    assert!(!analysis.unwrap().is_complete());
}

#[test]
fn weak_analysis_and_at_least_agree_with_the_scores() {
    let board = board("44444433");
    let none = Limits::none();
    let exact = bare_solver().analyze(&board, &none).unwrap();
    let weak = bare_solver().analyze_weak(&board, &none).unwrap();
    for (column, bounds) in exact.columns() {
        assert_eq!(weak.get(column).unwrap().verdict(), Some(bounds.lower.verdict()));
    }
    let score = exact.bounds().unwrap().lower.value();
    let reaches =
        |value| bare_solver().at_least(&board, Score::new(value).unwrap(), &none).unwrap();
    assert_eq!([-300, score, score + 1, 300].map(reaches), [true, true, false, false]);
}

#[test]
fn solvers_that_share_a_table_use_each_others_work() {
    let config = bare().memory(16).share_table();
    let nodes = |config: &Config| {
        let mut solver = Solver::new(config.clone());
        solver.solve(&board("4444"), &Limits::none()).unwrap();
        solver.nodes()
    };
    assert!(nodes(&config) > 5 * nodes(&config));
}

#[test]
fn verifying_a_book_searches_even_with_a_solver_that_has_the_book() {
    let book = Book::from_bytes(include_bytes!("../samples/v1.book").to_vec()).unwrap();
    let mut solver = Solver::new(bare().book(Some(book.clone())));
    book.verify(&mut solver, 20, 1, || {}).unwrap();
    assert!(solver.nodes() > 0);
}

#[test]
fn constructors_refuse_what_cannot_be() {
    assert_eq!(Score::new(-3).map(Score::value), Some(-3));
    assert_eq!(Score::new(i32::MIN), None);
    assert_eq!(Shard::new(2, 8), "2/8".parse().ok());
    assert_eq!([Shard::new(0, 8), Shard::new(9, 8)], [None, None]);
}

#[test]
fn a_wrapped_error_has_its_source() {
    let error = Book::open("no such file".as_ref()).unwrap_err();
    let root = std::iter::successors(Some(&error as &dyn Error), |&error| error.source()).last();
    assert!(root.unwrap().is::<std::io::Error>());
}

#[test]
fn a_weak_solve_finds_a_quick_win_as_cheaply_as_an_exact_one() {
    let board = *Game::from_moves(size(7, 9, 4), "4255788662312").unwrap().board();
    let (mut exact, mut weak) = (Solver::new(bare().memory(8)), Solver::new(bare().memory(8)));
    let score = exact.solve(&board, &Limits::none()).unwrap();
    assert_eq!(weak.solve_weak(&board, &Limits::none().nodes(100_000)), Ok(score.verdict()));
    assert!(weak.nodes() <= exact.nodes(), "{} against {}", weak.nodes(), exact.nodes());
}
