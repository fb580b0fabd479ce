//! Data sets: sampling their positions, keeping their rows as they are labelled, and their files.

mod forms;
mod journal;
mod position_set;
mod read;
mod sampler;

pub use forms::Form;
pub use journal::{Journal, Row, Version};
pub use position_set::PositionSet;
pub use read::each_game;
pub use sampler::Sampler;
pub(crate) use sampler::first_exam_ply;
