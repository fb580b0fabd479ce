//! Counting complete games.

use std::time::Duration;

use connect4_core::{Board, Side};
use connect4_solver::{Count, Limits};
use proptest::prelude::*;

mod common;
use common::*;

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
