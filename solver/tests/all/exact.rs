//! The exact solver, against plain minimax and published results.

use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use connect4_core::{Board, Side, Size};
use connect4_solver::{Cancel, CodePath, Limits, SolveError, Solver};
use proptest::prelude::*;

use crate::common::*;

fn solve(solver: &mut Solver, board: &Board) -> i32 {
    solver.solve(board, &Limits::none()).expect("a score").value()
}

/// Odd and even measures; byte columns and packed ones; 64 and 128 bits, filled to the last.
fn sizes() -> impl Strategy<Value = Size> {
    let edges = vec![
        (7, 8),
        (3, 16),
        (15, 4),
        (5, 9),
        (6, 10),
        (8, 8),
        (7, 9),
        (18, 6),
        (7, 16),
        (15, 8),
        (26, 4),
        (20, 3),
        (1, 26),
        (3, 26),
    ];
    prop_oneof![2 => Just((6, 7)), 4 => (1..=8_usize, 1..=8_usize), 2 => prop::sample::select(edges)]
        .prop_map(|(rows, cols)| size(rows, cols, 4))
}

/// The same boards, with lines of another length.
fn other_lengths() -> impl Strategy<Value = Size> {
    let lengths = prop::sample::select(vec![2, 3, 3, 5, 5, 5, 6, 7, 8]);
    (sizes(), lengths).prop_map(|(board, connect)| size(board.rows(), board.cols(), connect))
}

proptest! {
    #![proptest_config(config(700))]

    /// Each case checks a few hundred of the positions that minimax met on its way.
    #[test]
    fn every_path_agrees_with_minimax(game in games(prop_oneof![4 => sizes(), 3 => other_lengths()], 1..=16)) {
        let (board, mut minimax) = (game.board(), Minimax::default());
        let open = board.legal_moves().count();
        let empty = board.size().cells() - board.ply();
        prop_assume!(empty <= 16 && (open <= 7 || empty <= 11));
        let expected = minimax.score(board);
        let mut met: Vec<_> = minimax.searched().collect();
        met.sort_by_cached_key(|(board, _)| (board.ply(), board.to_string()));
        for path in CodePath::available() {
            let mut solver = Solver::new(bare().code_path(path));
            prop_assert_eq!(solver.solve_weak(board, &Limits::none())? as i32, expected.signum());
            prop_assert_eq!(solve(&mut solver, board), expected);
            for (board, expected) in met.iter().take(300) {
                prop_assert_eq!(solve(&mut solver, board), *expected, "{} on\n{}", path, board);
            }
        }
    }
}

proptest! {
    #![proptest_config(config(60))]

    /// These are hard enough to call the second thread in and to use the shared table.
    #[test]
    fn paths_threads_and_mirror_images_agree(game in games(sizes(), 22..=29)) {
        let board = game.board();
        prop_assume!(board.size().cells() - board.ply() <= 29 && board.legal_moves().count() <= 10);
        let expected = solve(&mut Solver::new(bare().code_path(CodePath::Portable)), board);
        for path in CodePath::available() {
            prop_assert_eq!(solve(&mut Solver::new(bare().code_path(path).threads(2)), board), expected);
            prop_assert_eq!(solve(&mut Solver::new(bare().code_path(path)), &board.mirrored()), expected);
        }
    }

    #[test]
    fn a_score_is_its_best_childs_and_its_line_ends_on_time(game in games(sizes(), 1..=26)) {
        let (mut board, none) = (*game.board(), Limits::none());
        prop_assume!(board.size().cells() - board.ply() <= 26 && board.legal_moves().count() <= 10);
        let score = bare_solver().solve(&board, &none)?;
        let mut solver = bare_solver();
        let analysis = solver.analyze(&board, &none)?;
        prop_assert_eq!(analysis.bounds().and_then(|bounds| bounds.exact()), Some(score));
        prop_assert_eq!(solver.best_moves(&board, &none)?, analysis.best());
        let (line, mover) = (solver.principal_line(&board, &none)?, board.to_move());
        prop_assert_eq!(line.len(), score.plies(&board));
        for column in line {
            board.play(column)?;
        }
        prop_assert!(board.is_over());
        prop_assert_eq!(board.winner().map_or(0, |winner| if winner == mover { 1 } else { -1 }), score.value().signum());
    }

    #[test]
    fn other_line_lengths_agree_with_minimax(
        game in games((1..=5_usize, 1..=5_usize, prop::sample::select(vec![1, 2, 3, 5, 9])).prop_map(|(r, c, k)| size(r, c, k)), 1..=10),
    ) {
        let board = game.board();
        prop_assume!(board.size().cells() - board.ply() <= 12);
        prop_assert_eq!(solve(&mut Solver::new(bare().any_board()), board), Minimax::default().score(board));
    }
}

#[test]
fn every_position_of_small_boards_agrees_with_minimax() {
    for (rows, cols) in [(4, 4), (3, 5), (5, 3), (2, 6)] {
        let mut minimax = Minimax::default();
        minimax.score(&Board::new(size(rows, cols, 4), Side::X));
        for threads in [1, 2] {
            let mut solver = Solver::new(bare().threads(threads));
            for (board, expected) in minimax.searched() {
                assert_eq!(solve(&mut solver, board), expected, "\n{board}");
            }
        }
    }
}

#[test]
fn every_position_of_small_boards_agrees_with_minimax_at_other_lengths() {
    let sizes = [
        (4, 4, 2),
        (3, 3, 2),
        (4, 4, 3),
        (3, 5, 3),
        (5, 3, 3),
        (3, 5, 5),
        (5, 3, 5),
        (2, 7, 6),
        (7, 2, 7),
        (1, 11, 3),
    ];
    for (rows, cols, connect) in sizes {
        let mut minimax = Minimax::default();
        minimax.score(&Board::new(size(rows, cols, connect), Side::X));
        let mut solver = bare_solver();
        for (board, expected) in minimax.searched() {
            assert_eq!(solve(&mut solver, board), expected, "connect {connect}\n{board}");
        }
    }
}

/// Wherever a line could run off one column into the next, at every length and both parities.
#[test]
fn boards_with_no_spare_bits_agree_with_minimax() {
    for connect in 4..=8 {
        for (rows, cols) in [(8, 8), (7, 9), (4, 16), (5, 12), (16, 4)] {
            let size = size(rows, cols, connect);
            let is_calm = |board: &Board| {
                Side::BOTH.iter().all(|&side| board.winning_moves(side).count() == 0)
            };
            let ends = (0..20_000).map(|seed| *play_down_to(size, 10, seed).board());
            let calm = ends.filter(|board| board.ply() == size.cells() - 10 && is_calm(board));
            let boards = Vec::from_iter(calm.take(8));
            assert_eq!(boards.len(), 8, "too few endgames on {size}");
            let (mut solver, mut minimax) = (bare_solver(), Minimax::default());
            for board in &boards {
                assert_eq!(solve(&mut solver, board), minimax.score(board), "{size}\n{board}");
            }
        }
    }
}

#[test]
fn empty_boards_give_the_published_results() {
    // By John Tromp and Christophe Steininger: the ply on which the second player wins, if it does.
    let draws =
        [(4, 4), (4, 5), (4, 7), (5, 4), (5, 5), (5, 6), (5, 7), (6, 4), (6, 5), (7, 4), (7, 5)];
    let wins = [((4, 6), Some(24)), ((4, 8), Some(32)), ((6, 6), Some(36))];
    for ((rows, cols), ply) in draws.map(|draw| (draw, None)).into_iter().chain(wins) {
        let board = Board::new(size(rows, cols, 4), Side::X);
        let score =
            Solver::new(bare().memory(32).threads(2)).solve(&board, &Limits::none()).unwrap();
        assert_eq!((score.value() != 0).then(|| score.plies(&board)), ply, "{rows} by {cols}");
    }
}

#[test]
fn a_win_on_the_last_cell_scores_one() {
    let moves = "211131416572345677654327654322345677654321";
    assert_eq!(solve(&mut bare_solver(), &board(&moves[..41])), 1);
    assert_eq!(solve(&mut bare_solver(), &board(moves)), -1);
}

#[test]
fn other_boards_are_refused_with_the_limit() {
    for size in [size(6, 7, 9), size(6, 7, 1), size(12, 10, 4)] {
        let error = bare_solver().solve(&Board::new(size, Side::X), &Limits::none()).unwrap_err();
        assert_eq!(error, SolveError::Unsupported(size));
        assert!(error.to_string().contains("at most 128"));
    }
    let greedy = Solver::new(bare().memory(usize::MAX)).prepare(Size::STANDARD);
    assert_eq!(greedy, Err(SolveError::Memory(usize::MAX)));
}

#[test]
fn a_stopped_search_reports_bounds_and_spoils_nothing() {
    let hopeless = Board::new(size(8, 10, 4), Side::X);
    for threads in [1, 2] {
        let (cancel, nodes) = (Cancel::default(), Arc::new(AtomicU64::new(0)));
        let (switch, seen) = (cancel.clone(), Arc::clone(&nodes));
        let limits = Limits::none().cancelled_by(&cancel).on_progress(move |progress| {
            seen.store(progress.nodes, Ordering::Relaxed);
            switch.cancel();
        });
        let mut solver = Solver::new(bare().threads(threads));
        assert!(
            matches!(solver.solve(&hopeless, &limits), Err(SolveError::Cancelled(b)) if b.lower < b.upper)
        );
        assert!(nodes.load(Ordering::Relaxed) > 0);

        // Solved in many short bursts, a position still gets its score.
        let board = board("4444443");
        let expected = solve(&mut bare_solver(), &board);
        for milliseconds in 0.. {
            match solver.solve(&board, &Limits::none().within(Duration::from_millis(milliseconds)))
            {
                Err(SolveError::OutOfTime(b)) => {
                    assert!((b.lower.value()..=b.upper.value()).contains(&expected))
                }
                score => {
                    assert_eq!((score.unwrap().value(), milliseconds > 0), (expected, true));
                    break;
                }
            }
        }
    }
}

#[test]
fn under_a_limit_every_column_gets_its_outcome_before_any_gets_its_distance() {
    let mut cut_short = 0;
    for seed in 0..12 {
        let game = play_down_to(size(7, 9, 4), 32, seed);
        let mut solver = bare_solver();
        let outcomes = solver.analyze_weak(game.board(), &Limits::none().nodes(u64::MAX)).unwrap();
        let just_enough = Limits::none().nodes(solver.nodes() + 1000);
        let analysis = bare_solver().analyze(game.board(), &just_enough).unwrap();
        for (column, bounds) in outcomes.columns() {
            assert_eq!(analysis.get(column).unwrap().verdict(), bounds.verdict());
        }
        cut_short += usize::from(!analysis.is_complete());
    }
    assert!(cut_short > 3, "{cut_short}");
}

#[test]
fn the_paths_that_this_processor_skips_are_named() {
    use std::io::Write;

    let available = CodePath::available();
    assert!(available.contains(&CodePath::Portable));
    for path in [CodePath::Neon, CodePath::Avx2, CodePath::Avx512]
        .iter()
        .filter(|path| !available.contains(path))
    {
        // Written past the test harness, which hides what a passing test prints.
        writeln!(std::io::stderr(), "skipped: this processor cannot run the {path} path").unwrap();
    }
}
