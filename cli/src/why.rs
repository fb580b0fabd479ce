//! Reasons, for people and for programs.

use anstyle::Style;
use connect4_core::{Base, Cell};
use connect4_solver::why::Why;
use serde_json::{Value, json};

use crate::draw;
use crate::output::{DIM, joined, numbers, styled};

pub(crate) const CELL_NAMES: &str = "Cells are named by column and row: a1 is at the bottom left.";

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}

pub(crate) fn to_json(why: &Why, base: Base) -> Value {
    let shares = why.shares.as_ref().map(|shares| {
        json!({ "follower": shares.follower, "upper": names(&shares.upper), "lower": names(&shares.lower), "single": names(&shares.single) })
    });
    json!({
        "theme": why.theme.name(),
        "side": why.side,
        "moves": numbers(&why.moves, base),
        "cells": names(&why.cells),
        "text": why.text,
        "forced": why.is_forced,
        "shares": shares,
        "spoiled": why.spoiled.map(|cell| cell.to_string()),
    })
}

/// The board at the end of the reason's line, with its threats and shares marked, and then the words.
pub(crate) fn drawn(why: &Why) -> String {
    let end = why.end();
    let share_of = |cell: &Cell| {
        let shares = why.shares.as_ref()?;
        let lower = shares.lower.contains(cell).then(|| shares.follower.opponent());
        shares.upper.contains(cell).then_some(shares.follower).or(lower)
    };
    let drawing = end.draw_with(|cell, disc| match (disc, share_of(&cell)) {
        (Some(side), _) if why.board.get(cell) == Ok(None) => format!("({})", draw::side(side)),
        (Some(side), _) => format!(" {} ", draw::side(side)),
        _ if why.cells.contains(&cell) => {
            styled(why.side.map_or(Style::new(), draw::side_style), " * ")
        }
        (None, Some(side)) => styled(DIM, format!(" {} ", side.to_string().to_lowercase())),
        (None, None) => styled(DIM, " . "),
    });
    let size = end.size();
    let rows =
        drawing.lines().zip((1..=size.rows()).rev()).map(|(line, row)| format!("{line} {row}"));
    let floor = drawing.lines().nth(size.rows()).unwrap_or_default();
    let letters = ('a'..).take(size.cols()).map(|letter| format!("{letter:>3}"));
    let legend = [
        (!why.moves.is_empty(), "(X) the line"),
        (!why.cells.is_empty(), "* a threat"),
        (why.shares.is_some(), "x and o the cells that each side will get"),
    ];
    let legend = joined(legend.iter().filter(|(is_used, _)| *is_used).map(|(_, text)| text), ", ");
    format!(
        "{}\n{floor}\n{}\n{}\n{}",
        joined(rows, "\n"),
        joined(letters, ""),
        styled(DIM, legend),
        why.text
    )
}
