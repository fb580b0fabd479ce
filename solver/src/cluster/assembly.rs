//! Joining the workers' strategies into one proof.
//!
//! Every position that a strategy leads to has a step in that strategy, or in one that came before. So a
//! proof may take each position's step from any of them.

use std::collections::hash_map::Entry;

use foldhash::HashMap;

use super::ClusterError;
use super::job::Part;
use crate::Verdict;
use crate::engine::Step;
use crate::engine::exact::{Masks, Position, Strategies, replay, walk};
use crate::solve::strategies;

/// The halves of a position's key. As one number, its alignment would pad each entry by a third.
type Key = [u64; 2];

/// A map that grows needs its old room and its new at once, so this many small ones stand for one.
const MAPS: usize = 61;

fn map_of([low, high]: Key) -> usize {
    ((low ^ high) % MAPS as u64) as usize
}

pub(super) struct Assembly {
    masks: Masks<u128>,
    /// Where each position's step is in `steps`. Of a position and its mirror image, it is for the one with the lesser key.
    places: Vec<HashMap<Key, usize>>,
    steps: Vec<u8>,
}

impl Assembly {
    pub(super) fn new(masks: Masks<u128>) -> Self {
        Self { masks, places: vec![HashMap::default(); MAPS], steps: Vec::new() }
    }

    pub(super) fn add_step(&mut self, position: Position, step: Step) {
        let (key, is_mirrored) = self.key(position);
        let step = self.mirror_if(is_mirrored, step);
        if let Entry::Vacant(place) = self.places[map_of(key)].entry(key) {
            place.insert(self.steps.len());
            step.write(&mut self.steps);
        }
    }

    pub(super) fn add_part(&mut self, part: Part, bytes: &[u8]) -> Result<(), ClusterError> {
        let masks = self.masks.clone();
        let replayed = replay(&masks, part.position, part.turn, bytes, |position, step| {
            if let Some(step) = step {
                self.add_step(position, step);
            }
        });
        replayed.ok_or(ClusterError::Garbled)
    }

    pub(super) fn finish(
        &self,
        root: Position,
        verdict: Verdict,
    ) -> Result<Strategies, ClusterError> {
        let mut whole = Strategies::default();
        for &(turn, _) in strategies(verdict) {
            let mut bytes = Vec::new();
            let mut is_written = vec![false; self.steps.len()];
            walk(&self.masks, root, turn, &mut |position| {
                let (key, is_mirrored) = self.key(position);
                let &at = self.places[map_of(key)].get(&key).ok_or(ClusterError::Incomplete)?;
                let step = Step::read(&mut &self.steps[at..]).expect("a step was written there");
                let step = self.mirror_if(is_mirrored, step);
                if step.cover.is_none() && std::mem::replace(&mut is_written[at], true) {
                    bytes.push(Step::ELSEWHERE);
                    return Ok(None);
                }
                step.write(&mut bytes);
                Ok::<_, ClusterError>(step.onward())
            })?;
            whole.add(&self.masks, root, turn, &bytes);
        }
        Ok(whole)
    }

    /// The key that a position shares with its mirror image, and whether it is the mirror image's own.
    fn key(&self, position: Position) -> (Key, bool) {
        let own = position.key();
        let mirrored = self.masks.mirror(own);
        (bytemuck::cast(own.min(mirrored)), mirrored < own)
    }

    fn mirror_if(&self, is_mirrored: bool, step: Step) -> Step {
        if is_mirrored { step.mirrored(self.masks.rows as u8, self.masks.cols as u8) } else { step }
    }
}
