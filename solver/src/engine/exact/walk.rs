//! The order in which a proof meets its positions. `docs/proof-format.md` gives the format.

use super::lines::{playable, threats};
use super::masks::Masks;
use super::word::{Bits, Position};
use crate::engine::Turn;

/// Visits each position of a strategy in which its *prover* is to move and has no win at once.
///
/// `choose` gives the column to play there, or `None` to go no further. `turn` says who moves in `position`.
pub(crate) fn walk<B: Bits, E>(
    masks: &Masks<B>,
    position: Position<B>,
    turn: Turn,
    choose: &mut impl FnMut(Position<B>) -> Result<Option<u8>, E>,
) -> Result<(), E> {
    let empty = masks.board ^ position.filled;
    match turn {
        Turn::Prover => visit(masks, position, threats(masks, position.mine, empty), choose),
        Turn::Opponent => {
            let threats = threats(masks, position.theirs(), empty);
            let playable = playable(masks, position.filled);
            for column in 0..masks.cols as usize {
                let cell = playable & masks.column(column);
                if cell != B::ZERO {
                    let next = Position { mine: position.theirs(), filled: position.filled | cell };
                    visit(masks, next, threats, choose)?;
                }
            }
            Ok(())
        }
    }
}

fn visit<B: Bits, E>(
    masks: &Masks<B>,
    position: Position<B>,
    threats: B,
    choose: &mut impl FnMut(Position<B>) -> Result<Option<u8>, E>,
) -> Result<(), E> {
    let playable = playable(masks, position.filled);
    if playable == B::ZERO || playable & threats != B::ZERO {
        return Ok(());
    }
    let Some(column) = choose(position)? else { return Ok(()) };
    walk(masks, position.after(column, masks), Turn::Opponent, choose)
}
