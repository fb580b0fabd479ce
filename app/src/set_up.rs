//! A position that is being set up disc by disc, as from a board on the table.

use std::collections::HashSet;

use connect4_core::{Board, Column, Game, SetupError, Side, Size};
use serde::{Deserialize, Serialize};

use crate::command::Mode;
use crate::message::Refusal;

/// The positions that are tried in search of a game that leads to a board.
const MOST_TRIES: usize = 20_000;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Brush {
    /// Whichever side has fewer discs.
    InTurn,
    Disc(Side),
    Eraser,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct SetUp {
    pub size: Size,
    pub columns: Vec<Vec<Side>>,
    /// Who moves when the sides have as many discs each.
    pub to_move: Side,
    pub brush: Brush,
    /// Whether it is one of several readings of a paste, which the player should check.
    pub is_in_doubt: bool,
}

impl SetUp {
    /// `None` if there is none, or its discs do not fit its board.
    pub(crate) fn from_json(json: &serde_json::Value) -> Option<Self> {
        let set_up = Self::deserialize(json).ok()?;
        let fits = set_up.columns.len() == set_up.size.cols()
            && set_up.columns.iter().all(|discs| discs.len() <= set_up.size.rows());
        fits.then_some(set_up)
    }

    pub(crate) fn like(board: &Board) -> Self {
        let size = board.size();
        let columns = size.columns().map(|column| board.discs(column).collect()).collect();
        Self { size, columns, to_move: board.first(), brush: Brush::InTurn, is_in_doubt: false }
    }

    /// The side with fewer discs, if there is one.
    fn behind(&self) -> Option<Side> {
        let count = |side| self.columns.iter().flatten().filter(|&&disc| disc == side).count();
        Side::BOTH.into_iter().find(|&side| count(side) < count(side.opponent()))
    }

    /// Whether the sides have as many discs each, so that either may be to move.
    pub(crate) fn is_level(&self) -> bool {
        self.behind().is_none()
    }

    pub(crate) fn mover(&self) -> Side {
        self.behind().unwrap_or(self.to_move)
    }

    pub(crate) fn board(&self) -> Result<Board, SetupError> {
        Board::from_columns(self.size, &self.columns, Some(self.mover()))
    }

    pub(crate) fn next_disc(&self) -> Side {
        if let Brush::Disc(side) = self.brush { side } else { self.mover() }
    }

    /// A click on a disc changes or removes it. Anywhere else in its column adds or removes the top one.
    pub(crate) fn pick(&mut self, column: Column, row: Option<usize>) {
        let side = self.next_disc();
        let Some(discs) = self.columns.get_mut(column.index()) else { return };
        match (self.brush, row.filter(|&row| row < discs.len())) {
            (Brush::Eraser, Some(row)) => _ = discs.remove(row),
            (Brush::Eraser, None) => _ = discs.pop(),
            (Brush::InTurn, Some(row)) => discs[row] = discs[row].opponent(),
            (Brush::Disc(_), Some(row)) => discs[row] = side,
            (_, None) if discs.len() < self.size.rows() => discs.push(side),
            (_, None) => {}
        }
    }
}

/// Whether some game drops exactly the discs of `goal`. `None` if finding out takes too long.
pub(crate) fn is_reachable(goal: &Board) -> Option<bool> {
    let mut seen = HashSet::new();
    let mut open = vec![Board::new(goal.size(), goal.first())];
    while let Some(board) = open.pop() {
        if board == *goal {
            return Some(true);
        } else if seen.len() > MOST_TRIES {
            return None;
        }
        for (column, child) in board.children() {
            let wanted = goal.discs(column).nth(board.height(column));
            if wanted == Some(board.to_move()) && seen.insert(child) {
                open.push(child);
            }
        }
    }
    Some(false)
}

/// Sets positions up in such a way that no disc that was placed is lost.
#[derive(Debug, Default)]
pub(crate) struct SetUpEditor {
    /// While there is one, it is on show in place of the mode.
    pub on_show: Option<SetUp>,
    /// One that was left by going to another mode, which setting up carries on with.
    pub set_aside: Option<SetUp>,
    /// The mode that it was left from, whose tab leads back to it.
    pub left_from: Option<Mode>,
    /// What undo goes back to, the latest last.
    earlier: Vec<SetUp>,
}

impl SetUpEditor {
    pub(crate) fn is_open(&self) -> bool {
        self.on_show.is_some()
    }

    /// Carries on with a set-up that was left, or else starts from `board`.
    pub(crate) fn begin(&mut self, board: &Board) {
        self.on_show = Some(self.set_aside.take().unwrap_or_else(|| SetUp::like(board)));
        self.left_from = None;
    }

    pub(crate) fn edit(&mut self, edit: impl FnOnce(&mut SetUp)) {
        let Some(set_up) = &mut self.on_show else { return };
        let before = set_up.clone();
        edit(set_up);
        if set_up.columns != before.columns {
            self.earlier.push(before);
        }
    }

    /// The game that starts from the set-up on show.
    pub(crate) fn game(&self) -> Result<Game, Refusal> {
        let set_up = self.on_show.as_ref().ok_or(Refusal::NotNow)?;
        Ok(Game::new(set_up.board().map_err(Refusal::NotLegal)?))
    }

    pub(crate) fn can_undo(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub(crate) fn undo(&mut self) {
        self.on_show = self.earlier.pop();
    }

    /// Closes the set-up, if there is one, and says whether there was. Undo in the next one leads to it.
    pub(crate) fn close(&mut self) -> bool {
        self.on_show.take().map(|set_up| self.earlier.push(set_up)).is_some()
    }

    /// Leaves the set-up, if there is one, to be carried on with.
    pub(crate) fn put_aside(&mut self) {
        if let Some(set_up) = self.on_show.take() {
            self.earlier.extend(self.set_aside.replace(set_up));
        }
    }
}
