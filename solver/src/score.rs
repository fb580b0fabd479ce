use std::fmt;
use std::ops::Neg;

use connect4_core::text::count;
use connect4_core::{Board, Size, Voice};
use serde::{Deserialize, Serialize};

/// The result of perfect play, for the side to move. Higher is better.
///
/// 0 is a draw. A win whose last disc is ply `p` of the game scores `(cells - p) / 2 + 1`, rounded
/// down, and a loss is the negative.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "i32")]
pub struct Score(pub(crate) i32);

/// A score without its distance.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, strum::Display,
)]
#[serde(rename_all = "lowercase")]
#[strum(serialize_all = "lowercase")]
pub enum Verdict {
    /// The side to move loses.
    Loss = -1,
    /// Neither side can force a win.
    Draw = 0,
    /// The side to move wins.
    Win = 1,
}

impl Score {
    /// The score of a win by the first disc on the largest board.
    const MOST: i32 = (Size::MAX * Size::MAX / 2) as i32;

    /// The score with this number, if any board can have it.
    pub fn new(value: i32) -> Option<Self> {
        (-Self::MOST..=Self::MOST).contains(&value).then_some(Self(value))
    }

    /// The score of a win that leaves `empty` cells unplayed.
    pub fn win(empty: usize) -> Self {
        Self(empty as i32 / 2 + 1)
    }

    /// The score of a finished game.
    pub(crate) fn of_finished(board: &Board) -> Option<Self> {
        match board.winner() {
            Some(_) => Some(-Self::win(board.size().cells() - board.ply())),
            None => board.is_over().then_some(Self(0)),
        }
    }

    /// The score that is so many `points` higher. A win that comes a move sooner is one higher.
    #[must_use]
    pub fn plus(self, points: i32) -> Self {
        Self(self.0 + points)
    }

    /// The score as a number.
    pub fn value(self) -> i32 {
        self.0
    }

    /// Win, draw or loss.
    pub fn verdict(self) -> Verdict {
        [Verdict::Loss, Verdict::Draw, Verdict::Win][(self.0.signum() + 1) as usize]
    }

    /// How many more discs are dropped, if this is the score of `board` or of one of its columns.
    pub fn plies(self, board: &Board) -> usize {
        let empty = board.size().cells() - board.ply();
        let at_most = empty.saturating_sub(2 * (self.0.unsigned_abs() as usize).saturating_sub(1));
        // The side to move drops the odd-numbered discs from here, and its opponent the even.
        match self.verdict() {
            Verdict::Draw => empty,
            Verdict::Win => at_most.saturating_sub(1 - at_most % 2),
            Verdict::Loss => at_most - at_most % 2,
        }
    }

    /// How many more moves the winner makes, the last included. In a draw, the side to move.
    pub fn moves(self, board: &Board) -> usize {
        self.plies(board).div_ceil(2)
    }

    /// The score of `board` in words: `X wins in 21 moves`.
    pub fn describe(self, board: &Board) -> String {
        self.describe_as(board, Voice::default())
    }

    /// The same in another voice.
    pub fn describe_as(self, board: &Board, voice: Voice) -> String {
        let outcome = self.verdict().describe_as(board, voice);
        if board.is_over() || self.verdict() == Verdict::Draw {
            return outcome;
        }
        format!("{outcome} in {}", count(self.moves(board), "move"))
    }

    /// The score of one of `board`'s columns in words: `wins in 21 moves`, `draws`.
    pub fn describe_move(self, board: &Board) -> String {
        let moves = count(self.moves(board), "move");
        match self.verdict() {
            Verdict::Win => format!("wins in {moves}"),
            Verdict::Draw => "draws".to_owned(),
            Verdict::Loss => format!("loses in {moves}"),
        }
    }
}

/// The score nearest to a draw that has this verdict: 1, 0 or -1.
impl From<Verdict> for Score {
    fn from(verdict: Verdict) -> Self {
        Self(verdict as i32)
    }
}

impl TryFrom<i32> for Score {
    type Error = &'static str;

    fn try_from(value: i32) -> Result<Self, Self::Error> {
        Self::new(value).ok_or("no board has such a score")
    }
}

/// The same result, seen by the other side.
impl Neg for Score {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// The same result, seen by the other side.
impl Neg for Verdict {
    type Output = Self;

    fn neg(self) -> Self {
        (-Score::from(self)).verdict()
    }
}

impl Verdict {
    /// The verdict on `board` in words: `X wins`.
    pub fn describe(self, board: &Board) -> String {
        self.describe_as(board, Voice::default())
    }

    /// The same in another voice.
    pub fn describe_as(self, board: &Board, voice: Voice) -> String {
        match self {
            _ if board.is_over() => board.status_as(voice),
            Self::Draw => "A draw with best play".to_owned(),
            Self::Win => format!("{} wins", voice.side(board.to_move())),
            Self::Loss => format!("{} wins", voice.side(board.to_move().opponent())),
        }
    }
}

/// What has been proved about a score.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bounds {
    /// The score is at least this.
    pub lower: Score,
    /// The score is at most this.
    pub upper: Score,
}

impl Bounds {
    /// Wider than the scores of any board.
    pub(crate) const ANY: Self = Self { lower: Score(-Score::MOST), upper: Score(Score::MOST) };
    /// The window that tells a win, a draw and a loss apart.
    pub(crate) const OUTCOME: Self = Self { lower: Score(-1), upper: Score(1) };

    /// What both say.
    pub(crate) fn within(self, other: Self) -> Self {
        Self { lower: self.lower.max(other.lower), upper: self.upper.min(other.upper) }
    }

    pub(crate) fn new(lower: i32, upper: i32) -> Self {
        Self { lower: Score(lower), upper: Score(upper) }
    }

    /// The bounds that leave only this score.
    pub fn exactly(score: Score) -> Self {
        Self { lower: score, upper: score }
    }

    /// Every score that `board` could have.
    pub(crate) fn widest(board: &Board) -> Self {
        let empty = (board.size().cells() - board.ply()) as i32;
        Score::of_finished(board).map_or(Self::new(-(empty / 2), (empty + 1) / 2), Self::exactly)
    }

    /// The score, if the bounds meet.
    pub fn exact(self) -> Option<Score> {
        (self.lower == self.upper).then_some(self.lower)
    }

    /// Win, draw or loss, if the bounds settle that much.
    pub fn verdict(self) -> Option<Verdict> {
        (self.lower.verdict() == self.upper.verdict()).then_some(self.lower.verdict())
    }

    /// The score, or if `weak` its sign.
    pub fn label(self, weak: bool) -> Option<i32> {
        if weak {
            self.verdict().map(|verdict| verdict as i32)
        } else {
            self.exact().map(Score::value)
        }
    }

    /// What is proved about one of `board`'s columns, in words: `wins in 21 moves`, `at least draws`.
    pub fn describe_move(self, board: &Board) -> String {
        match self.exact() {
            Some(score) => score.describe_move(board),
            None => self.outcome_in_words().unwrap_or("is not solved").to_owned(),
        }
    }

    pub(crate) fn outcome_in_words(self) -> Option<&'static str> {
        match (self.lower.verdict(), self.upper.verdict()) {
            (Verdict::Win, _) => Some("wins"),
            (_, Verdict::Loss) => Some("loses"),
            (Verdict::Draw, Verdict::Draw) => Some("draws"),
            (Verdict::Draw, Verdict::Win) => Some("at least draws"),
            (Verdict::Loss, Verdict::Draw) => Some("at best draws"),
            (Verdict::Loss, Verdict::Win) => None,
        }
    }

    /// Whether these bounds answer a question that only cares about scores within `window`.
    pub(crate) fn settle(self, window: Self) -> bool {
        self.lower.max(window.lower) >= self.upper.min(window.upper)
    }
}

/// Shows `1`, or `between -2 and 5`.
impl fmt::Display for Bounds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.exact() {
            Some(score) => score.fmt(f),
            None => write!(f, "between {} and {}", self.lower, self.upper),
        }
    }
}

impl Neg for Bounds {
    type Output = Self;

    fn neg(self) -> Self {
        Self { lower: -self.upper, upper: -self.lower }
    }
}
