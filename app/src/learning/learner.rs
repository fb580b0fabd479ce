//! How far the player has come, worked out from their results alone.

use std::collections::{BTreeSet, HashMap};

use connect4_coach::training::Kind;
use connect4_coach::why::Idea;
use connect4_core::{Board, Side};

use super::bank::{BANK, Puzzle, daily};
use super::course::{COURSE, Lesson};
use super::repertoire::Repertoire;
use crate::progress::{DAY, Summary, Try, now};

/// The new cards that are offered each day, for the first player and for the second.
const NEW_CARDS_A_DAY: [usize; 2] = [10, 5];

fn puzzles_of(idea: Idea) -> impl Iterator<Item = &'static Puzzle> {
    BANK.iter().filter(move |puzzle| puzzle.idea == idea)
}

pub(crate) struct LearningProgress<'a> {
    summary: &'a Summary,
    /// Days are counted from the start of 1970 in UTC, so that all have the same daily puzzle.
    today: u64,
    /// The results in each puzzle, and in each card by its place, oldest first.
    puzzles: HashMap<Board, Vec<&'a Try>>,
    cards: HashMap<usize, Vec<&'a Try>>,
}

impl<'a> LearningProgress<'a> {
    pub(crate) fn new(summary: &'a Summary) -> Self {
        let mut puzzles = HashMap::<_, Vec<_>>::new();
        let mut cards = HashMap::<_, Vec<_>>::new();
        for result in &summary.tries {
            if matches!(result.kind, Kind::Win | Kind::Keep) {
                puzzles.entry(result.board).or_default().push(result);
            } else if result.kind == Kind::Card
                && let Some((place, _)) = Repertoire::standard().find(&result.board)
            {
                cards.entry(place).or_default().push(result);
            }
        }
        Self { summary, today: now() / DAY, puzzles, cards }
    }

    fn results_in(&self, puzzle: &Puzzle) -> &[&'a Try] {
        self.puzzles.get(puzzle.game.board()).map_or(&[], Vec::as_slice)
    }

    /// For each exercise, whether the latest solution had no slip, if there has been one.
    pub(crate) fn marks(&self, lesson: &Lesson) -> Vec<Option<bool>> {
        let solution = |puzzle| self.results_in(puzzle).iter().rfind(|own| own.is_finished);
        lesson.exercises.iter().map(|puzzle| Some(solution(puzzle)?.is_flawless)).collect()
    }

    /// The first exercise of `lesson` that has not been solved.
    pub(crate) fn next_step(&self, lesson: &Lesson) -> Option<usize> {
        self.marks(lesson).iter().position(Option::is_none)
    }

    pub(crate) fn next_lesson(&self) -> Option<usize> {
        COURSE.iter().position(|lesson| self.next_step(lesson).is_some())
    }

    /// How many of an idea's puzzles have been solved with no slip, and how many it has.
    pub(crate) fn solved(&self, idea: Idea) -> [usize; 2] {
        let is_solved =
            |puzzle: &&Puzzle| self.results_in(puzzle).iter().any(|own| own.is_flawless);
        [puzzles_of(idea).filter(is_solved).count(), puzzles_of(idea).count()]
    }

    /// The idea's least tried puzzle. Of those, the first after `present`, so that one can be skipped.
    pub(crate) fn next_puzzle(&self, idea: Idea, present: Option<&Board>) -> Option<&Puzzle> {
        let mut puzzles = Vec::from_iter(puzzles_of(idea));
        let at = puzzles.iter().position(|puzzle| Some(puzzle.game.board()) == present);
        puzzles.rotate_left(at.map_or(0, |at| at + 1));
        puzzles.into_iter().min_by_key(|puzzle| self.results_in(puzzle).len())
    }

    pub(crate) fn daily(&self) -> &'static Puzzle {
        daily(self.today)
    }

    /// Whether today's first try at the daily puzzle had no slip, once it has been solved.
    pub(crate) fn daily_result(&self) -> Option<bool> {
        let results = self.results_in(self.daily()).iter();
        let todays = Vec::from_iter(results.filter(|own| own.time / DAY == self.today));
        todays.iter().any(|own| own.is_finished).then(|| todays[0].is_flawless)
    }

    /// The days in a row with an exercise played to its end. Today does not break the run before it is over.
    pub(crate) fn days_in_a_row(&self) -> usize {
        let finished = self.summary.tries.iter().filter(|own| own.is_finished);
        let days = BTreeSet::from_iter(finished.map(|own| own.time / DAY));
        let earlier = (0..self.today).rev().take_while(|day| days.contains(day)).count();
        earlier + usize::from(days.contains(&self.today))
    }

    pub(crate) fn tries_at_card(&self, place: usize) -> usize {
        self.cards.get(&place).map_or(0, Vec::len)
    }

    fn places(side: Side) -> impl Iterator<Item = usize> {
        let cards = Repertoire::standard().cards().iter().enumerate();
        cards.filter(move |(_, card)| card.side() == side).map(|(place, _)| place)
    }

    /// How many of a side's cards have been met, and how many it has.
    pub(crate) fn cards_met(&self, side: Side) -> [usize; 2] {
        let met = Self::places(side).filter(|place| self.cards.contains_key(place));
        [met.count(), Self::places(side).count()]
    }

    /// The commonest card that has not been met, or the next after one that is being `skipped`.
    pub(crate) fn next_new_card(&self, side: Side, skipped: Option<usize>) -> Option<usize> {
        let new = || Self::places(side).filter(|place| !self.cards.contains_key(place));
        new().skip_while(|&place| Some(place) != skipped).nth(1).or_else(|| new().next())
    }

    /// What is left of today's new cards for `side`.
    pub(crate) fn new_cards_left(&self, side: Side) -> usize {
        let first_tries = Self::places(side).filter_map(|place| self.cards.get(&place)?.first());
        let met_today = first_tries.filter(|first| first.time / DAY == self.today).count();
        let [met, all] = self.cards_met(side);
        NEW_CARDS_A_DAY[side.index()].saturating_sub(met_today).min(all - met)
    }
}
