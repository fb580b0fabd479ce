//! Is the first of two players stronger? An interval, and a sequential test on pairs of games.
//!
//! The test is Michel Van den Bergh's generalised sequential probability ratio test, on the five scores
//! that a pair can have. The two games of a pair share an opening, so much of its luck cancels.

use std::fmt;
use std::str::FromStr;

use connect4_solver::elo::expected_score;
use serde_json::{Value, json};

use crate::rating::{PairScores, Rating};

/// The chance of each of the test's two kinds of error.
const ERROR_RATE: f64 = 0.05;
/// Pairs that are imagined for each score, so that no score is ever taken to be impossible.
const PRIOR: f64 = 1e-3;
/// Beyond this, a number of games says only "very many".
const MOST_GAMES: f64 = 1e6;

/// A test that ends as soon as the games favour one of two hypotheses: that the first player leads by
/// `low` Elo, or by `high`.
#[derive(Clone, Copy, Debug)]
pub struct SequentialTest {
    low: f64,
    high: f64,
    pairs: PairScores,
}

impl FromStr for SequentialTest {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let elo = |text: &str| text.trim().parse::<f64>().map_err(|_| Self::RULE);
        let (low, high) = text.split_once(',').ok_or(Self::RULE)?;
        Self::new(elo(low)?, elo(high)?)
    }
}

impl SequentialTest {
    const RULE: &str = "give two Elo differences within 1000, the lower first, such as 0,20";

    /// A test with no games yet. The two leads must be in order, and within 1000.
    pub fn new(low: f64, high: f64) -> Result<Self, &'static str> {
        let is_fit = low < high && low.abs() <= 1000.0 && high.abs() <= 1000.0;
        is_fit.then_some(Self { low, high, pairs: PairScores::default() }).ok_or(Self::RULE)
    }

    /// Counts a pair, unless the test has ended.
    pub fn add(&mut self, points: f64) {
        if self.decision().is_none() {
            self.pairs.add(points);
        }
    }

    /// Whether the higher hypothesis is accepted, once one is.
    pub fn decision(&self) -> Option<bool> {
        let ratio = self.log_likelihood_ratio();
        (ratio.abs() >= Self::bound()).then_some(ratio > 0.0)
    }

    fn bound() -> f64 {
        ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
    }

    fn log_likelihood_ratio(&self) -> f64 {
        self.log_likelihood(expected_score(self.high))
            - self.log_likelihood(expected_score(self.low))
    }

    /// Up to a constant, that of the likeliest distribution of scores whose mean is `mean`. It has
    /// chances `observed / (1 + pull * (score - mean))`, for the `pull` that gives that mean.
    fn log_likelihood(&self, mean: f64) -> f64 {
        let terms = |pull: f64| {
            (0..).zip(self.pairs.0).map(move |(at, count)| {
                let offset = f64::from(at) / 4.0 - mean;
                (count as f64 + PRIOR, offset, 1.0 + pull * offset)
            })
        };
        let mut low = -1.0 / (1.0 - mean);
        let mut high = 1.0 / mean;
        for _ in 0..40 {
            let pull = low.midpoint(high);
            let excess: f64 =
                terms(pull).map(|(count, offset, scale)| count * offset / scale).sum();
            *(if excess > 0.0 { &mut low } else { &mut high }) = pull;
        }
        terms(low.midpoint(high)).map(|(count, _, scale)| -count * scale.ln()).sum()
    }

    /// As `connect4 match --json` prints it.
    pub fn to_json(self) -> Value {
        let accepted = self.decision().map(|is_high| if is_high { "H1" } else { "H0" });
        json!({ "elo0": self.low, "elo1": self.high, "pairs": self.pairs.0, "llr": self.log_likelihood_ratio(), "bound": Self::bound(), "accepted": accepted })
    }
}

impl fmt::Display for SequentialTest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { low, high, .. } = self;
        let pairs: usize = self.pairs.0.iter().sum();
        let ratio = self.log_likelihood_ratio();
        write!(f, "Sequential test, after {pairs} distinct pairs ")?;
        write!(f, "(ratio {ratio:.2}, bounds +/- {:.2}): ", Self::bound())?;
        match self.decision() {
            Some(true) => write!(f, "passed. The first player leads by more than {low} Elo."),
            Some(false) => write!(f, "failed. The first player leads by less than {high} Elo."),
            None => f.write_str("undecided."),
        }
    }
}

/// The first player's lead after so many distinct games.
#[derive(Debug)]
pub struct Lead {
    /// In Elo, with its interval.
    pub rating: Rating,
    /// The distinct games that it rests on.
    pub games: usize,
}

impl Lead {
    /// `stronger`, `weaker` or `undecided`.
    pub fn word(&self) -> &'static str {
        match self.rating {
            Rating { elo, margin } if elo > margin => "stronger",
            Rating { elo, margin } if elo < -margin => "weaker",
            _ => "undecided",
        }
    }

    /// About how many more games would decide it, if the lead stayed as it is.
    pub fn more_games(&self) -> Option<usize> {
        // The margin shrinks with the square root of the games.
        let needed = self.games as f64 * (self.rating.margin / self.rating.elo).powi(2);
        let more = needed - self.games as f64;
        (more >= 0.0 && needed < MOST_GAMES).then(|| (more as usize + 1).next_multiple_of(10))
    }

    /// As `connect4 match --json` prints it.
    pub fn to_json(&self) -> Value {
        let Rating { elo, margin } = self.rating;
        json!({ "elo": elo.round() as i64, "elo_margin": margin.round() as i64, "verdict": self.word(), "more_games": self.more_games() })
    }

    /// The lead and what it decides, with the two players' names.
    pub fn in_words(&self, first: &str, second: &str) -> String {
        let verdict = match (self.word(), self.more_games()) {
            ("undecided", Some(more)) => format!(
                "That decides nothing yet; if the gap holds, about {more} more games would."
            ),
            ("undecided", None) => "That decides nothing: they are level so far.".to_owned(),
            (word, _) => format!("{first} is {word}."),
        };
        format!("{first} against {second}: {} Elo (95% interval). {verdict}", self.rating)
    }
}
