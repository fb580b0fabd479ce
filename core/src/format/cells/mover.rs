//! Settling whose turn it is on a board that came without its moves.

use super::array::{Encoding, Order};
use crate::format::legend::{Legend, MoverRule};
use crate::format::{Claims, Layout, Mark, Options, ReadError, Remedy, Result, Role, SideName};
use crate::{Board, Side};

/// A legal board, before anything has been asked about who moves.
pub(super) struct Reading {
    pub board: Board,
    pub legend: Legend,
    pub encoding: Encoding,
    pub order: Order,
}

/// The board with its mover. The counts come first, then captions, then the flag, then custom.
pub(super) fn settle(reading: &Reading, claims: &Claims, options: Options) -> Result<Board> {
    let board = &reading.board;
    let is_evident = board.ply() % 2 == 1 || board.winner().is_some();
    let rule = claims.convention.map(|convention| convention.mover_rule);
    if rule == Some(MoverRule::Unasked) {
        return Ok(*board);
    }
    // For a whole table, the flag speaks only of the rows that need it.
    let flag = options.to_move.filter(|_| !(is_evident && rule.is_some()));
    let claimed = if rule == Some(MoverRule::Counted) { None } else { claimed(reading, claims)? };
    let stated = match claimed {
        Some(side) if is_evident || claims.unread.is_none() => Some(side),
        _ => flag.map(|name| flagged_side(reading, name.0, is_evident)).transpose()?.flatten(),
    };
    let usual = match rule {
        Some(MoverRule::Starts(side)) => Role::Started.mover(side, board),
        Some(MoverRule::AlwaysX) => Some(Side::X),
        Some(_) => None,
        None => reading.legend.says_who_starts().then(|| board.to_move()),
    };
    if stated.is_none() && !is_evident && board.ply() > 0 {
        check_doubts(reading, claims, usual.is_some())?;
    }
    let mover = stated.or(usual).unwrap_or(board.to_move());
    let is_impossible = || match is_evident {
        true => mover != board.to_move(),
        // A position that neither side could have started was set up by hand.
        false => !board.may_be_started_by(mover) && board.may_be_started_by(mover.opponent()),
    };
    if stated.is_none() && rule.and(usual).is_some() && is_impossible() {
        let cause = "the side that starts in this table's first rows cannot have started here";
        return Err(ReadError::ambiguous(cause, reading.legend.mover_remedy()));
    }
    let board = if mover == board.to_move() { *board } else { with_mover(board, mover)? };
    // Planes have no marks to go by, so whoever started is called X.
    Ok(if reading.encoding == Encoding::Values { board } else { board.started_by(Side::X) })
}

fn with_mover(board: &Board, to_move: Side) -> Result<Board> {
    Board::from_columns(board.size(), &board.to_columns(), Some(to_move))
        .map_err(ReadError::invalid)
}

/// With as many discs each and nothing said, the usual side moves, unless that would be a guess.
fn check_doubts(reading: &Reading, claims: &Claims, has_usual_side: bool) -> Result<()> {
    let mover = reading.legend.mover_remedy();
    let (doubt, remedy) = match (&claims.unread, &claims.about_sides) {
        (Some(text), _) => (format!("{text} may say who moves, but is not understood"), mover),
        (None, Some(text)) => (format!("{text} does not say which of them moves"), mover),
        _ if reading.encoding == Encoding::UnorderedPlanes => (
            "three planes do not say who moves".to_owned(),
            Remedy::Layout(vec![Layout::OpenSpiel]),
        ),
        _ if has_usual_side => return Ok(()),
        _ => ("their signs do not say who moves".to_owned(), mover),
    };
    Err(ReadError::ambiguous(format!("both sides have as many discs, and {doubt}"), remedy))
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
fn claimed(reading: &Reading, claims: &Claims) -> Result<Option<Side>> {
    let board = &reading.board;
    let mover = |&(role, name): &(Role, Mark)| {
        // A number beside planes is a player's, and says nothing about the order of the planes.
        let side = side_named(reading, name).filter(|_| reading.encoding == Encoding::Values)?;
        role.mover(side, board)
    };
    let movers: Vec<_> = claims.sides.iter().filter_map(mover).collect();
    if movers.contains(&Side::X) && movers.contains(&Side::O) {
        return Err(ReadError::invalid("the captions or fields disagree about who moves"));
    }
    Ok(movers.first().copied())
}

/// The side that the flag names. A name that the board lacks matters only if the mover is in doubt.
fn flagged_side(reading: &Reading, name: Mark, is_evident: bool) -> Result<Option<Side>> {
    let has_customary_sides = reading.legend.marks().iter().any(|mark| mark.side().is_some());
    let is_letter = matches!(name, Mark::X | Mark::O);
    let side =
        side_named(reading, name).or(name.side().filter(|_| is_letter && has_customary_sides));
    if side.is_none() && !is_evident {
        let [x, o] = reading.legend.marks();
        let cause =
            format!("the side to move is given as {name}, but this board's discs are {x} and {o}");
        return Err(ReadError::ambiguous(cause, Remedy::Mover([x, o].map(SideName))));
    }
    Ok(side)
}
