//! Finding puzzles for each idea, in games between the middle levels.

use std::collections::{BTreeMap, HashSet};
use std::fmt::Write;

use anyhow::{Context, Result};
use connect4_arena::play_computers;
use connect4_coach::why::{Idea, Why};
use connect4_core::{Board, Column, Game, Side};
use connect4_solver::{Computer, Level, Limits, Solver, Strategy, Verdict};

const FILE: &str = "app/data/puzzles.txt";
const HEADER: &str = "\
# Written by `cargo xtask puzzles`. A line is a puzzle: its idea, its moves, and the column whose reason
# has that idea, which is the answer or else the trap. Each idea's puzzles go from short to long.
";
const GAMES: usize = 2_500;
const PER_IDEA: usize = 60;
/// No more of an idea's puzzles than this have reasons of one length, so that they are graded.
const PER_LENGTH: usize = 25;
const FEWEST_DISCS: usize = 12;
/// With fewer open columns, a guess would do.
const FEWEST_COLUMNS: usize = 4;
const LEVELS: [usize; 4] = [5, 6, 7, 8];

struct Puzzle {
    moves: String,
    column: Column,
    /// The plies that its reason looks ahead.
    length: usize,
}

#[derive(Default)]
struct Finder {
    solver: Solver,
    found: BTreeMap<Idea, Vec<Puzzle>>,
    seen: HashSet<Board>,
}

pub(crate) fn run() -> Result<()> {
    let mut finder = Finder::default();
    let mut computer = Computer::new(1);
    for number in 0..GAMES {
        let level = Level::new(LEVELS[number % LEVELS.len()]).context("no such level")?;
        let players = [Strategy::Level(level); 2];
        let mut game = play_computers(Game::default(), players, &mut computer, Limits::none).game;
        let mut ideas = HashSet::new();
        for ply in 0..game.board().ply() {
            game.go_to(ply);
            finder.look_at(&game, &mut ideas)?;
        }
    }
    let mut text = HEADER.to_owned();
    for (idea, mut puzzles) in finder.found {
        puzzles.sort_by_key(|puzzle| puzzle.length);
        for Puzzle { moves, column, .. } in puzzles {
            writeln!(text, "{} {moves} {column}", idea.name())?;
        }
    }
    std::fs::write(FILE, text).context(FILE)
}

impl Finder {
    /// A game gives one puzzle at most for each idea, since its positions are much alike.
    fn look_at(&mut self, game: &Game, given: &mut HashSet<Idea>) -> Result<()> {
        let board = game.board();
        let is_fit = board.ply() >= FEWEST_DISCS && board.legal_moves().count() >= FEWEST_COLUMNS;
        if !is_fit || self.seen.contains(&board.mirrored()) || !self.seen.insert(*board) {
            return Ok(());
        }
        for (column, why) in self.candidates(board)? {
            // The ideas that are told in one or two plies cannot be graded by length.
            let length = why.sketch.moves.len();
            let has_lengths = is_plan(why.idea);
            let puzzles = self.found.entry(why.idea).or_default();
            let alike = puzzles.iter().filter(|other| other.length == length).count();
            let has_room = puzzles.len() < PER_IDEA && (!has_lengths || alike < PER_LENGTH);
            if has_room && given.insert(why.idea) {
                puzzles.push(Puzzle { moves: game.notation(), column, length });
                break;
            }
        }
        Ok(())
    }

    fn wants(&self, idea: Idea) -> bool {
        self.found.get(&idea).is_none_or(|puzzles| puzzles.len() < PER_IDEA)
    }

    /// The columns whose reasons would make `board` a fair puzzle.
    fn candidates(&mut self, board: &Board) -> Result<Vec<(Column, Why)>> {
        let limits = Limits::none();
        let verdict = self.solver.solve_weak(board, &limits)?;
        if verdict == Verdict::Loss {
            return Ok(Vec::new());
        }
        let analysis = self.solver.analyze_weak(board, &limits)?;
        let keeps = |&column: &Column| {
            analysis.get(column).and_then(|bounds| bounds.verdict()) == Some(verdict)
        };
        let (sound, wrong): (Vec<_>, Vec<_>) = board.legal_moves().partition(keeps);
        let is_forced = Side::BOTH.into_iter().any(|side| board.winning_moves(side).count() > 0);
        let has_threat = Side::BOTH.into_iter().any(|side| board.threats(side).count() > 0);
        let mut candidates = Vec::new();
        if let [only] = sound[..]
            && let Some(why) = Why::column(board, only, &mut self.solver, &limits)?
            && shows_its_idea(&why, is_forced)
        {
            candidates.push((only, why));
        }
        let traps = [Idea::UnderThreat, Idea::OwnThreat, Idea::LastWaitingMove, Idea::OpenedCell];
        let is_late = board.ply() >= 2 * FEWEST_DISCS;
        let wants_trap = self.wants(Idea::KeyCell) && sound.len() == 1
            || self.wants(Idea::OpenedCell)
            || has_threat && is_late && traps.into_iter().any(|idea| self.wants(idea));
        if is_forced || !wants_trap {
            return Ok(candidates);
        }
        let mut refutations = Vec::new();
        for column in wrong {
            let why = Why::column(board, column, &mut self.solver, &limits)?;
            // A learner should be able to see what is wrong with each wrong move.
            match why.filter(|why| why.idea.is_short()) {
                Some(why) => refutations.push((column, why)),
                None => return Ok(candidates),
            }
        }
        let are_plain = refutations.iter().all(|(_, why)| traps.contains(&why.idea));
        refutations.retain(|(_, why)| match why.idea {
            Idea::KeyCell => sound.len() == 1,
            Idea::UnderThreat | Idea::OwnThreat => are_plain,
            idea => traps.contains(&idea),
        });
        candidates.extend(refutations);
        Ok(candidates)
    }
}

/// Whether the idea is a way to make threats that win.
fn is_plan(idea: Idea) -> bool {
    matches!(
        idea,
        Idea::DoubleThreat
            | Idea::StackedThreats
            | Idea::ForcingLine
            | Idea::OddThreat
            | Idea::EvenThreat
            | Idea::TurnedCount
            | Idea::Undercut
    )
}

/// Whether the only sound move, which `why` explains, is found by its idea.
fn shows_its_idea(why: &Why, is_forced: bool) -> bool {
    let is_new = |&(cell, side)| why.board.threats(side).all(|threat| threat != cell);
    match why.idea {
        Idea::WinAtOnce | Idea::Block => true,
        Idea::FollowUp => !is_forced && why.sketch.moves.len() == 1,
        // A double threat that comes only as the board fills up is no tactic to find.
        Idea::DoubleThreat => !is_forced && why.is_forced,
        idea => {
            let mut own = why.sketch.threats.iter().filter(|&&(_, side)| Some(side) == why.side);
            is_plan(idea) && !is_forced && own.any(is_new)
        }
    }
}
