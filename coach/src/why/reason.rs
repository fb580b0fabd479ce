//! A reason, and the themes that one can have.

use connect4_core::{Base, Board, Cell, Column, Side};
use connect4_solver::FollowUp;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::claim::Claim;
use super::fact::{Fact, Sketch};
use super::idea::Idea;

/// The idea that decides a position.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Theme {
    /// A line can be made at once.
    MissedWin,
    /// The opponent's playable threat is left open.
    MissedBlock,
    /// The move is straight under the opponent's threat.
    UnderThreat,
    /// Two threats are playable at once.
    DoubleThreat,
    /// One threat is straight above another.
    StackedThreats,
    /// Every reply is a forced block, up to a pair of threats.
    ForcingLine,
    /// The loser runs out of moves, and has to play under a threat.
    Zugzwang,
    /// A draw that one side holds by answering in the same column.
    FollowUp,
    /// A draw in which no line is left to make.
    NoLineLeft,
}

impl Theme {
    /// Its name in JSON: `double-threat`.
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// How the cells are shared out when one side answers every move in the same column.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shares {
    /// The side that answers.
    pub follower: Side,
    /// The cells that it gets.
    pub upper: Vec<Cell>,
    /// The cells straight under those, which the other side gets.
    pub lower: Vec<Cell>,
    /// Playable cells with no partner. The follower answers one with another.
    pub single: Vec<Cell>,
}

impl Shares {
    pub(super) fn new(follower: Side, FollowUp { uppers, singles, .. }: FollowUp) -> Self {
        let lower = uppers.iter().map(|&cell| Cell { row: cell.row - 1, ..cell }).collect();
        Self { follower, upper: uppers, lower, single: singles }
    }
}

/// A reason. The result that it explains is always exact.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Why {
    /// The position that it starts from.
    pub board: Board,
    /// The idea.
    pub theme: Theme,
    /// Who wins by it; nobody in a draw.
    pub side: Option<Side>,
    /// Play until the deciding threats stand. Every move after the first is a best move.
    pub moves: Vec<Column>,
    /// After `moves`, the empty cells that complete a line for `side`. None in a draw.
    pub cells: Vec<Cell>,
    /// Whether the idea works against every defence after `moves`. If not, it describes best play.
    pub is_forced: bool,
    /// The follow-up strategy after `moves`, if one is proved.
    pub shares: Option<Shares>,
    /// A threat of the mover's own that the move played lets the opponent block.
    pub spoiled: Option<Cell>,
    /// The full reason in words.
    pub text: String,
    /// What each sentence of `text` says.
    pub(super) claims: Vec<Claim>,
    /// Threats that best play makes after `moves`, and that its ending needs too.
    pub(super) later_threats: Vec<Cell>,
    /// What the move did, allowed or missed.
    pub idea: Idea,
    /// What people are shown first: at most 50 words, which look at most 8 plies ahead.
    pub short: String,
    /// What to draw with `short`.
    pub sketch: Sketch,
    /// What each sentence of `short` says.
    pub(super) facts: Vec<Fact>,
}

/// What was asked, which decides how the words begin.
#[derive(Clone, Copy, strum::EnumIs)]
pub(super) enum Question {
    Position,
    Column(Column),
    /// The way to the win that this column gave up.
    Instead(Column),
}

impl Why {
    /// The board after `moves`.
    pub fn end(&self) -> Board {
        self.board.after_moves(&self.moves).unwrap_or(self.board)
    }

    /// The reason as our programs print it in JSON, with columns counted from `base`.
    pub fn to_json(&self, base: Base) -> Value {
        let names = |cells: &[Cell]| Vec::from_iter(cells.iter().map(Cell::to_string));
        let shares = self.shares.as_ref().map(|shares| {
            json!({ "follower": shares.follower, "upper": names(&shares.upper), "lower": names(&shares.lower), "single": names(&shares.single) })
        });
        json!({
            "theme": self.theme,
            "side": self.side,
            "moves": Vec::from_iter(self.moves.iter().map(|&column| base.number(column))),
            "cells": names(&self.cells),
            "text": self.text,
            "idea": self.idea,
            "short": self.short,
            "forced": self.is_forced,
            "shares": shares,
            "spoiled": self.spoiled.map(|cell| cell.to_string()),
        })
    }

    pub(super) fn bare(board: &Board, theme: Theme, moves: Vec<Column>) -> Self {
        Self {
            board: *board,
            theme,
            side: None,
            moves,
            cells: Vec::new(),
            is_forced: true,
            shares: None,
            spoiled: None,
            text: String::new(),
            claims: Vec::new(),
            later_threats: Vec::new(),
            idea: Idea::default(),
            short: String::new(),
            sketch: Sketch::default(),
            facts: Vec::new(),
        }
    }
}
