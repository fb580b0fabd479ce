//! What there is to learn, and how far the player has come with it.

mod bank;
mod course;
mod learner;
mod place;
mod repertoire;

pub use bank::{Puzzle, bank, daily, idea_named, ideas};
pub use course::{COURSE, Lesson};
pub(crate) use learner::LearningProgress;
pub(crate) use place::LearningPlace;
pub use place::{Page, Series};
pub use repertoire::{Card, Departure, Repertoire};
