//! Finding the level that a player is a match for, by games against the ladder.
//!
//! Marks in single positions cannot tell this: a player that seldom errs, but then by missing a block,
//! loses to one that errs more often and less gravely. So it plays, each time against the level that is
//! nearest to what the results so far suggest.

use std::fmt;

use connect4_core::text::count;
use connect4_core::{Game, Side};
use connect4_solver::elo::expected_score;
use connect4_solver::{Computer, Level, Limits, Strategy};

use crate::dataset::PositionSet;
use crate::game::{Played, Reply, play};

/// The ratings that are weighed: from well below the ladder to well above it, in steps of ten.
const RATINGS: std::ops::RangeInclusive<u32> = 0..=2300;
const RATING_STEP: usize = 10;
/// The chance that is left outside the interval, at each end.
const TAIL: f64 = 0.025;

/// The level that a player scores about half against.
#[derive(Clone, Copy, Debug)]
pub struct Strength {
    /// The nearest to its rating.
    pub level: Level,
    /// The levels nearest to the ends of a 95% interval.
    pub interval: [Level; 2],
    /// On the scale of [`Level::elo`].
    pub elo: u32,
    pub(super) games: usize,
    forfeits: usize,
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { level, interval: [low, high], .. } = self;
        let games = count(self.games, "game");
        write!(
            f,
            "Plays like level {level} (95%: {low} to {high}), from {games} against the levels"
        )?;
        if self.forfeits > 0 {
            write!(f, ", of which it forfeited {}", self.forfeits)?;
        }
        f.write_str(".")
    }
}

#[derive(Debug)]
pub(super) struct LevelFinder {
    computer: Computer,
    /// Positions that the player must not be asked about. There, its opponent's level moves for it.
    excluded: PositionSet,
    /// Each rating, with the logarithm of the results' likelihood if it is the player's.
    evidence: Vec<(u32, f64)>,
    games: usize,
    forfeits: usize,
}

fn nearest_level(elo: u32) -> Level {
    Level::all().min_by_key(|level| level.elo().abs_diff(elo)).expect("the ladder has levels")
}

impl LevelFinder {
    pub(super) fn new(seed: u64, excluded: PositionSet) -> Self {
        let evidence = RATINGS.step_by(RATING_STEP).map(|elo| (elo, 0.0)).collect();
        // A player that is one of the levels, with this seed, must not share its opponent's chances.
        Self { computer: Computer::new(!seed), excluded, evidence, games: 0, forfeits: 0 }
    }

    /// Plays one more game, with the player's moves from `ask`. Who starts alternates.
    pub(super) fn play<E>(
        &mut self,
        mut ask: impl FnMut(&Game) -> Result<Reply, E>,
    ) -> Result<Played, E> {
        let level = nearest_level(self.quantile(0.5));
        let side = Side::BOTH[self.games % 2];
        let played = play(Game::default(), |game| {
            let board = game.board();
            if board.to_move() == side && !self.excluded.contains(board) {
                return ask(game);
            }
            Ok(Reply::of_choice(self.computer.choose(
                Strategy::Level(level),
                board,
                &Limits::none(),
            )))
        })?;
        let points = played.share(side);
        for (elo, evidence) in &mut self.evidence {
            let expected = expected_score(f64::from(*elo) - f64::from(level.elo()));
            *evidence += points * expected.ln() + (1.0 - points) * (1.0 - expected).ln();
        }
        self.games += 1;
        self.forfeits += usize::from(played.forfeit.is_some());
        Ok(played)
    }

    /// The rating below which the player's lies with this chance.
    fn quantile(&self, chance: f64) -> u32 {
        let highest = self.evidence.iter().map(|&(_, evidence)| evidence).fold(f64::MIN, f64::max);
        let weights =
            Vec::from_iter(self.evidence.iter().map(|(_, evidence)| (evidence - highest).exp()));
        let mut left = chance * weights.iter().sum::<f64>();
        for (&(elo, _), weight) in self.evidence.iter().zip(weights) {
            left -= weight;
            if left <= 0.0 {
                return elo;
            }
        }
        *RATINGS.end()
    }

    /// `None` before the first game.
    pub(super) fn strength(&self) -> Option<Strength> {
        let elo = self.quantile(0.5);
        (self.games > 0).then(|| Strength {
            level: nearest_level(elo),
            interval: [TAIL, 1.0 - TAIL].map(|chance| nearest_level(self.quantile(chance))),
            elo,
            games: self.games,
            forfeits: self.forfeits,
        })
    }
}
