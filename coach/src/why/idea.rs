//! The ideas that a short reason can name.

use std::fmt;

use serde::{Deserialize, Serialize};

/// What a move did, allowed or missed. It is finer than a [`Theme`](super::Theme).
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    strum::IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Idea {
    /// A line can be made at once.
    WinAtOnce,
    /// The opponent's playable threat has to be blocked.
    Block,
    /// The move is straight under the opponent's threat.
    UnderThreat,
    /// Two threats are playable at once.
    DoubleThreat,
    /// One threat is straight above another.
    StackedThreats,
    /// Every reply is a forced block, up to a pair of threats.
    ForcingLine,
    /// A threat on an odd row wins, as the loser runs out of moves.
    OddThreat,
    /// A threat on an even row wins, as the loser runs out of moves.
    EvenThreat,
    /// A threat wins on a row that suits the other side, because a second one changes the count.
    TurnedCount,
    /// The winning threat lies under one of the loser's.
    Undercut,
    /// The move is straight under the mover's own threat, which is then blocked.
    OwnThreat,
    /// After the move and its reply, each of the mover's moves is under a threat.
    LastWaitingMove,
    /// The opponent's only right answer is the cell that the move has made playable.
    OpenedCell,
    /// The opponent's answer is a cell that the mover should have taken.
    KeyCell,
    /// One side has an answer ready for every move, nearly always in the same column.
    FollowUp,
    /// Nobody can make a line any more.
    NoLineLeft,
    /// It is too early in the game for a short reason.
    Opening,
    /// Only long play shows the reason.
    #[default]
    LongPlay,
}

impl Idea {
    /// Its name in JSON: `odd-threat`.
    pub fn name(self) -> &'static str {
        self.into()
    }

    /// Whether there is a reason that a person can hold.
    pub fn is_short(self) -> bool {
        !matches!(self, Self::Opening | Self::LongPlay)
    }

    /// Whether it names what a wrong move does, so that it is to be avoided.
    pub(crate) fn is_a_fault(self) -> bool {
        matches!(
            self,
            Self::UnderThreat | Self::OwnThreat | Self::LastWaitingMove | Self::OpenedCell
        )
    }
}

/// Shows it in words: `an odd threat`.
impl fmt::Display for Idea {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::WinAtOnce => "a win at once",
            Self::Block => "a block",
            Self::UnderThreat => "playing under a threat",
            Self::DoubleThreat => "a double threat",
            Self::StackedThreats => "stacked threats",
            Self::ForcingLine => "a forcing line",
            Self::OddThreat => "an odd threat",
            Self::EvenThreat => "an even threat",
            Self::TurnedCount => "turning the count",
            Self::Undercut => "undercutting a threat",
            Self::OwnThreat => "giving up your own threat",
            Self::LastWaitingMove => "using the last waiting move",
            Self::OpenedCell => "opening a cell",
            Self::KeyCell => "a key cell",
            Self::FollowUp => "follow-up",
            Self::NoLineLeft => "no line left",
            Self::Opening => "the opening",
            Self::LongPlay => "long play",
        })
    }
}
