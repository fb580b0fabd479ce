//! Results as JSON, for the command line and Python alike.

use connect4_core::{Base, Cell};
use connect4_solver::why::Why;
use serde_json::{Value, json};

fn names(cells: &[Cell]) -> Vec<String> {
    cells.iter().map(Cell::to_string).collect()
}

pub fn reason(why: &Why, base: Base) -> Value {
    let shares = why.shares.as_ref().map(|shares| {
        json!({ "follower": shares.follower, "upper": names(&shares.upper), "lower": names(&shares.lower), "single": names(&shares.single) })
    });
    json!({
        "theme": why.theme.name(),
        "side": why.side,
        "moves": Vec::from_iter(why.moves.iter().map(|&column| base.number(column))),
        "cells": names(&why.cells),
        "text": why.text,
        "idea": why.idea.name(),
        "short": why.short,
        "forced": why.is_forced,
        "shares": shares,
        "spoiled": why.spoiled.map(|cell| cell.to_string()),
    })
}
