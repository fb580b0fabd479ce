//! What there is to learn, and how far the player has come with it.

mod bank;
mod course;
mod learner;
mod repertoire;

use connect4_coach::why::Idea;
use connect4_core::{Game, Side};
use serde::{Deserialize, Serialize};

pub use bank::{BANK, Puzzle, daily, idea_named, ideas};
pub use course::{COURSE, Lesson};
pub(crate) use learner::LearningProgress;
pub use repertoire::{Card, Departure, Repertoire};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Page {
    /// What is due, the next lesson and the daily puzzle.
    #[default]
    Today,
    Course,
    /// A lesson's text and example. Lessons are counted from 0.
    Lesson(usize),
    Ideas,
    /// The opening explorer.
    Openings,
}

impl Page {
    pub(crate) fn exists(self) -> bool {
        !matches!(self, Self::Lesson(lesson) if lesson >= COURSE.len())
    }
}

/// A run of exercises. Asking for one gives the next exercise in it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Series {
    /// One exercise of a lesson, both counted from 0.
    Lesson {
        lesson: usize,
        step: usize,
    },
    Idea(Idea),
    Daily,
    /// The cards and mistakes that have come back.
    Due,
    NewCards(Side),
    /// One card, by its place in the repertoire.
    Card(usize),
    /// The drill for this side, from where the last one started.
    Drill(Side),
}

impl Series {
    pub(crate) fn exists(self) -> bool {
        match self {
            Self::Lesson { lesson, step } => {
                COURSE.get(lesson).is_some_and(|lesson| step < lesson.exercises.len())
            }
            Self::Idea(idea) => ideas().contains(&idea),
            Self::Card(place) => place < Repertoire::standard().cards().len(),
            Self::Daily | Self::Due | Self::NewCards(_) | Self::Drill(_) => true,
        }
    }
}

/// Where the player is in the mode for learning.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct LearningPlace {
    pub page: Page,
    /// While there is one, its exercise is on show in place of the page.
    pub series: Option<Series>,
    /// The explorer's moves, which are kept while other pages are on show.
    pub explored: Game,
    /// Where the last drill started.
    pub drilled: Game,
}
