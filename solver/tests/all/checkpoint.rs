//! Checkpoints: work carries over, and damage is refused.

use std::path::Path;

use connect4_core::{Board, Side};
use connect4_solver::{CheckpointError, Limits, Solver};

use crate::common::*;

#[test]
fn a_checkpoint_saves_work_whatever_the_memory_and_changes_no_score() {
    let folder = tempfile::tempdir().unwrap();
    let hard = |size| {
        let boards = (0..).map(move |seed| *play_down_to(size, 36, seed).board());
        let is_hard = |board: &Board, nodes| {
            bare_solver().solve(board, &Limits::none().nodes(nodes)).is_err()
        };
        boards.into_iter().find(|board| is_hard(board, 300_000) && !is_hard(board, 2_000_000))
    };
    // Keys of 55, 64 and 121 bits.
    for size in [size(6, 7, 4), size(7, 8, 4), size(8, 8, 4)] {
        let path = folder.path().join(size.to_string());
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
fn a_save_leaves_a_checkpoint_that_is_damaged_or_for_another_board_as_it_is() {
    let sound = std::fs::read("tests/samples/v2.checkpoint").unwrap();
    let mut damaged = sound.clone();
    damaged[sound.len() / 2] ^= 1;
    for (bytes, size, cause) in
        [(damaged, size(5, 6, 4), "damaged"), (sound, size(4, 4, 4), "is for")]
    {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, &bytes).unwrap();
        let refusal = bare_solver().save_checkpoint(size, file.path()).unwrap_err().to_string();
        assert!(refusal.contains(cause), "{refusal}");
        assert_eq!(std::fs::read(&file).unwrap(), bytes);
    }
}

#[test]
fn each_version_opens_and_any_damage_to_it_is_refused() {
    opens_unless_damaged(Path::new("tests/samples/v1.checkpoint"));
    opens_unless_damaged(Path::new("tests/samples/v2.checkpoint"));
}

/// The key of each record.
fn records(path: &Path) -> Vec<Vec<u8>> {
    let bytes = std::fs::read(path).expect("a file");
    let start = if bytes[8] == 1 { 13 } else { 15 };
    bytes[start..bytes.len() - 4].chunks(19).map(|record| record[..16].to_vec()).collect()
}

#[test]
fn saving_keeps_all_that_the_file_held_however_little_the_solver_knows() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::copy("tests/samples/v1.checkpoint", &file).unwrap();
    let before = records(file.path());
    let mut other = bare_solver();
    other
        .solve(
            connect4_core::Game::from_moves(size(5, 6, 4), "11").unwrap().board(),
            &Limits::none(),
        )
        .unwrap();
    other.save_checkpoint(size(5, 6, 4), file.path()).unwrap();
    let after = records(file.path());
    assert!(after.len() > before.len() && before.iter().all(|key| after.contains(key)));
}

#[test]
fn facts_of_a_revision_that_is_not_trusted_are_disowned() {
    let mut bytes = std::fs::read("tests/samples/v2.checkpoint").unwrap();
    bytes.truncate(bytes.len() - 4);
    bytes[13] = 0;
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    let loaded = bare_solver().load_checkpoint(size(5, 6, 4), file.path());
    assert!(matches!(loaded, Err(CheckpointError::Disowned(0))));
}

fn opens_unless_damaged(sample: &Path) {
    let board = Board::new(size(5, 6, 4), Side::X);
    let mut solver = bare_solver();
    let mut unaided = bare_solver();
    assert_eq!(
        solver.load_checkpoint(board.size(), sample).expect("a sample"),
        records(sample).len()
    );
    for solver in [&mut solver, &mut unaided] {
        assert_eq!(solver.solve(&board, &Limits::none()).expect("a sample").value(), 0);
    }
    assert!(solver.nodes() < unaided.nodes() / 4, "{} {}", solver.nodes(), unaided.nodes());
    let other = solver.load_checkpoint(size(5, 6, 5), sample);
    assert!(matches!(other, Err(CheckpointError::OtherBoard { .. })));

    let bytes = std::fs::read(sample).expect("a sample");
    let file = tempfile::NamedTempFile::new().expect("a sample");
    for at in (0..40).chain(bytes.len() - 5..bytes.len()) {
        let mut flipped = bytes.clone();
        flipped[at] ^= 4;
        for damaged in [&flipped, &bytes[..at]] {
            std::fs::write(&file, damaged).expect("a sample");
            assert!(solver.load_checkpoint(board.size(), file.path()).is_err());
        }
    }
}
