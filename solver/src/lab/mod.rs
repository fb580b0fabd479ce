//! For people who build agents: labelled positions, and grades against perfect play.

mod grading;
mod sampler;

pub use grading::{Exam, Phase, Report};
pub use sampler::Sampler;
