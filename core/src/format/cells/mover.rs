//! Settling whose turn it is on a board that came without its moves.

use super::Mark;
use super::array::Reading;
use super::sheet::Origin;
use crate::format::Options;
use crate::format::claims::{Claims, Role};
use crate::{Board, Side};

/// The board with its mover. The counts come first, then captions, then the flag, then custom.
pub(super) fn settle(
    reading: &Reading,
    claims: &Claims,
    options: Options,
) -> Result<Board, String> {
    let board = &reading.board;
    let is_evident = board.ply() % 2 == 1 || board.winner().is_some();
    let flagged = || options.to_move.map(|name| flagged_side(reading, name.0, is_evident));
    let stated = match claimed(reading, claims)? {
        Some(side) => Some(side),
        None => flagged().transpose()?.flatten(),
    };
    if stated.is_none() && !is_evident && board.ply() > 0 {
        check_custom(reading, claims)?;
    }
    // Planes have no marks to go by, so whoever started is called X.
    let board = with_mover(board, stated.unwrap_or(board.to_move()), |side| side)?;
    match reading.origin != Origin::Values && board.first() == Side::O {
        true => with_mover(&board, board.to_move().opponent(), Side::opponent),
        false => Ok(board),
    }
}

fn with_mover(board: &Board, to_move: Side, recolour: fn(Side) -> Side) -> Result<Board, String> {
    let discs = |column| board.discs(column).map(recolour).collect();
    let columns: Vec<_> = board.size().columns().map(discs).collect();
    Board::from_columns(board.size(), &columns, Some(to_move)).map_err(|error| error.to_string())
}

/// With as many discs each and nothing said, X moves, unless that would be a guess.
fn check_custom(reading: &Reading, claims: &Claims) -> Result<(), String> {
    let [x, o] = reading.legend.discs.map(|mark| mark.unwrap_or(Mark::Empty));
    let doubt = match claims.about_sides() {
        Some(text) => format!("{text} does not say which of them moves"),
        None if reading.origin == Origin::UnorderedPlanes => {
            "three planes do not say who moves: use --layout openspiel, or x for the earlier of \
             the sides' planes"
                .to_owned()
        }
        None if reading.legend.says_who_starts() => return Ok(()),
        None => "their signs do not say who moves".to_owned(),
    };
    let [x_name, o_name] = match (x.is_number(), reading.legend.says_who_starts()) {
        (true, true) => [Mark::X, Mark::O],
        _ => [x, o],
    };
    Err(format!(
        "both sides have as many discs, and {doubt}; use --to-move {} or {}, or add a line such \
         as `{x_name} to move`",
        x_name.to_string().to_lowercase(),
        o_name.to_string().to_lowercase(),
    ))
}

/// The side whose discs on this board go by `name`.
fn side_named(reading: &Reading, name: Mark) -> Option<Side> {
    let discs = reading.legend.discs;
    let is_named = |side: &Side| discs[side.index()].is_some_and(|mark| mark.is_named(name));
    let by_mark = match Side::BOTH.into_iter().filter(is_named).collect::<Vec<_>>()[..] {
        [side] => Some(side),
        _ => None,
    };
    // X and O are also our names for players 1 and 2, and a side may have no disc yet.
    let is_customary = matches!(name, Mark::X | Mark::O) && reading.legend.says_who_starts();
    by_mark.or(name.side().filter(|_| is_customary || reading.board.ply() == 0))
}

/// The mover according to the captions and fields that name a side of this board.
fn claimed(reading: &Reading, claims: &Claims) -> Result<Option<Side>, String> {
    let board = &reading.board;
    let mover = |&(role, name): &(Role, Mark)| {
        // A number beside planes is a player's, and says nothing about the order of the planes.
        let side = side_named(reading, name).filter(|_| reading.origin == Origin::Values)?;
        role.mover(side, board)
    };
    let movers: Vec<_> = claims.sides().iter().filter_map(mover).collect();
    if movers.contains(&Side::X) && movers.contains(&Side::O) {
        return Err("the captions or fields disagree about who moves".to_owned());
    }
    Ok(movers.first().copied())
}

/// The side that the flag names. A name that the board lacks matters only if the mover is in doubt.
fn flagged_side(reading: &Reading, name: Mark, is_evident: bool) -> Result<Option<Side>, String> {
    let discs = reading.legend.discs;
    let has_customary_sides = discs.iter().flatten().any(|mark| mark.side().is_some());
    let is_letter = matches!(name, Mark::X | Mark::O);
    let side =
        side_named(reading, name).or(name.side().filter(|_| is_letter && has_customary_sides));
    if side.is_none() && !is_evident {
        let [x, o] = discs.map(|mark| mark.unwrap_or(Mark::Empty));
        return Err(format!("--to-move names {name}, but this board's discs are {x} and {o}"));
    }
    Ok(side)
}
