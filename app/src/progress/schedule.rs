//! When each mistake and each card of the repertoire comes back.

use std::collections::HashMap;

use connect4_coach::training::{Exercise, Kind};
use connect4_core::Board;

use super::DAY;

/// The seconds until an exercise comes back, after 0, 1, 2, ... flawless repeats. Then it is learnt.
const INTERVALS: [u64; 6] = [600, DAY, 3 * DAY, 7 * DAY, 21 * DAY, 60 * DAY];
/// People do not practise at the same hour each day, so a card's wait of days ends this much early.
const LEEWAY: u64 = 6 * 3600;
/// After this many flawless repeats, a mistake no longer counts as a weakness.
const REPEATS_TO_MEND: usize = 2;

type Key = (Kind, Board);

#[derive(Clone, Debug)]
struct Repetition {
    exercise: Exercise,
    due: u64,
    repeats: usize,
    /// Its place among all that were added, which orders those that are due at one time.
    number: usize,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Schedule {
    repetitions: HashMap<Key, Repetition>,
    added: usize,
}

impl Schedule {
    /// A card stands for its mirror image too.
    fn key(&self, exercise: &Exercise) -> Key {
        let board = *exercise.game.board();
        let mirrored = (Kind::Card, board.mirrored());
        if exercise.kind == Kind::Card && self.repetitions.contains_key(&mirrored) {
            mirrored
        } else {
            (exercise.kind, board)
        }
    }

    pub(super) fn is_due(&self, exercise: &Exercise, time: u64) -> bool {
        self.repetitions.get(&self.key(exercise)).is_some_and(|own| own.due <= time)
    }

    /// Starts its intervals afresh, with the first repeat at `due`.
    pub(super) fn add(&mut self, exercise: &Exercise, due: u64) {
        self.added += 1;
        let repetition =
            Repetition { exercise: exercise.clone(), due, repeats: 0, number: self.added };
        self.repetitions.insert(self.key(exercise), repetition);
    }

    pub(super) fn note_try(&mut self, exercise: &Exercise, is_flawless: bool, time: u64) {
        // A drill differs each time. What comes back is the position of its slip, which is a mistake.
        if exercise.kind == Kind::Drill {
            return;
        }
        let key = self.key(exercise);
        let is_new_card = exercise.kind == Kind::Card && !self.repetitions.contains_key(&key);
        if !is_flawless || is_new_card {
            return self.add(exercise, time.saturating_add(INTERVALS[0]));
        }
        // Repeating it early proves nothing about remembering it.
        if let Some(repetition) = self.repetitions.get_mut(&key).filter(|own| time >= own.due) {
            repetition.repeats += 1;
            let wait = INTERVALS.get(repetition.repeats);
            let leeway = if exercise.kind == Kind::Card { LEEWAY } else { 0 };
            repetition.due = wait.map_or(u64::MAX, |wait| time.saturating_add(wait - leeway));
        }
    }

    /// The longest overdue first.
    pub(super) fn due(&self, time: u64) -> Vec<&Exercise> {
        let mut due = Vec::from_iter(self.repetitions.values().filter(|own| own.due <= time));
        due.sort_by_key(|own| (own.due, own.number));
        due.into_iter().map(|own| &own.exercise).collect()
    }

    /// The first time after `time` at which something falls due.
    pub(super) fn next_due(&self, time: u64) -> Option<u64> {
        self.repetitions.values().map(|own| own.due).filter(|&due| due > time).min()
    }

    pub(super) fn unlearnt_mistakes(&self) -> impl Iterator<Item = &Exercise> {
        let unlearnt = self.repetitions.values().filter(|own| own.repeats < REPEATS_TO_MEND);
        unlearnt.map(|own| &own.exercise).filter(|exercise| exercise.kind != Kind::Card)
    }
}
