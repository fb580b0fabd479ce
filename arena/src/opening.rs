//! The positions that games start from. Each is played twice, once from each side.

use std::collections::{HashSet, VecDeque};

use connect4_core::{Board, Column, Game, Side, Size};
use rand::rngs::ChaCha8Rng;
use rand::seq::IteratorRandom;
use rand::{RngExt, SeedableRng};

/// How many random openings are drawn in search of a new one, before an old one will do.
const TRIES: usize = 200;
/// Past this many openings, a repeat is too rare to be worth remembering them for.
const REMEMBERED: usize = 10_000;
/// The plies of an opening, unless the user says otherwise.
const USUAL_PLIES: usize = 6;

/// Why games cannot start as they were asked to.
#[derive(Clone, Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say what each case is")]
pub enum OpeningError {
    #[error("found no playable opening of {0} plies on {1}")]
    NoneFound(usize, Size),
    #[error("there are no openings")]
    Empty,
    #[error("opening {0} is a finished game")]
    Finished(usize),
}

/// A source of openings, each new for as long as there are any.
#[derive(Debug)]
pub struct Openings {
    size: Size,
    plies: usize,
    /// Whether fewer plies will do, on a board that has no quiet opening so long.
    may_shorten: bool,
    /// If there are any, they come round in turn, and none is drawn.
    given: VecDeque<Game>,
    seed: u64,
    random: ChaCha8Rng,
    seen: HashSet<Board>,
}

/// The first moves of a pair of games.
#[derive(Clone, Debug)]
pub struct Opening {
    game: Game,
    seed: u64,
}

impl Openings {
    /// Random openings of this many `plies`.
    pub fn new(size: Size, plies: usize, seed: u64) -> Self {
        Self {
            size,
            plies,
            may_shorten: false,
            given: VecDeque::new(),
            seed,
            random: ChaCha8Rng::seed_from_u64(seed),
            seen: HashSet::new(),
        }
    }

    /// Random openings of a length that suits the board.
    pub(crate) fn usual(size: Size, seed: u64) -> Self {
        // A small board must keep most of its game.
        Self::at_most(size, USUAL_PLIES.min(size.cells() / 5), seed)
    }

    /// Random openings of this many `plies`, or of fewer on a board that has none so long.
    pub fn at_most(size: Size, plies: usize, seed: u64) -> Self {
        Self { may_shorten: true, ..Self::new(size, plies, seed) }
    }

    pub(crate) fn given(games: Vec<Game>, seed: u64) -> Result<Self, OpeningError> {
        let size = games.first().ok_or(OpeningError::Empty)?.board().size();
        if let Some(at) = games.iter().position(|game| game.board().is_over()) {
            return Err(OpeningError::Finished(at + 1));
        }
        Ok(Self { given: games.into(), ..Self::new(size, 0, seed) })
    }

    /// A second source of the same openings. This one must not have been drawn from.
    pub(crate) fn twin(&self) -> Self {
        let given = self.given.clone();
        Self { given, may_shorten: self.may_shorten, ..Self::new(self.size, self.plies, self.seed) }
    }

    /// The next opening.
    pub fn another(&mut self) -> Result<Opening, OpeningError> {
        let game = match self.given.pop_front() {
            Some(game) => {
                self.given.push_back(game.clone());
                game
            }
            None => self.fresh()?,
        };
        Ok(Opening { game, seed: self.random.random() })
    }

    /// Random moves after which the game goes on and the side to move cannot win at once.
    fn fresh(&mut self) -> Result<Game, OpeningError> {
        let mut found = None;
        for _ in 0..TRIES {
            let Some(game) = self.draw() else { continue };
            let board = *game.board();
            found = Some(game);
            let is_new = !self.seen.contains(&board) && !self.seen.contains(&board.mirrored());
            if is_new || self.plies == 0 {
                self.seen.extend((self.seen.len() < REMEMBERED).then_some(board));
                break;
            }
        }
        // This ends, since the opening of no plies is always found.
        if found.is_none() && self.may_shorten {
            self.plies -= 1;
            return self.fresh();
        }
        found.ok_or(OpeningError::NoneFound(self.plies, self.size))
    }

    fn draw(&mut self) -> Option<Game> {
        let mut game = Game::new(Board::new(self.size, Side::X));
        for _ in 0..self.plies {
            let quiet = |(_, child): &(Column, Board)| {
                !child.is_over() && child.winning_moves(child.to_move()).next().is_none()
            };
            let (column, _) = game.board().children().filter(quiet).choose(&mut self.random)?;
            game.play(column).ok()?;
        }
        Some(game)
    }
}

impl Opening {
    /// The opening as it stands if `first` started.
    pub fn game(&self, first: Side) -> Game {
        let start = self.game.start().started_by(first);
        Game::replay(start, &self.game.moves()).expect("the rules are the same for both sides")
    }

    /// A seed for the chances in one game, between the players at these places in the list.
    pub fn seed(&self, players: [usize; 2], first: Side) -> u64 {
        self.seed ^ (players[0] << 16 | players[1] << 1 | first.index()) as u64
    }
}
