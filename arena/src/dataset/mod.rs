//! Data sets: sampling their positions, keeping their rows as they are labelled, and their files.

mod forms;
mod journal;
mod position_set;
mod purpose;
mod read;
mod sampler;

pub use forms::Form;
pub use journal::{Journal, Row, Version};
pub use position_set::PositionSet;
pub(crate) use purpose::first_exam_ply;
pub use read::each_game;
pub use sampler::Sampler;
