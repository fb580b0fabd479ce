//! Finding, among the lines of best play, one that shows the winner's idea soon.
//!
//! A beam search follows best moves only, and prefers those that leave the winner with threats. A
//! line has made its point when the threats on the board are proved to win, or when best play from
//! there ends on them.

use connect4_core::{Board, Cell, Column, Side};
use connect4_solver::{Bounds, Limits, Patterns, Score, SolveError, Solver, Verdict};

use super::point::{self, Point};
use super::reason::{Theme, Why};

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
    solver: &'a mut Solver,
    limits: &'a Limits,
}

/// `score` is that of `first`, or with none, of the board. It is not a draw.
pub(super) fn explain(
    board: &Board,
    first: Option<Column>,
    score: Score,
    solver: &mut Solver,
    limits: &Limits,
) -> Result<Why, SolveError> {
    let mover = board.to_move();
    let winner = if score.verdict() == Verdict::Win { mover } else { mover.opponent() };
    let start = Line { moves: Vec::new(), board: *board };
    let start = match first.and_then(|column| Some((column, board.after(column).ok()?))) {
        Some((column, after)) if !after.is_over() => start.then(column, after),
        _ => start,
    };
    let at_once = point::playable_threats(&start.board, winner);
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
    let mut search =
        Search { winner, score: score.max(-score), is_short, patterns, solver, limits };
    let (line, point, is_forced) = search.soonest(start)?;
    let is_tactical = is_forced && point.theme != Theme::Zugzwang;
    let theme = if is_tactical && is_forcing(board, &line.moves, winner) {
        Theme::ForcingLine
    } else {
        point.theme
    };
    Ok(Why {
        side: Some(winner),
        cells: point.cells,
        later_threats: point.later_threats,
        is_forced,
        shares: point.shares,
        ..Why::bare(board, theme, line.moves)
    })
}

/// Whether the loser moves after the first ply, and every such move blocks a threat.
fn is_forcing(start: &Board, moves: &[Column], winner: Side) -> bool {
    let mut board = *start;
    let mut blocks = Vec::new();
    for (at, &column) in moves.iter().enumerate() {
        if at > 0 && board.to_move() != winner {
            blocks.push(board.winning_moves(winner).any(|threat| threat == column));
        }
        board = board.after(column).unwrap_or(board);
    }
    !blocks.is_empty() && !blocks.contains(&false)
}

impl Search<'_> {
    /// A line, its point, and whether that is proved against every defence.
    fn soonest(&mut self, start: Line) -> Result<(Line, Point, bool), SolveError> {
        let mut beam = vec![start];
        let mut described: Option<(Line, Point)> = None;
        loop {
            if beam[0].board.to_move() != self.winner {
                if let Some((line, point)) =
                    beam.iter().find_map(|line| Some((line, self.proved(&line.board)?)))
                {
                    // Stacked threats win whoever runs out of moves, so then they are the reason.
                    if point.shares.is_some()
                        && point::has_stacked_threats(&line.board, self.winner)
                        && let Some(ending) = self.ends_on_standing_threats(&line.board)?
                        && ending.theme == Theme::StackedThreats
                    {
                        return Ok((line.clone(), ending, false));
                    }
                    if !self.is_short || point.shares.is_none() {
                        return Ok((line.clone(), point, true));
                    }
                }
                let ply = beam[0].moves.len();
                if let Some((line, point)) =
                    described.take_if(|(line, _)| ply >= line.moves.len() + WAIT_FOR_PROOF)
                {
                    return Ok((line, point, false));
                }
                for line in beam.iter().take(PLAYED_OUT) {
                    if described.is_none() {
                        described = self
                            .ends_on_standing_threats(&line.board)?
                            .map(|point| (line.clone(), point));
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

    fn proved(&self, board: &Board) -> Option<Point> {
        let by_follow_up = || point::by_follow_up(board, self.patterns.as_ref()?);
        let may_follow_up = || !self.is_short || point::has_stacked_threats(board, self.winner);
        point::immediate(board).or_else(|| may_follow_up().then(by_follow_up)?)
    }

    /// The most promising lines that are one best move longer.
    fn widen(&mut self, beam: &[Line]) -> Result<Vec<Line>, SolveError> {
        let mut longer: Vec<_> = beam
            .iter()
            .flat_map(|line| line.board.children().map(|(column, child)| line.then(column, child)))
            .collect();
        longer.sort_by_cached_key(|line| std::cmp::Reverse(self.promise(line)));
        let mut kept: Vec<Line> = Vec::new();
        for line in longer {
            let is_new = kept.iter().all(|other| other.board != line.board);
            if kept.len() < BEAM && is_new && self.is_best_play(&line.board)? {
                kept.push(line);
            }
        }
        Ok(kept)
    }

    /// Whether the move that led to `child` kept the score.
    fn is_best_play(&mut self, child: &Board) -> Result<bool, SolveError> {
        let score = if child.to_move() == self.winner { -self.score } else { self.score };
        self.solver.achieves(child, score, self.limits)
    }

    /// How near a line looks to making its point. Ties go to the centre, as people's moves do.
    fn promise(&self, Line { board, moves }: &Line) -> (bool, u32, usize) {
        let size = board.size();
        let worth = |cell: Cell| {
            if point::is_own_row(board, self.winner, cell) && cell.row > board.height(cell.column) {
                THREAT_ON_OWN_ROW
            } else {
                THREAT
            }
        };
        let makers =
            self.patterns.as_ref().map_or(0, |patterns| patterns.threat_makers(board, self.winner));
        let is_proved = board.to_move() != self.winner && self.proved(board).is_some();
        let centrality =
            moves.last().map_or(0, |column| column.index().min(size.cols() - column.number()));
        (is_proved, board.threats(self.winner).map(worth).sum::<u32>() + makers, centrality)
    }

    /// Plays one line of best moves out, and gives its ending if those threats stand already.
    fn ends_on_standing_threats(&mut self, start: &Board) -> Result<Option<Point>, SolveError> {
        let standing: Vec<_> = start.threats(self.winner).collect();
        let mut board = *start;
        while standing.iter().any(|cell| cell.row >= board.height(cell.column)) {
            let is_losers_turn = board.to_move() != self.winner;
            if is_losers_turn && let Some(mut point) = point::immediate(&board) {
                let count = point.cells.len();
                (point.cells, point.later_threats) =
                    point.cells.iter().partition(|cell| standing.contains(cell));
                // In a zugzwang the loser may play under any one of them.
                let needed = if point.theme == Theme::Zugzwang { 1 } else { count };
                return Ok((point.cells.len() >= needed).then_some(point));
            }
            // Both sides keep away from the columns of the standing threats while they can.
            let mut children: Vec<_> = board.children().collect();
            children.sort_by_key(|(column, _)| standing.iter().any(|cell| cell.column == *column));
            let before = board;
            for (_, child) in children {
                if board == before && self.is_best_play(&child)? {
                    board = child;
                }
            }
            if board == before {
                break;
            }
        }
        Ok(None)
    }
}
