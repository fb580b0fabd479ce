//! Counting complete games.

use std::time::Duration;

use connect4_core::{Board, Side};
use connect4_solver::{CensusError, Count, Limits, count_positions};
use proptest::prelude::*;

use crate::common::*;

fn one_by_one(board: &Board) -> u128 {
    if board.is_over() { 1 } else { board.children().map(|(_, child)| one_by_one(&child)).sum() }
}

/// OEIS A342329.
#[test]
fn empty_boards_give_the_published_counts() {
    for (rows, games) in [(1, 2), (2, 90), (3, 356_232), (4, 152_505_051_772)] {
        let board = Board::new(size(rows, rows + 1, 4), Side::X);
        assert_eq!(
            Count::games(&board, Count::DEFAULT_CAP, &Limits::none()),
            Count::Exactly(games)
        );
    }
}

#[test]
fn large_boards_are_proved_to_pass_the_cap() {
    for size in [size(6, 7, 4), size(26, 26, 4)] {
        let count = Count::games(&Board::new(size, Side::X), Count::DEFAULT_CAP, &Limits::none());
        assert_eq!(count, Count::MoreThan(Count::DEFAULT_CAP));
    }
}

#[test]
fn a_finished_game_is_one_and_a_huge_one_stops_at_its_limit() {
    assert_eq!(Count::games(&board("1212121"), 1, &Limits::none()), Count::Exactly(1));
    for connect in [4, 26] {
        let count = Count::games(
            &Board::new(size(26, 26, connect), Side::X),
            u128::MAX,
            &Limits::none().within(Duration::from_millis(50)),
        );
        assert!(matches!(count, Count::MoreThan(1..)), "{count}");
    }
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn counts_and_caps_agree_with_listing_every_game(
        game in games(prop::sample::select(vec![size(3, 3, 3), size(6, 7, 4), size(1, 9, 2), size(12, 11, 12)]), 1..=7),
    ) {
        let (board, none) = (game.board(), Limits::none());
        prop_assume!(board.size().cells() - board.ply() <= 9);
        let games = one_by_one(board);
        prop_assert_eq!(Count::games(board, games, &none), Count::Exactly(games));
        prop_assert_eq!(Count::games(board, games - 1, &none), Count::MoreThan(games - 1));
    }
}

/// By John Tromp, as sequence A212693 of the OEIS.
#[test]
fn positions_are_counted_as_published() {
    let published = [1, 7, 49, 238, 1120, 4263, 16422, 54859, 184_275, 558_186];
    for (plies, count) in published.into_iter().enumerate() {
        assert_eq!(count_positions(&board(""), plies, 256, &Limits::none()), Ok(count));
    }
    let refused = count_positions(&board(""), 9, 1, &Limits::none());
    assert_eq!(refused, Err(CensusError::Memory { plies: 7, megabytes: 1 }));
}

#[test]
fn positions_are_counted_as_listing_them_does() {
    let wide = Board::new(size(20, 7, 3), Side::X);
    let small = Board::new(size(2, 4, 2), Side::O);
    for start in [board("112233"), board("1212121"), wide, small] {
        let mut positions = std::collections::HashSet::from([start]);
        for plies in 0..7 {
            let counted = count_positions(&start, plies, 256, &Limits::none());
            assert_eq!(counted, Ok(positions.len() as u64), "{plies} plies from\n{start}");
            positions =
                positions.iter().flat_map(Board::children).map(|(_, child)| child).collect();
        }
    }
}
