//! The results that ratings come from: each distinct game once, in pairs that share an opening.

use std::collections::{HashMap, HashSet};

use connect4_core::{Board, Column, Game, Side};

use super::elo::{self, Pairs, Rating};
use super::share;
use super::verdict::Lead;

#[derive(Debug)]
pub struct Ledger {
    /// What each player took from each other: 1 for a win and a half for a draw.
    won: Vec<Vec<f64>>,
    /// The players, the start and the moves of each game.
    seen: HashSet<([usize; 2], Board, Vec<Column>)>,
    repeats: usize,
    /// By X's and O's places.
    pairs: HashMap<[usize; 2], Pairs>,
    /// X's points in the first game of an unfinished pair, and whether that game was new.
    half_pairs: HashMap<[usize; 2], (f64, bool)>,
}

impl Ledger {
    pub fn new(players: usize) -> Self {
        Self {
            won: vec![vec![0.0; players]; players],
            seen: HashSet::new(),
            repeats: 0,
            pairs: HashMap::new(),
            half_pairs: HashMap::new(),
        }
    }

    /// Counts a game between X's and O's places in the list of players. If that finishes a pair which
    /// is no mere repeat, gives X's points in the pair.
    pub fn add(&mut self, players: [usize; 2], game: &Game, winner: Option<Side>) -> Option<f64> {
        let [x, o] = players;
        let for_x = share(winner, Side::X);
        let is_new = self.seen.insert((players, *game.start(), game.moves()));
        if is_new {
            self.won[x][o] += for_x;
            self.won[o][x] += 1.0 - for_x;
        } else {
            self.repeats += 1;
        }
        let Some((earlier, was_new)) = self.half_pairs.remove(&players) else {
            self.half_pairs.insert(players, (for_x, is_new));
            return None;
        };
        let points = (is_new || was_new).then_some(earlier + for_x)?;
        self.pairs.entry(players).or_default().add(points);
        Some(points)
    }

    /// Whether these players have had this very game counted.
    pub fn is_repeat(&self, players: [usize; 2], game: &Game) -> bool {
        self.seen.contains(&(players, *game.start(), game.moves()))
    }

    /// The games that were the same as an earlier one.
    pub fn repeats(&self) -> usize {
        self.repeats
    }

    pub fn ratings(&self) -> Vec<Rating> {
        let pairs = |a, b| self.pairs.get(&[a, b]).or(self.pairs.get(&[b, a]));
        elo::ratings(&self.won, |a, b| pairs(a, b).map(Pairs::variance_per_game))
    }

    /// How far the first of two players is above the second.
    pub fn lead(&self) -> Lead {
        let first = self.ratings()[0];
        let rating = Rating { elo: 2.0 * first.elo, margin: 2.0 * first.margin };
        Lead { rating, games: self.seen.len() }
    }

    /// What to tell people, if any game was a repeat.
    pub fn repeats_in_words(&self) -> Option<String> {
        let played = self.seen.len() + self.repeats;
        (self.repeats > 0).then(|| {
            format!(
                "{} of the {played} games repeated an earlier one, and are not counted.",
                self.repeats
            )
        })
    }
}
