//! Finding, among the lines of best play, one that shows the winner's idea soon.
//!
//! A beam search follows best moves only, and prefers those that leave the winner with threats. A
//! line has made its point when the threats on the board are proved to win, or when best play from
//! there ends on them.

use connect4_core::{Board, Cell, Column, Side};
use connect4_solver::{Bounds, Patterns, Score, SolveError, Verdict};

use super::reason::{Theme, Why};
use super::threats;
use crate::oracle::{Oracle, Result};

/// The lines that are followed at once, and how many of them are played out at each ply.
const BEAM: usize = 6;
const PLAYED_OUT: usize = 2;
/// A proof against every defence is worth a line this many plies longer.
const WAIT_FOR_PROOF: usize = 4;
/// A win in no more moves than this is followed to its end. Follow-up may win there too, but more
/// slowly, and would hide the tactic.
const SHORT_WIN: usize = 5;
/// What a threat counts for in choosing lines, beside each cell that would make one.
const THREAT: u32 = 6;
const THREAT_ON_OWN_ROW: u32 = 20;

#[derive(Clone)]
struct Line {
    moves: Vec<Column>,
    board: Board,
}

impl Line {
    fn then(&self, column: Column, board: Board) -> Self {
        Self { moves: [&self.moves[..], &[column]].concat(), board }
    }
}

struct Search<'a> {
    winner: Side,
    /// The winner's score, which best play keeps.
    score: Score,
    is_short: bool,
    patterns: Option<Patterns>,
    oracle: Oracle<'a>,
}

/// `score` is that of `first`, or with none, of the board. It is not a draw.
pub(super) fn explain(
    board: &Board,
    first: Option<Column>,
    score: Score,
    oracle: &mut Oracle,
) -> Result<Why> {
    let mover = board.to_move();
    let winner = if score.verdict() == Verdict::Win { mover } else { mover.opponent() };
    let start = Line { moves: Vec::new(), board: *board };
    let start = match first.and_then(|column| Some((column, board.after(column).ok()?))) {
        Some((column, after)) if !after.is_over() => start.then(column, after),
        _ => start,
    };
    let at_once = threats::playable_threats(&start.board, winner);
    if start.board.to_move() == winner && !at_once.is_empty() {
        let theme = match start.moves[..] {
            [] => Theme::MissedWin,
            [played] if at_once.iter().all(|cell| cell.column == played) => Theme::UnderThreat,
            _ => Theme::MissedBlock,
        };
        // Only the cells that the theme speaks of.
        let is_meant = |cell: &&Cell| match theme {
            Theme::MissedWin => first.is_none_or(|column| cell.column == column),
            Theme::MissedBlock => Some(cell.column) != first,
            _ => true,
        };
        let cells = at_once.iter().filter(is_meant).copied().collect();
        return Ok(Why { side: Some(winner), cells, ..Why::bare(board, theme, start.moves) });
    }
    let patterns = Patterns::new(board.size());
    let is_short = score.moves(board) <= SHORT_WIN;
    let oracle = Oracle { solver: oracle.solver, limits: oracle.limits };
    let mut search = Search { winner, score: score.max(-score), is_short, patterns, oracle };
    let (line, deciding) = search.soonest(start)?;
    let mut why = Why { board: *board, moves: line.moves, ..deciding };
    if why.is_forced && why.theme != Theme::Zugzwang && why.is_forcing(1) {
        why.theme = Theme::ForcingLine;
    }
    Ok(why)
}

impl Search<'_> {
    /// A line, and the reason that decides the board at its end.
    fn soonest(&mut self, start: Line) -> Result<(Line, Why)> {
        let mut beam = vec![start];
        let mut described: Option<(Line, Why)> = None;
        loop {
            if beam[0].board.to_move() != self.winner {
                let proved = beam.iter().find_map(|line| Some((line, self.proved(&line.board)?)));
                if let Some((line, deciding)) = proved {
                    // Stacked threats win whoever runs out of moves, so then they are the reason.
                    if deciding.shares.is_some()
                        && threats::has_stacked_threats(&line.board, self.winner)
                        && let Some(ending) = self.ends_on_standing_threats(&line.board)?
                        && ending.theme == Theme::StackedThreats
                    {
                        return Ok((line.clone(), ending));
                    }
                    if !self.is_short || deciding.shares.is_none() {
                        return Ok((line.clone(), deciding));
                    }
                }
                let ply = beam[0].moves.len();
                if let Some(found) =
                    described.take_if(|(line, _)| ply >= line.moves.len() + WAIT_FOR_PROOF)
                {
                    return Ok(found);
                }
                for line in beam.iter().take(PLAYED_OUT) {
                    if described.is_none() {
                        let ending = self.ends_on_standing_threats(&line.board)?;
                        described = ending.map(|deciding| (line.clone(), deciding));
                    }
                }
            }
            beam = self.widen(&beam)?;
            if beam.is_empty() {
                // Only a book with wrong scores can leave a position with no best move.
                return Err(SolveError::Cancelled(Bounds::exactly(self.score)));
            }
        }
    }

    fn proved(&self, board: &Board) -> Option<Why> {
        let by_follow_up = || threats::by_follow_up(board, self.patterns.as_ref()?);
        let may_follow_up = || !self.is_short || threats::has_stacked_threats(board, self.winner);
        threats::immediate(board).or_else(|| may_follow_up().then(by_follow_up)?)
    }

    /// The most promising lines that are one best move longer.
    fn widen(&mut self, beam: &[Line]) -> Result<Vec<Line>> {
        let mut longer = Vec::new();
        for line in beam {
            longer.extend(line.board.children().map(|(column, child)| line.then(column, child)));
        }
        longer.sort_by_cached_key(|line| std::cmp::Reverse(self.promise(line)));
        let score = self.score_on(&beam[0].board);
        let mut kept: Vec<Line> = Vec::new();
        for line in longer {
            let is_new = kept.iter().all(|other| other.board != line.board);
            if kept.len() < BEAM && is_new && self.oracle.achieves(&line.board, score)? {
                kept.push(line);
            }
        }
        Ok(kept)
    }

    /// The score that a best move on `board` keeps.
    fn score_on(&self, board: &Board) -> Score {
        if board.to_move() == self.winner { self.score } else { -self.score }
    }

    /// How near a line looks to making its point. Ties go to the centre, as people's moves do.
    fn promise(&self, Line { board, moves }: &Line) -> (bool, u32, usize) {
        let size = board.size();
        let worth = |cell: Cell| {
            let is_waiting = cell.row > board.height(cell.column);
            let is_own = threats::is_own_row(board, self.winner, cell);
            if is_waiting && is_own { THREAT_ON_OWN_ROW } else { THREAT }
        };
        let makers =
            self.patterns.as_ref().map_or(0, |patterns| patterns.threat_makers(board, self.winner));
        let is_proved = board.to_move() != self.winner && self.proved(board).is_some();
        let centrality =
            moves.last().map_or(0, |column| column.index().min(size.cols() - column.number()));
        (is_proved, board.threats(self.winner).map(worth).sum::<u32>() + makers, centrality)
    }

    /// Plays one line of best moves out, and gives its ending if those threats stand already.
    fn ends_on_standing_threats(&mut self, start: &Board) -> Result<Option<Why>> {
        let standing: Vec<_> = start.threats(self.winner).collect();
        let mut board = *start;
        while standing.iter().any(|cell| cell.row >= board.height(cell.column)) {
            let is_losers_turn = board.to_move() != self.winner;
            if is_losers_turn && let Some(mut deciding) = threats::immediate(&board) {
                deciding.is_forced = false;
                let count = deciding.cells.len();
                (deciding.cells, deciding.later_threats) =
                    deciding.cells.iter().partition(|cell| standing.contains(cell));
                // In a zugzwang the loser may play under any one of them.
                let needed = if deciding.theme == Theme::Zugzwang { 1 } else { count };
                return Ok((deciding.cells.len() >= needed).then_some(deciding));
            }
            // Both sides keep away from the columns of the standing threats while they can.
            let mut children: Vec<_> = board.children().collect();
            children.sort_by_key(|(column, _)| standing.iter().any(|cell| cell.column == *column));
            let score = self.score_on(&board);
            let Some((_, child)) = self.oracle.achieving(children, score, 1)?.pop() else { break };
            board = child;
        }
        Ok(None)
    }
}
