//! The kinds of computer player, and their names.

use std::fmt;
use std::str::FromStr;

use connect4_core::text::quote;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Level, ParsePlayerError, SearchSettings};

const EXAMPLES: &str = "random, easy, medium, hard, perfect, level:5, adaptive or search:depth=6";

/// A way for the computer to choose moves. Each works on every board.
///
/// All but `Random` and the three lowest levels take an immediate win, and otherwise block the opponent's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "lowercase")]
pub enum Strategy {
    /// Any legal move.
    Random,
    /// Sees one move ahead, carelessly. A beginner can beat it.
    Easy,
    /// Sees simple traps.
    Medium,
    /// Sees far ahead, but not to the end.
    Hard,
    /// Exact wherever the solver answers in time, and by the [`Evaluator`](crate::Evaluator) elsewhere.
    Perfect,
    /// Alpha-beta with settings of your own.
    Search(SearchSettings),
    /// A rung of the ladder.
    Level(Level),
    /// The rung that gives its opponent an even score: see [`Adaptive`](super::Adaptive).
    Adaptive,
}

impl Strategy {
    /// The strategies without settings, weakest first.
    pub const LEVELS: &[Self] =
        &[Self::Random, Self::Easy, Self::Medium, Self::Hard, Self::Perfect];

    /// Reads a strategy as `str::parse` does. An error advises `others` too, such as `"human, "`.
    pub fn parse(text: &str, others: &str) -> Result<Self, ParsePlayerError> {
        let lower = text.trim().to_lowercase();
        if let ("search", pairs) = lower.split_once(':').unwrap_or((&lower, "")) {
            return SearchSettings::parse(pairs).map(Self::Search);
        }
        let refusal =
            |cause: &str| ParsePlayerError(format!("there is no player {}{cause}", quote(text)));
        if let Some(number) = lower.strip_prefix("level:") {
            let level = number.trim().parse().ok().and_then(Level::new);
            let cause = format!(": the levels are 1 to {}", Level::HIGHEST);
            return level.map(Self::Level).ok_or_else(|| refusal(&cause));
        }
        let mut named = Self::LEVELS.iter().copied().chain([Self::Adaptive]);
        let found = named.find(|strategy| strategy.name() == lower);
        found.ok_or_else(|| refusal(&format!("; try {others}{EXAMPLES}")))
    }

    /// Itself, for a caller that never learns how a game ends. That refuses [`Adaptive`](Self::Adaptive).
    pub fn without_results(self) -> Result<Self, ParsePlayerError> {
        const CAUSE: &str = "`adaptive` follows the results of its games, and here it would be \
            told none; choose a level, such as level:4";

        if self == Self::Adaptive { Err(ParsePlayerError(CAUSE.to_owned())) } else { Ok(self) }
    }

    /// Its place on the ladder, if it has one that is fixed. A person who asks for it plays that level.
    ///
    /// `Easy`, `Medium` and `Hard` have moves of their own, on which seeded puzzles and unfinished data sets depend.
    pub fn level(self) -> Option<Level> {
        match self {
            Self::Easy => Level::new(4),
            Self::Medium => Level::new(6),
            Self::Hard => Level::new(9),
            Self::Perfect => Level::new(Level::HIGHEST),
            Self::Level(level) => Some(level),
            Self::Random | Self::Search(_) | Self::Adaptive => None,
        }
    }

    /// Whether it tries to solve positions, and asks the [`Evaluator`](crate::Evaluator) where there is no time to.
    pub fn may_estimate(self) -> bool {
        match self {
            Self::Perfect | Self::Adaptive => true,
            Self::Level(level) => level.habits().insight > 0.0,
            _ => false,
        }
    }

    /// Its name, without any settings.
    pub fn name(&self) -> &'static str {
        self.into()
    }
}

/// Reads a name, `level:7`, or `search:depth=6,time=0.5,centre=20`.
impl FromStr for Strategy {
    type Err = ParsePlayerError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        Self::parse(text, "")
    }
}

/// Shows text that reads back as the same strategy. `{:#}` spells out every weight.
impl fmt::Display for Strategy {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        match self {
            Self::Search(settings) => f.write_str(":").and_then(|()| settings.fmt(f)),
            Self::Level(level) => write!(f, ":{level}"),
            _ => Ok(()),
        }
    }
}

impl Serialize for Strategy {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{self:#}"))
    }
}

impl<'de> Deserialize<'de> for Strategy {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
    }
}
