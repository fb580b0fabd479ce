//! Which games a match or a tournament has. A match is a round robin of two.

use connect4_core::text::count;
use connect4_core::{Game, Side, Size};
use connect4_solver::Cancel;

use crate::repeats::RepeatGuard;
use crate::{Opening, OpeningError, Openings, Played, SequentialTest, Standings};

/// The most games that a sequential test plays, unless the user says otherwise.
const USUAL_TEST_GAMES: usize = 20_000;

/// Where the user wants games to start. Each start is played from both sides.
#[derive(Debug)]
pub enum Starts {
    /// After this many random moves.
    Plies(usize),
    /// In these positions.
    Given(Vec<Game>),
}

/// The board, the games and the openings that a contest is to have.
#[derive(Debug)]
pub struct Terms {
    /// The board.
    pub size: Size,
    /// The games for each two players.
    pub games: Option<usize>,
    /// How many those are, unless a test or given starts suggest a number.
    pub usual_games: usize,
    /// With none, a game starts from the empty board, unless it would be a repeat.
    pub starts: Option<Starts>,
    /// With one, a match ends as soon as it is decided.
    pub test: Option<SequentialTest>,
    /// For the openings, and for each game's chances.
    pub seed: u64,
}

/// A game that is to be played.
#[derive(Clone, Debug)]
pub struct ScheduledGame {
    /// Its place in the contest, from 1.
    pub number: usize,
    /// Its place among its two players' games, from 0.
    pub round: usize,
    /// X's and O's places in the list of players.
    pub players: [usize; 2],
    /// The opening, which also says who starts.
    pub start: Game,
    /// For the players' chances.
    pub seed: u64,
}

impl ScheduledGame {
    fn new(
        number: usize,
        round: usize,
        players: [usize; 2],
        opening: &Opening,
        first: Side,
    ) -> Self {
        Self {
            number,
            round,
            players,
            start: opening.game(first),
            seed: opening.seed(players, first),
        }
    }
}

/// The games of a round robin. Several threads may play them.
#[derive(Debug)]
pub struct Contest {
    pairs: Vec<[usize; 2]>,
    rounds: usize,
    openings: Openings,
    guard: Option<RepeatGuard>,
    shares_letters: bool,
}

impl Contest {
    /// A contest among this many `players`.
    pub fn new(players: usize, terms: Terms) -> Result<Self, OpeningError> {
        let Terms { size, seed, .. } = terms;
        let is_test = terms.test.is_some();
        let guard = (terms.starts.is_none() && !is_test).then(|| RepeatGuard::new(size, seed));
        let usual_games = match &terms.starts {
            Some(Starts::Given(games)) => 2 * games.len(),
            _ if is_test => USUAL_TEST_GAMES,
            _ => terms.usual_games,
        };
        let openings = match terms.starts {
            Some(Starts::Given(games)) => Openings::given(games, seed)?,
            Some(Starts::Plies(plies)) => Openings::new(size, plies, seed),
            None if is_test => Openings::usual(size, seed),
            None => Openings::new(size, 0, seed),
        };
        let pairs = (0..players).flat_map(|x| (x + 1..players).map(move |o| [x, o])).collect();
        let rounds = terms.games.unwrap_or(usual_games);
        Ok(Self { pairs, rounds, openings, guard, shares_letters: false })
    }

    /// Has each two players take turns at being X, so that a place in the list changes nothing for a
    /// program that is faulty with one letter. X starts two of their games, and then O starts two.
    #[must_use]
    pub fn sharing_letters(self) -> Self {
        Self { shares_letters: true, ..self }
    }

    /// How many games it has, unless a test ends it early.
    pub fn games(&self) -> usize {
        self.pairs.len() * self.rounds
    }

    /// Every pair plays one round before any plays the next, so that a stopped run is still fair.
    /// Openings are drawn as they are needed, so an error may come after some games.
    pub fn schedule(&self) -> impl Iterator<Item = Result<ScheduledGame, OpeningError>> {
        let mut openings = self.openings.twin();
        let mut opening = Err(OpeningError::Empty);
        (0..self.games()).map(move |at| {
            if at.is_multiple_of(2 * self.pairs.len()) {
                opening = openings.another();
            }
            let round = at / self.pairs.len();
            let mut first = Side::BOTH[round % 2];
            let mut players = self.pairs[at % self.pairs.len()];
            if self.shares_letters && first != Side::BOTH[round / 2 % 2] {
                players.reverse();
                first = first.opponent();
            }
            Ok(ScheduledGame::new(at + 1, round, players, &opening.clone()?, first))
        })
    }

    /// Has `play` play the game, and if that is a repeat, the same players' game from an opening.
    /// Throwing `cancel` ends a wait for their earlier games.
    pub fn play_without_repeat<E>(
        &self,
        game: ScheduledGame,
        cancel: &Cancel,
        mut play: impl FnMut(ScheduledGame) -> Result<Played, E>,
    ) -> Result<Played, E> {
        let Some(guard) = &self.guard else { return play(game) };
        let ScheduledGame { number, round, players, .. } = game;
        let first = game.start.board().first();
        if !guard.is_repetitive(players) {
            let played = play(game)?;
            if guard.admits(players, round, &played.game, cancel) {
                return Ok(played);
            }
        }
        play(ScheduledGame::new(number, round, players, &guard.opening(round), first))
    }

    /// What to tell people, if it chose openings that they had not asked for.
    pub fn openings_in_words(&self, standings: &Standings) -> Option<String> {
        let games = standings.games_from_openings;
        let played = count(games, "game");
        (self.guard.is_some() && games > 0)
            .then(|| format!("To avoid repeats, {played} started from a random opening."))
    }
}
