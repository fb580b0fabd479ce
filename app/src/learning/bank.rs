//! The puzzles for each idea, and the one for each day. `cargo xtask puzzles` finds them.

use std::sync::LazyLock;

use connect4_coach::training::{Exercise, Kind};
use connect4_coach::why::Idea;
use connect4_core::{Column, Game, Size};

/// A prime that does not divide the number of daily puzzles, so that each comes once in a round, and
/// one day's idea says nothing of the next's.
const DAILY_STRIDE: u64 = 7_919;

/// Idea by idea, and from short to long.
pub static BANK: LazyLock<Vec<Puzzle>> = LazyLock::new(|| {
    let lines = include_str!("../../data/puzzles.txt").lines();
    lines.filter(|line| !line.starts_with('#')).map(Puzzle::read).collect()
});

#[derive(Clone, Debug)]
pub struct Puzzle {
    pub idea: Idea,
    pub game: Game,
    /// The column whose reason has the idea: the answer, or else the trap.
    pub subject: Column,
}

impl Puzzle {
    /// `line` is one of ours, such as `block 445566 3`. A test reads them all.
    pub(super) fn read(line: &str) -> Self {
        let read = || {
            let [idea, moves, column] = *line.split(' ').collect::<Vec<_>>() else { return None };
            Some(Self {
                idea: idea_named(idea)?,
                game: game_of(moves)?,
                subject: Column::from_number(column.parse().ok()?)?,
            })
        };
        read().expect("a well-formed puzzle")
    }

    pub fn exercise(&self) -> Exercise {
        // These wins are short enough to play to the end.
        let is_tactic =
            matches!(self.idea, Idea::WinAtOnce | Idea::DoubleThreat | Idea::ForcingLine);
        let kind = if is_tactic { Kind::Win } else { Kind::Keep };
        Exercise::prepared(kind, self.game.clone(), self.subject, Some(self.idea))
    }
}

/// In our data, `-` stands for no moves.
pub(super) fn game_of(moves: &str) -> Option<Game> {
    Game::from_moves(Size::STANDARD, moves.trim_start_matches('-')).ok()
}

/// The idea with this name in JSON.
pub fn idea_named(name: &str) -> Option<Idea> {
    serde_json::from_value(name.into()).ok()
}

/// The ideas that have puzzles, the plainest first.
pub fn ideas() -> Vec<Idea> {
    let mut ideas = Vec::from_iter(BANK.iter().map(|puzzle| puzzle.idea));
    ideas.dedup();
    ideas
}

/// `day` is counted from the start of 1970, in UTC.
pub fn daily(day: u64) -> &'static Puzzle {
    let is_too_plain =
        |idea| matches!(idea, Idea::WinAtOnce | Idea::Block | Idea::UnderThreat | Idea::OwnThreat);
    let puzzles = Vec::from_iter(BANK.iter().filter(|puzzle| !is_too_plain(puzzle.idea)));
    let count = puzzles.len() as u64;
    puzzles[(day % count * DAILY_STRIDE % count) as usize]
}
