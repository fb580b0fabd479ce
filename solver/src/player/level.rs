//! The ladder: twelve players, each a step above the last. `cargo xtask ladder` measures them.
//!
//! They err as people do. The lowest overlook what is on the board. The middle ones look a few moves
//! ahead and judge roughly. The highest see every short tactic, and misjudge only deep positions.

use std::fmt;

use serde::Serialize;

use super::Strategy;
use crate::Verdict;

/// How one level plays.
pub(super) struct Habits {
    /// The chance that it notices a line that can be made at once, by either side.
    pub attention: f64,
    /// The plies that it looks ahead by judgement.
    pub depth: usize,
    /// The most by which it misjudges a move.
    pub noise: i64,
    /// It sees every forced win or loss within this many plies.
    pub sight: usize,
    /// The chance that it works the position out in full.
    pub insight: f64,
    elo: u32,
    description: &'static str,
}

const fn habits(
    attention: f64,
    depth: usize,
    noise: i64,
    sight: usize,
    insight: f64,
    elo: u32,
    description: &'static str,
) -> Habits {
    Habits { attention, depth, noise, sight, insight, elo, description }
}

#[rustfmt::skip]
const LADDER: [Habits; 12] = [
    //  attention, depth, noise, sight, insight, Elo
    habits(0.35, 1, 6000,  0, 0.0,   400, "A small child, who often overlooks a win"),
    habits(0.65, 1, 4000,  0, 0.0,   580, "Notices a threat more often than not"),
    habits(0.90, 1, 2500,  0, 0.0,   730, "Nearly always blocks, but has no plan"),
    habits(1.00, 1,  950,  0, 0.0,   880, "Never misses a win or a block in one"),
    habits(1.00, 2, 1500,  0, 0.0,  1000, "Thinks of your reply before it moves"),
    habits(1.00, 3,  400,  0, 0.0,  1220, "Sees a double threat coming"),
    habits(1.00, 4,  230,  6, 0.0,  1330, "Looks three moves ahead"),
    habits(1.00, 4,  120, 10, 0.15,  1450, "Sees five moves ahead, and values odd and even threats"),
    habits(1.00, 4,  100, 12, 0.45,  1550, "A club player, who misses no short tactic"),
    habits(1.00, 4,   80, 14, 0.70,  1680, "Knows the openings, but drifts in long games"),
    habits(1.00, 4,   60, 16, 0.88,  1790, "A master, who misjudges a deep position now and then"),
    habits(1.00, 4,    0,  0, 1.0,  1910, "Perfect, wherever the position can be solved in time"),
];

/// A rung of the ladder.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Level(usize);

impl Level {
    pub(super) const HIGHEST: usize = LADDER.len();

    /// The level with this number.
    pub fn new(number: usize) -> Option<Self> {
        (1..=Self::HIGHEST).contains(&number).then_some(Self(number))
    }

    /// Every level, weakest first.
    pub fn all() -> impl DoubleEndedIterator<Item = Self> {
        (1..=Self::HIGHEST).map(Self)
    }

    /// Its number.
    pub fn number(self) -> usize {
        self.0
    }

    /// Its other name, such as `easy`, if it has one.
    pub fn name(self) -> Option<&'static str> {
        Strategy::LEVELS.iter().find(|named| named.level() == Some(self)).map(Strategy::name)
    }

    /// Its measured strength on 6 by 7, with level 1 set at 400.
    pub fn elo(self) -> u32 {
        self.habits().elo
    }

    /// How it plays, in a line.
    pub fn description(self) -> &'static str {
        self.habits().description
    }

    pub(super) fn habits(self) -> &'static Habits {
        &LADDER[self.0 - 1]
    }
}

impl fmt::Display for Level {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The level that `adaptive` plays at: one up after each loss, and one down after each win. That
/// settles where the two are equally likely.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Adaptive(Level);

impl Default for Adaptive {
    fn default() -> Self {
        Self(Level(4))
    }
}

impl Adaptive {
    /// The level for the next game.
    pub fn level(self) -> Level {
        self.0
    }

    /// Takes note of how a game ended for its opponent.
    pub fn follow(&mut self, opponent: Verdict) {
        self.0 = Level::new(self.0.0.saturating_add_signed(opponent as isize)).unwrap_or(self.0);
    }
}
