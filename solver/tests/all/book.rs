//! Building, reading and refusing books. Only tiny books are built here.

use std::path::Path;

use connect4_core::{Board, Side, Size};
use connect4_solver::book::{Book, BookError, Build, Damage, Shard};
use connect4_solver::{Cancel, Limits, Solver};
use proptest::prelude::*;

use crate::common::*;

/// Format version 1: 4 rows by 5 columns to a depth of 5, and the first of that book's two shards.
const SAMPLE: &[u8] = include_bytes!("../samples/v1.book");
const SAMPLE_PART: &[u8] = include_bytes!("../samples/v1.part");

/// Solves a shard, and gives how many of its positions had been done before, and how many it has.
fn solve(
    size: Size,
    depth: usize,
    shard: Shard,
    part: &Path,
) -> Result<(Build, usize, usize), BookError> {
    let (mut build, mut first) = (Build::new(size, depth)?, None);
    build.solve(shard, part, bare().threads(2), &Limits::none(), |done, total| {
        _ = first.get_or_insert((done, total))
    })?;
    let (done, total) = first.expect("a report");
    Ok((build, done, total))
}

fn assert_covers(book: &Book, mut expected: impl FnMut(&Board) -> i32) {
    let mut layer = std::collections::HashSet::from([Board::new(book.size(), Side::O)]);
    for _ in 0..=book.depth() {
        for board in &layer {
            assert_eq!(
                book.score(board).map(|score| score.value()),
                Some(expected(board)),
                "\n{board}"
            );
        }
        layer = layer.iter().flat_map(|board| board.children().map(|(_, child)| child)).collect();
    }
    assert!(layer.iter().all(|board| book.score(board).is_none()));
}

#[test]
fn a_book_has_every_score_within_its_depth() {
    let folder = tempfile::tempdir().unwrap();
    // A depth of 14 needs several blocks for each shape.
    for (rows, cols, depth) in
        [(4, 4, 8), (3, 5, 7), (4, 4, 0), (1, 1, 1), (2, 7, 3), (1, 10, 10), (8, 2, 14)]
    {
        let part = folder.path().join(format!("{rows}-{cols}-{depth}"));
        let book =
            solve(size(rows, cols, 4), depth, Shard::ALL, &part).unwrap().0.finish().unwrap();
        let mut minimax = Minimax::default();
        assert_covers(&book, |board| minimax.score(board));
        book.verify(&mut bare_solver(), 20, 1, || {}).unwrap();
    }
}

#[test]
fn version_1_files_still_open() {
    let mut solver = bare_solver();
    let book = Book::from_bytes(SAMPLE.to_vec()).unwrap();
    assert_eq!((book.size(), book.depth()), (size(4, 5, 4), 5));
    assert_covers(&book, |board| solver.solve(board, &Limits::none()).unwrap().value());

    let part = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&part, SAMPLE_PART).unwrap();
    let (build, done, total) = solve(book.size(), 5, Shard::ALL, part.path()).unwrap();
    assert!(0 < done && done < total);
    assert_eq!(build.finish().unwrap().as_bytes(), SAMPLE);
}

#[test]
fn shards_merge_into_the_same_book() {
    let folder = tempfile::tempdir().unwrap();
    let parts = ["1/3", "2/3", "3/3"].map(|shard| {
        let part = folder.path().join(&shard[..1]);
        solve(size(4, 5, 4), 5, shard.parse().unwrap(), &part).unwrap();
        part
    });
    let two = Build::from_parts(&parts[0], &parts[1..2]).unwrap().finish();
    assert!(matches!(two, Err(BookError::Incomplete { .. })));
    assert_eq!(
        Build::from_parts(&parts[0], &parts[1..]).unwrap().finish().unwrap().as_bytes(),
        SAMPLE
    );
    let other = solve(size(4, 5, 4), 4, Shard::ALL, &parts[0]).err().unwrap();
    assert!(other.to_string().contains("at depth 5, not"), "{other}");
    assert!(["0/3", "4/3", "1/0", "1"].iter().all(|shard| shard.parse::<Shard>().is_err()));
}

#[test]
fn a_build_carries_on_after_a_stop_or_a_torn_write() {
    let folder = tempfile::tempdir().unwrap();
    let (part, size) = (folder.path().join("part"), size(4, 5, 4));
    let cancel = Cancel::default();
    cancel.cancel();
    let stopped = Build::new(size, 5).unwrap().solve(
        Shard::ALL,
        &part,
        bare(),
        &Limits::none().cancelled_by(&cancel),
        |_, _| {},
    );
    assert!(matches!(stopped, Err(BookError::Solver(_))));

    let (_, _, half) = solve(size, 5, "1/2".parse().unwrap(), &part).unwrap();
    solve(size, 5, Shard::ALL, &part).unwrap();
    let bytes = std::fs::read(&part).unwrap();
    std::fs::write(&part, &bytes[..bytes.len() - 7]).unwrap();
    let (build, done, total) = solve(size, 5, Shard::ALL, &part).unwrap();
    assert!(half <= done && done < total);
    assert_eq!(build.finish().unwrap().as_bytes(), SAMPLE);
    assert_eq!(solve(size, 5, Shard::ALL, &part).unwrap().1, total);
}

#[test]
fn damage_anywhere_in_a_part_is_reported_and_no_byte_of_it_changes() {
    let folder = tempfile::tempdir().unwrap();
    let (part, size) = (folder.path().join("part"), size(4, 4, 4));
    // Each shard adds a record.
    for shard in ["1/3", "2/3", "3/3"] {
        solve(size, 2, shard.parse().unwrap(), &part).unwrap();
    }
    let whole = std::fs::read(&part).unwrap();
    let book = Build::from_parts(&part, &[]).unwrap().finish().unwrap();
    assert_eq!(Damage::in_part(&part).unwrap(), None);

    const HEADERS: usize = 28;
    for at in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[at] ^= 1;
        let mut zeroed = whole.clone();
        zeroed[at..].iter_mut().take(16).for_each(|byte| *byte = 0);
        for damaged in [flipped, zeroed].into_iter().filter(|damaged| *damaged != whole) {
            std::fs::write(&part, &damaged).unwrap();
            assert!(!matches!(Damage::in_part(&part), Ok(None)), "byte {at}");
            let carried_on = solve(size, 2, Shard::ALL, &part);
            let merged = Build::from_parts(&part, &[]).and_then(Build::finish);
            let left = std::fs::read(&part).unwrap();
            if carried_on.is_ok() {
                assert!(left.starts_with(&damaged), "byte {at}");
                assert_eq!(merged.unwrap().as_bytes(), book.as_bytes(), "byte {at}");
            } else {
                assert!(at < HEADERS && merged.is_err() && left == damaged, "byte {at}");
            }
        }
    }
}

#[test]
fn a_merge_blames_the_part_whose_header_is_damaged() {
    const DEPTH: usize = 13;
    let folder = tempfile::tempdir().unwrap();
    let [damaged, sound] = ["damaged", "sound"].map(|name| folder.path().join(name));
    solve(size(4, 4, 4), 2, Shard::ALL, &sound).unwrap();
    let mut bytes = std::fs::read(&sound).unwrap();
    bytes[DEPTH] += 1;
    std::fs::write(&damaged, bytes).unwrap();
    let error = Build::from_parts(&damaged, &[sound]).unwrap_err().to_string();
    assert!(error.starts_with(&damaged.display().to_string()), "{error}");
}

#[test]
fn any_damage_is_refused() {
    for at in 0..SAMPLE.len() {
        let mut flipped = SAMPLE.to_vec();
        flipped[at] ^= 0x10;
        assert!(Book::from_bytes(flipped).is_err(), "byte {at}");
        assert!(Book::from_bytes(SAMPLE[..at].to_vec()).is_err(), "cut at {at}");
    }
    let cause = |bytes: &[u8]| Book::from_bytes(bytes.to_vec()).unwrap_err().to_string();
    assert!(cause(&SAMPLE[..100]).contains("cut off"));
    assert!(cause(b"4453 -2\n").contains("not a Connect Four book"));
    assert!(cause(&[&SAMPLE[..8], &[2], &SAMPLE[9..]].concat()).contains("version 2"));
    assert!(matches!(Build::new(Size::STANDARD, 30), Err(BookError::TooDeep { .. })));
}

fn with_checksum(mut bytes: Vec<u8>) -> Vec<u8> {
    bytes.truncate(bytes.len() - 4);
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    bytes
}

#[test]
fn verify_finds_wrong_scores_behind_a_good_checksum() {
    // The alphabet starts at byte 19. Its second letter is the first score in the book.
    let mut bytes = SAMPLE.to_vec();
    bytes[20] += 1;
    let verdict =
        Book::from_bytes(with_checksum(bytes)).unwrap().verify(&mut bare_solver(), 1000, 1, || {});
    assert!(matches!(verdict, Err(BookError::WrongScore { .. })));
}

#[test]
fn an_impossible_score_is_refused_on_opening_and_never_given() {
    let with_first_score = |score: u8| {
        let mut bytes = SAMPLE.to_vec();
        bytes[20] = 128 + score;
        Book::from_bytes(with_checksum(bytes))
    };
    assert!(with_first_score(127).unwrap_err().to_string().contains("cannot have"));
    // The empty board could score 10, but none of the positions that the book stores.
    let mut solver = Solver::new(bare().book(Some(with_first_score(10).unwrap())));
    for (_, first) in Board::new(size(4, 5, 4), Side::X).children() {
        for (_, second) in first.children() {
            assert!(solver.analyze(&second, &Limits::none()).unwrap().is_complete());
        }
    }
}

#[test]
fn the_built_in_book_is_whole() {
    let book = Book::from_bytes(Book::built_in().as_bytes().to_vec()).unwrap();
    assert_eq!((book.size(), book.depth()), (Size::STANDARD, 12));
    let first_moves = ["1", "2", "3", "4", "5", "6", "7"]
        .map(|moves| -book.score(&board(moves)).unwrap().value());
    assert_eq!(first_moves, [-2, -1, 0, 1, 0, -1, -2]);
}

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn the_built_in_book_agrees_with_the_search(game in games(Just(Size::STANDARD), 30..=32)) {
        let searched = Solver::new(bare().memory(8)).solve(game.board(), &Limits::none())?;
        prop_assert_eq!(Book::built_in().score(game.board()), Some(searched));
    }

    #[test]
    fn nonsense_behind_a_good_checksum_never_panics(changes in prop::collection::vec((10..SAMPLE.len(), any::<u8>()), 1..20)) {
        let mut bytes = SAMPLE.to_vec();
        for (at, byte) in changes {
            bytes[at] = byte;
        }
        if let Ok(book) = Book::from_bytes(with_checksum(bytes)) {
            let verdict = book.verify(&mut bare_solver(), 10_000, 1, || {});
            let empty = Board::new(book.size(), Side::X);
            prop_assert!(verdict.is_err() || book.score(&empty).is_some_and(|score| score.value() == 0));
        }
    }
}

#[test]
fn the_book_narrows_a_search_one_ply_past_its_depth() {
    let mut with_book = Solver::default();
    let mut without = Solver::new(bare().memory(64));
    for seed in 0..40 {
        let game = play_down_to(Size::STANDARD, 29, seed);
        let solve = |solver: &mut Solver| solver.solve(game.board(), &Limits::none());
        assert_eq!(solve(&mut with_book), solve(&mut without), "{}", game.board());
    }
    assert!(with_book.nodes() < without.nodes(), "{} {}", with_book.nodes(), without.nodes());
}
