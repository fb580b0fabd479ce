//! Adding results up: each distinct game once, in pairs that share an opening.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

use connect4_core::Side;

use crate::game::{fingerprint, pair};
use crate::rating::{PairScores, Rating, ratings};
use crate::{Lead, Played, SequentialTest};

/// A cause may quote what a program printed, and so differ in every game.
const MOST_CAUSES: usize = 50;
const OTHER_CAUSES: &str = "other causes";

/// One player's results. A forfeit is also a loss, and a win for the opponent.
#[derive(Clone, Debug, Default)]
#[allow(missing_docs, reason = "the names say what the counts are")]
pub struct Results {
    /// Over the board, 4 for a win, 2 for a draw and 1 for a loss. A forfeit gives 0, and the opponent 1.
    pub points: usize,
    pub wins: usize,
    /// Those of the wins that the opponent forfeited.
    pub wins_by_forfeit: usize,
    pub draws: usize,
    pub losses: usize,
    /// How many games each cause made it forfeit.
    pub forfeits: BTreeMap<String, usize>,
    /// Its longest time for a move.
    pub slowest: Duration,
}

impl Results {
    /// What players are ranked by.
    fn merit(&self) -> (usize, usize) {
        (self.points, self.wins)
    }

    fn add(&mut self, played: &Played, side: Side) {
        let has_won = played.winner().map(|winner| winner == side);
        match has_won {
            Some(true) => self.wins += 1,
            Some(false) => self.losses += 1,
            None => self.draws += 1,
        }
        match (has_won, &played.forfeit) {
            (Some(true), None) => self.points += 4,
            (None, _) => self.points += 2,
            (Some(false), None) => self.points += 1,
            (Some(true), Some(_)) => {
                self.points += 1;
                self.wins_by_forfeit += 1;
            }
            (Some(false), Some(fault)) => {
                let is_known = self.forfeits.contains_key(&fault.cause);
                let has_room = is_known || self.forfeits.len() < MOST_CAUSES;
                let cause = if has_room { &fault.cause } else { OTHER_CAUSES };
                *self.forfeits.entry(cause.to_owned()).or_default() += 1;
            }
        }
    }
}

/// The results of a contest so far. Players are known by their places in its list.
#[derive(Debug, Default)]
pub struct Standings {
    /// Each player's.
    pub results: Vec<Results>,
    /// What each player took from each other: 1 for a win and a half for a draw.
    pub won: Vec<Vec<f64>>,
    /// The games that were the same as an earlier one, and are not counted.
    pub repeats: usize,
    /// The test of the first player's lead, if one was asked for.
    pub test: Option<SequentialTest>,
    pub(crate) games_from_openings: usize,
    /// The fingerprint of each game.
    seen: HashSet<u64>,
    /// By the [`pair`] of players.
    pairs: HashMap<[usize; 2], PairScores>,
    /// The earlier player's points in the first of two games that share an opening, and whether that game was new.
    half_pairs: HashMap<[usize; 2], (f64, bool)>,
}

impl Standings {
    /// No results yet, for this many `players`.
    pub fn new(players: usize, test: Option<SequentialTest>) -> Self {
        Self {
            results: vec![Results::default(); players],
            won: vec![vec![0.0; players]; players],
            test,
            ..Self::default()
        }
    }

    /// Counts a game between X's and O's places, and says whether it was no repeat.
    pub fn add(&mut self, players: [usize; 2], played: &Played) -> bool {
        let is_new = self.seen.insert(fingerprint(players, &played.game));
        self.repeats += usize::from(!is_new);
        self.games_from_openings += usize::from(played.opening > 0);
        for (side, player) in Side::BOTH.into_iter().zip(players) {
            let results = &mut self.results[player];
            results.slowest = results.slowest.max(played.slowest[side.index()]);
            if is_new {
                results.add(played, side);
                self.won[player][players[side.opponent().index()]] += played.share(side);
            }
        }
        let both = pair(players);
        let share = played.share(if both == players { Side::X } else { Side::O });
        match self.half_pairs.remove(&both) {
            None => _ = self.half_pairs.insert(both, (share, is_new)),
            Some((earlier, was_new)) if is_new || was_new => {
                self.pairs.entry(both).or_default().add(earlier + share);
                self.test.iter_mut().for_each(|test| test.add(earlier + share));
            }
            Some(_) => {}
        }
        is_new
    }

    /// How many games have been added, repeats included.
    pub fn games(&self) -> usize {
        self.seen.len() + self.repeats
    }

    /// Whether a sequential test has ended.
    pub fn is_decided(&self) -> bool {
        self.test.is_some_and(|test| test.decision().is_some())
    }

    fn ratings(&self) -> Vec<Rating> {
        let pairs = |a, b| self.pairs.get(&pair([a, b]));
        ratings(&self.won, |a, b| pairs(a, b).map(PairScores::variance_per_game))
    }

    /// Each player's place in the list and rating: most points first, then most wins.
    pub fn ranked(&self) -> Vec<(usize, Rating)> {
        let mut ranked = Vec::from_iter(self.ratings().into_iter().enumerate());
        ranked.sort_by_key(|&(at, _)| Reverse(self.results[at].merit()));
        ranked
    }

    /// The rank of the player at `place`, from 1. Equal results share one.
    pub fn rank(&self, place: usize) -> usize {
        let own = self.results[place].merit();
        1 + self.results.iter().filter(|other| other.merit() > own).count()
    }

    /// How far the first of two players is above the second.
    pub fn lead(&self) -> Lead {
        let first = self.ratings()[0];
        let rating = Rating { elo: 2.0 * first.elo, margin: 2.0 * first.margin };
        Lead { rating, games: self.seen.len() }
    }

    /// What to tell people, if any game was a repeat.
    pub fn repeats_in_words(&self) -> Option<String> {
        let (repeats, games) = (self.repeats, self.games());
        (repeats > 0).then(|| {
            format!("{repeats} of the {games} games repeated an earlier one, and are not counted.")
        })
    }
}
