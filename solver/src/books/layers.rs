//! A whole book unpacked in memory, for building and checking.

use connect4_core::Size;

use super::slots::Slots;
use crate::Score;
use crate::engine::exact::Position;

/// A slot's contents in a byte: 0 for no score, else the score plus 128.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Symbol(pub u8);

impl Symbol {
    pub(crate) fn of(score: Option<Score>) -> Self {
        Self(score.map_or(0, |score| (score.0 + 128) as u8))
    }

    /// Whether it is a score that some position on a board of `size` could have.
    pub(crate) fn is_possible(self, size: Size) -> bool {
        self.score().is_some_and(|score| score.0.unsigned_abs() as usize <= size.cells() / 2)
    }

    pub(crate) fn score(self) -> Option<Score> {
        (self.0 != 0).then(|| Score(i32::from(self.0) - 128))
    }
}

pub(crate) struct Layers<'a> {
    slots: &'a Slots,
    /// Every slot of each stored ply; empty for the other plies.
    pub by_ply: Vec<Vec<Symbol>>,
}

impl<'a> Layers<'a> {
    pub(crate) fn new(slots: &'a Slots, mut layer: impl FnMut(usize) -> Vec<Symbol>) -> Self {
        let mut by_ply = vec![Vec::new(); slots.depth + 1];
        for ply in slots.plies() {
            by_ply[ply] = layer(ply);
        }
        Self { slots, by_ply }
    }

    /// Works out every shallower score from the deepest ply's.
    pub(crate) fn from_deepest(slots: &'a Slots, deepest: Vec<Symbol>) -> Self {
        let mut layers = Self::new(slots, |_| Vec::new());
        layers.by_ply[slots.depth] = deepest;
        for ply in slots.plies().skip(1) {
            let mut layer = vec![Symbol::default(); slots.len(ply)];
            for position in slots.reachable(ply) {
                layer[slots.slot(position)] = Symbol::of(layers.best_child(position));
            }
            layers.by_ply[ply] = layer;
        }
        layers
    }

    pub(crate) fn get(&self, ply: usize, slot: usize) -> Option<Score> {
        self.by_ply[ply][slot].score()
    }

    pub(crate) fn best_child(&self, position: Position) -> Option<Score> {
        self.slots.best_child(position, &|(ply, shape, colouring)| {
            self.get(ply, shape * self.slots.colourings(ply) + colouring)
        })
    }
}
