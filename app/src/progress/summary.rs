//! What the entries add up to: ratings, results, and the exercises that are to come back.

use std::collections::{BTreeMap, BTreeSet, HashSet};
use std::fmt;

use connect4_coach::training::{Exercise, Kind};
use connect4_coach::why::Idea;
use connect4_core::text::count;
use connect4_core::{Board, Side};
use connect4_solver::{Adaptive, Strategy, Verdict, elo};

use super::entry::{Entry, Event};
use super::schedule::Schedule;
use super::{DAY, now};
use crate::session::{SavedGame, Seat};
use crate::store::Ending;

const FIRST_RATING: f64 = 900.0;
/// The most that one result moves a rating: at first, and once [`SETTLING`] results are in.
const EARLY_STEP: f64 = 100.0;
const STEP: f64 = 32.0;
const SETTLING: usize = 10;

/// An Elo rating, with its value after each result.
#[derive(Clone, Debug, Default)]
pub struct Rating(Vec<f64>);

impl Rating {
    pub fn value(&self) -> u32 {
        self.0.last().unwrap_or(&FIRST_RATING).round() as u32
    }

    /// Its value after each result, oldest first.
    pub fn history(&self) -> &[f64] {
        &self.0
    }

    /// Its value at the start, and then its history.
    pub fn course(&self) -> Vec<f64> {
        [&[FIRST_RATING], self.history()].concat()
    }

    fn update(&mut self, opponent: u32, points: f64) {
        let own = self.0.last().copied().unwrap_or(FIRST_RATING);
        let expected = elo::expected_score(own - f64::from(opponent));
        let step = if self.0.len() < SETTLING { EARLY_STEP } else { STEP };
        self.0.push(own + step * (points - expected));
    }
}

/// Exercises solved in a row with no slip.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Streak {
    pub current: usize,
    pub best: usize,
}

impl fmt::Display for Streak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Streak: {} (best {})", self.current, self.best)
    }
}

/// The result of a game, with the moves that led to it.
#[derive(Clone, Debug)]
pub struct PastGame {
    pub(crate) ending: Ending,
    pub saved: SavedGame,
}

/// One result in an exercise.
#[derive(Clone, Debug)]
pub struct Try {
    /// In seconds since 1970.
    pub time: u64,
    pub kind: Kind,
    pub board: Board,
    pub is_flawless: bool,
    /// Whether it was played to its end, and not left after a hint or a wrong move.
    pub is_finished: bool,
}

/// A player's progress. `Display` gives it as a short report.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    /// From games against the levels.
    pub game_rating: Rating,
    /// From rated puzzles, each on its first try.
    pub puzzle_rating: Rating,
    /// Oldest first.
    pub games: Vec<PastGame>,
    /// Where `adaptive` stands.
    pub adaptive: Adaptive,
    /// The exercises that were tried, and those solved with no slip.
    pub exercises: [usize; 2],
    /// The rating before and after each rated result, by the result's name.
    rating_changes: BTreeMap<String, [u32; 2]>,
    schedule: Schedule,
    /// Over all runs.
    pub streak: Streak,
    /// Every result in an exercise, oldest first.
    pub tries: Vec<Try>,
    /// The exercises that have had a try.
    tried: HashSet<(Kind, Board)>,
    /// The names of `games`.
    names: BTreeSet<String>,
    /// The games whose mistakes have been looked for, whether or not they are among `games`.
    reviewed: BTreeSet<String>,
}

impl Summary {
    /// Says whether the mistakes that have been counted are still those of these games.
    pub(super) fn set_games(&mut self, games: Vec<PastGame>) -> bool {
        self.game_rating = Rating::default();
        self.rating_changes.clear();
        self.adaptive = Adaptive::default();
        for PastGame { ending, .. } in &games {
            let Some(verdict) = ending.verdict() else { continue };
            if let Some(opponent) = ending.opponent {
                let before = self.game_rating.value();
                self.game_rating.update(opponent, f64::from(verdict as i32 + 1) / 2.0);
                self.rating_changes.insert(ending.name.clone(), [before, self.game_rating.value()]);
            }
            if ending.adaptive {
                self.adaptive.follow(verdict);
            }
        }
        let names = BTreeSet::from_iter(games.iter().map(|game| game.ending.name.clone()));
        let is_still_right =
            !names.symmetric_difference(&self.names).any(|name| self.reviewed.contains(name));
        self.names = names;
        self.games = games;
        is_still_right
    }

    pub(super) fn add(&mut self, Entry { time, event, .. }: &Entry) {
        match event {
            Event::Game {} => {}
            Event::Review { game, mistakes } => {
                // Two programs may both have reviewed a game.
                let is_first = self.reviewed.insert(game.clone());
                if is_first && self.names.contains(game) {
                    for mistake in mistakes {
                        self.schedule.add(mistake, *time);
                    }
                }
            }
            Event::Practice { exercise, flawless, open } => {
                let board = *exercise.game.board();
                let (time, kind) = (*time, exercise.kind);
                let result = Try { time, kind, board, is_flawless: *flawless, is_finished: !open };
                self.practise(exercise, result);
            }
            Event::Solved { exercise } => {
                let key = (exercise.kind, *exercise.game.board());
                if let Some(own) = self.tries.iter_mut().rfind(|own| (own.kind, own.board) == key) {
                    own.is_finished = true;
                }
            }
        }
    }

    fn practise(&mut self, exercise: &Exercise, result: Try) {
        let Try { time, kind, board, is_flawless, .. } = result;
        self.tries.push(result);
        let is_first = self.tried.insert((kind, board));
        // The answer is known, so it earns nothing until it is due. A drill differs each time.
        let is_replay = !is_first && kind != Kind::Drill && !self.schedule.is_due(exercise, time);
        if is_flawless && is_replay {
            return;
        }
        self.exercises[0] += 1;
        self.exercises[1] += usize::from(is_flawless);
        if let Some(rating) = exercise.rating.filter(|_| is_first) {
            self.puzzle_rating.update(rating, f64::from(is_flawless));
        }
        // A card is only remembered, and a new one shows its answer.
        if exercise.kind != Kind::Card {
            self.streak.current = if is_flawless { self.streak.current + 1 } else { 0 };
            self.streak.best = self.streak.best.max(self.streak.current);
        }
        self.schedule.note_try(exercise, is_flawless, time);
    }

    /// The rating before and after `ending`, if that counted.
    pub(crate) fn rating_change(&self, ending: &Ending) -> Option<[u32; 2]> {
        self.rating_changes.get(&ending.name).copied()
    }

    /// The seconds from `time` until an exercise falls due or a new day begins.
    pub fn seconds_until_news(&self, time: u64) -> u64 {
        let midnight = (time / DAY + 1) * DAY;
        self.schedule.next_due(time).map_or(midnight, |due| due.min(midnight)) - time
    }

    /// What `strategy` comes to for this player. `adaptive` and the names on the ladder are levels, but
    /// `perfect` stays itself, since it also says what it has proved.
    pub fn resolve(&self, strategy: Strategy) -> Strategy {
        match strategy {
            Strategy::Adaptive => Strategy::Level(self.adaptive.level()),
            Strategy::Perfect => strategy,
            _ => strategy.level().map_or(strategy, Strategy::Level),
        }
    }

    /// The exercises that are due at `time`, in seconds since 1970: the longest overdue first.
    pub fn due(&self, time: u64) -> Vec<&Exercise> {
        self.schedule.due(time)
    }

    /// The idea behind the most mistakes that are still to be learnt from, and how many those are.
    pub fn weakest_idea(&self) -> Option<(Idea, usize)> {
        let mut counts = BTreeMap::<Idea, usize>::new();
        let ideas = self.schedule.unlearnt_mistakes().filter_map(Exercise::nearest_idea);
        for idea in ideas.filter(|&idea| !matches!(idea, Idea::LongPlay | Idea::NoLineLeft)) {
            *counts.entry(idea).or_default() += 1;
        }
        // Of equal counts this takes the last, so the plainest idea must come last.
        counts.into_iter().rev().max_by_key(|&(_, count)| count)
    }

    /// The person's wins, draws and losses against the computer.
    pub fn results(&self) -> [usize; 3] {
        results_of(self.games.iter())
    }

    /// The same in the games that reached `board`, or its mirror image, with the person on the side
    /// that has just moved if `has_moved`.
    pub(crate) fn results_after(&self, board: &Board, has_moved: bool) -> [usize; 3] {
        let has_reached_it = |past: &&PastGame| {
            let boards = past.saved.game.boards();
            let Some(reached) = boards.iter().find(|own| own.ply() == board.ply()) else {
                return false;
            };
            let is_same = [*board, board.mirrored()].contains(&reached.started_by(Side::X));
            let is_to_move = *past.saved.seat(reached.to_move()) == Seat::Human;
            is_same && is_to_move != has_moved
        };
        results_of(self.games.iter().filter(has_reached_it))
    }

    /// The latest game whose mistakes have not been looked for.
    pub fn unreviewed(&self) -> Option<&PastGame> {
        self.games.iter().rfind(|game| !self.reviewed.contains(&game.ending.name))
    }
}

fn results_of<'a>(games: impl Iterator<Item = &'a PastGame>) -> [usize; 3] {
    let verdicts = Vec::from_iter(games.filter_map(|game| game.ending.verdict()));
    let count = |verdict| verdicts.iter().filter(|&&own| own == verdict).count();
    [Verdict::Win, Verdict::Draw, Verdict::Loss].map(count)
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let rating = |rating: &Rating, noun| match rating.history().len() {
            0 => "none yet".to_owned(),
            results => format!("{}, from {}", rating.value(), count(results, noun)),
        };
        let [won, drawn, lost] = self.results();
        let [tried, flawless] = self.exercises;
        writeln!(f, "Rating: {}", rating(&self.game_rating, "game"))?;
        writeln!(f, "Against the computer: {won} won, {drawn} drawn, {lost} lost")?;
        writeln!(f, "Puzzle rating: {}", rating(&self.puzzle_rating, "puzzle"))?;
        writeln!(f, "Exercises: {flawless} of {tried} right first time")?;
        write!(f, "Due to come back: {}", self.due(now()).len())?;
        if let Some((idea, mistakes)) = self.weakest_idea() {
            write!(f, "\nWeakest idea: {idea} ({})", count(mistakes, "mistake"))?;
        }
        Ok(())
    }
}
