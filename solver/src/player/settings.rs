//! The search player's settings, and their text form.

use std::fmt;
use std::ops::RangeInclusive;
use std::time::Duration;

use connect4_core::text::{joined, quote};

use crate::engine::plain::{USUAL_WEIGHTS, Weights};

/// Text that names no player.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct ParsePlayerError(pub(super) String);

/// A term of the search player's evaluation.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Weight {
    /// Its own open lines.
    Attack,
    /// The opponent's open lines.
    Block,
    /// Discs near the middle.
    Centre,
    /// Cells that would complete a line.
    Threat,
    /// Threats on the rows that a side gets as the board fills up.
    Parity,
}

impl Weight {
    /// Every weight.
    pub const ALL: &[Self] = &[Self::Attack, Self::Block, Self::Centre, Self::Threat, Self::Parity];
    /// The values that a weight can take.
    pub const RANGE: RangeInclusive<i32> = -1000..=1000;

    /// Its name in a player's text.
    pub fn name(self) -> &'static str {
        ["attack", "block", "centre", "threat", "parity"][self as usize]
    }
}

/// How deep and how long the search player looks, and what it values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SearchSettings {
    depth: usize,
    milliseconds: u64,
    pub(super) weights: Weights,
}

impl Default for SearchSettings {
    fn default() -> Self {
        Self { depth: 6, milliseconds: 900, weights: USUAL_WEIGHTS }
    }
}

impl SearchSettings {
    /// The depths that can be set, in plies. The greatest fills the largest board.
    pub const DEPTHS: RangeInclusive<usize> = 1..=676;
    /// The time limits that can be set, in seconds.
    pub const SECONDS: RangeInclusive<f64> = 0.001..=3600.0;

    /// The most plies to look ahead.
    pub fn depth(&self) -> usize {
        self.depth
    }

    /// The most time to take over a move.
    pub fn time(&self) -> Duration {
        Duration::from_millis(self.milliseconds)
    }

    /// The value of one weight.
    pub fn weight(&self, weight: Weight) -> i32 {
        self.weights[weight as usize]
    }

    /// Sets the depth, or the nearest within [`Self::DEPTHS`].
    #[must_use]
    pub fn with_depth(self, depth: usize) -> Self {
        Self { depth: depth.clamp(*Self::DEPTHS.start(), *Self::DEPTHS.end()), ..self }
    }

    /// Sets the time limit, or the nearest whole millisecond within [`Self::SECONDS`].
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        let seconds = time.as_secs_f64().clamp(*Self::SECONDS.start(), *Self::SECONDS.end());
        Self { milliseconds: (seconds * 1000.0).round() as u64, ..self }
    }

    /// Sets a weight, or the nearest within [`Weight::RANGE`].
    #[must_use]
    pub fn with_weight(mut self, weight: Weight, value: i32) -> Self {
        self.weights[weight as usize] = value.clamp(*Weight::RANGE.start(), *Weight::RANGE.end());
        self
    }

    /// Reads `name=value` pairs separated by commas. A time with no depth leaves the depth open.
    pub(super) fn parse(pairs: &str) -> Result<Self, ParsePlayerError> {
        let mut settings = Self::default();
        let mut depth = None;
        let mut timed = false;
        for pair in pairs.split(',').map(str::trim).filter(|pair| !pair.is_empty()) {
            let (name, value) = pair.split_once('=').unwrap_or((pair, ""));
            let name = name.trim().replace("center", "centre");
            if name == "depth" {
                depth = Some(number(&name, value, Self::DEPTHS)?);
            } else if name == "time" {
                let seconds = number(&name, value, Self::SECONDS)?;
                settings = settings.with_time(Duration::from_secs_f64(seconds));
                timed = true;
            } else if let Some(&weight) = Weight::ALL.iter().find(|weight| weight.name() == name) {
                settings = settings.with_weight(weight, number(&name, value, Weight::RANGE)?);
            } else {
                let weights = joined(Weight::ALL.iter().map(|weight| weight.name()), ", ");
                let name = quote(&name);
                let message =
                    format!("search has no setting {name}; it has depth, time, {weights}");
                return Err(ParsePlayerError(message));
            }
        }
        Ok(settings.with_depth(depth.unwrap_or(if timed { usize::MAX } else { settings.depth })))
    }
}

fn number<T>(name: &str, text: &str, range: RangeInclusive<T>) -> Result<T, ParsePlayerError>
where
    T: std::str::FromStr + PartialOrd + fmt::Display,
{
    text.trim().parse().ok().filter(|value| range.contains(value)).ok_or_else(|| {
        let least = range.start();
        let most = range.end();
        let found = quote(text);
        ParsePlayerError(format!("{name} must be a number from {least} to {most}, not {found}"))
    })
}

/// Shows the depth, and each other setting that is not the default. `{:#}` shows every weight.
impl fmt::Display for SearchSettings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let default = Self::default();
        write!(f, "depth={}", self.depth)?;
        if self.time() != default.time() {
            write!(f, ",time={}", self.milliseconds as f64 / 1000.0)?;
        }
        for &weight in Weight::ALL {
            if f.alternate() || self.weight(weight) != default.weight(weight) {
                write!(f, ",{}={}", weight.name(), self.weight(weight))?;
            }
        }
        Ok(())
    }
}
