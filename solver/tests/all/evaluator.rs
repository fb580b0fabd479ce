//! Estimates, learning, and the file of what has been learnt.

use connect4_core::{Board, Game, Side, Size};
use connect4_solver::{
    Chance, Computer, Evaluator, Learner, Limits, SolveError, Solver, Strategy, Verdict,
};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;

use crate::common::*;

fn nodes(count: u64) -> Limits {
    Limits::none().nodes(count)
}

/// Positions after `plies` random moves, in which the side to move cannot win at once.
fn positions(size: Size, plies: usize) -> impl Iterator<Item = Board> {
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let is_quiet =
        |board: &Board| !board.is_over() && board.winning_moves(board.to_move()).next().is_none();
    let draw = move || {
        (0..plies).try_fold(Board::new(size, Side::X), |board, _| {
            board.children().map(|(_, child)| child).filter(is_quiet).choose(&mut random)
        })
    };
    std::iter::repeat_with(draw).flatten()
}

/// The share of the points that `own` takes in 100 quick games.
fn share_against(own: &Evaluator, other: &Evaluator, size: Size) -> f64 {
    let mut points = 0.0;
    for (mut board, side) in
        positions(size, 3).take(50).flat_map(|board| Side::BOTH.map(|side| (board, side)))
    {
        while !board.is_over() {
            let evaluator = if board.to_move() == side { own } else { other };
            let column = evaluator.choose(&board, &Vec::from_iter(board.legal_moves()), &nodes(1));
            board.play(column).expect("a legal move");
        }
        points += board.winner().map_or(0.5, |winner| f64::from(winner == side));
    }
    points / 100.0
}

#[test]
fn a_trap_is_seen_on_any_board_but_never_passed_off_as_proved() {
    for size in [size(8, 8, 4), size(12, 12, 4), size(26, 26, 4)] {
        // Only columns 3 and 6 stop three in a row with both ends open.
        let board = *Game::from_moves(size, "4,4,5").unwrap().board();
        let choice = Computer::new(1).choose(Strategy::Perfect, &board, &nodes(100_000)).unwrap();
        assert!([3, 6].contains(&choice.column.number()) && choice.proved.is_none());
        let estimate = Evaluator::built_in().estimate(&board, &nodes(20_000));
        assert_eq!(estimate.get(column(1)).map(Chance::share), Some(0.01));
        assert!([3, 6].contains(&estimate.best().unwrap().0.number()));
        assert_eq!(estimate, Evaluator::built_in().estimate(&board, &nodes(20_000)));
    }
}

#[test]
fn the_built_in_evaluator_keeps_the_outcome_where_most_moves_do_not() {
    let mut solver = bare_solver();
    let mut critical = 0;
    let mut kept = 0;
    for board in positions(size(7, 8, 4), 28).take(400) {
        let truth = solver.analyze_weak(&board, &Limits::none()).unwrap();
        let best = truth.bounds().unwrap().verdict();
        let keeping = truth.columns().filter(|(_, bounds)| bounds.verdict() == best).count();
        if 2 * keeping <= board.legal_moves().count() {
            let (column, _) = Evaluator::built_in().estimate(&board, &nodes(2000)).best().unwrap();
            critical += 1;
            kept += usize::from(truth.get(column).unwrap().verdict() == best);
        }
    }
    assert!(critical >= 100 && 100 * kept >= 95 * critical, "{kept} of {critical}");
}

#[test]
fn just_the_proved_columns_have_a_round_chance_and_it_is_the_true_one() {
    let mut seen = [0, 0];
    for board in positions(Size::STANDARD, 14).take(40) {
        let truth = bare_solver().analyze_weak(&board, &Limits::none()).unwrap();
        let (estimate, proved) = bare_solver().estimate(&board, &nodes(5000)).unwrap();
        assert_eq!(estimate.columns().count(), board.legal_moves().count());
        for (column, chance) in estimate.columns() {
            let verdict = proved.get(column).unwrap().verdict();
            assert_eq!([0.0, 0.5, 1.0].contains(&chance.share()), verdict.is_some());
            assert!(
                verdict.is_none()
                    || Some(chance) == truth.get(column).unwrap().verdict().map(Chance::from)
            );
            assert!(chance <= estimate.best().unwrap().1);
            seen[usize::from(verdict.is_some())] += 1;
        }
    }
    assert!(seen[0] > 20 && seen[1] > 20, "{seen:?}");
}

#[test]
fn the_oddest_boards_can_be_estimated_and_learnt() {
    let mut learner = Learner::new(Some(&Evaluator::built_in()), 1);
    for (rows, cols, connect) in
        [(1, 1, 1), (1, 1, 4), (1, 26, 2), (26, 1, 3), (3, 3, 1), (26, 26, 26), (26, 26, 5)]
    {
        let size = size(rows, cols, connect);
        learner.play(size, 0.1);
        let estimate = learner.evaluator().estimate(&Board::new(size, Side::O), &nodes(500));
        assert_eq!(estimate.columns().count(), cols);
    }
    assert_eq!(Evaluator::built_in().estimate(&board("1212121"), &nodes(500)).best(), None);
}

#[test]
fn self_play_makes_a_stronger_player_and_repeats() {
    let size = size(7, 8, 4);
    let after = |games| {
        let mut learner = Learner::new(None, 1);
        (0..games).for_each(|_| learner.play(size, 1.0));
        learner.evaluator()
    };
    let share = share_against(&after(2000), &after(0), size);
    assert!(share > 0.75, "{share}");
    assert!(after(500).to_bytes(size) == after(500).to_bytes(size));
    assert!(after(500).to_bytes(size) != after(0).to_bytes(size));
}

#[test]
fn even_one_game_is_learnt_from() {
    let size = size(7, 9, 4);
    let mut learner = Learner::new(Some(&Evaluator::built_in()), 1);
    learner.play(size, 0.1);
    assert!(learner.finish().to_bytes(size) != Evaluator::built_in().to_bytes(size));
}

/// Without practice, this board takes over 11 million nodes.
#[test]
fn a_long_solve_learns_its_board_and_repeats() {
    let solve = || {
        let mut solver = Solver::new(bare());
        let empty = Board::new(size(8, 6, 4), Side::X);
        assert_eq!(solver.solve_weak(&empty, &nodes(10_000_000)), Ok(Verdict::Loss));
        solver.nodes()
    };
    assert_eq!(solve(), solve());
}

#[test]
fn what_is_saved_is_used_for_its_own_board_alone() {
    let folder = tempfile::tempdir().unwrap();
    let (own, other) = (size(7, 9, 4), size(7, 9, 5));
    let learnt = Learner::new(None, 1).evaluator();
    learnt.save(folder.path(), own).unwrap();
    let mut solver = Solver::new(bare().learnt_in(Some(folder.path().to_owned())));
    assert!(solver.evaluator(own).unwrap().unwrap().to_bytes(own) == learnt.to_bytes(own));
    assert!(
        solver.evaluator(other).unwrap().unwrap().to_bytes(own)
            == Evaluator::built_in().to_bytes(own)
    );
}

#[test]
fn the_built_in_file_is_the_sample_of_version_1() {
    let sample = include_bytes!("../../built-in.evaluator");
    assert_eq!(&sample[..13], b"C4EVAL\r\n\x01\x00\x06\x07\x04");
    assert!(Evaluator::built_in().to_bytes(Size::STANDARD) == sample);
}

#[test]
fn a_damaged_or_foreign_file_is_named_with_its_fault() {
    let folder = tempfile::tempdir().unwrap();
    let own = size(7, 9, 4);
    let whole = Evaluator::built_in().to_bytes(own);
    let changed = |at: usize| {
        let mut bytes = whole.clone();
        bytes[at] ^= 2;
        bytes
    };
    for (bytes, cause) in [
        (changed(5000), "damaged"),
        (changed(11), "damaged"),
        (whole[..whole.len() - 1].to_vec(), "damaged"),
        (whole[..9].to_vec(), "damaged"),
        (changed(8), "version 3"),
        (Evaluator::built_in().to_bytes(size(8, 8, 4)), "is not for"),
        (b"my notes".to_vec(), "not an evaluator"),
    ] {
        std::fs::write(Evaluator::path(folder.path(), own), bytes).unwrap();
        let config = bare().learnt_in(Some(folder.path().to_owned()));
        let mut computer = Computer::with_config(1, config);
        assert_eq!(computer.prepare(Strategy::Hard, own), Ok(()));
        let error = computer.prepare(Strategy::Perfect, own).unwrap_err();
        let text = error.to_string();
        assert!(matches!(error, SolveError::Evaluator(_)));
        assert!(text.contains(cause) && text.contains("7x9x4.evaluator"), "{text}");
    }
    assert!(Evaluator::built_in().save(folder.path(), own).is_err());
}
