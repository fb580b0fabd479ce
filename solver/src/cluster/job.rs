//! What passes between the coordinator and its workers. Reports are also what the journal keeps.

use connect4_core::Size;
use serde::{Deserialize, Serialize};

use super::ClusterError;
use crate::engine::exact::Position;
use crate::engine::{Fact, Goal, Turn};

/// Does the side to move reach this goal?
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Question {
    pub position: Position,
    pub goal: Goal,
}

/// A position from which a strategy is to be written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Part {
    pub position: Position,
    pub turn: Turn,
    pub goal: Goal,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Task {
    Answer(Question),
    /// If the worker's last writing was the job `follows`, the coordinator has all that it wrote, and it
    /// need not write those positions again.
    Write {
        parts: Vec<Part>,
        follows: Option<u64>,
    },
}

/// A piece of work for one worker.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Job {
    pub(super) id: u64,
    pub(super) size: Size,
    /// A question that takes more nodes than this is to be split.
    pub(super) budget: u64,
    /// What other workers have found since this one's last job.
    pub(super) facts: Vec<Fact>,
    pub(super) task: Task,
}

/// A move of a question that proved too hard.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Branch {
    pub column: u8,
    /// Whether it reaches the question's goal, if that is known.
    pub succeeds: Option<bool>,
    /// A guess at the chance that it does.
    pub chance: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Finding {
    Answer(Question, bool),
    /// The moves that do not lose at once, in the order in which the search takes them.
    Split(Question, Vec<Branch>),
    Cancelled,
    /// Each part's steps.
    Written(Vec<(Part, Vec<u8>)>),
}

/// What came of a job.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Report {
    pub(super) nodes: u64,
    /// The costliest things that it proved on the way.
    pub(super) facts: Vec<Fact>,
    pub(super) finding: Finding,
}

impl Job {
    /// A number that no other job has.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The job, for sending.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self)
    }

    /// A job that was sent.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ClusterError> {
        postcard::from_bytes(bytes).map_err(|_| ClusterError::Garbled)
    }
}

impl Report {
    /// The nodes that the job took.
    pub fn nodes(&self) -> u64 {
        self.nodes
    }

    /// The report, for sending.
    pub fn to_bytes(&self) -> Vec<u8> {
        encode(self)
    }

    /// A report that was sent.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ClusterError> {
        postcard::from_bytes(bytes).map_err(|_| ClusterError::Garbled)
    }
}

pub(super) fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_stdvec(message).expect("plain data can always be written to memory")
}
