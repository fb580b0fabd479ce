//! Whether a game counts toward the player's rating.

use serde::{Deserialize, Serialize};

/// Why a game does not count.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Unrated {
    /// It is not a person against one of the levels.
    NoLevel,
    OtherBoard,
    /// It came with moves or discs, and nothing is known of how those were found.
    Arrived,
    Hint,
    Analysis,
    TakeBack,
    Variation,
    SeatChange,
    /// It has been played to an end before.
    HasResult,
}
