//! Positions that a bot's author may not have thought of.

use std::cmp::Reverse;
use std::collections::HashSet;

use connect4_core::{Board, Game, Side, Size};

/// The positions that are tried in search of a game that fills the board.
const MOST_TRIES: usize = 200_000;

type Test<'a> = &'a dyn Fn(&Board) -> bool;

/// Each with what is awkward about it, for either starter.
pub(super) fn positions(size: Size) -> Vec<(String, Game)> {
    let mut positions = Vec::new();
    for first in Side::BOTH {
        let long = longest_game(Board::new(size, first));
        let full_columns = |board: &Board| size.cols() - board.legal_moves().count();
        let kinds: [(&str, Test<'_>); 6] = [
            ("the empty board", &|_| true),
            ("one disc", &|board| board.ply() == 1),
            ("a full column", &|board| full_columns(board) == 1),
            ("half of the columns full", &|board| {
                full_columns(board) > 1 && 2 * full_columns(board) >= size.cols()
            }),
            ("one column left", &|board| board.legal_moves().count() == 1),
            ("one cell left", &|board| board.ply() + 1 == size.cells()),
        ];
        for (kind, is_it) in kinds {
            let Some(board) = long.boards().into_iter().find(is_it) else { continue };
            let mut game = long.clone();
            game.go_to(board.ply());
            positions.push((format!("{kind}, {} to move", board.to_move()), game));
        }
    }
    positions
}

/// An unfinished game that comes as near to a full board as can be found. It fills the middle first, since bots like that.
fn longest_game(start: Board) -> Game {
    let size = start.size();
    let mut longest = Vec::new();
    let mut open = vec![(start, Vec::new())];
    let mut seen = HashSet::new();
    while let Some((board, moves)) = open.pop()
        && seen.len() < MOST_TRIES
        && longest.len() + 1 < size.cells()
    {
        let mut children = Vec::from_iter(
            board.children().filter(|(_, child)| !child.is_over() && seen.insert(*child)),
        );
        children.sort_by_key(|(column, _)| Reverse(size.off_centre(*column)));
        open.extend(
            children.into_iter().map(|(column, child)| (child, [&moves[..], &[column]].concat())),
        );
        longest = std::cmp::max_by_key(longest, moves, Vec::len);
    }
    Game::replay(start, &longest).expect("these moves were legal")
}
