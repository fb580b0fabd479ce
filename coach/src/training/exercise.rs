//! A position to practise, with its theme and its difficulty.

use connect4_core::{Board, Cell, Column, Game, Size};
use connect4_solver::{Computer, Level, Limits, Score, Solver, Strategy, Verdict};
use serde::{Deserialize, Serialize};

use crate::oracle::{Oracle, Result};
use crate::puzzle::{Puzzle, PuzzleError, Puzzles, offers_a_choice};
use crate::review::Move;
use crate::why::{Idea, Theme, Why};

/// In a defence, every wrong move loses within this many plies, so that it can be worked out.
const LONGEST_PUNISHMENT: usize = 14;
/// Each level's tries at a puzzle, when it is rated.
const TRIES: usize = 3;
/// The nodes that a level gets for a try.
const TRY_NODES: u64 = 200_000;

/// What an exercise asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// The quickest win, played to the end.
    Win,
    /// The only move that does not lose.
    Defence,
    /// Keeping the outcome move after move, up to the first slip.
    Drill,
    /// Any move that is no slip, where the player once made one.
    Mistake,
    /// One move that keeps a win or a draw.
    Keep,
    /// The move that a repertoire has for the position.
    Card,
}

/// Something to practise.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Exercise {
    /// What it asks for.
    pub kind: Kind,
    /// The game up to its position.
    pub game: Game,
    /// The idea behind the win, or behind the danger.
    pub theme: Option<Theme>,
    /// The threats that the idea rests on.
    pub cells: Vec<Cell>,
    /// An estimate of its difficulty, on the scale of [`Level::elo`].
    pub rating: Option<u32>,
    /// The idea of its short reason.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub idea: Option<Idea>,
    /// The threats that the short reason names.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) clues: Vec<Cell>,
    /// The move whose reason is the point: a card's answer, a right move, or a tempting wrong one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) subject: Option<Column>,
    /// For a mistake, the move that its reason calls better.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) better: Option<Column>,
}

impl PartialEq for Exercise {
    fn eq(&self, other: &Self) -> bool {
        self.kind == other.kind && self.game.board() == other.game.board()
    }
}

impl Exercise {
    pub(super) fn new(kind: Kind, game: Game, why: Option<&Why>) -> Self {
        let cells = why.map(|why| why.cells.clone()).unwrap_or_default();
        let clues = why.map(|why| why.sketch.threat_cells()).unwrap_or_default();
        let theme = why.map(|why| why.theme);
        let idea = why.map(|why| why.idea);
        let better = why.and_then(Why::better_move).filter(|_| kind == Kind::Mistake);
        let better = better.map(|cell| cell.column);
        Self { kind, game, theme, cells, rating: None, idea, clues, subject: None, better }
    }

    /// An exercise from a course or a repertoire, which is about the move in column `subject`.
    pub fn prepared(kind: Kind, game: Game, subject: Column, idea: Option<Idea>) -> Self {
        Self { idea, subject: Some(subject), ..Self::new(kind, game, None) }
    }

    /// A drill from the end of `game`.
    pub fn drill(game: Game) -> Self {
        Self::new(Kind::Drill, game, None)
    }

    /// Its idea. For one that was stored without, that is the nearest to its theme.
    pub fn nearest_idea(&self) -> Option<Idea> {
        self.idea.or_else(|| self.idea_of_theme())
    }

    /// Players are told ideas, and never themes.
    pub(super) fn idea_of_theme(&self) -> Option<Idea> {
        Some(match self.theme? {
            Theme::MissedWin => Idea::WinAtOnce,
            Theme::MissedBlock => Idea::Block,
            Theme::UnderThreat => Idea::UnderThreat,
            Theme::DoubleThreat => Idea::DoubleThreat,
            Theme::StackedThreats => Idea::StackedThreats,
            Theme::ForcingLine => Idea::ForcingLine,
            // People count the rows from 1.
            Theme::Zugzwang if self.cells.first()?.row % 2 == 0 => Idea::OddThreat,
            Theme::Zugzwang => Idea::EvenThreat,
            Theme::FollowUp => Idea::FollowUp,
            Theme::NoLineLeft => Idea::NoLineLeft,
        })
    }

    /// A puzzle, with its theme and rating worked out.
    pub fn of_puzzle(puzzle: &Puzzle, solver: &mut Solver, limits: &Limits) -> Result<Self> {
        let board = puzzle.game().board();
        let why = Why::column(board, puzzle.solution(), solver, limits)?;
        let rating = Some(rate(board, puzzle.solution()));
        Ok(Self { rating, ..Self::new(Kind::Win, puzzle.game().clone(), why.as_ref()) })
    }

    /// The next position in which exactly one column does not lose, and that column.
    pub fn defence(
        puzzles: &mut Puzzles,
        size: Size,
        solver: &mut Solver,
        limits: &Limits,
    ) -> Result<(Self, Column), PuzzleError> {
        let oracle = &mut Oracle { solver, limits };
        let (game, solution) = puzzles.find(size, oracle, only_defence)?;
        let board = *game.board();
        // The danger shows best in the wrong move that holds out longest.
        let analysis = oracle.solver.analyze(&board, limits)?;
        let wrong = analysis.columns().filter(|&(column, _)| column != solution);
        let why = match wrong.max_by_key(|(_, bounds)| bounds.lower) {
            Some((column, _)) => Why::refutation(&board, column, oracle)?,
            None => None,
        };
        let rating = Some(rate(&board, solution));
        Ok((Self { rating, ..Self::new(Kind::Defence, game, why.as_ref()) }, solution))
    }

    /// A second try at a move of a reviewed game.
    pub fn of_mistake(played: &Move) -> Self {
        Self::new(Kind::Mistake, Game::new(played.board), played.why.as_ref())
    }
}

fn only_defence(board: &Board, oracle: &mut Oracle) -> Result<Option<Column>> {
    if !offers_a_choice(board) {
        return Ok(None);
    }
    let empty = board.size().cells() - board.ply();
    let lasting = -Score::win(empty.saturating_sub(LONGEST_PUNISHMENT)).plus(-1);
    let survivors = oracle.achieving(board.children(), lasting, 2)?;
    let [(column, child)] = survivors[..] else { return Ok(None) };
    let has_quick_win = oracle.achieves(&child, (-lasting).plus(1))?;
    Ok((!has_quick_win && oracle.achieves(&child, Verdict::Draw.into())?).then_some(column))
}

/// The ladder tries the puzzle. Its rating is the Elo of the rung that is as high as the number of
/// levels that failed, so a puzzle that half of them solve is rated in the middle.
fn rate(board: &Board, solution: Column) -> u32 {
    let mut computer = Computer::new(0);
    let mut failures = 0;
    for level in Level::all().flat_map(|level| [level; TRIES]) {
        let limits = Limits::none().nodes(TRY_NODES);
        let choice = computer.choose(Strategy::Level(level), board, &limits);
        failures += usize::from(choice.is_none_or(|choice| choice.column != solution));
    }
    let elo =
        |rung: usize| Level::all().nth(rung).or(Level::all().next_back()).map_or(0, Level::elo);
    let [below, above] = [failures / TRIES, failures / TRIES + 1].map(elo);
    let between = below + (above - below) * (failures % TRIES) as u32 / TRIES as u32;
    between.next_multiple_of(10)
}
