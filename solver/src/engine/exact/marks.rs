//! Marking the steps of a strategy whose positions are met again, so that a checker need remember no others.

use foldhash::HashSet;

use super::masks::Masks;
use super::walk::walk;
use super::word::Position;
use crate::engine::{Step, Turn};

/// The strategies of a proof, as its file holds them.
#[derive(Default)]
pub(crate) struct Strategies {
    pub bytes: Vec<u8>,
    pub steps: usize,
    pub marked_steps: usize,
}

impl Strategies {
    /// Adds a whole strategy from `root`, in which each position that is met again has [`Step::ELSEWHERE`].
    pub(crate) fn add(&mut self, masks: &Masks<u128>, root: Position, turn: Turn, unmarked: &[u8]) {
        let key = |position: Position| position.canonical(masks).key();
        let mut met_again = HashSet::default();
        replay(masks, root, turn, unmarked, |position, step| {
            if step.is_none() {
                met_again.insert(key(position));
            }
        });
        self.marked_steps += met_again.len();
        self.bytes.reserve_exact(unmarked.len());
        replay(masks, root, turn, unmarked, |position, step| {
            let Some(step) = step else { return };
            let first = self.bytes.len();
            step.write(&mut self.bytes);
            self.steps += 1;
            if step.cover.is_none() && met_again.contains(&key(position)) {
                self.bytes[first] += Step::MARK;
            }
        });
    }
}

/// Visits each position of a strategy with its step, or with none if that is elsewhere.
/// `None` if the bytes are no strategy.
pub(crate) fn replay(
    masks: &Masks<u128>,
    root: Position,
    turn: Turn,
    mut bytes: &[u8],
    mut visit: impl FnMut(Position, Option<Step>),
) -> Option<()> {
    let walked = walk(masks, root, turn, &mut |position| {
        if Step::skip_elsewhere(&mut bytes) {
            visit(position, None);
            return Ok(None);
        }
        let step = Step::read(&mut bytes).filter(|step| u32::from(step.column) < masks.cols);
        let onward = step.as_ref().ok_or(())?.onward();
        visit(position, step);
        Ok::<_, ()>(onward)
    });
    walked.ok()
}
