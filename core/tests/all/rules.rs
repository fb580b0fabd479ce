//! The rules and undo, against naive versions and published counts.

use std::collections::HashSet;

use connect4_core::{Board, Cell, Column, Game, MoveError, Outcome, Side, Size};
use proptest::prelude::*;

use crate::common::{config, games};

fn column(number: usize) -> Column {
    Column::from_number(number).expect("a column")
}

/// Every cell that lies in a line of `side`, by trying each line on the board.
fn scan(board: &Board, side: Side) -> Vec<Cell> {
    let size = board.size();
    let mut found = Vec::new();
    for (c, r) in (0..size.cols()).flat_map(|c| (0..size.rows()).map(move |r| (c, r))) {
        for (across, up) in [(1, 0), (0, 1), (1, 1), (1, -1)] {
            let owned = |n: isize| {
                let column = Column::from_index(c.checked_add_signed(n * across)?)?;
                let cell = Cell { column, row: r.checked_add_signed(n * up)? };
                (board.get(cell) == Ok(Some(side))).then_some(cell)
            };
            let line: Option<Vec<_>> = (0..size.connect() as isize).map(owned).collect();
            found.extend(line.unwrap_or_default());
        }
    }
    found.sort();
    found.dedup();
    found
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn outcomes_match_a_scan_of_every_line(game in games()) {
        for board in game.boards().iter().rev().take(3) {
            let winner = Side::BOTH.into_iter().find(|&side| !scan(board, side).is_empty());
            let expected = match winner {
                Some(winner) => Some(Outcome::Win { winner, cells: scan(board, winner) }),
                None => (board.ply() == board.size().cells()).then_some(Outcome::Draw),
            };
            prop_assert_eq!(board.legal_moves().next().is_none(), expected.is_some());
            prop_assert_eq!(board.outcome(), expected);
        }
    }

    #[test]
    fn undo_and_redo_restore_each_board(played in games()) {
        let mut game = Game::new(*played.start());
        let mut seen = vec![*game.board()];
        for column in played.moves() {
            let cell = game.play(column)?;
            prop_assert_eq!(game.last_move(), Some(cell));
            seen.push(*game.board());
        }
        for board in seen.iter().rev().skip(1) {
            prop_assert!(game.undo());
            prop_assert_eq!(game.board(), board);
        }
        prop_assert!(!game.undo());
        for board in &seen[1..] {
            prop_assert!(game.redo());
            prop_assert_eq!(game.board(), board);
        }
        prop_assert!(!game.redo());
    }

    #[test]
    fn winning_moves_are_the_moves_that_win(game in games()) {
        for board in game.boards().iter().rev().take(3) {
            let wins = board.children().filter(|(_, next)| next.winner().is_some());
            prop_assert!(wins.map(|(column, _)| column).eq(board.winning_moves(board.to_move())));
        }
    }
}

#[test]
fn position_counts_match_the_published_ones() {
    // OEIS A212693, by John Tromp.
    let mut layer = HashSet::from([Board::new(Size::STANDARD, Side::X)]);
    for expected in [7, 49, 238, 1120, 4263, 16422, 54859, 184_275] {
        layer = layer.iter().flat_map(|board| board.children().map(|(_, next)| next)).collect();
        assert_eq!(layer.len(), expected);
    }
}

#[test]
fn a_win_on_the_last_cell_is_a_win() {
    let game =
        Game::from_moves(Size::STANDARD, "211131416572345677654327654322345677654321").unwrap();
    assert_eq!((game.board().ply(), game.board().winner()), (42, Some(Side::O)));
}

#[test]
fn an_illegal_move_changes_nothing() {
    for (moves, number, error) in [
        ("1111112", 1, MoveError::ColumnFull(column(1))),
        ("44", 8, MoveError::NoSuchColumn { number: 8, cols: 7 }),
        ("1212121", 3, MoveError::GameOver),
    ] {
        let mut game = Game::from_moves(Size::STANDARD, moves).unwrap();
        let before = game.boards();
        assert_eq!(game.play(column(number)), Err(error));
        assert_eq!(game.boards(), before);
    }
}

#[test]
fn a_new_move_forgets_what_was_undone() {
    let mut game = Game::from_moves(Size::STANDARD, "123").unwrap();
    assert!(game.undo() && game.can_redo());
    game.play(column(7)).unwrap();
    assert!(!game.redo());
    assert_eq!(game.notation(), "127");
}

#[test]
fn sizes_and_cells_are_bounds_checked() {
    for (rows, cols, connect) in [(0, 7, 4), (6, 27, 4), (6, 7, 0), (262, 7, 4)] {
        assert!(Size::new(rows, cols, connect).is_err());
    }
    let board = Board::new(Size::STANDARD, Side::O);
    assert_eq!(board.get(Cell { column: column(7), row: 5 }), Ok(None));
    assert!(board.get(Cell { column: column(8), row: 0 }).is_err());
    assert!(board.get(Cell { column: column(1), row: usize::MAX }).is_err());
}

#[test]
fn the_drawing_puts_the_top_row_first() {
    let game = Game::from_moves(Size::new(2, 3, 3).unwrap(), "113").unwrap();
    assert_eq!(game.board().to_string(), "| O  .  . |\n| X  .  X |\n+---------+\n  1  2  3\n");
}
