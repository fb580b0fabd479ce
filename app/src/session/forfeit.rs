//! A game that is lost other than over the board, and a game's result in words.

use connect4_core::text::printable;
use connect4_core::{Board, Column, Side, Voice};
use serde::{Deserialize, Serialize};

use super::Seat;

/// A forfeit stands in a saved game's comments, so that such a game is still one of version 1.
const WHO: &str = "forfeit:";
const RESULT: &str = "Result: ";
const BEFORE_CAUSE: &str = ") forfeits: ";
/// The causes for which a person forfeits.
const RESIGNED: &str = "resigned";
const OUT_OF_TIME: &str = "ran out of time";

/// A loss other than over the board, such as by resigning or by running out of time.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Forfeit {
    /// Who lost.
    pub side: Side,
    /// What they did, as a clause. It is empty if that is not known.
    pub cause: String,
}

/// A forfeit, and the moves before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Forfeited {
    pub moves: Vec<Column>,
    #[serde(flatten)]
    pub forfeit: Forfeit,
}

impl Forfeited {
    /// The forfeit, unless the game has gone on in another way since.
    pub fn after(&self, moves: &[Column]) -> Option<&Forfeit> {
        (self.moves == moves).then_some(&self.forfeit)
    }
}

impl Forfeit {
    pub(crate) fn resignation(side: Side) -> Self {
        Self { side, cause: RESIGNED.to_owned() }
    }

    pub(crate) fn on_time(side: Side) -> Self {
        Self { side, cause: OUT_OF_TIME.to_owned() }
    }

    pub fn is_resignation(&self) -> bool {
        self.cause == RESIGNED
    }

    /// Whether a program has broken a rule.
    pub(crate) fn is_a_fault(&self) -> bool {
        ![RESIGNED, OUT_OF_TIME].contains(&self.cause.as_str())
    }

    /// How the other side has won, to follow "wins".
    pub(crate) fn manner(&self) -> &'static str {
        match self.cause.as_str() {
            RESIGNED => "by resignation",
            OUT_OF_TIME => "on time",
            _ => "by forfeit",
        }
    }

    /// A file may have either comment alone.
    pub(super) fn in_comments(comments: &[String]) -> Option<Self> {
        let with_cause = |comment: &String| {
            let (player, cause) = comment.strip_prefix(RESULT)?.split_once(BEFORE_CAUSE)?;
            let side = Side::from_name(player.split_once(" (")?.0)?;
            Some(Self { side, cause: printable(cause) })
        };
        let without_cause = |comment: &String| {
            let side = Side::from_name(comment.strip_prefix(WHO)?.trim())?;
            Some(Self { side, cause: String::new() })
        };
        comments.iter().find_map(with_cause).or_else(|| comments.iter().find_map(without_cause))
    }

    /// Its lines in a saved game, in which `seat` lost.
    pub(super) fn comments(&self, seat: &Seat) -> String {
        let Self { side, cause } = self;
        let mut lines = format!("# {WHO} {side}\n");
        if !cause.is_empty() {
            lines += &format!("# {RESULT}{side} ({seat}{BEFORE_CAUSE}{}\n", printable(cause));
        }
        lines
    }
}

/// How a game that stops at `board` ended, as a clause.
pub fn result(board: &Board, forfeit: Option<&Forfeit>, voice: Voice) -> String {
    match (forfeit, board.winner()) {
        (Some(forfeit @ Forfeit { side, cause }), _) => {
            let [loser, winner] = [*side, side.opponent()].map(|side| voice.side(side));
            if !forfeit.is_a_fault() {
                return format!("{winner} won, since {loser} {cause}");
            }
            let number = board.move_number();
            let text = format!("{winner} won, since {loser} forfeited at move {number}");
            if cause.is_empty() { text } else { format!("{text} ({})", printable(cause)) }
        }
        (None, Some(winner)) => format!("{} won", voice.side(winner)),
        (None, None) if board.is_over() => "a draw".to_owned(),
        (None, None) => "not finished".to_owned(),
    }
}
