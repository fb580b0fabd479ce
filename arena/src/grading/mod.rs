//! Grading a player: its moves against perfect play, and its games against the levels.

mod graded_move;
mod grader;
mod level;
mod report;

pub use graded_move::GradedMove;
pub use grader::{Exam, Grader, exam_positions};
pub use level::Strength;
pub use report::{Phase, Report};
