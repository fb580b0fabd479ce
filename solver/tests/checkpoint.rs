//! Checkpoints: work carries over, and damage is refused.

use std::path::Path;

use connect4_core::{Board, Side};
use connect4_solver::{CheckpointError, Limits, Solver};

mod common;
use common::*;

#[test]
fn a_checkpoint_saves_work_whatever_the_memory_and_changes_no_score() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("progress");
    let hard = |size| {
        let boards = (0..).map(move |seed| *play_down_to(size, 36, seed).board());
        let is_hard = |board: &Board, nodes| {
            bare_solver().solve(board, &Limits::none().nodes(nodes)).is_err()
        };
        boards.into_iter().find(|board| is_hard(board, 300_000) && !is_hard(board, 2_000_000))
    };
    // Keys of 55, 64 and 121 bits.
    for size in [size(6, 7, 4), size(7, 8, 4), size(8, 8, 4)] {
        let board = hard(size).unwrap();
        let mut first = Solver::new(bare().memory(16));
        let score = first.solve(&board, &Limits::none()).unwrap();
        first.save_checkpoint(size, &path).unwrap();

        let mut second = Solver::new(bare().memory(40));
        assert!(second.load_checkpoint(size, &path).unwrap() > 0);
        assert_eq!(second.solve(&board, &Limits::none()), Ok(score));
        assert!(second.nodes() < first.nodes() / 4, "{size}");
        let columns = |solver: &mut Solver| solver.analyze(&board, &Limits::none()).unwrap();
        assert_eq!(columns(&mut second), columns(&mut first));
    }
}

#[test]
fn version_one_opens_and_any_damage_to_it_is_refused() {
    let sample = Path::new("tests/samples/v1.checkpoint");
    let board = Board::new(size(5, 6, 4), Side::X);
    let mut solver = bare_solver();
    assert!(solver.load_checkpoint(board.size(), sample).unwrap() > 0);
    assert_eq!(solver.solve(&board, &Limits::none()).unwrap().value(), 0);
    let other = solver.load_checkpoint(size(5, 6, 5), sample);
    assert!(matches!(other, Err(CheckpointError::OtherBoard { .. })));

    let bytes = std::fs::read(sample).unwrap();
    let file = tempfile::NamedTempFile::new().unwrap();
    for at in (0..40).chain(bytes.len() - 5..bytes.len()) {
        let mut flipped = bytes.clone();
        flipped[at] ^= 4;
        for damaged in [&flipped, &bytes[..at]] {
            std::fs::write(&file, damaged).unwrap();
            assert!(solver.load_checkpoint(board.size(), file.path()).is_err());
        }
    }
}
