//! Finding the level that a player is a match for, by games against the ladder.
//!
//! Marks in single positions cannot tell this: a player that seldom errs, but then by missing a block,
//! loses to one that errs more often and less gravely. So it plays, each time against the level that is
//! nearest to what the results so far suggest.

use std::fmt;

use connect4_core::text::count;
use connect4_core::{Board, Game, Side, Size};

use super::{Answer, Played, share};
use crate::basis::Limits;
use crate::basis::elo::expected_score;
use crate::lab::PositionSet;
use crate::player::{Computer, Level, Strategy};

/// The ratings that are weighed: from well below the ladder to well above it, in steps of ten.
const RATINGS: std::ops::RangeInclusive<u32> = 0..=2300;
const RATING_STEP: usize = 10;
/// The chance that is left outside the interval, at each end.
const TAIL: f64 = 0.025;
/// A grade plays a game for so many of its positions, within these bounds. The fewest still place a
/// player within one level.
const POSITIONS_PER_GAME: usize = 5;
const FEWEST_GAMES: usize = 60;
const MOST_GAMES: usize = 200;

/// The level that a player scores about half against.
#[derive(Clone, Copy, Debug)]
pub struct Strength {
    pub level: Level,
    /// The levels nearest to the ends of a 95% interval.
    pub interval: [Level; 2],
    /// On the scale of [`Level::elo`].
    pub elo: u32,
    pub games: usize,
    pub forfeits: usize,
}

impl fmt::Display for Strength {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [low, high] = self.interval;
        write!(
            f,
            "Plays like level {} (95%: {low} to {high}), from {} against the levels",
            self.level,
            count(self.games, "game")
        )?;
        if self.forfeits > 0 {
            write!(f, ", of which it forfeited {}", self.forfeits)?;
        }
        f.write_str(".")
    }
}

#[derive(Debug)]
pub struct Placement<'a> {
    computer: Computer,
    /// Positions that the player must not be asked about. There, its opponent's level moves for it.
    excluded: &'a PositionSet,
    /// Each rating, with the logarithm of the results' likelihood if it is the player's.
    evidence: Vec<(u32, f64)>,
    games: usize,
    forfeits: usize,
}

fn nearest_level(elo: u32) -> Level {
    Level::all().min_by_key(|level| level.elo().abs_diff(elo)).expect("the ladder has levels")
}

impl<'a> Placement<'a> {
    /// The games that go with a grade in so many seeded positions. The levels are rated on 6 by 7 alone.
    pub fn usual_games(size: Size, positions: usize) -> usize {
        let games = (positions / POSITIONS_PER_GAME).clamp(FEWEST_GAMES, MOST_GAMES);
        if size == Size::STANDARD { games.next_multiple_of(2) } else { 0 }
    }

    pub fn new(seed: u64, excluded: &'a PositionSet) -> Self {
        let evidence = RATINGS.step_by(RATING_STEP).map(|elo| (elo, 0.0)).collect();
        // A player that is one of the levels, with this seed, must not share its opponent's chances.
        Self { computer: Computer::new(!seed), excluded, evidence, games: 0, forfeits: 0 }
    }

    /// Plays one more game, with the player's moves from `ask`. Who starts alternates.
    pub fn play<E>(
        &mut self,
        mut ask: impl FnMut(&Game) -> Result<Answer, E>,
    ) -> Result<Played, E> {
        let level = nearest_level(self.quantile(0.5));
        let side = Side::BOTH[self.games % 2];
        let played = Played::out(Game::new(Board::new(Size::STANDARD, Side::X)), |game| {
            let board = game.board();
            if board.to_move() == side && !self.excluded.contains(board) {
                return ask(game);
            }
            let choice = self.computer.choose(Strategy::Level(level), board, &Limits::none());
            Ok(Ok(choice.expect("an unfinished game has a move").column))
        })?;
        let points = share(played.winner(), side);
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
    pub fn strength(&self) -> Option<Strength> {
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
