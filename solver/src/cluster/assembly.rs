//! Joining the workers' strategies into one proof.
//!
//! Every position that a strategy leads to has a step in that strategy, or in one that came before. So a
//! proof may take each position's step from any of them.

use foldhash::HashMap;

use super::ClusterError;
use super::job::Part;
use crate::Verdict;
use crate::engine::Step;
use crate::engine::exact::{Masks, Position, walk};
use crate::solve::strategies;

pub(super) struct Assembly {
    masks: Masks<u128>,
    /// By the key of a position or of its mirror image, whichever is less. The column is for that one.
    steps: HashMap<u128, Step>,
}

impl Assembly {
    pub(super) fn new(masks: Masks<u128>) -> Self {
        Self { masks, steps: HashMap::default() }
    }

    pub(super) fn add_step(&mut self, position: Position, step: Step) {
        let (key, is_mirrored) = key(&self.masks, position);
        self.steps.entry(key).or_insert(mirror_if(is_mirrored, step, &self.masks));
    }

    pub(super) fn add_part(&mut self, part: Part, bytes: &[u8]) -> Result<(), ClusterError> {
        let masks = self.masks.clone();
        let mut bytes = bytes.iter().copied();
        walk(&masks, part.position, part.turn, &mut |Position { mine, filled }| {
            let byte = bytes.next().ok_or(ClusterError::Garbled)?;
            if byte == Step::ELSEWHERE {
                return Ok(None);
            }
            let step = Step::from_byte(byte).filter(|step| u32::from(step.column) < masks.cols);
            let step = step.ok_or(ClusterError::Garbled)?;
            self.add_step(Position { mine, filled }, step);
            Ok(Some(step))
        })
    }

    /// The steps of the whole proof.
    pub(super) fn finish(&self, root: Position, verdict: Verdict) -> Result<Vec<u8>, ClusterError> {
        let mut bytes = Vec::new();
        for &(turn, _) in strategies(verdict) {
            let mut written = foldhash::HashSet::default();
            walk(&self.masks, root, turn, &mut |discs| {
                let (key, is_mirrored) = key(&self.masks, discs);
                if !written.insert(key) {
                    return Ok(None);
                }
                let step = *self.steps.get(&key).ok_or(ClusterError::Incomplete)?;
                let step = mirror_if(is_mirrored, step, &self.masks);
                bytes.push(step.byte());
                Ok::<_, ClusterError>(Some(step))
            })?;
        }
        Ok(bytes)
    }
}

/// The key that a position shares with its mirror image, and whether it is the mirror image's own.
fn key(masks: &Masks<u128>, discs: Position<u128>) -> (u128, bool) {
    let own = discs.mine + discs.filled;
    let mirrored = masks.mirror(own);
    (own.min(mirrored), mirrored < own)
}

fn mirror_if(is_mirrored: bool, step: Step, masks: &Masks<u128>) -> Step {
    if is_mirrored { Step { column: masks.cols as u8 - 1 - step.column, ..step } } else { step }
}
