//! Cutting a reason's line short, at the ply where its deciding threats stand.

use connect4_core::{Board, Cell, Column, Game, Side};

use super::claim::Step;
use super::fact::{Finish, HORIZON, Plan, WinningLine};
use super::reason::{Theme, Why};
use super::threats::{above, has_threat, is_own_row, kept_empty};

impl Why {
    /// Where each of `moves` lands.
    pub(super) fn landings(&self) -> Vec<Cell> {
        let mut board = self.board;
        self.moves.iter().map_while(|&column| board.play(column).ok()).collect()
    }

    /// Each of `moves`, with who makes it and whether it blocks.
    pub(super) fn steps(&self) -> Vec<Step> {
        let mut board = self.board;
        let step = |&column| {
            let side = board.to_move();
            let is_block = board.winning_moves(side.opponent()).any(|threat| threat == column);
            Some(Step { side, cell: board.play(column).ok()?, is_block })
        };
        self.moves.iter().map_while(step).collect()
    }

    /// Whether the loser moves after the first `told` plies, and every such move blocks a threat.
    pub(super) fn is_forcing(&self, told: usize) -> bool {
        let rest = self.steps().into_iter().skip(told);
        let mut replies = rest.filter(|step| Some(step.side) != self.side).peekable();
        replies.peek().is_some() && replies.all(|step| step.is_block)
    }

    /// The way to the win, if that is within the horizon. The first `told` moves are named elsewhere.
    pub(super) fn plan(&self, told: usize) -> Option<Plan> {
        let winner = self.side?;
        let boards = Game::replay(self.board, &self.moves).ok()?.boards();
        let stand_from = |cells: &[Cell]| {
            let stand = |board: &Board| cells.iter().all(|&cell| has_threat(board, winner, cell));
            boards.iter().position(stand)
        };
        let is_stacked = matches!(self.cells[..], [lower, upper] if above(lower) == upper);
        let (threats, made) = match self.theme {
            Theme::Zugzwang => {
                let made = |&cell: &Cell| Some((cell, stand_from(&[cell])?));
                let in_sight =
                    self.cells.iter().filter_map(made).filter(|&(_, made)| made <= HORIZON);
                let is_own = |cell| is_own_row(&self.board, winner, cell);
                let (threat, made) = in_sight.min_by_key(|&(cell, made)| (!is_own(cell), made))?;
                (vec![threat], made)
            }
            Theme::DoubleThreat | Theme::StackedThreats | Theme::ForcingLine => {
                (self.cells.clone(), stand_from(&self.cells)?)
            }
            _ => return None,
        };
        // A combination is told up to its last move, if that is in sight.
        let is_combination =
            self.theme != Theme::Zugzwang && self.is_forced && self.moves.len() <= HORIZON;
        let length = if is_combination { self.moves.len() } else { made.max(told) };
        if length > HORIZON {
            return None;
        }
        let finish = match self.theme {
            Theme::Zugzwang => self.count(&boards[length], winner, threats[0])?,
            _ if is_stacked => Finish::Stacked,
            _ if is_combination => Finish::TwoNow,
            _ => Finish::TwoLater,
        };
        Some(Plan {
            winner,
            cells: self.landings()[..length].to_vec(),
            told,
            is_standing: made == 0,
            is_forcing: is_combination && self.is_forcing(told),
            has_other_threats: self.cells.len() > threats.len(),
            threats,
            finish,
        })
    }

    /// Why it is the loser who runs out of moves, on a board where `threat` stands.
    fn count(&self, board: &Board, winner: Side, threat: Cell) -> Option<Finish> {
        if !is_own_row(board, winner, threat) {
            let by = self.count_turner(threat)?;
            return Some(Finish::Turned { by, empty: kept_empty(board, by) });
        }
        let loser = winner.opponent();
        if has_threat(board, loser, threat) {
            // A cell that both sides threaten goes by the count alone.
            return Some(Finish::OwnRow);
        }
        let is_undercut = |cell: &Cell| {
            cell.column == threat.column && cell.row > threat.row && is_own_row(board, loser, *cell)
        };
        Some(board.threats(loser).find(is_undercut).map_or(Finish::OwnRow, Finish::Undercuts))
    }

    /// Another of the winner's last threats, which keeps an odd number of cells out of play.
    pub(super) fn count_turner(&self, threat: Cell) -> Option<Cell> {
        let mut last_threats = self.cells.iter().chain(&self.later_threats).copied();
        last_threats
            .find(|&cell| cell.column != threat.column && kept_empty(&self.board, cell) % 2 == 1)
    }

    /// The line of a deciding threat that holds `cell`, if there is one.
    pub(super) fn line_through(&self, cell: Cell) -> Option<WinningLine> {
        let side = self.side?;
        let end = self.end();
        let mut lines = self.cells.iter().flat_map(|&threat| lines_completed(&end, side, threat));
        let line = lines.find(|line| line.contains(&cell))?;
        Some(WinningLine { side, ends: [line[0], line[line.len() - 1]] })
    }
}

impl Plan {
    /// Whether one of the threats cannot do without `cell`. `start` is the board before the plan.
    pub(super) fn needs(&self, start: &Board, cell: Cell) -> bool {
        let end = self.cells.iter().try_fold(*start, |board, cell| board.after(cell.column));
        let Ok(end) = end else { return false };
        self.threats.iter().any(|&threat| {
            lines_completed(&end, self.winner, threat).iter().all(|line| line.contains(&cell))
        })
    }
}

/// The lines that a disc of `side` at `threat` would complete.
fn lines_completed(board: &Board, side: Side, threat: Cell) -> Vec<Vec<Cell>> {
    const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

    let length = board.size().connect() as isize;
    let mut lines = Vec::new();
    for (across, up) in DIRECTIONS {
        let own_cell = |steps: isize| {
            let index = threat.column.index().checked_add_signed(steps * across)?;
            let row = threat.row.checked_add_signed(steps * up)?;
            let cell = Cell { column: Column::from_index(index)?, row };
            (steps == 0 || board.get(cell) == Ok(Some(side))).then_some(cell)
        };
        let line_from = |first: isize| (first..first + length).map(own_cell).collect::<Option<_>>();
        lines.extend((1 - length..=0).filter_map(line_from));
    }
    lines
}
