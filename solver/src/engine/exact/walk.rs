//! The order in which a proof meets its positions. `docs/proof-format.md` gives the format.

use super::lines::{playable, threats};
use super::masks::Masks;
use super::word::{Bits, Discs};
use crate::engine::{Ending, Step, Turn};

/// Visits each position of a strategy in which its *prover* is to move and has no win at once.
///
/// `choose` gives the step to take there, or `None` to go no further. `turn` says who moves in `discs`.
pub(crate) fn walk<B: Bits, E>(
    masks: &Masks<B>,
    discs: Discs<B>,
    turn: Turn,
    choose: &mut impl FnMut(Discs<B>) -> Result<Option<Step>, E>,
) -> Result<(), E> {
    let empty = masks.board ^ discs.filled;
    match turn {
        Turn::Prover => visit(masks, discs, threats(masks, discs.mine, empty), choose),
        Turn::Opponent => {
            let prover = discs.mine ^ discs.filled;
            let threats = threats(masks, prover, empty);
            let playable = playable(masks, discs.filled);
            for column in 0..masks.cols as usize {
                let cell = playable & masks.column(column);
                if cell != B::ZERO {
                    visit(
                        masks,
                        Discs { mine: prover, filled: discs.filled | cell },
                        threats,
                        choose,
                    )?;
                }
            }
            Ok(())
        }
    }
}

fn visit<B: Bits, E>(
    masks: &Masks<B>,
    discs: Discs<B>,
    threats: B,
    choose: &mut impl FnMut(Discs<B>) -> Result<Option<Step>, E>,
) -> Result<(), E> {
    let playable = playable(masks, discs.filled);
    if playable == B::ZERO || playable & threats != B::ZERO {
        return Ok(());
    }
    let Some(Step { column, ending: Ending::GoOn }) = choose(discs)? else { return Ok(()) };
    let filled = discs.filled | playable & masks.column(column.into());
    walk(masks, Discs { mine: discs.mine ^ discs.filled, filled }, Turn::Opponent, choose)
}
