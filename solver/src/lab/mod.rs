//! For people who build agents: labelled positions, and grades against perfect play.

pub(crate) mod arena;
pub(crate) mod examples;
mod grading;
mod purpose;
mod sampler;
mod seen;

pub use grading::{Exam, Phase, Report};
pub use sampler::Sampler;
pub use seen::PositionSet;
