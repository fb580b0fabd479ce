//! What the entries add up to: ratings, results, and the exercises that are to come back.

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::fmt;

use connect4_core::text::count;
use connect4_core::{Board, Side};

use super::entry::{Entry, Event};
use crate::basis::{Verdict, elo};
use crate::coach::training::{Exercise, Kind};
use crate::coach::why::Theme;
use crate::player::Adaptive;
use crate::session::SavedGame;

const FIRST_RATING: f64 = 900.0;
/// The most that one result moves a rating: at first, and once [`SETTLING`] results are in.
const EARLY_STEP: f64 = 100.0;
const STEP: f64 = 32.0;
const SETTLING: usize = 10;
const DAY: u64 = 24 * 3600;
/// The seconds until an exercise comes back, after 0, 1, 2, ... flawless repeats. Then it is learnt.
const INTERVALS: [u64; 6] = [600, DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY];

/// An Elo rating, with its value after each result.
#[derive(Clone, Debug, Default)]
pub struct Rating(Vec<f64>);

impl Rating {
    /// Its value now.
    pub fn value(&self) -> u32 {
        self.0.last().copied().unwrap_or(FIRST_RATING).round() as u32
    }

    /// Its value after each result, oldest first.
    pub fn history(&self) -> &[f64] {
        &self.0
    }

    fn update(&mut self, opponent: u32, points: f64) {
        let own = self.0.last().copied().unwrap_or(FIRST_RATING);
        let expected = elo::expected_score(own - f64::from(opponent));
        let step = if self.0.len() < SETTLING { EARLY_STEP } else { STEP };
        self.0.push(own + step * (points - expected));
    }
}

/// A finished game that was kept.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct PastGame {
    /// What it is kept under.
    pub name: String,
    /// When it ended, in seconds since 1970.
    pub time: u64,
    /// The game and its seats.
    pub saved: SavedGame,
    /// How it went for the person, if the other side was a computer.
    pub verdict: Option<Verdict>,
}

#[derive(Clone, Debug)]
struct Card {
    exercise: Exercise,
    due: u64,
    repeats: usize,
    /// Its place among all the failures, which orders cards that are due at one time.
    number: usize,
}

fn key(exercise: &Exercise) -> (Kind, Board) {
    (exercise.kind, *exercise.game.board())
}

/// A player's progress. `Display` gives it as a short report.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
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
    themes: BTreeMap<Theme, usize>,
    cards: HashMap<(Kind, Board), Card>,
    failures: usize,
    reviewed: BTreeSet<String>,
}

impl Summary {
    pub(super) fn add(&mut self, name: &str, Entry { time, event, .. }: &Entry) {
        match event {
            Event::Game { saved, player, opponent, adaptive } => {
                let Ok(saved) = SavedGame::read(saved.as_bytes()) else { return };
                let verdict = player.map(|side| verdict_for(side, saved.game().board().winner()));
                if let Some((verdict, opponent)) = verdict.zip(*opponent) {
                    self.game_rating.update(opponent, f64::from(verdict as i32 + 1) / 2.0);
                }
                if let Some(verdict) = verdict.filter(|_| *adaptive) {
                    self.adaptive.follow(verdict);
                }
                self.games.push(PastGame { name: name.to_owned(), time: *time, saved, verdict });
            }
            // Two programs may both have reviewed a game.
            Event::Review { game, .. } if !self.reviewed.insert(game.clone()) => {}
            Event::Review { mistakes, .. } => {
                mistakes.iter().for_each(|mistake| self.fail(mistake, *time))
            }
            Event::Practice { exercise, flawless } => self.practise(exercise, *flawless, *time),
        }
    }

    fn practise(&mut self, exercise: &Exercise, is_flawless: bool, time: u64) {
        self.exercises[0] += 1;
        self.exercises[1] += usize::from(is_flawless);
        let card = self.cards.get_mut(&key(exercise));
        if let (Some(rating), None) = (exercise.rating, &card) {
            self.puzzle_rating.update(rating, f64::from(is_flawless));
        }
        match card {
            _ if !is_flawless => self.fail(exercise, time.saturating_add(INTERVALS[0])),
            // Repeating it early proves nothing about remembering it.
            Some(card) if time >= card.due => {
                card.repeats += 1;
                card.due =
                    INTERVALS.get(card.repeats).map_or(u64::MAX, |wait| time.saturating_add(*wait));
            }
            _ => {}
        }
    }

    fn fail(&mut self, exercise: &Exercise, due: u64) {
        if let Some(theme) = exercise.theme {
            *self.themes.entry(theme).or_default() += 1;
        }
        self.failures += 1;
        self.cards.insert(
            key(exercise),
            Card { exercise: exercise.clone(), due, repeats: 0, number: self.failures },
        );
    }

    /// The exercises that are due at `time`, in seconds since 1970: the longest overdue first.
    pub fn due(&self, time: u64) -> Vec<&Exercise> {
        let mut due: Vec<_> = self.cards.values().filter(|card| card.due <= time).collect();
        due.sort_by_key(|card| (card.due, card.number));
        due.into_iter().map(|card| &card.exercise).collect()
    }

    /// The themes of the player's mistakes and failed exercises, with their counts, commonest first.
    pub fn commonest_mistakes(&self) -> Vec<(Theme, usize)> {
        let mut themes: Vec<_> =
            self.themes.iter().map(|(&theme, &count)| (theme, count)).collect();
        themes.sort_by_key(|&(_, count)| std::cmp::Reverse(count));
        themes
    }

    /// The person's wins, draws and losses against the computer.
    pub fn results(&self) -> [usize; 3] {
        [Verdict::Win, Verdict::Draw, Verdict::Loss]
            .map(|verdict| self.games.iter().filter(|game| game.verdict == Some(verdict)).count())
    }

    /// The latest game whose mistakes have not been looked for.
    pub fn unreviewed(&self) -> Option<&PastGame> {
        self.games.iter().rfind(|game| !self.reviewed.contains(&game.name))
    }
}

fn verdict_for(side: Side, winner: Option<Side>) -> Verdict {
    winner.map_or(Verdict::Draw, |winner| if winner == side { Verdict::Win } else { Verdict::Loss })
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
        writeln!(f, "Exercises: {flawless} of {tried} with no slip")?;
        write!(f, "Due to come back: {}", self.due(super::now()).len())?;
        let commonest = self.commonest_mistakes().into_iter().take(3);
        let commonest: Vec<_> =
            commonest.map(|(theme, count)| format!("{theme} ({count})")).collect();
        if !commonest.is_empty() {
            write!(f, "\nCommonest mistakes: {}", commonest.join(", "))?;
        }
        Ok(())
    }
}
