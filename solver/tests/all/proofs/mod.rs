//! Proofs: those of the solver hold, forged ones do not, and a cluster's are as good.

use connect4_check::{Claim, Error, Outcome};
use connect4_core::{Board, Game, Side, Size};
use connect4_solver::{Cancel, CodePath, Limits, SolveError, Solver, Verdict};
use proptest::prelude::*;

mod cluster;
mod forgeries;
mod journal;
use crate::common::*;

fn check(bytes: &[u8]) -> Result<Claim, Error> {
    connect4_check::check(bytes, 1 << 24)
}

fn outcome(score: i32) -> Outcome {
    [Outcome::Loss, Outcome::Draw, Outcome::Win][(score.signum() + 1) as usize]
}

fn prove(game: &Game) -> Vec<u8> {
    bare_solver().prove(game, &Limits::none()).expect("a proof").as_bytes().to_vec()
}

fn empty(rows: usize, cols: usize, connect: usize) -> Game {
    Game::new(Board::new(size(rows, cols, connect), Side::X))
}

/// Every line length, both parities of rows and columns, and each kind of bitboard.
fn sizes() -> impl Strategy<Value = Size> {
    let large =
        prop::sample::select(vec![(6, 7), (8, 8), (7, 9), (9, 7), (9, 9), (4, 16), (25, 4)]);
    let measures = prop_oneof![3 => (1..=7_usize, 1..=8_usize), 1 => large];
    (measures, prop_oneof![Just(4), 2..=8_usize])
        .prop_map(|((rows, cols), connect)| size(rows, cols, connect))
}

proptest! {
    #![proptest_config(config(400))]

    #[test]
    fn a_proof_holds_and_agrees_with_minimax(game in games(sizes(), 1..=14)) {
        let expected = outcome(Minimax::default().score(game.board()));
        for path in CodePath::available() {
            let proof = Solver::new(bare().code_path(path)).prove(&game, &Limits::none()).unwrap();
            let claim = check(proof.as_bytes()).unwrap();
            prop_assert_eq!(claim.outcome, expected);
            prop_assert_eq!(outcome(proof.verdict() as i32), expected);
            prop_assert_eq!(claim.discs.len(), game.board().ply());
        }
    }
}

#[test]
fn the_standard_board_is_proved_in_under_a_megabyte() {
    let mut solver = Solver::new(bare().memory(64).threads(2));
    let proof = solver.prove(&Game::default(), &Limits::none()).unwrap();
    assert_eq!(check(proof.as_bytes()).unwrap().outcome, Outcome::Win);
    assert!(proof.as_bytes().len() < 1_000_000, "{proof:?}");
}

#[test]
fn empty_boards_are_proved_as_published() {
    for (rows, cols, expected) in [(4, 6, -1), (5, 5, 0), (5, 6, 0), (6, 5, 0), (6, 6, -1)] {
        assert_eq!(check(&prove(&empty(rows, cols, 4))).unwrap().outcome, outcome(expected));
    }
}

#[test]
fn finished_and_set_up_positions_have_proofs() {
    assert_eq!(check(&prove(&game("1212121"))).unwrap().outcome, Outcome::Loss);
    let full = Game::from_moves(size(1, 2, 4), "12").unwrap();
    assert_eq!(check(&prove(&full)).unwrap().outcome, Outcome::Draw);
    let set_up = Game::new(board("O: 44455"));
    let claim = check(&prove(&set_up)).unwrap();
    assert_eq!((claim.discs.len(), claim.to_move), (5, connect4_check::Side::X));
    let expected = Solver::default().solve(set_up.board(), &Limits::none()).unwrap();
    assert_eq!(claim.outcome, outcome(expected.value()));
}

#[test]
fn a_stopped_proof_spoils_nothing() {
    let game = empty(6, 6, 4);
    let mut solver = Solver::new(bare().memory(16));
    let cancel = Cancel::default();
    cancel.cancel();
    let stopped = solver.prove(&game, &Limits::none().cancelled_by(&cancel));
    assert!(matches!(stopped, Err(SolveError::Cancelled(_))));
    // The outcome is then in the table, so this stops while the strategy is being written.
    assert_eq!(solver.solve_weak(game.board(), &Limits::none()), Ok(Verdict::Loss));
    let stopped = solver.prove(&game, &Limits::none().nodes(20_000)).unwrap_err();
    assert_eq!(stopped.bounds().unwrap().verdict(), Some(Verdict::Loss));
    check(solver.prove(&game, &Limits::none()).unwrap().as_bytes()).unwrap();
}

#[test]
fn first_moves_show_what_the_search_has_settled() {
    let mut solver = Solver::new(bare().memory(16));
    let board = *empty(6, 6, 4).board();
    let statuses = |solver: &mut Solver| {
        Vec::from_iter(solver.first_moves(&board).unwrap().iter().map(|first| first.status()))
    };
    assert_eq!(statuses(&mut solver), ["open"; 6]);
    solver.solve_weak(&board, &Limits::none().nodes(200_000)).unwrap_err();
    assert!(solver.first_moves(&board).unwrap().iter().any(|first| first.settled_lines > 0));
    solver.solve_weak(&board, &Limits::none()).unwrap();
    assert_eq!(statuses(&mut solver), ["loses"; 6]);
}

#[test]
fn a_version_1_proof_still_holds() {
    let claim = check(include_bytes!("../../samples/v1.proof")).unwrap();
    assert_eq!((claim.rows, claim.cols, claim.connect, claim.outcome), (4, 5, 4, Outcome::Draw));
    assert_eq!(Vec::from_iter(claim.discs.iter().map(|disc| disc.column)), [2, 1]);
}

#[test]
fn a_version_2_proof_still_holds() {
    let claim = check(include_bytes!("../../samples/v2.proof")).unwrap();
    assert_eq!((claim.rows, claim.cols, claim.connect, claim.outcome), (5, 5, 4, Outcome::Draw));
}
